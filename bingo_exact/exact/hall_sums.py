"""The mathematics of one card and of a hall, in plain form. Start here.

A band is the set of balls that one column draws from, such as 1 to 15 for B. All cards hear the same balls, so they are
not independent. But they are once we know x, the count of balls called from each band. So the chance that none of n
cards has won by call t is

    Σ over the x that add up to t of  weight(x) · live(x)^n

where live(x) is one card's chance not to have won. That is `over_states(nobody(n), card, t)`, and every other quantity
is a mean of the same kind. This file has three parts:

1. One card alone, for which the bands do not matter.
2. The mean over x, in fractions and with no cleverness. The tuned engine in `hall/` is tested against it.
3. The formulas, such as live(x)^n. The plain mean and the engine both sum these same ones.

The examples use a 2×2 card whose columns each draw from three balls, and that needs a row:

>>> TINY.bands
((3, 2), (3, 2))
"""

import operator
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import product
from math import comb, perm, prod
from typing import NamedTuple

from .terms import DEALT, KNOWN, Chance, Formula, Part, Power, Weight, choose, rise, share

# 1. One card


def marks(k: int, call: int, cells: int, balls: int) -> Fraction:
    """The hypergeometric law: just k of a card's numbers are among the calls so far.

    >>> marks(1, call=2, cells=4, balls=6)
    Fraction(8, 15)
    """
    return Fraction(comb(cells, k) * comb(balls - cells, call - k), comb(balls, call)) if k <= call else Fraction(0)


def winning_deals(wins: Sequence[int], call: int, balls: int) -> int:
    """Of the perm(balls, m) ways to put numbers in a card's m cells, those that have won by a call.

    wins[k] is the number of winning markings with k marks. The k marked cells take called balls, and the rest others.

    >>> Fraction(winning_deals([0, 0, 2, 4, 1], call=2, balls=6), perm(6, 4))  # two of the 15 pairs make a row
    Fraction(2, 15)
    """
    cells = len(wins) - 1
    return sum(count * perm(call, k) * perm(balls - call, cells - k) for k, count in enumerate(wins) if count)


# 2. A hall, as a mean over its states x; or over its steps, each of which is a state and the band of the next ball

Marking = tuple[tuple[bool, ...], ...]  # for each band, which of its cells are marked


class PlainCard(NamedTuple):
    bands: tuple[tuple[int, int], ...]  # each band's number of balls, and of cells
    wins: Callable[[Marking], bool]
    rival: Callable[[Marking], bool] = lambda marking: False  # the other pattern, in a race


TINY = PlainCard(((3, 2), (3, 2)), wins=lambda marking: any(map(all, zip(*marking))))
ROW_OR_COLUMN = TINY._replace(rival=lambda marking: any(map(all, marking)))


def weight(card: PlainCard, x: Sequence[int]) -> Fraction:
    """The chance of these band counts, given their total t: Π C(s, x) / C(N, t).

    >>> weight(TINY, (1, 1))
    Fraction(3, 5)
    """
    sizes = [size for size, _ in card.bands]
    return Fraction(prod(map(comb, sizes, x)), comb(sum(sizes), sum(x)))


def markings(card: PlainCard, x: Sequence[int]) -> Iterator[tuple[Marking, Fraction]]:
    """Each marking and its chance.

    A given k of a band's m cells are the marked ones in (x)_k (s-x)_(m-k) of (s)_m deals.

    >>> dict(markings(TINY, (1, 0)))[(True, False), (False, False)]
    Fraction(1, 3)
    """
    for marking in product(*(product((False, True), repeat=cells) for _, cells in card.bands)):
        chance = Fraction(1)
        for (s, m), called, k in zip(card.bands, x, map(sum, marking)):
            chance *= Fraction(perm(called, k) * perm(s - called, m - k), perm(s, m))
        yield marking, chance


def state_parts(card: PlainCard, x: Sequence[int]) -> dict[Part, Fraction]:
    """One card's chance to have won, and to be live.

    >>> state_parts(TINY, (1, 1))[DEALT, "won"]
    Fraction(2, 9)
    """
    won = sum(
        (chance for marking, chance in markings(card, x) if card.wins(marking) or card.rival(marking)), Fraction(0)
    )
    return {(DEALT, "won"): won, (DEALT, "live"): 1 - won}


