"""Sums of high powers of big integers, in ball arithmetic or exactly, and what they cost."""

import math
from collections.abc import Callable, Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal

import numpy as np

from ..arithmetic.interval import Interval, context
from ..arithmetic.value import EXACT, Number, Precision
from ..errors import LimitError
from .markings import Array

MAX_SECONDS = 150
MAX_FRACTION_DIGITS = 200_000


def check_cost(terms: int, cards: int, denominator: int, precision: Precision) -> None:
    """Refuse work that a rough model of a current processor puts past the limit."""
    if precision is EXACT:
        digits = cards * math.log10(denominator)
        if digits > MAX_FRACTION_DIGITS:
            raise LimitError(
                f"the fraction would have about {digits:,.0f} digits, past the limit of "
                f"{MAX_FRACTION_DIGITS:,}; use --digits in place of --exact"
            )
        seconds = terms * (8e-6 + 5e-11 * digits**1.5)
    else:
        seconds = terms * (8e-6 + 2e-10 * precision**1.5 * cards.bit_length())
    if seconds > MAX_SECONDS:
        advice = "use --digits in place of --exact" if precision is EXACT else "ask for fewer digits"
        raise LimitError(
            f"this would take about {seconds:,.0f} s, past the limit of {MAX_SECONDS} s; {advice}, or for one call or k"
        )


def screen(logs: Array, error: float, precision: Precision) -> tuple[Array, Number]:
    """Which terms matter at this precision, given their logarithms, and an interval for the sum of the others."""
    positive = logs > -np.inf
    if precision is EXACT or not positive.any():
        return np.flatnonzero(positive), 0
    cut = float(logs.max()) - 2 * error - precision * math.log(10) - math.log(len(logs))
    keep = np.flatnonzero(logs >= cut)
    dropped = int(positive.sum()) - len(keep)
    return keep, Interval(Decimal(0), (Interval.exp(cut, error) * dropped).high)


def power_sum(
    weights: Array,
    columns: Sequence[Array],
    term: Callable[..., Array],
    cards: int,
    denominator: int,
    precision: Precision,
    guard: int = 0,
) -> Number:
    """Σ weight · term(columns) / denominator^cards, for a term of degree `cards` in integer columns."""
    from flint import arb, ctx, fmpq, fmpz

    check_cost(len(weights), cards, denominator, precision)
    if precision is EXACT:
        total = np.dot(term(*map(np.frompyfunc(fmpz, 1, 1), columns)), weights) if len(weights) else 0
        return fmpq(total, fmpz(denominator) ** cards) if total else 0
    if not len(weights):
        return 0
    with ctx.workprec(int(3.33 * precision) + cards.bit_length() + len(weights).bit_length() + guard + 8):
        total = np.dot(term(*map(np.frompyfunc(arb, 1, 1), columns)), weights)
        return _interval(total / arb(denominator) ** cards, precision)


def binomial(n: int, k: int, precision: Precision) -> Number:
    """C(n, k), as an interval when it would be huge."""
    if precision is EXACT or min(k, n - k) <= 200:
        return math.comb(n, k)
    from flint import arb, ctx

    digits = max(precision, 20)
    with ctx.workprec(4 * digits + 128):
        return _interval((arb(n + 1).lgamma() - arb(k + 1).lgamma() - arb(n - k + 1).lgamma()).exp(), digits)


def _interval(ball: Number, precision: int) -> Interval:
    middle, radius, tens = map(int, ball.mid_rad_10exp(precision + 5))
    digits = max(precision + 10, 36)
    low = context(digits, ROUND_FLOOR).scaleb(Decimal(middle - radius), tens)
    return Interval(low, context(digits, ROUND_CEILING).scaleb(Decimal(middle + radius), tens), digits)
