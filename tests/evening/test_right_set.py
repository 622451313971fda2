"""A game, its claims and its files belong to one set of cards."""

import csv
import json
import re

import pytest
from playwright.sync_api import expect

from tests.evening.calling import KEY, call, calls, claim, reload, stored

ONE, OTHER = "caller --cards 4 --seed 7", "caller --cards 4 --seed 8"
# The top rows are 1 16 31 46 and then 61, 61, 62 and 63; no other line is near.
CARDS = "".join(
    f"{serial},1,16,31,46,{last},"
    + ",".join("FREE" if n == 12 else str(n % 5 * 15 + n // 5 + 5) for n in range(5, 25))
    + "\n"
    for serial, last in enumerate([61, 61, 62, 63], 1)
)
ORDER = [1, 16, 31, 46, 63, 61, 62]


def test_two_sets_with_one_title_keep_their_own_games(visit):
    one = visit(ONE, name="one.html")
    call(one, 5)
    other = visit(OTHER, name="other.html")
    assert calls(other) == [] and one.inner_text("#mark") != other.inner_text("#mark")
    other.click("#reset")
    other.click("#confirm-reset")
    reload(one)
    assert len(calls(one)) == 5


def test_a_game_of_format_1_carries_on_in_one_set_only(visit):
    storage, so_far = stored(ORDER, 3), ["B 1", "I 16", "N 31"]
    wrong = visit(OTHER, storage=storage, name="other.html")
    before = wrong.evaluate(f"localStorage.getItem({KEY!r})")
    expect(wrong.get_by_role("alert")).to_contain_text("without its set")
    wrong.click("#reset")
    wrong.click("#confirm-reset")
    assert wrong.evaluate(f"localStorage.getItem({KEY!r})") == before
    right = visit(ONE, name="one.html")
    assert calls(right) == so_far and calls(visit("caller", name="third.html")) == []
    call(right, 1)
    reload(right)
    assert calls(right) == [*so_far, "G 46"] and not right.is_visible("#warning")
    assert right.evaluate(f"localStorage.getItem({KEY!r})") == before


def test_verdicts_say_late_beaten_shared_and_unsold(visit, write):
    page = visit("caller --cards 3 --set", write("set.csv", CARDS), storage=stored(ORDER, 5))
    assert claim(page, "4") == "No. 4 was not sold. It has a line on call 5 (O 63)."
    call(page, 1)
    assert claim(page, "1") == "No. 1 has won: a line on call 6 (O 61). No. 2 made it on the same call."
    call(page, 1)
    assert claim(page, "2").startswith("No. 2 is late: a line on call 6 (O 61). The claim is 1 call late.")
    assert claim(page, "3") == "No. 3 was not first: a line on call 7 (O 62). No. 1 and No. 2 had it first, on call 6."
    page.click("#edit-sold")
    assert page.input_value("#sold") == "1-3"
    page.fill("#sold", "3-9")
    page.keyboard.press("Enter")
    expect(page.locator("#sold-fault")).to_contain_text("“3-9” is not")
    page.fill("#sold", "1, 3 – 4")
    page.keyboard.press("Enter")
    reload(page)
    assert "No. 4 had it first, on call 5." in claim(page, "1") and "not sold" in claim(page, "2")


def test_cards_one_away_and_the_chance_of_the_next_ball(visit, write):
    page = visit("caller --set", write("set.csv", CARDS), storage=stored(ORDER, 4))
    assert page.inner_text("#close") == "4 cards one away. The next ball wins: 4.2% (3 of 71)."
    call(page, 1)
    assert page.inner_text("#close") == "1 card has it already."
    page.uncheck("#show-close")
    assert not page.is_visible("#close")


def test_any_number_completes_a_quota_that_is_one_short(visit, write):
    page = visit("caller --cards 1 --pattern early-five --set", write("set.csv", CARDS), storage=stored(ORDER, 4))
    assert page.inner_text("#close") == "1 card one away. The next ball wins: 28.2% (20 of 71)."


def test_a_game_is_exported_and_imported_into_its_own_set_only(visit, tmp_path, write):
    page = visit(ONE)
    call(page, 9)
    with page.expect_download() as download:
        page.click("#export")
    download.value.save_as(saved := tmp_path / "game.json")
    call(page, 1)
    ten = calls(page)
    page.evaluate("localStorage.clear()")
    reload(page)
    page.set_input_files("#file", saved)
    expect(page.locator("#history li")).to_have_count(9)
    call(page, 1)
    assert calls(page) == ten
    page.set_input_files("#file", saved)
    page.click("#keep")
    assert calls(page) == ten
    damaged = write("damaged.json", json.dumps(json.loads(saved.read_text(encoding="utf-8")) | {"called": 99}))
    other = visit(OTHER, name="other.html")
    for each, file, reason in [
        (other, saved, "is for set"),
        (page, damaged, "damaged"),
        (page, write("a", "x"), "not an"),
    ]:
        each.set_input_files("#file", file)
        expect(each.locator("#reasons")).to_contain_text(reason)
        each.keyboard.press("Escape")
    assert (calls(page), calls(other)) == (ten, [])


def marks(text):
    return set(re.findall(r"set (?:<b>)?([A-Z\d]{5})\b", text))


def test_one_command_writes_a_sheet_a_list_and_a_caller_that_agree(cli, tmp_path, write):
    folder = tmp_path / "hall" / "first"
    [mark] = marks(cli("cards --game uk90 --cards 10 --folder", folder).err)
    sheet, caller = ((folder / name).read_text(encoding="utf-8") for name in ("cards.html", "caller.html"))
    assert sheet.count(f"<small>set {mark}") == 12 and marks(caller) == {mark}
    header, *rows = (folder / "cards.csv").read_text(encoding="utf-8").splitlines()
    [cards] = re.findall(r'"cards": (\[\[.*?\]\]\])', caller)
    assert json.loads(cards) == [[row[0], [int(n or 0) for n in row[2:]]] for row in csv.reader(rows)]
    for lines, is_same in [(rows[::-1], True), (rows[1:], False)]:
        file = write("set.csv", "\n".join([header, *lines]))
        assert (marks(cli("caller --output - --set", file).out) == {mark}) == is_same


def test_a_folder_never_loses_another_set(cli, tmp_path):
    assert cli("cards --seed 1 --folder", tmp_path).status == 0
    cli("cards --seed 2 --folder", tmp_path).refused("another set")
    cli("cards --seed 1 --pattern nonsense --folder", tmp_path / "new").refused("nonsense")
    assert cli("cards --seed 1 --pattern full --per-page 2 --folder", tmp_path).status == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["caller.html", "cards.csv", "cards.html"]


@pytest.mark.parametrize(
    ("words", "mark"), [("--cards 60 --seed 1", "H74FF"), ("--game uk90 --cards 18 --seed 1", "YHWE6")]
)
def test_a_set_keeps_the_mark_that_users_have_printed(cli, words, mark):
    # A promise to users, not a derived value: if this fails, mend the mark and leave the test.
    assert marks(cli(f"cards {words}").out) == {mark}


def test_the_page_keeps_one_path_and_replaces_only_its_own_kind(cli, tmp_path, monkeypatch):
    opened, path = [], tmp_path / "bingo-caller.html"
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("webbrowser.open", opened.append)
    for words in ("caller --output kept.html", "caller", "caller --cards 30 --pattern full"):
        cli(words)
    assert opened == [path.as_uri()] * 2
    path.write_text("mine", encoding="utf-8")
    cli("caller").refused("not a calling page")


def test_a_page_written_again_keeps_its_pattern_and_takes_its_new_sale(visit, write):
    cards = write("set.csv", CARDS)
    page = visit("caller --cards 2 --pattern line --pattern x --pattern full --set", cards)
    page.select_option("#stage", "x")
    page.click("#edit-sold")
    page.fill("#sold", "1")
    page.keyboard.press("Enter")
    again = visit("caller --cards 4 --pattern x --pattern full --set", cards)
    assert (again.input_value("#stage"), again.inner_text("#edit-sold")) == ("x", "Sold: 4 of 4")


def test_wild_numbers_are_marked_count_in_claims_and_are_never_drawn(visit, write):
    page = visit("caller --wild 1,16,31,46,63 --set", write("set.csv", CARDS))
    assert page.locator("#board .wild").count() == 5
    assert "No. 4 has won: a line with the wild numbers alone" in claim(page, "4") and "not won" in claim(page, "3")
    page.evaluate("game.start({ ...game.state, order: [62, ...game.state.order.filter((b) => b !== 62)], called: 1 })")
    assert "No. 4 had it first, with the wild numbers alone." in claim(page, "3")
    page.evaluate("for (let i = 0; i < 80; i++) document.getElementById('next').click()")
    assert len(set(calls(page))) == 70 and "O 63" not in calls(page) and page.inner_text("#count") == "All 70 called"


def test_the_first_ball_makes_its_last_digit_wild_until_it_is_taken_back(visit):
    page = visit("caller --wild last-digit")
    call(page, 1)
    first = int(calls(page)[0].split()[1])
    wild = [int(text.split()[0]) for text in page.locator("#board .wild").all_text_contents()]
    assert wild == [ball for ball in range(1, 76) if ball % 10 == first % 10 and ball != first]
    page.keyboard.press("u")
    assert page.locator("#board .called").count() == 0 and page.inner_text("#count") == "Call 0"


def test_wild_numbers_are_named_spoken_and_told_apart_on_a_card(visit, write):
    listening = "window.said = []; speechSynthesis.speak = (words) => said.push(words.text)"
    page = visit("caller --wild 1,16 --set", write("set.csv", CARDS), script=listening)
    assert page.inner_text("#wild") == "Wild: B 1, I 16"
    page.check("#speech")
    call(page, 2)
    first, second = calls(page)
    assert page.evaluate("said") == [first, "Wild:", "B 1, I 16", second]
    page.keyboard.type("1\n")
    assert page.locator("#card .wild").all_text_contents() == ["1 wild", "16 wild"] and page.is_visible("#wild-key")


@pytest.mark.parametrize(
    ("rule", "before", "after"),
    [
        ("last-digit", "With the first ball's last digit wild.", "Wild: B 11, I 21, N 31, N 41, G 51, O 61, O 71"),
        ("parity", "With the first ball's parity wild.", "Wild: all odd numbers"),
        ("even", "Wild: all even numbers", "Wild: all even numbers"),
    ],
)
def test_the_screen_names_the_numbers_that_a_rule_makes_wild(visit, rule, before, after):
    page = visit(f"caller --wild {rule}")
    page.evaluate("game.start({ ...game.state, order: [...game.state.order].sort((a, b) => a - b) })")
    assert page.inner_text("#wild") == before
    call(page, 1)
    assert page.inner_text("#wild") == after


def test_a_folder_of_cards_has_a_caller_with_their_wild_numbers(cli, tmp_path):
    words = "--cards 6 --seed 7 --wild 7,17"
    assert cli(f"cards {words} --folder", tmp_path / "set").status == 0
    assert (tmp_path / "set" / "caller.html").read_text(encoding="utf-8") == cli(f"caller {words} --output -").out
    assert "--wild is ignored" in cli(f"cards {words}").err
    cli("cards --wild 76 --folder", tmp_path / "other").refused("76")
    assert not (tmp_path / "other").exists()


def test_a_verdict_names_the_pattern_as_a_caller_would(visit):
    page = visit("caller --game loteria --cards 2 --seed 7")
    assert claim(page, "1") == "No. 1 has not won. It still needs a row, a column, a block or the four corners."
    column = page.evaluate("set.cards[0].numbers")[1::4]
    order = column + [ball for ball in range(1, 55) if ball not in column]
    page.evaluate("(order) => game.start({ ...game.state, order, called: 4 })", order)
    assert claim(page, "1").startswith("No. 1 has won: a column on call 4 (")


@pytest.mark.parametrize(("choice", "sold"), [("The first 40: No. 1-40", 40), ("No. 40 alone", 1)])
def test_a_lone_number_sold_is_asked_about_and_a_phone_shows_the_outcome(visit, choice, sold):
    page = visit("caller --cards 60 --seed 7", size=(360, 560))
    page.click("#edit-sold")
    page.keyboard.type("40")
    page.keyboard.press("Enter")
    assert page.inner_text("#edit-sold") == "Sold: 60 of 60"
    page.get_by_role("button", name=choice).click()
    page.locator("#edit-sold").scroll_into_view_if_needed()
    assert page.inner_text("#edit-sold") == f"Sold: {sold} of 60" and page.evaluate("scrollY") > 100
    expect(page.locator("#notice")).to_be_in_viewport(ratio=1)
