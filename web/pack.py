"""Packs a Python package for the browser: as bytecode, which imports several times faster, and without its tests."""

import marshal
import os
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

_UNUSED_FOLDERS = {"__pycache__", "tests", "test", "benchmarks", "f2py", "include", "_examples", "_pyinstaller"}
_NOT_ON_THE_SITE = {"bingo_exact": {"assistant", "cli", "exercises"}}  # folders of a package
_FETCHED_APART = ("bingo_exact.claims",)  # folders with a zip of their own, fetched when they are first imported
_UNUSED_ENDINGS = {".pyi", ".pxd", ".pyx", ".c", ".h", ".a", ".pyd", ".typed"}
_HEADER = MAGIC_NUMBER + bytes(12)  # of bytecode that has no source to be checked against


def _is_used(file: Path) -> bool:
    is_foreign = file.suffix == ".so" and "emscripten" not in file.name and "cpython" in file.name
    lists_our_names = file.match("bingo_exact/__init__.pyi")
    return lists_our_names or not (is_foreign or file.suffix in _UNUSED_ENDINGS)


def _files(package: Path) -> Iterator[Path]:
    for folder, folders, files in os.walk(package):
        folders[:] = sorted(set(folders) - _UNUSED_FOLDERS - _NOT_ON_THE_SITE.get(package.name, set()))
        yield from filter(_is_used, (Path(folder, name) for name in sorted(files)))


def _beside(package: Path) -> Iterator[Path]:
    """Its shared libraries, and the metadata and licences of its distribution."""
    for record in package.parent.glob("*.dist-info/RECORD"):
        if f"\n{package.name}/__init__.py," in "\n" + record.read_text(encoding="utf-8"):
            yield from (file for file in _files(record.parent) if file != record)
            yield from _files(package.parent / f"{record.parent.name.partition('-')[0]}.libs")


def _write(zip_file: Path, files: Iterable[Path], root: Path) -> None:
    with ZipFile(zip_file, "w") as archive:
        for file in files:
            name, content = str(file.relative_to(root)), file.read_bytes()
            if file.suffix == ".py":
                name, content = name + "c", _HEADER + marshal.dumps(compile(content, name, "exec", dont_inherit=True))
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)


def pack(source: str, target: str) -> None:
    package = Path(source)
    warnings.simplefilter("ignore", SyntaxWarning)  # about the libraries' own code
    modules: dict[str, list[Path]] = defaultdict(list)
    for file in (*_files(package), *_beside(package)):
        folder = ".".join(file.relative_to(package.parent).parts[:2])
        modules[folder if folder in _FETCHED_APART else package.name].append(file)
    for module, files in modules.items():
        _write(Path(target, f"{module}.zip"), files, package.parent)
