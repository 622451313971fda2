"""What the form needs to know of a game: its card, its balls, and the patterns that can be played on it."""

from contextlib import suppress
from typing import Any

from bingo_exact.errors import BingoError
from bingo_exact.model.game import Game, cells_of
from bingo_exact.model.pattern import spoken
from bingo_exact.output.gallery import picture
from bingo_exact.reading.balls import ball_name
from bingo_exact.reading.names import NAMES
from bingo_exact.reading.patterns import read_pattern

from .words import GAME, Words, checked_hall, keywords

_MOST_TAPPED = 200  # balls; more are typed


def _drawn(pattern: str, game: Game) -> dict[str, Any]:
    ways = read_pattern(pattern, game).ways
    return {"shape": picture(game, ways[0]), "ways": len(ways)}


def offered(game: Game) -> dict[str, str]:
    """Each pattern's text and its name. Keno has only catches, and a pattern with two names is offered once."""
    if game.draws:
        spots = game.numbered.bit_count()
        verb, every = ("Match", "number") if game.name == "lotto" else ("Catch", "spot")
        return {"": f"{verb} every {every}"} | {f"{k} marks": f"{verb} {k} or more" for k in range(spots - 1, 0, -1)}
    names: dict[object, str] = {}
    for name in NAMES:
        with suppress(BingoError):
            names.setdefault(read_pattern(name, game).ways, name)
    return {"": f"Usual: {spoken(game.pattern)}"} | {name: spoken(name) for name in names.values()}


def describe(words: Words) -> dict[str, Any]:
    game = checked_hall(keywords(words, GAME)).game
    count = 0 if game.unlimited or game.balls > _MOST_TAPPED else game.balls
    return {
        "rows": game.rows,
        "columns": game.columns,
        "free": cells_of(game.free),
        "isTicket": bool(game.per_row),
        "patterns": [
            {"value": text, "name": name, **_drawn(text or game.pattern, game)} for text, name in offered(game).items()
        ],
        "balls": [ball_name(ball, game) for ball in range(1, count + 1)],
        "hasNames": bool(game.names),
    }


def shape(words: Words) -> dict[str, Any]:
    """The picture of a typed pattern. What is wrong with a bad one is left to the answer."""
    with suppress(BingoError):
        return _drawn(words["pattern"], checked_hall(keywords(words, GAME)).game)
    return {}
