"""Inclusion and exclusion over the player's printed cards. A union here is a mask of uncalled balls."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import product
from math import comb, prod
from operator import or_, sub

from ...model.game import cells_of
from ...model.hall import Hall
from ..forms.unions import check_work, unions


def _each_cards_unions(hall: Hall) -> list[dict[int, int]]:
    """For each card, its not having won as a signed sum over unions."""
    assert hall.known is not None
    cards = zip(hall.known.layouts, hall.known.marked(hall.called))
    rests = [hall.ending.given(marked).moved(dict(enumerate(layout))) for layout, marked in cards]
    expansions = [{0: 1} | {union: -sign for union, sign in unions(rest).items()} for rest in rests]
    check_work(10 * prod(map(len, expansions)))
    return expansions


def band_masks(hall: Hall, banded: bool) -> list[int]:
    """The balls of each band, or of the whole game."""
    masks = [((1 << size) - 1) << start + 1 for size, start in zip(hall.game.bands, hall.game.starts)]
    return masks if banded else [sum(masks)]


def _terms(hall: Hall) -> Iterator[tuple[int, tuple[int, ...]]]:
    """The product of those sums: each term's sign, and each card's union in it."""
    for choice in product(*(expansion.items() for expansion in _each_cards_unions(hall))):
        chosen, signs = zip(*choice)
        yield prod(signs), chosen


def _profile(chosen: Sequence[int], masks: Sequence[int]) -> tuple[int, ...]:
    return tuple((reduce(or_, chosen) & mask).bit_count() for mask in masks)


def any_has_won(hall: Hall, masks: Sequence[int]) -> dict[tuple[int, ...], int]:
    """The coefficients of the chance that some card has won, by numbers in each band."""
    totals: Counter[tuple[int, ...]] = Counter()
    for sign, chosen in _terms(hall):
        totals[_profile(chosen, masks)] -= sign
    return {profile: count for profile, count in totals.items() if count and any(profile)}


def completed_together(hall: Hall, masks: Sequence[int]) -> dict[int, Counter[tuple[tuple[int, ...], ...]]]:
    """For each j, those of the chance that the next ball is the first to complete any card, and completes j.

    They are by the numbers needed before it in each band, and a 1 in its own band. Where it lies in h of the cards'
    unions, the term counts (-1)^j C(h, j).
    """
    totals: dict[int, Counter[tuple[tuple[int, ...], ...]]] = defaultdict(Counter)
    for sign, chosen in _terms(hall):
        profile = _profile(chosen, masks)
        for ball, h in Counter(ball for union in chosen for ball in cells_of(union)).items():
            last = _profile([1 << ball], masks)
            for j in range(1, h + 1):
                totals[j][tuple(map(sub, profile, last)), last] += sign * (-1) ** j * comb(h, j)
    return totals
