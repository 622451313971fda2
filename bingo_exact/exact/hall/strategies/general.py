"""The general way to work out a sum over a dealt hall: call by call, over the blocks of its cases.

This class is also the base of the faster strategies. Each says which sums it `takes`, and overrides what it
does better. Whatever it leaves, such as a precise sum, is done here.
"""

from collections.abc import Collection, Hashable, Sequence
from functools import lru_cache

from ....arithmetic.precision import LONG_DOUBLES, Number, Precision
from ....model.hall import Hall
from ...cost import Prices
from ...terms import Formula, Over
from .. import kernel
from ..cache import listing_of, with_any_cards
from ..cases import Listing
from ..passes import Job, PlannedSum
from ..pricing import check_long_doubles, prices_of


@lru_cache(maxsize=8192)
def _totals(strategy: str, hall: Hall, over: Over, formula: Formula) -> dict[tuple[int, Precision], Number]:
    """A table for `Passes` to fill, by call and precision. Every plan can use it, as it depends on these alone."""
    return {}


class Strategy:
    def __init__(self, job: Job) -> None:
        self.job, self.cards, self.hall_of_any_size = job, int(job.hall.cards), with_any_cards(job.hall)
        self.totals = _totals(type(self).__name__, self.hall_of_any_size, job.over, job.formula)
        self.group_key: Hashable = job.formula
        self.powers: float = job.formula.powers

    @staticmethod
    def takes(job: Job) -> bool:
        return True

    def total(self, call: int, precision: Precision) -> Number:
        if (call, precision) not in self.totals:
            self.job.passes.run(self, call, precision)
        return self.totals[call, precision]

    def quick_total_of_all_calls(self) -> Number | None:
        """None, unless there is a faster way than adding up the calls."""
        return None

    def listing(self, precision: Precision) -> Listing:
        """The cases to go through: in long doubles for `LONG_DOUBLES`, where those serve, and otherwise in doubles."""
        listing = listing_of(self.job.hall, self.job.over)
        if precision != LONG_DOUBLES or not kernel.HAS_LONG_DOUBLES or self.job.formula.has_share:
            return listing
        check_long_doubles(listing)
        return listing.in_long_doubles

    def of_block(self, group: Sequence[PlannedSum], cases: kernel.Cases, precision: Precision) -> list[Number]:
        """The total of each sum of a group, over one block of cases."""
        return [kernel.total(each.job.formula, cases, precision) for each in group]

    def prepare(self, calls: Collection[int], precision: Precision) -> Prices:
        """Join the plan's passes at these calls, and give the price of each part of the work."""
        self.job.passes.expect(self, calls)
        return prices_of(self.job, calls, precision, self.powers, self.group_key)
