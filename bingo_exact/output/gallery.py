"""Draws the games and the patterns in text."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import zip_longest

from ..errors import BingoError
from ..model.game import Game
from ..model.pattern import Pattern
from ..reading.names import NAMES, SYNONYMS
from ..reading.patterns import read_pattern
from .blocks import Block, Drawing, Heading, Record
from .numbers import count_of
from .report import Report

_WIDTH = 100
_SHOWN = 48  # shapes of one pattern


def picture(game: Game, shape: int) -> list[str]:
    """A shape's rows: X for a cell it needs, * for a free cell."""
    shape, width = (
        (game.on_grid(shape), game.columns) if game.per_row and game.is_whole_rows(shape) else (shape, game.width)
    )
    marks = ["*" if game.free >> cell & 1 else ".X"[shape >> cell & 1] for cell in range(game.rows * width)]
    return ["".join(marks[row * width : (row + 1) * width]) for row in range(game.rows)]


def _card(game: Game) -> list[str]:
    """The card, with the range that each cell draws from."""
    ranges = [f"{start + 1}-{start + size}" for start, size in zip(game.starts, game.bands)]
    cells = [
        "free" if game.free >> c & 1 else "any" if game.unlimited else ranges[b] for c, b in enumerate(game.cell_bands)
    ]
    width = max(map(len, cells))
    rows = [cells[row * game.columns : (row + 1) * game.columns] for row in range(game.rows)]
    return [" ".join(cell.center(width) for cell in row).rstrip() for row in rows]


def _side_by_side(tiles: Sequence[list[str]]) -> Drawing:
    width = max(len(line) for tile in tiles for line in tile) + 3
    across = max(1, _WIDTH // width)
    strips = (zip_longest(*tiles[start : start + across], fillvalue="") for start in range(0, len(tiles), across))
    return Drawing("\n\n".join("\n".join("".join(p.ljust(width) for p in line).rstrip() for line in s) for s in strips))


class Gallery(Report):
    """Some games, and on the first of them one pattern in full or every named one."""

    def __init__(self, games: Sequence[Game], pattern: Pattern | None) -> None:
        self._title, self._games, self._chosen = "Games and patterns", games, pattern
        self._patterns = [pattern] if pattern else []
        for name in () if pattern else NAMES:
            with suppress(BingoError):
                self._patterns.append(read_pattern(name, games[0]))

    def _blocks(self) -> list[Block]:
        blocks: list[Block] = []
        for game in self._games:
            blanks = f" Each row has {game.per_row} numbers and blanks in the other cells." if game.per_row else ""
            blocks += [Heading(f"{game.name}: {game.title}"), f"The usual win is {game.pattern}.{blanks}"]
            blocks.append(Drawing("\n".join(_card(game))))
        game = self._games[0]

        def tile(shape: int, *labels: str) -> list[str]:
            return [*labels, *(" ".join(row) for row in picture(game, shape))]

        if self._chosen:
            shapes = self._chosen.shapes
            more = [f"The first {_SHOWN} are shown."] if len(shapes) > _SHOWN else []
            heading = Heading(f"{self._chosen.text}: {count_of(len(shapes), 'shape')}")
            return [*blocks, heading, _side_by_side([tile(shape) for shape in shapes[:_SHOWN]]), *more]
        tiles = [tile(p.shapes[0], p.text, count_of(len(p.shapes), "shape")) for p in self._patterns]
        synonyms = "; ".join(f"{p.text}: {', '.join(words)}" for p in self._patterns if (words := _synonyms(p.text)))
        return [
            *blocks,
            Heading(f"Patterns on {game.name}"),
            "One shape of each; --pattern NAME draws them all. X is needed, * is free.",
            *([_side_by_side(tiles)] if tiles else []),
            f"Other names. {synonyms}.",
            "Draw your own, as X...X/.X.X./..X../.X.X./X...X, or combine: row or column, line and corners, "
            "3 of line, crazy kite, floating XX/X.",
        ]

    def records(self) -> list[Record]:
        game = self._games[0]
        games: list[Record] = [
            {
                "kind": "game",
                "game": g.name,
                "pattern": g.pattern,
                "title": g.title,
                "rows": g.rows,
                "columns": g.columns,
            }
            | {"balls": "inf" if g.unlimited else g.balls}
            for g in self._games
        ]
        return games + [
            {"kind": "pattern", "game": game.name, "pattern": p.text, "shapes": len(p.shapes)}
            | {
                "picture": "/".join(picture(game, p.shapes[0])).replace("*", "."),
                "synonyms": " ".join(_synonyms(p.text)),
            }
            for p in self._patterns
        ]


def _synonyms(name: str) -> list[str]:
    return [word for word, meaning in SYNONYMS.items() if meaning == name]
