import operator
from decimal import Decimal
from fractions import Fraction

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

import bingo_exact as bingo
from bingo_exact.arithmetic.interval import Interval
from bingo_exact.arithmetic.value import Value

FRACTIONS = st.fractions(-1000, 1000, max_denominator=10**6)


@given(FRACTIONS, FRACTIONS.filter(bool), st.sampled_from([operator.add, operator.sub, operator.mul, operator.truediv]))
def test_interval_arithmetic_holds_the_result(a, b, operation):
    assert operation(Interval.of(a, 3), Interval.of(b, 3)).holds(operation(a, b))


@given(st.floats(-1e6, 0))
def test_exp_holds_the_true_value(log):
    assert Interval.exp(log, 0).holds(Decimal(log).exp())


def test_a_huge_fraction_is_enclosed():
    fraction = Fraction(3**9000 + 1, 7**5000)
    assert Interval.of(fraction).holds(fraction)
    assert Interval.of(fraction).sharp(30)


def test_a_value_converts():
    value = bingo.odds(by=4)
    assert Fraction(value) == Fraction(2, 607725) == value
    assert float(value) == 2 / 607725
    assert sympy.S(value) == sympy.Rational(2, 607725)
    assert sympy.S(bingo.odds(pattern="full").sd) == sympy.sqrt(sympy.Rational(24 * 76 * 51, 25**2 * 26))
    assert float(sympy.S(bingo.odds(cards=100).mean)) == pytest.approx(16.1519024241, abs=1e-10)
    assert "<table" in bingo.odds(cards=2)._repr_html_()


def test_a_wide_bound_is_refined_before_a_digit_is_printed():
    def compute(precision):
        return Interval.of(Fraction(1, 7), precision) if precision else Interval(Decimal("0.1428"), Decimal("0.1429"))

    assert Value(compute).digits(3) == "0.143"
    assert Value(compute).digits(12) == "0.142857142857"
    assert f"{Value(compute):.30f}" == "0.142857142857142857142857142857"


def test_a_value_at_a_half_rounds_up_or_gets_another_digit():
    def nearly(precision):
        if precision is None:
            raise bingo.LimitError("too large")
        return Interval.of(Fraction(1, 8), 999) + Interval(Decimal("-1e-900"), Decimal("1e-900"))

    assert Value.of(Fraction(1, 8)).digits(2) == "0.13"
    assert Value(nearly).digits(2) == "0.125"
