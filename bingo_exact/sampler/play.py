"""Plays a block of games, and counts how they ended."""

import math
from collections import Counter
from collections.abc import Iterator
from math import prod
from typing import NamedTuple

import numpy as np

from .draws import Array, Random
from .halls import BATCH_BYTES, play_hall
from .luckiest import play_every_card
from .setup import Setup

_SIDE_BY_SIDE = 33_000  # games shuffled at once; a power of two would make their rows clash in the cache


class Ending(NamedTuple):
    """How a game ended."""

    call: int
    winners: int  # the cards that made the hall's own pattern on that call; 0 with infinitely many cards
    outcome: str  # first, second or tie


def _play_endless(random: Random, setup: Setup, games: int) -> list[Array]:
    return [np.zeros(games, int), *play_every_card(random, setup.hall, games)]


def play_block(setup: Setup, seed: int, first: int, games: int) -> Counter[Ending]:
    """Play the block that starts at game `first`, with a random stream of its own."""
    hall = setup.hall
    at_once = min(
        _SIDE_BY_SIDE, BATCH_BYTES // (len(hall.game.cell_bands) if hall.cards == math.inf else hall.game.balls)
    )
    random = np.random.Generator(np.random.SFC64(np.random.SeedSequence(seed, spawn_key=(first,))))
    play = _play_endless if hall.cards == math.inf else play_hall
    results = [play(random, setup, min(at_once, games - start)) for start in range(0, games, at_once)]
    winners, own, *rival = np.concatenate(results, axis=1, dtype=np.int64)
    call = np.minimum(own, rival[0]) if rival else own
    outcome = np.sign(own - rival[0]) + 1 if rival else np.zeros_like(own)
    rows = _distinct([call, winners * (own == call), outcome])
    return Counter(
        {Ending(call, winners, ("first", "tie", "second")[outcome]): count for (call, winners, outcome), count in rows}
    )


def _distinct(columns: list[Array]) -> Iterator[tuple[tuple[int, ...], int]]:
    """Each different row, and how often it stands."""
    sizes, keys = [int(column.max()) + 1 for column in columns], np.zeros_like(columns[0])
    for size, column in zip(sizes, columns):
        keys *= size
        keys += column
    keys, counts = np.unique(keys.astype(np.uint32) if prod(sizes) < 2**32 else keys, return_counts=True)
    return zip(zip(*(column.tolist() for column in np.unravel_index(keys, sizes))), counts.tolist())
