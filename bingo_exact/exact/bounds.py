"""The rounding errors of a sum in doubles, each a relative bound. docs/method.md derives them."""

import math
import operator
from itertools import accumulate
from typing import Any

import numpy as np

from ..arithmetic.interval import UNIT

LIBM = 8 * UNIT  # exp, log, log1p and expm1 are assumed to be right to 4 units in the last place
BLOCK = 64  # terms are added in blocks of so many, those sums in blocks again, and the rest exactly
_MARGIN = 1.01  # for all products of errors


def of_chance(roundings: int) -> float:
    """A chance or a weight is a sum of positive products, so each rounding on the way to it adds one unit."""
    return _MARGIN * roundings * UNIT


def of_logarithm(chance_error: float) -> float:
    """Of Σ n · log c over a term's factors, as -log1p((1 - c) / c), less the largest such sum.

    log1p never magnifies a relative error, and all the signs agree. Of the 40 units, up to 24 are for adding up
    the parts in c and 1 - c, 7 for the quotient, the powers and the shift, and 9 for the logarithm of the sum.
    """
    return _MARGIN * (2 * chance_error + 40 * UNIT + LIBM)


def of_portion(chance_error: float) -> float:
    """Of 1 - (base / (base + gain))^n, as -expm1(-n · log1p(gain / base)). Neither function magnifies an error."""
    return of_logarithm(chance_error) + _MARGIN * LIBM


def share_terms(winners: int) -> int:
    """How many terms of its series give a share to well within a rounding."""
    return 3 * winners + 50


def of_share(winners: int, chance_error: float) -> float:
    """Of the mean of j / (j + K), for a binomial number K of other winners.

    Going up in j, each step divides by the chance once more, and 1 - g loses nothing as g ≤ 1/2. Going down, each
    step's rounding is multiplied by a term of the series, and the result is at least 1/3.
    """
    upwards = of_portion(chance_error) + winners * of_logarithm(chance_error)
    terms = accumulate(
        (2 * winners / (winners + i) for i in range(1, share_terms(winners) + 1)), operator.mul, initial=1.0
    )
    return upwards + (_MARGIN * 3 * 5 * UNIT * sum(terms) if winners > 1 else 0)


def of_addition() -> float:
    """Of a sum of positive terms, taken in blocks."""
    return _MARGIN * 2 * BLOCK * UNIT


def of_log_sum(log_sum: Any, chance_error: float, portion_error: float = 0) -> Any:
    """The absolute error in log Σ weight · portion · e^logarithm.

    The weights add up to at most 1, so by Jensen's inequality a relative error in every logarithm
    is at most the same relative error in the logarithm of the sum.
    """
    each_term = chance_error + portion_error + LIBM + 4 * UNIT
    return _MARGIN * (abs(log_sum) * of_logarithm(chance_error) + each_term + of_addition())


def of_run(times: int, largest_odds: float, chance_error: float) -> float:
    """The further absolute error in that logarithm, once each term is multiplied so many times by its odds.

    Each multiplication brings its own error. Odds above 1 also take back a part of the first logarithm,
    but not of that logarithm's error.
    """
    return _MARGIN * times * of_logarithm(chance_error) * (1 + max(0.0, math.log(largest_odds)))


def of_powers(log_sums: Any, chance_error: float, squarings: int, additions: int) -> Any:
    """The same for sums whose powers are each a product of two, either of which may have been squared so many times.

    A weight may be a product of two chances.
    """
    each_term = chance_error + 2 * 2**squarings * (LIBM + UNIT)
    return of_log_sum(log_sums, chance_error) + _MARGIN * (each_term + additions * UNIT)


def of_added_exponential(log_errors: Any, additions: int) -> Any:
    """The relative error of e^x, for an x with this absolute error, once it is added to so many other such terms."""
    return _MARGIN * (np.expm1(np.minimum(log_errors, 50)) + LIBM + additions * UNIT)


def of_joined_sums(log_sum: Any) -> Any:
    """What adding two sums by their logarithms adds to the greater of their errors."""
    return _MARGIN * (3 * LIBM + UNIT * abs(log_sum))
