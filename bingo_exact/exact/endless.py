"""Infinitely many cards: the game ends as soon as some card could have won.

That depends on the band counts alone, so the sets of balls are counted with one polynomial a band.
"""

import math
from collections import defaultdict
from fractions import Fraction
from functools import cached_property
from typing import Any

from ..arithmetic.value import Number, Precision
from ..errors import ImpossibleError, LimitError
from ..model.game import Game
from ..model.pattern import Pattern, needs
from .course import OUTCOMES, Course

MAX_BALLS = 2000
_MAX_WORK = 2_000_000

Needs = frozenset[tuple[int, ...]]


class Endless(Course):
    cards = math.inf

    def __init__(self, game: Game, pattern: Pattern, against: Pattern | None) -> None:
        self.game = game
        self._needs = [needs(game, each) for each in (pattern, against) if each is not None]
        self._ending: Needs = frozenset().union(*self._needs)
        if not game.unlimited:
            self._reach = list(game.bands)
            if len(game.bands) > 1 and game.balls > MAX_BALLS:
                raise LimitError(f"with --cards inf this pattern can have at most {MAX_BALLS:,} balls")
        else:  # a band that wins on its own caps its count, and so the length of the game
            self._reach = [min((n[b] for n in self._ending if n[b] == sum(n)), default=0) for b in range(game.columns)]
            if not all(self._reach):
                raise ImpossibleError("with --numbers inf and --cards inf, a pattern must include the columns")
        self.last = sum(self._reach)

    def _sweep(self, conditions: tuple[Needs, ...], band: int | None = None) -> dict[tuple[bool, ...], Any]:
        """Sets of balls in which the first condition fails, by size and by which of the others hold.

        With `band`, each is weighed by the balls left in that band.
        """
        from flint import fmpq, fmpq_poly

        states, work = {conditions: fmpq_poly([1])}, 0
        for index, size in enumerate(self._reach):
            if self.game.unlimited:
                ways = [fmpq(1, math.factorial(x)) for x in range(size + 1)]
            else:
                ways = [math.comb(size, x) * (size - x if index == band else 1) for x in range(size + 1)]
            grown: dict[tuple[Needs, ...], Any] = defaultdict(int)
            for state, polynomial in states.items():
                cuts = sorted({0, *(need[0] for condition in state for need in condition)})
                for low, high in zip(cuts, [*cuts[1:], size + 1]):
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
        return count / math.comb(self.last, called)

    @cached_property
    def _waiting(self) -> Any:
        return self._sweep((self._ending,))[()]

    def none(self, call: int, precision: Precision) -> Number:
        return self._chance(self._waiting, call) if call <= self._waiting.degree() else 0

    @cached_property
    def _finishes(self) -> dict[tuple[bool, ...], Any]:
        finishes: dict[tuple[bool, ...], Any] = defaultdict(int)
        for band in range(len(self._reach)):
            after = (frozenset((*n[:band], max(n[band] - 1, 0), *n[band + 1 :]) for n in each) for each in self._needs)
            for made, polynomial in self._sweep((self._ending, *after), band).items():
                finishes[made] += polynomial
        return dict(finishes)

    def finish(self, call: int, outcome: str, precision: Precision) -> Number:
        polynomial = self._finishes.get(((True, False), (False, True), (True, True))[OUTCOMES.index(outcome)])
        if polynomial is None or call - 1 > polynomial.degree():
            return 0
        return self._chance(polynomial, call - 1) / (self.game.columns if self.game.unlimited else self.last - call + 1)


def _left(condition: Needs, count: int) -> Needs:
    """What the later bands must still supply, given this band's count."""
    rest = frozenset(need[1:] for need in condition if need[0] <= count)
    return frozenset([done]) if rest and (done := (0,) * len(next(iter(rest)))) in rest else rest
