"""`solve`: how many cards, numbers or pictures reach a target."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from itertools import islice
from typing import Unpack

from ...arithmetic.value import Value
from ...errors import BingoError, ImpossibleError, as_given, option, quoted
from ...exact.plan import WorkPlan
from ...model.quantity import Subject, is_about
from ...model.question import Question
from ...output.blocks import Block, Hint, Record, Rows, Table, assumptions_of, whole_cell
from ...output.charts import Chart, Series
from ...output.numbers import Detail, decimal, record
from ...output.report import Report
from ...reading.keywords import takes_keywords
from ...reading.questions import note_idle_words, quantity_or_usual, question_words
from ...reading.words import Count, One, QuestionWords
from ...typed import choice, read_number, whole
from ..as_printed import HEADERS, AsPrinted
from .search import SCANNED, UNKNOWNS, Search

_NOUNS = {"cards": "Cards", "numbers": "Numbers a column", "deck": "Deck", "mine": "My cards"}
_WITH = {
    "cards": "{:,} in play",
    "numbers": "{:,} numbers a column",
    "deck": "a deck of {:,}",
    "mine": "{:,} of my own",
}
_POINTS = 20


class Solution(Report):
    """`reached` is the least value that meets or passes the target. `values` has the quantity there and just before."""

    def __init__(
        self, search: Search, crossings: Sequence[int], detail: Detail, note: str = "", advice: str = ""
    ) -> None:
        self._search, self._detail, self._note, self._advice = search, detail, note, advice
        self.reached = crossings[0]
        self._counts = sorted({count for at in crossings for count in (at - search.step, at) if count >= search.least})
        questions = [search.at(count)[0] for count in self._counts]
        plan = WorkPlan(questions, *detail)
        self._answers = [(question, plan.value(question)) for question in questions]
        self.values = {count: detail.shown(value) for count, (_, value) in zip(self._counts, self._answers)}
        self._question = search.at(self.reached)[0]
        self._title = self._question.hall.title

    @cached_property
    def _printed(self) -> dict[Question, AsPrinted]:
        return {
            question: AsPrinted(question.hall) for question, _ in self._answers if question.hall.is_sampled_as_printed
        }

    def records(self) -> list[Record]:
        printed = [each for question, own in self._printed.items() for each in own.records([question])]
        return printed + [record(question, value, self._detail) for question, value in self._answers]

    def _blocks(self) -> list[Block]:
        search, sentence = self._search, self._question.sentence
        rows: Rows = [[whole_cell(count), decimal(value, self._detail.digits)] for count, value in self.values.items()]
        if self._detail.exact:
            rows = [[*row, self._detail.fraction(*answered) or ""] for row, answered in zip(rows, self._answers)]
        verb = "passed" if search.side(self.reached) else "met"
        amount = _WITH[search.unknown].format(self.reached)
        found = f"The target of {Value.of(search.target)} is first {verb} with {amount}."
        table = Table([_NOUNS[search.unknown], sentence, *["Exactly"] * self._detail.exact], rows)
        if self._printed:
            found = f"With unsorted columns, t{found[1:]}"
            cells = (
                self._printed[each].cells(each) if each in self._printed else ["", ""] for each, _ in self._answers
            )
            headers = [table.headers[0], *HEADERS, f"{sentence}, unsorted", *table.headers[2:]]
            table = Table(headers, [[count, *sampled, *rest] for (count, *rest), sampled in zip(rows, cells)])
        hints = [Hint(self._advice)] if self._advice else []
        return [table, f"{found} {self._note}".strip(), *hints, *self._caveats()]

    def _caveats(self) -> list[str]:
        printed = [each.caveat for each in self._printed.values()][-1:]
        return printed + assumptions_of(question for question, _ in self._answers)

    def _charts(self) -> list[Chart]:
        search = self._search
        last = (
            min(search.most, max(2 * self._counts[-1] - search.least, search.least + 5))
            if search.monotone
            else self._counts[-1]
        )
        counts = sorted(
            {
                *self._counts,
                *(search.on_a_step(search.least + (last - search.least) * i // _POINTS) for i in range(_POINTS + 1)),
            }
        )
        curve = Series("exact", counts, [float(search.at(count)[1]) for count in counts])
        target = Series("target", [counts[0], counts[-1]], [float(search.target)] * 2, "dashed", 1)
        return [
            Chart(
                f"The target is reached in {self._title}",
                _NOUNS[search.unknown],
                self._question.sentence,
                [curve, target],
            )
        ]


def _none_can(search: Search, last: int) -> str:
    (question, start), (_, end) = search.at(search.least), search.at(last)
    return (
        f"{quoted(question.sentence)} is {start} with {as_given(search.unknown, search.least)} and {end} with "
        f"{as_given(search.unknown, last)}"
    )


@takes_keywords
def solve(
    for_: str = "cards",
    *,
    target: float | Fraction | str,
    up_to: Count = None,
    digits: int | None = None,
    exact: bool = False,
    progress: bool = False,
    **words: Unpack[QuestionWords[One]],
) -> Solution:
    """The value of "cards", "numbers", "deck" or "mine" at which a quantity reaches a target.

    The quantity is the mean, or for a player the chance to win, unless another is named.
    One that is not proved to move one way only is tried value by value: until it first crosses
    the target, or with `up_to`, all the way there for every crossing. Other words are as in `odds` and `player`.

    >>> solve("deck", game="words", cards=30, target=25).reached
    95
    """
    fields, unknown, detail = (
        question_words(words),
        choice(for_, "word to solve for", UNKNOWNS),
        Detail.read(digits, exact),
    )
    if unknown in fields or (unknown == "deck" and "names" in fields):
        raise BingoError(
            f"leave out {option(unknown if unknown in fields else 'names')}, as the {unknown} is what is solved for"
        )
    is_players = unknown == "mine" or {"mine", "my_cards"} & set(fields)
    fields["quantity"] = quantity_or_usual(fields | {"cards": fields.get("cards", 1)}, "win" if is_players else "mean")
    if unknown == "mine" and not is_about(Subject.PLAYER, fields["quantity"]):
        raise BingoError(
            f"the quantity {fields['quantity']!r} does not depend on which cards are mine; use win, alone or share"
        )
    search = Search(fields, unknown, read_number(target, "the target"))
    note_idle_words(fields, [search.at(search.least)[0]])
    if up_to is not None:
        search.most = min(search.most, search.on_a_step(whole(up_to, "up_to", search.least)))
    if search.monotone:
        if (reached := search.bisect()) is None:
            raise ImpossibleError(
                f"no value reaches the target: {_none_can(search, search.most)}, and moves one way between"
            )
        return Solution(search, [reached], detail)
    last = search.most if up_to is not None else min(search.most, search.least + (SCANNED[unknown] - 1) * search.step)
    crossings = list(islice(search.scan(last, progress), None if up_to is not None else 1))
    if not crossings:
        raise ImpossibleError(
            f"no value up to {last:,} reaches the target: {_none_can(search, last)}. It may not move one way only, "
            f"so each was tried; {option('up_to')} tries more"
        )
    doubt = "This quantity is not known to move one way only"
    if up_to is not None:
        return Solution(search, crossings, detail, f"{doubt}, so every value up to {last:,} was tried.")
    advice = f"{option('up_to', 'N')} lists every crossing up to N."
    return Solution(search, crossings, detail, f"{doubt}, so it may cross again.", advice)
