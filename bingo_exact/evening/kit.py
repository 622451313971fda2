"""A set's printed sheet, its CSV and its caller, made together so that they agree."""

from collections.abc import Mapping, Sequence
from typing import Any

from .caller import game_page, read_stages
from .cards import Cards

SHEET, LIST, CALLER = "cards.html", "cards.csv", "caller.html"


def kit(cards: Cards, fields: Mapping[str, Any], patterns: Sequence[str], title: str | None) -> dict[str, str]:
    """The text of each file, by its name."""
    stages = read_stages({**fields, "cards": len(cards.printed.cards)}, patterns)
    return {LIST: cards.render("csv"), SHEET: cards.render("html"), CALLER: game_page(stages, cards.printed, title)}
