from fractions import Fraction
from functools import cache
from math import inf

import pytest
import sympy

import bingo_exact as bingo
from tests.brute import Tiny, endings, finishing_calls

CASES = {
    "2x2": (Tiny((3, 3), ((1, 2), (1, 2))), ("XX/..", "../XX"), ("X./X.", ".X/.X")),
    "2x2 unequal": (Tiny((2, 4), ((1, 2), (1, 2))), ("X./.X", ".X/.X"), ("XX/..",)),
    "2x2 one band": (Tiny((5,), ((1, 1), (1, 1))), ("XX/..", "X./X."), ("../XX",)),
    "2x2 crossed bands": (Tiny((3, 3), ((1, 2), (2, 1))), ("XX/..", "X./.X"), (".X/XX",)),
    "2x3": (Tiny((2, 3, 2), ((1, 2, 3), (1, 2, 3))), ("XXX/...", ".../XXX"), (".X./.X.", "X../..X")),
    "2x3 free": (Tiny((2, 2, 3), ((1, 0, 3), (1, 2, 3))), ("XXX/...", "XX./XX."), ("..X/.XX",)),
    "2x3 idle band": (Tiny((3, 2, 2), ((1, 2, 3), (1, 2, 3))), ("X.X/...", "X../X.."), ("..X/..X",)),
    "2x4 mirror": (Tiny((1, 2, 2, 1), ((1, 2, 3, 4), (0, 2, 3, 0))), ("XX../....", "..XX/...."), (".XX./.XX.",)),
    "ticket": (Tiny((2, 2, 3), ((1, 2, 3), (1, 2, 3)), 2), ("XXX/...",), (".../XXX",)),
    "ticket line": (Tiny((2, 3, 2), ((1, 2, 3), (1, 2, 3)), 2), ("XXX/...", ".../XXX"), ("XXX/XXX",)),
}


@cache
def orders(case):
    return finishing_calls(*CASES[case])


def agrees(value, expected):
    """The quick bound, FLINT's intervals and the fraction, in that order, since each replaces the last."""
    for precision, sharp in ((0, 8), (40, 30)):
        known = value.enclosure(precision)
        assert known.low <= expected <= known.high
        assert known.sharp(sharp) or not expected
    assert value.exact == expected


@pytest.mark.parametrize("model", ["dealt", "independent"])
@pytest.mark.parametrize("cards", [1, 2, 3, inf])
@pytest.mark.parametrize("case", CASES)
def test_every_quantity_matches_every_deal_and_call_order(case, cards, model, write):
    game, first, second = CASES[case]
    law = endings(orders(case), cards, model)
    hall = {"game": write("tiny.toml", game.toml()), "pattern": " or ".join(first), "cards": cards, "model": model}

    def expect(function):
        return sum((function(*ending) * chance for ending, chance in law.items()), Fraction(0))

    odds, calls = bingo.odds(**hall), range(1, sum(game.bands) + 1)
    mean = expect(lambda t, k, u: t)
    agrees(odds.mean, mean)
    variance = expect(lambda t, k, u: (t - mean) ** 2)
    assert float(odds.sd) == pytest.approx(float(variance) ** 0.5)
    assert sympy.S(odds.sd._with_fraction()) ** 2 == variance
    assert odds.median == min(c for c in calls if expect(lambda t, k, u, c=c: t <= c) >= Fraction(1, 2))
    for c in calls:
        on, reached = expect(lambda t, k, u, c=c: t == c), expect(lambda t, k, u, c=c: t >= c)
        agrees(odds.by(c), 1 - reached + on)
        agrees(odds.on(c), on)
        if reached:
            agrees(odds.hazard(c), on / reached)
        if cards == inf or not on:
            continue
        ending, given = bingo.winners(**hall, on=c), bingo.winners(**hall, on=c, given_none=True)
        agrees(given.exactly(0), 1 - on / reached)
        agrees(ending.mean, expect(lambda t, k, u, c=c: k * (t == c)) / on)
        agrees(given.mean, expect(lambda t, k, u, c=c: k * (t == c)) / reached)
        for n in range(1, cards + 1):
            joint = expect(lambda t, k, u, c=c, n=n: (t, k) == (c, n))
            agrees(ending.exactly(n), joint)
            agrees(given.exactly(n), joint / reached)
    if cards < inf:
        shared = bingo.winners(**hall)
        agrees(shared.mean, expect(lambda t, k, u: k))
        for n in range(1, cards + 2):
            agrees(shared.exactly(n), expect(lambda t, k, u, n=n: k == n))

    race = bingo.race(**hall, against=" or ".join(second))
    ahead, behind = expect(lambda t, k, u: t < u), expect(lambda t, k, u: t > u)
    agrees(race.advantage, ahead - behind)
    if behind:
        agrees(race.ratio, ahead / behind)
    agrees(race.first, ahead)
    agrees(race.second, behind)
    agrees(race.tie, 1 - ahead - behind)
