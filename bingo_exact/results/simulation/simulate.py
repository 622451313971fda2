"""`simulate`: the same quantities from played games, each with its interval."""

import math
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from typing import Any, Literal, Unpack, overload

from ...errors import BingoError, ImpossibleError, option, warn
from ...model.cardset import CardSet
from ...model.hall import Hall
from ...model.quantity import Subject
from ...model.question import Question
from ...output.blocks import DRAWN_ON, Block, Record, Rows, Table
from ...output.charts import Chart
from ...output.report import Report
from ...reading.files import Path
from ...reading.halls import open_cards, read_cards, read_hall
from ...reading.keywords import takes_keywords
from ...reading.questions import CALL_FIELDS, DETAIL_FIELDS, ask, note_idle_words, question_words, read_question
from ...reading.words import AnyQuestionWords, Count, Level, More, One, PatternWord
from ...sampler.estimates import Estimate
from ...sampler.setup import Goal, Setup, as_held, as_sold
from ...tasks import Crew, all_cores
from ...typed import read_seed, truth, whole
from ..answers.catches import draw_questions
from ..answers.several_patterns import read_contest
from ..played import Played, asked, read_played_hall, sampled_cells, sampled_series, usual_games
from .each import Games
from .sampled_contest import SampledContest

_LENGTH = ("mean", "sd", "median")
_SUMMARY = (*_LENGTH, "winners")
_PLAYER = ("win", "alone", "share")
_RACE = ("first", "second", "tie", "advantage", "ratio")


