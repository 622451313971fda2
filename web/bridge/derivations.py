"""The Derive view."""

from functools import lru_cache
from typing import Any

import bingo_exact as bingo
from bingo_exact.errors import ignored
from bingo_exact.model.quantity import QUANTITIES, Subject
from bingo_exact.reading.halls import read_call
from bingo_exact.typed import choice, whole

from .words import GAME, HALL, FieldError, Words, blaming, checked_hall, download, keywords, recipe

_OFFERED = ("mean", "sd", "by", "on", "winners", "exactly", "win", "alone", "first", "finished", "shapes")
_ENDINGS = {"html": "html", "latex": "tex", "markdown": "md", "ipynb": "ipynb"}


def _questions(words: Words) -> list[dict[str, Any]]:
    """With no quantity, what Odds shows. For keno that is one ticket's catches, after any hall's chance of a win."""
    if words.get("quantity") or not (hall := checked_hall(given := keywords(words, HALL))).stops_early:
        return [_question(words)]
    catches = keywords(words, GAME)
    within_the_draw = given | {"by": hall.final_call} | keywords(words, ["worked"])
    if hall.start or hall.wild:  # these tickets' catches have no derivation
        return [within_the_draw]
    is_in_the_catches = hall.cards == 1 and hall.pattern.only_counts(hall.game.numbered) and "worked" not in words
    return [catches] if is_in_the_catches else [within_the_draw, catches]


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
            given["k"] = whole(words.get("k", ""), "k", 1)
    return given | keywords(words, ["worked"])


@lru_cache(maxsize=2)
def _derivation(**given: Any) -> bingo.Derivation:
    return bingo.derive(**given)


def derive(words: Words) -> dict[str, Any]:
    parts = [{"html": _derivation(**given)._repr_html_(), **recipe("derive", given)} for given in _questions(words)]
    return {"parts": parts}


def handout(words: Words) -> dict[str, Any]:
    kind, given = words["format"], _questions(words)[int(words["part"])]
    return download(f"derivation.{_ENDINGS[kind]}", _derivation(**given).render(kind))
