"""When a pattern is made, given the call on which each cell is marked."""

from collections.abc import Callable, Iterable
from functools import reduce

import numpy as np

from ..model.game import cells_of
from ..model.pattern import Pattern, Quota
from .draws import Array

Marked = Callable[[int], Array]  # a cell's call, in each case


def last_of(calls: Iterable[Array]) -> Array:
    return reduce(np.maximum, calls)


def earliest(calls: Iterable[Array], count: int) -> list[Array]:
    """So many of the earliest calls, in order.

    >>> earliest(np.array([[5], [2], [9]]), 2)
    [array([2]), array([5])]
    """
    kept: list[Array] = []
    for call in calls:
        for place, held in enumerate(kept):
            kept[place], call = np.minimum(held, call), np.maximum(held, call)
        if len(kept) < count:
            kept.append(call)
    return kept


def nth_of(calls: Iterable[Array], rank: int) -> Array:
    return earliest(calls, rank)[-1]


def _way_made_on(way: int | Quota, marked: Marked) -> Array:
    if isinstance(way, int):
        return last_of(map(marked, cells_of(way)))
    return last_of([nth_of(map(marked, cells_of(way.pool)), way.need), *map(marked, cells_of(way.shape))])


def made_on(pattern: Pattern, marked: Marked) -> Array:
    return reduce(np.minimum, (_way_made_on(way, marked) for way in pattern.ways))
