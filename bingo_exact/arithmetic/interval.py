"""Decimal intervals, rounded outwards.

`decimal` reaches 10^-999999999999999999, rounds in a chosen direction and costs nothing to import,
so the fast path can carry its bounds to the printed digits without loading FLINT.
A 32-bit Python's reaches only 10^-425000000, which a hall of 10^9 cards passes. There a smaller number is held
between 0 and the least that there is: sums keep their digits, and the number is known only to be below `SMALLEST`.
"""

import math
from decimal import MAX_EMAX, MIN_EMIN, ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_UP, Context, Decimal
from functools import lru_cache
from typing import Any

from ..errors import LimitError

BASE_DIGITS = 36
UNIT = 2.0**-53  # the relative error of one rounded operation on doubles
_LONG = 1000  # bits
_LN10 = math.log(10)
_PLACES = 18  # a double near 1 is a long decimal, and a whole number of these places is quicker to work with
_UNITS = 10.0**_PLACES
_POINTS = (int, float, Decimal)
_ZERO, _INFINITY = Decimal(0), Decimal("inf")
SMALLEST = Decimal(f"1e{MIN_EMIN * 16 // 17}")  # with room below it for a tiny number's factors
_OUT_OF_RANGE = f"this needs a number past the range of this Python's decimals, {SMALLEST:e}; use fewer cards or calls"


@lru_cache(maxsize=256)
def context(digits: int, rounding: str = ROUND_HALF_UP) -> Context:
    return Context(prec=digits, rounding=rounding, Emin=MIN_EMIN, Emax=MAX_EMAX, traps=[])


@lru_cache(maxsize=256)
def _outwards(digits: int) -> tuple[Context, Context]:
    return context(digits, ROUND_FLOOR), context(digits, ROUND_CEILING)


