"""Each faster strategy gives what the general one does, which `test_formulas` holds to the plain formulas."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

import bingo_exact as bingo
from bingo_exact.arithmetic.interval import Interval
from bingo_exact.arithmetic.precision import DOUBLES, EXACT, LONG_DOUBLES
from bingo_exact.exact import hall_sums
from bingo_exact.exact.hall import kernel
from bingo_exact.exact.hall.dealt import Dealt
from bingo_exact.exact.hall.passes import Job, Passes
from bingo_exact.exact.hall.strategies import many_sizes
from bingo_exact.exact.hall.strategies.by_state import ByState
from bingo_exact.exact.hall.strategies.general import Strategy
from bingo_exact.exact.hall.strategies.many_sizes import AllSizes, ManySizes
from bingo_exact.exact.hall.strategies.powers import Exponents, sums_of_powers
from bingo_exact.exact.hall.strategies.run_of_winners import RunOfWinners
from bingo_exact.exact.hall.strategies.whole_law import WholeLaw
from bingo_exact.exact.plan import WorkPlan
from bingo_exact.exact.terms import Over
from bingo_exact.exact.timeline import Sum
from bingo_exact.model.question import Question
from bingo_exact.reading.halls import read_hall

SMALL = {"game": {"bands": [5, 6, 5, 5], "rows": 3}, "pattern": "row or column"}
SIZES = range(2, 40)


def holds(interval, true):
    return Interval.of(interval).holds(Fraction(int(true.numerator), int(true.denominator)))


@pytest.mark.parametrize("called", [None, "1,7,12"])
@pytest.mark.parametrize(
    ("kind", "cards", "over", "formula"),
    [
        *((WholeLaw, n, Over.STATES, each(n)) for n in (2, 40, 3000) for each in (hall_sums.nobody, hall_sums.anybody)),
        *((ManySizes, n, Over.STATES, hall_sums.nobody(n)) for n in (2, 17, 39)),
        (ByState, 7, Over.STEPS, hall_sums.winners(7)),
        (ByState, 7, Over.STEPS, hall_sums.exactly(1, 7)),
        *((RunOfWinners, 40, Over.STEPS, hall_sums.exactly(k, 40)) for k in (2, 3, 25, 26, 39)),
    ],
)
def test_a_strategy_holds_the_general_fraction_at_every_call(kind, cards, over, formula, called):
    hall = read_hall(SMALL | {"cards": cards, "called": called})
    passes = Passes(replace(hall, cards=size) for size in SIZES if kind is ManySizes)
    chosen, general = Dealt(hall, passes).strategy(Sum(over, formula)), Strategy(Job(hall, over, formula, Passes()))
    assert type(chosen) is kind or (called and formula == hall_sums.exactly(1, 7))
    calls = range(4, 7) if formula == hall_sums.anybody(cards) else range(4, 21)  # later, a win is no longer unlikely
    for call in calls:
        if formula == hall_sums.anybody(cards) and Dealt(hall).sf(call) < 0.98:
            break
        true, quick = general.total(call, EXACT), chosen.total(call, DOUBLES)
        assert chosen.total(call, EXACT) == true and holds(quick, true)
        assert not true or Interval.of(quick).sharp(8)


@pytest.mark.parametrize("called", [None, "1,17,33,49"])
def test_tiny_chances_from_the_whole_law_are_sharp(called):
    timeline = Dealt(read_hall({"cards": 3, "pattern": "letter-x", "called": called}))
    for call in range(9, 12):
        chance = timeline.up_to(call, DOUBLES)
        assert holds(chance, timeline.up_to(call, EXACT)) and chance.sharp(10)


@pytest.mark.skipif(not kernel.HAS_LONG_DOUBLES, reason="this processor has no long doubles")
def test_extended_doubles_give_fifteen_right_digits():
    timeline, four = Dealt(read_hall({"game": "bingo80", "cards": 60})), Sum(Over.STEPS, hall_sums.exactly(4, 60))
    for work in (
        lambda p: timeline.above(15, p),
        lambda p: timeline.ending(four, 15, p),
        lambda p: timeline.up_to(4, p),
    ):
        assert holds(work(LONG_DOUBLES), work(EXACT)) and work(LONG_DOUBLES).sharp(14) and not work(DOUBLES).sharp(14)


@pytest.mark.parametrize("sizes", [range(2, 200), range(6, 600, 6), [2, 3, 4, 8, 16, 32, 64, 128, 256, 999]])
def test_powers_for_many_sizes_are_within_their_bound_and_need_it(sizes):
    rng = np.random.default_rng(1)
    weights, logs = rng.random(300) / 300, -rng.random(300) / 50
    sums = sums_of_powers(weights, logs, 0, Exponents(sizes))
    for n, log, error in list(zip(sizes, *sums))[::9]:
        true = np.log((weights.astype(np.longdouble) * np.exp(n * logs.astype(np.longdouble))).sum())
        assert 0 < abs(log - true) <= error < 1e-12


@pytest.mark.parametrize("quantity", ["mean", "winners"])
def test_a_total_for_many_sizes_holds_each_ones_fraction(quantity):
    questions = {cards: Question(read_hall(SMALL | {"cards": cards}), quantity) for cards in SIZES}
    plan = WorkPlan(questions.values())
    for cards in (2, 17, 39):
        value = plan.value(questions[cards])
        assert holds(value.enclosure(), value.exact) and value.enclosure().sharp(11)


@pytest.mark.parametrize("quantity", ["mean", "winners"])
def test_a_total_for_many_sizes_bounds_the_calls_that_it_leaves_out(quantity, monkeypatch):
    monkeypatch.setattr(many_sizes, "_NEGLIGIBLE", 0.5)
    hall = read_hall(SMALL | {"cards": 2})
    totals, errors = AllSizes(hall, [2, 3, 4, 5]).over_all_calls(one_more=quantity == "winners")
    true = WorkPlan([]).value(Question(hall, quantity)).exact / (2 if quantity == "winners" else 1)
    assert 1e-6 < true - Fraction(totals[0]) <= errors[0]


@pytest.mark.parametrize("known", [{}, {"none_by": 4}, {"called": "1,11,21"}])
def test_a_races_curves_are_its_exact_figures(known):
    words = {"game": "bingo30", "against": "column"} | known
    [chart] = bingo.race(**words)._charts()
    for cards in (1, 3, 64):
        race, place = bingo.race(**words, cards=cards), chart.series[0].x.index(cards)
        exact = [float(each.exact) for each in (race.first, race.second, race.tie)]
        assert [series.y[place] for series in chart.series] == pytest.approx(exact, abs=1e-8)


def test_a_formula_that_only_begins_like_a_number_of_winners_is_summed_whole():
    hall = read_hall(SMALL | {"cards": 3})
    two, three = (Sum(Over.STEPS, hall_sums.exactly(k, 3)) for k in (2, 3))
    either = Dealt(hall).ending(Sum(Over.STEPS, two.formula + three.formula), 9, DOUBLES)
    assert holds(either, Dealt(hall).ending(two, 9, EXACT) + Dealt(hall).ending(three, 9, EXACT))
