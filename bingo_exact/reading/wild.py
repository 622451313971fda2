"""Wild numbers from their words."""

from collections.abc import Sequence
from typing import Any

from ..errors import BingoError, ImpossibleError, as_given, option, quoted, unknown
from ..model.game import Game
from ..model.wild import BY_FIRST_BALL, Wild
from .balls import ball_name, by_name, read_balls

RULES = ("odd", "even", *BY_FIRST_BALL, "none")
_OTHER_SPELLINGS = {"odds": "odd", "evens": "even"}


def rule_in(given: object) -> str | None:
    """The rule that a word names, if it names one."""
    word = "-".join(str(given).lower().replace("_", " ").split())
    return next((rule for rule in RULES if rule == _OTHER_SPELLINGS.get(word, word)), None)


def read_wild(given: Any, game: Game, called: Sequence[int] = ()) -> Wild | None:
    """A rule, or a list of balls.

    >>> from bingo_exact.reading.games import load_game
    >>> read_wild("17, B7", load_game()).numbers, read_wild("Last digit", load_game()).modulus
    ((7, 17), 10)
    """
    rule = None if isinstance(given, str) and by_name(given, game) else rule_in(given)
    if rule == "none":
        return None
    if game.unlimited:
        raise ImpossibleError(f"{as_given('wild')} needs finitely many numbers")
    if rule and game.is_worded:
        raise ImpossibleError(
            f"these cards show names and no numbers, so list the wild names in place of {quoted(rule)}"
        )
    if rule in BY_FIRST_BALL:
        wild = Wild(rule, modulus=BY_FIRST_BALL[rule])
    elif rule:
        wild = Wild(rule, tuple(range(1 if rule == "odd" else 2, game.balls + 1, 2)))
    elif isinstance(given, str) and not game.names and given.strip() and not any(map(str.isdigit, given)):
        raise BingoError("wild numbers are a list, such as 7,17,27, or a rule: " + unknown("rule", given, RULES))
    else:
        numbers = tuple(sorted(read_balls(given, game, "wild")))
        wild = Wild(game.listed(numbers), numbers)
    if len(wild.numbers) == game.balls:
        raise ImpossibleError(f"{option('wild')} marks every number, so no game is left to play")
    drawn = called[wild.call :]
    if both := [ball for ball in drawn if ball in wild.made_by(called[0], game.balls)]:
        raise ImpossibleError(
            f"{ball_name(both[0], game)} is wild, so it is never drawn; take it out of {option('called')}"
        )
    return wild if wild.numbers or wild.modulus else None
