"""Inclusion and exclusion: a pattern's chance as a signed sum over unions of its shapes."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from math import comb
from operator import add

from ..errors import LimitError
from ..model.game import Game
from ..model.pattern import Pattern

MAX_WORK = 3_000_000


def check_work(terms: int) -> None:
    if terms > MAX_WORK:
        raise LimitError(f"the formula takes more than {MAX_WORK:,} terms to work out; `odds` still gives the number")


@lru_cache(maxsize=32)
def unions(pattern: Pattern) -> dict[int, int]:
    """The integer c(U) for each union U of shapes, such that P(win) = Σ c(U) · P(U is all marked)."""
    terms: dict[int, int] = {}
    work = 0
    for shape in pattern.shapes:
        check_work(work := work + len(terms) * (1 + len(terms) // 20_000))
        for union, sign in list(terms.items()):
            terms[union | shape] = terms.get(union | shape, 0) - sign
        terms[shape] = terms.get(shape, 0) + 1
        terms = {union: sign for union, sign in terms.items() if sign}
    return terms


def by_size(pattern: Pattern) -> dict[int, int]:
    """The coefficients, added up over the unions that hold equally many numbers."""
    totals: Counter[int] = Counter()
    for union, sign in unions(pattern).items():
        totals[union.bit_count()] += sign
    return {size: totals[size] for size in sorted(totals) if totals[size]}


def by_profile(game: Game, pattern: Pattern) -> dict[tuple[int, ...], Fraction | int]:
    """The coefficients, added up over the unions that take equally many numbers from each band."""
    totals: dict[tuple[int, ...], Fraction | int] = {}
    for union, sign in unions(pattern).items():
        if game.per_row:
            shares = _ticket_profiles(game, len(game.rows_in(union)))
        else:
            shares = {tuple((union & mask).bit_count() for mask in game.band_masks): 1}
        for profile, share in shares.items():
            totals[profile] = totals.get(profile, 0) + sign * share
    return {profile: totals[profile] for profile in sorted(totals, key=sum) if totals[profile]}


@lru_cache(maxsize=4)
def _ticket_profiles(game: Game, rows: int) -> dict[tuple[int, ...], Fraction | int]:
    """The share of layouts in which so many given rows hold each number of cells of each column."""
    width, count = game.columns, game.per_row or 0
    choices = [[int(column in chosen) for column in range(width)] for chosen in combinations(range(width), count)]
    ways = Counter({(0,) * width: 1})
    for _ in range(rows):
        before, ways = ways, Counter()
        for profile, layouts in before.items():
            for choice in choices:
                ways[tuple(map(add, profile, choice))] += layouts
    for profile in ways:  # the other rows must cover the columns that these leave empty
        empty = profile.count(0)
        covers = ((-1) ** i * comb(empty, i) * comb(width - i, count) ** (game.rows - rows) for i in range(empty + 1))
        ways[profile] *= sum(covers)
    total = ways.total()
    return {profile: Fraction(layouts, total) for profile, layouts in ways.items() if layouts}
