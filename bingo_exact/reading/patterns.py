"""What a pattern's text means on a game's card."""

import numbers
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, reduce
from itertools import chain
from typing import Any

from ..errors import BingoError, ImpossibleError, quoted
from ..model.game import Game, cells_of
from ..model.pattern import Pattern, Quota, count_shapes, list_shapes
from ..typed import text_of, whole
from .drawing import MAX_SHAPES, check_count, masks, several
from .trees import Tree, read_tree

Ways = list[int | Quota]


@lru_cache(maxsize=256)
def read_pattern(text: str, game: Game) -> Pattern:
    """What a name, a picture or a combination means on this game's card."""
    text = " ".join(text.split())
    ways = Pattern.of(text, _ways(read_tree(text, dict(game.patterns)), game, text)).ways
    if len(ways) > 1 and count_shapes(ways) <= MAX_SHAPES:  # a list of shapes is the quicker to count
        ways = tuple(_listed(ways))
    pattern = replace(Pattern.of(text, ways), game=game.name)
    if pattern.holds(0):
        raise ImpossibleError(f"the pattern {quoted(text)} is complete before the first call")
    return pattern


def _is_drawn(node: Tree, game: Game) -> bool:
    """Whether a node is a list of shapes on the printed grid."""
    if node[0] in ("marks", "away") or (game.per_row and node == ("family", "corners")):
        return False
    return all(_is_drawn(part, game) for part in node[1:] if isinstance(part, tuple))


def _ways(node: Tree, game: Game, text: str) -> Ways:
    """The ways to win on the layout."""
    kind, *parts = node
    if _is_drawn(node, game) or kind in ("crazy", "floating"):
        return [_on_layout(mask, game, text) for mask in masks(node, game)]
    if kind == "family":  # a ticket's corners: the first and last numbers of its top and bottom rows
        return [sum({1 << row * game.width + place for row in (0, game.rows - 1) for place in (0, game.width - 1)})]
    if kind == "marks":
        if parts[0] > (cells := game.numbered.bit_count()):
            raise ImpossibleError(
                f"nobody can make {parts[0]:,} marks: a {game.card_word} of {game.title} has {cells} numbers"
            )
        return [Quota(parts[0], game.numbered)]
    if kind == "named":
        return _ways(parts[1], game, text)
    if kind == "away":
        return [near for way in Pattern.of("", _ways(parts[1], game, text)).ways for near in _short_of(way, parts[0])]
    if kind == "count":
        return list(several(parts[0], set(_listed(_ways(parts[1], game, text)))))
    each = [_ways(part, game, text) for part in parts]
    return list(chain.from_iterable(each)) if kind == "either" else reduce(_both, each)


def _on_layout(mask: int, game: Game, text: str) -> int:
    """A shape on the printed grid as a shape on the layout."""
    if not game.per_row:
        return mask & ~game.free
    rows = sum({game.row_masks[cell // game.columns] for cell in cells_of(mask)})
    if mask != game.on_grid(rows):
        raise ImpossibleError(
            f"a ticket of {game.title} has blanks, so {quoted(text)} cannot be played on it; "
            "use whole rows (line, top-line, two-lines, full), corners or a number of marks"
        )
    return rows


def _listed(ways: Sequence[int | Quota]) -> list[int]:
    check_count(count_shapes(ways))
    return list_shapes(ways)


def _short_of(way: int | Quota, missing: int) -> Ways:
    """The ways to lack at most so many numbers of a way to win."""
    if isinstance(way, Quota) and not way.shape:
        return [way._replace(need=way.need - missing)]
    return [Quota(shape.bit_count() - missing, shape) for shape in _listed([way])]


def _both(some: Ways, others: Ways) -> Ways:
    """A way can hold only one quota, so the side with the fewer shapes is listed."""
    fewer, more = sorted(
        (Pattern.of("", some).ways, Pattern.of("", others).ways),
        key=lambda ways: (any(isinstance(w, Quota) for w in ways), count_shapes(ways)),
    )
    shapes = _listed(fewer)
    check_count(len(shapes) * len(more))
    return [shape | way if isinstance(way, int) else way.with_shape(shape) for shape in shapes for way in more]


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
