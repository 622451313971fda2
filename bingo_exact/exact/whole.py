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
        totals, starts, lengths = side.counts.runs()  # each [run]
        self._shares, self._weights = side.shares[:, None], side.counts.weights  # a state's weight is their product
        self._tops = np.empty((len(self._shares), len(starts)))  # [open count, run]: the greatest log A
        self._logs = np.empty((len(self._shares), len(self._weights)))  # [open count, state]: log A, less its top
        for (won, live), tops, logs in zip(side.rows(DEALT), self._tops, self._logs):
            np.negative(np.log1p(np.divide(won, live, out=won), out=won), out=won)
            np.maximum.reduceat(won, starts, out=tops)
            np.subtract(won, np.where(tops > -np.inf, tops, 0).repeat(lengths), out=logs)
        self._blocks = np.union1d(starts, np.arange(0, len(self._weights), bounds.BLOCK))  # where each starts
        self._runs = np.searchsorted(self._blocks, starts)  # the first block of each
        self._opens = np.arange(len(self._logs))[:, None]
        self._calls = self._opens + totals  # [open count, run]
        self._out_of = side.sets_of_balls()  # [call]
        self._error = bounds.of_chance(side.roundings)
        self._additions = int(lengths.max()) // bounds.BLOCK + len(self._logs)

    @np.errstate(divide="ignore", invalid="ignore")
    def nobody(self, cards: int) -> Sums:
        """By the number of further balls."""
        blocks, terms = np.empty((len(self._logs), len(self._blocks))), np.empty_like(self._weights)
        for logs, row in zip(self._logs, blocks):  # a row at a time stays in the processor's cache
            np.exp(np.maximum(np.multiply(logs, float(cards), out=terms), FLOOR, out=terms), out=terms)
            np.add.reduceat(np.multiply(terms, self._weights, out=terms), self._blocks, out=row)
        sums = np.add.reduceat(blocks, self._runs, axis=1) * self._shares  # [open count, run]
        shape = len(sums), len(self._out_of)  # [open count, call]
        tops, by_call = np.full(shape, -np.inf), np.zeros(shape)
        tops[self._opens, self._calls], by_call[self._opens, self._calls] = cards * self._tops, sums
        top = tops.max(axis=0)
        scales = np.exp(tops - np.nan_to_num(top, neginf=0))
        logs = top + np.log((scales * by_call).sum(axis=0) / self._out_of)
        return Sums(logs, bounds.of_powers(np.nan_to_num(logs, neginf=0), self._error, 0, self._additions))
