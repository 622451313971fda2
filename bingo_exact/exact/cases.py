"""Lists a real hall's states or steps call by call, with each group's chances in them, for the kernel to sum.

A step is a state and the band of the next ball. Every part of a card's chance is counted on its own as a sum
of positive terms, so that no difference loses a tiny chance.

A tally is summed over all bands but one, the open band, once and for all. Its last sum is left until a call is
asked for, so the cases of other calls cost nothing.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from itertools import accumulate
from math import comb, prod
from typing import NamedTuple

import numpy as np

from ..errors import LimitError
from . import bounds
from .band import NO_BAND, Band, binomials
from .counts import Counts, Slice
from .kernel import Cases, Counted
from .markings import Array
from .symmetry import Axis, find_axes
from .tally import Tally
from .terms import DEALT, Part

MAX_BALLS = 600  # with MAX_DEALS, keeps every weight and chance inside the range of doubles
MAX_DEALS = 10**100
MAX_STATES = 30_000_000
MAX_STEPS = 120_000_000
MAX_REST = 5_000_000
_KEPT_DOUBLES = 25_000_000  # a listing of so many is kept whole, for the next formula and number of cards
_KEPT_EXACT = 600_000  # and with so few cases, so are their exact counts

Tallies = Mapping[str, Tally]  # by group
Gains = Mapping[Part, Array]  # the pivots in one band, by what they complete


class _Source(NamedTuple):
    """Where one part of a card's chance comes from."""

    markings: Array
    open_ways: Array  # [the open band's count, marks in it]


class Side:
    """The cases with one band held open: all states, or with `gains`, the steps whose ball comes from that band.

    The band stands for `copies` alike ones.
    """

    def __init__(
        self, tallies: Tallies, axes: Sequence[Axis], band: int | None, gains: Gains | None = None, copies: int = 1
    ) -> None:
        self._tallies, self._axes, self._band = tallies, axes, band
        self._lefts = [each.left for each in tallies[DEALT].bands]
        left = 0 if band is None else self._lefts[band]
        self._sources: dict[Part, _Source] = {}
        for group, tally in tallies.items():
            ways = self._open(tally).ways
            before, after = (ways, ways) if gains is None else (ways[:-1], ways[1:])
            self._sources[group, "won"] = _Source(tally.wins, before)
            self._sources[group, "live"] = _Source(tally.losses, after)
            for part, pivots in (gains or {}).items():
                if part[0] == group:
                    self._sources[part] = _Source(pivots, self._open(tally).pivot_ways)
        self.parts = list(self._sources)
        # By the open band's count: the ways to choose its balls, and for a step the next one too.
        self._ways = binomials(left) if gains is None else (binomials(left) * range(left, -1, -1) * copies)[:-1]
        self._shares = self._ways.astype(float)
        self.size = size_of(axes, len(self._ways))
        self._kept: dict[tuple[int, frozenset[Part]], Array] = {}

    def _open(self, tally: Tally) -> Band:
        return NO_BAND if self._band is None else tally.bands[self._band]

    @cached_property
    def counts(self) -> Counts:
        return Counts(self._lefts, self._axes, self._band)

    @cached_property
    def roundings(self) -> int:
        return max(map(self.counts.roundings, self._tallies.values()))

    @cached_property
    def _contracted(self) -> list[tuple[Array, list[Array]]]:
        """For each group: its parts summed over the other bands, and by count the matrix that finishes the sums."""
        groups = []
        for group, tally in self._tallies.items():
            sources = [source for part, source in self._sources.items() if part[0] == group]
            stops = list(accumulate(source.open_ways.shape[1] for source in sources))
            matrices = np.zeros((len(self._ways), len(sources), stops[-1]))
            for row, (source, start, stop) in enumerate(zip(sources, [0, *stops], stops)):
                matrices[:, row, start:stop] = source.open_ways / self._open(tally).deals
            groups.append((self.counts.contract(tally, [source.markings for source in sources]), list(matrices)))
        return groups

    def slices(self, called: int) -> list[Slice]:
        return self.counts.slices(called, len(self._ways) - 1)

    def fill(self, slices: Sequence[Slice], out_of: int, rows: Array) -> None:
        """A column for each case: its weight, then each part.

        The cases of a slice share the open band's count y, so one matrix product finishes all their sums.
        """
        offset, end, row = slices[0][1], slices[-1][2], 1
        shares = self._shares[slices[-1][0] : slices[0][0] + 1][::-1] / float(out_of)
        np.multiply(
            self.counts.weights[offset:end], shares.repeat([stop - start for _, start, stop in slices]), out=rows[0]
        )
        for partial_sums, matrices in self._contracted:
            own = rows[row : row + len(matrices[0])]
            for y, start, stop in slices:
                np.matmul(matrices[y], partial_sums[:, start:stop], own[:, start - offset : stop - offset])
            row += len(own)

    def counted(self, called: int, keep: Array, parts: Sequence[Part]) -> Array:
        """The same rows in whole numbers, for some of the cases and parts."""
        slices = self.slices(called)
        if self.size > _KEPT_EXACT:
            return self._count(slices, keep, parts)
        blank = np.zeros((1 + len(parts), _length(slices)), object)
        kept = self._kept.setdefault((called, frozenset(parts)), blank)
        if len(missing := keep[kept[0, keep] == 0]):  # no case has a weight of 0
            rows = self._count(slices, missing, parts)
            kept[1:, missing] = rows[1:]
            kept[0, missing] = rows[0]  # last, as another thread takes it to mean that the parts are there
        return kept[:, keep]

    def _count(self, slices: Sequence[Slice], keep: Array, parts: Sequence[Part]) -> Array:
        states, weights = self.counts.chosen(slices, keep)
        rows = [weights if self._band is None else weights * self._ways[states[self._band]]]
        for part in parts:
            markings, open_ways = self._sources[part]
            rows.append(self.counts.exact(self._tallies[part[0]], markings, states, open_ways))
        return np.array(rows)


