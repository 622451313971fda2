"""One hall at many numbers of cards, as in a table.

The halls have the same states, and differ only in the power to which a card's chance is raised. So each call's sums
for all the sizes are made at once, by `powers`, and are added over the calls as arrays.
"""

import math
from collections.abc import Collection, Iterable
from functools import lru_cache

import numpy as np

from ....arithmetic.arrays import Array
from ....arithmetic.interval import Interval
from ....arithmetic.precision import DOUBLES, Number, Precision
from ....model.hall import Hall
from ....progress import advance
from ... import bounds, cost, hall_sums
from ...cost import Prices
from ...terms import NEXT, Over
from ..cache import listing_of
from ..passes import Job
from ..pricing import prices_of
from .general import Strategy
from .powers import Exponents, LogSums, sums_of_powers

_WINDOW = 16  # calls at a time, for a hall that is listed in pieces
_FEWEST = 4  # numbers of cards that are worth summing together
_NEGLIGIBLE = 1e-18  # of games, in a mean
_CLOSE = 1e-9  # a chance with a wider bound is left to the general way


class ManySizes(Strategy):
    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self._all = _all_sizes(self.hall_of_any_size, job.passes.sizes(job.hall))
        self._place, self._one_more = self._all.places[self.cards], job.formula.weight is not None

    @staticmethod
    def is_one_of_many(job: Job) -> bool:
        sizes = job.passes.sizes(job.hall)
        return len(sizes) >= _FEWEST and job.hall.cards in sizes and not job.hall.known

    @staticmethod
    def takes(job: Job) -> bool:
        n = int(job.hall.cards)
        return ManySizes.is_one_of_many(job) and job.formula in (hall_sums.nobody(n), hall_sums.one_more(NEXT, n - 1))

    def total(self, call: int, precision: Precision) -> Number:
        if precision == DOUBLES:
            log, error = (float(each[self._place]) for each in self._all.at(call, self._one_more))
            if error < _CLOSE:
                return Interval.exp(log, error) if log > -math.inf else 0
        return super().total(call, precision)

    def quick_total_of_all_calls(self) -> Number | None:
        if self.job.hall.start:
            return None
        total, error = (float(each[self._place]) for each in self._all.over_all_calls(self._one_more))
        return Interval.between(math.nextafter(total - error, 0), math.nextafter(total + error, math.inf))

    def prepare(self, calls: Collection[int], precision: Precision) -> Prices:
        if precision != DOUBLES:
            return super().prepare(calls, precision)
        powers = self._all.exponents[self._one_more].powers  # for all the sizes, as one group
        return prices_of(self.job, calls, precision, powers, group=(self._all, self._one_more))


class AllSizes:
    """The chance that nobody has won, or with `one_more`, `hall_sums.one_more` for the next ball, for each size."""

    def __init__(self, hall: Hall, sizes: Iterable[int]) -> None:
        self._hall, self._sizes = hall, sorted(sizes)
        self.places = {size: place for place, size in enumerate(self._sizes)}
        self.exponents = {False: Exponents(self._sizes), True: Exponents([size - 1 for size in self._sizes])}
        self._sums: dict[tuple[int, bool], LogSums] = {}
        self._totals: dict[bool, tuple[Array, Array]] = {}

    @np.errstate(divide="ignore", invalid="ignore")
    def at(self, call: int, one_more: bool = False) -> LogSums:
        if (call, one_more) not in self._sums:
            listing, sums = listing_of(self._hall, Over.STATES), dict[int, LogSums]()
            calls = range(call, min(call + (1 if listing.is_held else _WINDOW), self._hall.game.balls + 1))
            for each, cases in listing.blocks(calls):
                weights = cases.weights * cases.parts[NEXT, "gain"] if one_more else cases.weights
                part = sums_of_powers(weights, cases.log(hall_sums.LIVE), cases.error, self.exponents[one_more])
                sums[each] = sums[each].plus(part) if each in sums else part
                advance(cost.of_float_powers(len(weights) * self.exponents[one_more].powers, DOUBLES))
            self._sums |= {(each, one_more): part for each, part in sums.items()}
        return self._sums[call, one_more]

    def over_all_calls(self, one_more: bool) -> tuple[Array, Array]:
        """The totals, and their absolute errors."""
        if one_more not in self._totals:
            self._totals[one_more] = self._added_up(one_more)
        return self._totals[one_more]

    def _added_up(self, one_more: bool) -> tuple[Array, Array]:
        totals, errors, balls = np.zeros(len(self._sizes)), np.zeros(len(self._sizes)), self._hall.game.balls
        for call in range(balls):
            logs, log_errors = self.at(call, one_more)
            totals += (terms := np.exp(logs))
            errors += terms * bounds.of_added_exponential(log_errors, balls)
            # What is left is at most every card winning, or every ball being called, in the games that go on.
            going_on = self.at(call).upper_bounds()
            tail, scale = (going_on, self._sizes[-1]) if one_more else (going_on * balls, 1)
            if tail.max() * scale < _NEGLIGIBLE:
                return totals, errors + tail
        return totals, errors


_all_sizes = lru_cache(maxsize=4)(AllSizes)
