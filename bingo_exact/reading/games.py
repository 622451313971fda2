"""Games from TOML: the presets, the flags that reshape them, and users' files."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from ..errors import BingoError, ImpossibleError, LimitError, option, unknown
from ..model.game import Game
from ..typed import is_infinite, list_of, text_of, whole
from .files import check_format, fields_of, read_toml

MAX_SIDE = 100
MAX_CELLS = 400
MAX_BAND = 10**9
MAX_TICKET = (3, 10)
PRESETS = ("us75", "uk90", "loteria", "bingo80", "bingo30", "square")
_KEYS = ("format", "name", "title", "bands", "rows", "columns", "cells", "free", "pattern", "per_row")
_LABELS = ("letters", "names")
_CUSTOM = "custom"
PRESET_FLAGS = {"size": ("square", "loteria"), "numbers": ("square",), "deck": ("loteria",)}


def load_game(
    game: object = None, size: object = None, numbers: object = None, deck: object = None, no_free: bool = False
) -> Game:
    """The game that a preset's name and its flags, a file's path, or a dictionary of a file's keys describes."""
    shaping = {"size": size, "numbers": numbers, "deck": deck}
    if isinstance(game, Mapping):
        _check_shaping(shaping, _CUSTOM, "a game given by its keys")
        return _from_dictionary(game, no_free)
    if game is not None and not isinstance(game, str | os.PathLike):
        raise BingoError("game must be a preset's name, the path of a TOML file, or a dictionary of such a file's keys")
    given = "us75" if game is None else os.fspath(game).strip()
    name = given.lower().replace("í", "i")
    if name not in PRESETS and not (os.path.exists(given) or name.endswith(".toml") or os.sep in name):
        raise BingoError(unknown("game", given, PRESETS))
    _check_shaping(shaping, name, given)
    if name in PRESETS:
        side = None if size is None else whole(size, "size", 2, 20)
        band = deck if numbers is None else numbers
        if band is not None:
            flag = "deck" if numbers is None else "numbers"
            band = "inf" if is_infinite(numbers) else whole(band, flag, 1, MAX_BAND)
        return _preset(name, side, band, no_free)
    fields = fields_of(read_toml(given), _KEYS + _LABELS, given)
    return replace(_build({"name": given, **fields}, given, no_free), name=given)


def _check_shaping(shaping: Mapping[str, object], name: str, given: str) -> None:
    for word, value in shaping.items():
        if value is not None and name not in PRESET_FLAGS[word]:
            games = " or ".join(option("game", each) for each in PRESET_FLAGS[word])
            raise BingoError(f"{option(word)} belongs to {games}, not to {given}")


def _as_lists(value: Any) -> Any:
    """Tuples, ranges and arrays as the lists that a file would hold."""
    several = isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)
    return [_as_lists(item) for item in value] if several else value


def _from_dictionary(keys: Mapping[str, Any], no_free: bool) -> Game:
    fields = {key: _as_lists(value) for key, value in fields_of(keys, _KEYS + _LABELS, "game").items()}
    if fields.setdefault("name", _CUSTOM) in PRESETS:
        raise BingoError(f"game: the name {fields['name']!r} belongs to a preset; choose another")
    return _build(fields, "game", no_free)


def beside(folder: str, game: Any) -> Any:
    """A game that another file names: the TOML file of that name in its folder, if there is one."""
    path = os.path.join(folder, str(game))
    return path if path.endswith(".toml") and os.path.isfile(path) else game


@cache
def _preset_fields(name: str) -> dict[str, Any]:
    return read_toml(os.path.join(os.path.dirname(__file__), "presets", f"{name}.toml"))


@lru_cache(maxsize=256)
def _preset(name: str, size: int | None, band: int | str | None, no_free: bool) -> Game:
    fields = dict(_preset_fields(name))
    if name not in PRESET_FLAGS["size"]:
        return _build(fields, name, no_free)
    size, band = size or int(fields["rows"]), band or int(fields["bands"][0])
    fields.update(rows=size, columns=size)
    if name == "square":
        fields.update(bands=[size if band == "inf" else band] * size)
        fields.update(title=f"{size}×{size} bingo with {band} numbers a column")
    elif (size, [band]) != (_preset_fields(name)["rows"], fields["bands"]):
        names = fields["names"][:band] if int(band) <= len(fields["names"]) else []
        fields.update(bands=[band], names=names, title=f"Lotería, {size}×{size} from {band} pictures")
    game = _build(fields, name, no_free)
    options = (("size", size), ("numbers" if name == "square" else "deck", band), *game.options)
    return replace(game, unlimited=band == "inf", options=options)


