"""Phrases with a number in them, and words whose sense depends on what follows.

Each is matched against a label's tokens, joined by single spaces.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

_UNITS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SPELT = dict(zip(_UNITS, range(1, 11))) | dict(zip(_TENS, range(20, 100, 10)))
_N = rf"(\d+(?:e\d+)?|inf|infinite|infinitely many|{'|'.join(_SPELT)})"
_NTH = r"(\d+)(?: (?:st|nd|rd|th))?"
_CARDS = r"(?:bingo )?(?:cards?|players?|tickets?|boards?|tablas?|karten?|spieler|cartones|cartons?|jugadores|joueurs)"
_CALL = r"(?:call|ball|draw|turn|number)"
_CALLS = rf"(?:{_CALL}s?|ziehungen|kugeln|bolas|boules|tirages)"
_SIMULATED = r"(?:simulated games|games|trials|simulations|runs|samples)"
_FREE = r"free(?: (?:cent(?:er|re)|middle))?(?: (?:space|square|cell|spot))?"
_NOT_A_CALL = rf"(?! (?:{_CARDS}|{_SIMULATED}|ball\b|%|winners?))"
_SOONER = r"or (?:fewer|less)"
_SCALES = {"hundred": 100, "k": 10**3, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_SCALED = rf"{_N}(?: ({'|'.join(_SCALES)}))?"

Fields = dict[str, Any]


class Rule(NamedTuple):
    pattern: re.Pattern[str]
    says: Callable[..., Fields]  # given the groups that matched


def _count(word: str, scale: str | None = None) -> str:
    if word.startswith("inf"):
        return "inf"
    number = str(_SPELT.get(word, word))
    return str(int(number) * _SCALES[scale]) if scale and number.isdigit() else number


def _level(percent: object) -> Fields:
    return {"quantity": "quantile", "level": f"{percent}%"}


def _timed(word: str, call: str, sooner: str | None = None) -> Fields:
    return {"timing": "on" if word.endswith(("on", "exactly")) and not sooner else "by", "call": _count(call)}


_TIMING = r"(by|on|within|after|(?:in|on|after|at) exactly)"
_RULES: dict[str, Callable[..., Fields]] = {
    # A whole label that is a number. Its column says what it counts.
    rf"^(?:# )?{_SCALED}(?: (?:st|nd|rd|th))?$": lambda n, scale=None: {"number": _count(n, scale)},
    rf"^(?:≤ (\d+)|(\d+) {_SOONER})$": lambda n: {"number": n, "timing": "by"},
    r"^(\d+) (?:–|to) (\d+)$": lambda a, b: {"from_call": a, "number": b, "timing": "between"},
    r"^(\d+(?:\.\d+)?) %$": _level,
    # Cards, winners and simulated games.
    rf"{_SCALED} {_CARDS}": lambda n, scale=None: {"cards": _count(n, scale)},
    rf"(?:{_CARDS}|n) [:=] {_N}|^(?:number of )?{_CARDS}(?: in play| sold)?(?: :)? {_N}$": lambda n: {
        "cards": _count(n)
    },
    rf"a (hundred|thousand|million) {_CARDS}": lambda scale: {"cards": _count("1", scale)},
    rf"{_N} spots?|pick {_N}": lambda n: {"spots": _count(n)},
    rf"{_N} (?:out )?of (?:the )?{_N} {_CARDS}": lambda m, n: {"mine": _count(m), "cards": _count(n)},
    rf"(?:exactly )?{_N} winners?|k = {_N}|exactly (\d)$": lambda k: {"k": _count(k)},
    rf"{_SCALED} {_SIMULATED}": lambda n, scale=None: {"samples": _count(n, scale)},
    # Calls.
    rf"{_TIMING} (?:the )?(?:first |{_CALL} (?:number |# )?)?{_NTH}{_NOT_A_CALL}(?: {_CALLS})?( {_SOONER})?": _timed,
    rf"in (?:the first )?(\d+) (?!ball\b){_CALLS}|≤ (\d+) {_CALLS}": lambda t: _timed("by", t),
    rf"{_NTH} {_CALL}s|(\d+) (?:st|nd|rd|th) {_CALL}|{_CALL} (?:# )?(\d+){_NOT_A_CALL}": lambda t: {"call": t},
    rf"(\d+) (?:call|ziehungen|kugeln|bolas|boules)|{_CALLS} [:=] (\d+)|^{_CALLS} (\d+)$": lambda t: {"call": t},
    rf"(?:between |from )?{_CALLS} (\d+) (?:–|to|and) (\d+)|(\d+) (?:–|to) (\d+) {_CALLS}": lambda a, b: {
        "from_call": a,
        "call": b,
        "timing": "between",
    },
    rf"(by|on)(?= (?:(?:the|this|that|each|n|t) )?{_CALLS}\b| [(),;:%]| 1 in|$)": lambda word: {"timing": word},
    rf"^(by|on)(?= (?!{_CARDS}|number of|average|a\b|one\b|pattern|\d))": lambda word: {"timing": word},
    r"by (?=number of |pattern|hall|cards)\w+(?: of)?": lambda: {},
    r"p \( [a-z] (≤|=) [a-z] \)": lambda sign: {"timing": "on" if sign == "=" else "by", "chance": True},
    # Quantiles.
    r"(\d+(?:\.\d+)?) (?:%|st|nd|rd|th) (?:percentile|quantile)|p (\d\d)": _level,
    r"q ([123])|([123]) (?:st|nd|rd) quartile": lambda quarter: _level(25 * int(quarter)),
    r"(lower|first|upper|third) quartile": lambda word: _level(25 if word in ("lower", "first") else 75),
    # The card.
    rf"(?:no|without(?: a| the)?|w / o) {_FREE}|{_FREE} (?:: )?no|(?:is not|isn t|not) free": lambda: {"no_free": True},
    rf"(?=free (?:cent|middle|space|square|cell|spot)){_FREE}(?: : yes)?": lambda: {"no_free": False},
    r"(\d\d?) x (\d\d?)": lambda rows, columns: {"grid": (int(rows), int(columns))},
    rf"(?:deck|pool) of (\d+)(?: {_CARDS}| {_CALLS})?|(\d+) card deck": lambda n: {"deck": n},
    r"(?:rows?|horizontal) first": lambda: {"quantity": "first", "pattern": "row", "against": "column"},
    r"(?:columns?|vertical) first": lambda: {"quantity": "second", "pattern": "row", "against": "column"},
    r"^(first|second)$": lambda word: {"quantity": word},
    r"1 \( 1 p \) \^ n": lambda: {"model": "independent"},
    # Numbers that are no part of a question.
    r"(?:table|tab|page|figure|fig|part|sheet|tabelle|feuil|hoja|section|appendix|chapter|version|v|top)"
    r" \d+(?:\.\d+)*(?: of \d+)?": lambda: {},
    r"[$£€] [\d.]+|\d+ (?:decimals?|decimal places|places|digits|significant (?:digits|figures))": lambda: {},
}


@cache
def rules() -> list[Rule]:
    return [Rule(re.compile(rf"(?:{pattern})(?= |$)"), says) for pattern, says in _RULES.items()]
