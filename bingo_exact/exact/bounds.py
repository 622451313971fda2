"""The rounding errors of the quick path, each a relative bound. docs/method.md derives them."""

import math

from ..arithmetic.interval import UNIT

LIBM = 8 * UNIT  # exp, log, log1p and expm1 are assumed to be right to 4 units in the last place
BLOCK = 64  # terms are added in blocks of so many, those sums in blocks again, and the rest exactly
_MARGIN = 1.01  # for all products of errors


def of_chance(roundings: int) -> float:
    """A chance or a weight is a sum of positive products, so each rounding on the way to it adds one unit."""
    return _MARGIN * roundings * UNIT


def of_logarithm(chance_error: float) -> float:
    """Of Σ n · log c over a term's factors, as -log1p((1 - c) / c), less the largest such sum.

    c and 1 - c are each sums of up to 32 parts. log1p never magnifies a relative error, and all the signs agree.
    """
    return _MARGIN * (2 * chance_error + 40 * UNIT + LIBM)


def of_portion(chance_error: float) -> float:
    """Of 1 - (base / (base + gain))^n, as -expm1(-n · log1p(gain / base)). Neither function magnifies an error."""
    return of_logarithm(chance_error) + _MARGIN * LIBM


def of_addition() -> float:
    """Of a sum of positive terms, taken in blocks."""
    return _MARGIN * 2 * BLOCK * UNIT


def of_log_sum(log_sum: float, chance_error: float, portion_error: float = 0) -> float:
    """The absolute error in log Σ weight · portion · e^logarithm.

    The weights add up to at most 1, so by Jensen's inequality a relative error in every logarithm
    is at most the same relative error in the logarithm of the sum.
    """
    each_term = chance_error + portion_error + LIBM + 4 * UNIT
    return _MARGIN * (abs(log_sum) * of_logarithm(chance_error) + each_term + of_addition())


def of_run(steps: int, largest_odds: float, chance_error: float) -> float:
    """The further absolute error in that logarithm, once each term is multiplied so many times by its odds.

    Each multiplication brings its own error. Odds above 1 also take back a part of the first logarithm,
    but not of that logarithm's error.
    """
    return _MARGIN * steps * of_logarithm(chance_error) * (1 + max(0.0, math.log(largest_odds)))
