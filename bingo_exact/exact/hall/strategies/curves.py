"""A race's two chances as the hall grows, for a plot. They are floats, good to about 10^-9, with no bound.

The first pattern comes first on a step with chance (live + first)^n - live^n. A plot's sizes double, so most of those
powers are squares of others.
"""

from collections.abc import Sequence

import numpy as np

from ....model.hall import Hall
from ... import cost
from ...hall_sums import FIRST, LIVE, SECOND
from ...terms import Over
from ...timeline import Prices
from ..cache import cache_of
from ..passes import any_size
from .many_sizes import WINDOW, AllSizes
from .powers import Exponents, sums_of_powers

_BASES = (LIVE, LIVE + FIRST, LIVE + SECOND)
_UNSEEN = 1e-9  # of games


def price_of_curves(hall: Hall, sizes: Sequence[int]) -> Prices:
    cases = cache_of(any_size(hall)).listing(Over.RACE_STEPS).size / 2  # the late calls are left out
    return {(hall, "curves"): cases * len(_BASES) * (cost.LISTED + Exponents(sizes).seconds)}


@np.errstate(divide="ignore", invalid="ignore")
def race_curves(hall: Hall, sizes: Sequence[int]) -> tuple[list[float], list[float]]:
    """The sizes must rise. A large hall's games end sooner, so the largest drop out as the calls go on."""
    listing, start = cache_of(any_size(hall)).listing(Over.RACE_STEPS), hall.start
    totals, going_on, window = np.zeros((len(_BASES), len(sizes))), len(sizes), 1 if listing.is_held else WINDOW
    reaching = np.exp(AllSizes(any_size(hall), sizes).at(start).logs) if start else np.ones(len(sizes))
    for first in range(start + 1, hall.game.balls + 1, window):
        calls, exponents = range(first, min(first + window, hall.game.balls + 1)), Exponents(sizes[:going_on])
        left = np.zeros(going_on)
        for call, cases in listing.blocks(calls):
            sums = np.exp([sums_of_powers(cases.weights, cases.log(base), 0, exponents).logs for base in _BASES])
            totals[:, :going_on] += sums
            left += sums[0] * (call == calls[-1])
        if not (going_on := int(np.count_nonzero(left > _UNSEEN * reaching[:going_on]))):
            break
    neither, first_side, second_side = totals / reaching
    return (first_side - neither).tolist(), (second_side - neither).tolist()
