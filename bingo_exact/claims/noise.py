"""Judges a simulated figure by its sampling error."""

import math
from collections.abc import Callable
from functools import lru_cache
from statistics import NormalDist

from ..errors import LimitError
from ..exact.quantities import answer, course_of
from ..model.question import CHANCES, Question
from .figures import Figure

ALPHA = 0.001
_Z = NormalDist().inv_cdf(1 - ALPHA / 2)
_MOST_WINNERS = 200


def _plain(figure: Figure, number: float) -> float:
    other = float(figure.other)
    if figure.form in ("in", "to"):
        bottom = number + other * (figure.form == "to")
        return other / bottom if bottom > 0 else math.inf
    return number / (100 if figure.form == "percent" else other)


def _asker(question: Question) -> Callable[..., float]:
    return lambda *asked: float(answer(Question(question.hall, *asked)))


@lru_cache(maxsize=256)
def _spread(question: Question) -> tuple[float, float]:
    """The share of games that bear on the question, and the standard deviation of what one of them gives."""
    ask, quantity, call, true = _asker(question), question.quantity, question.call, float(answer(question))
    share = 1.0
    if call and (question.given_none or quantity == "hazard"):
        share = 1 - ask("by", call - 1)
    if quantity in CHANCES:
        return share, math.sqrt(true * (1 - true))
    if quantity == "mean":
        return share, ask("sd")
    if quantity == "sd":
        mean, calls = ask("mean"), range(1, course_of(question.hall).last + 1)
        fourth = sum((c - mean) ** 4 * ask("on", c) for c in calls)
        return share, math.sqrt(max(fourth - true**4, 0)) / (2 * true) if true else 0
    if quantity == "advantage":
        return share, math.sqrt(max(1 - ask("tie") - true**2, 0))
    if quantity == "ratio":
        return 1 - ask("tie"), math.sqrt(true) * (1 + true)
    ending = ask("on", call) if call and not question.given_none else 1.0
    mean = square = 0.0
    for k in range(1, _MOST_WINNERS + 1):
        chance = ask("exactly", call, k, question.given_none) / (ending or 1)
        mean, square = mean + k * chance, square + k * k * chance
        if mean >= true * (1 - 1e-6):
            return share * ending, math.sqrt(max(square - true**2, 0))
    raise LimitError(f"a simulated mean of winners can be judged only where over {_MOST_WINNERS} winners are rare")


def sampling_fit(figure: Figure, question: Question, true: float, samples: int) -> tuple[bool, float | None]:
    """Whether a simulation could have printed this figure (99.9%), and the figure's z-score."""
    from ..sampler.quantities import proportion

    number, half = float(figure.number), 0 if figure.form in ("of", "fraction") else float(figure.unit) / 2
    low, high = sorted(_plain(figure, end) for end in (number - half, number + half))
    nearest = min(max(true, low), high)  # the figure was rounded, so give it the benefit of that
    if question.quantity == "median":
        ask, call, reach = (
            _asker(question),
            round(min(max(number, 1), course_of(question.hall).last)),
            _Z / 2 / samples**0.5,
        )
        return abs(call - number) <= 0.5 and ask("by", call) >= 0.5 - reach and ask("by", call - 1) <= 0.5 + reach, None
    share, spread = _spread(question)
    games = max(1, round(samples * share))
    error = spread / math.sqrt(games)
    z = (_plain(figure, number) - true) / error if error else None
    if question.quantity not in CHANCES:
        return abs(nearest - true) <= _Z * error, z
    if not 0 <= nearest <= 1:
        return False, z
    interval = proportion(round(nearest * games), games, ALPHA)
    return interval.low <= true <= interval.high, z
