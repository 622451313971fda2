"""`python -m web.build`: assembles the site in build/site. Libraries are kept in build/libraries between runs."""

import hashlib
import json
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from jinja2 import StrictUndefined, Template

from .course import lessons
from .licences import licences_page
from .prepared import FIRST_HALL, key_of, prepared_answers

WEB = Path(__file__).parent
ROOT, MODULES = WEB.parent, WEB / "node_modules"
SITE, LIBRARIES = ROOT / "build" / "site", ROOT / "build" / "libraries"
PAGE = WEB / "page"
_FONT = "@fontsource/stix-two-math/files/stix-two-math-latin-400-normal.woff2"
_BROWSERS = "chrome111,firefox115,safari16"


def _run(program: str, *arguments: object) -> None:
    if (path := shutil.which(program)) is None:
        sys.exit(f"building the site needs {program}; install Node.js 18 or later")
    if subprocess.run([path, *map(str, arguments)], cwd=WEB).returncode:
        sys.exit(f"the site was not built, because {Path(path).name} failed")


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:10]


def _digest(*paths: Path) -> str:
    return _hash(b"".join(path.read_bytes() for path in paths))


def _pack(target: Path, *packages: Path) -> None:
    """A zip for each package, compiled by the same Python that will run it."""
    target.mkdir(parents=True, exist_ok=True)
    _run("node", "pack.js", target, *packages)


def for_browser(wanted: dict[str, Any]) -> list[str]:
    """The flags by which pip picks Pyodide's wheels."""
    target = ["--platform", wanted["platform"], "--python-version", wanted["python"]]
    return ["--only-binary=:all:", "--ignore-requires-python", *target]


def _libraries(wanted: dict[str, Any]) -> Path:
    """The folder of the libraries' zips, made afresh whenever what they are made from changes."""
    folder = LIBRARIES / _digest(*(WEB / name for name in ("libraries.toml", "package-lock.json", "pack.py")))
    if folder.exists() and MODULES.exists():
        return folder
    _run("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error")
    shutil.rmtree(LIBRARIES, ignore_errors=True)
    with tempfile.TemporaryDirectory() as scratch:
        install = ["-m", "pip", "install", "-qq", "--no-deps", "--no-compile", "--upgrade", "--target", scratch]
        _run(sys.executable, *install, *for_browser(wanted), *wanted["compiled"])
        _run(sys.executable, *install, *wanted["pure"])
        _pack(draft := LIBRARIES / "draft", *(path.parent for path in sorted(Path(scratch).glob("*/__init__.py"))))
    return draft.rename(folder)


class Folder:
    """The site's files. Each name carries the hash of its content, so that no cache can mix two versions."""

    def __init__(self, path: Path) -> None:
        shutil.rmtree(path, ignore_errors=True)
        path.mkdir(parents=True)
        self.path = path

    def write(self, name: str, content: str | bytes) -> str:
        data, plain = content.encode() if isinstance(content, str) else content, Path(name)
        hashed = f"{plain.stem}-{_hash(data)}{plain.suffix}"
        (self.path / hashed).write_bytes(data)
        return hashed

    def copy(self, file: Path) -> str:
        """A .mjs becomes a .js, since not every host serves the former as a script."""
        return self.write(file.name.replace(".mjs", ".js"), file.read_bytes())

    def script(self, name: str, **constants: object) -> str:
        """A script of page/, bundled with all that it imports. `constants` are put in for their names."""
        defined = (f"--define:{constant}={json.dumps(value)}" for constant, value in constants.items())
        with tempfile.TemporaryDirectory() as scratch:
            flags = [
                "--bundle",
                "--minify",
                "--charset=utf8",
                "--format=esm",
                f"--target={_BROWSERS}",
                "--log-level=warning",
            ]
            _run("npx", "--no", "--", "esbuild", PAGE / name, *flags, *defined, f"--outdir={scratch}")
            return self.copy(Path(scratch, name))


def _engine(site: Folder, libraries: list[Path], at_start: list[str]) -> dict[str, Any]:
    """Publishes Python and its libraries, and gives what the worker needs to know of them."""

    def sized(file: Path) -> dict[str, Any]:
        return {"path": site.copy(file), "bytes": file.stat().st_size}

    pyodide = MODULES / "pyodide"
    with tempfile.TemporaryDirectory() as ours:
        _pack(Path(ours), ROOT / "bingo_exact", WEB / "bridge")
        modules = {file.stem: sized(file) for file in (*libraries, *sorted(Path(ours).glob("*.zip")))}
    return {
        "scripts": [site.copy(pyodide / name) for name in ("pyodide.mjs", "pyodide.asm.mjs")],
        "interpreter": sized(pyodide / "pyodide.asm.wasm"),
        "standard": sized(pyodide / "python_stdlib.zip"),
        "lock": {
            "info": json.loads((pyodide / "pyodide-lock.json").read_text(encoding="utf-8"))["info"],
            "packages": {},
        },
        "atStart": ["bridge", "bingo_exact", *at_start],
        "modules": modules,
    }


def _prepared(site: Folder) -> dict[str, str]:
    """The file of each answer that needs no engine, by its key."""
    pages = {key_of("lesson", {"page": name} if name else {}): page for name, page in lessons(site.write).items()}
    return {
        key: site.write(f"{key.split()[0]}.json", json.dumps(result, ensure_ascii=False, separators=(",", ":")))
        for key, result in (prepared_answers() | pages).items()
    }


def build(target: Path = SITE) -> None:
    wanted = tomllib.loads((WEB / "libraries.toml").read_text(encoding="utf-8"))
    libraries = sorted(_libraries(wanted).glob("*.zip"))
    site = Folder(target.with_name(target.name + ".draft"))
    with ThreadPoolExecutor() as beside:  # Node packs the engine while Python works the answers out
        engine = beside.submit(_engine, site, libraries, wanted["at_start"])
        prepared = _prepared(site)
    worker = site.script("worker.js", ENGINE=engine.result())
    main = site.script("main.js", WORKER=worker, PREPARED=prepared, FIRST_HALL=FIRST_HALL)
    style = site.write(
        "style.css", (PAGE / "style.css").read_text(encoding="utf-8").replace("math.woff2", site.copy(MODULES / _FONT))
    )
    names = {
        "main": main,
        "style": style,
        "start": site.script("start.js", MAIN=f"./{main}"),
        "icon": site.copy(PAGE / "icon.svg"),
        "licences": site.write("licences.html", licences_page(MODULES, libraries, style)),
    }
    index = Template((PAGE / "index.html").read_text(encoding="utf-8"), undefined=StrictUndefined)
    # The offline script lists every other file, and keeps the page, so it must change whenever any of them does.
    files = sorted(file.name for file in site.path.iterdir())
    offline = site.script("offline.js", FILES=files, PAGE_HASH=_digest(PAGE / "index.html"))
    unindented = re.sub(r"(?m)^ +", "", index.render(names, offline=offline))
    (site.path / "index.html").write_text(unindented, encoding="utf-8")
    shutil.rmtree(target, ignore_errors=True)
    site.path.rename(target)


if __name__ == "__main__":
    build()
    print(f"The site is in {SITE.relative_to(ROOT)}.")
