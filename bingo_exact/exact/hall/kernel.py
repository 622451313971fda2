"""Sums a formula over the cases of one call: Σ weight × powers. Every answer about a dealt hall comes from this sum.

In doubles the sum comes with an error bound, and long doubles give a few more digits in the same way. For yet more
digits, the doubles pick out the cases that matter. Those are counted exactly, and summed in FLINT's intervals. For a
fraction, every case is counted and summed in integers.

>>> halves = Cases(np.ones(1), {(DEALT, "live"): np.array([0.5]), (DEALT, "won"): np.array([0.5])}, 0, None)
>>> total(Chance(("live",)) ** 3, halves, DOUBLES).holds(0.125)
True
"""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import reduce
from math import prod
from typing import Any, NamedTuple

import numpy as np

from ...arithmetic.arrays import Array
from ...arithmetic.flint_intervals import as_interval, binomial, working_to
from ...arithmetic.interval import Interval
from ...arithmetic.precision import DOUBLES, LONG_DOUBLES, Number, Precision
from ...progress import advance
from .. import bounds, cost
from ..terms import DEALT, Chance, Formula, Part, Power, Share, Term


def _has_wide() -> bool:
    """Whether long doubles have 64 bits and more range, and their functions do too.

    A pair of doubles rounds otherwise, and some C libraries pass a long double's logarithm through a double.
    """
    kind, one, tiny = np.finfo(np.longdouble), np.longdouble(1), 2.0**-60
    functions = (np.log, np.log1p, np.exp, np.expm1)
    return kind.nmant >= 63 and kind.nexp > 11 and all(each(one + tiny) > each(one) for each in functions)


HAS_LONG_DOUBLES = _has_wide()
LONG_DOUBLE_FINENESS = 2.0**-11  # 64 bits against 53. Finer ones gain nothing, as they pass through pairs of doubles
FLOOR = -700.0  # e^-700 is nothing beside the least weight times portion, about 10^-282, and underflow is slow
_LOW_POWER = 100  # up to which a power may be worked out in integers, when only some digits of it are wanted


class Counted(NamedTuple):
    """Some cases in whole numbers."""

    weights: Array
    out_of: int
    parts: Mapping[Part, Array]
    deals: Mapping[str, int]  # what each group's parts are out of


@dataclass
class Cases:
    weights: Array  # they add up to at most 1
    parts: Mapping[Part, Array]  # each part of a card's chance, in each case
    error: float  # the relative error of all these, were they doubles
    counted: Callable[[Array, set[Part]], Counted]  # some parts of the cases with these indices, exactly
    logs: dict[Chance, Array] = field(default_factory=dict)  # those that `log` has worked out

    @property
    def fineness(self) -> float:
        """Its rounding unit over a double's. Every bound is in proportion to that unit."""
        return 1.0 if self.weights.dtype == float else LONG_DOUBLE_FINENESS

    def serve(self, precision: Precision) -> bool:
        """Whether these floats are fine enough for a precision."""
        return precision == DOUBLES or (precision == LONG_DOUBLES and self.fineness < 1)

    def value(self, chance: Chance) -> Array:
        return chance.among(self.parts)

    def log(self, chance: Chance) -> Array:
        """The logarithm, with a small relative error even near 1, because the complement is known separately."""
        if chance not in self.logs:
            rest = chance.complement(self.parts)
            odds_against = self.value(rest) / self.value(chance) if rest.names else np.zeros_like(self.weights)
            self.logs[chance] = -np.log1p(odds_against)
        return self.logs[chance]


class InFloats(NamedTuple):
    """A term in every case, as weight · e^log, which neither underflows nor cancels."""

    weights: Array
    logs: Array
    portion_error: float


@np.errstate(divide="ignore", invalid="ignore")
def in_floats(term: Term, cases: Cases) -> InFloats:
    weights, portion_error = cases.weights, 0.0
    logs = reduce(
        np.add, (float(factor.cards) * cases.log(factor.whole) for factor in term.factors if factor.is_raised)
    )
    for factor in term.factors:
        if (portion := factor.portion(cases.value)) is not None:
            weights = weights * portion
            logs[portion == 0] = -np.inf
            portion_error += factor.portion_error(cases.error)
    return InFloats(weights, logs, portion_error)


def over_largest(terms: InFloats) -> tuple[Array, Any]:
    """weights · e^(logs - top), and top, the largest logarithm. To save a large hall's time, `logs` is overwritten."""
    shifted, top = terms.logs, terms.logs.max(initial=-np.inf)
    if top > -math.inf:
        shifted -= top
        np.maximum(shifted, FLOOR, out=shifted)
        np.exp(shifted, out=shifted)
        shifted *= terms.weights
    return shifted, top


