"""Lists the cases of a dealt hall, call by call and in blocks, for `kernel` to sum.

A case is a state or a step. A state is the number of balls called from each band, and a step is a state together with
the band of the next ball; this folder's `__init__.py` has its other words.
The weights of one call's cases add up to 1:

>>> from bingo_exact.reading.halls import read_hall
>>> from bingo_exact.exact.hall.cache import cache_of
>>> from bingo_exact.exact.terms import Over
>>> states = cache_of(read_hall({"game": "bingo30"})).listing(Over.STATES).at(call=2)
>>> len(states.weights), round(float(states.weights.sum()), 12)  # six ways to split two balls, less mirror images
(4, 1.0)

A small hall's cases are kept. A larger hall's are made afresh, a block at a time. A huge hall is also split into
pieces, so that memory does not follow its size.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from math import comb, prod
from typing import NamedTuple

import numpy as np

from ...arithmetic.arrays import Array
from ...arithmetic.precision import DOUBLES, Precision
from ...errors import LimitError
from ...progress import advance
from .. import bounds, cost
from ..card.band import Band
from ..card.tally import Tally
from ..terms import DEALT, LAST, NEXT, Chance, Part
from .counts import Counts, Slice
from .kernel import Cases, Counted
from .sides import Gains, Side, Source, Tallied, Tallies
from .symmetry import Axis, find_axes, leading_sizes

MAX_BALLS = 600  # with MAX_DEALS, keeps every weight and chance inside the range of doubles
MAX_DEALS = 10**100
MAX_CASES = 3 * 10**9  # no question about more could be afforded
MAX_PIECE = 5_000_000  # states of the other bands that cannot be parted
_MOST_BESIDE_PRINTED = 30_000_000  # states, as their large tally is summed for each
_KEPT_DOUBLES = 12_000_000  # a listing of so many is kept, for the next formula and number of cards
_KEPT_WHOLE = 1_200_000  # and with so few cases, so are all their chances and exact counts
_HELD_DOUBLES = 24_000_000  # up to so many sums over the bands that are not open stay in memory
_PIECE_DOUBLES = 3_000_000  # more are made in pieces of this size, and dropped
BLOCK = 40_000  # cases, which stay in the processor's cache

Stretch = tuple[Side, Sequence[Slice]]  # the cases that a block takes from one side


class Opening(NamedTuple):
    """An open band, and what is needed to list its cases."""

    source: Source
    axes: Sequence[Axis]  # the other bands
    band: int | None
    copies: int = 0  # for steps, how many alike bands it stands for

    @property
    def rest(self) -> int:
        return prod(axis.states for axis in self.axes)

    def pieces(self) -> Iterator[slice]:
        sizes = leading_sizes(self.axes[0]) if self.axes else [1]
        room, start, filled = _PIECE_DOUBLES * sum(sizes) / (self.rest * self.source.width), 0, 0
        for stop, size in enumerate(sizes, 1):
            if (filled := filled + size) >= room or stop == len(sizes):
                yield slice(start, stop)
                start, filled = stop, 0


def size_of(axes: Sequence[Axis], open_counts: int, besides: int = 0) -> int:
    """How many cases there are. It refuses too many, counting the hall's others `besides`."""
    rest = prod(axis.states for axis in axes)
    if (cases := rest * open_counts) + besides > MAX_CASES:
        raise LimitError(
            f"this hall has {cases + besides:,} states or steps at least, past the exact limit of {MAX_CASES:,}"
        )
    if axes and (piece := rest // axes[0].states * leading_sizes(axes[0])[-1]) > MAX_PIECE:
        raise LimitError(f"this hall has {piece:,} states that must be held at once, past the limit of {MAX_PIECE:,}")
    return cases


def _length(slices: Sequence[Slice]) -> int:
    return slices[-1][2] - slices[0][1]


def _in_blocks(slices: Sequence[Slice]) -> Iterator[list[Slice]]:
    for low in range(slices[0][1], slices[-1][2], BLOCK) if slices else ():
        cut = ((y, max(start, low), min(stop, low + BLOCK)) for y, start, stop in slices)
        yield [each for each in cut if each[1] < each[2]]


class _Block(Mapping[Part, Array]):
    """Some cases of one call.

    It maps each part to its chances, which are worked out when a group is first asked for.
    """

    def __init__(self, stretches: Sequence[Stretch], deals: Mapping[str, int], out_of: int, keeps_parts: bool) -> None:
        self._stretches, self._deals, self._out_of = stretches, deals, out_of
        self._stops = list(accumulate(_length(slices) for _, slices in stretches))
        self._names, self._dtype = stretches[0][0].source.names, stretches[0][0].counts.dtype
        self._rows: dict[Part, Array] = {}
        self._counts: dict[Part | None, Array] | None = {} if keeps_parts else None  # None stands for the weights

    def _spans(self) -> Iterator[tuple[Side, Sequence[Slice], slice]]:
        for (side, slices), start, stop in zip(self._stretches, [0, *self._stops], self._stops):
            yield side, slices, slice(start, stop)

    def __iter__(self) -> Iterator[Part]:
        return ((group, name) for group, names in self._names.items() for name in names)

    def __len__(self) -> int:
        return sum(map(len, self._names.values()))

    def __getitem__(self, part: Part) -> Array:
        if part not in self._rows:
            group, names = part[0], self._names[part[0]]
            rows: Array = np.empty((len(names), self._stops[-1]), self._dtype)
            for side, slices, span in self._spans():
                side.fill(group, slices, rows[:, span])
            if group in (NEXT, LAST):  # their pivots are for any one given ball
                rows /= self._deals[group] // self._deals[DEALT]
            self._rows |= {(group, name): row for name, row in zip(names, rows)}
            advance((rows.size + self._stops[-1]) * cost.CHANCE)  # and the weights
        return self._rows[part]

    def cases(self) -> Cases:
        weights: Array = np.empty(self._stops[-1], self._dtype)
        for side, slices, span in self._spans():
            side.fill_weights(slices, self._out_of, weights[span])
        roundings = max(side.roundings(slices) for side, slices in self._stretches)
        return Cases(weights, self, bounds.of_chance(roundings), self._counted)

    def _count(self, keep: Array, parts: Sequence[Part]) -> Array:
        own = (
            (side, slices, keep[(span.start <= keep) & (keep < span.stop)] - span.start)
            for side, slices, span in self._spans()
        )
        return np.concatenate([side.count(slices, some, parts) for side, slices, some in own if len(some)], axis=1)

    def _counted(self, keep: Array, parts: set[Part]) -> Counted:
        wanted = sorted(parts)
        if self._counts is None:
            weights, *rows = self._count(keep, wanted)
        else:
            weights, *rows = self._count_once(keep, wanted, self._counts)
        return Counted(weights, self._out_of, dict(zip(wanted, rows)), self._deals)

    def _count_once(self, keep: Array, parts: Sequence[Part], kept: dict[Part | None, Array]) -> list[Array]:
        rows = [kept.setdefault(key, np.full(self._stops[-1], None)) for key in (None, *parts)]
        if len(missing := keep[np.any([np.equal(row[keep], None) for row in rows], axis=0)]):  # type: ignore[call-overload]
            for row, counts in zip(rows, self._count(missing, parts)):
                row[missing] = counts
        return [row[keep] for row in rows]


class Listing:
    """All the states, or all the steps, of a hall, in floats of a `dtype`."""

    def __init__(
        self, bands: Sequence[Band], deals: Mapping[str, int], openings: Sequence[Opening], dtype: type = float
    ) -> None:
        self._bands, self._deals, self.openings, self._dtype = bands, deals, openings, dtype
        self._lefts, self._called = [band.left for band in bands], sum(band.called for band in bands)
        self.deals = deals[DEALT]
        self._of_steps = bool(openings[0].copies)
        self.size = sum(size_of(each.axes, self._open_counts(each)) for each in openings)
        self.parts = sum(len(openings[0].source.names[group]) for group in deals)
        self.source = openings[0].source
        self.held = sum(each.rest * each.source.width for each in openings)  # sums over the other bands
        # The smaller the hall, the more of it stays in memory.
        self.is_kept = self.size * (1 + self.parts) <= _KEPT_DOUBLES  # the logarithms of each case's chances
        self.is_held = self.is_kept or self.held <= _HELD_DOUBLES  # at least the sums over the other bands
        self.keeps_parts = self.is_kept and self.size <= _KEPT_WHOLE  # the cases whole, with their exact counts
        self._kept: dict[int, Cases] = {}
        self._logs: dict[int, dict[Chance, Array]] = {}

    def _open_counts(self, opening: Opening) -> int:
        return 1 if opening.band is None else self._lefts[opening.band] + (0 if self._of_steps else 1)

    @cached_property
    def in_long_doubles(self) -> "Listing":
        return Listing(self._bands, self._deals, self.openings, np.longdouble)

    def is_in_floats(self, precision: Precision) -> bool:
        """Whether its sums at this precision are made in floats, and not from exact counts."""
        return precision == DOUBLES or self._dtype is not float

    def _side(self, opening: Opening, piece: slice = slice(None)) -> Side:
        return opening.source.side(Counts(self._lefts, opening.axes, opening.band, piece, self._dtype), opening.copies)

    @cached_property
    def sides(self) -> list[Side]:
        return list(map(self._side, self.openings))

    def _more(self, call: int) -> int:
        """The balls that are called from here on, in the states after a call or before its step."""
        return (call - 1 if self._of_steps else call) - self._called

    def _block(self, stretches: Sequence[Stretch], call: int) -> Cases:
        more, left = self._more(call), sum(self._lefts)
        out_of = comb(left, more) * (left - more if self._of_steps else 1)
        balls = {NEXT: max(left - more, 1), LAST: max(call, 1)}
        deals = {**self._deals, **{group: self._deals[DEALT] * count for group, count in balls.items()}}
        return _Block(stretches, deals, out_of, self.keeps_parts).cases()

    def at(self, call: int) -> Cases:
        """All the states after a call, or the steps to it, of a listing that is kept."""
        if call in self._kept:
            return self._kept[call]
        stretches = [(side, slices) for side in self.sides if (slices := side.slices(self._more(call)))]
        cases = self._block(stretches, call)
        cases.logs = self._logs.setdefault(call, {})
        if self.keeps_parts:
            self._kept[call] = cases
        return cases

    def blocks(self, calls: Sequence[int]) -> Iterator[tuple[int, Cases]]:
        """Every case of these calls, each block with its call. A huge hall is best asked for many calls at once."""
        if self.is_kept:
            yield from ((call, self.at(call)) for call in calls)
            return
        pieces = (self._side(opening, piece) for opening in self.openings for piece in opening.pieces())
        for side in self.sides if self.is_held else pieces:
            for call in calls:
                for slices in _in_blocks(side.slices(self._more(call))):
                    yield call, self._block([(side, slices)], call)

    @cached_property
    def _cases_by_call(self) -> list[float]:
        """The total of the bands' counts is nearly normal."""
        balls = sum(self._lefts)
        variance = sum(left * (left + 2) / 12 for left in self._lefts)  # of counts that are uniform from 0 to `left`
        spread = math.sqrt(2 * variance)
        below = (math.erf((self._more(call) - balls / 2) / spread) / 2 for call in range(self._called + balls + 2))
        return [self.size * (high - low) for low, high in pairwise(below)]

    def cases_at(self, calls: Iterable[int]) -> float:
        """About how many cases these calls have."""
        return sum(map(self._cases_by_call.__getitem__, calls))


def fold(tallies: Tallies, gains: Gains | None = None, skip: int | None = None) -> list[Axis]:
    counts = [*(tally.wins for tally in tallies.values()), *(gains or {}).values()]
    return find_axes(counts, [tally.bands for tally in tallies.values()], skip)


def check_range(bands: Sequence[Band], deals: Mapping[str, int]) -> None:
    if sum(band.size for band in bands) > MAX_BALLS or max(deals.values()) > MAX_DEALS:
        raise LimitError(
            f"an exact hall with several bands can have at most {MAX_BALLS} balls and 10^100 different cards"
        )


def _listing(tallies: Tallies, openings: Sequence[Opening]) -> Listing:
    return Listing(tallies[DEALT].bands, {group: tally.deals for group, tally in tallies.items()}, openings)


def list_states(tallies: Tallies, axes: Sequence[Axis]) -> Listing:
    """The largest band that has no twin is the open one."""
    check_range(tallies[DEALT].bands, {group: tally.deals for group, tally in tallies.items()})
    single = max((axis for axis in axes if not axis.parts), key=lambda axis: axis.states, default=None)
    band = single.bands[0] if single else None
    return _listing(tallies, [Opening(Tallied(tallies, band), [axis for axis in axes if axis is not single], band)])


def check_listing(dealt: Tally, printed: Sequence[Band]) -> None:
    """Refuse too many states before the printed cards are counted, by supposing that all like bands will fold."""
    kinds = Counter(zip(dealt.bands, printed))
    if (states := prod(comb(band.left + count, count) for (band, _), count in kinds.items())) > _MOST_BESIDE_PRINTED:
        raise LimitError(f"this hall has {states:,} states, past the exact limit of {_MOST_BESIDE_PRINTED:,}")


def list_steps(tallies: Tallies, orbits: Sequence[Sequence[int]], gains_in: Callable[[int], Gains]) -> Listing:
    """An opening for each orbit of bands whose balls can complete a card. Too many steps are refused at once."""
    bands, steps = tallies[DEALT].bands, 0
    orbits = [orbit for orbit in orbits if bands[orbit[0]].slots and bands[orbit[0]].left]
    for band, *_ in orbits:
        steps += size_of(fold(tallies, skip=band), bands[band].left, besides=steps)
    openings = []
    for band, *twins in orbits:
        gains = gains_in(band)
        openings.append(Opening(Tallied(tallies, band, gains), fold(tallies, gains, skip=band), band, 1 + len(twins)))
    return _listing(tallies, openings)
