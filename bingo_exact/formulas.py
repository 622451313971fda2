"""Closed forms as sympy expressions, in the symbols of the problem.

N balls, call t, a shape of k cells on a card of m numbers, n cards, a deck of T pictures, and a
d×d card with s numbers a column. Each function takes numbers or symbols in their place.

>>> shape_mean()
k*(N + 1)/(k + 1)
"""

from dataclasses import replace
from typing import Any, Unpack

import mpmath
import sympy

from .arithmetic.value import MAX_DIGITS
from .model.question import Question
from .reading.questions import Fields, keywords, read_hall
from .symbolic.closed import (
    Expr,
    N,
    T,
    alpha,
    cards_for_every_row,
    chebyshev,
    column_by,
    column_series,
    coupon_collector,
    d,
    exactly,
    full_by,
    full_on,
    k,
    loteria_fifth_draw,
    m,
    n,
    p,
    row_first,
    s,
    shape_by,
    shape_by_marks,
    shape_mean,
    shape_on,
    shape_variance,
    shortcut,
    t,
    union_by,
    z,
)
from .symbolic.evaluation import Evaluator, real, settled
from .symbolic.quantities import argue
from .symbolic.unions import by_size
from .typed import whole

__all__ = [
    "N",
    "T",
    "alpha",
    "cards_for_every_row",
    "chebyshev",
    "coefficients",
    "column_by",
    "column_series",
    "coupon_collector",
    "d",
    "evaluate",
    "exactly",
    "full_by",
    "full_on",
    "hall_by",
    "k",
    "loteria_fifth_draw",
    "m",
    "n",
    "p",
    "row_first",
    "s",
    "shape_by",
    "shape_by_marks",
    "shape_mean",
    "shape_on",
    "shape_variance",
    "shortcut",
    "t",
    "union_by",
    "z",
]  # fmt: skip


def coefficients(**hall: Unpack[Fields]) -> dict[int, int]:
    """A pattern's inclusion–exclusion coefficients c_j, by the size j of a union of its shapes, for `union_by`.

    >>> coefficients(game="uk90", pattern="line")
    {5: 3, 10: -3, 15: 1}
    """
    read = read_hall(keywords(hall))
    return by_size(read.game, read.pattern)


def hall_by(**hall: Unpack[Fields]) -> Expr:
    """The true chance of a win by call t among n cards: 1 - Σ over band counts x of w(x) (1 - q(x))^n.

    >>> one_card = union_by(coefficients(game="bingo30"), 5, 30)
    >>> true = hall_by(game="bingo30")
    >>> evaluate(true, t=5, n=1) == evaluate(one_card), evaluate(true, t=5, n=10) < evaluate(shortcut(one_card, 10))
    (True, True)
    """
    steps = argue(Question(replace(read_hall(keywords(hall)), cards=2), "by", 1))
    del steps.definitions[n]
    steps.result = 1 - sympy.Function("S")(t)
    return steps.formula(choose=sympy.binomial)


def evaluate(formula: Expr, digits: int = 15, **values: Any) -> Any:
    """A formula as an mpmath number good to so many digits, with symbols given by name.

    >>> mpmath.nstr(evaluate(exactly(1, chance=loteria_fifth_draw()), 30, T=54, n=1000), 6)
    '0.181356'
    """
    formula, digits = sympy.S(formula), whole(digits, "digits", 1, MAX_DIGITS)
    given = {symbol: ((), sympy.S(values[str(symbol)])) for symbol in formula.free_symbols if str(symbol) in values}
    number = settled(lambda: Evaluator(given)(formula, {}), digits)
    with mpmath.workdps(digits + 5):
        return real(number)
