"""Halls and questions from words: flags, keyword arguments or the fields of a claim."""

import math
import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ..errors import BingoError, ImpossibleError, LimitError, as_given, chosen, ignored, option, pointer, quoted, warn
from ..model.game import Game
from ..model.hall import MAX_CARDS, MODELS, Hall
from ..model.pattern import Pattern
from ..model.quantity import QUANTITIES, Subject, is_about
from ..model.question import Question
from ..typed import choice, is_infinite, read_level, truth, whole
from .balls import read_balls
from .files import Path
from .games import DRAW_GAMES, PRESET_FLAGS, check_game, load_game, note_no_free, preset_name, usual_deck
from .keno import end_of_draw
from .patterns import pattern_text, read_pattern
from .paytables import read_pay_table
from .wild import read_wild
from .words import AnyHallWords, AnyQuestionWords, GameWords, PayWords, names_of

if TYPE_CHECKING:
    from .cards.files import CardFile


def _in_order(first: Iterable[str], *groups: type) -> tuple[str, ...]:
    """Columns of records and axes of tables come in this order. A word that is not placed in `first` follows those."""
    return tuple(dict.fromkeys((*first, *(word for group in groups for word in names_of(group)))))


GAME_FIELDS = _in_order(("game", "size", "numbers", "deck", "spots", "draws", "names"), GameWords)
KNOWN_FIELDS = ("mine", "my_cards", "called", "none_by")
PAY_FIELDS = names_of(PayWords)
HALL_FIELDS = _in_order((*GAME_FIELDS, "pattern", "against", "cards", "model", *KNOWN_FIELDS), AnyHallWords, PayWords)
CALL_FIELDS = ("by", "on", "call")  # `call` stands for whichever the quantity takes
DETAIL_FIELDS = tuple(
    word for word in names_of(AnyQuestionWords) if word not in (*HALL_FIELDS, "quantity", *CALL_FIELDS)
)
FIELDS = (*HALL_FIELDS, "quantity", *CALL_FIELDS, *DETAIL_FIELDS)

_MODELS_AS_HEADED = {"real game": "dealt", "same balls": "dealt", "shortcut": "independent"}
_AS_FOR_ONE_CARD = (("cards", "1"), ("model", "dealt"), ("strips", "False"), ("place", "1"))


def read_cards(cards: object) -> int | float:
    try:
        return math.inf if is_infinite(cards) else whole(cards, "cards", 1, MAX_CARDS)
    except LimitError as error:
        raise LimitError(f"{error}; use {option('cards', 'inf')} for the limit") from None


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


def quantity_of(fields: Mapping[str, Any]) -> str | None:
    """The quantity that the fields name or imply."""
    given = truth(fields.get("given_none"), "given_none")
    if fields.get("quantity") is not None:
        quantity = choice(fields["quantity"], "quantity", QUANTITIES)
        return "hazard" if quantity == "on" and given else quantity
    if fields.get("pay") is not None:
        return "return" if fields.get("row") is None else "prize"
    if fields.get("k") is not None and fields.get("by") is not None:
        return "marks"
    if truth(fields.get("unordered"), "unordered"):
        return "distinct"
    implying = {
        "k": "exactly",
        "level": "quantile",
        "from_call": "between",
        "by": "by",
        "on": "hazard" if given else "on",
    }
    for name, implied in (*implying.items(), ("against", "first")):
        if fields.get(name) is not None:
            return implied
    return None


