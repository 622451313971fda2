"""`race`: which of two patterns comes first."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Unpack, overload

from ...arithmetic.value import Value
from ...exact.plan import WorkPlan
from ...model.question import Question
from ...output.blocks import Block
from ...output.charts import Chart, Series
from ...output.numbers import Detail
from ...reading.halls import read_hall
from ...reading.keywords import takes_keywords
from ...reading.questions import ask, question_words
from ...reading.words import HallAndDigits, PatternWord
from .base import Result
from .contest import Contest, contest_report

_OUTCOMES = ("first", "second", "tie")
_SUMMARY = (*_OUTCOMES, "advantage", "ratio")


class Race(Result):
    """Which of two patterns comes first."""

    _headline = _SUMMARY

    def _outcome(self, quantity: str) -> Value:
        return self._shown(Question(self._hall, quantity))

    @property
    def first(self) -> Value:
        """The chance that `pattern` is made on an earlier call than `against`."""
        return self._outcome("first")

    @property
    def second(self) -> Value:
        """The chance that `against` is made on an earlier call than `pattern`."""
        return self._outcome("second")

    @property
    def tie(self) -> Value:
        """The chance that both are first made on the same call."""
        return self._outcome("tie")

    @property
    def advantage(self) -> Value:
        """first - second."""
        return self._outcome("advantage")

    @property
    def ratio(self) -> Value:
        """first / second."""
        return self._outcome("ratio")

    @property
    def among(self) -> Value:
        """The chance that `pattern` is made on the call that ends the race: first + tie."""
        return self._outcome("among")

    @property
    def holders(self) -> Value:
        """The mean number of cards that make `pattern` on that call."""
        return self._outcome("holders")

    def _questions(self) -> Sequence[Question]:
        sides = [Question(self._hall, quantity) for quantity in ("first", "second")]
        decided = any(value.enclosure().high for value in map(self._value, sides))
        return [Question(self._hall, quantity) for quantity in _SUMMARY if decided or quantity != "ratio"]

    def _blocks(self) -> list[Block]:
        table = self._table("", [(question.sentence, question) for question in self._questions()], rival=False)
        return [table, *self._caveats()]

    def _charts(self) -> list[Chart]:
        """The three outcomes as the hall grows."""
        most = 10**6 if self._hall.cards == math.inf else max(int(self._hall.cards), 1000)
        doubling = (start << step for start in (1, 3) for step in range(most.bit_length()))
        sizes = sorted({size for size in doubling if size < most} | {most})
        if self._hall.strips:  # only one strip has an exact race
            outcomes = [Question(self._hall, quantity) for quantity in _OUTCOMES]
            bars = Series("", range(len(outcomes)), [float(self._value(each)) for each in outcomes], "bars")
            return [Chart(self._title, "Outcome", "Chance", [bars], ticks=[each.sentence for each in outcomes])]
        sides = [[Question(replace(self._hall, cards=size), side) for size in sizes] for side in ("first", "second")]
        plan = WorkPlan(question for side in sides for question in side)
        first, second = ([float(plan.value(question)) for question in side] for side in sides)
        curves = first, second, [1 - a - b for a, b in zip(first, second)]
        names = (Question(self._hall, quantity).sentence for quantity in _OUTCOMES)
        series = [Series(name, sizes, curve, group=group) for group, (name, curve) in enumerate(zip(names, curves))]
        return [Chart(self._hall.title_with(cards=""), "Cards in play", "Chance", series, log_x=True)]


def race_report(fields: Mapping[str, Any], detail: Detail) -> Race:
    hall = read_hall(fields, race=True)
    ask(hall, "first")  # which refuses a word that no race takes
    return Race(hall, detail)


@overload
def race(*, against: PatternWord = ..., **words: Unpack[HallAndDigits]) -> Race: ...
@overload
def race(*, among: str | Iterable[PatternWord], **words: Unpack[HallAndDigits]) -> Contest: ...
@takes_keywords
def race(
    *,
    against: PatternWord = None,
    among: str | Iterable[PatternWord] | None = None,
    **words: Unpack[HallAndDigits],
) -> Race | Contest:
    """Which comes first anywhere in the hall, `pattern` (a row by default) or `against` (a column).

    `among` lists more patterns than two, in place of those. Other words are as in `odds`.

    >>> race(game="square", numbers=5, cards=math.inf).first.exact
    Fraction(5459375, 5819814)
    """
    fields, detail = question_words(locals(), words), Detail.read(words.get("digits"), words.get("exact"))
    return race_report(fields, detail) if among is None else contest_report(fields, among, detail)
