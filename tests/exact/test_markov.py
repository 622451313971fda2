from fractions import Fraction
from math import inf

import pytest

import bingo_exact as bingo


@pytest.mark.parametrize(
    ("numbers", "row"),
    [
        (5, Fraction(5459375, 5819814)),
        (15, Fraction(2528245536053125, 3363018712906218)),
        (inf, Fraction(815679984, 1220703125)),
    ],
)
def test_the_published_limits(numbers, row):
    assert bingo.Chain(5, numbers).row == bingo.race(game="square", numbers=numbers, cards=inf).first.exact == row


@pytest.mark.parametrize(("size", "numbers"), [(2, 2), (3, 4), (4, inf), (6, 10), (8, 50), (5, 10**9)])
def test_the_chain_agrees_with_counting_sets_of_balls(size, numbers):
    chain = bingo.Chain(size, numbers)
    hall = {"game": "square", "size": size, "numbers": numbers, "cards": inf}
    race, length = bingo.race(**hall), bingo.odds(**hall)
    assert (chain.row, chain.column) == (race.first.exact, race.second.exact)
    assert chain.length == {t: chance for t in range(1, size * size) if (chance := length.pmf(t).exact)}
    assert chain.row + chain.column == sum(chain.length.values()) == 1


def test_the_graph_of_a_small_card_has_just_its_three_edges():
    edges = {(state, after): chance for state, after, chance in bingo.Chain(2, 3).graph.edges(data="chance")}
    assert edges == {((0, 0), (1, 0)): 1, ((1, 0), "column"): Fraction(2, 5), ((1, 0), "row"): Fraction(3, 5)}


def test_with_unlimited_numbers_a_finite_hall_has_no_advantage():
    # One 2×2 card: the third mark makes a row and a column at once if the first two were a diagonal.
    assert bingo.race(game="square", size=2, numbers=inf).tie.exact == Fraction(1, 3)
    race = bingo.race(game="square", size=3, numbers=inf, cards=20)
    assert race.advantage.exact == 0
    assert float(race.tie) == pytest.approx(
        float(bingo.race(game="loteria", size=3, deck=5000, cards=20).tie), abs=2e-3
    )


def test_a_card_too_large_for_the_graph_is_still_solved():
    race = bingo.race(game="square", size=12, numbers=inf, cards=inf)
    assert race.first.exact + race.second.exact == 1
    with pytest.raises(bingo.LimitError, match="without the graph"):
        bingo.Chain(12, 15)
