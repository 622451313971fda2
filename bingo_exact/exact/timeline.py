"""A game call by call: the distribution of its length, and formulas summed over its steps.

Each exact method is a `Timeline`. It supplies P(length > t) as a `Law` does, sums formulas over a call's steps
(`ending`) or states (`over_states`), and says what those will cost.
This base class turns those into the results that quantities need.
"""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from ..arithmetic.law import Law
from ..arithmetic.precision import DOUBLES, Number, Precision, is_zero, ratio
from ..arithmetic.value import Value
from ..errors import ImpossibleError
from ..model.hall import Hall
from . import hall_sums
from .cost import Prices
from .needs import EndingMean, Evenness, LengthLaw, Need, StateMean
from .terms import Formula, Over


class Sum(NamedTuple):
    """The mean of a formula over the states or the steps of a call."""

    over: Over
    formula: Formula


Sums = Mapping[Sum, set[int] | None]  # the calls at which each is wanted; None for all that matter


class Timeline(Law):
    """One hall's exact method. The game can end on the calls from `first` to `last`.

    As a `Law` it takes the hall's called balls as the first to come, and does not suppose that nobody has won.
    """

    def __init__(self, hall: Hall) -> None:
        self.hall, self.first = hall, len(hall.called)
        self._nobody = Sum(Over.STATES, hall_sums.nobody(hall.unknown, known=hall.known is not None))
        self._anybody = Sum(Over.STATES, hall_sums.anybody(hall.unknown, known=hall.known is not None))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.hall,)  # what it has worked out is not worth a pickle's space

    @abstractmethod
    def ending(self, wanted: Sum, call: int, precision: Precision) -> Number:
        """The sum over the steps to one call."""

    def endings(self, wanted: Sum, most: int | float, precision: Precision) -> Number:
        """The sum over the steps to all the calls to come, if one game can give at most `most`."""
        return self.summed(partial(self.ending, wanted), self.hall.next_call, most, precision)

    def over_states(self, wanted: Sum, call: int, precision: Precision) -> Number:
        """The sum over the states after one call."""
        raise NotImplementedError("this needs a finite hall")

    def divided(self, total: Number, whole: int, precision: Precision) -> Number:
        """total / whole, as the kind of rational that this hall's other sums are."""
        if precision.exact and (self.hall.game.card_is_strip or not self.hall.has_small_fractions):
            from flint import fmpq

            return (
                fmpq(total.numerator, total.denominator) / whole if isinstance(total, int | Fraction) else total / whole
            )
        return total if whole == 1 else ratio(total, whole)

    @property
    def is_even(self) -> bool:
        """Whether a race's two patterns are known to be equally likely."""
        return False

    def prepare(self, sums: Sums, precision: Precision) -> Prices:
        """Choose how to work out these sums, and give the price of that. It raises any `LimitError`."""
        return {}

    def sums_behind(self, needs: Iterable[Need]) -> Sums:
        sums: dict[Sum, set[int] | None] = {}
        for wanted, calls in (each for need in needs for each in self._sums_behind(need)):
            so_far = sums.get(wanted, set())
            sums[wanted] = None if calls is None or so_far is None else so_far.union(calls)
        return sums

    def _sums_behind(self, need: Need) -> Iterator[tuple[Sum, Iterable[int] | None]]:
        if self.hall.start:
            yield self._nobody, [self.hall.start]
        if isinstance(need, LengthLaw):
            yield self._nobody, need.calls
            if need.both_tails:
                yield self._anybody, need.calls
        elif isinstance(need, EndingMean):
            yield Sum(need.over, need.formula), None if need.call is None else [need.call]
            yield self._nobody, None if need.call is None else [need.call - 1]
        elif isinstance(need, StateMean):
            yield Sum(Over.STATES, need.formula), [need.call]

    def result(self, need: LengthLaw | EndingMean | StateMean | Evenness) -> Law | Value | bool:
        if isinstance(need, LengthLaw):
            return self.length(need.after)
        if isinstance(need, Evenness):
            return self.is_even
        if isinstance(need, StateMean):
            return Value(partial(self.over_states, Sum(Over.STATES, need.formula), need.call))
        wanted, passed = Sum(need.over, need.formula), self.hall.next_call - 1
        if need.call is None:
            joint = Value(partial(self.endings, wanted, need.most))
        else:
            joint = Value(partial(self.ending, wanted, need.call))
            passed = max(passed, need.call - 1) if need.given_none else passed
        self._check_outlasts(passed)
        return joint / self.sf(passed) if passed >= self.hall.earliest_call else joint

    def length(self, after: int = -1) -> Law:
        """The distribution of the game's length, given what has happened, and that it outlasts the call `after`."""
        self._check_outlasts(passed := max(self.hall.next_call - 1, after))
        return self.given_above(passed) if passed >= self.hall.earliest_call else self

    def _check_outlasts(self, call: int) -> None:
        if call < self.hall.earliest_call or not is_zero(self.above(call, DOUBLES)):
            return
        if self.hall.called and is_zero(self.above(len(self.hall.called), DOUBLES)):
            raise ImpossibleError(
                "with these balls called somebody has certainly won, so the game cannot be in progress"
            )
        raise ImpossibleError(f"the game is always over before call {call + 1}, so nothing can be given about it")
