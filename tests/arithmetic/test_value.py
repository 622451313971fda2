import math
import operator
import pickle
import statistics
from decimal import Decimal
from fractions import Fraction
from functools import reduce

import mpmath
import numpy as np
import pytest
import sympy
from hypothesis import given, strategies as st

import bingo_exact as bingo
from bingo_exact.arithmetic.interval import Interval
from bingo_exact.arithmetic.precision import DOUBLES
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
        return (
            Interval.of(Fraction(1, 7), precision.digits)
            if precision.digits
            else Interval(Decimal("0.1428"), Decimal("0.1429"))
        )

    assert Value(compute).digits(3) == "0.143"
    assert Value(compute).digits(12) == "0.142857142857"
    assert f"{Value(compute):.30f}" == "0.142857142857142857142857142857"


def test_a_value_at_a_half_rounds_up_or_gets_another_digit():
    def nearly(precision):
        if precision.exact:
            raise bingo.LimitError("too large")
        return Interval.of(Fraction(1, 8), 999) + Interval(Decimal("-1e-900"), Decimal("1e-900"))

    assert Value.of(Fraction(1, 8)).digits(2) == "0.13"
    assert Value(nearly).digits(2) == "0.125"


HALL = bingo.odds(cards=10**6)  # no fraction of it is in reach


def test_a_value_compares_with_a_fraction_from_either_side():
    for value in (HALL.mean, HALL.sd):
        assert Fraction(1, 2) < value < Fraction(17, 2) and Fraction(1, 2) != value
        assert not Fraction(17, 2) <= value and not value < math.nan
        assert isinstance(Fraction(1, 2) * value, Value)


