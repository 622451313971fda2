import json
import re
from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import expect

from web.course import COURSE, lessons
from web.tests.desk import ask


def test_the_slider_runs_from_one_card_to_an_endless_hall(site, cli):
    page = site.open("paradox", game="square", cards=1000)
    assert "a row comes first in 64.4% of games" in page.inner_text(".lead")
    # 15^5 and 5·C(15, 5) of the C(75, 5) sets of five balls
    assert "4.40%" in page.inner_text("#why") and "0.0870%" in page.inner_text("#why")
    page.press("#hall-size", "Home")
    expect(page.locator("#race h2")).to_contain_text("1 card")
    row, column, *_ = page.locator("#race .headline strong").all_text_contents()
    assert row == column
    page.press("#hall-size", "End")
    expect(page.locator(".lead")).to_contain_text("75.2% of games, and a column in 24.8%")  # as published
    page.fill("#race-cards", "77")
    expect(page.locator("#race h2")).to_contain_text("77 cards")
    records = cli("", *site.command("#race"), "--format=json").records
    assert [row[1] for row in site.cells("#race .report")] == [record["digits"] for record in records]


def test_the_course_is_typeset_and_leads_to_the_live_views(site):
    page = site.open("course")
    page.get_by_role("link", name="1. Full cover").click()
    expect(page.locator("#lesson h2")).to_contain_text("full cover")
    assert page.locator("#lesson math").count() > 10 and "$" not in page.text_content("#lesson")
    page.locator("#lesson .live a").locator("visible=true").first.click()
    expect(page.locator("#summary h2")).to_contain_text("full house")


FILES = {}
PAGES = lessons(lambda name, content: FILES.setdefault(name, content) and name)


@pytest.mark.parametrize("name", PAGES)
def test_every_link_of_the_course_leads_somewhere(name):
    assert len(PAGES) == len(list(COURSE.glob("*.md")))
    for link in PAGES[name]["html"].replace("&amp;", "&").split('href="#')[1:]:
        view, _, query = link.partition('"')[0].partition("?")
        words = dict(parse_qsl(query))
        if view == "course":
            target = PAGES[words.get("page", "")]["html"]
            assert "at" not in words or f'id="at-{words["at"]}"' in target
        else:
            assert "result" in ask({"paradox": "race"}.get(view, view), view, **words), link[:80]


@pytest.mark.parametrize("name", [name for name in PAGES if name[:1].isdigit()])
def test_every_page_has_a_live_example_in_sight_and_a_notebook_that_stands_alone(name):
    page, notebook = PAGES[name]["html"], f"{name}.ipynb"
    assert 'class="live"' in re.sub(r"(?s)<details>.*?</details>", "", page)
    assert f'href="{notebook}"' in page and f'href="{notebook}"' in PAGES[""]["html"]
    text = "".join("".join(cell["source"]) for cell in json.loads(FILES[notebook])["cells"])
    assert text.count("](data:image/png") == page.count("<img") and not re.search("figures/|make deriv", text)


def test_the_course_has_no_word_for_developers():
    assert [name for name, page in PAGES.items() if re.search("make derivations|templates/", page["html"])] == []


def test_a_plot_keeps_its_size_on_a_phone(site):
    site.page.set_viewport_size({"width": 360, "height": 700})
    page = site.open("course", page="5-halls")
    assert page.locator("#lesson img").bounding_box()["width"] > 500
    expect(page.locator(".scroller:has(img)")).to_have_class("scroller wide cut")
    expect(page.get_by_role("link", name="See the whole plot")).to_be_visible()
