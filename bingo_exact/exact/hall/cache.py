"""A cache of the work on a dealt hall that serves every number of cards: its card's tally, and its cases.

>>> from bingo_exact.reading.halls import read_hall
>>> cache_of(read_hall({})).listing(Over.STATES).size  # 75-ball's 16^5 states, after symmetry
149056
"""

from dataclasses import replace
from functools import cache, cached_property, lru_cache, partial

from ...model.hall import Hall
from ..card.my_cards import PrintedCards
from ..card.tally import RACE_GAINS, band_race_pivots, band_tally, pivots, pools
from ..terms import DEALT, KNOWN, Over
from .cases import Listing, check_listing, fold, list_states, list_steps
from .sides import Gains
from .square import is_swept, list_square
from .strips import list_strips
from .trades import alike_bands, mirrored

LIKELY_NOBODY = 0.98  # while nobody has won with more than this chance, the chance of a win is summed directly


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


cache_of = lru_cache(maxsize=4)(HallCache)


@lru_cache(maxsize=4096)
def with_any_cards(hall: Hall) -> Hall:
    """Stands for all the halls that have the same states: those that differ only in how many cards play.

    It has two cards, the fewest that depend on one another.
    """
    return replace(hall, cards=2, mine=0, none_by=0)


def listing_of(hall: Hall, over: Over) -> Listing:
    """Do not store it, or an old answer would hold its arrays."""
    return cache_of(with_any_cards(hall)).listing(over)
