"""A programme: an evening's games, stages and prizes, from a TOML file or from flags."""

import os
import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from ..errors import BingoError, at_place, ignored, option, quoted, warn
from ..exact.plan import WorkPlan
from ..model.hall import MAX_CARDS, Hall
from ..model.question import Question, ordinal
from ..reading.files import Path, check_format, fields_of, read_toml
from ..reading.games import beside
from ..reading.halls import GAME_FIELDS, read_hall
from ..reading.keno import drawn_to_the_end
from ..reading.patterns import is_cell_list
from ..reading.questions import ask
from ..typed import amount, choice, list_of, text_of, whole

EXAMPLE = os.path.join(os.path.dirname(__file__), "assets", "example.toml")
MAX_GAMES = 100
SPLITS = ("time", "rarity")
_SETTINGS = (
    "cards", "price", "costs", "currency", "seconds", "check_seconds", "slot", "budget", "split", "risk", "title",
)  # fmt: skip
_JACKPOT = ("jackpot", "within", "progressive")
_STAGE = ("pattern", "prize", "place", *_JACKPOT)
_GAME = (*GAME_FIELDS, "wild", "strips")
_NONE = ("0", "-", "none")


class Stage(NamedTuple):
    hall: Hall
    prize: Decimal
    jackpot: Decimal  # paid on top if the stage is won within so many calls
    within: int | None
    progressive: Decimal | None  # what the jackpot gains, with one more call, each evening that it is not won
    is_open: bool  # its prize is "?", to come out of the budget

    @property
    def name(self) -> str:
        place = f", {ordinal(self.hall.place)} place" * (self.hall.place > 1)
        return self.hall.pattern.text + place + (f", {self.hall.wild.spoken}" if self.hall.wild else "")


class Round(NamedTuple):
    """One game of the evening: stages played on the same cards and calls. Each goes to whoever first makes it."""

    name: str
    stages: list[Stage]
    pause: Decimal  # minutes of break after it


class Programme(NamedTuple):
    title: str
    cards: int
    price: Decimal | None
    costs: Decimal  # that are fixed, such as the hire of the hall
    currency: str
    seconds: Decimal
    check_seconds: Decimal
    slot: Decimal | None
    budget: Decimal | None
    split: str
    risk: Fraction
    rounds: list[Round]


def _risk(value: object) -> Fraction:
    text = str(value).strip().replace(",", ".")
    if match := re.fullmatch(r"(\d{0,3}\.?\d{1,12}) ?(%?)", text, re.ASCII):
        risk = Fraction(match[1]) / (100 if match[2] else 1)
        if 0 < risk < 1:
            return risk
    raise BingoError(f"risk must be a chance between 0 and 1, such as 0.05 or 5%, not {quoted(value)}")


def _stage(fields: dict[str, Any], hall_fields: Mapping[str, Any], earlier: Sequence[Stage]) -> Stage:
    hall = read_hall({**hall_fields, "pattern": fields.get("pattern"), "place": fields.get("place")})
    if hall.stops_early:
        warn(
            f"{hall.game.name} stops after {hall.game.draws:,} numbers, but here drawing goes on until the stage is won"
        )
        hall = drawn_to_the_end(hall)
    if twin := next((stage.hall.pattern for stage in earlier if stage.hall == hall), None):
        raise BingoError(
            f"{quoted(hall.pattern.text)} is the same as {quoted(twin.text)}, so the same cards would win both at once"
        )
    if ("jackpot" in fields or "progressive" in fields) and "within" not in fields:
        raise BingoError("a jackpot needs `within`, the number of calls that wins it")
    within = ask(hall, "by", whole(fields["within"], "within", 1)).call if "within" in fields else None
    if within:
        WorkPlan([Question(hall, "by", within)])  # a jackpot needs an exact chance, so one past a limit is refused here
    is_open = str(fields.get("prize")).strip() == "?"
    return Stage(
        hall,
        prize=amount(0 if is_open else fields.get("prize", 0), "prize"),
        jackpot=amount(fields.get("jackpot", 0), "jackpot"),
        within=within,
        progressive=amount(fields["progressive"], "progressive") if "progressive" in fields else None,
        is_open=is_open,
    )


