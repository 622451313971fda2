"""Prints mathematics as text and as LaTeX, breaking long sums over lines."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import sympy
from sympy.core.function import AppliedUndef
from sympy.printing.latex import LatexPrinter
from sympy.printing.precedence import PRECEDENCE
from sympy.printing.str import StrPrinter

from ...arithmetic.numerals import fraction_text, latex_number
from ..forms.symbols import Expr
from ..language.notation import AllBands, Coefficient, EachBand, Gathered, OverCounts, Times, e_c

_LINE = 88
_POLYNOMIAL_LINE = 75  # shorter, as no fraction is stacked when it is typeset


def _joined(name: str) -> str:
    """x_1 is x1 in plain text, but x_c stays."""
    return re.sub(r"_(?=\d)", "", name)


class Choose(sympy.Function):
    """A binomial coefficient that stays written out when its arguments are numbers."""

    is_number = False  # or sympy multiplies out the powers of a sum of them, just to put terms in order

    @classmethod
    def eval(cls, top: Expr, bottom: Expr) -> Any:
        return sympy.S.Zero if top.is_Integer and bottom.is_Integer and not 0 <= bottom <= top else None


class Put(sympy.Dummy):
    """A number that stands where a symbol stood. Its name is its text, and nothing is worked out with it."""

    stands_for: Expr = sympy.S.Zero

    def sort_key(self, order: str | None = None) -> Any:
        """It keeps its symbol's place in a sum or a product."""
        return self.stands_for.sort_key(order)


def put(text: str, symbol: Expr) -> Put:
    number = Put(text)
    number.stands_for = symbol
    return number


_SUMS = (sympy.Sum, OverCounts, EachBand, AllBands, Gathered)


def _needs_brackets(factor: Expr, is_last: bool) -> bool:
    return bool(factor.is_Add or (isinstance(factor, _SUMS) and not is_last))


def _gathered_term(expr: Expr) -> Expr:
    _, weight, term, _ = expr.args
    return Times(*(factor for part in (weight, term) for factor in (part.args if isinstance(part, Times) else [part])))


class _PositiveFirst:
    """Prints t - k where sympy would print -k + t."""

    def _as_ordered_terms(self, expr: Expr, order: str | None = None) -> list[Expr]:
        terms = sorted(expr.as_ordered_terms(), key=lambda term: term.is_Number or term == e_c)
        first = next((term for term in terms if not term.could_extract_minus_sign()), terms[0])
        return [first, *(term for term in terms if term is not first)]


class _Text(_PositiveFirst, StrPrinter):
    def _print_factorial(self, expr: Expr) -> str:
        return f"{self.parenthesize(expr.args[0], 100)}!"

    def _print_binomial(self, expr: Expr) -> str:
        return "C({}, {})".format(*map(self._print, expr.args))

    _print_Choose = _print_binomial

    def _print_Rational(self, expr: Expr) -> str:
        return fraction_text(Fraction(expr.p, expr.q))

    def _print_Symbol(self, expr: Expr) -> str:
        return str({"mu": "μ", "sigma": "σ", "alpha": "α", "rho": "ρ"}.get(expr.name, _joined(expr.name)))

    def _print_Function(self, expr: Expr) -> str:
        return f"{_joined(expr.func.__name__)}({self.stringify(expr.args, ', ')})"

    def _print_FallingFactorial(self, expr: Expr) -> str:
        return "({})_{}".format(*map(self._print, expr.args))

    def _print_Sum(self, expr: Expr) -> str:
        ranges = ", ".join("{}={}..{}".format(*map(self._print, limit)) for limit in reversed(expr.limits))
        return self._folded(f"Σ[{ranges}]", expr.function)

    def _print_Equality(self, expr: Expr) -> str:
        return " = ".join(map(self._print, expr.args))

    def _print_Put(self, expr: Expr) -> str:
        return str(expr.name)

    def parenthesize(self, item: Expr, level: int, strict: bool = False) -> str:
        """A Σ reaches as far to the right as it can, so as a factor or a base it needs brackets."""
        is_open_ended = isinstance(item, (*_SUMS, Coefficient)) and not isinstance(item, AllBands)
        if is_open_ended or (isinstance(item, Times) and level > PRECEDENCE["Add"]):
            return f"({self._print(item)})"
        return str(super().parenthesize(item, level, strict))

    def _print_Pow(self, expr: Expr, rational: bool = False) -> str:
        if isinstance(expr.base, Put) and not expr.base.name.isdigit() and expr.exp not in (-1, sympy.S.Half):
            return f"({expr.base.name})^{self.parenthesize(expr.exp, 100)}"
        return str(super()._print_Pow(expr))

    def _print_Mul(self, expr: Expr) -> str:
        bracketed = {n: put(f"({n.name})", n.stands_for) for n in expr.atoms(Put) if "/" in n.name and n.name[0] != "("}
        if isinstance(-expr, Put):
            return f"-{self._print(-expr)}"
        bare = [factor.base if factor.is_Pow and factor.exp == -1 else factor for factor in expr.args]
        return str(super()._print_Mul(expr.xreplace({old: new for old, new in bracketed.items() if old in bare})))

    def _print_Times(self, expr: Expr) -> str:
        last = len(expr.args) - 1
        parts = (
            f"({self._print(f)})" if _needs_brackets(f, at == last) else self._print(f)
            for at, f in enumerate(expr.args)
        )
        return " * ".join(parts)

    def _folded(self, sign: str, term: Expr) -> str:
        return f"{sign}({self._print(term)})" if term.is_Add else f"{sign} {self._print(term)}"

    def _print_OverCounts(self, expr: Expr) -> str:
        return self._folded(f"Σ[|x|={self._print(expr.args[1])}]", expr.args[0])

    def _print_EachBand(self, expr: Expr) -> str:
        return self._folded("Σ[c]", expr.args[0])

    def _print_AllBands(self, expr: Expr) -> str:
        return f"Π[c]({self._print(expr.args[0])})"

    def _print_Gathered(self, expr: Expr) -> str:
        return self._folded(f"Σ[{self._print(expr.args[0]).strip('()')}]", _gathered_term(expr))

    def _print_Coefficient(self, expr: Expr) -> str:
        return f"[z^{self._print(expr.args[1])}] {self._print(expr.args[0])}"

    def _print_Limit(self, expr: Expr) -> str:
        return f"lim[{expr.args[1]}→∞]({self._print(expr.args[0])})"

    def _print_Bracket(self, expr: Expr) -> str:
        return f"[{self._print(expr.args[0])}]".replace("<=", "≤").replace(">=", "≥")

    def _print_Unequality(self, expr: Expr) -> str:
        return " ≠ ".join(map(self._print, expr.args))


