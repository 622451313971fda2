"""What the user says about a file of claims."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ..errors import BingoError, option
from ..reading.games import load_game
from .corrections import Correction
from .wording.vocabulary import Vocabulary

KEYS = {"calls": "call", "cards": "cards", "winners": "k"}


@dataclass(frozen=True)
class Request:
    flags: Mapping[str, Any]  # for what the file leaves out
    named: Mapping[str, Sequence[Any]] = field(default_factory=dict)  # repeated flags, a value for each column
    key: str | None = None  # the field that a table's first column gives
    means: Mapping[str, str] = field(default_factory=dict)
    corrections: Sequence[Correction] = ()

    @cached_property
    def vocabulary(self) -> Vocabulary:
        own = {}
        if "game" in self.flags:
            with suppress(BingoError):  # it is refused with the claims that use it
                own = dict(load_game(self.flags["game"]).patterns)
        return Vocabulary(own, self.means)

    def refuse_repeats(self, reason: str) -> None:
        if self.named:
            raise BingoError(f"{option(next(iter(self.named)))} {reason}")
