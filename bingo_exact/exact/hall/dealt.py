"""The real game: several bands, and finitely many cards that all hear the same balls.

Each sum that a plan wants goes to the first of `STRATEGIES` that takes it. The choice depends on the sum, the hall and
the plan's numbers of cards, and never on what was asked before.

>>> from bingo_exact.reading.halls import read_hall
>>> from bingo_exact.exact import hall_sums
>>> type(Dealt(read_hall({"cards": 100})).strategy(Sum(Over.STEPS, hall_sums.winners(100)))).__name__
'ByState'
"""

from decimal import Decimal

from ...arithmetic.interval import Interval
from ...arithmetic.precision import DOUBLES, Number, Precision, is_zero
from ...arithmetic.value import Value
from ...model.hall import Hall
from .. import cost
from ..cost import Prices, merged
from ..terms import Over
from ..timeline import Sum, Sums, Timeline
from . import pricing
from .cache import LIKELY_NOBODY, HallCache, cache_of, with_any_cards
from .passes import Job, Passes
from .strategies.by_state import ByState
from .strategies.general import Strategy
from .strategies.many_sizes import ManySizes
from .strategies.run_of_winners import RunOfWinners
from .strategies.whole_law import WholeLaw

STRATEGIES: tuple[type[Strategy], ...] = (ByState, RunOfWinners, ManySizes, WholeLaw, Strategy)
_DIGITS_IN_DOUBLES = 12  # doubles usually settle so many


class Dealt(Timeline):
    def __init__(self, hall: Hall, passes: Passes | None = None) -> None:
        super().__init__(hall)
        self._hall_of_any_size = with_any_cards(hall)
        self.first, self.last = max(self.first, self._cache.hall.ending.fewest), hall.game.balls
        self._passes, self._strategies = passes or Passes(), dict[Sum, Strategy]()
        self._of_nobody = self.strategy(self._nobody)

    @property
    def _cache(self) -> HallCache:
        return cache_of(self._hall_of_any_size)  # not kept here, or an old answer would hold its arrays

    def strategy(self, wanted: Sum) -> Strategy:
        if wanted not in self._strategies:
            job = Job(self.hall, *wanted, self._passes)
            self._strategies[wanted] = next(kind(job) for kind in STRATEGIES if kind.takes(job))
        return self._strategies[wanted]

    def prepare(self, sums: Sums, precision: Precision) -> Prices:
        if not precision.exact:
            precision = DOUBLES if precision.digits <= _DIGITS_IN_DOUBLES else Precision.at_least(precision.digits)
        return merged(
            self.strategy(wanted).prepare(self._calls(wanted, calls, precision), precision)
            for wanted, calls in sums.items()
        )

    def _calls(self, wanted: Sum, calls: set[int] | None, precision: Precision) -> list[int]:
        """Of the calls at which a sum is wanted, those that are likely to need any work."""
        last = self.last
        if wanted == self._anybody:
            last = pricing.last_early_call(self.hall, precision)
        elif calls is None:
            last = pricing.last_call(self.hall, self.strategy(wanted).job.over, precision)
        is_over_steps = wanted.over is not Over.STATES  # the first step comes after the called balls
        first = max(self.first, self.hall.start + is_over_steps)
        return [call for call in range(first, last + 1) if calls is None or call in calls]

    def _above(self, t: int, precision: Precision) -> Number:
        quick = self._of_nobody.total(t, DOUBLES)
        return quick if precision == DOUBLES or is_zero(quick) else self._of_nobody.total(t, precision)

    def _up_to(self, t: int, precision: Precision) -> Number:
        """While a win is unlikely, 1 - P(nobody) would lose digits, so its chance is summed directly."""
        if precision.exact or Interval.of(self._above(t, DOUBLES)).low < LIKELY_NOBODY:
            return 1 - self._above(t, precision)
        return self.strategy(self._anybody).total(t, precision)

    def mean(self) -> Value:
        return Value(self._mean)

    def _mean(self, precision: Precision) -> Number:
        """The mean is the total of P(nobody by t) over all calls."""
        total = self._of_nobody.quick_total_of_all_calls() if precision == DOUBLES else None
        return self._moment(1, 0, precision) if total is None else total

    def over_states(self, wanted: Sum, call: int, precision: Precision) -> Number:
        return self.strategy(wanted).total(call, precision)

    def ending(self, wanted: Sum, call: int, precision: Precision) -> Number:
        can_end = call >= self.first and not is_zero(self.above(call - 1, DOUBLES))
        return self.strategy(wanted).total(call, precision) if can_end else 0

    def endings(self, wanted: Sum, most: int | float, precision: Precision) -> Number:
        if precision != DOUBLES:
            self._check_price(self.strategy(wanted), precision)
        elif (total := self.strategy(wanted).quick_total_of_all_calls()) is not None:
            return total
        return super().endings(wanted, most, precision)

    def _check_price(self, strategy: Strategy, precision: Precision) -> None:
        """Refuse precise work that is too much. It may not have been planned, as when one digit is in doubt."""
        least = 0 if precision.exact else Decimal(1).scaleb(-precision.digits)
        calls = [t for t in range(self.first, self.last) if Interval.of(self.above(t, DOUBLES)).high > least]
        cost.check_hall(pricing.cost_of(strategy.job, calls, precision).powers, precision)

    @property
    def is_even(self) -> bool:
        return self._cache.is_even
