from math import perm

import numpy as np
import pytest
from scipy import stats

import bingo_exact as bingo
from bingo_exact.evening.cards import deal
from bingo_exact.reading.games import load_game
from bingo_exact.sampler import deals
from bingo_exact.sampler.beta import student_quantile
from bingo_exact.sampler.draws import arrangements
from bingo_exact.sampler.estimates import proportion


@pytest.mark.parametrize(
    ("size", "length", "count"), [(5, 5, 60_000), (15, 3, 200_000), (300, 1, 30_000), (60, 60, 40_000), (60, 60, 50)]
)
def test_arrangements_are_uniform(size, length, count):
    random = np.random.default_rng(1)
    picks = np.concatenate([arrangements(random, size, length, count) for _ in range(1 + 40_000 // count)], axis=1)
    assert (np.diff(np.sort(picks, axis=0).astype(int), axis=0) > 0).all() and picks.max() == size - 1
    shown = picks[[0, -1]] if length > 5 else picks
    counts = np.unique(shown, axis=1, return_counts=True)[1]
    assert stats.chisquare(np.pad(counts, (0, perm(size, len(shown)) - len(counts)))).pvalue > 1e-4


@pytest.mark.parametrize("games", [1, 7, 1000, 10**6, 10**9])
@pytest.mark.parametrize("alpha", [0.05, 1e-9])
def test_intervals_match_scipys(games, alpha):
    for hits in {0, 1, games // 1000, games // 3, games - 1, games}:
        _, low, high = proportion(hits, games, alpha)
        assert low == pytest.approx(stats.beta.ppf(alpha / 2, hits, games - hits + 1) if hits else 0, rel=1e-5)
        assert high == pytest.approx(stats.beta.isf(alpha / 2, hits + 1, games - hits) if hits < games else 1, rel=1e-5)
    assert 1 - 1e-9 <= student_quantile(games, alpha) / stats.t.isf(alpha / 2, games) < 1.0002


def test_sampled_strips_hold_every_number_once_and_are_dealt_as_printed_ones_are():
    game = load_game("uk90")
    sampled = deals.strips(np.random.default_rng(1), game, 3000)
    assert (np.sort(sampled.reshape(90, -1), axis=0) == np.arange(1, 91)[:, None]).all()
    printed = np.array(deal(game, 1200, 1).layouts).T

    def heights(tickets):
        columns = np.minimum(tickets.reshape(15, -1) // 10, 8)
        return np.bincount(sum((columns == column).sum(axis=0) == 3 for column in range(9)), minlength=4)[:3]

    assert stats.chi2_contingency([heights(sampled), heights(printed)]).pvalue > 1e-4
    assert stats.ks_2samp(sampled[0].ravel(), printed[0]).pvalue > 1e-4


@pytest.mark.parametrize("against", [None, "column"])
def test_screening_cards_by_the_best_so_far_changes_no_law(against, monkeypatch):
    monkeypatch.setattr("bingo_exact.sampler.halls._BATCH", 20_000)
    assert bingo.verify(game="square", size=3, numbers=5, pattern="row", against=against, cards=12, games=40_000)
