"""What a table's headers and key cells say."""

import re
from typing import Any

from ..errors import BingoError, quoted
from ..model.quantity import QUANTITIES, Subject
from ..reading.games import preset_name
from ..reading.names import canonical, singular
from ..reading.rows import Stored
from ..typed import is_infinite

KEYS = {"calls": "call", "cards": "cards", "winners": "k"}
_CARDS = r"(?:cards?|players?|tickets?|boards?|karten|spieler|cartones|cartons|jugadores|joueurs)"
_CALLS = r"(?:calls?|called|balls?|draws?|drawn|turns?|ziehung(?:en)?|kugeln?|bolas?|boules?|tirages?)"
_COUNT = r"(\d{1,3}(?:[,. ']\d{3})+|\d+(?:e\+?\d+)?|inf|∞)"
_MEASURE = r"average|avg|mean|expected|median|deviation|probabilit|prob\b|chance|odds|wahrsch|cumul|percent|%|\d"
# The later quantities are the more particular, but a race's words yield to any other.
_BY_PRECEDENCE = sorted(QUANTITIES.values(), key=lambda quantity: quantity.subject is not Subject.RACE)[::-1]
_KEY_CELL = re.compile(
    rf"(?:[≤#]|<=|{_CALLS}|by)? ?{_COUNT}(?:[.,]0{{1,2}}|st|nd|rd|th|\.)?"
    rf"(?: (?:{_CALLS}|{_CARDS}|winners?|numbers))?(?: or (?:fewer|less))?(?: ?\([^()]*\)| ?[*†]+)?"
)


def _words(header: str) -> str:
    return header.lower().replace("_", " ").strip()


def _count(text: str) -> str:
    return re.sub("[,. ']", "", text)


def key_field(header: str) -> str | None:
    """The question field that a header names, if its column holds counts and not figures.

    >>> key_field("Balls called"), key_field("Number of players"), key_field("Average calls")
    ('call', 'cards', None)
    """
    words = _words(header)
    if not re.search(_MEASURE, words):
        for field, names in (("k", "winners?|^k$"), ("cards", _CARDS + "|^n$"), ("call", _CALLS + "|^(?:by|on|t)$")):
            if re.search(rf"\b(?:{names})\b", words):
                return field
    return None


def key_value(cell: str) -> str:
    """
    >>> key_value("54 (jackpot)"), key_value("1,000 cards")
    ('54', '1000')
    """
    if is_infinite(cell):
        return "inf"
    if isinstance(cell, Stored):  # its point is a decimal point, so 1.000 is 1
        cell = re.sub(r"\.0+$", "", cell)
        if "." in cell:
            raise BingoError(f"cannot read {quoted(cell)} as a whole number")
    if match := _KEY_CELL.fullmatch(cell.lower()):
        return _count(match[1])
    raise BingoError(f"cannot read {quoted(cell)} as a whole number")


def is_key(cell: str) -> bool:
    return is_infinite(cell) or bool(_KEY_CELL.fullmatch(cell.lower()))


def bare_form(header: str) -> str:
    """The form that a header gives to the bare numbers beneath it."""
    words = _words(header)
    if re.search(r"\b(?:1|one) ?(?:in\b|:)|inverse", words):
        return "in"
    return (
        "percent"
        if re.search("%|percent|prozent", words)
        else "to"
        if re.search(r"\bto (?:1|one)\b", words)
        else "plain"
    )


def header_fields(header: str, key: str | None) -> dict[str, Any]:
    """The question fields that the header of a column of figures names.

    >>> header_fields("Two Lines, 1,000 cards (cumulative)", "call")
    {'cards': '1000', 'quantity': 'by', 'pattern': 'two-lines'}
    """
    words = _words(header)[:200]
    fields: dict[str, Any] = {}
    words = re.sub(rf"\b(?:single|one) (?={_CARDS}|winner)", "1 ", words)
    if re.fullmatch(_COUNT, words):
        return {"call" if key == "cards" else "cards": _count(words)}
    for field, named in (
        ("cards", rf"{_COUNT}[ -]?{_CARDS}\b|\b(?:n|cards) ?= ?{_COUNT}"),
        ("k", rf"{_COUNT} winners?\b|\bk ?= ?{_COUNT}"),
        ("call", rf"{_COUNT} (?:calls|balls|draws)\b|\b(?:call|by|on) (\d+)\b(?![ -]?(?:ball|{_CARDS}))"),
    ):
        if match := re.search(named, words):
            fields[field] = _count(match[1] or match[2])
    if "k" in fields or re.search(QUANTITIES["exactly"].heading, words):
        fields.update(k=fields.get("k", 1), quantity="exactly")
    elif quantity := next((each.name for each in _BY_PRECEDENCE if re.search(each.heading, words)), None):
        fields["quantity"] = quantity
    if re.search(r"shortcut|independent", words):
        fields["model"] = "independent"
    if game := next((name for name in map(preset_name, words.split()) if name and name != "words"), None):
        fields["game"] = game
    if pattern := _pattern(re.sub(r"\b(?:1|one) ?(?:in|:) ?[xn]\b|\bx to 1", "", words)):
        fields["pattern"] = pattern
    return fields


def _pattern(words: str) -> str | None:
    """The stretch of the header from its first word of a pattern to its last."""
    tokens = re.findall(r"[x.]+(?:/[x.]+)+|[\w-]+", words)
    spans, start = [], 0
    while start < len(tokens):
        stop = next((end for end in (start + 3, start + 2, start + 1) if singular(" ".join(tokens[start:end]))), None)
        if stop or "/" in tokens[start]:
            spans.append((start, stop or start + 1))
        start = stop or start + 1
    if not spans:
        return None
    first = spans[0][0]
    while first and (tokens[first - 1] in ("crazy", "floating") or re.search(r"\b\d+ of$", " ".join(tokens[:first]))):
        first -= 2 if tokens[first - 1] == "of" else 1
    text = " ".join(tokens[first : spans[-1][1]])
    return canonical(text) or text
