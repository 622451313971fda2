"""Works out a plan's sums, so that those over the same cases share one pass over them.

A large hall's cases are too many to keep, and listing them costs more than summing a formula over them. So when one
sum is wanted at a call, every other planned sum over those cases is worked out too, while each block is at hand.
A sum's total does not depend on which others came with it.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import Any, NamedTuple, Protocol

from ...arithmetic.precision import DOUBLES, Number, Precision
from ...model.hall import Hall
from ...progress import advance
from .. import cost
from ..terms import Formula, Over
from .cache import with_any_cards
from .cases import Listing
from .kernel import Cases

_WINDOWS = 6  # a huge hall is gone through about so many times, for all its calls


class Job(NamedTuple):
    """One sum of a plan."""

    hall: Hall
    over: Over
    formula: Formula
    passes: "Passes"


class PlannedSum(Protocol):
    """What a pass needs of a `Strategy`."""

    job: Job
    group_key: Hashable  # the sums with one key go to `of_block` together
    powers: float  # about how many it takes for each case, in floats
    totals: dict[tuple[int, Precision], Number]  # by call

    def listing(self, precision: Precision) -> Listing: ...

    def of_block(self, group: Sequence["PlannedSum"], cases: Cases, precision: Precision) -> list[Number]: ...


Group = dict[PlannedSum, set[int]]  # sums that are worked out as one, each with the calls at which it is wanted


class Passes:
    def __init__(self, halls: Iterable[Hall] = ()) -> None:
        sizes = defaultdict(set)
        for hall in set(halls):
            if hall.banded and isinstance(hall.cards, int):
                sizes[with_any_cards(hall)].add(hall.cards)
        self._sizes = {hall: frozenset(each) for hall, each in sizes.items()}
        self._planned: dict[Hashable, dict[Hashable, Group]] = defaultdict(lambda: defaultdict(dict))

    def __reduce__(self) -> tuple[Any, ...]:
        return Passes, ()  # what was planned is not worth a pickle's space

    def sizes(self, hall: Hall) -> frozenset[int]:
        """The numbers of cards with which the plan began, for halls like this one."""
        return self._sizes.get(with_any_cards(hall), frozenset())

    def expect(self, strategy: PlannedSum, calls: Iterable[int]) -> None:
        self._planned[_cases_of(strategy.job)][strategy.group_key].setdefault(strategy, set()).update(calls)

    def _window(self, asked: PlannedSum, call: int, planned_calls: set[int]) -> list[int]:
        """A huge hall's sums over the other bands are made afresh for each pass, so it takes several calls at once."""
        if asked.listing(DOUBLES).is_held or len(planned_calls) <= 2:
            return [call]
        width = asked.job.hall.game.balls // _WINDOWS + 1
        start = call - call % width
        return list(range(max(start, min(call, *planned_calls)), min(start + width, asked.job.hall.game.balls + 1)))

    def run(self, asked: PlannedSum, call: int, precision: Precision) -> None:
        """Work out one sum at a call, and whatever can share the work. Each strategy keeps its own totals."""
        planned, listing = self._planned[_cases_of(asked.job)], asked.listing(precision)
        own = dict(planned.get(asked.group_key, {}))
        calls = self._window(asked, call, own.get(asked, set()))
        # In floats, the sums of its own group come with it.
        groups = [(own if listing.is_in_floats(precision) else {}) | {asked: set(calls)}]
        if precision == DOUBLES and not listing.is_kept:  # and so do all the others, if the cases will be dropped
            groups += [group for name, group in list(planned.items()) if name != asked.group_key]
        due = {at: [_due(group, at, precision) for group in groups] for at in calls}
        totals: dict[tuple[PlannedSum, int], Number] = defaultdict(int)
        for at, cases in listing.blocks(calls):
            for together in filter(None, due[at]):
                for strategy, total in zip(together, together[0].of_block(together, cases, precision)):
                    totals[strategy, at] += total
                if listing.is_in_floats(precision):  # a precise sum reports its own progress
                    powers = len(cases.weights) * max(each.powers for each in together)
                    advance(cost.of_float_powers(powers, precision))
        for (strategy, at), total in totals.items():
            strategy.totals[at, precision] = total


def _cases_of(job: Job) -> Hashable:
    return with_any_cards(job.hall), job.over


def _due(group: Group, call: int, precision: Precision) -> list[PlannedSum]:
    return [each for each, calls in list(group.items()) if call in calls and (call, precision) not in each.totals]
