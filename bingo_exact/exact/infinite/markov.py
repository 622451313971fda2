"""Rows against columns with infinitely many cards, as an absorbing Markov chain.

A state is the sorted counts of balls called from each column. Some card has a row once every
count is positive, and a column once one count reaches the size of the card.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

import networkx as nx
import numpy as np

from ...arithmetic.arrays import Array
from ...errors import ImpossibleError, LimitError, option, pointer
from ...typed import is_infinite, whole

MAX_SIZE = 11

State = tuple[int, ...] | str


@lru_cache(maxsize=8)
def _moves(size: int) -> "nx.DiGraph[State]":
    """The chain's shape. An edge says how many `columns` lead along it, and the `count` that each has."""
    graph: nx.DiGraph[State] = nx.DiGraph()
    layer: Iterable[tuple[int, ...]] = [(0,) * size]
    labels = [[{"columns": columns, "count": count} for columns in range(size + 1)] for count in range(size)]

    def edges(layer: Iterable[tuple[int, ...]], reached: dict[Any, State]) -> Iterator[tuple[State, State, Any]]:
        for state in layer:
            counts, first = list(state), 0
            while first < size:
                count = state[first]
                counts[first] = count + 1
                end = "column" if counts[0] == size else "row" if counts[-1] else tuple(counts)
                counts[first], columns = count, state.count(count)
                yield state, reached.setdefault(end, end), labels[count][columns]
                first += columns

    while layer:
        reached: dict[Any, State] = {}
        graph.add_edges_from(edges(layer, reached))
        layer = [state for state in reached if isinstance(state, tuple)]
    return graph


@lru_cache(maxsize=8)
def _layers(size: int) -> list[tuple[dict[State, int], Array]]:
    """The graph call by call: the states reached, numbered; and each edge's source, end, columns and count."""
    moves, layers = dict(_moves(size).adjacency()), []
    states: list[State] = [(0,) * size]
    while states:
        reached: dict[State, int] = {}
        flat: list[int] = []
        for source, state in enumerate(states):
            for end, edge in moves[state].items():
                flat += source, reached.setdefault(end, len(reached)), edge["columns"], edge["count"]
        layers.append((reached, np.array(flat, np.int64).reshape(-1, 4).T))
        states = list(reached)
    return layers[:-1]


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
            raise LimitError(
                str(error) + pointer(f"; `race` with {option('cards', 'inf')} solves larger cards without the graph")
            ) from None
        self.numbers = math.inf if is_infinite(numbers) else whole(numbers, "numbers", 1, 10**15)
        if self.numbers < self.size:
            raise ImpossibleError(f"more cells than numbers: a column has {size} cells and {numbers} numbers")

    def _ways(self, columns: Any, count: Any) -> Any:
        """How many of the remaining balls move along an edge. Without limit, each column counts as one."""
        return columns if self.numbers == math.inf else columns * (self.numbers - count)

    def _remaining(self, called: int) -> int:
        return self.size if self.numbers == math.inf else self.size * int(self.numbers) - called

    @cached_property
    def graph(self) -> "nx.DiGraph[State]":
        """The states, and "row" and "column", joined by edges that carry their `chance`."""
        graph: nx.DiGraph[State] = nx.DiGraph(size=self.size, numbers=self.numbers)
        for state, end, edge in _moves(self.size).edges(data=True):
            called = sum(map(int, state))
            graph.add_edge(state, end, chance=Fraction(self._ways(**edge), self._remaining(called)))
        return graph

    @cached_property
    def _endings(self) -> dict[tuple[str, int], Fraction]:
        """The chance of each ending on each call, from whole numbers of call orders."""
        orders, total = np.ones(1, object), 1
        endings: dict[tuple[str, int], Fraction] = {}
        for call, (reached, (source, target, columns, count)) in enumerate(_layers(self.size), 1):
            flows, orders = orders[source] * self._ways(columns, count), np.zeros(len(reached), object)
            np.add.at(orders, target, flows)
            total *= self._remaining(call - 1)
            endings |= {
                (end, call): Fraction(orders[reached[end]], total) for end in ("row", "column") if end in reached
            }
        return endings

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
