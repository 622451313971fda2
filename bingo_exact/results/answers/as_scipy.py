"""The law of a game's length, as a distribution of `scipy.stats`."""

from typing import Any

import numpy as np
from scipy.stats import rv_discrete

from ...arithmetic.arrays import Array
from ...arithmetic.law import Law


class TabulatedLength(rv_discrete):
    """Each table has a chance for every call from `a` to `b`.

    scipy's own tabulated law takes its tail as 1 - cdf, which has no right digit below 1e-16, so the tail has a
    table here.
    """

    def __new__(cls, *_: Any, **__: Any) -> "TabulatedLength":
        return object.__new__(cls)

    def __init__(self, on: Array, by: Array, after: Array, **settings: Any) -> None:
        self._on, self._by, self._after = on, by, after
        super().__init__(**settings)

    def _updated_ctor_param(self) -> dict[str, Any]:
        """scipy makes a copy from these when it freezes a distribution."""
        return {**super()._updated_ctor_param(), "on": self._on, "by": self._by, "after": self._after}

    def _row(self, call: Array) -> Array:
        return np.floor(call).astype(int) - self.a

    def _pmf(self, call: Array) -> Array:
        return self._on[self._row(call)]

    def _cdf(self, call: Array) -> Array:
        return self._by[self._row(call)]

    def _sf(self, call: Array) -> Array:
        return self._after[self._row(call)]

    def _ppf(self, level: Array) -> Array:
        return self.a + np.searchsorted(self._by, level)

    def _isf(self, level: Array) -> Array:
        return self.a + np.searchsorted(-self._after, -level)

    def _munp(self, order: int) -> float:
        return float(self._on @ np.arange(self.a, self.b + 1.0) ** order)


def frozen(law: Law) -> Any:
    possible = [call for call in range(law.first, law.last + 1) if law.pmf(call).enclosure().high > 0]
    calls = range(possible[0], possible[-1] + 1)
    on, by, after = (np.array([float(chance(call)) for call in calls]) for chance in (law.pmf, law.cdf, law.sf))
    return TabulatedLength(on, by, after, a=calls[0], b=calls[-1], name="calls")()
