"""Closed forms in the symbols of the problem. Every argument may be a number, a sympy expression or text."""

from itertools import product
from typing import Any

from sympy import Add, Eq, Piecewise, Poly, Rational, S, Sum, binomial, factor, factorial, ff, harmonic

from ...model.pattern import Pattern
from ...typed import whole
from .parsing import takes_text
from .symbols import Expr, N, T, alpha, d, i, k, m, n, p, s, t, z
from .unions import by_size

__all__ = [
    "cards_for_every_row",
    "chebyshev",
    "column_by",
    "column_series",
    "coupon_collector",
    "exactly",
    "full_by",
    "full_on",
    "loteria_fifth_draw",
    "marks",
    "row_first",
    "shape_by",
    "shape_by_marks",
    "shape_mean",
    "shape_on",
    "shape_variance",
    "shortcut",
    "union_by",
]


@takes_text
def shape_by(call: Expr = t, cells: Expr = k, balls: Expr = N) -> Expr:
    """The chance that a shape is complete by a call: C(N-k, t-k) / C(N, t).

    >>> shape_by(4, cells=4, balls=75)
    1/1215450
    """
    return binomial(balls - cells, call - cells) / binomial(balls, call)


@takes_text
def shape_on(call: Expr = t, cells: Expr = k, balls: Expr = N) -> Expr:
    """The chance that it is completed on that call: C(t-1, k-1) / C(N, k), sound at t = k too.

    >>> shape_on(4, cells=4, balls=75)
    1/1215450
    """
    return binomial(call - 1, cells - 1) / binomial(balls, cells)


@takes_text
def full_by(call: Expr = t, numbers: Expr = m, balls: Expr = N) -> Expr:
    """Full cover by a call: the shape that takes all m numbers of the card.

    >>> full_by(numbers=24, balls=75)
    binomial(51, t - 24)/binomial(75, t)
    """
    return shape_by(call, numbers, balls)


@takes_text
def full_on(call: Expr = t, numbers: Expr = m, balls: Expr = N) -> Expr:
    """Full cover on a call.

    >>> full_on(75, 24, 75)
    8/25
    """
    return shape_on(call, numbers, balls)


@takes_text
def shape_by_marks(call: Expr = t, cells: Expr = k, balls: Expr = N, numbers: Expr = m) -> Expr:
    """`shape_by` as a sum over i, the number of marks on a card of m numbers.

    >>> shape_by_marks(70, 16, 75, 24).doit() == shape_by(70, 16, 75)
    True
    """
    ways = binomial(numbers - cells, i - cells) * binomial(balls - numbers, call - i)
    return Sum(ways, (i, cells, numbers)) / binomial(balls, call)


@takes_text
def marks(count: Expr = k, call: Expr = t, numbers: Expr = m, balls: Expr = N) -> Expr:
    """The hypergeometric law: just so many of a card's m numbers are among t calls.

    >>> marks(1, call=2, numbers=4, balls=6)
    8/15
    """
    return binomial(numbers, count) * binomial(balls - numbers, call - count) / binomial(balls, call)


@takes_text
def shape_mean(cells: Expr = k, balls: Expr = N) -> Expr:
    """The mean number of calls, k(N+1)/(k+1).

    >>> shape_mean(18, 75)
    72
    """
    return S(cells) * (balls + 1) / (cells + 1)


@takes_text
def shape_variance(cells: Expr = k, balls: Expr = N) -> Expr:
    """Its variance, k(N+1)(N-k) / ((k+1)²(k+2)).

    >>> shape_variance(1, 6)
    35/12
    """
    return shape_mean(cells, balls) * (balls - cells) / ((cells + 1) * (cells + 2))


@takes_text
def union_by(coefficients: dict[int, int], call: Expr = t, balls: Expr = N) -> Expr:
    """The chance of any of several shapes by a call: Σ c_j · C(t, j) / C(N, j).

    >>> union_by({4: 4}, 4, 75)
    2/607725
    """
    return Add(*(sign * binomial(call, size) / binomial(balls, size) for size, sign in coefficients.items()))


def loteria_win(side: int) -> Pattern:
    """A row, a column, a 2×2 block or the corners."""
    lines = [[(line, place) for place in range(side)] for line in range(side)]
    blocks = [product((r, r + 1), (c, c + 1)) for r in range(side - 1) for c in range(side - 1)]
    shapes = [*lines, *([(c, r) for r, c in line] for line in lines), *blocks, product((0, side - 1), repeat=2)]
    return Pattern.of("", [sum(1 << r * side + c for r, c in shape) for shape in shapes])


