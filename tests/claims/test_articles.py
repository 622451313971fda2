from pathlib import Path

import pytest

import bingo_exact as bingo

INPUTS = Path(__file__).parent / "inputs"
RIGHT = "A line takes 41.37 calls on average."


def test_an_articles_tables_and_plain_sentences_are_checked(cli):
    outcome = cli("check --format json", INPUTS / "article.md")
    judged = [(record["claimed"], record["verdict"]) for record in outcome.records]
    assert judged == [("15.88", "independent"), ("41.37", "right"), ("60.8", "right")]
    assert outcome.status == 2 and "'Coverall'" in outcome.err and "--quantity" in outcome.err
    with pytest.warns(bingo.IgnoredWarning, match="contradicts 'Average'"):
        assert [each.verdict for each in bingo.check(INPUTS / "article.md", quantity="by")].count("right") == 4


@pytest.mark.parametrize(
    ("sentence", "asked"),
    [
        ("The chance of a line by call 20 is 2.29%.", {"quantity": "by", "call": 20}),
        ("There is a 1 in 212,085 chance of a blackout within 50 calls.", {"pattern": "full", "call": 50}),
        ("The odds of a coverall in 50 balls or fewer are 1 in 212,000.", {"pattern": "full", "call": 50}),
        ("In 90-ball bingo, the probability of a full house by the 60th call is 0.00116.", {"game": "uk90"}),
        ("With 100 players, the median number of calls for a line is 16.", {"quantity": "median", "cards": 100}),
        ("With 100 cards, a line has 1.20 winners on average.", {"quantity": "winners"}),
        ("There is roughly a 2.3% chance of getting a line in 20 calls or fewer.", {"call": 20}),
        ("The probability of covering all four corners within 30 calls is 2.25%.", {"pattern": "corners"}),
        ("You can expect a line in about 41 calls.", {"quantity": "mean"}),
        ("You get four corners in about 61 calls on average.", {"pattern": "corners", "cards": 1}),
    ],
)
def test_a_plain_sentence_is_a_claim(write, sentence, asked):
    [record] = bingo.check(write("a.md", sentence)).records()
    assert {key: record[key] for key in (*asked, "verdict")} == asked | {"verdict": "right"}


@pytest.mark.parametrize(
    "sentence",
    [
        "Some say that a line takes 30 calls on average.",
        "A line does not take 30 calls on average.",
        "Does a line take 30 calls on average?",
        "A line takes 30 calls.",
        "With 100 cards in play, each card has an 87.7% chance of a line by call 20.",
        "The chance that all 10 cards have a line by call 40 is 99.67%.",
        "The chance against a line by call 20 is 97.71%.",
        "The chance that the game ends after 40 calls with a line is 55.44%.",
        "A game takes 30 calls on average.",
        "With 100 cards, the first line takes 16.15 calls on average.",
        "With 100 cards in play, your chance of a line by call 20 is 2.29%.",
        "With 100 cards, 90% of games end by call 21.",
        "The chance of a line in fewer than 21 calls is 2.29%.",
        "Our hall has 100 cards. A line takes 16.15 calls on average.",
        "We play 90-ball bingo.\n\nSo what?\n\nA full house takes 72.96 calls on average.",
    ],
)
def test_any_other_sentence_is_listed_and_never_guessed_at(write, sentence):
    verdicts = bingo.check(write("a.md", f"{sentence}\n\n# 75-ball, one card\n\n{RIGHT}"))
    assert [(each.claimed, each.verdict) for each in verdicts] == [("41.37", "right")]
    assert sentence.split("\n")[-1].split(". ")[-1] in verdicts.unchecked[-1]
    assert verdicts and "not checked" in verdicts.render()


TABLE = "| Calls | Cumulative |\n|--|--|\n| 50 | 0.13929 |\n"


@pytest.mark.parametrize(
    "article",
    [
        f"# 90-ball bingo\n\n## Blackout\n\nSome words come here.\n\n## Line\n\n{TABLE}",
        f"Here are the odds for 90-ball bingo:\n\n{TABLE}",
        f"**90-ball**\n\n{TABLE}",
        f"{TABLE}\nNote: 90-ball bingo.\n",
    ],
)
def test_headings_lead_ins_and_notes_say_what_a_table_is(write, article):
    [record] = bingo.check(write("a.md", article)).records()
    assert (record["game"], record["pattern"], record["verdict"]) == ("uk90", "line", "right")


def test_prose_that_speaks_of_another_game_stops_a_table_until_a_flag_settles_it(cli, write):
    path = write("a.md", f"My aunt swears by 90-ball bingo.\n\nShe is often right.\n\n{TABLE}")
    cli("check", path).refused("'90-ball'", "--game")
    assert cli("check --game uk90", path).status == 0


@pytest.mark.parametrize("after", ["The centre square is not free.", "These figures assume one hundred cards in play."])
def test_a_sentence_under_a_table_bears_on_it(cli, write, after):
    cli("check", write("a.md", f"| Calls | By |\n|--|--|\n| 20 | 2.29% |\n\n{after}")).refused("the text speaks of")


def test_a_text_article_has_tables_of_several_kinds(write):
    article = (
        "Bingo odds\n\nI worked these out over a\nrainy weekend in 1999.\n\nCalls\tBy\n20\t0.0229\n\n"
        f"Four corners\n\nThese take much longer to come.\n\nCalls   By\n20      0.0040\n\nLine\n\n{RIGHT}\n"
    )
    verdicts = bingo.check(write("a.txt", article))
    assert [(r["pattern"], r["verdict"]) for r in verdicts.records()] == [
        (p, "right") for p in ("line", "corners", "line")
    ]
    assert (len(verdicts.unchecked), verdicts.unreadable) == (1, [])