@given(FRACTIONS, st.integers(-5, 5))
def test_whole_number_operations_are_those_of_a_fraction(a, b):
    value = Value(lambda precision: a if precision.exact else Interval.of(a, 5))
    assert [f(value) for f in (int, math.floor, math.ceil, hash)] == [f(a) for f in (int, math.floor, math.ceil, hash)]
    if a and b:
        assert (value**b, value // b, value % b, divmod(b, value)) == (a**b, a // b, a % b, divmod(b, a))


@given(FRACTIONS, FRACTIONS, st.integers(0, 7))
def test_a_power_of_an_interval_holds_every_power(a, b, power):
    span = Interval(Interval.of(min(a, b)).low, Interval.of(max(a, b)).high)
    assert all((span**power).holds(x**power) for x in (a, b, (a + b) / 2))


def test_real_powers_are_certified():
    with mpmath.workdps(50):
        assert (2 ** Value.of(Fraction(1, 3))).digits(40) == mpmath.nstr(mpmath.cbrt(2), 40, strip_zeros=False)
    assert (Value.of(Fraction(8, 27)) ** Fraction(2, 3)).exact == Fraction(4, 9)
    assert (bingo.odds(pattern="corners").sd ** 2).exact == Fraction(4 * 76 * 71, 25 * 6)
    assert (Value.of(Fraction(1, 3)) ** 10**9).digits(3) == "1.91e-477121255"
    with pytest.raises(bingo.BingoError, match="no real power"):
        Value.of(-8) ** 0.5


def test_a_value_with_no_fraction_in_reach_hashes():
    assert len({HALL.mean, HALL.mean, HALL.sd}) == 2


def test_numpy_takes_values():
    mean = HALL.mean
    assert np.log(mean) == pytest.approx(math.log(8.4405164431)) and np.isclose(8.4405164431, mean)
    assert np.array(HALL.cdf([5, 8])).dtype == (np.ones(2) * mean).dtype == float
    assert (np.int64(2) * mean).digits(20) == (mean + mean).digits(20) and np.sqrt(mean).digits(
        20
    ) == mean.sqrt().digits(20)


def test_minus_infinity_keeps_its_sign():
    low = -bingo.race(pattern="line", against="full", cards=3).ratio
    assert (str(low), f"{low:.2f}", float(low), sympy.S(low)) == ("-inf", "-inf", -math.inf, -sympy.oo)
    assert low < -(10**400) and low == -math.inf


def test_a_huge_fraction_displays():
    fraction = bingo.odds(cards=1000, by=6).exact
    assert len(repr(fraction)) > 8600 and repr(fraction) == "Fraction({}, {})".format(*str(fraction).split("/"))


def test_a_long_sum_or_product_does_not_pass_the_limit_on_recursion():
    chances = bingo.odds(game={"bands": [1500], "rows": 2}).pmf(range(1501))
    assert sum(chances) == 1 == pickle.loads(pickle.dumps(sum(chances))).exact
    half = Value.of(Fraction(1, 2))
    assert reduce(lambda total, _: 1 - half * total, range(2000), half).digits(9) == "0.666666667"


def test_statistics_and_mpmath_take_values():
    assert statistics.mean([Value.of(1), Value.of(2)]).exact == Fraction(3, 2)
    with mpmath.workdps(40):
        assert mpmath.nstr(mpmath.mpf(HALL.sd), 30) == HALL.sd.digits(30)
    assert mpmath.nstr(bingo.formulas.evaluate("N", 30, N=bingo.odds(cards=102).sd), 30) == bingo.odds(
        cards=102
    ).sd.digits(30)


@pytest.mark.parametrize("text", ["1/0", "log(0)", "sqrt(-1)", "binomial(n, 2)"])
def test_a_formula_with_no_value_is_explained(text):
    with pytest.raises(bingo.BingoError, match="value"):
        bingo.formulas.evaluate(text, **{"n": "1/3"} if "n," in text else {})


def test_a_full_stop_may_be_the_fill_of_a_format():
    assert format(Value.of(1) / 3, ".<12") == "0.333333...."


@pytest.mark.parametrize("number", [Fraction(-7, 3), Fraction(0), Fraction(123_456, 7)])
def test_a_values_size_square_and_rounding_are_those_of_its_fraction(number):
    value = Value.of(number)
    assert (abs(value).exact, np.square(value).exact) == (abs(number), number**2)
    assert [round(value, places) for places in (-3, -1, 2)] == [float(round(number, places)) for places in (-3, -1, 2)]


def test_an_odd_power_of_a_square_root_is_no_fraction():
    cube = Value.of(2).sqrt() ** 3
    assert cube.exact is None and cube.digits(10) == f"{8**0.5:.9f}" and (Value.of(2).sqrt() ** 4).exact == 4


def test_powers_that_have_no_value_or_too_long_a_fraction_are_refused():
    with pytest.raises(bingo.BingoError, match="no real power"):
        Value.of(0) ** -0.5
    with pytest.raises(bingo.LimitError, match="too large"):
        (Value.of(Fraction(2, 3)) ** 2_000_000).exact  # noqa: B018


@pytest.mark.parametrize("number", [1, 10, 100, 1000, 120_000, 10**14])
def test_a_whole_number_is_written_as_it_is(number):
    assert str(Value.of(number)) == str(number)


def test_a_decimal_keeps_all_its_digits_and_a_double_has_no_error():
    assert Value.of(Decimal("0.1")).exact == Fraction(1, 10)
    assert Value.of(np.float32(0.5)).error == 0 < Value.of(Fraction(1, 3)).error


def test_a_divisor_that_doubles_cannot_tell_from_0_is_worked_out_further():
    third = Fraction(1, 3)
    divisor = Value(lambda precision: Interval.between(-1, 1) if precision == DOUBLES else Interval.of(third))
    assert (1 / divisor).enclosure().holds(3)
    with pytest.raises(ZeroDivisionError):
        (1 / Value(lambda precision: Interval.between(-1, 1))).enclosure(20)


def test_many_digits_are_tried_in_intervals_before_any_fraction():
    tried = []

    def third(precision):
        tried.append(precision)
        return Interval.of(Fraction(1, 3), max(precision.digits, 10))

    assert Value(third).digits(500) == "0." + "3" * 500
    assert len(tried) == 2 and 500 < tried[-1].digits < 550
