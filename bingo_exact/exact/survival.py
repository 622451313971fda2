"""The chance that nobody in a dealt hall has won by each call.

Given the band counts x, cards are independent, so the chance is Σ weight(x) · A(x)^n, with A one
card's chance not to have won. The bounds used here are derived in docs/method.md.
"""

import math
from functools import cached_property

import numpy as np

from ..arithmetic.interval import UNIT, Interval
from ..arithmetic.value import EXACT, Number, Precision
from .counts import Counts, binomials, check_states, marked_chances
from .markings import Array
from .precise import power_sum, screen
from .symmetry import find_axes
from .tally import Tally

_BLOCK = 16_384  # states handled at once, to stay in the processor's cache


class Survival:
    """What every number of cards shares: -log A(x) for each state."""

    def __init__(self, tally: Tally) -> None:
        self.tally, self.balls = tally, sum(tally.sizes)
        self.axes = find_axes([tally.wins], tally.sizes)
        single = max((axis for axis in self.axes if not axis.parts), key=lambda axis: axis.states, default=None)
        self._band = None if single is None else single.bands[0]
        self._rest = [axis for axis in self.axes if axis is not single]
        self.states = check_states(tally, self._rest, 0 if single is None else single.states - 1)

    @cached_property
    def counts(self) -> Counts:
        return Counts(self.tally, self._rest, self._band)

    @cached_property
    def _rates(self) -> tuple[Array, Array]:
        """-log A, as the least over the states with one x and one call, and each state's excess over it."""
        counts = self.counts
        matrix = marked_chances(counts.open_size, counts.open_slots)
        won, lost = np.split(counts.contract([self.tally.wins, self.tally.losses]).T, 2)
        rates = np.empty((len(matrix), won.shape[1]))
        step = max(1, _BLOCK // len(matrix))
        with np.errstate(divide="ignore"):
            for start in range(0, won.shape[1], step):
                part = slice(start, start + step)
                odds = matrix @ won[:, part]
                odds /= matrix @ lost[:, part]
                np.log1p(odds, out=rates[:, part])  # accurate whether A is near 0 or near 1
        least = np.minimum.reduceat(rates, counts.starts[:-1], axis=1)
        for row, floor in zip(rates, np.where(least < np.inf, least, 0)):
            row -= np.repeat(floor, counts.lengths)
        return least, rates

    @cached_property
    def _frame(self) -> tuple[Array, Array, Array]:
        """For each x and total of the rest: its call, and the chance of one set of balls; each call's least rate."""
        least = self._rates[0]
        calls = np.add.outer(np.arange(least.shape[0]), np.arange(least.shape[1]))
        shares = binomials(self.counts.open_size).astype(float)[:, None] / binomials(self.balls).astype(float)[calls]
        floor = np.full(self.balls + 1, np.inf)
        np.minimum.at(floor, calls.ravel(), least.ravel())
        return calls, shares, floor

    @property
    def _rate_error(self) -> float:
        return (2 * self.counts.roundings + 32) * UNIT

    @cached_property
    def _sum_errors(self) -> list[float]:
        """By call, the relative error of adding its positive terms in any order, weights included."""
        calls = self._frame[0]
        longest = np.zeros(self.balls + 1)
        np.maximum.at(longest, calls.ravel(), np.tile(self.counts.lengths, len(calls)).astype(float))
        return ((longest + len(calls) + 2 * len(self.tally.sizes) + 48) * UNIT * 1.01).tolist()

    def log_none(self, cards: int) -> list[tuple[float, float]]:
        """By call, the logarithm of the chance that nobody has won, and a bound on its error."""
        (least, excess), (calls, shares, floor), counts = self._rates, self._frame, self.counts
        sums = np.empty(least.shape)
        terms = np.empty(excess.shape[1])
        for row, total in zip(excess, sums):
            np.multiply(row, -float(cards), out=terms)
            np.exp(np.maximum(terms, -700.0, out=terms), out=terms)  # underflow is slow, and 1e-304 is nothing
            terms *= counts.weights
            np.add.reduceat(terms, counts.starts[:-1], out=total)
        with np.errstate(divide="ignore"):
            lifted = np.exp((np.where(floor < np.inf, floor, 0)[calls] - least) * cards)
            logs = np.log(np.bincount(calls.ravel(), (sums * shares * lifted).ravel())) - cards * floor
        return [(log, abs(log) * self._rate_error + error) for log, error in zip(logs.tolist(), self._sum_errors)]

    def early_wins(self, cards: int, last: int) -> list[Interval]:
        """The chance of a win by each call up to `last`, summed directly so that a tiny one stays accurate."""
        (least, excess), (calls, shares, _), counts = self._rates, self._frame, self.counts
        rows, totals = min(last + 1, least.shape[0]), min(last + 1, least.shape[1])
        sums = np.zeros((rows, totals))
        for x in range(rows):
            reach = min(last - x + 1, totals)
            stop = counts.starts[reach]
            rates = excess[x, :stop] + np.repeat(least[x, :reach], counts.lengths[:reach])
            terms = np.expm1(rates * -float(cards)) * counts.weights[:stop]
            np.add.reduceat(terms, counts.starts[:reach], out=sums[x, :reach])
        chances = np.bincount(calls[:rows, :totals].ravel(), (-sums * shares[:rows, :totals]).ravel())[: last + 1]
        errors = np.array(self._sum_errors[: last + 1]) + self._rate_error + 4 * UNIT
        return [Interval.between(*ends) for ends in zip(chances * (1 - errors), chances * (1 + errors))]

    def screened(self, cards: int, call: int, precision: Precision) -> tuple[Array, Number]:
        """The states of a call that matter at this precision, and an interval for the sum of the others."""
        (least, excess), counts = self._rates, self.counts
        slices = counts.slices(call, counts.open_size)
        logs = np.concatenate(
            [
                np.log(counts.weights[a:b] * self._frame[1][x, call - x])
                - cards * (excess[x, a:b] + least[x, call - x])
                for x, a, b in slices
            ]
        )
        top = float(logs.max())
        error = 0.0 if precision is EXACT else (abs(top) + 3 * precision + 100) * self._rate_error * 2
        return screen(logs, error, precision)

    def precise_none(self, cards: int, call: int, precision: Precision) -> Number:
        counts, (keep, rest) = self.counts, self.screened(cards, call, precision)
        if not len(keep):
            return 0
        states, weights = counts.chosen(counts.slices(call, counts.open_size), keep)
        live = counts.exact(self.tally.losses, states)
        total = power_sum(weights, [live], lambda a: a**cards, cards, self.tally.cards, precision)
        return total / math.comb(self.balls, call) + rest
