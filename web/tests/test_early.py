"""A usual question is answered at once, with only certain digits, and the engine takes over unseen."""

import json
import random
import re

import pytest
from playwright.sync_api import expect

from web.ladders import for_early_answers, usual_questions
from web.tests.early import beside_the_engine, early_answers, is_right

OWN_PATTERNS = [(game, pattern) for game, pattern in usual_questions() if not pattern]
SOME_OTHERS = [("us75", "full"), ("us75", "corners"), ("uk90", "full"), ("bingo30", "two-lines"), ("keno", "5 marks")]


@pytest.mark.parametrize(("game", "pattern"), OWN_PATTERNS + SOME_OTHERS)
def test_every_early_figure_is_the_engines_between_the_rungs(program, game, pattern):
    ladder = for_early_answers(game, pattern, mine=6)
    assert (game, pattern) in usual_questions() and len(json.dumps(ladder)) < 100_000
    sizes = [1, 9, round(10 ** random.Random(game + pattern).uniform(2, 6)), 10**6]
    assert not set(sizes[1:]) & {rung["cards"] for rung in ladder["ladder"]["rungs"]}
    mine = {} if ladder["draw"] else {"mine": "6"}
    questions = [{"game": game, "pattern": pattern, "cards": str(size)} | mine for size in sizes]
    answers = early_answers(program("node"), ladder, questions)
    texts = [text for early, words in zip(answers, questions) for text in beside_the_engine(early, words)]
    assert [text for text in texts if not is_right(*text[1:])] == []
    in_sight = [ours == theirs for name, ours, theirs, _ in texts if name not in ("on", "odds by")]
    assert sum(in_sight) > 0.95 * len(in_sight)


def test_the_comparison_can_fail():
    assert is_right("73%", "72.6%", 0.7265) and is_right("1 in 72", "1 in 72.5", 1 / 72.45)
    assert not is_right("72.7%", "72.6%", 0.7264) and not is_right("1 in 73", "1 in 72.4", 1 / 72.4)


def test_what_a_ladder_cannot_know_is_left_to_the_engine(program):
    counts = ["1,000", "1e3", "1000001", "0", "1.000", "1,2", "inf"]
    answers = early_answers(program("node"), for_early_answers("loteria", "", 6), [{"cards": each} for each in counts])
    assert answers[0] == answers[1] and "1,000 boards" in answers[0]["lead"] and answers[2:] == [None] * 5


_WATCH_FOR_JUMPS = """() => {
    window.jumps = 0;
    new PerformanceObserver((list) => list.getEntries().forEach(({ sources }) => {
        jumps += sources.some(({ node }) => document.getElementById("summary").contains(node));
    })).observe({ type: "layout-shift" });
}"""


def test_a_first_visit_needs_no_engine_which_then_takes_over_with_no_jump(newcomer):
    page, held = newcomer.page, []
    page.context.route("**/worker-*", lambda route: held.append(route))
    page.goto(f"{newcomer.root}#odds?game=uk90&cards=4321&mine=6")
    newcomer.wait_for_chart()
    expect(page.locator("#lead")).to_contain_text("With 4,321 tickets, the first line comes after about 15 calls.")
    page.select_option("#chart", "on")
    page.focus("#chart")
    before = newcomer.cells("#landmarks"), page.inner_text(".headline"), page.locator("#landmarks").bounding_box()
    page.evaluate(_WATCH_FOR_JUMPS)

    page.context.unroute("**/worker-*")
    newcomer.settled()
    assert newcomer.command("#summary") == ["odds", "--game", "uk90", "--cards", "4321"]
    after = newcomer.cells("#landmarks"), page.inner_text(".headline"), page.locator("#landmarks").bounding_box()
    assert after == before and page.evaluate("jumps") == 0 and "Your 6 tickets win" in page.inner_text("#lead")
    expect(page.locator("#chart")).to_be_focused()
    expect(page.locator("canvas")).to_have_attribute("aria-label", re.compile("on each call"))


def test_cancel_keeps_the_early_answer_and_leaves_no_empty_box(newcomer):
    page = newcomer.page
    page.context.route("**/worker-*", lambda route: None)  # it never arrives
    page.goto(newcomer.root)
    page.fill("#cards", "200")
    expect(page.locator("#lead")).to_contain_text("Your 6 cards win 1 game in 27.")  # 1 / 0.0376436
    page.fill("#mine", "7")
    expect(page.locator("#lead")).to_contain_text("Your chances are still to come")
    page.click("#cancel")
    page.select_option("#chart", "on")
    assert page.locator("#answer section").count() == 1 and page.inner_text("#lead").endswith("calls.")


def test_the_engine_answers_if_the_ladder_does_not_arrive(site):
    site.page.route("**/ladder-*", lambda route: route.abort())
    lead = site.open("odds", game="bingo80", pattern="stamp", cards=33).inner_text("#lead")
    site.page.unroute("**/ladder-*")
    assert lead.startswith("With 33 cards")
