"""How much work a command has planned and how much it has done, both in the cost model's seconds."""

from collections.abc import Hashable
from contextvars import ContextVar


class Meter:
    def __init__(self) -> None:
        self.parts: dict[Hashable, float] = {}  # a part that is planned twice is done once
        self.done = 0.0
        self.is_quiet = False  # while some other bar is shown

    @property
    def planned(self) -> float:
        return sum(self.parts.copy().values())

    def advance(self, seconds: float) -> None:
        self.done += seconds


METER: ContextVar[Meter | None] = ContextVar("meter", default=None)


def plan(part: Hashable, seconds: float) -> None:
    if meter := METER.get():
        meter.parts[part] = max(seconds, meter.parts.get(part, 0))


def advance(seconds: float) -> None:
    if meter := METER.get():
        meter.advance(seconds)
