"""Plays one card for a pay table."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

import numpy as np

from ..model.game import cells_of
from ..model.paytable import PayTable
from .draws import Random, arrangements
from .timing import made_on


def prizes_made(random: Random, table: PayTable, games: int) -> Counter[tuple[int, ...]]:
    """How often each set of prizes was made in time."""
    cells = cells_of(table.game.numbered)
    marked = dict(zip(cells, arrangements(random, table.game.balls, len(cells), games) + 1))
    call_of = cache(lambda pattern: made_on(pattern, marked.__getitem__))
    marks_by = cache(lambda call: sum(calls <= call for calls in marked.values()))
    made = [call_of(p.pattern) <= p.within if p.pattern else marks_by(p.within) == p.marks for p in table.prizes]
    packed = np.ascontiguousarray(np.packbits(made, axis=0).T)
    some = packed[packed.any(axis=1)]
    sets, counts = np.unique(some.view(f"V{packed.shape[1]}"), return_counts=True)
    found = Counter(
        {
            tuple(np.unpackbits(np.frombuffer(each, np.uint8)).nonzero()[0].tolist()): count
            for each, count in zip(sets, counts.tolist())
        }
    )
    return found + Counter({(): games - len(some)})


def paid_for(table: PayTable, made: Sequence[int]) -> Sequence[int]:
    """The prizes that are paid, of those made. `max` takes the first among equals."""
    return made if table.rule == "all" or not made else [max(made, key=table.amounts.__getitem__)]
