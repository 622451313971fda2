"""The Odds view: how long a game lasts and a player's chances, exactly where they can be, and otherwise sampled."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import bingo_exact as bingo
from bingo_exact.arithmetic.value import Value
from bingo_exact.errors import BingoError, LimitError
from bingo_exact.exact.plan import answer
from bingo_exact.model.hall import Hall
from bingo_exact.model.question import Question
from bingo_exact.output.blocks import Hint
from bingo_exact.reading.halls import hall_of
from bingo_exact.results.answers.catches import catch_chances, with_at_least
from bingo_exact.results.simulation.simulate import Simulation

from . import sentences
from .figures import exact_chance, figures_of, printed_figures_of
from .words import HALL, FieldError, Words, blaming, checked_hall, download, keywords, recipe

_MOST_SAMPLED = 100_000  # cards in a hall
_TOO_MANY_TO_SAMPLE = (
    "we cannot work this question out exactly. We can play it many times instead, "
    f"but only with {_MOST_SAMPLED:,} cards or fewer"
)
_CARDS_DEALT = 2_000_000  # over all the games of a sample, so that it takes a few seconds
_FEWEST_GAMES, _MOST_GAMES = 300, 20_000


def _report(name: str, given: dict[str, Any], hall: Hall) -> tuple[Any, dict[str, str]]:
    """The exact report or, past its limits, a sampled one; and the command and the Python that give it."""
    try:
        return getattr(bingo, name)(**given), recipe(name, given)
    except LimitError:
        if not replace(hall, cards=min(hall.cards, _MOST_SAMPLED)).can_be_sampled:
            raise
        if hall.cards > _MOST_SAMPLED:
            raise FieldError(_TOO_MANY_TO_SAMPLE, "cards") from None
    games = min(max(_CARDS_DEALT // int(hall.cards), _FEWEST_GAMES), _MOST_GAMES)
    given = given | {"games": round(games, -2), "seed": 1}
    return bingo.simulate(**given, workers=1), recipe("simulate", given)


def _shown(report: Any) -> dict[str, Any]:
    """Where printed tickets are sampled, theirs are the `figures`, and the exact ones are `unsorted`."""
    printed = None if isinstance(report, Simulation) else report._printed
    return {
        "html": report._repr_html_(),
        "figures": printed_figures_of(report) if printed else figures_of(report),
        "unsorted": printed and figures_of(report),
        "isSampled": isinstance(report, Simulation) or bool(printed),
        "caveats": [caveat for caveat in report._caveats() if not isinstance(caveat, Hint)],
    }


def _leading(report: Any, quantity: str) -> Value | float:
    """A float is a sample's."""
    if isinstance(report, Simulation):
        return report.estimate(quantity).value
    question = Question(report._hall, quantity)
    return float(report._printed.played.estimate(question)) if report._printed else report._value(question)


def odds(words: Words) -> dict[str, Any]:
    hall = checked_hall(given := keywords(words, HALL))
    if hall.game.draws and hall.stops_early and len(hall.called) >= hall.game.draws:
        raise FieldError(f"the draw ends after {hall.game.draws} numbers, so fewer than that can be out", "called")
    report, commands = _report("odds", given, hall)
    shown = _shown(report) | commands
    if hall.stops_early:
        with blaming("mine"):
            mine = hall_of(given | keywords(words, ["mine"])).mine
        return shown | _draw(hall, mine)
    shortcut = None
    if hall.banded and not shown["isSampled"]:
        with suppress(BingoError):
            shortcut = figures_of(bingo.odds(**given, model="independent"))
    dealing = "printed tickets, sampled" if shown["unsorted"] else "sampled" if shown["isSampled"] else hall.dealing
    return shown | {
        "lead": sentences.length(hall, _leading(report, "mean")),
        "shortcut": shortcut,
        "dealing": dealing,
        "win": sentences.which_win(hall),
    }


def of_one_ticket(hall: Hall) -> dict[str, Any]:
    """What is shown of a draw for any number of tickets. Only a fresh ticket's catches are listed."""
    chances = [] if hall.start else with_at_least(catch_chances(hall))
    catches = [{"exactly": exact_chance(exactly), "atLeast": exact_chance(at_least)} for exactly, at_least in chances]
    return {"size": hall.final_call, "word": hall.game.marks_word, "catches": catches}


def _draw(hall: Hall, mine: int) -> dict[str, Any]:
    """For a draw of fixed length: the chance that the pattern is made within it, and a fresh ticket's catches."""
    within = answer(Question(hall, "by", hall.final_call))
    own = mine and exact_chance(answer(Question(replace(hall, cards=mine, place=1), "by", hall.final_call)))
    figures = {"within": exact_chance(within), "mine": own or None}
    return {"lead": sentences.draw(hall, within), "draw": of_one_ticket(hall) | figures}


def player(words: Words) -> dict[str, Any]:
    hall = checked_hall(given := keywords(words, [word for word in (*HALL, "mine") if word != "place"]))
    with blaming("mine"):
        report, commands = _report("player", given, hall)
        shown = _shown(report) | commands
    return shown | {"lead": sentences.mine(hall, _leading(report, "win"))}


def table(words: Words) -> dict[str, Any]:
    hall = checked_hall(given := keywords(words, HALL))
    return download("odds.csv", _report("odds", given, hall)[0].render("csv"))
