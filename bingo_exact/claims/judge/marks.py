"""What a column shows about its figures: their decimal mark, and the precision of a bare 0 or 1.

The true answer plays no part in it.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property
from statistics import median_low

from ...errors import BingoError, option, quoted
from ...model.quantity import Kind
from ...model.question import Question
from ..figures import ClaimedFigure, Figure

_HEDGED = Decimal("0.01")  # "nearly 1" is 100% to the nearest point
_MARKS = {"point": ".", "dot": ".", ".": ".", "comma": ",", ",": ","}


def read_mark(word: object) -> str | None:
    if word is not None and str(word).strip().lower() not in _MARKS:
        raise BingoError(f"decimal must be point or comma, not {quoted(word)}")
    return None if word is None else _MARKS[str(word).strip().lower()]


def possible(claimed: ClaimedFigure, question: Question) -> ClaimedFigure:
    """Without a reading that the quantity cannot take at all, such as 2,287% or a mean of 4,037 calls."""
    if len(claimed.readings) == 1 or (form := claimed.readings[0].form) not in ("plain", "percent"):
        return claimed
    hall, kind = question.hall, question.meaning.kind
    most: float = math.inf
    if kind in (Kind.CHANCE, Kind.DIFFERENCE):
        most = 100 if form == "percent" else 1
    elif kind is Kind.CARDS:
        most = hall.cards
    elif kind in (Kind.CALL, Kind.CALLS):
        most = len(hall.game.cell_bands) if hall.game.unlimited else hall.game.balls
    kept = tuple(figure for figure in claimed.readings if figure.number.copy_abs() <= most)
    return claimed._replace(readings=kept, shows_mark=True) if len(kept) == 1 else claimed


class Evidence:
    """The decimal marks that one column's unambiguous figures show, and their usual precision."""

    def __init__(self, column: Sequence[ClaimedFigure]) -> None:
        self._column = column
        self._by_style: dict[str, set[str]] = defaultdict(set)
        for claimed in column:
            if claimed.shows_mark:
                self._by_style[claimed.style].add(claimed.readings[0].mark)
        self._all = set[str]().union(*self._by_style.values())

    def settle(self, claimed: ClaimedFigure, text: str, flag: str | None) -> Figure:
        """The flag decides; else figures written alike; else the language of its wording; else the whole column."""
        if len(claimed.readings) == 1:
            return claimed.readings[0]
        for marks in ({flag} - {None}, self._by_style[claimed.style], set(claimed.usual_mark), self._all):
            if len(marks) == 1:
                return next(figure for figure in claimed.readings if figure.mark in marks)
        one, other = (figure.number for figure in claimed.readings)
        raise BingoError(
            f"{quoted(text)} could mean {one} or {other}; settle it with {option('decimal', 'point')} or "
            f"{option('decimal', 'comma')}"
        )

    @cached_property
    def _units(self) -> dict[str, Decimal]:
        """For plain figures and for percentages, the middle unit of those with decimals."""
        units = defaultdict(list)
        for claimed in self._column:
            if (figure := claimed.readings[0]).unit < 1 and not figure.relation:
                units[figure.form].append(figure.unit)
        if units["percent"] and not units["plain"]:
            units["plain"] = [unit / 100 for unit in units["percent"]]
        return {form: median_low(each) for form, each in units.items() if each}

    def sharpened(self, figure: Figure, question: Question, is_alone: bool) -> Figure:
        """A bare 0 or 1 as a chance has its column's precision. Alone, it says impossible or certain."""
        ends = {"plain": (0, 1), "percent": (0, 100)}.get(figure.form, ())
        if figure.unit != 1 or figure.number not in ends or figure.relation or not question.meaning.is_chance:
            return figure
        if figure.is_hedged and figure.form == "plain":
            return figure._replace(unit=_HEDGED)
        if not is_alone and figure.form in self._units:
            return figure._replace(unit=self._units[figure.form])
        return figure._replace(form="fraction") if figure.form == "plain" else figure
