"""What the user says about a file of claims: flags for what it leaves out, and corrections to how it is read."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from ..errors import BingoError, option, quoted
from ..model.quantity import QUANTITIES
from ..reading.games import load_game
from ..typed import choice
from .claim import Claim
from .wording.fields import Fields
from .wording.vocabulary import Vocabulary

_KEYS = {"calls": "call", "cards": "cards", "winners": "k"}
# The terms that a correction may have, each with the field that it gives.
_CORRECTED = {
    **{
        name: name
        for name in ("pattern", "cards", "game", "no_free", "k", "call", "spots", "deck", "draws", "at_least")
    },
    **{"timing": "quantity", "quantity": "quantity", "marks": "k"},
}


class ColumnCorrection(NamedTuple):
    """`3=corners`, or `2:3=on` for the third column of the second table."""

    table: int | None  # counted from 1; None for every table
    column: int
    meaning: str  # empty to pass the column over


class FigureCorrection(NamedTuple):
    """`2.29%=100 cards`, or `2.29%@7=corners` for that figure on line 7 alone."""

    claimed: str
    line: int | None
    meaning: str  # empty to pass the figure over


@dataclass(frozen=True)
class Request:
    flags: Mapping[str, Any]  # for what the file leaves out
    named: Mapping[str, Sequence[Any]] = field(default_factory=dict)  # repeated flags, a value for each column
    key: str | None = None  # the field that a table's first column gives
    means: Mapping[str, str] = field(default_factory=dict)
    columns: Sequence[ColumnCorrection] = ()
    figures: Sequence[FigureCorrection] = ()
    confirmed: Sequence[Claim] = ()  # entries of the page's draft, each for one occurrence of its figure

    @cached_property
    def vocabulary(self) -> Vocabulary:
        own = {}
        if "game" in self.flags:
            with suppress(BingoError):  # it is refused with the claims that use it
                own = dict(load_game(self.flags["game"]).patterns)
        return Vocabulary(own, self.means)

    def refuse_repeats(self, reason: str) -> None:
        if self.named:
            raise BingoError(f"{option(next(iter(self.named)))} {reason}")

    def corrected(self, meaning: str, flag: str) -> Fields:
        """The fields that a correction gives.

        >>> Request({}).corrected("4 catches, 8 spots", "figure")
        {'k': '4', 'spots': '8', 'quantity': 'marks', 'game': 'keno'}
        """
        if meaning in QUANTITIES:
            return {"quantity": meaning}
        said = dict(self.vocabulary.meant(f"a {flag}", meaning, flag))
        fields = {_CORRECTED[term]: value for term, value in said.items() if term in _CORRECTED}
        if not fields or said.keys() - {*_CORRECTED, "noun", "chance"}:
            raise BingoError(
                f"{option(flag)} takes a pattern, a quantity, a game or words like '100 cards', not {quoted(meaning)}"
            )
        if fields.get("quantity") == "mean" and said.get("noun") == "k":
            fields["quantity"] = "winners"
        return (
            fields | ({"quantity": "marks"} if "marks" in said else {}) | ({"game": "keno"} if "spots" in said else {})
        )

    def told_of(self, claimed: str, line: int | None) -> Fields | None:
        """What the user says of one figure, or None if it is to be passed over."""
        meanings = [each.meaning for each in self.figures if each.claimed == claimed and each.line in (None, line)]
        if "" in meanings:
            return None
        return {name: value for each in meanings for name, value in self.corrected(each, "figure").items()}


def _pairs(given: Any, flag: str, form: str, left: str) -> Iterator[tuple[re.Match[str], str]]:
    """From a dictionary, or from texts of the form `LEFT=MEANING`: each match of `left`, with its meaning."""
    if isinstance(given, Mapping):
        listed = (
            (key, each) for key, value in given.items() for each in (value if isinstance(value, list) else [value])
        )
        pairs = [(str(key), str(meaning or "")) for key, meaning in listed]
    else:
        texts = [] if given is None else given if isinstance(given, list | tuple) else [given]
        pairs = [(key, meaning) for key, _, meaning in (str(text).rpartition("=") for text in texts)]
    for key, meaning in pairs:
        if not (match := re.fullmatch(left, key.strip(), re.S)):
            raise BingoError(f"{option(flag)} takes {form}, not {quoted(f'{key}={meaning}'.removeprefix('='))}")
        yield match, meaning.strip()


def read_request(
    flags: Mapping[str, Any],
    named: Mapping[str, Any] | None = None,
    key: Any = None,
    means: Any = None,
    column: Any = None,
    figure: Any = None,
) -> Request:
    """
    >>> read_request({}, column={3: ["corners", "on"]}) == read_request({}, column=["3=corners", "3 = on"])
    True
    """
    words = _pairs(means, "means", "WORDS=MEANING, as in 'Jackpot game=full'", ".+")
    columns = _pairs(column, "column", "NUMBER=MEANING, as in '3=corners'", r"(?:(\d{1,6}):)?(\d{1,6})")
    figures = _pairs(figure, "figure", "FIGURE=MEANING, as in '2.29%=100 cards'", r"(.+?)(?:@(\d{1,9}))?")
    return Request(
        flags,
        named or {},
        None if key is None else _KEYS[choice(key, "key", tuple(_KEYS))],
        {match[0]: meaning for match, meaning in words},
        [ColumnCorrection(int(at[1]) if at[1] else None, int(at[2]), meaning) for at, meaning in columns],
        [FigureCorrection(at[1], int(at[2]) if at[2] else None, meaning) for at, meaning in figures],
    )