class _Latex(_PositiveFirst, LatexPrinter):
    def _print_Rational(self, expr: Expr) -> str:
        top, _, bottom = fraction_text(Fraction(abs(expr.p), expr.q)).partition("/")
        return "-" * (expr.p < 0) + (rf"\frac{{{top}}}{{{bottom}}}" if bottom else top)

    def _print_Symbol(self, expr: Expr, style: str = "plain") -> str:
        return str(expr.name if " " in expr.name or "|" in expr.name else super()._print_Symbol(expr, style))

    def _print_FallingFactorial(self, expr: Expr, exp: str | None = None) -> str:
        return "({})_{{{}}}".format(*map(self._print, expr.args)) + (f"^{{{exp}}}" if exp else "")

    def _needs_mul_brackets(self, expr: Expr, first: bool = False, last: bool = False) -> bool:
        return (isinstance(expr, _SUMS) and not last) or bool(super()._needs_mul_brackets(expr, first, last))

    def _print_harmonic(self, expr: Expr) -> str:
        return f"H_{{{self._print(expr.args[0])}}}"

    def _print_Choose(self, expr: Expr, exp: str | None = None) -> str:
        return str(self._print_binomial(expr, exp))

    def _print_Bracket(self, expr: Expr) -> str:
        return rf"\left[{self._print(expr.args[0])}\right]"

    def _print_Sum(self, expr: Expr) -> str:
        signs = (r"\sum_{{{}={}}}^{{{}}}".format(*map(self._print, limit)) for limit in reversed(expr.limits))
        return self._folded(" ".join(signs), expr.function)

    def _folded(self, sign: str, term: Expr) -> str:
        return rf"{sign} \left({self._print(term)}\right)" if term.is_Add else f"{sign} {self._print(term)}"

    def _print_OverCounts(self, expr: Expr) -> str:
        return self._folded(rf"\sum_{{|x| = {self._print(expr.args[1])}}}", expr.args[0])

    def _print_EachBand(self, expr: Expr) -> str:
        return self._folded(r"\sum_{c}", expr.args[0])

    def _print_AllBands(self, expr: Expr) -> str:
        return self._folded(r"\prod_{c}", expr.args[0])

    def _print_Gathered(self, expr: Expr) -> str:
        indices = expr.args[0] if isinstance(expr.args[0], sympy.Tuple) else [expr.args[0]]
        return self._folded(rf"\sum_{{{', '.join(map(self._print, indices))}}}", _gathered_term(expr))

    def _print_Coefficient(self, expr: Expr) -> str:
        return f"[z^{{{self._print(expr.args[1])}}}]\\, {self._print(expr.args[0])}"

    def _print_Times(self, expr: Expr) -> str:
        last = len(expr.args) - 1
        parts = [
            rf"\left({self._print(f)}\right)" if _needs_brackets(f, at == last) else self._print(f)
            for at, f in enumerate(expr.args)
        ]
        has_numbers = expr.has(Put) or any(part[0].isdigit() for part in parts[1:])
        return (r" \cdot " if has_numbers else r" \, ").join(parts)

    def _print_Put(self, expr: Expr) -> str:
        return latex_number(expr.name)

    def _print_Pow(self, expr: Expr) -> str:
        is_long = isinstance(expr.base, (*_SUMS, Coefficient, Times)) or (
            isinstance(expr.base, Put) and not expr.base.name.isdigit()
        )
        if is_long and expr.exp not in (-1, sympy.S.Half):
            return rf"\left({self._print(expr.base)}\right)^{{{self._print(expr.exp)}}}"
        return str(super()._print_Pow(expr))

    def _print_Function(self, expr: Expr, exp: str | None = None) -> str:
        if not isinstance(expr, AppliedUndef):
            return str(super()._print_Function(expr, exp))
        call = f"{self._print(sympy.Symbol(expr.func.__name__))}({', '.join(map(self._print, expr.args))})"
        return f"{call}^{{{exp}}}" if exp else call


