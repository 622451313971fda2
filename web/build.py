"""`python -m web.build`: assembles the site in build/site. Libraries are kept in build/libraries between runs."""

import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from typing import Any

WEB = Path(__file__).parent
ROOT, MODULES = WEB.parent, WEB / "node_modules"
SITE, LIBRARIES = ROOT / "build" / "site", ROOT / "build" / "libraries"

# From npm. A .mjs becomes a .js, since not every host serves the former as a script.
_VENDORED = {
    "pyodide/pyodide.mjs": "pyodide.js",
    "pyodide/pyodide.asm.mjs": "pyodide.asm.js",
    "chart.js/dist/chart.umd.min.js": "chart.js",
    "chart.js/LICENSE.md": "chart.LICENSE.txt",
    "@fontsource/stix-two-math/files/stix-two-math-latin-400-normal.woff2": "math.woff2",
    "@fontsource/stix-two-math/LICENSE": "math.LICENSE.txt",
}


def _run(program: str, *arguments: object) -> None:
    if (path := shutil.which(program)) is None:
        sys.exit(f"building the site needs {program}; install Node.js 18 or later")
    if subprocess.run([path, *map(str, arguments)], cwd=WEB).returncode:
        sys.exit(f"the site was not built, because {Path(path).name} failed")


def _digest(*paths: Path) -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:10]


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


def _publish(file: Path, site: Path) -> dict[str, Any]:
    """Under a name that changes with its content, so that no cache can mix two versions."""
    name = f"python/{file.stem}-{_digest(file)}{file.suffix}"
    shutil.copyfile(file, site / name)
    return {"path": name, "bytes": file.stat().st_size}


def build(site: Path = SITE) -> None:
    wanted = tomllib.loads((WEB / "libraries.toml").read_text())
    libraries, draft = _libraries(wanted), site.with_name(site.name + ".draft")
    shutil.rmtree(draft, ignore_errors=True)
    shutil.copytree(WEB / "page", draft)
    for folder in ("vendor", "python"):
        (draft / folder).mkdir()
    for source, name in _VENDORED.items():
        shutil.copyfile(MODULES / source, draft / "vendor" / name)
    shutil.copyfile(ROOT / "LICENSE", draft / "LICENSE.txt")
    with tempfile.TemporaryDirectory() as ours:
        _pack(Path(ours), ROOT / "bingo_exact", WEB / "bridge")
        modules = {path.stem: _publish(path, draft) for path in (*libraries.glob("*.zip"), *Path(ours).glob("*.zip"))}
    manifest = {
        "interpreter": _publish(MODULES / "pyodide/pyodide.asm.wasm", draft),
        "standard": _publish(MODULES / "pyodide/python_stdlib.zip", draft),
        "lock": {"info": json.loads((MODULES / "pyodide/pyodide-lock.json").read_text())["info"], "packages": {}},
        "atStart": ["bridge", "bingo_exact", *wanted["at_start"]],
        "modules": dict(sorted(modules.items())),
    }
    (draft / "manifest.json").write_text(json.dumps(manifest, indent=1))
    shutil.rmtree(site, ignore_errors=True)
    draft.rename(site)


if __name__ == "__main__":
    build()
    print(f"The site is in {SITE.relative_to(ROOT)}.")
