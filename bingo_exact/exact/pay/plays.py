"""The chance of being ahead after many plays, from the exact law of the total paid."""

import math
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from typing import Any

from ...arithmetic.flint_intervals import as_interval, working_to
from ...arithmetic.law import as_chance
from ...arithmetic.precision import Number, Precision
from ...arithmetic.value import Value
from ...errors import LimitError
from ...model.paytable import PayTable
from .pays import payouts

MAX_STEPS = 5_000_000
_MOST_EXACT_WORK = 2 * 10**11  # steps times bits


def _lowest_coefficients(ways: Mapping[int, int], power: int, last: int, number: Callable[[int], Any]) -> Iterator[Any]:
    """Those of (Σ ways[k] z^k)^power, up to z^last, by Miller's recurrence: n a₀ bₙ = Σ ((power + 1) k - n) aₖ bₙ₋ₖ.

    >>> list(_lowest_coefficients({0: 1, 2: 3}, power=2, last=4, number=Fraction)) == [1, 0, 6, 0, 9]
    True
    """
    others = [(k, number(count)) for k, count in sorted(ways.items()) if 0 < k <= last]
    recent = deque([number(ways[0]) ** power], maxlen=max((k for k, _ in others), default=1))
    yield recent[0]
    for n in range(1, last + 1):
        terms = (((power + 1) * k - n) * count * recent[-k] for k, count in others if k <= n)
        recent.append(sum(terms, number(0)) / (n * ways[0]))
        yield recent[-1]


class _Total:
    """The total of many plays, in the largest unit that fits, and less the least that they can pay."""

    def __init__(self, table: PayTable, plays: int) -> None:
        law, self.plays = payouts(table), plays
        least, most = min(law), max(law)
        unit = Fraction(math.gcd(*(int(100 * (amount - least)) for amount in law)) or 1, 100)
        self.out_of = math.lcm(*(chance.denominator for chance in law.values()))
        self.ways = {int((amount - least) / unit): int(chance * self.out_of) for amount, chance in law.items()}
        self.level = math.floor(plays * (table.bet - least) / unit)  # the greatest total that is not ahead
        self.certain = 1 if least > table.bet else 0 if most <= table.bet else None
        self.steps = (self.level + 1) * sum(k <= self.level for k in self.ways)

    def __call__(self, precision: Precision) -> Number:
        from flint import arb, fmpq, fmpz

        if precision.exact:
            if self.steps * self.plays * self.out_of.bit_length() > _MOST_EXACT_WORK:
                raise LimitError(f"the fraction for {self.plays:,} plays is too large to work out")
            behind = sum(_lowest_coefficients(self.ways, self.plays, self.level, fmpz))
            return 1 - fmpq(behind) / fmpz(self.out_of) ** self.plays
        digits = precision.digits + 30
        with working_to(Precision(digits).bits + self.steps.bit_length() + self.plays.bit_length()):
            behind = sum(_lowest_coefficients(self.ways, self.plays, self.level, arb))
            return as_interval(1 - behind / arb(self.out_of) ** self.plays, digits)


def chance_ahead(table: PayTable, plays: int) -> Value:
    """The chance that so many plays pay more than they cost."""
    total = _Total(table, plays)
    if total.certain is not None:
        return Value.of(total.certain)
    if total.steps > MAX_STEPS:
        most = plays * MAX_STEPS // total.steps
        raise LimitError(
            f"the total's law is too long for {plays:,} plays of this table; ask for about {most:,} or fewer"
        )
    return as_chance(total)
