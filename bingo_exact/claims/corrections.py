"""What the user says of single columns: `3=corners`, or `2:3=on` for the third column of the second table."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ..errors import BingoError, option, quoted
from ..model.quantity import QUANTITIES
from .wording.vocabulary import Vocabulary

_FIELDS = {
    "pattern": "pattern", "cards": "cards", "game": "game", "no_free": "no_free", "k": "k",
    "timing": "quantity", "quantity": "quantity",
}  # fmt: skip


class Correction(NamedTuple):
    table: int | None  # counted from 1; None for every table
    column: int
    meaning: str  # empty to pass the column over

    def fields(self, vocabulary: Vocabulary) -> dict[str, Any]:
        if self.meaning in QUANTITIES:
            return {"quantity": self.meaning}
        said = vocabulary.meant(f"column {self.column}", self.meaning, "column")
        fields = {_FIELDS[field]: value for field, value in said if field in _FIELDS}
        if not fields or any(field not in (*_FIELDS, "noun", "chance") for field, _ in said):
            raise BingoError(
                f"{option('column')} takes a pattern, a quantity, a game or words such as '100 cards', "
                f"not {quoted(self.meaning)}"
            )
        return fields | ({"quantity": "winners"} if fields.get("quantity") == "mean" and ("noun", "k") in said else {})


def _pairs(given: Any) -> Iterator[str]:
    if isinstance(given, Mapping):
        for place, meanings in given.items():
            yield from (f"{place}={each or ''}" for each in (meanings if isinstance(meanings, list) else [meanings]))
    elif given is not None:
        yield from map(str, given if isinstance(given, list | tuple) else [given])


def read_corrections(given: Any) -> list[Correction]:
    """
    >>> read_corrections({3: ["corners", "on"]}) == read_corrections(["3=corners", "3 = on"])
    True
    """
    corrections = []
    for pair in _pairs(given):
        if not (match := re.fullmatch(r"\s*(?:(\d{1,6}):)?(\d{1,6})\s*=(.*)", pair)):
            raise BingoError(f"{option('column')} takes NUMBER=MEANING, as in '3=corners', not {quoted(pair)}")
        corrections.append(Correction(int(match[1]) if match[1] else None, int(match[2]), match[3].strip()))
    return corrections
