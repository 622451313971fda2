"""A programme: an evening's games, stages and prizes, from a TOML file or from flags."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from fractions import Fraction
from itertools import zip_longest
from typing import Any, NamedTuple

from ..errors import BingoError, option, quoted
from ..exact.methods import afford
from ..model.hall import Hall
from ..model.question import Question
from ..reading.files import Path, check_format, fields_of, read_toml
from ..reading.games import beside
from ..reading.questions import GAME_FIELDS, ask, read_hall
from ..typed import choice, list_of, text_of, whole
from .cards import MAX_CARDS

EXAMPLE = os.path.join(os.path.dirname(__file__), "assets", "example.toml")
MAX_GAMES = 100
SPLITS = ("time", "rarity")
_SETTINGS = ("cards", "price", "currency", "seconds", "check_seconds", "slot", "budget", "split", "risk", "title")
_STAGE = ("pattern", "prize", "jackpot", "within")
_AMOUNT = re.compile(r"(-?)[$£€]? ?(-?)([1-9]\d{0,2}(?:,\d{3})+|\d{1,15})(?:[.,](\d{1,2}))? ?[$£€]?", re.ASCII)


class Stage(NamedTuple):
    hall: Hall
    prize: Decimal
    jackpot: Decimal  # paid on top if the stage is won within so many calls
    within: int | None


class Round(NamedTuple):
    """One game of the evening: stages played on the same cards and the same calls."""

    name: str
    stages: list[Stage]
    pause: Decimal  # minutes of break after it


class Programme(NamedTuple):
    title: str
    cards: int
    price: Decimal | None
    currency: str
    seconds: Decimal
    check_seconds: Decimal
    slot: Decimal | None
    budget: Decimal | None
    split: str
    risk: Fraction
    rounds: list[Round]


def amount(value: object, name: str, least: int = 0, most: int = 10**12) -> Decimal:
    """A sum of money or a length of time, with at most two decimals.

    >>> amount("$2,000", "prize"), amount("2,50 €", "price")
    (Decimal('2000.00'), Decimal('2.50'))
    """
    if not (match := _AMOUNT.fullmatch(" ".join(str(value).split()))):
        raise BingoError(f"{name} must be a number with at most two decimals, such as 2.50, not {quoted(value)}")
    number = Decimal(f"{match[1] or match[2]}{match[3].replace(',', '')}.{match[4] or ''}").quantize(Decimal("0.01"))
    if not least <= number <= most:
        fault = "cannot be negative" if number < 0 else f"must be from {least} to {most:,}"
        raise BingoError(f"{name} {fault}, and is {quoted(value)}")
    return abs(number)


def _risk(value: object) -> Fraction:
    text = str(value).strip().replace(",", ".")
    if match := re.fullmatch(r"(\d{0,3}\.?\d{1,12}) ?(%?)", text, re.ASCII):
        risk = Fraction(match[1]) / (100 if match[2] else 1)
        if 0 < risk < 1:
            return risk
    raise BingoError(f"risk must be a chance between 0 and 1, such as 0.05 or 5%, not {quoted(value)}")


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except BingoError as error:
        raise type(error)(f"{place}: {error}".removeprefix(": ")) from None


def _stage(fields: dict[str, Any], hall_fields: Mapping[str, Any], before: Stage | None) -> Stage:
    hall = read_hall({**hall_fields, "pattern": fields.get("pattern")})
    afford([Question(hall, "winners")])
    if before:
        earlier, later = before.hall.pattern, hall.pattern
        if later == earlier or earlier | later != earlier:
            raise BingoError(
                f"{quoted(later.text)} cannot follow {quoted(earlier.text)}, as it can be complete just as soon; "
                "each stage must include the one before and more, as in line, two-lines, full"
            )
    if "jackpot" in fields and "within" not in fields:
        raise BingoError("a jackpot needs `within`, the number of calls that wins it")
    within = ask(hall, "by", whole(fields["within"], "within", 1)).call if "within" in fields else None
    return Stage(hall, amount(fields.get("prize", 0), "prize"), amount(fields.get("jackpot", 0), "jackpot"), within)


def _round(table: object, number: int, shared: Mapping[str, Any], place: str, folder: str) -> Round:
    fields = fields_of(table, ("name", "stages", "break", *GAME_FIELDS, *_STAGE), place)
    own = {name: fields[name] for name in GAME_FIELDS if name in fields}
    hall_fields = {"cards": shared["cards"], **own} if "game" in own else {**shared, **own}
    hall_fields["game"] = beside(folder, hall_fields.get("game"))
    with _at(place):
        name, pause = (
            text_of(fields.get("name", f"Game {number}"), "name"),
            amount(fields.get("break", 0), "break", 0, 720),
        )
        single = {key: fields[key] for key in _STAGE if key in fields}
        if single and "stages" in fields:
            raise BingoError(f"`{next(iter(single))}` belongs inside one of the `stages`")
        if not 0 < len(tables := list_of(fields.get("stages", [single]), "stages")) <= 10:
            raise BingoError("a game has from 1 to 10 stages")
    stages: list[Stage] = []
    for index, each in enumerate(tables, 1):
        where = ", ".join(filter(None, [place, f"stage {index}" * bool(place or len(tables) > 1)]))
        stage = fields_of({"pattern": each} if isinstance(each, str) else each, _STAGE, where)
        with _at(where):
            stages.append(_stage(stage, hall_fields, stages[-1] if stages else None))
    return Round(name, stages, pause)


def _from_flags(flags: dict[str, Any]) -> dict[str, Any]:
    patterns, prizes = flags.pop("pattern", [None]), flags.pop("prize", [])
    if prizes and len(prizes) != len(patterns):
        raise BingoError(
            f"give one {option('prize')} for each {option('pattern')}: there are {len(prizes)} for {len(patterns)}"
        )
    stages = [{"pattern": pattern, "prize": prize} for pattern, prize in zip_longest(patterns, prizes, fillvalue=0)]
    stages[-1].update({key: flags.pop(key) for key in ("jackpot", "within") if key in flags})
    return {"games": [{"stages": stages}]}


def read_programme(path: Path | None, flags: Mapping[str, Any]) -> Programme:
    """The programme in a file, with any settings that flags replace; or the single game that flags describe."""
    given = {name: value for name, value in flags.items() if value not in (None, ()) and value is not False}
    if path is None:
        place, fields = "", _from_flags(given)
    else:
        place = os.fspath(path)
        fields = fields_of(read_toml(path), ("format", "games", *_SETTINGS, *GAME_FIELDS), place)
        check_format(fields, place)
        if stray := next((name for name in given if name not in _SETTINGS), None):
            raise BingoError(f"{option(stray)} describes a single game; with a programme, put it in the file")
    source = {name: "" if name in given else place for name in _SETTINGS}
    fields |= given

    def setting(name: str, default: Any, read: Any, *limits: int) -> Any:
        with _at(source[name]):
            return default if name not in fields else read(fields[name], name, *limits)

    with _at(place):
        if isinstance(fields.get("game"), list):
            raise BingoError("each game of the evening starts with [[games]], not [[game]]")
        if "cards" not in fields:
            raise BingoError(f"say how many cards are sold, with the key `cards` or {option('cards')}")
        if not 0 < len(tables := list_of(fields.get("games", []), "games")) <= MAX_GAMES:
            raise BingoError(f"a programme needs from 1 to {MAX_GAMES} games, each starting with [[games]]")
    programme = Programme(
        title=setting("title", "Bingo evening" if place else "One game", text_of),
        cards=setting("cards", 1, whole, 1, MAX_CARDS),
        price=setting("price", None, amount),
        currency=setting("currency", "", text_of),
        seconds=setting("seconds", Decimal(10), amount, 1, 600),
        check_seconds=setting("check_seconds", Decimal(0), amount, 0, 3600),
        slot=setting("slot", None, amount, 1, 720),
        budget=setting("budget", None, amount),
        split=setting("split", SPLITS[0], lambda value, name: choice(value, name, SPLITS)),
        risk=setting("risk", Fraction(1, 20), lambda value, name: _risk(value)),
        rounds=[],
    )
    shared = {name: fields[name] for name in GAME_FIELDS if name in fields} | {"cards": programme.cards}
    for number, table in enumerate(tables, 1):
        programme.rounds.append(
            _round(table, number, shared, place and f"{place}, game {number}", os.path.dirname(place))
        )
    priced = any(stage.prize for each in programme.rounds for stage in each.stages)
    if programme.budget is not None and priced and source["budget"] == place:
        raise BingoError(f"{place}: give either a budget to split or each stage's prize, not both".removeprefix(": "))
    if programme.budget is None and "split" in fields:
        raise BingoError(f"{source['split']}: `split` needs a `budget` to divide".removeprefix(": "))
    return programme
