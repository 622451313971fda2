"""An argument in which some of the question's numbers are left as letters."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import sympy
from sympy import Sum, Symbol, binomial

from ..errors import LimitError, option
from ..model.game import Game
from ..model.quantity import Kind, Subject
from ..model.question import Question
from .forms import closed
from .forms.symbols import Expr, N, T, d, i, k, m, n, s, t
from .language.argument import Argument
from .language.notation import P, R, Times, marked, mu, p, sentence
from .quantities.route import argue
from .quantities.winners import is_binomial

_OWN = {"cards": n, "numbers": s, "size": d, "spots": m}  # the symbols that derivations give these words
_LEAST_LARGE_BOARD = 6  # from this side on, no row, column or diagonal fits in five draws
_EARLY = 2  # calls past the first possible win, up to which a formula in the deck is short when factored
_CALL, _K = Symbol("t*", integer=True), Symbol("k*", integer=True)  # until the user's letters are put in
# The patterns that grow with a card's side: how many shapes each has, and how many cells a shape.
_GROWING = {
    "full": (1, d**2),
    "top-row": (1, d),
    "bottom-row": (1, d),
    "corners": (1, 4),
    "row": (d, d),
    "column": (d, d),
}


class Range(NamedTuple):
    """The values of a letter for which a formula holds."""

    least: Any
    letter: Expr  # or a product of letters
    most: Any = math.inf
    proviso: str = ""

    def __str__(self) -> str:
        least, letter, most = (str(each).replace("**", "^").replace("*", "·") for each in self[:3])
        return (f"{letter} ≥ {least}" if self.most == math.inf else f"{least} ≤ {letter} ≤ {most}") + self.proviso

    @property
    def conditions(self) -> list[Expr]:
        return [self.letter >= self.least, *([] if self.most == math.inf else [self.letter <= self.most])]


class Lettered(NamedTuple):
    argument: Argument
    question: Question  # with the letters for its call and k
    ranges: Sequence[Range] = ()


def _must_be_a_number(word: str, reason: str) -> LimitError:
    return LimitError(f"{option(word)} must be a number here, as {reason}")


def _check(question: Question, letters: Mapping[str, Any]) -> None:
    hall, first = question.hall, next(iter(letters))
    question.check_has_answer()
    if question.meaning.kind is Kind.CALL or hall.pays:
        raise _must_be_a_number(first, f"{question.quantity!r} has no closed form")
    for word in {"numbers", "deck", "size", "spots"} & letters.keys():
        if hall.called or hall.known or hall.wild:
            raise _must_be_a_number(word, "the question names particular balls")
    if "spots" in letters and (question.quantity == "shapes" or question.at_win or hall.against):
        raise _must_be_a_number("spots", "this formula counts the ways to win on one size of ticket")
    if "cards" in letters and (hall.strips or hall.known or question.meaning.subject is Subject.CARD):
        raise _must_be_a_number("cards", "this formula is not in the number of cards")
    if hall.start and question.meaning.subject is Subject.PLAYING_ON:
        raise _must_be_a_number(first, "the game is in progress")


def _loteria_fifth_draw(steps: Argument, balls: Expr) -> Argument:
    words = "On a large board only the blocks and the corners can be complete by draw 5, and never two at once."
    *_, on_a_large_board = closed.loteria_fifth_draw(balls, d).args  # the last case of a `Piecewise`
    steps.say(words, P, on_a_large_board.expr)
    return steps


def _in_the_side(question: Question, balls: Expr) -> tuple[Argument, int]:
    """A card's side changes its pattern, so only patterns that grow in a plain way have a form in it.

    Gives the argument, and the least side for which it holds.
    """
    hall, steps, call = question.hall, Argument(), question.call
    steps.let(d, hall.game.rows, "rows and columns of a card")
    is_one_card = hall.cards == 1 and hall.is_plain and not hall.against
    is_usual_loteria = hall.game.name == "loteria" and hall.pattern.text == hall.game.pattern
    if is_one_card and is_usual_loteria and (question.quantity, call) == ("hazard", 5):
        return _loteria_fifth_draw(steps, balls), _LEAST_LARGE_BOARD
    is_all_numbers = not hall.game.free and hall.game.name != "words"
    has_form = hall.pattern.text in _GROWING and question.quantity in ("by", "on", "mean")
    if not (is_one_card and is_all_numbers and has_form):
        raise _must_be_a_number("size", f"only one card's by, on and mean have a form in it, for {', '.join(_GROWING)}")
    shapes, cells = _GROWING[hall.pattern.text]

    def over_shapes(term: Callable[[Expr], Expr]) -> Expr:
        if shapes == 1:
            return term(sympy.S(cells))
        return Sum(Times((-1) ** (i + 1), binomial(d, i), term(i * cells)), (i, 1, d))

    how = "No two shapes share a cell, so include and exclude over {i} of them."
    how = "The pattern is one shape." if shapes == 1 else how
    if question.quantity == "mean":
        words = sentence("Let {mu} be the mean number of calls. " + how, mu=mu)
        steps.say(words, mu, over_shapes(lambda j: closed.shape_mean(j, balls)))
    else:
        words = sentence("Let {p} be the chance of a win by call {t}. " + how, p=p(t))
        steps.say(words, p(t), over_shapes(lambda j: marked(t, balls, j)))
        before = 0 if question.quantity == "by" else p(sympy.S(call) - 1)
        steps.say(sentence("That gives the chance {P}.", P=P), P, p(call) - before)
    return steps, 2


def _add_factoring_step(steps: Argument, question: Question, letters: Mapping[str, Any]) -> None:
    """Two kinds of answer are rational functions of their letter, which are shorter than the sums that give them."""
    hall, quantity = question.hall, question.quantity
    is_paradox_limit = hall.is_paradox and hall.cards == math.inf and quantity in ("first", "second")
    is_early_draw = hall.cards == 1 and quantity == "hazard" and (question.call or 0) <= hall.pattern.fewest + _EARLY
    if "numbers" in letters and is_paradox_limit:
        row = closed.row_first(hall.game.rows)
        chance = row if steps.result == R else sympy.factor(1 - row)
        steps.say("Added up and factored, that is a rational function.", steps.result, chance)
    elif letters.keys() == {"deck"} and is_early_draw:
        del steps.definitions[T if T in steps.values else N]  # so that the formula keeps the deck's letter
        chance = sympy.factor(steps.formula().expand(func=True))
        steps.say("Written out and factored, that is a rational function.", steps.result, chance)


def _balls(game: Game, names: Mapping[str, Expr]) -> Expr:
    """The number of balls, in whichever letters reshape the game."""
    if "deck" in names:
        return names["deck"]
    if game.is_plain_square and names.keys() & {"size", "numbers"}:
        return sympy.S(names.get("size", game.columns) * names.get("numbers", game.bands[0]))
    return game.columns * names["numbers"] if "numbers" in names else sympy.S(game.balls)


def _proviso(question: Question) -> str:
    """A figure that is given the game's reaching a call, or its ending then, divides by the chance of that."""
    is_given = question.given_none or (question.quantity in ("hazard", "winners") and question.call is not None)
    return ", if the game can end then" * is_given


