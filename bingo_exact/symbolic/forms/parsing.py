"""Formulas from text. The text is parsed into a tree and read, and never run."""

import ast
import inspect
import operator
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

import sympy

from ...errors import BingoError, quoted
from . import symbols
from .symbols import Expr

_MAX_LENGTH = 10_000
_MOST_POWER_BITS = 10**5
_NAMES = {name: symbol for name, symbol in vars(symbols).items() if isinstance(symbol, sympy.Symbol)}
_NAMES |= {"pi": sympy.pi, "E": sympy.E, "oo": sympy.oo, "inf": sympy.oo}
_FUNCTIONS = {
    name: getattr(sympy, name)
    for name in "Abs Max Min Rational Sum binomial ceiling exp factorial ff floor gamma harmonic log rf sqrt".split()  # noqa: SIM905
}


def _power(base: Expr, power: Expr) -> Expr:
    huge = (
        base.is_Rational and power.is_number and abs(power) * max(abs(base.p), base.q).bit_length() > _MOST_POWER_BITS
    )
    return sympy.Pow(base, power, evaluate=not huge)


_OPERATORS: dict[type, Callable[..., Expr]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: _power,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}


def expression(given: Any) -> Expr:
    """A sympy expression from a number, an expression, or text made of numbers, symbols and arithmetic.

    >>> expression("k*(N + 1)") == symbols.k * (symbols.N + 1)
    True
    """
    try:
        if not isinstance(given, str):
            return sympy.sympify(given, strict=True)
        if len(given) > _MAX_LENGTH:
            raise ValueError(f"it is longer than {_MAX_LENGTH:,} characters")
        text = given.strip().replace("^", "**")
        return _read(ast.parse(text, mode="eval").body, text)
    except (SyntaxError, ValueError, TypeError, RecursionError) as error:
        raise BingoError(f"cannot read {quoted(given)} as a formula: {getattr(error, 'msg', error)}") from None


def _read(node: ast.expr, text: str) -> Expr:
    match node:
        case ast.Constant(int(number)):
            return sympy.Integer(number)
        case ast.Constant(float()):
            return sympy.Float(ast.get_source_segment(text, node))
        case ast.Name(name):
            return _NAMES.get(name, sympy.Symbol(name))
        case ast.UnaryOp(sign, operand) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_read(operand, text))
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_read(left, text), _read(right, text))
        case ast.Tuple(parts):
            return sympy.Tuple(*(_read(part, text) for part in parts))
        case ast.Call(ast.Name(name), arguments, []) if name in _FUNCTIONS:
            return _FUNCTIONS[name](*(_read(argument, text) for argument in arguments))
    raise ValueError(f"it may hold only numbers, symbols, + - * / ^ and the functions {', '.join(_FUNCTIONS)}")


def takes_text(form: Callable[..., Expr]) -> Callable[..., Expr]:
    """Lets a closed form take text, which sympy would run, by reading it first. A keyword may be a symbol's name."""

    def read(given: Any) -> Any:
        if isinstance(given, Mapping):
            return {read(key): read(value) for key, value in given.items()}
        return given if isinstance(given, int) else expression(given)

    parameters = inspect.signature(form).parameters.values()
    by_symbol = {str(each.default): each.name for each in parameters if isinstance(each.default, sympy.Symbol)}

    @wraps(form)
    def reading(*given: Any, **named: Any) -> Expr:
        return form(*map(read, given), **{by_symbol.get(name, name): read(value) for name, value in named.items()})

    return reading
