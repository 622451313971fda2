"""The law of a whole number T, such as a game's length, and every statistic of it, each written once."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import partial
from itertools import accumulate
from math import comb

from .interval import Interval
from .precision import DOUBLES, EXACT, Number, Precision, is_zero, ratio
from .value import Value

_NEGLIGIBLE = 17  # digits: a tail that is so much smaller than the sum is bounded, not added
_SPARE = 3  # digits, for the errors of up to a thousand terms

Summand = Callable[[int, Precision], Number]


def sum_by_need(term: Summand, values: Iterable[int], precision: Precision) -> Number:
    """Σ term(t) for terms that are not negative, each worked only as hard as its share needs."""
    if precision in (DOUBLES, EXACT):
        return sum(term(t, precision) for t in values)
    rough = {t: Interval.of(term(t, DOUBLES)) for t in values}
    if not (largest := max((part.high for part in rough.values()), default=0)):
        return 0
    result = Interval.of(0, precision.digits + 5)
    for t, part in rough.items():
        if part.high:
            smaller_by = Decimal(largest).adjusted() - part.high.adjusted()
            digits = precision.digits - max(0, smaller_by - _SPARE)
            is_enough = digits < 0 or part.sharp(digits)
            result += part if is_enough else term(t, Precision.at_least(digits))
    return result


def as_chance(compute: Callable[[Precision], Number]) -> Value:
    """A value that is known to lie between 0 and 1."""
    return Value(partial(_clamped, compute))


def _clamped(compute: Callable[[Precision], Number], precision: Precision) -> Number:
    number = compute(precision)
    return number.within(0, 1) if type(number) is Interval else number


class Law(ABC):
    """A law supplies its tail. Both tails are kept apart throughout, so that a small chance is never a difference.

    >>> die = Listed({face: Fraction(1, 6) for face in range(1, 7)})
    >>> die.mean().exact, die.variance().exact, die.quantile(Fraction(1, 2)), die.given_above(4).pmf(6).exact
    (Fraction(7, 2), Fraction(35, 12), 3, Fraction(1, 2))
    """

    first: int  # T is at least this, which is not negative
    last: int  # and at most this

    @abstractmethod
    def _above(self, t: int, precision: Precision) -> Number: ...

    def _up_to(self, t: int, precision: Precision) -> Number:
        return 1 - self._above(t, precision)

    def above(self, t: int, precision: Precision) -> Number:
        """P(T > t)."""
        return 0 if t >= self.last else 1 if t < self.first else self._above(t, precision)

    def up_to(self, t: int, precision: Precision) -> Number:
        """P(T ≤ t)."""
        return 1 if t >= self.last else 0 if t < self.first else self._up_to(t, precision)

    def _is_late(self, t: int) -> bool:
        """Whether the tail above t is the smaller one."""
        return Interval.of(self.above(t, DOUBLES)).middle <= 0.5

    def within(self, low: int, high: int, precision: Precision) -> Number:
        """P(low ≤ T ≤ high), from whichever tail is the smaller."""
        if high < low:
            return 0
        if self._is_late(low - 1):
            return self.above(low - 1, precision) - self.above(high, precision)
        return self.up_to(high, precision) - self.up_to(low - 1, precision)

    def summed(self, term: Summand, start: int, cap: int | float, precision: Precision) -> Number:
        """Σ term(t) from `start` to the last, where the terms from any t on add up to at most cap · P(T ≥ t)."""
        values, tail = range(start, self.last + 1), Decimal(0)
        if precision.exact:
            return sum_by_need(term, values, precision)
        rough: Number = 0
        for t in values:
            if isinstance(rough, Interval) and rough.low > 0:
                rest = Interval.of(self.above(t - 1, DOUBLES) * cap).high
                if not rest or rest.adjusted() < rough.low.adjusted() - _NEGLIGIBLE - precision.digits:
                    values, tail = range(start, t), rest
                    break
            rough += term(t, DOUBLES)
        head = rough if precision == DOUBLES else sum_by_need(term, values, precision)
        return head + Interval(Decimal(0), tail) if tail else head

    def sf(self, t: int) -> Value:
        return as_chance(partial(self.above, t))

    def cdf(self, t: int) -> Value:
        return as_chance(partial(self.up_to, t))

    def between(self, low: int, high: int) -> Value:
        return as_chance(partial(self.within, low, high))

    def pmf(self, t: int) -> Value:
        return self.between(t, t)

    def moment(self, order: int, about: int = 0) -> Value:
        """The mean of (T - about)^order."""
        return Value(partial(self._moment, order, about)) if order else Value.of(1)

    def _moment(self, order: int, about: int, precision: Precision) -> Number:
        """Each step of T away from `about`, out to a distance d, adds d^order - (d - 1)^order."""

        def step(distance: int) -> int:
            return int(distance**order - (distance - 1) ** order)

        def later(t: int, precision: Precision) -> Number:
            return step(t - about) * self.above(t - 1, precision)

        def earlier(t: int, precision: Precision) -> Number:
            return step(about - t) * self.up_to(t, precision)

        above = self.summed(later, about + 1, self.last**order, precision)
        return above + (-1) ** order * sum_by_need(earlier, range(self.first, about), precision)

    def mean(self) -> Value:
        return self.moment(1)

    def central_moment(self, order: int) -> Value:
        """The mean of (T - mean)^order, by way of moments about the median, so that nothing large is subtracted."""
        centre = bisect_left(range(self.last), True, key=self._is_late)
        shift = -self.moment(1, centre)
        terms = (comb(order, j) * self.moment(j, centre) * shift ** (order - j) for j in range(order + 1))
        return sum(terms, Value.of(0))

    def variance(self) -> Value:
        return self.central_moment(2)

    def quantile(self, level: Fraction, too_close: Callable[[int], bool] | None = None) -> int:
        """The least t with P(T ≤ t) ≥ level. `too_close` decides a t that no affordable precision can."""

        def reached(t: int) -> bool:
            if level == 1:
                return is_zero(self.above(t, DOUBLES))
            chance = self.cdf(t)
            if too_close and chance.compare(level) is None:
                return too_close(t)
            return bool(chance >= level)

        return bisect_left(range(self.last), True, key=reached)

    def given_above(self, t: int) -> "Law":
        """The law given that T > t, which must be possible."""
        return self if t < self.first else _Conditioned(self, t)


class _Conditioned(Law):
    def __init__(self, whole: Law, passed: int) -> None:
        self._whole, self._passed = whole, passed
        self.first, self.last = passed + 1, whole.last

    def _above(self, t: int, precision: Precision) -> Number:
        if is_zero(self._whole.up_to(t, DOUBLES)):
            return 1
        return ratio(self._whole.above(t, precision), self._whole.above(self._passed, precision))

    def _up_to(self, t: int, precision: Precision) -> Number:
        if self._is_late(t):
            return 1 - self._above(t, precision)
        return ratio(self._whole.within(self.first, t, precision), self._whole.above(self._passed, precision))


class Listed(Law):
    """A law given by the chance of each value, as fractions or intervals."""

    def __init__(self, chances: Mapping[int, Number]) -> None:
        self.first, self.last = min(chances), max(chances)
        falling = (chances.get(t, 0) for t in range(self.last, self.first, -1))
        self._tails = list(accumulate(falling))[::-1]

    def _above(self, t: int, precision: Precision) -> Number:
        return self._tails[t - self.first]
