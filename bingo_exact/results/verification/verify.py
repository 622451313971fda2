"""`verify`: plays the games for one hall, or for the whole suite, and hands them to `comparison`."""

from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from typing import Any, Unpack, overload

from ...errors import ignored, option
from ...exact.plan import WorkPlan, all_calls, answer
from ...model.question import Question
from ...progress import progress_bar
from ...reading.files import Path
from ...reading.keywords import takes_keywords
from ...reading.questions import ask, note_idle_words, question_words
from ...reading.words import AnyQuestionWords, One
from ...sampler.setup import Setup
from ...tasks import Crew, all_cores
from ...typed import read_seed, whole
from ..observed.report import ObservedGames, observed_games
from ..played import Played, asked, read_played_hall, usual_games
from .comparison import Check, compare
from .questions import every_quantity
from .report import FALSE_ALARMS, Verification
from .suite import suite

_SUITE_WORK = 5 * 10**8
_SUITE_GAMES = 500_000


class _Playing(AnyQuestionWords[One], total=False):
    games: int | None
    seed: int | None
    workers: int | None
    scheduler: str | Executor | None
    progress: bool


@overload
def verify(*, observed: None = ..., **words: Unpack[_Playing]) -> Verification: ...
@overload
def verify(*, observed: Path | Iterable[Any], **words: Unpack[_Playing]) -> ObservedGames: ...
@takes_keywords
def verify(
    *,
    observed: Path | Iterable[Any] | None = None,
    games: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    scheduler: str | Executor | None = None,
    progress: bool = False,
    **words: Unpack[AnyQuestionWords[One]],
) -> Verification | ObservedGames:
    """Check one question, or with none every preset, quantity and closed form, against played games.

    The words are as in `simulate`. The result is true if every comparison agrees.

    With `observed`, the games are yours, and none is played: a file, a list of calls or of records, a histogram
    such as `{41: 230}`, or a data frame. The result is true if they fit the exact law.

    >>> bool(verify(game="bingo30", cards=5, by=8, games=10_000))
    True
    >>> bool(verify(observed=[15, 19, 12], cards=100)), bool(verify(observed=[35, 39, 32], cards=100))
    (True, False)
    """
    if observed is not None:
        for word, value in {"games": games, "seed": seed, "workers": workers, "scheduler": scheduler}.items():
            if value is not None:
                ignored(word, f"with {option('observed')}, as no game is played")
        return observed_games(observed, question_words(words))
    by_hall = [_checks_asked(fields)] if (fields := question_words(words)) else suite()
    start, crew = read_seed(seed or 0), Crew.read(workers, scheduler, all_cores())
    rows = []
    with progress_bar(len(by_hall), "halls", progress and len(by_hall) > 1) as advance:
        for index, checks in enumerate(by_hall):
            setup = Setup(checks[0].question.hall)
            count = min(usual_games(setup, _SUITE_WORK), _SUITE_GAMES) if games is None else whole(games, "games", 100)
            played = Played(setup, count, start + index, crew, progress and len(by_hall) == 1)
            rows += compare(checks, played, FALSE_ALARMS / len(by_hall))
            advance(1)
    return Verification(rows, start)


def _checks_asked(fields: Mapping[str, Any]) -> list[Check]:
    """The questions that the words single out, or else every quantity. A refusal comes before any game is played."""
    hall = read_played_hall(fields)
    usual = ("return", "hit") if hall.pays else ("first", "tie") if hall.against else ("mean", "sd")
    WorkPlan(asked(fields, hall, [hall.next_call], [1]) or [])
    WorkPlan(ask(hall, name) if hall.against else Question(hall, name) for name in usual)
    questions = asked(fields, hall, all_calls(hall), range(1, 6)) or []
    note_idle_words(fields, questions)
    if len(questions) == 1:
        answer(questions[0])
    return [Check(question) for question in questions or every_quantity(hall)]
