"""The Check view: each table as it was read, with its verdicts in place."""

import binascii
import re
from base64 import b64decode
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from bingo_exact.claims.check import read_file, read_request
from bingo_exact.claims.corrections import read_corrections
from bingo_exact.claims.judge import judge_all
from bingo_exact.claims.layout.cells import cell_at
from bingo_exact.claims.sources import Claim, Reading, TableRead
from bingo_exact.claims.verdicts import Verdict
from bingo_exact.errors import BingoError
from bingo_exact.model.pattern import spoken
from bingo_exact.reading.names import NAMES
from bingo_exact.typed import whole

from .words import FieldError, Words, blaming, checked_hall, keywords, recipe

_MOST_ROWS = 300  # of a table, shown in place
_FLAGS = ("game", "no_free", "pattern", "cards", "quantity", "by", "within", "samples", "decimal")


def _content(words: Words) -> tuple[str, bytes]:
    name = re.sub(r"[^\w .()-]", "_", words.get("file", ""))[-80:].lstrip(".- ") or "pasted.txt"
    try:
        return name, b64decode(words["data"]) if "data" in words else words.get("text", "").encode(errors="replace")
    except (binascii.Error, ValueError):
        raise FieldError("the file in this address is cut short; choose the file again", "text") from None


def _judged(verdict: Verdict) -> dict[str, Any]:
    return {name: getattr(verdict, name) for name in ("claimed", "verdict", "true", "off_by", "cause")}


def _table(number: int, read: TableRead, verdicts: dict[int, Verdict]) -> dict[str, Any]:
    table = read.laid_out.table

    def cell(row: int, column: int) -> dict[str, Any]:
        shown, fate = {"text": str(cell_at(table.body[row], column))}, read.figures.get((row, column))
        if isinstance(fate, Claim) and id(fate) in verdicts:
            return shown | _judged(verdicts[id(fate)])
        return shown if fate is None else shown | {"verdict": "not judged"}

    width = max(len(row.cells) for row in (*table.headers, *table.body))
    return {
        "number": number,
        "title": " ".join(" ".join(row.cells) for row in table.titles).strip(),
        "headers": [[str(cell_at(row, column)) for column in range(width)] for row in table.headers],
        "rows": [[cell(row, column) for column in range(width)] for row in range(min(len(table.body), _MOST_ROWS))],
        "unshown": max(0, len(table.body) - _MOST_ROWS),
        "columns": [
            {"number": table.left + column.at + 1, "header": column.header, "meaning": read.meanings[column.at]}
            for column in read.laid_out.columns
        ],
    }


def _settings(words: Words) -> tuple[dict[str, Any], dict[str, Any]]:
    """What holds for the whole file, and what explains its words and columns."""
    flags = keywords(words, _FLAGS)
    checked_hall({name: flags[name] for name in ("game", "no_free", "pattern", "cards") if name in flags})
    if "samples" in flags:
        with blaming("samples"):
            whole(flags["samples"], "samples", 1)
    lists = {name: [line for line in words.get(name, "").split("\n") if line.strip()] for name in ("means", "column")}
    with blaming("means"):
        vocabulary = read_request(flags, {}, None, lists["means"], None).vocabulary
    with blaming("column"):
        for correction in read_corrections(lists["column"]):
            if correction.meaning:
                correction.fields(vocabulary)
    return flags, keywords(words, ["key"]) | {name: lines for name, lines in lists.items() if lines}


def check(words: Words) -> dict[str, Any]:
    """Where nothing can be judged, how the tables were read is still shown, so that it can be corrected."""
    (name, content), (flags, explained), reading = _content(words), _settings(words), Reading()
    report: dict[str, Any] = {"html": None, "refusal": None, "faults": [], "unchecked": []}
    verdicts: list[Verdict] = []
    with TemporaryDirectory() as folder, chdir(folder), blaming("text"):
        Path(name).write_bytes(content)
        try:
            read_file(name, read_request(flags, {}, *map(explained.get, ("key", "means", "column"))), reading)
            verdicts = list(judged := judge_all(reading, name))
            report |= {"html": judged._repr_html_(), "faults": judged.unreadable}
        except BingoError as error:
            if not reading.tables:
                raise
            report["refusal"] = str(error)
    by_claim = {id(verdict._claim): verdict for verdict in verdicts}
    return report | {
        "verdicts": [verdict.verdict for verdict in verdicts],
        "overruled": list(reading.overruled.values()),
        "tables": [_table(number, read, by_claim) for number, read in enumerate(reading.tables, 1)],
        "sentences": [{"text": each._claim.sentence, **_judged(each)} for each in verdicts if each._claim.sentence],
        "unchecked": reading.unchecked[:_MOST_ROWS],
        "patterns": [(pattern, spoken(pattern)) for pattern in NAMES],
        **recipe("check", flags | explained, file=name),
    }
