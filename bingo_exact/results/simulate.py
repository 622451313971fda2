"""`simulate`: the same quantities from played games, each with its interval."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from typing import Any

from ..errors import BingoError, ImpossibleError, option
from ..model.hall import Hall
from ..model.quantity import QUANTITIES, Subject, is_about
from ..model.question import Question
from ..output.blocks import Block, Cell, Record, Rows, Table
from ..output.charts import Chart, Series
from ..output.report import Report
from ..reading.cards import CardFile
from ..reading.files import Path
from ..reading.questions import (
    CALL_FIELDS,
    FIELDS,
    check_given_none,
    quantity_of,
    question_words,
    read_asked_hall,
    read_cards,
    read_hall,
    read_question,
)
from ..reading.words import Count, GameWord, PatternWord
from ..sampler.estimates import Endings, Estimate
from ..sampler.play import play_block
from ..sampler.quantities import estimate
from ..sampler.setup import Setup, as_held
from ..tasks import Crew, all_cores, in_order, progress_bar
from ..typed import check_keywords, read_seed, suggests_keywords, whole

_SUMMARY = ("mean", "sd", "median", "winners")
_RACE = ("first", "second", "tie", "advantage", "ratio")
_USUAL_WORK = 2 * 10**9


def usual_games(setup: Setup, work: int = _USUAL_WORK) -> int:
    """A round number of games that takes a second or two."""
    games = min(10**6, max(256, work // setup.work))
    return round(games, 1 - len(str(games)))


def play(setup: Setup, games: int, seed: int, crew: Crew, progress: bool = False) -> Endings:
    """How the games ended. NumPy releases the interpreter's lock, so local workers are threads."""
    size, starts = setup.blocks(games)
    endings: Endings = Counter()
    with crew.executor(processes=False) as executor, progress_bar(games, "games", progress) as advance:
        for block in in_order(executor, play_block, ((setup, seed, at, min(size, games - at)) for at in starts)):
            endings += block
            advance(block.total())
    return endings


def asked(fields: Mapping[str, Any], hall: Hall, calls: Iterable[int], ks: Iterable[int]) -> list[Question] | None:
    """The questions that the fields single out. A quantity without its call or k stands for all of them."""
    quantity = quantity_of({**fields, "against": None})
    if quantity is None:
        check_given_none(fields)
        return None
    meaning = QUANTITIES[quantity]
    open_calls = meaning.needs_call and all(fields.get(name) is None for name in CALL_FIELDS)
    each_call = [{"call": call} for call in calls] if open_calls else [{}]
    each_k = [{"k": k} for k in ks] if "k" in meaning.needs and fields.get("k") is None else [{}]
    return [read_question({**fields, **call, **k}, hall) for call in each_call for k in each_k]


def sampled_cells(sample: Estimate, chance: bool) -> tuple[Cell, Cell]:
    """The estimate and its interval, to the second digit of the error."""
    error = sample.error
    places = max(0, 1 - math.floor(math.log10(error))) if 0 < error < math.inf else 0
    low = math.floor(sample.low * 10**places) / 10**places if math.isfinite(sample.low) else sample.low
    high = math.ceil(sample.high * 10**places) / 10**places if math.isfinite(sample.high) else sample.high
    value = Cell(f"{sample.value:.{places}f}", sample.value if math.isfinite(sample.value) else None)
    return value, Cell(f"{low:.{places}f} to {min(high, 1) if chance else high:.{places}f}")


def sampled_series(label: str, x: Sequence[float], samples: Sequence[Estimate]) -> Series:
    arms = [[each.value - each.low for each in samples], [each.high - each.value for each in samples]]
    return Series(label, x, [each.value for each in samples], "points", errors=arms)


def sampled_fields(sample: Estimate) -> dict[str, Any]:
    numbers = {"value": sample.value, "error": sample.error, "low": sample.low, "high": sample.high}
    return {key: n if math.isfinite(n) else "-inf" if n < 0 else "inf" for key, n in numbers.items()}


