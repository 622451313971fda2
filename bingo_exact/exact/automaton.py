"""Counts markings for any pattern at all, by an automaton that reads the card a cell at a time.

Its state is what the unread cells must still do. For "any five marks" that is a counter. On a ticket it also
holds how many numbers each row has so far, which says where on the layout the next one lies.
`markings` and `tickets` do the same job faster for lists of shapes and for whole rows.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, reduce
from typing import Any, NamedTuple

import numpy as np

from ..errors import LimitError
from ..model.game import Game
from ..model.pattern import Pattern
from .markings import Array

MAX_STATES = 1500
_MAX_MOVES = 2_000_000


class _State(NamedTuple):
    rest: int  # what each pattern still needs, as an index into the list of those seen
    placed: tuple[int, ...] = ()  # a ticket's numbers in each row
    filled: bool = False  # whether this column of a ticket has a number yet
    pivot_due: bool = False  # whether this band has still to place the next ball


class _Automaton:
    def __init__(self, patterns: Sequence[Pattern], ticket: Game | None) -> None:
        self.rests, self._ticket = [tuple(patterns)], ticket
        self._indices = {self.rests[0]: 0}
        self._read = cache(self._reading)
        self._moves_made = 0
        self.start = _State(0, (0,) * ticket.rows if ticket else ())

    def _reading(self, rest: int, cell: int, marked: tuple[bool, ...]) -> int:
        """What is left once a cell is read, as marked or not for each of the patterns."""
        bit = 1 << cell
        after = tuple(p.given(marked=bit) if mark else p.given(missed=bit) for p, mark in zip(self.rests[rest], marked))
        if after not in self._indices:
            self._indices[after] = len(self.rests)
            self.rests.append(after)
        return self._indices[after]

    def _moves(self, state: _State, cell: int) -> Iterator[tuple[_State, int]]:
        """The states that reading a cell of the printed grid can lead to, each with the marks that it adds."""
        rest, placed, filled, pivot_due = state
        if ticket := self._ticket:
            row, column = divmod(cell, ticket.columns)
            if placed[row] + ticket.columns - column > ticket.width:  # a blank, which holds a phantom number
                yield from ((state, 0), (state, 1))
            if placed[row] == ticket.width:
                return
            cell, filled = row * ticket.width + placed[row], True
            placed = (*placed[:row], placed[row] + 1, *placed[row + 1 :])
        count = len(self.rests[0])
        for marks in (0, 1):
            yield _State(self._read(rest, cell, (bool(marks),) * count), placed, filled, pivot_due), marks
        if pivot_due:  # the first pattern is judged before the ball, the others after it
            yield _State(self._read(rest, cell, (False, *[True] * (count - 1))), placed, filled), 0

    def band(
        self, sources: Sequence[_State], cells: Sequence[int], pivot: bool, kind: Any
    ) -> tuple[list[_State], Array]:
        """The states after a band's cells, and [source, marks, state]: the ways from each to each."""
        moves = cache(lambda state, cell: list(self._moves(state, cell)))
        ends: dict[_State, int] = {}
        found = []
        for source, state in enumerate(sources):
            paths = {(state._replace(filled=False, pivot_due=pivot), 0): 1}
            for cell in cells:
                before, paths = paths, defaultdict(int)
                for (state, marks), ways in before.items():
                    for after, more in moves(state, cell):
                        paths[after, marks + more] += ways
                self._moves_made += len(paths)
                self._check(len(ends))
            for (state, marks), ways in paths.items():
                if not state.pivot_due and (state.filled or not self._ticket):
                    found.append((source, marks, ends.setdefault(state, len(ends)), ways))
        self._check(len(ends))
        transfer = np.zeros((len(sources), len(cells) + 1 - pivot, len(ends)), kind)
        for source, marks, end, ways in found:
            transfer[source, marks, end] = ways
        return list(ends), transfer

    def _check(self, states: int) -> None:
        if states > MAX_STATES or self._moves_made > _MAX_MOVES or len(self.rests) > 20 * MAX_STATES:
            raise LimitError(
                f"the pattern is too tangled to count exactly (the limit is {MAX_STATES:,} part-made states)"
            )


def count(
    patterns: Sequence[Pattern],
    groups: Sequence[Sequence[int]],
    outcomes: Sequence[Sequence[bool]],
    pivot_band: int | None = None,
    ticket: Game | None = None,
) -> list[Array]:
    """For each outcome, which says which patterns hold, the number of markings by marks per group.

    With a `pivot_band`, one unmarked cell of that group holds the next ball, and is counted in each of its places.

    >>> from bingo_exact.model.pattern import Quota
    >>> count([Pattern.of("any two", [Quota(2, 0b111)])], [[0, 1, 2]], [[True]])[0].tolist()
    [0, 0, 3, 1]
    """
    automaton, kind = _Automaton(patterns, ticket), object if len(groups) == 1 else float
    states, transfers = [automaton.start], []
    for band, cells in enumerate(groups):
        states, transfer = automaton.band(states, cells, band == pivot_band, kind)
        transfers.append(transfer)
    made = [[pattern.holds(0) for pattern in automaton.rests[state.rest]] for state in states]
    # The halves are multiplied out from the two ends, so that neither is larger than the root of the tally.
    middle = len(groups) // 2
    left = reduce(_then, transfers[:middle], np.ones(1, kind))
    tallies = []
    for outcome in outcomes:
        right = np.array([int(each == list(outcome)) for each in made], kind)
        for transfer in reversed(transfers[middle:]):
            right = _then(transfer, right)
        tallies.append(_then(left, right))
    return tallies


def _then(earlier: Array, later: Array) -> Array:
    return np.tensordot(earlier, later, axes=1)
