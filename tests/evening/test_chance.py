"""The caller's chance of a win follows the cards that are sold."""

from decimal import Decimal

import pytest

import bingo_exact as bingo
from tests.evening.calling import call


def sell(page, serials):
    page.press("#edit-sold", "Enter")
    page.fill("#sold", serials)
    page.keyboard.press("Enter")


def is_true_of(text, chance):
    percent = 100 * chance
    if text[0] in "<>":
        return percent < 0.1 if text[0] == "<" else percent > 99.9
    if "–" in text:
        low, high = map(float, text[:-1].split("–"))
        return low <= percent <= high <= low + 0.5
    if text in ("0%", "100%"):
        return percent == pytest.approx(int(text[:-1]), abs=1e-12)
    return abs(percent - float(text[:-1])) <= 0.5 * 10 ** Decimal(text[:-1]).as_tuple().exponent


def test_the_chance_is_for_the_cards_sold(visit):
    page = visit("caller --cards 60 --seed 7")
    call(page, 20)
    assert page.inner_text("#chance") == "72.7%"
    sell(page, "1-10")
    assert (page.inner_text("#chance"), page.inner_text("#basis")) == ("20.4%", "For 10 cards dealt at random.")


@pytest.mark.parametrize(("game", "pattern"), [("us75", "line"), ("bingo30", "full"), ("loteria", "row")])
def test_every_digit_is_right_between_the_sizes_that_the_page_carries(visit, game, pattern):
    page = visit(f"caller --game {game} --pattern {pattern} --cards 300 --seed 1")
    sizes = page.evaluate("stage().chances.ladder.rungs.map((rung) => rung.cards)")
    for sold in (9, 23, 131, 299):
        assert sold not in sizes
        odds = bingo.odds(game=game, pattern=pattern, cards=sold)
        texts = page.evaluate(
            f"[...Array(data.balls + 1).keys()].map((t) => chanceNow(stage().chances, {sold}, t).chance)"
        )
        assert [(t, text) for t, text in enumerate(texts) if not is_true_of(text, float(odds.by(t)))] == []


def test_cards_beyond_the_printed_set_stay_in_play(visit, cli, tmp_path):
    cli("cards --cards 4 --seed 7 --output", path := tmp_path / "set.csv")
    page = visit("caller --cards 12 --set", path)
    call(page, 20)
    sell(page, "1-2")
    assert (page.inner_text("#chance"), page.inner_text("#basis")) == ("20.4%", "For 10 cards dealt at random.")


@pytest.mark.parametrize(("pattern", "manner"), [("top-row", "singly and with unsorted columns"), ("full", "singly")])
def test_what_is_assumed_of_tickets_does_not_depend_on_those_sold_at_first(visit, cli, tmp_path, pattern, manner):
    cli("cards --game uk90 --cards 6 --seed 7 --output", path := tmp_path / "set.csv")
    page = visit(f"caller --cards 1 --pattern {pattern} --set", path)
    sell(page, "1-6")
    assert page.inner_text("#basis") == f"For 6 tickets dealt at random, {manner}."
