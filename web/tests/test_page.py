"""What holds for every view: the address, waiting, failing, and access."""

import re

import pytest
from playwright.sync_api import expect

from web.build import MODULES


def test_the_first_answer_is_light_and_a_failed_download_is_tried_again(newcomer):
    page, context = newcomer.page, newcomer.page.context
    for part in ("**/chart.js", "**/*.wasm"):
        context.route(part, lambda route: route.abort())
    page.goto(newcomer.root)
    for part, name in [("**/chart.js", "Part of this page"), ("**/*.wasm", "The engine")]:
        expect(page.locator("#reason")).to_contain_text(f"{name} could not be downloaded")
        context.unroute(part)
        page.click("#retry")
    expect(page.locator("#race table")).to_be_visible()
    newcomer.open("odds", cards=100, mine=5, called="3,18")
    assert not [url for url in newcomer.fetched if re.search("sympy|flint", url)]
    assert sum(int(context.request.head(url).headers["content-length"]) for url in set(newcomer.fetched)) < 20e6

    context.route("**/jinja2-*", lambda route: route.fulfill(status=503))
    newcomer.open("evening", seed=1)
    expect(page.locator("#reason")).to_contain_text("jinja2 could not be downloaded")
    context.unroute("**/jinja2-*")
    page.click("#retry")
    expect(page.locator("#set")).to_be_visible()


def test_back_and_a_reload_give_the_same_answer(site):
    page = site.open("odds", cards=100)
    page.fill("#cards", "")
    page.locator("#cards").press_sequentially("250")
    page.select_option("#patterns", "corners")
    site.settled()
    page.go_back()
    expect(page.locator("#summary h2")).to_have_text("75-ball bingo: line, 250 cards")
    page.go_back()
    expect(page.locator("#summary h2")).to_have_text("75-ball bingo: line, 100 cards")
    page.reload()
    assert (site.settled().text_content(".headline strong"), page.input_value("#cards")) == ("16.1519", "100")


def test_a_long_question_shows_progress_hides_the_old_answer_and_is_cancelled(site):
    page = site.open("odds", cards=100)
    page.goto(f"{site.root}#derive?game=uk90&cards=100")
    expect(page.locator("#progress")).to_be_visible()
    assert not page.is_visible("#summary")
    page.click("#cancel")
    expect(page.locator("#reason")).to_have_text("Cancelled.")
    assert page.inner_text("#answer") == page.text_content("#announcement") == "" and not page.is_visible("#progress")
    assert site.open("odds", pattern="corners").text_content(".headline strong") == "60.8"


def test_a_slow_answer_never_follows_a_later_question(site):
    page = site.open("odds")
    page.goto(f"{site.root}#odds?game=uk90&cards=77&pattern=top-row")
    expect(page.locator("#cells button")).to_have_count(27)  # so its sums have begun
    page.evaluate("""() => {
        window.titles = [];
        const record = () => titles.push(document.querySelector("#answer h2")?.textContent);
        location.hash = "odds?cards=7";
        new MutationObserver(record).observe(document.getElementById("answer"), { childList: true });
    }""")
    expect(page.locator("#summary h2")).to_contain_text("7 cards")
    assert site.settled().evaluate("titles") == ["75-ball bingo: line, 7 cards"]


def test_the_address_stays_text_and_is_never_half_understood(site):
    attack = "<img src=x onerror=alert(1)>"
    for words in ({"pattern": attack}, {"game": attack}, {attack: 1}, {"crads": 100}):
        page = site.open("odds", **words)
        assert page.locator("img").count() == 0 and not page.is_visible("#summary")
        assert page.locator(".beside, #failure:not([hidden])").count() == 1


@pytest.mark.parametrize(
    ("view", "words"),
    [
        ("odds", {"cards": 100, "mine": 6, "called": "5"}),
        ("check", {"text": "Cards,Mean calls\n1,41.37\n100,15.88\n"}),
        ("derive", {"pattern": "corners"}),
        ("evening", {"seed": 1}),
    ],
)
def test_each_view_fits_a_phone_and_passes_axe(site, view, words):
    site.page.set_viewport_size({"width": 390, "height": 844})
    page = site.open(view, **words)
    page.evaluate((MODULES / "axe-core" / "axe.min.js").read_text())
    faults = page.evaluate("axe.run({ iframes: false, preload: false }).then(({ violations }) => violations)")
    assert [(fault["id"], fault["nodes"][0]["html"][:99]) for fault in faults] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
