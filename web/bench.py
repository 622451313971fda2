"""`python -m web.bench`: the site's first screen and its engine, beside a bare Pyodide that imports NumPy."""

import os
import shutil
import statistics
import subprocess
import sys
import threading
import time
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import Browser, sync_playwright

from .build import MODULES, WEB, build, for_browser
from .serve import server

_RUNS = 7
_FIRST_SCREEN = (1, 0.3)  # the most seconds and megabytes
_EARLY = (1, 0.3 + 0.15)
_ENGINE_RATIO, _ENGINE_MEGABYTES = 1.5, 20
_BARE_PAGE = """<!doctype html><body><script>
new Worker("worker.js", {type: "module"}).onmessage = () => (document.body.id = "summary")
</script>ready"""
_BARE_WORKER = """import { loadPyodide } from "./pyodide.mjs";
const wheel = fetch("numpy.whl").then((response) => response.arrayBuffer());
const python = await loadPyodide();
python.unpackArchive(await wheel, "wheel");
python.runPython("import numpy");
postMessage("ready");"""


def _bare_site(folder: Path) -> None:
    """Pyodide as npm has it, and NumPy's wheel as PyPI has it."""
    wanted = tomllib.loads((WEB / "libraries.toml").read_text(encoding="utf-8"))
    shutil.copytree(MODULES / "pyodide", folder)
    numpy = next(pin for pin in wanted["compiled"] if pin.startswith("numpy"))
    fetch = [sys.executable, "-m", "pip", "download", "-qq", "--no-deps", "--dest", str(folder)]
    subprocess.run([*fetch, *for_browser(wanted), numpy], check=True)
    next(folder.glob("numpy-*.whl")).rename(folder / "numpy.whl")
    (folder / "index.html").write_text(_BARE_PAGE, encoding="utf-8")
    (folder / "worker.js").write_text(_BARE_WORKER, encoding="utf-8")


def _arrival(browser: Browser, address: str, selector: str) -> tuple[float, float]:
    """The seconds and megabytes until the page has this element, with an empty cache."""
    responses: list[Any] = []
    with browser.new_context(service_workers="block") as context:
        context.on("response", lambda response: responses.append(response))
        page, start = context.new_page(), time.perf_counter()
        page.goto(address, wait_until="commit")
        page.wait_for_function("(selector) => document.querySelector(selector)", arg=selector, polling=10)
        return time.perf_counter() - start, sum(int(each.headers["content-length"]) for each in responses) / 1e6


def main() -> None:
    visits = [
        ("site/", "#summary canvas[width]"),
        ("site/#odds?game=uk90&pattern=full&cards=777777", "#summary canvas[width]"),  # which has the largest ladder
        ("site/#odds?cards=100", "#summary code"),
        ("bare/", "#summary"),
    ]
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        build(Path(scratch, "site"))
        _bare_site(Path(scratch, "bare"))
        threading.Thread(target=(serving := server(Path(scratch))).serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=os.environ.get("CHROMIUM") or shutil.which("chromium"))
        root = f"http://127.0.0.1:{serving.server_port}"
        runs = [[_arrival(browser, f"{root}/{path}", selector) for path, selector in visits] for _ in range(_RUNS)]
    first, early, engine, bare = ([*map(statistics.median, zip(*each))] for each in zip(*runs))
    limits = [_FIRST_SCREEN, _EARLY, (_ENGINE_RATIO * bare[0], _ENGINE_MEGABYTES), None]
    names = [
        "The first screen, with its chart",
        "An early answer, with its chart",
        "The engine's first answer",
        "Bare Pyodide that imports NumPy",
    ]
    print("\n| The site | Time | Beside bare Pyodide | Downloaded | |\n|---|---|---|---|---|")
    for name, (seconds, megabytes), limit in zip(names, (first, early, engine, bare), limits):
        verdict = "" if limit is None else "met" if seconds <= limit[0] and megabytes <= limit[1] else "MISSED"
        print(f"| {name} | {seconds:.2f} s | {seconds / bare[0]:.2f}× | {megabytes:.3g} MB | {verdict} |")


if __name__ == "__main__":
    main()
