"""One gesture does one thing, and no ball is called that nobody asked for."""

import pytest
from playwright.sync_api import expect

from tests.evening.calling import call, calls, claim, reload

WITH_SET = "caller --cards 4 --seed 7 --pattern line --pattern full"


@pytest.fixture
def page(visit):
    """Its clock moves only when it is told to."""
    opened = visit(WITH_SET)
    opened.clock.install(time=0)
    opened.clock.pause_at(1000)
    return opened


def test_a_double_tap_calls_one_ball(page):
    page.tap("#next")
    page.clock.run_for(300)
    page.tap("#next", position={"x": 20, "y": 20})
    assert len(calls(page)) == 1
    page.clock.run_for(700)
    page.dblclick("#next")
    assert len(calls(page)) == 2


def test_a_double_click_on_pause_pauses(page):
    page.click("#timer")
    page.clock.run_for(9000)
    page.dblclick("#timer")
    page.clock.run_for(60_000)
    assert len(calls(page)) == 2


def test_going_on_after_a_pause_waits_an_interval(page):
    call(page, 1)
    page.keyboard.press("p")
    page.clock.run_for(7000)
    assert len(calls(page)) == 1
    page.clock.run_for(1100)
    call(page, 1)  # just after the timer's own call
    page.keyboard.press("P")
    page.keyboard.press("P")
    page.clock.run_for(60_000)
    assert len(calls(page)) == 2


@pytest.mark.parametrize(
    ("key", "start", "called"), [("Enter", "#next", 1), (" ", "#next", 1), ("Enter", "#serial", 0)]
)
def test_a_held_key_acts_once(page, key, start, called):
    page.fill("#serial", "1")
    page.focus(start)
    for _ in range(8):
        page.keyboard.down(key)
    page.keyboard.up(key)
    assert len(calls(page)) == called and page.is_visible("#checked") == (start == "#serial")


def test_a_double_click_does_not_press_what_a_dialog_uncovers(page):
    page.set_viewport_size({"width": 390, "height": 844})
    page.add_style_tag(content="#next { position: fixed; inset: 0; height: 100vh }")
    page.fill("#serial", "1")
    page.keyboard.press("Enter")
    page.dblclick("#checked button")
    assert not page.is_visible("#checked") and calls(page) == []


def test_the_last_call_is_taken_back_and_comes_next(page):
    call(page, 3)
    three = calls(page)
    page.dblclick("#undo")
    reload(page)
    assert calls(page) == three[:2]
    page.keyboard.press("u")
    call(page, 2)
    assert calls(page) == three


def test_space_calls_after_every_dialog_and_list(page):
    page.keyboard.press("Tab")

    def through_a_dialog(button):
        page.press(button, "Enter")
        page.keyboard.press("Escape")

    detours = [
        lambda: claim(page, "2"),
        lambda: through_a_dialog("#reset"),
        lambda: through_a_dialog("#edit-sold"),
        lambda: (page.press("#stage", "ArrowDown"), page.keyboard.press("Escape")),
        lambda: page.click("#later"),
        lambda: (page.focus("#stage"), page.select_option("#stage", "line")),
        lambda: page.focus("#history"),
        lambda: page.click("#speech"),
    ]
    for count, detour in enumerate(detours, 1):
        detour()
        call(page, 1)
        assert len(calls(page)) == count


def test_a_claim_in_one_tab_pauses_the_timer_in_another(visit):
    screen, desk = visit(WITH_SET), visit(WITH_SET)
    screen.click("#timer")
    expect(desk.locator("#history li")).to_have_count(1)
    expect(screen.locator("#timer")).to_have_text("Pause")
    desk.keyboard.press("c")
    expect(screen.locator("#timer")).to_have_text("Start timer")
    assert desk.input_value("#serial") == ""


def test_the_interval_and_speech_survive_a_reload(page):
    page.click("#later", click_count=3)
    page.check("#speech")
    reload(page)
    assert (page.inner_text("#seconds"), page.is_checked("#speech")) == ("12 s", True)


def test_the_screen_stays_awake_while_the_timer_runs(visit):
    page = visit(
        script="window.locks = 0; navigator.wakeLock.request = async () => (locks++, {release: () => locks--})"
    )
    page.keyboard.press("p")
    call(page, 2)
    assert page.evaluate("locks") == 1
    page.keyboard.press("Escape")
    assert page.evaluate("locks") == 0


