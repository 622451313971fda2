"""A grid of questions, from fields that hold lists and ranges."""

import os
import re
from collections.abc import Iterable, Mapping
from itertools import islice, product
from math import prod
from typing import Any, NamedTuple

from ..errors import BingoError, ImpossibleError, LimitError, quoted
from ..model.question import QUANTITIES, RACE, WINNERS, Hall, Question
from ..typed import choice, is_infinite, whole
from .games import PRESET_FLAGS, PRESETS
from .questions import FIELDS, HALL_FIELDS, quantity_of, read_hall, read_question

MAX_POINTS = 100_000
NUMERIC = ("by", "on", "cards", "numbers", "deck", "k", "size")

Axes = dict[str, list[Any]]


class Point(NamedTuple):
    place: dict[str, Any]  # its value on each axis
    question: Question | None
    blank: dict[str, Any]  # the record of an impossible point
    fault: str = ""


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


def _axis(name: str, given: Any) -> list[Any]:
    values: list[Any] = []
    several = isinstance(given, Iterable) and not isinstance(given, str)
    for item in islice(given, MAX_POINTS + 1) if several else [given]:
        if name in NUMERIC:
            values += (
                _numbers(item, name)
                if isinstance(item, str)
                else ["inf" if is_infinite(item) else whole(item, name, 0)]
            )
        elif isinstance(item, str) and not (name == "game" and os.path.exists(item)):
            values += [part.strip() for part in item.split(",")]
        else:
            values.append(item)
    if not values:
        raise BingoError(f"{name} is an empty list")
    return list(
        dict.fromkeys(choice(v, name, QUANTITIES) for v in values) if name == "quantity" else dict.fromkeys(values)
    )


def read_grid(fields: Mapping[str, Any]) -> tuple[Axes, list[Point]]:
    """Each field's values, and a point for each combination of them."""
    axes = {
        name: _axis(name, fields[name]) for name in FIELDS if fields.get(name) is not None and fields[name] is not False
    }
    firsts = {name: values[0] for name, values in axes.items()}
    quantities = axes.setdefault("quantity", [quantity_of(firsts) or "mean"])
    if "by" in axes and "on" in axes:
        raise BingoError("give only one of --by and --on; with --quantity by,on either serves for both")
    if {"by", "on", "hazard"} & set(quantities) and not {"by", "on"} & set(axes):
        halls = (
            dict(zip(HALL_FIELDS, values)) for values in product(*(axes.get(name, [None]) for name in HALL_FIELDS[:4]))
        )
        balls = [
            hall.game.balls
            for where in islice(halls, MAX_POINTS)
            if isinstance(hall := _hall(where, axes, False), Hall)
        ]
        axes["by" if "by" in quantities else "on"] = list(range(1, min(max(balls, default=1), MAX_POINTS + 1) + 1))
    if "exactly" in quantities and "k" not in axes:
        axes["k"] = [1, 2, 3, 4, 5]
    if prod(map(len, axes.values())) > MAX_POINTS:
        raise _too_many()
    known: dict[tuple[Any, ...], Hall | ImpossibleError] = {}
    points = []
    for values in product(*axes.values()):
        place = dict(zip(axes, values))
        fitted = _fitted(place) if len(quantities) > 1 else place
        key = (*map(place.get, HALL_FIELDS), race := place["quantity"] in RACE)
        hall = known.get(key) or known.setdefault(key, _hall(fitted, axes, race))
        try:
            if isinstance(hall, ImpossibleError):
                raise ImpossibleError(hall)
            points.append(Point(place, read_question(fitted, hall), {}))
        except ImpossibleError as error:
            points.append(Point(place, None, _blank(fitted, hall), str(error)))
    return axes, points


def _fitted(place: dict[str, Any]) -> dict[str, Any]:
    """With several quantities, each takes only the fields that apply to it."""
    quantity, call = place["quantity"], place.get("by", place.get("on"))
    fitted = {name: value for name, value in place.items() if name not in ("by", "on")}
    if quantity in ("by", "on", "hazard") or (quantity in WINNERS and "on" in place):
        fitted["call"] = call
    unused = {
        "given_none": quantity not in ("on", *WINNERS),
        "k": quantity != "exactly",
        "against": quantity not in RACE,
    }
    return {name: value for name, value in fitted.items() if not unused.get(name)}


def _hall(place: dict[str, Any], axes: Axes, race: bool) -> Hall | ImpossibleError:
    """With several games, each takes only the flags that shape it."""
    game = str(place.get("game")).lower()
    if len(axes.get("game", ())) > 1:
        place = {name: v for name, v in place.items() if game in PRESET_FLAGS.get(name, (game, *PRESETS))}
    try:
        return read_hall(place, race)
    except ImpossibleError as error:
        return error


def _blank(place: dict[str, Any], hall: Hall | ImpossibleError) -> dict[str, Any]:
    given = {name: str(place[name]) if name == "game" else place[name] for name in HALL_FIELDS if name in place}
    usual = {"game": "us75", "pattern": None, "cards": 1, "model": "dealt"}
    call = next((place[name] for name in ("by", "on", "call") if name in place), None)
    asked = {"quantity": quantity_of(place), "call": call, "k": place.get("k")}
    return (
        (hall.fields() if isinstance(hall, Hall) else usual | given)
        | asked
        | dict.fromkeys(("value", "digits", "exact", "error"))
    )
