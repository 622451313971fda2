"""A figure that was found, what stands around it, and all that was found in one file."""

import os
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, auto
from typing import Any, NamedTuple

from ..audience import AUDIENCE
from ..errors import LimitError, option, quoted
from ..reading.rows import Part
from .wording.fields import Fields
from .wording.labels import Wording

MAX_CLAIMS = 100_000
MAX_FORMULAS = 200
MAX_MEGABYTES = 20
FORM_NAMES = {"percent": "percent", "in": "1 in", "to": "to 1", "for": "in favour", "of": "count"}  # of a bare number
_FEWEST_SIMULATED = 1000  # games; fewer are likelier to be games that someone played


class Spot(NamedTuple):
    """Where to mark a figure in its page."""

    part: int
    cell: tuple[int, int] | None = None  # the row and the column, if the part is a sheet
    span: tuple[int, int] | None = None  # in the text of the part or the cell; None for all of it


class Distance(IntEnum):
    """Where a word or a number stands, as seen from a figure. The nearest comes first."""

    LABEL = auto()  # in its table's row or headers
    BEFORE = auto()  # in its own clause
    AFTER = auto()
    EARLIER_IN_SENTENCE = auto()
    LATER_IN_SENTENCE = auto()
    SINCE_LAST_FIGURE = auto()  # in an earlier sentence of its paragraph, with no figure in between
    EARLIER_IN_PARAGRAPH = auto()
    HEADING = auto()  # or what leads in to its list or its table
    LATER_IN_PARAGRAPH = auto()
    EARLIER_ON_PAGE = auto()
    LATER_ON_PAGE = auto()

    @property
    def words(self) -> str:
        return self.name.lower().replace("_", " ")


COUNTS_CARDS = {"named as cards", "before cards", "before players"}  # among the words `beside` a number


class NearNumber(NamedTuple):
    """A whole number near a figure, which may be its call, its cards or another part of its question."""

    value: int
    distance: Distance
    position: str  # such as "1 before" or "column 2"; it means the same for every figure of a list or a column
    beside: frozenset[str]  # what the words beside it say that it is

    @property
    def is_games(self) -> bool:
        return bool(self.beside & {"before games", "near games", "after games", "named as samples"})


class Surroundings(NamedTuple):
    """What stands around a figure, in any language."""

    cues: Mapping[tuple[str, Any], Distance]  # each field and value that some word hints at, the nearest first
    numbers: Sequence[NearNumber] = ()  # the nearest first
    percentages: Sequence[NearNumber] = ()  # any of which may be the level of a quantile
    itself: frozenset[str] | None = None  # for a whole number in text, which may be no figure: the words beside it
    follows: "Claim | None" = None  # the earlier figure whose question it is likeliest to carry on
    link: str = "page"  # what holds the two together: a column, a row, a list, a sentence, a paragraph or the page
    is_understood: bool = False  # its sentence is as plain as a label: it has no other figure, and no unknown word

    def says(self, field: str, value: object, within: Distance) -> bool:
        """Whether some word that is no further away than this hints at the value."""
        return (field, value) in self.cues and self.cues[field, value] <= within

    @property
    def named(self) -> set[str]:
        """The fields that some word or number of the page speaks of."""
        has_hall = any(each.beside & COUNTS_CARDS and each.value > 1 for each in self.numbers)
        has_hall |= ("cards", "inf") in self.cues
        return {field for field, _ in self.cues if field != "cards"} | ({"cards"} if has_hall else set())

    @property
    def simulated_games(self) -> int | None:
        """How many games the page says that it has simulated."""
        in_sentence = (
            each.value for each in self.numbers if each.distance <= Distance.LATER_IN_SENTENCE and each.is_games
        )
        named = (float(value) for field, value in self.cues if field == "samples")
        counts = (count for count in (*in_sentence, *named) if _FEWEST_SIMULATED <= count < 1e18 and count % 100 == 0)
        games = next(map(int, counts), None)
        return games if ("hint", "simulated") in self.cues else None


@dataclass(eq=False, slots=True)
class Claim:
    """A figure as it is printed, and what is said of its question."""

    place: str
    claimed: str
    wording: Wording
    column: str  # claims of one column or list share their decimal mark and perhaps a slip
    table: str = ""  # the one that it stands in, if any
    line: int | None = None
    spot: Spot | None = None
    surroundings: Surroundings | None = None  # None where the fields are the whole question, as in a claims file
    quote: str = ""  # the words around it
    is_confirmed: bool | None = None  # whether a reader has said that its fields are its question, if one was asked
    is_formula: bool = False  # so that `claimed` is its text, and its question may have letters

    @property
    def as_claimed(self) -> dict[str, str]:
        """What it claims, under its key in a claims file."""
        return {"formula" if self.is_formula else "claimed": str(self.claimed)}

    @property
    def is_prose(self) -> bool:
        return bool(self.quote) and not self.table

    @property
    def follows(self) -> "Claim | None":
        return self.surroundings.follows if self.surroundings else None

    @property
    def may_be_no_figure(self) -> bool:
        return self.surroundings is not None and self.surroundings.itself is not None


class Reading(NamedTuple):
    """A question that a figure may answer, and how its digits are then taken."""

    fields: Fields
    form: str = "plain"  # of a bare number
    mark: str | None = None  # the decimal mark
    probability: float = 1.0
    is_firm: bool = True  # so likely that a verdict may rest on it
    probability_by_words: float = 1.0  # without the figure's own digits
    is_stated: bool = True  # its own words alone favour it
    is_contradicted: bool = False  # the figure's own words name something else
    fits: bool = False  # its answer rounds to the figure
    is_close: bool = False  # the figure agrees with its answer to about three digits


class Ranking(NamedTuple):
    readings: list[Reading]  # the likeliest first
    figure_probability: float  # that the number answers one of our questions, by its words or with its digits too


@dataclass
class Findings:
    """What was found in a file: the claims, how it was read, and what could not be."""

    claims: list[Claim] = field(default_factory=list)
    page: list[Part] = field(default_factory=list)
    columns: list[tuple[int, int]] = field(default_factory=list)  # of figures: table and column, as in `--column`
    notes: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    overruled: dict[Hashable, str] = field(default_factory=dict)  # for each flag that the file contradicts, how
    refusal: str = ""  # why a pay table could not be read as one; it is raised if nothing else can be judged
    folder: str = ""  # where a game file named by a claim is looked for first
    is_article: bool = False  # it has prose, so not every number in it is there to be checked
    drafted_from: str = ""  # for a draft: its page
    confirmed: dict[Claim, Claim] = field(default_factory=dict)  # for a page: entries of its draft, and their figures

    @property
    def drafted_path(self) -> str:
        """A draft names its page from its own folder."""
        return os.path.join(self.folder, self.drafted_from)

    def overrule(self, flags: Mapping[str, str], place: str, by_flag: bool = False) -> None:
        """Say, once for each flag, that some words of the file contradict it."""
        for flag, words in flags.items():
            outcome = f"the {AUDIENCE.get().setting} is followed" if by_flag else "the file is followed there"
            word = option("by" if flag == "call" else flag)
            self.overruled.setdefault(flag, f"{word} contradicts {quoted(words)} in {place}; {outcome}")


def check_count(claims: int, name: str) -> None:
    if claims > MAX_CLAIMS:
        raise LimitError(f"{name} is past the limit of {MAX_CLAIMS:,} claims; split it into smaller files")


def with_count(fault: str, figures: int) -> str:
    return fault + f" ({figures:,} figures are not judged)" * (figures > 1)
