"""Counts a card's winning markings by their marks in each band. That table is its *tally*.

A *pivot* is a marking that has not won, with an unmarked cell that would complete it. Pivots give the chance that the
next ball wins. Two cells that must both be marked have one winning marking, and two pivots with one mark:

>>> wins = card_wins(Pattern.of("both", [0b11]), cells=[0, 1])
>>> wins, pivots(np.array(wins), band=0).tolist()
([0, 0, 1], [0, 2])
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import combinations
from math import comb, prod
from operator import or_

import numpy as np

from ...arithmetic.arrays import Array
from ...errors import LimitError
from ...model.game import Game, cells_of
from ...model.hall import Hall
from ...model.pattern import Pattern
from ...progress import unpriced
from . import automaton, tickets, truth_table
from .band import Band
from .markings import check_size, count_markings, every_marking

MAX_RACE_CELLS = 81
RACE_GAINS = ("first", "second", "both")
# For each of those: whether the race had ended before the ball, and whether each pattern is made after it.
_FINISHES = ((False, True, False), (False, False, True), (False, True, True))

Groups = Sequence[Sequence[int]]  # the cells of each band


@dataclass(frozen=True, eq=False)
class Tally:
    """Its counts are whole numbers: doubles where those are exact, and otherwise Python's integers."""

    bands: tuple[Band, ...]
    wins: Array
    layouts: int = 1

    @cached_property
    def losses(self) -> Array:
        slots = [band.slots for band in self.bands]
        return self.layouts * every_marking(slots, self.wins.dtype) - self.wins

    @cached_property
    def deals(self) -> int:
        """How many different cards there are: the denominator of every chance."""
        return self.layouts * prod(band.deals for band in self.bands)


def pools(hall: Hall) -> list[list[int]]:
    """The game's bands, each on its own, but that those which no pattern looks at are pooled, and come last."""
    game = hall.game
    used = [band for band, mask in enumerate(game.band_masks) if game.per_row or mask & hall.cells]
    idle = [band for band in range(len(game.bands)) if band not in used]
    return [[band] for band in used] + [idle] * bool(idle)


def band_groups(hall: Hall) -> list[list[int]]:
    """For each pool, the cells that matter. A ticket's are all those of its column."""
    game = hall.game
    return [
        [c for band in pool for c in game.band_cells[band] if game.per_row or hall.cells >> c & 1]
        for pool in pools(hall)
    ]


def count_wins(game: Game, pattern: Pattern, groups: Groups) -> Array:
    """The winning markings by marks in each band; for a ticket, summed over all its layouts."""
    if game.per_row and tickets.has_only_rows(game, pattern):
        return tickets.row_wins(game, pattern)
    if not game.per_row:
        return grid_wins(pattern, groups)
    check_size([len(group) for group in groups])
    return automaton.count([pattern], groups, [[True]], ticket=game)[0].astype(float)


def grid_wins(pattern: Pattern, groups: Groups) -> Array:
    """The winning markings by marks in each band, for cells whose bands are fixed."""
    check_size([len(group) for group in groups])
    return _wins(pattern, groups).astype(float, copy=False)


def _wins(pattern: Pattern, groups: Groups) -> Array:
    if not pattern.quotas:
        return count_markings([pattern.shapes], groups, [[True]])[0]
    if truth_table.suits(pattern, groups):
        return truth_table.count(pattern, groups)
    return automaton.count([pattern], groups, [[True]])[0]


def band_tally(hall: Hall) -> Tally:
    """The tally of a card that is dealt at random."""
    game, groups = hall.game, band_groups(hall)
    bands = tuple(
        Band(sum(game.bands[b] for b in pool), len(group), sum(hall.called_counts[b] for b in pool))
        for pool, group in zip(pools(hall), groups)
    )
    return Tally(bands, count_wins(game, hall.ending, groups), tickets.layouts(game) if game.per_row else 1)


