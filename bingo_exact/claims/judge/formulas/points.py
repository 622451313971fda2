"""A question with letters, and the values at which to try them.

A call has finitely many values, so trying them all is a proof. A deck, a side or the cards have no end, so they get a
grid that begins at their smallest values, where formulas most often fail.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from ....arithmetic.value import Value
from ....errors import BingoError, ImpossibleError, LimitError, option, quoted
from ....exact.plan import WorkPlan, all_calls
from ....model.hall import Hall
from ....model.quantity import QUANTITIES, Subject
from ....model.question import Question
from ....reading.letters import check_different
from ....reading.questions import CALL_FIELDS, quantity_of, quantity_or_usual
from ....typed import truth
from ...wording.fields import Fields
from ..answers import Answers, check_complement


class _Grid(NamedTuple):
    meanwhile: int  # its value while those of the words before it are looked for
    further: tuple[int, ...]  # that are tried after its smallest values


# The words of a hall that a letter may stand for, the outermost first.
_OF_A_HALL = {
    "size": _Grid(4, (5, 6)),
    "spots": _Grid(1, (4, 5, 10, 15, 24)),
    "numbers": _Grid(100, (10, 15)),
    "deck": _Grid(1000, (30, 54, 75, 80, 90)),
    "draws": _Grid(1, (6, 10, 20)),
    "cards": _Grid(1000, (10, 100)),
    "mine": _Grid(1, (5,)),
    "place": _Grid(1, ()),
    "none_by": _Grid(1, (10, 30)),
}
_OF_A_QUESTION = (*CALL_FIELDS, "from_call", "k")
_SMALLEST, _SEARCHED = 3, 500  # values of a hall's word; and how far they are looked for
_MOST_VALUES = 200  # of a call or a k, past which it gets a grid too
_MOST_WINNERS = 12
_SECONDS_A_HALL = 3  # past which a hall of the grid is left out
_LETTER = re.compile(r"[^\W\d_](?:_\w{1,9})?|[A-Z]\d{1,4}")  # or a spreadsheet's cell


class Point(NamedTuple):
    letters: dict[str, int]
    question: Question
    true: Value


def letters_of(fields: Fields) -> dict[str, str]:
    """The words that are given as letters, the outermost first, each with its letter."""
    texts = {word: str(fields.get(word, "")).strip() for word in (*_OF_A_HALL, *_OF_A_QUESTION)}
    return {word: text for word, text in texts.items() if _LETTER.fullmatch(text)}


def _thinned(values: Sequence[int], first_possible: int) -> list[int]:
    """The two ends, the middle, and the values around the one at which something first can happen."""
    kept = {*values[:2], values[len(values) // 2], *values[-2:], *range(first_possible - 1, first_possible + 3)}
    return [value for value in sorted(kept) if value in values]


class LetteredQuestion:
    def __init__(self, fields: Fields, answers: Answers) -> None:
        self.letters, self._answers = letters_of(fields), answers
        check_different(self.letters)
        self.fields = fields | self.letters
        if "k" in self.letters and not fields.keys() & {"quantity", *CALL_FIELDS}:  # which in keno counts the catches
            self.fields["quantity"] = quantity_or_usual(fields)
        self.is_complement = truth(fields.get("complement"), "complement")
        self._hall_words = [word for word in self.letters if word in _OF_A_HALL]
        self._own_words = [word for word in self.letters if word in _OF_A_QUESTION]
        self.is_exhaustive = not self._hall_words
        self._fault: BingoError = ImpossibleError("the question has no answer for any value of its letters")

    @property
    def call_letter(self) -> str | None:
        return next((self.letters[word] for word in CALL_FIELDS if word in self.letters), None)

    def with_call_as(self, timing: str) -> dict[str, str]:
        """The letters, with `by` or `on` for the bare word `call`."""
        return {timing if word == "call" else word: letter for word, letter in self.letters.items()}

    def check_binds(self, letters: Sequence[str]) -> None:
        if unbound := next((letter for letter in letters if letter not in self.letters.values()), None):
            raise BingoError(
                f"the formula has the letter {quoted(unbound)}, which its question does not bind; "
                f"say what it stands for, as in {option('by', unbound)} or {option('cards', unbound)}"
            )

    def _values(self, word: str, hall: Hall) -> Sequence[int]:
        """Of a call or a k."""
        first_possible, values = hall.pattern.fewest, all_calls(hall)
        if word != "k" and hall.stops_early:  # a letter asks about every call
            values = range(hall.next_call, hall.last_call + 1)
        if word == "k" and QUANTITIES[quantity_of(self.fields) or ""].subject is Subject.CARD:
            first_possible, values = 1, range(hall.game.numbered.bit_count() + 1)
        elif word == "k":
            first_possible, values = 1, range(int(min(hall.cards, _MOST_WINNERS)) + 1)
            self.is_exhaustive &= hall.cards <= _MOST_WINNERS
        if len(values) > _MOST_VALUES or len(self.letters) > 2:
            self.is_exhaustive = False
            return _thinned(values, first_possible)
        return values

    def _questions(self, fields: Fields, words: Sequence[str]) -> Iterator[tuple[Fields, Question]]:
        """Those of one hall, for every value of these words."""
        try:
            if not words:
                yield fields, self._answers.question(fields)
            for value in self._values(words[0], self._answers.hall(fields)) if words else ():
                yield from self._questions(fields | {words[0]: value}, words[1:])
        except ImpossibleError as fault:
            self._fault = fault

    def _halls(self, fields: Fields, words: Sequence[str]) -> Iterator[Fields]:
        if not words:
            yield fields
            return
        word, *later = words

        def is_possible(value: int) -> bool:
            meanwhile = {each: _OF_A_HALL[each].meanwhile for each in later}
            try:
                return any(self._questions(fields | meanwhile | {word: value}, self._own_words))
            except BingoError as fault:
                self._fault = fault
                return False

        smallest = list(islice(filter(is_possible, range(1, _SEARCHED)), _SMALLEST))
        for value in sorted({*smallest, *filter(is_possible, _OF_A_HALL[word].further)}):
            yield from self._halls(fields | {word: value}, later)

    def _points_of(self, hall: Fields) -> Iterator[Point]:
        asked = list(self._questions(hall, self._own_words))
        plan = WorkPlan(question for _, question in asked)
        if self._hall_words and plan.seconds > _SECONDS_A_HALL:
            raise LimitError("every hall of its grid would take too long; give numbers for some of its letters")
        for fields, question in asked:
            check_complement(question, self.is_complement)
            with suppress(ImpossibleError):
                true = 1 - plan.value(question) if self.is_complement else plan.value(question)
                yield Point({letter: fields[word] for word, letter in self.letters.items()}, question, true)

    def points(self) -> list[Point]:
        """In order, the last letter changing fastest. Raises a `BingoError` if there are none."""
        points = []
        for hall in self._halls(self.fields, self._hall_words):
            try:
                points += list(self._points_of(hall))
            except (ImpossibleError, LimitError) as fault:
                self._fault = fault
        if not points:
            raise self._fault
        return points
