"""The price of a sum over a dealt hall. It follows from two counts: the cases, and the powers taken in each.

>>> from bingo_exact.reading.halls import read_hall
>>> from bingo_exact.exact import hall_sums
>>> from bingo_exact.exact.hall.passes import Passes
>>> job = Job(read_hall({"cards": 100}), Over.STATES, hall_sums.nobody(100), Passes())
>>> every_call = cost_of(job, range(76), DOUBLES)
>>> round(every_call.powers / cost.POWER, -3), every_call.counts  # a power in each of its 149,056 states
(149000.0, 0.0)
"""

import math
from bisect import bisect_left
from collections.abc import Collection, Hashable
from functools import lru_cache
from typing import NamedTuple

from ...arithmetic.precision import DOUBLES, LONG_DOUBLES, Precision
from ...model.game import Game
from ...model.hall import Hall
from ...model.pattern import Pattern
from .. import cost
from ..card.called import dealt_card
from ..terms import KNOWN, Over
from . import kernel
from .cache import LIKELY_NOBODY, cache_of, listing_of, with_any_cards
from .cases import BLOCK, Listing
from .passes import Job

_NEGLIGIBLE = 40  # e^-40 of games
_CHEAP = 2_000_000  # cases, of which it is not worth asking how many matter
_LEAST_COUNTED = 300  # cases, about as many as matter on a call that a game hardly ever reaches
_STEPS_A_STATE = 3  # about so many lead to each
_TABLE_CHANCES, _TABLE_PRODUCTS = 20, 50  # the work on each entry of a strip's table, in doubles and exactly


class Cost(NamedTuple):
    """The seconds that a sum spends on each kind of work."""

    listing: float  # one card's chances in each case, in doubles
    counts: float  # the same in whole numbers, for a precise sum
    powers: float  # the formula in each case


def cost_of(job: Job, calls: Collection[int], precision: Precision, per_case: float | None = None) -> Cost:
    """`per_case` is the powers that are taken in floats, if a strategy does with fewer than the formula has."""
    listing = listing_of(job.hall, job.over)
    if precision == LONG_DOUBLES and not kernel.HAS_LONG_DOUBLES:
        precision = Precision(LONG_DOUBLES.digits + 1)
    cases = listing.cases_at(calls)
    chances = cases * (listing.parts + 1) + listing.held + _TABLE_CHANCES * listing.source.table_size
    if precision in (DOUBLES, LONG_DOUBLES):
        all_powers, products = cases * (job.formula.powers if per_case is None else per_case), 0.0
    else:
        all_powers, products = _precise_powers(job, cases), _products_to_count(job, calls, precision)
    return Cost(
        listing=chances * cost.CHANCE,
        counts=products * cost.PRODUCT,
        powers=cost.of_powers(all_powers, int(job.hall.cards), listing.deals, precision),
    )


def prices_of(job: Job, calls: Collection[int], precision: Precision, per_case: float, group: Hashable) -> cost.Prices:
    """A sum's cost, with each part named for the work that other sums share. A `group` shares its powers in floats."""
    hall, own = with_any_cards(job.hall), cost_of(job, calls, precision, per_case)
    listing = listing_of(job.hall, job.over)
    # Cases that are kept are listed once and for all, and others once for each plan.
    listing_key = job.over, job.formula.weight, None if listing.is_kept else job.passes.sizes(job.hall)
    counts_key = job.over if listing.keeps_parts else job.formula
    powers_key = job.formula if own.counts else group
    return {
        (hall, "listing", listing_key): own.listing,
        (hall, "counts", counts_key): own.counts,
        (hall, "powers", powers_key, precision): own.powers + len(calls) * cost.CALL,
    }


def check_long_doubles(listing: Listing) -> None:
    """The contraction is made again in long doubles, so even one call costs about two thirds of a whole listing."""
    cost.check_hall(2 / 3 * listing.size * listing.parts * cost.CHANCE * cost.LONG_DOUBLE_FACTOR, LONG_DOUBLES)


def _precise_powers(job: Job, cases: float) -> float:
    # Of a product of two plain powers, as in `exactly`, `kernel` takes the higher only once for each state.
    is_gathered = job.over is Over.STEPS and job.formula.powers == 2
    powers = cases / _STEPS_A_STATE if is_gathered else cases * job.formula.powers
    if printed := cache_of(with_any_cards(job.hall)).tallies.get(KNOWN):
        # Printed cards add two powers to each term, and each entry of their tally costs about 20 more at each call.
        return 3 * powers + 20 * printed.wins.size * job.hall.game.balls
    return powers


def _products_to_count(job: Job, calls: Collection[int], precision: Precision) -> float:
    """Only the cases that matter are counted exactly: a block at a time, or for a kept hall a call at a time."""
    listing, last = listing_of(job.hall, job.over), last_call(job.hall, job.over, precision)
    cases = listing.cases_at([call for call in calls if call <= last]) or min(listing.cases_at(calls), _LEAST_COUNTED)
    if not cases:
        return 0
    at_a_time = min(cases / len(calls) / len(listing.openings), math.inf if listing.is_kept else BLOCK)
    parts = 1 if job.over is Over.STATES and not job.formula.weight else 2
    in_cases = parts * cases / at_a_time * listing.source.products_to_count(at_a_time)
    return in_cases + _TABLE_PRODUCTS * listing.source.table_size


def last_call(hall: Hall, over: Over, precision: Precision) -> int:
    """A guess at the last call that a sum over all calls will visit. It sets prices, and changes no result."""
    if precision.exact or _is_cheap(hall, over, precision):
        return hall.game.balls
    if precision in (DOUBLES, LONG_DOUBLES):
        # Long games are those with unlucky counts, in which n cards are about as slow as 2.5 √n independent ones.
        return _call_after(hall, hall.start, _NEGLIGIBLE / min(hall.cards, 2.5 * math.sqrt(hall.cards)))
    # A precise sum leaves out each case that is too small: here, the call's typical one.
    return _call_after(hall, hall.start, precision.digits * math.log(10) / hall.cards)


def last_early_call(hall: Hall, precision: Precision) -> int:
    """Roughly the last call at which P(nobody has won) is still above `LIKELY_NOBODY`."""
    if precision.exact:  # fractions lose nothing by subtracting
        return -1
    if _is_cheap(hall, Over.STATES, precision):
        return hall.game.balls // 4
    return _call_after(hall, len(hall.called), -math.log(LIKELY_NOBODY) / hall.cards) - 1


def _is_cheap(hall: Hall, over: Over, precision: Precision) -> bool:
    return precision in (DOUBLES, LONG_DOUBLES) and listing_of(hall, over).size <= _CHEAP


@lru_cache(maxsize=4)
def _one_card_by_call(game: Game, pattern: Pattern) -> list[float]:
    card = dealt_card(Hall(game, pattern))
    return [float(card.won(call)) for call in range(game.balls)]


def _call_after(hall: Hall, start: int, fall: float) -> int:
    """The first call by which one card's chance not to have won is e^fall times less than it was at `start`."""
    by_call = _one_card_by_call(hall.game, hall.ending)
    won = by_call[min(start, len(by_call) - 1)]
    call = bisect_left(by_call, won - (1 - won) * math.expm1(-fall))
    return min(max(start + 1, call), hall.game.balls)
