"""Closed forms as sympy expressions, in the symbols of the problem.

N balls, call t, a shape of k cells on a card of m numbers, n cards, a deck of T pictures, and a
d×d card with s numbers a column. Each function takes numbers or symbols in their place.

>>> shape_mean()
k*(N + 1)/(k + 1)
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import wraps
from typing import Any

import sympy

from .arithmetic.certified import MAX_DIGITS
from .arithmetic.value import Value
from .errors import BingoError, ignored
from .model.question import Question
from .reading.questions import read_hall
from .reading.words import Count, GameWord, PatternWord
from .symbolic import closed
from .symbolic.closed import Expr, N, T, alpha, d, k, m, n, p, s, t, z
from .symbolic.evaluation import Evaluator, real, settled, working_digits
from .symbolic.parsing import expression
from .symbolic.quantities import argue
from .symbolic.unions import by_size
from .typed import Words, suggests_keywords, whole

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
    "marks",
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


_SPARE_DIGITS = 25


def _reading_text(form: Callable[Words, Expr]) -> Callable[Words, Expr]:
    """sympy would run an argument that is text, so read any such first."""

    def read(given: Any) -> Any:
        if isinstance(given, Mapping):
            return {read(key): read(value) for key, value in given.items()}
        return given if isinstance(given, int) else expression(given)

    @wraps(form)
    def guarded(*given: Words.args, **named: Words.kwargs) -> Expr:
        call: Callable[..., Expr] = form
        return call(*map(read, given), **{name: read(value) for name, value in named.items()})

    guarded.__module__ = __name__
    return guarded


cards_for_every_row = _reading_text(closed.cards_for_every_row)
chebyshev = _reading_text(closed.chebyshev)
column_by = _reading_text(closed.column_by)
column_series = _reading_text(closed.column_series)
coupon_collector = _reading_text(closed.coupon_collector)
exactly = _reading_text(closed.exactly)
full_by = _reading_text(closed.full_by)
full_on = _reading_text(closed.full_on)
loteria_fifth_draw = _reading_text(closed.loteria_fifth_draw)
marks = _reading_text(closed.marks)
row_first = _reading_text(closed.row_first)
shape_by = _reading_text(closed.shape_by)
shape_by_marks = _reading_text(closed.shape_by_marks)
shape_mean = _reading_text(closed.shape_mean)
shape_on = _reading_text(closed.shape_on)
shape_variance = _reading_text(closed.shape_variance)
shortcut = _reading_text(closed.shortcut)
union_by = _reading_text(closed.union_by)


@suggests_keywords
def coefficients(
    *,
    game: GameWord = None,
    size: Count = None,
    numbers: Count = None,
    deck: Count = None,
    spots: Count = None,
    no_free: bool = False,
    pattern: PatternWord = None,
    cards: Count = None,
    model: str | None = None,
) -> dict[int, int]:
    """A pattern's inclusion–exclusion coefficients c_j, by the size j of a union of its shapes, for `union_by`.

    >>> coefficients(game="uk90", pattern="line")
    {5: 3, 10: -3, 15: 1}
    """
    hall = read_hall(locals())
    for word, value in {"cards": cards, "model": model}.items():
        if value is not None:
            ignored(word, "by the coefficients, which are one card's")
    return by_size(hall.pattern)


@suggests_keywords
def hall_by(
    *,
    game: GameWord = None,
    size: Count = None,
    numbers: Count = None,
    deck: Count = None,
    spots: Count = None,
    no_free: bool = False,
    pattern: PatternWord = None,
    cards: Count = None,
    model: str | None = None,
) -> Expr:
    """The true chance of a win by call t among n cards: 1 - Σ over band counts x of w(x) (1 - q(x))^n.

    >>> one_card = union_by(coefficients(game="bingo30"), 5, 30)
    >>> true = hall_by(game="bingo30")
    >>> evaluate(true, t=5, n=1) == evaluate(one_card), evaluate(true, t=5, n=10) < evaluate(shortcut(one_card, 10))
    (True, True)
    """
    hall = read_hall(locals())
    if cards is not None:
        ignored("cards", "by a formula in n; give n to `evaluate`")
    steps = argue(Question(replace(hall, cards=2), "by", 1))
    del steps.definitions[n]
    steps.result = 1 - sympy.Function("S")(t)
    return steps.formula(choose=sympy.binomial)


def _number(given: Any, digits: int) -> Expr:
    """A hall's value goes in with digits to spare."""
    return expression(given._showing(digits + _SPARE_DIGITS) if isinstance(given, Value) else given)


def evaluate(formula: Expr, digits: int = 15, **values: Any) -> Any:
    """A formula as an mpmath number good to so many digits, with symbols given by name. Text is read, never run.

    >>> import mpmath
    >>> mpmath.nstr(evaluate(exactly(1, chance=loteria_fifth_draw()), 30, T=54, n=1000), 6)
    '0.181356'
    """
    digits = whole(digits, "digits", 1, MAX_DIGITS)
    formula = _number(formula, digits)
    given = {
        symbol: ((), _number(values[str(symbol)], digits)) for symbol in formula.free_symbols if str(symbol) in values
    }
    for name in sorted(values.keys() - set(map(str, given))):
        ignored(name, "as the formula has no such symbol")
    try:
        number = settled(lambda: Evaluator(given)(formula, {}), digits)
    except (ZeroDivisionError, TypeError, OverflowError):
        raise BingoError(
            "the formula has no finite real value here: it divides by 0, leaves a function's domain, or counts "
            "something that is not whole"
        ) from None
    with working_digits(digits + 5):
        return real(number)
