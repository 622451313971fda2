"""`odds`: when the first win comes."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, Unpack, overload

from ..arithmetic.value import Value
from ..errors import BingoError
from ..exact.quantities import afford, answer, course_of, first_call_reaching
from ..model.question import Hall, Question
from ..output.blocks import Block, whole_cell
from ..output.charts import Chart, Series
from ..output.numbers import Detail
from ..reading.questions import Fields, ask, keywords, read_hall, read_question
from .base import Answer, Result

_SUMMARY = ("mean", "sd", "median")
_LANDMARKS = [Fraction(percentage, 100) for percentage in (1, 10, 25, 50, 75, 90, 99)]


class Odds(Result):
    """When the first win comes."""

    @property
    def mean(self) -> Value:
        """The mean number of calls."""
        return self._value(Question(self._hall, "mean"))

    @property
    def sd(self) -> Value:
        """The standard deviation of the number of calls."""
        return self._value(Question(self._hall, "sd"))

    @property
    def median(self) -> int:
        """The first call by which a win has come in at least half of all games."""
        return self._value(Question(self._hall, "median")).numerator

    def by(self, call: int) -> Value:
        """The chance of a win within this many calls."""
        return answer(ask(self._hall, "by", call))

    def on(self, call: int) -> Value:
        """The chance that the first win comes on this call."""
        return answer(ask(self._hall, "on", call))

    def hazard(self, call: int) -> Value:
        """The chance of a win on this call, given that nobody won before it."""
        return answer(ask(self._hall, "hazard", call))

    @property
    def _calls(self) -> range:
        return range(1, course_of(self._hall).last + 1)

    def _questions(self) -> Sequence[Question]:
        summary = [Question(self._hall, quantity) for quantity in _SUMMARY]
        return summary + [Question(self._hall, quantity, call) for quantity in ("by", "on") for call in self._calls]

    def _blocks(self) -> list[Block]:
        hall = self._hall
        summary = self._table("", [(q.sentence, q) for q in (Question(hall, quantity) for quantity in _SUMMARY)])
        calls = self._calls if self._everything else sorted({first_call_reaching(hall, level) for level in _LANDMARKS})
        blocks: list[Block] = [summary]
        for quantity in ("by", "on") if self._everything else ("by",):
            rows = [(whole_cell(call), Question(hall, quantity, call)) for call in calls]
            blocks.append(self._table(f"First win {quantity} call", rows))
        return blocks + self._notes() + ["--all lists every call."] * (self._everything is False)

    def _charts(self) -> list[Chart]:
        halls = [self._hall, *filter(None, [self._rival])]
        end = max(first_call_reaching(hall, Fraction(9999, 10000)) for hall in halls)
        calls = self._calls[: end + 1]

        def chart(title: str, quantity: str) -> Chart:
            series = [_series(h, calls, [float(answer(Question(h, quantity, c))) for c in calls]) for h in halls]
            return Chart(title, "Call", f"Chance of the first win {quantity} this call", series)

        return [chart(self._title, "by"), chart("", "on")]


def _series(hall: Hall, x: Sequence[int], y: Sequence[float]) -> Series:
    return Series("real game", x, y) if hall.model == "dealt" else Series("shortcut 1-(1-p)^n", x, y, "dashed", 1)


def odds_report(fields: dict[str, Any], detail: Detail, everything: bool | None = None) -> Odds | Answer:
    if fields.get("by") is not None or fields.get("on") is not None:
        return Answer(question := read_question(fields), detail, lambda: Odds(question.hall, detail))
    if fields.get("given_none"):
        raise BingoError("--given-none needs --on T")
    afford([Question(hall := read_hall(fields), "mean")], *detail)
    return Odds(hall, detail, everything)


@overload
def odds(*, digits: int | None = ..., exact: bool = ..., **hall: Unpack[Fields]) -> Odds: ...
@overload
def odds(*, by: int, **hall: Unpack[Fields]) -> Value: ...
@overload
def odds(*, on: int, given_none: bool = ..., **hall: Unpack[Fields]) -> Value: ...
def odds(*, digits: int | None = None, exact: bool = False, **fields: Any) -> Odds | Value:
    """When the first win comes: P(nobody by t) = Σ over band counts x of weight(x) · A(x)^cards.

    With `by` or `on` it returns that one value. `digits` and `exact` set how the result is shown.

    >>> hall = odds(pattern="line", cards=100)
    >>> hall.mean, hall.median, odds(by=4).exact
    (16.1519, 16, Fraction(2, 607725))
    """
    report = odds_report(keywords(fields, "by", "on", "given_none"), Detail.read(digits, exact))
    return report.value if isinstance(report, Answer) else report
