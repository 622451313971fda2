import tomllib
from decimal import Decimal
from fractions import Fraction
from itertools import product
from math import comb, prod

import pytest

import bingo_exact as bingo
from tests.brute import Tiny, endings, finishing_calls


def figures(outcome, round=None):
    return {record["quantity"]: record["value"] for record in outcome.records if record["round"] == round}


def test_the_published_example(cli):
    evening = figures(cli("plan --pattern full --cards 1000 --price $3 --prize 2,000 --format json"))
    assert [evening[name] for name in ("return", "break_even", "margin", "takings")] == [2, 667, 1000, 3000]


def test_the_evenings_length_is_the_convolution_of_its_games(cli, write):
    write("three.toml", "bands = [10]\nrows = 1\ncolumns = 3\n")
    programme = (
        "game = 'three.toml'\ncards = 1\nseconds = 30\ncheck_seconds = 60\nslot = "
        "16\n[[games]]\nbreak = 4\n[[games]]\nbreak = 9\n"
    )
    law = {call: Fraction(comb(call - 1, 2), comb(10, 3)) for call in range(3, 11)}
    sure = min(
        c for c in range(21) if sum(law[a] * law[b] for a, b in product(law, law) if a + b <= c) >= Fraction(9, 10)
    )
    evening = figures(cli("plan --format json", write("evening.toml", programme)))
    assert (evening["calls"], evening["minutes"]) == (2 * 3 * 11 / 4, 3 * 11 / 4 + 2 + 4)
    assert (evening["call_90"], evening["minutes_90"], evening["games_in_slot"]) == (sure, sure / 2 + 6, 2)


def test_a_chance_of_exactly_90_percent_is_enough(cli, write):
    assert (
        figures(cli("plan --cards 1 --format json --game", write("one.toml", "bands = [10]\nrows = 1")))["call_90"] == 9
    )


def test_sharing_matches_every_deal(cli, write):
    game = Tiny((3, 3), ((1, 2), (1, 2)))
    law = endings(finishing_calls(game, ["XX/..", "../XX"], ["XX/XX"]), 3)
    stage = figures(
        cli("plan --cards 3 --pattern row --prize 60 --format json --game", write("g.toml", game.toml())), 1
    )
    is_winner = sum(chance * k / 3 for (_, k, _), chance in law.items())
    paid = sum(chance * k / 3 * Fraction(60, k) for (_, k, _), chance in law.items())
    assert stage["shared"] == pytest.approx(float(sum(chance for (_, k, _), chance in law.items() if k > 1)))
    assert stage["share"] == pytest.approx(float(paid / is_winner))


def test_a_jackpot(cli):
    def chance(call, cards):
        return 1 - (1 - comb(call, 16) / comb(54, 16)) ** cards

    outcome = cli(
        "plan --game loteria --pattern full --cards 200 --price 1 --prize 50 --jackpot 1000 --within "
        "36 --risk 1% --format json"
    )
    stage = figures(outcome, 1)
    assert (stage["jackpot_chance"], stage["fair_price"]) == pytest.approx((chance(36, 200), 5 * chance(36, 200)))
    assert stage["safe_within"] == max(call for call in range(54) if chance(call, 200) < 0.01)
    assert figures(outcome)["break_even"] == min(n for n in range(1, 999) if n >= 50 + 1000 * chance(36, n))


@pytest.mark.parametrize("rule", ["time", "rarity"])
def test_a_split_follows_its_rule_to_the_cent_and_leaves_the_return_alone(cli, rule):
    patterns = ("line", "two-lines", "full")
    outcome = cli(
        f"plan --cards 40 --budget 100.01 --split {rule} --format json", *(f"--pattern={p}" for p in patterns)
    )
    prizes = [Decimal(record["digits"]) for record in outcome.records if record["quantity"] == "prize"]
    ends = [0, *(float(bingo.odds(pattern=p, cards=40).mean) for p in patterns)]
    last = bingo.odds(pattern="full", cards=40).median
    weights = [
        b - a if rule == "time" else 1 / float(bingo.odds(pattern=p, by=last))
        for a, b, p in zip(ends, ends[1:], patterns)
    ]
    assert sum(prizes) == Decimal("100.01")
    assert list(map(float, prizes)) == pytest.approx([100.01 * w / sum(weights) for w in weights], abs=0.01)
    assert figures(outcome)["return"] == 2.50025


