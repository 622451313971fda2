"""Each error bound on its own, against exact values. Each test also fails if its bound is made 0.

A bound for real data must hold and be needed. Those that carry an error onwards get inputs that are wrong
by a large, declared amount in the worst direction, as real roundings are too small and too kind to test them.
"""

from fractions import Fraction
from itertools import product
from math import comb

import mpmath
import numpy as np
import pytest

from bingo_exact.arithmetic.interval import UNIT, Interval
from bingo_exact.arithmetic.law import Law, Listed
from bingo_exact.arithmetic.numerals import as_fraction
from bingo_exact.arithmetic.precision import DOUBLES, EXACT, Precision
from bingo_exact.arithmetic.value import Value
from bingo_exact.exact import bounds, hall_sums
from bingo_exact.exact.hall import kernel
from bingo_exact.exact.hall.cache import cache_of
from bingo_exact.exact.hall.kernel import Cases
from bingo_exact.exact.hall.strategies.powers import Exponents, LogSums, sums_of_powers
from bingo_exact.exact.hall.strategies.run_of_winners import successive_sums
from bingo_exact.exact.terms import DEALT, Over
from bingo_exact.reading.halls import read_hall

ERROR = 1e-6
WEIGHTS = [Fraction(1, 2), Fraction(1, 3), Fraction(1, 6)]
COUNTS = [  # won, live, first, second, both, out of 1000
    (100, 890, 5, 3, 2),
    (120, 860, 4, 15, 1),
    (90, 100, 500, 300, 10),
]


def exact_parts(counts, race):
    won, live, first, second, both = (Fraction(count, 1000) for count in counts)
    gains = {"first": first, "second": second, "both": both} if race else {"gain": first + second + both}
    return {(DEALT, name): part for name, part in {"won": won, "live": live, **gains}.items()}


def skewed(race, signs, counts=COUNTS):
    """Cases whose weights and parts are each off by all of ERROR, up or down."""
    parts = [exact_parts(each, race) for each in counts]
    scales = [1 + sign * ERROR * 0.999 for sign in signs]
    columns = {name: np.array([float(p[name]) for p in parts]) * scale for name, scale in zip(parts[0], scales[1:])}
    return Cases(np.array(WEIGHTS, float) * scales[0], columns, ERROR, None)


def truth(formula, race, counts=COUNTS):
    return sum(weight * formula.at(exact_parts(each, race)) for weight, each in zip(WEIGHTS, counts))


def used(interval, true):
    """The share of an interval's half-width that its error uses. Above 1, the bound has failed."""
    return abs(Fraction(interval.middle) - true) / (Fraction(interval.high - interval.low) / 2)


