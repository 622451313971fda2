"""A strip's chance of a full house, for every list of band counts.

Include and exclude over the j tickets that are complete. Each ticket has one number of every column, and perhaps some
*spare* ones. If j tickets have e_c spare numbers in column c between them, all j are complete with chance

    Π over the columns of C(x_c, j + e_c) / C(s_c, j + e_c)

and the chance of each e follows from how `deal_strip` shares the spare numbers out. Columns of one size are alike, so
their counts are listed as multisets. The signs alternate, so the table also keeps the sum of the terms' magnitudes,
which bounds what cancellation costs.

Two tickets of two numbers each, from two columns of two: after one ball from each column, one strip in two has won.

>>> game = Game("", "", bands=(2, 2), rows=1, columns=2, cell_bands=(0, 1), per_row=2)
>>> table = StripTable(game)
>>> table.exactly[table.index([[1], [1]])].tolist(), table.deals
([2], 4)
"""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property, lru_cache, reduce
from itertools import combinations_with_replacement, product
from math import comb, factorial, perm, prod
from typing import Any, NamedTuple

import numpy as np

from ...arithmetic.arrays import Array
from ...errors import LimitError
from ...model.dealing import strip_size
from ...model.game import Game
from ..card.band import as_floats
from .contraction import contract
from .symmetry import prefixes

MAX_STATES = 5_000_000


class Columns(NamedTuple):
    """The columns of one size."""

    size: int
    bands: list[int]

    def codes(self, counts: Any) -> Array:
        """A number for each count. The sum of these over the columns tells one multiset of counts from another."""
        return np.power(len(self.bands) + 1, counts, dtype=np.int64)

    def multisets(self) -> Array:
        """The sums of codes for every multiset of their counts, in rising order."""
        sums = np.zeros(1, np.int64)
        for done in range(len(self.bands)):
            kept = prefixes(self.size + 1, done)
            sums = np.concatenate([sums[:keep] + self.codes(x) for x, keep in enumerate(kept)])
        return sums


class InFloats(NamedTuple):
    won: Array
    magnitudes: Array  # the sum of the magnitudes of its terms; 0 where `won` is exactly 0 or 1


