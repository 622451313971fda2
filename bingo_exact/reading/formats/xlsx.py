"""Reads an .xlsx workbook as the text that its cells display. No formula is ever evaluated."""

import io
import re
from collections.abc import Iterator
from itertools import repeat
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.utils import range_boundaries

from ..rows import Row, Sheet, Unread, check_cells, check_rows, tidy
from .displays import displayed
from .spans import Span, with_spans

_MERGED = re.compile(rb"""<(?:\w+:)?mergeCell ref=["']([A-Z]+\d+:[A-Z]+\d+)""")


def _text(cell: Any, written: Any) -> str:
    if cell.value is None:
        is_formula = written is not None and written.data_type == "f"
        return Unread("the formula has no saved value; open and save the workbook") if is_formula else ""
    if cell.is_date:
        return Unread(f"the number format {cell.number_format!r} makes it the date or time {cell.value}")
    if isinstance(cell.value, int | float) and not isinstance(cell.value, bool):
        return displayed(cell.value, cell.number_format or "General")
    return tidy(str(cell.value))


def _spans(xml: bytes) -> Iterator[Span]:
    """openpyxl gives merged cells only by making every cell of them, which a small file could make endless."""
    for cells in _MERGED.findall(xml):
        corners: Any = range_boundaries(cells.decode())
        left, top, right, bottom = corners
        yield Span(top - 1, left - 1, bottom - top + 1, right - left + 1)


def read_xlsx(archive: ZipFile, data: bytes, name: str) -> list[Sheet]:
    xml = {path: archive.read(path) for path in archive.namelist() if path.startswith("xl/worksheets/")}
    check_rows(sum(page.count(b"</row>") for page in xml.values()), name)
    book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    has_formulas = any(re.search(rb"<(\w+:)?f[ >]", page) for page in xml.values())
    as_written = load_workbook(io.BytesIO(data), read_only=True) if has_formulas else None
    sheets, cells = [], 0
    page: Any
    for page in book:
        twin: Any = as_written and as_written[page.title]
        for each in filter(None, (page, twin)):
            each.reset_dimensions()
        rows = []
        for number, pair in enumerate(zip(page.iter_rows(), twin.iter_rows() if twin else repeat(repeat(None))), 1):
            check_cells(cells := cells + 1 + len(pair[0]), name)
            rows.append(Row(number, list(map(_text, *pair))))
        sheets.append(Sheet(page.title, with_spans(rows, _spans(xml.get(page._worksheet_path, b"")), name)))
    return sheets
