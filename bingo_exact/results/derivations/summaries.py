"""The whole result that a single question is a part of."""

from collections.abc import Callable

from ...model.quantity import Subject
from ...model.question import Question
from ...output.numbers import Detail
from ...output.report import Report
from ..answers.odds import odds_of
from ..answers.pay import ParSheet
from ..answers.player import Player
from ..answers.race import Race
from ..answers.winners import Winners
from ..tables.table import table


def summary_of(question: Question) -> Report:
    hall, detail = question.hall, Detail()
    summaries: dict[Subject, Callable[[], Report]] = {
        Subject.LENGTH: lambda: odds_of(hall, detail),
        Subject.WINNERS: lambda: Winners(hall, detail, question.call, question.given_none),
        Subject.RACE: lambda: Race(hall, detail),
        Subject.PLAYER: lambda: Player(hall, detail),
        Subject.PAY: lambda: ParSheet(hall, detail, None, ()),
        Subject.PLAYING_ON: lambda: table(**{word: value for word, value in question.words.items() if word != "by"}),
        Subject.GAME: lambda: table(**question.words),
        Subject.CARD: lambda: table(
            **{word: value for word, value in question.fields().items() if word not in ("call", "k")}
        ),
    }
    return summaries[question.meaning.subject]()
