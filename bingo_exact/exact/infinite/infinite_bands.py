"""A race as the numbers in each band grow without limit: cells are then marked at independent, uniform times."""

from collections import Counter
from functools import cached_property
from typing import Any

from ...arithmetic.precision import Number, Precision
from ...errors import LimitError, option
from ...model.hall import Hall
from ..card.chances import fresh_card
from ..terms import Rise
from ..timeline import Sum, Timeline

MAX_DEGREE = 25_000


class InfiniteBands(Timeline):
    """Such a game has no calls to count. Each of its endings is an integral over p, the share of balls called."""

    def __init__(self, hall: Hall) -> None:
        super().__init__(hall)
        self._card = fresh_card(hall)
        if hall.cards > (most := MAX_DEGREE // len(self._card.cells)):
            raise LimitError(f"with {option('numbers', 'inf')} a race can have at most {most:,} cards, or inf")

    @property
    def last(self) -> int:  # type: ignore[override]
        return self.hall.game.balls  # which raises, and says why

    def _above(self, t: int, precision: Precision) -> Number:
        return self.last

    def ending(self, wanted: Sum, call: int, precision: Precision) -> Number:
        return self.last

    @cached_property
    def _one_card_ends(self) -> dict[str, Number]:
        """For each gain, the chance that a given card ends the game so: ∫ gain(p) · live(p)^(n-1) dp."""
        from flint import fmpq_poly, fmpz_poly

        p = fmpz_poly([0, 1])

        def polynomial(counts: list[int]) -> Any:
            return sum(ways * p**k * (1 - p) ** (len(counts) - 1 - k) for k, ways in enumerate(counts))

        others = (1 - polynomial(self._card.wins)) ** (int(self.hall.cards) - 1)
        gains = self._card.race_pivots.items()
        return {name: fmpq_poly(polynomial(counts) * others).integral()(1) for name, counts in gains}

    def endings(self, wanted: Sum, most: int | float, precision: Precision) -> Number:
        """No two cards finish together, so only the part of the formula that is linear in the gains is left."""
        rates: Counter[str] = Counter()
        for term in wanted.formula.terms:
            gaining = term.factors[0]  # the others are powers of the chance not to have won
            if gaining.cards > 1 and not isinstance(gaining, Rise):
                continue
            rates.update(dict.fromkeys(gaining.vital.names, term.multiple * int(gaining.cards)))
        return sum(rate * self._one_card_ends[name] for name, rate in rates.items() if rate)
