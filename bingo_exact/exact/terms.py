"""The notation of `hall_sums`: a card's chances, their powers, and sums of products of those.

A formula is data, so that one statement of it serves fractions, doubles and intervals alike.
"""

import math
import operator
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from functools import cached_property, reduce
from itertools import product
from math import comb, prod
from typing import Any, ClassVar, NamedTuple

import numpy as np

from ..arithmetic.arrays import Array
from ..arithmetic.precision import ratio
from . import bounds

DEALT, KNOWN = "dealt", "known"  # the groups of cards: dealt at random, and printed. The printed ones act as one card
NEXT, LAST = "next", "last"  # as groups: a dealt card's chance to be completed by the next ball, or by the last one

Part = tuple[str, str]  # a group, and one of the things that can become of its card
Values = Callable[["Chance"], Any]


class Over(Enum):
    """The cases that a formula is summed over, each with the parts that a card's chance of 1 is split into."""

    STATES = auto()  # won, live
    STEPS = auto()  # won before the ball, live after it, gain: completed by it
    RACE_STEPS = auto()  # the same, with the gain split into first, second and both
    SHARED_STEPS = auto()  # the same, with the printed cards' gain split by how many of them are completed


def power(base: Any, exponent: int | float) -> Any:
    """base^exponent for a chance. With infinitely many cards, only what is certain of one happens to all."""
    return int(base == 1) if exponent == math.inf else base**exponent


@dataclass(frozen=True)
class Chance:
    """The chance that one card of a group is in any of some parts."""

    names: tuple[str, ...]
    group: str = DEALT

    def __add__(self, other: "Chance") -> "Chance":
        return Chance(self.names + other.names, self.group)

    def __pow__(self, cards: int | float) -> "Formula":
        """So many cards all are."""
        return Formula.of(Power(self, cards)) if cards else Formula.of()

    def of(self, group: str) -> "Chance":
        return Chance(self.names, group)

    def among(self, parts: Mapping[Part, Any]) -> Any:
        """Its value, given every part's: numbers, or arrays with an entry for each case."""
        return reduce(operator.add, (self._part(name, parts) for name in self.names))

    def _part(self, name: str, parts: Mapping[Part, Any]) -> Any:
        if name not in _RANKS:
            return parts[self.group, name]
        return _RANKS[name](parts[self.group, "first"], parts[self.group, "second"])

    def complement(self, parts: Iterable[Part]) -> "Chance":
        names = [name for group, name in parts if group == self.group]
        if _RANKS.keys() & self.names:
            names = [*_RANKS, *(name for name in names if name not in ("first", "second"))]
        return Chance(tuple(name for name in names if name not in self.names), self.group)

    @property
    def parts(self) -> set[Part]:
        """The parts that its value is made from."""
        sources = (("first", "second") if name in _RANKS else (name,) for name in self.names)
        return {(self.group, name) for names in sources for name in names}


_RANKS: dict[str, Callable[[Any, Any], Any]] = {"rarer": np.minimum, "commoner": np.maximum}  # of first and second


@dataclass(frozen=True)
class Power:
    """whole^cards: every card is within `whole`."""

    whole: Chance
    cards: int | float

    is_raised: ClassVar[bool] = True  # whether whole^cards is a factor of it, beside its portion
    powers: ClassVar[int] = 1  # about how many it costs

    @property
    def vital(self) -> Chance:
        """The factor is 0 just when this chance is."""
        return self.whole

    @property
    def differences(self) -> int:
        """How many times `at` subtracts nearly equal numbers."""
        return 0

    def at(self, value: Values) -> Any:
        return power(value(self.whole), self.cards)

    def portion(self, value: Values) -> Array | None:
        """In doubles, the factor over whole^cards, which lies between 0 and 1; None if it is 1."""
        return None

    def portion_error(self, chance_error: float) -> float:
        return 0


@dataclass(frozen=True)
class Rise(Power):
    """(base + gain)^cards - base^cards: every card is within base or gain, and some card within gain."""

    base: Chance
    gain: Chance

    powers = 3

    @property
    def vital(self) -> Chance:
        return self.gain

    @property
    def differences(self) -> int:
        return 1

    def at(self, value: Values) -> Any:
        return power(value(self.whole), self.cards) - power(value(self.base), self.cards)

    def portion(self, value: Values) -> Array:
        return _some_gain(value(self.base), value(self.gain), self.cards)

    def portion_error(self, chance_error: float) -> float:
        return bounds.of_portion(chance_error)


@dataclass(frozen=True)
class Weight(Power):
    """One card's chance, of which the complement is not known. It is all portion."""

    is_raised, powers = False, 0

    def portion(self, value: Values) -> Array:
        return value(self.whole)

    def portion_error(self, chance_error: float) -> float:
        return chance_error