class Simulation(Report):
    """Played games. Each figure is an `Estimate`. In one release, `games` and `seed` reproduce them."""

    def __init__(self, setup: Setup, fields: Mapping[str, Any], games: int, seed: int, endings: Endings) -> None:
        self._setup, self._fields, self._endings = setup, fields, endings
        self.games, self.seed = games, seed
        ways = {"a fixed set": setup.held is not None, "in strips": setup.strips, "sorted columns": setup.sorted}
        self._title = ", ".join([setup.hall.title, *(way for way, used in ways.items() if used)])

    def estimate(
        self,
        quantity: str | None = None,
        *,
        by: int | None = None,
        on: int | None = None,
        given_none: bool = False,
        k: int | None = None,
        **hall: Any,
    ) -> Estimate:
        """Any quantity's `value`, with `low`, `high` and `error` at 95%. The hall is the one that was played."""
        fields, played = question_words(locals()), self._setup.hall
        check_keywords(hall, [name for name in FIELDS if name != "call"])
        for word, value in hall.items():
            if value is not None and read_hall({**self._fields, word: value}, race=bool(played.against)) != played:
                raise BingoError(f"these games were not played with {option(word, value)}; simulate that hall instead")
        question = read_question(fields, played)
        subject = question.meaning.subject
        if (subject is Subject.RACE and not played.against) or (subject is Subject.WINNERS and played.against):
            raise BingoError(f"a race is played with {option('against')}, and winners are counted without it")
        return estimate(self._endings, question)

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

    def exactly(self, k: int) -> Estimate:
        """The chance of exactly k winners."""
        return self.estimate(k=k)

    def _charts(self) -> list[Chart]:
        calls = range(min(ending.call for ending in self._endings), max(ending.call for ending in self._endings) + 1)
        points = sampled_series("sampled, 95%", calls, [self.on(call) for call in calls])
        return [Chart(self._title, "Call", "Share of games that ended on this call", [points])]

    def _caveats(self) -> list[str]:
        return [f"Sampled, not exact: {self.games:,} games with seed {self.seed}."]

    def _estimates(self, everything: bool) -> list[tuple[Question, Estimate]]:
        hall = self._setup.hall
        calls = range(1, (max(e.call for e in self._endings) if hall.game.unlimited else hall.game.balls) + 1)
        ks = range(1, min(max(e.winners for e in self._endings), 100 if everything else 3) + 1)
        if (questions := asked(self._fields, hall, calls, ks)) and len(questions) == 1:
            return [(questions[0], estimate(self._endings, questions[0]))]
        if questions is None:
            questions = [Question(hall, name) for name in (_RACE if hall.against else _SUMMARY)]
            questions += [] if hall.against else [Question(hall, "exactly", k=k) for k in ks]
            if everything and not hall.against:
                questions += [Question(hall, name, call) for name in ("by", "on") for call in calls]
        found = []
        for question in questions:
            with suppress(ImpossibleError):
                found.append((question, estimate(self._endings, question)))
        return found

    def records(self) -> list[Record]:
        extra = {"games": self.games, "seed": self.seed, "method": "sampled"}
        extra |= {name: self._fields[name] for name in ("sorted", "strips", "set") if self._fields.get(name)}
        return [
            {**question.fields(), "value": None, "digits": None, "exact": None, **sampled_fields(sample), **extra}
            for question, sample in self._estimates(True)
        ]

    def _blocks(self) -> list[Block]:
        rows: Rows = [[q.sentence, *sampled_cells(sample, q.meaning.is_chance)] for q, sample in self._estimates(False)]
        return [Table(["", "Sampled", "95% interval"], rows), *self._caveats()]


def read_played_hall(fields: Mapping[str, Any]) -> Hall:
    if fields.get("against") is not None and is_about(Subject.WINNERS, quantity_of(fields)):
        raise BingoError(f"winners are counted without {option('against')}")
    return read_asked_hall(fields)


@suggests_keywords
def simulate(
    *,
    game: GameWord = None,
    size: Count = None,
    numbers: Count = None,
    deck: Count = None,
    no_free: bool = False,
    pattern: PatternWord = None,
    cards: Count = None,
    model: str | None = None,
    against: PatternWord = None,
    quantity: str | None = None,
    by: int | None = None,
    on: int | None = None,
    given_none: bool = False,
    k: int | None = None,
    games: int | None = None,
    seed: int | None = None,
    sorted: bool = False,
    strips: bool = False,
    set: Path | None = None,
    workers: int | None = None,
    scheduler: str | Executor | None = None,
    progress: bool = False,
) -> Simulation:
    """Deal cards, shuffle balls and play. A seed gives the same result however the work is shared out.

    `sorted` sorts each column, `strips` deals 90-ball tickets in sixes, and `set` plays the cards
    in a CSV file (its first `cards`, if that is given). A question's words, as in `odds`, choose what is shown.

    >>> mean = simulate(cards=100, games=20_000, seed=1).mean
    >>> abs(mean.value - 16.1519) < 2 * mean.error
    True
    """
    fields, held = question_words(locals()), None
    if set is not None:
        if sorted or strips:
            raise BingoError(
                f"{option('set')} plays its cards as they are, without {option('sorted')} or {option('strips')}"
            )
        file = CardFile(set)
        fields["game"] = fields.get("game") or file.game
        held = as_held(file.read(read_hall(fields).game))
        fields["cards"] = held.shape[1] if cards is None else read_cards(cards)
        if fields["cards"] > held.shape[1]:
            raise BingoError(f"{file.name} holds {held.shape[1]:,} cards, fewer than {option('cards')} asks for")
        held = held[:, : fields["cards"]]
    setup = Setup(read_played_hall(fields), sorted, strips, held)
    asked(fields, setup.hall, [1], [1])
    count, start = usual_games(setup) if games is None else whole(games, "games", 1), read_seed(seed)
    endings = play(setup, count, start, Crew.read(workers, scheduler, all_cores()), progress)
    return Simulation(
        setup, fields | {"sorted": sorted, "strips": strips, "set": set and str(set)}, count, start, endings
    )
