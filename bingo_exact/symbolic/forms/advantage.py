"""The row advantage a(d, s, n) of n cards of d×d with s numbers a column.

The course's page on the estimate has the proof. Give each ball a time of its own, uniform on [0, 1].
A set of j balls is then all out by time u with chance u^j.
"""

import math
from collections import defaultdict
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product
from math import comb
from typing import Any

import numpy as np
from flint import fmpq_poly, fmpz_poly

from ...arithmetic.numerals import as_fraction
from .closed import row_first

Cover = tuple[tuple[bool, bool], ...]  # for each shared number: whether a chosen row has it, and a chosen column
_EXACT_CELLS, _NODES, _LATEST = 2500, 200, 0.9
_U = fmpz_poly([0, 1])
_IN_ONE_ROW, _APART = (0, 0), (0, 1)  # the rows of the two shared numbers, which are in columns 0 and 1


def _card_terms(d: int, shared_rows: tuple[int, int]) -> dict[Cover, tuple[Any, Any]]:
    """Inclusion and exclusion over sets of a card's rows and columns, gathered by how they cover the shared numbers.

    For each: Σ ±u^(cells that are not shared), and the same weighed by d·(columns - rows).
    """
    terms: dict[Cover, tuple[Any, Any]] = defaultdict(lambda: (fmpz_poly(), fmpz_poly()))
    first_two = list(product((False, True), repeat=2))
    for rows, columns, i, j in product(first_two, first_two, range(d - 1), range(d - 1)):
        cover = tuple((rows[row], columns[column]) for column, row in enumerate(shared_rows))
        across, down = sum(rows) + i, sum(columns) + j
        cells = d * (across + down) - across * down - sum(map(any, cover))
        term = (-1) ** (across + down) * comb(d - 2, i) * comb(d - 2, j) * _U**cells
        plain, weighed = terms[cover]
        terms[cover] = (plain + term, weighed + d * (down - across) * term)
    return terms


def _rate_difference(d: int, one: tuple[int, int], other: tuple[int, int]) -> Any:
    """For two cards with two numbers in common: the rate at which a row ends their game at time u, less a column's.

    A term that covers m numbers, r of them by rows and c by columns, adds ±(c - r) u^(m - 1).
    """
    total = fmpz_poly()
    for (a, (plain_a, weighed_a)), (b, (plain_b, weighed_b)) in product(
        *(_card_terms(d, each).items() for each in (one, other))
    ):
        shared = sum(any(on_a + on_b) for on_a, on_b in zip(a, b))
        twice_by_rows, twice_by_columns = (sum(on_a[way] and on_b[way] for on_a, on_b in zip(a, b)) for way in (0, 1))
        weighed = weighed_a * plain_b + plain_a * weighed_b + (twice_by_rows - twice_by_columns) * plain_a * plain_b
        total += weighed * _U**shared
    return total // _U


def waiting(d: int) -> Any:
    """f(u), the chance that one card has no row and no column by time u."""
    lines = product(range(d + 1), repeat=2)
    return sum((-1) ** (i + j) * comb(d, i) * comb(d, j) * _U ** (d * (i + j) - i * j) for i, j in lines)


@cache
def pair_rate(d: int) -> Any:
    """γ(u): the rate differences of a pair of cards, added over the ways in which they can share two numbers.

    >>> pair_rate(2).coeffs()[:3]
    [0, 0, 16]
    """
    in_rows, in_one_row = _rate_difference(d, _IN_ONE_ROW, _IN_ONE_ROW), _rate_difference(d, _IN_ONE_ROW, _APART)
    return comb(d, 2) * d**2 * (2 * (d - 1) * in_one_row - (d - 2) * in_rows)


def constant(d: int, n: int) -> Fraction:
    """κ(d, n) = C(n, 2) ∫ f(u)^(n-2) γ(u) du, the limit of s² a(d, s, n).

    >>> constant(2, 2)
    Fraction(8, 15)
    """
    if n < 2:
        return Fraction(0)
    integral = fmpq_poly(waiting(d) ** (n - 2) * pair_rate(d)).integral()(1)
    return as_fraction(comb(n, 2) * integral)


@lru_cache(maxsize=256)
def rough_constant(d: int, n: int) -> float:
    """The same integral for any n, by Gauss's rule up to where f^n is negligible."""
    f_less_one, g = (
        np.polynomial.Polynomial([float(int(c)) for c in p.coeffs()]) for p in (waiting(d) - 1, pair_rate(d))
    )
    if n * d**2 <= _EXACT_CELLS:  # where the integrand lasts until u is near 1, and its terms cancel
        return float(constant(d, n))
    end = min((200 / (d * n)) ** (1 / d), _LATEST)
    nodes, weights = np.polynomial.legendre.leggauss(_NODES)
    u = end * (nodes + 1) / 2
    return float(comb(n, 2) * end / 2 * weights @ (np.exp((n - 2) * np.log1p(f_less_one(u))) * g(u)))


def estimate(d: int, s: float, n: float) -> float:
    """The lesser of the advantage for large s and that for large n, with the corner rounded off."""
    limit = float(2 * row_first(d, s) - 1)
    if n == math.inf:
        return limit
    sparse, sharpness = rough_constant(d, int(n)) / (s * (s - d + 1)), 5 / d
    return float((sparse**-sharpness + limit**-sharpness) ** (-1 / sharpness)) if sparse and limit else 0.0
