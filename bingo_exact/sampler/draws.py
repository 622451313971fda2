"""Uniform draws, many at once. The last axis of every array runs over independent cases."""

from collections.abc import Iterator, Sequence
from math import prod
from typing import Any

import numpy as np

Array = Any
Random = np.random.Generator

_WORD = 1 << 16
_MOST_REJECTED = 0.02
_FEW = 40  # up to this length, skipping taken numbers is quicker than swapping them


def kind_for(most: int) -> Any:
    """The narrowest integers that hold 0 to `most`."""
    return np.min_scalar_type(most)


def _fits_a_word(limit: int) -> bool:
    return 1 < limit < _WORD and _WORD % limit < _MOST_REJECTED * _WORD


def below(random: Random, limit: int, count: int) -> Array:
    """Whole numbers from 0 to limit - 1. Dividing raw 16-bit words is several times quicker than `random.integers`."""
    if not _fits_a_word(limit):
        return random.integers(limit, size=count, dtype=kind_for(limit))
    picks = random.bit_generator.random_raw(count // 4 + 1).view(np.uint16)[:count]
    picks //= _WORD // limit
    if len(rejected := (picks >= limit).nonzero()[0]):
        picks[rejected] = random.integers(limit, size=len(rejected))
    return picks


def _below_each(random: Random, limits: Sequence[int], count: int) -> Iterator[Array]:
    """A draw below each limit. As many as fit are the digits of one word."""
    while limits:
        together = max((n for n in range(2, 9) if _fits_a_word(prod(limits[:n]))), default=1)
        bases, limits = limits[:together], limits[together:]
        number = below(random, prod(bases), count)
        for base in bases[:-1]:
            rest = number // base
            number -= rest * base
            yield number
            number = rest
        yield number


def arrangements(random: Random, size: int, length: int, count: int, kind: Any = None) -> Array:
    """[place, case]: so many different numbers below `size`, in uniform order.

    >>> np.sort(arrangements(np.random.default_rng(), 3, 3, 2), axis=0).tolist()
    [[0, 0], [1, 1], [2, 2]]
    """
    kind = kind or kind_for(size)
    if length**2 > _FEW * size:
        return _shuffles(random, size, count, kind)[:length]
    picks = np.empty((length, count), kind)
    for place, pick in enumerate(_below_each(random, range(size, size - length, -1), count)):
        picks[place] = pick
    for place in reversed(range(length - 1)):  # later picks skip the number that an earlier one took
        later = picks[place + 1 :]
        later += (later >= picks[place]).view(np.uint8)
    return picks


def _shuffles(random: Random, size: int, count: int, kind: Any) -> Array:
    """Fisher and Yates's, inside out: each new number takes a random place, and sends what was there to the end."""
    decks, cases = np.zeros((size, count), kind), np.arange(count)
    if count < size:  # too few to be worth a step for each number
        return random.permuted(decks + np.arange(size, dtype=kind)[:, None], axis=0)
    flat = decks.ravel()
    for number, places in enumerate(_below_each(random, range(2, size + 1), count), 1):
        chosen = np.multiply(places, count, dtype=np.intp)
        chosen += cases
        decks[number] = flat[chosen]
        flat[chosen] = number
    return decks