def times_ten_to(number: Decimal | int, tens: int, way: Context) -> Decimal:
    """`scaleb`, which underflows in the context's direction however small the result is."""
    if tens > -SMALLEST.adjusted():
        raise LimitError(_OUT_OF_RANGE)
    return way.scaleb(number, max(tens, MIN_EMIN * 3 // 2))


class Interval:
    """A number known to lie in [low, high]. It mixes with integers and fractions.

    >>> third = Interval.of(1) / 3
    >>> third.low < third.high and (3 * third).holds(1)
    True
    """

    __slots__ = ("digits", "high", "low")

    def __init__(self, low: Decimal, high: Decimal, digits: int = BASE_DIGITS) -> None:
        self.low, self.high, self.digits = low, high, digits

    @classmethod
    def of(cls, number: Any, digits: int = BASE_DIGITS) -> "Interval":
        if isinstance(number, Interval):
            return number
        if isinstance(number, _POINTS):
            point = Decimal(number)
            return cls(point, point, digits)
        down, up = _outwards(digits)
        top, bottom = int(number.numerator), int(number.denominator)
        if bottom.bit_length() > _LONG:  # converting a huge integer takes quadratic time, so divide first
            tens = max(digits + 3 + int((bottom.bit_length() - top.bit_length()) * math.log10(2)), 0)
            whole, left = divmod(top * 10**tens, bottom)
            return cls(down.scaleb(Decimal(whole), -tens), up.scaleb(Decimal(whole + (left > 0)), -tens), digits)
        return cls(down.divide(top, bottom), up.divide(top, bottom), digits)

    @classmethod
    def between(cls, low: float, high: float) -> "Interval":
        return cls(Decimal(low), Decimal(high))

    @classmethod
    def exp(cls, log: Any, error: float) -> "Interval":
        """Holds e^x for every x within `error` of `log`, however far below the range of doubles.

        `log` may be a long double, whose further digits are then kept.
        """
        if log == -math.inf:
            return cls(_ZERO, _ZERO)
        if not isinstance(log, float):
            near = context(BASE_DIGITS)
            ends = cls.of(float(log)) + float(log - float(log)) + cls.between(-error, error)
            return cls(near.next_minus(near.exp(ends.low)), near.next_plus(near.exp(ends.high)))
        error += UNIT * (8 * abs(log) + 32)  # the roundings below
        tens = round(log / _LN10)
        rest = log - tens * _LN10
        low, high = math.floor(math.exp(rest - error) * _UNITS), math.ceil(math.exp(rest + error) * _UNITS)
        down, up = _outwards(BASE_DIGITS)
        return cls(times_ten_to(low, tens - _PLACES, down), times_ten_to(high, tens - _PLACES, up))

    def __repr__(self) -> str:
        return f"Interval({self.low}, {self.high})"

    def _with(self, other: Any) -> tuple["Interval", Context, Context, int]:
        if type(other) is not Interval:
            other = Interval.of(other, self.digits)
        digits = max(self.digits, other.digits)
        return (other, *_outwards(digits), digits)

    def __add__(self, other: Any) -> "Interval":
        other, down, up, digits = self._with(other)
        return Interval(down.add(self.low, other.low), up.add(self.high, other.high), digits)

    def __sub__(self, other: Any) -> "Interval":
        other, down, up, digits = self._with(other)
        return Interval(down.subtract(self.low, other.high), up.subtract(self.high, other.low), digits)

    def __mul__(self, other: Any) -> "Interval":
        other, down, up, digits = self._with(other)
        if self.low >= 0 and other.low >= 0:
            return Interval(down.multiply(self.low, other.low), up.multiply(self.high, other.high), digits)
        ends = [(a, b) for a in (self.low, self.high) for b in (other.low, other.high)]
        return Interval(min(down.multiply(*e) for e in ends), max(up.multiply(*e) for e in ends), digits)

    def __truediv__(self, other: Any) -> "Interval":
        other, down, up, digits = self._with(other)
        if other.is_below_range:
            raise LimitError(_OUT_OF_RANGE)
        if other.holds(0):
            raise ZeroDivisionError
        ends = [(a, b) for a in (self.low, self.high) for b in (other.low, other.high)]
        return Interval(min(down.divide(*e) for e in ends), max(up.divide(*e) for e in ends), digits)

    def __neg__(self) -> "Interval":
        return Interval(self.high.copy_negate(), self.low.copy_negate(), self.digits)

    __radd__ = __add__
    __rmul__ = __mul__

    def __rsub__(self, other: Any) -> "Interval":
        other, down, up, digits = self._with(other)
        return Interval(down.subtract(other.low, self.high), up.subtract(other.high, self.low), digits)

    def __rtruediv__(self, other: Any) -> "Interval":
        return Interval.of(other, self.digits) / self

    def __pow__(self, power: int) -> "Interval":
        """A whole power, from 0 up."""
        if self.low < 0 and power:
            if self.high <= 0:
                return -((-self) ** power) if power % 2 else (-self) ** power
            return self * self ** (power - 1) if power % 2 else (self * self).within(0, _INFINITY) ** (power // 2)

        def raised(base: Decimal, way: Context) -> Decimal:
            result = Decimal(1)
            for bit in bin(power)[2:]:
                result = way.multiply(result, result)
                if bit == "1":
                    result = way.multiply(result, base)
            return result

        down, up = _outwards(self.digits)
        return Interval(raised(self.low, down), raised(self.high, up), self.digits)

    def sqrt(self) -> "Interval":
        near = context(self.digits)  # a square root is always rounded to nearest, so step outwards
        low, high = near.sqrt(max(self.low, _ZERO)), near.sqrt(self.high)
        return Interval(low and near.next_minus(low), high and near.next_plus(high), self.digits)

    def real_power(self, power: "Interval") -> "Interval":
        """Any power of a positive number. A logarithm and an exponential are rounded to nearest, so step outwards."""
        if self.low <= 0:
            raise ZeroDivisionError
        near = context(max(self.digits, power.digits))
        log = power * Interval(near.next_minus(near.ln(self.low)), near.next_plus(near.ln(self.high)), near.prec)
        return Interval(near.next_minus(near.exp(log.low)), near.next_plus(near.exp(log.high)), near.prec)

    def within(self, low: Decimal | int, high: Decimal | int) -> "Interval":
        """The same number, known also to lie in [low, high]."""
        if low <= self.low and self.high <= high:
            return self
        return Interval(max(Decimal(low), self.low), min(Decimal(high), self.high), self.digits)

    def holds(self, number: Any) -> bool:
        return bool(self.low <= number <= self.high)

    @property
    def is_below_range(self) -> bool:
        """Whether it is too small for any digit to be known, and yet not known to be 0."""
        return self.high < SMALLEST and self.low != self.high and self.low.copy_abs() < SMALLEST

    @property
    def middle(self) -> Decimal:
        near = context(self.digits + 2)
        return self.low if self.low == self.high else near.divide(near.add(self.low, self.high), 2)

    def sharp(self, digits: int) -> bool:
        """Whether the width is at most 10^-digits of the number."""
        if self.low == self.high:
            return True
        up = _outwards(self.digits)[1]
        return up.scaleb(up.subtract(self.high, self.low), digits) <= min(self.low.copy_abs(), self.high.copy_abs())
