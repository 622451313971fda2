"""The band counts of a hall's states, and the sums over all bands but the open one.

States that differ only by a symmetry are listed once. They are sorted by their number of balls outside the open band.
So the states of one call are a few contiguous slices, one for each count of the open band. With two bands of two balls,
and the second band open, call 1 has one slice with a ball in the open band and one without:

>>> first_band = Axis(bands=(0,), kind=(), states=3)
>>> Counts([2, 2], [first_band], band=1, piece=slice(None), dtype=float).slices(called=1, most=2)
[(1, 0, 1), (0, 1, 2)]
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import reduce
from math import prod
from typing import Any

import numpy as np

from ...arithmetic.arrays import MOST_ERROR, Array, as_integers, from_both_ends, last_64_bits
from .. import bounds
from ..card.band import as_floats, binomials, marked_chances
from ..card.tally import Tally
from .contraction import contract, places_of_multisets
from .symmetry import Axis, listing

Slice = tuple[int, int, int]  # the open band's count, and where the rest's states start and stop


def _unit(axis: Axis) -> Axis:
    """The bands that are summed at one time: one of an axis's alike members, or else all of it."""
    return axis.parts[0] if axis.alike else axis


def _chances(unit: Axis, tally: Tally, dtype: type) -> Array:
    """[state of some bands, their marks]: the chance of one such marking."""
    by_band = [marked_chances(tally.bands[band], dtype)[x] for band, x in zip(unit.bands, listing(unit)[0])]
    return reduce(lambda one, other: (one[:, :, None] * other[:, None, :]).reshape(len(one), -1), by_band)