def _some_gain(base: Array, gain: Array, cards: int | float) -> Array:
    """1 - (base / (base + gain))^cards."""
    return -np.expm1(-float(cards) * np.log1p(np.fmax(gain / base, 0)))  # fmax reads 0/0 as 0


@dataclass(frozen=True)
class Share(Power):
    """Σ_k C(n, k) gain^k base^(n-k) · j / (j + k): the part of a prize that j winners get beside n other cards.

    Call it S(j, n). Then S(0, n) = base^n, and S(j, n) = j ((base + gain)^(n+1) - S(j - 1, n + 1)) / ((n + 1) gain).
    """

    base: Chance
    gain: Chance
    winners: int

    powers = 6

    @property
    def differences(self) -> int:
        return self.winners

    def at(self, value: Values) -> Any:
        return np.frompyfunc(self._one_case, 2, 1)(value(self.base), value(self.gain))

    def _one_case(self, base: Any, gain: Any) -> Any:
        n = int(self.cards) + self.winners
        if gain == 0:
            return base ** int(self.cards)
        share = base**n
        for j in range(1, self.winners + 1):
            share = ratio(j * ((base + gain) ** n - share), n * gain)
            n -= 1
        return share

    def portion(self, value: Values) -> Array:
        """The recurrence is stable where many others are expected to win. Elsewhere it is run down from a high j."""
        base, gain, n = value(self.base), value(self.gain), int(self.cards)
        q = np.fmax(gain / (base + gain), 0)
        portion = _some_gain(base, gain, n + self.winners) / ((n + self.winners) * q)
        for j in range(2, self.winners + 1):
            portion = j * (1 - portion) / ((n + self.winners - j + 1) * q)
        unstable = np.flatnonzero((n + 1) * q < 2 * self.winners if self.winners > 1 else q == 0)
        small, series = q[unstable], np.ones(len(unstable))
        for i in range(min(n, bounds.share_terms(self.winners)) if self.winners > 1 else 0, 0, -1):
            series = 1 - (n - i + 1) / (self.winners + i) * small * series
        portion[unstable] = series
        return portion

    def portion_error(self, chance_error: float) -> float:
        return bounds.of_share(self.winners, chance_error)


def share(winners: int, base: Chance, gain: Chance, cards: int) -> "Formula":
    return Formula.of(Share(base + gain, cards, base, gain, winners)) if cards else Formula.of()


def rise(base: Chance, gain: Chance, cards: int | float) -> "Formula":
    return Formula.of(Rise(base + gain, cards, base, gain)) if cards else Formula(())


class Term(NamedTuple):
    """multiple · C(n, k) · Π factors. The binomial stays apart, as it may have 10^12 digits."""

    factors: tuple[Power, ...]
    multiple: int = 1
    choose: tuple[int, int] = (0, 0)

    def product(self, value: Values) -> Any:
        return prod(factor.at(value) for factor in self.factors)


@dataclass(frozen=True)
class Formula:
    terms: tuple[Term, ...]

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(self.terms)

    @cached_property
    def powers(self) -> int:
        return sum(factor.powers for term in self.terms for factor in term.factors)

    @cached_property
    def has_share(self) -> bool:
        return any(isinstance(factor, Share) for term in self.terms for factor in term.factors)

    @cached_property
    def weight(self) -> Weight | None:
        """The one card's chance by which it is weighed, if any."""
        return next((factor for term in self.terms for factor in term.factors if isinstance(factor, Weight)), None)

    def __reduce__(self) -> tuple[Any, ...]:
        return Formula, (self.terms,)  # without the hash, which differs in another process

    @classmethod
    def of(cls, *factors: Power) -> "Formula":
        return cls((Term(factors),))

    def __add__(self, other: "Formula") -> "Formula":
        return Formula(self.terms + other.terms)

    def __sub__(self, other: "Formula") -> "Formula":
        return self + -1 * other

    def __rmul__(self, multiple: int) -> "Formula":
        return Formula(tuple(term._replace(multiple=term.multiple * multiple) for term in self.terms))

    def __mul__(self, other: "Formula | int") -> "Formula":
        if isinstance(other, int):
            return other * self
        if any(each.choose[1] for each in self.terms) and any(each.choose[1] for each in other.terms):
            raise ValueError("a term can hold only one binomial; multiply by the other's value")
        pairs = product(self.terms, other.terms)
        return Formula(
            tuple(Term(a.factors + b.factors, a.multiple * b.multiple, max(a.choose, b.choose)) for a, b in pairs)
        )

    def at(self, parts: Mapping[Part, Fraction]) -> Fraction:
        """Its value in one case, in plain fractions."""
        values = (t.multiple * comb(*t.choose) * t.product(lambda chance: chance.among(parts)) for t in self.terms)
        return sum(values, Fraction(0))


def choose(n: int, k: int) -> Formula:
    return Formula((Term((), choose=(n, k) if k else (0, 0)),) if k <= n else ())