def _build(fields: dict[str, Any], place: str, no_free: bool) -> Game:
    check_format(fields, place)
    if "bands" not in fields or not ("rows" in fields or "cells" in fields):
        raise BingoError(f"{place}: a game needs `bands` and `rows`, such as bands = [10, 10] and rows = 2")
    bands = tuple(whole(size, f"{place}: a band", 1, MAX_BAND) for size in list_of(fields["bands"], f"{place}: bands"))
    whole(len(bands), f"{place}: the number of bands", 1, MAX_SIDE)
    rows, columns, cell_bands = _layout(fields, len(bands), place)
    free = _free_cells(fields.get("free", []), rows, columns, place)
    name = text_of(fields["name"], f"{place}: name")
    game = Game(
        name=name,
        title=text_of(fields.get("title", name), f"{place}: title"),
        bands=bands,
        rows=rows,
        columns=columns,
        cell_bands=cell_bands,
        free=0 if no_free else free,
        pattern=text_of(fields.get("pattern", "line"), f"{place}: pattern"),
        per_row=whole(fields["per_row"], f"{place}: per_row", 1) if "per_row" in fields else None,
        letters=text_of(fields.get("letters", ""), f"{place}: letters"),
        names=tuple(text_of(n, f"{place}: a name") for n in list_of(fields.get("names", []), f"{place}: names")),
    )
    _check(game, place)
    if no_free and free:
        return replace(game, title=f"{game.title} without the free cell", options=(("no_free", True),))
    return game


def _layout(fields: dict[str, Any], bands: int, place: str) -> tuple[int, int, tuple[int, ...]]:
    """The card's rows, its columns, and the band of each cell."""
    grid = [list_of(row, f"{place}: a row of cells") for row in list_of(fields.get("cells", []), f"{place}: cells")]
    rows = whole(fields.get("rows", len(grid)), f"{place}: rows", 1, MAX_SIDE)
    columns = whole(fields.get("columns", len(grid[0]) if grid else bands), f"{place}: columns", 1, MAX_SIDE)
    if rows * columns > MAX_CELLS:
        raise LimitError(f"{place}: a card can have at most {MAX_CELLS} cells, not {rows * columns}")
    if grid:
        if len(grid) != rows or any(len(row) != columns for row in grid):
            raise BingoError(f"{place}: `cells` must be {rows} rows of {columns} band numbers")
        return rows, columns, tuple(whole(b, f"{place}: a cell's band", 1, bands) - 1 for row in grid for b in row)
    if bands not in (1, columns):
        raise BingoError(f"{place}: {bands} bands do not match {columns} columns; give each cell's band in `cells`")
    return rows, columns, tuple(cell % bands for cell in range(rows * columns))


def _free_cells(listed: object, rows: int, columns: int, place: str) -> int:
    free = 0
    for cell in list_of(listed, f"{place}: free"):
        if not isinstance(cell, list) or len(cell) != 2:
            raise BingoError(f"{place}: `free` lists [row, column] pairs counted from 1, such as [[3, 3]]")
        row = whole(cell[0], f"{place}: a free cell's row", 1, rows)
        column = whole(cell[1], f"{place}: a free cell's column", 1, columns)
        free |= 1 << (row - 1) * columns + column - 1
    return free


def _check(game: Game, place: str) -> None:
    for band, (size, cells) in enumerate(zip(game.bands, game.band_cells), 1):
        if len(cells) > size:
            raise ImpossibleError(
                f"{place}: more cells than numbers: {len(cells)} cells draw from band {band}, which has {size}"
            )
    if game.letters and len(game.letters) != len(game.bands):
        raise BingoError(f"{place}: `letters` must have one letter for each of the {len(game.bands)} bands")
    if game.names and len(game.names) != game.balls:
        raise BingoError(f"{place}: `names` must have one name for each of the {game.balls} balls")
    if game.per_row:
        if game.free or not game.columns_are_bands:
            raise BingoError(f"{place}: a ticket with `per_row` has one band a column and no free cell")
        if not game.per_row <= game.columns <= game.per_row * game.rows:
            raise BingoError(f"{place}: rows of {game.per_row} numbers cannot fit and fill {game.columns} columns")
        if game.rows > MAX_TICKET[0] or game.columns > MAX_TICKET[1]:
            raise LimitError("{}: a ticket with `per_row` can be at most {}×{}".format(place, *MAX_TICKET))
