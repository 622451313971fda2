"""An interval holds the truth, which here is worked out in fractions."""

import math
import operator
import sys
from decimal import MIN_EMIN, Decimal
from fractions import Fraction
from itertools import product

import pytest

from bingo_exact.arithmetic.interval import SMALLEST, UNIT, Interval
from bingo_exact.arithmetic.precision import is_zero

ENDS = [(-3, -2), (-2, 0), (-2, 3), (-3, 2), (0, 0), (0, 2), (2, 3)]


def test_the_unit_is_half_the_gap_between_doubles_at_1():
    assert sys.float_info.epsilon == 2 * UNIT


def test_the_smallest_number_is_near_the_end_of_the_range_of_decimals():
    assert 0.9 < SMALLEST.adjusted() / MIN_EMIN < 0.99


@pytest.mark.parametrize("operation", [operator.add, operator.sub, operator.mul])
def test_arithmetic_gives_just_the_range_of_its_results(operation):
    for one, other in product(ENDS, ENDS):
        result, corners = operation(Interval.between(*one), Interval.between(*other)), product(one, other)
        values = [operation(*corner) for corner in corners]
        assert (result.low, result.high) == (min(values), max(values))


@pytest.mark.parametrize("power", range(8))
def test_a_power_holds_that_of_every_member_and_is_no_greater_in_size(power):
    for low, high in ENDS:
        result = Interval.between(low, high) ** power
        assert all(result.holds(member**power) for member in range(low, high + 1))
        assert max(-result.low, result.high) == max(-low, high) ** power


@pytest.mark.parametrize("top", [1, 7**300, 3**1000 + 1, 3**1012 + 1, 2**2000])
@pytest.mark.parametrize("bottom", [3**1000, 10**400])
def test_a_fraction_with_a_huge_denominator_is_held_to_all_its_digits(top, bottom):
    known = Interval.of(true := Fraction(top, bottom), digits=40)
    assert known.holds(true) and known.sharp(38)


def test_e_to_the_minus_infinity_is_exactly_0():
    assert is_zero(Interval.exp(-math.inf, 1e-9))


def test_only_0_itself_is_zero():
    numbers = [0, Fraction(0), -1, 1, *(Interval.between(*ends) for ends in ENDS)]
    assert [bool(is_zero(number)) for number in numbers] == [
        True,
        True,
        False,
        False,
        *(ends == (0, 0) for ends in ENDS),
    ]


def test_a_real_power_needs_a_base_that_is_surely_positive():
    with pytest.raises(ZeroDivisionError):
        Interval.between(0, 1).real_power(Interval.of(Decimal("0.5")))


def test_what_is_known_of_a_number_cuts_its_interval_down():
    for low, high in ENDS[1:-1]:
        chance = Interval.between(low, high).within(0, 1)
        assert (chance.low, chance.high) == (max(low, 0), min(high, 1))
