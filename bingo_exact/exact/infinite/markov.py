"""Rows against columns among infinitely many cards, as an absorbing Markov chain.

With every possible card in play, it matters only how many balls have come from each column. Some card has a row as soon
as every column has had a ball, and some card has a column as soon as one column has had as many as it has cells.
The columns are alike, so a state is their counts in falling order, such as (2, 1, 0).

`race` gets the same chances in another way, from `every_card`, which serves any pattern. `verify` compares the two.
"""

import math
from collections import Counter, defaultdict
from fractions import Fraction
from functools import cached_property

import networkx as nx

from ...errors import ImpossibleError, LimitError, option, pointer
from ...model.game import Game
from ...typed import is_infinite, whole

MAX_SIZE = 11

Counts = tuple[int, ...]
State = Counts | str  # the game has ended in the states "row" and "column"


def _after(counts: Counts, count: int) -> State:
    """The state after one more ball, from a column that has had `count` so far."""
    column = counts.index(count)  # the first such column, so that the counts still fall
    after = (*counts[:column], count + 1, *counts[column + 1 :])
    if max(after) == len(after):
        return "column"
    return "row" if min(after) > 0 else after


class Chain:
    """The chain for a `size` × `size` card with `numbers` in each column, which may be `math.inf`.

    `row` and `column` are the chances that each comes first, and `length` the law of the game's length.

    >>> small = Chain(2, 2)
    >>> small.row, small.length, small.graph.edges[(1, 0), "row"]["chance"]
    (Fraction(2, 3), {2: Fraction(1, 1)}, Fraction(2, 3))
    """

    def __init__(self, size: int = 5, numbers: int | float = 15) -> None:
        try:
            self.size = whole(size, "the chain's size", 2, MAX_SIZE)
        except LimitError as error:
            advice = pointer(f"`race` with {option('cards', 'inf')} solves larger cards without the graph")
            raise LimitError(error.reason, advice) from None
        self.numbers = math.inf if is_infinite(numbers) else whole(numbers, "numbers", 1, 10**15)
        if self.numbers < self.size:
            raise ImpossibleError(f"more cells than numbers: a column has {size} cells and {numbers} numbers")
        self._start = (0,) * self.size

    def _chance_of_column(self, counts: Counts, count: int) -> Fraction:
        """That the next ball is from a given column that has had `count`: its share of the balls that are left."""
        if self.numbers == math.inf:
            return Fraction(1, self.size)
        return Fraction(int(self.numbers) - count, self.size * int(self.numbers) - sum(counts))

    @cached_property
    def graph(self) -> "nx.DiGraph[State]":
        """The states, joined by edges that carry their `chance`."""
        graph: nx.DiGraph[State] = nx.DiGraph(size=self.size, numbers=self.numbers)
        unfinished = [self._start]
        for counts in unfinished:  # the list grows as new states are found
            for count, columns in Counter(counts).items():
                after = _after(counts, count)
                if isinstance(after, tuple) and after not in graph:
                    unfinished.append(after)
                graph.add_edge(counts, after, chance=columns * self._chance_of_column(counts, count))
        return graph

    @cached_property
    def _chance_of_reaching(self) -> dict[State, Fraction]:
        """Each state passes its own chance on along its edges, once all that lead to it have done so."""
        reached: dict[State, Fraction] = defaultdict(Fraction, {self._start: Fraction(1)})
        for state in nx.topological_sort(self.graph):
            for after, edge in self.graph[state].items():
                reached[after] += reached[state] * edge["chance"]
        return reached

    @property
    def row(self) -> Fraction:
        return self._chance_of_reaching["row"]

    @property
    def column(self) -> Fraction:
        return self._chance_of_reaching["column"]

    @cached_property
    def length(self) -> dict[int, Fraction]:
        """The chance that the game ends on each call."""
        law: dict[int, Fraction] = defaultdict(Fraction)
        for counts, _, edge in self.graph.in_edges(["row", "column"], data=True):
            call = sum(map(int, counts)) + 1
            law[call] += self._chance_of_reaching[counts] * edge["chance"]
        return dict(sorted(law.items()))

    def __repr__(self) -> str:
        return f"Chain(size={self.size}, numbers={self.numbers})"


def chain_of(game: Game) -> Chain:
    """For a plain square card."""
    return Chain(game.rows, math.inf if game.unlimited else game.bands[0])
