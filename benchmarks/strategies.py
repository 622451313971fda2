"""What each faster strategy gains."""

from collections.abc import Callable
from unittest.mock import patch

from tabulate import tabulate

import bingo_exact as bingo

from .timing import best

_HOME = "bingo_exact.exact.hall.strategies"


def _hall_law() -> list[float]:
    odds = bingo.odds(cards=100)
    return [float(odds.by(call)) for call in range(76)]


def _takes_nothing(job: object) -> bool:
    return False


# A strategy; the test by which it takes a sum; and the benchmark that it serves.
_TRIALS: list[tuple[str, str, str, Callable[[], object]]] = [
    ("whole_law", "WholeLaw.takes", "Hall law, `line`, 100 cards", _hall_law),
    (
        "by_state",
        "ByState.takes",
        "`plan`, 120 90-ball tickets",
        lambda: bingo.plan(game="uk90", cards=120, pattern=["line", "two-lines", "full"]).records(),
    ),
    (
        "run_of_winners",
        "RunOfWinners.takes",
        "`winners`, 90-ball, 50 tickets",
        lambda: bingo.winners(game="uk90", cards=50).records(),
    ),
    (
        "many_sizes",
        "ManySizes.is_one_of_many",
        "`table --cards 1..1000`",
        lambda: bingo.table(cards="1..1000", pattern=["line", "full"]),
    ),
]


def strategies() -> str:
    rows = []
    for name, target, words, work in _TRIALS:
        repeats = 20 if work is _hall_law else 1
        with_it = best(work, repeats).seconds
        with patch(f"{_HOME}.{name}.{target}", _takes_nothing):
            without = best(work, repeats).seconds
        rows.append([f"`{name}`", words, with_it, without, without / with_it])
    return tabulate(rows, ["Strategy", "Work, inside Python", "Seconds", "Without it", "Gain"], "github", ".3g")