def sweep_order(game: Game, patterns: Sequence[Pattern]) -> list[int]:
    """The cells that matter, by rows or by columns: whichever leaves clearly fewer shapes part-made half way."""

    def part_made(order: list[int]) -> int:
        half = sum(1 << cell for cell in order[: len(order) // 2])
        return sum(0 != shape & half != shape for pattern in patterns for shape in pattern.shapes)

    by_rows = cells_of(reduce(or_, (pattern.cells for pattern in patterns)))
    by_columns = sorted(by_rows, key=lambda cell: cell % game.columns)
    is_by_rows = game.per_row or game.rows > game.columns or 2 * part_made(by_rows) < part_made(by_columns)
    return by_rows if is_by_rows else by_columns


def card_wins(pattern: Pattern, cells: Sequence[int]) -> list[int]:
    """Winning markings of the given cells by their number of marks."""
    if pattern.is_one_shape:
        spare = len(cells) - pattern.fewest
        return [0] * pattern.fewest + [comb(spare, extra) for extra in range(spare + 1)]
    return [int(ways) for ways in _wins(pattern, [cells])]


def pivots(wins: Array, band: int) -> Array:
    """Pairs of a losing marking and an unmarked cell of this band that would complete it.

    They are the ways into the winning markings with one mark more, less those that start from a win. With k marks
    among the band's m cells:

        pivots[k] = (k + 1) · wins[k + 1] - (m - k) · wins[k]
    """
    moved = np.moveaxis(wins, band, -1)
    m = moved.shape[-1] - 1
    k = np.arange(m)
    return np.moveaxis((k + 1) * moved[..., 1:] - (m - k) * moved[..., :-1], -1, band)


def all_pivots(wins: Array, is_made: bool) -> Array:
    """The pivots of every band, by the marks before the ball; or if it `is_made`, after it."""
    marks = slice(1, None) if is_made else slice(-1)
    totals = np.zeros_like(wins)
    for band in range(wins.ndim):
        np.moveaxis(totals, band, 0)[marks] += np.moveaxis(pivots(wins, band), band, 0)
    return totals


def race_pivots(first: Pattern, second: Pattern, groups: Groups, band: int) -> list[Array]:
    """Like `pivots`, split by what the cell completes: the first pattern alone, the second alone, or both."""
    cells, totals = sum(map(len, groups)), list[Array]()
    if cells > MAX_RACE_CELLS:
        raise LimitError(f"the two patterns cover {cells} cells, past the exact limit of {MAX_RACE_CELLS} for a race")
    if first.quotas or second.quotas:
        return automaton.count([first | second, first, second], groups, _FINISHES, pivot_band=band)
    with unpriced(len(groups[band]), "cells") as report:
        for cell in groups[band]:
            before = [shape for shape in first.shapes + second.shapes if not shape >> cell & 1]
            # If neither pattern was made before, only a shape through this cell can make one now.
            after = [[shape ^ 1 << cell for shape in each.shapes if shape >> cell & 1] for each in (first, second)]
            others = [[other for other in group if other != cell] for group in groups]
            counts = count_markings([before, *after], others, _FINISHES, repeats=1 if totals else cells)
            totals = [total + count for total, count in zip(totals, counts)] if totals else counts
            report(1)
    return totals


def band_race_pivots(hall: Hall, band: int) -> list[Array]:
    """`race_pivots` for a card that is dealt at random."""
    game, (first, second), groups = hall.game, hall.patterns, band_groups(hall)
    if not game.per_row:
        counts = race_pivots(first, second, groups, band)
    elif all(tickets.has_only_rows(game, pattern) for pattern in hall.patterns):
        counts = _row_race_pivots(game, first, second, band)
    else:
        counts = automaton.count([hall.ending, first, second], groups, _FINISHES, pivot_band=band, ticket=game)
    return [count.astype(float, copy=False) for count in counts]


def _row_race_pivots(game: Game, first: Pattern, second: Pattern, band: int) -> list[Array]:
    """For patterns of whole rows on a ticket: a ball completes one row at most, and every row is as likely."""
    exactly, rows = tickets.complete_rows(game), range(game.rows)
    totals = [pivots(0 * exactly[0], band) for _ in _FINISHES]
    for count in rows:
        more = sum(comb(game.rows, j) * exactly[j] for j in range(count + 1, game.rows + 1))
        moves = [(done, (*done, row)) for done in combinations(rows, count) for row in rows if row not in done]
        each = pivots(np.asarray(more), band) / len(moves)
        for done, after in moves:
            made = [tickets.wins_with(game, pattern, after) for pattern in (first, second)]
            outcome = (tickets.wins_with(game, first | second, done), *made)
            if outcome in _FINISHES:
                totals[_FINISHES.index(outcome)] += each
    return totals
