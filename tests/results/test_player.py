"""Reference values come from a separate enumeration of every marking."""

import operator
from fractions import Fraction
from itertools import combinations
from math import comb

import mpmath
import numpy as np
import pytest
from hypothesis import given, strategies as st

import bingo_exact as bingo
from bingo_exact.arithmetic.interval import UNIT
from bingo_exact.exact.card.my_cards import _markings
from bingo_exact.exact.hall_sums import GAIN, LIVE, PlainCard, state_parts
from bingo_exact.exact.terms import DEALT, share
from bingo_exact.output.records import csv_text
from bingo_exact.reading.questions import FIELDS
from tests.exact.test_reference_values import shows

CALLED = "3,7,18,22,29,34,41,47,52,60,63,70"
MINE = [[13, 29, 40, 56, 72], [11, 22, 37, 46, 63], [5, 25, 0, 50, 75], [7, 18, 34, 52, 66], [9, 24, 36, 60, 69]]
OTHER = [[15, 19, 32, 47, 75], [10, 26, 45, 51, 63], [14, 25, 0, 58, 61], [2, 20, 41, 60, 65], [11, 27, 43, 52, 67]]


def typed(*cards):
    return "\n\n".join("\n".join(" ".join(f"{n or 'FREE':>4}" for n in row) for row in card) for card in cards)


@pytest.mark.parametrize(
    ("words", "win", "alone"),
    [
        ({"cards": 200, "mine": 6}, "0.0376435725710", "0.0241471355315"),
        ({"cards": 100, "mine": 5}, "0.0595532712624", "0.0421898790936"),
        ({"cards": 100, "called": CALLED}, "0.0118561627045", "0.0084408993532"),
        ({"cards": 100, "called": CALLED, "my_cards": MINE}, "0.1030374632842", "0.0783529303619"),
    ],
)
def test_a_players_chances(words, win, alone):
    me = bingo.player(**words)
    shows(me.win, win)
    shows(me.alone, alone)
    assert me.alone < me.share < me.win


def test_how_soon():
    hall = bingo.odds(cards=100)
    assert hall.quantile(0.9) == bingo.odds(cards=100, level="90%") == 21
    shows(hall.between(10, 15), "0.375345452874")
    shows(bingo.odds(cards=100, none_by=15, by=20), "0.788163048404")
    shows(bingo.odds(cards=100, called=CALLED).mean, "17.3518657793")
    shows(bingo.odds(cards=100, called=CALLED, on=13), "0.0833362532751")
    shows(bingo.odds(my_cards=[MINE, OTHER], pattern="full").mean, "71.6874418605")


def test_marks_and_near_misses():
    shows(bingo.odds(pattern="1 away from line", by=20), "0.293793955975")
    assert bingo.table(quantity="marks", on=9, k=4).records()[0]["exact"] == "147392/4432786665"
    shows(bingo.odds(cards=100, pattern="5 marks").mean, "6.16282792095")
    keno = bingo.table(game="keno", spots=6, quantity="marks", by=20).records()
    assert [Fraction(r["exact"]) for r in keno] == [
        Fraction(comb(20, k) * comb(60, 6 - k), comb(80, 6)) for k in range(7)
    ]
    assert bingo.odds(game="tambola", pattern="early five").mean.exact == Fraction(5 * 91, 16)
    assert bingo.odds(game="housie", pattern="corners").mean.exact == Fraction(4 * 91, 5)


def test_games_and_cards_are_counted_apart(cli):
    records = cli("race --among row,column,diagonal --cards 100 --format json").records
    figures = {
        quantity: [r["value"] for r in records if r["quantity"] == quantity] for quantity in ("among", "holders")
    }
    assert figures["among"] == pytest.approx([0.373589742116, 0.299722570533, 0.394838610792], abs=1e-12)
    assert figures["holders"] == pytest.approx([0.400756593818, 0.375918783002, 0.425859984381], abs=1e-12)
    contest = bingo.race(among=["row", "column", "diagonal"], cards=100)
    assert sum(contest.first.values()) < 1 < sum(contest.among.values()) < sum(contest.holders.values())


def test_two_cards_and_a_line_agree_with_play():
    assert bingo.verify(my_cards=[MINE, OTHER], quantity="mean", games=100_000)
    assert bingo.verify(my_cards=[MINE, OTHER], called=CALLED, cards=20, quantity="share", games=100_000)


