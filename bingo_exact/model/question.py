"""A question: a hall (game, pattern, cards, model) and the quantity asked of it."""

import math
import shlex
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from ..errors import ImpossibleError
from .game import Game
from .pattern import Pattern

MAX_CARDS = 10**12
MODELS = ("dealt", "independent")
LENGTH = ("mean", "sd", "median", "by", "on", "hazard")
WINNERS = ("winners", "exactly")
RACE = ("first", "second", "tie", "advantage", "ratio")
QUANTITIES = LENGTH + WINNERS + RACE
CHANCES = ("by", "on", "hazard", "exactly", "first", "second", "tie")


@dataclass(frozen=True)
class Hall:
    game: Game
    pattern: Pattern
    cards: int | float = 1  # a whole number or math.inf
    model: str = "dealt"
    against: Pattern | None = None

    @cached_property
    def _hash(self) -> int:
        game = self.game  # no text, whose hash would not survive the trip to another process
        return hash((game.bands, game.rows, game.free, self.pattern.shapes, self.cards, len(self.model)))

    def __hash__(self) -> int:
        return self._hash

    @property
    def patterns(self) -> list[Pattern]:
        return [self.pattern] if self.against is None else [self.pattern, self.against]

    @property
    def ending(self) -> Pattern:
        """The pattern that ends the game."""
        return self.pattern if self.against is None else self.pattern | self.against

    @property
    def banded(self) -> bool:
        """Whether the cards depend on one another through the band counts, so that the shortcut is wrong."""
        return self.cards > 1 and self.model == "dealt" and len(self.game.bands) > 1

    @property
    def is_paradox(self) -> bool:
        """Whether this is rows against columns on the plain square card."""
        game = self.game
        return game.name == "square" and [p.shapes for p in self.patterns] == [game.row_masks, game.band_masks]

    @property
    def title(self) -> str:
        count = "infinitely many" if self.cards == math.inf else f"{self.cards:,}"
        rival = f" against {self.against.text}" if self.against else ""
        model = ", by the independence shortcut" if self.model == "independent" else ""
        plural = "" if self.cards == 1 else "s"
        return f"{self.game.title}: {self.pattern.text}{rival}, {count} {self.game.card_word}{plural}{model}"

    @property
    def assumption(self) -> str | None:
        """What the exact model assumes here that printed cards may not satisfy."""
        if not self.game.per_row or self.cards in (1, math.inf) or self.model != "dealt":
            return None
        if all(p.shapes[0].bit_count() == len(self.game.cell_bands) for p in self.patterns):
            return "tickets are dealt singly, not in strips, with every layout equally likely"
        return "columns are unsorted and tickets are dealt singly; simulate --strips plays printed tickets"

    def fields(self) -> dict[str, Any]:
        """The words that ask for this hall."""
        fields = {"game": self.game.name, **dict(self.game.options), "pattern": self.pattern.text}
        if self.against:
            fields["against"] = self.against.text
        return {**fields, "cards": "inf" if self.cards == math.inf else self.cards, "model": self.model}

    def flags(self) -> str:
        """The same words for a command line."""
        words = []
        for name, value in self.fields().items():
            if (name, value) != ("model", "dealt"):
                words += ["--" + name.replace("_", "-")] + ([] if value is True else [str(value)])
        return shlex.join(words)


class Question(NamedTuple):
    hall: Hall
    quantity: str
    call: int | None = None
    k: int | None = None
    given_none: bool = False

    @property
    def label(self) -> str:
        """The quantity in a few words."""
        words = {"winners": "mean winners", "exactly": f"exactly {self.k}"}.get(self.quantity, self.quantity)
        if self.call is not None:
            words += f" on {self.call}" if self.quantity in WINNERS else f" {self.call}"
        return words + (" given none" if self.given_none else "")

    @property
    def sentence(self) -> str:
        """The quantity in plain words."""
        hall, call = self.hall, self.call
        when = "" if call is None else f" on call {call}" + ", given none before" * self.given_none
        return {
            "mean": "Mean calls",
            "sd": "Standard deviation",
            "median": "Median call",
            "by": f"First win by call {call}",
            "on": f"First win{when}",
            "hazard": f"A win on call {call}, given none before",
            "winners": f"Mean winners{when}" if self.given_none or not when else f"Mean winners if it ends{when}",
            "exactly": f"Exactly {self.k} winner{'s' * (self.k != 1)}{when}",
            "first": f"{hall.pattern.text} first",
            "second": f"{hall.against and hall.against.text} first",
            "tie": "both on one call",
            "advantage": "advantage (first - second)",
            "ratio": "ratio (first / second)",
        }[self.quantity]

    def fields(self) -> dict[str, Any]:
        given = {"given_none": True} if self.given_none else {}
        return {**self.hall.fields(), "quantity": self.quantity, "call": self.call, "k": self.k, **given}

    def check_finite(self) -> None:
        if self.quantity in WINNERS and self.hall.cards == math.inf:
            raise ImpossibleError("with infinitely many cards, infinitely many win together; give a number of cards")

    def shortcut(self) -> "Question":
        return self._replace(hall=replace(self.hall, model="independent"))
