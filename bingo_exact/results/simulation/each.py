"""`simulate --each`: a record of every game played."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, islice
from typing import Any

from ...output.blocks import Block, Hint, Record, Rows, Table, whole_cell
from ...output.records import as_csv, as_json
from ...output.report import Report
from ...progress import progress_bar
from ...sampler import each as sampler
from ...sampler.setup import Setup
from ...tasks import Crew, in_order

_SHOWN, _SERIALS_SHOWN = 20, 8
_AT_A_TIME = 4096  # games that are made into records, which take a hundred times the room of their arrays


class Games(Report):
    """Every game played. They are not kept: `games` and `seed` play the same ones again whenever they are read."""

    def __init__(
        self, setup: Setup, games: int, seed: int, serials: Sequence[str], crew: Crew, progress: bool = False
    ) -> None:
        """The first cards have these `serials`, and any others count on from there."""
        self._setup, self._serials, self._crew, self._progress = setup, serials, crew, progress
        self.games, self.seed = games, seed
        self._size, self._starts = setup.blocks(games)
        self._names = [goal.pattern.text for goal in setup.last_of]
        hall = setup.hall
        self._title = hall.title.replace(
            hall.pattern.spoken, ", ".join(goal.pattern.spoken for goal in setup.last_of), 1
        )
        self._words = {word: value for word, value in hall.fields().items() if word != "pattern"}
        self._words |= {"sorted": True} if setup.sorts_columns else {}

    def _played(self, most_blocks: int | None = None) -> Iterator[sampler.Block]:
        tasks = ((self._setup, self.seed, at, min(self._size, self.games - at)) for at in self._starts[:most_blocks])
        with (
            self._crew.executor(processes=False) as executor,
            progress_bar(self.games, "games", self._progress) as advance,
        ):
            for blocks in in_order(executor, sampler.play_each, tasks, queued=2 * self._crew.workers):
                yield from (part for block in blocks for part in block.parts(_AT_A_TIME))
                advance(self._size)

    def _serial(self, card: int) -> str:
        return self._serials[card] if card < len(self._serials) else str(card + 1)

    def _columns(self, block: sampler.Block) -> dict[str, list[Any]]:
        columns: dict[str, list[Any]] = {"number": block.numbers.tolist()}
        for name, (calls, winners, cards) in zip(self._names, block.prizes):
            serials, stops = list(map(self._serial, cards.tolist())), list(accumulate(winners.tolist()))
            columns[f"{name}_call"], columns[f"{name}_winners"] = calls.tolist(), winners.tolist()
            columns[f"{name}_serials"] = [serials[start:stop] for start, stop in zip([0, *stops], stops)]
        return columns

    def _records(self, columns: dict[str, list[Any]]) -> list[Record]:
        sampled = {"seed": self.seed, "method": "sampled"}
        return [self._words | dict(zip(columns, row)) | sampled for row in zip(*columns.values())]

    def __iter__(self) -> Iterator[Record]:
        """The records one at a time, in little memory."""
        return chain.from_iterable(self._records(self._columns(block)) for block in self._played())

    def records(self) -> list[Record]:
        return list(self)

    def _stream(self, format: str) -> Iterator[str]:
        parts = (self._columns(block) for block in self._played() if len(block.numbers))
        if format == "csv":
            for index, columns in enumerate(parts):
                columns |= {f"{name}_serials": list(map(";".join, columns[f"{name}_serials"])) for name in self._names}
                text = as_csv(self._records(columns))
                yield text.partition("\n")[2] if index else text
            return
        yield "["
        for index, columns in enumerate(parts):
            yield "," * bool(index) + "\n" + as_json(self._records(columns)).strip()[1:-1].strip("\n")
        yield "\n]\n"

    def render(self, format: str = "text", *, caption: str | None = None, label: str | None = None) -> str:
        if format in ("json", "csv"):
            return "".join(self._stream(format))
        return super().render(format, caption=caption, label=label)

    def to_pandas(self) -> Any:
        """A row for each game, with only the columns that vary."""
        pandas = self._pandas()
        return pandas.concat([pandas.DataFrame(self._columns(block)) for block in self._played()], ignore_index=True)

    def _caveats(self) -> list[str]:
        left_out = " Those that were won too soon are left out." * bool(self._setup.hall.start)
        return [f"Sampled, not exact: {self.games:,} games with seed {self.seed}.{left_out}"]

    def _blocks(self) -> list[Block]:
        rows: Rows = []
        records = chain.from_iterable(self._records(self._columns(block)) for block in self._played(_SHOWN))
        for record in islice(records, _SHOWN):
            rows.append([whole_cell(record["number"])])
            for name in self._names:
                serials = record[f"{name}_serials"]
                more = f" and {len(serials) - _SERIALS_SHOWN:,} more" * (len(serials) > _SERIALS_SHOWN)
                rows[-1] += [whole_cell(record[f"{name}_call"]), ", ".join(serials[:_SERIALS_SHOWN]) + more]
        headers = ["Game", *(heading for name in self._names for heading in (f"{name}: call", "won by"))]
        rest = [f"These are the first {len(rows)}.", Hint("CSV and JSON hold them all.")] * (self.games > _SHOWN)
        return [Table(headers, rows), *rest, *self._caveats()]
