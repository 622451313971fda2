"""A hall from words: flags, keyword arguments or the fields of a claim."""

import math
import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ..errors import BingoError, ImpossibleError, LimitError, as_given, option, quoted
from ..model.game import Game
from ..model.hall import MAX_CARDS, MODELS, Hall
from ..model.pattern import Pattern
from ..typed import choice, is_infinite, truth, whole
from .balls import read_balls
from .files import Path
from .games import PRESET_FLAGS, check_game, load_game, note_no_free
from .patterns import pattern_text, read_pattern
from .paytables import read_pay_table
from .wild import read_wild
from .words import AnyHallWords, GameWords, PayWords, names_of

if TYPE_CHECKING:
    from .cards.files import CardFile


def _in_order(first: Iterable[str], *groups: type) -> tuple[str, ...]:
    """Columns of records and axes of tables come in this order. A word that is not placed in `first` follows those."""
    return tuple(dict.fromkeys((*first, *(word for group in groups for word in names_of(group)))))


GAME_FIELDS = _in_order(("game", "size", "numbers", "deck", "spots", "draws", "names"), GameWords)
KNOWN_FIELDS = ("mine", "my_cards", "called", "none_by")
PAY_FIELDS = names_of(PayWords)
HALL_FIELDS = _in_order((*GAME_FIELDS, "pattern", "against", "cards", "model", *KNOWN_FIELDS), AnyHallWords, PayWords)

_MODELS_AS_HEADED = {"real game": "dealt", "same balls": "dealt", "shortcut": "independent"}
_AS_FOR_ONE_CARD = (("cards", "1"), ("model", "dealt"), ("strips", "False"), ("place", "1"))


def read_cards(cards: object) -> int | float:
    try:
        return math.inf if is_infinite(cards) else whole(cards, "cards", 1, MAX_CARDS)
    except LimitError as error:
        raise LimitError(error.reason, f"use {option('cards', 'inf')} for the limit") from None


def open_cards(path: Path) -> "CardFile":
    from .cards.files import CardFile

    return CardFile(path)


def read_hall(fields: Mapping[str, Any], race: bool = False) -> Hall:
    """The hall that flags or keyword arguments describe. None stands for a default."""
    hall = hall_of(fields, race)
    if not hall.pays:
        note_no_free(fields, hall.game)
    return hall


def hall_of(fields: Mapping[str, Any], race: bool = False) -> Hall:
    """The same with no note of a word that has no effect, for fields that the user did not type."""
    get = fields.get
    if get("pay") is not None:
        return _pay_hall(fields)
    if misplaced := next((word for word in PAY_FIELDS if get(word) is not None), None):
        raise BingoError(f"{as_given(misplaced)} belongs to a pay table; add {option('pay', 'FILE')}")
    file = open_cards(fields["my_cards"]) if isinstance(get("my_cards"), str | os.PathLike) else None
    get = file.settling(fields).get if file else get
    game = load_game(get("game"), truth(get("no_free"), "no_free"), **{word: get(word) for word in PRESET_FLAGS})
    race = race or get("against") is not None
    mine = 0 if get("mine") is None else whole(get("mine"), "mine", 1, MAX_CARDS)

    def pattern(name: str, default: str) -> Pattern:
        return read_pattern(default if get(name) is None else pattern_text(get(name), name, game), game)

    patterns = [pattern("pattern", "row"), pattern("against", "column")] if race else [pattern("pattern", game.pattern)]
    known = file.read(game, patterns) if file else None
    if known is None and get("my_cards") is not None:
        from .cards.files import read_listed_cards

        known = read_listed_cards(get("my_cards"), game)
    called = () if get("called") is None else read_balls(get("called"), game, "called")
    usual_cards = 1
    if strips := truth(get("strips"), "strips"):
        from ..model.dealing import strip_size

        usual_cards = strip_size(game)
    if known:
        usual_cards = len(known.cards)
    hall = Hall(
        game,
        patterns[0],
        cards=usual_cards if get("cards") is None else read_cards(get("cards")),
        model="dealt" if get("model") is None else _read_model(get("model")),
        against=patterns[1] if race else None,
        mine=mine,
        known=known,
        called=called,
        none_by=0 if get("none_by") is None else read_call(get("none_by"), game, least=0),
        wild=None if get("wild") is None else read_wild(get("wild"), game, called),
        strips=strips,
        place=1 if get("place") is None else whole(get("place"), "place", 1, MAX_CARDS),
    )
    if hall.place > hall.cards:
        raise ImpossibleError(
            f"{as_given('place', hall.place)} needs at least {hall.place:,} {option('cards')}, not {hall.cards:,}"
        )
    if get("none_by") is not None and not hall.next_call:
        raise ImpossibleError(
            f"with wild numbers a card can win on call 0, and {as_given('none_by')} must be at least 1; "
            f"{option('on', 1)} with {option('given_none')} asks about the games that reach call 1"
        )
    _check_player(hall)
    return hall


def with_other_centre(hall: Hall) -> Hall | None:
    """The hall without its free cell, or with the one that was taken away. None if it has no such twin."""
    game = hall.game
    if hall.known or not (game.free or game.is_without_free):
        return None
    try:
        shaping = {word: value for word, value in game.options if word != "no_free"}
        other = replace(game, free=0) if game.free else load_game(game.name, False, **shaping)
        check_game(other, other.title)
        against = hall.against and read_pattern(hall.against.text, other)
        return replace(hall, game=other, pattern=read_pattern(hall.pattern.text, other), against=against)
    except BingoError:
        return None


def _pay_hall(fields: Mapping[str, Any]) -> Hall:
    for word in ("against", "cards", "model", "names", "strips", "place", *KNOWN_FIELDS):
        if fields.get(word) is not None and (word, str(fields[word])) not in _AS_FOR_ONE_CARD:
            raise BingoError(f"a pay table is for one fresh card; leave out {as_given(word)}")
    table = read_pay_table(fields["pay"], fields)
    return Hall(table.game, read_pattern("full", table.game), pays=table, wild=table.wild)


def _check_player(hall: Hall) -> None:
    if hall.players_cards > hall.cards:
        raise ImpossibleError(
            f"{hall.players_cards:,} cards are mine, but only {hall.cards:,} in play; {option('cards')} counts them all"
        )
    if (known := hall.known) is None:
        return
    if hall.mine:
        raise BingoError(f"give {as_given('mine')} or {as_given('my_cards')}, not both")
    if hall.cards == math.inf or hall.game.unlimited or hall.model != "dealt":
        raise ImpossibleError(f"{as_given('my_cards')} needs the real game, with finitely many cards and numbers")
    for serial, marked in zip(known.serials, known.marked(hall.head_starts[0].marked if hall.called else ())):
        if hall.ending.holds(marked):
            raise ImpossibleError(
                f"my {hall.game.card_word} {quoted(serial)} has already made {quoted(hall.ending.text)} with the "
                f"balls called"
            )


def _read_model(given: object) -> str:
    """By its name, or as our own tables head it."""
    return _MODELS_AS_HEADED.get(str(given).strip().lower()) or choice(given, "model", MODELS)


def read_call(call: object, game: Game, least: int = 1) -> int:
    number = whole(call, "the call", least)
    if not game.unlimited and number > game.balls:
        raise ImpossibleError(f"call {number} is past the last ball: {game.title} has {game.balls}")
    return number
