"""The states of a hall: how many more balls have come from each band, listed once for each symmetry orbit.

One band may be held open. A state is then its count y and an index into the rest, which are
sorted by their total, so that the states of one call are a few neighbouring slices.
"""

from collections.abc import Sequence
from functools import reduce
from math import comb, prod
from typing import Any

import numpy as np

from .band import binomials, marked_chances
from .markings import Array
from .symmetry import Axis, listing, prefixes
from .tally import Tally

Slice = tuple[int, int, int]  # the open band's count, and where the rest's states start and stop


def _block(axis: Axis) -> Axis:
    """What one contraction along an axis takes in."""
    return axis.parts[0] if axis.alike else axis


class Counts:
    def __init__(self, lefts: Sequence[int], axes: Sequence[Axis], band: int | None) -> None:
        """`lefts` has the balls left in each band, `axes` the folded rest, and `band` the open one."""
        self.lefts, self.axes, self.band = lefts, axes, band
        self._bands = [each for axis in axes for each in axis.bands] + ([] if band is None else [band])
        self._listings = [listing(axis) for axis in axes]
        totals, weights = np.zeros(1, np.int16), np.ones(1)
        for axis, (table, orders) in zip(axes, self._listings):
            ways = prod((binomials(lefts[b]).astype(float).take(y) for b, y in zip(axis.bands, table)), start=orders)
            totals = np.add.outer(table.sum(axis=0, dtype=np.int16), totals).ravel()
            weights = np.outer(ways, weights).ravel()
        self.order = np.argsort(totals, kind="stable")
        self.weights = weights[self.order]  # the sets of balls that each rest state stands for
        self._starts = [0, *np.cumsum(np.bincount(totals)).tolist()]

    def roundings(self, tally: Tally) -> int:
        """The most behind a chance or a weight: each dot product's length, and a few for each band's entries."""
        blocks = [_block(axis) for axis in self.axes for _ in (axis.parts if axis.alike else [axis])]
        lengths = sum(prod(tally.bands[band].slots + 1 for band in block.bands) for block in blocks)
        open_length = 0 if self.band is None else tally.bands[self.band].slots + 1
        return lengths + open_length + 3 * len(self.lefts) + 8

    def _open_last(self, counts: Array) -> Array:
        moved = counts.transpose(self._bands)
        return moved[..., None] if self.band is None else moved

    def contract(self, tally: Tally, counts: Sequence[Array]) -> Array:
        """[which count and its marks in the open band, rest state]: markings weighed by the other bands' chances."""
        values = np.concatenate([self._open_last(each) for each in counts], axis=-1).astype(float, copy=False)
        columns, done = values.shape[-1], 1
        if tally.layouts > 1:
            values /= tally.layouts
        for axis in self.axes:
            block = _block(axis)
            rows = [marked_chances(tally.bands[band])[y] for band, y in zip(block.bands, listing(block)[0])]
            matrix = reduce(lambda a, b: (a[:, :, None] * b[:, None, :]).reshape(len(a), -1), rows)
            listed = 1
            for length in range(len(axis.parts) if axis.alike else 1):
                front = values.reshape(listed * done, matrix.shape[1], -1).transpose(1, 0, 2)
                values = _extend(matrix, front.reshape(matrix.shape[1], -1), listed, prefixes(len(matrix), length))
                listed = comb(len(matrix) + length, length + 1)
            done *= listed
        return values.reshape(-1, columns).take(self.order, axis=0).T

    def slices(self, called: int, most: int) -> list[Slice]:
        """The states with so many more balls called, at most `most` of them from the open band."""
        starts, least = self._starts, max(0, called - len(self._starts) + 2)
        return [(y, starts[called - y], starts[called - y + 1]) for y in range(min(most, called), least - 1, -1)]

    def chosen(self, slices: Sequence[Slice], keep: Array) -> tuple[Array, Array]:
        """For some of the slices' states: every band's count, and the sets of balls outside the open band."""
        counts = np.zeros((len(self.lefts), len(keep)), np.intp)
        if self.band is not None:
            counts[self.band] = np.repeat([y for y, _, _ in slices], [stop - start for _, start, stop in slices])[keep]
        index, weights = (
            self.order[slices[0][1] + keep],
            np.ones(len(keep), np.int64 if sum(self.lefts) < 63 else object),
        )
        for axis, (table, orders) in zip(self.axes, self._listings):
            index, own = np.divmod(index, axis.states)
            counts[list(axis.bands)] = table[:, own]
            weights *= orders[own].astype(np.int64).astype(weights.dtype)
            for band in axis.bands:
                weights *= binomials(self.lefts[band]).astype(weights.dtype)[counts[band]]
        return counts, weights.astype(object)

    def exact(self, tally: Tally, markings: Array, states: Array, open_ways: Array) -> Array:
        """The number of deals with these markings in each of the given states, as Python integers.

        States that agree on their first bands share that part of the sum, in machine integers while they fit.
        """
        values: Any = markings.transpose(self._bands).reshape(1, -1)
        if not values.size:
            return np.zeros(states.shape[1], object)
        values = values if values.dtype == object else values.astype(np.int64)
        parent = np.zeros(states.shape[1], np.intp)
        for band in self._bands:
            ways = open_ways if band == self.band else tally.bands[band].ways
            fits = values.dtype != object and max(int(values.max()), 1) * int(ways.sum(axis=1).max()) < 2**63
            kind = np.int64 if fits else object
            prefix, parent = np.unique(parent * len(ways) + states[band], return_inverse=True)
            source, y = np.divmod(prefix, len(ways))
            block, rows = values.astype(kind, copy=False).reshape(len(values), ways.shape[1], -1), ways.astype(kind)[y]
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
