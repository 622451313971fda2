"""A question from words: flags, keyword arguments or the fields of a claim."""

from collections.abc import Iterable, Mapping
from typing import Any

from ..errors import BingoError, ImpossibleError, as_given, chosen, ignored, option, pointer, quoted, warn
from ..model.hall import Hall
from ..model.quantity import QUANTITIES, Subject, is_about
from ..model.question import Question
from ..typed import choice, read_level, truth, whole
from .games import DRAW_GAMES, preset_name, usual_deck
from .halls import GAME_FIELDS, HALL_FIELDS, KNOWN_FIELDS, read_call, read_hall
from .keno import end_of_draw
from .words import AnyQuestionWords, names_of

CALL_FIELDS = ("by", "on", "call")  # `call` stands for whichever the quantity takes
DETAIL_FIELDS = tuple(
    word for word in names_of(AnyQuestionWords) if word not in (*HALL_FIELDS, "quantity", *CALL_FIELDS)
)
FIELDS = (*HALL_FIELDS, "quantity", *CALL_FIELDS, *DETAIL_FIELDS)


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
