"""Wild numbers, strips, later places, keno's draw and `simulate --each`, as the commands give them."""

import csv
import io
import pickle

import pytest

import bingo_exact as bingo


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("odds --wild 76", "out of range"),
        ("odds --wild 7 --called 3,7", "B7 is wild"),
        ("odds --wild last-digit --called 7,17", "I17 is wild"),
        ("odds --wild lastdigit", "last-digit"),
        ("odds --wild 7 --none-by 0", "call 0"),
        ("odds --game uk90 --strips --cards 10", "multiple of 6"),
        ("player --game uk90 --strips --pattern full --cards 12 --mine 3", "--mine must be a multiple of 6"),
        ("odds --strips", "has no strips"),
        ("odds --cards 2 --place 3", "at least 3"),
        ("winners --cards 9 --place 2", "--place"),
        ("race --cards 9 --place 2", "--place"),
        ("odds --game keno --draws 90", "cannot be drawn"),
        ("odds --game uk90 --strips --cards 12", "simulate --game uk90 --pattern line --cards 12 --strips"),
        (
            "odds --cards 9 --place 2 --none-by 12",
            "simulate --game us75 --pattern line --cards 9 --none-by 12 --place 2",
        ),
        ("simulate --each --by 10", "leave out --by"),
        ("simulate --each --cards inf", "number of --cards"),
    ],
)
def test_bad_input_gets_one_line(cli, words, cause):
    cli(words).refused(cause)


def test_the_sampling_command_of_a_refusal_runs(cli):
    refusal = cli("race --game uk90 --strips --cards 12 --among top-row,bottom-row,full").err
    records = cli(refusal.partition("with: bingo-exact ")[2], "--games=2000", "--format=json").records
    first = {each["pattern"]: each for each in records if each["quantity"] == "first"}
    assert first["top-row"]["low"] < 0.5 < first["top-row"]["high"] + 0.02 and first["full"]["value"] == 0


def test_a_sampled_contest_holds_the_exact_one():
    words = {"game": "bingo30", "cards": 5, "among": "row,column,diagonal"}
    played = bingo.simulate(**words, games=20_000, seed=1)
    for pattern, chance in bingo.race(**words).among.items():
        assert abs(chance - played.among[pattern].value) < 2 * played.among[pattern].error


def test_single_tickets_are_not_called_the_real_game(cli):
    single, strip = cli("odds --game uk90 --cards 6 --by 30").out, cli("odds --game uk90 --strips --by 30").out
    assert "Single tickets" in single and "--strips" in single and "Real game" not in single
    assert "Real game" in strip and "Assumes" not in strip


def test_simulate_plays_one_whole_strip_as_odds_does(cli):
    outcome = cli("simulate --game uk90 --strips --games 100 --format json")
    assert {record["cards"] for record in outcome.records} == {6} and not outcome.err


def test_a_record_repeats_the_new_words_and_a_result_pickles():
    hall = bingo.odds(game="bingo30", cards=9, wild=[7, 2], place=2)
    assert {"wild": "2,7", "place": 2}.items() <= hall.records()[0].items()
    assert pickle.loads(pickle.dumps(hall)).mean.digits(20) == pickle.loads(pickle.dumps(hall.mean)).digits(20)


def test_claims_may_have_the_new_words(cli, write):
    rows = "cards,wild,place,quantity,claimed\n100,last-digit,,mean,9.584\n100,,3,mean,21.3\n"
    assert [each["verdict"] for each in cli("check --format json", write("c.csv", rows)).records] == ["right", "wrong"]
    page = write("page.txt", "With wild numbers and 100 cards, a line takes 9.584 calls on average.")
    assert "--wild" in cli("check", page).out and cli("check --wild last-digit", page).status == 0


def test_solve_counts_whole_strips():
    found = bingo.solve(game="uk90", strips=True, pattern="full", target=70)
    assert list(found.values) == [36, 42] and found.values[36] > 70 > found.values[42]


