"""`python -m web.bench`: the site's first answer beside a bare Pyodide that imports NumPy, in one run."""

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

_RUNS, _TARGET_RATIO, _TARGET_MEGABYTES = 7, 1.5, 20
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
    wanted = tomllib.loads((WEB / "libraries.toml").read_text())
    shutil.copytree(MODULES / "pyodide", folder)
    numpy = next(pin for pin in wanted["compiled"] if pin.startswith("numpy"))
    fetch = [sys.executable, "-m", "pip", "download", "-qq", "--no-deps", "--dest", str(folder)]
    subprocess.run([*fetch, *for_browser(wanted), numpy], check=True)
    next(folder.glob("numpy-*.whl")).rename(folder / "numpy.whl")
    (folder / "index.html").write_text(_BARE_PAGE)
    (folder / "worker.js").write_text(_BARE_WORKER)


def _first_answer(browser: Browser, address: str) -> tuple[float, float]:
    """The seconds and megabytes to it, with an empty cache."""
    responses: list[Any] = []
    with browser.new_context() as context:
        context.on("response", lambda response: responses.append(response))
        page, start = context.new_page(), time.perf_counter()
        page.goto(address, wait_until="commit")
        page.wait_for_function("() => document.getElementById('summary')", polling=10)
        return time.perf_counter() - start, sum(int(each.headers["content-length"]) for each in responses) / 1e6


def main() -> None:
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        build(Path(scratch, "site"))
        _bare_site(Path(scratch, "bare"))
        threading.Thread(target=(serving := server(Path(scratch))).serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=os.environ.get("CHROMIUM") or shutil.which("chromium"))
        root = f"http://127.0.0.1:{serving.server_port}"
        runs = [[_first_answer(browser, f"{root}/{name}/") for name in ("site", "bare")] for _ in range(_RUNS)]
    (ours, size), (bare, bare_size) = (map(statistics.median, zip(*each)) for each in zip(*runs))
    print("\n## The site's first answer\n\n| | Site | Bare Pyodide and NumPy | Target |\n|---|---|---|---|")
    verdicts = ["met" if is_met else "MISSED" for is_met in (ours / bare <= _TARGET_RATIO, size <= _TARGET_MEGABYTES)]
    print(f"| Time | {ours:.2f} s, {ours / bare:.2f}× | {bare:.2f} s | {_TARGET_RATIO}×, {verdicts[0]} |")
    print(f"| Downloaded | {size:.1f} MB | {bare_size:.1f} MB | {_TARGET_MEGABYTES} MB, {verdicts[1]} |")


if __name__ == "__main__":
    main()
