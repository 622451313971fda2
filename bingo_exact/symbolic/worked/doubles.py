"""Evaluates a real hall's derivation in doubles, as its sums have millions of terms.

It has no proof behind it. Each formula is evaluated twice, the second time with its inner
values nudged by more than their rounding, and a result that this moves is not given.
"""

import math
import operator
from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import partial, reduce
from itertools import combinations_with_replacement
from math import comb, prod
from typing import Any

import mpmath
import numpy as np
import sympy
from sympy.core.function import AppliedUndef

from ...errors import LimitError
from ..forms.symbols import Expr
from ..language.evaluation import Evaluator, Scope, working_digits
from ..language.notation import A, x_c
from ..steps.hall import HallArgument
from .polynomials import Polynomial

AGREEMENT = 1e-9  # the relative error allowed for such a result
MAX_STATES = 5_000_000
_NUDGE, _TINY = 1e-13, 1e-100
_MOST_BINOMIAL = 1e200  # terms that underflow before such a factor is applied stay below _TINY


class _Grid:
    """Every state of a hall. Bands that its formulas treat alike share an axis, on which their counts are sorted."""

    def __init__(self, steps: HallArgument) -> None:
        self._steps, self._sizes, self._counts = steps, steps.hall.game.bands, steps.unfold.by_band[x_c]
        self.weights = steps.weights
        self._polynomials: dict[Expr, Polynomial] = {}
        if steps.hall.game.card_is_strip:
            raise LimitError("the formula has too many terms to evaluate")
        classes = sorted(self._alike_bands(), key=len, reverse=True)
        if prod(comb(self._sizes[bands[0]] + len(bands), len(bands)) for bands in classes) > MAX_STATES:
            raise LimitError("the formula has too many terms to evaluate")
        self.order = tuple(band for bands in classes for band in bands)
        self.scope: dict[Expr, Any] = {}
        self._orders: Any = 1  # how many states each stands for
        for axis, bands in enumerate(classes):
            states = list(combinations_with_replacement(range(self._sizes[bands[0]] + 1), len(bands)))
            orders = [math.factorial(len(bands)) / prod(map(math.factorial, Counter(x).values())) for x in states]
            shape = [-1] + [1] * axis
            self._orders = self._orders * np.reshape(orders, shape)
            self.scope |= {self._counts[band]: np.reshape(x, shape) for band, x in zip(bands, zip(*states))}
        self._tables: dict[tuple[Expr, float], list[Any]] = {}
        self._inner: dict[tuple[Expr, Expr], tuple[Fraction, Any]] = {}

    def _alike_bands(self) -> list[list[int]]:
        classes: list[list[int]] = []
        won = self._polynomial(self._steps.definitions[A][1])
        hall = self._steps.hall
        out = list(zip(*self.weights.values()))
        is_all_in_one = not hall.known and (
            not hall.against or hall.is_paradox
        )  # or other formulas may tell them apart
        for band, size in enumerate(self._sizes):
            alike = (
                c
                for c in classes
                if self._sizes[c[0]] == size and out[c[0]] == out[band] and won.is_symmetric(c[0], band)
            )
            if is_all_in_one and (home := next(alike, None)):
                home.append(band)
            else:
                classes.append([band])
        return classes

    def _polynomial(self, body: Expr) -> Polynomial:
        if body not in self._polynomials:
            exactly = Evaluator(self._steps.definitions)
            self._polynomials[body] = Polynomial(body, self._counts, lambda factor: exactly(factor, {}))
        return self._polynomials[body]

    def inner(self, call: Expr, definition: tuple[Any, Expr], value: "_OnArrays") -> tuple[Fraction, Any]:
        """A card's chance in every state, as its constant term and the rest."""
        (parameters, body), bands = definition, len(self._counts)
        if (call, body) not in self._inner:
            later = dict(zip(parameters[bands:], call.args[bands:]))  # a second state is written in the first
            polynomial = self._polynomial(body.xreplace(later))
            counts = [value(argument, self.scope) for argument in call.args[:bands]]
            self._inner[call, body] = polynomial.constant, polynomial.without_constant(counts, self.order, value)
        return self._inner[call, body]

    @np.errstate(all="ignore")
    def table(self, body: Expr, definitions: Mapping[Any, Any], nudge: float) -> list[Any]:
        """The sum of a function of the counts over the states with each total. One that cannot happen may give 0/0."""
        if (body, nudge) not in self._tables:
            totals, terms = np.broadcast_arrays(
                sum(self.scope.values()), _OnArrays(self, definitions, nudge)(body, self.scope)
            )
            sums = np.bincount(totals.ravel(), np.nan_to_num(terms * self._orders, posinf=0, neginf=0).ravel()).tolist()
            # Both parts of the nudge vary from call to call, so that they do not cancel in a difference.
            self._tables[body, nudge] = [
                mpmath.mpf(each * (1 + (-1) ** total * nudge) + _TINY * (1 + total) * bool(nudge))
                for total, each in enumerate(sums)
            ]
        return self._tables[body, nudge]