def quantity_or_usual(fields: Mapping[str, Any], usual: str = "mean") -> str:
    """Keno has no length, so there the usual quantity is a lone ticket's catches, or else a win within the draw."""
    quantity, game = quantity_of(fields), preset_name(fields.get("game")) or ""
    stops_early = game in DRAW_GAMES and str(fields.get("draws")) != str(fields.get("deck") or usual_deck(game))
    if not stops_early or fields.get("quantity") is not None:
        return quantity or usual
    is_lone = all(fields.get(word) is None for word in ("pattern", "cards", *KNOWN_FIELDS))
    if quantity == "exactly" and fields.get("on") is None:  # a bare k
        return "marks" if is_lone else "finished"
    return quantity or (usual if usual != "mean" else "marks" if is_lone else "by")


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
    if timings[1:] == ["call"] and str(fields["call"]) == str(
        fields[timings[0]]
    ):  # as our own records of marks have it
        del timings[1]
    if len(timings) > 1:
        raise BingoError(f"give only one of {as_given(timings[0])} and {as_given(timings[1])}")
    if timings and timings[0] not in ("call", *QUANTITIES[quantity].timings):
        raise BingoError(f"{as_given(timings[0])} does not go with the quantity {chosen('quantity', quantity)}")
    call = fields[timings[0]] if timings else None
    if timings == ["call"] and len(QUANTITIES[quantity].timings) > 1:
        raise BingoError(
            f"for the quantity {chosen('quantity', quantity)}, give the call with {option('by')} or {option('on')}"
        )
    details = {name: fields.get(name) for name in DETAIL_FIELDS}
    return ask(hall or read_asked_hall(fields), quantity, call, timing=timings[0] if timings else None, **details)


def check_given_none(fields: Mapping[str, Any]) -> None:
    """For a question that has no call."""
    if truth(fields.get("given_none"), "given_none"):
        raise BingoError(f"{as_given('given_none')} needs {option('on', 'T')}")


def read_call(call: object, game: Game, least: int = 1) -> int:
    number = whole(call, "the call", least)
    if not game.unlimited and number > game.balls:
        raise ImpossibleError(f"call {number} is past the last ball: {game.title} has {game.balls}")
    return number


def ask(
    hall: Hall,
    quantity: str,
    call: object = None,
    k: object = None,
    given_none: object = False,
    from_call: object = None,
    level: object = None,
    row: object = None,
    timing: str | None = None,
    unordered: object = False,
) -> Question:
    """A question whose parts are checked against one another. `timing` is the word that gave the call."""
    meaning, given = QUANTITIES[quantity], truth(given_none, "given_none")
    if call is None and "by" in meaning.timings:
        call = end_of_draw(hall)
    if call is None:
        if meaning.needs_call:
            raise BingoError(
                f"the quantity {chosen('quantity', quantity)} needs a call: add {option(meaning.timings[0], 'T')}"
            )
        check_given_none({"given_none": given})
    elif not meaning.timings:
        raise BingoError(f"the quantity {chosen('quantity', quantity)} does not depend on a call")
    for word, value in (
        ("given_none", given or None),
        ("k", k),
        ("from_call", from_call),
        ("level", level),
        ("row", row),
        ("unordered", truth(unordered, "unordered") or None),
    ):
        if value is None and word in meaning.needs:
            raise BingoError(f"the quantity {chosen('quantity', quantity)} needs {option(word)}")
        if value is not None and word not in meaning.words:
            raise BingoError(f"{as_given(word)} does not go with the quantity {chosen('quantity', quantity)}")
    if meaning.subject is Subject.GAME and not hall.pays:
        if hall.strips:
            raise ImpossibleError(f"different tickets are counted, but not strips; leave out {as_given('strips')}")
        hall = Hall(hall.game, hall.pattern)
    at_win = timing == "on" and len(meaning.timings) > 1
    question = Question(
        hall,
        quantity,
        call=None
        if call is None
        else read_call(call, hall.game, least=0 if "by" in meaning.timings and not at_win else hall.earliest_call),
        k=None if k is None else whole(k, "k", 0),
        given_none=given and meaning.subject is Subject.WINNERS,  # the hazard says so by its name
        from_call=None if from_call is None else read_call(from_call, hall.game, hall.earliest_call),
        level=None if level is None else read_level(level),
        row=None if row is None else whole(row, "row", 1),
        at_win=at_win,
        unordered=truth(unordered, "unordered"),
    )
    _check_sense(question)
    return question


