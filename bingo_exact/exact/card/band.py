"""One band as a card meets it: in how many deals its cells are marked, as more of the band's balls are called.

>>> band = Band(size=3, slots=2)
>>> band.deals, band.ways[1].tolist()  # after one ball: neither cell marked, one given cell, both
(6, [2, 2, 0])
"""

from functools import lru_cache
from math import comb, perm
from typing import NamedTuple

import numpy as np

from ...arithmetic.arrays import Array


@lru_cache(maxsize=64)
def _ways(size: int, slots: int) -> Array:
    """[x, k]: ways to fill the slots so that k given ones, and no others, hold one of x called balls."""
    ways = [[perm(x, k) * perm(size - x, slots - k) for k in range(slots + 1)] for x in range(size + 1)]
    return np.array(ways, object)


@lru_cache(maxsize=64)
def binomials(size: int) -> Array:
    return np.array([comb(size, x) for x in range(size + 1)], object)


def as_floats(wholes: Array, out_of: int, dtype: type) -> Array:
    """Python's integers over a denominator, as doubles or long doubles, each rounded once."""
    heads = (wholes / out_of).astype(float)
    if dtype is float:
        return heads
    ratios = map(float.as_integer_ratio, heads.ravel().tolist())
    tails = [(whole * bottom - top * out_of) / (out_of * bottom) for whole, (top, bottom) in zip(wholes.flat, ratios)]
    return heads.astype(dtype) + np.reshape(tails, heads.shape)


class Band(NamedTuple):
    size: int
    slots: int  # the card's cells that draw from it
    called: int = 0  # its balls that are out already

    @property
    def left(self) -> int:
        return self.size - self.called

    @property
    def deals(self) -> int:
        return perm(self.size, self.slots)

    @property
    def ways(self) -> Array:
        """[y, k]: the deals in which k given slots, and no others, are marked after y more balls."""
        return _ways(self.size, self.slots)[self.called :]

    @property
    def pivot_ways(self) -> Array:
        """[y, k]: the same, with one more given slot holding the ball that comes next."""
        if not self.slots:
            return np.zeros((self.left, 0), object)
        return _ways(self.size - 1, self.slots - 1)[self.called :]


@lru_cache(maxsize=64)
def marked_chances(band: Band, dtype: type = float) -> Array:
    return as_floats(band.ways, band.deals, dtype)


NO_BAND = Band(0, 0)
