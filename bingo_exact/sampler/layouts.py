"""Every way to place a ticket's blanks, as a table to draw from."""

from functools import cached_property, lru_cache, reduce
from itertools import combinations

import numpy as np

from ..model.game import Game
from .draws import Array, Random


class Layouts:
    def __init__(self, game: Game) -> None:
        self._game = game
        self.row_choices = np.array(list(combinations(range(game.columns), game.width)))  # the columns that a row fills
        masks = (1 << self.row_choices).sum(axis=1).astype(np.uint16)
        covered = reduce(np.bitwise_or.outer, [masks] * game.rows)
        self.choices = np.array(np.nonzero(covered == (1 << game.columns) - 1), np.uint8)  # [row, layout]
        self._masks = masks[self.choices]

    def __len__(self) -> int:
        return self.choices.shape[1]

    def filled(self, layouts: Array) -> Array:
        """[row, column, case]: 1 where these layouts have a number."""
        columns = np.arange(self._game.columns, dtype=np.uint16)[:, None]
        return (self._masks.take(layouts, axis=1)[:, None] >> columns).astype(np.uint8) & 1

    def codes(self, cells: int) -> Array:
        """For each layout, how many of these cells it puts in each column, as the digits of one number."""
        game, codes = self._game, np.zeros(len(self), np.int64)
        for row, choice in enumerate(self.choices):
            places = [place for place in range(game.width) if cells >> row * game.width + place & 1]
            codes += ((game.rows + 1) ** self.row_choices[:, places]).sum(axis=1)[choice]
        return codes

    def digits(self, code: int) -> tuple[int, ...]:
        base = self._game.rows + 1
        return tuple(code // base**column % base for column in range(self._game.columns))

    @cached_property
    def _by_heights(self) -> tuple[Array, Array]:
        codes = self.codes(self._game.numbered)
        return np.argsort(codes, kind="stable"), np.concatenate([[0], np.cumsum(np.bincount(codes))])

    def with_heights(self, random: Random, heights: Array) -> Array:
        """For each case of [column, case], a layout with so many numbers in each column, uniformly."""
        order, starts = self._by_heights
        codes = sum(height.astype(np.intp) * (self._game.rows + 1) ** column for column, height in enumerate(heights))
        return order[random.integers(starts[codes], starts[codes + 1])]


layouts_of = lru_cache(maxsize=2)(Layouts)
