"""Exact odds of bingo, housie and Lotería, for one card or a whole hall.

>>> import bingo_exact as bingo
>>> bingo.odds(cards=100).mean
16.1519
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from . import formulas
    from .arithmetic.value import Value
    from .claims.judge import check
    from .errors import BingoError, LimitError
    from .exact.markov import Chain
    from .results.derive import derive
    from .results.odds import odds
    from .results.race import race
    from .results.simulate import simulate
    from .results.table import table
    from .results.verify import verify
    from .results.winners import winners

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
    "BingoError": "errors",
    "LimitError": "errors",
    "Value": "arithmetic.value",
    "Chain": "exact.markov",
    "odds": "results.odds",
    "winners": "results.winners",
    "race": "results.race",
    "simulate": "results.simulate",
    "verify": "results.verify",
    "derive": "results.derive",
    "table": "results.table",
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