def _length(slices: Sequence[Slice]) -> int:
    return slices[-1][2] - slices[0][1] if slices else 0


def size_of(axes: Sequence[Axis], open_counts: int, most: int = MAX_STEPS) -> int:
    """How many cases there are. It refuses too many."""
    rest = prod(axis.states for axis in axes)
    cases = rest * open_counts
    if cases > most or rest > MAX_REST:
        raise LimitError(
            f"this hall has {cases:,} states, past the exact limit of {most if cases > most else MAX_REST:,}"
        )
    return cases


class Listing:
    """All the states, or all the steps, of a hall."""

    def __init__(self, tallies: Tallies, sides: Sequence[Side], of_steps: bool) -> None:
        self._sides, self._of_steps = sides, of_steps
        self._deals = {group: tally.deals for group, tally in tallies.items()}
        self._left = sum(band.left for band in tallies[DEALT].bands)
        self._called = sum(band.called for band in tallies[DEALT].bands)
        self.size = sum(side.size for side in sides)
        self.is_kept = self.size * (1 + len(sides[0].parts)) <= _KEPT_DOUBLES
        self._kept: dict[int, Cases] = {}

    def _out_of(self, more: int) -> int:
        """The ways to choose so many more balls, and for a step the next one too."""
        return comb(self._left, more) * (self._left - more if self._of_steps else 1)

    def at(self, call: int) -> Cases:
        """The states after a call, or the steps to it."""
        if (cases := self._kept.get(call)) is None:
            state_call = call - 1 if self._of_steps else call
            cases = self._listed(state_call - self._called)
            if self.is_kept:
                self._kept[call] = cases
        return cases

    def _listed(self, more: int) -> Cases:
        parts, out_of = self._sides[0].parts, self._out_of(more)
        slices = [side.slices(more) for side in self._sides]
        stops = list(accumulate(map(_length, slices)))
        rows = np.empty((1 + len(parts), stops[-1]))
        for side, own, start, stop in zip(self._sides, slices, [0, *stops], stops):
            if own:
                side.fill(own, out_of, rows[:, start:stop])
        error = bounds.of_chance(max(side.roundings for side in self._sides))
        counted = partial(_counted, self._sides, stops, more, out_of, self._deals)
        return Cases(rows[0], dict(zip(parts, rows[1:])), error, counted)


def _counted(
    sides: Sequence[Side],
    stops: Sequence[int],
    more: int,
    out_of: int,
    deals: Mapping[str, int],
    keep: Array,
    parts: set[Part],
) -> Counted:
    wanted, pieces = sorted(parts), []
    for side, start, stop in zip(sides, [0, *stops], stops):
        if len(own := keep[(start <= keep) & (keep < stop)] - start):
            pieces.append(side.counted(more, own, wanted))
    weights, *rows = np.concatenate(pieces, axis=1)
    return Counted(weights, out_of, dict(zip(wanted, rows)), deals)


def fold(tallies: Tallies, gains: Gains | None = None, skip: int | None = None) -> list[Axis]:
    counts = [*(tally.wins for tally in tallies.values()), *(gains or {}).values()]
    return find_axes(counts, [tally.bands for tally in tallies.values()], skip)


def list_states(tallies: Tallies, axes: Sequence[Axis]) -> Listing:
    """The largest band that has no twin is held open."""
    if sum(band.size for band in tallies[DEALT].bands) > MAX_BALLS or any(
        t.deals > MAX_DEALS for t in tallies.values()
    ):
        raise LimitError(
            f"an exact hall with several bands can have at most {MAX_BALLS} balls and 10^100 different cards"
        )
    single = max((axis for axis in axes if not axis.parts), key=lambda axis: axis.states, default=None)
    rest = [axis for axis in axes if axis is not single]
    size_of(rest, single.states if single else 1, MAX_STATES)
    return Listing(tallies, [Side(tallies, rest, single.bands[0] if single else None)], of_steps=False)


def check_listing(dealt: Tally, printed: Sequence[Band]) -> None:
    """Refuse too many states before the printed cards are counted, by supposing that all like bands will fold."""
    kinds = Counter(zip(dealt.bands, printed))
    if (states := prod(comb(band.left + count, count) for (band, _), count in kinds.items())) > MAX_STATES:
        raise LimitError(f"this hall has {states:,} states, past the exact limit of {MAX_STATES:,}")


def list_steps(tallies: Tallies, orbits: Sequence[Sequence[int]], gains_in: Callable[[int], Gains]) -> Listing:
    """A side for each orbit of bands whose balls can complete a card. Too many steps are refused at once."""
    bands, room = tallies[DEALT].bands, MAX_STEPS
    orbits = [orbit for orbit in orbits if bands[orbit[0]].slots and bands[orbit[0]].left]
    for band, *_ in orbits:
        room -= size_of(fold(tallies, skip=band), bands[band].left, room)
    sides = []
    for band, *twins in orbits:
        gains = gains_in(band)
        sides.append(Side(tallies, fold(tallies, gains, skip=band), band, gains, copies=1 + len(twins)))
    return Listing(tallies, sides, of_steps=True)
