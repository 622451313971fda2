"""The chances of 2, 3, 4, ... winners, each from the one before.

A case's term for k winners is gain^k · live^(n-k). Multiplying it by the odds gain / live gives the term for k + 1,
which costs much less than a power. Runs start at fixed values of k, so no chance depends on which others are asked for.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import islice, repeat

import numpy as np

from ....arithmetic.interval import Interval
from ....arithmetic.precision import Number, Precision
from ... import bounds, hall_sums
from ...terms import Formula, Term
from .. import kernel
from ..passes import Job, PlannedSum
from .general import Strategy

_RUN = 24  # numbers of winners
_MULTIPLICATION = 0.2  # of a power
_LEAST_SUM = 1e-270  # below this, the terms that were raised to the kernel's floor might matter


def _winners_in(formula: Formula) -> int:
    """The k, if this formula is `hall_sums.exactly`."""
    return formula.terms[0].choose[1] if formula.terms else 0


class RunOfWinners(Strategy):
    def __init__(self, job: Job) -> None:
        super().__init__(job)
        k = _winners_in(job.formula)
        self._start = k - (k - 2) % _RUN
        self.group_key = self.cards, self._start
        self.powers += (k - self._start) * _MULTIPLICATION

    @staticmethod
    def takes(job: Job) -> bool:
        k, n = _winners_in(job.formula), int(job.hall.cards)
        return 2 <= k < n and job.formula == hall_sums.exactly(k, n)

    def of_block(self, group: Sequence[PlannedSum], cases: kernel.Cases, precision: Precision) -> list[Number]:
        places = [_winners_in(each.job.formula) - self._start for each in group]
        first = hall_sums.exactly(self._start, self.cards).terms[0]
        run = list(islice(successive_sums(first, cases), max(places) + 1)) if cases.serve(precision) else []
        return [
            kernel.scaled(each.job.formula.terms[0], run[place], precision)
            if place < len(run)
            else kernel.total(each.job.formula, cases, precision)
            for each, place in zip(group, places)
        ]


def successive_sums(term: Term, cases: kernel.Cases) -> Iterator[Number]:
    """The sum of a term's factors, then of those times gain/live, times (gain/live)², and so on.

    The term must keep a positive power of `live` throughout. The run ends when its sums come too near underflow.
    """
    shifted, top = kernel.over_largest(kernel.in_floats(term, cases))
    if top == -math.inf:
        yield from repeat(0)  # for ever
    live = cases.value(hall_sums.LIVE)
    odds = np.divide(cases.value(hall_sums.GAIN), live, out=np.zeros_like(live), where=live > 0)
    largest = odds.max()  # above 0, as the term has the gain for a factor and is not 0
    odds /= largest  # so that what was lost to the floor never grows
    further, size = 0, kernel.add_up(shifted)
    while not further or size > _LEAST_SUM:
        log_sum = kernel.add_up(np.array([top, further * np.log(largest), np.log(size)]))
        error = bounds.of_log_sum(float(log_sum), cases.error) + bounds.of_run(further, float(largest), cases.error)
        yield Interval.exp(log_sum, cases.fineness * error)
        shifted *= odds
        further, size = further + 1, kernel.add_up(shifted)
