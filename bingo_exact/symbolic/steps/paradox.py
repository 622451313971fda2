"""Rows against columns on a plain square card, where each chance is one short formula."""

from sympy import Function, Sum, binomial, factorial

from ...model.game import Game
from ...model.pattern import Pattern
from ..forms.symbols import Expr, d, s, t, z
from ..language.argument import Argument
from ..language.notation import A, AllBands, Coefficient, R, Sentence, Times, j, marked, sentence, x, x_c, y, y_c


def is_rows_or_columns(game: Game, pattern: Pattern) -> bool:
    return game.is_plain_square and set(pattern.ways) == {*game.row_masks, *game.band_masks}


def is_row_and_column(game: Game, one: Pattern, other: Pattern) -> bool:
    return game.is_plain_square and {one.ways, other.ways} == {game.row_masks, game.band_masks}


def _over_full_rows(steps: Argument, in_column: Expr) -> Expr:
    steps.let(d, len(steps.unfold.bands), "rows and columns of a card")
    return Sum(Times((-1) ** j, binomial(d, j), AllBands(in_column)), (j, 0, d))


def waiting(steps: Argument, opening: Sentence) -> None:
    words = sentence(
        "To have no full row, start from 1, subtract the chance of each row, add back that of each pair, and so on "
        "(inclusion and exclusion). There are {ways} ways to choose {j} rows. We want those rows full, and no "
        "column full. So each column must have its {j} cells of those rows marked, but not all its {d} cells, which "
        "is the difference of two chances. Columns draw from different bands, so their chances multiply.",
        ways=binomial(d, j),
    )
    steps.say(opening + words, A(x), _over_full_rows(steps, marked(x_c, s, j) - marked(x_c, s, d)))


def spared(steps: Argument, opening: Sentence, name: Expr, is_row_before: bool) -> None:
    if is_row_before:
        words = (
            "Each column needs two things. Its {j} cells of those rows are among the {x_c} earlier balls. And its "
            "other {rest} cells are not all among the rest of the {y_c} later ones."
        )
        in_column = Times(marked(x_c, s, j), 1 - marked(y_c - j, s - j, d - j))
    else:
        words = (
            "Each column has its {j} cells of those rows among the {y_c} later balls. Take away the chance that the "
            "whole column was among the {x_c} earlier ones."
        )
        in_column = marked(y_c, s, j) - marked(x_c, s, d)
    story = sentence(f"Again include and exclude over {{j}} full rows. {words}", rest=d - j)
    steps.say(opening + story, name(x, y), _over_full_rows(steps, in_column))


def row_first(steps: Argument, game: Game) -> Expr:
    """With every possible card in play, the chance that a row beats every column."""
    G, g = Function("G"), Function("g")
    steps.let(d, game.rows, "rows and columns of a card")
    if game.unlimited:
        ways, counted = 1 / factorial(j), "Give a column with {j} calls the term {term}."
    else:
        steps.let(s, game.bands[0], "numbers that each column draws from")
        ways, counted = binomial(s, j), "A column can have {j} calls in {ways} ways; record that as the term {term}."
    words = sentence(
        "With every possible card in play, a row wins as soon as each column has had a call, and a column as soon as "
        "it has had {d}. So just before a row wins, one column has had none, and each of the others from 1 to {most}. "
        + counted
        + " The sum {G} of these terms is called a generating function, and {z} only carries the count.",
        most=d - 1,
        ways=ways,
        term=ways * z**j,
        G=G(z),
    )
    steps.say(words, G(z), Sum(ways * z**j, (j, 1, d - 1)))
    words = sentence(
        "Multiplying such sums adds the powers of {z}. So the coefficient {g} of {power} in this power covers all "
        "ways for the other {most} columns to share {t} calls.",
        g=g(t),
        power=z**t,
        most=d - 1,
    )
    steps.say(words, g(t), Coefficient(G(z) ** (d - 1), t))
    if game.unlimited:
        term = Times(g(t), factorial(t) / d**t)
        words = sentence(
            "The calls can then fall in {orders} orders, out of {all}. Any of the {d} columns may be the empty one, "
            "and the next call goes to it with chance {next}; those two factors cancel.",
            orders=Times(factorial(t), g(t)),
            all=d**t,
            next=1 / d,
        )
    else:
        term = Times(g(t) / binomial(d * s, t), d * s / (d * s - t))
        words = sentence(
            "Divide by the number of all sets of {t} balls. Any of the {d} columns may be the empty one, and the next "
            "ball must be one of its {s}, out of the {left} that are left.",
            left=d * s - t,
        )
    closing = sentence(" Adding over {t} gives the chance {R} that a row comes first.", R=R)
    return steps.say(words + closing, R, Sum(term, (t, d - 1, (d - 1) ** 2)))
