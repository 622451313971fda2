"""The games that exercises are asked of: the user's own, or one drawn at random."""

import math
import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import reduce
from itertools import combinations
from operator import or_
from typing import Any, TypeVar

from ...arithmetic.value import Value
from ...errors import BingoError
from ...exact.plan import answer
from ...model.pattern import Pattern
from ...model.question import Question
from ...output.blocks import Block, Picture
from ...output.gallery import LARGEST_DRAWN, SHAPES_DRAWN, picture
from ...reading.halls import read_hall
from ...reading.questions import read_question

Fields = dict[str, Any]
Choice = TypeVar("Choice")

_GAMES = ("us75", "bingo30", "bingo80", "uk90", "loteria")
_ROWS = ("top-row", "middle-row", "bottom-row")
_SHAPES = (*_ROWS, "left-column", "right-column", "falling-diagonal", "corners", "letter-x", "letter-t", "letter-l")
_MOST_NEEDED = 8  # marks, as each makes a term


class UnsuitedError(Exception):
    """A kind of exercise cannot be asked of this game or pattern."""


class Setting:
    """A game, with the sentence that tells a student about it. It has `balls` in all, and a card has `numbers`."""

    def __init__(self, words: Fields, description: str = "", rule: str = "") -> None:
        """The `rule` is said only once on a sheet."""
        self._words, self.hall = words, read_hall(words)
        self.game = game = self.hall.game
        self.numbers, self.card = game.numbered.bit_count(), game.card_word
        self.things = "pictures" if game.name == "loteria" else "words" if game.name == "words" else "numbers"
        self.description, self.rule = description or self._usual_description(), rule
        self.title = game.title.replace("inf numbers", "endless numbers") if game.unlimited else game.title

    def _usual_description(self) -> str:
        free = " It also has a free cell, which needs no call and is not counted as a mark." * bool(self.game.free)
        drawn = f" The game ends after {self.last_call:,} calls." * self.hall.stops_early
        rows = f", in {self.game.rows} rows of {self.game.per_row}" * bool(self.game.per_row)
        return f"A {self.card} holds {self.numbers} of the {self.balls:,} {self.things}{rows}.{free}{drawn}"

    @property
    def balls(self) -> int:
        return self.game.balls

    @property
    def last_call(self) -> int:
        return self.game.draws or self.game.balls

    def question(self, **words: Any) -> Question:
        return read_question(self._words | words)

    def value(self, **words: Any) -> Value:
        return answer(self.question(**words))

    def pattern(self, given: Any) -> Pattern:
        return read_hall(self._words | {"pattern": given}).pattern

    def all_out_by(self, j: int, t: int) -> str:
        """The arithmetic of the chance that j given balls are all among t calls."""
        return f"C({t}, {j})/C({self.balls}, {j})"

    def last_out_on(self, j: int, t: int) -> str:
        """And of the chance that the last of them comes on call t."""
        return f"C({t - 1}, {j - 1})/C({self.balls}, {j})"

    def name_of(self, shape: Pattern) -> str:
        return f"the {self.card}" if shape.cells == self.game.numbered else shape.quoted

    def pictures(self, *patterns: Pattern) -> list[Block]:
        """Their shapes side by side. A keno ticket has no layout to draw."""
        tiles = [picture(self.game, way, with_blanks=False) for pattern in patterns for way in pattern.ways]
        is_drawn = not self.game.draws and self.game.rows * self.game.columns <= LARGEST_DRAWN
        return [Picture(tiles)] if is_drawn and len(tiles) <= SHAPES_DRAWN else []


def two_by_two(s: int) -> Setting:
    """The smallest game whose columns have numbers of their own: s each."""
    description = f"The left column draws from the numbers 1–{s}, and the right one from {s + 1}–{2 * s}."
    rule = "A 2×2 card holds two of each column's own numbers, chosen at random and in either order."
    return Setting({"game": "square", "size": 2, "numbers": s, "pattern": "top-row"}, description, rule)


