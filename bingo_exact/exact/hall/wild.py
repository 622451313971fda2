"""A hall with wild numbers: the mean, over its head starts, of plain halls in which those numbers were called.

Only the call that marks the wild numbers is new, as it can complete many cards at once. Given the head start the cards
are independent, so that call needs no sum over band counts.

>>> from bingo_exact.reading.halls import read_hall
>>> from bingo_exact.exact.plan import length_of
>>> length_of(read_hall({"cards": 100, "wild": "last-digit"})).cdf(1)
0.0265779
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction
from math import lcm
from typing import Any, NamedTuple

from ...arithmetic.precision import DOUBLES, Number, Precision
from ...errors import LimitError
from ...model.hall import Hall
from ...model.wild import HeadStart, Wild
from ..card.my_cards import most_together
from ..card.wild import as_called, printed_winners
from ..cost import Prices, merged
from ..terms import DEALT, Formula, Over
from ..timeline import Sum, Sums, Timeline
from .independent import Independent

_NOTHING_MARKED = {(DEALT, "won"): Fraction(0), (DEALT, "live"): Fraction(1)}
_HALLS_KEPT = 3  # plain halls whose listed states fit in memory together


class _Branch(NamedTuple):
    weight: int
    head_start: HeadStart
    later: Timeline | None  # the plain hall; None if the head start completes a printed card

    def own(self, wanted: Sum) -> Sum:
        """A share has a term for each number of printed cards that a call can complete, and here that may be fewer."""
        if wanted.over is not Over.SHARED_STEPS or self.later is None:
            return wanted
        return wanted._replace(formula=Formula(wanted.formula.terms[: most_together(self.later.hall)]))


def _distinct_head_starts(hall: Hall) -> list[HeadStart]:
    """To a card that is dealt at random, only the number of marked balls in each band matters."""
    if hall.known or hall.has_sorted_columns:  # to these it matters which they are
        return hall.head_starts
    alike: dict[tuple[int, ...], list[HeadStart]] = {}
    for each in hall.head_starts:
        alike.setdefault(hall.game.band_counts(each.marked), []).append(each)
    return [same[0]._replace(chance=sum((each.chance for each in same), Fraction(0))) for same in alike.values()]


class WithWilds(Timeline):
    def __init__(self, hall: Hall, timeline_of: Callable[[Hall], Timeline]) -> None:
        super().__init__(hall)
        self._timeline_of, self._has_read_ahead = timeline_of, False
        self.first, self.last = max(self.first, hall.earliest_call), hall.last_call
        head_starts = _distinct_head_starts(hall)
        self._out_of = lcm(*(each.chance.denominator for each in head_starts))
        self._branches = []
        for each in head_starts:
            plain = as_called(hall, each)
            later = None if printed_winners(plain) else timeline_of(plain)
            self._branches.append(_Branch(int(each.chance * self._out_of), each, later))

    def __reduce__(self) -> tuple[Any, ...]:
        return WithWilds, (self.hall, self._timeline_of)

    def _mean(self, of_branch: Callable[[_Branch], Number], precision: Precision) -> Number:
        return self.divided(sum(each.weight * of_branch(each) for each in self._branches), self._out_of, precision)

    def _read_ahead(self) -> None:
        """Going call by call through many halls would list each one's states at every call, so go hall by hall once."""
        if self._has_read_ahead or len(self._branches) <= _HALLS_KEPT:
            return
        self._has_read_ahead = True
        for later in filter(None, (each.later for each in self._branches)):
            for call in range(later.first, later.last):
                later.up_to(call, DOUBLES)

    def _above(self, t: int, precision: Precision) -> Number:
        self._read_ahead()
        return self._mean(lambda b: b.later.above(t + b.head_start.saved, precision) if b.later else 0, precision)

    def _up_to(self, t: int, precision: Precision) -> Number:
        self._read_ahead()
        return self._mean(lambda b: b.later.up_to(t + b.head_start.saved, precision) if b.later else 1, precision)

    def over_states(self, wanted: Sum, call: int, precision: Precision) -> Number:
        if call < self.hall.earliest_call:
            return int(wanted.formula.at(_NOTHING_MARKED))

        def of_branch(branch: _Branch) -> Number:
            assert branch.later is not None
            return branch.later.over_states(
                wanted, min(call + branch.head_start.saved, self.hall.game.balls), precision
            )

        return self._mean(of_branch, precision)

    def _at_once(self, branch: _Branch, wanted: Sum, precision: Precision) -> Number:
        """The step that marks the wild numbers, unless it is known to have ended nothing."""
        if self.hall.start or self.hall.game.card_is_strip:
            return 0
        hall = replace(self.hall, wild=Wild("", branch.head_start.marked))
        return Independent(hall).ending(wanted, 0, precision)

    def ending(self, wanted: Sum, call: int, precision: Precision) -> Number:
        def of_branch(branch: _Branch) -> Number:
            if call == branch.head_start.call:
                return self._at_once(branch, wanted, precision)
            if branch.later is None or (own_call := call + branch.head_start.saved) > self.hall.game.balls:
                return 0
            return branch.later.ending(branch.own(wanted), own_call, precision)

        return self._mean(of_branch, precision)

    def endings(self, wanted: Sum, most: int | float, precision: Precision) -> Number:
        def of_branch(branch: _Branch) -> Number:
            later = branch.later.endings(branch.own(wanted), most, precision) if branch.later else 0
            return self._at_once(branch, wanted, precision) + later

        return self._mean(of_branch, precision)

    @property
    def is_even(self) -> bool:
        """Whether neither side of a race is favoured: on the step that marks the wild numbers, or on any later one."""
        at_once = (Independent(replace(self.hall, wild=Wild("", each.head_start.marked))) for each in self._branches)
        is_even_at_once = bool(self.hall.start) or all(each.is_even_on(0) for each in at_once)
        return is_even_at_once and all(each.later and each.later.is_even for each in self._branches)

    def prepare(self, sums: Sums, precision: Precision) -> Prices:
        if self.hall.game.card_is_strip and any(wanted.over is not Over.STATES for wanted in sums):
            self._check_no_strip_wins_at_once()
        return merged(self._prepare(each, sums, precision) for each in self._branches)

    def _check_no_strip_wins_at_once(self) -> None:
        if not self.hall.start and any(len(b.head_start.marked) >= self.hall.ending.fewest for b in self._branches):
            raise LimitError("so many wild numbers can complete several tickets of a strip, which has no exact method")

    def _prepare(self, branch: _Branch, sums: Sums, precision: Precision) -> Prices:
        def later_calls(wanted: Sum, calls: Iterable[int] | None) -> set[int] | None:
            if calls is None or (len(self._branches) > _HALLS_KEPT and wanted == self._nobody and precision == DOUBLES):
                return None
            return {call + branch.head_start.saved for call in calls}

        own = {branch.own(wanted): later_calls(wanted, calls) for wanted, calls in sums.items()}
        return branch.later.prepare(own, precision) if branch.later else {}
