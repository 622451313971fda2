"""The particulars of a question: its hall, the name of its quantity, and the words that go with that quantity.

They stand apart from `Question`, so that a quantity's record can read them, and a question can look up that record.
"""

from fractions import Fraction
from typing import NamedTuple

from .hall import Hall
from .paytable import Prize


class Particulars(NamedTuple):
    hall: Hall
    quantity: str
    call: int | None = None
    k: int | None = None
    given_none: bool = False
    from_call: int | None = None
    level: Fraction | None = None
    row: int | None = None  # of a pay table, from 1
    at_win: bool = False  # marks are counted as the card wins on the call, and not just after the call
    unordered: bool = False  # cards with the same numbers count as one

    @property
    def prize(self) -> Prize | None:
        return self.hall.pays.prizes[self.row - 1] if self.hall.pays and self.row else None

    @property
    def share(self) -> Fraction:
        """The share of games that a median or a quantile is about."""
        return Fraction(1, 2) if self.level is None else self.level
