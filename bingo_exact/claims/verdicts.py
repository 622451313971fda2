"""The verdicts on some claims, and their report."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ..arithmetic.value import Value
from ..errors import option
from ..model.question import Question
from ..output.blocks import Block, Drawing, Heading, Hint, Record, Table, assumptions, plain
from ..output.charts import Chart, Series
from ..output.numbers import count_of, record
from ..output.report import Report
from ..reading.games import PRESETS, load_game
from .sources import Claim

VERDICTS = ("right", "truncated", "sampled", "independent", "wrong")
_LONGEST = 600  # characters of a sentence that is listed
_LISTED = 200  # past this many claims, the text lists only those that fail


@dataclass
class Verdict:
    """One claim, judged. It is true unless the claim fails."""

    claimed: str
    source: str | None
    verdict: str
    cause: str | None
    value: Value
    true: str  # the value written as the claim is
    off_by: str | None
    z: float | None
    _question: Question = field(repr=False)
    _claim: Claim = field(repr=False, compare=False)
    _shared: bool = field(default=False, repr=False)  # its cause is reported once, for its column

    def __bool__(self) -> bool:
        return self.verdict in VERDICTS[:3]


def _tally(verdicts: Sequence[Verdict]) -> str:
    counts = Counter(verdict.verdict for verdict in verdicts)
    return ", ".join(f"{counts[name]:,} {name}" for name in VERDICTS if counts[name])


def count_causes(verdicts: Sequence[Verdict], among: Sequence[str] = ("wrong",)) -> dict[str, int]:
    """How many of the failures have each kind of cause, the commonest first."""
    kinds = ((verdict.cause or "cause unknown").partition(" (")[0] for verdict in verdicts if verdict.verdict in among)
    return dict(Counter(kinds).most_common())


def _described(question: Question) -> str:
    fields, game = question.hall.fields(), question.hall.game
    defaults = load_game(game.name).options if game.name in PRESETS else ()
    changed = [option for option in game.options if option not in defaults]
    words = [game.name] * (game.name != "us75")
    words += [f"{name.replace('_', ' ')} {value}".removesuffix(" True") for name, value in changed]
    if question.hall.pays:
        return ", ".join([*words, question.label])
    usual = question.hall.pattern.text == question.hall.game.pattern != "line" and not question.hall.against
    words += [] if usual else [" v ".join(filter(None, [fields["pattern"], fields.get("against")]))]
    cards = "inf cards" if fields["cards"] == "inf" else count_of(fields["cards"], "card")
    return ", ".join(
        [*words, cards + question.hall.conditions, *["shortcut"] * (fields["model"] != "dealt"), question.label]
    )


class Verdicts(Report):
    """A sequence of `Verdict`. True if no claim fails and none is `unreadable`.

    `unchecked` lists an article's sentences that have figures but make no plain claim.
    """

    def __init__(
        self,
        title: str,
        verdicts: list[Verdict],
        notes: list[str],
        slips: list[str],
        unreadable: list[str],
        unchecked: Sequence[str] = (),
    ) -> None:
        self._title, self._verdicts, self._notes, self._slips = title, verdicts, notes, slips
        self.unreadable = unreadable
        self.unchecked = list(unchecked)
        self._summary = False

    def __bool__(self) -> bool:
        return all(self._verdicts) and not self.unreadable

    def __len__(self) -> int:
        return len(self._verdicts)

    def __getitem__(self, index: int) -> Verdict:
        return self._verdicts[index]

    def __iter__(self) -> Iterator[Verdict]:
        return iter(self._verdicts)

    def records(self) -> list[Record]:
        answers: dict[int, Record] = {}
        return [
            (answers.get(id(v.value)) or answers.setdefault(id(v.value), record(v._question, v.value)))
            | {"claimed": v.claimed, "source": v.source, "verdict": v.verdict, "cause": v.cause}
            | {"true": v.true, "off_by": v.off_by, "z": v.z}
            for v in self._verdicts
        ]

    def _charts(self) -> list[Chart]:
        counts = Counter(verdict.verdict for verdict in self._verdicts)
        bars = Series("", range(len(VERDICTS)), [counts[name] for name in VERDICTS], "bars")
        return [Chart(self._title, "Verdict", "Claims", [bars], ticks=VERDICTS)]

    def _sources(self) -> list[tuple[str | None, list[Verdict]]]:
        """The claims by source, those with the most failures first."""
        sources = defaultdict(list)
        for verdict in self._verdicts:
            sources[verdict.source].append(verdict)
        return sorted(sources.items(), key=lambda item: -sum(not verdict for verdict in item[1]))

    def _table(self, verdicts: Sequence[Verdict]) -> Table:
        names: dict[int, str] = {}
        rows = []
        for v in sorted(verdicts, key=bool):
            if not v or len(self._verdicts) <= _LISTED:
                why = [
                    v.off_by,
                    None if v.z is None else f"z = {v.z:+.1f}",
                    None if v._shared or v.verdict != "wrong" else v.cause,
                ]
                name = names.get(id(v.value)) or names.setdefault(id(v.value), _described(v._question))
                rows.append([name, v.claimed, v.true, v.verdict, "; ".join(filter(None, why))])
        width = 4 + any(row[-1] for row in rows)
        return Table(["Question", "Claimed", "True", "Verdict", "Why"][:width], [row[:width] for row in rows])

    def _summed_up(self) -> list[Block]:
        lines = []
        for source, verdicts in self._sources():
            lines += [plain(source or "No source"), f"  {_tally(verdicts)}"]
            lines += [f"  {count:,} × {cause}" for cause, count in count_causes(verdicts).items()]
        return [Drawing("\n".join(lines)), Hint(f"{option('format', 'csv')} gives every verdict.")]

    def _not_checked(self) -> list[Block]:
        lines = [plain(sentence[:_LONGEST]) for sentence in self.unchecked[:_LISTED]]
        more = [f"There are {len(self.unchecked) - _LISTED:,} more."] * (len(self.unchecked) > _LISTED)
        return [Heading("Sentences with figures that are not checked"), *lines, *more] if lines else []

    def _blocks(self) -> list[Block]:
        more = [f"There are {len(self._notes) - _LISTED:,} more such lines."] * (len(self._notes) > _LISTED)
        blocks: list[Block] = [Drawing("\n".join(map(plain, self._notes[:_LISTED] + more)))] if self._notes else []
        if self._summary:
            blocks += self._summed_up()
        else:
            for source, verdicts in self._sources():
                if (table := self._table(verdicts)).rows:
                    blocks += [*([Heading(source)] if source else []), table]
            blocks += self._slips
            blocks += self._not_checked()
            if len(self._verdicts) > _LISTED:
                blocks += ["Only failures are listed.", Hint(f"{option('format', 'csv')} gives every verdict.")]
        if any(verdict.verdict == "independent" for verdict in self._verdicts):
            blocks.append("independent: what the shortcut 1-(1-p)^n gives, and not the real game.")
        blocks += assumptions({verdict._question.hall for verdict in self._verdicts})
        unread = f"; {len(self.unreadable):,} could not be read" * bool(self.unreadable)
        unread += f"; {count_of(len(self.unchecked), 'sentence')} not checked" * bool(self.unchecked)
        return [*blocks, f"{count_of(len(self._verdicts), 'claim')}: {_tally(self._verdicts)}{unread}."]
