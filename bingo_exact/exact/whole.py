"""The chance that nobody has won, for every call of a small hall at once.

Its states form a table, with a row for each count of the open band and a column for each state of the other bands.
The columns are sorted by their total, so each row is a few runs, and a call is a diagonal of runs. That spares the
kernel's work for each call, which is most of a small hall's.
"""

import numpy as np

from . import bounds
from .kernel import FLOOR
from .powers import Sums
from .sides import Side
from .terms import DEALT


class WholeLaw:
    @np.errstate(divide="ignore", invalid="ignore")
    def __init__(self, side: Side) -> None:
        weights, (won, live) = side.table(DEALT)
        logs = np.divide(won, live, out=won)
        np.negative(np.log1p(logs, out=logs), out=logs)
        totals, starts, lengths = side.counts.runs()
        self._tops = np.maximum.reduceat(logs, starts, axis=1)
        logs -= np.nan_to_num(self._tops, neginf=0).repeat(lengths, axis=1)
        self._logs, self._weights = logs, np.multiply(weights, live > 0, out=weights)
        self._blocks = np.union1d(starts, np.arange(0, logs.shape[1], bounds.BLOCK))
        self._runs = np.searchsorted(self._blocks, starts)
        self._opens, self._calls = np.arange(len(logs))[:, None], np.add.outer(np.arange(len(logs)), totals)
        self._out_of = side.sets_of_balls()
        self._error, self._additions = bounds.of_chance(side.roundings), int(lengths.max()) // bounds.BLOCK + len(logs)

    @np.errstate(divide="ignore", invalid="ignore")
    def nobody(self, cards: int) -> Sums:
        """By the number of further balls."""
        terms = np.multiply(self._logs, float(cards))
        np.exp(np.maximum(terms, FLOOR, out=terms), out=terms)
        terms *= self._weights
        sums = np.add.reduceat(np.add.reduceat(terms, self._blocks, axis=1), self._runs, axis=1)
        by_call = np.zeros((2, len(terms), len(self._out_of)))
        by_call[0] = -np.inf
        by_call[:, self._opens, self._calls] = cards * self._tops, sums
        top = by_call[0].max(axis=0)
        scales = np.exp(by_call[0] - np.nan_to_num(top, neginf=0))
        logs = top + np.log((scales * by_call[1]).sum(axis=0) / self._out_of)
        return Sums(logs, bounds.of_powers(np.nan_to_num(logs, neginf=0), self._error, 0, self._additions))
