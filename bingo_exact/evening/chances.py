"""The chance of a win by each call, for every number of cards that a caller's page may be told were sold."""

import math
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ..errors import LimitError
from ..model.dealing import strip_size
from ..model.hall import Hall
from .ladder import Ladder, length_ladder, sizes_around

_MOST_SECONDS = 30  # of work on a ladder


def _ladder(hall: Hall, others: int | None, printed: int, step: int) -> Ladder | None:
    """For every number sold; or else for the hall as it is; or None, if that has no exact method."""
    if others is not None and printed:
        with suppress(LimitError):
            return length_ladder(hall, sizes_around(others + 1, others + printed, step), _MOST_SECONDS)
    with suppress(LimitError):
        return length_ladder(hall, [hall.cards])
    return None


def _manner(hall: Hall) -> str:
    """How the cards are taken to be dealt, where that may not be how they were."""
    if not hall.assumption:
        return ", in strips" * hall.strips
    return ", singly" if hall.is_for_full_house else ", singly and with unsorted columns"


def chances_for(hall: Hall, printed: int) -> dict[str, Any]:
    """The `others`, cards in the hall beyond the `printed` ones, are always in play."""
    step = strip_size(hall.game) if hall.strips else 1
    others = None if math.isinf(hall.cards) else max(int(hall.cards) - printed, 0)
    return {
        "word": hall.game.card_word,
        "manner": _manner(replace(hall, cards=max(hall.cards, printed))),
        "step": step,
        "others": others,
        "ladder": _ladder(hall, others, printed, step),
    }
