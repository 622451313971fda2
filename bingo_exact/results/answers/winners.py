"""`winners`: how many cards share the first win."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from typing import Any, Unpack, overload

from ...arithmetic.interval import Interval
from ...arithmetic.value import Value
from ...errors import ignored, option
from ...exact.plan import WorkPlan
from ...model.hall import Hall
from ...model.question import Question
from ...output.blocks import Block, Hint, whole_cell
from ...output.charts import Chart, Series
from ...output.numbers import Detail, count_of, percent
from ...reading.halls import read_hall
from ...reading.keywords import takes_keywords
from ...reading.questions import ask, question_words, read_question
from ...reading.words import HallAndDigits
from ...typed import truth
from .base import Answer, Result

_ALL_WINNERS = 20  # a hall this small lists every number of winners
_SHOWN, _MOST_WINNERS = 6, 100
_PLANNED_TOGETHER = 24  # numbers of winners, at most
_TAIL = 1e-6


class Winners(Result):
    """How many cards share the first win: overall, or on one call."""

    def __init__(
        self, hall: Hall, detail: Detail, on: object = None, given_none: bool = False, everything: bool | None = None
    ) -> None:
        self._mean = ask(hall, "winners", on, given_none=given_none)
        super().__init__(hall, detail, everything, WorkPlan([self._mean], *detail))
        self._value(self._exactly(1))  # a refusal comes now, and not on first use

    def _exactly(self, k: object) -> Question:
        return ask(self._hall, "exactly", self._mean.call, k, self._mean.given_none)

    @property
    def mean(self) -> Value:
        """The mean number of winners. On a call: given that the game ends on it, or with `given_none` reaches it."""
        return self._shown(self._mean)

    def exactly(self, k: int) -> Value:
        """The chance of exactly k winners."""
        return self._shown(self._exactly(k))

    @cached_property
    def _whole(self) -> Value:
        """What the chances for all k add up to."""
        call = self._mean.call
        return Value.of(1) if call is None or self._mean.given_none else self._value(Question(self._hall, "on", call))

    @property
    def distribution(self) -> dict[int, Value]:
        """k and its chance: every k in a hall of at most 20 cards; else until under a millionth is left, or k = 100."""
        return {k: self._for_python(chance) for k, chance in self._chances.items()}

    @cached_property
    def _chances(self) -> dict[int, Value]:
        chances, left, planned = {}, self._whole.enclosure(), 1
        every_k = range(0 if self._mean.given_none else 1, int(min(self._hall.cards, _MOST_WINNERS)) + 1)
        for k in every_k:
            if k > planned:  # several at a time, so that they share their passes over the hall
                planned = min(planned + self._likely_to_follow(planned, left), every_k[-1])
                self._plan.add(map(self._exactly, range(k, planned + 1)), quickly=True)
            chances[k] = self._value(self._exactly(k))
            left -= chances[k].enclosure()
            whole = self._whole.enclosure()
            if k and self._hall.cards > _ALL_WINNERS and left.low <= (whole * _TAIL).high:
                break
        return chances

    def _likely_to_follow(self, listed: int, left: Interval) -> int:
        """How many more numbers of winners the list may need, when the chance of more than those `listed` is `left`.

        It allows half as many again as it would take for that chance to fall to `_TAIL` at its pace so far.
        """
        share = float(left.high) / (float(self._whole.enclosure().high) or 1)
        if self._hall.cards <= _ALL_WINNERS or not 0 < share < 1:
            return _PLANNED_TOGETHER
        at_this_pace = listed * math.log(_TAIL) / math.log(share)
        return min(max(math.ceil(1.5 * at_this_pace) - listed, 1), _PLANNED_TOGETHER)

    def _questions(self) -> Sequence[Question]:
        # The whole list is priced later. Finding its end takes seconds, which a refusal should not wait for.
        first = range(1, int(min(self._hall.cards, _SHOWN)) + 1)
        self._plan.add([self._mean, *map(self._exactly, first)])
        defined = self._whole.enclosure().high > 0
        return [self._mean] * defined + [self._exactly(k) for k in self._chances]

    def _blocks(self) -> list[Block]:
        questions = list(self._questions())
        self._plan.add(questions if self._everything else questions[: 1 + _SHOWN])
        blocks: list[Block] = []
        if questions[0] == self._mean:
            blocks.append(self._table("", [(self._mean.sentence, questions.pop(0))]))
        shown = questions if self._everything else questions[:_SHOWN]
        corner = "Winners" if self._mean.call is None else f"Winners on call {self._mean.call}"
        blocks.append(self._table(corner, [(whole_cell(question.k or 0), question) for question in shown]))
        if (last := shown[-1].k or 0) < self._hall.cards:
            rest = self._whole - sum(self._value(question) for question in shown)
            share = "under 0.0001%" if rest.enclosure().high < _TAIL else percent(rest, 2).text
            model = ", with unsorted columns" * bool(self._printed)
            blocks.append(f"More than {count_of(last, 'winner')}{model}: {share}.")
            if self._everything is False:
                blocks.append(Hint(f"{option('k', 'K')} gives any one number, and {option('all')} a longer list."))
        return blocks + self._notes()

    def _charts(self) -> list[Chart]:
        ks = list(self._chances)
        bars = Series("", ks, [float(chance) for chance in self._chances.values()], "bars")
        where = "" if self._mean.call is None else f" on call {self._mean.call}"
        given = ", given none before" * self._mean.given_none
        return [Chart(self._title, f"Number of winners{where}{given}", "Chance", [bars])]


def winners_report(fields: Mapping[str, Any], detail: Detail, everything: bool | None = None) -> Winners | Answer:
    if fields.get("k") is not None:
        if everything:
            ignored("all", "for a single figure")
        asked = read_question(fields)
        return Answer(asked, detail, partial(Winners, asked.hall, detail, asked.call, asked.given_none))
    return Winners(
        read_hall(fields), detail, fields.get("on"), truth(fields.get("given_none"), "given_none"), everything
    )


@overload
def winners(*, on: int | None = ..., given_none: bool = ..., **words: Unpack[HallAndDigits]) -> Winners: ...
@overload
def winners(*, k: int, on: int | None = ..., given_none: bool = ..., **words: Unpack[HallAndDigits]) -> Value: ...
@takes_keywords
def winners(
    *,
    on: int | None = None,
    given_none: bool = False,
    k: int | None = None,
    **words: Unpack[HallAndDigits],
) -> Winners | Value:
    """How many cards share the first win.

    `on` narrows it to one call, and `given_none` to the games that reach that call. With `k` it returns
    that one chance. Other words are as in `odds`.

    >>> winners(game="loteria", cards=1000, on=5, given_none=True).exactly(1)
    0.181356
    """
    report = winners_report(question_words(locals(), words), Detail.read(words.get("digits"), words.get("exact")))
    return report.value if isinstance(report, Answer) else report
