"""Play that goes on past the first winner: how many cards have finished by a call, and when the K-th does.

Given the band counts the cards are independent, so the number that have finished is binomial.

>>> from bingo_exact.reading.halls import read_hall
>>> from bingo_exact.exact.plan import length_of
>>> length_of(read_hall({"cards": 100, "place": 2})).mean()
19.2671
"""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from functools import cache
from math import comb, lcm
from typing import Any

from ...arithmetic.interval import Interval
from ...arithmetic.law import Law
from ...arithmetic.precision import Number, Precision, ratio
from ...errors import LimitError, option
from ...model.hall import Hall
from .. import hall_sums
from ..card.wild import card_of
from ..cost import Prices
from ..terms import Formula, Over
from ..timeline import Sum, Sums, Timeline

MAX_TERMS = 5000
_SHARP = 8  # digits: a chance by a call that has fewer is summed directly
_FURTHER = 8  # terms of that sum, and one more for each digit
_EARLY = 0.25  # that sum is priced where the mean number finished is below this share of the place

Combination = list[tuple[Fraction, Formula]]  # Σ coefficient · the mean of a formula over the states


def check_playing_on(hall: Hall) -> None:
    if hall.known:
        raise LimitError(f"play past the first winner has no exact method with {option('my_cards')}")
    one_state = hall.start == len(hall.called) or not (hall.banded or len(hall.head_starts) > 1) or hall.cards == 1
    if hall.start and not (one_state or hall.model != "dealt"):
        raise LimitError(f"play past the first winner has no exact method with {option('none_by')}")


def won_already(hall: Hall) -> Fraction:
    """A dealt card's chance to have won by the call on which nobody is known to have."""
    return card_of(hall).won(hall.start) if hall.start else Fraction(0)


def finishing(hall: Hall, counts: range) -> Combination:
    """The chance that nobody had won at the start, and that the number of finished cards is then among the counts.

    A finished card has then `won - already`, and the powers of that difference are multiplied out.
    """
    n, already = int(hall.cards), won_already(hall)
    if (sum(counts) if already else len(counts)) > MAX_TERMS:
        raise LimitError(f"so late a place takes more than {MAX_TERMS:,} terms, the exact limit")
    if not already:
        return [(Fraction(1), hall_sums.finished(counts, n))]
    return [
        (comb(k, j) * (-already) ** (k - j), hall_sums.choose(n, k) * hall_sums.WON**j * hall_sums.LIVE ** (n - k))
        for k in counts
        for j in range(k + 1)
        if k <= n
    ]


class LaterPlace(Timeline):
    """The call on which the K-th card wins. As a `Law` it is already given that nobody had won at the start."""

    def __init__(self, hall: Hall, first_win: Timeline) -> None:
        super().__init__(hall)
        self._first_win = first_win
        self.first, self.last = max(first_win.first, hall.next_call), first_win.last
        self._too_few, self._already = finishing(hall, range(hall.place)), won_already(hall)
        self._memoised_above = cache(self._fewer_finished)

    def __reduce__(self) -> tuple[Any, ...]:
        return LaterPlace, (self.hall, self._first_win)

    def _mean_at(self, formula: Formula, call: int, precision: Precision) -> Number:
        if not formula.terms:
            return 0
        if not formula.powers:
            return self.divided(int(formula.at({})), 1, precision)
        return self._first_win.over_states(Sum(Over.STATES, formula), call, precision)

    def _given_start(self, chance: Number, precision: Precision) -> Number:
        return ratio(chance, self._first_win.above(self.hall.start, precision)) if self._already else chance

    def _above(self, t: int, precision: Precision) -> Number:
        return self._memoised_above(t, precision)

    def _fewer_finished(self, t: int, precision: Precision) -> Number:
        whole = lcm(*(coefficient.denominator for coefficient, _ in self._too_few))
        terms = (int(each * whole) * self._mean_at(formula, t, precision) for each, formula in self._too_few)
        return self._given_start(self.divided(sum(terms), whole, precision), precision)

    def _direct(self, precision: Precision) -> tuple[Formula, Formula]:
        """The first few numbers of finished cards that are enough; and a bound for all greater numbers."""
        n = int(self.hall.cards)
        stop = min(self.hall.place + _FURTHER + precision.digits, n + 1)
        return hall_sums.finished(range(self.hall.place, stop), n), hall_sums.sets_finished(stop, n)

    def _up_to(self, t: int, precision: Precision) -> Number:
        """A tiny chance would be lost in 1 - P(too few), so it is summed directly."""
        complement = 1 - self._above(t, precision)
        if not isinstance(complement, Interval) or self._already or complement.sharp(_SHARP + precision.digits):
            return complement
        some, more = (Interval.of(self._mean_at(each, t, precision)) for each in self._direct(precision))
        return Interval(max(complement.low, some.low), min(complement.high, (some + more).high), some.digits)

    def length(self, after: int = -1) -> Law:
        self._first_win.length()  # which refuses a condition that cannot hold
        is_already_given = self.hall.start and after <= self.hall.start
        return self if is_already_given else super().length(after)

    def ending(self, wanted: Sum, call: int, precision: Precision) -> Number:
        raise NotImplementedError("only the game's length is asked of a later place")

    def prepare(self, sums: Sums, precision: Precision) -> Prices:
        def calls_of(wanted: Sum) -> Iterable[int]:
            calls = sums.get(wanted, set())
            return range(self.first, self.last) if calls is None else calls

        own = {Sum(Over.STATES, formula): set(calls_of(self._nobody)) for _, formula in self._too_few if formula.powers}
        card, place = card_of(replace(self.hall, against=None, pattern=self.hall.ending)), self.hall.place
        calls = (t for t in calls_of(self._anybody) if self.first <= t < self.last)
        early = {t for t in calls if self.hall.cards * card.won(t) < _EARLY * place}
        own |= {Sum(Over.STATES, formula): early for formula in self._direct(precision) if early and formula.powers}
        return self._first_win.prepare(own, precision)
