"""Rows against columns with infinitely many cards, as an absorbing Markov chain.

A state is the sorted counts of balls called from each column. Some card has a row once every
count is positive, and a column once one count reaches the size of the card.
"""

import math
from collections import defaultdict
from fractions import Fraction
from functools import cached_property, lru_cache

import networkx as nx

from ..model.errors import ImpossibleError, LimitError
from ..model.reading import is_infinite, whole
from ..model.value import Number, Precision
from .course import Course

MAX_SIZE = 11

State = tuple[int, ...] | str


@lru_cache(maxsize=8)
def _moves(size: int) -> "nx.DiGraph[State]":
    """The chain's shape. An edge lists the counts that lead along it, and how many columns have each."""
    graph: nx.DiGraph[State] = nx.DiGraph()
    layer = [(0,) * size]
    graph.add_node(layer[0])
    while layer:
        edges: dict[tuple[State, State], list[tuple[int, int]]] = defaultdict(list)
        for state in layer:
            for count in set(state):
                first = state.index(count)
                after = (*state[:first], count + 1, *state[first + 1 :])
                end = "column" if after[0] == size else "row" if after[-1] else after
                edges[state, end].append((count, state.count(count)))
        graph.add_edges_from((*edge, {"counts": counts}) for edge, counts in edges.items())
        layer = list(dict.fromkeys(end for _, end in edges if isinstance(end, tuple)))
    return graph


class Chain:
    """The chain for a `size` × `size` card with `numbers` in each column (`math.inf` for the limit).

    `row` and `column` are the chances that each comes first, and `length` the law of the game's length.

    >>> small = Chain(2, 2)
    >>> small.row, small.length, small.graph.edges[(1, 0), "row"]["chance"]
    (Fraction(2, 3), {2: Fraction(1, 1)}, Fraction(2, 3))
    """

    def __init__(self, size: int = 5, numbers: int | float = 15) -> None:
        try:
            self.size = whole(size, "the chain's size", 2, MAX_SIZE)
        except LimitError as error:
            raise LimitError(f"{error}; `race` with --cards inf solves larger cards without the graph") from None
        self.numbers = math.inf if is_infinite(numbers) else whole(numbers, "numbers", 1)
        if self.numbers < self.size:
            raise ImpossibleError(f"more cells than numbers: a column has {size} cells and {numbers} numbers")

    def _ways(self, counts: list[tuple[int, int]]) -> int:
        """How many of the remaining balls move along an edge. Without limit, each column counts as one."""
        if self.numbers == math.inf:
            return sum(columns for _, columns in counts)
        return sum(columns * (int(self.numbers) - count) for count, columns in counts)

    def _remaining(self, called: int) -> int:
        return self.size if self.numbers == math.inf else self.size * int(self.numbers) - called

    @cached_property
    def graph(self) -> "nx.DiGraph[State]":
        """The states, and "row" and "column", joined by edges that carry their `chance`."""
        graph: nx.DiGraph[State] = nx.DiGraph(size=self.size, numbers=self.numbers)
        for state, end, counts in _moves(self.size).edges(data="counts"):
            called = sum(map(int, state))
            graph.add_edge(state, end, chance=Fraction(self._ways(counts), self._remaining(called)))
        return graph

    @cached_property
    def _endings(self) -> dict[tuple[State, int], Fraction]:
        """The chance of each ending on each call, from whole numbers of call orders."""
        orders: dict[object, int] = defaultdict(int, {(0,) * self.size: 1})
        for state, ends in _moves(self.size).adjacency():  # in order of calls made
            if isinstance(state, tuple):
                here, call = orders.pop(state), sum(state) + 1
                for end, edge in ends.items():
                    orders[end if isinstance(end, tuple) else (end, call)] += here * self._ways(edge["counts"])
        endings: dict[tuple[State, int], int] = orders  # type: ignore[assignment]
        return {end: Fraction(ways, math.prod(map(self._remaining, range(end[1])))) for end, ways in endings.items()}

    @property
    def row(self) -> Fraction:
        return sum((chance for (end, _), chance in self._endings.items() if end == "row"), Fraction(0))

    @property
    def column(self) -> Fraction:
        return sum((chance for (end, _), chance in self._endings.items() if end == "column"), Fraction(0))

    @cached_property
    def length(self) -> dict[int, Fraction]:
        law: dict[int, Fraction] = defaultdict(Fraction)
        for (_, call), chance in self._endings.items():
            law[call] += chance
        return dict(sorted(law.items()))

    def __repr__(self) -> str:
        return f"Chain(size={self.size}, numbers={self.numbers})"


class Chained(Course):
    """The chain as the course of a race of `row` against `column`."""

    cards = math.inf

    def __init__(self, chain: Chain) -> None:
        self.chain, self.last = chain, max(chain.length)

    def none(self, call: int, precision: Precision) -> Number:
        return sum(chance for end, chance in self.chain.length.items() if end > call)

    def finish(self, call: int, outcome: str, precision: Precision) -> Number:
        return self.chain._endings.get(({"first": "row", "second": "column"}.get(outcome, ""), call), 0)
