"""A strip of tickets as one card, which wins when any of its tickets does.

A strip holds every number once, so a ball completes at most one of its tickets. One strip is therefore a card with a
cell for every ball, whose tickets are disjoint, however it was built. In 90-ball its first line takes 46.56 calls:

>>> from bingo_exact.reading.halls import read_hall
>>> strip = one_strip(read_hall({"game": "uk90"}))
>>> round(float(sum(1 - strip.won(call) for call in range(90))), 2)
46.56
"""

from functools import cache, reduce
from math import comb

import numpy as np

from ...model.dealing import strip_size
from ...model.game import cells_of
from ...model.hall import Hall
from .chances import Pooled
from .tally import RACE_GAINS, card_wins, race_pivots


def one_strip(hall: Hall) -> Pooled:
    """Markings of disjoint tickets multiply as polynomials in the number of marks."""
    tickets, cells, balls = strip_size(hall.game), cells_of(hall.game.numbered), hall.game.balls
    wins = card_wins(hall.ending, cells)
    ticket_loses = np.array([comb(len(cells), marks) - ways for marks, ways in enumerate(wins)], object)
    others_lose = reduce(np.convolve, [ticket_loses] * (tickets - 1), np.ones(1, object))
    strip_wins = [comb(balls, marks) - ways for marks, ways in enumerate(np.convolve(others_lose, ticket_loses))]

    @cache
    def gains() -> dict[str, list[int]]:
        pivots = race_pivots(hall.pattern, hall.patterns[-1], [cells], 0)
        in_one_ticket = (np.array([int(ways) for ways in each], object) for each in pivots)
        return {
            name: (tickets * np.convolve(each, others_lose)).tolist() for name, each in zip(RACE_GAINS, in_one_ticket)
        }

    return Pooled(strip_wins, gains, balls)
