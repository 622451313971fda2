"""Every candidate's answer as a float. These only rank the candidates: what is reported is computed again, certified.

A hall's figures come from the shortcut 1-(1-p)^n, which is exact for one pool and otherwise rough. `posterior` asks the
engine for the few rough ones that matter.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import groupby
from math import inf

import numpy as np
from numpy.typing import NDArray

from ...errors import BingoError
from ...exact import hall_sums
from ...exact.card.chances import fresh_card
from ...exact.card.distinct import distinct_cards
from ...model.game import Game
from ...model.hall import Hall
from .candidates import MOST_BALLS
from .states import AS_LABELLED, DISTINCT_KINDS, OTHERS, RACE_KINDS, Asked, Kind, Setup, Size
from .transitions import Floats

UNKNOWN = -1.0  # in place of an answer that only the engine has. A question that cannot be asked has NaN
_NEVER = -700.0  # the logarithm of a chance of 0
_RACED = ("line", "row", "column", "row or column")  # what a page may call the pattern of rows against columns


@lru_cache(maxsize=512)
def _log_survival(hall: Hall) -> Floats | None:
    """log P(one card has not won by call t), for each t."""
    if not hall.game.unlimited and hall.game.balls <= MOST_BALLS and not hall.game.draws:
        with suppress(BingoError), np.errstate(divide="ignore"):
            card = fresh_card(hall).chances
            won = np.array([float(card.won(call)) for call in range(hall.game.balls + 1)])
            return np.maximum(np.log1p(-won), _NEVER)
    return None


@lru_cache(maxsize=64)
def _distinct_cards(game: Game, unordered: bool) -> float:
    return np.nan if game.unlimited else float(min(distinct_cards(game, unordered), 10**300))


@lru_cache(maxsize=2**16)
def _chance_of_marks(marks: int, call: int, cells: int, balls: int) -> float:
    is_possible = marks <= cells <= balls <= MOST_BALLS and call <= balls
    return float(hall_sums.marks(marks, call, cells, balls)) if is_possible else np.nan


_chances_of_marks = np.vectorize(_chance_of_marks, [float])


class Estimates:
    """For one list of setups. Arrays have the axes [setup, size, number]."""

    def __init__(self, setups: Sequence[Setup]) -> None:
        self._setups, games = setups, [setup.hall.game for setup in setups]
        self._balls = np.array([min(setup.balls, MOST_BALLS + 1) for setup in setups])[:, None, None]
        self._draws = np.array([game.draws or 0 for game in games])[:, None, None]
        self._cells = np.array([game.numbered.bit_count() for game in games])[:, None, None]
        self._is_keno = self._draws > 0
        self._is_banded = np.array([len(game.bands) > 1 for game in games])[:, None, None]
        curves = [_log_survival(setup.hall) for setup in setups]
        self._is_unknown = np.array([curve is None for curve in curves])[:, None, None] & ~self._is_keno
        self._logs = np.full((len(setups), int(self._balls.max()) + 1), _NEVER)
        self._logs[:, 0] = 0
        for row, curve in zip(self._logs, curves):
            row[: 0 if curve is None else len(curve)] = () if curve is None else curve
        self._statistics = lru_cache(maxsize=512)(self._statistics_of)

    @cached_property
    def _can_race(self) -> NDArray[np.bool_]:
        is_raced = [
            setup.game in ("us75", "square") and setup.pattern in _RACED and not setup.hall.game.is_without_free
            for setup in self._setups
        ]
        return np.array(is_raced)[:, None, None]

    def _statistics_of(self, cards: float) -> dict[str, Floats]:
        """Of a hall's length and its winners, for each setup."""
        alive, calls = np.exp(cards * self._logs), np.arange(1, self._logs.shape[1])
        ends = -np.diff(alive)
        one_card_wins = -np.diff(np.exp(self._logs))
        others_alive = np.exp((cards - 1) * self._logs)
        mean = ends @ calls
        return {
            "over": 1 - alive,
            "mean": mean,
            "sd": np.sqrt((ends * (calls - mean[:, None]) ** 2).sum(axis=1)),
            "winners": cards * (one_card_wins * others_alive[:, :-1]).sum(axis=1),
            "sole winner": cards * (one_card_wins * others_alive[:, 1:]).sum(axis=1),
        }

    def _statistic(self, name: str, cards: Floats) -> Floats:
        """With the axes [setup, size, 1], or for `over`, [setup, size, call]."""
        stacked = np.stack([self._statistics(n)[name] for n in cards.ravel().tolist()], axis=1)
        return stacked if name == "over" else stacked[:, :, None]

    def _at_call(self, name: str, cards: Floats, calls: NDArray[np.int_]) -> Floats:
        now = np.minimum(calls, self._logs.shape[1] - 1)
        after, before = self._logs[:, None, now], self._logs[:, None, np.maximum(now - 1, 0)]
        if name in ("by", "not by"):
            chance = -np.expm1(cards * after) if name == "by" else np.exp(cards * after)
        elif name in ("cards finished", "shapes complete"):  # the second is a little more than this
            chance = -cards * np.expm1(after)
        elif name == "sole winner on a call":
            chance = np.where(
                cards > 1, -cards * np.expm1(after - before) * np.exp((cards - 1) * (after - before)), np.nan
            )
        else:
            chance = -np.expm1(cards * (after - before)) * (np.exp(cards * before) if name == "on" else 1)
        return np.where(calls <= self._balls, chance, np.nan)

    def _of_bingo(self, kind: Kind, cards: Floats, asked: Sequence[Asked]) -> Floats:
        name, numbers = kind.name, np.array([each.number for each in asked])
        if name == "marks":
            marks = np.array([each.marks for each in asked])
            return np.where(cards == 1, _chances_of_marks(marks, numbers, self._cells, self._balls), np.nan)
        if kind.number in ("by", "on"):
            return self._at_call(name, cards, numbers)
        if name in DISTINCT_KINDS:
            counts = [_distinct_cards(setup.hall.game, "unordered" in kind.fields) for setup in self._setups]
            return np.where(cards == 1, np.array(counts)[:, None, None], np.nan)
        if name in ("mean", "sd"):
            return self._statistic(name, cards)
        if name in ("median", "quantile"):
            levels = numbers / 100 if name == "quantile" else np.array([0.5])
            return (self._statistic("over", cards)[..., None] < levels).sum(axis=2).astype(float)
        if name in RACE_KINDS:
            return np.where(self._can_race, UNKNOWN, np.nan)
        if kind.number == "mine":
            winners = self._statistic("winners", cards) if name == "my win" else 1
            return np.where(numbers < cards, np.minimum(numbers / cards * winners, 1), np.nan)
        if name == "so many winners":
            return np.where(numbers <= cards, UNKNOWN, np.nan)
        value = self._statistic("winners" if name == "winners" else "sole winner", cards)
        return np.where(cards > 1, 1 - value if name == "shared prize" else value, np.nan)

    def _of_keno(self, kind: Kind, spots: NDArray[np.int_], asked: Sequence[Asked]) -> Floats:
        if kind.name == "all caught":
            return _chances_of_marks(spots, self._draws, spots, self._balls)
        catches = np.array([each.number for each in asked])
        exactly = _chances_of_marks(catches, self._draws, spots, self._balls)
        if kind.name == "catches":
            return exactly
        every = np.nan_to_num(_chances_of_marks(np.arange(spots.max() + 1), self._draws, spots, self._balls))
        at_least = np.cumsum(every[..., ::-1], axis=2)[..., ::-1][..., np.minimum(catches, spots.max())]
        return np.where(np.isnan(exactly) | (catches == 0), np.nan, at_least)

    @np.errstate(all="ignore")
    def values(self, sizes: Sequence[Size], askeds: Sequence[Asked]) -> Floats:
        """At [setup, size, asked]. Those of one kind stand together in `askeds`."""
        counts = np.array([size.number for size in sizes], float)[None, :, None]
        is_spots = np.array([size.field == "spots" for size in sizes])[None, :, None]
        cards = np.where(is_spots | (counts == inf), 2, counts)
        spots = np.minimum(np.where(is_spots, counts, 1), MOST_BALLS).astype(int)
        is_unknown = self._is_unknown | (counts == inf) | (self._balls > MOST_BALLS)
        blocks = []
        for kind, group in groupby(askeds, lambda asked: asked.kind):
            same = list(group)
            if kind is AS_LABELLED or kind in OTHERS:
                block = np.array(UNKNOWN)
            else:
                block = self._of_keno(kind, spots, same) if kind.is_keno else self._of_bingo(kind, cards, same)
                block = np.where(is_unknown & (~np.isnan(block) | (counts < inf)), UNKNOWN, block)
            block = block if kind is AS_LABELLED else np.where(self._is_keno == kind.is_keno, block, np.nan)
            blocks.append(np.broadcast_to(block, (len(self._setups), len(sizes), len(same))))
        return np.where(self._is_keno == is_spots, np.concatenate(blocks, axis=2), np.nan)

    def are_rough(self, sizes: Sequence[Size], askeds: Sequence[Asked]) -> NDArray[np.bool_]:
        """Where the real game differs from the shortcut."""
        is_hall = np.array([size.number > 1 for size in sizes])[None, :, None]
        names = np.array([asked.kind.name for asked in askeds])
        is_shortcut = is_hall & self._is_banded & ~np.isin(names, ("my share", "cards finished"))
        rough: NDArray[np.bool_] = is_shortcut | np.isin(names, ("my win", "shapes complete"))
        return rough
