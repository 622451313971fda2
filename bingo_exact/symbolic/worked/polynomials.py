"""Evaluates a long sum of products, each factor in one band's count, on whole arrays of counts."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import chain, product
from math import prod
from typing import Any

import sympy

from ..forms.symbols import Expr

_X = sympy.Dummy("x")  # stands for any band's count

Factors = frozenset[Expr]  # those of one term that depend on one band, written in _X
Coefficients = Mapping[tuple[Factors, ...], float]


def _with_constant_apart(term: Expr) -> tuple[Expr, ...]:
    """Multiplies out a product such as (1 - a)(1 - b), whose 1 would swallow the digits of the rest."""
    factors = sympy.Mul.make_args(term)
    if all(factor.is_Add and factor.as_coeff_Add()[0] for factor in factors):
        return tuple(sympy.Mul(*choice) for choice in product(*(factor.args for factor in factors)))
    return (term,)


class Polynomial:
    def __init__(self, body: Expr, counts: Sequence[Expr], constant: Callable[[Expr], Any]) -> None:
        """`constant` gives the exact value of an expression that is free of the counts."""

        @cache
        def placed(factor: Expr) -> tuple[int | None, Any]:
            band = next((band for band, x in enumerate(counts) if factor.has(x)), None)
            return band, constant(factor) if band is None else factor.xreplace({counts[band]: _X})

        exact: dict[tuple[Factors, ...], Fraction] = defaultdict(Fraction)
        for term in chain.from_iterable(map(_with_constant_apart, sympy.Add.make_args(body))):
            coefficient, by_band = Fraction(1), [set[Expr]() for _ in counts]
            for band, factor in map(placed, sympy.Mul.make_args(term)):
                if band is None:
                    coefficient *= factor
                else:
                    by_band[band].add(factor)
            exact[tuple(map(frozenset, by_band))] += coefficient
        self.constant = exact.pop((frozenset(),) * len(counts), Fraction(0))
        self._coefficients = {key: float(coefficient) for key, coefficient in exact.items()}
        self._plans = cache(self._plan)

    def is_symmetric(self, a: int, b: int) -> bool:
        def swapped(key: tuple[Factors, ...]) -> tuple[Factors, ...]:
            return tuple(key[b] if band == a else key[a] if band == b else own for band, own in enumerate(key))

        return all(self._coefficients.get(swapped(key)) == value for key, value in self._coefficients.items())

    def _plan(self, order: tuple[int, ...]) -> tuple[list[float], list[list[list[tuple[Factors, int]]]]]:
        """Horner's rule a band at a time, with equal inner sums worked out once.

        It gives the innermost values; then for each band its sums, each a list of (factors, index of an inner value).
        """
        values = list(dict.fromkeys(self._coefficients.values()))
        indices = {value: index for index, value in enumerate(values)}
        pending = {tuple(key[band] for band in order): indices[value] for key, value in self._coefficients.items()}
        levels = []
        for _ in order:
            sums = defaultdict(list)
            for key, inner in pending.items():
                sums[key[1:]].append((key[0], inner))
            distinct: dict[frozenset[tuple[Factors, int]], tuple[int, list[tuple[Factors, int]]]] = {}
            pending = {key: distinct.setdefault(frozenset(own), (len(distinct), own))[0] for key, own in sums.items()}
            levels.append([own for _, own in distinct.values()])
        return values, levels

    def without_constant(self, counts: Sequence[Any], order: tuple[int, ...], value: Callable[[Expr, Any], Any]) -> Any:
        """Its value less its constant term, summing the bands in this order. `value` evaluates a factor in a scope."""
        values, levels = self._plans(order)
        for band, sums in zip(order, levels):
            used = {factors for own in sums for factors, _ in own}
            arrays = {factors: prod(value(factor, {_X: counts[band]}) for factor in factors) for factors in used}
            values = [sum(arrays[factors] * values[inner] for factors, inner in own) for own in sums]
        return values[0] if values else 0.0
