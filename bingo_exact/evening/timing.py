"""How long an evening lasts. Its games are independent, so their laws convolve."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from itertools import cycle, islice
from typing import Any

import numpy as np

from ..arithmetic.law import Listed
from ..errors import LimitError
from .lengths import game_length
from .programme import Programme, Round

SURE = Fraction(9, 10)
MOST_FITTED = 500
_SLACK = 1e-7  # far above the rounding of any sum here


def _law(game: Round) -> Any:
    return np.array([float(chance.enclosure().middle) for chance in game_length(game).chances()])


def _sure_calls(games: Sequence[Round], law: Any) -> int:
    """The number of calls within which these games end 90% of the time. If rounding cannot tell, the later."""
    early, late = np.searchsorted(np.cumsum(law), [float(SURE) - _SLACK, float(SURE) + _SLACK])
    if early < late and len(games) <= 10:
        with suppress(LimitError):
            laws = [np.array([chance.exact for chance in game_length(game).chances()]) for game in games]
            together: Any = reduce(np.convolve, laws)
            return Listed(dict(enumerate(together))).quantile(SURE)
    return int(late)


def fixed_minutes(programme: Programme, games: Sequence[Round]) -> Fraction:
    """The time spent checking winners, and on the breaks between these games."""
    checks = sum(len(game.stages) for game in games) * Fraction(programme.check_seconds) / 60
    return checks + sum(Fraction(game.pause) for game in games[:-1])


def sure_calls(programme: Programme) -> int:
    return _sure_calls(programme.rounds, reduce(np.convolve, map(_law, programme.rounds)))


def games_that_fit(programme: Programme, minutes: Fraction) -> int:
    """How many games, repeating the programme if need be, end within the time on 90% of evenings."""
    played: list[Round] = []
    law = np.ones(1)
    for game, own in islice(cycle([(game, _law(game)) for game in programme.rounds]), MOST_FITTED):
        played.append(game)
        law = np.convolve(law, own)
        if _sure_calls(played, law) * Fraction(programme.seconds) / 60 + fixed_minutes(programme, played) > minutes:
            return len(played) - 1
    return MOST_FITTED
