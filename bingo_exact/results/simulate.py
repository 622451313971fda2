"""`simulate`: the same quantities from played games, each with its interval."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from contextlib import suppress
from typing import Any

import numpy as np

from ..errors import BingoError, ImpossibleError
from ..model.question import CHANCES, LENGTH, RACE, WINNERS, Hall, Question
from ..output.blocks import Block, Cell, Record, Rows, Table
from ..output.report import Report
from ..reading.cards import CardFile
from ..reading.files import Path
from ..reading.questions import ASKING, keywords, quantity_of, read_cards, read_hall, read_question
from ..sampler.play import Setup, play_block
from ..sampler.quantities import Endings, Estimate, estimate
from ..tasks import Crew, all_cores, in_order, progress_bar
from ..typed import read_seed, whole

_USUAL_WORK = 2 * 10**9


def usual_games(setup: Setup, work: int = _USUAL_WORK) -> int:
    """A round number of games that takes a second or two."""
    games = min(10**6, max(256, work // setup.work))
    return round(games, 1 - len(str(games)))


def play(setup: Setup, games: int, seed: int, crew: Crew, progress: bool = False) -> Endings:
    """How the games ended. The kernels release the interpreter's lock, so local workers are threads."""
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
        if fields.get("given_none"):
            raise BingoError("--given-none needs --on T")
        return None
    if quantity in ("by", "on", "hazard") and fields.get("by") is None and fields.get("on") is None:
        return [Question(hall, quantity, call) for call in calls]
    if quantity == "exactly" and fields.get("k") is None:
        return [read_question({**fields, "k": k}, hall) for k in ks]
    return [read_question(fields, hall)]


def sampled_cells(sample: Estimate, chance: bool) -> tuple[Cell, Cell]:
    """The estimate and its interval, to the second digit of the error."""
    error = sample.error
    places = max(0, 1 - math.floor(math.log10(error))) if 0 < error < math.inf else 0
    low = math.floor(sample.low * 10**places) / 10**places if math.isfinite(sample.low) else sample.low
    high = math.ceil(sample.high * 10**places) / 10**places if math.isfinite(sample.high) else sample.high
    value = Cell(f"{sample.value:.{places}f}", sample.value if math.isfinite(sample.value) else None)
    return value, Cell(f"{low:.{places}f} to {min(high, 1) if chance else high:.{places}f}")


def sampled_fields(sample: Estimate) -> dict[str, Any]:
    numbers = {"value": sample.value, "error": sample.error, "low": sample.low, "high": sample.high}
    return {key: n if math.isfinite(n) else "-inf" if n < 0 else "inf" for key, n in numbers.items()}


class Simulation(Report):
    """Played games. `games` and `seed` reproduce them."""

    def __init__(self, setup: Setup, fields: Mapping[str, Any], games: int, seed: int, endings: Endings) -> None:
        self._setup, self._fields, self._endings = setup, fields, endings
        self.games, self.seed = games, seed
        ways = {"a fixed set": setup.held is not None, "in strips": setup.strips, "sorted columns": setup.sorted}
        self._title = ", ".join([setup.hall.title, *(way for way, used in ways.items() if used)])

    def estimate(self, quantity: str | None = None, **when: Any) -> Estimate:
        """A quantity's `value`, with `low`, `high` and `error` at 95%. Takes `by`, `on`, `k` and `given_none`."""
        hall = self._setup.hall
        question = read_question({**keywords(when, *ASKING), "quantity": quantity}, hall)
        if (question.quantity in RACE and not hall.against) or (question.quantity in WINNERS and hall.against):
            raise BingoError("a race is played with `against`, and winners are counted without it")
        return estimate(self._endings, question)

    def _estimates(self, everything: bool) -> list[tuple[Question, Estimate]]:
        hall = self._setup.hall
        calls = range(1, (max(e.call for e in self._endings) if hall.game.unlimited else hall.game.balls) + 1)
        ks = range(1, min(max(e.winners for e in self._endings), 100 if everything else 3) + 1)
        if (questions := asked(self._fields, hall, calls, ks)) and len(questions) == 1:
            return [(questions[0], estimate(self._endings, questions[0]))]
        if questions is None:
            questions = [Question(hall, name) for name in (RACE if hall.against else (*LENGTH[:3], "winners"))]
            questions += [Question(hall, "exactly", k=k) for k in ks]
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
        rows: Rows = [
            [q.sentence, *sampled_cells(sample, q.quantity in CHANCES)] for q, sample in self._estimates(False)
        ]
        note = f"Sampled, not exact: {self.games:,} games with seed {self.seed}."
        return [Table(["", "Sampled", "95% interval"], rows), note]


def read_race(fields: Mapping[str, Any]) -> Hall:
    """The hall, as a race if the quantity asks for one."""
    quantity = quantity_of(fields)
    if fields.get("against") is not None and quantity in WINNERS:
        raise BingoError("winners are counted without --against")
    return read_hall(fields, race=quantity in RACE)


def simulate(
    *,
    games: int | None = None,
    seed: int | None = None,
    sorted: bool = False,
    strips: bool = False,
    set: Path | None = None,
    workers: int | None = None,
    scheduler: str | Executor | None = None,
    progress: bool = False,
    **question: Any,
) -> Simulation:
    """Deal cards, shuffle balls and play. A seed gives the same result however the work is shared out.

    `sorted` sorts each column, `strips` deals 90-ball tickets in sixes, and `set` plays the cards
    in a CSV file (its first `cards`, if that is given).

    >>> mean = simulate(cards=100, games=20_000, seed=1).estimate("mean")
    >>> abs(mean.value - 16.1519) < 2 * mean.error
    True
    """
    fields, held = keywords(question, *ASKING), None
    if set is not None:
        if sorted or strips:
            raise BingoError("--set plays its cards as they are, without --sorted or --strips")
        file = CardFile(set)
        fields["game"] = fields.get("game") or file.game
        cards = file.read(read_hall(fields).game).cards
        fields["cards"] = len(cards) if fields.get("cards") is None else read_cards(fields["cards"])
        if fields["cards"] > len(cards):
            raise BingoError(f"{file.name} holds {len(cards):,} cards, fewer than --cards asks for")
        held = np.array(cards[: fields["cards"]])
    setup = Setup(read_race(fields), sorted, strips, held)
    asked(fields, setup.hall, [], [1])
    count, start = usual_games(setup) if games is None else whole(games, "games", 1), read_seed(seed)
    endings = play(setup, count, start, Crew.read(workers, scheduler, all_cores()), progress)
    return Simulation(
        setup, fields | {"sorted": sorted, "strips": strips, "set": set and str(set)}, count, start, endings
    )
