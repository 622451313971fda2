"""How well some observed games fit the exact laws of their halls, and which other laws they fit."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...arithmetic.arrays import Array
from ...arithmetic.interval import Interval
from ...arithmetic.precision import DOUBLES, is_zero
from ...arithmetic.value import Value
from ...errors import BingoError, LimitError
from ...exact.plan import WorkPlan
from ...model.hall import Hall
from ...model.question import Question
from ...reading.halls import with_other_centre
from ...reading.observed import Observed, Outcome
from ...sampler.goodness import Sample, combined, p_of_extremes, p_of_shape, p_of_total

MISFIT_BELOW = 0.001  # a p-value, and so how often games that do follow the law are said not to
MOST_WINNERS = 4  # that are told apart; the last stands for any more too
_MOST_IN_A_TAIL = 40  # a game with more winners is taken to have so many


class Laws:
    """The exact laws of some halls, as floats."""

    def __init__(self, halls: Sequence[Hall]) -> None:
        self.plan = WorkPlan(Question(hall, "variance") for hall in halls)  # which needs both tails at every call
        self._lengths: dict[Hall, Array] = {}

    def of_length(self, hall: Hall) -> Array:
        """The chance of each call, from 0."""
        if hall not in self._lengths:
            law = self.plan.length(hall)
            self._lengths[hall] = np.array(
                [float(Interval.of(law.within(t, t, DOUBLES)).middle) for t in range(law.last + 1)]
            ).clip(0)
        return self._lengths[hall]

    def can_end(self, hall: Hall, call: int) -> bool:
        return not is_zero(self.plan.length(hall).within(call, call, DOUBLES))

    def of_winners(self, hall: Hall) -> list[float]:
        """The chance of each number of winners, from 0."""
        chances = [float(self.plan.value(Question(hall, "exactly", k=k))) for k in range(1, MOST_WINNERS)]
        return [0, *chances, max(1 - sum(chances), 0)]

    def at_least_winners(self, hall: Hall, winners: int) -> float:
        fewer = [Question(hall, "exactly", k=k) for k in range(1, min(winners, _MOST_IN_A_TAIL))]
        self.plan.add(fewer)
        return max(1 - sum(float(self.plan.value(each)) for each in fewer), 0)


def _sample(counts: Mapping[Hall, Counter[int]], law_of: Callable[[Hall], Sequence[float] | Array]) -> Sample:
    laws = [law_of(hall) for hall in counts]
    width = max(*map(len, laws), *(max(own) + 1 for own in counts.values()))
    sample = Sample(np.zeros((len(laws), width)), np.zeros((len(laws), width), np.int64))
    for row, (law, own) in enumerate(zip(laws, counts.values())):
        sample.chances[row, : len(law)] = law
        sample.counts[row, list(own)] = list(own.values())
    return sample


def _average(counts: Mapping[Hall, Counter[int]], value_of: Callable[[Hall], Value]) -> Value:
    """Over all the games."""
    games = sum(own.total() for own in counts.values())
    return sum((own.total() * value_of(hall) for hall, own in counts.items()), Value.of(0)) / games


def _has_law_of_winners(hall: Hall) -> bool:
    return 1 < hall.cards < math.inf and hall.place == 1 and not hall.known


class Test(NamedTuple):
    group: "Group"
    subject: str  # "mean", "shape" or "extreme" of the calls; "sharing", "winners" or "most winners"
    p: float


class Group:
    """The games that were played for one pattern. A log may have several patterns of one game, which hear the same
    balls, so only games of one pattern are taken to be independent.
    """

    def __init__(self, games: Mapping[Outcome, int], laws: Laws) -> None:
        self.calls: dict[Hall, Counter[int]] = defaultdict(Counter)
        self.winners: dict[Hall, Counter[int]] = defaultdict(Counter)
        for (hall, call, winners), count in games.items():
            self.calls[hall][call] += count
            if winners and _has_law_of_winners(hall):
                self.winners[hall][min(winners, MOST_WINNERS)] += count
        self._laws, self.halls, self.games = laws, list(self.calls), sum(games.values())
        self.of_calls = _sample(self.calls, laws.of_length)
        with_winners = [each for each in games if each.winners and _has_law_of_winners(each.hall)]
        self.most_shared = max(with_winners, key=lambda each: each.winners or 0, default=None)
        is_later_place = any(each.winners and each.hall.place > 1 for each in games)
        self.why_no_winners = "a later place has no exact law for them" * is_later_place

    @cached_property
    def of_winners(self) -> Sample | None:
        try:
            self._laws.plan.add(Question(hall, "exactly", k=k) for hall in self.winners for k in range(1, MOST_WINNERS))
        except LimitError as error:
            self.why_no_winners = error.reason
            return None
        return _sample(self.winners, self._laws.of_winners) if self.winners else None

    @cached_property
    def mean_call(self) -> Value:
        """What the games' mean call should be."""
        return _average(self.calls, lambda hall: self._laws.plan.value(Question(hall, "mean")))

    def mean_by_shortcut(self) -> Value:
        plan = WorkPlan(Question(hall, "mean").shortcut() for hall in self.halls)
        return _average(self.calls, lambda hall: plan.value(Question(hall, "mean").shortcut()))

    @cached_property
    def one_winner(self) -> Value:
        """What share of the games with known winners should have just one."""
        return _average(self.winners, lambda hall: self._laws.plan.value(Question(hall, "exactly", k=1)))

    def _p_of_most_winners(self, games: int) -> float | None:
        """The chance that one of so many games, in the hall of the one that was most shared, has as many winners."""
        assert self.most_shared and self.most_shared.winners
        with suppress(LimitError):
            return 1 - (1 - self._laws.at_least_winners(self.most_shared.hall, self.most_shared.winners)) ** games
        return None

    def tests(self) -> Iterator[Test]:
        calls, winners = self.of_calls, self.of_winners
        p_values = [("mean", p_of_total(calls)), ("shape", p_of_shape(calls)), ("extreme", p_of_extremes(calls))]
        if winners:
            p_values += [("sharing", p_of_total(winners)), ("winners", p_of_shape(winners))]
            p_values += [("most winners", self._p_of_most_winners(int(winners.games.sum())))]
        return (Test(self, subject, p) for subject, p in p_values if p is not None)


