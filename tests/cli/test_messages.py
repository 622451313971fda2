"""A suggested command asks the same question and runs, and a flag with no effect says so."""

import json
import shlex
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given, settings, strategies as st

import bingo_exact as bingo

TOO_LARGE = [
    "--game square --size 12 --cards 2",
    "--game uk90 --pattern corners --cards 3 --called 5,17",
    "--game square --size 10 --pattern line --cards 4 --none-by 9",
]
QUESTIONS = st.one_of(
    st.builds("odds --by {}".format, st.integers(10, 90)),
    st.builds("odds --from-call 12 --by {}".format, st.integers(12, 90)),
    st.builds("odds --given-none --on {}".format, st.integers(10, 20)),
    st.builds("odds --level {}%".format, st.integers(1, 99)),
    st.builds("winners --k {}".format, st.integers(1, 2)),
    st.builds(
        "{} --quantity {}".format, st.sampled_from(["table", "derive", "verify"]), st.sampled_from(["sd", "winners"])
    ),
    st.builds("table --mine 1 --quantity {}".format, st.sampled_from(["win", "alone"])),
    st.just("derive --against full --quantity tie"),
)


@settings(max_examples=20)
@given(hall=st.sampled_from(TOO_LARGE), question=QUESTIONS)
def test_a_suggested_command_keeps_the_whole_question_and_runs(cli, hall, question):
    refusal = cli(f"{question} {hall}")
    refusal.refused("estimate it with: bingo-exact simulate")
    suggested = shlex.split(refusal.err.partition("with: bingo-exact ")[2])
    [record] = cli("", *suggested, "--games", 50, "--seed", 1, "--format", "json").records
    typed = f"{question} {hall}".replace("--given-none", "--quantity hazard").split()[1:]
    for flag, value in zip(typed[::2], typed[1::2]):
        word = "call" if flag in ("--by", "--on") else flag[2:].replace("-", "_")
        assert str(record[word]) == (str(int(value[:-1]) / 100) if word == "level" else value)


def test_no_command_is_suggested_that_would_be_refused_too(cli):
    assert "simulate" not in cli("odds --game square --size 12 --cards 1e9").err


@pytest.mark.parametrize(
    ("words", "note"),
    [
        ("table --cards 10 --mine 2", "--quantity win is probably meant"),
        ("derive --pattern full --cards 2 --mine 1 --by 70", "--quantity win is probably meant"),
        ("table --quantity mean,sd --against column", "--against is ignored outside a race"),
        ("table --quantity mean --against column", "either pattern end the game"),
        ("check --claimed 1 --by 90 --game uk90 --no-free", "has no free cell"),
        *(
            (f"{command} --game bingo30 --no-free", "--no-free is ignored as 30-ball bingo has no free cell")
            for command in ("odds", "winners", "race", "player", "table", "games", "cards", "plan --cards 2")
        ),
    ],
)
def test_a_flag_with_no_effect_gets_a_note(words, note, cli):
    outcome = cli(words)
    assert outcome.status == 0 and outcome.err.count(note) == 1


@pytest.mark.parametrize("words", ["odds --no-free", "table --cards 10 --mine 2 --quantity mean,win"])
def test_a_flag_with_an_effect_gets_none(words, cli):
    assert cli(words).err == ""


def test_a_value_past_the_range_of_doubles_keeps_its_digits(cli):
    text = cli("race --game bingo30 --pattern row --against x --cards 1e6 --format json").out
    first, second, *_, ratio = json.loads(text, parse_float=Decimal)
    assert ratio["value"] > 10**308 and ratio["error"] < ratio["value"] / 10**6
    assert abs(ratio["value"] * second["value"] / first["value"] - 1) < 1e-5


def test_a_jackpot_whose_chance_equals_the_risk_is_acceptable():
    one_number_of_twenty = {"bands": [20], "rows": 1, "columns": 1}
    [stage] = bingo.plan(game=one_number_of_twenty, cards=1, jackpot=9, within=2, risk="10%").stages
    assert (stage["jackpot_chance"], stage["safe_within"]) == (Fraction(1, 10), 2)


@pytest.mark.parametrize(
    ("words", "untyped"),
    [
        ("table --cards 1e9 --cells fraction", "--exact"),
        ("solve --for numbers --target 20", "--numbers"),
        ("solve --for cards --target 99", "--cards"),
        ("check claims.csv", "--spots"),
    ],
)
def test_no_message_speaks_of_a_flag_as_typed_that_was_not(words, untyped, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "claims.csv").write_text("game,spots,by,claimed\nus75,4,20,0.5\n", encoding="utf-8")
    outcome = cli(words)
    assert outcome.status == 2 and untyped not in outcome.err
