"""Each quantity, written once in terms of a game's course, and the choice of method for a hall."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from ..arithmetic.interval import Interval
from ..arithmetic.value import EXACT, FAST, Number, Precision, Value
from ..errors import ImpossibleError, LimitError
from ..model.question import CHANCES, RACE, Hall, Question
from .course import Course, total
from .independent import Independent, Unlimited, one_card

_CHAIN_SIZE = 9  # past this the polynomials are much the quicker
_HALF = Fraction(1, 2)


@lru_cache(maxsize=256)
def course_of(hall: Hall) -> Course:
    game, patterns = hall.game, (hall.pattern, hall.against)
    if game.unlimited and hall.cards < math.inf and hall.against:
        return Unlimited(one_card(game, *patterns), int(hall.cards))
    if not hall.banded:
        return Independent(one_card(game, *patterns), hall.cards)
    if hall.cards < math.inf:
        from .dealt import Dealt

        return Dealt(game, *patterns, int(hall.cards))
    if hall.is_paradox and game.rows <= _CHAIN_SIZE:
        from .markov import Chain, Chained

        return Chained(Chain(game.rows, math.inf if game.unlimited else game.bands[0]))
    from .endless import Endless

    return Endless(game, *patterns)


def afford(questions: Iterable[Question], digits: int | None = None, exact: bool = False) -> None:
    """Refuse at once, with the way out, any hall or precision that is past the limits."""
    halls = defaultdict(list)
    for question in questions:
        halls[question.hall].append(question)
    for hall, asked in halls.items():
        try:
            course = course_of(hall)
            course.afford(asked, FAST)
        except LimitError as error:
            if hall.game.unlimited or hall.cards == math.inf:
                raise
            raise LimitError(f"{error}; estimate it with: bingo-exact simulate {hall.flags()}") from None
        if exact:
            course.afford(asked, EXACT)
        elif digits:
            course.afford(asked, digits)


def answer(question: Question) -> Value:
    """The certified answer. Raises `ImpossibleError` if it is conditioned on something that cannot happen."""
    course, quantity = course_of(question.hall), question.quantity
    question.check_finite()
    if quantity not in CHANCES:
        return _QUANTITIES[quantity](course, question)
    chance = _CHANCES[quantity](course, question)
    if course.cards == 1:  # always a small fraction, so there is nothing to put off
        return Value.of(chance(EXACT))

    def clamped(precision: Precision) -> Number:
        number = chance(precision)
        return number.within(0, 1) if type(number) is Interval else number

    return Value(clamped)


Formula = Callable[[Precision], Number]


def _is_zero(number: Number) -> bool:
    return number.low == number.high == 0 if isinstance(number, Interval) else number == 0


def _ratio(top: Number, bottom: Number) -> Number:
    return Fraction(top, bottom) if isinstance(top, int) and isinstance(bottom, int) else top / bottom


def _given_none(course: Course, call: int, joint: Formula) -> Formula:
    if _is_zero(course.none(call - 1, FAST)):
        raise ImpossibleError(f"the game is always over before call {call}, so nothing can be given about it")
    return lambda p: _ratio(joint(p), course.none(call - 1, p))


def _by(course: Course, question: Question) -> Formula:
    return lambda p: course.by(question.call or 0, p)


def _on(course: Course, question: Question) -> Formula:
    return lambda p: course.on(question.call or 0, p)


def _hazard(course: Course, question: Question) -> Formula:
    call = question.call or 0
    hazard = _given_none(course, call, lambda p: course.on(call, p))
    if Interval.of(course.none(call - 1, FAST)).high > 0.5:
        return hazard
    return lambda p: 1 - _ratio(course.none(call, p), course.none(call - 1, p))


def _exactly(course: Course, question: Question) -> Formula:
    call, k = question.call, question.k or 0

    def joint(call: int, p: Precision) -> Number:
        return 0 if k > course.cards else course.exactly(call, k, p) if k else course.none(call, p)

    if call is None:
        return lambda p: course.overall(joint, 1, p)
    return _given_none(course, call, lambda p: joint(call, p)) if question.given_none else lambda p: joint(call, p)


def _finish(course: Course, question: Question) -> Formula:
    return lambda p: course.race(question.quantity, p)


def _mean(course: Course, question: Question) -> Value:
    calls = range(course.last)
    return Value(lambda p: total(course.none, calls, p))


def _sd(course: Course, question: Question) -> Value:
    """Moments about the median, from tail sums, so that nothing large is subtracted."""
    centre = bisect_left(range(course.last), True, key=lambda call: Interval.of(course.none(call, FAST)).middle <= 0.5)
    early, late = range(centre), range(centre, course.last)

    def variance(p: Precision) -> Number:
        offset = total(course.none, late, p) - total(course.by, early, p)
        below = total(lambda call, p: (2 * (centre - call) - 1) * course.by(call, p), early, p)
        return (
            below + total(lambda call, p: (2 * (call - centre) + 1) * course.none(call, p), late, p) - offset * offset
        )

    return Value(variance).sqrt()


def first_call_reaching(hall: Hall, level: Fraction) -> int:
    """The first call by which the game has ended with at least this chance."""

    def reached(call: int) -> bool:
        if (sign := answer(Question(hall, "by", call)).compare(level)) is not None:
            return sign >= 0
        # A huge hall creeps up to the limit for infinitely many cards, and reaches it only if one card does.
        limit, alone = (answer(Question(replace(hall, cards=n), "by", call)) for n in (math.inf, 1))
        if limit.exact != level:
            raise LimitError(f"the chance by call {call} is too close to {level} to tell which is greater")
        return alone.exact == level

    return bisect_left(range(course_of(hall).last), True, key=reached)


def _median(course: Course, question: Question) -> Value:
    return Value.of(first_call_reaching(question.hall, _HALF))


def _winners(course: Course, question: Question) -> Value:
    call = question.call
    if call is None:
        return Value(lambda p: course.overall(course.winners, course.cards, p))
    if question.given_none:
        return Value(_given_none(course, call, lambda p: course.winners(call, p)))
    if _is_zero(course.on(call, FAST)):
        raise ImpossibleError(f"the game cannot end on call {call}, so it has no mean number of winners")
    return Value(lambda p: _ratio(course.winners(call, p), course.on(call, p)))


def _advantage(course: Course, question: Question) -> Value:
    return Value.of(0) if course.even else Value(lambda p: course.race("first", p) - course.race("second", p))


def _odds_ratio(course: Course, question: Question) -> Value:
    if not _is_zero(course.race("second", FAST)):
        return (
            Value.of(1) if course.even else Value(lambda p: _ratio(course.race("first", p), course.race("second", p)))
        )
    if _is_zero(course.race("first", FAST)):
        raise ImpossibleError("neither pattern can come first alone, so their ratio is 0/0")
    return Value.of(math.inf)


_CHANCES: dict[str, Callable[[Course, Question], Formula]] = {
    "by": _by,
    "on": _on,
    "hazard": _hazard,
    "exactly": _exactly,
    **dict.fromkeys(RACE[:3], _finish),
}
_QUANTITIES: dict[str, Callable[[Course, Question], Value]] = {
    "mean": _mean,
    "sd": _sd,
    "median": _median,
    "winners": _winners,
    "advantage": _advantage,
    "ratio": _odds_ratio,
}
