"""Games from TOML: the presets, the flags that reshape them, and users' files."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from ..errors import BingoError, ImpossibleError, LimitError, as_given, chosen, ignored, option, quoted, unknown
from ..model.game import Game
from ..typed import is_infinite, list_of, text_of, truth, whole
from .files import bundled_toml, check_format, fields_of, is_users_file, is_users_path, read_toml
from .names import RESERVED, spelt
from .trees import read_tree

MAX_SIDE = 100
MAX_CELLS = 400
MAX_BAND = 10**9
MAX_TICKET = (3, 10)
KENO_DRAWS, KENO_POOL = 20, 80
DRAW_GAMES = ("keno", "lotto")  # which stop after a draw of fixed length
MOST_LOTTO_DRAWS = 7  # a draw of more numbers is keno, whatever a ticket has
PRESETS = ("us75", "uk90", "loteria", "bingo80", "bingo30", "square", "keno", "lotto", "words")
_ALIASES = {"tambola": "uk90", "housie": "uk90", "lotería": "loteria", "lottery": "lotto"}
_KEYS = ("format", "name", "title", "bands", "rows", "columns", "cells", "free", "pattern", "per_row")
_LABELS = ("letters", "names", "patterns")
_CUSTOM = "custom"
PRESET_FLAGS = {
    "size": ("square", "loteria", "words"),
    "numbers": ("square",),
    "deck": ("loteria", "words", *DRAW_GAMES),
    "spots": DRAW_GAMES,
    "draws": DRAW_GAMES,
    "names": ("words",),
}


def preset_name(game: object) -> str | None:
    """The preset that some text names, if it does."""
    word = str(game).strip().lower()
    return word if word in PRESETS else _ALIASES.get(word)


def load_game(game: object = None, no_free: bool = False, **shaping: Any) -> Game:
    """A game from a preset's name and the words that shape it, from a file, or from a dictionary of a file's keys."""
    if isinstance(game, Mapping):
        _check_shaping(shaping, _CUSTOM, "a game given by its keys")
        return _from_dictionary(game, no_free)
    if game is not None and not isinstance(game, str | os.PathLike):
        raise BingoError("game must be a preset's name, the path of a TOML file, or a dictionary of such a file's keys")
    given = ("us75" if shaping.get("names") is None else "words") if game is None else os.fspath(game).strip()
    name = preset_name(given)
    if not (name or is_users_path(given) or given.lower().endswith(".toml") or os.sep in given):
        raise BingoError(unknown("game", given, [*PRESETS, *_ALIASES]))
    _check_shaping(shaping, name or _CUSTOM, chosen("game", name or given))
    if name is None:
        fields = fields_of(read_toml(given), _KEYS + _LABELS, given)
        return replace(_build({"name": given, **fields}, given, no_free), name=given)
    if shaping.get("names") is not None:
        return _named_words(no_free, **shaping)
    if name in DRAW_GAMES:
        spots, deck, draws = map(shaping.get, ("spots", "deck", "draws"))
        return _draw_game(
            name,
            None if spots is None else whole(spots, "spots", 1, 80),
            None if deck is None else whole(deck, "deck", 1, MAX_BAND),
            None if draws is None else whole(draws, "draws", 1),
        )
    size, numbers, deck = map(shaping.get, ("size", "numbers", "deck"))
    side = None if size is None else whole(size, "size", 2, 20)
    band = None if deck is None else whole(deck, "deck", 1, MAX_BAND)
    if numbers is not None:
        return _preset(name, side, "inf" if is_infinite(numbers) else whole(numbers, "numbers", 1, MAX_BAND), no_free)
    return _preset(name, side, band, no_free)


def note_no_free(words: Mapping[str, Any], game: Game) -> None:
    if truth(words.get("no_free"), "no_free") and not game.is_without_free:
        ignored("no_free", f"as {game.title} has no free cell")


def _named_words(no_free: bool, names: Any, deck: object = None, size: object = None, **_: object) -> Game:
    """Word bingo whose pool is a list of names."""
    from .playlists import read_names

    listed = read_names(names)
    if deck is not None and whole(deck, "deck", 1) != len(listed):
        raise BingoError(f"{as_given('deck')} is {deck}, but there are {len(listed):,} names")
    game = load_game("words", no_free, size=size, deck=len(listed))
    source = (("names", os.fspath(names)),) if isinstance(names, str | os.PathLike) else ()
    return replace(game, names=listed, options=game.options + source)


def _check_shaping(shaping: Mapping[str, object], name: str, given: str) -> None:
    for word, value in shaping.items():
        if value is not None and name not in PRESET_FLAGS[word]:
            games = " or ".join(option("game", each) for each in PRESET_FLAGS[word])
            raise BingoError(f"{as_given(word)} belongs to {games}, not to {given}")


def _as_lists(value: Any) -> Any:
    """Tuples, ranges and arrays as the lists that a file would hold."""
    several = isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)
    return [_as_lists(item) for item in value] if several else value


def _from_dictionary(keys: Mapping[str, Any], no_free: bool) -> Game:
    fields = {key: _as_lists(value) for key, value in fields_of(keys, _KEYS + _LABELS, "game").items()}
    if fields.setdefault("name", _CUSTOM) in PRESETS:
        raise BingoError(f"game: the name {fields['name']!r} belongs to a preset; choose another")
    return _build(fields, "game", no_free)


def beside(folder: str, given: Any) -> Any:
    """A game or a set of cards that another file names: the file of that name in its folder, if there is one."""
    path = os.path.join(folder, str(given))
    return path if os.path.splitext(path)[1] and is_users_file(path) else given


@cache
def _preset_fields(name: str) -> dict[str, Any]:
    return bundled_toml(os.path.dirname(__file__), "presets", f"{name}.toml")


@lru_cache(maxsize=256)
def _preset(name: str, side: int | None, band: int | str | None, no_free: bool) -> Game:
    """`side` and `band` replace the card's columns and the size of each band."""
    fields = dict(_preset_fields(name))
    if not any(name in games for games in PRESET_FLAGS.values()):
        return _build(fields, fields["title"], no_free)
    usual = fields.get("columns", fields["rows"]), fields["bands"][0]
    side, band = side or usual[0], band or usual[1]
    fields.update(rows=side, columns=side, bands=[band])
    options = {"size": side, "deck": band}
    if name == "square":
        fields.update(
            bands=[side if band == "inf" else band] * side, title=f"{side}×{side} bingo with {band} numbers a column"
        )
        options = {"size": side, "numbers": band}
    elif name == "words":
        fields.update(free=[[side // 2 + 1] * 2] * (side % 2), title=f"Word bingo, {side}×{side} from {band} words")
    elif (side, band) != usual:
        names = fields["names"][:band] if int(band) <= len(fields["names"]) else []
        fields.update(names=names, title=f"Lotería, {side}×{side} from {band} pictures")
    game = _build(fields, fields["title"], no_free)
    return replace(game, unlimited=band == "inf", options=(*options.items(), *game.options))


def _as_keno(spots: int, deck: int, draws: int) -> tuple[str, dict[str, int]]:
    """Its title and its options, which name the pool only where that is not the usual 20 of 80."""
    title = f"Keno, {spots} spot{'s' * (spots != 1)}"
    if (draws, deck) == (KENO_DRAWS, KENO_POOL):
        return title, {"spots": spots}
    return f"{title}, {draws:,} drawn from {deck:,}", {"spots": spots, "deck": deck, "draws": draws}


def _as_lotto(spots: int, deck: int, draws: int) -> tuple[str, dict[str, int]]:
    title, options = f"Lotto, {spots} from {deck:,}", {"spots": spots, "deck": deck}
    return (title, options) if draws == spots else (f"{title}, {draws:,} drawn", options | {"draws": draws})


@lru_cache(maxsize=256)
def _draw_game(name: str, spots: int | None, deck: int | None, draws: int | None) -> Game:
    fields = dict(_preset_fields(name))
    spots, deck = spots or fields["columns"], deck or fields["bands"][0]
    fewer = option("spots" if name == "lotto" and draws is None else "draws")
    if (draws := draws or (KENO_DRAWS if name == "keno" else spots)) > deck:
        raise ImpossibleError(f"{draws:,} numbers cannot be drawn from {deck:,}; give fewer with {fewer}")
    title, options = (_as_keno if name == "keno" else _as_lotto)(spots, deck, draws)
    fields.update(columns=spots, bands=[deck], title=title)
    return replace(_build(fields, title, no_free=False), draws=draws, options=tuple(options.items()))


def usual_deck(name: str) -> int:
    """The numbers that a game of one pool has, unless it is given others."""
    return int(_preset_fields(name)["bands"][0])


def _own_patterns(table: object, place: str) -> tuple[tuple[str, str], ...]:
    if not isinstance(table, Mapping):
        raise BingoError(f"{place}: `patterns` must be a table of names, each with its pattern in quotes")
    own: dict[str, str] = {}
    for words, text in table.items():
        name = spelt(str(words))
        if not re.fullmatch(r"[\w'’-]+", name) or name.strip("x") == "" or set(name.split("-")) & set(RESERVED):
            raise BingoError(
                f"{place}: {quoted(words)} cannot name a pattern; use letters and digits, and none of the words "
                f"{', '.join(RESERVED)}"
            )
        if name in own:
            raise BingoError(f"{place}: the pattern {quoted(words)} is given twice")
        own[name] = text_of(text, f"{place}: the pattern {quoted(words)}")
    return tuple(own.items())


def _check_patterns(game: Game, place: str) -> None:
    for name, _ in game.patterns:
        try:
            read_tree(name, dict(game.patterns))
        except BingoError as error:
            raise BingoError(f"{place}: in the pattern {quoted(name)}: {error}") from None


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
        patterns=_own_patterns(fields.get("patterns", {}), place),
        names=tuple(text_of(n, f"{place}: a name") for n in list_of(fields.get("names", []), f"{place}: names")),
    )
    check_game(game, place)
    _check_patterns(game, place)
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


def check_game(game: Game, place: str) -> None:
    for band, (size, cells) in enumerate(zip(game.bands, game.band_cells), 1):
        if len(cells) > size:
            group = "column" if len(game.bands) == game.columns else "band"
            source = f"{group} {band}, which has" if len(game.bands) > 1 else "a list or deck of"
            fault = f"more cells than numbers: {len(cells)} cells draw from {source} {size}"
            raise ImpossibleError(f"{place}: {fault}; it needs at least {len(cells)}")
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
