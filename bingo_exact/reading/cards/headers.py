"""What a header says of the columns below it."""

import re
from collections import defaultdict
from collections.abc import Sequence

from ...model.game import Game
from ..files import key_of
from .cells import cell_counts

_PLACE = re.compile(r"r(?:ow)?_?(\d+)_?c(?:ol(?:umn)?)?_?(\d+)")
_NUMBERED = re.compile(r"(\D*?)_?(\d+)")
_SERIALS = ("serial", "serial_number", "card", "ticket", "board", "id", "no", "number", "#")
_LONG_SERIAL = re.compile(r"(serial|card|ticket|board|tabla)_?(id|no\.?|num|number|#)|no\.")


def serial_column(header: Sequence[str]) -> int | None:
    keys = [key_of(name) for name in header]
    names = [*_SERIALS, *filter(_LONG_SERIAL.fullmatch, keys)]
    return next((keys.index(name) for name in names if name in keys), None)


def names_places(header: Sequence[str]) -> bool:
    """Whether it has names such as r1c1."""
    return any(_PLACE.fullmatch(key_of(name)) for name in header)


def placed_columns(header: Sequence[str], game: Game) -> dict[int, int] | None:
    """For each cell of the grid its column, if they are named r1c1 … or B1 … O5 and only a free cell is missing."""
    letters = list(game.letters.lower()) if game.columns_are_bands else []
    named: list[tuple[int, int, int]] = []
    for index, key in enumerate(map(key_of, header)):
        if place := _PLACE.fullmatch(key):
            named.append((int(place[1]), int(place[2]), index))
        elif (lettered := _NUMBERED.fullmatch(key)) and lettered[1] in letters:
            named.append((int(lettered[2]), letters.index(lettered[1]) + 1, index))
    if not named:
        return None
    top, left = min(row for row, _, _ in named), min(column for _, column, _ in named)
    if top > 1 or left > 1 or any(row - top >= game.rows or column - left >= game.columns for row, column, _ in named):
        return None
    columns = {(row - top) * game.columns + column - left: index for row, column, index in named}
    is_whole = all(cell in columns or game.free >> cell & 1 for cell in range(len(game.cell_bands)))
    return columns if is_whole and len(columns) == len(named) else None


def numbered_columns(header: Sequence[str], game: Game) -> list[int] | None:
    """The columns n1 … n25, cell_0 … cell_24 or the like, in the order of their numbers."""
    runs: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for index, name in enumerate(header):
        if numbered := _NUMBERED.fullmatch(key_of(name)):
            runs[numbered[1]].append((int(numbered[2]), index))
    for stem, run in runs.items():
        numbers = [number for number, _ in (sorted(run) if stem else run)]
        if len(run) in cell_counts(game) and numbers[0] <= 1 and numbers == [*range(numbers[0], numbers[0] + len(run))]:
            return [index for _, index in sorted(run)]
    return None


def lettered_columns(header: Sequence[str], game: Game) -> range | None:
    """The columns B, I, N, G and O."""
    keys, letters = [key_of(name) for name in header], list(game.letters.lower())
    spans = (range(start, start + len(letters)) for start in range(len(keys) if letters else 0))
    return next((span for span in spans if keys[span.start : span.stop] == letters), None)
