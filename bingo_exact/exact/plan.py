"""Plan once, then execute: the one way from questions to their exact answers.

A `WorkPlan` gathers what its questions need, has a strategy chosen for each sum, and prices that choice. If the price
is past a limit, it refuses at once. Otherwise a sum is worked out when a value first calls for it, in one pass with
the other planned sums over the same states.

>>> from bingo_exact.reading.halls import read_hall
>>> mean, sd = (Question(read_hall({"cards": 100}), quantity) for quantity in ("mean", "sd"))
>>> plan = WorkPlan([mean, sd])
>>> plan.seconds < 1, plan.value(mean)
(True, 16.1519)
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from .. import progress
from ..arithmetic.law import Law
from ..arithmetic.precision import DOUBLES, EXACT, Precision, is_zero
from ..arithmetic.value import Value
from ..errors import ImpossibleError, LimitError, option
from ..model.hall import Hall
from ..model.quantity import Subject
from ..model.question import Question, command_for
from .card.chances import MAX_BALLS
from .cost import Prices, check_command, check_hall, merged
from .hall.passes import Passes
from .methods import timeline_of, with_strips_as_cards
from .needs import Need, Prizes
from .pay.pays import paid, payouts
from .quantities import OTHER_OUTCOMES, RECIPES, Recipe
from .timeline import Timeline


class Budget:
    """The seconds that one command has planned. A part of the work that several halls share counts once."""

    def __init__(self) -> None:
        self.seconds, self._parts = 0.0, Prices()

    def add(self, prices: Prices) -> None:
        for part, seconds in prices.items():
            if (more := seconds - self._parts.get(part, 0)) > 0:
                self.seconds, self._parts[part] = self.seconds + more, seconds
                progress.plan(part, seconds)
        check_command(self.seconds)


class WorkPlan:
    def __init__(
        self,
        questions: Iterable[Question],
        digits: int | None = None,
        exact: bool = False,
        budget: Budget | None = None,
    ) -> None:
        """The work is priced for so many `digits`, or for `exact` fractions.

        A table's plans share a `budget`. There an impossible hall is only a blank cell, so `value` reports it.
        """
        questions = list(questions)
        self._precision = EXACT if exact else Precision(digits) if digits else DOUBLES
        self._passes = Passes(question.hall for question in questions)
        self._timelines: dict[Hall, Timeline] = {}
        self._needs: dict[Question, Sequence[Need]] = {}
        self._values: dict[Question, Value] = {}
        self.seconds = self._add(questions, self._precision, budget)

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle drops the plan, and each question is planned when it is asked."""
        return WorkPlan, ([], *self._precision)

    def add(self, questions: Iterable[Question], quickly: bool = False) -> None:
        """Plan more questions, or refuse them. No answer depends on when its question was added.

        `quickly` is for those whose first few digits are all that will be looked at.
        """
        self._add(questions, DOUBLES if quickly else self._precision)

    def _add(self, questions: Iterable[Question], precision: Precision, common: Budget | None = None) -> float:
        budget, by_hall = common or Budget(), defaultdict(list)
        for question in questions:
            by_hall[question.hall].append(question)
        for hall, asked in by_hall.items():
            try:
                budget.add(self._prepare(hall, asked, precision))
            except ImpossibleError:
                if common is None:
                    raise
        return budget.seconds

    def _prepare(self, hall: Hall, asked: Sequence[Question], precision: Precision) -> Prices:
        """Plan one hall's questions, and give their price. If even doubles are too much, name the sampler."""
        try:
            needs = {question: _needs_of(_as_summed(question)) for question in asked if question.is_finite}
            by_hall: dict[Hall, set[Need]] = defaultdict(set)
            for question, own in needs.items():
                # Counting a game's cards plays no game, so any size will do.
                if question.meaning.subject is not Subject.GAME:
                    by_hall[_as_summed(question).hall].update(own)
            prices = merged(self._price(each, own, DOUBLES) for each, own in by_hall.items())
        except LimitError as error:
            if not hall.can_be_sampled:
                raise
            raise LimitError(error.reason, error.advice, sampled_by=command_for("simulate", asked)) from None
        if precision != DOUBLES:
            prices = merged(self._price(each, own, precision, prices) for each, own in by_hall.items())
        self._needs |= needs
        return prices

    def _price(self, hall: Hall, needs: set[Need], precision: Precision, besides: Mapping[Any, float] = {}) -> Prices:
        if not needs and (hall.wild or hall.strips):  # such a question is about one card, and needs no hall's method
            return {}
        if hall.pays:  # this work is short or soon refused, so doing it is the way to price it
            (payouts if Prizes(jointly=True) in needs else paid)(hall.pays)
            return {}
        timeline = self._timeline(hall)
        prices = {**besides, **timeline.prepare(timeline.sums_behind(needs), precision)}
        check_hall(sum(prices.values()), precision)
        return prices

    def _timeline(self, hall: Hall) -> Timeline:
        if hall not in self._timelines:
            self._timelines[hall] = timeline_of(hall, self._passes)
        return self._timelines[hall]

    def value(self, question: Question) -> Value:
        """The certified answer. Raises `ImpossibleError` if it is conditioned on something that cannot happen."""
        if question not in self._values:
            question.check_has_answer()
            if question not in self._needs:
                self._add([question], DOUBLES)
            value = self._follow(RECIPES[question.quantity], _as_summed(question), self._needs[question])
            if self._is_certain(question, value):
                value = Value.of(1)
            has_small_fraction = question.hall.cards == 1 and question.meaning.is_chance
            self._values[question] = value._with_fraction() if has_small_fraction else value
        return self._values[question]

    def _is_certain(self, question: Question, value: Value) -> bool:
        """A sum in doubles can only come near 1. But it is exactly 0 for each other outcome that cannot happen."""
        others = OTHER_OUTCOMES.get(question.quantity)
        if others is None or value.enclosure().high < 1:
            return False
        recipes = ((RECIPES[other], question._replace(quantity=other)) for other in others)
        return all(is_zero(self.value_by(recipe, other).enclosure()) for recipe, other in recipes)

    def value_by(self, recipe: Recipe, question: Question) -> Value:
        """The value of a recipe that is no quantity of its own."""
        needs = recipe.needs(question := _as_summed(question))
        Budget().add(self._price(question.hall, set(needs), DOUBLES))
        return self._follow(recipe, question, needs)

    def _follow(self, recipe: Recipe, question: Question, needs: Sequence[Need]) -> Value:
        hall = question.hall
        if hall.start:
            self._timeline(hall).length()  # which refuses a condition that cannot hold
        results = (hall.pays if isinstance(need, Prizes) else self._timeline(hall).result(need) for need in needs)
        return recipe.value(question, *results)

    def length(self, hall: Hall) -> Law:
        """The whole distribution of a hall's length, given what has happened."""
        if (mean := Question(hall, "mean")) not in self._needs:
            self._add([mean], DOUBLES)
        return self._timeline(with_strips_as_cards(hall)).length()


def _as_summed(question: Question) -> Question:
    """The question whose recipe is followed. Play past the first win counts tickets, and not their strips."""
    if not question.hall.strips or question.meaning.subject is Subject.PLAYING_ON:
        return question
    return question._replace(hall=with_strips_as_cards(question.hall))


def _needs_of(question: Question) -> Sequence[Need]:
    if question.hall.known and (question.hall.against or question.meaning.subject is Subject.WINNERS):
        raise LimitError(f"winners and races have no exact method with {option('my_cards')}")
    return RECIPES[question.quantity].needs(question)


def answer(question: Question) -> Value:
    """One question, as a plan of its own."""
    return WorkPlan([question]).value(question)


def length_of(hall: Hall) -> Law:
    return WorkPlan([]).length(hall)


def all_calls(hall: Hall) -> range:
    """The calls to list for a hall: all that are made, or with a vast number of balls, those that a game can reach."""
    vast = hall.game.unlimited or hall.game.balls > MAX_BALLS
    return range(hall.next_call, (timeline_of(hall).last if vast and not hall.stops_early else hall.final_call) + 1)
