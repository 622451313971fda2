"""One printed ticket, once some numbers are marked. Its columns rise downwards, so low numbers favour its top row.

A sweep over the columns gives the joint law of how many numbers each part of the ticket still lacks. Those numbers are
then any of the balls left, so the rest is hypergeometric.

>>> from bingo_exact.reading.halls import read_hall
>>> tiny = {"game": {"bands": [3], "rows": 2, "per_row": 1}, "called": "1"}
>>> [SortedTicket(read_hall(tiny | {"pattern": row})).won(call=1) for row in ("top-row", "bottom-row")]
[Fraction(2, 3), Fraction(0, 1)]
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from functools import cache, cached_property, partial
from itertools import product
from math import comb, lcm, prod

import numpy as np

from ...errors import LimitError
from ...model.game import Game, cells_of
from ...model.hall import Hall
from ...model.pattern import Pattern
from .chances import MAX_BALLS, CardChances, Pooled
from .tally import RACE_GAINS

MAX_STATES = 300_000

Lacking = tuple[int, ...]  # for each part, how many of its numbers are not marked
Column = tuple[bool | None, ...]  # for each row: None for a blank, and otherwise whether its number is marked


def _parts(game: Game, patterns: Sequence[Pattern]) -> list[int]:
    """The cells that matter, in groups of one row that no pattern tells apart: a whole row, say, or its two ends."""

    def are_alike(one: int, other: int) -> bool:
        return all(pattern.moved({one: other, other: one}) == pattern for pattern in patterns)

    parts: list[int] = []
    for row in game.row_masks:
        cells = cells_of(row & (patterns[0].cells | patterns[-1].cells))
        while cells:
            parts.append(sum(1 << cell for cell in cells if cell == cells[0] or are_alike(cells[0], cell)))
            cells = [cell for cell in cells if not parts[-1] >> cell & 1]
    return parts


def _columns(game: Game, band: int, marked: Collection[int]) -> dict[Column, int]:
    """Each way for a column to be, weighted so that every choice of its blanks has the same total."""
    size, first = game.bands[band], game.starts[band] + 1
    rising = Counter[tuple[bool, ...]]({(): 1})  # sets of its numbers, by which of them are marked, from the least
    for ball in range(first, first + size):
        rising.update({(*marks, ball in marked): ways for marks, ways in rising.items() if len(marks) < game.rows})
    common = lcm(*(comb(size, height) for height in range(1, game.rows + 1)))
    weights = {}
    for column in product((None, True, False), repeat=game.rows):
        if marks := tuple(cell for cell in column if cell is not None):
            weights[column] = rising[marks] * common // comb(size, len(marks))
    return {column: weight for column, weight in weights.items() if weight}


class _Row:
    """The states of one row, as it is filled from the left: how many numbers it has, and what each part lacks."""

    def __init__(self, cells: Sequence[int], parts: Sequence[int]) -> None:
        self.states: list[tuple[int, Lacking]] = [(0, (0,) * len(parts))]
        # For a blank, a marked number and an unmarked one: the states that it leads from, and those that it leads to.
        self.moves: dict[bool | None, tuple[list[int], list[int]]] = {True: ([], []), False: ([], [])}
        for source, (filled, lacking) in enumerate(self.states):  # which grows as new states are reached
            for is_marked in (True, False) if filled < len(cells) else ():
                more = tuple(
                    count + (not is_marked and part >> cells[filled] & 1) for count, part in zip(lacking, parts)
                )
                if (filled + 1, more) not in self.states:
                    self.states.append((filled + 1, more))
                self.moves[is_marked][0].append(source)
                self.moves[is_marked][1].append(self.states.index((filled + 1, more)))
        self.moves[None] = (list(range(len(self.states))),) * 2
        self.full = [(at, lacking) for at, (filled, lacking) in enumerate(self.states) if filled == len(cells)]


def _lacking_law(game: Game, parts: Sequence[int], marked: Collection[int]) -> dict[Lacking, int]:
    """In proportion to its chance, each list of what the parts lack. Every layout of the blanks is as likely."""
    rows = [_Row(cells_of(mask), parts) for mask in game.row_masks]
    if prod(shape := [len(row.states) for row in rows]) > MAX_STATES:
        raise LimitError(f"a ticket with sorted columns has more than {MAX_STATES:,} states here, the exact limit")
    ways = np.zeros(shape, object)
    ways[(0,) * len(rows)] = 1
    for band in range(game.columns):
        before, ways = ways, np.zeros(shape, object)
        for column, weight in _columns(game, band, marked).items():
            sources, targets = zip(*(row.moves[cell] for row, cell in zip(rows, column)))
            ways[np.ix_(*targets)] += weight * before[np.ix_(*sources)]
    law = {}
    for ends in product(*(row.full for row in rows)):
        places, in_each_row = zip(*ends)
        law[tuple(map(sum, zip(*in_each_row)))] = ways[places]
    return {lacking: weight for lacking, weight in law.items() if weight}


class SortedTicket(CardChances):
    """A mixture of tickets that lack 0, 1, 2, ... numbers, each of which is `Pooled`."""

    def __init__(self, hall: Hall) -> None:
        game, self._hall, self._start = hall.game, hall, len(hall.called)
        if game.balls > MAX_BALLS:
            raise LimitError(f"a game can have at most {MAX_BALLS:,} balls here, not {game.balls:,}")
        self._parts = _parts(game, hall.patterns)
        self._law = _lacking_law(game, self._parts, set(hall.called))
        self._total, self._made = sum(self._law.values()), cache(self._patterns_made)
        wins = {lacked: [0] * (lacked + 1) for lacked in map(sum, self._law)}
        for lacked, still, weight in self._markings():
            wins[lacked][lacked - sum(still)] += weight * any(self._made(still))
        self._by_lacked = [
            Pooled(own, partial(self._gains_lacking, lacked), game.balls - self._start, self._start)
            for lacked, own in wins.items()
        ]
        self.deals = self._total * max(each.deals for each in self._by_lacked)

    def _patterns_made(self, lacking: Lacking) -> tuple[bool, bool]:
        """Whether the pattern is made, and whether its rival is."""
        unmarked = sum(1 << cell for part, count in zip(self._parts, lacking) for cell in cells_of(part)[:count])
        return self._hall.pattern.holds(~unmarked), self._hall.patterns[-1].holds(~unmarked)

    def _markings(self) -> Iterator[tuple[int, Lacking, int]]:
        """Each way to mark some more: how many numbers were lacking, what is lacking still, and its weight."""
        for lacking, weight in self._law.items():
            for still in product(*(range(count + 1) for count in lacking)):
                yield sum(lacking), still, weight * prod(map(comb, lacking, still))

    @cached_property
    def _race_pivots(self) -> dict[int, dict[str, list[int]]]:
        """The markings that one more number would end the race from, by which pattern it makes."""
        outcomes = dict(zip([(True, False), (False, True), (True, True)], RACE_GAINS))
        pivots = {lacked: {name: [0] * lacked for name in RACE_GAINS} for lacked in map(sum, self._law)}
        for lacked, still, weight in self._markings():
            for part, count in enumerate(still if not any(self._made(still)) else ()):
                after = (*still[:part], count - 1, *still[part + 1 :])
                if count and (name := outcomes.get(self._made(after))):
                    pivots[lacked][name][lacked - sum(still)] += weight * count
        return pivots

    def _gains_lacking(self, lacked: int) -> dict[str, list[int]]:
        return self._race_pivots[lacked]

    def won(self, call: int) -> Fraction:
        return sum((each.won(call) for each in self._by_lacked), Fraction(0)) / self._total

    def split(self, call: int) -> dict[str, Fraction]:
        splits = [each.split(call) for each in self._by_lacked]
        return {name: sum((each[name] for each in splits), Fraction(0)) / self._total for name in RACE_GAINS}
