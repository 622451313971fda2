"""Money: splitting a budget, and what the prizes cost."""

import math
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from ..arithmetic.value import Value
from ..exact.quantities import answer
from ..model.question import Question
from .cards import MAX_CARDS
from .programme import Programme, Round, Stage

_MOST_ROUNDS = 300


def apportion(total: Decimal, weights: Sequence[Fraction]) -> list[Decimal]:
    """Shares in whole cents that add up to the total: round down, then a cent each to the largest remainders.

    >>> apportion(Decimal("1.00"), [Fraction(1)] * 3)
    [Decimal('0.34'), Decimal('0.33'), Decimal('0.33')]
    """
    quotas = [int(total * 100) * weight / sum(weights) for weight in weights]
    cents = [math.floor(quota) for quota in quotas]
    for index in sorted(range(len(cents)), key=lambda i: cents[i] - quotas[i])[: int(total * 100) - sum(cents)]:
        cents[index] += 1
    return [Decimal(count).scaleb(-2) for count in cents]


def stage_calls(game: Round) -> list[Value]:
    """The mean number of calls that each stage adds."""
    ends = [answer(Question(stage.hall, "mean")) for stage in game.stages]
    return [end - before for before, end in zip([Value.of(0), *ends], ends)]


def stage_minutes(programme: Programme, game: Round) -> list[Value]:
    return [(calls * programme.seconds + programme.check_seconds) / 60 for calls in stage_calls(game)]


def _rarities(game: Round) -> list[Value]:
    """One in how many cards has made each stage by the game's median last call."""
    end = answer(Question(game.stages[-1].hall, "median")).numerator
    return [1 / answer(Question(replace(stage.hall, cards=1), "by", end)) for stage in game.stages]


def with_budget_split(programme: Programme) -> Programme:
    if programme.budget is None:
        return programme
    rule = _rarities if programme.split == "rarity" else lambda game: stage_minutes(programme, game)
    weights = [Fraction(f"{weight:.9f}") for game in programme.rounds for weight in rule(game)]
    prizes = iter(apportion(programme.budget, weights))
    rounds = [game._replace(stages=[s._replace(prize=next(prizes)) for s in game.stages]) for game in programme.rounds]
    return programme._replace(rounds=rounds)


def jackpot_chance(stage: Stage, cards: int) -> Value:
    return answer(Question(replace(stage.hall, cards=cards), "by", stage.within or 0))


def mean_payout(programme: Programme, cards: int) -> Value:
    """Every prize is paid whoever wins it; a jackpot only sometimes."""
    stages = [stage for game in programme.rounds for stage in game.stages]
    certain = Value.of(sum(stage.prize for stage in stages))
    return sum((stage.jackpot * jackpot_chance(stage, cards) for stage in stages if stage.jackpot), certain)


def break_even(programme: Programme, price: Decimal) -> int | None:
    """The fewest cards whose takings cover the mean payout, which itself grows with the cards sold."""
    cards = 1
    for _ in range(_MOST_ROUNDS if price else 0):
        needed = mean_payout(programme, cards) / price
        if (needed.compare(cards) or 0) <= 0:
            return cards
        if (cards := max(cards + 1, math.ceil(needed.enclosure().low))) > MAX_CARDS:
            break
    return None