class StripTable:
    def __init__(self, game: Game) -> None:
        self._game, self._tickets = game, strip_size(game)
        by_size = [Columns(size, [b for b, own in enumerate(game.bands) if own == size]) for size in set(game.bands)]
        self.columns = sorted(by_size, key=lambda each: (-len(each.bands), each.size))
        lengths = [comb(each.size + len(each.bands), each.size) for each in self.columns]
        self.size = prod(lengths)
        if self.size > MAX_STATES or any((len(each.bands) + 1) ** (each.size + 1) >= 2**63 for each in self.columns):
            raise LimitError(f"a hall of these strips has {self.size:,} states, past the exact limit")
        self.strides = [prod(lengths[index + 1 :]) for index in range(len(lengths))]
        self.sums = [each.multisets() for each in self.columns]
        self._spare_each = game.rows * game.width - game.columns  # a ticket's spare numbers
        self._spares = [size - self._tickets for size in game.bands]
        self._sharings, self.in_floats = cache(self._count_sharings), cache(self._in_floats)
        self._all_sharings = self._sharings(self._tickets, tuple(sorted(self._spares)))
        self.deals = self._all_sharings * prod(map(factorial, game.bands))
        # Each column has a chance, a product, and a sum over its spares; then the tickets' terms are added.
        self.roundings = game.columns * (max(self._spares) + 3) + self._tickets + 2

    def index(self, counts: Sequence[Any]) -> Array:
        """Where these states are in the table. They are given as a row of counts for each band."""
        sums = (sum(each.codes(counts[band]) for band in each.bands) for each in self.columns)
        return np.sum(
            [known.searchsorted(own) * stride for known, own, stride in zip(self.sums, sums, self.strides)], 0
        )

    @cached_property
    def _one_ticket(self) -> tuple[Array, Array]:
        """Each way for a ticket's spare numbers to lie over the columns, and in how many orders they can come."""
        game = self._game
        every = np.indices((game.rows,) * game.columns).reshape(game.columns, -1).T
        spreads = every[every.sum(axis=1) == self._spare_each]
        factorials = np.array([factorial(count) for count in range(game.rows)])
        return spreads, factorial(self._spare_each) // factorials[spreads].prod(axis=1)

    def _count_sharings(self, tickets: int, spares: tuple[int, ...]) -> int:
        """The orders in which so many tickets can take these numbers of spares from the columns, none overflowing."""
        if not tickets:
            return int(not any(spares))
        spreads, orders = self._one_ticket
        left = np.array(spares) - spreads
        fits = (left.min(axis=1) >= 0) & (left.max(axis=1) <= (tickets - 1) * (self._game.rows - 1))
        left = np.sort(left[fits], axis=1)
        _, firsts, which = np.unique(
            left @ (max(spares) + 1) ** np.arange(len(spares)), return_index=True, return_inverse=True
        )
        ways = np.bincount(which, orders[fits])
        return sum(
            int(count) * self._sharings(tickets - 1, tuple(rest)) for count, rest in zip(ways, left[firsts].tolist())
        )

    def _spare_range(self, columns: Columns, complete: int) -> range:
        """How many spare numbers of one such column the complete tickets can hold."""
        spare, most = columns.size - self._tickets, self._game.rows - 1
        return range(max(0, spare - most * (self._tickets - complete)), min(spare, most * complete) + 1)

    def _weights(self, complete: int) -> Array:
        """By a multiset of e for each size of column: the sharings in which some `complete` tickets hold just those."""
        ranges = (combinations_with_replacement(self._spare_range(c, complete), len(c.bands)) for c in self.columns)
        multisets = list(map(list, ranges))
        spares = [each.size - self._tickets for each in self.columns for _ in each.bands]

        def weight(held: tuple[int, ...]) -> int:
            if sum(held) != complete * self._spare_each:
                return 0
            others = tuple(sorted(spare - own for spare, own in zip(spares, held)))
            sharings = self._sharings(complete, tuple(sorted(held))) * self._sharings(self._tickets - complete, others)
            return comb(self._tickets, complete) * sharings

        return np.array([weight(sum(each, ())) for each in product(*multisets)], object).reshape(
            list(map(len, multisets))
        )

    def _terms(self, dtype: type) -> Iterator[tuple[int, Array]]:
        """Each number of complete tickets' sign and term: in a kind of float, or in `object`s as a number of deals."""

        def converted(wholes: Array, out_of: int) -> Array:
            return wholes if dtype is object else as_floats(wholes, out_of, dtype)

        for complete in range(1, self._tickets + 1):
            values = converted(self._weights(complete), self._all_sharings)
            for each in self.columns:
                needed = [complete + spare for spare in self._spare_range(each, complete)]
                marked = [[perm(x, k) * factorial(each.size - k) for k in needed] for x in range(each.size + 1)]
                chances = converted(np.array(marked, object), factorial(each.size))
                by_spares = values.reshape(comb(len(needed) + len(each.bands) - 1, len(each.bands)), -1)
                by_counts = np.concatenate(list(contract(by_spares, chances, len(each.bands))))
                values = by_counts.reshape(-1, by_spares.shape[1]).T  # which brings the next columns' spares first
            yield (-1) ** (complete + 1), values.ravel()

    def _in_floats(self, dtype: type) -> InFloats:
        won: Array = np.zeros(self.size, dtype)
        magnitudes = np.zeros_like(won)
        for sign, term in self._terms(dtype):
            (np.add if sign > 0 else np.subtract)(won, term, out=won)
            magnitudes += term
        # With fewer balls to come than tickets, some ticket is complete. With more, each ticket may still lack one.
        totals = (
            [
                sum(x)
                for x in sorted(combinations_with_replacement(range(c.size + 1), len(c.bands)), key=lambda x: x[::-1])
            ]
            for c in self.columns
        )
        is_certain = (
            reduce(np.add.outer, (np.array(each, np.int16) for each in totals)).ravel()
            > self._game.balls - self._tickets
        )
        won[is_certain], magnitudes[is_certain] = 1, 0
        return InFloats(won, magnitudes)

    @cached_property
    def exactly(self) -> Array:
        """The number of `deals` that have won."""
        return reduce(np.add, (sign * term for sign, term in self._terms(object)))


strip_table = lru_cache(maxsize=1)(StripTable)
