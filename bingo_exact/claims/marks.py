"""Settles whether a dot or a comma is a decimal mark. The true answer plays no part in it."""

import math
from collections import defaultdict
from collections.abc import Sequence

from ..errors import BingoError, option, quoted
from ..model.quantity import Kind
from ..model.question import Question
from .figures import Figure, Printed

_MARKS = {"point": ".", "dot": ".", ".": ".", "comma": ",", ",": ","}


def read_mark(word: object) -> str | None:
    if word is not None and str(word).strip().lower() not in _MARKS:
        raise BingoError(f"decimal must be point or comma, not {quoted(word)}")
    return None if word is None else _MARKS[str(word).strip().lower()]


def possible(printed: Printed, question: Question) -> Printed:
    """Without a reading that the quantity cannot take at all, such as 2,287% or a mean of 4,037 calls."""
    if len(printed.readings) == 1 or (form := printed.readings[0].form) not in ("plain", "percent"):
        return printed
    hall, kind = question.hall, question.meaning.kind
    most: float = math.inf
    if kind in (Kind.CHANCE, Kind.DIFFERENCE):
        most = 100 if form == "percent" else 1
    elif kind is Kind.CARDS:
        most = hall.cards
    elif kind in (Kind.CALL, Kind.CALLS):
        most = len(hall.game.cell_bands) if hall.game.unlimited else hall.game.balls
    kept = tuple(figure for figure in printed.readings if figure.number.copy_abs() <= most)
    return printed._replace(readings=kept, shows_mark=True) if len(kept) == 1 else printed


class Evidence:
    """The decimal marks that one column's unambiguous figures show."""

    def __init__(self, column: Sequence[Printed]) -> None:
        self._by_style: dict[str, set[str]] = defaultdict(set)
        for printed in column:
            if printed.shows_mark:
                self._by_style[printed.style].add(printed.readings[0].mark)
        self._all = set[str]().union(*self._by_style.values())

    def settle(self, printed: Printed, text: str, flag: str | None) -> Figure:
        """The flag decides; else figures written alike; else English wording; else the whole column."""
        if len(printed.readings) == 1:
            return printed.readings[0]
        for marks in ({flag} - {None}, self._by_style[printed.style], {"."} if printed.english else (), self._all):
            if len(marks) == 1:
                return next(figure for figure in printed.readings if figure.mark in marks)
        one, other = (figure.number for figure in printed.readings)
        raise BingoError(
            f"{quoted(text)} could mean {one} or {other}; settle it with {option('decimal', 'point')} or "
            f"{option('decimal', 'comma')}"
        )
