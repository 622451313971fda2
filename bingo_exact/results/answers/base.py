"""What the exact results share: their records, and a table beside the other model."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from ...arithmetic.value import Value
from ...errors import ImpossibleError, LimitError
from ...exact.plan import WorkPlan
from ...model.hall import Hall
from ...model.quantity import Kind
from ...model.question import Question
from ...output.blocks import DRAWN_ON, Block, Cell, Record, Rows, Table, assumptions
from ...output.charts import Chart
from ...output.numbers import Detail, decimal, one_in, percent, record
from ...output.report import Report
from ..as_printed import HEADERS, UNSORTED, AsPrinted, as_printed, warn_if_unsorted


class Result(Report):
    """The answers to some questions about one hall."""

    _headline: Sequence[str] = ()  # the quantities that are planned at once, so that a refusal comes before any work

    def __init__(
        self, hall: Hall, detail: Detail, everything: bool | None = None, plan: WorkPlan | None = None
    ) -> None:
        """`everything` asks for the whole table; it is None in Python, where there is no flag to mention."""
        self._plan = plan or WorkPlan([Question(hall, quantity) for quantity in self._headline], *detail)
        if hall.start and not hall.game.unlimited:
            self._plan.length(hall)  # which refuses a condition that cannot hold
        self._hall, self._detail, self._everything, self._title = hall, detail, everything, hall.title

    def _value(self, question: Question) -> Value:
        return self._plan.value(question)

    def _shown(self, question: Question) -> Value:
        return self._for_python(self._value(question))

    def _for_python(self, value: Value) -> Value:
        """In the detail that was asked for."""
        warn_if_unsorted(self._hall)
        return self._detail.shown(value)

    @cached_property
    def _printed(self) -> AsPrinted | None:
        return as_printed(self._hall)

    @abstractmethod
    def _questions(self) -> Sequence[Question]: ...

    def records(self) -> list[Record]:
        self._plan.add(questions := self._questions())
        exact = [record(question, self._value(question), self._detail) for question in questions]
        return [*self._printed.records(questions), *exact] if self._printed else exact

    @cached_property
    def _rival(self) -> Hall | None:
        """The same hall under the other model, where the two can differ and both are in reach."""
        hall = self._hall
        real = replace(hall, model="dealt")
        if (
            not (real.banded or real.has_uneven_head_starts)
            or hall.game.unlimited
            or hall.known
            or hall.sorting_matters
        ):
            return None
        rival = replace(hall, model="independent" if hall.model == "dealt" else "dealt")
        with suppress(LimitError, ImpossibleError):
            self._plan.length(rival)
            return rival
        return None

    def _table(self, corner: str, rows: Sequence[tuple[str | Cell, Question]], rival: bool = True) -> Table:
        """A row for each question: the figure in its usual forms, the other model's, and the fraction."""
        self._plan.add(question for _, question in rows)
        other, digits = self._rival if rival else None, self._detail.digits
        names = {"dealt": self._hall.dealing.capitalize() if other else "Value", "independent": "Shortcut"}
        headers = [
            corner,
            *HEADERS,
            UNSORTED if self._printed else names[self._hall.model],
            "Percent",
            "Odds",
            names[other.model] if other else "",
            "Off by",
            "Exactly",
        ]
        table: Rows = []
        for label, question in rows:
            value, chance = self._value(question), question.meaning.is_chance
            fraction = self._detail.short_fraction(question, value)
            forms = [percent(value), one_in(value)] if chance and not self._printed else ["", ""]
            compared: list[str | Cell] = ["", ""]
            with suppress(ImpossibleError):
                if other:
                    theirs = self._value(question._replace(hall=other))
                    real, shortcut = (value, theirs) if other.model == "independent" else (theirs, value)
                    compared = [decimal(theirs, min(digits or 0, 20) or None), off_by(real, shortcut, question)]
            printed = self._printed.cells(question) if self._printed else ["", ""]
            table.append([label, *printed, decimal(value, digits), *forms, *compared, fraction])
        return Table(headers, table).without_empty_columns()

    def _notes(self) -> list[Block]:
        hall, notes = self._hall, list[Block]()
        if self._rival:
            notes.append(
                "The shortcut, 1-(1-p)^n, treats cards as independent. They are not: all of them hear the same balls."
            )
        elif hall.cards != 1 and len(hall.game.bands) == 1 and not (hall.known or hall.has_uneven_head_starts):
            exact = "the shortcut 1-(1-p)^n is exact here" if hall.place == 1 else "the cards finish independently"
            notes.append(f"Every cell draws from one pool, so {exact}.")
        if hall.wild:
            notes.append(f"Wild numbers are marked on call {hall.wild.call}, and are not drawn.")
        if hall.place > 1:
            notes.append("Cards that finish on one call count separately.")
        if hall.start:
            notes.append("Calls are counted from the start of the game.")
        return [*notes, *self._caveats()]

    def _caveats(self) -> list[str]:
        drawn_on = self._hall.stops_early and any(question.is_drawn_on for question in self._questions())
        printed = [self._printed.caveat] if self._printed else []
        return [*printed, *assumptions([self._hall, self._rival or self._hall]), *[DRAWN_ON] * drawn_on]


def off_by(real: Value, shortcut: Value, question: Question) -> str | Cell:
    """How far the shortcut is off: in calls or winners, or as a share of the real chance."""
    if not question.meaning.is_chance:
        if real.enclosure().high.is_infinite() or shortcut.enclosure().high.is_infinite():
            return ""
        return Cell(format(shortcut - real, "+z,.0f" if question.meaning.kind is Kind.CALL else "+z,.4f"))
    if not real.enclosure().low or real._is_below_range:
        return ""
    ratio = shortcut / real
    return Cell(format(ratio - 1, "+z.2%") if ratio.enclosure().high < 10 else "×" + ratio.digits(3))


class Answer(Result):
    """One question. Its plot is that of the `whole` result that it is part of."""

    def __init__(self, question: Question, detail: Detail, whole: Callable[[], Result]) -> None:
        super().__init__(question.hall, detail, plan=WorkPlan([question], *detail))
        self._question, self._whole = question, whole
        self._value(question)  # so that a question with no answer is refused at once

    @property
    def value(self) -> Value:
        return self._shown(self._question)

    def _questions(self) -> Sequence[Question]:
        return [self._question]

    def _blocks(self) -> list[Block]:
        return [self._table("", [(self._question.sentence, self._question)]), *self._notes()]

    def _charts(self) -> list[Chart]:
        return self._whole()._charts()
