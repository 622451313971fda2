"""Puts numbers into formulas: exactly where that stays small, otherwise with mpmath."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from typing import Any

import mpmath
import sympy
from sympy.core.function import AppliedUndef

from ...arithmetic.precision import GLOBAL_PRECISION
from ...errors import BingoError, LimitError, pointer
from ..forms.symbols import Expr, z
from .notation import Coefficient, OverCounts, Power

_EXACT_BITS = 4000  # a larger power is left to mpmath

Scope = Mapping[Any, Any]


def _binomial(top: int, bottom: int) -> int:
    if bottom < 0:
        return 0
    return math.comb(top, bottom) if top >= 0 else (-1) ** bottom * math.comb(bottom - top - 1, bottom)


def real(number: Any) -> Any:
    return mpmath.mpf(number.numerator) / number.denominator if isinstance(number, Fraction) else mpmath.mpf(number)


def _power(base: Any, power: Any) -> Any:
    if base == 0 and isinstance(base, int | Fraction) and power > 0:
        return 0
    if isinstance(base, int | Fraction) and isinstance(power, int):
        bits = max(base.numerator.bit_length(), base.denominator.bit_length()) - 1
        if power == -1 or bits * abs(power) <= _EXACT_BITS:
            return Fraction(base) ** power if power < 0 else base**power
    return real(base) ** (power if isinstance(power, int) else real(power))


_FUNCTIONS: dict[Any, Callable[..., Any]] = {
    sympy.Pow: _power,
    Power: _power,
    sympy.Max: max,
    sympy.Min: min,
    sympy.floor: math.floor,
    sympy.factorial: math.factorial,
    sympy.ff: lambda top, count: _binomial(top, count) * math.factorial(count),
    sympy.Add: lambda *terms: sum(terms),
    sympy.StrictGreaterThan: lambda a, b: a + -b > 0,
    sympy.StrictLessThan: lambda a, b: b + -a > 0,
    sympy.GreaterThan: lambda a, b: a + -b >= 0,
    sympy.LessThan: lambda a, b: b + -a >= 0,
    sympy.Eq: lambda a, b: a == b,
    sympy.Ne: lambda a, b: a != b,
    sympy.And: lambda *conditions: all(conditions),
    sympy.Or: lambda *conditions: any(conditions),
}


def _with_total(total: int, bounds: Sequence[tuple[int, int]]) -> Iterator[tuple[int, ...]]:
    """
    >>> list(_with_total(3, [(0, 2), (0, 2)]))
    [(1, 2), (2, 1)]
    """
    if not bounds:
        yield ()
        return
    (low, high), *rest = bounds
    least, most = (sum(each[end] for each in rest) for end in (0, 1))
    for first in range(max(low, total - most), min(high, total - least) + 1):
        yield from ((first, *others) for others in _with_total(total - first, rest))


class Evaluator:
    """Evaluates expressions whose named functions and symbols are given by `definitions`.

    sympy's own `doit` first looks for a closed form of every sum, and takes minutes over a hall's.
    """

    def __init__(
        self,
        definitions: Mapping[Any, Any],
        totals: Callable[[Expr], Sequence[Any]] | None = None,
        work: float = math.inf,
    ) -> None:
        """`totals` gives a term's sums over the band counts with each total. `work` limits the operations."""
        self._definitions, self._totals, self.work = definitions, totals, work
        self.known: dict[tuple[Any, ...], Any] = {}  # the value of each name, with its arguments

    def __call__(self, expr: Expr, scope: Scope) -> Any:
        self._spend(1)
        if expr.is_Rational:
            return expr.p if expr.q == 1 else Fraction(expr.p, expr.q)
        if expr.is_Symbol and expr in scope:
            return scope[expr]
        if expr.is_Symbol or isinstance(expr, AppliedUndef):
            return self._named(expr if expr.is_Symbol else expr.func, [self(arg, scope) for arg in expr.args])
        if expr.is_Mul:
            product = 1
            for factor in sorted(expr.args, key=lambda part: (part.is_Pow, part.is_Add)):  # a weight of 0 comes first
                if not (product := product * self(factor, scope)):
                    return 0
            return product
        if isinstance(expr, sympy.Sum):
            return self._sum(expr.function, expr.limits, scope)
        if isinstance(expr, OverCounts):
            return self._over_counts(expr, scope)
        if isinstance(expr, Coefficient):
            return self(self.polynomial(expr.args[0]).nth(self(expr.args[1], scope)), {})
        if isinstance(expr, sympy.binomial):
            top, bottom = (self(arg, scope) for arg in expr.args)
            self._spend(max(min(bottom, top - bottom), 0) // 4)
            return _binomial(top, bottom)
        if isinstance(expr, sympy.Piecewise):
            return next(self(value, scope) for value, test in expr.args if test is sympy.true or self(test, scope))
        if expr.func in _FUNCTIONS:
            return _FUNCTIONS[expr.func](*(self(arg, scope) for arg in expr.args))
        if expr.is_Float:
            return mpmath.mpf(expr._mpf_)
        free = {symbol: sympy.S(self(symbol, scope)) for symbol in expr.free_symbols}
        number = expr.subs(free).doit()
        return self(number, {}) if number.is_Rational else mpmath.mpf(number.evalf(mpmath.mp.dps))

    def _spend(self, operations: int) -> None:
        self.work -= operations
        if self.work < 0:
            raise LimitError("the formula has too many terms to evaluate")

    def states(self, over: Expr, scope: Scope) -> Iterator[dict[Any, int]]:
        """The band counts that a sum runs over."""
        _, total, ranges = over.args
        bounds = [(self(low, scope), self(high, scope)) for _, low, high in ranges]
        return (dict(zip((each[0] for each in ranges), counts)) for counts in _with_total(self(total, scope), bounds))

    def _over_counts(self, over: Expr, scope: Scope) -> Any:
        term, total, _ = over.args
        if self._totals:
            totals, balls = self._totals(term), self(total, scope)
            return totals[balls] if 0 <= balls < len(totals) else 0
        return sum(self(term, {**scope, **counts}) for counts in self.states(over, scope))

    def polynomial(self, expr: Expr) -> Any:
        """An expression in z, which may name other polynomials."""
        if (key := (sympy.Poly, expr)) not in self.known:
            numbers = {name: body for name, (_, body) in self._definitions.items() if isinstance(body, int)}
            named = {call: self._definitions[call.func][1] for call in expr.atoms(AppliedUndef)}
            base, power = expr.xreplace(named).xreplace(numbers).as_base_exp()
            self.known[key] = sympy.Poly(base.doit(), z) ** int(power)
        return self.known[key]

    def _named(self, name: Any, arguments: list[Any]) -> Any:
        if (key := (name, *arguments)) not in self.known:
            if name not in self._definitions:
                raise BingoError(f"the formula needs a value for {name}")
            parameters, body = self._definitions[name]
            self.known[key] = self(sympy.S(body), dict(zip(parameters, arguments)))
        return self.known[key]

    def _sum(self, term: Expr, limits: tuple[Any, ...], scope: Scope) -> Any:
        if not limits:
            return self(term, scope)
        index, low, high = limits[-1]
        values = range(self(low, scope), self(high, scope) + 1)
        if values.stop - values.start > self.work:
            self._spend(values.stop - values.start)  # which gives up before the first term
        return sum(self._sum(term, limits[:-1], {**scope, index: value}) for value in values)


@contextmanager
def working_digits(digits: int) -> Iterator[None]:
    """mpmath at a precision that no other thread can change."""
    with GLOBAL_PRECISION, mpmath.workdps(digits):
        yield


def settled(compute: Callable[[], Any], digits: int) -> Any:
    """A fraction if the computation stays exact; else its value once doubling the precision no longer moves it."""
    before = None
    for extra in (60, 120, 300, 1000):
        with working_digits(digits + extra):
            number = compute()
            if isinstance(number, int | Fraction):
                return number
            if mpmath.im(number):
                raise BingoError("the formula has no real value here")
            if before and abs(number - before) <= abs(number) / 10 ** (digits + 5):
                return number
            before = number
    raise LimitError("the formula cancels to more than 1,000 digits here" + pointer("; `odds` gives the number"))
