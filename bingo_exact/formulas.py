"""Closed forms as sympy expressions, in the symbols of the problem.

N balls, call t, a shape of k cells on a card of m numbers, n cards, a deck of T pictures, and a
d×d card with s numbers a column. Each function takes numbers or symbols in their place.

>>> shape_mean()
k*(N + 1)/(k + 1)

Put numbers in by name, or with this module's own symbols. sympy ignores `.subs({"N": 75})`, as that N is another.

>>> shape_mean(N=75, k=4), shape_mean().subs({N: 75, k: 4})
(304/5, 304/5)
"""

import math
from dataclasses import replace
from typing import Any, Unpack

import sympy

from .arithmetic.certified import MAX_DIGITS
from .arithmetic.value import Value
from .errors import BingoError, LimitError, ignored
from .reading.halls import read_cards, read_hall
from .reading.keywords import takes_keywords
from .reading.questions import question_words
from .reading.words import CardWords, Count, One, PatternWord
from .symbolic.folded import HallBy, OfHall
from .symbolic.forms import closed
from .symbolic.forms.closed import *  # noqa: F403 - the names in its __all__
from .symbolic.forms.parsing import expression
from .symbolic.forms.symbols import Expr, N, T, alpha, d, k, m, n, p, s, t, z
from .symbolic.forms.unions import by_size
from .symbolic.language.evaluation import Evaluator, real, settled, working_digits
from .typed import is_infinite, whole

__all__ = ["N", "T", "alpha", "d", "k", "m", "n", "p", "s", "t", "z"]
__all__ += ["advantage_constant", "advantage_estimate", "coefficients", "evaluate", "hall_by"]
__all__ += closed.__all__

_SPARE_DIGITS = 25
_LARGEST_SIDE, _MOST_CELLS = 9, 25_000


@takes_keywords
def coefficients(*, pattern: PatternWord = None, **words: Unpack[CardWords[One]]) -> dict[int, int]:
    """A pattern's inclusion–exclusion coefficients c_j, by the size j of a union of its shapes, for `union_by`.

    >>> coefficients(game="uk90", pattern="line")
    {5: 3, 10: -3, 15: 1}
    """
    return by_size(read_hall(question_words(locals(), words)).pattern)


@takes_keywords
def hall_by(*, pattern: PatternWord = None, **words: Unpack[CardWords[One]]) -> Expr:
    """The true chance of a win by call t among n cards: 1 - Σ over band counts x of w(x) A(x)^n.

    It prints folded, as in `derive`. `evaluate` takes it as it is, and `.doit()` writes it out in plain sympy.

    >>> one_card = union_by(coefficients(game="bingo30"), 5, 30)
    >>> true = hall_by(game="bingo30")
    >>> evaluate(true, t=5, n=1) == evaluate(one_card), evaluate(true, t=5, n=10) < evaluate(shortcut(one_card, 10))
    (True, True)
    """
    hall = read_hall(question_words(locals(), words))
    return HallBy(t, n, OfHall(replace(hall, cards=2)))


def _square(d: Count, n: Count) -> tuple[int, int | float]:
    return whole(d, "d", 2, _LARGEST_SIDE), read_cards(n)


def advantage_constant(d: Count, n: Count) -> Expr:
    """κ(d, n), a rational: among n cards of d×d with s numbers a column, the row advantage is κ/s² + O(1/s³).

    >>> advantage_constant(2, 2), advantage_constant(3, 2)
    (8/15, 9063/8008)
    """
    from .symbolic.forms import advantage

    side, cards = _square(d, n)
    if cards * side**2 > _MOST_CELLS:
        raise LimitError(
            f"the exact constant takes at most {_MOST_CELLS:,} cells in all; `advantage_estimate` has no limit"
        )
    return sympy.Rational(advantage.constant(side, int(cards)))


def advantage_estimate(d: Count, s: Count, n: Count) -> float:
    """A fit to that advantage: a^-p = (κ / (s(s - d + 1)))^-p + L^-p, where p = 5/d and L is the limit in n.

    The course has a table of its error. `race` gives the exact value.

    >>> round(advantage_estimate(5, 15, 100), 2)
    0.17
    """
    from .symbolic.forms import advantage

    side, cards = _square(d, n)
    return advantage.estimate(side, math.inf if is_infinite(s) else whole(s, "s", side), cards)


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
    formula = formula.xreplace({each: each.written_out() for each in formula.atoms(HallBy)})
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
