"""Each way to list a hall's cases gives the same sums."""

import re
from fractions import Fraction
from itertools import chain, combinations_with_replacement
from math import comb, factorial, perm

import numpy as np
import pytest

import bingo_exact as bingo
from bingo_exact.arithmetic.interval import Interval
from bingo_exact.arithmetic.precision import DOUBLES, EXACT
from bingo_exact.exact import hall_sums
from bingo_exact.exact.hall import cases, counts, kernel
from bingo_exact.exact.hall.cache import HallCache, cache_of
from bingo_exact.exact.hall.dealt import Dealt
from bingo_exact.exact.hall.square import list_square
from bingo_exact.exact.hall.strategies import general
from bingo_exact.exact.terms import NEXT, Over
from bingo_exact.exact.timeline import Sum
from bingo_exact.reading.halls import read_hall

SMALL = {"game": {"bands": [5, 6, 5, 5], "rows": 3}, "pattern": "row or column", "cards": 7}


def summed(listing, formula, call, precision):
    return sum(kernel.total(formula, block, precision) for _, block in listing.blocks([call]))


def fraction(number):
    return Fraction(int(number.numerator), int(number.denominator))


def holds(interval, true):
    return Interval.of(interval).holds(fraction(true))


@pytest.mark.parametrize(("pattern", "against"), [("row", "column"), ("column", "row")])
@pytest.mark.parametrize(("size", "numbers"), [(2, 4), (3, 3), (4, 6)])
def test_the_sweep_of_a_square_card_matches_its_tally(size, numbers, pattern, against):
    hall = read_hall({"game": "square", "size": size, "numbers": numbers, "pattern": pattern, "against": against})
    sums = {
        Over.STATES: [hall_sums.nobody(3), hall_sums.anybody(3)],
        Over.STEPS: [hall_sums.exactly(2, 3)],
        Over.RACE_STEPS: [hall_sums.first(3), hall_sums.second(3), hall_sums.tie(3)],
    }
    for over, each in sums.items():
        swept, tallied = list_square(hall, over), HallCache(hall).listing(over)
        for formula, call in ((formula, call) for formula in each for call in (size, size + 2, size * size - 1)):
            true = summed(tallied, formula, call, EXACT)
            assert summed(swept, formula, call, EXACT) == true and holds(summed(swept, formula, call, DOUBLES), true)


def rows_first_by_inclusion_and_exclusion(d, s, n):
    """Σ over steps of P(no row before the ball, no column after)^n - P(neither after)^n, in doubles."""
    others = np.fromiter(chain(*combinations_with_replacement(range(s + 1), d - 1)), np.int8).reshape(-1, d - 1)
    orders = np.full(len(others), float(factorial(d - 1)))
    for place in range(1, d - 1):
        orders /= (others[:, : place + 1] == others[:, [place]]).sum(axis=1)
    sets, balls = orders * np.array([comb(s, x) for x in range(s + 1)], float)[others].prod(axis=1), others.sum(axis=1)
    rows = range(d + 1)
    marked = np.array([[perm(x, j) / perm(s, j) for j in rows] for x in range(s + 1)])  # j given cells of a column
    not_full = marked - marked[:, [d]]
    signed = np.tile([(-1.0) ** j * comb(d, j) for j in rows], (len(others), 1))
    for column in others.T:
        signed *= not_full[column]
    out_of, total = np.array([comb(d * s, t) * (d * s - t) for t in range(d * s)], float), 0
    for y in range(s):
        filled = np.array([perm(y, j) * perm(y + 1 - j, d - j) / perm(s, d) if j <= y else 0 for j in rows])
        weights = d * sets * comb(s, y) * (s - y) / out_of[balls + y]
        total += weights @ ((signed @ (marked[y] - filled)) ** n - (signed @ not_full[y + 1]) ** n)
    return total


def test_the_nine_by_nine_race_matches_the_closed_form_by_inclusion_and_exclusion():
    first = bingo.race(game="square", size=9, cards=1000).first
    assert float(first) == pytest.approx(rows_first_by_inclusion_and_exclusion(9, 15, 1000), abs=1e-10)


def test_a_hall_too_large_to_hold_matches_played_games():
    words = {"game": {"bands": [51] * 5, "rows": 5, "free": [[3, 3]]}, "cards": 100}
    played = bingo.simulate(**words, games=100_000, seed=1).mean
    assert abs(float(bingo.odds(**words).mean) - played.value) < 2 * played.error < 0.2


@pytest.mark.parametrize(
    "fields",
    [
        SMALL,
        SMALL | {"pattern": "XX../.X.X/X..X"},
        {"game": "square", "numbers": 6, "cards": 7},
        {"game": {"bands": [5] * 5, "rows": 3, "free": [[2, 3]]}, "pattern": "row or corners", "cards": 7},
    ],
)
def test_a_hall_in_pieces_and_blocks_is_the_same_hall(fields, monkeypatch):
    hall = read_hall(fields)
    kept, sums = HallCache(hall), {Over.STATES: hall_sums.nobody(7), Over.STEPS: hall_sums.exactly(2, 7)}
    expected = {over: summed(kept.listing(over), formula, 9, EXACT) for over, formula in sums.items()}
    mean = Dealt(hall).mean().exact
    for name, value in {"_KEPT_DOUBLES": 0, "_HELD_DOUBLES": 0, "_PIECE_DOUBLES": 200, "BLOCK": 7}.items():
        monkeypatch.setattr(cases, name, value)
    streamed = HallCache(hall)
    cache_of.cache_clear()
    general._totals.cache_clear()
    for over, formula in sums.items():
        assert len(list(streamed.listing(over).blocks([9]))) > 2
        assert summed(streamed.listing(over), formula, 9, EXACT) == expected[over]
        assert holds(summed(streamed.listing(over), formula, 9, DOUBLES), expected[over])
    assert holds(Dealt(hall).mean().enclosure(), mean)
    three = Sum(Over.STEPS, hall_sums.exactly(3, 7))
    assert holds(Dealt(hall).ending(three, 9, DOUBLES), summed(kept.listing(Over.STEPS), three.formula, 9, EXACT))
    cache_of.cache_clear()


@pytest.mark.parametrize("formula", [hall_sums.nobody(2), hall_sums.one_more(NEXT, 1)], ids=["nobody", "pivots"])
def test_ticket_counts_from_doubles_and_last_bits_are_those_from_integers(formula, monkeypatch):
    def exact_sum():
        return summed(HallCache(read_hall({"game": "uk90", "cards": 2})).listing(Over.STATES), formula, 7, EXACT)

    with monkeypatch.context() as patch:
        patch.delattr(counts, "as_integers")
        from_doubles = exact_sum()
    monkeypatch.setattr(counts, "MOST_ERROR", -1)
    assert from_doubles == exact_sum() > 0


def test_a_tiny_chance_in_one_pool_keeps_its_digits():
    game = {"bands": [2000], "rows": 10, "columns": 10}
    one = bingo.odds(game=game, pattern="full", by=150).exact
    assert holds(bingo.odds(game=game, pattern="full", cards=30, by=150).enclosure(), 1 - (1 - one) ** 30)


def test_a_refusal_names_more_steps_than_the_limit():
    with pytest.raises(bingo.LimitError) as refusal:
        bingo.winners(game="square", numbers=88, pattern="line", cards=2, k=2)
    steps, limit = (int(number.replace(",", "")) for number in re.findall(r"\d[\d,]*\d", refusal.value.reason))
    assert steps > limit == cases.MAX_CASES
