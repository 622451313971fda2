import csv
import re
from base64 import b64decode

import pytest
from playwright.sync_api import expect

from web.tests.desk import ask


def digits(records, quantity):
    return [record["digits"] for record in records if record["quantity"] == quantity]


def agree(ours, theirs):
    """A digit in doubt may be shown with one more, and a 32-bit Python only bounds the very smallest chances."""
    if ours.startswith("<"):
        return theirs == "0" or int(theirs.partition("e")[2]) < int(ours.partition("e")[2])
    (top, _, power), (other, _, other_power) = ours.partition("e"), theirs.partition("e")
    is_near = power == other_power and float(top) == pytest.approx(float(other), rel=6e-6)
    return ours == theirs or (len(ours) != len(theirs) and is_near)


@pytest.mark.parametrize(
    "words",
    [
        {"cards": 100},
        {"pattern": "letter-x", "no_free": "true"},
        {"game": "uk90", "cards": 48, "pattern": "two-lines"},
        {"game": "loteria", "size": 8, "deck": 100, "pattern": "full", "cards": 20},
        {"game": "bingo80", "cards": 30, "called": "3,24,25"},
        {"game": "square", "size": 4, "cards": "inf"},
        {"game": "bingo30", "cards": 20, "wild": "last-digit", "place": 2},
        {"game": "uk90", "cards": 6, "strips": "true"},
        {"cards": 10**9},
        {"cards": 10**12, "pattern": "corners"},
    ],
    ids=str,
)
def test_every_figure_is_the_commands(site, cli, words):
    site.open("odds", **words)
    records = cli("", *site.command("#summary"), "--format=json").records
    assert all(str(records[0][word]) in (str(value), str(value).title()) for word, value in words.items())
    assert site.cells("#summary .report")[0][1] == digits(records, "mean")[0]
    assert float(site.page.text_content(".headline strong")) == round(records[0]["value"], 1)
    _, by, on, *shortcut = zip(*site.cells("#every-call"))
    assert len(by) == len(digits(records, "by")) and all(
        map(agree, by + on, digits(records, "by") + digits(records, "on"))
    )
    if shortcut:
        records = cli("", *site.command("#summary"), "--model=independent", "--format=json").records
        assert all(map(agree, shortcut[0], digits(records, "by")))


def test_my_chances_the_landmarks_and_the_table(site, cli):
    page = site.open("odds", cards=200, mine=6)
    records = cli("", *site.command("#player"), "--format=json").records
    assert [row[1] for row in site.cells("#player")] == [record["digits"] for record in records]
    assert site.python("#player") == cli("", *site.command("#player")).out
    assert page.inner_text("#lead").endswith("Your 6 cards win 1 game in 27.")  # 1 / 0.0376436
    records = cli("odds --cards 200 --format json").records
    by = {str(record["call"]): record["value"] for record in records if record["quantity"] == "by"}
    landmarks = site.cells("#landmarks")
    assert len(landmarks) == 7
    assert all(float(chance[:-1]) == float(f"{100 * by[call]:.3g}") for call, chance, *_ in landmarks)
    table = csv.DictReader(site.download("Download the table (CSV)").decode().splitlines())
    assert [row["digits"] for row in table] == [record["digits"] for record in records]


def test_a_pattern_is_drawn_and_balls_are_tapped(site):
    page = site.open("odds")
    for cell in ("Row 1, column 1", "Row 1, column 5", "Row 5, column 1", "Row 5, column 5"):
        page.get_by_label(cell).click()
    site.settled()
    assert page.text_content(".headline strong") == "60.8"  # four cells: 4 · 76/5
    page.evaluate("document.getElementById('balls').closest('details').open = true")
    page.get_by_role("button", name="B1", exact=True).press("ArrowRight")
    page.keyboard.press("Space")
    page.get_by_role("button", name="O75").click()
    site.settled()
    assert site.command("#summary") == ["odds", "--pattern", "X...X/...../...../...../X...X", "--called", "2,75"]
    expect(page.locator("#balls [aria-pressed=true]")).to_have_text(["B2", "O75"])


@pytest.mark.parametrize(
    ("field", "words"),
    [
        ("cards", {"cards": "-3"}),
        ("pattern", {"pattern": "lien"}),
        ("called", {"called": "76"}),
        ("game", {"game": "bigno"}),
    ],
)
def test_bad_input_gets_its_message_beside_its_field(site, field, words):
    page = site.open("odds", **words)
    assert page.inner_text(f"#{field} + .beside") == ask("odds", "odds", **words)["fault"]["message"]
    assert page.get_attribute(f"#{field}", "aria-describedby") == f"fault-{field}" and not page.is_visible("#summary")


def test_keno_leads_with_its_draw(site):
    page = site.open("odds", game="keno", spots=1, mine=1)
    assert (
        page.inner_text("#lead") == "One ticket catches its one spot in 1 game in 4."
    )  # 20 of the 80 numbers are drawn
    assert "At least" in page.inner_text("#summary") and "went on" not in page.inner_text("#answer")


def test_a_hall_of_printed_tickets_in_progress_leads_with_their_sampled_figure(site, cli):
    site.open("odds", game="uk90", cards=12, called="1,2,10,11,20,21,30,40")
    page, words = site.page, "--game uk90 --cards 12 --called 1,2,10,11,20,21,30,40 --format json"
    sampled, unsorted = page.text_content(".headline small").split(". Unsorted, exact: ")
    low, high = map(float, sampled.removeprefix("Sampled: ").split(" to "))
    mean = cli(f"simulate {words} --games 1e5 --seed 2").records[0]
    assert low - mean["error"] < mean["value"] < high + mean["error"]
    assert float(unsorted) > high and "printed ticket" in page.inner_text("#summary .notice")


