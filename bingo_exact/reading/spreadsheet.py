"""Reads an .xlsx workbook as the text that its cells display. No formula is ever evaluated."""

import io
import re
import warnings
import zipfile
from decimal import ROUND_HALF_UP, Decimal, localcontext
from itertools import repeat
from typing import Any

from openpyxl import load_workbook

from ..errors import BingoError, LimitError
from .rows import Row, Sheet, Stored, check_rows, tidy

_MAX_UNPACKED = 100_000_000
_FORMAT = re.compile(r"([^0#?]*?)[#0,]*[0#](?:\.(0*)(#*))?(E[+-]0+)?([^0#?]*)", re.I)


def displayed(number: float, display: str) -> str:
    """A number as its format shows it, without thousands separators.

    >>> displayed(0.022874, "0.00%"), displayed(212084.9, '"1 in "#,##0'), displayed(0.0229, "General")
    ('2.29%', '1 in 212085', '0.0229')
    """
    literals: list[str] = []

    def set_aside(match: re.Match[str]) -> str:
        literals.append(match[1] or match[2] or "")
        return "\0"

    parts = _FORMAT.fullmatch(re.sub(r'"([^"]*)"|\\(.)|\[[^\]]*\]|[_*].', set_aside, display.split(";")[0]))
    if not parts:
        return str(number) if isinstance(number, int) else f"{number:.10g}"
    before, zeros, optional, power, after = (part or "" for part in parts.groups())
    with localcontext(rounding=ROUND_HALF_UP):
        value = Decimal(repr(number)) * (100 if "%" in before + after else 1)
        text = format(value, f".{len(zeros + optional)}{'e' if power else 'f'}")
    if optional and not power:
        text = re.sub(f"0{{1,{len(optional)}}}$", "", text).rstrip(".")
    return tidy(re.sub("\0", lambda _: literals.pop(0), before + text + after))


def _text(cell: Any, written: Any) -> str:
    if cell.value is None:
        return "(a formula with no saved value)" if written is not None and written.data_type == "f" else ""
    if cell.is_date:
        return f"(the date or time {cell.value})"
    if isinstance(cell.value, int | float) and not isinstance(cell.value, bool):
        return Stored(displayed(cell.value, cell.number_format or "General"))
    return tidy(str(cell.value))


def read_workbook(data: bytes, name: str) -> list[Sheet]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return _sheets(data, name)
    except BingoError:
        raise
    except Exception as error:  # a damaged archive fails in many ways
        raise BingoError(f"{name} is not a readable .xlsx workbook ({error}); save it as .xlsx or CSV") from None


def _sheets(data: bytes, name: str) -> list[Sheet]:
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(item.file_size for item in archive.infolist()) > _MAX_UNPACKED:
        raise LimitError(f"{name} unpacks past the limit of {_MAX_UNPACKED // 10**6} MB; split it into smaller files")
    pages = [archive.read(item) for item in archive.namelist() if item.startswith("xl/worksheets/")]
    check_rows(sum(page.count(b"</row>") for page in pages), name)
    book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    formulas = any(re.search(rb"<(\w+:)?f[ >]", page) for page in pages)
    source = load_workbook(io.BytesIO(data), read_only=True) if formulas else None
    sheets = []
    for page in book:
        twin: Any = source and source[page.title]
        for each in filter(None, (page, twin)):
            each.reset_dimensions()
        lines = zip(page.iter_rows(), twin.iter_rows() if twin else repeat(repeat(None)))
        rows = [Row(number, list(map(_text, *pair))) for number, pair in enumerate(lines, 1)]
        if rows := [row for row in rows if any(row.cells)]:
            sheets.append(Sheet(f"{name}, sheet {page.title}" if len(book.sheetnames) > 1 else name, rows))
    return sheets
