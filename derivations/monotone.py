"""Decides whether the row advantage rises with the number of cards n, for every n at once.

The advantage is Σ c · b^n over finitely many bases b, so its rise from n to n + 1 is a sum of
exponentials, gain(n) - loss(n), with both parts convex in n. The coefficients are exact, and
every comparison in doubles must hold with a margin far above their rounding.
"""

import math
from collections import Counter
from typing import Any

import numpy as np

from bingo_exact.exact.hall.cache import cache_of
from bingo_exact.exact.hall_sums import FIRST, LIVE, SECOND
from bingo_exact.exact.terms import DEALT, Over
from bingo_exact.reading.halls import read_hall

MARGIN = 1e-9


def rise_terms(size: int, numbers: int) -> tuple[Any, Any]:
    """Weights g and rising rates r, from 0, such that the rise has the sign of Σ g · exp(-n·r)."""
    hall = read_hall({"game": "square", "size": size, "numbers": numbers}, race=True)
    listing, wanted = cache_of(hall).listing(Over.RACE_STEPS), (LIVE + FIRST + SECOND).parts
    steps = [listing.at(call) for call in range(1, hall.game.balls + 1)]
    calls = [cases.counted(np.arange(len(cases.weights)), wanted) for cases in steps]
    common, cards = math.lcm(*(call.out_of for call in calls)), calls[0].deals[DEALT]
    coefficients: Counter[int] = Counter()
    for call in calls:
        weights = call.weights * (common // call.out_of)
        for weight, no_column, no_row in zip(
            weights, (LIVE + FIRST).among(call.parts), (LIVE + SECOND).among(call.parts)
        ):
            coefficients[no_column] += weight
            coefficients[no_row] -= weight
    bases = sorted((base for base, weight in coefficients.items() if weight and 0 < base < cards), reverse=True)
    gains = [coefficients[base] * (base - cards) / (common * cards) for base in bases]
    return np.array(gains), np.array([math.log1p((bases[0] - base) / base) for base in bases])


def first_fall(size: int, numbers: int) -> int | None:
    """The least n at which one more card lowers the advantage, or None if that never happens."""
    weights, rates = rise_terms(size, numbers)
    gaining = weights > 0
    n, stride = 1, 1
    while True:
        terms = weights * np.exp(-n * rates)
        gain, loss = terms[gaining].sum(), -terms[~gaining].sum()
        if loss > gain * (1 + MARGIN):
            return n
        if gain <= loss * (1 + MARGIN):
            raise ArithmeticError(f"too close to call at d = {size}, s = {numbers}, n = {n}")
        # Abel summation: positive partial sums, slowest term first, stay positive for every larger n.
        if (np.cumsum(terms) > MARGIN * np.cumsum(abs(terms))).all():
            return None
        # The gain lies above its tangent and the loss below its chord, so the two ends settle a stretch.
        slope = (terms * rates)[gaining].sum() * (1 + MARGIN)
        stride *= 2
        while stride > 1:
            later_loss = -(weights[~gaining] * np.exp(-(n + stride) * rates[~gaining])).sum()
            if gain * (1 - MARGIN) - slope * stride > later_loss * (1 + MARGIN):
                break
            stride //= 2
        n += stride


def limit_advantage(size: int, density: float) -> float:
    """The advantage as s → ∞ with n = density · s^d cards, in plain doubles and with no bound.

    Calls then pick columns uniformly, and the rows and columns that are complete are Poisson counts.
    """

    def rows(counts: tuple[int, ...]) -> float:
        return density * size * math.prod(counts)

    def columns(counts: tuple[int, ...]) -> float:
        return density * sum(math.perm(count, size) for count in counts)

    layer, advantage = {(0,) * size: 1.0}, 0.0
    while layer:
        following: dict[tuple[int, ...], float] = {}
        for before, chance in layer.items():
            for column in range(size):
                after = tuple(sorted(count + (index == column) for index, count in enumerate(before)))
                gap = math.exp(-rows(before) - columns(after)) - math.exp(-columns(before) - rows(after))
                advantage += chance / size * gap
                if rows(after) + columns(after) < 20:
                    following[after] = following.get(after, 0) + chance / size
        layer = following
    return advantage
