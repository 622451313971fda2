"""Claims from where users keep them: TOML, rows of a claims file, or Python."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from typing import TYPE_CHECKING, Any, NamedTuple

from ..errors import BingoError, LimitError, option, quoted
from ..model.quantity import QUANTITIES
from ..reading.files import check_format, fields_of, key_of, parse_toml
from ..reading.games import preset_name
from ..reading.names import canonical
from ..reading.questions import CALL_FIELDS, DETAIL_FIELDS, FIELDS, PAY_FIELDS
from ..reading.rows import Stored, tidy
from ..typed import list_of, truth

if TYPE_CHECKING:
    from .layout.labelling import LaidOut

MAX_CLAIMS = 100_000
MAX_MEGABYTES = 20
CLAIM_FIELDS = (
    *(name for name in FIELDS if name not in ("names", "row", *PAY_FIELDS)),
    "claimed",
    "source",
    "samples",
    "tolerance",
    "decimal",
    "note",
)


class Doubt(NamedTuple):
    """A reason why a claim's fields may not be its author's question."""

    place: str  # empty if it is the claim's own
    reason: str


class Claim(NamedTuple):
    place: str
    claimed: str
    fields: dict[str, Any]
    column: str  # claims of one column share their decimal mark and perhaps a slip
    form: str = "plain"  # of a bare number
    table: str = ""  # the one that it stands in, if any
    doubts: tuple[Doubt, ...] = ()
    sentence: str = ""  # the one that it was taken from, if any


class TableRead(NamedTuple):
    """A plain table, with what became of each column and figure."""

    laid_out: "LaidOut"
    meanings: dict[int, str]  # by column
    figures: dict[tuple[int, int], Claim | str]  # by row and column: its claim, or why it has none


@dataclass
class Reading:
    """What was found in a file: the claims, how it was read, and what could not be."""

    claims: list[Claim] = field(default_factory=list)
    tables: list[TableRead] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    unchecked: list[str] = field(default_factory=list)  # sentences with figures
    overruled: dict[str, str] = field(default_factory=dict)  # for each flag that the file contradicts, how
    folder: str = ""  # where a game file named by a claim is looked for first

    def add(self, claim: Claim, name: str) -> None:
        self.claims.append(claim)
        check_count(len(self.claims), name)

    def overrule(self, flags: Mapping[str, str], place: str, by_flag: bool = False) -> None:
        """Say, once for each flag, that some words of the file contradict it."""
        for flag, words in flags.items():
            outcome = "the flag is followed" if by_flag else "the file is followed there"
            word = option("by" if flag == "call" else flag)
            self.overruled.setdefault(flag, f"{word} contradicts {quoted(words)} in {place}; {outcome}")


def check_count(claims: int, name: str) -> None:
    if claims > MAX_CLAIMS:
        raise LimitError(f"{name} is past the limit of {MAX_CLAIMS:,} claims; split it into smaller files")


def with_count(fault: str, figures: int) -> str:
    return fault + f" ({figures:,} figures are not judged)" * (figures > 1)


def as_printed(value: object) -> str:
    if isinstance(value, float | int | Decimal) and not isinstance(value, bool):
        return Stored(Decimal(value) if isinstance(value, int) else value)
    return tidy(str(value))


def merged(defaults: Mapping[str, Any], own: Mapping[str, Any]) -> dict[str, Any]:
    """A claim's fields over the defaults, less any default that would contradict them."""
    dropped: set[str] = set()
    if "by" in own or "on" in own or "call" in own:
        dropped |= {"by", "on", "call"}
        if ("by" in own and defaults.get("quantity") != "by") or ("on" in own and defaults.get("quantity") == "by"):
            dropped.add("quantity")
    if "quantity" in own:
        meaning = QUANTITIES.get(str(own["quantity"]).lower())
        taken = (*meaning.words, *["call"] * bool(meaning.timings)) if meaning else ()
        dropped |= {*CALL_FIELDS, *DETAIL_FIELDS} - set(taken)
    return {**{name: value for name, value in defaults.items() if name not in dropped}, **own}


def normal(field: str, value: object) -> str:
    """A field's value in a form that two spellings of it share."""
    text = str(value).strip().lower()
    if field in ("pattern", "against"):
        return canonical(text) or text
    if field in ("no_free", "given_none"):
        return str(truth(value, field))
    return preset_name(text) or text if field == "game" else text.replace(",", "")


def contradicted(flags: Mapping[str, Any], own: Mapping[str, Any]) -> dict[str, str]:
    """The flags for which a claim has another value of its own, with that value."""
    shared = (field for field in flags if field in own and field in FIELDS)
    return {field: str(own[field]) for field in shared if normal(field, flags[field]) != normal(field, own[field])}


def from_mappings(entries: Iterable[Any], places: Iterable[str], defaults: Mapping[str, Any], reading: Reading) -> None:
    for count, (entry, place) in enumerate(zip(entries, places), 1):
        check_count(count, "the list of claims")
        try:
            own = {name: value for name, value in fields_of(entry, CLAIM_FIELDS, place).items() if value is not None}
            if "claimed" not in own:
                raise BingoError(f"{place}: the key 'claimed' is missing")
        except BingoError as error:
            reading.faults.append(str(error))
            continue
        claimed = as_printed(own.pop("claimed"))
        reading.claims.append(Claim(place, claimed, merged(defaults, own), "claimed"))


def from_toml(text: str, name: str, defaults: Mapping[str, Any], reading: Reading) -> None:
    """Top-level keys are defaults for the `[[claim]]` tables beneath them."""
    check_count(len(re.findall(r"\bclaimed\"?\s*=", text)), name)
    document = fields_of(parse_toml(text, name), (*CLAIM_FIELDS, "format", "claim", "claims", "title"), name)
    check_format(document, name)
    document.pop("title", None)
    entries = [entry for key in ("claim", "claims") for entry in list_of(document.pop(key, []), f"{name}: {key}")]
    if "claimed" in document:
        entries.insert(0, {"claimed": document.pop("claimed")})
    lines = [
        number
        for number, line in enumerate(text.split("\n"), 1)
        if "claim" in line and key_of(line.strip(" []")) in ("claim", "claims")
    ]
    if len(lines) != len(entries):
        lines = [number for number, line in enumerate(text.split("\n"), 1) if re.match(r"\s*\{", line)]
    places = (
        [f"line {line}" for line in lines]
        if len(lines) == len(entries)
        else [f"claim {n + 1}" for n in range(len(entries))]
    )
    for entry, place in [(document, "its first lines"), *zip(entries, places)] if defaults else ():
        with suppress(BingoError):  # a faulty claim is refused below
            reading.overrule(contradicted(defaults, fields_of(entry, CLAIM_FIELDS, place)), f"{name}, {place}")
    from_mappings(entries, (f"{name}, {place}" for place in places), merged(defaults, document), reading)
