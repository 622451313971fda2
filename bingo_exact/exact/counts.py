"""The states of a hall: how many balls have come from each band, listed once for each symmetry orbit.

One band may be held open. A state is then its count x and an index into the rest, which are
sorted by their total, so that the states of one call are a few slices.
"""

from collections.abc import Sequence
from functools import lru_cache, reduce
from math import comb, perm, prod
from typing import Any

import numpy as np

from ..errors import LimitError
from .markings import Array
from .symmetry import Axis, listing, prefixes
from .tally import Tally

MAX_BALLS = 600  # keeps every weight and chance inside the range of doubles
MAX_STATES = 30_000_000
MAX_REST = 5_000_000


@lru_cache(maxsize=64)
def marked_ways(size: int, slots: int) -> Array:
    """[x, k]: ways to fill a band's slots so that k given ones, and no others, hold one of x called balls."""
    ways = [[perm(x, k) * perm(size - x, slots - k) for k in range(slots + 1)] for x in range(size + 1)]
    return np.array(ways, object)


@lru_cache(maxsize=64)
def marked_chances(size: int, slots: int) -> Array:
    return (marked_ways(size, slots) / perm(size, slots)).astype(float)


@lru_cache(maxsize=64)
def binomials(size: int) -> Array:
    return np.array([comb(size, x) for x in range(size + 1)], object)


def check_states(tally: Tally, axes: Sequence[Axis], open_size: int, most: int = MAX_STATES) -> int:
    rest = prod(axis.states for axis in axes)
    states = rest * (open_size + 1)
    if sum(tally.sizes) > MAX_BALLS or tally.cards > 10**100:
        raise LimitError(
            f"an exact hall with several bands can have at most {MAX_BALLS} balls and 10^100 different cards"
        )
    if states > most or rest > MAX_REST:
        limit = most if states > most else MAX_REST
        raise LimitError(f"this hall has {states:,} states, past the exact limit of {limit:,}")
    return states


