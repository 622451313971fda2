"""The notation that derivations are written in: one meaning for each symbol, and sums that stay folded."""

from string import Formatter
from typing import Any

import sympy
from sympy import Function, Symbol, binomial, symbols

from ..forms.symbols import Expr, N, T, d, i, k, m, n, s, t, z

# The band counts x, and y at a later call, are vectors. A symbol that ends in c has a value for each band c.
x, y, c, x_c, y_c, s_c, e_c, o_c, j_c, i_c = symbols("x y c x_c y_c s_c e_c o_c j_c i_c", integer=True)
x_total = Symbol("|x|", integer=True)
j, u_j, v, h, J, K = symbols("j u_j v h J K", integer=True)
H = Symbol("H", integer=True)  # one shape, where J is a set of them
L, u = symbols("L u")  # a ticket's layout, and its chance
P, Q, R, V, W, mu, sigma = symbols("P Q R V W mu sigma")
A, S, p, w = map(Function, "ASpw")

_NAMED = {
    str(each): each
    for each in (N, T, d, i, k, m, n, s, t, z, x, y, c, x_c, y_c, s_c, o_c, j_c, i_c, j, u_j, v, h, J, K)
}

Sentence = tuple[Any, ...]  # text, and the expressions that are set in it


def sentence(template: str, **parts: Any) -> Sentence:
    """Text with its mathematics kept apart. The symbols above need not be passed, and a part may be a sentence.

    >>> sentence("By call {t}, {count} have won.", count=3)
    ('By call ', t, ', ', '3', ' have won.')
    """
    pieces: list[Any] = []
    for text, name, _, _ in Formatter().parse(template):
        part = (_NAMED | parts)[name] if name else ()
        pieces += [text, *(part if isinstance(part, tuple) else [part if isinstance(part, sympy.Basic) else str(part)])]
    return tuple(piece for piece in pieces if not isinstance(piece, str) or piece)


class Folded(sympy.Expr):
    """Notation that `unfolding` turns into plain sympy."""

    is_commutative = True


class Times(Folded):
    """A product whose factors stay in the order in which they are explained."""

    def __new__(cls, *factors: Any) -> Expr:
        kept = [factor for factor in map(sympy.S, factors) if factor != 1]
        if 0 in kept:
            return sympy.S.Zero
        return super().__new__(cls, *kept) if len(kept) > 1 else sympy.Mul(*kept)


class Bracket(Folded):
    """Iverson's bracket: 1 if its condition holds, and else 0. Where it is 0, what it multiplies need not exist."""

    def __new__(cls, condition: Any) -> Expr:
        return sympy.S(int(bool(condition))) if condition in (True, False) else super().__new__(cls, condition)


def either(condition: Any, if_so: Expr, if_not: Expr) -> Expr:
    return Times(Bracket(condition), if_so) + Times(Bracket(sympy.Not(condition)), if_not)


class EachBand(Folded):
    """Σ over the bands c."""


class AllBands(Folded):
    """Π over the bands c."""


class OverCounts(Folded):
    """(term, total): Σ over the band counts x with this total. Unfolded, it has each count's range as well."""


class Gathered(Folded):
    """(index, weight, term, table): Σ weight · term over the index, which is worked out with equal terms gathered.

    The table's rows each hold the sum of those terms' weights, and the values of the term's symbols.
    """


class Coefficient(Folded):
    """(polynomial, power): the coefficient of that power of z."""


def marked(called: Expr, size: Expr, cells: Expr) -> Expr:
    """The chance that so many given cells are all marked, when some of their balls have been called."""
    return binomial(called, cells) / binomial(size, cells)


def sign(*sets: Expr, plus: int = 0) -> Expr:
    """(-1) to the number of shapes in some sets."""
    return sympy.Pow(-1, sympy.Add(*(Symbol(f"|{each}|") for each in sets), plus), evaluate=False)


class Power(sympy.Function):
    """A power that stays written as one, where sympy would multiply it out to thousands of digits.

    >>> Power(sympy.Rational(2, 3), 2), Power(sympy.Rational(2, 3), 10**9)
    (4/9, ((2/3)**1000000000))
    """

    _MOST_MULTIPLIED = 12

    @classmethod
    def eval(cls, base: Expr, power: Expr) -> Expr:
        is_large = power.is_Integer and abs(power) > cls._MOST_MULTIPLIED
        has_number = base.is_Mul or (base.is_number and base not in (-1, 0, 1))
        return None if is_large and has_number else base**power

    def _eval_evalf(self, precision: int) -> Expr:
        return sympy.Pow(*self.args, evaluate=False)._evalf(precision)

    def _sympystr(self, printer: Any) -> str:
        return f"(({printer._print(self.args[0])})**{printer.parenthesize(self.args[1], 100)})"

    _pythoncode = _mpmathcode = _numpycode = _sympystr  # for `lambdify`

    def _latex(self, printer: Any, exp: str | None = None) -> str:
        power = rf"\left({printer._print(self.args[0])}\right)^{{{self.args[1]}}}"
        return rf"\left({power}\right)^{{{exp}}}" if exp else power
