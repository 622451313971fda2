"""Letters in place of numbers, for closed forms: `--by t`, `--cards n`.

A question is read with a number standing in for each letter, so that it is checked like any other. The derivation then
leaves those numbers open.

>>> with_stand_ins({"by": "t", "cards": 10})
({'by': 1, 'cards': 10}, {'by': 't'})
"""

import re
from collections.abc import Iterable, Mapping, Sized
from string import ascii_lowercase
from typing import Any

from ..errors import BingoError, option, quoted
from ..model.quantity import QUANTITIES, Subject
from ..typed import whole
from .axes import values_of
from .games import DRAW_GAMES, preset_name, usual_deck
from .halls import read_hall
from .questions import CALL_FIELDS, quantity_or_usual

# The numbers that stand in for the letters, large enough for whatever else is asked. `size` must suit the usual decks.
_STAND_INS = {
    "by": 1, "on": 1, "cards": 10**9, "k": 1, "numbers": 100, "deck": 1000, "size": 6, "spots": 80, "draws": 999,
}  # fmt: skip
MAY_BE_LETTERS = tuple(_STAND_INS)
_NO_CLOSED_FORM = ("mine", "none_by", "from_call", "place", "within", "row")

Letters = dict[str, Any]  # for each word, its letter: as text, or as the user's own sympy symbol


def _is_letter(value: object) -> bool:
    return getattr(value, "is_Symbol", False) or (isinstance(value, str) and bool(re.fullmatch(" *[A-Za-z] *", value)))


def _letter_in(word: str, given: Any) -> Any:
    values = list(given) if isinstance(given, list | tuple) else [given]
    items = [item for value in values for item in (value.split(",") if isinstance(value, str) else [value])]
    if not any(map(_is_letter, items)):
        return None
    if word in _NO_CLOSED_FORM:
        allowed = ", ".join(map(option, MAY_BE_LETTERS))
        raise BingoError(f"{option(word)} must be a number; a letter can stand for {allowed}")
    if len(items) > 1:
        raise BingoError(f"a letter stands for every value of {option(word)}, so give it alone")
    if not re.fullmatch(r"[^\W\d_]", str(items[0]).strip()):
        raise BingoError(f"{quoted(str(items[0]))} cannot stand for {option(word)}; choose one letter")
    return items[0].strip() if isinstance(items[0], str) else items[0]


def _latest_call(fields: Mapping[str, Any]) -> int:
    """A call that comes after any that the other words name."""
    texts = (str(fields.get(word, "")) for word in ("none_by", "from_call"))
    named = [int(number) for text in texts for number in re.findall(r"\d+", text)]
    called = fields.get("called", ())
    if isinstance(called, str):
        called = re.split(r"[,;\s]+", called.strip())
    balls_out = len(called) if isinstance(called, Sized) else 1
    return max([balls_out, *named]) + 1


def check_different(letters: Mapping[str, Any]) -> None:
    if len(set(map(str, letters.values()))) < len(letters):
        raise BingoError(f"give a different letter to each of {_listed(letters)}")


def _first(given: Any) -> Any:
    """A table's words may be lists."""
    return given[0] if isinstance(given, list | tuple) and given else given


def _draw_game(fields: Mapping[str, Any], letters: Letters) -> str | None:
    """Keno or lotto, if the question is of just that game, and a letter reshapes it."""
    games = values_of("game", fields.get("game") or "us75") if letters.keys() & {"spots", "draws", "deck"} else []
    if len(games) > 1 and (of_a_draw := sorted(letters.keys() & {"spots", "draws"})):
        raise BingoError(f"with a letter for {option(of_a_draw[0])}, give one game at a time")
    return game if len(games) == 1 and (game := preset_name(games[0])) in DRAW_GAMES else None


def _check_suits_any_ticket(fields: Mapping[str, Any], game: str, stand_in: int) -> None:
    """A pattern is read for one size of ticket. It serves for all only if it is the whole ticket, or so many marks.

    One such as "1 away from full" would keep the count that it has on the stand-in's ticket.
    """

    def marks_needed(pattern: Any, spots: int) -> int | None:
        if not isinstance(pattern, str):  # a list of cells
            return None
        hall = read_hall({"game": game, "deck": spots, "draws": spots, "spots": spots, "pattern": pattern})
        return hall.pattern.fewest if hall.pattern.only_counts(hall.game.numbered) else None

    other = stand_in - 1 if stand_in == _STAND_INS["spots"] else stand_in + 1
    for pattern in [] if fields.get("pattern") is None else values_of("pattern", fields["pattern"]):
        needed = {spots: marks_needed(pattern, spots) for spots in (stand_in, other)}
        is_whole = all(spots == marks for spots, marks in needed.items())
        is_so_many = needed[stand_in] == needed[other] not in (None, stand_in)
        if not (is_whole or is_so_many):
            raise BingoError(
                f"{option('spots')} must be a number here, as only a full ticket, or a number of marks that leaves "
                "some to spare, is a pattern for tickets of every size"
            )