def test_one_claim_after_another_calls_no_ball(page):
    for keys in (["c", "1", "Enter", "Enter"], ["Enter"], ["2", "Enter", " ", " "]):
        page.clock.run_for(1000)
        for key in keys:
            page.keyboard.press(key)
    assert calls(page) == [] and page.inner_text("#verdict").startswith("No. 2 ")


def test_steady_tapping_goes_on_calling(page):
    for _ in range(6):
        page.tap("#next")
        page.clock.run_for(400)
    assert len(calls(page)) == 3


def test_a_double_tap_is_one_however_late_the_page_handles_it(visit):
    page = visit()
    page.evaluate(
        """() => {
            const taps = [1, 2].map((detail) => new MouseEvent("click", { detail, bubbles: true }));
            document.getElementById("next").dispatchEvent(taps[0]);
            for (const end = performance.now() + 700; performance.now() < end; );
            document.getElementById("next").dispatchEvent(taps[1]);
        }"""
    )
    assert len(calls(page)) == 1


def test_a_bouncing_space_key_calls_one_ball(page):
    for gap in (20, 30, 300, 0):
        page.keyboard.press("Space")
        page.clock.run_for(gap)
    assert len(calls(page)) == 2


def test_a_digit_begins_a_claim_even_on_the_interval(page):
    page.keyboard.press("p")
    page.keyboard.press("Tab")
    page.focus("#later")
    page.keyboard.type("12")
    page.clock.run_for(60_000)
    assert (page.inner_text("#seconds"), page.input_value("#serial"), len(calls(page))) == ("8 s", "12", 1)


def test_a_new_interval_is_waited_in_full_and_its_keys_call_no_ball(page):
    page.keyboard.press("p")
    page.keyboard.press("Tab")
    page.focus("#sooner")
    for _ in range(3):
        page.clock.run_for(4000)
        page.keyboard.press("Space")
    page.clock.run_for(4900)
    assert (page.inner_text("#seconds"), len(calls(page))) == ("5 s", 1)
    page.clock.run_for(200)
    assert len(calls(page)) == 2


def test_space_on_the_list_of_stages_calls_no_ball(page):
    page.press("#stage", "Space")
    assert calls(page) == []


def test_tabbing_past_the_serial_leaves_the_timer_running(page):
    page.keyboard.press("p")
    page.focus("#stage")
    page.keyboard.press("Tab")
    expect(page.locator("#serial")).to_be_focused()
    page.keyboard.press("Tab")
    page.clock.run_for(8100)
    assert len(calls(page)) == 2


def test_escape_gives_up_a_claim(page):
    page.keyboard.type("12")
    page.keyboard.press("Escape")
    call(page, 1)
    assert (page.input_value("#serial"), len(calls(page))) == ("", 1)


def test_space_calls_after_a_button_that_tab_reached(page):
    call(page, 3)
    page.keyboard.press("Tab")
    page.press("#undo", "Enter")
    call(page, 2)
    assert len(calls(page)) == 4


def test_a_serial_typed_over_a_verdict_is_checked(visit):
    page = visit("caller --cards 20 --seed 7")
    page.keyboard.type("3\n11\n")
    assert page.inner_text("#verdict").startswith("No. 11 ")
    assert page.get_attribute("#serial", "inputmode") == "numeric"


@pytest.mark.parametrize(("control", "called"), [("#timer", 3), ("#undo", 1), ("#speech", 3)])
def test_a_second_space_on_a_control_that_tab_reached_calls_no_ball(page, control, called):
    call(page, 3)
    page.keyboard.press("Tab")
    page.focus(control)
    for _ in range(2):
        page.keyboard.press("Space")
        page.clock.run_for(2000)
    page.clock.run_for(60_000)
    assert len(calls(page)) == called


def test_a_tap_on_the_ball_only_gives_up_a_claim(page):
    page.keyboard.type("12")
    page.tap("#next")
    assert (page.input_value("#serial"), calls(page)) == ("", [])
    page.clock.run_for(1000)
    page.tap("#next")
    assert len(calls(page)) == 1


def test_export_pauses_the_timer(page):
    page.keyboard.press("p")
    page.click("#export")
    page.clock.run_for(60_000)
    assert len(calls(page)) == 1