def _round(table: object, number: int, shared: Mapping[str, Any], place: str, folder: str) -> Round:
    fields = fields_of(table, ("name", "stages", "break", *_GAME, *_STAGE), place)
    own = {name: fields[name] for name in _GAME if name in fields}
    hall_fields = {"cards": shared["cards"], **own} if "game" in own else {**shared, **own}
    hall_fields["game"] = beside(folder, hall_fields.get("game"))
    with at_place(place):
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
        with at_place(where):
            stages.append(_stage(stage, hall_fields, stages))
    return Round(name, stages, pause)


def _each(given: Any) -> list[Any]:
    return list(given) if isinstance(given, list | tuple) and not is_cell_list(given) else [given]


def _from_flags(flags: dict[str, Any]) -> dict[str, Any]:
    """Repeated words go with the stages in order. A jackpot's word that is given once goes with the last."""
    stages = [{"pattern": pattern} for pattern in _each(flags.pop("pattern", None))]
    listed = {key: _each(flags.pop(key)) for key in ("prize", "place", *_JACKPOT) if key in flags}
    if len(stages) == 1 and "place" in listed:  # one pattern serves all the places
        stages = [dict(stages[0]) for _ in listed["place"]]
    is_last_only = all(len(values) == 1 for key, values in listed.items() if key in _JACKPOT)
    for key, values in listed.items():
        if key in _JACKPOT and is_last_only:
            stages[-1][key] = values[0]
        elif len(values) != len(stages):
            none = ", with 0 for a stage that has none" * (key in _JACKPOT)
            raise BingoError(
                f"give one {option(key)} for each {option('pattern')}{none}: there are {len(values)} for {len(stages)}"
            )
        else:
            for stage, value in zip(stages, values):
                if key not in _JACKPOT or str(value).strip().lower() not in _NONE:
                    stage[key] = value
    return {"games": [{"stages": stages}]}


def read_programme(path: Path | Mapping[str, Any] | None, flags: Mapping[str, Any]) -> Programme:
    """The programme in a file, with any settings that flags replace; or the single game that flags describe."""
    given = {name: value for name, value in flags.items() if value is not None and value is not False and value != ()}
    if path is None:
        place, fields = "", _from_flags(given)
    else:
        place = "the programme" if isinstance(path, Mapping) else os.fspath(path)
        fields = fields_of(
            path if isinstance(path, Mapping) else read_toml(path), ("format", "games", *_SETTINGS, *_GAME), place
        )
        check_format(fields, place)
        if misplaced := next((name for name in given if name not in _SETTINGS), None):
            raise BingoError(f"{option(misplaced)} describes a single game; with a programme, put it in the file")
    source = {name: "" if name in given else place for name in _SETTINGS}
    fields |= given

    def setting(name: str, default: Any, read: Any, *limits: int) -> Any:
        with at_place(source[name]):
            return default if name not in fields else read(fields[name], name, *limits)

    with at_place(place):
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
        costs=setting("costs", Decimal(0), amount),
        currency=setting("currency", "", text_of),
        seconds=setting("seconds", Decimal(10), amount, 1, 600),
        check_seconds=setting("check_seconds", Decimal(0), amount, 0, 3600),
        slot=setting("slot", None, amount, 1, 720),
        budget=setting("budget", None, amount),
        split=setting("split", SPLITS[0], lambda value, name: choice(value, name, SPLITS)),
        risk=setting("risk", Fraction(1, 20), lambda value, name: _risk(value)),
        rounds=[],
    )
    shared = {name: fields[name] for name in _GAME if name in fields} | {"cards": programme.cards}
    for number, table in enumerate(tables, 1):
        programme.rounds.append(
            _round(table, number, shared, place and f"{place}, game {number}", os.path.dirname(place))
        )
    priced = any(stage.prize for each in programme.rounds for stage in each.stages)
    is_open = any(stage.is_open for each in programme.rounds for stage in each.stages)
    if is_open and programme.budget is None:
        raise BingoError(f'{place}: a prize of "?" needs a `budget` to come out of'.removeprefix(": "))
    if programme.budget is not None and priced and not is_open and source["budget"] == place:
        with at_place(place):
            raise BingoError(
                "give a budget to split or each stage's prize, not both; or mark the prizes to set with '?'"
            )
    if "risk" in given and not any(stage.within for each in programme.rounds for stage in each.stages):
        ignored("risk", "without a jackpot")
    if "costs" in fields and programme.price is None:
        ignored("costs", f"without {option('price')}, as there is then no margin")
    if programme.budget is None and "split" in fields:
        raise BingoError(f"{source['split']}: `split` needs a `budget` to divide".removeprefix(": "))
    return programme
