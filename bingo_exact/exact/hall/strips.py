"""Lists the cases of a hall of strips that play for a full house. A strip's chances are looked up in its table."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from math import ceil
from typing import NamedTuple

import numpy as np

from ...arithmetic.arrays import Array
from ...errors import LimitError
from ...model.hall import Hall
from ..card.band import Band
from ..terms import DEALT, Over, Part
from .cases import Listing, Opening, check_range
from .counts import Counts, Slice
from .sides import Side, Source
from .strip_table import StripTable, strip_table
from .symmetry import Axis, alike

_MOST_CANCELLATION = 1e9  # the bounds allow 1% for products of errors, so no error may come near that


class FromTable(Source):
    width = 2  # the two arrays of `_Lookup`

    def __init__(self, table: StripTable, called: Sequence[int], over: Over) -> None:
        self.table, self.called, self.is_over_steps = table, called, over is not Over.STATES
        self.names = {DEALT: ["won", "live", "gain"] if self.is_over_steps else ["won", "live"]}
        self.table_size = table.size

    def side(self, counts: Counts, copies: int) -> Side:
        return _LookedUp(self, counts, copies)

    def exact(self, part: Part, counts: Counts, states: Array) -> Array:
        x = states + np.array(self.called)[:, None]
        before = self.table.exactly[self.table.index(list(x))]
        if self.is_over_steps:
            x[counts.band] += 1
        after = self.table.exactly[self.table.index(list(x))]
        parts: dict[str, Array] = {"won": before, "live": self.table.deals - after, "gain": after - before}
        return parts[part[1]]

    def products_to_count(self, cases: float) -> float:
        return 5 * cases


class _Lookup(NamedTuple):
    """What the other bands' counts settle of a state's index in the table. The open band's count settles the rest."""

    partial_index: Array  # from the columns of other magnitudes than the open one
    code_sums: Array  # over the other columns of its size
    group: int  # which of the table's `columns` those are


class _LookedUp(Side):
    source: FromTable
    _latest: tuple[Sequence[Slice], list[tuple[Array, Array]]] | None = None  # a block and its `_parts`

    @cached_property
    def _lookup(self) -> _Lookup:
        table, called, counts = self.source.table, self.source.called, self.counts
        index, like_open = np.zeros(len(counts.order), np.intp), (np.zeros(len(counts.order), np.int64), -1)
        for which, columns in enumerate(table.columns):
            sums = counts.totals(
                {band: columns.codes(np.arange(called[band], columns.size + 1)) for band in columns.bands}
            )
            if counts.band in columns.bands:
                like_open = sums, which
            else:
                index += table.sums[which].searchsorted(sums) * table.strides[which]
        return _Lookup(index, *like_open)

    def _index(self, slices: Sequence[Slice], further: int) -> Array:
        (index, sums, which), table, band = self._lookup, self.source.table, self.counts.band
        assert band is not None
        code = table.columns[which].codes
        own = np.concatenate(
            [sums[start:stop] + code(self.source.called[band] + y + further) for y, start, stop in slices]
        )
        return index[slices[0][1] : slices[-1][2]] + table.sums[which].searchsorted(own) * table.strides[which]

    def _parts(self, slices: Sequence[Slice]) -> list[tuple[Array, Array]]:
        """Each part, and the sum of the magnitudes of the terms that it is made from."""
        if (latest := self._latest) is None or latest[0] != slices:
            won, magnitudes = self.source.table.in_floats(self.counts.dtype)
            before = self._index(slices, 0)
            after = self._index(slices, 1) if self.source.is_over_steps else before
            parts = [(won[before], magnitudes[before]), (1 - won[after], magnitudes[after])]
            if self.source.is_over_steps:
                parts.append((won[after] - won[before], magnitudes[before] + magnitudes[after]))
            latest = self._latest = slices, parts
        return latest[1]

    def fill(self, group: str, slices: Sequence[Slice], rows: Array) -> None:
        rows[:] = [part for part, _ in self._parts(slices)]

    def roundings(self, slices: Sequence[Slice]) -> int:
        """Cancellation multiplies the terms' errors by the sum of their magnitudes over the result."""
        with np.errstate(divide="ignore"):
            worst = max(
                np.max(magnitudes[magnitudes > 0] / np.abs(part[magnitudes > 0]), initial=1)
                for part, magnitudes in self._parts(slices)
            )
        if worst > _MOST_CANCELLATION:
            raise LimitError("these strips have too many tickets for an exact answer")
        of_weights = 3 * len(self.counts.lefts) + 8  # three for each band's weight, and a margin for their product
        return max(ceil(worst * self.source.table.roundings) + 1, of_weights)


def list_strips(hall: Hall, over: Over) -> Listing:
    game, table = hall.game, strip_table(hall.game)
    bands = [Band(size, size, called) for size, called in zip(game.bands, hall.called_counts)]
    check_range(bands, deals := {DEALT: table.deals})
    twins = defaultdict(list)
    for index, band in enumerate(bands):
        twins[band].append(index)

    def opening(band: int, copies: int) -> Opening:
        others = ([Axis((b,), (), each.left + 1) for b in same if b != band] for each, same in twins.items())
        axes = [alike(each) if len(each) > 1 else each[0] for each in others if each]
        return Opening(source, sorted(axes, key=lambda axis: -len(axis.bands)), band, copies)

    source = FromTable(table, hall.called_counts, over)
    if over is Over.STATES:
        return Listing(bands, deals, [opening(min(twins.values(), key=len)[-1], copies=0)])  # states, not steps
    return Listing(bands, deals, [opening(same[0], len(same)) for band, same in twins.items() if band.left])
