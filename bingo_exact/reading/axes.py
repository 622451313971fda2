"""A grid of questions, from fields that hold lists and ranges."""

import os
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import islice, product
from math import prod
from typing import Any, NamedTuple

from ..errors import BingoError, ImpossibleError, LimitError, option, quoted
from ..model.game import Game
from ..model.hall import Hall
from ..model.quantity import QUANTITIES, Subject, is_about
from ..model.question import Question
from ..typed import NUMERIC, choice, is_infinite, read_level, whole
from .files import is_users_path, key_of
from .games import PRESET_FLAGS, preset_name
from .halls import GAME_FIELDS, HALL_FIELDS, read_hall
from .patterns import is_cell_list
from .questions import DETAIL_FIELDS, FIELDS, quantity_of, quantity_or_usual, read_question
from .wild import rule_in

MAX_POINTS = 100_000

_LISTS = ("called", "my_cards", "names", "pay")

Axes = dict[str, list[Any]]


class Point(NamedTuple):
    place: dict[str, Any]  # its value on each axis
    question: Question | None
    blank: dict[str, Any]  # the record of an impossible point
    fault: str = ""


class _Given:
    """A dictionary or a list of cells, as one value on an axis."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __str__(self) -> str:
        return str(self.value.get("name", "custom") if isinstance(self.value, Mapping) else self.value)


def _too_many() -> LimitError:
    return LimitError(f"a table can have at most {MAX_POINTS:,} points; use a step, as in 1..1000:10, or split it")


def _numbers(text: str, name: str) -> list[Any]:
    """
    >>> _numbers("1..1e3:x10, 5..9:2, inf", "cards")
    [1, 10, 100, 1000, 5, 7, 9, 'inf']
    """
    values: list[Any] = []
    for item in (part.strip() for part in text.split(",")):
        if re.fullmatch(r"0\d\d", item):
            raise BingoError(
                f"in a list a comma separates values, so write {name} {quoted(text)} without thousands commas"
            )
        if not (span := re.fullmatch(r"(.+?)\.\.(.+?)(?::(x?)(.+))?", item)):
            values.append("inf" if is_infinite(item) else whole(item, name, 0))
            continue
        low = whole(span[1], name, int(span[3] == "x"))
        high, step = (
            whole(span[2], f"the end of the range of {name}", low),
            whole(span[4] or 1, "a step", 1 + bool(span[3])),
        )
        if span[3]:
            values += [low * step**power for power in range(64) if low * step**power <= high]
        else:
            values += islice(range(low, high + 1, step), MAX_POINTS + 1)
        if len(values) > MAX_POINTS:
            raise _too_many()
    return values


def _whole(given: Any) -> list[Any]:
    """Words whose one value is a list, or a path, are never split."""
    return [given if isinstance(given, str | os.PathLike) else _Given(given)]


def _wilds(given: Any) -> list[Any]:
    """A list of numbers is one value. Rules may be parted by commas.

    >>> _wilds(["7,17", "odd, parity"])
    ['7,17', 'odd', 'parity']
    """
    items = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    if not any(isinstance(item, Iterable) for item in items):
        items = [items]
    texts = [item if isinstance(item, str) else "none" if item is None else ",".join(map(str, item)) for item in items]
    lists = ([part.strip() for part in text.split(",")] for text in texts)
    return list(
        dict.fromkeys(each for parts in lists for each in (parts if all(map(rule_in, parts)) else [",".join(parts)]))
    )


def values_of(name: str, given: Any) -> list[Any]:
    """Those of one axis."""
    if name in _LISTS:
        return _whole(given)
    if name == "wild":
        return _wilds(given)
    values: list[Any] = []
    several = isinstance(given, Iterable) and not isinstance(given, str | Mapping) and not is_cell_list(given)
    for item in islice(given, MAX_POINTS + 1) if several else [given]:
        if name in NUMERIC:
            values += (
                _numbers(item, name)
                if isinstance(item, str)
                else ["inf" if is_infinite(item) else whole(item, name, 0)]
            )
        elif isinstance(item, str) and not (name == "game" and is_users_path(item)):
            values += [part.strip() for part in item.split(",")]
        else:
            values.append(_Given(item) if isinstance(item, Collection) and not isinstance(item, str) else item)
    if not values:
        raise BingoError(f"{name} is an empty list")
    if name == "level":
        return list(dict.fromkeys(float(read_level(value)) for value in values))
    return list(
        dict.fromkeys(choice(v, name, QUANTITIES) for v in values) if name == "quantity" else dict.fromkeys(values)
    )


def read_grid(fields: Mapping[str, Any]) -> tuple[Axes, list[Point]]:
    """Each field's values, and a point for each combination of them."""
    axes = {
        name: values_of(name, fields[name])
        for name in FIELDS
        if fields.get(name) is not None and fields[name] is not False
    }
    firsts = {name: values[0] for name, values in axes.items()}
    quantities = axes.setdefault(
        "quantity", [quantity_or_usual(firsts | {"game": None} if len(axes.get("game", ())) > 1 else firsts)]
    )
    if "by" in axes and "on" in axes:
        raise BingoError(
            f"give only one of {option('by')} and {option('on')}; with {option('quantity', 'by,on')} either "
            f"serves for both"
        )
    _check_names_differ(axes.get("game", []))
    timed = [QUANTITIES[name].timings[0] for name in quantities if QUANTITIES[name].needs_call]
    lacks_call = bool(timed) and not {"by", "on"} & set(axes)
    games = list(_games(axes)) if lacks_call else []
    is_about_the_draw = "on" not in timed and bool(games) and all(game.draws for game in games)  # as in keno
    if lists_calls := lacks_call and not is_about_the_draw:
        calls = [game.draws or game.balls for game in games]
        axes["by" if "by" in timed else "on"] = list(range(1, min(max(calls, default=1), MAX_POINTS + 1) + 1))
    if any("k" in QUANTITIES[name].needs for name in quantities) and "k" not in axes:
        marks = [game.numbered.bit_count() for game in _games(axes)] if "marks" in quantities else []
        axes["k"] = list(range(max(marks) + 1)) if marks else [1, 2, 3, 4, 5]
    if prod(map(len, axes.values())) > MAX_POINTS:
        raise _too_many()
    known: dict[tuple[Any, ...], Hall | ImpossibleError] = {}
    points = []
    for values in product(*axes.values()):
        place = dict(zip(axes, values))
        fitted = _fitted(place) if len(quantities) > 1 else place
        key = (*map(fitted.get, HALL_FIELDS), race := is_about(Subject.RACE, place["quantity"]))
        hall = known.get(key) or known.setdefault(key, _hall(fitted, axes, race))
        try:
            if isinstance(hall, ImpossibleError):
                raise ImpossibleError(hall)
            if (question := read_question(fitted, hall)).is_drawn_on and lists_calls:
                raise ImpossibleError(f"{hall.game.name} stops after {hall.game.draws:,} numbers")
            points.append(Point(place, question, {}))
        except ImpossibleError as error:
            points.append(Point(place, None, _blank(fitted, hall), str(error)))
    return axes, points


