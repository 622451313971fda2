"""Reads a file of cards: a serial, the game, then each cell row by row."""

import csv
import os
import re
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from ..errors import BingoError, quoted, unknown
from ..model.cardset import Card, CardSet, cell_names
from ..model.game import Game
from .balls import by_name
from .documents import read_sheets
from .files import Path, decode, key_of, read_bytes
from .games import preset_name
from .rows import Row, tidy

_EMPTY = ("", "free", "free space", "f", "*", "-", "–", "x", "0", "★", ".")
_NUMBER = re.compile(r"(?:[A-Za-z][ -]?)?(\d{1,9})([.,]0+)?")
_WIDEST_TYPED = 9
_PLACE = re.compile(r"r\d+c\d+")
_SERIAL = ("serial", "serial_number", "card", "ticket", "board", "id", "no", "number", "#")


class CardFile:
    """A file of cards, one to a row. It may name its game, so it is opened before the game is known."""

    def __init__(self, path: Path) -> None:
        self._data = read_bytes(path, 20)
        sheets = read_sheets(self._data, path)
        self._sheet_rows = [row for sheet in sheets[:1] for row in sheet.rows]
        self._path = os.fspath(path)
        rows = [_respaced(row) for row in self._sheet_rows]
        self.name = sheets[0].name if sheets else str(path)
        numbered = [index for index, row in enumerate(rows) if len([*filter(_NUMBER.fullmatch, row.cells)]) > 1]
        numbered = numbered or [len(rows)]
        headers = [i for i, row in enumerate(rows[: numbered[0]]) if sum(map(bool, row.cells)) > 2]
        self._header = [key_of(cell) for cell in rows[headers[-1]].cells] if headers else []
        body = rows[headers[-1] + 1 if headers else numbered[0] :]
        self._rows = [
            row for row in body if [key_of(cell) for cell in row.cells] != self._header and not _is_remark(row)
        ]

    @property
    def game(self) -> str | None:
        """The preset that the file says it is for."""
        if self._rows and "game" in self._header and (column := self._header.index("game")) < len(self._rows[0].cells):
            return preset_name(self._rows[0].cells[column])
        return None

    def _grids(self, game: Game) -> list[Row] | None:
        """If the cards are typed as they are printed, a line for each row: each as one row of cells."""
        lines = [_typed_row(row.cells, game) for row in self._rows]
        if game.rows == 1 or max(map(len, lines)) > game.columns or any(map(_PLACE.fullmatch, self._header)):
            return None
        for row, cells in zip(self._rows, lines):
            if len(cells) != game.columns:
                raise BingoError(
                    f"{self.name}, line {row.line}: a row of a card has {game.columns} cells, not {len(cells)}"
                )
        if len(lines) % game.rows:
            raise BingoError(f"{self.name}: a card has {game.rows} rows, and there are {len(lines)} in all")
        tops = range(0, len(lines), game.rows)
        return [Row(self._rows[top].line, list(chain(*lines[top : top + game.rows]))) for top in tops]

    def _by_names(self, game: Game) -> CardSet | None:
        """Cards typed as they are printed, with a name in each cell."""
        if not game.names or any(map(_PLACE.fullmatch, self._header)):
            return None
        rows = self._sheet_rows
        if not self._data.startswith(b"PK"):
            lines = enumerate(decode(self._data, self.name).split("\n"), 1)
            rows = [Row(number, _names_in(line, game.columns)) for number, line in lines]
        rows = [
            row for row in rows if len(row.cells) == game.columns and any(by_name(cell, game) for cell in row.cells)
        ]
        if not rows and not game.has_numeric_names:
            return None
        if not rows or len(rows) % game.rows:
            raise BingoError(
                f"{self.name}: type each card as {game.rows} lines of {game.columns} names with commas between"
            )
        cards = []
        for top in range(0, len(rows), game.rows):
            place = f"{self.name}, line {rows[top].line}"
            cells = [_as_number(cell, game, place) for row in rows[top : top + game.rows] for cell in row.cells]
            cards.append(tuple(_card(cells, game, place)))
        return CardSet(game, tuple(str(serial) for serial in range(1, len(cards) + 1)), tuple(cards), self._path)

    def read(self, game: Game) -> CardSet:
        if by_names := self._by_names(game):
            return by_names
        if not self._rows:
            raise BingoError(f"{self.name} holds no cards; write one to a row, as the `cards` command does in CSV")
        rows = self._grids(game) or self._rows
        size = len(game.cell_bands)
        placed = {name: index for index, name in enumerate(self._header)}
        wanted = cell_names(game)
        if named := [name for name in self._header if _PLACE.fullmatch(name)]:
            if sorted(named) != sorted(wanted):
                raise BingoError(f"{self.name}: its cells do not fit a {game.rows}×{game.columns} card of {game.name}")
            columns = [placed[name] for name in wanted]
            serial = next((placed[name] for name in _SERIAL if name in placed), None)
        else:
            extra = max(len(row.cells) for row in rows) - size
            if extra not in (0, 1):
                raise BingoError(f"{self.name}: a row must hold a serial and {size} cells for {game.name}, row by row")
            columns, serial = list(range(extra, extra + size)), 0 if extra else None
        serials: dict[str, None] = {}
        cards = []
        for count, (line, cells) in enumerate(rows, 1):
            place = f"{self.name}, line {line}"
            if named and any(cells[len(self._header) :]):
                raise BingoError(f"{place}: more cells than the header has")
            cells = cells + [""] * (len(self._header) + size)
            label = str(count) if serial is None else cells[serial] or str(count)
            if label in serials:
                raise BingoError(f"{place}: the serial {quoted(label)} is used twice")
            serials[label] = None
            cards.append(_card([cells[column] for column in columns], game, place))
        return CardSet(game, tuple(serials), tuple(map(tuple, cards)), self._path)


