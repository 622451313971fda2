"""Cards that are independent: one card, the shortcut, and the real game when there is one band.

There is then just one case at each call.
"""

from collections.abc import Collection
from fractions import Fraction

from ..arithmetic.interval import BASE_DIGITS, Interval
from ..arithmetic.precision import Number, Precision
from ..errors import LimitError
from ..model.hall import Hall
from . import kernel
from .card import MAX_BALLS, CardChances, fresh_card
from .cost import check_cost
from .terms import DEALT, Formula, Over
from .timeline import Timeline


class Independent(Timeline):
    def __init__(self, hall: Hall) -> None:
        super().__init__(hall)
        self.last = hall.game.balls
        if self.last > MAX_BALLS:
            raise LimitError(f"a game can have at most {MAX_BALLS:,} balls here, not {self.last:,}")
        self._groups: dict[str, CardChances] = {DEALT: fresh_card(hall).chances}
        self._deals = max(card.deals for card in self._groups.values())
        self._known: dict[tuple[Formula, int, Precision], Number] = {}

    def _lifted(self, chance: Fraction, precision: Precision) -> Number:
        """A chance as the kind of number whose high powers can be afforded."""
        if chance.denominator == 1:
            return chance.numerator
        if self.hall.has_small_fractions:
            return chance
        if precision.exact:
            from flint import fmpq

            check_cost(1, int(self.hall.cards), self._deals, precision)
            return fmpq(chance.numerator, chance.denominator)
        cancelled = 2 * self._deals.bit_length() // 3  # digits: differences of powers lose no more
        return Interval.of(chance, precision.digits + BASE_DIGITS + cancelled)

    def _value(self, over: Over, formula: Formula, call: int, precision: Precision) -> Number:
        if (known := self._known.get(key := (formula, call, precision))) is None:
            parts = {
                (g, name): part for g, card in self._groups.items() for name, part in card.parts(over, call).items()
            }
            known = self._known[key] = sum(
                kernel.scaled(
                    term, term.product(lambda chance: self._lifted(chance.among(parts), precision)), precision
                )
                for term in formula.terms
                if all(factor.vital.among(parts) for factor in term.factors)
            )
        return known

    def _above(self, t: int, precision: Precision) -> Number:
        if self.hall.cards == 1:
            return 1 - self._up_to(t, precision)
        return self._value(Over.STATES, self._nobody, t, precision)

    def _up_to(self, t: int, precision: Precision) -> Number:
        if self.hall.cards == 1:
            [card] = self._groups.values()
            return card.won(t)
        return 1 - self._above(t, precision)

    def ending(self, over: Over, formula: Formula, call: int, precision: Precision) -> Number:
        return self._value(over, formula, call, precision)

    @property
    def is_even(self) -> bool:
        splits = (self._groups[DEALT].split(Over.RACE_STEPS, call) for call in range(self.first + 1, self.last + 1))
        return all(gains["first"] == gains["second"] for gains in splits)

    def afford(self, sums: Collection[tuple[Over, int]], precision: Precision) -> None:
        for over in {over for over, _ in sums}:
            for card in self._groups.values():
                card.parts(over, self.last)  # counting the pivots is what finds a race too tangled
        if not self.hall.has_small_fractions:
            powers = sum(calls for _, calls in sums) * (20 if precision.exact else 4)
            check_cost(powers, int(self.hall.cards), self._deals, precision)
