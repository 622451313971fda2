"""The sampling error that a simulation of each quantity would have, worked out from the true answers."""

import math
from typing import NamedTuple, Protocol

from ..errors import LimitError, chosen, pointer
from .particulars import Particulars

_MOST_WINNERS = 200


class Truth(Protocol):
    """The true answers about one question's hall, from which its sampling error follows."""

    value: float

    @property
    def question(self) -> Particulars: ...

    def of(self, quantity: str, call: int | None = None, k: int | None = None, given_none: bool = False) -> float: ...

    def central_moment(self, order: int) -> float:
        """Of the game's length, or of a pay table's payout in bets."""

    def mean_square(self) -> float:
        """Of what the question is the mean of: a number of cards, or what one prize pays in bets."""


class Noise(NamedTuple):
    """A simulation of G games has the standard error `sd / √(share · G)`."""

    sd: float  # of what one game gives
    share: float = 1  # of the games, that bear on the question


def _reaching(truth: Truth) -> float:
    """The share of games that a question given no win before its call is about."""
    question = truth.question
    conditional = question.given_none or question.quantity == "hazard"
    return 1 - truth.of("by", question.call - 1) if conditional and question.call else 1


def chance_noise(truth: Truth) -> Noise:
    return Noise(math.sqrt(truth.value * (1 - truth.value)), _reaching(truth))


def variance_noise(truth: Truth) -> Noise:
    return Noise(root(truth.central_moment(4) - truth.central_moment(2) ** 2))


def sd_noise(truth: Truth) -> Noise:
    return Noise(variance_noise(truth).sd / (2 * truth.value) if truth.value else 0)


def winners_noise(truth: Truth) -> Noise:
    call, given_none = truth.question.call, truth.question.given_none
    ending = truth.of("on", call) if call is not None and not given_none else 1
    mean = square = 0.0
    for k in range(1, _MOST_WINNERS + 1):
        chance = truth.of("exactly", call, k, given_none) / (ending or 1)
        mean, square = mean + k * chance, square + k * k * chance
        if mean >= truth.value * (1 - 1e-6):
            return Noise(root(square - truth.value**2), _reaching(truth) * ending)
    raise LimitError(f"a simulated mean of winners can be judged only where over {_MOST_WINNERS} winners are rare")


def finished_noise(truth: Truth) -> Noise:
    mean = square = 0.0
    for k in range(1, _MOST_WINNERS + 1):
        chance = truth.of("finished", truth.question.call, k)
        mean, square = mean + k * chance, square + k * k * chance
        if mean >= truth.value * (1 - 1e-6):
            return Noise(root(square - truth.value**2))
    raise LimitError(f"a simulated mean of finished cards can be judged only where over {_MOST_WINNERS} are rare")


def unknown_noise(truth: Truth) -> Noise:
    name = chosen("quantity", truth.question.quantity)
    raise LimitError(f"the sampling error of {name} is not known" + pointer("; give a tolerance instead"))


def return_noise(truth: Truth) -> Noise:
    if truth.question.row is None:
        return Noise(truth.of("pay_sd"))
    return Noise(root(truth.mean_square() - truth.value**2))


def root(variance: float) -> float:
    """A variance of 0 may come out a little below it in floats."""
    return math.sqrt(max(variance, 0))