class _OnArrays:
    def __init__(self, grid: _Grid, definitions: Mapping[Any, Any], nudge: float) -> None:
        self._grid, self._definitions, self._nudge = grid, definitions, nudge
        self._weights: dict[Expr, Any] = {}

    def __call__(self, expr: Expr, scope: Scope) -> Any:
        if expr.is_Rational:
            return expr.p if expr.q == 1 else expr.p / expr.q
        if expr.is_Symbol:
            return scope[expr] if expr in scope else self._definitions[expr][1]
        if isinstance(expr, AppliedUndef):
            return self._named(expr, scope)
        if isinstance(expr, sympy.Sum):
            raise LimitError("the formula has too many terms to evaluate")
        if isinstance(expr, sympy.floor):  # sympy has already moved any whole number out of it
            [inner] = expr.args
            return (
                1 + np.floor(np.clip(self._less_one(inner, scope), -1, 0))
                if isinstance(inner, AppliedUndef)
                else np.floor(self(inner, scope))
            )
        if expr.is_Pow and expr.base.has(AppliedUndef) and not expr.exp.is_Integer:
            return self._high_power(expr.base, self(expr.exp, scope), scope)
        if expr.is_Add and (difference := self._difference(expr, scope)) is not None:
            return difference
        parts = [self(argument, scope) for argument in expr.args]
        if isinstance(expr, sympy.binomial):
            return _binomial(*parts)
        if expr.is_Pow:
            return np.float_power(*parts)
        return reduce(operator.add if expr.is_Add else operator.mul, sorted(parts, key=np.size))

    def _difference(self, expr: Expr, scope: Scope) -> Any:
        """A - A' or 1 - A^n, without losing what is small beside the 1s. None for any other sum."""
        if (power := 1 - expr).is_Pow and isinstance(power.base, AppliedUndef) and not power.exp.is_Integer:
            return -np.expm1(self(power.exp, scope) * self._log(power.base, scope))
        terms = expr.as_coefficients_dict()
        if not all(term == 1 or isinstance(term, AppliedUndef) for term in terms):
            return None
        parts = [(int(sign), *((1, 0) if term == 1 else self._parts(term))) for term, sign in terms.items()]
        return float(sum(sign * constant for sign, constant, _ in parts)) + sum(sign * rest for sign, _, rest in parts)

    def _named(self, call: Expr, scope: Scope) -> Any:
        if call.func in self._grid.weights:
            if call not in self._weights:
                self._weights[call] = self(self._definitions[call.func][1], scope)
            return self._weights[call]
        constant, rest = self._parts(call)
        return np.clip(float(constant) + rest, 0, 1)

    def _parts(self, call: Expr) -> tuple[Fraction, Any]:
        if not call.free_symbols:  # the chance in one given state
            return Fraction(Evaluator(self._definitions)(call, {})), 0.0
        constant, rest = self._grid.inner(call, self._definitions[call.func], self)
        shifted = any(argument.is_Add for argument in call.args)  # nudged further, so that differences move too
        return constant, rest * (1 - self._nudge * (1 + shifted)) if self._nudge else rest

    def _less_one(self, chance: Expr, scope: Scope) -> Any:
        """chance - 1, without losing what is small beside the 1."""
        if not isinstance(chance, AppliedUndef):
            return self(chance - 1, scope)
        constant, rest = self._parts(chance)
        return float(constant - 1) + rest

    def _high_power(self, chance: Expr, power: int, scope: Scope) -> Any:
        return np.exp(power * self._log(chance, scope)) if power else 1.0

    def _log(self, chance: Expr, scope: Scope) -> Any:
        return np.log1p(np.clip(self._less_one(chance, scope), -1, 0))


def _binomial(top: Any, bottom: Any) -> Any:
    """At most one of the two is an array."""
    if not np.ndim(top) and not np.ndim(bottom):
        if (ways := comb(top, bottom)) > _MOST_BINOMIAL:
            raise LimitError("the formula is past the range of doubles")
        return float(ways)
    varying = top if np.ndim(top) else bottom
    least, values = varying.min(), range(varying.min(), varying.max() + 1)
    pairs = [(value, bottom) if np.ndim(top) else (top, value) for value in values]
    return np.array([float(comb(*pair)) if min(pair) >= 0 else 0.0 for pair in pairs])[varying - least]


class InDoubles:
    """Evaluates derivations about one hall, sharing what they have in common."""

    def __init__(self) -> None:
        self._grid: _Grid | None = None

    def __call__(self, steps: HallArgument, expr: Expr = None) -> Any:
        """An expression in the argument's names, or its result; None if doubles cannot give it to `AGREEMENT`."""
        grid = self._grid = self._grid or _Grid(steps)
        results = []
        for nudge in (0, _NUDGE):
            totals = partial(grid.table, definitions=steps.definitions, nudge=nudge)
            with working_digits(30):
                results.append(Evaluator(steps.definitions, totals)(steps.result if expr is None else expr, {}))
        plain, nudged = results
        return plain if abs(nudged - plain) <= AGREEMENT / 2 * abs(plain) else None
