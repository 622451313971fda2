"""How hard to work, and what comes of the work."""

import math
import threading
from fractions import Fraction
from typing import Any, NamedTuple, Protocol

from .interval import Interval

GLOBAL_PRECISION = threading.RLock()  # FLINT and mpmath keep one precision for all threads: hold this while it is set
_DIGITS_A_LEVEL = 10


class Precision(NamedTuple):
    """Intervals of so many digits; or `DOUBLES` or `LONG_DOUBLES`, each with an error bound; or `EXACT`, rationals."""

    digits: int = 0
    exact: bool = False

    @classmethod
    def at_least(cls, digits: int) -> "Precision":
        """One of a few levels, so that neighbouring requests share their work.

        >>> Precision.at_least(0).digits, Precision.at_least(21).digits
        (15, 30)
        """
        if digits <= LONG_DOUBLES.digits:
            return LONG_DOUBLES
        return cls(_DIGITS_A_LEVEL * math.ceil(digits / _DIGITS_A_LEVEL))

    @property
    def bits(self) -> int:
        return math.ceil(self.digits * math.log2(10))


DOUBLES, EXACT = Precision(), Precision(exact=True)
LONG_DOUBLES = Precision(15)  # where the processor has none, intervals of so many digits


class Number(Protocol):
    """An `Interval`, or a rational: int, Fraction or FLINT's fmpq."""

    def __add__(self, other: Any, /) -> Any: ...
    def __radd__(self, other: Any, /) -> Any: ...
    def __sub__(self, other: Any, /) -> Any: ...
    def __rsub__(self, other: Any, /) -> Any: ...
    def __mul__(self, other: Any, /) -> Any: ...
    def __rmul__(self, other: Any, /) -> Any: ...
    def __truediv__(self, other: Any, /) -> Any: ...


def is_zero(number: Number) -> bool:
    """Whether a number is known to be exactly 0."""
    return number.low == number.high == 0 if isinstance(number, Interval) else number == 0


def ratio(top: Number, bottom: Number) -> Number:
    """top / bottom, which stays exact for two integers."""
    if is_zero(top):
        return 0
    return Fraction(top, bottom) if isinstance(top, int) and isinstance(bottom, int) else top / bottom
