"""The one model of what sums cost. Its constants are seconds on one core of a current processor."""

import math
from collections.abc import Sequence

from ..arithmetic.precision import DOUBLES, LONG_DOUBLES, Precision
from ..errors import LimitError, option

MAX_SECONDS, MAX_COMMAND_SECONDS = 300, 7200  # for one hall, and for all that are asked about at once
MAX_FRACTION_DIGITS = 200_000

LISTED = 1.6e-8  # a case: each part of a card's chance
POWER = 1.4e-8  # a case: one power, in doubles
LOGARITHMS = 0.5  # their share of that, which cases that are kept pay only once
MULTIPLIED = 3e-9  # a case: a further power, from one that is known
GATHERED = 1 / 3  # distinct states for each step, where the steps share their highest power
VISIT = 1e-4  # a call: the work that does not depend on its cases
LEAST_COUNTED = 300  # cases, about as many as matter on a call that a game hardly ever reaches
_WIDER = 12  # times as long in long doubles
_LONG = 1.5  # multiplying takes about this power of the digits
_BALL, _BALL_PRODUCT = 2.5e-6, 3e-11  # a case in ball arithmetic; and one product there, for each digit^_LONG
_INTEGER, _INTEGER_POWER = 2e-6, 3e-11  # a case in integers; and one power there, for each digit^_LONG
COUNTED, _COUNTED_IN_WORDS = 1.1e-7, 2e-8  # a product in an exact count: of Python's integers, or of machine words
_MOST_IN_WORDS = 10**32  # deals, roughly


def of_floats(powers: float, precision: Precision) -> float:
    """Of so many powers in doubles, or in extended ones."""
    return powers * POWER * (1 if precision == DOUBLES else _WIDER)


def of_wide_listing(parts: int) -> float:
    """The sums over the other bands are made again, so even one call costs a good part of this."""
    return parts * LISTED * _WIDER / 2


def of_counting(cases: float, shape: Sequence[int], deals: int) -> float:
    """Of one part, exactly, in so many cases of one call, from a tally of this shape.

    Each band is summed once for every distinct prefix of the cases. The call settles the last band's count.
    """
    free = max(len(shape) - 1, 1)
    products = sum(cases ** min((band + 1) / free, 1) * math.prod(shape[band:]) for band in range(len(shape)))
    return float(products * (_COUNTED_IN_WORDS if deals < _MOST_IN_WORDS else COUNTED))


def of_terms(terms: float, cards: int, denominator: int, precision: Precision) -> float:
    """Of summing so many products of powers."""
    if precision in (DOUBLES, LONG_DOUBLES):
        return of_floats(terms, precision)
    if not precision.exact:
        squares = (math.log10(denominator) * 2**times for times in range(1, cards.bit_length() + 1))  # their digits
        return terms * (_BALL + _BALL_PRODUCT * float(sum(min(each, precision.digits) ** _LONG for each in squares)))
    digits = cards * math.log10(denominator)
    if digits > MAX_FRACTION_DIGITS:
        raise LimitError(
            f"the fraction would have about {digits:,.0f} digits, past the limit of {MAX_FRACTION_DIGITS:,}; "
            f"ask for {option('digits', 'K')} in place of the fraction"
        )
    return float(terms * (_INTEGER + _INTEGER_POWER * digits**_LONG))


def terms_beside_printed(terms: float, entries: int) -> float:
    """Printed cards add two powers to each term, and each entry of their tally costs about 20 more at each call."""
    return 3 * terms + 20 * entries


def check_seconds(seconds: float, precision: Precision) -> None:
    if seconds <= MAX_SECONDS:
        return
    message = f"this would take about {seconds:,.0f} s, past the limit of {MAX_SECONDS} s"
    if precision == DOUBLES:
        raise LimitError(message)
    advice = f"ask for {option('digits', 'K')} in place of the fraction" if precision.exact else "ask for fewer digits"
    raise LimitError(f"{message}; {advice}, or for one call or k")


def check_cost(terms: int, cards: int, denominator: int, precision: Precision) -> None:
    check_seconds(of_terms(terms, cards, denominator, precision), precision)
