"""Chooses the exact method for a hall, and refuses what would be too much for it."""

import math
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from ..arithmetic.precision import EXACT, QUICK, Precision
from ..errors import LimitError, option
from ..model.hall import Hall
from ..model.quantity import Subject
from ..model.question import Question
from .card import MAX_BALLS
from .independent import Independent
from .infinite_bands import InfiniteBands
from .pays import paid, payouts
from .printed import most_together
from .terms import Over
from .timeline import Timeline


def steps_for(question: Question) -> Over:
    """What a question's sums run over."""
    if question.quantity == "share" and question.hall.known and most_together(question.hall) > 1:
        return Over.SHARED_STEPS
    subject = question.meaning.subject
    return (
        Over.RACE_STEPS
        if subject is Subject.RACE
        else Over.STEPS
        if subject in (Subject.WINNERS, Subject.PLAYER)
        else Over.STATES
    )


def check_method(question: Question) -> None:
    if question.hall.known and (question.hall.against or question.meaning.subject is Subject.WINNERS):
        raise LimitError(f"winners and races have no exact method with {option('my_cards')}")


@lru_cache(maxsize=256)
def timeline_of(hall: Hall) -> Timeline:
    if hall.game.unlimited and hall.cards < math.inf and hall.against:
        return InfiniteBands(hall)
    if not hall.banded:
        return Independent(hall)
    if hall.cards < math.inf:
        from .dealt import Dealt

        return Dealt(hall)
    from .every_card import EveryCard

    return EveryCard(hall)


def _sums(questions: Iterable[Question], balls: int) -> list[tuple[Over, int]]:
    """The different sums that some questions about one hall need, each with its number of calls."""
    calls: dict[tuple[Any, ...], set[int | None]] = defaultdict(set)
    for question in questions:
        if question.meaning.subject is Subject.PLAYER and not question.hall.unknown:
            continue
        over = steps_for(question)
        which = () if over is Over.STATES else (question.quantity, question.k)
        calls[over, which].update([None] if question.call is None else (question.call - 1, question.call))
    return [(over, balls if None in needed else len(needed)) for (over, _), needed in calls.items()]


def afford(questions: Iterable[Question], digits: int | None = None, exact: bool = False) -> None:
    """Refuse at once, with the way out, any hall or precision that is past the limits."""
    halls = defaultdict(list)
    for question in questions:
        halls[question.hall].append(question)
    for hall, asked in halls.items():
        try:
            for question in asked:
                check_method(question)
            if hall.pays:  # its work is bounded, and kept for the answers
                (payouts if any(question.quantity == "pay_sd" for question in asked) else paid)(hall.pays)
                continue
            timeline = timeline_of(hall)
            sums = [] if hall.game.unlimited else _sums(asked, hall.game.balls)
            timeline.afford(sums, QUICK)
        except LimitError as error:
            if hall.game.unlimited or hall.cards == math.inf:
                raise
            raise LimitError(f"{error}; estimate it with: {hall.asked_of('simulate')}") from None
        if exact or digits:
            timeline.afford(sums, EXACT if exact else Precision(digits or 0))


def all_calls(hall: Hall) -> range:
    """The calls to list for a hall: every ball, or with a vast number of them, those that a game can reach."""
    vast = hall.game.unlimited or hall.game.balls > MAX_BALLS
    return range(hall.start + 1, (timeline_of(hall).last if vast else hall.game.balls) + 1)
