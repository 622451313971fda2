"""One card that is dealt at random, once some balls are out. Their bands then matter, though later balls' do not."""

from fractions import Fraction
from functools import cached_property, lru_cache
from math import comb
from typing import Any

import numpy as np

from ..model.hall import Hall
from .band import binomials
from .card import CardChances, fresh_card
from .markings import Array
from .tally import RACE_GAINS, band_race_pivots, band_tally


class AfterCalls(CardChances):
    """Sets of further balls are counted with a polynomial for each band: z^y stands for y more of its balls."""

    def __init__(self, hall: Hall) -> None:
        self._hall, self._tally = hall, band_tally(hall)
        self.deals = self._tally.deals
        self._left = sum(band.left for band in self._tally.bands)
        self._won = self._counted(self._tally.wins)

    def _counted(self, markings: Array, next_band: int | None = None) -> Any:
        """Deals with these markings, summed over the sets of further balls, and the next ball if it has a band."""
        from flint import fmpz_poly

        values = markings.astype(np.int64).astype(object)
        for index, band in reversed(list(enumerate(self._tally.bands))):
            sets = binomials(band.left)
            if index == next_band:
                ways = band.pivot_ways.T * (sets * range(band.left, -1, -1))[:-1]
            else:
                ways = band.ways.T * sets
            polynomials = np.empty(len(ways), object)
            for marks, row in enumerate(ways):
                polynomials[marks] = fmpz_poly(row.tolist())
            values = np.dot(values, polynomials)
        return values

    def won(self, call: int) -> Fraction:
        more = call - len(self._hall.called)
        return Fraction(int(self._won[more]), self.deals * comb(self._left, more))

    @cached_property
    def _race(self) -> dict[str, Any]:
        totals: dict[str, Any] = dict.fromkeys(RACE_GAINS, 0 * self._won)
        for index, band in enumerate(self._tally.bands):
            if band.slots and band.left:
                for name, pivots in zip(RACE_GAINS, band_race_pivots(self._hall, index)):
                    totals[name] = totals[name] + self._counted(pivots, index)
        return totals

    def split(self, call: int) -> dict[str, Fraction]:
        more = call - 1 - len(self._hall.called)
        out_of = self.deals * comb(self._left, more) * (self._left - more)
        return {name: Fraction(int(counted[more]), out_of) for name, counted in self._race.items()}


_after_calls = lru_cache(maxsize=16)(AfterCalls)


def dealt_card(hall: Hall) -> CardChances:
    """The chances of one of the hall's unknown cards, averaged over the balls to come."""
    if not hall.called or len(hall.game.bands) == 1:
        return fresh_card(hall).chances
    return _after_calls(Hall(hall.game, hall.pattern, against=hall.against, called=hall.called))
