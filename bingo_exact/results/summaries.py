"""The whole result that a single question is a part of."""

from collections.abc import Callable

from ..model.quantity import Subject
from ..model.question import Question
from ..output.numbers import Detail
from .base import Result
from .odds import Odds
from .race import Race
from .winners import Winners


def summary_of(question: Question) -> Result:
    hall, detail = question.hall, Detail()
    summaries: dict[Subject, Callable[[], Result]] = {
        Subject.LENGTH: lambda: Odds(hall, detail),
        Subject.WINNERS: lambda: Winners(hall, detail, question.call, question.given_none),
        Subject.RACE: lambda: Race(hall, detail),
    }
    return summaries[question.meaning.subject]()
