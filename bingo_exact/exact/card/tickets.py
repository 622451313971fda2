"""Tallies for patterns of whole rows on tickets with blanks, as in 90-ball.

Each blank is given a phantom number that no pattern looks at. Every ticket is then a full grid,
and the tally is summed over all layouts. Only the set of complete rows matters, and rows are alike.
"""

from functools import lru_cache
from itertools import combinations, product
from math import comb

import numpy as np

from ...arithmetic.arrays import Array
from ...model.game import Game
from ...model.pattern import Pattern


def _columns_tally(game: Game, columns: int, complete: int) -> Array:
    """Over some columns: counts by numbers in each row, then by marks, with the first rows all marked."""
    rows, size = game.rows, (game.per_row or 0) + 1
    counts = np.zeros((size,) * rows + (1,))
    counts[(0,) * rows] = 1
    for _ in range(columns):
        grown = np.zeros((*counts.shape[:-1], rows + 1, counts.shape[-1]))
        for filled in list(product((0, 1), repeat=rows))[1:]:
            forced = sum(filled[:complete])
            ways = [comb(rows - forced, k - forced) if k >= forced else 0 for k in range(rows + 1)]
            before = tuple(slice(size - one) for one in filled)
            grown[tuple(slice(one, None) for one in filled)] += counts[before][..., None, :] * np.array(ways)[:, None]
        counts = grown.reshape((size,) * rows + (-1,))
    return counts.reshape(size**rows, -1)


@lru_cache(maxsize=2)
def complete_rows(game: Game) -> list[Array]:
    """For j = 0, 1, ...: layouts and markings in which j given rows, and no others, are complete."""
    half = game.columns // 2
    at_least = [
        _columns_tally(game, half, j).T @ _columns_tally(game, game.columns - half, j)[::-1]
        for j in range(game.rows + 1)
    ]
    return [
        np.sum([(-1) ** i * comb(game.rows - j, i) * tally for i, tally in enumerate(at_least[j:])], axis=0).reshape(
            (game.rows + 1,) * game.columns
        )
        for j in range(game.rows + 1)
    ]


def layouts(game: Game) -> int:
    """How many ways there are to place a ticket's blanks: 735,210 in 90-ball."""
    return int(complete_rows(game)[-1].flat[-1])


def has_only_rows(game: Game, pattern: Pattern) -> bool:
    return not pattern.quotas and all(map(game.is_whole_rows, pattern.shapes))


def wins_with(game: Game, pattern: Pattern, rows: tuple[int, ...]) -> bool:
    return pattern.holds(sum(game.row_masks[row] for row in rows))


def row_wins(game: Game, pattern: Pattern) -> Array:
    tally = np.zeros_like(complete_rows(game)[0])
    for count, exactly in enumerate(complete_rows(game)):
        tally += exactly * sum(wins_with(game, pattern, rows) for rows in combinations(range(game.rows), count))
    return tally