def step_parts(card: PlainCard, x: Sequence[int], band: int) -> dict[Part, Fraction]:
    """The same over the next ball, which is in each unmarked cell of its band with chance 1 / (balls left there).

    >>> step_parts(TINY, (1, 0), band=1)[DEALT, "gain"]
    Fraction(2, 9)
    """
    made: dict[tuple[bool, bool], Fraction] = defaultdict(Fraction)
    for marking, chance in markings(card, x):
        if not (card.wins(marking) or card.rival(marking)):
            for cell in (cell for cell, marked in enumerate(marking[band]) if not marked):
                cells = (*marking[band][:cell], True, *marking[band][cell + 1 :])
                after = (*marking[:band], cells, *marking[band + 1 :])
                made[card.wins(after), card.rival(after)] += chance / (card.bands[band][0] - x[band])
    gains = {"first": made[True, False], "second": made[False, True], "both": made[True, True]}
    won, gain = state_parts(card, x)[DEALT, "won"], sum(gains.values(), Fraction(0))
    return {(DEALT, name): part for name, part in {"won": won, "live": 1 - won - gain, "gain": gain, **gains}.items()}


def _states(card: PlainCard, call: int) -> list[tuple[int, ...]]:
    return [x for x in product(*(range(size + 1) for size, _ in card.bands)) if sum(x) == call]


def over_states(formula: Formula, card: PlainCard, call: int) -> Fraction:
    """The mean of a formula over the states after so many calls."""
    return sum((weight(card, x) * formula.at(state_parts(card, x)) for x in _states(card, call)), Fraction(0))


def over_steps(formula: Formula, card: PlainCard, call: int) -> Fraction:
    """Its mean over the steps to a call. The ball comes from each band in proportion to the balls left there."""
    total, left = Fraction(0), sum(size for size, _ in card.bands) - (call - 1)
    for x in _states(card, call - 1):
        for band, (size, _) in enumerate(card.bands):
            if x[band] < size:
                total += weight(card, x) * Fraction(size - x[band], left) * formula.at(step_parts(card, x, band))
    return total


# 3. The formulas, in the notation of `terms`. A formula is data: `(LIVE**n).at(parts)` is the number live^n.
#
# In a state a card has WON or is LIVE. Over a step it may also be completed by the ball, which is its GAIN. In a race
# that gain makes the FIRST pattern, the SECOND or BOTH. `chance ** m` says that m cards are all within that chance, so
# one card is `chance ** 1`. `rise(base, gain, m)` is (base + gain)^m - base^m.
# A hall is n cards DEALT at random, and perhaps some whose numbers are KNOWN, which act together as one more card.

WON, LIVE, GAIN = Chance(("won",)), Chance(("live",)), Chance(("gain",))
FIRST, SECOND, BOTH = Chance(("first",)), Chance(("second",)), Chance(("both",))
RARER, COMMONER = Chance(("rarer",)), Chance(("commoner",))  # the smaller and the greater of FIRST and SECOND


@lru_cache(maxsize=1024)
def nobody(n: int | float, known: bool = False) -> Formula:
    """No card has won.

    >>> over_states(nobody(2), TINY, call=2) == Fraction(2, 5) + Fraction(3, 5) * Fraction(7, 9) ** 2
    True
    """
    return LIVE**n * LIVE.of(KNOWN) ** 1 if known else LIVE**n


@lru_cache(maxsize=1024)
def anybody(n: int | float, known: bool = False) -> Formula:
    """1 - nobody, as positive terms: a dealt card has won, or none has and a known one has.

    >>> over_states(anybody(2), TINY, call=2)
    Fraction(32, 135)
    """
    return rise(LIVE, WON, n) + LIVE**n * rise(LIVE.of(KNOWN), WON.of(KNOWN), int(known))


@lru_cache(maxsize=1024)
def exactly(k: int, n: int) -> Formula:
    """The game ends on this step with k winners.

    >>> over_steps(exactly(2, n=2), TINY, call=2) == Fraction(3, 5) * Fraction(2, 9) ** 2
    True
    """
    return choose(n, k) * GAIN**k * LIVE ** (n - k)


@lru_cache(maxsize=1024)
def winners(n: int) -> Formula:
    """The mean number of cards that end the game on this step: each is completed while no other has won before.

    >>> over_steps(winners(2), TINY, call=2) == Fraction(3, 5) * 2 * Fraction(2, 9)
    True
    """
    return n * GAIN**1 * (LIVE + GAIN) ** (n - 1)


