from fractions import Fraction
from itertools import combinations, product
from math import comb, inf

import mpmath
import pytest
import sympy

import bingo_exact as bingo
from bingo_exact import formulas as f


def test_the_pmf_is_the_difference_of_the_cdf_symbolically():
    assert sympy.combsimp((f.shape_by() - f.shape_by(f.t - 1)) / f.shape_on()).simplify() == 1
    assert f.full_on(24, 24, 75) == f.full_by(24, 24, 75) == sympy.Rational(1, comb(75, 24))


def test_mean_and_variance_match_every_placing_of_the_numbers():
    lengths = [max(calls) for calls in combinations(range(1, 12), 4)]
    mean = Fraction(sum(lengths), len(lengths))
    assert f.shape_mean(4, 11) == mean
    assert f.shape_variance(4, 11) == sum((length - mean) ** 2 for length in lengths) / len(lengths)


@pytest.mark.parametrize("size", range(2, 8))
def test_the_fifth_draw_for_any_size_of_board(size):
    expected = bingo.odds(game="loteria", size=size, deck=60, on=5, given_none=True).exact
    assert f.loteria_fifth_draw(size=f.m).subs({f.m: size, f.T: 60}) == f.loteria_fifth_draw(60, size) == expected


@pytest.mark.parametrize("size", [2, 3, 4, 5])
def test_the_rational_function_and_its_limit_match_the_chain(size):
    rational = f.row_first(size)
    assert all(rational.subs(f.s, s) == bingo.Chain(size, s).row for s in (size + 1, 15, 50))
    assert sympy.limit(rational, f.s, sympy.oo) == f.row_first(size, inf) == bingo.Chain(size, inf).row


def test_the_coupon_collector_bounds_finite_columns():
    means = [bingo.odds(game="square", pattern="row", numbers=s, cards=inf).mean.exact for s in (5, 50, 300)]
    assert means == sorted(means)
    assert 0 < f.coupon_collector(5) - means[-1] < 0.1


def test_chebyshev_bounds_the_true_chance():
    lopsided = sum(max(map(calls.count, range(3))) >= 3 for calls in product(range(3), repeat=5))
    assert f.column_by(3, 5) == Fraction(lopsided, 3**5)
    assert all(f.column_by(6, call) < f.chebyshev(sympy.Rational(call, 36)) for call in range(1, 36))


def test_the_halls_sum_in_symbols_matches_the_engine_and_sympys_own_sum():
    game = {"game": "square", "size": 2, "numbers": 4}
    formula = f.hall_by(**game)
    assert formula.free_symbols == {f.t, f.n}
    assert formula.subs({f.t: 3, f.n: 6}).doit() == bingo.odds(**game, cards=6, by=3).exact


def test_mpmath_gives_any_precision():
    sole = f.evaluate(f.exactly(1, chance=f.loteria_fifth_draw()), 200, T=54, n=1000)
    assert mpmath.nstr(sole, 200) == bingo.winners(game="loteria", cards=1000, on=5, given_none=True, k=1).digits(200)
