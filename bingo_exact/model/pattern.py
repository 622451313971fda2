"""A pattern: a condition on which cells of a layout are marked, that stays true as more are."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, reduce
from itertools import combinations
from math import comb
from operator import or_
from typing import NamedTuple

from .game import cells_of

_FULL_TICKET: dict[object, str] = {"keno": "every spot", "lotto": "every number"}  # these have no full house


class Quota(NamedTuple):
    """A way to win that has too many shapes to list: any `need` of the cells of `pool`, and all those of `shape`."""

    need: int
    pool: int
    shape: int = 0

    @property
    def fewest(self) -> int:
        """The number of marks that it takes."""
        return self.need + self.shape.bit_count()

    @property
    def choices(self) -> int:
        return comb(self.pool.bit_count(), self.need)

    def with_shape(self, shape: int) -> "Quota":
        """This, and all of a shape too. The shape's cells count towards the quota."""
        return Quota(self.need - (self.pool & shape).bit_count(), self.pool & ~shape, self.shape | shape)

    def listed(self) -> list[int]:
        """Its shapes."""
        return [self.shape | sum(chosen) for chosen in combinations([1 << c for c in cells_of(self.pool)], self.need)]


def count_shapes(ways: Iterable[int | Quota]) -> int:
    """One that two of the ways share counts twice."""
    return sum(1 if isinstance(way, int) else way.choices for way in ways)


def list_shapes(ways: Iterable[int | Quota]) -> list[int]:
    return [shape for way in ways for shape in ([way] if isinstance(way, int) else way.listed())]


@dataclass(frozen=True)
class Pattern:
    """It is made when any one of its shapes is all marked, or any one of its quotas is met. Cells are bits of a mask.

    >>> two_of_three = Pattern.of("", [Quota(2, 0b111)])
    >>> two_of_three.holds(0b101), two_of_three.holds(0b100), two_of_three.given(marked=0b100, missed=0b010).shapes
    (True, False, (1,))
    """

    text: str = field(compare=False)
    shapes: tuple[int, ...]  # free cells left out, none inside another, the smallest first
    quotas: tuple[Quota, ...] = ()
    game: str = field(default="", compare=False)  # the name of the game that it was read for, whose words it is said in

    @classmethod
    def of(cls, text: str, ways: Iterable[int | Quota]) -> "Pattern":
        """The pattern with these ways to win, in its simplest form."""
        shapes, quotas = [], set()
        for way in ways:
            if isinstance(way, int):
                shapes.append(way)
            elif way.need <= 0:
                shapes.append(way.shape)
            elif way.need == way.pool.bit_count():
                shapes.append(way.shape | way.pool)
            elif way.need < way.pool.bit_count():
                quotas.add(way)
        return cls(text, (0,)) if 0 in shapes else cls(text, minimal(shapes), tuple(sorted(quotas)))

    @property
    def spoken(self) -> str:
        return spoken(self.text, self.game)

    @property
    def quoted(self) -> str:
        """Its name in a sentence."""
        return f"“{self.spoken}”"

    @property
    def ways(self) -> tuple[int | Quota, ...]:
        return self.shapes + self.quotas

    @cached_property
    def cells(self) -> int:
        """The cells that matter."""
        return reduce(or_, [*self.shapes, *(quota.pool | quota.shape for quota in self.quotas)], 0)

    @property
    def fewest(self) -> int:
        """The fewest marks that make it."""
        return min([*map(int.bit_count, self.shapes[:1]), *(quota.fewest for quota in self.quotas)])

    @property
    def is_one_shape(self) -> bool:
        return len(self.shapes) == 1 and not self.quotas

    @property
    def shape_count(self) -> int:
        return count_shapes(self.ways)

    def listed(self) -> tuple[int, ...]:
        """All its shapes, those of its quotas included."""
        return minimal(list_shapes(self.ways))

    def only_counts(self, cells: int) -> bool:
        """Whether all that matters is how many of these cells are marked, and not which."""
        return all(shape == cells for shape in self.shapes) and all(quota.pool == cells for quota in self.quotas)

    def holds(self, marked: int) -> bool:
        return any(not shape & ~marked for shape in self.shapes) or any(
            not shape & ~marked and (pool & marked).bit_count() >= need for need, pool, shape in self.quotas
        )

    def includes(self, other: "Pattern") -> bool:
        """Whether it is plain that a card with this pattern has the other too."""

        def always(quota: Quota) -> bool:
            return other.holds(quota.shape) or any(
                not rival.shape & ~quota.shape
                and quota.need - (quota.pool & ~rival.pool).bit_count() + (quota.shape & rival.pool).bit_count()
                >= rival.need
                for rival in other.quotas
            )

        return all(map(other.holds, self.shapes)) and all(map(always, self.quotas))

    def given(self, marked: int = 0, missed: int = 0) -> "Pattern":
        """What the other cells must do, once some are known to be marked and some not to be."""
        open_cells = ~(marked | missed)
        shapes = [shape & open_cells for shape in self.shapes if not shape & missed]
        quotas = [
            Quota(need - (pool & marked).bit_count(), pool & open_cells, shape & open_cells)
            for need, pool, shape in self.quotas
            if not shape & missed
        ]
        return Pattern.of(self.text, [*shapes, *quotas])

    def moved(self, places: Mapping[int, int]) -> "Pattern":
        """The same pattern with some cells in other places, no two in the same one."""

        def move(mask: int) -> int:
            return sum(1 << places.get(cell, cell) for cell in cells_of(mask))

        quotas = [Quota(need, move(pool), move(shape)) for need, pool, shape in self.quotas]
        return Pattern.of(self.text, [*map(move, self.shapes), *quotas])

    def __or__(self, other: "Pattern") -> "Pattern":
        return Pattern.of(f"{self.text} or {other.text}", self.ways + other.ways)