def test_twelve_cards_and_one_shape(cli, tmp_path):
    cli("cards --cards 12 --seed 1 --output", path := tmp_path / "mine.csv")
    cards = [set(line.split(",")[2:]) - {"FREE"} for line in path.read_text(encoding="utf-8").splitlines()[1:]]
    unions = ((len(set().union(*some)), size) for size in range(1, 13) for some in combinations(cards, size))
    expected = sum((-1) ** (size + 1) * Fraction(76 * numbers, numbers + 1) for numbers, size in unions)
    assert bingo.odds(my_cards=path, pattern="full").mean.exact == expected
    assert bingo.verify(my_cards=path, pattern="letter-o", cards=50, quantity="win", games=50_000)


def test_counts_past_64_bits_stay_exact():
    coefficients = np.zeros((41, 41))
    coefficients[1, 0], coefficients[0, 1], coefficients[1, 1] = 1, 1, -1
    assert _markings(coefficients)[20, 21] == comb(40, 20) * comb(40, 21) - comb(39, 20) * comb(39, 21) > 2**64


@pytest.mark.parametrize("winners", [1, 2, 5, 20])
@pytest.mark.parametrize("others", [1, 30, 2000])
def test_a_share_in_doubles_is_within_its_bound(winners, others):
    [factor] = share(winners, LIVE, GAIN, others).terms[0].factors
    gains = np.array([0, 1e-30, 2.0**-20, 2.0**-9, 2.0**-6, 0.125, 0.5, 1])
    with np.errstate(all="ignore"):
        portions = factor.portion({LIVE: 1 - gains, GAIN: gains}.get)
    with mpmath.workdps(80):
        true = [mpmath.hyp2f1(-others, 1, winners + 1, q) for q in gains]
        assert 0 < max(abs(near / each - 1) for near, each in zip(portions, true)) <= factor.portion_error(UNIT)


@given(st.integers(2, 300), st.data(), st.sampled_from(["line", "corners", "4 marks"]))
def test_alone_is_at_most_the_share_which_is_at_most_win(cards, data, pattern):
    mine = data.draw(st.integers(1, cards - 1))
    me = bingo.player(
        game="bingo30", pattern=pattern, cards=cards, mine=mine, called=data.draw(st.sampled_from(["", "4,17"]))
    )
    assert me.alone <= me.share <= me.win and me.share.exact == Fraction(mine, cards)


@pytest.mark.parametrize("quantity", ["win", "alone", "share"])
def test_averaging_over_the_next_ball_gives_back_the_chance_before_it(quantity):
    hall = {"game": "square", "size": 2, "numbers": 4, "pattern": "full", "cards": 5}
    hall["my_cards"] = [[1, 5, 2, 6], [1, 7, 3, 6]]
    # Nobody can win on the first three calls, so every ball is as likely as any other.
    after = [getattr(bingo.player(**hall, called=[1, ball]), quantity).exact for ball in range(2, 9)]
    assert sum(after) / 7 == getattr(bingo.player(**hall, called=[1]), quantity).exact


def test_averaging_over_the_next_ball_weighs_each_by_nobody_winning():
    hall, called = {"game": "bingo30", "cards": 4}, [1, 2, 11, 21]
    later = [bingo.odds(**hall, called=[*called, ball]).mean.exact for ball in (3, 12, 22)]
    card = PlainCard(
        ((10, 3),) * 3,
        lambda m: any(map(all, [*m, *zip(*m), [m[i][i] for i in range(3)], [m[i][2 - i] for i in range(3)]])),
    )
    live = [state_parts(card, x)[DEALT, "live"] ** 4 for x in ((2, 1, 1), (3, 1, 1), (2, 2, 1), (2, 1, 2))]
    weights = [Fraction(left, 26) * each / live[0] for left, each in zip((8, 9, 9), live[1:])]
    assert bingo.odds(**hall, called=called).mean.exact == 5 * (1 - sum(weights)) + sum(
        map(operator.mul, weights, later)
    )


def test_my_cards_are_drawn_with_the_balls_that_complete_them(cli, write):
    outcome = cli(
        "player --cards 100 --my-cards", write("mine.txt", typed(MINE, OTHER)), "--called", "B7 I18, n-34 G 52,3"
    )
    assert "[7] [18] [34] [52]  66" in outcome.out and "completed by O66." in outcome.out
    assert "Card 2" in outcome.out and "2/100 = 2%" in outcome.out
    assert bingo.player(my_cards=[MINE, OTHER], called=CALLED).waiting_for == {"1": [66], "2": []}


def test_records_repeat_the_words_of_their_question(cli):
    records = cli(
        "player --game loteria --cards 9 --mine 2 --none-by 5 --format json --called", "El Gallo, catrin,7"
    ).records
    assert [r["quantity"] for r in records] == ["win", "alone", "share"]
    assert [records[0][word] for word in ("mine", "called", "none_by")] == [2, "1,4,7", 5]