def _range_of_call(question: Question, call: Expr, names: Mapping[str, Expr]) -> Range:
    hall, quantity = question.hall, question.quantity
    is_so_far = quantity in ("by", "finished", "shapes") or (quantity == "marks" and not question.at_win)
    # A formula for one call looks back to the call before, so it does not cover call 0, on which wild numbers may win.
    first = max(hall.start if is_so_far else max(hall.next_call, 1), question.from_call or 0)
    if hall.game.unlimited:
        return Range(first, call)
    last = _balls(hall.game, names) - min(each.saved for each in hall.head_starts)
    return Range(first, call, last, _proviso(question))


def _ranges(question: Question, names: Mapping[str, Expr], least_side: int) -> Iterator[Range]:
    hall, game = question.hall, question.hall.game
    side = names.get("size", game.rows)
    cells = side**2 if "size" in names else names.get("spots", game.numbered.bit_count())
    latest_call = max(question.call if isinstance(question.call, int) else 0, hall.start, question.from_call or 0)
    call = names.get("by", names.get("on"))
    if call is not None and call != names.get("spots"):  # lotto draws as many as a ticket has
        of_call = _range_of_call(question, call, names)
        yield of_call._replace(least=hall.start + 1) if "draws" in names else of_call
    if "spots" in names:
        fewest = hall.pattern.fewest if question.has_pattern and hall.pattern.quotas else 1
        has_own_range = call not in (None, names["spots"])
        yield Range(fewest, names["spots"], _balls(game, names), "" if has_own_range else _proviso(question))
    if "cards" in names:
        fewest = 2 if hall.is_unsorted else 1  # one ticket alone has sorted columns
        yield Range(max(hall.mine, hall.place, fewest, 1 if "k" in names else question.k or 1), names["cards"])
    if "k" in names:
        most = cells if question.quantity == "marks" else names.get("cards", hall.cards)
        counts_winners = question.quantity == "exactly" and not is_binomial(question)
        yield Range(1 if counts_winners or question.at_win else 0, names["k"], most)  # those two suppose a win
    if "deck" in names and "size" in names:
        yield Range(cells, names["deck"])
    elif "deck" in names:  # what a letter asks of the deck is in that letter's own range
        draws = 0 if "draws" in names or (game.name == "lotto" and "spots" in names) else game.draws or 0
        if least := max(0 if "spots" in names else cells, latest_call, draws):
            yield Range(least, names["deck"])
    if "numbers" in names:
        yield Range(side if "size" in names else max(side, math.ceil(latest_call / game.columns)), names["numbers"])
    if "size" in names and names.keys() & {"deck", "numbers"}:
        yield Range(least_side, side)
    elif "size" in names:
        yield Range(least_side, side, game.bands[0] if game.is_plain_square else math.isqrt(game.balls))
    is_implied = "deck" in names and latest_call <= least_side**2
    if "size" in names and latest_call and not is_implied and (balls := _balls(game, names)).free_symbols:
        yield Range(latest_call, balls)


