"""The words of a question: which field is at fault, and the command and the Python that ask it."""

import re
import shlex
from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from bingo_exact.audience import CommandLine
from bingo_exact.errors import BingoError
from bingo_exact.model.hall import Hall
from bingo_exact.reading.halls import read_hall
from bingo_exact.typed import truth

Words = Mapping[str, str]
GAME = ("game", "size", "numbers", "deck", "spots", "draws", "no_free")
HALL = (*GAME, "pattern", "cards", "called", "wild", "strips", "place")


class FieldError(BingoError):
    def __init__(self, message: str, field: str) -> None:
        super().__init__(message)
        self.field = field


@contextmanager
def blaming(field: str) -> Iterator[None]:
    try:
        yield
    except FieldError:
        raise
    except BingoError as error:
        raise FieldError(str(error), field) from None


def keywords(words: Words, names: Sequence[str]) -> dict[str, Any]:
    """Those of these words that are given, as Python would have them."""
    given: dict[str, Any] = {}
    for name in names:
        if not (text := words.get(name, "").strip()):
            continue
        with blaming(name):
            is_count = name not in ("title", "called", "pattern", "game", "wild") and re.fullmatch("[0-9]{1,30}", text)
            given[name] = (
                truth(text, name) if name in ("no_free", "worked", "strips") else int(text) if is_count else text
            )
    return {name: value for name, value in given.items() if value is not False}


def checked_hall(given: Mapping[str, Any]) -> Hall:
    """If they fail, the field at fault is the first that gives the same message with only the words before it."""
    try:
        return read_hall(given)
    except BingoError as error:
        names = list(given)
        firsts = ({name: given[name] for name in names[: count + 1]} for count in range(len(names)))
        field = next(name for name, first in zip(names, firsts) if _complaint(first) == str(error))
        raise FieldError(str(error), field) from None


def _complaint(given: Mapping[str, Any]) -> str | None:
    try:
        read_hall(given)
    except BingoError as error:
        return str(error)
    return None


def recipe(name: str, given: Mapping[str, Any], file: str | None = None, folder: str | None = None) -> dict[str, str]:
    """
    >>> recipe("odds", {"pattern": "3 of line", "no_free": True})["python"].splitlines()[-1]
    "print(bingo.odds(pattern='3 of line', no_free=True))"
    """
    repeated = [
        (word, each) for word, value in given.items() for each in (value if isinstance(value, list) else [value])
    ]
    flags = [CommandLine().option(word, each is True or shlex.quote(str(each))) for word, each in repeated]
    arguments = [repr(file)] * bool(file) + [f"{word}={value!r}" for word, value in given.items()]
    call = f"bingo.{name}({', '.join(arguments)})"
    return {
        "command": " ".join(["bingo-exact", name, *map(shlex.quote, filter(None, [file])), *flags])
        + f" --folder {folder}" * bool(folder),
        "python": "import bingo_exact as bingo\n" + (f"{call}.save({folder!r})" if folder else f"print({call})"),
    }


def download(name: str, content: str | bytes) -> dict[str, str]:
    data = content.encode(errors="replace") if isinstance(content, str) else content
    return {"name": name, "base64": b64encode(data).decode()}
