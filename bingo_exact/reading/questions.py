"""Halls and questions from words: flags, keyword arguments or the fields of a claim."""

import math
from collections.abc import Mapping
from typing import Any

from ..errors import BingoError, ImpossibleError, LimitError, option
from ..model.game import Game
from ..model.hall import MAX_CARDS, MODELS, Hall
from ..model.pattern import Pattern
from ..model.quantity import QUANTITIES, Subject, is_about
from ..model.question import Question
from ..typed import choice, is_infinite, truth, whole
from .games import load_game
from .patterns import pattern_text, read_pattern

GAME_FIELDS = ("game", "size", "numbers", "deck", "no_free")
HALL_FIELDS = (*GAME_FIELDS, "pattern", "against", "cards", "model")
CALL_FIELDS = ("by", "on", "call")  # `call` stands for whichever the quantity takes
DETAIL_FIELDS = ("given_none", "k")
FIELDS = (*HALL_FIELDS, "quantity", *CALL_FIELDS, *DETAIL_FIELDS)


def read_cards(cards: object) -> int | float:
    try:
        return math.inf if is_infinite(cards) else whole(cards, "cards", 1, MAX_CARDS)
    except LimitError as error:
        raise LimitError(f"{error}; use {option('cards', 'inf')} for the limit") from None


def read_hall(fields: Mapping[str, Any], race: bool = False) -> Hall:
    """The hall that flags, keyword arguments or a file's row describe. None stands for a default."""
    get = fields.get
    game = load_game(get("game"), get("size"), get("numbers"), get("deck"), truth(get("no_free"), "no_free"))
    race = race or get("against") is not None

    def pattern(name: str, default: str) -> Pattern:
        return read_pattern(default if get(name) is None else pattern_text(get(name), name, game), game)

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


def read_asked_hall(fields: Mapping[str, Any]) -> Hall:
    """The hall, as a race if the quantity asks for one."""
    return read_hall(fields, race=is_about(Subject.RACE, quantity_of(fields)))


def read_question(fields: Mapping[str, Any], hall: Hall | None = None) -> Question:
    """The single question that the fields ask."""
    quantity = quantity_of(fields)
    if quantity is None:
        words = f"{option('quantity')}, {option('by')}, {option('on')} or {option('k')}"
        raise BingoError(f"say which quantity is meant, with {words}")
    timings = [name for name in CALL_FIELDS if fields.get(name) is not None]
    if len(timings) > 1:
        raise BingoError(f"give only one of {option(timings[0])} and {option(timings[1])}")
    if timings and timings[0] not in ("call", *QUANTITIES[quantity].timings):
        raise BingoError(f"{option(timings[0])} does not go with the quantity {quantity!r}")
    call = fields[timings[0]] if timings else None
    return ask(hall or read_asked_hall(fields), quantity, call, **{name: fields.get(name) for name in DETAIL_FIELDS})


def check_given_none(fields: Mapping[str, Any]) -> None:
    """For a question that has no call."""
    if truth(fields.get("given_none"), "given_none"):
        raise BingoError(f"{option('given_none')} needs {option('on', 'T')}")


def read_call(call: object, game: Game, least: int = 1) -> int:
    number = whole(call, "the call", least)
    if not game.unlimited and number > game.balls:
        raise ImpossibleError(f"call {number} is past the last ball: {game.name} has {game.balls}")
    return number


def ask(hall: Hall, quantity: str, call: object = None, k: object = None, given_none: object = False) -> Question:
    """A question whose parts are checked against one another."""
    meaning, given = QUANTITIES[quantity], truth(given_none, "given_none")
    if call is None:
        if meaning.needs_call:
            raise BingoError(f"the quantity {quantity!r} needs a call: add {option(meaning.timings[0], 'T')}")
        check_given_none({"given_none": given})
    elif not meaning.timings:
        raise BingoError(f"the quantity {quantity!r} does not depend on a call")
    for word, value in {"given_none": given or None, "k": k}.items():
        if value is None and word in meaning.needs:
            raise BingoError(f"the quantity {quantity!r} needs {option(word)}")
        if value is not None and word not in meaning.words:
            raise BingoError(f"{option(word)} does not go with the quantity {quantity!r}")
    question = Question(
        hall,
        quantity,
        call=None if call is None else read_call(call, hall.game, least=0 if "by" in meaning.timings else 1),
        k=None if k is None else whole(k, "k", 0),
        given_none=given and meaning.subject is Subject.WINNERS,  # the hazard says so by its name
    )
    if question.k == 0 and meaning.subject is Subject.WINNERS and not given:
        raise ImpossibleError(
            f"a game ends with at least one winner; k = 0 needs {option('on', 'T')} and {option('given_none')}"
        )
    return question


def question_words(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Those of a function's arguments that were given, and are words of a question."""
    return {
        name: arguments[name] for name in FIELDS if arguments.get(name) is not None and arguments[name] is not False
    }
