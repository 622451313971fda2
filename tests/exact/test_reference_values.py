"""Values from a separate enumeration of all 2^24 markings, and from closed forms."""

from decimal import Decimal
from fractions import Fraction
from math import comb, inf, perm

import mpmath
import pytest

import bingo_exact as bingo


def shows(value, text):
    assert format(value, f".{len(text.partition('.')[2])}f") == text


def test_one_card_is_an_exact_fraction():
    card = bingo.odds()
    assert card.by(4).exact == Fraction(2, 607725)
    assert card.by(5).exact == Fraction(2, 118215)
    assert card.mean.exact == Fraction(8491934, 205275)


@pytest.mark.parametrize(
    ("cards", "dealt", "shortcut", "winners", "sole"),
    [
        (2, "35.8234447023", "35.78654410", "1.0331364988", "0.9668635012"),
        (100, "16.1519024241", "15.87930198", "1.2011815027", "0.8384920112"),
        (1000, "10.8200509258", "10.13232531", "1.5990237559", "0.6567595818"),
        (10**6, "8.4405164431", "4.037", "494.555", "0.0000000000"),
    ],
)
def test_line_halls(cards, dealt, shortcut, winners, sole):
    shows(bingo.odds(cards=cards).mean, dealt)
    shows(bingo.odds(cards=cards, model="independent").mean, shortcut)
    shows(bingo.winners(cards=cards).mean, winners)
    shows(bingo.winners(cards=cards).exactly(1), sole)


def test_full_cover_and_loteria_halls():
    shows(bingo.odds(pattern="full", cards=1000).mean, "58.8533090785")
    shows(bingo.winners(pattern="full", cards=1000).mean, "1.3132091094")
    shows(bingo.odds(game="loteria").mean, "27.0822021116")
    shows(bingo.odds(game="loteria", cards=1000).mean, "6.2819984721")
    shows(bingo.winners(game="loteria", cards=1000).mean, "1.5137169172")
    shows(bingo.winners(game="loteria", cards=1000, on=5, given_none=True, k=1), "0.181356")


@pytest.mark.parametrize(
    ("pattern", "one", "fifty"),
    [
        ("line", "64.630681818", "32.182132944"),
        ("two-lines", "77.556818182", "54.500145939"),
        ("full", "85.3125", "69.288673080"),
    ],
)
def test_90_ball(pattern, one, fifty):
    shows(bingo.odds(game="uk90", pattern=pattern).mean, one)
    shows(bingo.odds(game="uk90", pattern=pattern, cards=50).mean, fifty)


@pytest.mark.parametrize(
    ("cards", "row", "column", "tie"),
    [
        (1, "0.4639750999961", "0.4639750999961", "0.0720498000078"),
        (100, "0.5615899985887", "0.4031875172269", "0.0352224841844"),
        (1000, "0.6444718750514", "0.3256088326204", "0.0299192923282"),
    ],
)
def test_rows_against_columns(cards, row, column, tie):
    race = bingo.race(game="square", cards=cards)
    for value, text in ((race.first, row), (race.second, column), (race.tie, tie)):
        shows(value, text)


def test_the_fraction_for_100_cards_and_50_digits_agree():
    digits = bingo.odds(cards=100).mean.digits(50)
    assert abs(bingo.odds(cards=100).mean.exact - Fraction(digits)) <= Fraction(5, 10**49)
    assert digits.startswith("16.1519024241")


def test_a_tiny_chance_of_a_win_keeps_its_digits():
    # On call 24 all balls must fit the card's columns, and each card then matches with the same chance.
    columns = comb(15, 5) ** 4 * comb(15, 4)
    expected = Fraction(columns, comb(75, 24)) * (1 - (1 - Fraction(1, columns)) ** 1000)
    assert bingo.odds(pattern="full", cards=1000, by=24).digits(9) == f"{float(expected):.8e}"


@pytest.mark.parametrize("cards", [1000, 10**6, 10**12])
def test_a_chance_below_the_range_of_doubles_is_not_zero(cards):
    # Full cover takes all 75 calls when every card holds the last ball.
    with mpmath.workdps(60):
        expected = (4 * (mpmath.mpf(5) / 15) ** cards + (mpmath.mpf(4) / 15) ** cards) / 5
        text = mpmath.nstr(expected, 12, strip_zeros=False)
    assert Decimal(bingo.odds(pattern="full", cards=cards, on=75).digits(12)) == Decimal(text)


def test_a_sole_winner_among_a_trillion_cards_is_possible():
    assert 0 < bingo.winners(cards=10**12, k=1) < 1e-300


def test_a_large_card_is_counted_exactly():
    rows = sum((-1) ** (j + 1) * comb(8, j) * Fraction(perm(70, 8 * j), perm(80, 8 * j)) for j in range(1, 9))
    assert bingo.odds(game="square", size=8, numbers=10, pattern="row", by=70).exact == rows


def test_a_huge_hall_has_the_median_of_its_limit_unless_that_is_a_tie(write):
    # With infinitely many cards the first call wins in exactly half of all games; finitely many fall short.
    game = write("half.toml", "bands = [2, 2]\nrows = 1\n")
    assert bingo.odds(game=game, pattern="X.", cards=inf).median == 1
    assert bingo.odds(game=game, pattern="X.", cards=10**12).median == 2


@pytest.mark.parametrize(
    "race",
    [
        {"game": "loteria"},
        {"pattern": "top-row", "against": "bottom-row"},
        {"pattern": "XX.../...../...../...../.....", "against": "...XX/...../...../...../....."},
    ],
)
def test_a_symmetric_race_has_no_advantage_at_any_size(race):
    assert bingo.race(**race, cards=10**9).advantage.digits() == "0"


def test_many_winners_follow_the_binomial_law():
    chance = bingo.winners(game="loteria", cards=10**7, on=5, given_none=True, k=2277)
    with mpmath.workdps(40):
        p = mpmath.mpf(8) / 35137
        expected = mpmath.binomial(10**7, 2277) * p**2277 * (1 - p) ** (10**7 - 2277)
        assert chance.digits(15) == mpmath.nstr(expected, 15, strip_zeros=False)