def spoken(text: str, game: object = None) -> str:
    """A pattern's text as people say it, in the game of this name.

    >>> spoken("letter-n or two-lines"), spoken("full"), spoken("Full card"), spoken("full", "keno")
    ('letter N or two lines', 'full house', 'Full card', 'every spot')
    """
    words = re.sub(r"\bletter-([a-z])\b", lambda letter: f"letter {letter[1].upper()}", text)
    full = _FULL_TICKET.get(game, "full house")
    words = re.sub(r"\bfull([- ]house)?\b(?![- ](?:card|cover))", full, words)
    return re.sub(r"(?<=[a-z])-(?=[a-z])", " ", words)


def with_article(name: str) -> str:
    """A pattern's spoken name, as something that a card makes.

    >>> [with_article(name) for name in ("line", "arrow", "plus", "two lines", "every spot", "any line")]
    ['a line', 'an arrow', 'a plus', 'two lines', 'every spot', 'any line']
    """
    is_plural = name.endswith("s") and not name.endswith(("ss", "us"))
    is_counted = re.match(r"\d|(one|two|three|any|every|early) ", name)
    return name if is_plural or is_counted or " and " in name else f"{'an' if name[0] in 'aeiou' else 'a'} {name}"


def minimal(shapes: Iterable[int]) -> tuple[int, ...]:
    """The shapes that hold no other shape.

    >>> minimal([0b011, 0b111, 0b100])
    (4, 3)
    """
    ordered = sorted(set(shapes), key=lambda shape: (shape.bit_count(), shape))
    if len(ordered) <= 40:
        return tuple(s for i, s in enumerate(ordered) if all(other & ~s for other in ordered[:i]))
    kept: list[int] = []
    users = dict.fromkeys(cells_of(reduce(or_, ordered)), 0)  # for each cell, a bit for each kept shape that has it
    for shape in ordered:
        reach_outside = reduce(or_, [own for cell, own in users.items() if not shape >> cell & 1], 0)
        if reach_outside.bit_count() == len(kept):
            for cell in cells_of(shape):
                users[cell] |= 1 << len(kept)
            kept.append(shape)
    return tuple(kept)
