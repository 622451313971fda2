"""Chooses a format, and writes the plain ones: text, JSON and CSV."""

import io
import re
import textwrap
from collections.abc import Sequence
from decimal import Decimal

from ..model.question import FIELDS, choice
from ..model.value import decimal_text
from .report import Block, Cell, Drawing, Equation, Heading, Record, Report, Table

FORMATS = ("text", "json", "csv", "markdown", "latex", "html")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_NUMBER = re.compile(r"-?\d+(\.\d+)?(e[+-]\d+)?(/\d+)?")


def render(report: Report, format: str) -> str:
    format = choice(format, "format", FORMATS)
    if format in ("json", "csv"):
        return (_json if format == "json" else _csv)(uniform(report.records()))
    if format == "text":
        return "\n\n".join(map(_text, [report._title, *report._blocks()])) + "\n"
    from . import markup

    if format == "latex":
        return markup.latex(report._title, report._blocks(), report._document)
    return (markup.markdown if format == "markdown" else markup.html_page)(report._title, report._blocks())


def plain(cell: str | Cell) -> str:
    """A cell's text, without characters that could steer a terminal or break a line."""
    return _CONTROLS.sub(" ", cell if isinstance(cell, str) else cell.text)


def figure_columns(table: Table) -> list[bool]:
    """Which columns hold figures, and so align to the right."""
    return [any(isinstance(row[i], Cell) for row in table.rows) for i in range(len(table.headers))]


def uniform(records: Sequence[Record]) -> list[Record]:
    """The records with the same keys each, question fields first."""
    keys = dict.fromkeys(key for layout in dict.fromkeys(map(tuple, records)) for key in layout)
    order = [key for key in FIELDS if key in keys and key != "given_none"]
    order += [key for key in keys if key not in order]
    return [record if list(record) == order else {key: record.get(key) for key in order} for record in records]


def _text(block: Block) -> str:
    if isinstance(block, Drawing):
        return block.text
    if isinstance(block, Equation):
        return textwrap.indent(block.text, "    ")
    if isinstance(block, Heading):
        return f"{plain(block.text)}\n{'=' * min(len(block.text), 100)}"
    if isinstance(block, str):
        return textwrap.fill(plain(block), 100, break_long_words=False, break_on_hyphens=False)
    # Aligned here because importing tabulate would add a fifth to the time of a simple question.
    rows = [[plain(cell) for cell in row] for row in (block.headers, *block.rows)]
    widths = [max(len(cell) if len(cell) <= 80 else 0 for cell in column) for column in zip(*rows)]
    rows[:1] = [rows[0], ["-" * width for width in widths]] if any(block.headers) else []
    aligners = [str.rjust if figures else str.ljust for figures in figure_columns(block)]
    lines = ("  ".join(align(*pair) for align, *pair in zip(aligners, row, widths)) for row in rows)  # type: ignore[arg-type]
    return "\n".join(line.rstrip() for line in lines)


def _json(records: list[Record]) -> str:
    import json

    encode = json.JSONEncoder(allow_nan=False, check_circular=False).encode

    def written(record: Record) -> str:
        if not isinstance(tiny := record.get("value"), Decimal):
            return encode(record)
        pairs = (f'"{key}": {decimal_text(tiny) if key == "value" else encode(v)}' for key, v in record.items())
        return "{" + ", ".join(pairs) + "}"

    return "[" + ",\n ".join(map(written, records)) + "]\n"


def csv_text(rows: Sequence[Sequence[object]]) -> str:
    """Rows as CSV. Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    import csv

    def field(value: object) -> object:
        if isinstance(value, bool):
            return str(value).lower()
        if isinstance(value, Decimal):
            return decimal_text(value)
        if not isinstance(value, str):
            return value
        risky = (text := plain(value)).lstrip().startswith(("=", "+", "-", "@")) and not _NUMBER.fullmatch(text)
        return "'" * risky + text

    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(map(field, row) for row in rows)
    return out.getvalue()


def _csv(records: list[Record]) -> str:
    return csv_text([list(records[0]), *(list(record.values()) for record in records)]) if records else ""
