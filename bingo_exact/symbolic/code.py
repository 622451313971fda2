"""An argument's formulas as plain Python, in exact fractions."""

import re

import sympy
from sympy.printing.str import StrPrinter

from .argument import Argument
from .closed import Expr, z

_LONGEST = 4000  # characters of one formula
PRELUDE = """from fractions import Fraction
from functools import cache
from itertools import product
from math import comb, factorial, floor, perm, sqrt


def choose(a, b):
    return comb(a, b) if 0 <= b <= a else 0"""


def _name(name: object) -> str:
    return re.sub(r"_(?=\d)", "", str(name))


class _Python(StrPrinter):
    def _print_Symbol(self, expr: Expr) -> str:
        return _name(expr)

    def _print_Function(self, expr: Expr) -> str:
        known = {"binomial": "choose", "FallingFactorial": "perm"}
        return f"{known.get(expr.func.__name__, _name(expr.func.__name__))}({self.stringify(expr.args, ', ')})"

    _print_binomial = _print_factorial = _print_FallingFactorial = _print_Function

    def _print_Max(self, expr: Expr) -> str:
        return f"max({self.stringify(expr.args, ', ')})"

    def _print_Rational(self, expr: Expr) -> str:
        return f"Fraction({expr.p}, {expr.q})"

    def _print_Pow(self, expr: Expr, rational: bool = False) -> str:
        return self._print_Mul(expr) if expr.exp.could_extract_minus_sign() else str(super()._print_Pow(expr))

    def _print_Mul(self, expr: Expr) -> str:
        if expr.could_extract_minus_sign():
            return f"-{self.parenthesize(-expr, 45)}"
        top, bottom = sympy.fraction(expr)
        if bottom != 1:
            return f"Fraction({self._print(top)}, {self._print(bottom)})"
        return " * ".join(self.parenthesize(factor, 45) for factor in expr.as_ordered_factors())

    def _print_Sum(self, expr: Expr) -> str:
        [(index, low, high)] = expr.limits
        return f"sum({self._print(expr.function)} for {index} in range({self._print(low)}, {self._print(high + 1)}))"

    def _print_OverCounts(self, expr: Expr) -> str:
        term, total, ranges = expr.args
        counts = [self._print(each[0]) for each in ranges]
        spans = ", ".join(f"range({self._print(low)}, {self._print(high + 1)})" for _, low, high in ranges)
        loop = f"for {', '.join(counts)} in product({spans})"
        test = f"if {' + '.join(counts)} == {self._print(total)}"
        return "\n        ".join(["sum(", self._print(term), loop, test]) + "\n    )"

    def _print_Piecewise(self, expr: Expr) -> str:
        return f"({self._print(expr.args[0].cond)})"


def as_python(argument: Argument) -> str | None:
    """A line for each constant and a function for each name; None if it needs algebra, or is too long to read."""
    printer, parts = _Python(), []
    for name, (parameters, body) in argument.definitions.items():
        if z in parameters or len(code := printer.doprint(sympy.S(body))) > _LONGEST:
            return None
        if parameters:
            parts.append(f"\n\n@cache\ndef {_name(name)}({', '.join(map(_name, parameters))}):\n    return {code}\n\n")
        else:
            parts.insert(0 if isinstance(body, int) else len(parts), f"{_name(name)} = {code}")
    return re.sub(r"\n{4,}", "\n\n\n", "\n".join([*parts, _name(argument.result)]))