def one_pool(balls: int, numbers: int) -> Setting:
    title = f"A game of {balls} balls"
    return Setting({"game": {"title": title, "bands": [balls], "rows": 1, "columns": numbers}, "pattern": "full"})


def every_card(d: int, s: float) -> Setting:
    endless = " There are so many numbers that each call picks a column at random." * (s == math.inf)
    rule = (
        "Where every possible card is in play, each column draws from numbers of its own. Some card then has a row as "
        "soon as every column has had a call, and a column as soon as one has had as many calls as it has cells. "
        "Either ends the game, unless the question says otherwise."
    )
    words = {"game": "square", "size": d, "numbers": s, "cards": math.inf}
    return Setting(words, f"Every possible card is in play.{endless}", rule)


class Chooser:
    """Makes an exercise's random choices, within the game and the pattern that the user gave."""

    def __init__(self, rng: random.Random, game: Fields, pattern: Any = None) -> None:
        self.rng, self._game, self._pattern = rng, game, pattern

    @property
    def has_pattern(self) -> bool:
        return self._pattern is not None

    def number(self, least: int, most: int) -> int:
        if most < least:
            raise UnsuitedError
        return self.rng.randint(least, most)

    def setting(self, usual: Sequence[str] = _GAMES) -> Setting:
        """A pattern that is given without a game is one of 75-ball bingo."""
        return Setting(self._game or {"game": "us75" if self._pattern else self.rng.choice(usual)})

    def played_out(self, usual: Sequence[str] = _GAMES) -> Setting:
        """A game that has a length, which keno has not."""
        if (setting := self.setting(usual)).hall.stops_early:
            raise UnsuitedError
        return setting

    def late_call(self, setting: Setting, pattern: Pattern) -> int:
        """One by which the pattern has a fair chance and is not certain; or the end of a draw."""
        if setting.hall.stops_early:
            return self.number(max(setting.last_call, pattern.fewest), setting.last_call)
        return self.number(max(pattern.fewest + 1, setting.balls // 2), setting.balls - 2)

    def _single_shapes(self, setting: Setting) -> Iterator[Pattern]:
        game, seen = setting.game, set[Pattern]()
        for name in ("full",) if game.draws else _ROWS if game.per_row else _SHAPES:
            with suppress(BingoError):
                if (pattern := setting.pattern(name)).is_one_shape and pattern.fewest > 1 and pattern not in seen:
                    seen.add(pattern)
                    yield pattern

    def _one_of(self, choices: Sequence[Choice]) -> Choice:
        if not choices:
            raise UnsuitedError
        return self.rng.choice(choices)

    def shape(self, setting: Setting) -> Pattern:
        """A pattern that is one set of cells."""
        choices = [setting.pattern(self._pattern)] if self._pattern else list(self._single_shapes(setting))
        return self._one_of([pattern for pattern in choices if pattern.is_one_shape])

    def marks_needed(self, setting: Setting) -> int:
        """For a pattern that is any so many marks."""
        pattern = setting.pattern(self._pattern or "2 marks")
        is_a_count = bool(pattern.quotas) and pattern.only_counts(setting.game.numbered)
        return self._one_of([pattern.fewest] * (is_a_count and pattern.fewest <= _MOST_NEEDED))

    def several_ways(self, setting: Setting) -> Pattern:
        """A pattern that any of several shapes makes."""
        names = [self._pattern] if self._pattern else [] if setting.game.draws else ["row", setting.game.pattern]
        return self._one_of([pattern for pattern in map(setting.pattern, names) if len(pattern.shapes) > 1])

    def shapes(self, setting: Setting, count: int, overlapping: bool) -> tuple[Pattern, ...]:
        """So many shapes, none of which lies within the others. Either some share a cell, or none do."""

        def suits(group: Sequence[Pattern]) -> bool:
            shared = reduce(or_, (one.cells & other.cells for one, other in combinations(group, 2)))
            return all(each.cells & ~shared for each in group) and bool(shared) == overlapping

        return self._one_of(list(filter(suits, combinations(self._single_shapes(setting), count))))
