"""The player's printed cards, as one large card whose cells are their distinct uncalled numbers.

Each number is as likely to come next as any other of its band, so this card has a tally like any other,
in bands that hold just the balls left.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from itertools import chain, pairwise, product
from math import comb, prod
from typing import Any

import numpy as np

from ...arithmetic.arrays import Array, from_both_ends
from ...errors import LimitError
from ...model.game import cells_of
from ...model.hall import Hall
from .band import Band
from .chances import Pooled
from .markings import MAX_ENTRIES
from .tally import Tally, card_wins, grid_wins
from .unions import Unions

MAX_UNIONS = 20_000_000
MAX_TOGETHER = 20  # cards that one ball can complete, where their share of the prize is asked for
_BLOCK = 1 << 19  # terms handled at once
_MOST_WORK = 1_000_000  # products, in multiplying out one card
_MAX_COUNT = 1e31  # signed sums below this can be found from their doubles and their last 64 bits
_TOO_MANY = "these cards have too many ways to win for an exact answer at this point of the game"


class PrintedCards:
    def __init__(self, hall: Hall, band_pools: Sequence[Sequence[int]]) -> None:
        """The tally is by marks in each of these pools of the game's bands."""
        assert hall.known is not None
        if len(hall.known.cards) > MAX_UNIONS.bit_length():  # each card at least doubles the unions
            raise LimitError(_TOO_MANY)
        game = hall.game
        layouts = hall.known.layouts
        rests = [hall.ending.given(marked) for marked in hall.known.marked(hall.called)]
        holders = Counter(layout[cell] for layout, rest in zip(layouts, rests) for cell in cells_of(rest.cells))
        self.most_together = max(holders.values())
        by_pool = [sorted(ball for ball in holders if game.band_of(ball) in pool) for pool in band_pools]
        cell_of = {ball: cell for cell, ball in enumerate(chain(*by_pool))}
        self._groups = [[cell_of[ball] for ball in balls] for balls in by_pool]
        self._patterns = [
            rest.moved({cell: cell_of[layout[cell]] for cell in cells_of(rest.cells)})
            for layout, rest in zip(layouts, rests)
        ]
        lefts = [sum(game.bands[band] - hall.called_counts[band] for band in pool) for pool in band_pools]
        self.bands = tuple(Band(left, len(group)) for left, group in zip(lefts, self._groups))
        self._shape = tuple(band.slots + 1 for band in self.bands)
        self._words = len(cell_of) // 64 + 1
        if prod(self._shape) > MAX_ENTRIES:
            raise LimitError(_TOO_MANY)

    @cached_property
    def tally(self) -> Tally:
        if len(self._patterns) == 1:
            [pattern], groups = self._patterns, self._groups
            wins = np.array(card_wins(pattern, groups[0]), object) if len(groups) == 1 else grid_wins(pattern, groups)
            return Tally(self.bands, wins)
        coefficients = np.zeros(prod(self._shape))
        for signs, places, _ in self._products(depth=1):
            coefficients -= np.bincount(places, signs, len(coefficients))
        coefficients[0] += 1  # having won is 1 less the product of each card's not having won
        return Tally(self.bands, _markings(coefficients.reshape(self._shape)))

    @cached_property
    def _weighed(self) -> Array:
        """[h - 1, band, profile]: the signed count of numbers in that band that at least h cards' unions hold."""
        if self.most_together > MAX_TOGETHER:
            raise LimitError(_TOO_MANY)
        weighed = np.zeros((self.most_together, len(self.bands), prod(self._shape)))
        for signs, places, held in self._products(depth=self.most_together):
            for h, band in product(range(self.most_together), range(len(self.bands))):
                weighed[h, band] += np.bincount(places, signs * self._count(held[h], band), weighed.shape[2])
        return weighed

    def together(self, band: int) -> dict[str, Array]:
        """Live markings with a number of this band that would complete some cards, by how many it completes.

        Let z mark each completed card. A card's factor is then its "live after the ball" plus z times its gain,
        in which each union that holds the ball counts 1 - z. So j cards are completed in (-1)^j C(h, j) of a term
        whose unions hold the ball h times.
        """
        pivots, levels = {}, range(1, self.most_together + 1)
        for j in levels:
            signed = (-1) ** j * sum(comb(h - 1, j - 1) * self._weighed[h - 1, band] for h in levels[j - 1 :])
            without_the_ball = np.delete(np.reshape(signed, self._shape), 0, axis=band)
            pivots[completing(j)] = _markings(without_the_ball)
        return pivots

    def _count(self, masks: Array, band: int) -> Array:
        """How many numbers of a band each mask, as [word, mask], holds."""
        own = self._as_words([sum(1 << cell for cell in self._groups[band])])
        return sum(
            (np.bitwise_count(words & mask) for words, mask in zip(masks, own) if mask),
            np.zeros(masks.shape[1], np.intp),
        )

    def _as_words(self, masks: Iterable[int]) -> Array:
        packed = b"".join(mask.to_bytes(8 * self._words, "little") for mask in masks)
        return np.frombuffer(packed, "<u8").reshape(-1, self._words).T

    @cached_property
    def _expansions(self) -> list[tuple[Array, Array]]:
        """For each card, its not having won as a signed sum over unions of its shapes: the signs, and the unions."""
        expansions, terms = [], 1
        for pattern in self._patterns:
            unions = Unions(_MOST_WORK, _TOO_MANY)
            signed = unions.none_of(unions.shapes(pattern))
            if (terms := terms * len(signed)) > MAX_UNIONS // self._words:
                raise LimitError(_TOO_MANY)
            expansions.append((np.array(list(signed.values()), float), self._as_words(signed)))
        return expansions

    def _products(self, depth: int) -> Iterator[tuple[Array, Array, list[Array]]]:
        """The cards' product in blocks of terms: signs, places in the tally, and numbers held by 1, 2, ... cards."""

        def extended(signs: Array, held: list[Array], card: int) -> Iterator[tuple[Array, list[Array]]]:
            if card == len(self._expansions):
                yield signs, held
                return
            own_signs, unions = self._expansions[card]
            step = max(1, _BLOCK // len(own_signs))
            for start in range(0, len(signs), step):
                old = [masks[:, start : start + step, None] for masks in held]
                new = [old[0] | unions[:, None], *(at | (below & unions[:, None]) for below, at in pairwise(old))]
                both = np.outer(signs[start : start + step], own_signs).ravel()
                yield from extended(both, [masks.reshape(self._words, -1) for masks in new], card + 1)

        for signs, held in extended(np.ones(1), [self._as_words([0])] * depth, 0):
            profile = [self._count(held[0], band) for band in range(len(self.bands))]
            yield signs, np.ravel_multi_index(profile, self._shape), held


def completing(cards: int) -> str:
    """The name of the part in which a ball completes so many printed cards."""
    return f"{cards} at once"


def _markings(coefficients: Array) -> Array:
    """From signed counts of unions by their numbers in each band, to counts of markings: j numbers lie in C(m-j, k-j).

    The counts may pass 2^53, and are then put together from both ends.
    """

    def spread(values: Array, kind: Any) -> Array:
        values = values.astype(np.int64).astype(kind)
        for length in coefficients.shape:
            ways = [[comb(length - 1 - j, k - j) if k >= j else 0 for k in range(length)] for j in range(length)]
            values = np.tensordot(values, np.array(ways, kind).reshape(length, length), (0, 0))
        return values

    if coefficients.ndim == 1:
        return spread(coefficients, object)
    most = float(np.abs(coefficients).sum()) * prod(
        comb(m, m // 2) for m in (max(n - 1, 0) for n in coefficients.shape)
    )
    if most > _MAX_COUNT or max(coefficients.shape) > 64:
        raise LimitError(_TOO_MANY)
    near = spread(coefficients, float)
    if most * max(coefficients.shape) < 2**53:
        return near
    return from_both_ends(near, spread(coefficients, np.uint64))


@lru_cache(maxsize=4)
def _pooled(hall: Hall) -> Pooled:
    cards = PrintedCards(hall, [range(len(hall.game.bands))])
    together = cache(lambda: {name: counts.tolist() for name, counts in cards.together(0).items()})
    return Pooled(cards.tally.wins.tolist(), together, cards.bands[0].size, start=len(hall.called))


def pooled_cards(hall: Hall) -> Pooled:
    """The chances of the printed cards where bands do not matter."""
    return _pooled(replace(hall, cards=1, none_by=0))


def most_together(hall: Hall) -> int:
    """The most printed cards that one ball could complete."""
    return PrintedCards(hall, [range(len(hall.game.bands))]).most_together
