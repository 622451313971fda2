"""Turns a count of markings into a card's chance in every state, one band at a time.

With `tally[j, k]` markings that have j marks in one band and k in another, and `chances[x, j]` the chance of one such
marking of a band from which x balls are out, the plain form is

    won[x, y] = Σ over j and k of  tally[j, k] · chances[x, j] · chances[y, k]

If the bands are alike, the order of x and y does not matter, and nor does that of j and k. So both are listed once, as
multisets. For seven of the columns of 90-ball, that leaves 120 of 16,384 lists of marks, and 19,448 of 19 million
lists of counts. A comment such as [multiset, member] names the axes of an array.

>>> tally, chances = np.array([[0, 1], [1, 5]]), np.array([[4, 0], [3, 1], [2, 2]])
>>> won = np.einsum("jk,xj,yk->xy", tally, chances, chances)
>>> [int(won[x, y]) for y in range(3) for x in range(y + 1)]
[0, 4, 11, 8, 18, 28]
>>> by_multiset = tally.reshape(-1, 1)[places_of_multisets(values=2, length=2)]
>>> np.concatenate(list(contract(by_multiset, chances, bands=2))).tolist()
[0, 4, 11, 8, 18, 28]
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate

import numpy as np

from ...arithmetic.arrays import Array
from .symmetry import prefixes

_BATCH = 16  # counts whose products are made at once, where a band has so many that this saves time


def _multisets(values: int, length: int) -> Array:
    """[multiset, member], in rising order."""
    members = np.empty((1, 0), np.intp)
    for _ in range(length):  # each value goes in front of the multisets that have nothing less
        first, rest = np.nonzero(np.arange(values)[:, None] <= members.min(axis=1, initial=values))
        members = np.column_stack([first, members[rest]])
    return members


def _place(members: Array, values: int) -> Array:
    """Where a list of these members stands among all the lists of its length."""
    return members @ values ** np.arange(members.shape[-1])[::-1]


@lru_cache(maxsize=64)
def places_of_multisets(values: int, length: int) -> Array:
    """Among all the lists of this length, those that are in rising order."""
    return _place(_multisets(values, length), values)


@lru_cache(maxsize=64)
def _with_one_more(values: int, length: int) -> Array:
    """[multiset of this length, value]: which of the multisets that are one longer the two make together."""
    shorter = _multisets(values, length)
    # After v is inserted into a sorted list, entry i is v clipped to lie between old[i - 1] and old[i].
    below, above = np.insert(shorter, 0, 0, axis=1), np.insert(shorter, length, values, axis=1)
    joined = np.clip(np.arange(values)[:, None], below[:, None], above[:, None])
    return places_of_multisets(values, length + 1).searchsorted(_place(joined, values))


def _sum_next_band(chances: Array, sums: Array, lengths: Sequence[int]) -> Array:
    """[later bands' marks, ...]: for each count x in turn, Σ over j of chances[x, j] · sums[:, j, :lengths[x]].

    Each product is written where it belongs, so none is copied.
    """
    if lengths[0] == lengths[-1]:  # as for the first band
        return (chances @ sums).reshape(len(sums), -1)
    summed = np.empty((len(sums), sum(lengths)), sums.dtype)
    for row, length, stop in zip(chances, lengths, accumulate(lengths)):
        np.matmul(row, sums[..., :length], out=summed[:, stop - length : stop])
    return summed


def _sum_last_band(chances: Array, sums: Array, lengths: Sequence[int]) -> Iterator[Array]:
    """The same with no later marks. It is the largest sum by far, so it is given a count at a time."""
    size = _BATCH if len(chances) > _BATCH else 1
    for first in range(0, len(chances), size):
        batch = slice(first, first + size)
        products = chances[batch] @ sums[:, : max(lengths[batch])]
        yield from (row[:length] for row, length in zip(products, lengths[batch]))


def contract(tally: Array, chances: Array, bands: int, greatest: slice = slice(None)) -> Iterator[Array]:
    """From tally[multiset of marks, anything] to [multiset of counts, anything], for so many alike bands.

    The result comes flat, in a piece for each greatest count; or only for the counts that `greatest` picks.
    """
    (counts, marks), width = chances.shape, tally.shape[1]

    def lengths(summed: int) -> list[int]:
        """To list each multiset once, a count x is added only to those with nothing above x. They stand first."""
        return [multisets * width for multisets in prefixes(counts, summed)]

    sums = tally  # [multiset of marks in the bands to come, (multiset of counts in those that are summed, anything)]
    for summed in range(bands - 1):
        by_next_band = sums[_with_one_more(marks, bands - summed - 1)]
        sums = _sum_next_band(chances, by_next_band, lengths(summed))
    return _sum_last_band(chances[greatest], sums, lengths(bands - 1)[greatest])
