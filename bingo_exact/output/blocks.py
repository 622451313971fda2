"""The pieces of a report, before a format is chosen."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ..model.hall import Hall

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
Record = dict[str, Any]


class Cell(NamedTuple):
    """A figure: as text, as a number for spreadsheets with its display format, and as maths if it is a formula."""

    text: str
    number: float | None = None
    display: str = "General"
    latex: str | None = None


def assumptions(halls: Iterable[Hall]) -> list[str]:
    """A sentence for what the exact model assumes about these halls. One that covers the others is enough."""
    return [f"Assumes that {text}." for text in sorted({hall.assumption or "" for hall in halls} - {""})[:1]]


def whole_cell(number: int) -> Cell:
    return Cell(f"{number:,}", number, "#,##0")


Rows = list[list[str | Cell]]


class Table(NamedTuple):
    headers: Sequence[str]
    rows: Sequence[Sequence[str | Cell]]


class Heading(NamedTuple):
    text: str


class Drawing(NamedTuple):
    """Lines to be shown in a fixed-width font."""

    text: str


class Equation(NamedTuple):
    text: str
    latex: str


Block = str | Table | Heading | Drawing | Equation


def plain(cell: str | Cell) -> str:
    """A cell's text, without characters that could steer a terminal or break a line."""
    return _CONTROLS.sub(" ", cell if isinstance(cell, str) else cell.text)


def figure_columns(table: Table) -> list[bool]:
    """Which columns hold figures, and so align to the right."""
    return [any(isinstance(row[i], Cell) for row in table.rows) for i in range(len(table.headers))]
