"""One fresh card's chances call by call, as fractions. They are hypergeometric sums over its tally.

>>> both_of_two = Pooled(wins=[0, 0, 1], gains=dict, balls=4)
>>> both_of_two.won(call=3)
Fraction(1, 2)
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cached_property, lru_cache
from math import comb, perm

import numpy as np

from ...model.game import Game
from ...model.hall import Hall
from ...model.pattern import Pattern
from ..hall_sums import winning_deals
from ..terms import Over
from .tally import RACE_GAINS, card_wins, pivots, race_pivots, sweep_order

MAX_BALLS = 10_000


class CardChances(ABC):
    """The chances of one group's card, given the balls called so far."""

    deals: int  # about the size of their denominators

    @abstractmethod
    def won(self, call: int) -> Fraction:
        """The chance that it has won by this call."""

    @abstractmethod
    def split(self, call: int) -> dict[str, Fraction]:
        """The parts of its chance to be completed on this call, by pattern, or by how many printed cards."""

    def parts(self, over: Over, call: int, is_split: bool) -> dict[str, Fraction]:
        after = self.won(call)
        if over is Over.STATES:
            return {"won": after, "live": 1 - after}
        before = self.won(call - 1)
        gains = self.split(call) if is_split else {"gain": after - before}
        return {"won": before, "live": 1 - after, **gains}


class Pooled(CardChances):
    """Cells whose numbers are all still to come. Bands do not matter: the calls are any of the balls left."""

    def __init__(
        self, wins: list[int], gains: Callable[[], Mapping[str, list[int]]], balls: int, start: int = 0
    ) -> None:
        """`wins` counts the winning markings by their marks, and `gains` gives the pivots likewise."""
        self._wins, self._gains, self._balls, self._start = wins, gains, balls, start
        self.deals = perm(balls, len(wins) - 1)
        self._won: dict[int, Fraction] = {}

    def won(self, call: int) -> Fraction:
        if call not in self._won:
            self._won[call] = Fraction(winning_deals(self._wins, call - self._start, self._balls), self.deals)
        return self._won[call]

    def split(self, call: int) -> dict[str, Fraction]:
        """One given cell holds this call's ball, and the other cells are marked from among the other balls."""
        before, others = call - 1 - self._start, self._balls - 1
        return {name: Fraction(winning_deals(each, before, others), self.deals) for name, each in self._gains().items()}


class Fresh:
    """A fresh card's markings by their number of marks."""

    def __init__(self, hall: Hall) -> None:
        self._hall, self.cells = hall, sweep_order(hall.game, hall.patterns)
        self.wins = card_wins(hall.ending, self.cells)

    @cached_property
    def race_pivots(self) -> dict[str, list[int]]:
        counts = race_pivots(self._hall.pattern, self._hall.patterns[-1], [self.cells], 0)
        return {name: [int(ways) for ways in tally] for name, tally in zip(RACE_GAINS, counts)}

    @cached_property
    def chances(self) -> Pooled:
        return Pooled(self.wins, lambda: self.race_pivots, self._hall.game.balls)


@lru_cache(maxsize=256)
def _fresh(game: Game, pattern: Pattern, against: Pattern | None) -> Fresh:
    return Fresh(Hall(game, pattern, against=against))


def fresh_card(hall: Hall) -> Fresh:
    return _fresh(hall.game, hall.pattern, hall.against)


def winning_with(hall: Hall, call: int, marks: int) -> Fraction:
    """The chance that a fresh card first wins on this call, and then has so many marks."""
    card, cells, balls = fresh_card(hall), hall.game.numbered.bit_count(), hall.game.balls
    if not 0 < marks <= cells:
        return Fraction(0)
    idle = cells - len(card.cells)
    completed = pivots(np.array(card.wins, object), 0)  # by the marks before the ball, on the cells that matter
    ways = sum(count * comb(idle, marks - 1 - k) for k, count in enumerate(completed[:marks]))
    return Fraction(ways * perm(call - 1, marks - 1) * perm(balls - call, cells - marks), perm(balls, cells))
