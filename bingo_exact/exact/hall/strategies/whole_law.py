"""P(nobody has won) and P(somebody has), for every call of a small hall in one pass.

In a small hall, most of the general way's time goes on setting up each call. Here all the states are one table, with a
row for each count of the open band and a column for each state of the other bands. Columns with the same number of
balls are stored together, as a run. So each call's sum is one run from each row.
"""

import math
from collections.abc import Collection
from functools import cached_property, lru_cache

import numpy as np

from ....arithmetic.arrays import Array
from ....arithmetic.interval import Interval
from ....arithmetic.precision import DOUBLES, Number, Precision
from ....model.hall import Hall
from ... import bounds, hall_sums
from ...cost import Prices
from ...terms import DEALT, Over
from ..cache import LIKELY_NOBODY, listing_of
from ..kernel import FLOOR
from ..passes import Job
from ..sides import SummedSide
from .general import Strategy
from .many_sizes import ManySizes
from .powers import LogSums

_MOST_STATES = 700_000  # all of which cost about as much as those of a few calls in the general way
_CACHED = 16_000  # states at a time, which stay in the processor's cache


class WholeLaw(Strategy):
    @staticmethod
    def takes(job: Job) -> bool:
        hall, n = job.hall, job.hall.cards
        if job.formula not in (hall_sums.nobody(n), hall_sums.anybody(n)) or ManySizes.is_one_of_many(job):
            return False
        listing = listing_of(hall, Over.STATES)
        return not hall.game.card_is_strip and listing.is_kept and listing.size <= _MOST_STATES

    @cached_property
    def _logs(self) -> list[tuple[float, float]]:
        """By the number of further balls: the logarithm of the sum, and the error in that."""
        nobody = _nobody(self.hall_of_any_size, self.cards)
        if self.job.formula == hall_sums.nobody(self.cards):
            return nobody
        while_unlikely = sum(log > math.log(LIKELY_NOBODY) for log, _ in nobody)  # and one call to spare
        return _table(self.hall_of_any_size).anybody(self.cards, while_unlikely).pairs()

    def total(self, call: int, precision: Precision) -> Number:
        if precision == DOUBLES and (call, DOUBLES) not in self.totals:
            log, error = self._logs[call - len(self.job.hall.called)]
            self.totals[call, DOUBLES] = Interval.exp(log, error) if log > -math.inf else 0
        return super().total(call, precision)

    def prepare(self, calls: Collection[int], precision: Precision) -> Prices:
        every_call = range(len(self.job.hall.called), self.job.hall.game.balls + 1)
        is_whole = precision == DOUBLES and self.job.formula == hall_sums.nobody(self.cards)
        return super().prepare(every_call if is_whole and calls else calls, precision)


@lru_cache(maxsize=4)
def _table(hall: Hall) -> "StateTable":
    [side] = listing_of(hall, Over.STATES).sides
    assert isinstance(side, SummedSide)
    return StateTable(side)


@lru_cache(maxsize=256)
def _nobody(hall: Hall, cards: int) -> list[tuple[float, float]]:
    return _table(hall).nobody(cards).pairs()


class StateTable:
    """A state's rate is -log A. It is kept as the least rate in its run, and its excess over that."""

    def __init__(self, side: SummedSide) -> None:
        self._totals, starts, self._lengths = side.counts.runs()  # each [run]
        self._shares, self._weights = side.shares[:, None], side.counts.weights  # a state's weight is their product
        self._excess = _rates(side)  # [open count, state]
        self._least = np.minimum.reduceat(self._excess, starts, axis=1)  # [open count, run]
        for excess, least in zip(self._excess, _finite(self._least)):
            excess -= least.repeat(self._lengths)
        starts_block = np.zeros(len(self._weights), bool)
        starts_block[starts] = starts_block[:: bounds.BLOCK] = True
        self._blocks = np.flatnonzero(starts_block)  # where each starts
        self._runs = np.searchsorted(self._blocks, starts)  # the first block of each
        self._calls = np.add.outer(np.arange(len(self._shares)), self._totals).ravel()  # of each run of each row
        self._out_of = side.sets_of_balls()  # [call]
        self._call_least = np.full(len(self._out_of), np.inf)
        np.minimum.at(self._call_least, self._calls, self._least.ravel())
        self._error = bounds.of_chance(side.roundings(()))
        self._additions = int(self._lengths.max()) // bounds.BLOCK + len(self._shares)

    def _by_call(self, blocks: Array, scales: Array | float = 1.0) -> Array:
        """The logarithm of each call's sum, from the sums over the blocks of each row, with each run scaled."""
        runs = np.add.reduceat(blocks, self._runs, axis=1) * self._shares * scales
        with np.errstate(divide="ignore"):
            logs: Array = np.log(np.bincount(self._calls, runs.ravel(), len(self._out_of)) / self._out_of)
        return logs

    def nobody(self, cards: int) -> LogSums:
        """Σ weight · A^n, by the number of further balls."""
        blocks = np.empty((len(self._excess), len(self._blocks)))
        for row, excess in enumerate(self._excess):  # a row at a time stays in the processor's cache
            terms = self._weights * np.exp(np.maximum(-float(cards) * excess, FLOOR))
            blocks[row] = np.add.reduceat(terms, self._blocks)
        above_least = self._least - _finite(self._call_least)[self._calls].reshape(self._least.shape)
        logs = self._by_call(blocks, np.exp(-cards * above_least)) - cards * self._call_least
        return LogSums(logs, bounds.of_powers(_finite(logs), self._error, 0, self._additions))

    def anybody(self, cards: int, most: int) -> LogSums:
        """Σ weight · (1 - A^n), by the number of further balls, up to `most`."""
        blocks = np.zeros((len(self._excess), len(self._blocks)))
        for from_open, (excess, least, row) in enumerate(zip(self._excess[: most + 1], self._least, blocks)):
            runs = self._totals.searchsorted(most - from_open, "right")
            rates = least[:runs].repeat(self._lengths[:runs])
            states, count = len(rates), self._blocks.searchsorted(len(rates))
            terms = -np.expm1(-cards * (rates + excess[:states])) * self._weights[:states]
            row[:count] = np.add.reduceat(terms, self._blocks[:count])
        logs = self._by_call(blocks)[: most + 1]
        errors = bounds.of_powers(_finite(logs), self._error, 0, self._additions)
        return LogSums(logs, errors + bounds.of_portion(self._error))


@np.errstate(divide="ignore")
def _rates(side: SummedSide) -> Array:
    """-log A as log1p(won / live), which has a small relative error whether A is near 0 or near 1."""
    rates = np.empty((len(side.shares), len(side.counts.weights)))
    width = max(1, _CACHED // len(rates))
    for start in range(0, rates.shape[1], width):
        won, live = side.table(DEALT, states := slice(start, start + width))
        rates[:, states] = np.log1p(won / live)
    return rates


def _finite(numbers: Array) -> Array:
    """With 0 for an infinity, which stands for a chance of exactly 0."""
    return np.where(np.isinf(numbers), 0, numbers)
