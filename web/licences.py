"""The page of licences: our own, and those of everything that the site ships."""

import json
import re
import tomllib
from collections.abc import Iterable, Iterator
from email import message_from_bytes
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

from jinja2 import Template

WEB = Path(__file__).parent
_LICENCE_FILE = re.compile(r"[^/]+\.dist-info/(?:licenses/(.+)|((?:LICEN[CS]E|AUTHORS).*))")
_BLANK_NOTICE = re.compile(r"Copyright \([cC]\) (<year>|YEAR) .*\n+")  # where a standard text would name its holder
_WITHIN = {"python-flint": ", with FLINT, GMP and MPFR"}


class Part(NamedTuple):
    name: str
    source: str
    texts: dict[str, str]  # by the name of the licence or its file


def _listed(modules: Path) -> Iterator[Part]:
    for part in tomllib.loads((WEB / "bundled.toml").read_text(encoding="utf-8"))["part"]:
        if "file" in part:
            texts = {"Licence": (modules / part["file"]).read_text(encoding="utf-8")}
        else:
            standard = json.loads(
                (modules / f"spdx-license-list/licenses/{part['standard']}.json").read_text(encoding="utf-8")
            )
            terms = _BLANK_NOTICE.sub("", standard["licenseText"])
            texts = {standard["name"]: f"Copyright: {part['holder']}.\n\n{terms}"}
        yield Part(part["name"], part["source"], texts)


def _library(packed: Path) -> Part:
    with ZipFile(packed) as archive:
        files = archive.namelist()
        about = message_from_bytes(archive.read(next(file for file in files if file.endswith(".dist-info/METADATA"))))
        matches = filter(None, map(_LICENCE_FILE.fullmatch, files))
        texts = {match[1] or match[2]: archive.read(match[0]).decode(errors="replace") for match in matches}
    name, version = about["Name"], about["Version"]
    return Part(f"{name} {version}{_WITHIN.get(name, '')}", f"https://pypi.org/project/{name}/{version}/", texts)


def licences_page(modules: Path, libraries: Iterable[Path], style: str) -> str:
    ours = Part("bingo-exact", "", {"Licence": (WEB.parent / "LICENSE").read_text(encoding="utf-8")})
    parts = [ours, *_listed(modules), *(part for part in map(_library, libraries) if part.texts)]
    return Template((WEB / "page" / "licences.html").read_text(encoding="utf-8"), autoescape=True).render(
        parts=parts, style=style
    )