def read_across(given: object, axes: Axes) -> list[str]:
    """The axes that go across a page. The calls may be named by `call`, `by` or `on`.

    >>> read_across("cards, call", {"cards": [1, 10], "by": [20, 30]})
    ['cards', 'by']
    """
    items = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    words = [key_of(word) for item in items for word in str(item).split(",")]
    calls = next((timing for timing in ("by", "on") if timing in axes), "call")
    across = [calls if word in ("by", "on", "call") else word for word in words if words != ["none"]]
    for word, name in zip(words, across):
        if name not in axes:
            varying = ", ".join(each.replace("_", "-") for each in axes if len(axes[each]) > 1)
            choices = f"this table's are {varying}" if varying else "this table has only one figure"
            raise BingoError(f"{option('across')} takes axes of the table, and {quoted(word)} is not one; {choices}")
        if across.count(name) > 1:
            raise BingoError(f"{option('across')} names {quoted(word)} twice")
    return across


def _games(axes: Axes) -> list[Game]:
    places = islice(product(*(axes.get(name, [None]) for name in GAME_FIELDS)), MAX_POINTS)
    halls = (
        _hall({**dict(zip(GAME_FIELDS, values)), "my_cards": axes.get("my_cards", [None])[0]}, axes, False)
        for values in places
    )
    return [hall.game for hall in halls if isinstance(hall, Hall)]


def _check_names_differ(games: Sequence[Any]) -> None:
    if len(set(map(str, games))) < len(games) and any(isinstance(game, _Given) for game in games):
        raise BingoError("give each game in a table its own `name`, to tell their figures apart")


def _fitted(place: dict[str, Any]) -> dict[str, Any]:
    """With several quantities, each takes only the fields that apply to it."""
    meaning = QUANTITIES[place["quantity"]]
    unused = {"by", "on", *DETAIL_FIELDS} - (set(meaning.words) - {"by", "on"})
    if meaning.subject is not Subject.RACE:
        unused.add("against")
    if meaning.subject is Subject.PLAYING_ON:  # these count cards at a call, whichever win ends the game
        unused.add("place")
    fitted = {name: value for name, value in place.items() if name not in unused}
    if {"by", "on"} & set(place) and (meaning.needs_call or any(timing in place for timing in meaning.timings)):
        timing = "by" if "by" in place else "on"
        fitted[timing if timing in meaning.timings else "call"] = place[timing]
    return fitted


def _hall(place: dict[str, Any], axes: Axes, race: bool) -> Hall | ImpossibleError:
    """With several games, each takes only the flags that shape it. Keno then takes a deck only with its draws."""
    game = preset_name(place.get("game"))
    if len(axes.get("game", ())) > 1:
        place = {name: v for name, v in place.items() if game in PRESET_FLAGS.get(name, [game])}
        if game == "keno" and "draws" not in place:
            place.pop("deck", None)
    try:
        return read_hall({name: v.value if isinstance(v, _Given) else v for name, v in place.items()}, race)
    except ImpossibleError as error:
        return error


def _blank(place: dict[str, Any], hall: Hall | ImpossibleError) -> dict[str, Any]:
    given = {
        name: str(place[name]) if name in ("game", "pattern", "against", *_LISTS) else place[name]
        for name in HALL_FIELDS
        if name in place
    }
    usual = {"game": "us75", "pattern": None, "cards": 1, "model": "dealt"}
    call = next((place[name] for name in ("by", "on", "call") if name in place), None)
    asked = {"quantity": quantity_of(place), "call": call, "k": place.get("k")}
    asked |= {name: place[name] for name in ("from_call", "level", "row") if name in place}
    return (
        (hall.fields() if isinstance(hall, Hall) else usual | given)
        | asked
        | dict.fromkeys(("value", "digits", "exact", "error"))
    )
