"""The tools. Each takes text and values, never a path, and gives its result with any remarks on it."""

import json
import warnings
from collections.abc import Callable, Hashable, Mapping
from contextvars import copy_context
from typing import Any, NamedTuple

from ..audience import Audience, speaking_to
from ..claims.check import check, check_page
from ..claims.claim import MAX_MEGABYTES
from ..claims.draft import entries_of, instructions
from ..claims.request import Request
from ..errors import LISTENER, BingoError, BingoWarning, LimitError, quoted, unknown, warn
from ..progress import METER, Meter
from ..reading.files import MEGABYTE
from . import schemas

MAX_SECONDS = 60


class Assistant(Audience):
    """It reads strangers' pages, so nothing that it is told may make us open a file."""

    setting = "argument"
    opens_files = False

    def pointer(self, advice: str) -> str:
        return ""


class _TooLong(Exception):
    """No `BingoError`, so that it ends the whole call, and not just one claim or one cell of a table."""


class _LimitedMeter(Meter):
    def __init__(self, refusal: type[Exception]) -> None:
        super().__init__()
        self._refusal, self._total = refusal, 0.0

    def plan(self, part: Hashable, seconds: float) -> None:
        total = self._total + max(seconds - self.parts.get(part, 0), 0)
        if total > MAX_SECONDS:
            raise self._refusal(f"this would take past the limit of {MAX_SECONDS} s; ask for less at a time")
        self._total = total
        super().plan(part, seconds)


def _ask(**words: Any) -> Any:
    from ..results.tables.table import table

    return json.loads(table(**words, workers=1).render("json"))


def _derive(**words: Any) -> str:
    from ..results.derivations.derive import derive

    return derive(**words).render("markdown")


def _draft(text: object) -> list[dict[str, Any]]:
    if not isinstance(text, str):
        raise BingoError("`text` must be the page itself, as text")
    if len(data := text.encode(errors="replace")) > MAX_MEGABYTES * MEGABYTE:
        raise LimitError(f"the text is past the limit of {MAX_MEGABYTES} MB")
    verdicts = check_page(data, "the text", Request({}))
    for fault in verdicts._findings.faults:
        warn(f"not drafted: {fault}")
    entries = entries_of(verdicts._outcome, verdicts._findings)
    return [each.keys | ({"note": ". ".join(each.comments) + "."} if each.comments else {}) for each in entries]


def _check(claims: object) -> Any:
    if not isinstance(claims, list):
        raise BingoError(
            "`claims` must be a list of claims, each with `claimed` or `formula`, and the words of its question"
        )
    verdicts = check(claims, all=True)
    for fault in verdicts.unreadable:
        warn(f"not judged: {fault}")
    return json.loads(verdicts.render("json"))


class Tool(NamedTuple):
    function: Callable[..., Any]
    description: str
    schema: schemas.Schema


TOOLS = {
    "ask": Tool(
        _ask,
        "The exact odds of bingo, housie, Lotería or keno, for one card or a hall. Each word may be a list, and "
        "there is a record for every combination. Its `digits` are all right.",
        schemas.arguments(schemas.question(may_be_list=True)),
    ),
    "derive": Tool(
        _derive,
        "Why a question's answer is what it is, step by step, in Markdown. The call, cards or k may be a letter.",
        schemas.arguments(schemas.question(may_be_list=False)),
    ),
    "draft": Tool(
        _draft,
        "Finds the figures and formulas on a page, and drafts a claim for each. Correct and confirm them, and pass the "
        "list to `check`. These instructions are for a draft as a file, and hold for the list too:"
        f"\n\n{instructions()}",
        schemas.arguments(
            {"text": {"type": "string", "description": "A page: text, Markdown, HTML or a table."}}, "text"
        ),
    ),
    "check": Tool(
        _check,
        "Judges figures and formulas against the exact answers. A verdict is right, truncated or sampled, which pass; "
        "wrong, or independent (the 1-(1-p)^n shortcut's figure), which fail; or open, if the claim is not confirmed.",
        schemas.arguments({"claims": {"type": "array", "items": schemas.claim()}}, "claims"),
    ),
}


class Reply(NamedTuple):
    result: Any
    remarks: list[str]


def _run(name: str, arguments: Mapping[str, Any]) -> Reply:
    notes: dict[str, None] = {}
    LISTENER.set(notes.setdefault)
    # A draft prices many questions that it only guesses at, and goes on without those that are too dear.
    METER.set(meter := _LimitedMeter(LimitError if name == "draft" else _TooLong))
    meter.is_quiet = True
    with (
        speaking_to(Assistant()),
        warnings.catch_warnings(record=True, action="always", category=BingoWarning) as caught,
    ):
        try:
            result = TOOLS[name].function(**arguments)
        except _TooLong as error:
            raise LimitError(error) from None
    doubts = (str(each.message) for each in caught if issubclass(each.category, BingoWarning))
    return Reply(result, list(dict.fromkeys([*doubts, *notes])))


def call(name: str, arguments: Mapping[str, Any]) -> Reply:
    """Raises a `BingoError` for bad input."""
    if name not in TOOLS:
        raise BingoError(unknown("tool", name, TOOLS))
    schema = TOOLS[name].schema
    for word in arguments.keys() - schema["properties"].keys():
        raise BingoError(f"`{name}` has no argument {quoted(word)}; it takes {', '.join(schema['properties'])}")
    for word in schema["required"] - arguments.keys():
        raise BingoError(f"the argument {word!r} is missing")
    return copy_context().run(_run, name, arguments)
