"""A contest is a race among several patterns. This reads one, and has what its exact and sampled reports share."""

import math
from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from itertools import combinations
from operator import or_
from typing import Any, Generic, TypeVar

from ...errors import BingoError, option, quoted
from ...model.hall import Hall
from ...model.question import Question
from ...output.blocks import Cell, Rows, Table
from ...output.report import Report
from ...reading.halls import read_hall
from ...reading.patterns import pattern_text, read_pattern
from ...reading.questions import ask

HEADINGS = {
    "first": "Games won outright (first)",
    "among": "Games won or tied (among)",
    "holders": "Winning cards a game (holders)",
}
_MOST_PATTERNS = 12

Answer = TypeVar("Answer")


class SeveralPatterns(Report, Generic[Answer]):
    """Each pattern is raced against all the rest, in a hall of its own."""

    def __init__(self, halls: Sequence[Hall]) -> None:
        self._halls = halls
        self._quantities = [name for name in HEADINGS if halls[0].cards < math.inf or name != "holders"]
        self._questions = [Question(hall, quantity) for hall in halls for quantity in self._quantities]
        listed = replace(halls[0].pattern, text=", ".join(hall.pattern.text for hall in halls))
        self._title = replace(halls[0], pattern=listed, against=None).title

    @abstractmethod
    def _answer(self, question: Question) -> Answer: ...

    def _by_pattern(self, quantity: str) -> dict[str, Answer]:
        Question(self._halls[0], quantity).check_has_answer()
        return {hall.pattern.text: self._answer(Question(hall, quantity)) for hall in self._halls}

    @property
    def first(self) -> dict[str, Answer]:
        """The chance that it is made before every other."""
        return self._by_pattern("first")

    @property
    def among(self) -> dict[str, Answer]:
        """The chance that it is made on the call that ends the game."""
        return self._by_pattern("among")

    @property
    def holders(self) -> dict[str, Answer]:
        """The mean number of cards that make it on that call."""
        return self._by_pattern("holders")

    def _table(self, heading: str, cell: Callable[[Question], str | Cell], halls: Iterable[Hall]) -> Table:
        rows: Rows = [[hall.pattern.text, *(cell(Question(hall, name)) for name in self._quantities)] for hall in halls]
        return Table([heading, *(HEADINGS[name] for name in self._quantities)], rows)


def read_contest(fields: Mapping[str, Any], among: Any) -> list[Hall]:
    """A race for each pattern, against all the rest."""
    if misplaced := next((word for word in ("pattern", "against") if fields.get(word) is not None), None):
        raise BingoError(f"{option('among')} lists all the patterns of the race; leave out {option(misplaced)}")
    hall = read_hall(fields)
    ask(hall, "first")  # which refuses a word that no race takes
    items = among if isinstance(among, Iterable) and not isinstance(among, str) else [among]
    parts = [part for item in items for part in (item.split(",") if isinstance(item, str) else [item])]
    patterns = [read_pattern(pattern_text(part, "among", hall.game), hall.game) for part in parts]
    if not 2 <= len(patterns) <= _MOST_PATTERNS:
        raise BingoError(f"{option('among')} takes from 2 to {_MOST_PATTERNS} patterns, such as row,column,diagonal")
    for one, other in combinations(patterns, 2):
        if one == other:
            raise BingoError(f"{quoted(one.text)} and {quoted(other.text)} are the same pattern")
    if hall.known:
        for part in parts:
            read_hall({**fields, "pattern": part})  # a card file may leave open what this pattern needs
    rests = (reduce(or_, (other for other in patterns if other != own)) for own in patterns)
    return [replace(hall, pattern=own, against=rest) for own, rest in zip(patterns, rests)]