GOOD = "cards = 9\nprice = 2\n[[games]]\nstages = [{pattern = 'line', prize = 5}, {pattern = 'full', prize = 9}]\n"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("price", "prize_", "unknown key 'prize_'; did you mean 'price'"),
        ("prize = 9", "prise = 9", "game 1, stage 2: unknown key 'prise'"),
        ("price = 2", "price = -2", "evening.toml: price cannot be negative"),
        ("prize = 5", "prize = '2.000'", "stage 1: prize must be a number with at most two decimals"),
        ("'full'", "'single'", "game 1, stage 2: 'single' is the same as 'line'"),
        ("prize = 9", "prize = '?'", "needs a `budget`"),
        ("prize = 9", "progressive = 9", "needs `within`"),
        ("'full'", "'14 of line'", "game 1, stage 2: nobody can make"),
        ("prize = 9", "jackpot = 9", "needs `within`"),
        ("prize = 9", "jackpot = 9, within = 80", "past the last ball"),
        ("cards = 9", "", "how many cards"),
        ("cards = 9", "cards = 9\nbudget = 50", "not both"),
        ("[[games]]", "[[game]]", "[[games]]"),
    ],
)
def test_a_bad_programme_names_the_place(cli, write, old, new, message):
    cli("plan", write("evening.toml", GOOD.replace(old, new))).refused(message)


def test_the_schools_prizes_do_not_nest():
    patterns = ["letter-n", "letter-o", "letter-b", "full"]
    school = bingo.plan(pattern=patterns, prize=["?", "?", "?", 2000], budget=2500, cards=1000, price=3, split="rarity")
    last = bingo.odds(pattern="full", cards=1000).median
    rarities = [Fraction(comb(75, cells), comb(last, cells)) for cells in (12, 16, 18)]
    prizes = [stage["prize"] for stage in school.stages]
    assert list(map(float, prizes[:3])) == pytest.approx([500 * each / sum(rarities) for each in rarities], abs=0.01)
    assert (sum(prizes), prizes[3], school.evening["margin"]) == (2500, 2000, 500)
    assert float(school.evening["calls"]) == pytest.approx(58.8533090785) and "~" not in repr(school)


def test_a_game_whose_patterns_include_no_other_is_sampled_and_labelled():
    game = Tiny((3, 3), ((1, 2), (1, 2)))
    law = endings(finishing_calls(game, ["XX/.."], ["X./X."]), 3)
    evening = bingo.plan(game=tomllib.loads(game.toml()), pattern=["XX/..", "X./X."], cards=3)
    assert [stage["ends_on"] for stage in evening.stages] == [
        sum(chance * end[i] for end, chance in law.items()) for i in (0, 2)
    ]
    assert float(evening.evening["calls"]) == pytest.approx(
        sum(chance * max(a, b) for (a, _, b), chance in law.items()), abs=0.005
    )
    sampled = {record["quantity"] for record in evening.records() if record.get("method") == "sampled"}
    assert sampled == {"calls", "minutes", "call_90", "minutes_90"} and "its length is sampled" in repr(evening)


def test_lines_that_are_alike_get_equal_prizes():
    stages = bingo.plan(
        game="bingo30", pattern=["top-line", "bottom-line", "4 marks", "full"], cards=20, budget=100
    ).stages
    assert abs(stages[0]["prize"] - stages[1]["prize"]) <= Decimal("0.01") < stages[0]["prize"]


def test_repeated_jackpots_go_with_the_stages_in_order(cli):
    words = "plan --game bingo30 --cards 1 --pattern top-row --pattern corners --pattern full --format json"
    records = cli(f"{words} --jackpot 5 --jackpot 0 --jackpot 7 --within 9 --within 0 --within 20").records
    chances = [(r["pattern"], r["value"]) for r in records if r["quantity"] == "jackpot_chance"]
    assert chances == [("top-row", comb(9, 3) / comb(30, 3)), ("full", comb(20, 9) / comb(30, 9))]
    cli(f"{words} --jackpot 5 --jackpot 7 --within 9 --within 20").refused("there are 2 for 3")


def test_a_progressive_jackpot_follows_its_evenings():
    evening = bingo.plan(game="bingo30", pattern="full", cards=1, jackpot=100, within=25, progressive=10)
    wins = [Fraction(comb(call, 9), comb(30, 9)) for call in range(25, 31)]
    law = [chance * prod(1 - before for before in wins[:index]) for index, chance in enumerate(wins)]
    wait = sum(number * chance for number, chance in enumerate(law, 1))
    [stage] = evening.stages
    assert (stage["mean_evening"], stage["mean_size"], stage["cost_an_evening"]) == (
        wait,
        90 + 10 * wait,
        90 / wait + 10,
    )
    assert [r["value"] for r in evening.records() if r["quantity"] == "falls_on"] == list(map(float, law))


def test_a_jackpot_that_cannot_be_won_is_named():
    evening = bingo.plan(cards=100, pattern=["line", "full"], jackpot=50, within=8)
    assert "The jackpot on full cannot be won within 8 calls" in str(evening)
