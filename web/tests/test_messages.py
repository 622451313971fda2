"""A message on the site names what is on the screen."""

import json
import re

import pytest

from web.tests.desk import ask, controls_of

VIEWS = {"odds": "odds", "player": "odds", "race": "paradox", "derive": "derive", "check": "check", "deal": "evening"}
NOT_ON_THE_SCREEN = re.compile(
    r"--[a-z]|\.txt|`|\b(us75|uk90|bingo[38]0|loteria|no_free|flag)\b|\w=(?!\w)|'(by|on)'|bingo-exact"
)
JARGON = re.compile(r"\b(states?|bands?|terms|tally|k)\b")
NEXT_STEP = re.compile(r"\b(Change|[Cc]hoose|Give|pick|Try|Type|You can) [^.]*\.$")
FAULTS = [
    ("odds", "cards", {"game": "uk90", "pattern": "corners", "cards": "1e6"}),
    ("odds", "size", {"game": "square", "size": "20"}),
    ("odds", None, {"cards": "2", "called": ",".join(map(str, range(1, 16)))}),
    ("race", None, {"game": "square", "size": "12", "cards": "2"}),
    ("derive", "k", {"quantity": "exactly", "k": "0"}),
    ("derive", "call", {"quantity": "by"}),
    ("deal", "numbers", {"game": "square", "numbers": "inf"}),
    ("deal", "deck", {"game": "words", "deck": "5000", "stages": "line"}),
    ("odds", "cards", {"cards": "1,2"}),
    ("odds", "cards", {"cards": "1e30"}),
    ("odds", "called", {"called": "76"}),
    ("odds", "called", {"game": "loteria", "called": "el galo"}),
    ("odds", "wild", {"called": "7", "wild": "7"}),
    ("odds", "size", {"size": "4"}),
    ("odds", "size", {"game": "loteria", "size": "9"}),
    ("odds", "game", {"game": "bigno"}),
    ("odds", "draws", {"game": "keno", "draws": "90"}),
    ("odds", "strips", {"game": "bingo30", "strips": "true"}),
    ("odds", "cards", {"game": "uk90", "cards": "7", "strips": "true"}),
    ("odds", "pattern", {"game": "uk90", "pattern": "letter-x"}),
    ("odds", "pattern", {"game": "bingo30", "pattern": "diamond"}),
    ("odds", "pattern", {"pattern": "qqqq"}),
    ("odds", "place", {"cards": "2", "place": "3"}),
    ("player", "mine", {"cards": "2", "mine": "3"}),
    ("race", "game", {"game": "keno"}),
    ("derive", "call", {"quantity": "by", "call": "80"}),
    ("derive", "call", {"quantity": "by", "call": "x"}),
    ("derive", "place", {"quantity": "winners", "cards": "5", "place": "2"}),
    ("derive", None, {"game": "uk90", "pattern": "corners", "cards": "5"}),
    ("deal", "names", {"game": "words", "size": "2", "names": "a\nb\nc\na"}),
    ("deal", "cards", {"game": "square", "size": "2", "numbers": "2", "cards": "9", "seed": "1"}),
    ("check", "by", {"text": "5%", "by": "x"}),
    ("check", "text", {"text": "pattern,within,pays\nfull,50,100\n"}),
]


@pytest.mark.parametrize(("request_", "field", "words"), FAULTS, ids=str)
def test_a_fault_stands_beside_its_control_and_names_no_flag(request_, field, words):
    fault = ask(request_, VIEWS[request_], **words)["fault"]
    assert fault["field"] == field and not NOT_ON_THE_SCREEN.search(fault["message"])
    assert not JARGON.search(fault["message"]) and NEXT_STEP.search(fault["message"])


def test_a_message_has_the_controls_own_label():
    label = controls_of("odds")["cards"]["label"]
    assert ask("odds", "odds", cards=-3)["fault"]["message"].startswith(f"“{label}” must be at least 1, not '-3'.")


@pytest.mark.parametrize(
    "text",
    [
        "Calls,Chance\n20,0.0229\n30,0.1435\n",
        "Hits,Probability\n3,0.21\n4,0.05\n",
        "A line comes by call 20 in 12.3% of games. In our simulation the mean was 41.2 calls.",
        "Calls,Corners cumulative\n20,0.000797\n30,0.003006\n40,0.007519\n",
        "Cards,Mean calls to a line,Jackpot\n1,42.72,1.234\n10,26.47,2.345\n",
    ],
)
def test_a_checked_page_names_no_flag_and_no_file(text):
    result = ask("check", "check", text=text, cards=1)["result"]
    said = [re.sub(r"<[^>]*>", "", result["html"]), json.dumps(result["page"]), *result["faults"], *result["warnings"]]
    assert [each for each in said if NOT_ON_THE_SCREEN.search(each)] == []


def test_a_game_offers_only_what_it_can_answer():
    def offered(game):
        return [pattern["name"] for pattern in ask("describe", "odds", game=game)["result"]["patterns"]]

    assert all(name.startswith("Catch") for name in offered("keno"))
    assert "letter B" in offered("us75") and not any("letter" in name for name in offered("uk90"))


def test_a_later_prize_is_never_called_the_first_win():
    answer = ask("odds", "odds", cards=60, place=3)["result"]
    assert answer["win"] == "the 3rd win" and "the 3rd win" in answer["lead"]


def test_the_paradox_leaves_slow_halls_off_its_curve_and_says_so():
    curve = ask("curve", "paradox", game="square", size=4, numbers="inf")["result"]
    assert not curve["isWhole"] and curve["stops"][-1][0] == "inf"


@pytest.mark.parametrize("words", [{}, {"pattern": "full house", "cards": 5}, {"draws": 80}])
def test_keno_is_never_called_a_full_house(words, cli):
    for request, view in (("describe", "odds"), ("odds", "odds"), ("derive", "derive")):
        said = json.dumps(ask(request, view, game="keno", **words)["result"])
        assert "full house" not in re.sub(r'"(command|python)": "[^"]*"', "", said).lower()
    for command in (
        "table --cards 1,2",
        "table --pattern full,5-marks --by 20",
        "simulate --games 99",
        "caller --output -",
    ):
        outcome = cli(f"{command} --game keno")
        assert outcome.status == 0 and "full house" not in outcome.out.lower()