@takes_text
def loteria_fifth_draw(deck: Expr = T, size: Expr = 4) -> Expr:
    """One m×m board's chance to win on draw 5, given that it has not by draw 4.

    From m = 4 on, only the a shapes of four cells and the b of five can be complete, and never two at once.

    >>> loteria_fifth_draw(54), loteria_fifth_draw(size=5)
    (8/35137, 48*(34*T - 111)/((T - 4)*(T**4 - 6*T**3 + 11*T**2 - 6*T - 408)))
    """

    def hazard(coefficients: dict[int, Any]) -> Expr:
        by = [Add(*(c * ff(call, j) / ff(T, j) for j, c in coefficients.items() if j <= 5)) for call in (4, 5)]
        return factor(((by[1] - by[0]) / (1 - by[0])).expand(func=True)).subs(T, deck)

    def small(side: int) -> Expr:
        return hazard(by_size(loteria_win(side)))

    if S(size).is_number:  # a 2×2 board has four cells, and wins on draw 5 like any other
        return small(size) if whole(int(size), "size", 2) < 4 else loteria_fifth_draw(deck, m).subs(m, size)
    fours = (size - 1) ** 2 + 1  # the blocks and the corners
    return Piecewise(
        (small(2), Eq(size, 2)),
        (small(3), Eq(size, 3)),
        (hazard({4: 18}), Eq(size, 4)),
        (hazard({4: 17, 5: 10}), Eq(size, 5)),
        (4 * fours / (binomial(deck, 4) - fours), True),
    )


@takes_text
def exactly(winners: Expr = 1, cards: Expr = n, chance: Expr = p) -> Expr:
    """The chance that just so many of n independent cards win, each with chance p.

    >>> exactly(1)
    n*p*(1 - p)**(n - 1)
    """
    return binomial(cards, winners) * chance**winners * (1 - chance) ** (cards - winners)


@takes_text
def shortcut(chance: Expr = p, cards: Expr = n) -> Expr:
    """The chance that one of n cards has won, if cards were independent.

    >>> shortcut()
    1 - (1 - p)**n
    """
    return 1 - (1 - chance) ** cards


@takes_text
def column_series(size: int, numbers: Expr = s) -> Expr:
    """Counts a column that has been called from, but too seldom to be complete: Σ C(s, j) z^j for 0 < j < d.

    For infinitely many numbers it is the exponential series.

    >>> column_series(3, 10)
    45*z**2 + 10*z
    """
    endless = S(numbers) is S.Infinity
    return Add(*(z**j * (1 / factorial(j) if endless else binomial(numbers, j)) for j in range(1, size)))


def row_terms(size: int, numbers: Expr = s) -> list[Expr]:
    """The chance that a row wins just after t calls, for each t that allows it."""
    series = Poly(column_series(size, numbers).expand(func=True), z) ** (size - 1)
    terms = sorted((power, ways) for (power,), ways in series.terms())
    if S(numbers) is S.Infinity:
        return [ways * factorial(calls) / S(size) ** calls for calls, ways in terms]
    balls = size * numbers
    return [ways * factorial(calls) * balls / ff(balls, calls + 1) for calls, ways in terms]


@takes_text
def row_first(size: int, numbers: Expr = s) -> Expr:
    """With infinitely many d×d cards, the chance that a row beats every column. `numbers` may be infinite.

    >>> row_first(2), row_first(5, float("inf"))
    (s/(2*s - 1), 815679984/1220703125)
    """
    total = Add(*row_terms(whole(size, "size", 2, 20 if S(numbers).is_number else 6), numbers))
    return total if total.is_number else factor(total.together())


@takes_text
def coupon_collector(size: Expr = d) -> Expr:
    """The mean number of calls until every column has appeared, as s → ∞: d·H_d. It bounds every finite s.

    >>> coupon_collector(5)
    137/12
    """
    return size * harmonic(size)


@takes_text
def chebyshev(share: Expr = alpha) -> Expr:
    """Chebyshev's bound on the chance that some column has d calls among the first αd², for α < 1.

    >>> from sympy import Rational
    >>> chebyshev(Rational(1, 5))
    5/16
    """
    return S(share) / (1 - share) ** 2


@takes_text
def column_by(size: int, call: int) -> Expr:
    """The true chance that `chebyshev` bounds: some column has d of the first t calls, as s → ∞.

    >>> column_by(5, 5)
    1/625
    """
    short = Poly(1 + column_series(size, S.Infinity), z) ** size
    return 1 - short.nth(call) * factorial(call) * Rational(1, size) ** call


@takes_text
def cards_for_every_row(size: Expr = d, numbers: Expr = s) -> Expr:
    """There are s^d possible rows and a card holds d, so no fewer cards than this can hold them all.

    >>> cards_for_every_row(5, 15)
    151875
    """
    return S(numbers) ** size / size
