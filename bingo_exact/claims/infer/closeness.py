"""The likelihood of a figure's digits, given the true answer.

Values are compared on a scale where unrelated figures lie about evenly: the log odds of a chance, and the logarithm
of a count. Likelihoods are relative to that of an unrelated figure, so 1 is no evidence either way.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..figures import Figure, read_figure
from .transitions import Floats, weights

_END = 120.0  # of the scale, where a chance of 0 or 1 is put
_NARROWEST = 4e-6  # of a figure on the scale. Further digits add nothing, as another question may have the same answer


class Scale(NamedTuple):
    spread: float  # of unrelated figures
    near: float  # how far off a figure may be and still be near
    shortcut: float  # about how far the shortcut is from the real game


_CHANCES, _COUNTS = Scale(spread=7, near=0.6, shortcut=0.08), Scale(spread=2.5, near=0.12, shortcut=0.015)

# For each form in which a figure is printed, the forms that it may be meant in, and how likely each is.
_MEANT: dict[str, dict[str, float]] = {
    "plain": {"plain": 1, "count": 1, "in": 1, "percent": 1, "to": 0.1},
    "percent": {"percent": 1, "plain": 0.003},
    "in": {"in": 1, "to": 0.03},
    "to": {"to": 0.9, "in": 0.1},
    "for": {"for": 0.3, "in": 0.5, "to": 0.2},
    "fraction": {"fraction": 1, "to": 1},
    "of": {"of": 1},
}
MOST_COUNTED = 200  # calls or winners
FEWEST_DISTINCT = 10**6  # cards that a game has
_UNUSUAL_MARK = 0.01  # how often an English `1 in` has a decimal comma, or a German `1 zu` a point
_SMALL_PERCENTAGE = 0.03  # how often a bare number under 1 is a percentage


class Interpretation(NamedTuple):
    """One way to take a printed figure: `4.5` may be a count, a percentage or 1 in 4.5. Its ends are on the scale."""

    form: str  # or "count", for a plain number that is no chance
    mark: str
    weight: float
    rounded: tuple[float, float]  # the values that round to it
    cut_off: tuple[float, float]  # and those that are cut off to it

    @property
    def is_chance(self) -> bool:
        return self.form != "count"

    def place(self, value: float) -> Floats:
        """Where one answer stands on the scale, as an array. One that is not known is put at 0."""
        return on_scale(np.array([max(value, 0)]), self.is_chance)


@np.errstate(divide="ignore", invalid="ignore")
def on_scale(values: Floats, is_chance: bool) -> Floats:
    placed: Floats = np.log(values / (1 - np.minimum(values, 1)) if is_chance else values)
    return np.clip(placed, -_END, _END)


def _as_value(number: float, form: str, other: float) -> float:
    """The chance or the count that a number stands for."""
    number = max(number, 0)
    if form in ("in", "to"):
        return other / (number + other * (form == "to") or 1e-300)
    if form == "for":
        return number / (number + other)
    return number / {"plain": 1, "count": 1, "percent": 100}.get(form, other)


def _ends(numbers: tuple[float, float], form: str, other: float) -> tuple[float, float]:
    low, high = sorted(on_scale(np.array([_as_value(each, form, other) for each in numbers]), form != "count"))
    margin = max(_NARROWEST - (high - low), 1e-9) / 2
    return low - margin, high + margin


def _interpretation(figure: Figure, form: str, weight: float) -> Interpretation:
    number, other = float(figure.number), float(figure.other)
    unit = 1 / other if form == "fraction" else float(figure._replace(form=form).rounded().unit)
    unit = min(unit, 0.01) if form == "plain" and number in (0, 1) else unit
    rounded = cut_off = (float(figure.low or 0), number) if "<" in figure.relation else (number, 1e300)
    if not figure.relation:
        rounded, cut_off = (number - unit / 2, number + unit / 2), (number, number + unit)
    return Interpretation(form, figure.mark, weight, _ends(rounded, form, other), _ends(cut_off, form, other))


def interpretations(claimed: str, form: str, mark: str | None, games: int | None) -> Iterator[Interpretation]:
    """`form` is the one that a header gives, and `games` how many the page has simulated. Raises a `BingoError`.

    >>> [(each.form, each.mark) for each in interpretations("1:212.085", "plain", None, None)]
    [('in', '.'), ('to', '.'), ('in', ','), ('to', ',')]
    """
    readings, _, _, usual_mark = read_figure(claimed, form)
    for figure in (each for each in readings if len(readings) == 1 or mark in (None, each.mark)):
        if abs(figure.number.adjusted()) > 100 or abs(figure.other.adjusted()) > 100 or figure.number < 0:
            continue
        is_bare, number = figure.form == "plain", float(figure.number)
        for meant, weight in _MEANT[figure.form].items():
            is_possible = _as_value(number, meant, float(figure.other)) <= (MOST_COUNTED if meant == "count" else 1)
            is_possible |= meant == "count" and number >= FEWEST_DISTINCT
            weight *= _UNUSUAL_MARK if len(readings) > 1 and not mark and usual_mark not in ("", figure.mark) else 1
            if is_possible and not (
                meant == "to" and (is_bare or figure.form == "fraction") and number <= figure.other
            ):
                is_small = is_bare and meant == "percent" and number <= 1
                yield _interpretation(figure, meant, _SMALL_PERCENTAGE if is_small else weight)
        if is_bare and games and figure.unit == 1 and 1 < number < games:
            yield _interpretation(figure._replace(other=figure.unit * games), "of", 1)


def _within(places: Floats, ends: tuple[float, float], spread: float) -> Floats:
    """The likelihood if the figure is sure to be the value, to its precision."""
    low, high = ends
    return np.where((places >= low) & (places <= high), max(spread / (high - low), 2.0), 0.0)


def likelihood(way: Interpretation, places: Floats, is_rough: NDArray[np.bool_]) -> Floats:
    """A mixture: the figure is right, or cut off, or near, or simply wrong.

    The errors of figures that are near are spread evenly in their logarithm, so that a slip in the last digit, a
    simulation's noise and a careless guess all have their share. A rough value can tell only whether a figure is near.
    """
    weight, scale, (low, high) = weights(), _CHANCES if way.is_chance else _COUNTS, way.rounded
    error = np.maximum(np.maximum(low - places, places - high), 0)
    finest = min((high - low) / 2, scale.near) + scale.shortcut * is_rough
    near = scale.spread / (2 * np.log1p(scale.near / finest) * (error + finest) * (1 + (error / scale.near) ** 2))
    right, cut_off = (_within(places, ends, scale.spread) for ends in (way.rounded, way.cut_off))
    exact = weight["right"] * right + weight["cut off"] * cut_off + weight["near"] * near
    rough = weight["shortcut"] * right + (1 - weight["wrong"] - weight["shortcut"]) * near
    wrong = weight["wrong"] * np.where(np.abs(places) < _END, 1, weight["certain or impossible"])
    total: Floats = way.weight * (np.where(is_rough, rough, exact) + wrong)
    return total


def fits(way: Interpretation, value: float) -> bool:
    low, high = way.rounded
    return low <= float(way.place(value)[0]) <= high


def is_close(way: Interpretation, value: float) -> bool:
    """Whether a figure agrees with a value to about three digits."""
    place = float(way.place(value)[0])
    return all(math.isclose(place, end, abs_tol=1e-3) for end in way.rounded)
