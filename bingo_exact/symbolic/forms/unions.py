"""Inclusion and exclusion: a pattern's chance as a signed sum over unions of its shapes."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import chain, combinations, product
from math import comb, prod
from operator import add

import numpy as np

from ...errors import LimitError, pointer
from ...model.game import Game, cells_of
from ...model.pattern import Pattern

MAX_WORK = 3_000_000
_MOST_LISTED_CELLS = 25
_FEW_SHAPES = 18  # past so many, listing a small card's markings is quicker than listing the unions

Profiles = dict[tuple[int, ...], Fraction | int]


def check_work(terms: int) -> None:
    if terms > MAX_WORK:
        raise LimitError(
            f"the formula takes more than {MAX_WORK:,} terms to work out" + pointer("; `odds` still gives the number")
        )


@lru_cache(maxsize=32)
def unions(pattern: Pattern) -> dict[int, int]:
    """The integer c(U) for each union U of shapes, such that P(win) = Σ c(U) · P(U is all marked)."""
    terms: dict[int, int] = {}
    work = 0
    check_work(100 * sum(quota.choices for quota in pattern.quotas))
    for shape in chain(pattern.shapes, *(quota.listed() for quota in pattern.quotas)):
        check_work(work := work + len(terms) * (1 + len(terms) // 20_000))
        for union, sign in list(terms.items()):
            terms[union | shape] = terms.get(union | shape, 0) - sign
        terms[shape] = terms.get(shape, 0) + 1
        terms = {union: sign for union, sign in terms.items() if sign}
    return terms


def coefficients(pattern: Pattern, masks: Sequence[int]) -> Profiles:
    """The coefficients, added up over the unions that take equally many cells from each mask."""
    sizes = [(mask & pattern.cells).bit_count() for mask in masks]
    if not pattern.shapes and len(pattern.quotas) == 1 and not pattern.quotas[0].shape:
        check_work(10 * prod(size + 1 for size in sizes))
        need, profiles = pattern.quotas[0].need, product(*(range(size + 1) for size in sizes))
        return {
            profile: (-1) ** (j - need) * comb(j - 1, need - 1) * prod(map(comb, sizes, profile))
            for profile in profiles
            if (j := sum(profile)) >= need
        }
    if (pattern.quotas or len(pattern.shapes) > _FEW_SHAPES) and sum(sizes) <= _MOST_LISTED_CELLS and len(masks) < 10:
        return _from_markings(pattern, tuple(masks))
    totals: Counter[tuple[int, ...]] = Counter()
    for union, sign in unions(pattern).items():
        totals[tuple((union & mask).bit_count() for mask in masks)] += sign
    return dict(totals)


@lru_cache(maxsize=4)
def _from_markings(pattern: Pattern, masks: tuple[int, ...]) -> Profiles:
    """Count the winning markings W(k) one by one, and invert: c(j) = Σ (-1)^(j-k) C(m-k, j-k) W(k), along each mask."""
    groups = [cells_of(mask & pattern.cells) for mask in masks]
    packed = pattern.moved({cell: place for place, cell in enumerate(chain(*groups[::-1]))})
    wins = np.zeros(1 << packed.cells.bit_count(), bool)
    wins[list(packed.shapes)] = True
    for cell in cells_of(packed.cells):  # a marking wins if it does with a mark fewer
        halves = wins.reshape(-1, 2, 1 << cell)
        halves[:, 1] |= halves[:, 0]
    for need, pool, shape in packed.quotas:
        markings = np.arange(len(wins), dtype=np.uint32)
        wins |= (np.bitwise_count(markings & pool) >= need) & (markings & shape == shape)
    places = np.zeros(1, np.uint32)
    for group in groups:
        places = np.add.outer(
            places * (len(group) + 1), np.bitwise_count(np.arange(1 << len(group), dtype=np.uint32))
        ).ravel()
    lengths = [len(group) + 1 for group in groups]
    counts = np.bincount(places[wins], minlength=prod(lengths)).reshape(lengths).astype(object)
    for m in map(len, groups):
        inverse = [[(-1) ** (j - k) * comb(m - k, j - k) if j >= k else 0 for j in range(m + 1)] for k in range(m + 1)]
        counts = np.tensordot(counts, np.array(inverse, object), (0, 0))
    return {profile: count for profile, count in np.ndenumerate(counts) if count}


def by_size(pattern: Pattern) -> dict[int, int]:
    """The coefficients, added up over the unions that hold equally many numbers."""
    return {size: int(count) for (size,), count in sorted(coefficients(pattern, [pattern.cells]).items()) if count}


def by_profile(game: Game, pattern: Pattern) -> Profiles:
    """The coefficients, added up over the unions that take equally many numbers from each band."""
    totals = _on_tickets(game, pattern) if game.per_row else coefficients(pattern, game.band_masks)
    return {profile: totals[profile] for profile in sorted(totals, key=sum) if totals[profile]}


def _on_tickets(game: Game, pattern: Pattern) -> Profiles:
    if pattern.quotas or not all(map(game.is_whole_rows, pattern.shapes)):
        raise LimitError(
            "a hall of tickets, or a game in progress, has a derivation only for whole rows"
            + pointer("; `odds` gives the number")
        )
    totals: Profiles = {}
    for union, sign in unions(pattern).items():
        for profile, share in _ticket_profiles(game, len(game.rows_in(union))).items():
            totals[profile] = totals.get(profile, 0) + sign * share
    return totals


@lru_cache(maxsize=4)
def _ticket_profiles(game: Game, rows: int) -> Profiles:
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
