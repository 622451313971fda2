"""Rows of cells: what every reader of tables gives."""

import re
from typing import NamedTuple

from ..errors import LimitError
from .files import Path

MAX_ROWS = 101_000
# Invisible marks go, and full-width forms become their ASCII twins.
_PLAIN = str.maketrans("", "", "\u200b\u200e\u200f\ufeff\xad") | {code + 0xFEE0: code for code in range(0x21, 0x7F)}


class Row(NamedTuple):
    line: int
    cells: list[str]


class Sheet(NamedTuple):
    name: str  # how to point at it in a message
    rows: list[Row]  # blank rows left out


class Stored(str):
    """A number that a file stored as a number, so its point is a decimal point."""

    __slots__ = ()


def tidy(cell: str) -> str:
    return " ".join((cell if cell.isascii() else cell.translate(_PLAIN)).split())


def check_rows(count: int, name: Path) -> None:
    if count > MAX_ROWS:
        raise LimitError(f"{name} is past the limit of 100,000 rows; split it into smaller files")


def without_colours(text: str) -> str:
    """Text that was copied from a terminal, less its colour codes."""
    return re.sub(r"\x1b\[[\d;]*m", "", text)