def test_a_hall_with_no_exact_method_is_sampled_and_says_so(site, cli):
    page = site.open("odds", game="uk90", pattern="corners", cards=30)
    assert "Sampled, not exact" in page.inner_text("#summary .notice")
    low, high = map(float, page.text_content(".headline small").removeprefix("Sampled: ").split(" to "))
    mean = cli("simulate --game uk90 --pattern corners --cards 30 --games 1e5 --seed 2 --format json").records[0]
    assert low - mean["error"] < mean["value"] < high + mean["error"] and site.command("#summary")[0] == "simulate"


def test_a_full_house_goes_on_when_a_column_is_all_called(site):
    page = site.open("odds", pattern="full", cards=5, called=",".join(map(str, range(1, 16))))
    assert page.is_visible("#lead") and "certainly" not in page.text_content("#answer")


def test_a_sampled_hall_shows_supported_digits_and_is_not_played_again_for_another_chart(site):
    page = site.open("odds", game="uk90", pattern="corners", cards=30)
    for _, chance, interval in site.cells("#landmarks"):
        low, high = map(float, interval[:-1].split(" to "))
        assert (high - low) / 2 <= 1.2 * 10.0 ** -len(chance[:-1].partition(".")[2])
    page.evaluate("""() => {
        const post = Worker.prototype.postMessage;
        window.requests = [];
        Worker.prototype.postMessage = function (message) { requests.push(message.request); post.call(this, message) };
    }""")
    page.select_option("#chart", "on")
    expect(page.locator("canvas")).to_have_attribute("aria-label", re.compile("on each call"))
    assert "chart=on" in page.url
    page.go_back()
    expect(page.locator("canvas")).to_have_attribute("aria-label", re.compile("by each call"))
    assert site.settled().evaluate("requests") == []


def test_a_drawn_pattern_is_headed_by_its_picture(site):
    for view in ("odds", "derive"):
        page = site.open(view, pattern="X...X/...../...../...../X....")
        assert page.locator("h2 .picture i").count() == 25 and page.locator("h2 .needed").count() == 3
        assert "X..." not in page.inner_text("#answer h2")


@pytest.mark.parametrize(
    ("words", "wild", "opening"),
    [
        ({"wild": "7,17"}, ["B7", "I17"], "With 9 cards, and B7 and I17 wild, the first line"),
        ({"wild": "last digit", "called": "5"}, ["B15", "I25"], "With 9 cards, and the first ball's last digit wild, "),
        ({"wild": "evens"}, ["B2", "B4"], "With 9 cards, and even numbers wild, "),
    ],
)
def test_wild_numbers_are_named_and_cannot_be_tapped_as_called(site, words, wild, opening):
    page = site.open("odds", cards=9, **words)
    assert page.inner_text("#lead").startswith(opening)
    assert page.locator("#balls [aria-disabled=true]").all_text_contents()[:2] == wild
    page.locator("#balls [aria-disabled=true]").first.dispatch_event("click")
    assert page.input_value("#called") == words.get("called", "")


def test_a_call_from_a_link_is_seen_derived_and_removed(site):
    page = site.open("odds", pattern="corners", chart="on", call=75)
    assert page.input_value("#one-call") == "75" and page.text_content(".headline strong") == "5.33%"  # 4/75
    page.click("nav >> text=Derive")
    assert site.settled() and site.command(".derivation")[-4:] == ["--quantity", "on", "--on", "75"]
    page.click("nav >> text=Odds")
    page.fill("#one-call", "76")
    expect(page.locator("#fault-call")).to_have_text("Type a call from 1 to 75, or clear it.")
    page.click("#no-call")
    assert "call=" not in page.url and site.settled().text_content(".headline strong") == "60.8"
    page.click("nav >> text=Derive")
    assert site.settled() and site.command(".derivation")[-2:] == ["--quantity", "mean"]


def test_the_cards_come_back_with_their_game_by_any_way(site):
    page = site.open("odds", game="us75", cards=40, mine=2, pattern="corners")
    for game in ("keno", "lotto", "loteria", ""):
        page.select_option("#game", game)
        assert page.input_value("#cards") == ("" if game in ("keno", "lotto") else "40")
    assert [page.input_value(f"#{name}") for name in ("mine", "pattern")] == ["2", "corners"]


@pytest.mark.parametrize("words", [{}, {"cards": 100}, {"pattern": "5 marks"}, {"spots": 4, "cards": 9, "place": 2}])
def test_derive_and_the_table_give_the_catches_and_the_chance_that_odds_shows(words):
    draw = ask("odds", "odds", game="keno", **words)["result"]["draw"]
    shown = [each["exactly"]["digits"] for each in draw["catches"]] + [draw["within"]["digits"]]
    table = b64decode(ask("table", "odds", game="keno", **words)["result"]["base64"]).decode()
    assert [row["digits"] for row in csv.DictReader(table.splitlines())] == shown
    derived = "".join(part["html"] for part in ask("derive", "derive", game="keno", **words)["result"]["parts"])
    significant = [digits.partition("e")[0].replace(".", "").lstrip("0") for digits in shown]  # in any notation
    assert [digits for digits in significant if digits not in derived.replace(".", "")] == []
