"""The named patterns. Each is a function from a game to the sketches that win on its card."""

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


def _floating(*pictures: str) -> Family:
    return lambda game: [placed for picture in pictures for placed in Sketch.drawn(picture).anywhere(game)]


def _stamps(game: Game) -> list[Sketch]:
    return [block for block in _floating("xx/xx")(game) if block.cells & _corners(game)[0].cells]


def _corners(game: Game) -> list[Sketch]:
    return [_where(game, lambda r, c: r in (0, game.rows - 1) and c in (0, game.columns - 1))]


def _middle_row(game: Game) -> list[Sketch]:
    return [_rows(game)[game.rows // 2]] if game.rows % 2 else []


def _middle_column(game: Game) -> list[Sketch]:
    return [_columns(game)[game.columns // 2]] if game.columns % 2 else []


def _pick(family: Family, index: int) -> Family:
    return lambda game: [sketches[index]] if (sketches := family(game)) else []


def _strokes(*families: Family) -> Family:
    """One sketch made of several strokes; none if the card lacks one of them."""

    def joined(game: Game) -> list[Sketch]:
        strokes = [family(game) for family in families]
        return [_on(game, (cell for s in strokes for sketch in s for cell in sketch.cells))] if all(strokes) else []

    return joined


def _picture(picture: str) -> Family:
    sketch = Sketch.drawn(picture)
    return lambda game: [sketch] if sketch[:2] == (game.rows, game.columns) else []


_top, _bottom, _left, _right = (_pick(family, end) for family in (_rows, _columns) for end in (0, -1))
_falling, _rising = _pick(_diagonals, 0), _pick(_diagonals, 1)
_frame = _strokes(_top, _bottom, _left, _right)

SHAPES: dict[str, Family] = {
    "line": _lines,
    "row": _rows,
    "column": _columns,
    "diagonal": _diagonals,
    "hard-way": _hard_ways,
    "top-row": _top,
    "middle-row": _middle_row,
    "bottom-row": _bottom,
    "corners": _corners,
    "block": _floating("xx/xx"),
    "stamp": _stamps,
    "six-pack": _floating("xxx/xxx", "xx/xx/xx"),
    "nine-pack": _floating("xxx/xxx/xxx"),
    "letter-b": _strokes(_frame, _middle_row),
    "letter-c": _strokes(_top, _left, _bottom),
    "letter-e": _strokes(_top, _left, _middle_row, _bottom),
    "letter-h": _strokes(_left, _middle_row, _right),
    "letter-i": _strokes(_top, _middle_column, _bottom),
    "letter-l": _strokes(_left, _bottom),
    "letter-n": _strokes(_left, _falling, _right),
    "letter-o": _frame,
    "letter-t": _strokes(_top, _middle_column),
    "letter-u": _strokes(_left, _bottom, _right),
    "letter-x": _strokes(_diagonals),
    "letter-y": _picture("x...x/.x.x./..x../..x../..x.."),
    "letter-z": _strokes(_top, _rising, _bottom),
    "plus": _strokes(_middle_row, _middle_column),
    "kite": _strokes(_pick(_floating("xx/xx"), 0), _falling),
    "arrow": _picture("xxx../xx.../x.x../...x./....x"),
    "diamond": _picture("..x../.x.x./x...x/.x.x./..x.."),
    "small-diamond": _picture("...../..x../.x.x./..x../....."),
    "inner-frame": _picture("...../.xxx./.x.x./.xxx./....."),
    "pyramid": _picture("...../...../..x../.xxx./xxxxx"),
    "checkerboard": lambda game: [_where(game, lambda r, c: (r + c) % 2 == 0)],
    "full": lambda game: [_where(game, lambda r, c: True)],
}

# Names for so many different shapes of another name.
COUNTED = {"two-lines": (2, "line"), "three-lines": (3, "line"), "double-stamp": (2, "stamp")}

_SYNONYMS = {
    "line": "single one-line 1-line any-line single-line straight-line single-bingo",
    "row": "horizontal any-row",
    "column": "vertical any-column",
    "hard-way": "hardway",
    "corners": "four-corners 4-corners",
    "block": "four-pack",
    "stamp": "postage-stamp",
    "six-pack": "sixpack 6-pack",
    "nine-pack": "ninepack 9-pack",
    "letter-o": "frame picture-frame large-frame outside-edge",
    "inner-frame": "small-frame",
    "letter-x": "x",
    "plus": "cross plus-sign",
    "full": "coverall cover-all blackout full-house fullhouse house full-card full-cover",
    "two-lines": "double double-line double-bingo 2-lines two-line",
    "three-lines": "triple triple-line triple-bingo 3-lines",
}
SYNONYMS = {word: name for name, words in _SYNONYMS.items() for word in words.split()}
NAMES = (*SHAPES, *COUNTED)


def canonical(word: str) -> str | None:
    """The name that a word stands for, plurals and synonyms included.

    >>> canonical("Full House"), canonical("lines"), canonical("lime")
    ('full', 'line', None)
    """
    word = "-".join(word.lower().replace("_", " ").split())
    for form in (word, word.removesuffix("s")):
        if form in SHAPES or form in COUNTED or form in SYNONYMS:
            return SYNONYMS.get(form, form)
    return None
