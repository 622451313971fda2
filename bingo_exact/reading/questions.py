"""Halls and questions from words: flags, keyword arguments or the fields of a claim."""

import math
from collections.abc import Mapping
from typing import Any, TypedDict

from ..errors import BingoError, ImpossibleError, LimitError, unknown
from ..model.pattern import Pattern
from ..model.question import MAX_CARDS, MODELS, QUANTITIES, RACE, WINNERS, Hall, Question
from ..typed import choice, is_infinite, text_of, truth, whole
from .files import Path
from .games import load_game
from .patterns import read_pattern

HALL_FIELDS = ("game", "size", "numbers", "deck", "no_free", "pattern", "against", "cards", "model")
ASKING = ("against", "quantity", "by", "on", "given_none", "k")
FIELDS = (*HALL_FIELDS, "quantity", "by", "on", "call", "given_none", "k")


class Fields(TypedDict, total=False):
    """The keyword arguments that describe a hall."""

    game: Path
    size: int
    numbers: int | float
    deck: int
    no_free: bool
    pattern: str
    cards: int | float
    model: str


def keywords(given: Mapping[str, Any], *others: str) -> dict[str, Any]:
    """Keyword arguments, refusing any that is neither a hall's nor among `others`."""
    known = (*Fields.__annotations__, *others)
    for word in given:
        if word not in known:
            raise BingoError(unknown("argument", word, known))
    return dict(given)


def read_cards(cards: object) -> int | float:
    try:
        return math.inf if is_infinite(cards) else whole(cards, "cards", 1, MAX_CARDS)
    except LimitError as error:
        raise LimitError(f"{error}; use --cards inf for the limit") from None


def read_hall(fields: Mapping[str, Any], race: bool = False) -> Hall:
    """The hall that flags, keyword arguments or a file's row describe. None stands for a default."""
    get = fields.get
    game = load_game(get("game"), get("size"), get("numbers"), get("deck"), truth(get("no_free"), "no_free"))
    race = race or get("against") is not None

    def pattern(name: str, default: str) -> Pattern:
        return read_pattern(default if get(name) is None else text_of(get(name), name), game)

    return Hall(
        game,
        pattern("pattern", "row" if race else game.pattern),
        1 if get("cards") is None else read_cards(get("cards")),
        "dealt" if get("model") is None else choice(get("model"), "model", MODELS),
        pattern("against", "column") if race else None,
    )


def quantity_of(fields: Mapping[str, Any]) -> str | None:
    """The quantity that the fields name or imply."""
    given = truth(fields.get("given_none"), "given_none")
    if fields.get("quantity") is not None:
        quantity = choice(fields["quantity"], "quantity", QUANTITIES)
        return "hazard" if quantity == "on" and given else quantity
    for name, implied in (("k", "exactly"), ("by", "by"), ("on", "hazard" if given else "on"), ("against", "first")):
        if fields.get(name) is not None:
            return implied
    return None


def read_question(fields: Mapping[str, Any], hall: Hall | None = None) -> Question:
    """The single question that the fields ask."""
    quantity = quantity_of(fields)
    if quantity is None:
        raise BingoError("say which quantity is meant, with --quantity, --by, --on or --k")
    calls = [name for name in ("by", "on", "call") if fields.get(name) is not None]
    if len(calls) > 1:
        raise BingoError(f"give only one of --{calls[0]} and --{calls[1]}")
    if calls and calls[0] != "call" and (calls[0] == "by") != (quantity == "by"):
        raise BingoError(f"--{calls[0]} does not go with the quantity {quantity!r}")
    hall = hall or read_hall(fields, race=quantity in RACE)
    call = fields[calls[0]] if calls else None
    return ask(hall, quantity, call, fields.get("k"), truth(fields.get("given_none"), "given_none"))


def ask(hall: Hall, quantity: str, call: object = None, k: object = None, given_none: bool = False) -> Question:
    """A question whose parts are checked against one another."""
    timed = quantity in ("by", "on", "hazard")
    if call is None:
        if timed:
            raise BingoError(f"the quantity {quantity!r} needs a call: add --{'by' if quantity == 'by' else 'on'} T")
        if given_none:
            raise BingoError("--given-none needs --on T")
    else:
        if not timed and quantity not in WINNERS:
            raise BingoError(f"the quantity {quantity!r} does not depend on a call")
        call = whole(call, "the call", 0 if quantity == "by" else 1)
        if not hall.game.unlimited and call > hall.game.balls:
            raise ImpossibleError(f"call {call} is past the last ball: {hall.game.name} has {hall.game.balls}")
    if given_none and quantity == "by":
        raise BingoError("--given-none goes with --on, not with --by")
    if (k is None) == (quantity == "exactly"):
        raise BingoError("--k gives the number of winners, and goes with the quantity 'exactly'")
    if k is not None:
        k = whole(k, "k", 0)
        if k == 0 and not given_none:
            raise ImpossibleError("a game ends with at least one winner; k = 0 needs --on T --given-none")
    return Question(hall, quantity, call, k, given_none and quantity in WINNERS)
