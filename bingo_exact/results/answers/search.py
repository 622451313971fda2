"""Finds where a quantity crosses a target, as one whole word of its question varies."""

import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any

from ...arithmetic.value import Value
from ...errors import BingoError, ImpossibleError, LimitError, as_given, option
from ...exact.card.chances import MAX_BALLS
from ...exact.plan import WorkPlan, answer
from ...model.hall import MAX_CARDS
from ...model.quantity import Subject
from ...model.question import Question
from ...progress import progress_bar
from ...reading.questions import read_question
from ...typed import whole

UNKNOWNS = ("cards", "numbers", "deck", "mine")
SCANNED = {"cards": 200, "numbers": 30, "deck": 200}  # how far to go one by one, unless told
_MOST_SCANNED = 10_000
_MOST_IMPOSSIBLE = 1000  # values tried, besides those short of the call, before the question is taken to fit none
_TIMES = ("by", "mean", "median", "quantile")


def is_monotone(question: Question, unknown: str) -> bool:
    """Whether the quantity is proved to move one way only. Anything else is tried value by value.

    Another card can only end a game sooner, and only harms a rival. More balls can only delay independent cards.
    Neither holds given no win by some call, nor for wider bands in a real hall, where they make columns likelier.
    """
    hall = question.hall
    if unknown == "mine":
        return True
    if hall.none_by > len(hall.called):
        return False
    if unknown == "cards":
        return question.quantity in _TIMES or question.meaning.subject is Subject.PLAYER
    return question.quantity in _TIMES and not (hall.banded or hall.start or hall.known or hall.wild)


class Search:
    def __init__(self, fields: Mapping[str, Any], unknown: str, target: Fraction) -> None:
        self._fields, self.unknown, self.target = fields, unknown, target
        self._found: dict[int, tuple[Question, Value]] = {}
        self.least = self._least()
        question = self.at(self.least)[0]
        is_in_strips = question.hall.strips and unknown in ("cards", "mine")
        self.step = (is_in_strips and question.hall.game.strip_size) or 1  # between the values that make sense
        self.monotone = is_monotone(question, unknown)
        greatest = {"cards": MAX_CARDS, "mine": question.hall.cards, "numbers": MAX_BALLS // question.hall.game.columns}
        self.most = self.on_a_step(int(greatest.get(unknown, MAX_BALLS)))

    def on_a_step(self, count: int) -> int:
        """The greatest value up to this one that makes sense."""
        return count - count % self.step

    def at(self, count: int) -> tuple[Question, Value]:
        if count not in self._found:
            question = read_question({**self._fields, self.unknown: count})
            try:
                self._found[count] = question, answer(question)
            except LimitError as error:
                raise LimitError(f"the search came to {as_given(self.unknown, count)}, where {error}") from None
        return self._found[count]

    def _least(self) -> int:
        """The least value for which the question makes sense."""
        start = 1
        if self.unknown == "cards" and self._fields.get("mine") is not None:
            start = whole(self._fields["mine"], "mine", 1, MAX_CARDS)
        if self.unknown == "cards" and self._fields.get("place") is not None:
            start = max(start, whole(self._fields["place"], "place", 1, MAX_CARDS))
        if self.unknown in ("numbers", "deck") and self._fields.get("called") is not None:
            raise BingoError(f"{option('called')} names balls of one game, so its {self.unknown} cannot vary")
        calls = [
            whole(self._fields[word], "the call", 0, MAX_BALLS)
            for word in ("by", "on", "none_by")
            if word in self._fields
        ]
        reason = None
        for count in range(start, start + _MOST_IMPOSSIBLE + max(calls, default=0)):
            try:
                self.at(count)
            except ImpossibleError as error:
                reason = error
            except LimitError:  # every value within the limits was impossible, which is then the reason to give
                if reason is None:
                    raise
                break
            else:
                return count
        raise ImpossibleError(reason)

    def side(self, count: int) -> int:
        """The sign of the quantity less the target."""
        question, value = self.at(count)
        if question.meaning.is_chance and self.target == 1:  # a certainty is always known exactly
            return 0 if value.enclosure().low == 1 else -1
        if (sign := value.compare(self.target)) is None:
            raise LimitError(
                f"with {as_given(self.unknown, count)} the value is too close to the target to tell which is greater"
            )
        return sign

    def bisect(self) -> int | None:
        """For a monotone quantity: the first value that meets or passes the target."""
        low = high = self.least
        if not (start := self.side(low)):
            return low
        while self.side(high) == start:
            if high == self.most:
                return None
            # Cards cost nothing, so go up fast. More balls cost more.
            low, high = high, min(self.most, max(2 * high, high * high if self.unknown == "cards" else 0))
        while high - low > self.step:
            middle = math.isqrt(low * high) if high > 4 * low else (low + high) // 2
            middle = max(self.on_a_step(middle), low + self.step)
            low, high = (middle, high) if self.side(middle) == start else (low, middle)
        return high

    def scan(self, last: int, progress: bool) -> Iterator[int]:
        """Each value up to the last at which the quantity meets the target or passes it, in either direction."""
        if last - self.least > _MOST_SCANNED:
            raise LimitError(
                f"at most {_MOST_SCANNED:,} values can be tried one by one; set a lower end with {option('up_to', 'N')}"
            )
        WorkPlan([read_question({**self._fields, self.unknown: last})])  # the costliest is refused before any work
        before = None
        with progress_bar(last - self.least + 1, "values", progress) as advance:
            for count in range(self.least, last + 1, self.step):
                side = None
                with suppress(ImpossibleError):
                    side = self.side(count)
                meets, passes = side == 0 != before, {side, before} == {-1, 1}
                if meets or passes:
                    yield count
                before = side
                advance(self.step)
