"""A real hall: several bands, and finitely many cards that all hear the same balls."""

from collections.abc import Callable, Collection
from dataclasses import replace
from decimal import Decimal
from functools import cache, cached_property, lru_cache, partial

from ..arithmetic.interval import Interval
from ..arithmetic.precision import QUICK, Number, Precision, is_zero
from ..model.hall import Hall
from . import formulas, kernel
from .cases import Gains, Listing, check_listing, fold, list_states, list_steps
from .cost import check_cost
from .kernel import Cases
from .printed import PrintedCards
from .tally import RACE_GAINS, band_race_pivots, band_tally, pivots, pools
from .terms import DEALT, KNOWN, Formula, Over
from .timeline import Timeline
from .trades import alike_bands, mirrored

QUICK_DIGITS = 10  # so many are tried by the quick bound before any price is asked
_FIRST_RUN = 16  # the numbers of winners worked out on the first visit to a call
_LONGEST_RUN = 200
_LIKELY = 0.98  # while nobody has won with more than this chance, the chance of a win is summed directly


class Shared:
    """The work that serves every number of cards."""

    def __init__(self, hall: Hall) -> None:
        self.hall = hall
        self.tallies = {DEALT: band_tally(hall)}
        if hall.known:
            self._printed = PrintedCards(hall, pools(hall))
            check_listing(self.tallies[DEALT], self._printed.bands)
            self.tallies[KNOWN] = self._printed.tally
        self._axes = fold(self.tallies)
        self._listings = {Over.STATES: list_states(self.tallies, self._axes)}
        self.race_pivots = cache(partial(band_race_pivots, hall))

    def listing(self, over: Over) -> Listing:
        if over not in self._listings:
            if over is Over.RACE_STEPS:
                orbits = alike_bands(self.hall, self.tallies[DEALT].bands)
            elif over is Over.SHARED_STEPS:  # the printed cards' tally may have symmetries that their pivots lack
                orbits = [[band] for band in range(len(self._printed.bands))]
            else:
                orbits = [orbit for axis in self._axes for orbit in axis.orbits()]
            self._listings[over] = list_steps(self.tallies, orbits, partial(self._gains, over))
        return self._listings[over]

    def _gains(self, over: Over, band: int) -> Gains:
        if over is Over.RACE_STEPS:
            return {(DEALT, name): counts for name, counts in zip(RACE_GAINS, self.race_pivots(band))}
        if over is Over.SHARED_STEPS:
            together = {(KNOWN, name): counts for name, counts in self._printed.together(band).items()}
            return {(DEALT, "gain"): pivots(self.tallies[DEALT].wins, band), **together}
        return {(group, "gain"): pivots(tally.wins, band) for group, tally in self.tallies.items()}

    @cached_property
    def is_even(self) -> bool:
        bands = self.tallies[DEALT].bands
        self.listing(Over.RACE_STEPS)
        gains = (self.race_pivots(band) for band, *_ in alike_bands(self.hall, bands) if bands[band].slots)
        return all((first == second).all() for first, second, _ in gains) or mirrored(self.hall, bands)


shared = lru_cache(maxsize=4)(Shared)


