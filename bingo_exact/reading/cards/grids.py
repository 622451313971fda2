"""Cards typed as they are printed, a line for each row, alone or side by side."""

import csv
import re
from collections.abc import Sequence
from statistics import mode

from ...errors import BingoError
from ...model.game import Game
from ..balls import by_name
from ..rows import Row, tidy
from .cells import NUMBER, Basis, CellsRead, Entry, cell_counts, is_blank
from .headers import column_spans, serial_column
from .labels import serials_in
from .tables import balls_count, is_remark

_WORD = re.compile(r"(?i)free space|[^\s|\[\]]+")


class _Typed:
    """The lines of cells in a file, and the serials that stand between them."""

    def __init__(self, game: Game, name: str) -> None:
        self._game, self._name = game, name
        self.lines: list[Row] = []
        self._labels: dict[int, list[str]] = {}  # by the number of lines before them

    def label(self, serials: list[str]) -> None:
        if serials:
            self._labels[len(self.lines)] = serials

    def _check_heights(self) -> None:
        """A label, or a gap in a file that has gaps between its cards, must fall between two cards."""
        lines, rows = self.lines, self._game.rows
        gaps = {index for index in range(1, len(lines)) if lines[index].line > lines[index - 1].line + 1}
        gaps_part_cards = len(lines) % rows and 2 * len(gaps) < len(lines) - 1
        if early := [end for end in (*self._labels, *(gaps if gaps_part_cards else ()), len(lines)) if end % rows]:
            count = min(early) % rows
            top = lines[min(early) - count]
            raise BingoError(f"{self._name}, line {top.line}: a card has {rows} rows, and this has {count}")

    def _serials(self, top: int) -> list[str]:
        """Labels stand above their cards, unless the last card has one below it and the first has none above."""
        are_below = len(self.lines) in self._labels and 0 not in self._labels
        is_title = len(self._labels) > 1 and len({tuple(serials) for serials in self._labels.values()}) == 1
        return [] if is_title else self._labels.get(top + self._game.rows * are_below, [])

    def listing(self) -> CellsRead:
        self._check_heights()
        rows, columns = self._game.rows, self._game.columns
        entries = []
        for top in range(0, len(self.lines), rows):
            block, serials = self.lines[top : top + rows], self._serials(top)
            across = max(1, mode(len(line.cells) for line in block) // columns)
            if odd := next((line for line in block if len(line.cells) != across * columns), None):
                count = len(odd.cells) - (across - 1) * columns
                raise BingoError(f"{self._name}, line {odd.line}: a row of a card has {columns} cells, not {count}")
            places = [f"{self._name}, line {line.line}" for line in block for _ in range(columns)]
            for index in range(across):
                cells = [cell for line in block for cell in line.cells[index * columns : (index + 1) * columns]]
                serial = serials[index] if len(serials) == across else ""
                entries.append(Entry(f"{self._name}, line {block[0].line}", serial, cells, places))
        return CellsRead(entries, "row", Basis.SHOWN)


def _typed_row(cells: Sequence[str], game: Game) -> list[str]:
    """One line of cells, however it is spaced. A ticket's numbers go under their own columns."""
    words = [word for cell in cells for word in _WORD.findall(cell) or [""]]
    if words and len(words) == game.rows + 1 and words[0].rstrip(":") in list(game.letters):
        words = words[1:]
    numbers = [word for word in words if not is_blank(word) and word != "0"]
    if (
        game.per_row
        and len(numbers) == game.per_row
        and all(number.isdecimal() and len(number) < 10 for number in numbers)
    ):
        by_column = {game.band_of(int(number)): number for number in numbers}
        if len(by_column) == len(numbers):
            return [by_column.get(column, "") for column in range(game.columns)]
    while len(words) > game.columns and not words[-1]:
        words.pop()
    filled = list(filter(None, words))
    # An empty cell is part of a card if whole rows need it, and otherwise a gap between two cards.
    needs_empties = len(words) % game.columns == 0 and len(filled) % game.columns != 0
    return words if len(words) == game.columns or needs_empties else filled


def holds_grids(header: Sequence[str], rows: Sequence[Row], game: Game) -> bool:
    """Whether most lines are too short to be a card."""
    length = mode(len(_typed_row(row.cells, game)) for row in rows)
    if game.rows == 1 or length >= min(cell_counts(game)):
        return False
    return bool(column_spans(header, game)) or length <= game.columns or length % game.columns == 0


def _in_columns(header: list[str], rows: Sequence[Row], game: Game, name: str) -> CellsRead:
    """Grids under named columns, with their serials beside them. The header may repeat from left to right."""
    typed, left = _Typed(game, name), 0
    for span in column_spans(header, game):
        beside = serial_column(header[left : span.start] if left or span.start else header)
        serial = ""
        for row in rows:
            cells = row.cells + [""] * len(header)
            if any(cells[span.start : span.stop]):
                if beside is not None and cells[left + beside] not in ("", serial):
                    typed.label([serial := cells[left + beside]])
                typed.lines.append(Row(row.line, cells[span.start : span.stop]))
        left = span.stop
    return typed.listing()


def grid_listing(header: list[str], body: Sequence[Row], rows: Sequence[Row], game: Game, name: str) -> CellsRead:
    """Grids of numbers. `body` is those of the rows that are below the header, and are no remarks."""
    if column_spans(header, game) and serial_column(header) is not None:
        return _in_columns(header, body, game, name)
    typed = _Typed(game, name)
    for row in rows:
        line = Row(row.line, _typed_row(row.cells, game))
        if serials := serials_in(" ".join(row.cells)):
            typed.label(serials)
        elif row.cells != header and not is_remark(line, game) and not _is_sentence(row.cells):
            is_title = not typed.lines and balls_count(line, game) < min(2, game.columns)
            typed.lines += [] if is_title else [line]
    return typed.listing()


def _is_sentence(cells: Sequence[str]) -> bool:
    """More words than numbers, as in `Page 1 of 3`."""
    words = [word for word in " ".join(cells).split() if not is_blank(word)]
    return 2 * sum(bool(NUMBER.fullmatch(word)) for word in words) <= len(words)


def names_in(line: str, count: int) -> list[str]:
    """A line's cells, by whichever separator gives so many; or else the line as one cell."""
    by_commas = next(csv.reader([line], skipinitialspace=True), [])
    splits = [by_commas, *(re.split(mark, line.strip(" |")) for mark in (r"\t", ";", r"\|", r" {2,}", r"\s+"))]
    return next(([tidy(cell) for cell in cells] for cells in splits if len(cells) == count), [tidy(line)])


def named_listing(rows: Sequence[Row], game: Game, name: str) -> CellsRead:
    """Grids with a name in each cell. It has no entries if the file has no such lines."""
    typed = _Typed(game, name)
    for row in rows:
        if len(row.cells) == game.columns and any(by_name(cell, game) for cell in row.cells):
            typed.lines.append(row)
        else:
            typed.label(serials_in(" ".join(row.cells)))
    if len(typed.lines) % game.rows:
        raise BingoError(f"{name}: type each card as {game.rows} lines of {game.columns} names with commas between")
    return typed.listing()
