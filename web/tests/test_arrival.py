"""A first visit: what comes at once, what may fail to come, and what stays for the next."""

import hashlib
import re
import tomllib
from pathlib import Path

from playwright.sync_api import expect

from web.build import WEB
from web.serve import Files
from web.tests.visitor import Visitor

LEAD = "With 150 cards, the first line comes after about 15 calls. Your 6 cards win 1 game in 20."


def megabytes(visitor):
    sizes = (visitor.page.request.head(url).headers["content-length"] for url in set(visitor.fetched))
    return sum(map(int, sizes)) / 1e6


def test_the_first_screen_and_the_form_need_no_engine(newcomer, cli):
    page = newcomer.page
    page.context.route("**/worker-*", lambda route: None)  # it never arrives
    page.goto(newcomer.root)
    expect(page.locator("#lead")).to_have_text(LEAD)
    newcomer.wait_for_chart()
    newcomer.fetched[:] = [url for url in newcomer.fetched if "worker-" not in url]
    assert megabytes(newcomer) < 0.3
    assert newcomer.cells("#player")[0][1] == cli("player --cards 150 --mine 6 --format json").records[0]["digits"]

    page.click("text=A game in progress")
    page.fill("#called", "7 18 34")
    for ball in ("O61", "I18"):
        page.get_by_role("button", name=ball).click()
    expect(page.locator("#balls [aria-pressed=true]")).to_have_text(["B7", "N34", "O61"])
    assert page.input_value("#called") == "7,34,61"
    page.get_by_label("Row 1, column 1").click()
    expect(page.locator("#cells [aria-pressed=true]")).to_have_count(2)  # with the free centre
    page.select_option("#game", "loteria")
    expect(page.locator("#balls button")).to_have_count(54)
    page.fill("#size", "3")
    expect(page.locator("#cells button")).to_have_count(0)


def test_a_failed_download_is_tried_again(newcomer):
    page, context = newcomer.page, newcomer.page.context
    parts = [("**/main-*", "Part of this page"), ("**/*.wasm", "The engine"), ("**/jinja2-*", "jinja2")]
    for part, _ in parts:
        context.route(part, lambda route: route.abort())
    page.goto(f"{newcomer.root}#evening?seed=1")
    for part, name in parts:
        expect(page.locator("#reason")).to_contain_text(f"{name} could not be downloaded")
        context.unroute(part)
        page.click("#retry")
    expect(page.locator("#set")).to_be_visible()
    newcomer.open("odds", cards=100, mine=5, called="3,18")
    assert not [url for url in newcomer.fetched if re.search("sympy|flint|claims", url)] and megabytes(newcomer) < 20


class FussyHost(Files):
    """As many static hosts do, it redirects x.html to x, and says that its answers vary with the Origin header."""

    def send_head(self):
        if not self.path.endswith(".html"):
            self.path += ".html" * Path(self.translate_path(self.path) + ".html").is_file()
            return super().send_head()
        self.send_response(308)
        self.send_header("Location", self.path.removesuffix(".html").removesuffix("index"))
        self.send_header("Content-Length", "0")
        return self.end_headers()

    def end_headers(self):
        self.send_header("Vary", "Origin")
        super().end_headers()


def test_after_one_visit_to_a_fussy_host_it_works_with_none(browser, host):
    with host(FussyHost) as root:
        visitor = Visitor(context := browser.new_context(), root)
        page = visitor.page
        page.goto(f"{root}index.html")
        expect(page.locator("#kept")).to_be_visible()
        page.wait_for_function("() => navigator.serviceWorker.controller")
        page.click("footer a")
        expect(page.locator("#licences")).to_be_visible()
    with context:
        context.new_cdp_session(page).send("Network.clearBrowserCache")
        page.goto(page.url.removesuffix(".html"))  # where the host had sent a visitor who came before it was kept
        page.click("text=Back to bingo-exact")
        expect(page.locator("#lead")).to_have_text(LEAD)
        assert visitor.open("evening", seed=1).is_visible("#set")  # which needs a library that it had not loaded
        assert visitor.open("course", page="5-halls").locator("img").evaluate("(image) => image.decode()") is None


def test_every_name_but_the_pages_carries_its_hash(built):
    files = [file for file in built.rglob("*") if file.name != "index.html"]
    assert len(files) > 50
    assert [file.name for file in files if hashlib.sha256(file.read_bytes()).hexdigest()[:10] not in file.name] == []


def test_the_footer_links_to_the_licences_of_all_that_is_shipped(newcomer, built):
    newcomer.page.goto(newcomer.root)
    newcomer.page.click("footer a")
    text = newcomer.page.text_content("#licences")
    for phrase in ("Mozilla Public License", "PYTHON SOFTWARE FOUNDATION", "flint-3", "LESSER GENERAL", "Open Font"):
        assert phrase in text
    assert "Eric Wendelin" in text and "Pierre Curto" in text
    ours = [each for each in newcomer.page.locator("pre").all_text_contents() if each.startswith("Copyright: ")]
    assert len(ours) > 10 and [each[:60] for each in ours if re.search("<year>|YEAR", each)] == []
    headings = " ".join(newcomer.page.locator("h2").all_text_contents()).lower().replace("-", "_")
    packages = {re.split("[-.]", file.name)[0] for file in built.glob("*.zip")} - {"bridge", "python_stdlib"}
    libraries = {re.sub("^pypdfium2_.*", "pypdfium2", name) for name in packages}  # which has several packages
    assert [name for name in libraries if name not in headings] == []


def test_no_library_is_a_pre_release():
    wanted = tomllib.loads((WEB / "libraries.toml").read_text(encoding="utf-8"))
    assert [pin for pin in wanted["compiled"] + wanted["pure"] if not re.fullmatch(r"[\w-]+==[\d.]+", pin)] == []