def argue_in_letters(question: Question, letters: Mapping[str, Any]) -> Lettered:
    """`question` has a number standing in for each letter."""
    _check(question, letters)
    game, least_side = question.hall.game, 0
    names = {word: Symbol(letter) if isinstance(letter, str) else letter for word, letter in letters.items()}
    # A sheet's letters serve all its rows, and this row's quantity may take no call or no k.
    is_taken = {"by": question.call is not None, "on": question.call is not None, "k": question.k is not None}
    names = {word: name for word, name in names.items() if is_taken.get(word, True)}
    timing = next((word for word in ("by", "on") if word in names), None)
    opened = question._replace(call=_CALL if timing else question.call, k=_K if "k" in names else question.k)
    deck = T if game.name == "loteria" else N
    own = _OWN | {"deck": deck, "by": _CALL, "on": _CALL, "draws": _CALL, "k": _K}
    if "size" in names:
        steps, least_side = _in_the_side(opened, _balls(game, {word: own[word] for word in names}))
    else:
        steps = argue(opened)
        if "numbers" in names and N in steps.values:
            steps.leave_open(N, game.columns * s)
        if "spots" in names and k in steps.values:  # the pattern's numbers are all those of the ticket
            steps.let(m, 0, "numbers on a ticket")
            steps.leave_open(k, m)
        _add_factoring_step(steps, opened, names)
    for word in names:
        steps.leave_open(own[word])
    steps.rename({own[word]: name for word, name in names.items()}, may_share={t} if timing else set())
    shown = question._replace(call=names[timing] if timing else question.call, k=names.get("k", question.k))
    return Lettered(steps, shown, list(_ranges(opened, names, least_side)))
