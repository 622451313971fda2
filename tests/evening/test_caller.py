"""The calling page, in real Chromium."""

import csv
import json
from collections import Counter

import pytest
from playwright.sync_api import expect
from scipy.stats import chisquare

from tests.evening.calling import KEY, NEW_KEY, call, calls, reload, stored


def test_a_whole_game_has_no_repeat_and_survives_a_reload(visit):
    page = visit()
    call(page, 37)
    half = calls(page)
    reload(page)
    assert calls(page) == half
    call(page, 45)
    assert calls(page)[:37] == half
    assert sorted(calls(page)) == sorted(f"{'BINGO'[n // 15]} {n + 1}" for n in range(75))
    assert page.locator("#board .called").count() == 75


@pytest.mark.parametrize(
    ("words", "count", "sample"),
    [("--balls 99", 99, "99"), ("--balls 90", 90, "90"), ("--game loteria", 54, "La rana")],
)
def test_other_games(visit, words, count, sample):
    page = visit(f"caller {words}")
    page.evaluate("for (let i = 0; i < 120; i++) document.getElementById('next').click()")
    assert len(set(calls(page))) == len(calls(page)) == count and sample in calls(page)


def test_keno_stops_after_its_draw(visit):
    page = visit("caller --game keno")
    page.evaluate("for (let i = 0; i < 30; i++) document.getElementById('next').click()")
    assert len(set(calls(page))) == 20


def test_reset_asks_first(visit):
    page = visit()
    call(page, 5)
    page.click("#reset")
    page.click("#keep")
    call(page, 1)
    assert len(calls(page)) == 6
    page.press("#reset", "Enter")
    page.click("#confirm-reset")
    reload(page)
    assert calls(page) == []


def test_a_second_tab_moves_the_same_game_on(visit):
    one, other = visit(), visit()
    for number, page in enumerate([one, other, other, one], 1):
        call(page, 1)
        for each in (one, other):
            expect(each.locator("#history li")).to_have_count(number)
    assert calls(one) == calls(other)
    one.close()
    assert calls(visit()) == calls(other)


def test_storage_is_not_touched_until_the_browser_has_answered(visit):
    script = """
        window.steps = [];
        const [storage, listen] = [localStorage, window.addEventListener];
        Object.defineProperty(window, "localStorage", { get: () => (steps.push("used"), storage) });
        window.addEventListener = (type, ...rest) => {
            if (type === "storage") steps.push("listened");
            listen(type, ...rest);
        };
        const pause = () => new Promise((resolve) => setTimeout(resolve, 50));
        navigator.storage.persisted = () => pause().then(() => steps.push("answered"));
    """
    steps = visit(script=script).evaluate("steps")
    assert steps[0] == "answered" and {"used", "listened"} == set(steps[1:])


def test_blocked_storage_is_said_and_the_game_goes_on(visit):
    page = visit(script="Object.defineProperty(window, 'localStorage', {get() { throw new Error('denied') }})")
    call(page, 3)
    expect(page.get_by_role("alert")).to_contain_text("not being saved")
    assert len(set(calls(page))) == 3


@pytest.mark.parametrize("key", [KEY, NEW_KEY])
@pytest.mark.parametrize(
    "saved", ['{"format": 3}', "{broken", '{"format": 1, "order": [1, 1], "called": 0, "stage": 0}']
)
def test_a_saved_game_that_cannot_be_read_is_left_alone(visit, saved, key):
    page = visit(storage={key: saved})
    call(page, 2)
    expect(page.get_by_role("alert")).to_contain_text("left as it is")
    assert page.evaluate(f"localStorage.getItem({key!r})") == saved


@pytest.mark.parametrize("by_seed", [False, True])
def test_a_claim_is_false_and_then_true(visit, cli, tmp_path, by_seed):
    cli("cards --cards 4 --seed 7 --output", path := tmp_path / "set.csv")
    card = list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))[2]
    order = [int(card[place]) for place in ("r3c1", "r1c1", "r3c2", "r3c4", "r3c5")]
    page = visit("caller", *(["--cards=4", "--seed=7"] if by_seed else ["--set", path]), storage=stored(order, 4))

    def check(serial):
        page.fill("#serial", serial)
        page.keyboard.press("Enter")
        found = page.inner_text("#verdict"), page.locator("#card .marked").count()
        page.keyboard.press("Escape")
        return found

    assert check("3") == ("No. 3 has not won.", 5)
    call(page, 3)
    assert check("003")[0] == f"No. 3 is late: a line on call 5 (O {order[4]})."
    assert "no card with the serial 9" in check("9")[0]


