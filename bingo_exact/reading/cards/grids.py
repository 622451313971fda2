"""Cards typed as they are printed, a line for each row, alone or side by side."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import mode

from ...errors import BingoError
from ...model.game import Game
from ..balls import by_name
from ..rows import Row, tidy
from .cells import NUMBER, Entry, Listing, cell_counts, is_blank
from .headers import lettered_columns, serial_column
from .tables import is_remark

_LABEL = re.compile(
    r"(?i)(?:\b(?:card|ticket|board|tabla|serial|no|id)\b|#)(?:[\s.:#]|no\b|number\b|id\b)*([\w-]*\d[\w-]*)"
)
_WORD = re.compile(r"(?i)free space|[^\s|\[\]]+")


def _labels(text: str) -> list[str]:
    """The serials in a line such as `Card 12`."""
    return _LABEL.findall(text) if _LABEL.match(text.strip(" -=*_[(").removeprefix("Bingo ")) else []


def _typed_row(cells: Sequence[str], game: Game) -> list[str]:
    """One line of cells, however it is spaced. A ticket's numbers go under their own columns."""
    words = [word for cell in cells for word in _WORD.findall(cell) or [""]]
    if words and len(words) == game.rows + 1 and words[0].rstrip(":") in list(game.letters):
        words = words[1:]
    numbers = [word for word in words if not is_blank(word) and word != "0"]
    if game.per_row and len(numbers) == game.per_row and all(map(str.isdecimal, numbers)):
        by_column = {game.band_of(int(number)): number for number in numbers}
        if len(by_column) == len(numbers):
            return [by_column.get(column, "") for column in range(game.columns)]
    while len(words) > game.columns and not words[-1]:
        words.pop()
    filled = list(filter(None, words))
    return (
        words if len(words) == game.columns or (len(words) % game.columns == 0 < len(filled) % game.columns) else filled
    )


def holds_grids(header: Sequence[str], rows: Sequence[Row], game: Game) -> bool:
    """Whether most lines are too short to be a card."""
    length = mode(len(_typed_row(row.cells, game)) for row in rows)
    if lettered_columns(header, game):
        return length < min(cell_counts(game))
    return game.rows > 1 and length < min(cell_counts(game)) and (length <= game.columns or length % game.columns == 0)


def _blocks(lines: Sequence[Row], labels: dict[int, list[str]], game: Game, name: str) -> Iterator[list[Row]]:
    """The lines of each card. A label, or a gap in a file that has gaps between its cards, must fall between two."""
    gaps = {line.line for before, line in pairwise(lines) if line.line > before.line + 1}
    breaks = set(labels) | (gaps if 2 * len(gaps) < len(lines) - 1 and game.rows > 2 else set())
    for top in range(0, len(lines), game.rows):
        block = list(lines[top : top + game.rows])
        count = next((index for index, line in enumerate(block) if index and line.line in breaks), len(block))
        if count < game.rows and (len(lines) % game.rows or any(line.line in labels for line in block[1:])):
            raise BingoError(f"{name}, line {block[0].line}: a card has {game.rows} rows, and this has {count}")
        yield block


def _listing(lines: Sequence[Row], labels: dict[int, list[str]], game: Game, name: str) -> Listing:
    """`labels` holds the serials that stand above a line."""
    entries = []
    for block in _blocks(lines, labels, game, name):
        across = max(1, mode(len(line.cells) for line in block) // game.columns)
        for line in block:
            if len(line.cells) != across * game.columns:
                count = len(line.cells) - (across - 1) * game.columns
                raise BingoError(f"{name}, line {line.line}: a row of a card has {game.columns} cells, not {count}")
        serials = labels.get(block[0].line, [])
        for index in range(across):
            cells = [cell for line in block for cell in line.cells[index * game.columns : (index + 1) * game.columns]]
            entries.append(
                Entry(f"{name}, line {block[0].line}", serials[index] if len(serials) == across else "", cells)
            )
    return Listing(entries, shown="row")


def grid_listing(header: list[str], rows: Sequence[Row], game: Game, name: str) -> Listing:
    """Grids of numbers. A serial stands above its card, or in a column beside it."""
    serial, span = serial_column(header), lettered_columns(header, game)
    lines: list[Row] = []
    labels: dict[int, list[str]] = {}
    waiting: list[str] = []
    for row in rows:
        cells = row.cells
        if span and serial is not None and len(cells) >= span.stop and cells != header:
            waiting = (
                [cells[serial]] if cells[serial] and [cells[serial]] != next(reversed(labels.values()), []) else []
            )
            cells = cells[span.start : span.stop]
        elif found := _labels(" ".join(cells)):
            waiting = found
            continue
        elif not lines and sum(bool(NUMBER.fullmatch(word)) for word in _typed_row(cells, game)) < min(2, game.columns):
            continue
        if not is_remark(Row(row.line, _typed_row(cells, game)), game) and not _is_sentence(cells):
            lines.append(Row(row.line, _typed_row(cells, game)))
            labels |= {row.line: waiting} if waiting else {}
            waiting = []
    return _listing(lines, labels, game, name)


def _is_sentence(cells: Sequence[str]) -> bool:
    """More words than numbers, as in `Page 1 of 3`."""
    words = [word for word in " ".join(cells).split() if not is_blank(word)]
    return 2 * sum(bool(NUMBER.fullmatch(word)) for word in words) <= len(words)


def names_in(line: str, count: int) -> list[str]:
    """A line's cells, by whichever separator gives so many; or else the line as one cell."""
    by_commas = next(csv.reader([line], skipinitialspace=True), [])
    splits = [by_commas, *(re.split(mark, line.strip(" |")) for mark in (r"\t", ";", r"\|", r" {2,}", r"\s+"))]
    return next(([tidy(cell) for cell in cells] for cells in splits if len(cells) == count), [tidy(line)])


def named_listing(rows: Sequence[Row], game: Game, name: str) -> Listing:
    """Grids with a name in each cell. It has no entries if the file has no such lines."""
    lines: list[Row] = []
    labels: dict[int, list[str]] = {}
    waiting: list[str] = []
    for row in rows:
        if len(row.cells) == game.columns and any(by_name(cell, game) for cell in row.cells):
            lines.append(row)
            labels |= {row.line: waiting} if waiting else {}
            waiting = []
        else:
            waiting = _labels(" ".join(row.cells)) or waiting
    if len(lines) % game.rows:
        raise BingoError(f"{name}: type each card as {game.rows} lines of {game.columns} names with commas between")
    return _listing(lines, labels, game, name)