def finished(counts: Iterable[int], n: int) -> Formula:
    """If play goes on, the number of cards that have won is among these counts.

    >>> over_states(finished([2], n=2), TINY, call=2) == Fraction(3, 5) * Fraction(2, 9) ** 2
    True
    """
    return Formula(tuple(term for k in counts for term in (choose(n, k) * WON**k * LIVE ** (n - k)).terms))


def sets_finished(k: int, n: int) -> Formula:
    """The mean number of sets of k cards that have all won. It is at least the chance that k or more have."""
    return choose(n, k) * WON**k


@lru_cache(maxsize=64)
def one_more(which: str, others: int) -> Formula:
    """Over the states: one card is completed by the NEXT ball, or was by the LAST, and so many others are live.

    `winners` and `exactly(1)` are linear in the gain, so the ball's band can be averaged first. Then n times this
    gives the one from the states before a call, and the other from those after it, with no steps listed.
    """
    return Formula.of(Weight(Chance(("gain",), which), 1), Power(LIVE, others))


def first(n: int | float) -> Formula:
    """A race ends on this step, with the first pattern made and not the second.

    >>> over_steps(first(1), ROW_OR_COLUMN, call=2)
    Fraction(2, 15)
    """
    return rise(LIVE, FIRST, n)


def second(n: int | float) -> Formula:
    """The same the other way round. On one card, columns are as likely as rows.

    >>> over_steps(second(1), ROW_OR_COLUMN, call=2)
    Fraction(2, 15)
    """
    return rise(LIVE, SECOND, n)


def tie(n: int | float) -> Formula:
    """Both are made on this step: by one card; or else some card makes the rarer, and some other the commoner.

    That last is a difference. Starting from the rarer pattern keeps its two terms from being much greater than it.

    >>> sum(over_steps(tie(1), ROW_OR_COLUMN, call) for call in range(1, 7))
    Fraction(1, 3)
    """
    by_one_card = rise(LIVE + FIRST + SECOND, BOTH, n)
    return by_one_card + rise(LIVE + COMMONER, RARER, n) - rise(LIVE, RARER, n)


def among(n: int | float) -> Formula:
    """The first pattern is made on the step that ends a race, whether or not the second is.

    >>> over_steps(among(3), ROW_OR_COLUMN, 3) == over_steps(first(3) + tie(3), ROW_OR_COLUMN, 3)
    True
    """
    return rise(LIVE + SECOND, FIRST + BOTH, n)


def holders(n: int, together: int = 1) -> Formula:
    """The mean number of cards that make the first pattern on that step; or of ordered pairs of them.

    >>> over_steps(holders(1), ROW_OR_COLUMN, 3) == over_steps(among(1), ROW_OR_COLUMN, 3)
    True
    """
    if together > n:
        return Formula(())
    return perm(n, together) * (FIRST + BOTH) ** together * (LIVE + FIRST + SECOND + BOTH) ** (n - together)


def mine_win(m: int, group: str = DEALT) -> Formula:
    """One of the player's m cards is completed on this step, and none was before."""
    return rise(LIVE.of(group), GAIN.of(group), m)


def win(mine: Formula, others: int) -> Formula:
    """The player is among the winners: no other card has won before.

    >>> over_steps(win(mine_win(1), others=1), TINY, call=2) == Fraction(3, 5) * Fraction(2, 9)
    True
    """
    return mine * (LIVE + GAIN) ** others


def alone(mine: Formula, others: int) -> Formula:
    """The player wins alone: every other card is still live.

    >>> over_steps(alone(mine_win(1), others=1), TINY, call=2) == Fraction(3, 5) * Fraction(2, 9) * Fraction(7, 9)
    True
    """
    return mine * LIVE**others


def prize_share(completed: Sequence[Chance], others: int) -> Formula:
    """The player's mean part of the prize, given the chances that 1, 2, ... of the player's cards are completed.

    >>> over_steps(prize_share([GAIN], others=2), TINY, 3) * 3 == over_steps(mine_win(3), TINY, 3)
    True
    """
    return reduce(operator.add, (chance**1 * share(j, LIVE, GAIN, others) for j, chance in enumerate(completed, 1)))
