"""Each quantity as a recipe: what it needs from the engine, and how its value follows from the results.

A recipe sees only the results that it asked for, so it can use no work that was not priced.
The chance to win alone, for example, is one formula summed over the step that ends the game:

>>> from bingo_exact.reading.questions import read_question
>>> [need.over for need in RECIPES["alone"].needs(read_question({"quantity": "alone", "cards": 9, "mine": 2}))]
[<Over.STEPS: 2>]
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from ..arithmetic.law import Law, as_chance
from ..arithmetic.precision import DOUBLES, is_zero
from ..arithmetic.value import Value
from ..errors import ImpossibleError, LimitError
from ..model.hall import Hall
from ..model.paytable import PayTable
from ..model.question import Question
from . import hall_sums
from .card.chances import winning_with
from .card.distinct import distinct_cards
from .card.my_cards import completing
from .card.shapes import mean_shapes
from .card.wild import card_of, marks_by, most_at_once
from .hall.places import check_playing_on, finishing, won_already
from .methods import timeline_of
from .needs import EndingMean, Evenness, LengthLaw, Need, Prizes, StateMean
from .pay import pays
from .terms import KNOWN, Chance, Formula, Over


class Recipe(NamedTuple):
    needs: Callable[[Question], Sequence[Need]]
    value: Callable[..., Value]  # takes the question, and then the result of each need


def _call(question: Question) -> int:
    assert question.call is not None
    return question.call


def _chance(question: Question, total: Value) -> Value:
    """A sum that is a chance, with its interval cut down to lie between 0 and 1."""
    return as_chance(total._at)


# The game's length


def _on_the_call(question: Question, after: int = -1) -> LengthLaw:
    return LengthLaw(range(_call(question) - 1, _call(question) + 1), after)


def _at_both_ends(question: Question) -> list[Need]:
    """The two results are the same law. It is asked for twice so that only the calls at the ends are priced."""
    start = question.from_call or 0
    return [LengthLaw(range(start - 1, start)), LengthLaw(range(_call(question), _call(question) + 1))]


def first_call_reaching(hall: Hall, length: Law, level: Fraction) -> int:
    """The first call by which the game has ended with at least this chance."""

    def too_close(call: int) -> bool:
        """A huge hall creeps up to the limit for infinitely many cards, and reaches it only if one card does."""
        if not hall.is_plain or timeline_of(replace(hall, cards=math.inf)).cdf(call) != level:
            raise LimitError(f"the chance by call {call} is too close to {level} to tell which is greater")
        return bool(timeline_of(replace(hall, cards=1)).cdf(call) == level)

    return length.quantile(level, too_close)


def _quantile(question: Question, length: Law) -> Value:
    return Value.of(first_call_reaching(question.hall, length, question.share))


def _marks(question: Question) -> Value:
    count = winning_with if question.at_win else marks_by
    return Value.of(count(question.hall, _call(question), question.k or 0))


def _marks_needs(question: Question) -> list[Need]:
    if question.at_win and question.hall.wild:
        raise LimitError("the marks at a win have no exact method with wild numbers")
    return []


# Play past the first winner


def _playing_on_needs(question: Question) -> list[Need]:
    """A mean needs only one card. The chance of a number of finished cards needs the hall."""
    hall = question.hall
    check_playing_on(hall)
    if hall.strips and (question.k is not None or hall.start or hall.wild):
        raise LimitError("with strips, play past the first winner is exact only for the means of a plain, fresh game")
    if question.quantity == "shapes" and won_already(hall):
        raise LimitError("the shapes on cards that are known not to have won have no exact method")
    if question.k is None or _call(question) < hall.next_call or question.k > hall.cards:
        return []
    terms = finishing(hall, range(question.k, question.k + 1))
    return [StateMean(formula, min(_call(question), hall.last_call)) for _, formula in terms if formula.powers]


def _finished(question: Question, *means: Value) -> Value:
    hall, call, k = question.hall, _call(question), question.k
    if call < hall.next_call or (k or 0) > hall.cards:
        return Value.of(int(k == 0))
    n, already = int(hall.cards), won_already(hall)
    if k is None:
        return Value.of(n * (card_of(hall).won(call) - already) / (1 - already))
    summed = iter(means)
    terms = (
        each * (next(summed) if formula.powers else formula.at({}))
        for each, formula in finishing(hall, range(k, k + 1))
    )
    return _chance(question, sum(terms, Value.of(0)) / Value.of(1 - already) ** n)


def _shapes(question: Question) -> Value:
    hall, call = question.hall, _call(question)
    return Value.of(0 if call < hall.next_call else int(hall.cards) * mean_shapes(hall, call))


# Winners


def _winners_needs(question: Question) -> list[Need]:
    n = int(question.hall.cards)
    total = EndingMean(Over.STEPS, hall_sums.winners(n), question.call, question.given_none, most=n)
    return [total] if question.call is None or question.given_none else [total, _on_the_call(question)]


def _winners(question: Question, total: Value, length: Law | None = None) -> Value:
    """On one call, and not given none before, it is the mean among the games that end on that call."""
    if length is None:
        return total
    if is_zero(length.within(call := _call(question), call, DOUBLES)):
        raise ImpossibleError(f"the game cannot end on call {call}, so it has no mean number of winners")
    return total / length.pmf(call)


def _exactly_needs(question: Question) -> list[Need]:
    if not question.k:  # nobody wins on the call, given none before
        return [_on_the_call(question, after=_call(question) - 1)]
    formula = hall_sums.exactly(question.k, int(question.hall.cards))
    return [EndingMean(Over.STEPS, formula, question.call, question.given_none)]


def _exactly(question: Question, result: Value | Law) -> Value:
    return result.sf(_call(question)) if isinstance(result, Law) else _chance(question, result)


# Races


def _outcome(formula: Callable[[int | float], Formula]) -> Recipe:
    return Recipe(lambda question: [EndingMean(Over.RACE_STEPS, formula(question.hall.cards))], _chance)


def _both_sides(question: Question) -> list[Need]:
    return [*RECIPES["first"].needs(question), *RECIPES["second"].needs(question), Evenness()]


def _advantage(question: Question, first: Value, second: Value, is_even: bool) -> Value:
    return Value.of(0) if is_even else _chance(question, first) - _chance(question, second)


def _ratio(question: Question, first: Value, second: Value, is_even: bool) -> Value:
    if not is_zero(second.enclosure()):
        return Value.of(1) if is_even else _chance(question, first) / _chance(question, second)
    if is_zero(first.enclosure()):
        raise ImpossibleError("neither pattern can come first alone, so their ratio is 0/0")
    return Value.of(math.inf)


def _holders(question: Question, together: int = 1) -> EndingMean:
    n = int(question.hall.cards)
    return EndingMean(Over.RACE_STEPS, hall_sums.holders(n, together), most=n**together)


OTHER_OUTCOMES = {
    "first": ["second", "tie"],
    "second": ["first", "tie"],
    "tie": ["first", "second"],
    "among": ["second"],
}

# The mean of H² is that of H plus that of H(H - 1). It gives the noise of a simulated mean of holders.
MEAN_SQUARE_HOLDERS = Recipe(lambda q: [_holders(q), _holders(q, together=2)], lambda q, one, pairs: one + pairs)


# A player


def _against_the_rest(outcome: Callable[[Formula, int], Formula]) -> Recipe:
    def needs(question: Question) -> list[Need]:
        hall = question.hall
        mine = hall_sums.mine_win(1, KNOWN) if hall.known else hall_sums.mine_win(hall.mine)
        others = int(hall.cards) - hall.players_cards
        return [EndingMean(Over.STEPS, outcome(mine, others))] if others else []

    return Recipe(needs, lambda question, total=None: Value.of(1) if total is None else _chance(question, total))


def _share_needs(question: Question) -> list[Need]:
    hall = question.hall
    if not (hall.known and hall.unknown):
        return []
    most = most_at_once(hall)
    over, names = (Over.STEPS, ["gain"]) if most == 1 else (Over.SHARED_STEPS, map(completing, range(1, most + 1)))
    return [EndingMean(over, hall_sums.prize_share([Chance((name,), KNOWN) for name in names], int(hall.unknown)))]


def _share(question: Question, total: Value | None = None) -> Value:
    if total is None:  # cards that are alike have equal shares
        return Value.of(Fraction(question.hall.players_cards, int(question.hall.cards)))
    return _chance(question, total)


# A game's cards


def _distinct(question: Question) -> Value:
    game = question.hall.game
    return Value.of(math.inf if game.unlimited else distinct_cards(game, question.unordered))


# A pay table


def _return(question: Question, table: PayTable) -> Value:
    return Value.of(pays.mean_return(table, [question.row - 1] if question.row else None))


RECIPES: dict[str, Recipe] = {
    "on": Recipe(lambda q: [_on_the_call(q)], lambda q, length: length.pmf(q.call)),
    "by": Recipe(lambda q: [LengthLaw(range(_call(q), _call(q) + 1))], lambda q, length: length.cdf(q.call)),
    "hazard": Recipe(lambda q: [_on_the_call(q, after=_call(q) - 1)], lambda q, length: length.cdf(q.call)),
    "between": Recipe(_at_both_ends, lambda q, length, _: length.between(q.from_call, q.call)),
    "mean": Recipe(lambda q: [LengthLaw(both_tails=False)], lambda q, length: length.mean()),
    "variance": Recipe(lambda q: [LengthLaw()], lambda q, length: length.variance()),
    "sd": Recipe(lambda q: [LengthLaw()], lambda q, length: length.variance().sqrt()),
    "median": Recipe(lambda q: [LengthLaw(both_tails=False)], _quantile),
    "quantile": Recipe(lambda q: [LengthLaw(both_tails=False)], _quantile),
    "marks": Recipe(_marks_needs, _marks),
    "finished": Recipe(_playing_on_needs, _finished),
    "shapes": Recipe(_playing_on_needs, _shapes),
    "winners": Recipe(_winners_needs, _winners),
    "exactly": Recipe(_exactly_needs, _exactly),
    "first": _outcome(hall_sums.first),
    "second": _outcome(hall_sums.second),
    "tie": _outcome(hall_sums.tie),
    "among": _outcome(hall_sums.among),
    "advantage": Recipe(_both_sides, _advantage),
    "ratio": Recipe(_both_sides, _ratio),
    "holders": Recipe(lambda q: [_holders(q)], lambda q, total: total),
    "win": _against_the_rest(hall_sums.win),
    "alone": _against_the_rest(hall_sums.alone),
    "share": Recipe(_share_needs, _share),
    "distinct": Recipe(lambda q: [], _distinct),
    "prize": Recipe(lambda q: [Prizes()], lambda q, table: Value.of(pays.paid(table)[q.row - 1])),
    "return": Recipe(lambda q: [Prizes()], _return),
    "hit": Recipe(lambda q: [Prizes()], lambda q, table: Value.of(pays.hit(table))),
    "pay_sd": Recipe(lambda q: [Prizes(jointly=True)], lambda q, table: Value.of(pays.payout_moment(table, 2)).sqrt()),
}
