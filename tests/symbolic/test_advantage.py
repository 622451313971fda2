from math import gamma, inf

import pytest
import sympy

import bingo_exact as bingo
from bingo_exact.formulas import advantage_constant, advantage_estimate
from bingo_exact.symbolic.forms import advantage


def exact(d, s, n):
    return bingo.race(game="square", size=d, numbers=s, cards=n).advantage


def extrapolated(d, n, sizes):
    """s² a(d, s, n) at s = ∞, through a polynomial in 1/s."""
    points = [(sympy.Rational(1, s), sympy.Rational(float(exact(d, s, n))) * s**2) for s in sizes]
    return float(sympy.interpolate(points, 0))


@pytest.mark.parametrize(
    ("d", "n", "sizes", "close"),
    [
        (2, 2, range(40, 200, 30), 1e-6),
        (2, 7, range(40, 200, 30), 1e-6),
        (3, 10, range(30, 110, 15), 1e-5),
        (3, 100, range(40, 160, 20), 1e-4),
        (4, 3, range(16, 50, 6), 1e-4),
        (5, 2, range(10, 24, 2), 1e-3),
        (5, 100, range(12, 28, 2), 1e-2),
    ],
)
def test_the_engine_tends_to_the_constant_as_the_columns_grow(d, n, sizes, close):
    assert extrapolated(d, n, sizes) == pytest.approx(float(advantage_constant(d, n)), rel=close)


def test_the_constant_is_a_rational_and_is_0_for_one_card():
    assert advantage_constant(5, 100).is_Rational and advantage_constant(4, 1) == 0


@pytest.mark.parametrize(("d", "n"), [(2, 700), (3, 300), (5, 101), (7, 60)])
def test_the_quadrature_matches_the_exact_integral(d, n):
    assert advantage.rough_constant(d, n) == pytest.approx(float(advantage.constant(d, n)), rel=1e-9)


@pytest.mark.parametrize("d", [3, 4, 5])
def test_the_closed_form_for_many_cards(d):
    n = 10**18
    closed = d * (d - 1) * (d - 2) * gamma(3 - 2 / d) * (2 * d * n) ** (2 / d) / 16
    assert advantage.rough_constant(d, n) == pytest.approx(closed, rel=1e-3)


@pytest.mark.parametrize("n", [2, 10, 100, 1000, 10**4, 10**6, inf])
def test_the_estimate_is_within_12_percent_for_real_bingo(n):
    assert advantage_estimate(5, 15, n) == pytest.approx(float(exact(5, 15, n)), rel=0.12)


def test_the_estimate_at_its_edges():
    assert advantage_estimate(5, 15, 1) == advantage_estimate(5, inf, 100) == 0
    with pytest.raises(bingo.BingoError, match="at least 5"):
        advantage_estimate(5, 4, 10)
