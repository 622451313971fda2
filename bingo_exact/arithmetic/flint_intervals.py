"""FLINT's intervals (its type `arb`), at a precision that no other thread can change."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from typing import Any

from .interval import BASE_DIGITS, Interval, context, times_ten_to
from .precision import GLOBAL_PRECISION, Number, Precision

_EXACT_BINOMIAL = 200  # up to this k, C(n, k) is worked out as an integer


@contextmanager
def working_to(bits: int) -> Iterator[None]:
    from flint import ctx

    with GLOBAL_PRECISION, ctx.workprec(bits):
        yield


def as_interval(number: Any, precision: int) -> Interval:
    middle, radius, tens = map(int, number.mid_rad_10exp(precision + 5))
    digits = max(precision + 10, BASE_DIGITS)
    low = times_ten_to(Decimal(middle - radius), tens, context(digits, ROUND_FLOOR))
    return Interval(low, times_ten_to(Decimal(middle + radius), tens, context(digits, ROUND_CEILING)), digits)


def binomial(n: int, k: int, precision: Precision) -> Number:
    """C(n, k), as an interval when it would be huge."""
    if precision.exact or min(k, n - k) <= _EXACT_BINOMIAL:
        return math.comb(n, k)
    from flint import arb

    digits = max(precision.digits, 20)
    with working_to(Precision(digits).bits + 2 * n.bit_length() + 64):  # the logarithms are up to n log n
        return as_interval((arb(n + 1).lgamma() - arb(k + 1).lgamma() - arb(n - k + 1).lgamma()).exp(), digits)
