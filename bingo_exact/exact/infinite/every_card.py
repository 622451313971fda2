"""Infinitely many cards: the game ends as soon as some card could have won.

That depends on the band counts alone, so the sets of balls are counted with one polynomial a band.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from ...arithmetic.precision import Number, Precision
from ...errors import ImpossibleError, LimitError, option
from ...model.game import Game
from ...model.hall import Hall
from ...model.pattern import Pattern
from ..card.tally import count_wins
from ..terms import DEALT
from ..timeline import Sum, Timeline

MAX_BALLS = 2000
_MAX_WORK = 2_000_000

Condition = frozenset[tuple[int, ...]]


@lru_cache(maxsize=32)
def ways_to_win(game: Game, pattern: Pattern) -> Condition:
    """For each way to win, on any card that could be dealt, how many numbers of each band it takes."""
    if not game.per_row and not pattern.quotas:
        return frozenset(tuple((shape & mask).bit_count() for mask in game.band_masks) for shape in pattern.shapes)
    possible = count_wins(game, pattern, game.band_cells) > 0
    least = possible.copy()
    for band in range(possible.ndim):  # none with a mark fewer will do
        np.moveaxis(least, band, 0)[1:] &= ~np.moveaxis(possible, band, 0)[:-1]
    return frozenset(map(tuple, np.argwhere(least).tolist()))


def _less(condition: Condition, counts: Sequence[int]) -> Condition:
    """What is still needed once so many balls are out from each band."""
    return frozenset(tuple(max(need - count, 0) for need, count in zip(each, counts)) for each in condition)


class EveryCard(Timeline):
    def __init__(self, hall: Hall) -> None:
        super().__init__(hall)
        self.game = game = hall.game
        self._conditions = [_less(ways_to_win(game, pattern), hall.called_counts) for pattern in hall.patterns]
        self._ending: Condition = frozenset().union(*self._conditions)
        self._lefts = [size - called for size, called in zip(game.bands, hall.called_counts)]
        # A band that wins on its own caps its count, and so the length of the game.
        caps = [min((n[b] for n in self._ending if n[b] == sum(n)), default=None) for b in range(len(game.bands))]
        if game.unlimited and None in caps:
            both = f"{option('numbers', 'inf')} and {option('cards', 'inf')}"
            raise ImpossibleError(f"with {both}, a pattern must include the columns")
        self._reach = [
            left if cap is None else cap if game.unlimited else min(cap, left) for cap, left in zip(caps, self._lefts)
        ]
        if sum(self._reach) > MAX_BALLS:
            raise LimitError(f"with {option('cards', 'inf')} this pattern can have at most {MAX_BALLS:,} balls")
        self.last = self.first + sum(self._reach)

    def _sweep(self, conditions: tuple[Condition, ...], band: int | None = None) -> dict[tuple[bool, ...], Any]:
        """Sets of balls in which the first condition fails, by size and by which of the others hold.

        With `band`, each is weighed by the balls left in that band.
        """
        from flint import fmpq, fmpq_poly

        states, work = {conditions: fmpq_poly([1])}, 0
        for index, (size, reach) in enumerate(zip(self._lefts, self._reach)):
            if self.game.unlimited:
                ways = [fmpq(1, math.factorial(x)) for x in range(reach + 1)]
            else:
                ways = [math.comb(size, x) * (size - x if index == band else 1) for x in range(reach + 1)]
            grown: dict[tuple[Condition, ...], Any] = defaultdict(int)
            for state, polynomial in states.items():
                cuts = sorted({0, *(need[0] for condition in state for need in condition)})
                for low, high in zip(cuts, [*cuts[1:], reach + 1]):
                    if (work := work + sum(map(len, state))) > _MAX_WORK:
                        raise LimitError("the pattern is too tangled to count exactly for infinitely many cards")
                    after = tuple(_left(condition, low) for condition in state)
                    if all(map(any, after[0])):
                        grown[after] += polynomial * fmpq_poly([0] * low + ways[low:high])
            states = grown
        return {tuple(map(bool, state[1:])): polynomial for state, polynomial in states.items()}

    def _chance(self, polynomial: Any, called: int) -> Fraction:
        count = Fraction(int(polynomial[called].p), int(polynomial[called].q))
        if self.game.unlimited:
            return count * math.factorial(called) / self.game.columns**called
        return count / math.comb(sum(self._lefts), called)

    @cached_property
    def _waiting(self) -> Any:
        return self._sweep((self._ending,)).get(())

    def _above(self, t: int, precision: Precision) -> Number:
        more = t - self.first
        return 0 if self._waiting is None or more > self._waiting.degree() else self._chance(self._waiting, more)

    @cached_property
    def _finishes(self) -> dict[tuple[bool, ...], Any]:
        """The steps from a game that is not over, by which patterns some card has after them."""
        finishes: dict[tuple[bool, ...], Any] = defaultdict(int)
        for band in range(len(self._reach)):
            ball = [int(each == band) for each in range(len(self._reach))]
            for made, polynomial in self._sweep(
                (self._ending, *(_less(n, ball) for n in self._conditions)), band
            ).items():
                finishes[made] += polynomial
        return dict(finishes)

    def ending(self, wanted: Sum, call: int, precision: Precision) -> Number:
        """With every card in play it matters only which gains are possible, so any positive chance stands for them."""
        more, total = call - 1 - self.first, Fraction(0)
        choices = self.game.columns if self.game.unlimited else sum(self._lefts) - more
        for made, polynomial in self._finishes.items():
            if more <= polynomial.degree():
                first, second = (Fraction(possible, 3) for possible in made)
                parts = {"live": 1 - first - second, "first": first, "second": second, "both": Fraction(0)}
                outcome = wanted.formula.at({(DEALT, name): part for name, part in parts.items()})
                total += outcome * self._chance(polynomial, more) / choices
        return total


def _left(condition: Condition, count: int) -> Condition:
    """What the later bands must still supply, given this band's count."""
    rest = frozenset(need[1:] for need in condition if need[0] <= count)
    return frozenset([done]) if rest and (done := (0,) * len(next(iter(rest)))) in rest else rest
