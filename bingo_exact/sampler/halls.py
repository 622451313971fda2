"""Plays a finite hall, many games side by side and a batch of cards at a time."""

import math
from functools import cache

import numpy as np

from ..model.dealing import strip_size
from ..model.game import cells_of
from . import deals
from .draws import Array, Random, arrangements, kind_for
from .setup import Setup
from .timing import Marked, earliest, made_on

BATCH_BYTES = 1 << 24
_BATCH = 250_000  # cards handled at once, over all their games: enough to hide Python's overhead


class _Games:
    """Some games of one hall. `made` deals some of their cards, and gives [card, game] for each pattern: its call."""

    def __init__(self, random: Random, setup: Setup, count: int) -> None:
        self.random, self.setup, self.hall, self.count = random, setup, setup.hall, count

    def made(self, cards: range, so_far: Array) -> list[Array]:
        """Each card hears an order of its own, in which only the places of its own numbers matter."""
        cells = cells_of(self.hall.cells)
        places = arrangements(self.random, self.hall.game.balls, len(cells), len(cards) * self.count) + 1
        return self._made(dict(zip(cells, places.reshape(-1, len(cards), self.count))).__getitem__)

    def _made(self, marked: Marked) -> list[Array]:
        once = cache(marked)
        return [made_on(pattern, once) for pattern in self.hall.patterns]


class _OneOrder(_Games):
    """All the cards of a game hear the same balls."""

    def __init__(self, random: Random, setup: Setup, count: int) -> None:
        super().__init__(random, setup, count)
        balls = self.hall.game.balls
        self.calls = np.zeros((balls + 1, count), kind_for(balls + 1))  # [ball, game]; ball 0 stands for a free cell
        np.add(arrangements(random, balls, balls, count), 1, out=self.calls[1:], dtype=self.calls.dtype)

    def made(self, cards: range, so_far: Array) -> list[Array]:
        if (held := self.setup.held) is not None:
            return self._made(lambda cell: self.calls.take(held[cell, cards.start : cards.stop], axis=0))
        balls, games = self.dealt(len(cards)), np.arange(self.count, dtype=np.uint32)
        return self._made(lambda cell: self.call_of(balls[cell], games))

    def call_of(self, balls: Array, games: Array) -> Array:
        places = np.multiply(balls, self.count, dtype=np.uint32)
        places += games
        return self.calls.take(places, mode="clip")  # all are in range, and clipping is quicker than checking

    def dealt(self, cards: int) -> Array:
        """[cell, card, game]: the balls on so many fresh cards in each game."""
        game = self.hall.game
        if not self.setup.strips:
            balls = deals.single_cards(self.random, game, cards * self.count, self.setup.sorted, self.hall.cells)
            return balls.reshape(-1, cards, self.count)
        tickets = strip_size(game)
        strips = math.ceil(cards / tickets)
        balls = deals.strips(self.random, game, strips * self.count).reshape(-1, tickets, strips, self.count)
        return balls.swapaxes(1, 2).reshape(-1, strips * tickets, self.count)[:, :cards]


class _Screened(_OneOrder):
    """Looking up a ball's call is most of the work, so do it only for the few cards that equal the best so far.

    An unsorted card favours no number, so each band's balls may be renumbered in the order of their calls.
    One comparison then says whether a cell is marked in time.
    """

    def __init__(self, random: Random, setup: Setup, count: int) -> None:
        super().__init__(random, setup, count)
        game = self.hall.game
        self._bands = [self.calls[start + 1 : start + size + 1] for start, size in zip(game.starts, game.bands)]
        for band in self._bands:
            band[:] = earliest(band, len(band))

    def made(self, cards: range, so_far: Array) -> list[Array]:
        if not cards.start:
            return super().made(cards, so_far)
        game, kind, balls = self.hall.game, self.calls.dtype, self.dealt(len(cards))
        last_out = [(band <= so_far).sum(axis=0, dtype=kind) + start for band, start in zip(self._bands, game.starts)]
        is_late = cache(lambda cell: balls[cell] > last_out[game.cell_bands[cell]])
        in_time = (~made_on(self.hall.ending, is_late)).ravel().nonzero()[0]  # False stands for the earlier call
        games = (in_time % self.count).astype(np.uint32)
        made = np.full((len(self.hall.patterns), balls[0].size), game.balls + 1, kind)
        made[:, in_time] = self._made(lambda cell: self.call_of(balls[cell].take(in_time), games))
        return list(made.reshape(-1, len(cards), self.count))


def _way_to_play(setup: Setup) -> type[_Games]:
    hall, game = setup.hall, setup.hall.game
    unsorted = not (setup.sorted or setup.strips or setup.held is not None)
    # With one pool, renumbering the balls in the order of their calls leaves nothing to shuffle.
    if hall.model != "dealt" or hall.cards == 1 or (unsorted and len(game.bands) == 1):
        return _Games
    worth_sorting = hall.cards > max(game.bands)
    return _Screened if unsorted and not game.per_row and worth_sorting else _OneOrder


def play_hall(random: Random, setup: Setup, count: int) -> list[Array]:
    """For each game: how many cards are first to make the hall's own pattern, then the call that makes each pattern.

    In a race, the loser's call is only known to be the later.
    """
    hall, cards, games = setup.hall, int(setup.hall.cards), _way_to_play(setup)(random, setup, count)
    batch = min(_BATCH, BATCH_BYTES // (len(hall.game.cell_bands) if isinstance(games, _OneOrder) else hall.game.balls))
    unit = strip_size(hall.game) if setup.strips else 1
    at_once = math.ceil(cards / math.ceil(cards * count / batch) / unit) * unit
    firsts = np.full((len(hall.patterns), count), hall.game.balls, kind_for(hall.game.balls + 1))
    winners = np.zeros(count, kind_for(cards))
    for start in range(0, cards, at_once):
        made = games.made(range(start, min(start + at_once, cards)), so_far=firsts.min(axis=0))
        before, firsts = firsts, np.minimum(firsts, [each.min(axis=0) for each in made])
        winners *= firsts[0] == before[0]
        winners += (made[0] == firsts[0]).view(np.uint8).sum(axis=0, dtype=winners.dtype)
    return [winners, *firsts]