def _check_sense(question: Question) -> None:
    hall, call, subject = question.hall, question.call, question.meaning.subject
    name = chosen("quantity", question.quantity)
    if (subject is Subject.PAY) != (hall.pays is not None):
        fault = "is not about a pay table" if hall.pays else f"needs a pay table: add {option('pay', 'FILE')}"
        raise BingoError(f"the quantity {name} {fault}")
    if hall.pays and (question.row or 0) > len(hall.pays.prizes):
        raise ImpossibleError(
            f"the pay table has {len(hall.pays.prizes):,} rows of prizes, and no row {question.row:,}"
        )
    question.check_within_draw()
    if question.k == 0 and subject is Subject.WINNERS and not question.given_none:
        raise ImpossibleError(
            f"a game ends with at least one winner; k = 0 needs {option('on', 'T')} and {option('given_none')}"
        )
    if call is not None and call < hall.next_call and (subject is Subject.WINNERS or question.quantity == "hazard"):
        raise ImpossibleError(f"call {call} has passed: nobody has won by call {hall.start}")
    if question.from_call and call is not None and question.from_call > call:
        raise ImpossibleError(f"{as_given('from_call')} is {question.from_call}, which is after {as_given('by', call)}")
    if subject is Subject.PLAYER and not hall.players_cards:
        raise BingoError(f"the quantity {name} needs {option('mine', 'M')} or {option('my_cards', 'FILE')}")
    if subject is Subject.PLAYER and hall.against:
        raise BingoError(f"a player's chances are worked out without {as_given('against')}")
    if subject is not Subject.LENGTH and hall.place > 1:
        raise BingoError(
            f"{as_given('place')} tells only when a later prize goes, and does not go with the quantity "
            + name
            + pointer(f"; simulate with {option('each', True)} names the cards that have won by then")
        )
    if question.quantity == "shapes" and hall.ending.quotas and len(hall.ending.ways) > 1:
        raise ImpossibleError(f"{quoted(hall.ending.text)} has too many overlapping shapes for them to be counted")
    if subject is Subject.CARD and (hall.cards != 1 or hall.start or hall.known or hall.against):
        raise ImpossibleError(
            f"the quantity {name} is about one fresh card; for a hall or a game in progress, ask "
            f"about a pattern such as '5 marks'"
        )


def note_idle_words(words: Mapping[str, Any], questions: Iterable[Question]) -> None:
    """Say if a word is for another quantity than those asked for, as the answer may not be the one that was meant."""
    questions = list(questions)
    subjects = {question.meaning.subject for question in questions}
    if not questions:
        return
    quantity = chosen("quantity", questions[0].quantity)
    if subjects == {Subject.GAME}:
        for word in (word for word in HALL_FIELDS if word not in GAME_FIELDS and words.get(word) not in (None, False)):
            ignored(word, f"by the quantity {quantity}, which counts all the cards that a game has")
        return
    if words.get("pattern") is not None and not any(question.has_pattern for question in questions):
        ignored("pattern", f"by the quantity {quantity}, which counts the marks on the whole card")
    if words.get("mine") is not None and Subject.PLAYER not in subjects:
        ignored("mine", f"by the quantity {quantity}; {option('quantity', 'win')} is probably meant")
    if words.get("against") is None or Subject.RACE in subjects:
        return
    advice = f"{option('quantity', 'first')} asks which comes first"
    if any(question.hall.against for question in questions):
        warn(f"{quantity} is no race, so {as_given('against')} only makes either pattern end the game; {advice}")
    else:
        ignored("against", f"outside a race; {advice}")


def question_words(*arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Those of a function's arguments that were given, and are words of a question."""
    given = {
        name: value for each in arguments for name, value in each.items() if value is not None and value is not False
    }
    return {name: given[name] for name in FIELDS if name in given}
