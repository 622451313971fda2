"""`race` among several patterns."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from ...arithmetic.value import Value
from ...errors import LimitError, command
from ...exact.plan import WorkPlan
from ...model.hall import Hall
from ...model.question import Question
from ...output.blocks import Block, Cell, Record, assumptions
from ...output.charts import Chart, Series
from ...output.numbers import Detail, decimal, record
from ..as_printed import HEADERS, UNSORTED, AsPrinted, warn_if_unsorted
from .several_patterns import HEADINGS, SeveralPatterns, read_contest


class Contest(SeveralPatterns[Value]):
    """Several patterns, each raced against all the rest. Each attribute is a dictionary by pattern."""

    def __init__(self, halls: Sequence[Hall], detail: Detail) -> None:
        super().__init__(halls)
        try:
            plan = WorkPlan(self._questions, *detail)
        except LimitError as error:
            reason = f"each pattern is raced against the rest on its own, and for one of them {error.reason}"
            raise LimitError(reason, error.advice, error.sampled_by and self._command_to_sample()) from None
        self._detail, self._values = detail, {question: plan.value(question) for question in self._questions}

    def _command_to_sample(self) -> str:
        words = {word: value for word, value in self._halls[0].words.items() if word not in ("pattern", "against")}
        return command("simulate", words | {"among": ",".join(hall.pattern.text for hall in self._halls)})

    @cached_property
    def _printed(self) -> dict[Hall, AsPrinted]:
        return {hall: AsPrinted(hall) for hall in self._halls if hall.is_sampled_as_printed}

    def _answer(self, question: Question) -> Value:
        return self._detail.shown(self._values[question])

    def _by_pattern(self, quantity: str) -> dict[str, Value]:
        warn_if_unsorted(self._halls[0])
        return super()._by_pattern(quantity)

    def records(self) -> list[Record]:
        printed = (each for q in self._values if q.hall in self._printed for each in self._printed[q.hall].records([q]))
        return [*printed, *(record(question, value, self._detail) for question, value in self._values.items())]

    def _blocks(self) -> list[Block]:
        def cell(question: Question) -> Cell:
            figure = decimal(self._values[question], self._detail.digits)
            fraction = self._detail.exact and self._detail.fraction(question, self._values[question])
            return Cell(f"{figure.text} = {fraction}") if fraction else figure

        def sampled_cell(question: Question) -> str | Cell:
            return self._printed[question.hall].cell_with_interval(question)

        note = "A game that several patterns end together is tied, and counts for each of them."
        if "holders" in self._quantities:
            note += " The last column counts cards, not games: several cards may win one game with the same pattern."
        sampled = [self._table(HEADERS[0], sampled_cell, self._printed)] if self._printed else []
        exact = self._table(UNSORTED if self._printed else "Pattern", cell, self._halls)
        return [*sampled, exact, note, *self._caveats()]

    def _caveats(self) -> list[str]:
        return [*[printed.caveat for printed in self._printed.values()][:1], *assumptions(self._halls)]

    def _charts(self) -> list[Chart]:
        names = [hall.pattern.spoken for hall in self._halls]
        charts = []
        for group, quantity in enumerate(self._quantities[1:]):
            heights = [float(self._values[Question(hall, quantity)]) for hall in self._halls]
            bars = Series("", range(len(names)), heights, "bars", group)
            charts.append(Chart("" if group else self._title, "Pattern", HEADINGS[quantity], [bars], ticks=names))
        return charts


def contest_report(fields: Mapping[str, Any], among: Any, detail: Detail) -> Contest:
    return Contest(read_contest(fields, among), detail)
