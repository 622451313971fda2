"""Chances for any number of cards, on a page that cannot wait for the engine: the caller, or the site on a first visit.

They are worked out at a ladder of hall sizes, and assets/caller/ladder.js bounds those between its rungs. A ladder is

    rungs      for each size: its `cards`; the `logs` of some chances, and their absolute `error`; and `unlisted`,
               which is at least the logarithm of each chance that was too small to list
    rounding   the relative error that writing the logarithms adds

A ladder of a game's length lists the chance that nobody has won by each call, and adds

    endsBy          the call by which somebody has certainly won
    isIndependent   whether the cards are, so that one rung settles every size
"""

import math
from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

from ..arithmetic.interval import Interval
from ..arithmetic.law import Law
from ..arithmetic.precision import DOUBLES, is_zero
from ..errors import LimitError
from ..exact.plan import WorkPlan
from ..model.hall import Hall
from ..model.question import Question

Ladder = dict[str, Any]

_GROWTH = 1.25  # from one rung to the next
_MARGIN = 3  # rungs on each side of a size, from which its bounds are made
_DIGITS = 11
_ROUNDING = 10.0 ** (1 - _DIGITS)
_LEAST_LOG = -60  # that is listed


def sizes_around(fewest: int, most: int, step: int = 1) -> list[int]:
    """The rungs that settle every multiple of `step` from `fewest` to `most`.

    >>> sizes_around(1, 10), sizes_around(100, 120), sizes_around(1, 12, step=6)
    ([1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15], [63, 78, 97, 121, 151, 188], [6, 12, 18, 24])
    """
    counts = [1]
    while len(counts) < _MARGIN or step * counts[-_MARGIN] < most:
        counts.append(max(counts[-1] + 1, math.floor(counts[-1] * _GROWTH)))
    sizes = [step * count for count in counts]
    return sizes[max(bisect_left(sizes, fewest) - _MARGIN, 0) :]


def _log(chance: Decimal) -> float:
    """With all its digits, however near the chance is to 1."""
    if chance > 0.5:
        return math.log1p(chance - 1)
    return math.log(chance) if float(chance) else -math.inf


def _rung(cards: int | float, chances: Iterable[Interval]) -> dict[str, Any]:
    """Only a certainty has the logarithm 0. JSON has no infinity, so an infinite hall's cards are None."""
    logs, error, unlisted = [], 0.0, _LEAST_LOG
    for chance in chances:
        low, high = _log(chance.low), min(_log(chance.high), 0)
        if low < _LEAST_LOG:
            unlisted = math.ceil(max(high, _LEAST_LOG))
            break
        logs.append(float(f"{low:.{_DIGITS}g}"))
        within_rounding = _ROUNDING / 4 * abs(low)  # writing takes half of it, and the page's arithmetic a quarter
        error = max(error, high - low - within_rounding)
    return {
        "cards": None if math.isinf(cards) else cards,
        "logs": logs,
        "error": float(f"{2 * error:.1g}"),  # doubled, so that it is still a bound with one digit
        "unlisted": unlisted,
    }


def ladder_of(chances: Mapping[int | float, Iterable[Interval]]) -> Ladder:
    """From each size's falling list of chances. For n cards, each is a mean of n-th powers: see ladder.js."""
    return {"rungs": [_rung(*each) for each in chances.items()], "rounding": _ROUNDING}


def _surely_over(length: Law) -> int:
    return bisect_left(range(length.last), True, key=lambda call: is_zero(length.above(call, DOUBLES)))


def length_ladder(hall: Hall, sizes: Sequence[int | float], most_seconds: float = math.inf) -> Ladder:
    """Raises `LimitError` if these sizes of the hall have no exact method, or would take longer than that."""
    halls = [replace(hall, cards=size) for size in sizes]
    largest = halls[-1]
    is_independent = len(halls) > 1 and not (largest.banded or largest.has_uneven_head_starts or largest.is_unsorted)
    if is_independent:
        halls = [replace(hall, cards=1)]
    plan = WorkPlan(Question(each, "mean") for each in halls)  # the mean needs the same sums
    if plan.seconds > most_seconds:
        raise LimitError(f"a ladder of {len(halls)} halls would take more than {most_seconds} s")
    ends_by = _surely_over(plan.length(halls[0]))  # if one card can be waiting, so can any number of its copies

    def nobody(length: Law) -> Iterable[Interval]:
        return (Interval.of(length.above(call, DOUBLES)) for call in range(ends_by))

    ladder = ladder_of({each.cards: nobody(plan.length(each)) for each in halls})
    return ladder | {"endsBy": ends_by, "isIndependent": is_independent}
