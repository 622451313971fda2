"""Other ways to get the same numbers. None uses the package."""

import random
from fractions import Fraction
from math import comb, perm
from typing import Any

import numpy as np

Array = Any

CELLS = [(row, column) for column in range(5) for row in range(5) if (row, column) != (2, 2)]
LINES = [
    [index for index, cell in enumerate(CELLS) if on_line(*cell)]
    for on_line in (
        *(lambda r, c, i=i: r == i for i in range(5)),
        *(lambda r, c, i=i: c == i for i in range(5)),
        lambda r, c: r == c,
        lambda r, c: r + c == 4,
    )
]
SLOTS = (5, 5, 4, 5, 5)
MASKS = [sum(1 << cell for cell in line) for line in LINES]


def _places(markings: Array) -> Array:
    """Where each marking belongs in the tally by marks per column."""
    places, start = np.zeros(len(markings), np.uint16), 0
    for slots in SLOTS:
        places = places * (slots + 1) + np.bitwise_count(markings & (((1 << slots) - 1) << start))
        start += slots
    return places


def tally_plainly() -> Array:
    """Losing markings by marks per column, from one array of all 2^24."""
    markings = np.arange(1 << 24, dtype=np.uint32)
    won = np.zeros(len(markings), bool)
    for mask in MASKS:
        won |= markings & mask == mask
    return np.bincount(_places(markings[~won]), minlength=6480).reshape(6, 6, 5, 6, 6)


def tally_in_blocks() -> Array:
    """The same, a cache-sized block at a time, with the tally's index worked out once."""
    low = np.arange(1 << 16, dtype=np.uint32)
    places, tally = _places(low).astype(np.intp), np.zeros(6480, np.int64)
    for high, offset in zip(range(0, 1 << 24, 1 << 16), _places(np.arange(0, 1 << 24, 1 << 16, dtype=np.uint32))):
        unmarked, live = ~(low | high), np.ones(len(low), bool)
        for mask in MASKS:
            live &= unmarked & mask != 0
        tally[offset:] += np.bincount(places[live], minlength=6480)[: 6480 - offset]
    return tally.reshape(6, 6, 5, 6, 6)


def dense_states(tally: Array, kind: Any = float) -> tuple[Array, Array, Array]:
    """For all 16^5 band counts: cards that have not won, sets of balls, and the call."""
    live, sets, calls = tally.astype(kind), np.ones((), kind), np.zeros((), np.intp)
    for slots in SLOTS:
        ways = np.array([[perm(x, k) * perm(15 - x, slots - k) for x in range(16)] for k in range(slots + 1)], kind)
        live = np.tensordot(live, ways, (0, 0))
        sets = np.multiply.outer(sets, np.array([comb(15, x) for x in range(16)], kind))
        calls = np.add.outer(calls, np.arange(16))
    return live.ravel(), sets.ravel(), calls.ravel()


CARDS = perm(15, 5) ** 4 * perm(15, 4)


def dense_law(tally: Array, cards: int) -> list[float]:
    live, sets, calls = dense_states(tally)
    waiting = np.bincount(calls, sets * (live / CARDS) ** cards)
    return [1 - waiting[call] / comb(75, call) for call in range(76)]


def mpmath_terms(live: Array, sets: Array, calls: Array, cards: int) -> Any:
    """Some states' part of the mean, to 50 digits."""
    import mpmath

    with mpmath.workdps(56):
        scale, sums = 1 / mpmath.mpf(CARDS), [[] for _ in range(76)]  # type: ignore[var-annotated]
        for count, weight, call in zip(live, sets, calls):
            sums[call].append((scale * count) ** cards * weight)
        return mpmath.fsum(mpmath.fsum(terms) / comb(75, call) for call, terms in enumerate(sums))


