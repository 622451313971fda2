"""A card's winning markings, counted by marks per band, and the markings that one more ball completes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from math import comb, perm, prod

import numpy as np

from ..errors import LimitError
from ..model.game import Game, cells_of
from ..model.pattern import Pattern
from . import tickets
from .markings import Array, check_size, count_markings, every_marking

MAX_RACE_CELLS = 81

# Outcomes of (ended before the ball, first pattern after it, second pattern after it).
_FINISHES = ((False, True, False), (False, False, True), (False, True, True))


@dataclass(frozen=True, eq=False)
class Tally:
    """Bands that no shape touches are pooled, and cells that no shape touches are left out."""

    sizes: tuple[int, ...]
    groups: tuple[tuple[int, ...], ...]
    wins: Array
    layouts: int = 1

    @cached_property
    def slots(self) -> tuple[int, ...]:
        return tuple(map(len, self.groups))

    @cached_property
    def losses(self) -> Array:
        return self.layouts * every_marking(self.slots) - self.wins

    @cached_property
    def cards(self) -> int:
        """How many different cards there are: the denominator of every chance."""
        return self.layouts * prod(map(perm, self.sizes, self.slots))


def band_groups(game: Game, cells: int) -> tuple[tuple[int, ...], tuple[tuple[int, ...], ...]]:
    """The size of each band and its cells among those given, with the idle bands pooled."""
    if game.per_row:
        return game.bands, game.band_cells
    bands = [(size, tuple(c for c in group if cells >> c & 1)) for size, group in zip(game.bands, game.band_cells)]
    idle = sum(size for size, group in bands if not group)
    sizes, groups = zip(*[band for band in bands if band[1]], *[(idle, ())] * (idle > 0))
    return sizes, groups


def band_tally(game: Game, pattern: Pattern, cells: int) -> Tally:
    sizes, groups = band_groups(game, cells)
    if game.per_row:
        return Tally(sizes, groups, tickets.ticket_wins(game, pattern), tickets.layouts(game))
    check_size([len(group) for group in groups])
    return Tally(sizes, groups, count_markings([pattern.shapes], groups, [[True]])[0].astype(float, copy=False))


def sweep_order(game: Game, cells: int) -> list[int]:
    """The cells in the order that keeps the fewest shapes part-made."""
    ordered = cells_of(cells)
    return ordered if game.per_row or game.rows > game.columns else sorted(ordered, key=lambda c: c % game.columns)


def card_wins(game: Game, pattern: Pattern, cells: int) -> list[int]:
    """Winning markings of the given cells by their number of marks."""
    count = cells.bit_count()
    if len(pattern.shapes) == 1:
        size = pattern.cells.bit_count()
        return [0] * size + [comb(count - size, extra) for extra in range(count - size + 1)]
    return [int(ways) for ways in count_markings([pattern.shapes], [sweep_order(game, cells)], [[True]])[0]]


def pivots(wins: Array, band: int) -> Array:
    """Pairs of a losing marking and an unmarked cell of this band that would complete it.

    They are the ways into the winning markings with one mark more, less those that start from a win.
    """
    moved = np.moveaxis(wins, band, -1)
    marks = np.arange(moved.shape[-1] - 1)
    return np.moveaxis((marks + 1) * moved[..., 1:] - (len(marks) - marks) * moved[..., :-1], -1, band)


def race_pivots(first: Pattern, second: Pattern, groups: Sequence[Sequence[int]], band: int) -> list[Array]:
    """Like `pivots`, split by what the cell completes: the first pattern alone, the second alone, or both."""
    cells, totals = sum(map(len, groups)), list[Array]()
    if cells > MAX_RACE_CELLS:
        raise LimitError(f"the two patterns cover {cells} cells, past the exact limit of {MAX_RACE_CELLS} for a race")
    for cell in groups[band]:
        before = [shape for shape in first.shapes + second.shapes if not shape >> cell & 1]
        after = [[shape & ~(1 << cell) for shape in pattern.shapes] for pattern in (first, second)]
        others = [[other for other in group if other != cell] for group in groups]
        counts = count_markings([before, *after], others, _FINISHES, repeats=1 if totals else cells)
        totals = [total + count for total, count in zip(totals, counts)] if totals else counts
    return totals


def ticket_race_pivots(game: Game, first: Pattern, second: Pattern, band: int) -> list[Array]:
    """`race_pivots` for a ticket: a ball completes one row at most, and every row is as likely."""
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


def _traded(tally: Tally, pattern: Pattern, pairs: Sequence[tuple[int, int]], step: int = 1) -> set[int] | None:
    """The pattern's shapes once these pairs of bands trade cells; None if they differ in size."""
    swap: dict[int, int] = {}
    for a, b in pairs:
        if (tally.sizes[a], tally.slots[a]) != (tally.sizes[b], tally.slots[b]):
            return None
        swap.update(zip(tally.groups[a] + tally.groups[b], tally.groups[b][::step] + tally.groups[a][::step]))
    return {sum(1 << swap.get(cell, cell) for cell in cells_of(shape)) for shape in pattern.shapes}


def alike_bands(tally: Tally, patterns: Sequence[Pattern]) -> list[list[int]]:
    """Classes of bands that can trade cells without changing any of the patterns."""
    classes: list[list[int]] = []
    for band in range(len(tally.sizes)):
        for members in classes:
            if all(_traded(tally, pattern, [(members[0], band)]) == set(pattern.shapes) for pattern in patterns):
                members.append(band)
                break
        else:
            classes.append([band])
    return classes


def mirrored(tally: Tally, first: Pattern, second: Pattern) -> bool:
    """Whether trading two bands, or reflecting the card, turns each pattern into the other."""
    bands = [band for band, slots in enumerate(tally.slots) if slots]
    trades = [list(zip(bands, bands[::-1])), *([pair] for pair in combinations(bands, 2))]
    return any(_traded(tally, first, pairs, step) == set(second.shapes) for pairs in trades for step in (1, -1))
