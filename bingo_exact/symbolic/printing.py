"""Prints an equation as a line of text and as LaTeX, breaking long sums and abridging huge ones."""

from fractions import Fraction
from typing import Any

import sympy
from sympy.core.function import AppliedUndef
from sympy.printing.latex import LatexPrinter
from sympy.printing.str import StrPrinter

from ..arithmetic.numerals import fraction_text
from .closed import Expr

_MOST_TERMS = 30
_SHOWN_TERMS = 4
_LINE = 88


class Choose(sympy.Function):
    """A binomial coefficient that stays written out when its arguments are numbers."""

    @classmethod
    def eval(cls, top: Expr, bottom: Expr) -> Any:
        return sympy.S.Zero if top.is_Integer and bottom.is_Integer and not 0 <= bottom <= top else None


class _PositiveFirst:
    """Prints t - k where sympy would print -k + t."""

    def _as_ordered_terms(self, expr: Expr, order: str | None = None) -> list[Expr]:
        terms = expr.as_ordered_terms()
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
        return str({"mu": "μ", "sigma": "σ", "alpha": "α"}.get(expr.name, expr.name.replace("_", "")))

    def _print_Function(self, expr: Expr) -> str:
        return str(super()._print_Function(expr)).replace("_", "")

    def _print_FallingFactorial(self, expr: Expr) -> str:
        return "ff({}, {})".format(*map(self._print, expr.args))

    def _print_Sum(self, expr: Expr) -> str:
        ranges = ", ".join("{}={}..{}".format(*map(self._print, limit)) for limit in reversed(expr.limits))
        return f"Σ[{ranges}]({self._print(expr.function)})"

    def _print_Limit(self, expr: Expr) -> str:
        return f"lim[{expr.args[1]}→∞]({self._print(expr.args[0])})"

    def _print_Piecewise(self, expr: Expr) -> str:
        return f"[{self._print(expr.args[0].cond)}]"


class _Latex(_PositiveFirst, LatexPrinter):
    def _print_Rational(self, expr: Expr) -> str:
        top, _, bottom = fraction_text(Fraction(abs(expr.p), expr.q)).partition("/")
        return "-" * (expr.p < 0) + (rf"\frac{{{top}}}{{{bottom}}}" if bottom else top)

    def _print_Symbol(self, expr: Expr, style: str = "plain") -> str:
        return str(expr.name if " " in expr.name else super()._print_Symbol(expr, style))

    def _print_FallingFactorial(self, expr: Expr, exp: str | None = None) -> str:
        return r"\mathrm{{ff}}({}, {})".format(*map(self._print, expr.args)) + (f"^{{{exp}}}" if exp else "")

    def _print_harmonic(self, expr: Expr) -> str:
        return f"H_{{{self._print(expr.args[0])}}}"

    def _print_Choose(self, expr: Expr, exp: str | None = None) -> str:
        return str(self._print_binomial(expr, exp))

    def _print_Piecewise(self, expr: Expr) -> str:
        return rf"\left[{self._print(expr.args[0].cond)}\right]"

    def _print_Sum(self, expr: Expr) -> str:
        signs = (r"\sum_{{{}={}}}^{{{}}}".format(*map(self._print, limit)) for limit in reversed(expr.limits))
        body = self._print(expr.function)
        return " ".join([*signs, rf"\left({body}\right)" if expr.function.is_Add else body])


def _abridged(expr: Expr) -> Expr:
    """Writes q(x) for q(x1, x2, x3), and q(x + e2) for q(x1, x2 + 1, x3)."""

    def short(call: Expr) -> Expr:
        names = [[str(name) for name in argument.free_symbols] for argument in call.args]
        if len(names) < 2 or names != [[f"x_{band}"] for band in range(1, len(names) + 1)]:
            return call
        moved = [f"e_{band}" for band, argument in enumerate(call.args, 1) if argument.is_Add]
        return call.func(sympy.Symbol(" + ".join(["x", *moved])))

    return expr.xreplace({call: short(call) for call in expr.atoms(AppliedUndef)})


def as_text(expr: Expr) -> str:
    return str(_Text().doprint(expr)).replace("**", "^").replace("*", "·")


def as_latex(expr: Expr) -> str:
    return str(_Latex().doprint(expr))


def _size(term: Expr) -> tuple[int, ...]:
    """Orders a sum's terms by how many numbers or calls they take."""
    sizes = [int(b.args[1]) for b in term.atoms(sympy.binomial) if b.args[1].is_Integer]
    return sum(sizes), sum(int(power.exp) for power in term.atoms(sympy.Pow) if power.exp.is_Integer)


def printed(equation: Expr, decimal: str | None = None, whole: bool = False) -> tuple[str, str]:
    """The text and the LaTeX of an equation, followed by its value in decimals if that is given.

    A very long fraction is left out unless `whole`.
    """
    left, right = _abridged(equation.lhs), _abridged(equation.rhs)
    sign, latex_sign = {"==": ("=", "="), "<=": ("≤", r"\le"), ">=": ("≥", r"\ge")}[equation.rel_op]
    lines = [[f"{as_text(left)} {sign}", f"{as_latex(left)} {latex_sign}"]]
    if decimal is not None:
        figures, _, power = decimal.partition("e")
        near = f"≈ {decimal}", rf"\approx {figures}" + (rf" \times 10^{{{int(power)}}}" if power else "")
        if right.is_Float or (not whole and any(max(abs(r.p), r.q) > 10**60 for r in right.atoms(sympy.Rational))):
            return f"{as_text(left)} {near[0]}", f"{as_latex(left)} {near[1]}"
    terms = [right]
    if right.is_Add and (len(right.args) > _MOST_TERMS or len(as_text(right)) > _LINE - len(lines[0][0])):
        terms = sorted(right.args, key=lambda term: (_size(term), term.sort_key()))
    for index, term in enumerate(terms if len(terms) <= _MOST_TERMS else terms[:_SHOWN_TERMS]):
        negative = len(terms) > 1 and term.could_extract_minus_sign()
        joint, term = (" - ", -term) if negative else (" + " if index else " ", term)
        if index and len(lines[-1][0]) + len(as_text(term)) > _LINE:
            lines.append(["   ", "{}"])
        lines[-1] = [lines[-1][0] + joint + as_text(term), lines[-1][1] + joint + as_latex(term)]
    if len(terms) > _MOST_TERMS:
        lines.append([f"    + … ({len(terms)} terms)", rf"{{}} + \cdots \quad ({len(terms)} \text{{ terms}})"])
    if decimal is not None and not right.is_Integer and right.is_finite:
        lines[-1] = [f"{line} {part}" for line, part in zip(lines[-1], near)]
    text, latex = zip(*lines)
    joined = " \\\\\n".join(latex)
    return "\n".join(text), joined if len(lines) == 1 else f"\\begin{{gathered}}\n{joined}\n\\end{{gathered}}"