class Fit:
    def __init__(self, games: Mapping[Outcome, int], laws: Laws | None = None) -> None:
        """Several sets of games of the same halls may share their `laws`."""
        self.laws = laws or Laws(list(dict.fromkeys(outcome.hall for outcome in games)))
        by_pattern: dict[object, dict[Outcome, int]] = defaultdict(dict)
        for outcome, count in games.items():
            by_pattern[outcome.hall.game, outcome.hall.pattern, outcome.hall.place][outcome] = count
        self._by_pattern, self._games = list(by_pattern.values()), games

    def impossible(self) -> Outcome | None:
        """The first game that ended on a call on which none can."""
        return next((each for each in self._games if not self.laws.can_end(each.hall, each.call)), None)

    @cached_property
    def groups(self) -> list[Group]:
        return [Group(games, self.laws) for games in self._by_pattern]

    @cached_property
    def tests(self) -> list[Test]:
        return [test for group in self.groups for test in group.tests()]

    @property
    def p(self) -> float:
        return combined([test.p for test in self.tests])


def _as_shortcut(outcome: Outcome) -> Outcome:
    hall = outcome.hall
    return outcome._replace(hall=replace(hall, model="independent")) if hall.banded else outcome


def _other_laws(halls: Sequence[Hall]) -> Iterator[tuple[str, Callable[[Outcome], Outcome]]]:
    """The usual faults, each with what an observed game would then really have been."""
    if any(hall.banded for hall in halls):
        yield "the shortcut 1-(1-p)^n, in which every card hears balls of its own", _as_shortcut
    if any(hall.model == "independent" for hall in halls):
        yield "the real game, and not the shortcut", lambda game: game._replace(hall=replace(game.hall, model="dealt"))
    yield "the law with a call off by one, each counted one too many", lambda game: game._replace(call=game.call - 1)
    yield "the law with a call off by one, each counted one too few", lambda game: game._replace(call=game.call + 1)
    if any(hall.game.free or hall.game.is_without_free for hall in halls):
        centre = "no free cell" if any(hall.game.free for hall in halls) else "a free cell"
        changed = {hall: with_other_centre(hall) or hall for hall in halls}
        yield f"a game with {centre}", lambda game: game._replace(hall=changed[game.hall])


def fitting_instead(observed: Observed) -> list[str]:
    """The usual faults under which the games would pass, the best fit first."""
    p_values = {}
    for fault, as_it_was in _other_laws(list({outcome.hall for outcome in observed.games})):
        games = Counter[Outcome]()
        for outcome, count in observed.games.items():
            games[as_it_was(outcome)] += count
        with suppress(BingoError):
            if not (fit := Fit(games)).impossible() and fit.p >= MISFIT_BELOW:
                p_values[fault] = fit.p
    return sorted(p_values, key=p_values.__getitem__, reverse=True)
