"""Writes folded notation out, so that the formula that is evaluated is the one that is shown."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import Any

import sympy
from sympy import Add, Mul, Piecewise, Sum, Symbol, Tuple
from sympy.core.function import AppliedUndef

from ..forms.symbols import Expr
from .notation import (
    AllBands,
    Bracket,
    EachBand,
    Folded,
    Gathered,
    OverCounts,
    Times,
    e_c,
    o_c,
    s_c,
    x,
    x_c,
    x_total,
    y,
    y_c,
)

Values = Mapping[Expr, Any]  # a number for a symbol, or a tuple with one for each band
Rows = Sequence[tuple[Any, Values]]  # a gathered sum: each weight, with the values that go with it


class Unfolder:
    def __init__(self, constants: Mapping[Expr, int]) -> None:
        self._constants = constants
        self.tables: dict[Expr, Rows] = {}
        self.by_band: dict[Expr, Sequence[Any]] = {x_c: (), y_c: ()}
        self.vectors: dict[Expr, Sequence[int]] = {}  # lists of counts that have a name
        self._in_band = cache(self._band_term)

    def set_bands(self, sizes: Sequence[Expr], out: Sequence[int]) -> None:
        """The bands' sizes, and how many balls of each are out already."""
        counts, later = ([Symbol(f"{name}_{band}", integer=True) for band in range(1, len(sizes) + 1)] for name in "xy")
        self.by_band = {x_c: counts, y_c: later, s_c: sizes, o_c: out}

    @property
    def bands(self) -> range:
        return range(len(self.by_band[x_c]))

    def __call__(self, expr: Expr, values: Values | None = None, band: int | None = None) -> Expr:
        """`band` is the value of c, counted from 0."""
        values = values or {}
        if expr.is_Atom:
            return self._atom(expr, values, band)
        if isinstance(expr, AppliedUndef):
            return expr.func(*(each for argument in expr.args for each in self._spread(argument, values, band)))
        if isinstance(bracket := expr.args[0] if isinstance(expr, Times) else expr, Bracket):
            rest = Times(*expr.args[1:])
            return Piecewise((self(rest, values, band), self(bracket.args[0], values, band)), (0, True))
        if isinstance(expr, EachBand | AllBands):
            return (Add if isinstance(expr, EachBand) else Mul)(*self._for_each_band(expr.args[0], values))
        if isinstance(expr, Gathered):
            *_, term, table = expr.args
            rows = [(weight, {**values, **row}) for weight, row in self.tables[table]]
            if isinstance(term, AllBands):
                return _sum_of_products(
                    tuple((weight, *self._for_each_band(term.args[0], row)) for weight, row in rows)
                )
            return Add(*(sympy.S(weight) * self(term, row, band) for weight, row in rows))
        if isinstance(expr, OverCounts):
            ranges = map(Tuple, *(self.by_band[each] for each in (x_c, o_c, s_c)))
            return OverCounts(*(self(each, values) for each in expr.args), Tuple(*ranges))
        if isinstance(expr, Sum) and expr.has(AllBands):
            [(index, low, high)] = expr.limits
            indices = range(low, high.subs(self._constants) + 1)
            return Add(*(self(expr.function, {**values, index: each, high: indices[-1]}) for each in indices))
        if not expr.has(Folded, x, y, x_total, *values, *self.by_band, *self.vectors):
            return expr
        return (Mul if isinstance(expr, Times) else expr.func)(*(self(each, values, band) for each in expr.args))

    def _for_each_band(self, term: Expr, values: Values) -> list[Expr]:
        return [self._in_band(term, band, *_in_band(values, band)) for band in self.bands]

    def _atom(self, atom: Expr, values: Values, band: int | None) -> Expr:
        if atom in values:
            return sympy.S(values[atom])
        if atom in self.by_band and band is not None:
            return sympy.S(self.by_band[atom][band])
        return Add(*self.by_band[x_c]) if atom == x_total else atom

    def _band_term(self, term: Expr, band: int, *values: tuple[Expr, int]) -> Expr:
        return self(term, dict(values), band)

    def _spread(self, argument: Expr, values: Values, band: int | None) -> list[Expr]:
        """A vector becomes an argument for each band."""
        if argument in self.vectors:
            return list(map(sympy.S, self.vectors[argument]))
        if not argument.has(x, y):
            return [self(argument, values, band)]
        counts, later = self.by_band[x_c], self.by_band[y_c]
        return [argument.xreplace({x: counts[b], y: later[b], e_c: int(b == band)}) for b in self.bands]


@lru_cache(maxsize=8)
def _sum_of_products(products: tuple[tuple[Any, ...], ...]) -> Expr:
    """Sympy takes seconds to sort a real card's thousands of terms, and every question about its hall has the same."""
    return Add(*(Mul(*factors) for factors in products))


def _in_band(values: Values, band: int) -> list[tuple[Expr, int]]:
    return [(symbol, value[band] if isinstance(value, tuple) else value) for symbol, value in values.items()]


def with_plain_sums(expr: Expr) -> Expr:
    """An unfolded formula in sympy's own terms. The last count is whatever the others leave of the total."""

    def plain(term: Expr, total: Expr, ranges: Expr) -> Expr:
        *free, (last, _, _) = ranges
        term = term.xreplace({last: total - Add(*(each[0] for each in free))})
        return Sum(term, *reversed(free)) if free else term

    return expr.replace(OverCounts, plain) if expr.has(OverCounts) else expr
