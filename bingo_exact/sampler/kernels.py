"""The compiled games. Each kernel fills `ends`: for every game, the call on which the pattern is
first made, how many cards make it then, and the call on which the rival pattern is first made.

A pattern arrives as the `cells` of all its shapes in a row, the index at which each shape `stops`,
and the number of shapes that belong to the first pattern (`split`).
"""

from typing import Any

import numpy as np
from numba import njit, uint32, uint64
from numba.extending import register_jitable

from ..model import dealing
from ..model.dealing import Array, Rules, below, deal_card, deal_strip, shuffle, sort_columns

LANES = 256
NEVER = 1 << 30

for _rule in (below, shuffle, dealing.choose, dealing.fill, sort_columns, deal_card, deal_strip):
    register_jitable(_rule)

compiled = njit(cache=True, nogil=True, error_model="numpy")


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
def play_dealt(
    state: Array,
    rules: Rules,
    cells: Array,
    stops: Array,
    split: int,
    cards: int,
    alone: bool,
    deck: Array,
    ends: Array,
) -> None:
    """Freshly dealt cards, one game in each lane. With `alone`, every card hears its own order of balls.

    The deck holds each number's call, so dealing a number to a cell says when that cell is marked.
    """
    balls, picks = len(deck) // LANES, np.empty(LANES, np.uint32)
    dealt, places = np.zeros(len(rules.sizes), np.int64), np.zeros(len(rules.bands), np.int64)
    for cell, band in enumerate(rules.bands):
        if band >= 0:
            places[cell] = (rules.starts[band] + dealt[band]) * LANES
            dealt[band] += 1
    for place in range(len(deck)):
        deck[place] = place // LANES + 1
    made, shape = np.empty((2, LANES), deck.dtype), np.empty(LANES, deck.dtype)
    for start in range(0, ends.shape[1], LANES):
        best, winners = np.full(LANES, balls, deck.dtype), np.zeros(LANES, np.uint32)
        made[1] = balls
        for card in range(cards):
            if alone or card == 0:
                _deal(state, deck, balls, balls - 1, picks)
            for band in range(len(dealt)):
                _deal(state, deck[rules.starts[band] * LANES :], rules.sizes[band], dealt[band], picks)
            made[0], first = balls, 0
            for index, stop in enumerate(stops):
                shape[:] = 0
                for cell in cells[first:stop]:
                    marked = deck[places[cell] :]
                    for lane in range(LANES):
                        shape[lane] = max(shape[lane], marked[lane])
                soonest, first = made[int(index >= split)], stop
                for lane in range(LANES):
                    soonest[lane] = min(soonest[lane], shape[lane])
            for lane in range(LANES):
                winners[lane] = winners[lane] * (made[0, lane] >= best[lane]) + (made[0, lane] <= best[lane])
                best[lane] = min(best[lane], made[0, lane])
        for lane in range(min(LANES, ends.shape[1] - start)):
            ends[0, start + lane], ends[1, start + lane] = best[lane], winners[lane]
            ends[2, start + lane] = made[1, lane]


@compiled
def play_printed(
    random: Any, rules: Rules, cells: Array, stops: Array, split: int, cards: int, alone: bool,
    kind: str, ordered: bool, held: Array, ends: Array,
) -> None:  # fmt: skip
    """Cards with their real numbers: `single` ones, `strips`, or the `fixed` set in `held`."""
    balls = rules.sizes.sum()
    calls, pool, used = np.arange(balls + 1), np.arange(1, balls + 1), np.zeros(len(rules.sizes), np.int64)
    single, strips = kind == "single", kind == "strips"
    for game in range(ends.shape[1]):
        best, winners, rival = NEVER, 0, NEVER
        for number in range(cards):
            if alone or number == 0:
                shuffle(random, calls[1:])  # a blank or free cell keeps call 0
            card = held[number % len(held)]
            if single:
                deal_card(random, rules, pool, used, card)
            elif strips and number % len(held) == 0:
                deal_strip(random, rules, pool, used, held)
            if ordered:
                sort_columns(rules, card)
            made, first = NEVER, 0
            for index, stop in enumerate(stops):
                shape = 0
                for place in range(first, stop):
                    shape = max(shape, calls[card[cells[place]]])
                if index < split:
                    made = min(made, shape)
                else:
                    rival = min(rival, shape)
                first = stop
            winners = winners * (made >= best) + (made <= best)
            best = min(best, made)
        ends[0, game], ends[1, game], ends[2, game] = best, winners, rival


@compiled
def play_endless(random: Any, sizes: Array, unlimited: bool, needs: Array, split: int, ends: Array) -> None:
    """Every possible card in play: call balls until the bands called meet one of the `needs`."""
    urn, called = np.repeat(np.arange(len(sizes)), sizes), np.zeros(len(sizes), np.int64)
    for game in range(ends.shape[1]):
        called[:], call = 0, 0
        ends[0, game], ends[1, game], ends[2, game] = NEVER, 0, NEVER
        while min(ends[0, game], ends[2, game]) == NEVER:
            if unlimited:  # drawing a ball takes nothing from an endless band
                called[below(random, len(sizes))] += 1
            else:
                other = call + below(random, len(urn) - call)
                urn[call], urn[other] = urn[other], urn[call]
                called[urn[call]] += 1
            call += 1
            for index in range(len(needs)):
                band = 0
                while band < len(sizes) and called[band] >= needs[index, band]:
                    band += 1
                if band == len(sizes):
                    ends[0 if index < split else 2, game] = call
