"""Reads an .ods workbook, which stores the text that each cell displays."""

import re
from decimal import Decimal
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from defusedxml.ElementTree import iterparse

from ..rows import Row, Sheet, Stored, Unread, check_cells, check_depth, check_rows, tidy
from .displays import displayed
from .spans import Span, with_spans

_TABLE, _OFFICE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{part}:1.0}}" for part in ("table", "office", "text")
)
_NUMERIC = ("float", "percentage", "currency")


def _count(element: Element, attribute: str) -> int:
    return max(int(element.get(f"{_TABLE}number-{attribute}", 1)), 1)


def _shown(cell: Element) -> str:
    paragraphs = cell.findall(f"{_TEXT}p")  # a comment's paragraphs lie deeper
    for paragraph in paragraphs:
        for part in paragraph.iter():
            if part.tag in (f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break"):
                part.text = " "
    return tidy(" ".join("".join(paragraph.itertext()) for paragraph in paragraphs))


def _with_point(shown: str, stored: Decimal) -> str:
    """The display is in its author's locale. The stored number shows whether `2,287` has a decimal mark.

    >>> _with_point("2,287 %", Decimal("0.02287")), _with_point("1 in 2,287", Decimal(2287))
    ('2.287 %', '1 in 2287')
    """
    if not (match := re.search(r"(?<![\d.,])(\d{1,3})[.,](\d{3})(?![.,]?\d|[eE])", shown)):
        return shown
    size = abs(stored) * (100 if "%" in shown else 1)
    for number in (match[1] + match[2], f"{match[1]}.{match[2]}"):
        if abs((value := Decimal(number)) - size) <= value / 1000 + Decimal("0.001"):
            return Stored(shown[: match.start()] + number + shown[match.end() :])
    return shown


def _text(cell: Element) -> str:
    shown, kind = _shown(cell), cell.get(f"{_OFFICE}value-type")
    if kind in ("date", "time"):
        return Unread(f"its number format makes it the date or time {shown}")
    if kind not in _NUMERIC:
        is_unsaved = not shown and kind is None and cell.get(f"{_TABLE}formula")
        return Unread("the formula has no saved value; open and save the workbook") if is_unsaved else shown
    stored = Decimal(cell.get(f"{_OFFICE}value", 0))
    if cell.find(f"{_TEXT}p") is not None:
        return _with_point(shown, stored)
    if cell.get(f"{_TABLE}style-name") or kind != "float":
        return Unread("the cell's displayed text is not saved; open and save the workbook")
    return displayed(float(stored), "General")


class _Table:
    """Blank rows and cells are stored as counts, which may run to the edge of the sheet."""

    def __init__(self, name: str, cells_before: int) -> None:
        self.name, self.cells = name, cells_before
        self.rows: list[Row] = []
        self.spans: list[Span] = []
        self._lines = 0

    def add(self, row: Element) -> None:
        cells: list[str] = []
        column, copies = 0, _count(row, "rows-repeated")
        for cell in row:
            repeats = _count(cell, "columns-repeated")
            if cell.tag == f"{_TABLE}table-cell" and (text := _text(cell)):
                check_cells(self.cells + (column + repeats) * copies, self.name)
                cells += [""] * (column - len(cells)) + [text] * repeats
                if (size := (_count(cell, "rows-spanned"), _count(cell, "columns-spanned"))) != (1, 1):
                    self.spans.append(Span(self._lines, column, *size))
            column += repeats
        self._lines += copies
        if cells:
            check_rows(self._lines, self.name)
            first = self._lines - copies + 1
            self.cells += len(cells) * copies + first - len(self.rows)
            self.rows += [Row(line, []) for line in range(len(self.rows) + 1, first)]
            self.rows += [Row(line, cells.copy()) for line in range(first, self._lines + 1)]


def read_ods(archive: ZipFile, name: str) -> list[Sheet]:
    if "mimetype" in archive.namelist() and b"spreadsheet" not in archive.read("mimetype"):
        raise ValueError("it is another kind of document")
    check_rows(archive.read("content.xml").count(b"</table:table-row>"), name)
    sheets, depth, table = [], 0, _Table(name, 0)
    for event, element in iterparse(archive.open("content.xml"), ("start", "end")):
        check_depth(depth := depth + (1 if event == "start" else -1), name)
        if event == "end" and element.tag == f"{_TABLE}table-row":
            table.add(element)
            element.clear()
        elif event == "end" and element.tag == f"{_TABLE}table":
            sheets.append(Sheet(element.get(f"{_TABLE}name", ""), with_spans(table.rows, table.spans, name)))
            table = _Table(name, table.cells)
    return sheets