def add_up(terms: Array) -> Any:
    for _ in range(2):
        if len(terms) > 2 * bounds.BLOCK:
            terms = np.add.reduceat(terms, np.arange(0, len(terms), bounds.BLOCK))
    if terms.dtype == float:
        return math.fsum(terms.tolist())
    heads = terms.astype(float)  # with their tails, these are the long doubles exactly, or to far less than a unit
    halves = [*heads.tolist(), *(terms - heads).astype(float).tolist()]
    return np.longdouble(head := math.fsum(halves)) + math.fsum([*halves, -head])


def _quick(term: Term, cases: Cases) -> Number:
    terms = in_floats(term, cases)
    shifted, top = over_largest(terms)
    if top == -math.inf:
        return 0
    log_sum = top + np.log(add_up(shifted))
    return Interval.exp(log_sum, cases.fineness * bounds.of_log_sum(float(log_sum), cases.error, terms.portion_error))


def screen(term: Term, cases: Cases, precision: Precision) -> tuple[Array, Number]:
    """The cases that matter at this precision, and an interval for the sum over the others."""
    terms = in_floats(term, cases)
    positive = np.flatnonzero(terms.logs > -np.inf)
    if precision.exact or not len(positive):
        return positive, 0
    logs = terms.logs[positive] + np.log(terms.weights[positive])
    negligible = float(logs.max()) - precision.digits * math.log(10) - math.log(len(logs))
    cut = negligible - 2 * bounds.of_log_sum(negligible, cases.error, terms.portion_error)
    keep = positive[logs >= cut]
    each = Interval.exp(cut, bounds.of_log_sum(cut, cases.error, terms.portion_error))
    return keep, Interval(Decimal(0), (each * (len(positive) - len(keep))).high)


def _gathered(term: Term, counted: Counted) -> tuple[Term, Counted]:
    """Many steps lead to one state. Gather the cases that share the highest power, so that it is worked out once."""
    *others, highest = sorted(term.factors, key=lambda factor: factor.cards)
    if any(type(factor) is not Power for factor in term.factors) or not others or others[-1].cards > _LOW_POWER:
        return term, counted
    weights = counted.weights * Term(tuple(others)).product(lambda chance: chance.among(counted.parts))
    gathered: dict[int, int] = defaultdict(int)
    for base, weight in zip(highest.whole.among(counted.parts), weights):
        gathered[base] += weight
    out_of = prod((counted.deals[each.whole.group] ** int(each.cards) for each in others), start=counted.out_of)
    whole, deals = Chance(("whole",)), counted.deals[highest.whole.group]
    common = math.gcd(deals, *gathered)
    bases, sums = (np.array(list(each), object) for each in (gathered, gathered.values()))
    return Term((Power(whole, highest.cards),)), Counted(
        sums, out_of, {(DEALT, "whole"): bases // common}, {DEALT: deals // common}
    )


def _precise(term: Term, cases: Cases, precision: Precision) -> Number:
    from flint import arb, fmpq, fmpz

    keep, rest = screen(term, cases, precision)
    if not len(keep):
        return 0
    counted = cases.counted(keep, {part for factor in term.factors for part in factor.whole.parts})
    cards = sum(int(factor.cards) for factor in term.factors)
    deals = max(counted.deals[factor.whole.group] for factor in term.factors if factor.is_raised)
    cost.check_hall(seconds := cost.of_powers(len(keep), cards, deals, precision), precision)
    advance(seconds)
    term, counted = _gathered(term, counted)

    def summed(number: Callable[[int], Any]) -> tuple[Any, Any]:
        """The sum's numerator and denominator, in one kind of number."""
        products = term.product(lambda chance: np.frompyfunc(number, 1, 1)(chance.among(counted.parts)))
        scales = (number(counted.deals[factor.whole.group]) ** int(factor.cards) for factor in term.factors)
        return np.dot(products, counted.weights), prod(scales, start=counted.out_of)

    if precision.exact:
        divides = any(isinstance(factor, Share) for factor in term.factors)
        numerator, denominator = summed(fmpq if divides else fmpz)
        return fmpq(numerator) / denominator
    cancelled = deals.bit_length() * sum(factor.differences for factor in term.factors)
    with working_to(precision.bits + cards.bit_length() + len(keep).bit_length() + cancelled + 8):
        numerator, denominator = summed(arb)
        return as_interval(numerator / denominator, precision.digits) + rest


def scaled(term: Term, product: Number, precision: Precision) -> Number:
    """The product of a term's factors, times its coefficient."""
    coefficient = term.multiple * binomial(*term.choose, precision)
    return product if coefficient == 1 else product * coefficient


def total(formula: Formula, cases: Cases, precision: Precision) -> Number:
    """Σ weight · formula over the cases. Those in long doubles are for `LONG_DOUBLES`."""
    if cases.serve(precision):
        return sum(scaled(term, _quick(term, cases), precision) for term in formula.terms)
    return sum(scaled(term, _precise(term, cases, precision), precision) for term in formula.terms)
