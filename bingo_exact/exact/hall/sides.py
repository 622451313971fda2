"""Works out one card's chances in the cases of a hall.

A card's chance is a sum over its marks in every band. The sums over all bands but one are made once, for all calls.
The last band is left *open*: its sum is made only when a call is asked for, so the cases of other calls cost nothing.
A `Side` is the cases that have one band open. States need one side, and steps need one for each band of the next ball.

Each part of the chance (won, live, completed by the ball) is a sum of positive terms of its own. None is found by
subtracting from 1, which would lose a tiny part.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import accumulate
from math import prod
from typing import NamedTuple

import numpy as np

from ...arithmetic.arrays import Array
from ...progress import advance
from .. import cost
from ..card.band import NO_BAND, Band, as_floats, binomials
from ..card.tally import Tally, all_pivots
from ..terms import DEALT, LAST, NEXT, Part
from .counts import Counts, Slice

_MOST_IN_WORDS = 10**32  # deals, roughly, that can be counted in doubles and machine words
_WORD_PRODUCT = 0.18  # the work of such a product, beside one of Python's integers

Tallies = Mapping[str, Tally]  # by group
Gains = Mapping[Part, Array]  # the pivots in one band, by what they complete
Contracted = tuple[Array, Array]  # sums over the other bands, and by the open count a matrix to finish them


class Source(ABC):
    """Where the parts of each group's chance come from."""

    names: Mapping[str, Sequence[str]]  # of the parts, by group
    width: int  # the most numbers that are kept for each state of the other bands

    table_size = 0  # the entries of a table that must be filled before the first case

    @abstractmethod
    def side(self, counts: Counts, copies: int) -> "Side": ...

    @abstractmethod
    def exact(self, part: Part, counts: Counts, states: Array) -> Array:
        """The number of deals in each of these states."""

    @abstractmethod
    def products_to_count(self, cases: float) -> float:
        """About how many products of Python's integers that takes, for so many cases of one call."""


class Summed(Source):
    """A source whose chances are sums of positive terms over the bands."""

    def side(self, counts: Counts, copies: int) -> "Side":
        return SummedSide(self, counts, copies)

    @abstractmethod
    def contract(self, group: str, counts: Counts) -> Contracted: ...

    @abstractmethod
    def roundings(self, counts: Counts) -> int: ...


class _Markings(NamedTuple):
    counts: Array
    open_ways: Array  # [the open band's count, marks in it]


class Tallied(Summed):
    """From tallies: for all states, or with `gains`, for the steps whose ball comes from the open band."""

    def __init__(self, tallies: Tallies, band: int | None, gains: Gains | None = None) -> None:
        self._tallies, self._band = tallies, band
        self._markings: dict[Part, _Markings] = {}
        for group, tally in tallies.items():
            ways = self._open(group).ways
            # In a step the card has won before the ball, or is live after it, or the ball completes it.
            before, after = (ways, ways) if gains is None else (ways[:-1], ways[1:])
            self._markings[group, "won"] = _Markings(tally.wins, before)
            self._markings[group, "live"] = _Markings(tally.losses, after)
            for part, pivots in (gains or {}).items():
                if part[0] == group:
                    self._markings[part] = _Markings(pivots, self._open(group).pivot_ways)
        self.names = {group: [name for own, name in self._markings if own == group] for group in tallies}
        self.width = sum(each.open_ways.shape[1] for each in self._markings.values())
        if gains is None:
            self.names |= {NEXT: ["gain"], LAST: ["gain"]}

    def _tally(self, group: str) -> Tally:
        return self._tallies.get(group, self._tallies[DEALT])

    def _open(self, group: str) -> Band:
        return NO_BAND if self._band is None else self._tally(group).bands[self._band]

    def _of(self, part: Part) -> _Markings:
        if part not in self._markings:
            pivots = all_pivots(self._tallies[DEALT].wins, is_made=part[0] == LAST)
            self._markings[part] = _Markings(pivots, self._open(DEALT).ways)
        return self._markings[part]

    def contract(self, group: str, counts: Counts) -> Contracted:
        sources = [self._of((group, name)) for name in self.names[group]]
        stops = list(accumulate(source.open_ways.shape[1] for source in sources))
        matrices = np.zeros((len(sources[0].open_ways), len(sources), stops[-1]), counts.dtype)
        for row, (source, start, stop) in enumerate(zip(sources, [0, *stops], stops)):
            matrices[:, row, start:stop] = as_floats(source.open_ways, self._open(group).deals, counts.dtype)
        return counts.contract(self._tally(group), [source.counts for source in sources]), matrices

    def exact(self, part: Part, counts: Counts, states: Array) -> Array:
        markings, open_ways = self._of(part)
        return counts.exact(self._tally(part[0]), markings, states, open_ways)

    def products_to_count(self, cases: float) -> float:
        """Each band is summed once for every distinct prefix of the cases. The call settles the last band's count."""
        shape = self._tallies[DEALT].wins.shape
        free = max(len(shape) - 1, 1)
        products = sum(cases ** min((band + 1) / free, 1) * prod(shape[band:]) for band in range(len(shape)))
        return float(products * (_WORD_PRODUCT if self._tallies[DEALT].deals < _MOST_IN_WORDS else 1))

    def roundings(self, counts: Counts) -> int:
        return max(map(counts.roundings, self._tallies.values()))