def icepool_line(tuned: bool) -> list[Fraction]:
    """One card's chance of a line by each call: dealing the 75 balls, or when tuned just the card's cells."""
    import icepool

    through = [sum(1 << index for index, line in enumerate(LINES) if cell in line) for cell in range(25)]
    ended = [sum(1 << index for index, line in enumerate(LINES) if line[-1] == cell) for cell in range(25)]

    class Lines(icepool.MultisetEvaluator):
        def initial_state(self, order: Any, outcomes: Any, *sizes: Any) -> int:
            if order != icepool.Order.Ascending:
                raise icepool.UnsupportedOrder
            return (1 << len(LINES)) - 1

        def next_state(self, alive: int, order: Any, cell: int, marked: int) -> int:
            if alive < 0 or (marked and alive & ended[cell]):
                return -1
            return alive if marked else alive & ~through[cell]

        def final_outcome(self, alive: int, *rest: Any) -> bool:
            return alive < 0

    evaluator, deck = Lines(), icepool.Deck(dict.fromkeys(range(24), 1) | {24: 0 if tuned else 51})
    if not tuned:
        return [evaluator.evaluate(deck.deal(call)).probability(True) for call in range(76)]
    wins = [evaluator.evaluate(deck.deal(marks)).quantity(True) for marks in range(25)]
    return [Fraction(sum(w * comb(51, t - k) for k, w in enumerate(wins[: t + 1])), comb(75, t)) for t in range(76)]


def sympy_shape(cells: int) -> list[Any]:
    from sympy.core.cache import clear_cache
    from sympy.stats import Hypergeometric, density

    clear_cache()
    return [density(Hypergeometric("marks", 75, cells, call))(cells) for call in range(1, 76)]


def scipy_shape(cells: int) -> Array:
    """Summing the pmf is many times quicker than asking for the cdf."""
    from scipy.stats import nhypergeom

    return np.cumsum(nhypergeom.pmf(np.arange(1, 76) - cells, 75, 75 - cells, cells))


def python_hall(cards: int, games: int) -> list[int]:
    """Plain Python. A card is dealt as the calls on which its numbers come."""
    source, lengths = random.Random(1), []
    calls = list(range(1, 76))
    for _ in range(games):
        source.shuffle(calls)
        bands, first = [calls[start : start + 15] for start in range(0, 75, 15)], 75
        for _ in range(cards):
            b, i, n, g, o = columns = [source.sample(band, 5) for band in bands]
            n[2] = 0
            diagonals = max(b[0], i[1], g[3], o[4]), max(b[4], i[3], g[1], o[0])
            first = min(first, *map(max, columns), *map(max, b, i, n, g, o), *diagonals)
        lengths.append(first)
    return lengths


def _first_line(grid: Array) -> Array:
    """From [column, row, game, card] calls, each game's first line."""
    grid[2, 2] = 0
    side = np.arange(5)
    diagonals = np.minimum(grid[side, side].max(axis=0), grid[side, 4 - side].max(axis=0))
    return np.minimum(np.minimum(grid.max(axis=0).min(axis=0), grid.max(axis=1).min(axis=0)), diagonals).min(axis=1)


def numpy_hall(cards: int, games: int, tuned: bool) -> Array:
    """NumPy. The usual way shuffles every column's 15 numbers; the tuned way draws just five, as bytes."""
    source, batch, lengths = np.random.default_rng(1), 200, []
    for _ in range(games // batch):
        calls = source.permuted(np.tile(np.arange(1, 76, dtype=np.uint8), (batch, 1)), axis=1).reshape(batch, 5, 15)
        if not tuned:
            columns = source.permuted(np.broadcast_to(calls[:, None], (batch, cards, 5, 15)), axis=3)[..., :5]
            lengths.append(_first_line(np.ascontiguousarray(columns.transpose(2, 3, 0, 1))))
            continue
        code = source.integers(perm(15, 5), size=(5, batch, cards), dtype=np.uint32)
        picks = np.empty((5, *code.shape), np.uint8)
        for row in range(5):
            rest = code // (15 - row)
            picks[row], code = code - rest * (15 - row), rest
        for row in range(3, -1, -1):  # later picks skip the numbers that earlier ones took
            picks[row + 1 :] += picks[row + 1 :] >= picks[row]
        starts = (15 * np.arange(5)[:, None] + 75 * np.arange(batch))[:, :, None].astype(np.uint16)
        lengths.append(_first_line(calls.ravel().take(picks + starts).swapaxes(0, 1)))
    return np.concatenate(lengths)
