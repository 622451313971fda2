"""What the Odds view needs to answer at once for any number of cards: a ladder of hall sizes for each usual question.

page/early.js reads these. `{cards}`, `{calls}` and `{often}` are gaps in a sentence, for it to fill in.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from bingo_exact.evening.ladder import ladder_of, length_ladder, sizes_around
from bingo_exact.exact.plan import WorkPlan
from bingo_exact.model.hall import Hall
from bingo_exact.model.question import Question
from bingo_exact.output.blocks import Hint, assumptions
from bingo_exact.reading.games import PRESETS, load_game
from bingo_exact.reading.halls import read_hall

from .bridge import sentences
from .bridge.games import offered
from .bridge.odds import of_one_ticket

_MOST_CARDS = 10**6
_USUAL = ("", "line", "two-lines", "corners", "letter-x", "stamp", "full")  # "" is the game's own pattern
_OF_TICKETS = ("", "line", "two-lines", "full", "early-five", "top-row", "middle-row", "bottom-row")


def usual_questions() -> Iterator[tuple[str, str]]:
    """Each preset with each of its usual patterns. For keno and lotto, that is every number of catches."""
    for name in PRESETS:
        game = load_game(name)
        usual = _OF_TICKETS if game.per_row else _USUAL
        yield from ((name, pattern) for pattern in offered(game) if game.draws or pattern in usual)


def _wording(hall: Hall) -> dict[str, Any]:
    """All that an answer says besides its figures. It is the same for any number of cards but one."""
    if hall.stops_early:
        lead = sentences.draw_in_words(hall, "{cards}", "{often}")
    else:
        lead = sentences.length_in_words(hall, "{cards}", "{calls}")
    return {
        "title": hall.title_with(", " + sentences.cards_in_words(hall, "{cards}")),
        "lead": lead,
        "caveats": [caveat for caveat in assumptions([hall]) if not isinstance(caveat, Hint)],
        "dealing": hall.dealing,
        "win": sentences.which_win(hall),
        "hasShortcut": hall.banded,
    }


def _player(hall: Hall, mine: int) -> dict[str, Any]:
    """The chance that one of so many cards wins. It too is a mean of powers, as each other card must not win before."""
    sizes = [size for size in sizes_around(mine, _MOST_CARDS) if size >= mine]
    plan = WorkPlan(questions := [Question(replace(hall, cards=size, mine=mine), "win") for size in sizes])
    ladder = ladder_of({each.hall.cards: [plan.value(each).enclosure()] for each in questions})
    return {"count": mine, "lead": sentences.mine_in_words(questions[0].hall, "{often}"), "ladder": ladder}


def for_early_answers(game: str, pattern: str, mine: int) -> dict[str, Any]:
    """A game's own pattern is offered both as "" and by its name, and is worked out once."""
    return _for_early_answers(game, pattern or load_game(game).pattern, mine)


@cache
def _for_early_answers(game: str, pattern: str, mine: int) -> dict[str, Any]:
    """A player's ladder costs several times as much, so only the game's own pattern has one, for this `mine`.

    That of 90-ball would take longer than all the rest of the site.
    """
    hall = read_hall({"game": game, "pattern": pattern})
    has_player = hall.pattern.text == hall.game.pattern and not (hall.stops_early or hall.game.per_row)
    return {
        "mostCards": _MOST_CARDS,
        "lastCall": hall.final_call,
        "ladder": length_ladder(hall, sizes_around(1, _MOST_CARDS)),
        "one": _wording(hall),
        "many": _wording(replace(hall, cards=2)),
        "draw": of_one_ticket(hall) if hall.stops_early else None,
        "player": _player(hall, mine) if has_player else None,
    }