class _Sympy(StrPrinter):
    def _print_Choose(self, expr: Expr) -> str:
        return "binomial({}, {})".format(*map(self._print, expr.args))


def as_sympy(expr: Expr) -> str:
    """Text that sympy reads back."""
    return str(_Sympy().doprint(expr))


def as_text(expr: Expr) -> str:
    return str(_Text().doprint(expr)).replace("**", "^").replace("*", "·")


def as_latex(expr: Expr) -> str:
    return str(_Latex({"mul_symbol": "dot" if expr.has(Put) else None}).doprint(expr))


def _size(term: Expr) -> tuple[int, ...]:
    """Orders a sum's terms by how many numbers or calls they take."""
    sizes = [int(number.stands_for) for number in term.atoms(Put) if number.stands_for.is_Integer]
    return (sum(sizes),)


def _pieces(joint: str, term: Expr) -> list[list[str]]:
    """A term as its sign, text and LaTeX. A multiple of a sum that is too long for a line comes in pieces."""
    ends_in_sum = isinstance(term, Times) and [each.is_Add for each in term.args] == [False, True]
    if not ends_in_sum or len(as_text(term)) <= _LINE:
        return [[joint, as_text(term), as_latex(term)]]
    factor, (first, *others) = term.args[0], term.args[1].args
    pieces = [[joint, f"{as_text(factor)} · ({as_text(first)}", rf"{as_latex(factor)} \cdot \Bigl({as_latex(first)}"]]
    for each in others:
        pieces += _pieces("-", -each) if each.could_extract_minus_sign() else _pieces("+", each)
    pieces[-1][1:] = [pieces[-1][1] + ")", pieces[-1][2] + r"\Bigr)"]
    return pieces


def typeset(equation: Expr, *outcomes: tuple[str, str]) -> tuple[str, str]:
    """The text and the LaTeX of an equation. Each outcome follows it, as = or ≈ and a number."""
    lines = [[as_text(equation.lhs), as_latex(equation.lhs)]]
    right = equation.rhs
    is_long = right.is_Add and len(as_text(right)) > _LINE - len(lines[0][0])
    is_gathered = right.is_Add and all(_size(term)[0] for term in right.args)
    terms = (
        sorted(right.args, key=lambda term: (_size(term), term.could_extract_minus_sign()))
        if is_long or is_gathered
        else [right]
    )

    is_polynomial = len(right.free_symbols) == 1 and not right.atoms(Put) and right.is_polynomial()
    if is_long and is_polynomial:
        terms = right.as_ordered_terms()  # by falling powers
    width = _POLYNOMIAL_LINE if is_polynomial else _LINE

    def add(joint: str, text: str, latex: str) -> None:
        if len(lines[-1][0]) + len(text) > width and "=" in lines[0][0]:
            lines.append(["   ", "{}"])
        lines[-1][0] += f" {joint} {text}"
        lines[-1][1] += " {} {}".format({"≈": r"\approx", "·": r"\cdot"}.get(joint, joint), latex)

    if right.is_Mul and all(each.is_Add for each in right.args) and len(as_text(right)) > width:
        terms = []  # a long product of brackets is broken between them
        for index, factor in enumerate(right.as_ordered_factors()):
            add("·" if index else "=", f"({as_text(factor)})", rf"\left({as_latex(factor)}\right)")
    for index, term in enumerate([] if (isinstance(right, Put) or right.is_Number) and outcomes else terms):
        is_negative = index and term.could_extract_minus_sign()
        term = -term if is_negative else term
        for piece in _pieces("-" if is_negative else "+" if index else "=", term):
            add(*piece)
    for joint, number in outcomes:
        if "/" in number and len(number) > _LINE:  # too wide for a page: its top and bottom in rows of digits
            lines[-1][0] += f" {joint} {number}"
            top, bottom = (_in_rows(part) for part in number.split("/"))
            lines[-1][1] += f" {joint} {{}}"
            lines += [["", row] for row in (*top, r"\text{divided by}", *bottom)]
            continue
        add(joint, number, latex_number(number))
    text, latex = zip(*lines)
    return "\n".join(filter(None, text)), gathered(latex)


def _in_rows(digits: str) -> list[str]:
    return [digits[start : start + _LINE] for start in range(0, len(digits), _LINE)]


def gathered(lines: Sequence[str]) -> str:
    """Lines of LaTeX, one under another."""
    joined = " \\\\\n".join(lines)
    return joined if len(lines) == 1 else f"\\begin{{gathered}}\n{joined}\n\\end{{gathered}}"
