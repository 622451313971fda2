"""The patterns that depend on the card's size. Each is a function from a game to the sketches that win on its card."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from ..model.game import Game

Place = tuple[int, int]


class Sketch(NamedTuple):
    """Some cells (row, column) in a frame, which need not be the card's size yet."""

    height: int
    width: int
    cells: frozenset[Place]

    @classmethod
    def drawn(cls, picture: str) -> "Sketch":
        lines = picture.lower().split("/")
        cells = frozenset((r, c) for r, line in enumerate(lines) for c, mark in enumerate(line) if mark == "x")
        return cls(len(lines), len(lines[0]), cells)

    def turned(self) -> "Sketch":
        return Sketch(self.width, self.height, frozenset((c, self.height - 1 - r) for r, c in self.cells))

    def anywhere(self, game: Game) -> list["Sketch"]:
        """Every way to slide the marked cells onto the card."""
        rows, columns = zip(*self.cells)
        return [
            _on(game, ((r + down, c + across) for r, c in self.cells))
            for down in range(-min(rows), game.rows - max(rows))
            for across in range(-min(columns), game.columns - max(columns))
        ]


Family = Callable[[Game], list[Sketch]]


def _on(game: Game, cells: Iterable[Place]) -> Sketch:
    return Sketch(game.rows, game.columns, frozenset(cells))


def _where(game: Game, test: Callable[[int, int], bool]) -> Sketch:
    return _on(game, [(r, c) for r in range(game.rows) for c in range(game.columns) if test(r, c)])


def _rows(game: Game) -> list[Sketch]:
    return [_on(game, [(r, c) for c in range(game.columns)]) for r in range(game.rows)]


def _columns(game: Game) -> list[Sketch]:
    return [_on(game, [(r, c) for r in range(game.rows)]) for c in range(game.columns)]


def _diagonals(game: Game) -> list[Sketch]:
    side = range(game.rows)
    square = game.rows == game.columns
    return [_on(game, zip(side, side)), _on(game, zip(side, side[::-1]))] if square else []


def _lines(game: Game) -> list[Sketch]:
    if game.per_row or game.rows == 1:
        return _rows(game)
    return _columns(game) if game.columns == 1 else _rows(game) + _columns(game) + _diagonals(game)


def _hard_ways(game: Game) -> list[Sketch]:
    return [f for f in _lines(game) if not any(game.free >> r * game.columns + c & 1 for r, c in f.cells)]


def _blocks(game: Game) -> list[Sketch]:
    return Sketch.drawn("xx/xx").anywhere(game)


def _stamps(game: Game) -> list[Sketch]:
    return [block for block in _blocks(game) if block.cells & _corners(game)[0].cells]


def _corners(game: Game) -> list[Sketch]:
    return [_where(game, lambda r, c: r in (0, game.rows - 1) and c in (0, game.columns - 1))]


def _middle_row(game: Game) -> list[Sketch]:
    return [_rows(game)[game.rows // 2]] if game.rows % 2 else []


def _middle_column(game: Game) -> list[Sketch]:
    return [_columns(game)[game.columns // 2]] if game.columns % 2 else []


def _pick(family: Family, index: int) -> Family:
    return lambda game: [sketches[index]] if (sketches := family(game)) else []


def _kites(game: Game) -> list[Sketch]:
    blocks, diagonals = _blocks(game), _diagonals(game)
    return [_on(game, blocks[0].cells | diagonals[0].cells)] if blocks and diagonals else []


FAMILIES: dict[str, Family] = {
    "line": _lines,
    "row": _rows,
    "column": _columns,
    "diagonal": _diagonals,
    "hard-way": _hard_ways,
    "top-row": _pick(_rows, 0),
    "middle-row": _middle_row,
    "bottom-row": _pick(_rows, -1),
    "left-column": _pick(_columns, 0),
    "middle-column": _middle_column,
    "right-column": _pick(_columns, -1),
    "falling-diagonal": _pick(_diagonals, 0),
    "rising-diagonal": _pick(_diagonals, 1),
    "corners": _corners,
    "block": _blocks,
    "stamp": _stamps,
    "kite": _kites,
    "checkerboard": lambda game: [_where(game, lambda r, c: (r + c) % 2 == 0)],
    "full": lambda game: [_where(game, lambda r, c: True)],
}