def _names_in(line: str, count: int) -> list[str]:
    """A line's cells, by whichever separator gives so many."""
    by_commas = next(csv.reader([line], skipinitialspace=True), [])
    splits = [by_commas, *(re.split(mark, line.strip(" |")) for mark in (r"\t", ";", r"\|", r" {2,}", r"\s+"))]
    return next(([tidy(cell) for cell in cells] for cells in splits if len(cells) == count), [])


def _as_number(cell: str, game: Game, place: str) -> str:
    """A cell that may hold a name."""
    if ball := by_name(cell, game):
        return str(ball)
    if cell.lower() in _EMPTY or (_NUMBER.fullmatch(cell) and not game.has_numeric_names):
        return cell
    raise BingoError(f"{place}: {unknown('name', cell, [name.lower() for name in game.names])}")


def _respaced(row: Row) -> Row:
    """A short row of nothing but a card's cells, however unevenly they were spaced."""
    words = " ".join(row.cells).split()
    is_short_row = len(words) <= _WIDEST_TYPED and all(word.isdecimal() or word.lower() in _EMPTY for word in words)
    return Row(row.line, words) if is_short_row and len(words) > sum(map(bool, row.cells)) else row


def _typed_row(cells: Sequence[str], game: Game) -> list[str]:
    """One row of a grid, however it is spaced. A ticket's numbers go under their own columns."""
    words = [word for cell in cells for word in re.findall(r"(?i)free space|\S+", cell) or [""]]
    numbers = [word for word in words if word.lower() not in _EMPTY]
    if game.per_row and len(numbers) == game.per_row and all(map(str.isdecimal, numbers)):
        by_column = {game.band_of(int(number)): number for number in numbers}
        if len(by_column) == len(numbers):
            return [by_column.get(column, "") for column in range(game.columns)]
    while len(words) > game.columns and not words[-1]:
        words.pop()
    return words if len(words) <= game.columns else list(filter(None, words))


def _is_remark(row: Row) -> bool:
    """A note, a second header line or a total."""
    filled = [cell for cell in row.cells if cell]
    if len(filled) == 1:  # a card with the wrong separator is one cell too, and must not pass for a note
        return len(re.findall(r"\d+", filled[0])) < 4 and not filled[0].isdecimal()
    return not any(map(_NUMBER.fullmatch, filled)) or filled[0].lower().startswith("total")


def _card(cells: list[str], game: Game, place: str) -> list[int]:
    card = []
    for cell, text in enumerate(cells):
        band, free = game.cell_bands[cell], game.free >> cell & 1
        low, high = game.starts[band] + 1, game.starts[band] + game.bands[band]
        digits = _NUMBER.fullmatch(text)
        number = 0 if text.lower() in _EMPTY else int(digits[1]) if digits else -1
        if not (number == 0 if free else low <= number <= high or (number == 0 and game.per_row)):
            expected = "the free cell" if free else f"a number from {low} to {high}"
            where = f"row {cell // game.columns + 1}, column {cell % game.columns + 1}"
            raise BingoError(f"{place}: {where} holds {quoted(text)}, where {game.name} has {expected}")
        card.append(number)
    numbers = [number for number in card if number]
    if len(set(numbers)) < len(numbers):
        raise BingoError(f"{place}: the card holds {next(n for n in numbers if numbers.count(n) > 1)} twice")
    for row in range(game.rows if game.per_row else 0):
        if sum(map(bool, card[row * game.columns : (row + 1) * game.columns])) != game.per_row:
            raise BingoError(f"{place}: row {row + 1} of the ticket must hold {game.per_row} numbers")
    return card


def _listed_card(cells: list[str], game: Game, place: str) -> Card:
    return tuple(_card([_as_number(cell, game, place) for cell in cells] if game.names else cells, game, place))


def read_listed_cards(given: Any, game: Game) -> CardSet:
    """Cards from Python: a list of them, each a list of rows or of all its cells. None, 0 or "FREE" is no number."""

    def flat(item: Any) -> list[str]:
        several = isinstance(item, Iterable) and not isinstance(item, str)
        return [cell for part in item for cell in flat(part)] if several else ["" if item is None else str(item)]

    cards = [flat(card) for card in given] if isinstance(given, Iterable) else []
    if len(flat(cards)) == len(game.cell_bands):  # one card, not in a list
        cards = [flat(cards)]
    if not cards or any(len(cells) != len(game.cell_bands) for cells in cards):
        raise BingoError(
            f"my_cards must be a file, or a list of cards, each of {game.rows} rows of {game.columns} cells"
        )
    serials = tuple(str(number) for number in range(1, len(cards) + 1))
    return CardSet(
        game, serials, tuple(_listed_card(cells, game, f"my_cards, card {n}") for n, cells in zip(serials, cards))
    )
