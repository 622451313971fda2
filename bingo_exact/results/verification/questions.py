"""What `verify` asks of a hall: every quantity if none is named, and its whole distributions."""

import math
from typing import Any

from ...exact.plan import all_calls, answer
from ...model.hall import Hall
from ...model.quantity import QUANTITIES, Subject
from ...model.question import Question
from ...reading.questions import ask
from ...sampler.estimates import Endings


def every_quantity(hall: Hall) -> list[Question]:
    """Each quantity that says something of this hall, asked at the median call, or at the end of keno's draw."""
    if hall.against:
        finite = hall.cards < math.inf
        return [
            Question(hall, name)
            for name, each in QUANTITIES.items()
            if each.subject is Subject.RACE and (finite or not each.counts_cards)
        ]
    middle = hall.final_call if hall.stops_early else int(answer(Question(hall, "median")))
    typical: dict[str, Any] = {"k": 1, "level": "90%", "from_call": max(1, middle - 2)}
    wanted = {
        Subject.LENGTH: True,
        Subject.WINNERS: 1 < hall.cards < math.inf and not hall.known and hall.place == 1,
        Subject.PLAYER: 0 < hall.players_cards < hall.cards < math.inf and hall.place == 1,
        Subject.GAME: hall == Hall(hall.game, hall.pattern),
        Subject.CARD: hall.cards == 1 and hall.is_plain,
        Subject.PLAYING_ON: 1 < hall.cards < math.inf
        and not (hall.start or hall.known or hall.strips)
        and hall.place == 1
        and not hall.ending.quotas,
    }
    questions = [
        ask(
            hall,
            name,
            middle if each.needs_call else None,
            **{word: typical[word] for word in each.needs if word in typical},
        )
        for name, each in QUANTITIES.items()
        if wanted.get(each.subject) and (each.needs_call or not hall.stops_early)
    ]
    if wanted[Subject.CARD]:
        likely = max(hall.pattern.fewest, round(hall.game.numbered.bit_count() * middle / hall.game.balls))
        questions += [Question(hall, "marks", middle, likely, at_win=at_win) for at_win in (False, True)]
    questions += [Question(hall, "finished", middle, 1)] * wanted[Subject.PLAYING_ON]
    return questions + [Question(hall, "exactly", middle, 2, given_none=True)] * wanted[Subject.WINNERS]


def laws_of(hall: Hall, endings: Endings) -> dict[str, list[Question]]:
    """Whole distributions by name, each as the chances that make it up."""
    laws = {"length": [Question(hall, quantity, call) for quantity in ("by", "on") for call in all_calls(hall)]}
    if 1 < hall.cards < math.inf and not (hall.against or hall.known or hall.stops_early) and hall.place == 1:
        most = min(max(ending.winners for ending in endings) + 1, 16)
        laws["winners"] = [Question(hall, "exactly", k=k) for k in range(1, most + 1)]
    return laws
