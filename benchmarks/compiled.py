"""A compiled simulator of 75-ball `line` on every core: the fastest rival that we know, and the headline's baseline.

It plays 256 games side by side in vector registers. It shares no code with the package.
"""

import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numba import njit, uint32, uint64

from .baselines import CELLS, LINES, SLOTS, Array

LANES = 256
_BLOCK = 16 * LANES

compiled = njit(nogil=True, error_model="numpy")


@compiled
def _draw(state: Array, limit: int, picks: Array) -> None:
    """An unbiased number below `limit` in each lane.

    Blackman and Vigna's xoshiro128++ with Lemire's rejection, written out because NumPy's generators
    cannot be inlined into vector code, and would take most of the time.
    """
    bound = uint32(limit)
    unfair, rejected = uint32((1 << 32) % limit), True
    while rejected:
        lowest = uint32(0xFFFFFFFF)
        for lane in range(LANES):
            a, b, c, d = state[lane], state[LANES + lane], state[2 * LANES + lane], state[3 * LANES + lane]
            word = uint32(a + d)
            word = uint32(uint32(uint32(word << 7) | (word >> 25)) + a)
            c, d = uint32(c ^ a), uint32(d ^ b)
            state[lane], state[LANES + lane] = a ^ d, b ^ c
            state[2 * LANES + lane], state[3 * LANES + lane] = c ^ uint32(b << 9), uint32(d << 11) | (d >> 21)
            picks[lane] = uint32((uint64(word) * uint64(bound)) >> uint64(32)) * LANES + lane
            lowest = min(lowest, uint32(word * bound))
        rejected = lowest < unfair


@compiled
def _deal(state: Array, deck: Array, size: int, count: int, picks: Array) -> None:
    """In every lane, move `count` of the deck's first `size` entries to the front, in uniform order."""
    for place in range(count):
        _draw(state, size - place, picks)
        rest = deck[place * LANES :]
        for lane in range(LANES):
            other = picks[lane]
            rest[lane], rest[other] = rest[other], rest[lane]


@compiled
def _play(state: Array, places: Array, cells: Array, stops: Array, cards: int, lengths: Array) -> None:
    """The deck holds each number's call, so dealing a number to a cell says when that cell is marked."""
    deck, picks = np.repeat(np.arange(1, 76).astype(np.uint8), LANES), np.empty(LANES, np.uint32)
    line = np.empty(LANES, np.uint8)
    for start in range(0, len(lengths), LANES):
        _deal(state, deck, 75, 74, picks)
        best = np.full(LANES, 75, np.uint8)
        for _ in range(cards):
            for band in range(5):
                _deal(state, deck[15 * band * LANES :], 15, SLOTS[band], picks)
            first = 0
            for stop in stops:
                line[:] = 0
                for cell in cells[first:stop]:
                    marked = deck[places[cell] :]
                    for lane in range(LANES):
                        line[lane] = max(line[lane], marked[lane])
                for lane in range(LANES):
                    best[lane] = min(best[lane], line[lane])
                first = stop
        lengths[start : start + LANES] = best


def compiled_hall(cards: int, games: int) -> Array:
    """Each game's length. `games` is a multiple of 4,096."""
    places = np.array([(15 * column + row - (column == 2 and row > 2)) * LANES for row, column in CELLS])
    cells, stops = np.concatenate(LINES), np.cumsum([len(line) for line in LINES])
    lengths = np.empty((games // _BLOCK, _BLOCK), np.uint8)

    def block(index: int) -> None:
        _play(np.random.SeedSequence(index).generate_state(4 * LANES), places, cells, stops, cards, lengths[index])

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(block, range(len(lengths))))
    return lengths.ravel()
