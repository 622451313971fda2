"""A real hall: several bands, and finitely many cards that all hear the same balls."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Any

from ..arithmetic.interval import Interval
from ..arithmetic.value import EXACT, FAST, Number, Precision
from ..model.game import Game
from ..model.pattern import Pattern
from ..model.question import LENGTH, RACE, Question
from .counts import check_states
from .course import OUTCOMES, Course, Term
from .precise import check_cost
from .steps import MAX_STEPS, Side, Steps
from .survival import Survival
from .symmetry import find_axes
from .tally import alike_bands, band_tally, mirrored, pivots, race_pivots, ticket_race_pivots

_FIRST_RUN = 16  # numbers of winners worked out on the first visit to a call


class Shared:
    """The work that depends on the game and the patterns alone, and serves every number of cards."""

    def __init__(self, game: Game, pattern: Pattern, against: Pattern | None) -> None:
        self.game, self.pattern, self.against = game, pattern, against
        ending = pattern if against is None else pattern | against
        self.tally = band_tally(game, ending, pattern.cells | (against or pattern).cells)
        self.survival = Survival(self.tally)
        self.first_call = game.numbers_in(ending.shapes[0])

    def _check(self, orbits: list[list[int]]) -> list[list[int]]:
        """The orbits whose balls can finish a card, once it is clear that their steps are not too many."""
        tally, most = self.tally, MAX_STEPS
        orbits = [orbit for orbit in orbits if tally.slots[orbit[0]]]
        for band, *_ in orbits:
            most -= check_states(tally, find_axes([tally.wins], tally.sizes, skip=band), tally.sizes[band], most)
        return orbits

    @cached_property
    def winning(self) -> list[Side]:
        orbits = self._check([orbit for axis in self.survival.axes for orbit in axis.orbits()])
        return [Side(self.tally, o[0], len(o), [pivots(self.tally.wins, o[0])]) for o in orbits]

    @cached_property
    def racing(self) -> list[Side]:
        assert self.against is not None
        sides = []
        for orbit in self._check(alike_bands(self.tally, [self.pattern, self.against])):
            if self.game.per_row:
                gains = ticket_race_pivots(self.game, self.pattern, self.against, orbit[0])
            else:
                counts = race_pivots(self.pattern, self.against, self.tally.groups, orbit[0])
                gains = [count.astype(float, copy=False) for count in counts]
            sides.append(Side(self.tally, orbit[0], len(orbit), gains))
        return sides


@lru_cache(maxsize=4)
def shared(game: Game, pattern: Pattern, against: Pattern | None) -> Shared:
    return Shared(game, pattern, against)


class Dealt(Course):
    cards: int

    def __init__(self, game: Game, pattern: Pattern, against: Pattern | None, cards: int) -> None:
        self._key = (game, pattern, against)
        self.cards, self.last, self._first = cards, game.balls, self.shared.first_call
        self._known: dict[tuple[Any, ...], Number] = {}
        self._finest: dict[int, int] = {}

    @property
    def shared(self) -> Shared:
        return shared(*self._key)  # looked up each time, so that a kept answer does not keep the large arrays

    @cached_property
    def _logs(self) -> list[tuple[float, float]]:
        return self.shared.survival.log_none(self.cards)

    @cached_property
    def _early(self) -> list[Interval]:
        last = max(call for call, (log, _) in enumerate(self._logs) if log > -0.02)
        return self.shared.survival.early_wins(self.cards, last)

    def none(self, call: int, precision: Precision) -> Number:
        if call < self._first:
            return 1
        if precision:  # work already done to more digits serves for fewer
            precision = self._finest[call] = max(precision, self._finest.get(call, 0))
        if (key := (call, precision)) not in self._known:
            log, error = self._logs[call]
            if log == float("-inf"):
                self._known[key] = 0
            elif precision == FAST:
                self._known[key] = Interval.exp(log, error)
            else:
                self._known[key] = self.shared.survival.precise_none(self.cards, call, precision)
        return self._known[key]

    def by(self, call: int, precision: Precision) -> Number:
        if precision is EXACT or call < self._first or self._logs[call][0] <= -0.02:
            return 1 - self.none(call, precision)
        rough = self._early[call]
        return 1 - self.none(call, precision - rough.low.adjusted() // 10 * 10) if precision else rough

    def _stepped(self, key: tuple[Any, ...], precision: Precision) -> Number:
        """A sum over the steps to a call. In doubles, one visit also answers the questions likely to follow."""
        name, call, k = key
        if call < self._first or (k or 0) > self.cards or self._logs[call - 1][0] == float("-inf"):
            return 0
        known = self._known
        if (*key, precision) not in known:
            steps = Steps(self.shared.racing if name in OUTCOMES else self.shared.winning, self.cards, call)
            if name in OUTCOMES:
                for outcome in OUTCOMES if precision == FAST else [name]:
                    known[outcome, call, None, precision] = steps.finish(outcome, precision)
            elif precision == FAST and (k or 1) <= _FIRST_RUN:
                known["winners", call, None, FAST] = steps.winners(FAST)
                self._run(steps, 1, _FIRST_RUN)
            elif precision == FAST and (name, call, k - 1, FAST) in known:
                self._run(steps, k, k + min(2 * k, 200))
            else:
                known[*key, precision] = steps.winners(precision) if k is None else steps.exactly(k, precision)
        return known[*key, precision]

    def _run(self, steps: Steps, first: int, last: int) -> None:
        for k, chance in enumerate(steps.spread(first, min(last, self.cards - 1)), first):
            self._known["exactly", steps.call, k, FAST] = chance
        if last >= self.cards:
            self._known["exactly", steps.call, self.cards, FAST] = steps.exactly(self.cards, FAST)

    def overall(self, term: Term, cap: int | float, precision: Precision) -> Number:
        """As in any course, but a precise sum is priced first: one may be asked for by a digit that is in doubt."""
        if precision != FAST:
            work = self.shared
            steps = sum(side.steps for side in (work.winning if work.against is None else work.racing))
            calls = [call for call, (log, _) in enumerate(self._logs) if precision is EXACT or log > -2.4 * precision]
            kept = sum(len(work.survival.screened(self.cards, call, precision)[0]) for call in calls)
            check_cost(2 * steps * kept // work.survival.states, self.cards, work.tally.cards, precision)
        return super().overall(term, cap, precision)

    def winners(self, call: int, precision: Precision) -> Number:
        return self._stepped(("winners", call, None), precision)

    def exactly(self, call: int, k: int, precision: Precision) -> Number:
        return self._stepped(("exactly", call, k), precision)

    def finish(self, call: int, outcome: str, precision: Precision) -> Number:
        return self._stepped((outcome, call, None), precision)

    @cached_property
    def even(self) -> bool:  # type: ignore[override]
        work = self.shared
        assert work.against is not None
        same = all((side.gains[0] == side.gains[1]).all() for side in work.racing)
        return same or mirrored(work.tally, work.pattern, work.against)

    def afford(self, questions: Iterable[Question], precision: Precision) -> None:
        work, sums = self.shared, set[tuple[Any, ...]]()
        for question in questions:
            kind = "none" if question.quantity in LENGTH else question.quantity
            calls = range(self.last) if question.call is None else range(question.call - 1, question.call + 1)
            sums.update((kind, question.k, call) for call in calls)
        kinds = {kind for kind, _, _ in sums}
        size = {"none": work.survival.states}
        for kind in kinds - {"none"}:
            sides = work.racing if kind in RACE else work.winning
            size[kind] = sum(side.steps for side in sides) * {"tie": 3, "advantage": 0, "ratio": 0}.get(kind, 1)
        if precision is EXACT or precision > 10:
            check_cost(sum(size[kind] for kind, _, _ in sums) // self.last, self.cards, work.tally.cards, precision)