class Counts:
    def __init__(self, tally: Tally, axes: Sequence[Axis], band: int | None) -> None:
        self.tally, self.axes, self.band = tally, axes, band
        self.open_size, self.open_slots = (0, 0) if band is None else (tally.sizes[band], tally.slots[band])
        self._bands = [each for axis in axes for each in axis.bands] + ([] if band is None else [band])
        self._listings = [listing(axis) for axis in axes]
        totals, weights = np.zeros(1, np.int16), np.ones(1)
        for axis, (table, orders) in zip(axes, self._listings):
            ways = prod(
                (binomials(tally.sizes[b]).astype(float).take(x) for b, x in zip(axis.bands, table)), start=orders
            )
            totals = np.add.outer(table.sum(axis=0, dtype=np.int16), totals).ravel()
            weights = np.outer(ways, weights).ravel()
        self.order = np.argsort(totals, kind="stable")
        self.weights = weights[self.order]  # the sets of balls that each rest state stands for
        self.lengths = np.bincount(totals)
        self.starts = np.concatenate([[0], np.cumsum(self.lengths)])
        self._starts = self.starts.tolist()
        # Roundings behind a chance: each dot product's length, and its matrix's entries.
        blocks = [self._block(axis) for axis in axes for _ in (axis.parts if axis.alike else [axis])]
        self.roundings = self.open_slots + 8 + sum(prod(tally.slots[b] + 1 for b in block.bands) for block in blocks)
        self.roundings += 2 * len(tally.sizes)

    @staticmethod
    def _block(axis: Axis) -> Axis:
        return axis.parts[0] if axis.alike else axis

    def contract(self, tallies: Sequence[Array]) -> Array:
        """[rest state, tally and marks in the open band]: the tallies weighed by every other band's chances.

        All terms are positive, so the relative error is at most `roundings` units.
        """
        moved = [
            tally.transpose(self._bands) if self.band is not None else tally.transpose(self._bands)[..., None]
            for tally in tallies
        ]
        values = np.concatenate(moved, axis=-1)
        columns, done = values.shape[-1], 1
        if self.tally.layouts > 1:
            values /= self.tally.layouts
        for axis in self.axes:
            block = self._block(axis)
            rows = [
                marked_chances(self.tally.sizes[band], self.tally.slots[band])[counts]
                for band, counts in zip(block.bands, listing(block)[0])
            ]
            matrix = reduce(lambda a, b: (a[:, :, None] * b[:, None, :]).reshape(len(a), -1), rows)
            listed = 1
            for length in range(len(axis.parts) if axis.alike else 1):
                front = values.reshape(listed * done, matrix.shape[1], -1).transpose(1, 0, 2)
                values = _extend(matrix, front.reshape(matrix.shape[1], -1), listed, prefixes(len(matrix), length))
                listed = comb(len(matrix) + length, length + 1)
            done *= listed
        return values.reshape(-1, columns).take(self.order, axis=0)

    def slices(self, called: int, most: int) -> list[tuple[int, int, int]]:
        """(x, start, stop) for the states with this many balls called, x up to `most`."""
        least = max(0, called - len(self.lengths) + 1)
        return [
            (x, self._starts[called - x], self._starts[called - x + 1]) for x in range(least, min(most, called) + 1)
        ]

    def chosen(self, slices: Sequence[tuple[int, int, int]], keep: Array) -> tuple[Array, Array]:
        """For some of the slices' states: every band's count, and the exact number of sets of balls."""
        rest = np.concatenate([np.arange(start, stop) for _, start, stop in slices])[keep]
        counts = np.zeros((len(self.tally.sizes), len(rest)), np.intp)
        if self.band is not None:
            counts[self.band] = np.repeat([x for x, _, _ in slices], [stop - start for _, start, stop in slices])[keep]
        index, orders = self.order[rest], np.ones(len(rest), np.int64)
        for axis, (table, ways) in zip(self.axes, self._listings):
            index, own = np.divmod(index, axis.states)
            counts[list(axis.bands)] = table[:, own]
            orders *= ways[own].astype(np.int64)
        kind = np.int64 if sum(self.tally.sizes) < 63 else object
        weights = prod((binomials(size).astype(kind)[x] for size, x in zip(self.tally.sizes, counts)), start=orders)
        return counts, weights.astype(object)

    def exact(self, tally: Array, counts: Array, last: Array | None = None) -> Array:
        """The number of cards that a tally counts, in each of the given states, as Python integers.

        States that agree on their first bands share that part of the sum. `last` replaces the open band's ways.
        """
        values: Any = tally.transpose(self._bands).astype(np.int64).reshape(1, -1)
        parent, largest = np.zeros(counts.shape[1], np.intp), int(values.max())
        for band in self._bands:
            size = self.tally.sizes[band]
            ways = last if band == self.band and last is not None else marked_ways(size, self.tally.slots[band])
            largest = (int(values.max()) if values.dtype != object else largest) * int(ways.sum(axis=1).max())
            kind = np.int64 if max(largest, int(ways.max())) < 2**63 and values.dtype != object else object
            prefix, parent = np.unique(parent * (size + 1) + counts[band], return_inverse=True)
            source, x = np.divmod(prefix, size + 1)
            block, rows = values.astype(kind, copy=False).reshape(len(values), ways.shape[1], -1), ways.astype(kind)[x]
            values = sum(block[source, k] * rows[:, k, None] for k in range(ways.shape[1]))
        return values[parent, 0].astype(object)


def _extend(matrix: Array, front: Array, listed: int, keep: list[int]) -> Array:
    """Contract one more of several alike parts, keeping the states in which its value is the greatest."""
    inner = front.shape[1] // listed
    if listed == 1:
        return (matrix @ front).ravel()
    values, start = np.empty(sum(keep) * inner), 0
    for first in range(0, len(matrix), batch := max(1, min(16, 200_000 // front.shape[1]))):
        lengths = [count * inner for count in keep[first : first + batch]]
        for row, length in zip(matrix[first : first + batch] @ front[:, : lengths[-1]], lengths):
            values[start : start + length] = row[:length]
            start += length
    return values
