"""Each quantity from played games, with an interval.

Chances get Clopper and Pearson's interval, which holds however rare the event. Means get Student's,
widened for an outcome too rare to have been seen.
"""

import math
from collections import Counter
from collections.abc import Callable
from itertools import accumulate
from typing import NamedTuple

from scipy.special import betaincinv, stdtrit

from ..errors import ImpossibleError
from ..model.question import Question
from .play import Ending

Endings = Counter[Ending]


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def error(self) -> float:
        """The longer arm of the interval."""
        return 0.0 if self.low == self.high else max(self.high - self.value, self.value - self.low)


def proportion(hits: int, games: int, alpha: float) -> Estimate:
    low = float(betaincinv(hits, games - hits + 1, alpha / 2)) if hits else 0.0
    high = 1 - float(betaincinv(games - hits, hits + 1, alpha / 2)) if hits < games else 1.0
    return Estimate(hits / games, low, high)


def _mean(counts: Counter[float], alpha: float) -> Estimate:
    games = counts.total()
    mean = math.fsum(value * count for value, count in counts.items()) / games
    if games == 1:
        return Estimate(mean, -math.inf, math.inf)
    spread = math.sqrt(math.fsum((value - mean) ** 2 * count for value, count in counts.items()) / (games - 1))
    unseen = math.log(2 / alpha) / games * max(1, *(abs(value - mean) for value in counts))
    half = -float(stdtrit(games - 1, alpha / 2)) * spread / math.sqrt(games) + unseen
    return Estimate(mean, mean - half, mean + half)


def _tally(endings: Endings, measure: Callable[[Ending], float]) -> Counter[float]:
    counts: Counter[float] = Counter()
    for ending, count in sorted(endings.items()):
        counts[measure(ending)] += count
    return counts


def _median(calls: Counter[float], alpha: float) -> Estimate:
    """The sample median, between the calls by which a half cannot be ruled out."""
    games, ordered = calls.total(), sorted(calls)
    shares = [proportion(hits, games, alpha) for hits in accumulate(calls[call] for call in ordered)]
    low, value, high = (
        next((call for call, share in zip(ordered, shares) if getattr(share, end) >= 0.5), math.inf)
        for end in ("high", "value", "low")
    )
    return Estimate(value, low if proportion(0, games, alpha).high < 0.5 else 1, high)


def estimate(endings: Endings, question: Question, alpha: float = 0.05) -> Estimate:
    """The sampled answer, with an interval that misses the truth with chance at most about `alpha`."""
    quantity, call = question.quantity, question.call or 0
    question.check_finite()
    if quantity == "hazard" or question.given_none:
        endings = Counter({ending: count for ending, count in endings.items() if ending.call >= call})
    elif quantity == "winners" and call:
        endings = Counter({ending: count for ending, count in endings.items() if ending.call == call})
    elif quantity == "ratio":
        endings = Counter({ending: count for ending, count in endings.items() if ending.outcome != "tie"})
    if not endings:
        raise ImpossibleError(f"no game that was played bears on {question.label!r}; play more --games")

    def winners(ending: Ending) -> int:
        return ending.winners if call in (0, ending.call) else 0

    def share(event: Callable[[Ending], bool]) -> Estimate:
        return proportion(sum(count for ending, count in endings.items() if event(ending)), endings.total(), alpha)

    match quantity:
        case "mean":
            return _mean(_tally(endings, lambda e: e.call), alpha)
        case "sd":
            mean = _mean(_tally(endings, lambda e: e.call), alpha)
            squares = _mean(_tally(endings, lambda e: (e.call - mean.value) ** 2), alpha)
            return Estimate(*(math.sqrt(max(end, 0)) for end in squares))
        case "median":
            return _median(_tally(endings, lambda e: e.call), alpha)
        case "by":
            return share(lambda e: e.call <= call)
        case "on" | "hazard":
            return share(lambda e: e.call == call)
        case "winners":
            return _mean(_tally(endings, winners), alpha)
        case "exactly":
            return share(lambda e: winners(e) == question.k)
        case "advantage":
            return _mean(_tally(endings, lambda e: (e.outcome == "first") - (e.outcome == "second")), alpha)
        case "ratio":
            return Estimate(*(p / (1 - p) if p < 1 else math.inf for p in share(lambda e: e.outcome == "first")))
    return share(lambda e: e.outcome == quantity)
