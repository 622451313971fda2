"""A pattern: the smallest sets of cells that win, any one of which is enough."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, reduce
from itertools import combinations, product
from math import comb
from operator import or_
from typing import Any

from .errors import BingoError, ImpossibleError, LimitError, quoted, unknown
from .game import Game, cells_of
from .reading import whole
from .shapes import COUNTED, NAMES, SHAPES, SYNONYMS, Figure, canonical

MAX_SHAPES = 20_000


@dataclass(frozen=True)
class Pattern:
    text: str = field(compare=False)
    shapes: tuple[int, ...]  # masks of cells, free cells left out, none inside another

    @cached_property
    def cells(self) -> int:
        """The cells that matter."""
        return reduce(or_, self.shapes)

    def __or__(self, other: "Pattern") -> "Pattern":
        return Pattern(f"{self.text} or {other.text}", minimal(self.shapes + other.shapes))


def minimal(shapes: Iterable[int]) -> tuple[int, ...]:
    """The shapes that hold no other shape.

    >>> minimal([0b011, 0b111, 0b100])
    (4, 3)
    """
    ordered = sorted(set(shapes), key=lambda shape: (shape.bit_count(), shape))
    if len(ordered) <= 40:
        return tuple(s for i, s in enumerate(ordered) if all(other & ~s for other in ordered[:i]))
    everything = reduce(or_, ordered)
    kept: list[int] = []
    users = dict.fromkeys(cells_of(everything), 0)  # for each cell, a bit for each kept shape that has it
    for shape in ordered:
        reach_outside = reduce(or_, (users[cell] for cell in cells_of(everything & ~shape)), 0)
        if reach_outside.bit_count() == len(kept):
            for cell in cells_of(shape):
                users[cell] |= 1 << len(kept)
            kept.append(shape)
    return tuple(kept)


@lru_cache(maxsize=256)
def read_pattern(text: str, game: Game) -> Pattern:
    """What a name, a picture or a combination means on this game's card."""
    text = " ".join(text.split())
    if canonical(text):  # a bare name needs no parser, which is slow to import
        tree: tuple[Any, ...] = ("words", text)
    else:
        from .grammar import parse

        tree = parse(text)
    masks = _masks(tree, game)
    if game.per_row and any(mask != sum(game.row_masks[r] for r in game.rows_in(mask)) for mask in masks):
        raise ImpossibleError(
            f"a {game.name} ticket has blanks, so {quoted(text)} cannot be played on it; "
            "use whole rows: line, top-row, two-lines or full"
        )
    shapes = minimal(mask & ~game.free for mask in masks)
    if not shapes[0]:
        raise ImpossibleError(f"the pattern {quoted(text)} is complete before the first call")
    return Pattern(text, shapes)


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
    return {sum(1 << r * game.columns + c for r, c in figure.cells) for figure in _placed(node, game)}


def _several(count: int, masks: set[int]) -> set[int]:
    if count > len(masks):
        raise ImpossibleError(f"nobody can make {count} of a pattern that has only {len(masks)} on this card")
    _check_count(comb(len(masks), count))
    return {reduce(or_, chosen) for chosen in combinations(masks, count)}


def _placed(node: tuple[Any, ...], game: Game) -> list[Figure]:
    """A name or a picture, turned and slid as its prefixes say, on the card."""
    prefixes = set()
    while node[0] in ("crazy", "floating"):
        prefixes.add(node[0])
        node = node[1]
    figures = _figures(node, game, "floating" in prefixes)
    size = "{}×{}".format(*figures[0][:2])
    if "crazy" in prefixes:
        for _ in range(3):
            figures = list({*figures, *(figure.turned() for figure in figures)})
    if "floating" in prefixes:
        placed: set[Figure] = set()
        for figure in figures:
            placed.update(figure.anywhere(game))
            _check_count(len(placed))
        figures = list(placed)
    if fitting := [figure for figure in figures if figure[:2] == (game.rows, game.columns)]:
        return fitting
    hint = "" if "floating" in prefixes else "; draw the whole card, or put `floating` before a smaller picture"
    raise ImpossibleError(f"the picture is {size} but the card is {game.rows}×{game.columns}{hint}")


def _figures(node: tuple[Any, ...], game: Game, floating: bool) -> list[Figure]:
    if node[0] == "words":
        word = node[1]
        name = None if floating and word == "x" else canonical(word)
        if name in SHAPES:
            if figures := SHAPES[name](game):
                return figures
            raise ImpossibleError(f"nobody can make {name!r} on a {game.rows}×{game.columns} card of {game.name}")
        if name is None:
            return [_drawn(word)]
    return [
        Figure(game.rows, game.columns, frozenset(divmod(cell, game.columns) for cell in cells_of(mask)))
        for mask in _masks(node, game)
    ]


def _drawn(word: str) -> Figure:
    picture = re.sub(r"\s*/\s*", "/", word).replace("…", "...")
    if not re.fullmatch(r"[x./]+", picture):
        if "/" in picture:
            raise BingoError(f"the picture {quoted(word)} may hold only X, . and / between rows")
        raise BingoError(unknown("pattern", word, (*NAMES, *SYNONYMS)))
    if len({len(row) for row in picture.split("/")}) > 1:
        raise BingoError(f"the rows of the picture {quoted(word)} differ in length")
    if "x" not in picture:
        raise BingoError(f"the picture {quoted(word)} has no X, so it is complete before the first call")
    return Figure.drawn(picture)


def _check_count(shapes: int) -> None:
    if shapes > MAX_SHAPES:
        raise LimitError(f"the pattern has more than {MAX_SHAPES:,} shapes, the limit; combine fewer of them")


@lru_cache(maxsize=32)
def needs(game: Game, pattern: Pattern) -> frozenset[tuple[int, ...]]:
    """For each way to win, on any card that could be dealt, how many numbers of each band it takes."""
    if not game.per_row:
        return frozenset(tuple((shape & mask).bit_count() for mask in game.band_masks) for shape in pattern.shapes)
    rows = min(len(game.rows_in(shape)) for shape in pattern.shapes)
    spare = (game.rows - rows) * game.per_row  # the other rows must fill the columns that these leave empty
    return frozenset(
        need
        for need in product(range(rows + 1), repeat=game.columns)
        if sum(need) == rows * game.per_row and need.count(0) <= spare
    )
