"""A pattern: the smallest sets of cells that win, any one of which is enough."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, reduce
from itertools import product
from operator import or_

from .game import Game, cells_of


@dataclass(frozen=True)
class Pattern:
    text: str = field(compare=False)
    shapes: tuple[int, ...]  # masks of cells, free cells left out, none inside another

    @cached_property
    def cells(self) -> int:
        """The cells that matter."""
        return reduce(or_, self.shapes)

    def __or__(self, other: "Pattern") -> "Pattern":
        return Pattern(f"{self.text} or {other.text}", minimal(self.shapes + other.shapes))


def minimal(shapes: Iterable[int]) -> tuple[int, ...]:
    """The shapes that hold no other shape.

    >>> minimal([0b011, 0b111, 0b100])
    (4, 3)
    """
    ordered = sorted(set(shapes), key=lambda shape: (shape.bit_count(), shape))
    if len(ordered) <= 40:
        return tuple(s for i, s in enumerate(ordered) if all(other & ~s for other in ordered[:i]))
    everything = reduce(or_, ordered)
    kept: list[int] = []
    users = dict.fromkeys(cells_of(everything), 0)  # for each cell, a bit for each kept shape that has it
    for shape in ordered:
        reach_outside = reduce(or_, (users[cell] for cell in cells_of(everything & ~shape)), 0)
        if reach_outside.bit_count() == len(kept):
            for cell in cells_of(shape):
                users[cell] |= 1 << len(kept)
            kept.append(shape)
    return tuple(kept)


@lru_cache(maxsize=32)
def needs(game: Game, pattern: Pattern) -> frozenset[tuple[int, ...]]:
    """For each way to win, on any card that could be dealt, how many numbers of each band it takes."""
    if not game.per_row:
        return frozenset(tuple((shape & mask).bit_count() for mask in game.band_masks) for shape in pattern.shapes)
    rows = min(len(game.rows_in(shape)) for shape in pattern.shapes)
    spare = (game.rows - rows) * game.per_row  # the other rows must fill the columns that these leave empty
    return frozenset(
        need
        for need in product(range(rows + 1), repeat=game.columns)
        if sum(need) == rows * game.per_row and need.count(0) <= spare
    )
