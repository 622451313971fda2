"""The one place that reads users' files and typed numbers, however they were saved."""

import codecs
import math
import numbers
import os
import re
import sys
import tomllib
from collections.abc import Collection, Mapping
from decimal import Decimal
from functools import lru_cache
from typing import Any

from .errors import BingoError, LimitError, quoted, unknown

Path = str | os.PathLike[str]
MEGABYTE = 1_000_000
INFINITY = ("inf", "infinity", "infinite", "∞")
_WHOLE = re.compile(r"[+-]?(\d{1,3}([,_' ]\d{3})+|\d+(\.\d+)?(e\+?\d{1,3})?)", re.ASCII)
_TOML_SPACES = str.maketrans({"\xa0": " ", "\u202f": " ", "\u200b": None, "\ufeff": None})


def read_bytes(path: Path, megabytes: int) -> bytes:
    """The contents of a file, or of standard input for `-`."""
    limit = megabytes * MEGABYTE
    try:
        if path == "-":
            data = sys.stdin.buffer.read(limit + 1)
        else:
            with open(path, "rb") as file:
                data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise BingoError(f"cannot read {path}: {getattr(error, 'strerror', None) or error}") from None
    if len(data) > limit:
        raise LimitError(f"{path} is past the limit of {megabytes} MB; split it into smaller files")
    return data


def decode(data: bytes, name: Path) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or Windows-1252 bytes, with plain line ends."""
    head = data[:400]
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encodings = ["utf-32"]
    elif head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif head.count(0) > len(head) // 4:
        encodings = ["utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            text = data.decode(encoding).rstrip("\x1a")
        except UnicodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise BingoError(f"{name} is not a text file; save it as UTF-8")


def parse_toml(text: str, name: Path) -> dict[str, Any]:
    """A TOML document. Floats come back as `Decimal`, so that their printed digits survive."""
    try:
        return tomllib.loads(text if text.isascii() else text.translate(_TOML_SPACES), parse_float=Decimal)
    except RecursionError:
        raise BingoError(f"{name} is nested too deeply") from None
    except (ValueError, ArithmeticError) as error:
        hint = '; use straight quotes (") in place of curly ones' if re.search("[“”‘’]", text) else ""
        raise BingoError(f"{name} is not valid TOML: {error}{hint}") from None


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(decode(read_bytes(path, 1), path), path)


@lru_cache(maxsize=1024)
def key_of(word: str) -> str:
    """A field's name as Python spells it: `Given-None` is `given_none`."""
    return re.sub(r"[\s_-]+", "_", word.strip().lower()).strip("_")


def fields_of(table: object, known: Collection[str], place: str) -> dict[str, Any]:
    """A table with its keys normalised. A misspelt or repeated key is an error."""
    if not isinstance(table, Mapping):
        raise BingoError(f"{place} must be a table of keys and values")
    fields: dict[str, Any] = {}
    for word, value in table.items():
        key = key_of(str(word))
        if key not in known:
            raise BingoError(f"{place}: {unknown('key', str(word), known)}")
        if key in fields:
            raise BingoError(f"{place}: the key {key!r} is given twice")
        fields[key] = value
    return fields


def check_format(fields: dict[str, Any], place: Path) -> None:
    """Take the optional `format` key out of a stored file's fields, refusing a later format."""
    if (version := whole(fields.pop("format", 1), f"{place}: format", 1)) != 1:
        raise BingoError(f"{place} has format {version}, and this release reads format 1; upgrade it")


def whole(value: object, name: str, least: int, most: int = 10**18) -> int:
    """A whole number, given as a number or typed as `1000`, `1,000` or `1e3`."""
    if type(value) is int and least <= value <= most:
        return value
    exact: Any = value
    if isinstance(value, str):
        text = " ".join(value.lower().split())
        if re.fullmatch(r"\d{1,3}\.\d{3}", text):
            raise BingoError(f"{name} {quoted(value)} is ambiguous; write it without the dot")
        exact = Decimal(re.sub("[,_' ]", "", text)) if _WHOLE.fullmatch(text) else None
    if type(exact) is not int:
        numeric = isinstance(exact, numbers.Real | Decimal) and not isinstance(exact, bool)
        if not numeric or exact != exact or (-(10**30) < exact < 10**30 and exact != int(exact)):
            raise BingoError(f"{name} must be a whole number, not {quoted(value)}")
    if exact < least:
        raise BingoError(f"{name} must be at least {least}, not {quoted(value)}")
    if exact > most:
        raise LimitError(f"{name} can be at most {most:,}, not {quoted(value)}")
    return int(exact)


def read_seed(seed: object) -> int:
    """A seed; a fresh one, short enough to copy by hand, if none is given."""
    return int.from_bytes(os.urandom(4)) % 10**6 if seed is None else whole(seed, "seed", 0, 2**64)


def is_infinite(value: object) -> bool:
    return value.strip().lower() in INFINITY if isinstance(value, str) else value == math.inf


def truth(value: object, name: str) -> bool:
    """A switch, given as a boolean or typed as yes or no."""
    word = str(value).strip().lower()
    if word in ("true", "yes", "y", "1", "x"):
        return True
    if word in ("false", "no", "n", "0", "", "none"):
        return False
    raise BingoError(f"{name} must be true or false, not {quoted(value)}")


def text_of(value: object, name: str) -> str:
    if not isinstance(value, str):
        raise BingoError(f"{name} must be text in quotes, not {quoted(value)}")
    return " ".join(value.split())


def list_of(value: object, name: str) -> list[Any]:
    if not isinstance(value, list):
        raise BingoError(f"{name} must be a list in square brackets, not {quoted(value)}")
    return value
