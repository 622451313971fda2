"""What one more ball does in a dealt hall: how many cards it completes, and which pattern.

A step is a state and the band of the next ball. Over it a card stays live with chance D or
finishes with chance Δ, each counted as a positive sum, so that no difference loses a tiny chance.
"""

import math
from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from ..arithmetic.interval import UNIT, Interval
from ..arithmetic.value import FAST, Number, Precision
from .counts import Counts, binomials, check_states, marked_chances, marked_ways
from .markings import Array
from .precise import binomial, power_sum, screen
from .symmetry import find_axes
from .tally import Tally

MAX_STEPS = 120_000_000
_MOST_KEPT = 600_000


class Side:
    """The steps whose ball comes from one band, standing for `copies` alike bands."""

    def __init__(self, tally: Tally, band: int, copies: int, gains: Sequence[Array]) -> None:
        self.tally, self.band, self.copies, self.gains = tally, band, copies, gains
        self.size, self.slots = tally.sizes[band], tally.slots[band]
        self._axes = find_axes([tally.wins, *gains], tally.sizes, skip=band)
        self.steps = check_states(tally, self._axes, self.size, MAX_STEPS)
        self._kept: dict[int, Array] = {}

    @cached_property
    def counts(self) -> Counts:
        return Counts(self.tally, self._axes, self.band)

    @cached_property
    def _partial(self) -> tuple[Array, Array]:
        """The tallies summed over the other bands, and for each x the matrix that finishes the sums."""
        chances = marked_chances(self.size, self.slots)
        pivot = marked_chances(self.size - 1, self.slots - 1) / self.size
        blocks = [chances[:-1], chances[1:], *[pivot] * len(self.gains)]
        matrices = np.zeros((self.size, len(blocks), sum(block.shape[1] for block in blocks)))
        start = 0
        for row, block in enumerate(blocks):
            matrices[:, row, start : start + block.shape[1]] = block
            start += block.shape[1]
        return self.counts.contract([self.tally.wins, self.tally.losses, *self.gains]), matrices

    def slices(self, call: int) -> list[tuple[int, int, int]]:
        return self.counts.slices(call - 1, self.size - 1)

    def length(self, call: int) -> int:
        return sum(stop - start for _, start, stop in self.slices(call))

    def fill(self, call: int, rows: Array) -> None:
        """A column for each step to this call: its chance, a card's chance to have won before, D, and each gain."""
        (partial, matrices), done, ways = self._partial, 0, self.ways(call)
        for x, start, stop in self.slices(call):
            part = slice(done, done := done + stop - start)
            np.matmul(matrices[x], partial[start:stop].T, out=rows[1:, part])
            share = binomials(self.size)[x] * (self.size - x) * self.copies / ways
            np.multiply(self.counts.weights[start:stop], share, out=rows[0, part])

    def ways(self, call: int) -> int:
        return math.comb(sum(self.tally.sizes), call) * call

    def exact(self, call: int, keep: Array) -> tuple[Array, list[Array]]:
        """For some steps to this call: their weights out of `ways`; and D and each gain out of all cards.

        In a hall of moderate size they are kept, since each number of winners needs them again.
        """
        kept = self._kept.get(call)
        if kept is None:
            kept = np.zeros((2 + len(self.gains), self.length(call)), object)
            if self.steps <= _MOST_KEPT:
                self._kept[call] = kept
        if len(missing := keep[kept[0, keep] == 0]):  # no step has a weight of 0
            kept[:, missing] = self._counted(call, missing)
        return kept[0, keep], list(kept[1:, keep])

    def _counted(self, call: int, keep: Array) -> list[Array]:
        states, weights = self.counts.chosen(self.slices(call), keep)
        weights = weights * ((self.size - states[self.band]) * self.copies).astype(object)
        live = self.counts.exact(self.tally.losses, states, marked_ways(self.size, self.slots)[1:])
        pivot = marked_ways(self.size - 1, self.slots - 1)
        return [weights, live, *(self.counts.exact(gain, states, pivot) for gain in self.gains)]


