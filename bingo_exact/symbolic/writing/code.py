"""An argument's formulas as plain Python, in exact fractions."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import sympy
from sympy.core.function import AppliedUndef
from sympy.printing.str import StrPrinter

from ..forms.symbols import Expr, N, T, d, s, z
from ..language.argument import Argument, name_of
from ..language.notation import A, Gathered, j_c, s_c

_LONGEST = 4000  # characters of one formula
_ADVICE = "# Change a number here, and run the cells from this one on again."
PRELUDE = """from fractions import Fraction
from functools import cache
from itertools import product
from math import comb, factorial, floor, perm, prod, sqrt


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

    def _print_Min(self, expr: Expr) -> str:
        return f"min({self.stringify(expr.args, ', ')})"

    def _print_Relational(self, expr: Expr) -> str:
        return f"{self._print(expr.lhs)} {expr.rel_op} {self._print(expr.rhs)}"

    def _print_Rational(self, expr: Expr) -> str:
        return f"Fraction({expr.p}, {expr.q})"

    def _print_Pow(self, expr: Expr, rational: bool = False) -> str:
        _, bottom = sympy.fraction(expr)
        return str(super()._print_Pow(expr)) if bottom == 1 else self._print_Mul(expr)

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
        *cases, (otherwise, _) = expr.args
        chosen = (f"{self._print(value)} if {self._print(condition)} else " for value, condition in cases)
        return f"({''.join(chosen)}{self._print(otherwise)})"


class Python(NamedTuple):
    constants: str
    steps: list[str]  # a cell for each step of the argument


def _sum_over_shapes(argument: Argument, name: Expr, parameters: Sequence[Expr], folded: Expr) -> str | None:
    """A real card's hundreds of sets of shapes, as a table and a loop."""
    if not (isinstance(folded, Gathered) and name == A):
        return None
    rows = ", ".join(
        f"({values[j_c]}, {_Python().doprint(sympy.S(weight))})"
        for weight, values in argument.unfold.tables[folded.args[-1]]
    )
    sizes = ", ".join(map(_name, argument.unfold.by_band[s_c]))
    return (
        "# For sets of shapes: the numbers that they need from each band, and their signed count.\n"
        f"sets = [{rows}]\n\n\n"
        f"@cache\ndef A(*counts):\n    sizes = [{sizes}]\n    return sum(\n"
        "        signed * prod(Fraction(choose(x, j), choose(s, j)) for x, s, j in zip(counts, sizes, needed))\n"
        "        for needed, signed in sets\n    )"
    )


def _example(name: Expr, known: Mapping[tuple[Any, ...], Any]) -> str:
    """A use of a function that the answer needed, and if possible one whose value is neither 0 nor 1."""
    uses = sorted((value in (0, 1), arguments) for (used, *arguments), value in known.items() if used == name)
    best = [arguments for is_trivial, arguments in uses if is_trivial == uses[0][0]]
    return f"\n\n\n{_name(name)}({', '.join(map(str, best[len(best) // 2]))})" if best else ""


def _constants(argument: Argument, call: int | None) -> str:
    """The balls are given by their bands, so that a change to one keeps the other right."""
    values: dict[Expr, Any] = dict(argument.values)
    bands = argument.unfold.by_band.get(s_c) or [s] * (values[N] // values[s] if values.keys() >= {N, s} else 0)
    if bands and N in values:
        del values[N]  # so that it comes after them
        values[N] = _Python().doprint(sympy.Add(*bands))
    fixed = "  # the formulas below are written out for this side, so leave it"
    lines = [f"{_name(symbol)} = {value}{fixed * (symbol == d)}" for symbol, value in values.items()]
    if call is not None:
        lines += [
            f'assert {balls} >= {call}, "the question is about call {call}"' for balls in (N, T) if balls in values
        ]
    return "\n".join([_ADVICE, *lines, ", ".join(map(_name, values))])


def as_python(argument: Argument, call: int | None, known: Mapping[tuple[Any, ...], Any] | None) -> Python | None:
    """None if it needs algebra, or is too long to read.

    `known` has the values that were worked out on the way to the answer, and each cell then shows one. Without it, the
    work is too slow for that, and results are functions for the user to call.
    """
    printer, cells, waits = _Python(), [], set[Expr]()
    for line in argument.lines:
        parameters, body = argument.definitions[name := name_of(line.equation.lhs)]
        if line.equation.rhs != argument.folded[name][1]:  # a later step gives this name another form
            body = argument.unfold(line.equation.rhs)
        body = sympy.S(body).xreplace({each: sympy.Function(str(each))() for each in waits})
        code = printer.doprint(body)
        if (
            z in parameters
            or argument.is_too_long
            or any(use.func not in argument.folded and use.args for use in body.atoms(AppliedUndef))
        ):
            return None
        if len(code) > _LONGEST:
            if (table := _sum_over_shapes(argument, name, parameters, line.equation.rhs)) is None:
                return None
            cells.append(table + _example(name, known or {}))
        elif parameters:
            head = f"@cache\ndef {_name(name)}({', '.join(map(_name, parameters))}):"
            cells.append(f"{head}\n    return {code}{_example(name, known or {})}")
        elif known is not None:
            cells.append(f"{_name(name)} = {code}\n{_name(name)}")
        else:
            waits.add(name)
            cells.append(
                f"def {_name(name)}():  # in plain Python this is slow, unless the numbers are small\n    return {code}"
            )
    return Python(_constants(argument, call), cells)
