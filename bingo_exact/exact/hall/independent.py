"""Halls whose cards are independent: one card, the shortcut, and the real game when there is only one band.

Each call then has just one case, so a formula is evaluated and not summed.

>>> from bingo_exact.reading.halls import read_hall
>>> Independent(read_hall({"game": "keno", "spots": 1, "pattern": "full", "cards": 2})).cdf(40).exact
Fraction(3, 4)
"""

from collections.abc import Mapping
from fractions import Fraction

from ...arithmetic.interval import BASE_DIGITS, Interval
from ...arithmetic.precision import DOUBLES, LONG_DOUBLES, Number, Precision
from ...errors import LimitError
from ...model.hall import Hall
from ...progress import advance
from .. import cost
from ..card.chances import MAX_BALLS, CardChances
from ..card.wild import card_of
from ..cost import Prices
from ..terms import DEALT, KNOWN, Formula, Over, Part, Term
from ..timeline import Sum, Sums, Timeline
from . import kernel

_TINY, _FEWEST_DIGITS = 1e-20, 60  # so that 1 - (1 - p)^n keeps 28 digits wherever it is not tiny


class Independent(Timeline):
    def __init__(self, hall: Hall) -> None:
        super().__init__(hall)
        self.last = hall.last_call
        if self.last > MAX_BALLS:
            raise LimitError(f"a game can have at most {MAX_BALLS:,} balls here, not {self.last:,}")
        self._groups: dict[str, CardChances] = {DEALT: card_of(hall)} if hall.unknown else {}
        if hall.known:
            self._groups[KNOWN] = card_of(hall, KNOWN)
        self._is_one_group = hall.cards == 1 or not hall.unknown
        self._deals = max(card.deals for card in self._groups.values())
        self._sums: dict[tuple[Formula, int, Precision], Number] = {}

    def _lifted(self, chance: Fraction, precision: Precision, differences: int) -> Number:
        """A chance as the kind of number whose high powers can be afforded."""
        if self.hall.has_small_fractions:
            return chance
        if precision.exact:
            from flint import fmpq

            cost.check_hall(cost.of_powers(1, int(self.hall.cards), self._deals, precision), precision)
            return fmpq(chance.numerator, chance.denominator)
        if chance.denominator == 1:
            return chance.numerator
        if precision == DOUBLES and not differences:
            return Interval.of(chance, _FEWEST_DIGITS)
        cancelled = (1 + differences) * self._deals.bit_length() // 3  # digits: differences of powers lose no more
        return Interval.of(chance, precision.digits + BASE_DIGITS + cancelled)

    def _parts(self, over: Over, call: int) -> dict[Part, Fraction]:
        split = {Over.RACE_STEPS: DEALT, Over.SHARED_STEPS: KNOWN}.get(over)
        return {
            (group, name): part
            for group, card in self._groups.items()
            for name, part in card.parts(over, call, group == split).items()
        }

    def _term(self, term: Term, parts: Mapping[Part, Fraction], precision: Precision) -> Number:
        if not all(factor.vital.among(parts) for factor in term.factors):
            return 0
        differences = sum(factor.differences for factor in term.factors)
        return kernel.scaled(
            term, term.product(lambda chance: self._lifted(chance.among(parts), precision, differences)), precision
        )

    def ending(self, wanted: Sum, call: int, precision: Precision) -> Number:
        if (value := self._sums.get(key := (wanted.formula, call, precision))) is None:
            parts = self._parts(wanted.over, call)
            advance(cost.CALL)
            value = self._sums[key] = sum(self._term(term, parts, precision) for term in wanted.formula.terms)
        return value

    def over_states(self, wanted: Sum, call: int, precision: Precision) -> Number:
        return self.ending(wanted, call, precision)

    def _above(self, t: int, precision: Precision) -> Number:
        if self._is_one_group:
            return 1 - self._up_to(t, precision)
        return self.ending(self._nobody, t, precision)

    def _up_to(self, t: int, precision: Precision) -> Number:
        if self._is_one_group:
            [card] = self._groups.values()
            return card.won(t)
        some = 1 - self._above(t, precision)
        is_tiny = precision == DOUBLES and isinstance(some, Interval) and some.high < _TINY
        return self._first_order(t) if is_tiny else some

    def _first_order(self, t: int) -> Number:
        """A tiny chance of a win lies between s - s² and s, where s is the sum of all the cards' chances."""
        cards = {DEALT: int(self.hall.unknown), KNOWN: 1}
        some = Interval.of(sum(Interval.of(card.won(t)) * cards[group] for group, card in self._groups.items()))
        return Interval((some - some * some).low, some.high)

    @property
    def is_even(self) -> bool:
        return all(
            map(self.is_even_on, range(self.first + 1 if self.first else self.hall.earliest_call, self.last + 1))
        )

    def is_even_on(self, call: int) -> bool:
        gains = self._groups[DEALT].split(call)
        return gains["first"] == gains["second"]

    def prepare(self, sums: Sums, precision: Precision) -> Prices:
        for over in {wanted.over for wanted in sums} - {Over.STATES}:
            self._parts(over, self.last)  # counting the pivots is what finds a race too tangled
        if self.hall.has_small_fractions:
            return {}
        visits = {wanted: len(own or range(self.last)) for wanted, own in sums.items() if wanted != self._anybody}
        calls = sum(count * len(wanted.formula.terms) for wanted, count in visits.items())
        if precision.digits <= LONG_DOUBLES.digits and not precision.exact:
            return {self.hall: calls * cost.CALL}
        powers = calls * (50 if precision.exact else 4)
        return {(self.hall, precision): cost.of_powers(powers, int(self.hall.cards), self._deals, precision)}
