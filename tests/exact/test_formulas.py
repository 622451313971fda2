"""The tuned engine against the plain formulas, call by call."""

import numpy as np
import pytest

import bingo_exact as bingo
from bingo_exact.arithmetic.interval import Interval
from bingo_exact.arithmetic.numerals import as_fraction
from bingo_exact.arithmetic.precision import DOUBLES, EXACT, Precision
from bingo_exact.exact import hall_sums
from bingo_exact.exact.card import automaton, tickets, truth_table
from bingo_exact.exact.card.markings import count_markings
from bingo_exact.exact.card.tally import card_wins, race_pivots
from bingo_exact.exact.hall.cache import cache_of
from bingo_exact.exact.hall.kernel import total
from bingo_exact.exact.terms import Over
from bingo_exact.model.pattern import Pattern, Quota
from bingo_exact.reading.halls import read_hall

SIZES = (3, 4, 3)
GAME = {"bands": SIZES, "rows": 2}
PLAIN = hall_sums.PlainCard(
    tuple((size, 2) for size in SIZES),
    wins=lambda marking: any(map(all, zip(*marking))),
    rival=lambda marking: all(marking[0]) or all(marking[1]),
)
RACE = {"pattern": "row", "against": "X../X.. or .X./.X."}
N = 5


@pytest.mark.parametrize(
    ("over", "formula"),
    [
        (Over.STATES, hall_sums.nobody(N)),
        (Over.STATES, hall_sums.anybody(N)),
        (Over.STEPS, hall_sums.winners(N)),
        *((Over.STEPS, hall_sums.exactly(k, N)) for k in (1, 3, N)),
        *((Over.RACE_STEPS, outcome(N)) for outcome in (hall_sums.first, hall_sums.second, hall_sums.tie)),
    ],
)
def test_the_kernel_sums_what_the_plain_formula_says(over, formula):
    listing = cache_of(read_hall({"game": GAME, **RACE})).listing(over)
    for call in range(1, sum(SIZES) + 1):
        expected = (hall_sums.over_states if over is Over.STATES else hall_sums.over_steps)(formula, PLAIN, call)
        quick, fine, exact = (total(formula, listing.at(call), each) for each in (DOUBLES, Precision(40), EXACT))
        assert Interval.of(quick).holds(expected) and Interval.of(fine).holds(expected)
        assert as_fraction(exact) == expected


@pytest.mark.parametrize("game", [{"game": "bingo80"}, {"game": "bingo30"}])
def test_the_truth_table_agrees_with_the_automaton(game):
    hall = read_hall(game)
    pattern = Pattern.of("", [Quota(3, 0b1_0101_1011), Quota(2, 0b1_1100_0100, shape=0b10_0001), 0b1_0000_0011])
    for groups in (hall.game.band_cells, [list(range(9))]):
        assert (truth_table.count(pattern, groups) == automaton.count([pattern], groups, [[True]])[0]).all()


def test_a_pattern_of_hundreds_of_quotas_matches_played_games():
    words = {"pattern": "3 away from (3 of line)", "by": 30}
    played = bingo.simulate(**words, games=50_000, seed=1).by(30)
    assert abs(bingo.odds(**words) - played.value) < 2 * played.error


def test_the_automaton_agrees_with_the_sweep_over_shapes():
    hall = read_hall({"game": "bingo80", "pattern": "line or corners"})
    [counted] = automaton.count([hall.pattern], hall.game.band_cells, [[True]])
    assert (counted == count_markings([hall.pattern.shapes], hall.game.band_cells, [[True]])[0]).all()


@pytest.mark.parametrize("pattern", ["line", "top-row", "two-lines"])
def test_the_automaton_agrees_with_the_count_of_whole_rows(pattern):
    hall = read_hall({"game": {"bands": [4] * 5, "rows": 3, "per_row": 3}, "pattern": pattern})
    [counted] = automaton.count([hall.pattern], hall.game.band_cells, [[True]], ticket=hall.game)
    assert (counted == tickets.row_wins(hall.game, hall.pattern)).all()


def test_a_quota_counts_as_its_list_of_shapes_does():
    quota, groups = Quota(3, pool=0b111110110, shape=0b1), [[0, 3, 6], [1, 4, 7], [2, 5, 8]]
    rival = Pattern.of("", [0b111000])
    counted, listed = Pattern.of("", [quota]), Pattern.of("", quota.listed())
    assert card_wins(counted, range(9)) == card_wins(listed, range(9))
    assert np.array_equal(race_pivots(counted, rival, groups, 1), race_pivots(listed, rival, groups, 1))
