"""What each kind of work costs, and how much is allowed. `hall/pricing.py` counts the work of a dealt hall.

The rates are seconds on one core of a 2 GHz server. They are fixed, so that every machine refuses the same questions.
"""

import math
from collections.abc import Hashable, Iterable

from ..arithmetic.precision import DOUBLES, LONG_DOUBLES, Precision
from ..errors import LimitError, option

MAX_SECONDS, MAX_COMMAND_SECONDS = 300, 7200  # for one hall, and for all that are asked about at once
MAX_FRACTION_DIGITS = 200_000

CALL = 1e-4  # the work on a call that does not depend on its cases
CHANCE = 1.2e-8  # one of a card's chances in one case, in doubles
POWER = 1e-8  # a power of that chance
PRODUCT = 1.1e-7  # of two of Python's integers, in counting a chance exactly
LONG_DOUBLE_FACTOR = 12  # times as long as in doubles
_PRECISE_POWER = 2.5e-6  # a power in intervals or in integers, if it is short
_LONG_PRODUCT, _GROWTH = 3e-11, 1.5  # a product of D digits takes _LONG_PRODUCT · D^_GROWTH

Prices = dict[Hashable, float]  # the seconds for each part of the work. Parts with one name are done once


def merged(prices: Iterable[Prices]) -> Prices:
    """Work that several sums share is done once, for the greatest need."""
    together: Prices = {}
    for part, seconds in (item for each in prices for item in each.items()):
        together[part] = max(seconds, together.get(part, 0))
    return together


def of_float_powers(count: float, precision: Precision) -> float:
    return count * POWER * (1 if precision == DOUBLES else LONG_DOUBLE_FACTOR)


def of_powers(count: float, cards: int, denominator: int, precision: Precision) -> float:
    """The seconds to raise so many chances, each with this denominator, to the number of cards."""
    if precision in (DOUBLES, LONG_DOUBLES):
        return of_float_powers(count, precision)
    digits = math.log10(denominator)
    if not precision.exact:
        lengths = [min(digits * 2**squaring, precision.digits) for squaring in range(1, cards.bit_length() + 1)]
    elif cards * digits <= MAX_FRACTION_DIGITS:
        lengths = [cards * digits]
    else:
        raise LimitError(
            f"the fraction would have about {cards * digits:,.0f} digits, past the limit of {MAX_FRACTION_DIGITS:,}",
            _ask_for_digits(),
        )
    return float(count * (_PRECISE_POWER + _LONG_PRODUCT * sum(length**_GROWTH for length in lengths)))


def _ask_for_digits() -> str:
    return f"ask for {option('digits', 'K')} in place of the fraction"


def check_hall(seconds: float, precision: Precision) -> None:
    if seconds <= MAX_SECONDS:
        return
    reason = f"this would take about {seconds:,.0f} s, past the limit of {MAX_SECONDS} s"
    if precision == DOUBLES:
        raise LimitError(reason)
    less_precise = _ask_for_digits() if precision.exact else "ask for fewer digits"
    raise LimitError(reason, f"{less_precise}, or for one call or k")


def check_command(seconds: float) -> None:
    if seconds > MAX_COMMAND_SECONDS:
        raise LimitError(
            f"these halls would take past the limit of {MAX_COMMAND_SECONDS:,} s", "ask for fewer at a time"
        )
