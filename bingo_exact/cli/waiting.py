"""Shows a terminal how a long command is getting on."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from ..progress import METER, PATIENCE, Meter

_TICK = 0.25  # seconds
_NEARLY = 0.99


def status(meter: Meter, spent: float) -> str:
    """The time left follows from the pace so far; or, until the work reports any, from its price.

    >>> meter = Meter()
    >>> meter.parts, meter.done = {"hall": 8}, 2
    >>> status(meter, spent=4)
    '25% [#####               ] 4 s gone, about 12 s left. Ctrl-C stops.'
    """
    planned = meter.planned
    share = (meter.done or spent) / planned if planned else 1
    if share >= 1:
        return f"Working: {spent:.0f} s gone. Ctrl-C stops."
    left = max(spent * (1 - share) / share, 1)
    bar = f"{min(share, _NEARLY):.0%} [{'#' * int(20 * share):20}]"
    return f"{bar} {spent:.0f} s gone, about {left:.0f} s left. Ctrl-C stops."


class _Ticker(threading.Thread):
    def __init__(self, meter: Meter) -> None:
        super().__init__(daemon=True)
        self._meter, self.finished = meter, threading.Event()

    def run(self) -> None:
        start, shown = time.monotonic(), 0
        pause = PATIENCE
        while not self.finished.wait(pause):
            pause = _TICK
            if not self._meter.is_quiet:
                line = status(self._meter, time.monotonic() - start)
                print(f"\r{line:{shown}}", end="", file=sys.stderr, flush=True)
                shown = len(line)
        if shown:
            print(f"\r{'':{shown}}\r", end="", file=sys.stderr, flush=True)


_ticker: _Ticker | None = None


def stop_waiting() -> None:
    """Clear the line before anything else is written."""
    if _ticker:
        _ticker.finished.set()
        _ticker.join()


@contextmanager
def waiting() -> Iterator[None]:
    global _ticker
    token = METER.set(meter := Meter())
    if sys.stderr.isatty():
        _ticker = _Ticker(meter)
        _ticker.start()
    try:
        yield
    finally:
        stop_waiting()
        METER.reset(token)
