"""The Derive view."""

from functools import lru_cache
from typing import Any

import bingo_exact as bingo
from bingo_exact.errors import ignored
from bingo_exact.model.quantity import QUANTITIES, Subject
from bingo_exact.reading.halls import read_call
from bingo_exact.typed import choice, whole

from .words import HALL, FieldError, Words, blaming, checked_hall, download, keywords, recipe

_OFFERED = ("mean", "sd", "by", "on", "winners", "exactly", "win", "alone", "first", "finished", "shapes")
_ENDINGS = {"html": "html", "latex": "tex", "markdown": "md", "ipynb": "ipynb"}


def _question(words: Words) -> dict[str, Any]:
    """Only the words that the chosen quantity takes."""
    with blaming("quantity"):
        name = choice(words.get("quantity") or "mean", "quantity", _OFFERED)
    meaning = QUANTITIES[name]
    if meaning.subject is Subject.RACE and words.get("pattern"):
        ignored("pattern", "in the race of rows against columns")
    names = [word for word in HALL if word != "pattern" or meaning.subject is not Subject.RACE]
    given = keywords(words, [*names, *["mine"] * (meaning.subject is Subject.PLAYER)])
    hall = checked_hall(given)
    if hall.stops_early and not words.get("quantity"):  # keno has no mean, and `derive` gives its catches
        return given | keywords(words, ["worked"])
    if meaning.subject is Subject.PLAYER:
        given.setdefault("mine", (hall.strips and hall.game.strip_size) or 1)
    given["quantity"] = name
    if meaning.needs_call:
        if not words.get("call", "").strip():
            raise FieldError("give the call", "call")
        with blaming("call"):
            given[meaning.timings[0]] = read_call(words.get("call", ""), hall.game, hall.earliest_call)
    if "k" in meaning.needs:
        if not words.get("k", "").strip():
            raise FieldError("give the number of winners", "k")
        with blaming("k"):
            given["k"] = whole(words.get("k", ""), "k", 0)
    return given | keywords(words, ["worked"])


@lru_cache(maxsize=1)
def _derivation(**given: Any) -> bingo.Derivation:
    return bingo.derive(**given)


def derive(words: Words) -> dict[str, Any]:
    given = _question(words)
    return {"html": _derivation(**given)._repr_html_(), **recipe("derive", given)}


def handout(words: Words) -> dict[str, Any]:
    kind = words["format"]
    return download(f"derivation.{_ENDINGS[kind]}", _derivation(**_question(words)).render(kind))