class Simulation(Report):
    """Played games. Each figure is an `Estimate`. In one release, `games` and `seed` reproduce them."""

    def __init__(self, played: Played, fields: Mapping[str, Any]) -> None:
        self._played, self._fields, self._endings = played, fields, played.endings()
        self._setup = setup = played.setup
        self.games, self.seed = played.games, played.seed
        played.work_here()
        ways = {"a fixed set": setup.held is not None, "sorted columns": setup.sorts_columns}
        self._title = ", ".join([setup.hall.title, *(way for way, used in ways.items() if used)])

    @takes_keywords
    def estimate(
        self,
        quantity: str | None = None,
        *,
        by: int | None = None,
        on: int | None = None,
        given_none: bool = False,
        k: int | None = None,
        from_call: Count = None,
        level: Level = None,
        row: Count = None,
        unordered: bool = False,
    ) -> Estimate:
        """Any quantity's `value`, with `low`, `high` and `error` at 95%. The hall is the one that was played."""
        fields, played = question_words(locals()), self._setup.hall
        question = read_question({"pay": played.pays, **fields}, played)
        subject = question.meaning.subject
        if (subject is Subject.RACE and not played.against) or (subject is Subject.WINNERS and played.against):
            raise BingoError(f"a race is played with {option('against')}, and winners are counted without it")
        return self._played.estimate(question)

    @property
    def mean(self) -> Estimate:
        """The mean number of calls."""
        return self.estimate("mean")

    @property
    def sd(self) -> Estimate:
        """The standard deviation of the number of calls."""
        return self.estimate("sd")

    @property
    def median(self) -> Estimate:
        """The median call."""
        return self.estimate("median")

    @property
    def winners(self) -> Estimate:
        """The mean number of winners."""
        return self.estimate("winners")

    @property
    def first(self) -> Estimate:
        """In a race, the chance that `pattern` comes first."""
        return self.estimate("first")

    @property
    def second(self) -> Estimate:
        """In a race, the chance that `against` comes first."""
        return self.estimate("second")

    @property
    def tie(self) -> Estimate:
        """In a race, the chance that both come on one call."""
        return self.estimate("tie")

    @property
    def advantage(self) -> Estimate:
        """first - second."""
        return self.estimate("advantage")

    @property
    def ratio(self) -> Estimate:
        """first / second."""
        return self.estimate("ratio")

    def by(self, call: int) -> Estimate:
        """The chance of a win within this many calls."""
        return self.estimate("by", by=call)

    def on(self, call: int) -> Estimate:
        """The chance that the first win comes on this call."""
        return self.estimate("on", on=call)

    def hazard(self, call: int) -> Estimate:
        """The chance of a win on this call, given that nobody won before it."""
        return self.estimate("hazard", on=call)

    @property
    def win(self) -> Estimate:
        """The chance that the player is among the winners."""
        return self.estimate("win")

    @property
    def alone(self) -> Estimate:
        """The chance that the player wins alone."""
        return self.estimate("alone")

    @property
    def share(self) -> Estimate:
        """The player's mean part of the prize."""
        return self.estimate("share")

    @property
    def var(self) -> Estimate:
        """The variance of the number of calls."""
        return self.estimate("variance")

    def exactly(self, k: int) -> Estimate:
        """The chance of exactly k winners."""
        return self.estimate(k=k)

    def _charts(self) -> list[Chart]:
        if table := self._setup.hall.pays:
            rows = range(1, len(table.prizes) + 1)
            points = sampled_series("sampled, 95%", rows, [self.estimate(row=row) for row in rows])
            return [Chart(self._title, "Row", "Share of games in which it was paid", [points])]
        if self._setup.hall.stops_early:
            questions, samples = zip(*self._estimates(False))
            points = sampled_series("sampled, 95%", range(len(samples)), samples)
            return [Chart(self._title, "", "Share of draws", [points], ticks=[each.label for each in questions])]
        calls = range(
            max(self._setup.hall.next_call, min(ending.call for ending in self._endings)),
            max(ending.call for ending in self._endings) + 1,
        )
        points = sampled_series("sampled, 95%", calls, [self.on(call) for call in calls])
        return [Chart(self._title, "Call", "Share of games that ended on this call", [points])]

    def _caveats(self) -> list[str]:
        kept = sum(count for ending, count in self._endings.items() if ending.call >= self._setup.hall.next_call)
        others = f" The figures rest on the {kept:,} in which nobody had won too soon." * (kept < self.games)
        draws = self._setup.hall.stops_early and any(question.is_drawn_on for question, _ in self._estimates(False))
        return [f"Sampled, not exact: {self.games:,} games with seed {self.seed}.{others}", *[DRAWN_ON] * bool(draws)]

    def _estimates(self, everything: bool) -> list[tuple[Question, Estimate]]:
        hall = self._setup.hall
        calls = range(
            hall.next_call, (max(e.call for e in self._endings) if hall.game.unlimited else hall.final_call) + 1
        )
        ks = range(1, min(max(e.winners for e in self._endings), 100 if everything else 3) + 1)
        if (questions := asked(self._fields, hall, calls, ks)) and len(questions) == 1:
            return [(questions[0], self._played.estimate(questions[0]))]
        if questions is None and hall.stops_early:
            questions = [question for question in draw_questions(hall) if question.hall == hall]
        elif questions is None and hall.place > 1:
            questions = [Question(hall, name) for name in _LENGTH]
            questions += [Question(hall, name, call) for name in ("by", "on") for call in calls if everything]
        elif questions is None:
            questions = [Question(hall, name) for name in (_RACE if hall.against else _SUMMARY)]
            questions += [Question(hall, name) for name in _PLAYER if hall.players_cards and not hall.against]
            questions += [] if hall.against else [Question(hall, "exactly", k=k) for k in ks]
            if everything and not hall.against:
                questions += [Question(hall, name, call) for name in ("by", "on") for call in calls]
        found = []
        for question in questions:
            with suppress(ImpossibleError):
                found.append((question, self._played.estimate(question)))
        return found or [(questions[0], self._played.estimate(questions[0]))]  # which raises the reason

    def records(self) -> list[Record]:
        named = {"set": self._fields["set"]} if self._fields.get("set") else {}
        return [self._played.record(question, sample) | named for question, sample in self._estimates(True)]

    def _blocks(self) -> list[Block]:
        rows: Rows = [[q.sentence, *sampled_cells(sample, q.meaning.is_chance)] for q, sample in self._estimates(False)]
        return [Table(["", "Sampled", "95% interval"], rows), *self._caveats()]


class _Playing(AnyQuestionWords[More], total=False):
    games: int | None
    seed: int | None
    sorted: bool
    set: Path | None
    workers: int | None
    scheduler: str | Executor | None
    progress: bool


def _fixed_set(path: Path, fields: dict[str, Any], patterns: Sequence[Any]) -> CardSet:
    """The cards of a file. It settles the game and the number of cards, where the fields leave those open."""
    file = open_cards(path)
    fields |= file.settling(fields)
    halls = [read_played_hall(fields | {"mine": None, "place": None, "pattern": each}) for each in patterns]
    cards = file.read(halls[0].game, [pattern for hall in halls for pattern in hall.patterns])
    fields["cards"] = read_cards(fields.get("cards", len(cards.cards)))
    if fields["cards"] > len(cards.cards):
        raise BingoError(f"{file.name} holds {len(cards.cards):,} cards, fewer than {option('cards')} asks for")
    return cards


