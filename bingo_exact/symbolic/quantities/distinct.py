"""The steps to the number of different cards."""

from collections import Counter
from itertools import product
from math import comb, prod

from sympy import Add, Symbol, binomial, factorial

from ...errors import ImpossibleError, option
from ...model.game import Game
from ...model.question import Question
from ..forms.symbols import Expr, N, T, m, s
from ..language.argument import Argument, StepTable
from ..language.notation import Times, h, j, sentence

_COUNT = Symbol("D")


def _band_sizes(steps: Argument, game: Game) -> list[Expr]:
    """A symbol for each band's size, where they all have the same one."""
    if len(game.bands) == 1:
        is_deck = game.name == "loteria"
        return [steps.let(T if is_deck else N, game.bands[0], "pictures in the deck" if is_deck else "balls")]
    if len(set(game.bands)) == 1:
        return [steps.let(s, game.bands[0], "numbers that a column draws from")] * len(game.bands)
    return list(game.bands)


def _full_grid(game: Game, unordered: bool) -> Argument:
    steps, is_ordered = Argument(), not (unordered or game.has_sorted_numbers)
    alike = Counter((size, len(cells)) for size, cells in zip(_band_sizes(steps, game), game.band_cells))
    words = "Let {D} count the sets of numbers that a {card} can hold. " if unordered else "Let {D} count the {card}s. "
    if len(game.bands) == 1:
        [(size, cells)] = alike
        alike = Counter({(size, steps.let(m, cells, f"numbers on a {game.card_word}")): 1})
        words += "Choose its {m} numbers from all that can be called."
    else:
        words += "From each range, choose as many numbers as it has cells. No choice limits another, so they multiply."
    words += " The free cell takes no number." * bool(game.free)
    if is_ordered:
        words += " Then place them: {j} numbers fill their {j} cells in {orders} orders, and each is another {card}."
    elif not unordered:
        words += " Their order means nothing."
    factors = []
    for (size, cells), count in alike.items():
        orders = factorial(cells, evaluate=False) if is_ordered else 1
        factors.append(Times(binomial(size, cells, evaluate=False), orders) ** count)
    steps.say(sentence(words, D=_COUNT, card=game.card_word, orders=factorial(j)), _COUNT, Times(*factors))
    return steps


def _layouts(game: Game, heights: tuple[int, ...]) -> int:
    """The ways to fill so many cells of each column, with equally many in every row."""
    ways = Counter({heights: 1})  # by what the columns still lack, in any order
    for _ in range(game.rows):
        before, ways = ways, Counter()
        for lacking, so_far in before.items():
            for row in product(*((0, 1) if each else (0,) for each in lacking)):
                if sum(row) == game.width:
                    ways[tuple(sorted(each - used for each, used in zip(lacking, row)))] += so_far
    return ways[(0,) * game.columns]


def _ticket(game: Game, unordered: bool) -> Argument:
    steps, sets_by_kind = Argument(), Counter[tuple[int, ...]]()
    for heights in product(range(1, game.rows + 1), repeat=game.columns):
        if sum(heights) == game.rows * game.width:
            sets_by_kind[tuple(sorted(heights))] += prod(map(comb, game.bands, heights))
    layouts = {kind: _layouts(game, kind) for kind in sets_by_kind}
    heights_used = range(1, game.rows + 1)
    listing = StepTable(
        [*(f"Columns of {height}" for height in heights_used), "Sets", "Layouts of each"],
        [[*map(kind.count, heights_used), f"{sets:,}", layouts[kind]] for kind, sets in sets_by_kind.items()],
    )
    words = sentence(
        "Let {U} count the sets of numbers that a ticket can hold: {total} in all, and from 1 to {rows} in each "
        "column. A column that draws {h} of its {s} numbers has {choices} choices, and the columns multiply. Add over "
        "the columns' heights. The table gathers them by how many columns have each height.",
        U=Symbol("U"),
        total=game.rows * game.width,
        rows=game.rows,
        choices=binomial(s, h),
    )
    steps.say(words, Symbol("U"), Add(*sets_by_kind.values(), evaluate=False), listing)
    if not unordered:
        words = sentence(
            "Let {D} count the printed tickets. A column's numbers rise downwards, so a set is placed just by choosing "
            "its blanks, with {width} numbers in every row. Multiply each kind of set by its layouts.",
            D=_COUNT,
            width=game.width,
        )
        steps.say(
            words, _COUNT, Add(*(Times(sets, layouts[kind]) for kind, sets in sets_by_kind.items()), evaluate=False)
        )
    return steps


def distinct(question: Question) -> Argument:
    game = question.hall.game
    if game.unlimited:
        raise ImpossibleError(f"with {option('numbers', 'inf')} there are infinitely many cards, and nothing to count")
    return (_ticket if game.per_row else _full_grid)(game, question.unordered)