def test_the_chance_of_a_win_is_shown(visit):
    page = visit("caller --cards 100 --pattern line --pattern full")
    call(page, 10)
    assert page.inner_text("#chance") == "7.40%"  # 0.073953
    page.select_option("#stage", "full")
    reload(page)
    assert (page.inner_text("#chance"), page.locator(".shape .needed").count()) == ("0%", 24)
    call(page, 14)
    assert (page.inner_text("#stage-name"), page.inner_text("#chance")) == ("full house", "<0.1%")


def test_the_timer_calls_speaks_and_pauses(visit):
    page = visit(script="window.said = []; speechSynthesis.speak = (words) => said.push(words.text)")
    page.clock.install()
    page.check("#speech")
    page.click("#timer")
    page.clock.run_for(17_000)
    page.click("#timer")
    page.clock.run_for(60_000)
    assert len(calls(page)) == 3 and page.evaluate("said") == calls(page)
    assert page.text_content("[aria-live]") == f"{calls(page)[-1]}. Call 3."


def test_the_shuffle_is_uniform_and_has_no_modulo_bias(visit):
    page = visit()
    orders = Counter(page.evaluate("Array.from({length: 48000}, () => shuffled(4).join(''))"))
    assert len(orders) == 24 and chisquare(list(orders.values())).pvalue > 1e-6
    # 2^32 - 1 is the one word that would favour 0 among three, so it must be drawn again.
    rigged = (
        "const words = [2 ** 32 - 1, 5]; crypto.getRandomValues = (into) => { into[0] = words.shift() }; randomBelow(3)"
    )
    assert page.evaluate(rigged) == 2


def test_a_title_stays_text(visit):
    title = "</title></script><script>throw 1</script><img src=x> & {{ 7*7 }}"
    assert visit("caller --title", title).text_content("h1") == title
    assert visit("cards --title", title).text_content(".card header span") == title


@pytest.mark.parametrize(("pattern", "calls_needed"), [("corners", 15), ("early five", 5), ("1 away from top line", 4)])
def test_a_ticket_is_checked_for_corners_and_marks(visit, cli, pattern, calls_needed):
    ticket = [int(n) for n in cli("cards --game uk90 --seed 1 --format csv").out.splitlines()[1].split(",")[2:] if n]
    order = ticket + [n for n in range(1, 91) if n not in ticket]
    state = json.dumps({"format": 1, "order": order, "called": 20, "stage": 0})
    storage = {"bingo-exact/90-ball bingo/90/90-ball bingo": state}
    page = visit("caller --game tambola --seed 1 --cards 6 --pattern", pattern, storage=storage)
    page.fill("#serial", "1")
    page.keyboard.press("Enter")
    expect(page.locator("#verdict")).to_contain_text(f"on call {calls_needed} ")
    assert page.locator("#card .winning").count() == min(calls_needed, 4 + (calls_needed == 5))


def test_word_bingo_prints_and_calls_its_names(visit, write):
    songs = [f"Song <{number}> & more" for number in range(30)]
    names = write("songs.txt", "\r\n".join(songs) + "\r\n\r\n")
    printed = visit("cards --game words --cards 1 --names", names).locator(".word").all_text_contents()
    assert len(set(printed)) == 24 and set(printed) < set(songs)
    page = visit("caller --names", names)
    call(page, 30)
    assert sorted(calls(page)) == sorted(songs)


GAMES = ["us75", "uk90", "loteria", "bingo80", "bingo30", "words", "square --size 7", "keno"]


@pytest.mark.parametrize("game", GAMES)
def test_the_ball_pause_and_pattern_share_a_phone_and_fill_a_projector(visit, game):
    page = visit(f"caller --game {game} --cards 1 --seed 1 --title", "A long name for an evening of bingo " * 6)
    page.click("#timer")
    for width, height in [(390, 844), (360, 640), (1024, 768), (1920, 1080)]:
        page.set_viewport_size({"width": width, "height": height})
        whole = page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]")
        assert whole[0] <= width and (whole[1] <= height or width < height)
        boxes = {part: page.locator(part).bounding_box() for part in ("#next", "#timer", "#shapes", "#stage-name")}
        assert all(box["y"] + box["height"] <= height for box in boxes.values())
    assert max(boxes["#shapes"]["width"], boxes["#shapes"]["height"]) > 1080 / 4
    assert boxes["#stage-name"]["height"] > 1080 / 20


def test_loterias_board_shows_names_on_a_phone(visit):
    page = visit("caller --game loteria", size=(390, 844))
    expect(page.locator("#board").get_by_text("El gallo")).to_be_visible()
    assert page.evaluate("[...document.querySelectorAll('#board li')].every((li) => li.scrollWidth <= li.clientWidth)")
