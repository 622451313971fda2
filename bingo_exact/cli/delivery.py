"""Sends a result where the flags say: the terminal, a file, a plot."""

import os
import sys
from collections.abc import Callable
from typing import Any

from ..errors import BingoError
from ..output.files import check_target, write_whole
from ..output.report import FORMATS, Report
from ..typed import choice
from . import CLOSED_PIPE

_ENDINGS = {"json": "json", "csv": "csv", "md": "markdown", "tex": "latex", "html": "html", "htm": "html"}


def ending(path: str | None) -> str:
    return os.path.splitext(path or "")[1][1:].lower()


def say(text: str) -> None:
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python fails again at exit
        if isinstance(error, BrokenPipeError):
            sys.exit(CLOSED_PIPE)
        raise BingoError(f"cannot write the result: {error.strerror}") from None


class Delivery:
    """Takes its flags out of a command's options and checks them before any work is done."""

    def __init__(self, options: dict[str, Any], *inputs: str | None) -> None:
        self.output, self.plot, given = options.pop("output"), options.pop("plot", None), options.pop("format")
        self.output = None if self.output == "-" else self.output
        self.format = choice(_ENDINGS.get(ending(self.output), "text") if given is None else given, "format", FORMATS)
        if self.plot is not None and ending(self.plot) not in ("png", "svg", "pdf"):
            raise BingoError(f"--plot needs a file ending in .png, .svg or .pdf, not {self.plot!r}")
        games = options.get("game")
        protect(self.output, self.plot, *inputs, *(games if isinstance(games, tuple) else [games]))
        protect(self.plot)

    def send(self, report: Report, picture: Callable[[str], bytes] | None = None) -> None:
        """Make everything first and write it last, so that a failure leaves no file changed."""
        if ending(self.output) == "xlsx":
            from ..output.workbook import workbook

            content: Any = workbook(report)
        else:
            content = report.render(self.format)
        if self.plot:
            from ..output.plots import draw

            kind = ending(self.plot)
            write_whole(self.plot, picture(kind) if picture else draw(report._charts(), kind, report._caveats()))
        if self.output is None:
            say(content)
        else:
            write_whole(self.output, content)


def protect(target: str | None, *others: str | None) -> None:
    """Check that a file can be written, and that it is not one of the command's other files."""
    if target is not None:
        check_target(target)
        if any(os.path.realpath(target) == os.path.realpath(other) for other in others if other):
            raise BingoError(
                f"{target} is named twice in this command, and writing it would lose it; choose another name"
            )
