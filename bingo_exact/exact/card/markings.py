"""Counts a card's markings by outcome and by marks in each group of cells, without listing them.

Each half of the card is swept a few cells at a time, merging the markings that leave the same
shapes alive. A whole marking wins when some shape is alive in both halves.
"""

from collections.abc import Sequence
from functools import reduce
from math import comb, prod
from typing import Any

import numpy as np

from ...arithmetic.arrays import Array, from_both_ends, last_64_bits
from ...errors import LimitError

MAX_CELLS = 104  # each half's counts must be exact in doubles
MAX_CLASSES = 6000
MAX_ENTRIES = 8**7
_MAX_MEETINGS = 10**10
_BATCH = 8192

Shapes = Sequence[int]


def every_marking(slots: Sequence[int], kind: Any = float) -> Array:
    """How many markings have each number of marks in each group."""
    return reduce(np.multiply.outer, (np.array([comb(m, k) for k in range(m + 1)], kind) for m in slots))


def check_size(slots: Sequence[int]) -> None:
    """Refuse a tally by several groups that would be too large, or inexact in doubles."""
    entries = prod(m + 1 for m in slots)
    if entries > MAX_ENTRIES or len(slots) > 30 or prod(comb(m, m // 2) for m in slots) * max(slots) >= 2**53:
        raise LimitError(f"the card is too large for an exact hall (the limit is a tally of {MAX_ENTRIES:,}, or 7×7)")


def count_markings(
    conditions: Sequence[Shapes], groups: Sequence[Sequence[int]], outcomes: Sequence[Sequence[bool]], repeats: int = 1
) -> list[Array]:
    """For each outcome, the number of markings by marks per group.

    A condition holds when one of its shapes is all marked, and an outcome says which conditions hold.
    The plain form would go through all 2^cells markings, decide each, and add 1 at its numbers of marks.
    `repeats` is how many such counts the caller needs, so that the first can refuse them all.

    >>> count_markings([[0b011, 0b110]], [[0, 1, 2]], [[True]])
    [array([0., 0., 2., 1.])]
    """
    cells = [(group, cell) for group, members in enumerate(groups) for cell in members]
    if len(cells) > MAX_CELLS:
        raise LimitError(f"the pattern's shapes cover {len(cells)} cells, past the exact limit of {MAX_CELLS}")
    sizes = [len(members) + 1 for members in groups]
    strides = [prod(sizes[group + 1 :]) for group in range(len(groups))]
    users, members = _as_bits(conditions, [cell for _, cell in cells])
    middle = len(cells) // 2
    order = list(range(len(cells)))
    left, left_counts, left_index = _sweep(order[:middle], cells, users, members, strides)
    right, right_counts, right_index = _sweep(order[middle:][::-1], cells, users, members, strides)
    if len(left) * len(right) * (users.shape[1] + 4 * len(outcomes)) * repeats > _MAX_MEETINGS:
        raise _too_tangled()
    met = []  # for each condition: [left class, right class], whether one of its shapes is alive in both
    for mask in members:
        meets = np.zeros((len(left), len(right)), bool)
        for word in np.flatnonzero(mask):
            meets |= ((left[:, word] & mask[word])[:, None] & right[:, word]) != 0
        met.append(meets)

    index = np.add.outer(left_index, right_index).ravel()
    tallies = []
    for outcome in outcomes:
        chosen = reduce(np.logical_and, (meets if wanted else ~meets for meets, wanted in zip(met, outcome)))
        partial = chosen.astype(float) @ right_counts if chosen.any() else np.zeros((len(left), len(right_index)))
        if len(groups) == 1 and len(cells) > 48:
            tally = np.zeros(sizes, object)
            np.add.at(tally, index, _exact_product(left_counts.T, partial).ravel())
        else:
            tally = np.bincount(index, (left_counts.T @ partial).ravel(), prod(sizes)).reshape(sizes)
        tallies.append(tally)
    return tallies


def _as_bits(conditions: Sequence[Shapes], cells: Sequence[int]) -> tuple[Array, Array]:
    """With a bit for each shape: the shapes that use each cell, and the shapes that belong to each condition."""
    shapes = [shape for condition in conditions for shape in condition]
    words = (len(shapes) + 63) // 64
    bytes_each = max(1, *(shape.bit_length() for shape in shapes), *(cell + 1 for cell in cells)) // 8 + 1
    packed = np.frombuffer(b"".join(shape.to_bytes(bytes_each, "little") for shape in shapes), np.uint8)
    uses = np.unpackbits(packed.reshape(-1, bytes_each), axis=1, bitorder="little").T  # [cell, shape]
    owner = np.repeat(np.arange(len(conditions)), [len(condition) for condition in conditions])
    return _bits(uses[list(cells)], words), _bits(owner == np.arange(len(conditions))[:, None], words)


def _exact_product(left: Array, right: Array) -> Array:
    """The matrix product of whole doubles, as Python's integers. It is below 2^101, so doubles are near enough."""
    return from_both_ends(left @ right, last_64_bits(left) @ last_64_bits(right))


def _too_tangled() -> LimitError:
    return LimitError(
        f"the pattern is too tangled to count exactly (the limit is {MAX_CLASSES:,} part-made states, fewer in a race)"
    )


def _bits(rows: Array, words: int) -> Array:
    """Rows of booleans, one for each shape, packed into 64-bit words."""
    padded = np.zeros((len(rows), 64 * words), np.uint8)
    padded[:, : rows.shape[1]] = rows
    return np.packbits(padded, axis=1).view(np.uint64)


def _sweep(
    half: list[int], cells: list[tuple[int, int]], users: Array, members: Array, strides: list[int]
) -> tuple[Array, Array, Array]:
    """The classes of one half's markings: shapes alive, counts by marks, and those marks' places in the tally.

    Plainly, each cell splits every class in two. If it is marked, the marks go up by one. If it is not, the shapes that
    use it die. Classes with the same shapes alive then merge. Here a batch of cells is taken at a time: `survivors` and
    `offsets` hold the shapes that are spared, and the marks that are added, by each marking of the batch.
    """
    alive = np.bitwise_or.reduce(members, keepdims=True)
    counts: Array = np.ones((1, 1))
    places = [0]
    unswept = np.ones(len(cells), bool)
    group, step = -1, 1
    while half:
        take = max(1, (_BATCH // counts.size).bit_length() - 1)
        batch, half = half[:take], half[take:]
        survivors = np.empty((1 << len(batch), users.shape[1]), np.uint64)
        offsets = np.zeros(len(survivors), np.intp)
        survivors[0] = ~np.uint64(0)
        for done, position in enumerate(batch):
            if cells[position][0] != group:
                group, step = cells[position][0], len(places)
            places += [place + strides[group] for place in places[-step:]]
            size = 1 << done
            survivors[size : 2 * size] = survivors[:size]
            survivors[:size] &= ~users[position]
            offsets[size : 2 * size] = offsets[:size] + step
        if alive.size * len(survivors) > 2 * 10**7:
            raise _too_tangled()
        alive = (alive[:, None] & survivors).reshape(-1, users.shape[1])
        unswept[batch] = False
        finished = ~np.bitwise_or.reduce(users[unswept], axis=0)
        for mask in members:  # once a condition holds, it no longer matters how
            alive[(alive & (finished & mask)).any(axis=1)] |= mask
        alive, merged = _distinct(alive)
        if len(alive) > MAX_CLASSES:
            raise _too_tangled()
        target = (merged.reshape(len(counts), -1) * len(places) + offsets)[:, :, None] + np.arange(counts.shape[1])
        weights = np.repeat(counts, len(offsets), axis=0).ravel()
        counts = np.bincount(target.ravel(), weights, len(alive) * len(places)).reshape(len(alive), -1)
    return alive, counts, np.array(places)


def _distinct(rows: Array) -> tuple[Array, Array]:
    """The distinct rows, and which of them each row is. Several times faster than `np.unique` by rows."""
    order = np.argsort(rows[:, 0]) if rows.shape[1] == 1 else np.lexsort(rows.T)
    rows = rows[order]
    fresh = np.ones(len(rows), bool)
    fresh[1:] = (rows[1:] != rows[:-1]).any(axis=1)
    which = np.empty(len(rows), np.intp)
    which[order] = np.cumsum(fresh) - 1
    return rows[fresh], which
