"""Reads a file of cards: a serial, the game, then each cell row by row."""

import os
import re

from ..errors import BingoError, quoted
from ..model.cardset import CardSet, cell_names
from ..model.game import Game
from .files import Path, key_of, read_bytes
from .games import PRESETS
from .rows import Row
from .sheets import read_sheets

_EMPTY = ("", "free", "free space", "f", "*", "-", "–", "x", "0", "★")
_NUMBER = re.compile(r"(?:[A-Za-z][ -]?)?(\d{1,9})([.,]0+)?")
_SERIAL = ("serial", "serial_number", "card", "ticket", "board", "id", "no", "number", "#")


class CardFile:
    """A file of cards, one to a row. It may name its game, so it is opened before the game is known."""

    def __init__(self, path: Path) -> None:
        sheets = read_sheets(read_bytes(path, 20), path)
        self._path = os.fspath(path)
        rows = [row for sheet in sheets[:1] for row in sheet.rows]
        self.name = sheets[0].name if sheets else str(path)
        numbered = [index for index, row in enumerate(rows) if len([*filter(_NUMBER.fullmatch, row.cells)]) > 1]
        if not numbered:
            raise BingoError(f"{self.name} holds no cards; write one to a row, as the `cards` command does in CSV")
        headers = [i for i, row in enumerate(rows[: numbered[0]]) if sum(map(bool, row.cells)) > 2]
        self._header = [key_of(cell) for cell in rows[headers[-1]].cells] if headers else []
        body = rows[headers[-1] + 1 if headers else numbered[0] :]
        self._rows = [
            row for row in body if [key_of(cell) for cell in row.cells] != self._header and not _is_remark(row)
        ]

    @property
    def game(self) -> str | None:
        """The preset that the file says it is for."""
        if "game" in self._header and (column := self._header.index("game")) < len(self._rows[0].cells):
            return name if (name := self._rows[0].cells[column].lower()) in PRESETS else None
        return None

    def read(self, game: Game) -> CardSet:
        size = len(game.cell_bands)
        placed = {name: index for index, name in enumerate(self._header)}
        wanted = cell_names(game)
        if named := [name for name in self._header if re.fullmatch(r"r\d+c\d+", name)]:
            if sorted(named) != sorted(wanted):
                raise BingoError(f"{self.name}: its cells do not fit a {game.rows}×{game.columns} card of {game.name}")
            columns = [placed[name] for name in wanted]
            serial = next((placed[name] for name in _SERIAL if name in placed), None)
        else:
            extra = max(len(row.cells) for row in self._rows) - size
            if extra not in (0, 1):
                raise BingoError(f"{self.name}: a row must hold a serial and {size} cells for {game.name}, row by row")
            columns, serial = list(range(extra, extra + size)), 0 if extra else None
        serials: dict[str, None] = {}
        cards = []
        for count, (line, cells) in enumerate(self._rows, 1):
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
