"""What sums of high powers cost, in ball arithmetic or exactly."""

import math

from ..arithmetic.precision import Precision
from ..errors import LimitError, option

MAX_SECONDS = 150
MAX_FRACTION_DIGITS = 200_000


def check_cost(terms: int, cards: int, denominator: int, precision: Precision) -> None:
    """Refuse work that a rough model of a current processor puts past the limit."""
    instead = f"use {option('digits')} in place of {option('exact')}"
    if precision.exact:
        digits = cards * math.log10(denominator)
        if digits > MAX_FRACTION_DIGITS:
            raise LimitError(
                f"the fraction would have about {digits:,.0f} digits, past the limit of "
                f"{MAX_FRACTION_DIGITS:,}; {instead}"
            )
        seconds = terms * (8e-6 + 5e-11 * digits**1.5)
    else:
        seconds = terms * (8e-6 + 2e-10 * precision.digits**1.5 * cards.bit_length())
    if seconds > MAX_SECONDS:
        advice = instead if precision.exact else "ask for fewer digits"
        raise LimitError(
            f"this would take about {seconds:,.0f} s, past the limit of {MAX_SECONDS} s; {advice}, or for one call or k"
        )
