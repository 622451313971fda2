"""The general way to work out a sum over a dealt hall: call by call, over the blocks of its cases.

This class is also the interface of the faster strategies. Each says which sums it `takes`, overrides what it does
better, and prices that. Whatever it leaves, such as a precise sum, is done here.
"""

from collections.abc import Collection, Hashable, Sequence
from functools import lru_cache
from typing import NamedTuple

from ....arithmetic.precision import DOUBLES, LONG_DOUBLES, Number, Precision
from ....model.hall import Hall
from ... import cost
from ...terms import KNOWN, Formula, Over
from ...timeline import Prices
from .. import kernel
from ..cache import cache_of
from ..cases import Listing
from ..passes import Passes, any_size


class Job(NamedTuple):
    """One sum of a plan."""

    hall: Hall
    over: Over
    formula: Formula
    passes: Passes


@lru_cache(maxsize=8192)
def _totals(strategy: str, hall: Hall, over: Over, formula: Formula) -> dict[tuple[int, Precision], Number]:
    """A hall's totals by call and precision. They depend on these arguments alone, so every plan can use them."""
    return {}


class Strategy:
    def __init__(self, job: Job) -> None:
        self.hall, self.over, self.formula, self._passes = job
        self.any_size, self.cards = any_size(self.hall), int(self.hall.cards)
        self.totals = _totals(type(self).__name__, self.any_size, self.over, self.formula)
        self.group: Hashable = self.any_size, self.formula  # the sums of one group go to `of_block` together

    @staticmethod
    def takes(job: Job) -> bool:
        return True

    def total(self, call: int, precision: Precision) -> Number:
        if (call, precision) not in self.totals:
            self._passes.run(self, call, precision)
        return self.totals[call, precision]

    def quick_total_of_all_calls(self) -> Number | None:
        """None, unless there is a faster way than adding up the calls."""
        return None

    def listing(self, precision: Precision) -> Listing:
        """The cases to go through: in long doubles for `LONG_DOUBLES`, where those serve, and otherwise in doubles."""
        listing = cache_of(self.any_size).listing(self.over)  # not kept here, or an old answer would hold its arrays
        if precision != LONG_DOUBLES or not kernel.HAS_LONG_DOUBLES or self.formula.has_share:
            return listing
        cost.check_seconds(cost.of_wide_listing(listing.size * listing.parts), LONG_DOUBLES)
        return listing.wide

    def of_block(self, group: Sequence["Strategy"], cases: kernel.Cases, precision: Precision) -> list[Number]:
        """The total of each sum of a group, over one block of cases."""
        return [kernel.total(each.formula, cases, precision) for each in group]

    def prepare(self, calls: Collection[int], precision: Precision) -> Prices:
        """Join the plan's passes at these calls, and give the price of each part of the work."""
        self._passes.expect(self, calls)
        listing, prices = self.listing(DOUBLES), self._price_of_listing(calls)
        seconds = self.price_of_powers(listing.cases_at(calls), precision)
        if precision == DOUBLES and listing.is_kept:  # kept cases keep their logarithms, for the next sum
            prices[self.any_size, self.over, "logarithms"] = seconds * cost.LOGARITHMS
            seconds *= 1 - cost.LOGARITHMS
        if precision not in (DOUBLES, LONG_DOUBLES):
            owner = (self.any_size, self.over) if listing.keeps_counts else (self.any_size, self.formula)
            parts = 1 if self.over is Over.STATES and not self.formula.has_weight else 2
            prices[owner, "counts"] = parts * self._price_of_counts(calls, precision)
            prices[self.hall.game, "exact table"] = listing.exact_setup
        return prices | {(self.group, precision): seconds + len(calls) * cost.VISIT}

    def _price_of_listing(self, calls: Collection[int]) -> Prices:
        """Kept cases are listed once and for all, and others once for each plan."""
        listing = self.listing(DOUBLES)
        owner = self.any_size, self.over, None if listing.is_kept else self._passes.sizes(self.hall)
        prices: Prices = {owner: listing.cases_at(calls) * listing.parts * cost.LISTED}
        prices[self.hall.game, "table"] = listing.float_setup
        if self.formula.has_weight:  # one more part, whose sums over the other bands are made for all calls
            prices[owner, self.formula.terms[0].factors[0]] = listing.size * cost.LISTED
        return prices

    def price_of_powers(self, cases: float, precision: Precision) -> float:
        """Of summing the formula over so many cases, once they are listed."""
        if precision == LONG_DOUBLES and not kernel.HAS_LONG_DOUBLES:
            precision = Precision(LONG_DOUBLES.digits + 1)
        terms = cases * self.formula.powers
        if precision not in (DOUBLES, LONG_DOUBLES):
            if self.over is Over.STEPS and self.formula.powers == 2:  # `kernel` gathers the steps by their state
                terms = cases * cost.GATHERED
            if printed := cache_of(self.any_size).tallies.get(KNOWN):
                terms = cost.terms_beside_printed(terms, printed.wins.size * self.hall.game.balls)
        return cost.of_terms(terms, self.cards, self.listing(DOUBLES).deals, precision)

    def _price_of_counts(self, calls: Collection[int], precision: Precision) -> float:
        """Of counting one part exactly, in the cases that matter."""
        listing, last = self.listing(DOUBLES), cache_of(self.any_size).last_call(self.hall, self.over, precision)
        likely = listing.cases_at([call for call in calls if call <= last])
        return listing.price_of_exact(likely or min(listing.cases_at(calls), cost.LEAST_COUNTED), len(calls))
