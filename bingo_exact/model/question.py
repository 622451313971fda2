"""A question: a quantity, asked of a hall."""

import math
from dataclasses import replace
from typing import Any, NamedTuple

from ..errors import ImpossibleError
from .hall import Hall
from .quantity import QUANTITIES, Quantity, Subject


class Question(NamedTuple):
    hall: Hall
    quantity: str
    call: int | None = None
    k: int | None = None
    given_none: bool = False

    @property
    def meaning(self) -> Quantity:
        return QUANTITIES[self.quantity]

    @property
    def label(self) -> str:
        """The quantity in a few words."""
        words = self.meaning.label(self) if self.meaning.label else self.quantity
        if self.call is not None:
            words += f" {self.call}" if self.meaning.subject is Subject.LENGTH else f" on {self.call}"
        return words + (" given none" if self.given_none else "")

    @property
    def sentence(self) -> str:
        """The quantity in plain words."""
        return self.meaning.sentence(self)

    def fields(self) -> dict[str, Any]:
        given = {"given_none": True} if self.given_none else {}
        return {**self.hall.fields(), "quantity": self.quantity, "call": self.call, "k": self.k, **given}

    def check_finite(self) -> None:
        if self.meaning.counts_cards and self.hall.cards == math.inf:
            raise ImpossibleError("with infinitely many cards, infinitely many win together; give a number of cards")

    def shortcut(self) -> "Question":
        return self._replace(hall=replace(self.hall, model="independent"))