def test_the_summary_labels_its_landmarks(cli):
    assert "90% of games end by call 21" in cli("odds --cards 100").out


NEW = [
    "variance",
    "quantile --level 90%",
    "between --from-call 9 --by 12",
    "marks --cards 1 --by 10 --k 3",
    "marks --cards 1 --on 10 --k 4",
    *(f"{name} --mine 2" for name in ("win", "alone", "share")),
    "among --against diagonal",
    "holders --against diagonal",
    "mean --called 1,12 --none-by 4",
]


@pytest.mark.parametrize("words", NEW)
def test_every_new_quantity_works_in_every_command(words, cli, write, tmp_path):
    words = f"--game bingo30 {'' if '--cards' in words else '--cards 6'} --quantity {words} --format json"
    [record] = cli(f"table {words} --plot", tmp_path / "plot.svg").records
    assert cli(f"derive {words}").records[-1]["digits"] == record["digits"]
    [played] = cli(f"simulate {words} --games 5000 --seed 1").records
    assert abs(played["value"] - record["value"]) <= 2 * played["error"]
    assert cli(f"verify {words} --games 3000").records[0]["closed_form"] == pytest.approx(record["value"])
    assert cli(f"check {words} --samples 5000 --claimed {played['value']:.6f}").status == 0
    assert cli(f"check {words} --samples 5000 --claimed {record['value'] * 0.7:.6f}").status == 1
    fields = {word: value for word, value in record.items() if word in FIELDS and value is not None}
    claims = write("claims.csv", csv_text([[*fields, "claimed"], [*fields.values(), record["digits"]]]))
    assert cli("check --format json", claims).records[0]["verdict"] == "right"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("player --called 3,B3", "B3 is called twice"),
        ("player --called 76", "out of range"),
        ("odds --called I7", "wrong letter; 7 is under B"),
        ("odds --game uk90 --called B7", "not a ball"),
        ("odds --game loteria --called gallina", "did you mean"),
        ("player --cards 5 --mine 6", "only 5 in play"),
        ("player --cards inf", "infinitely many"),
        ("player --my-cards MINE --mine 1", "not both"),
        ("player --my-cards MINE --called 7,18,34,52,66", "already made"),
        ("player --my-cards BAD", "row 1, column 1 holds '16'"),
        ("player --my-cards THREE --cards 9", "bingo-exact simulate --game us75 --pattern line --cards 9 --my-cards"),
        ("table --my-cards MINE --cards 5 --quantity winners", "bingo-exact simulate"),
        ("odds --game uk90 --pattern corners --cards 6", "bingo-exact simulate"),
        (f"odds --called {','.join(map(str, range(1, 16)))}", "certainly won"),
        (f"simulate --called {','.join(map(str, range(1, 16)))}", "nearly every card has won"),
        ("player --none-by 72 --cards 5", "always over"),
        ("winners --cards 5 --none-by 20 --on 20", "has passed"),
        ("odds --level 1.5", "above 0 and at most 1"),
        ("odds --level 0", "above 0 and at most 1"),
        ("odds --from-call 9 --by 8", "after --by 8"),
        ("table --quantity win --cards 9", "needs --mine"),
        ("table --quantity marks --by 9 --cards 2", "one fresh card"),
        ("race --among row", "from 2 to 12"),
        ("race --among row,rows", "same pattern"),
        ("race --among row,column --pattern line", "leave out --pattern"),
    ],
)
def test_bad_input(words, message, cli, write):
    files = {"MINE": typed(MINE), "BAD": typed(MINE).replace("13", "16"), "THREE": typed(MINE, OTHER, MINE[::-1])}
    cli("", *(write("cards.txt", files[word]) if word in files else word for word in words.split())).refused(message)


def test_a_card_of_names_is_typed_as_it_is_printed(cli, write):
    board = write("board.txt", "El Gallo, la dama\ncatrin, El diablito\n")
    with pytest.warns(bingo.BingoWarning, match="no board holds 5 to 54"):
        me = bingo.player(game="loteria", size=2, pattern="row", my_cards=board, called="dama")
    assert me.waiting_for == {"1": [1]}
    sums = {"size": 2, "names": ["12", "2", "4", "6", "8"], "pattern": "row"}
    me = bingo.player(**sums, my_cards=write("sums.txt", "2 4\n6 12\n"), called="2")
    assert "completed by 4." in repr(me) and me.records()[0]["called"] == "2"
    with pytest.raises(bingo.BingoError, match="unknown name '3'"):
        bingo.odds(**sums, called=[3])
