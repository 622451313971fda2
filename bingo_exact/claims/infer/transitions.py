"""From one figure's state to the next one's.

Each part of the state has a multinomial logit. P(value | previous value) is proportional to the exponential of a sum
of weights: those of the value's own `features`, and those of the step from the previous value.
"""

import math
import os
from collections.abc import Hashable, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...reading.files import bundled_toml
from ..claim import Claim, Distance, Surroundings
from .states import Asked, Setup, Size

Floats = NDArray[np.float64]
Pairs = NDArray[np.bool_]  # at [previous value, value]


@cache
def weights() -> dict[str, float]:
    tables = bundled_toml(os.path.dirname(__file__), "weights.toml")
    return {name: float(weight) for table in tables.values() for name, weight in table.items()}


class Part(NamedTuple):
    """One part of a figure's state: its candidates, the features of each, and the sum of their weights."""

    values: Sequence[Any]
    features: list[list[str]]
    scores: Floats

    @classmethod
    def of(cls, values: Sequence[Any], features: list[list[str]]) -> "Part":
        weight = weights().get
        return cls(values, features, np.array([math.fsum(weight(name, 0.0) for name in names) for names in features]))


def _same(previous: Sequence[Hashable], values: Sequence[Hashable]) -> Pairs:
    same: Pairs = np.equal.outer(list(map(hash, previous)), list(map(hash, values)))
    return same


def _in_step(previous: Sequence[float], values: Sequence[float], around: Surroundings) -> Pairs:
    """The pairs of different numbers that stand in the same position, each beside its own figure."""
    assert around.follows and around.follows.surroundings
    before = {each.position: each.value for each in around.follows.surroundings.numbers}
    pairs = np.zeros((len(previous), len(values)), bool)
    for number in around.numbers:
        if number.distance <= Distance.LATER_IN_SENTENCE and before.get(number.position, number.value) != number.value:
            pairs |= np.outer(np.equal(previous, before[number.position]), np.equal(values, number.value))
    return pairs


def steps(previous: Sequence[Any], values: Sequence[Any], claim: Claim) -> dict[str, Pairs]:
    """The features of going from each value of the figure that this one follows, to each of its own."""
    around = claim.surroundings
    assert around
    if isinstance(values[0], Setup):
        found = {
            "game kept": _same([each.title for each in previous], [each.title for each in values]),
            "pattern kept": _same([each.pattern for each in previous], [each.pattern for each in values]),
        }
    else:
        before, now = [each.number for each in previous], [each.number for each in values]
        if isinstance(values[0], Size):
            found = {"size kept": _same(previous, values), "size in step": _in_step(before, now, around)}
        else:
            have_one = np.outer(
                [bool(each.kind.number) for each in previous], [bool(each.kind.number) for each in values]
            )
            found = {
                "quantity kept": _same([each.kind for each in previous], [each.kind for each in values]),
                "number kept": _same(before, now) & have_one,
                "number in step": _in_step(before, now, around) & have_one,
            }
    is_lone_whole = claim.may_be_no_figure and around.link not in ("column", "list")
    link = "by a whole number" if is_lone_whole else f"in a {around.link}"
    return {f"{name} {link}": pairs for name, pairs in found.items()}


def is_of_keno(value: Setup | Size | Asked) -> bool:
    """Whether it is a size or a question that only keno has."""
    return value.field == "spots" if isinstance(value, Size) else isinstance(value, Asked) and value.kind.is_keno


def transitions(part: Part, previous: Part | None, claim: Claim) -> Floats:
    """P(value | previous value), at [previous value, value]. A page's first figure has one row."""
    scores = part.scores[None, :]
    for name, pairs in steps(previous.values, part.values, claim).items() if previous else ():
        scores = scores + weights().get(name, 0.0) * pairs
    odds: Floats = np.exp(scores - scores.max(axis=1, keepdims=True)) + 1e-100
    # Bingo's values and keno's do not compete, as the game decides which of them a question has.
    is_kenos = np.array([is_of_keno(value) for value in part.values])
    for rivals in (is_kenos, ~is_kenos):
        odds[:, rivals] /= odds[:, rivals].sum(axis=1, keepdims=True)
    return odds
