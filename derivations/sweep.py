"""Tests the published conjectures about the row advantage on a grid, with certified comparisons."""

import math
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

import bingo_exact as bingo

NUMBERS = (2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 40, 50)
LARGEST = {2: 50, 3: 50, 4: 50, 5: 30, 6: 15}  # numbers a column, for each size
CARDS = (1, 2, 3, 10, 30, 100, 300, 1000, 3000, 10**4, 3 * 10**4, 10**5, 3 * 10**5, 10**6, 10**7, math.inf)

LEVEL = 1e-9

Point = tuple[int, int, Any]
POINTS: list[Point] = [(d, s, n) for d, most in LARGEST.items() for s in NUMBERS if d <= s <= most for n in CARDS]


class Finding(NamedTuple):
    holds: int
    level: int  # equal, or nearly
    failures: list[tuple[Point, Point]]


@cache
def advantage(size: int, numbers: int, cards: int | float) -> bingo.Value:
    return bingo.race(game="square", size=size, numbers=numbers, cards=cards).advantage


def sweep() -> dict[str, Finding]:
    """For each conjecture, how it fares between neighbouring points."""
    bounds = {point: advantage(*point).enclosure() for point in POINTS}

    def judged(pairs: list[tuple[Any, Point]]) -> Finding:
        gaps = [(bounds[high] - (bounds[low] if low else 0), (low, high)) for low, high in pairs]
        failures = sorted((pair for gap, pair in gaps if gap.high < -LEVEL), key=sorted)
        holds = sum(gap.low > LEVEL for gap, _ in gaps)
        return Finding(holds, len(gaps) - holds - len(failures), failures)

    def along(axis: int, step: int) -> Finding:
        lines: dict[Any, list[Point]] = {}
        for point in POINTS[::step]:
            lines.setdefault(point[:axis] + point[axis + 1 :], []).append(point)
        return judged([pair for line in lines.values() for pair in pairwise(line)])

    return {
        "never negative": judged([(None, point) for point in POINTS]),
        "rises with d": along(0, 1),
        "rises with n": along(2, 1),
        "falls with s": along(1, -1),
    }
