"""One card that is dealt at random, once some balls are out. Their bands then matter, though later balls' do not.

>>> from bingo_exact.reading.halls import read_hall
>>> dealt_card(read_hall({"game": "bingo30", "pattern": "column", "called": "1,2,3"})).won(call=3)
Fraction(1, 120)
"""

from fractions import Fraction
from functools import cached_property, lru_cache
from math import comb
from typing import Any

import numpy as np

from ...arithmetic.arrays import Array, as_integers
from ...model.hall import Hall
from .band import binomials
from .chances import CardChances, fresh_card
from .sorted_ticket import SortedTicket
from .strip import one_strip
from .tally import RACE_GAINS, band_race_pivots, band_tally

_MOST_PLAIN_BITS = 500_000  # past this, FLINT's quicker multiplication is worth its import


class AfterCalls(CardChances):
    """Sets of further balls are counted with a polynomial for each band: z^y stands for y more of its balls.

    A polynomial is held as its value at z = 2^width. No count reaches that, so the value's digits are its coefficients.
    """

    def __init__(self, hall: Hall) -> None:
        self._hall, self._tally = hall, band_tally(hall)
        self.deals = self._tally.deals
        self._left = sum(band.left for band in self._tally.bands)
        self._width = (self.deals * 2**self._left * (self._left + 1)).bit_length()
        self._won = self._counted(self._tally.wins)

    def _polynomial(self, coefficients: Array) -> Any:
        value = sum(int(coefficient) << self._width * power for power, coefficient in enumerate(coefficients))
        if self._width * self._left <= _MOST_PLAIN_BITS:
            return value
        from flint import fmpz

        return fmpz(value)

    def _coefficient(self, polynomial: Any, power: int) -> int:
        return int(polynomial >> self._width * power) % 2**self._width

    def _counted(self, markings: Array, next_band: int | None = None) -> Any:
        """Deals with these markings, summed over the sets of further balls, and the next ball if it has a band."""
        values = as_integers(markings)
        for index, band in reversed(list(enumerate(self._tally.bands))):
            sets = binomials(band.left)
            if index == next_band:
                ways = band.pivot_ways.T * (sets * range(band.left, -1, -1))[:-1]
            else:
                ways = band.ways.T * sets
            values = np.dot(values, np.array([self._polynomial(row) for row in ways], object))
        return values

    def won(self, call: int) -> Fraction:
        more = call - len(self._hall.called)
        return Fraction(self._coefficient(self._won, more), self.deals * comb(self._left, more))

    @cached_property
    def _race(self) -> dict[str, Any]:
        totals: dict[str, Any] = dict.fromkeys(RACE_GAINS, 0)
        for index, band in enumerate(self._tally.bands):
            if band.slots and band.left:
                for name, pivots in zip(RACE_GAINS, band_race_pivots(self._hall, index)):
                    totals[name] = totals[name] + self._counted(pivots, index)
        return totals

    def split(self, call: int) -> dict[str, Fraction]:
        more = call - 1 - len(self._hall.called)
        out_of = self.deals * comb(self._left, more) * (self._left - more)
        return {name: Fraction(self._coefficient(counted, more), out_of) for name, counted in self._race.items()}


_after_calls, _one_strip = lru_cache(maxsize=16)(AfterCalls), lru_cache(maxsize=16)(one_strip)
_sorted_ticket = lru_cache(maxsize=64)(SortedTicket)


def dealt_card(hall: Hall) -> CardChances:
    """The chances of one of the hall's unknown cards, averaged over the balls to come."""
    if hall.game.card_is_strip:
        return _one_strip(Hall(hall.game, hall.pattern, against=hall.against))
    if hall.has_sorted_columns:
        return _sorted_ticket(Hall(hall.game, hall.pattern, against=hall.against, called=hall.called))
    if not hall.called or len(hall.game.bands) == 1:
        return fresh_card(hall).chances
    return _after_calls(Hall(hall.game, hall.pattern, against=hall.against, called=hall.called))
