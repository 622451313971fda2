"""Exact odds of bingo, housie and Lotería, for one card or a whole hall.

>>> import bingo_exact as bingo
>>> bingo.odds(cards=100).mean
16.1519
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from . import formulas
    from .claims.judge import check
    from .derivation import derive
    from .exact.markov import Chain
    from .grid import table
    from .model.errors import BingoError, LimitError
    from .model.value import Value
    from .results.length import odds
    from .results.racing import race
    from .results.sharing import winners
    from .simulation import simulate
    from .verifier import verify

__version__ = "0.1.0"
__all__ = [
    "BingoError",
    "Chain",
    "LimitError",
    "Value",
    "check",
    "derive",
    "formulas",
    "odds",
    "race",
    "simulate",
    "table",
    "verify",
    "winners",
]

# Each name is imported on first use, so that a simple question never loads sympy, numba or networkx.
_HOMES = {
    "BingoError": "model.errors",
    "LimitError": "model.errors",
    "Value": "model.value",
    "Chain": "exact.markov",
    "odds": "results.length",
    "winners": "results.sharing",
    "race": "results.racing",
    "simulate": "simulation",
    "verify": "verifier",
    "derive": "derivation",
    "table": "grid",
    "check": "claims.judge",
}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = import_module(f"{__name__}.{_HOMES.get(name, name)}")
    globals()[name] = getattr(module, name) if name in _HOMES else module
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
