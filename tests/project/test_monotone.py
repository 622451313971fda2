from itertools import pairwise

import numpy as np
import pytest

import bingo_exact as bingo
from derivations import monotone
from derivations.sweep import advantage


def test_the_first_fall_is_the_one_that_a_plain_search_finds():
    values = [advantage(3, 13, cards) for cards in range(1, 620)]
    assert monotone.first_fall(3, 13) == next(n for n, pair in enumerate(pairwise(values), 1) if pair[1] < pair[0])
    assert values[607].exact < values[606].exact


def test_the_sum_of_exponentials_is_the_rise_of_the_advantage():
    weights, rates = monotone.rise_terms(4, 6)
    rises = [float(advantage(4, 6, n + 1) - advantage(4, 6, n)) / (weights @ np.exp(-n * rates)) for n in (5, 50, 95)]
    assert rises[0] / rises[1] == pytest.approx(rises[1] / rises[2])  # what is left is one pure exponential


def test_the_poisson_limit_matches_large_games():
    assert monotone.limit_advantage(3, 50) == pytest.approx(float(2 * bingo.Chain(3, float("inf")).row - 1))
    assert monotone.limit_advantage(3, 0.1) == pytest.approx(float(advantage(3, 200, 800_000)), abs=0.003)
