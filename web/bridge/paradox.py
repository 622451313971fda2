"""The Paradox view: rows against columns, at each size of hall."""

import math
from contextlib import suppress
from fractions import Fraction
from typing import Any

import bingo_exact as bingo
from bingo_exact.arithmetic.value import Value
from bingo_exact.errors import LimitError
from bingo_exact.exact.plan import WorkPlan
from bingo_exact.model.game import Game
from bingo_exact.model.hall import Hall
from bingo_exact.model.question import Question
from bingo_exact.reading.halls import read_hall

from . import sentences
from .figures import exact_chance
from .words import GAME, FieldError, Words, checked_hall, keywords, recipe

STOPS = ("1", "2", "5", "10", "20", "50", "100", "200", "500", "1000", "3000", "10000", "100000", "1000000", "inf")
_MOST_SECONDS = 0.5  # for a stop, at the command's speed
_MOST_WITH_ENDLESS_COLUMNS = 50  # cards


def _game_with_columns(words: Words) -> Game:
    game = checked_hall(keywords(words, GAME)).game
    if game.per_row or game.rows == 1:
        raise FieldError(f"{game.title} has no columns to win with; choose another game", "game")
    return game


def race(words: Words) -> dict[str, Any]:
    _game_with_columns(words)
    checked_hall(given := keywords(words, (*GAME, "cards")))
    report, hall = bingo.race(**given), read_hall(given, race=True)
    row, column = report.first, report.second
    has_ratio = float(column) > 1e-6
    return {
        "lead": sentences.race(hall, row, column, report.tie),
        "row": exact_chance(row),
        "column": exact_chance(column),
        "tie": exact_chance(report.tie),
        "ratio": f"{report.ratio:,.2f}" if has_ratio else None,
        "html": report._repr_html_(),
        **recipe("race", given),
    }


def _first_balls(game: Game) -> dict[str, Any] | None:
    """On a square card of side d: the chances that the first d balls are one from each column, and all from one."""
    side, numbers = game.columns, game.bands[0]
    if game.unlimited or game.rows != side or game.bands != (numbers,) * side:
        return None
    draws = math.comb(game.balls, side)
    spread, bunched = Fraction(numbers**side, draws), Fraction(side * math.comb(numbers, side), draws)
    return {"side": side, "spread": exact_chance(Value.of(spread)), "bunched": exact_chance(Value.of(bunched))}


def _is_quick(hall: Hall) -> bool:
    if hall.game.unlimited:  # this work has no price, and grows with the square of the cards
        return hall.cards <= _MOST_WITH_ENDLESS_COLUMNS or hall.cards == math.inf
    return WorkPlan(Question(hall, side) for side in ("first", "second")).seconds <= _MOST_SECONDS


def curve(words: Words) -> dict[str, Any]:
    """The race at each stop of the slider that is quick to work out."""
    game, stops = _game_with_columns(words), {}
    for cards in STOPS:
        with suppress(LimitError):
            if _is_quick(read_hall({**keywords(words, GAME), "cards": cards}, race=True)):
                stops[cards] = race({**words, "cards": cards})
    return {
        "stops": list(stops.items()),
        "isWhole": len(stops) == len(STOPS),
        "firstBalls": _first_balls(game),
        "isOnePool": len(game.bands) == 1,
    }