def test_a_plan_has_places_wild_numbers_and_sampled_strips():
    stages = [{"pattern": "row"}, {"pattern": "row", "place": 3}]
    evening = bingo.plan({"game": "bingo30", "cards": 12, "games": [{"wild": "last-digit", "stages": stages}]})
    third = bingo.odds(game="bingo30", pattern="row", cards=12, wild="last-digit", place=3).mean
    assert evening.stages[1]["ends_on"] == third == evening.evening["calls"] and evening.stages[1]["share"] is None
    records = bingo.plan(game="uk90", strips=True, cards=12, pattern=["line", "full"]).records()
    assert [each.get("method") for each in records if each["quantity"] == "ends_on"] == ["sampled", None]


EACH = "simulate --game bingo30 --cards 7 --each --pattern row --pattern full --games 20000 --seed 1"


def test_every_game_is_the_same_in_json_csv_and_a_data_frame(cli):
    records, rows = (
        cli(f"{EACH} --format json").records,
        list(csv.DictReader(io.StringIO(cli(f"{EACH} --format csv --workers 1").out))),
    )
    frame = bingo.simulate(
        game="bingo30", cards=7, each=True, pattern=["row", "full"], games=20_000, seed=1
    ).to_pandas()
    assert [each["number"] for each in records] == list(range(1, 20_001)) == frame.number.tolist()
    assert (
        [each["row_serials"] for each in records]
        == [row["row_serials"].split(";") for row in rows]
        == frame.row_serials.tolist()
    )
    assert all(
        each["row_call"] < each["full_call"] and len(each["full_serials"]) == each["full_winners"] for each in records
    )
    for pattern in ("row", "full"):
        hall = {"game": "bingo30", "cards": 7, "pattern": pattern}
        assert frame[f"{pattern}_call"].mean() == pytest.approx(float(bingo.odds(**hall).mean), abs=0.08)
        assert frame[f"{pattern}_winners"].mean() == pytest.approx(float(bingo.winners(**hall).mean), abs=0.03)


def test_each_game_names_the_winners_of_a_set(cli, tmp_path):
    path = tmp_path / "set.csv"
    assert cli("cards --game bingo30 --cards 3 --seed 1 --output", path).status == 0
    path.write_text(path.read_text(encoding="utf-8").replace("\n1,", "\nA-1,"), encoding="utf-8")
    records = cli("simulate --each --pattern full --games 300 --format json --set", path).records
    assert {serial for each in records for serial in each["full_serials"]} == {"A-1", "2", "3"}


def test_a_stream_that_fails_leaves_the_old_file(cli, write, monkeypatch):
    def fails(records):
        raise bingo.BingoError("no room")

    monkeypatch.setattr("bingo_exact.results.simulation.each.as_csv", fails)
    path = write("games.csv", "kept")
    cli("simulate --each --games 10 --output", path).refused("no room")
    with open(path, encoding="utf-8") as file:
        assert file.read() == "kept"


@pytest.mark.parametrize("quantities", ["finished,by", "by,finished"])
def test_a_table_keeps_the_place_whichever_quantity_comes_first(quantities):
    records = bingo.table(game="loteria", cards=5, place=[1, 2], by=30, quantity=quantities).records()
    p = bingo.odds(game="loteria", by=30).exact
    one, two = 1 - (1 - p) ** 5, 1 - (1 - p) ** 5 - 5 * p * (1 - p) ** 4
    assert [each["value"] for each in records if each["quantity"] == "by"] == pytest.approx([one, two])


def test_a_table_never_gives_the_first_win_for_a_later_place(cli):
    cli("table --cards 5 --place 2 --quantity mean,winners").refused("does not go with the quantity 'winners'")


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("odds --game keno --spots 4 --cards 50 --place 3", "on 3 or more tickets within the draw"),
        ("table --cards 20 --quantity finished,winners --by 30", "call 30"),
        ("solve --for deck --game words --cards 30 --wild 30 --by 15 --target 50%", "is first passed"),
    ],
)
def test_an_answer_says_what_it_is_about(cli, words, said):
    assert said in " ".join(cli(words).out.split())
