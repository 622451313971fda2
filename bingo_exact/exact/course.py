"""The course of a game, call by call: what each exact method supplies, and what follows from it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from decimal import Decimal

from ..arithmetic.interval import Interval
from ..arithmetic.value import EXACT, FAST, Number, Precision
from ..model.question import Question

OUTCOMES = ("first", "second", "tie")
_NEGLIGIBLE = 15  # digits

Term = Callable[[int, Precision], Number]


def total(term: Term, calls: Iterable[int], precision: Precision) -> Number:
    """Σ term(call) for terms that are not negative, each worked only as hard as its share needs."""
    if not precision:
        return sum(term(call, precision) for call in calls)
    rough = {call: Interval.of(term(call, FAST)) for call in calls}
    if not (scale := max((part.high for part in rough.values()), default=0)):
        return 0
    result: Number = Interval.of(0, precision + 5)
    for call, part in rough.items():
        if part.high:
            digits = precision - max(0, Decimal(scale).adjusted() - part.high.adjusted() - 3)
            result += part if digits < 0 else term(call, -(-max(digits, 1) // 10) * 10)
    return result


class Course(ABC):
    cards: int | float
    last: int  # the game is over by this call
    even = False  # a race whose two patterns are known to be equally likely

    @abstractmethod
    def none(self, call: int, precision: Precision) -> Number:
        """The chance that nobody has won by this call."""

    def by(self, call: int, precision: Precision) -> Number:
        return 1 - self.none(call, precision)

    def on(self, call: int, precision: Precision) -> Number:
        waiting = self.none(call - 1, FAST)
        if isinstance(waiting, Interval) and waiting.high < 0.5:  # subtract whichever pair is the smaller
            return self.none(call - 1, precision) - self.none(call, precision)
        return self.by(call, precision) - self.by(call - 1, precision)

    def winners(self, call: int, precision: Precision) -> Number:
        """The mean number of cards that end the game on this call, counting 0 if it ends on another."""
        raise NotImplementedError  # a finite hall supplies it, and no other is asked

    def exactly(self, call: int, k: int, precision: Precision) -> Number:
        """The chance that the game ends on this call with k winners, k from 1 to the number of cards."""
        raise NotImplementedError

    def finish(self, call: int, outcome: str, precision: Precision) -> Number:
        """The chance that a race ends on this call with this outcome."""
        raise NotImplementedError

    def race(self, outcome: str, precision: Precision) -> Number:
        return self.overall(lambda call, p: self.finish(call, outcome, p), 1, precision)

    def overall(self, term: Term, cap: int | float, precision: Precision) -> Number:
        """Σ term(call), where the terms from any call on add up to at most `cap` times the chance of reaching it."""
        calls = range(1, self.last + 1)
        if precision is EXACT:
            return total(term, calls, precision)
        result: Number = 0
        for call in calls:
            if isinstance(result, Interval) and result.low > 0:
                rest = Interval.of(self.none(call - 1, FAST) * cap).high
                if not rest or rest.adjusted() < result.low.adjusted() - _NEGLIGIBLE - precision:
                    done = total(term, range(1, call), precision) if precision else result
                    return done + Interval(Decimal(0), rest)
            result += term(call, FAST)
        return total(term, calls, precision) if precision else result

    def afford(self, questions: Iterable[Question], precision: Precision) -> None:  # noqa: B027
        """Raise `LimitError` if these questions would take too long at this precision."""
