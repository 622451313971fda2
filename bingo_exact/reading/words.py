"""The types of the keywords that the public functions share. None always stands for the default."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, TypeAlias, TypedDict, TypeVar

from .files import Path

Cells = Collection[Sequence[int]]  # (row, column) pairs, counted from 1
GameWord = Path | Mapping[str, Any] | None  # a preset's name, a file, or a file's keys
PatternWord = str | Cells | Collection[Cells] | None  # text, one shape, or any of several shapes
Count = int | float | str | None  # a whole number, `math.inf` where that is allowed, or text such as "1e6"

Word = TypeVar("Word")
OneOrMore: TypeAlias = Word | Iterable[Word]


class HallWords(TypedDict, total=False):
    game: GameWord
    size: Count
    numbers: Count
    deck: Count
    no_free: bool
    pattern: PatternWord
    cards: Count
    model: str | None
    digits: int | None
    exact: bool
