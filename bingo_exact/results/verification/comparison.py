"""The verifier: each answer by every route that has one, set beside played games.

    exact         the engine's certified value
    closed form   the derivation's formula with the numbers put in, or an entry of `bingo_exact.formulas`
    chain         the Markov chain, for rows against columns among infinitely many cards
    sampled       the share or the mean among played games, with an interval

Each is worked out on its own. They agree if the exact value lies in the sampler's interval, the chain equals it, and
the closed form does too; or for a bound or an estimate, keeps to its claim. Where the engine has no value, the closed
form must lie in the interval.
"""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

import mpmath

from ...arithmetic.value import Value
from ...errors import ImpossibleError, LimitError
from ...exact.plan import Budget, WorkPlan, all_calls
from ...model.hall import Hall
from ...model.quantity import Subject
from ...model.question import Question
from ...sampler.estimates import Estimate
from ...symbolic.language.evaluation import real, working_digits
from ...symbolic.quantities.route import argue
from ...symbolic.steps.hall import HallArgument
from ...symbolic.worked.doubles import InDoubles
from ...symbolic.worked.numbers import Numbers
from ..played import Played
from .questions import laws_of

_PRECISE = 1e-14  # the relative error allowed for a closed form that is worked to 15 digits
_LARGEST_CHAIN = 8  # a card's side; a larger chain takes seconds


class ClosedForm(NamedTuple):
    """A closed form's number, and what it claims of the exact value."""

    number: Any
    name: str = ""  # of its entries in `formulas`; a derivation has none
    tolerance: float = _PRECISE  # relative
    is_upper_bound: bool = False

    def fits(self, exact: Value) -> bool:
        with working_digits(40):
            number, known = real(self.number), exact.enclosure()
            low, high = (mpmath.mpf(str(end)) for end in (known.low, known.high))
            allowed = abs(number) * self.tolerance
            return bool(low - allowed <= number and (self.is_upper_bound or number <= high + allowed))


class Check(NamedTuple):
    question: Question
    closed: ClosedForm | None = None  # in place of the derivation's


class Comparison(NamedTuple):
    question: Question
    exact: Value | None
    closed: ClosedForm | None
    chain: Fraction | None
    sampled: Estimate
    games: int
    law: str = ""  # names the distribution that this row stands for, as its worst point

    @property
    def true(self) -> float:
        """The exact value, or where the engine has none, the closed form's."""
        if self.exact is not None:
            return float(self.exact)
        assert self.closed is not None
        return float(self.closed.number)

    @property
    def ok(self) -> bool:
        if not self.sampled.low <= self.true <= self.sampled.high:
            return False
        if self.exact is None:
            return True
        return (self.closed is None or self.closed.fits(self.exact)) and self.chain in (None, self.exact)

    @property
    def deviation(self) -> float:
        """The sampled value less the true one, as a share of what its interval allows."""
        value, low, high = self.sampled
        allowed = high - value if self.true > value else value - low
        return (value - self.true) / allowed if 0 < allowed < math.inf else 0


Engine = Callable[[Question], Value]


def compare(checks: Sequence[Check], played: Played, alpha: float, engine: Engine | None = None) -> list[Comparison]:
    """Test one hall's answers against played games, with at most `alpha` for the chance of any false alarm."""
    questions = [check.question for check in checks]
    derived = (check.question for check in checks if check.closed is None)
    is_about_a_game = any(question.meaning.subject not in (Subject.PAY, Subject.GAME) for question in derived)
    laws = laws_of(questions[0].hall, played.endings()) if is_about_a_game else {}
    if engine is None:
        engine = WorkPlan([*questions, *(point for points in laws.values() for point in points)], budget=Budget()).value
    alpha_each, in_doubles = alpha / (len(checks) + len(laws)), InDoubles()
    rows = []
    for question, closed in checks:
        exact = None
        with suppress(ImpossibleError):
            exact = engine(question)
        closed = closed or _by_derivation(question, in_doubles)
        try:
            sampled = played.estimate(question, alpha_each)
        except ImpossibleError:  # no game reached what it is about
            if len(checks) == 1:
                raise
            continue
        if exact is not None or closed is not None:
            rows.append(Comparison(question, exact, closed, _by_chain(question), sampled, played.games))
    return rows + [_worst_point(law, points, played, alpha_each, engine) for law, points in laws.items()]


def _worst_point(law: str, points: Sequence[Question], played: Played, alpha: float, engine: Engine) -> Comparison:
    """A distribution is tested at every point, by exact binomial intervals, and one row stands for them all."""

    def at(point: Question) -> Comparison:
        sampled = played.estimate(point, alpha / len(points))
        return Comparison(point, engine(point), None, _by_chain(point), sampled, played.games, law)

    return max(map(at, points), key=lambda row: (not row.ok, abs(row.deviation)))


def _by_derivation(question: Question, in_doubles: InDoubles) -> ClosedForm | None:
    """None if it has no derivation, or if its number is out of reach."""
    with suppress(ImpossibleError, LimitError, ZeroDivisionError):
        argument = argue(question)
        is_long = isinstance(argument, HallArgument) and argument.needs_counts
        numbers = Numbers(argument, 15, quickly=is_long, doubles=in_doubles)
        if numbers.result is not None:
            return ClosedForm(numbers.result, tolerance=max(numbers.slack, _PRECISE))
    return None


def _by_chain(question: Question) -> Fraction | None:
    return _chains_answers(question.hall).get((question.quantity, question.call))


@lru_cache(maxsize=1)
def _chains_answers(hall: Hall) -> dict[tuple[str, int | None], Fraction]:
    """By quantity and call. There are none unless it races rows and columns, in either order."""
    swapped = replace(hall, pattern=hall.against, against=hall.pattern) if hall.against else hall
    if not (hall.is_endless_paradox or swapped.is_endless_paradox) or hall.game.rows > _LARGEST_CHAIN:
        return {}
    from ...exact.infinite.markov import chain_of  # which needs networkx

    markov = chain_of(hall.game)
    first, second = (markov.row, markov.column) if hall.is_paradox else (markov.column, markov.row)
    race = {"first": first, "second": second, "tie": 1 - first - second, "among": 1 - second}
    race |= {"advantage": first - second, "ratio": first / second}
    calls = all_calls(hall)
    on = [markov.length.get(call, Fraction(0)) for call in calls]
    return {
        **{(quantity, None): chance for quantity, chance in race.items()},
        **{("on", call): chance for call, chance in zip(calls, on)},
        **{("by", call): chance for call, chance in zip(calls, accumulate(on))},
    }
