"""The work on a dealt hall that serves every number of cards: counting a card's markings, and listing the cases.

>>> from bingo_exact.reading.questions import read_hall
>>> cache_of(read_hall({})).listing(Over.STATES).size  # 75-ball's 16^5 states, after symmetry
149056
"""

import math
from bisect import bisect_left
from functools import cache, cached_property, lru_cache, partial

from ...arithmetic.precision import DOUBLES, LONG_DOUBLES, Precision
from ...model.hall import Hall
from ..card.called import dealt_card
from ..card.my_cards import PrintedCards
from ..card.tally import RACE_GAINS, band_race_pivots, band_tally, pivots, pools
from ..terms import DEALT, KNOWN, Over
from .cases import Listing, check_listing, fold, list_states, list_steps
from .sides import Gains
from .square import is_swept, list_square
from .strips import list_strips
from .trades import alike_bands, mirrored

LIKELY_NOBODY = 0.98  # while nobody has won with more than this chance, the chance of a win is summed directly
_NEGLIGIBLE = 40  # e^-40 of games
_CHEAP = 2_000_000  # cases, of which it is not worth asking how many matter


class HallCache:
    def __init__(self, hall: Hall) -> None:
        self.hall = hall
        # Two kinds of card need no tally.
        self._lister = list_strips if hall.game.card_is_strip else list_square if is_swept(hall) else None
        self.race_pivots = cache(partial(band_race_pivots, hall))
        if self._lister:
            self.tallies, self._listings = {}, {Over.STATES: self._lister(hall, Over.STATES)}
            return
        self.tallies = {DEALT: band_tally(hall)}
        if hall.known:
            self._printed = PrintedCards(hall, pools(hall))
            check_listing(self.tallies[DEALT], self._printed.bands)
            self.tallies[KNOWN] = self._printed.tally
        self._axes = fold(self.tallies)
        self._listings = {Over.STATES: list_states(self.tallies, self._axes)}

    def listing(self, over: Over) -> Listing:
        if over not in self._listings:
            self._listings[over] = self._lister(self.hall, over) if self._lister else self._steps(over)
        return self._listings[over]

    def _steps(self, over: Over) -> Listing:
        if over is Over.RACE_STEPS:
            orbits = alike_bands(self.hall, self.tallies[DEALT].bands)
        elif over is Over.SHARED_STEPS:  # the printed cards' tally may have symmetries that their pivots lack
            orbits = [[band] for band in range(len(self._printed.bands))]
        else:
            orbits = [orbit for axis in self._axes for orbit in axis.orbits()]
        return list_steps(self.tallies, orbits, partial(self._gains, over))

    def _gains(self, over: Over, band: int) -> Gains:
        if over is Over.RACE_STEPS:
            return {(DEALT, name): counts for name, counts in zip(RACE_GAINS, self.race_pivots(band))}
        if over is Over.SHARED_STEPS:
            together = {(KNOWN, name): counts for name, counts in self._printed.together(band).items()}
            return {(DEALT, "gain"): pivots(self.tallies[DEALT].wins, band), **together}
        return {(group, "gain"): pivots(tally.wins, band) for group, tally in self.tallies.items()}

    @cached_property
    def is_even(self) -> bool:
        if self._lister:
            return False
        bands = self.tallies[DEALT].bands
        self.listing(Over.RACE_STEPS)
        gains = (self.race_pivots(band) for band, *_ in alike_bands(self.hall, bands) if bands[band].slots)
        return all((first == second).all() for first, second, _ in gains) or mirrored(self.hall, bands)

    @cached_property
    def _one_card(self) -> list[float]:
        card = dealt_card(Hall(self.hall.game, self.hall.ending))
        return [float(card.won(call)) for call in range(self.hall.game.balls)]

    def _call_after(self, start: int, fall: float) -> int:
        """The first call by which one card's chance not to have won is e^fall times less than it was at `start`."""
        won = self._one_card[min(start, len(self._one_card) - 1)]
        call = bisect_left(self._one_card, won - (1 - won) * math.expm1(-fall))
        return min(max(start + 1, call), self.hall.game.balls)

    def last_call(self, hall: Hall, over: Over, precision: Precision) -> int:
        """A guess at the last call that a sum over all calls will visit. It sets prices, and changes no result."""
        if precision.exact or self._is_cheap(over, precision):
            return hall.game.balls
        if precision in (DOUBLES, LONG_DOUBLES):
            # Long games are those with unlucky counts, in which n cards are about as slow as 2.5 √n independent ones.
            return self._call_after(hall.start, _NEGLIGIBLE / min(hall.cards, 2.5 * math.sqrt(hall.cards)))
        # A precise sum leaves out each case that is too small: here, the call's typical one.
        return self._call_after(hall.start, precision.digits * math.log(10) / hall.cards)

    def last_early_call(self, hall: Hall, precision: Precision) -> int:
        """About the last call by which nobody has won with the chance `LIKELY_NOBODY`."""
        if precision.exact:  # fractions lose nothing by subtracting
            return -1
        if self._is_cheap(Over.STATES, precision):
            return hall.game.balls // 4
        return self._call_after(len(hall.called), -math.log(LIKELY_NOBODY) / hall.cards) - 1

    def _is_cheap(self, over: Over, precision: Precision) -> bool:
        return precision in (DOUBLES, LONG_DOUBLES) and self.listing(over).size <= _CHEAP


cache_of = lru_cache(maxsize=4)(HallCache)
