"""Reports without a target: how cost grows, and how far printed tickets are from the exact model."""

import math
import tracemalloc
from typing import Any

from tabulate import tabulate

import bingo_exact as bingo
from bingo_exact.exact.hall.cache import cache_of
from bingo_exact.exact.terms import Over
from bingo_exact.reading.halls import read_hall

from .timing import best, forget


def scaling() -> str:
    halls: list[dict[str, Any]] = [{"cards": cards} for cards in (10, 10**3, 10**6, 10**12)]
    halls += [{"game": "square", "pattern": "line", "numbers": s, "cards": 1000} for s in (10, 15, 20, 25, 40)]
    halls += [{"game": "square", "pattern": "line", "size": d, "cards": 1000} for d in (3, 4, 6, 7)]
    rows = []
    for fields in halls:
        run = best(lambda fields=fields: float(bingo.odds(**fields).mean), 5)  # type: ignore[misc]
        forget()
        tracemalloc.start()
        float(bingo.odds(**fields).mean)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        hall = read_hall(fields)
        game, folded = hall.game, cache_of(hall).listing(Over.STATES).size
        states = math.prod(size + 1 for size in game.bands)
        rows.append([game.name, game.rows, game.bands[0], hall.cards, states, folded, 1000 * run.seconds, peak / 1e6])
    return tabulate(rows, ["Game", "d", "s", "Cards", "States", "Folded", "ms", "MB"], "github", ",.1f", ",")


def printed_tickets() -> str:
    rows = []
    for cards, games in ((48, 400_000), (600, 50_000)):
        for pattern in ("line", "two-lines", "full"):
            hall: dict[str, Any] = {"game": "uk90", "pattern": pattern, "cards": cards}
            exact = float(bingo.odds(**hall).mean)
            ways: list[dict[str, Any]] = [{"sorted": True}, {"strips": True}]
            means = [bingo.simulate(**hall, **way, games=games, seed=1).estimate("mean") for way in ways]
            rows.append([cards, pattern, f"{exact:.3f}", *(f"{m.value - exact:+.3f} ± {m.error:.3f}" for m in means)])
    return tabulate(rows, ["Tickets", "Pattern", "Exact mean", "Sorted", "Strips"], "github", disable_numparse=True)
