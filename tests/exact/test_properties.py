import os
import tempfile
from itertools import pairwise
from math import inf

from hypothesis import given, strategies as st

import bingo_exact as bingo
from bingo_exact.exact.hall.dealt import Dealt
from bingo_exact.reading.halls import read_hall

FOLDER = tempfile.TemporaryDirectory()


@st.composite
def games(draw, one_band=False):
    """A game file, two patterns on it, and its number of balls."""
    rows, columns = draw(st.integers(1, 3)), draw(st.integers(2, 4))
    sizes = st.integers(rows, rows + 2)
    bands = [rows * columns + draw(sizes)] if one_band else draw(st.lists(sizes, min_size=columns, max_size=columns))
    free = draw(st.lists(st.tuples(st.integers(1, rows), st.integers(1, columns)).map(list), max_size=1))
    path = os.path.join(FOLDER.name, "game.toml")
    with open(path, "w", encoding="utf-8") as file:
        file.write(f"bands = {bands}\nrows = {rows}\ncolumns = {columns}\nfree = {free}\n")
    picture = st.lists(st.text("X.", min_size=columns, max_size=columns), min_size=rows, max_size=rows).map("/".join)
    pattern = st.lists(picture.filter(lambda p: p.count("X") > len(free)), min_size=1, max_size=4).map(" or ".join)
    return {"game": path, "pattern": draw(pattern)}, draw(pattern), sum(bands)


CARDS = st.integers(2, 40)


@given(games(), st.integers(1, 8))
def test_distributions_sum_to_one(game, cards):
    hall, against, balls = game
    odds, race = bingo.odds(**hall, cards=cards), bingo.race(**hall, against=against, cards=cards)
    assert sum(odds.on(call).exact for call in range(1, balls + 1)) == 1
    assert sum(chance.exact for chance in bingo.winners(**hall, cards=cards).distribution.values()) == 1
    assert race.first.exact + race.second.exact + race.tie.exact == 1


@given(games(), CARDS)
def test_by_rises_with_calls_and_cards_and_the_shortcut_is_early(game, cards):
    hall, _, balls = game

    def table(**more):
        return [bingo.odds(**hall, **more).by(call).exact for call in range(balls + 1)]

    dealt = table(cards=cards)
    assert dealt == sorted(dealt)
    for low, high in [*pairwise([table(), dealt, table(cards=cards + 1), table(cards=inf)])]:
        assert all(a <= b for a, b in zip(low, high))
    assert all(a <= b for a, b in zip(dealt, table(cards=cards, model="independent")))


@given(games(one_band=True), CARDS)
def test_one_band_makes_the_sum_over_band_counts_equal_the_shortcut(game, cards):
    fields, _, balls = game
    summed = Dealt(read_hall(fields | {"cards": cards}))
    for call in range(balls + 1):
        expected = 1 - (1 - bingo.odds(**fields, by=call).exact) ** cards
        assert summed.cdf(call).exact == expected


@given(games(), st.sampled_from([2, 3, 17, 40, 400]), st.data())
def test_every_bound_contains_the_fraction(game, cards, data):
    hall, against, balls = game
    call, k = data.draw(st.integers(1, balls)), data.draw(st.integers(1, min(cards, 25)))
    odds, shared = bingo.odds(**hall, cards=cards), bingo.winners(**hall, cards=cards)
    race = bingo.race(**hall, against=against, cards=cards)
    values = [odds.mean, odds.by(call), odds.on(call), shared.mean, shared.exactly(k), race.first, race.tie]
    for value in [*values, bingo.winners(**hall, cards=cards, on=call, k=k)]:
        quick, near, error, fine = value.enclosure(), float(value), value.error, value.enclosure(40)
        assert 0 <= quick.low <= value.exact <= quick.high
        assert fine.low <= value.exact <= fine.high
        assert abs(type(value.exact)(near) - value.exact) <= error


@given(games(), st.sampled_from([10**4, 10**8, 10**12]), st.data())
def test_in_huge_halls_doubles_and_ball_arithmetic_overlap(game, cards, data):
    hall, against, balls = game
    call, k = data.draw(st.integers(1, balls)), data.draw(st.integers(1, 20))
    race = bingo.race(**hall, against=against, cards=cards)
    shared = bingo.winners(**hall, cards=cards)
    values = [bingo.odds(**hall, cards=cards, on=call), shared.exactly(k), shared.mean, race.second, race.tie]
    for value in values:
        quick, fine = value.enclosure(), value.enclosure(40)
        assert quick.low <= fine.high and fine.low <= quick.high
        assert fine.sharp(20)