class Steps:
    """The steps to one call, from all sides, and sums over them."""

    def __init__(self, sides: Sequence[Side], cards: int, call: int) -> None:
        self.sides, self.cards, self.call = sides, cards, call
        self._ends = np.cumsum([side.length(call) for side in sides])
        rows = np.empty((3 + len(sides[0].gains), self._ends[-1]))
        for side, part in zip(sides, np.split(rows, self._ends[:-1], axis=1)):
            side.fill(call, part)
        self.weights, self.before, self.live, *self.gains = rows
        self.done = sum(self.gains, self.before)
        self._unit = (2 * max(side.counts.roundings for side in sides) + 64) * UNIT

    def _error(self, top: float, powers: int, reach: float = 750) -> float:
        """Bounds the error in the logarithm of a sum, and of each of its terms within `reach` of the largest."""
        return (abs(top) + reach + powers + 8) * self._unit + len(self.weights) * UNIT * 1.01

    @staticmethod
    def _log(part: Array, rest: Array) -> Array:
        """log(part), accurate near 1 because the complement is known separately."""
        return -np.log1p(rest / part)

    def _sum(
        self, logs: Array, factors: Array, powers: int, term: Callable[..., Array], precision: Precision
    ) -> Number:
        """Σ weight · factor · e^log, where `term` gives the same from exact D and gains."""
        weights = self.weights * factors
        logs = np.where(weights > 0, logs, -np.inf)
        if not len(logs) or (top := float(logs.max())) == -math.inf:
            return 0
        if precision == FAST:
            total = math.log(float((np.exp(logs - top) * weights).sum()))
            return Interval.exp(top + total, self._error(top + total, powers, 0))
        logs += np.log(weights)
        keep, total = screen(logs, self._error(float(logs.max()), powers, 3 * (precision or 0) + 100) * 2, precision)
        for side, start, stop in zip(self.sides, [0, *self._ends], self._ends):
            if len(own := keep[(keep >= start) & (keep < stop)] - start):
                ways, columns = side.exact(self.call, own)
                cards = side.tally.cards
                part = power_sum(ways, columns, term, self.cards, cards, precision, guard=cards.bit_length())
                total += part / side.ways(self.call) if not isinstance(part, int) else 0
        return total

    @np.errstate(divide="ignore", invalid="ignore")
    def exactly(self, k: int, precision: Precision) -> Number:
        """The chance that the game ends on this call with k winners: Σ weight · C(n,k) Δ^k D^(n-k)."""
        n, gain = self.cards, self.gains[0]
        logs = k * np.log(gain) + ((n - k) * self._log(self.live, self.done) if k < n else 0)
        total = self._sum(logs, np.ones(1), k, lambda live, won: won**k * live ** (n - k), precision)
        return total * binomial(n, k, precision)

    @np.errstate(divide="ignore", invalid="ignore")
    def spread(self, first: int, last: int) -> list[Number]:
        """`exactly` in doubles for a run of k below n, at one multiplication a step for each further k."""
        n, gain = self.cards, self.gains[0]
        odds = np.divide(gain, self.live, out=np.zeros(len(gain)), where=self.live > 0)
        if not len(odds) or not (largest := float(odds.max())):
            return [0] * (last - first + 1)
        chances = []
        log_live = self._log(self.live, self.done)
        scaled, terms, shift, total, drift = odds / largest, odds, 0.0, 0.0, 0.0
        for k in range(first, last + 1):
            if total:
                terms *= scaled
                shift += math.log(largest)
                total = float(terms.sum())
            if total < 1e-250:  # start afresh before the terms lost to underflow could matter
                logs = n * log_live if k == 1 else (n - k) * log_live + k * np.log(gain)
                if k == 1:
                    logs[odds == 0] = -np.inf
                shift = float(logs.max())
                terms = np.exp(logs - shift) * self.weights
                if k == 1:
                    terms *= scaled
                    shift += math.log(largest)
                total = float(terms.sum())
            if total < 1e-280:
                chances.append(self.exactly(k, FAST))
                total = 0.0
                continue
            drift += 2 * UNIT * (abs(shift) + abs(math.log(largest)))
            # Each division by D takes back a factor whose logarithm, at most 231, went through the exponential.
            error = self._error(shift + math.log(total), 233 * k, 750) + drift
            chances.append(Interval.exp(shift + math.log(total), error) * binomial(n, k, FAST))
        return chances

    @np.errstate(divide="ignore", invalid="ignore")
    def winners(self, precision: Precision) -> Number:
        """The mean number of cards that end the game on this call: Σ weight · n Δ (D + Δ)^(n-1)."""
        n, gain = self.cards, self.gains[0]
        logs = (n - 1) * self._log(self.live + gain, self.before)
        return n * self._sum(logs, gain, 1, lambda live, won: won * (live + won) ** (n - 1), precision)

    @np.errstate(divide="ignore", invalid="ignore")
    def finish(self, outcome: str, precision: Precision) -> Number:
        """The chance that a race ends on this call with `first` alone, `second` alone, or a `tie`."""
        columns = (self.live, *self.gains)

        def rise(split: Callable[..., tuple[Array, Array, Number]]) -> Number:
            """Σ weight · ((base + gain)^n - base^n); `split` gives base, gain and the gains left out."""

            def term(*exact: Array) -> Array:
                base, gain, _ = split(*exact)
                return (base + gain) ** self.cards - base**self.cards

            base, gain, others = split(*columns)
            factors = -np.expm1(-self.cards * np.log1p(np.fmax(gain / base, 0)))  # fmax reads 0/0 as 0
            return self._sum(self.cards * self._log(base + gain, self.before + others), factors, 4, term, precision)

        if outcome == "first":
            return rise(lambda d, f, s, both: (d, f, s + both))
        if outcome == "second":
            return rise(lambda d, f, s, both: (d, s, f + both))
        # One card makes both; or some card makes the rarer one, less the cases where none makes the commoner.
        return (
            rise(lambda d, f, s, both: (d + f + s, both, 0))
            + rise(lambda d, f, s, both: (d + np.maximum(f, s), np.minimum(f, s), both))
            - rise(lambda d, f, s, both: (d, np.minimum(f, s), np.maximum(f, s) + both))
        )
