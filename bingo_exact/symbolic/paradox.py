"""Rows against columns with every possible card in play."""

import sympy
from sympy import Add, Function, Symbol, binomial, factorial

from ..model.game import Game
from . import closed
from .argument import Argument
from .closed import Expr, s, z

_RATIONAL_SIZE = 4  # past this the rational function of s no longer fits a line


def row_first(steps: Argument, game: Game) -> Expr:
    """The chance that a row beats every column."""
    G = Function("G")
    size, numbers = game.rows, sympy.oo if game.unlimited else sympy.Integer(game.bands[0])
    series = closed.column_series(size, numbers)
    counted = (
        "z^j / j! weighs j calls from an endless column" if game.unlimited else "C(s, j) z^j counts its sets of j balls"
    )
    steps.say(
        f"With every card in play, a row wins once each column has been called, and a column once it has {size} calls. "
        f"Just before a row wins, one column is empty and each other has j calls, 0 < j < {size}; {counted}.",
        G(z),
        series,
    )
    power = sympy.Poly(series, z) ** (size - 1)
    sentence = f"The coefficient of z^t in this power covers the other {size - 1} columns with t calls in all."
    if size > 2:
        steps.note(sentence, G(z) ** (size - 1), power.as_expr())
    terms = []
    for (calls,), ways in power.terms():
        if game.unlimited:
            terms.append(ways * factorial(calls, evaluate=False) / size**calls)
        else:
            steps.let(s, game.bands[0])
            terms.append(ways * game.balls / binomial(game.balls, calls, evaluate=False) / (game.balls - calls))
    weigh = (
        f"t! / {size}^t"
        if game.unlimited
        else f"1 / C({size}s, t) for the set of balls, and by s / ({size}s - t) for the next"
    )
    sentence = (
        f"Any of the {size} columns may be the empty one, and the next ball must come from it. Weigh each by {weigh}."
    )
    row = steps.say(sentence, Symbol("R"), Add(*terms))
    if size <= _RATIONAL_SIZE:
        rational = closed.row_first(size)
        if game.unlimited:
            steps.note(
                "It is the limit of the chance with s numbers a column.", row, sympy.Limit(rational, s, sympy.oo)
            )
        else:
            steps.note("For any s this is a rational function.", row, rational)
    return row