class Side(ABC):
    """Some of the cases. For steps, the open band stands for `copies` alike ones; for states `copies` is 0."""

    def __init__(self, source: Source, counts: Counts, copies: int) -> None:
        self.source, self.counts = source, counts
        left = 0 if counts.band is None else counts.lefts[counts.band]
        # By the open band's count: the ways to choose its balls, and for a step the next one too.
        self._ways = (binomials(left) * range(left, -1, -1) * copies)[:-1] if copies else binomials(left)
        self.shares = as_floats(self._ways, 1, counts.dtype)

    @abstractmethod
    def fill(self, group: str, slices: Sequence[Slice], rows: Array) -> None:
        """Write a row for each part of a group's chance in these cases."""

    @abstractmethod
    def roundings(self, slices: Sequence[Slice]) -> int:
        """The relative error of those chances and their weights, in units of one rounding."""

    def slices(self, called: int) -> list[Slice]:
        return self.counts.slices(called, len(self._ways) - 1)

    def fill_weights(self, slices: Sequence[Slice], out_of: int, row: Array) -> None:
        """A case's weight is the share of all sets of balls that have its counts."""
        for y, start, stop in slices:
            place = slice(start - slices[0][1], stop - slices[0][1])
            row[place] = self.counts.weights[start:stop] * (self.shares[y] / self.counts.dtype(out_of))

    def count(self, slices: Sequence[Slice], keep: Array, parts: Sequence[Part]) -> Array:
        """The weights and some parts in whole numbers, for some of the cases."""
        states, weights = self.counts.chosen(slices, keep)
        if self.counts.band is not None:
            weights = weights * self._ways[states[self.counts.band]]
        advance(len(parts) * self.source.products_to_count(len(keep)) * cost.PRODUCT)
        return np.array([weights, *(self.source.exact(part, self.counts, states) for part in parts)])


class SummedSide(Side):
    source: Summed

    def __init__(self, source: Summed, counts: Counts, copies: int) -> None:
        super().__init__(source, counts, copies)
        self._contracted: dict[str, Contracted] = {}

    @cached_property
    def _roundings(self) -> int:
        return self.source.roundings(self.counts)

    def roundings(self, slices: Sequence[Slice]) -> int:
        return self._roundings

    def _sums(self, group: str) -> Contracted:
        if group not in self._contracted:
            self._contracted[group] = self.source.contract(group, self.counts)
        return self._contracted[group]

    def table(self, group: str, states: slice) -> Array:
        """[part, the open band's count, state], for some states of the other bands."""
        partial_sums, matrices = self._sums(group)
        return matrices.transpose(1, 0, 2) @ partial_sums[:, states]

    def sets_of_balls(self) -> Array:
        """How many there are in all, by the number of further balls."""
        return binomials(sum(self.counts.lefts)).astype(float)

    def fill(self, group: str, slices: Sequence[Slice], rows: Array) -> None:
        """The cases of a slice share the open band's count y, so one matrix product finishes all their sums."""
        (partial_sums, matrices), offset = self._sums(group), slices[0][1]
        for y, start, stop in slices:
            np.matmul(matrices[y], partial_sums[:, start:stop], rows[:, start - offset : stop - offset])