def _patterns(given: Any) -> list[Any]:
    """For `each`: several patterns as a list of texts, or one in any form."""
    is_several = isinstance(given, list | tuple) and given and all(isinstance(each, str) for each in given)
    return list(given) if is_several else [given]


def _halls_for_each(fields: Mapping[str, Any], patterns: Sequence[Any]) -> list[Hall]:
    if misplaced := next(
        (word for word in ("against", "pay", "quantity", *CALL_FIELDS, *DETAIL_FIELDS) if word in fields), None
    ):
        raise BingoError(
            f"{option('each', True)} gives whole games, for every {option('pattern')}; leave out {option(misplaced)}"
        )
    halls = list(dict.fromkeys(read_hall({**fields, "pattern": pattern}) for pattern in patterns))
    Question(halls[0], "mean").check_within_draw()
    if halls[0].cards == math.inf:
        raise BingoError(f"{option('each', True)} names the winners, so it needs a number of {option('cards')}")
    return halls


@overload
def simulate(*, each: Literal[False] = ..., among: None = ..., **words: Unpack[_Playing[One]]) -> Simulation: ...
@overload
def simulate(*, among: str | Iterable[PatternWord], **words: Unpack[_Playing[One]]) -> SampledContest: ...
@overload
def simulate(*, each: Literal[True], **words: Unpack[_Playing[Sequence[str]]]) -> Games: ...
@takes_keywords
def simulate(
    *,
    games: int | None = None,
    seed: int | None = None,
    sorted: bool = False,
    set: Path | None = None,
    each: bool = False,
    among: str | Iterable[PatternWord] | None = None,
    workers: int | None = None,
    scheduler: str | Executor | None = None,
    progress: bool = False,
    **words: Unpack[AnyQuestionWords[Sequence[str]]],
) -> Simulation | SampledContest | Games:
    """Deal cards, shuffle balls and play. A seed gives the same result however the work is shared out.

    A question's words, as in `odds`, choose what is shown. `sorted` sorts each column, and `set` plays the cards in a
    file (its first `cards`, if that is given). `among` races several patterns, as in `race`. `each` gives every game
    played, for one `pattern` or a list of them on the same cards and calls.

    >>> mean = simulate(cards=100, games=20_000, seed=1).mean
    >>> abs(mean.value - 16.1519) < 2 * mean.error
    True
    """
    fields, strips, each = question_words(words), words.get("strips"), truth(each, "each")
    patterns = _patterns(fields.get("pattern")) if each else [fields.get("pattern")]
    if each and among is not None:
        raise BingoError(f"give {option('each', True)} or {option('among')}, not both")
    if set is not None and (sorted or strips):
        raise BingoError(
            f"{option('set')} plays its cards as they are, without {option('sorted')} or {option('strips')}"
        )
    printed = None if set is None else _fixed_set(set, fields, patterns)
    held = None if printed is None else as_held(printed)[:, : fields["cards"]]
    start, crew = read_seed(seed), Crew.read(workers, scheduler, all_cores())

    def count(setup: Setup) -> int:
        return usual_games(setup) if games is None else whole(games, "games", 1)

    if each:
        halls = _halls_for_each(fields, patterns)
        setup = as_sold(halls[0], sorted, held, last_of=tuple(Goal(hall.pattern, hall.place) for hall in halls))
        named = printed or halls[0].known
        if halls[0].start:
            warn(f"games that are won by call {halls[0].start} are left out, so there are fewer records than games")
        return Games(setup, count(setup), start, named.serials if named else (), crew, progress)
    if among is not None:
        if misplaced := next(
            (word for word in ("quantity", *CALL_FIELDS, *DETAIL_FIELDS, "mine") if word in fields), None
        ):
            raise BingoError(
                f"{option('among')} gives first, among and holders for each pattern; leave out {option(misplaced)}"
            )
        races = [as_sold(hall, sorted, held) for hall in read_contest(fields, among)]
        return SampledContest([Played(race, count(races[0]), start, crew, progress) for race in races])
    setup = as_sold(hall := read_played_hall(fields), sorted, held)
    if (questions := asked(fields, hall, [hall.next_call], [1])) is None and (hall.against or hall.stops_early):
        questions = [ask(hall, "first" if hall.against else "by")]  # which refuses what cannot be asked of this hall
    note_idle_words(fields, questions or [])
    played = Played(setup, count(setup), start, crew, progress)
    return Simulation(played, fields | {"set": set and str(set)})
