"""Answers the page's requests, in JSON."""

import json
import time
import traceback
import warnings
from collections.abc import Callable
from contextvars import copy_context
from importlib import import_module
from typing import Any

from bingo_exact.audience import speaking_to
from bingo_exact.errors import LISTENER, BingoError, BingoWarning
from bingo_exact.progress import METER, Meter

from .form import Form
from .libraries import DownloadError
from .refusals import refusal

_REQUESTS = {
    "describe": "games", "shape": "games",
    "odds": "odds", "player": "odds", "table": "odds",
    "race": "paradox", "curve": "paradox",
    "derive": "derivations", "handout": "derivations",
    "check": "checks", "read_draft": "checks", "marked_file": "checks",
    "deal": "evening", "printed": "evening",
}  # fmt: skip
_BETWEEN_REPORTS = 0.2  # seconds


class _Reporting(Meter):
    def __init__(self, report: Callable[[float], None]) -> None:
        super().__init__()
        self._report, self._reported = report, time.monotonic()

    def advance(self, seconds: float) -> None:
        super().advance(seconds)
        if time.monotonic() - self._reported > _BETWEEN_REPORTS and (planned := self.planned):
            self._reported = time.monotonic()
            self._report(self.done / planned)


def _outcome(request: str, words: dict[str, str], form: Form) -> dict[str, Any]:
    notes: dict[str, None] = {}
    LISTENER.set(notes.setdefault)
    try:
        with speaking_to(form), warnings.catch_warnings(record=True, action="always", category=BingoWarning) as caught:
            result = getattr(import_module(f".{_REQUESTS[request]}", __package__), request)(words)
        doubts = dict.fromkeys(str(each.message) for each in caught if issubclass(each.category, BingoWarning))
        return {"result": result | {"warnings": list(doubts), "notes": list(notes)}}
    except BingoError as error:
        return {"fault": refusal(error, request, words, form)}
    except DownloadError as error:
        return {"fault": {"message": str(error), "isFatal": True}}
    except MemoryError:
        return {"fault": {"message": "The browser ran out of memory. Ask a smaller question.", "isFatal": True}}
    except Exception as error:
        traceback.print_exc()
        detail = f"{type(error).__name__}: {error}"
        return {"fault": {"message": f"The program failed ({detail}). Try another question.", "isFatal": True}}


def answer(message: str, report: Callable[[float], None]) -> str:
    """A result or a fault, for a `request` with its `words` and the form's `controls`.

    `report` hears what share of the work is done.
    """
    asked, context = json.loads(message), copy_context()
    words = asked["words"]
    context.run(METER.set, _Reporting(report))
    outcome = context.run(_outcome, asked["request"], words, Form(asked["controls"], words))
    return json.dumps(outcome, allow_nan=False)