def _for_a_draw(game: str, fields: Mapping[str, Any], letters: Letters) -> dict[str, int]:
    """Stand-ins for the pool, a ticket's spots and the draw. They differ, and leave some of the pool undrawn."""
    if "deck" in letters:
        drawn = re.findall(r"\d+", str(fields.get("draws", "")))
        return {"deck": max([_STAND_INS["deck"], *(int(each) + 1 for each in drawn)])}
    pools = [usual_deck(game)] if fields.get("deck") is None else values_of("deck", fields["deck"])
    most_spots = min(whole(pool, "deck", 1) for pool in pools) - (game == "lotto")  # which draws as many as that
    return {"spots": max(1, min(_STAND_INS["spots"], most_spots)), "draws": max(1, most_spots - 1)}


def _implied_by_the_draw(fields: Mapping[str, Any], quantity: Any, letters: Letters) -> Letters:
    """The further letters of a question about keno or lotto.

    With no call, the question is about the whole draw, so the draw's letter is the call's too. Lotto draws as many
    numbers as a ticket has. A ticket of any size has no list of catches, so their number is a letter as well.
    """
    meanings = [QUANTITIES[name] for name in values_of("quantity", quantity)]
    timings = [meaning.timings[0] for meaning in meanings if meaning.needs_call]
    is_about_the_draw = bool(timings) and all(fields.get(word) is None for word in CALL_FIELDS)
    if "draws" in letters and not is_about_the_draw:
        raise BingoError(f"{option('draws')} must be a number here, as this question is not about the end of the draw")
    is_plain_lotto = preset_name(fields.get("game")) == "lotto" and fields.get("draws") is None
    implied: Letters = {}
    if is_about_the_draw and (draw := letters.get("spots" if is_plain_lotto else "draws")) is not None:
        implied["by" if "by" in timings else "on"] = draw
    if "spots" in letters and fields.get("k") is None and any(each.subject is Subject.CARD for each in meanings):
        implied["k"] = letter_for_catches(letters)
    return implied


def letter_for_catches(letters: Letters) -> str:
    """The first that is free."""
    return next(each for each in "kij" + ascii_lowercase if each not in map(str, letters.values()))


def with_stand_ins(fields: Mapping[str, Any]) -> tuple[dict[str, Any], Letters]:
    found = {word: _letter_in(word, fields[word]) for word in (*MAY_BE_LETTERS, *_NO_CLOSED_FORM) if word in fields}
    letters = {word: letter for word, letter in found.items() if letter is not None}
    check_different(letters)
    fields, letters = standing_in(fields, letters)
    _check_has_an_end(fields, letters)
    return fields, letters


def _check_has_an_end(fields: Mapping[str, Any], letters: Letters) -> None:
    """Keno and lotto are played out only if the whole deck is drawn, which no stand-in for the deck or draw is."""
    game = _draw_game(fields, letters)
    is_plain_lotto = game == "lotto" and fields.get("draws") is None
    word = "deck" if "deck" in letters else "spots" if "spots" in letters and is_plain_lotto else None
    if game is None or word is None or any(fields.get(each) is not None for each in CALL_FIELDS):
        return
    meanings = (QUANTITIES[name] for name in values_of("quantity", fields["quantity"]))
    if not any(each.needs_call or each.subject in (Subject.PAY, Subject.GAME) for each in meanings):
        raise BingoError(f"{option(word)} must be a number here, as this asks about a game that draws its whole deck")


def standing_in(fields: Mapping[str, Any], letters: Letters) -> tuple[dict[str, Any], Letters]:
    """The fields with a number for each of these letters, and the letters with any that they imply."""
    stand_ins = _STAND_INS | dict.fromkeys(("by", "on"), _latest_call(fields))
    if game := _draw_game(fields, letters):
        firsts = {word: _first(value) for word, value in fields.items()}
        quantity = fields.get("quantity") or quantity_or_usual(firsts)
        stand_ins |= _for_a_draw(game, fields, letters)
        if "spots" in letters:
            _check_suits_any_ticket(fields, game, stand_ins["spots"])
        fields, letters = {**fields, "quantity": quantity}, letters | _implied_by_the_draw(firsts, quantity, letters)
    return {**fields, **{word: stand_ins[word] for word in letters}}, letters


def _listed(words: Iterable[str]) -> str:
    return " and ".join(map(option, words))
