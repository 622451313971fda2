"""Play that goes on past the first win. Given the state the cards are independent, so a count of them is binomial."""

import sympy
from sympy import Sum, Symbol, binomial

from ...errors import LimitError, option
from ..forms.symbols import Expr
from ..language.notation import Times, sentence
from .hall import HallArgument

_MOST_WRITTEN_OUT = 6  # terms of a binomial sum


def waiting_at_start(steps: HallArgument) -> Expr:
    """One card's chance to be waiting on the call by which nobody is known to have won."""
    if steps.hall.known:
        raise LimitError(f"play past the first winner has no derivation with {option('my_cards')}")
    return steps.waiting(steps.state_at_start()) if steps.start else sympy.S.One


def just_finished(steps: HallArgument, count: Expr) -> Expr:
    """Given the state, the chance that just so many cards have finished, none of them before the start."""
    waiting = steps.waiting(steps.now)
    finished = waiting_at_start(steps) - waiting
    return Times(binomial(steps.cards, count), finished**count, waiting ** (steps.cards - count))


def too_few(steps: HallArgument) -> None:
    """Defines S(t) for a later place: the chance that it has not yet been taken."""
    place, fewer = steps.hall.place, Symbol("b", integer=True)
    if place <= _MOST_WRITTEN_OUT:
        term = sympy.Add(*(just_finished(steps, count) for count in range(place)))
    else:
        term = Sum(just_finished(steps, fewer), (fewer, 0, place - 1))
    why = steps.why_independent() + sentence(" So the number that have won is binomial.")
    steps.goes_on(f"fewer than {place:,} {steps.card}s have won", why, term)
