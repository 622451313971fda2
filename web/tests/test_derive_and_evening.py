import io
import json
import re
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize(
    "words",
    [
        {"cards": 100, "quantity": "by", "call": 10},
        {"pattern": "letter-n", "worked": "true"},
        {"game": "bingo30", "cards": 20, "mine": 2, "quantity": "win"},
        {"game": "square", "size": 3, "cards": 50, "quantity": "first"},
    ],
    ids=str,
)
def test_a_derivation_is_typeset_and_is_the_commands(site, cli, words):
    page = site.open("derive", **words)
    command = site.command(".derivation")
    assert page.locator(".derivation math").count() > 3
    assert cli("", *command, "--format=json").records[-1]["digits"] in page.text_content(".derivation")
    assert site.download("LaTeX").decode() == cli("", *command, "--format=latex").out


def test_the_question_goes_from_odds_to_derive(site):
    site.open("derive")
    page = site.open("odds", pattern="corners")
    page.get_by_role("link", name="Derive").click()
    assert site.settled().input_value("#pattern") == "corners" and "304/5" in site.python(".derivation")
    assert json.loads(site.download("Notebook"))["cells"]
    page.select_option("#quantity", "by")
    expect(page.locator("#fault-call")).to_be_visible()


def without_logs(caller):
    """The page and its ladder's logarithms. Their last digit, and its bound, depend on the machine."""
    rung = re.compile(rb'"error": [^,]*, "logs": (\[.*?\])')
    logs = [log for listed in rung.findall(caller) for log in json.loads(listed)]
    assert logs
    return rung.sub(b"", caller), logs


@pytest.mark.parametrize("game", ["us75", "uk90"])
def test_the_cards_and_their_caller_are_the_commands(site, cli, tmp_path, monkeypatch, game):
    title = "<b>Ann's</b> hall"
    page = site.open("evening", game=game, cards=12, title=title, stages="full", per_page=2)
    assert "seed=" in page.url and page.frame_locator("iframe").locator("header span").first.inner_text() == title
    monkeypatch.chdir(tmp_path)
    cli("", *site.command("#set"))
    site.python("#set")  # which would refuse to replace another set
    with ZipFile(io.BytesIO(site.download("Download all three (zip)"))) as files:
        ours = {name: files.read(name) for name in files.namelist()}
    theirs = {path.name: path.read_bytes() for path in (tmp_path / "evening").iterdir()}
    assert site.download("Caller") == ours["caller.html"]
    (page, logs), (their_page, their_logs) = (without_logs(each.pop("caller.html")) for each in (ours, theirs))
    assert ours == theirs and page == their_page and logs == pytest.approx(their_logs, rel=1e-9, abs=1e-11)


def test_word_bingo_takes_its_list(site):
    page = site.open("evening", game="words", size=2, seed=1, cards=1, names="a\nb\nc\nd")
    assert sorted(page.frame_locator("iframe").locator(".word").all_inner_texts()) == list("abcd")
    for game in ("uk90", "words"):
        page.select_option("#game", game)
    assert page.input_value("#names") == "a\nb\nc\nd"
    page.fill("#names", "a\nb\nc\na")
    expect(page.locator("#fault-names")).to_contain_text("stands twice")
