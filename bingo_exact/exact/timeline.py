"""A game call by call: the law of its length, and formulas summed over its steps. Each exact method supplies one."""

from abc import abstractmethod
from collections.abc import Callable, Collection
from functools import partial
from typing import Any, NamedTuple

from ..arithmetic.law import Law
from ..arithmetic.precision import Number, Precision
from ..model.hall import Hall
from . import formulas
from .terms import Formula, Over


class Need(NamedTuple):
    """A sum that some question takes."""

    over: Over
    formula: Formula | None  # None for the chance that nobody has won
    calls: range | None  # None for all that matter


class Timeline(Law):
    """It takes the hall's called balls as the first to come. Conditioning on nobody having won is left to its user."""

    def __init__(self, hall: Hall) -> None:
        self.hall, self.first = hall, len(hall.called)
        self._nobody = formulas.nobody(hall.unknown, known=hall.known is not None)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.hall,)  # what it has worked out is not worth a pickle's space

    @abstractmethod
    def ending(self, over: Over, formula: Formula, call: int, precision: Precision) -> Number:
        """The mean of a formula over the steps to a call."""

    def exactly(self, k: int, call: int, precision: Precision) -> Number:
        """The chance that the game ends on this call with k winners. A method may work out several k at once."""
        return self.ending(Over.STEPS, formulas.exactly(k, int(self.hall.cards)), call, precision)

    def overall(
        self, over: Over, term: Callable[[int, Precision], Number], cap: int | float, precision: Precision
    ) -> Number:
        """Σ term(call) over the calls to come, for a term that is at most `cap` times the chance of ending then."""
        return self.summed(term, self.hall.start + 1, cap, precision)

    def endings(self, over: Over, formula: Formula, cap: int | float, precision: Precision) -> Number:
        """A formula summed over the steps to all the calls to come."""
        return self.overall(over, partial(self.ending, over, formula), cap, precision)

    @property
    def is_even(self) -> bool:
        """Whether a race's two patterns are known to be equally likely."""
        return False

    def price(self, needs: Collection[Need], precision: Precision) -> dict[object, float]:
        """The seconds that each part of the work takes; other halls may share a part. It raises any `LimitError`."""
        return {}
