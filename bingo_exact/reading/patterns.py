"""What a name, a picture or a combination means on a game's card."""

import numbers
import re
from collections.abc import Collection, Mapping
from functools import lru_cache, reduce
from itertools import combinations, product
from math import comb
from operator import or_
from typing import Any

from ..errors import BingoError, ImpossibleError, LimitError, quoted, unknown
from ..model.game import Game, cells_of
from ..model.pattern import Pattern, minimal
from ..typed import text_of, whole
from .names import COUNTED, NAMES, SHAPES, SYNONYMS, Sketch, canonical

MAX_SHAPES = 20_000


@lru_cache(maxsize=256)
def read_pattern(text: str, game: Game) -> Pattern:
    """What a name, a picture or a combination means on this game's card."""
    text = " ".join(text.split())
    if canonical(text):  # a bare name needs no parser, which is slow to import
        tree: tuple[Any, ...] = ("words", text)
    else:
        from .grammar import parse

        tree = parse(text)
    shapes = minimal(_on_layout(mask, game, text) for mask in _masks(tree, game))
    if not shapes[0]:
        raise ImpossibleError(f"the pattern {quoted(text)} is complete before the first call")
    return Pattern(text, shapes)


def _on_layout(mask: int, game: Game, text: str) -> int:
    """A shape on the printed grid as a shape on the layout."""
    if not game.per_row:
        return mask & ~game.free
    rows = sum({game.row_masks[cell // game.columns] for cell in cells_of(mask)})
    if mask != game.on_grid(rows):
        raise ImpossibleError(
            f"a {game.name} ticket has blanks, so {quoted(text)} cannot be played on it; "
            "use whole rows: line, top-row, two-lines or full"
        )
    return rows


def _masks(node: tuple[Any, ...], game: Game) -> set[int]:
    """The different shapes that a node names, free cells included."""
    kind, *parts = node
    if kind == "either":
        masks = set().union(*(_masks(part, game) for part in parts))
        _check_count(len(masks))
        return masks
    if kind == "both":
        masks = {0}
        for part in parts:
            others = _masks(part, game)
            _check_count(len(masks) * len(others))
            masks = {a | b for a, b in product(masks, others)}
        return masks
    if kind == "count":
        return _several(whole(parts[0][1], "the number before `of`", 1), _masks(parts[1], game))
    if kind == "words" and (name := canonical(parts[0])) in COUNTED:
        count, single = COUNTED[name]
        return _several(count, _masks(("words", single), game))
    return {sum(1 << r * game.columns + c for r, c in sketch.cells) for sketch in _placed(node, game)}


def _several(count: int, masks: set[int]) -> set[int]:
    if count > len(masks):
        raise ImpossibleError(f"nobody can make {count} of a pattern that has only {len(masks)} on this card")
    _check_count(comb(len(masks), count))
    return {reduce(or_, chosen) for chosen in combinations(masks, count)}


def _placed(node: tuple[Any, ...], game: Game) -> list[Sketch]:
    """A name or a picture, turned and slid as its prefixes say, on the card."""
    prefixes = set()
    while node[0] in ("crazy", "floating"):
        prefixes.add(node[0])
        node = node[1]
    sketches = _sketches(node, game, "floating" in prefixes)
    size = "{}×{}".format(*sketches[0][:2])
    if "crazy" in prefixes:
        for _ in range(3):
            sketches = list({*sketches, *(sketch.turned() for sketch in sketches)})
    if "floating" in prefixes:
        placed: set[Sketch] = set()
        for sketch in sketches:
            placed.update(sketch.anywhere(game))
            _check_count(len(placed))
        sketches = list(placed)
    if fitting := [sketch for sketch in sketches if sketch[:2] == (game.rows, game.columns)]:
        return fitting
    hint = "" if "floating" in prefixes else "; draw the whole card, or put `floating` before a smaller picture"
    raise ImpossibleError(f"the picture is {size} but the card is {game.rows}×{game.columns}{hint}")


def _sketches(node: tuple[Any, ...], game: Game, floating: bool) -> list[Sketch]:
    if node[0] == "words":
        word = node[1]
        name = None if floating and word == "x" else canonical(word)
        if name in SHAPES:
            if sketches := SHAPES[name](game):
                return sketches
            raise ImpossibleError(f"nobody can make {name!r} on a {game.rows}×{game.columns} card of {game.name}")
        if name is None:
            return [_drawn(word)]
    return [
        Sketch(game.rows, game.columns, frozenset(divmod(cell, game.columns) for cell in cells_of(mask)))
        for mask in _masks(node, game)
    ]


def _drawn(word: str) -> Sketch:
    picture = re.sub(r"\s*/\s*", "/", word).replace("…", "...")
    if not re.fullmatch(r"[x./]+", picture):
        if "/" in picture:
            raise BingoError(f"the picture {quoted(word)} may hold only X, . and / between rows")
        raise BingoError(unknown("pattern", word, (*NAMES, *SYNONYMS)))
    if len({len(row) for row in picture.split("/")}) > 1:
        raise BingoError(f"the rows of the picture {quoted(word)} differ in length")
    if "x" not in picture:
        raise BingoError(f"the picture {quoted(word)} has no X, so it is complete before the first call")
    return Sketch.drawn(picture)


def _check_count(shapes: int) -> None:
    if shapes > MAX_SHAPES:
        raise LimitError(f"the pattern has more than {MAX_SHAPES:,} shapes, the limit; combine fewer of them")


def is_cell_list(given: Any) -> bool:
    """Whether this is one shape, as a list of (row, column) pairs."""

    def is_listed(item: Any) -> bool:
        return isinstance(item, Collection) and not isinstance(item, str | bytes | Mapping) and len(item) > 0

    return is_listed(given) and all(
        is_listed(cell) and all(isinstance(n, numbers.Real) for n in cell) for cell in given
    )


def pattern_text(given: Any, name: str, game: Game) -> str:
    """A pattern's words. A list of (row, column) cells counted from 1, or a list of such lists, becomes pictures.

    >>> pattern_text([(1, 1), (2, 3)], "pattern", Game("", "", (9,), 2, 3, (0,) * 6))
    'X../..X'
    """
    if isinstance(given, str) or not isinstance(given, Collection):
        return text_of(given, name)
    shapes = [given] if is_cell_list(given) else given
    if (
        not len(shapes)
        or not all(map(is_cell_list, shapes))
        or any(len(cell) != 2 for shape in shapes for cell in shape)
    ):
        raise BingoError(f"{name} must be text, a list of (row, column) cells, or a list of such lists")
    pictures = []
    for shape in shapes:
        rows = [["."] * game.columns for _ in range(game.rows)]
        for row, column in shape:
            row = whole(row, f"{name}: a cell's row, counted from 1,", 1, game.rows)
            rows[row - 1][whole(column, f"{name}: a cell's column, counted from 1,", 1, game.columns) - 1] = "X"
        pictures.append("/".join(map("".join, rows)))
    return " or ".join(pictures)
