"""An argument's result as one short formula, with its numbers put in, and whatever must be said beneath it."""

from collections.abc import Iterator
from typing import NamedTuple

import sympy
from sympy.core.function import AppliedUndef

from ..forms.symbols import Expr, z
from ..language.argument import Argument, StepTable, name_of
from ..language.notation import Folded, Gathered, u_j, x
from .typesetting import Put, as_text, put

_LONGEST = 52  # characters: a name is written out only while the formula stays so short
_MOST_TERMS = 3  # of a sum over sets of shapes that is written out


class Compact(NamedTuple):
    formula: Expr
    where: list[Expr]  # an equation for each name that it still has
    tables: list[StepTable]  # of the coefficients in those


def _is_named(argument: Argument, part: Expr) -> bool:
    return (part.is_Symbol or isinstance(part, AppliedUndef)) and name_of(part) in argument.folded


def _names(argument: Argument, expr: Expr) -> Iterator[Expr]:
    return (part for part in sympy.preorder_traversal(expr) if _is_named(argument, part))


def _body(argument: Argument, use: Expr) -> Expr:
    """What one use of a name, such as p(t - 1), stands for."""
    parameters, body = argument.folded[name_of(use)]
    return body.xreplace(dict(zip(parameters, use.args)))


def _short_sums_written_out(argument: Argument, expr: Expr) -> Expr:
    def terms(total: Expr) -> Expr:
        _, weight, term, table = total.args
        rows = argument.unfold.tables[table]
        would_merge = not term.atoms(sympy.Function)  # plain fractions would add up to one, which shows nothing
        is_long = len(rows) > _MOST_TERMS and not argument.has_several_patterns
        if weight != u_j or is_long or would_merge:
            return total
        return sympy.Add(
            *(count * term.xreplace({key: sympy.S(v) for key, v in values.items()}) for count, values in rows)
        )

    return expr.xreplace({total: terms(total) for total in expr.atoms(Gathered)})


def _with_numbers(argument: Argument, expr: Expr) -> Expr:
    """Sums are worked out and products are not, so that k(N + 1)/(k + 1) is 12·76/13."""
    numbers = {symbol: sympy.S(value) for symbol, value in argument.values.items()}
    is_linear = not expr.atoms(sympy.Function, sympy.Sum, sympy.Pow, Folded) and (expr.is_Symbol or expr.is_Add)
    if is_linear and expr.free_symbols <= numbers.keys() and expr.is_integer:  # N + 1 is 76, and is not multiplied out
        return put(str(whole), whole) if (whole := expr.xreplace(numbers)) not in (0, 1) else whole
    if is_linear and expr.is_Add:
        return expr.xreplace(numbers)  # N - t + 1 is 76 - t
    if isinstance(expr, sympy.Sum):  # its limits are plain numbers
        return sympy.Sum(_with_numbers(argument, expr.function), *(each.xreplace(numbers) for each in expr.limits))
    if isinstance(expr, Gathered):
        index, weight, term, table = expr.args
        return Gathered(index, weight, _with_numbers(argument, term), table)
    parts = [_with_numbers(argument, part) for part in expr.args]
    if isinstance(expr, sympy.binomial):
        return sympy.binomial(*parts, evaluate=False)
    return expr.func(*parts) if parts else expr


def _shown(argument: Argument, expr: Expr) -> Expr:
    """With names written out for as long as the result stays short."""

    def finished(each: Expr) -> Expr:
        written = _with_numbers(argument, _short_sums_written_out(argument, each))
        return (
            written
            if len(as_text(written)) <= _LONGEST or argument.has_several_patterns
            else _with_numbers(argument, each)
        )

    def written_out(name: object) -> Expr:
        return expr.xreplace({use: _body(argument, use) for use in _names(argument, expr) if name_of(use) == name})

    while True:
        names = dict.fromkeys(name_of(use) for use in _names(argument, expr) if not use.has(x, z))
        is_only_a_name = _is_named(argument, expr)  # which says nothing, however short it is
        fitting = (
            each for each in map(written_out, names) if is_only_a_name or len(as_text(finished(each))) <= _LONGEST
        )
        if (longer := next(fitting, None)) is None:
            return finished(expr)
        expr = longer


def _long_rational_function(formula: Expr) -> Compact:
    """Its longest factor above, and all that is below, get names and lines of their own."""
    [letter] = formula.free_symbols
    top, bottom = sympy.fraction(formula)
    longest = max(sympy.Mul.make_args(top), key=lambda factor: len(as_text(factor)))
    above, below = (sympy.Function(name)(letter) for name in ("Q", "D" if str(letter) != "D" else "B"))
    where = [sympy.Eq(above, longest, evaluate=False), sympy.Eq(below, bottom, evaluate=False)]
    return Compact(top / longest * above / below, where, [])


def compact(argument: Argument) -> Compact:
    formula, where = _shown(argument, argument.result), dict[object, Expr]()
    is_rational = formula.is_Mul and len(formula.free_symbols) == 1 and not formula.atoms(sympy.Function, Put)
    is_long = is_rational and any(len(as_text(part)) > _LONGEST for part in sympy.fraction(formula))
    if is_long and formula.is_rational_function():
        return _long_rational_function(formula)
    waiting = [formula]
    while waiting:
        for name in map(name_of, _names(argument, waiting.pop())):
            if name not in where:
                parameters, body = argument.folded[name]
                waiting.append(shown := _shown(argument, body))
                where[name] = sympy.Eq(name(*parameters) if parameters else name, shown, evaluate=False)
    sums = {total.args[-1] for expr in (formula, *where.values()) for total in expr.atoms(Gathered)}
    tables = [line.listing for line in argument.lines if line.listing and any(line.equation.has(each) for each in sums)]
    return Compact(formula, list(where.values()), tables)