@pytest.mark.parametrize(
    ("fields", "over"),
    [
        ({}, Over.STATES),
        ({"game": "bingo80"}, Over.STEPS),
        ({"game": "square", "against": "column"}, Over.RACE_STEPS),
        ({"game": {"bands": [6, 7, 7, 7, 8], "rows": 3, "per_row": 3}}, Over.STEPS),
    ],
)
@pytest.mark.parametrize("is_wide", [False, True])
def test_every_weight_and_chance_is_within_its_bound(fields, over, is_wide):
    listing = cache_of(read_hall(fields)).listing(over)
    cases = (listing.in_long_doubles if is_wide else listing).at(20)
    some = np.arange(0, len(cases.weights), len(cases.weights) // 100)
    counted = cases.counted(some, set(cases.parts))
    columns = [(cases.weights, counted.weights, counted.out_of)]
    columns += [(cases.parts[part], counted.parts[part], counted.deals[part[0]]) for part in cases.parts]
    errors = [
        abs(Fraction(*near.as_integer_ratio()) * out_of / true - 1) if true else float(near)
        for doubles, wholes, out_of in columns
        for near, true in zip(doubles[some], wholes)
    ]
    assert 0 < max(errors) <= cases.error * cases.fineness


@pytest.mark.parametrize("live", [Fraction(1, 10**90), Fraction(1, 2), 1 - Fraction(1, 10**60)])
@pytest.mark.parametrize("error", [UNIT, ERROR])
def test_a_logarithm_keeps_its_relative_error_near_0_and_near_1(live, error):
    skew = Fraction(error - UNIT)
    parts = {(DEALT, "live"): [float(live * (1 - skew))], (DEALT, "won"): [float((1 - live) * (1 + skew))]}
    [log] = Cases(np.ones(1), {name: np.array(part) for name, part in parts.items()}, error, None).log(hall_sums.LIVE)
    with mpmath.workdps(200):
        assert (
            0 < abs(log / mpmath.log(mpmath.mpf(live.numerator) / live.denominator) - 1) <= bounds.of_logarithm(error)
        )


@pytest.mark.parametrize("cards", [1, 7, 1000])
def test_the_portion_of_a_rise_is_within_its_bound(cards):
    [rising] = hall_sums.first(cards).terms[0].factors
    base, gain = Fraction(1, 2), Fraction(1, 10**5)
    skew = {hall_sums.LIVE: float(base) * (1 - ERROR), hall_sums.FIRST: float(gain) * (1 + ERROR)}
    error = abs(Fraction(rising.portion(skew.get)) / (1 - (base / (base + gain)) ** cards) - 1)
    assert bounds.of_portion(ERROR) / 2 < error <= bounds.of_portion(ERROR)


def test_a_long_sum_is_within_its_bound():
    terms = np.random.default_rng(1).random(100_000) ** 9
    errors = [abs(Fraction(kernel.add_up(part)) / sum(map(Fraction, part)) - 1) for part in (terms, terms[:5000])]
    assert 0 < max(errors) <= bounds.of_addition()


@pytest.mark.parametrize(
    ("formula", "race"),
    [
        *((hall_sums.nobody(n), False) for n in (2, 3000)),
        *((hall_sums.winners(n), False) for n in (2, 3000)),
        *((hall_sums.exactly(k, n), False) for k, n in ((1, 2), (3, 3000), (50, 50))),
        *((outcome(n), True) for outcome in (hall_sums.first, hall_sums.second, hall_sums.tie) for n in (2, 3000)),
    ],
)
def test_a_sum_holds_the_truth_whichever_way_its_inputs_err(formula, race):
    true = truth(formula, race)
    shares = [used(kernel.total(formula, skewed(race, signs), DOUBLES), true) for signs in product((-1, 1), repeat=6)]
    assert 0.05 < max(shares) <= 1


def test_a_run_of_winners_holds_the_truth_where_the_odds_are_above_1():
    counts, n = [(0, 10, 990, 0, 0), (0, 12, 988, 0, 0), (1, 9, 990, 0, 0)], 60
    shares = []
    for signs in product((-1, 1), repeat=4):
        sums = successive_sums(hall_sums.exactly(1, n).terms[0], skewed(False, signs, counts))
        for k, each in zip(range(1, n), sums):
            shares.append(used(each, truth(hall_sums.exactly(k, n), False, counts) / comb(n, k)))
    assert len(shares) == 16 * (n - 1) and 0.1 < max(shares) <= 1


def test_the_cases_that_are_screened_out_add_up_to_no_more_than_is_allowed():
    formula, cases = hall_sums.nobody(300), cache_of(read_hall({"game": "bingo30"})).listing(Over.STATES).at(15)
    keep, rest = kernel.screen(formula.terms[0], cases, Precision(10))
    dropped = cases.counted(np.setdiff1d(np.arange(len(cases.weights)), keep), hall_sums.LIVE.parts)
    live = hall_sums.LIVE.among(dropped.parts)
    true = Fraction(np.dot(dropped.weights, live**300), dropped.out_of * dropped.deals[DEALT] ** 300)
    assert 0 < true <= rest.high <= kernel.total(formula, cases, DOUBLES).high / 10**10


def test_a_precise_sum_adds_the_cases_that_it_screened_out():
    formula, cases = hall_sums.nobody(300), cache_of(read_hall({"game": "bingo30"})).listing(Over.STATES).at(15)
    true = as_fraction(kernel.total(formula, cases, EXACT))
    for digits in range(2, 30):
        assert kernel.total(formula, cases, Precision(digits)).holds(true)


def test_a_sum_over_calls_bounds_the_tail_that_it_leaves_out():
    """The terms here are exact, so only the tail's bound can make room for the late ones."""

    class Halving(Law):
        first, last = 1, 100

        def _above(self, t, precision):
            return Interval.of(Fraction(1, 2**t), digits=200)

    mean = Halving().mean().enclosure()
    assert mean.holds(2 - Fraction(1, 2**99)) and mean.low < 2 - Fraction(1, 2**80)


def test_a_high_moment_bounds_the_tail_that_it_leaves_out():
    """All but 10^-30 of games end on call 1, and the rest on call 1,000."""
    rare = Fraction(1, 10**30)
    law = Listed({1: Interval.of(1 - rare, digits=200), 1000: Interval.of(rare, digits=200)})
    assert law.moment(3).enclosure().holds(1 - rare + rare * 1000**3)


def test_joining_two_sums_by_their_logarithms_is_within_its_bound():
    ones, others = (LogSums(-50 * np.random.default_rng(seed).random(200), np.zeros(200)) for seed in (1, 2))
    with mpmath.workdps(40):
        for one, other, (log, bound) in zip(ones.logs, others.logs, ones.plus(others).pairs()):
            assert 0 < abs(mpmath.log(mpmath.exp(one) + mpmath.exp(other)) - log) <= bound


@pytest.mark.parametrize("log_error", [0, ERROR])
def test_exponentials_that_are_added_up_are_within_their_bound(log_error):
    logs = -np.random.default_rng(1).random(75)
    total = sum(np.exp(logs + 0.999 * log_error))
    with mpmath.workdps(40):
        error = abs(total / mpmath.fsum(map(mpmath.exp, logs)) - 1)
    assert 0 < error <= bounds.of_added_exponential(log_error, 75)


U, EPSILON = UNIT, 100 * UNIT
DELTA = 2 * EPSILON + 48 * U


@pytest.mark.parametrize(
    ("bound", "derived"),
    [
        (bounds.of_chance(100), EPSILON),
        (bounds.of_logarithm(EPSILON), DELTA),
        (bounds.of_portion(EPSILON), DELTA + 8 * U),
        (bounds.of_share(1, EPSILON), (DELTA + 8 * U) + DELTA),
        (bounds.of_share(2, EPSILON), (DELTA + 8 * U) + 2 * DELTA + 15 * U * (np.e**4 - 5) / 8),
        # Σ 6^i · 3! / (3 + i)! is the tail of the series for e^6, over its first term.
        (bounds.of_share(3, EPSILON), (DELTA + 8 * U) + 3 * DELTA + 15 * U * (np.e**6 - 25) / 36),
        (bounds.of_addition(), 128 * U),
        (bounds.of_log_sum(0, 0), (8 + 4 + 128) * U),
        (bounds.of_log_sum(-3, EPSILON, 90 * U), 3 * DELTA + EPSILON + (90 + 8 + 4 + 128) * U),
        (bounds.of_run(5, 0.5, EPSILON), 5 * DELTA),
        (bounds.of_run(5, np.e**2, EPSILON), 5 * DELTA * (1 + 2)),
        (bounds.of_powers(0, EPSILON, 4, 70), 2 * EPSILON + (140 + 2**5 * (8 + 1) + 70) * U),
        (bounds.of_added_exponential(EPSILON, 75), EPSILON + (8 + 75) * U),
        (bounds.of_joined_sums(-20), (3 * 8 + 20) * U),
    ],
)
def test_each_bound_has_every_term_of_its_derivation(bound, derived):
    """The sums are those of docs/method.md. Real roundings are too kind to show that a small term is missing."""
    assert 1.009 * derived < bound < 1.04 * derived


def test_the_roundings_behind_a_chance_are_all_counted():
    """Each of two bands has a dot product of three terms, and three roundings for its entries. Eight follow."""
    listing = cache_of(read_hall({"game": {"bands": [4, 5], "rows": 2}, "pattern": "row"})).listing(Over.STATES)
    assert listing.at(4).error == bounds.of_chance(2 * 3 + 2 * 3 + 8)


def test_powers_that_were_raised_to_the_floor_are_in_the_bound():
    sums = sums_of_powers(np.array([1e-131, 0.5]), np.array([0.0, -1.0]), 0, Exponents([1000]))
    assert 1 < sums.logs[0] - np.log(1e-131) <= sums.errors[0]


def test_a_float_has_seven_right_digits_even_if_the_quick_bound_has_fewer():
    third = Fraction(1, 3)
    rough = Value(lambda precision: Interval.between(0.333, 0.334) if precision == DOUBLES else Interval.of(third))
    assert float(rough) == float(third)
