"""A question: a quantity, asked of a hall."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ..errors import ImpossibleError, command, option, pointer
from .particulars import Particulars
from .paytable import as_number
from .quantity import QUANTITIES, Quantity, Subject

_LISTED = ("by", "on", "hazard", "exactly")  # the quantities that a command can list for every call or k


def ordinal(number: int) -> str:
    """
    >>> [ordinal(number) for number in (2, 3, 11, 21)]
    ['2nd', '3rd', '11th', '21st']
    """
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number:,}{ending}"


class Question(Particulars):
    """Its particulars, and all that follows from the record of its quantity."""

    __slots__ = ()

    @property
    def meaning(self) -> Quantity:
        meaning = QUANTITIES[self.quantity]
        return meaning.with_k if meaning.with_k and self.k is not None else meaning

    @property
    def label(self) -> str:
        """The quantity in a few words."""
        words = self.meaning.label(self) if self.meaning.label else self.quantity
        if self.call is not None:
            words += f" on {self.call}" if self.meaning.subject is Subject.WINNERS else f" {self.call}"
        return words + (" given none" if self.given_none else "")

    @property
    def sentence(self) -> str:
        """The quantity in plain words."""
        sentence, place = self.meaning.sentence(self), self.hall.place
        if place == 1:
            return sentence
        win = f"{ordinal(place)} win"
        return (
            sentence.replace("First win", win)
            .replace("A win", f"The {win}")
            .replace("none before", "it is still to come")
        )

    @property
    def has_pattern(self) -> bool:
        """Whether its answer depends on what wins."""
        return self.at_win or self.meaning.subject not in (Subject.CARD, Subject.GAME)

    @property
    def setting(self) -> str:
        """The title of its hall; or of its game, if that is all that it is about."""
        return self.hall.game.title if self.meaning.subject is Subject.GAME else self.hall.title

    def fields(self) -> dict[str, Any]:
        given: dict[str, Any] = {"given_none": True} if self.given_none else {}
        if self.unordered:
            given["unordered"] = True
        if self.from_call is not None:
            given["from_call"] = self.from_call
        if self.level is not None:
            given["level"] = float(self.level)
        if prize := self.prize:
            pays = None if prize.pays is None else as_number(prize.pays)
            given |= {"pattern": prize.name, "call": prize.within, "k": prize.marks, "row": self.row, "pays": pays}
            given["within"] = prize.within
        if len(self.meaning.timings) > 1:
            given["on" if self.at_win else "by"] = self.call
        return {**self.hall.fields(), "quantity": self.quantity, "call": self.call, "k": self.k, **given}

    @property
    def words(self) -> dict[str, Any]:
        """The words that ask it, as a user would give them."""
        timing = "on" if self.at_win else next(iter(self.meaning.timings), "call")
        level = None if self.level is None else float(self.level)
        details: dict[str, Any] = {timing: self.call, "given_none": self.given_none or None, "k": self.k}
        details |= {"from_call": self.from_call, "level": level, "row": self.row, "unordered": self.unordered or None}
        given = {word: value for word, value in details.items() if value is not None}
        return {**self.hall.words, "quantity": self.quantity, **given}

    @property
    def is_drawn_on(self) -> bool:
        """Whether it looks past the end of a draw of fixed length, such as keno's."""
        hall = self.hall
        is_about_calls = self.meaning.subject not in (Subject.PAY, Subject.GAME)
        return hall.stops_early and is_about_calls and (self.call is None or self.call > (hall.game.draws or 0))

    @property
    def assumption(self) -> str | None:
        """What its answer takes for granted, for a record."""
        return "drawing goes on past the end of the draw" if self.is_drawn_on else self.hall.assumption_with_advice

    @property
    def is_finite(self) -> bool:
        return not (self.meaning.counts_cards and self.hall.cards == math.inf)

    def check_has_answer(self) -> None:
        if not self.is_finite:
            raise ImpossibleError("with infinitely many cards, infinitely many win together; give a number of cards")
        self.check_within_draw()

    def check_within_draw(self) -> None:
        """Keno stops after its draw, unless a call is given."""
        if self.is_drawn_on and self.call is None:
            game = self.hall.game
            raise ImpossibleError(
                f"{game.name} stops after {game.draws:,} numbers, often with no winner, and this asks about a game "
                f"that is played until somebody wins; for that, give {option('draws', game.balls)}"
                + pointer(
                    f". For the draw itself, odds gives the {game.marks_word}, and {option('quantity', 'finished')} in "
                    "table the number of winning tickets"
                )
            )

    def shortcut(self) -> "Question":
        return self._replace(hall=replace(self.hall, model="independent"))


def command_for(name: str, questions: Sequence[Question]) -> str:
    """The command, or the Python call, that puts some questions about one hall to another function.

    A command without a quantity gives the usual ones, and one without the call or the k that it needs gives them all.
    """
    if unusual := next((each for each in questions if each.meaning.subject is Subject.PLAYING_ON), None):
        questions = [each for each in questions if each.quantity == unusual.quantity]
    first = questions[0]
    if any(each.quantity != first.quantity for each in questions):
        return command(name, first.hall.words)
    may_be_left_out = {"by", "on", "k"}.intersection(first.meaning.needs) if first.quantity in _LISTED else ()
    varying = [word for word in may_be_left_out if len({each.words.get(word) for each in questions}) > 1]
    return command(name, {word: value for word, value in first.words.items() if word not in varying})
