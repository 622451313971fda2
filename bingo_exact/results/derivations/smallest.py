"""The smallest game that has the same derivation as a question, for working by hand."""

import math
from contextlib import suppress
from typing import Any

from ...errors import BingoError
from ...model.hall import Hall
from ...model.question import Question
from ...reading.questions import read_question
from ...symbolic.steps import paradox

_TICKET = {"title": "A tiny ticket", "bands": [2, 2, 2], "rows": 2, "per_row": 2}
_CALL = 3  # of six balls


def _game(hall: Hall) -> dict[str, Any]:
    if hall.game.unlimited or (hall.is_paradox and hall.cards == math.inf):
        return {"game": "square", "size": 3, "numbers": "inf" if hall.game.unlimited else 3}
    if hall.game.per_row:
        return {"game": _TICKET}
    if len(hall.game.bands) == 1:
        return {"game": {"title": "A 2×2 card from one pool of 6", "bands": [6], "rows": 2, "columns": 2}}
    return {"game": "square", "size": 2, "numbers": 3}


def _patterns(hall: Hall) -> dict[str, str]:
    if hall.against:
        is_paradox = paradox.is_row_and_column(hall.game, hall.pattern, hall.against)
        return (
            {"pattern": "top-row", "against": "bottom-row"}
            if hall.game.per_row
            else {"pattern": "row", "against": "column" if is_paradox else "diagonal"}
        )
    if hall.pattern.quotas:
        return {"pattern": "2 marks"}
    if hall.pattern.is_one_shape:
        return {"pattern": "top-row"}
    # Rows or columns on a plain square have a formula of their own, which must not be taught for any other card.
    is_own = paradox.is_rows_or_columns(hall.game, hall.pattern)
    return {"pattern": "row" if hall.game.per_row else "row or column" if is_own else "top-row or column"}


def smallest(question: Question) -> Question | None:
    """With six balls and two cards. What is known of a game in progress becomes "no win by call 2"."""
    hall = question.hall
    count = None if question.k is None else min(question.k, 2)
    fields = {
        **_game(hall),
        **_patterns(hall),
        "cards": 2 if 1 < hall.cards < math.inf else hall.cards,
        "model": hall.model,
        "mine": 1 if hall.players_cards else None,
        "none_by": _CALL - 1 if hall.start else None,
        "wild": hall.wild and ("parity" if hall.wild.modulus else "1"),
        "place": min(hall.place, 2),
        "quantity": question.quantity,
        "k": 2 if question.at_win else count,
        "given_none": question.given_none,
        "from_call": question.from_call and _CALL - 1,
        "level": question.level,
    }
    if question.call is not None:
        fields["on" if question.at_win else question.meaning.timings[0]] = _CALL
    with suppress(BingoError):
        return None if hall.pays or hall.strips else read_question(fields)
    return None