class Counts:
    """The states of all the bands but the open one, sorted by their number of balls."""

    def __init__(self, lefts: Sequence[int], axes: Sequence[Axis], band: int | None, piece: slice, dtype: type) -> None:
        """`lefts` has the balls left in each band, `band` is the open one, and `axes` has the others.

        A huge hall is listed a `piece` at a time: the states whose greatest count on the first axis is in that slice.
        """
        self.lefts, self.axes, self.band, self.piece, self.dtype = lefts, axes, band, piece, dtype
        self._bands = [each for axis in axes for each in axis.bands] + ([] if band is None else [band])
        self._listings = [listing(axis, self._leading(axis)) for axis in axes]
        totals: Array = np.zeros(1, np.int16)
        weights: Array = np.ones(1, dtype)
        for axis, (table, orders) in zip(axes, self._listings):
            choices = (as_floats(binomials(lefts[b]), 1, dtype).take(y) for b, y in zip(axis.bands, table))
            totals = np.add.outer(table.sum(axis=0, dtype=np.int16), totals).ravel()
            weights = np.outer(prod(choices, start=orders), weights).ravel()
        self.order = np.argsort(totals, kind="stable")
        self.weights = weights[self.order]  # the sets of balls that each rest state stands for
        self._starts = [0, *np.cumsum(np.bincount(totals)).tolist()]

    def _leading(self, axis: Axis) -> slice:
        return self.piece if axis is self.axes[0] else slice(None)

    def roundings(self, tally: Tally) -> int:
        """The most roundings in one chance or weight: each dot product's length, and a few for each band."""
        units = [_unit(axis) for axis in self.axes for _ in (axis.parts if axis.alike else [axis])]
        lengths = sum(prod(tally.bands[band].slots + 1 for band in unit.bands) for unit in units)
        open_length = 0 if self.band is None else tally.bands[self.band].slots + 1
        return lengths + open_length + 3 * len(self.lefts) + 8

    def _open_last(self, markings: Array) -> Array:
        moved = markings.transpose(self._bands)
        return moved[..., None] if self.band is None else moved

    def contract(self, tally: Tally, by_part: Sequence[Array]) -> Array:
        """Each part's markings, weighed by their chances in every band but the open one. `contraction` has the sum.

        The result is [column, state], with a column for each part and each number of marks in the open band.
        """
        sums = np.concatenate([self._open_last(each) for each in by_part], axis=-1)
        sums = as_floats(sums, 1, self.dtype) if sums.dtype == object else sums.astype(self.dtype, copy=False)
        sums /= tally.layouts
        columns, states = sums.shape[-1], 1  # `sums` is [state of the axes that are summed, marks of the rest, column]
        pieces: Iterable[Array] = [sums]
        for axis, (_, orders) in zip(self.axes, self._listings):
            chances, members = _chances(_unit(axis), tally, self.dtype), len(axis.parts) if axis.alike else 1
            marks = chances.shape[1]
            by_multiset = sums.reshape(states, marks**members, -1).swapaxes(0, 1)[places_of_multisets(marks, members)]
            pieces = contract(by_multiset.reshape(len(by_multiset), -1), chances, members, self._leading(axis))
            if axis is not self.axes[-1]:
                sums, states = np.concatenate(list(pieces)), states * len(orders)
        return self._in_order(pieces, columns).T

    def _in_order(self, pieces: Iterable[Array], columns: int) -> Array:
        """[state, column], sorted. Each piece goes straight to its places, so that the whole is never copied."""
        places = np.empty_like(self.order)
        places[self.order] = np.arange(len(places))
        whole_row = np.dtype((np.void, columns * np.dtype(self.dtype).itemsize))  # NumPy moves these twice as fast
        table, start = np.empty(len(places), whole_row), 0
        for piece in pieces:
            rows = piece.ravel().view(whole_row)
            table[places[start : start + len(rows)]] = rows
            start += len(rows)
        return table.view(self.dtype).reshape(-1, columns)

    def slices(self, called: int, most: int) -> list[Slice]:
        """The states with so many more balls called, at most `most` of them from the open band."""
        starts, most_elsewhere = self._starts, len(self._starts) - 2
        least = max(0, called - most_elsewhere)
        slices = ((y, starts[called - y], starts[called - y + 1]) for y in range(min(most, called), least - 1, -1))
        return [each for each in slices if each[1] < each[2]]

    def totals(self, values: Mapping[int, Array]) -> Array:
        """For each state, the sum over some bands of a value for the band's count. The open band adds nothing."""
        totals = np.zeros(1, np.int64)
        for axis, (table, orders) in zip(self.axes, self._listings):
            own = (values[band][row] for band, row in zip(axis.bands, table) if band in values)
            totals = np.add.outer(sum(own, np.zeros(len(orders), np.int64)), totals).ravel()
        return totals[self.order]

    def runs(self) -> tuple[Array, Array, Array]:
        """Each total that some state has, where those states start, and how many they are."""
        lengths = np.diff(self._starts)
        return (totals := np.flatnonzero(lengths)), np.take(self._starts, totals), lengths[totals]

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
            index, own = np.divmod(index, len(orders))
            counts[list(axis.bands)] = table[:, own]
            weights *= orders[own].astype(np.int64).astype(weights.dtype)
            for band in axis.bands:
                weights *= binomials(self.lefts[band]).astype(weights.dtype)[counts[band]]
        return counts, weights.astype(object)

    def exact(self, tally: Tally, markings: Array, states: Array, open_ways: Array) -> Array:
        """The number of deals with these markings in each of the given states, as Python integers.

        It is the sum that `contraction` states, with ways in place of chances, and only for these states.
        A number that is not too large follows from its value in doubles and its last 64 bits, both of which are quick.
        """
        if not markings.size:
            return np.zeros(states.shape[1], object)
        ways = [open_ways if band == self.band else tally.bands[band].ways for band in self._bands]
        stages, last = shared_prefixes([states[band] for band in self._bands], [len(each) for each in ways])

        def summed(convert: Callable[[Array], Array]) -> Array:
            values: Any = convert(markings.transpose(self._bands).reshape(1, -1))
            for (source, y), own in zip(stages, map(convert, ways)):
                block, rows = values.reshape(len(values), own.shape[1], -1), own[y]
                values = sum(block[source, k] * rows[:, k, None] for k in range(own.shape[1]))
            return values[last, 0]

        near = summed(lambda each: each.astype(float))
        if near.max(initial=0) * bounds.of_chance(self.roundings(tally)) > MOST_ERROR:
            return summed(as_integers)
        return from_both_ends(near, summed(last_64_bits))


def shared_prefixes(counts: Sequence[Array], lengths: Sequence[int]) -> tuple[list[tuple[Array, Array]], Array]:
    """States that agree on their first bands share that part of a sum.

    For each band: every distinct prefix, as the shorter prefix that it extends and its own count. Then each state's.
    """
    stages, parent = [], np.zeros(len(counts[0]), np.intp)
    for count, length in zip(counts, lengths):
        prefix, parent = np.unique(parent * length + count, return_inverse=True)
        stages.append(np.divmod(prefix, length))
    return stages, parent