class Dealt(Timeline):
    def __init__(self, hall: Hall) -> None:
        super().__init__(hall)
        self._any_size = replace(hall, cards=2, mine=0, none_by=0)
        self.first, self.last = max(self.first, self.shared.hall.ending.fewest), hall.game.balls
        self._sums: dict[tuple[Formula, int, Precision], Number] = {}
        self._quick_above: dict[int, Number] = {}
        self._finest: dict[int, int] = {}

    @property
    def shared(self) -> Shared:
        return shared(self._any_size)  # looked up each time, so that a kept answer does not keep the large arrays

    def _total(self, over: Over, formula: Formula, call: int, precision: Precision) -> Number:
        if (key := (formula, call, precision)) not in self._sums:
            self._sums[key] = kernel.total(formula, self.shared.listing(over).at(call), precision)
        return self._sums[key]

    def _above(self, t: int, precision: Precision) -> Number:
        if t not in self._quick_above:
            self._quick_above[t] = kernel.total(self._nobody, self.shared.listing(Over.STATES).at(t), QUICK)
        if precision == QUICK or is_zero(self._quick_above[t]):
            return self._quick_above[t]
        if not precision.exact:  # work already done to more digits serves for fewer
            self._finest[t] = max(precision.digits, self._finest.get(t, 0))
            precision = Precision(self._finest[t])
        return self._total(Over.STATES, self._nobody, t, precision)

    def _up_to(self, t: int, precision: Precision) -> Number:
        if precision.exact or Interval.of(self._above(t, QUICK)).low < _LIKELY:
            return 1 - self._above(t, precision)
        anybody = formulas.anybody(self.hall.unknown, known=self.hall.known is not None)
        return self._total(Over.STATES, anybody, t, precision)

    def _can_end_on(self, call: int) -> bool:
        return call >= self.first and not is_zero(self.above(call - 1, QUICK))

    def ending(self, over: Over, formula: Formula, call: int, precision: Precision) -> Number:
        if not self._can_end_on(call):
            return 0
        if precision == QUICK and (formula, call, QUICK) not in self._sums and not self.shared.listing(over).is_kept:
            self._visit(over, formula, call)
        return self._total(over, formula, call, precision)

    def _visit(self, over: Over, asked: Formula, call: int) -> None:
        """Listing a large hall's steps costs more than summing them, so one visit also answers what usually follows."""
        cases, n = self.shared.listing(over).at(call), int(self.hall.cards)
        race = [formulas.first(n), formulas.second(n), formulas.tie(n)]
        for formula in race if asked in race else [asked]:
            self._sums[formula, call, QUICK] = kernel.total(formula, cases, QUICK)
        if asked == formulas.winners(n):
            self._run(range(1, _FIRST_RUN + 1), call, cases)

    def exactly(self, k: int, call: int, precision: Precision) -> Number:
        """A k that follows one already asked for starts a run, as a whole list is then likely to be wanted."""
        n = int(self.hall.cards)
        fresh = (formulas.exactly(k, n), call, QUICK) not in self._sums
        follows = k == 1 or (formulas.exactly(k - 1, n), call, QUICK) in self._sums
        if precision == QUICK and fresh and follows and k < n and self._can_end_on(call):
            length = min(max(_FIRST_RUN, 2 * k), _LONGEST_RUN)
            self._run(range(k, k + length), call, self.shared.listing(Over.STEPS).at(call))
        return super().exactly(k, call, precision)

    def _run(self, ks: range, call: int, cases: Cases) -> None:
        """The quick chances of these numbers of winners, short of all the cards, as far as one run gets."""
        n = int(self.hall.cards)
        wanted = [formulas.exactly(k, n) for k in ks if k < n]
        for formula, part in zip(wanted, kernel.run(wanted[0].terms[0], formulas.GAIN, formulas.LIVE, cases)):
            self._sums.setdefault((formula, call, QUICK), kernel.scaled(formula.terms[0], part, QUICK))

    def overall(
        self, over: Over, term: Callable[[int, Precision], Number], cap: int | float, precision: Precision
    ) -> Number:
        """A precise sum is priced first, as one may be asked for by a digit that is in doubt.

        About as large a share of the steps will matter as of the states, and each costs twice as much.
        """
        if precision != QUICK:
            states, least = self.shared.listing(Over.STATES), Decimal(1).scaleb(-precision.digits)
            calls = range(self.first, self.last)
            calls_that_matter = [t for t in calls if precision.exact or Interval.of(self.above(t, QUICK)).high > least]
            kept = sum(len(kernel.screen(self._nobody.terms[0], states.at(t), precision)[0]) for t in calls_that_matter)
            self._check_cost(2 * self.shared.listing(over).size * kept // states.size, precision)
        return super().overall(over, term, cap, precision)

    def _check_cost(self, terms: int, precision: Precision) -> None:
        if printed := self.shared.tallies.get(
            KNOWN
        ):  # its whole tally is gone through in Python's integers at each call
            terms = 3 * terms + 20 * printed.wins.size * self.last
        check_cost(terms, int(self.hall.cards), self.shared.tallies[DEALT].deals, precision)

    @property
    def is_even(self) -> bool:
        return self.shared.is_even

    def afford(self, sums: Collection[tuple[Over, int]], precision: Precision) -> None:
        terms = sum(self.shared.listing(over).size * calls for over, calls in sums) // self.last
        if precision.exact or precision.digits > QUICK_DIGITS:
            self._check_cost(terms, precision)
