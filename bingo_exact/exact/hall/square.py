"""Rows or columns on a plain square card, which needs no tally, and so reaches 9×9.

Sweep the card a column at a time. All that matters is how many rows are alive, that is, marked in every column so far,
and whether some column was full. So a card's state is a number of rows from 0 to d, or `FULL`. Every term is positive.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from itertools import product
from math import comb

import numpy as np

from ...arithmetic.arrays import Array
from ...model.hall import Hall
from ..card.band import Band, as_floats
from ..card.tally import RACE_GAINS
from ..terms import DEALT, Over, Part
from .cases import Listing, Opening, check_range
from .counts import Counts, shared_prefixes
from .sides import Contracted, Summed
from .symmetry import Axis, alike, prefixes

FULL = -1  # the last index
SMALLEST = 5  # a smaller card's tally is as quick, and shows when a race is even


def is_swept(hall: Hall) -> bool:
    game = hall.game
    is_plain = game.is_plain_square and game.rows >= SMALLEST and not (hall.known or hall.called)
    rows, columns = game.row_masks, game.band_masks
    if hall.against:
        return is_plain and {pattern.ways for pattern in hall.patterns} == {rows, columns}
    return is_plain and set(hall.pattern.ways) == {*rows, *columns}


def _markings(rows: int) -> Iterator[tuple[int, int, int, int]]:
    """For each number of rows alive: a column's marks in those rows and in the others, and how many ways that is."""
    for alive in range(rows + 1):
        for kept, others in product(range(alive + 1), range(rows - alive + 1)):
            yield alive, kept, others, comb(alive, kept) * comb(rows - alive, others)


class Swept(Summed):
    def __init__(self, column: Band, over: Over, is_row_first: bool) -> None:
        self._column, self._over, self.width = column, over, column.slots + 2
        self._row, self._down = ("first", "second") if is_row_first else ("second", "first")
        gains = {Over.STATES: (), Over.STEPS: ("gain",), Over.RACE_STEPS: RACE_GAINS}[over]
        self.names = {DEALT: ["won", "live", *gains]}

    @cached_property
    def _moves(self) -> Array:
        """[the column's count, state after it, state before it], in deals of that column."""
        column = self._column
        moves = np.zeros((column.size + 1, self.width, self.width), object)
        for alive, kept, others, ways in _markings(column.slots):
            moves[:, FULL if kept + others == column.slots else kept, alive] += ways * column.ways[:, kept + others]
        moves[:, FULL, FULL] = column.deals
        return moves

    @cached_property
    def _endings(self) -> Array:
        """[the open column's count, part, state before it], in deals of that column. States have no open column."""
        column, names = self._column, self.names[DEALT]
        if self._over is Over.STATES:
            return np.array([[[0] + [1] * (self.width - 1), [1] + [0] * (self.width - 1)]], object)
        endings = np.zeros((column.size, len(names), self.width), object)
        # Won before the ball, and live after it.
        endings[:, 0], endings[:, 1] = self._moves[:-1, 1:].sum(axis=1), self._moves[1:, 0]
        for alive, kept, marks, ways in _markings(column.slots):
            if not kept and marks < column.slots:  # the card is live, and the ball may fall on any unmarked cell
                fills_column = marks == column.slots - 1
                if alive or fills_column:
                    made = ("both" if fills_column else self._row) if alive else self._down
                    part = names.index(made if self._over is Over.RACE_STEPS else "gain")
                    endings[:, part, alive] += ways * (alive or 1) * column.pivot_ways[:, marks]
        return endings

    def _start(self, dtype: type) -> Array:
        start: Array = np.zeros((self.width, 1), dtype)
        start[self._column.slots] = 1
        return start

    def contract(self, group: str, counts: Counts) -> Contracted:
        chances = partial(as_floats, out_of=self._column.deals, dtype=counts.dtype)
        moves, columns = chances(self._moves), len(counts.axes[0].bands)
        if self._over is Over.STATES:  # with no open column, the last one leads straight to "won" and "live"
            last_moves = chances(self._endings[0] @ self._moves)
            endings: Array = np.eye(2, dtype=counts.dtype)[None]
        else:
            last_moves, endings = moves, chances(self._endings)
        states = self._start(counts.dtype)
        for length in range(columns - 1):
            states = _after(moves, states, prefixes(len(moves), length))
        states = _after(last_moves[counts.piece], states, prefixes(len(moves), columns - 1)[counts.piece])
        return states.take(counts.order, axis=1), endings

    def exact(self, part: Part, counts: Counts, states: Array) -> Array:
        """Cases that agree on their first columns share that part of the sweep."""
        columns = [states[band] for band in counts.axes[0].bands]
        stages, parent = shared_prefixes(columns, [len(self._moves)] * len(columns))
        deals = self._start(object).T
        for source, count in stages:
            deals = (self._moves[count] * deals[source][:, None, :]).sum(axis=2)
        opens = 0 if counts.band is None else states[counts.band]
        return (self._endings[opens, self.names[DEALT].index(part[1])] * deals[parent]).sum(axis=1)

    def products_to_count(self, cases: float) -> float:
        return 2 * cases * self.width**2  # the last two columns are most of it

    def roundings(self, counts: Counts) -> int:
        return self._column.slots * (self.width + 4) + 8


def _after(moves: Array, states: Array, keep: Sequence[int]) -> Array:
    """One more column, with each count in turn, after the states in which no column has more."""
    return np.concatenate([move @ states[:, :count] for move, count in zip(moves, keep)], axis=1)


def list_square(hall: Hall, over: Over) -> Listing:
    side = hall.game.rows
    bands: Sequence[Band] = [Band(hall.game.bands[0], side)] * side
    deals = {DEALT: bands[0].deals ** side}
    check_range(bands, deals)
    source = Swept(bands[0], over, is_row_first=hall.pattern.ways == hall.game.row_masks)
    columns = [Axis((band,), (), bands[0].size + 1) for band in range(side)]
    if over is Over.STATES:
        return Listing(bands, deals, [Opening(source, [alike(columns)], None)])
    return Listing(bands, deals, [Opening(source, [alike(columns[1:])], 0, copies=side)])
