"""Fetches a library when it is first imported."""

import importlib
import os
import sys
from collections.abc import Callable, Iterable


class DownloadError(BaseException):
    """No `Exception`, so that code which can do without a library does not take it for a missing one."""


class _OnDemand:
    def __init__(self, names: Iterable[str], fetch: Callable[[str], str]) -> None:
        self._waiting, self._fetch = set(names), fetch

    def find_spec(self, name: str, *_: object) -> None:
        """Puts the files in place, for the usual finders that come next."""
        if name in self._waiting:
            if failure := self._fetch(name):
                raise DownloadError(failure)
            self._waiting.remove(name)
            importlib.invalidate_caches()


def fetch_on_demand(names: Iterable[str], fetch: Callable[[str], str]) -> None:
    """`fetch` installs a module, or returns why it could not."""
    os.environ["SYMPY_GROUND_TYPES"] = "python"  # or sympy would import FLINT merely because it is there
    sys.meta_path.insert(0, _OnDemand(names, fetch))
