"""The mean number of winners, and the chance of just one, with no steps listed.

Both are linear in a card's chance to be completed by the ball. So the ball's band can be averaged first, and what is
left is a sum over the states, which are several times fewer than the steps:

    mean winners on call t = n · Σ over the states after t - 1:  weight · P(the NEXT ball completes a card) · live^(n-1)
    one winner on call t   = n · Σ over the states after t:      weight · P(the LAST ball completed a card) · live^(n-1)
"""

from collections.abc import Collection

from ....arithmetic.precision import Number, Precision
from ... import hall_sums
from ...cost import Prices
from ...terms import LAST, NEXT, Over
from ..cache import cache_of, with_any_cards
from ..passes import Job
from .general import Strategy
from .many_sizes import ManySizes


class ByState(Strategy):
    def __init__(self, job: Job) -> None:
        super().__init__(job)
        ball = NEXT if job.formula == hall_sums.winners(self.cards) else LAST
        self._calls_before = int(ball == NEXT)  # the states that are summed are so many calls before the win
        over_states = job._replace(over=Over.STATES, formula=hall_sums.one_more(ball, self.cards - 1))
        self._one_card = ManySizes(over_states) if ManySizes.takes(over_states) else Strategy(over_states)
        self.job = over_states

    @staticmethod
    def takes(job: Job) -> bool:
        hall, n = job.hall, int(job.hall.cards)
        if job.over is not Over.STEPS or hall.known:
            return False
        if not cache_of(with_any_cards(hall)).tallies:  # from which the pivots come
            return False
        is_fresh = not hall.called  # or a marked cell's ball would not be as likely as another's to be the last
        return job.formula == hall_sums.winners(n) or (is_fresh and job.formula == hall_sums.exactly(1, n))

    def total(self, call: int, precision: Precision) -> Number:
        return self.cards * self._one_card.total(call - self._calls_before, precision)

    def quick_total_of_all_calls(self) -> Number | None:
        total = self._one_card.quick_total_of_all_calls()
        return None if total is None else self.cards * total

    def prepare(self, calls: Collection[int], precision: Precision) -> Prices:
        return self._one_card.prepare([call - self._calls_before for call in calls], precision)
