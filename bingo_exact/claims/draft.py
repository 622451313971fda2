"""A draft: a claims file with an entry for every figure of a page, for a reader to correct and confirm."""

import hashlib
import json
import os
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ..errors import BingoError
from ..output.blocks import plain
from ..reading.files import Path, read_bytes
from .claim import MAX_MEGABYTES, Claim, Findings
from .judge.decision import Outcome
from .judge.suggestions import figure_words, question_words
from .judge.verdict import Suggestion
from .wording.fields import Fields

_FINGERPRINT = "# Until this file is edited, a new draft may replace it. Its fingerprint: "
_MAY_VARY = ("by", "on", "k", "cards", "spots", "level", "mine", "row", "deck")  # down a column


class Entry(NamedTuple):
    keys: Fields
    questions: Sequence[str]  # in plain words: the one that its keys ask, and then any others that it may be

    @property
    def comments(self) -> list[str]:
        leads = ["As drafted, this asks:", *["Or it may be:"] * len(self.questions)]
        return [f"{lead} {question}" for lead, question in zip(leads, self.questions)]


def instructions() -> str:
    """All that a stranger needs to fill in a draft."""
    with open(os.path.join(os.path.dirname(__file__), "draft.txt"), encoding="utf-8") as file:
        return file.read()


def _entry(claim: Claim, words: Fields, questions: Sequence[str], is_confirmed: bool) -> Entry:
    where = {name: value for name, value in (("line", claim.line), ("quote", claim.quote)) if value}
    return Entry(where | claim.as_claimed | {"confirmed": is_confirmed} | words, questions)


def _changes(drafted: Fields, other: Fields) -> str:
    """The edits that turn one question's keys into another's."""
    edits = [f"{name} = {_toml(value)}" for name, value in other.items() if drafted.get(name) != value]
    return "; ".join([*edits, *(f"remove {name}" for name in drafted if name not in other)])


def _unconfirmed(claim: Claim, suggestions: Sequence[Suggestion]) -> Entry:
    drafted, *others = [each.words | each._figure_words for each in suggestions] or [{}]
    edits = ["", *(f" ({_changes(drafted, words)})" for words in others)]
    return _entry(claim, drafted, [each.question + edit for each, edit in zip(suggestions, edits)], is_confirmed=False)


def entry_of_each(outcome: Outcome) -> Iterator[tuple[Claim, Entry]]:
    for each in outcome.judged:
        if each.verdict.verdict == "doubtful":
            yield each.claim, _unconfirmed(each.claim, each.verdict.suggestions)
        else:
            words = question_words(each.reading, each.settings) | figure_words(each.claim, each.reading, each.figure)
            yield each.claim, _entry(each.claim, words, [each.verdict.question], is_confirmed=True)
    for claim, words, verdict in outcome.formulas:
        if verdict.verdict == "doubtful":
            yield claim, _unconfirmed(claim, verdict.suggestions)
        else:
            yield claim, _entry(claim, words, [verdict.question], is_confirmed=True)
    for figure in outcome.open:
        yield figure._claim, _unconfirmed(figure._claim, figure.suggestions)


def _as_column(cells: Sequence[Entry]) -> Entry | None:
    """One entry for all the cells, if their questions differ in just one word. Its quote is the first cell's."""
    keys = {name: value for cell in reversed(cells) for name, value in cell.keys.items()}
    columns = {
        name: [cell.keys.get(name, keys[name] if name == "decimal" else None) for cell in cells] for name in keys
    }
    varying = [name for name, values in columns.items() if values.count(values[0]) < len(cells)]
    asked = [name for name in varying if name not in ("line", "quote", "claimed")]
    if len(asked) != 1 or asked[0] not in _MAY_VARY or None in columns[asked[0]]:
        return None
    lists = {name: columns[name] for name in ("claimed", *asked, *{"line"}.intersection(varying))}
    return Entry(keys | lists, [f"for its first row, {question}" for question in cells[0].questions])


def entries_of(outcome: Outcome, findings: Findings) -> list[Entry]:
    """In the order of the page. They hold no true values, so that their reader goes by the page's words."""
    entries, columns = dict(entry_of_each(outcome)), defaultdict(list)
    ignored = (claim for entry, claim in findings.confirmed.items() if entry.wording.is_passed_over)
    entries |= {claim: _entry(claim, {"ignore": True}, [], is_confirmed=True) for claim in ignored}
    for claim in (each for each in findings.claims if each in entries):
        columns[claim.column if claim.table and not claim.is_formula else claim].append(entries[claim])
    drafted: list[Entry] = []
    for cells in columns.values():
        drafted += [column] if (column := _as_column(cells)) else cells
    return drafted


def _toml(value: Any) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_toml(name)} = {_toml(each)}" for name, each in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return json.dumps(value if isinstance(value, int | float) else plain(str(value)), ensure_ascii=False)


def _fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]


def draft_text(entries: Sequence[Entry], page: str | None, is_edited: bool) -> str:
    """One that `is_edited` holds a reader's corrections, so it has no fingerprint and is never replaced."""
    lines = [f"# {line}".rstrip() for line in instructions().splitlines()]
    lines += ["", "format = 1", *([f"page = {_toml(page)}"] if page else [])]
    for entry in entries:
        lines += ["", "[[claim]]", *(f"{name} = {_toml(value)}" for name, value in entry.keys.items())]
        lines += [f"# {plain(comment)}" for comment in entry.comments]
    text = "\n".join(lines) + "\n\n"
    return text if is_edited else f"{text}{_FINGERPRINT}{_fingerprint(text)}\n"


def check_replaceable(path: Path) -> None:
    """Only an empty file, or a draft that nobody has edited, may be written over."""
    text = read_bytes(path, MAX_MEGABYTES).decode(errors="replace") if os.path.isfile(path) else ""
    signed = re.fullmatch(rf"(.*){re.escape(_FINGERPRINT)}(\w+)\n", text, re.S)
    if text and not (signed and signed[2] == _fingerprint(signed[1])):
        raise BingoError(f"{path} has been edited, or is no draft, and a new one would lose it; choose another name")
