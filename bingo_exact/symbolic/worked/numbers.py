"""The numbers that an argument's own formulas give."""

import math
from contextlib import suppress
from typing import Any

from ...errors import LimitError
from ..forms.symbols import Expr
from ..language.argument import Argument
from ..language.evaluation import Evaluator, Scope, settled, working_digits
from ..steps.hall import HallArgument
from .doubles import AGREEMENT, InDoubles

_QUICK, _PATIENT = 60_000, 1_200_000  # operations: a third of a second, and a few seconds
_SPARE_DIGITS = 120
_FEW_STATES = 400


def _has_many_states(argument: Argument) -> bool:
    """Whether its sums go through so many band counts that arrays of doubles are worth setting up."""
    if not (isinstance(argument, HallArgument) and argument.needs_counts):
        return False
    bands, calls = argument.game.bands, argument.last_call
    within_the_calls = math.inf if calls is None else math.comb(calls + len(bands), len(bands))
    return min(math.prod(size + 1 for size in bands), within_the_calls) > _FEW_STATES


class Numbers:
    """The one rule for evaluating an argument. `result` is None if no way will do.

    A few states are summed term by term, in fractions or mpmath. Many are summed in doubles, or if those cannot give
    enough digits, term by term for a few seconds.
    """

    def __init__(
        self, argument: Argument, digits: int, quickly: bool = False, doubles: InDoubles | None = None
    ) -> None:
        """With `quickly`, it does not wait for a long sum. Arguments about one hall may share their `doubles`."""
        self._argument, self._digits = argument, digits
        self._doubles: InDoubles | None = None
        self.evaluator = Evaluator(argument.definitions)
        self.result, self.is_quick = None, False
        if argument.is_too_long:
            return
        if not _has_many_states(argument):
            self.result = self._term_by_term(_QUICK)
            self.is_quick = self.result is not None
        if self.result is None and (doubles or not quickly):
            self.result = self._in_doubles(doubles or InDoubles())
        if self.result is None and not quickly:
            self.result = self._term_by_term(_PATIENT)

    @property
    def is_rough(self) -> bool:
        return self._doubles is not None

    @property
    def slack(self) -> float:
        """The relative error that is allowed for a result that is not a fraction."""
        return AGREEMENT if self.is_rough else 10.0 ** -min(self._digits, 300)

    def _term_by_term(self, work: int) -> Any:
        def compute() -> Any:
            self.evaluator = Evaluator(self._argument.definitions, work=work)
            return self.evaluator(self._argument.result, {})

        try:
            return settled(compute, self._digits)
        except LimitError:
            return None
        finally:
            self.evaluator.work = math.inf

    def _in_doubles(self, doubles: InDoubles) -> Any:
        steps = self._argument
        with suppress(LimitError, ZeroDivisionError):
            if isinstance(steps, HallArgument) and steps.needs_counts and (result := doubles(steps)) is not None:
                self._doubles = doubles
                return result
        return None

    def __call__(self, expr: Expr) -> Any:
        """An unfolded expression with no free symbol; None if its digits would not be sure."""
        if self._doubles and isinstance(self._argument, HallArgument):
            return self._doubles(self._argument, expr)
        return self.case(expr, {})

    def case(self, expr: Expr, scope: Scope) -> Any:
        """One term of a sum."""
        with working_digits(self._digits + _SPARE_DIGITS):
            return self.evaluator(expr, scope)
