"""Splits a simulation into blocks of games, and plays one block."""

import math
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ..errors import BingoError, LimitError
from ..model.dealing import Array, Rules, strip_size
from ..model.game import cells_of
from ..model.pattern import needs
from ..model.question import Hall

MAX_BALLS = 60_000
MAX_CARDS = 10**7
MAX_WORK = 10**14
_BLOCK_WORK = 2 * 10**8
_BLOCK_GAMES = 1 << 16
_LANES = 256


class Ending(NamedTuple):
    """How a game ended."""

    call: int
    winners: int  # 0 in a race, and with infinitely many cards
    outcome: str  # first, second or tie


@dataclass(frozen=True)
class Setup:
    hall: Hall
    sorted: bool = False
    strips: bool = False
    held: Array | None = field(default=None, compare=False)  # a fixed set of cards

    def __post_init__(self) -> None:
        hall, game = self.hall, self.hall.game
        if hall.cards == math.inf:
            if self.sorted or self.strips or hall.model != "dealt":
                raise BingoError("--cards inf plays every possible card; it takes no other way of dealing or model")
        elif game.unlimited:
            raise BingoError("--numbers inf can be played only with --cards inf; give a large number instead")
        elif hall.cards > MAX_CARDS:
            raise LimitError(f"the sampler deals at most {MAX_CARDS:,} cards a game; --cards inf plays the limit")
        if sum(game.bands) > MAX_BALLS:
            raise LimitError(f"the sampler plays at most {MAX_BALLS:,} balls")
        if self.strips:
            strip_size(game)

    @property
    def _printed(self) -> bool:
        return bool(self.hall.game.per_row or self.sorted or self.held is not None)

    @property
    def work(self) -> int:
        """The rough cost of one game, in units of about a nanosecond."""
        hall, balls = self.hall, sum(self.hall.game.bands)
        if hall.cards == math.inf:
            return min(balls, 30) * (8 + 2 * sum(len(needs(hall.game, pattern)) for pattern in hall.patterns))
        looks = sum(shape.bit_count() for pattern in hall.patterns for shape in pattern.shapes)
        dealing = len(hall.game.cell_bands) + balls * (hall.model != "dealt")
        if self._printed:
            return 5 * balls + int(hall.cards) * (looks + dealing * (0 if self.held is not None else 20))
        return 2 * balls + int(hall.cards) * (looks // 16 + 2 * dealing)

    def blocks(self, games: int) -> tuple[int, range]:
        """The size of a block and the first game of each. They do not depend on who plays them."""
        if games * self.work > MAX_WORK:
            raise LimitError(f"this hall can be played at most {MAX_WORK // self.work:,} times; ask for fewer --games")
        size = min(_BLOCK_GAMES, max(1, _BLOCK_WORK // self.work))
        if not self._printed and self.hall.cards < math.inf:
            size = -(-size // _LANES) * _LANES
        return size, range(0, games, size)


def play_block(setup: Setup, seed: int, first: int, games: int) -> Counter[Ending]:
    """Play the block that starts at game `first`, with a random stream of its own."""
    from . import kernels

    hall, game = setup.hall, setup.hall.game
    stream = np.random.SeedSequence(seed, spawn_key=(first,))
    random, ends = np.random.Generator(np.random.SFC64(stream)), np.empty((3, games), np.int64)
    if hall.cards == math.inf:
        wants = [sorted(needs(game, pattern)) for pattern in hall.patterns]
        kernels.play_endless(random, np.array(game.bands), game.unlimited, np.concatenate(wants), len(wants[0]), ends)
    else:
        shapes = [cells_of(shape) for pattern in hall.patterns for shape in pattern.shapes]
        cells, stops = np.concatenate(shapes), np.cumsum([len(shape) for shape in shapes])
        common = (Rules.of(game), cells, stops, len(hall.pattern.shapes), hall.cards, hall.model != "dealt")
        if setup._printed:
            kind = "fixed" if setup.held is not None else "strips" if setup.strips else "single"
            blank = np.zeros((strip_size(game) if setup.strips else 1, len(game.cell_bands)), np.int64)
            held = blank if setup.held is None else np.require(setup.held, requirements="W")
            kernels.play_printed(random, *common, kind, setup.sorted or setup.strips, held, ends)
        else:
            deck = np.empty(game.balls * kernels.LANES, np.uint8 if game.balls < 256 else np.uint16)
            kernels.play_dealt(stream.generate_state(4 * kernels.LANES), *common, deck, ends)
    call, winners, rival = ends
    if hall.against is None:
        keys, counts = np.unique(call << 32 | winners, return_counts=True)
        return Counter(
            {Ending(key >> 32, key & 0xFFFFFFFF, "first"): n for key, n in zip(keys.tolist(), counts.tolist())}
        )
    keys, counts = np.unique(3 * np.minimum(call, rival) + np.sign(call - rival) + 1, return_counts=True)
    outcomes = ("first", "tie", "second")
    return Counter({Ending(key // 3, 0, outcomes[key % 3]): n for key, n in zip(keys.tolist(), counts.tolist())})
