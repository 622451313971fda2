"""One figure's candidate questions, as an array with the likelihood of its digits at [setup, size, asked]."""

from functools import cached_property, lru_cache

import numpy as np

from ...reading.questions import CALL_FIELDS
from ..claim import Claim, Distance, Reading
from ..figures import read_figure
from ..wording.fields import Fields
from .candidates import Setups, asked_of, fixed_fields, sizes_of
from .closeness import (
    FEWEST_DISTINCT,
    MOST_COUNTED,
    Interpretation,
    fits,
    interpretations,
    is_close,
    likelihood,
    on_scale,
)
from .estimates import UNKNOWN, Estimates
from .features import CONTRADICTED, Features
from .states import AS_LABELLED, BY, DISTINCT_KINDS, OTHERS, RACE_KINDS, Asked, Size, State
from .transitions import Floats, Pairs, Part, transitions, weights

Cell = tuple[int, int, int]

PRECISE_DIGITS = 4  # enough to single out a rare game, or a call that is not printed
_IMPOSSIBLE = 1e-30  # the likelihood under a question that cannot be asked
_LEAST_BARE_ODDS = 100  # a smaller whole number in a sentence is no percentage, and no N of 1 in N
_CALLS, _MOST_UNPRINTED = range(91), 8
_OF_A_SETUP = ("game", "pattern", "no_free", "deck", "draws", "size", "numbers", "names")
_NOT_ESTIMATED = {"called", "none_by", "wild", "strips", "place", "my_cards", "against"}
# The fields that have no bearing on a kind of question, so that words about them cannot contradict it.
_IDLE = {"my share": {"pattern", "game", "cards"}, **{name: {"pattern"} for name in ("marks", *RACE_KINDS)}}
_IDLE |= {name: {"pattern", "cards"} for name in DISTINCT_KINDS}


class Page:
    """What the figures of one page share."""

    def __init__(self, folder: str, mark: str | None) -> None:
        self.setups, self.mark = Setups(folder), mark
        self.estimates = lru_cache(maxsize=16)(Estimates)


class Lattice:
    """Raises a `BingoError` if the figure or one of its fixed fields cannot be read."""

    def __init__(self, claim: Claim, page: Page, is_precise: bool) -> None:
        """A figure `is_precise` if it, or one of its column or list, has `PRECISE_DIGITS`."""
        assert claim.surroundings
        self.claim, self._page, self._around, self._fixed = claim, page, claim.surroundings, fixed_fields(claim)
        self._figure = read_figure(claim.claimed, claim.wording.form).readings[0]
        ways = interpretations(claim.claimed, claim.wording.form, page.mark, self._around.simulated_games)
        self._ways = list(filter(self._may_be_meant, ways))
        self._setups = page.setups.of(claim, self._around, is_precise)
        self._sizes = sizes_of(claim, self._around, self._setups)
        is_vast = self._figure.form == "plain" and self._figure.number >= FEWEST_DISTINCT
        askeds = asked_of(claim, self._around, self._setups, self._unprinted_calls() if self._setups else [], is_vast)
        self._askeds = [each for each in askeds if each.kind in OTHERS or self._ways_for(each)]
        self._features = Features(claim)
        self._asked_part = self._features.asked(self._askeds, self._figure)
        self.is_other = np.array([each.kind in OTHERS for each in self._askeds], bool)

    def _may_be_meant(self, way: Interpretation) -> bool:
        if self.claim.may_be_no_figure and not self.claim.table and self._figure.number < _LEAST_BARE_ODDS:
            return not way.is_chance
        is_headed_as_plain = self.claim.wording.is_complete and self._figure.form == "plain"
        return way.form in ("plain", "count") or not is_headed_as_plain

    def _ways_for(self, asked: Asked) -> list[Interpretation]:
        is_too_large = self._figure.number > MOST_COUNTED and asked.kind.name not in (*DISTINCT_KINDS, AS_LABELLED.name)
        if is_too_large and not asked.kind.is_chance:
            return []
        return [way for way in self._ways if way.is_chance == asked.kind.is_chance or asked.kind is AS_LABELLED]

    @property
    def _estimates(self) -> Estimates:
        return self._page.estimates(tuple(self._setups))

    def _unprinted_calls(self) -> list[int]:
        """With no page, every call. For a precise figure with none beside it, those that give one card its chance."""
        if not self.claim.quote:
            return list(_CALLS)
        own = (each for each in self._around.numbers if each.distance <= Distance.AFTER)
        may_have_call = any(not each.beside & {"named as cards", "in a name", "in words"} for each in own)
        if may_have_call or self._figure.digits < PRECISE_DIGITS or self.claim.may_be_no_figure:
            return []
        by_call = self._estimates.values([Size("cards", 1)], [Asked(BY, call) for call in _CALLS])[:, 0]
        places = on_scale(np.stack([by_call, np.diff(by_call, prepend=0)]), is_chance=True)
        ends = [way.rounded for way in self._ways if way.is_chance]
        calls = [call for low, high in ends for call in np.nonzero((places >= low) & (places <= high))[2].tolist()]
        return list(dict.fromkeys(calls))[:_MOST_UNPRINTED] or [1]  # keno then tries every count of catches

    @cached_property
    def parts(self) -> tuple[Part, Part, Part]:
        usual, fields = {"game": "keno" if self._setups[0].is_keno else "us75"}, self.claim.wording.fields
        labelled = self._page.setups.find(usual | {name: fields[name] for name in _OF_A_SETUP if name in fields})
        return self._features.setups(self._setups, labelled), self._features.sizes(self._sizes), self._asked_part

    @property
    def is_empty(self) -> bool:
        return not self._setups or bool(self.is_other.all())

    @cached_property
    def figure_probability(self) -> float:
        """By its words alone, how likely it is to answer any of our questions."""
        probabilities = transitions(self._asked_part, None, self.claim)[0]
        return float(probabilities[~self.is_other].sum() / probabilities.sum())

    def weigh(self) -> None:
        """Works out `values`, `is_rough` and `likelihoods`."""
        self.values = self._estimates.values(self._sizes, self._askeds)
        if self._fixed.keys() & _NOT_ESTIMATED:
            self.values = np.where(np.isnan(self.values), np.nan, UNKNOWN)
        self.is_rough = self._estimates.are_rough(self._sizes, self._askeds) | (self.values == UNKNOWN)
        self.likelihoods = np.full(self.values.shape, weights()["not yet known"])
        for is_chance in {way.is_chance for way in self._ways}:
            estimated = (self.values >= 0) & [each.kind.is_chance == is_chance for each in self._askeds]
            places, is_rough = on_scale(self.values[estimated], is_chance), self.is_rough[estimated]
            each_way = [likelihood(way, places, is_rough) for way in self._ways if way.is_chance == is_chance]
            self.likelihoods[estimated] = np.max(each_way, axis=0)
        self.likelihoods[..., self.is_other] = 1
        self.likelihoods[np.isnan(self.values) | self._uses_a_number_twice()] = _IMPOSSIBLE

    def _uses_a_number_twice(self) -> Pairs:
        """At [size, asked]: a number that is printed once is not both the cards and the call."""
        on_page: list[float] = [each.value for each in self._around.numbers]
        is_once = [field == "cards" and on_page.count(number) == 1 for field, number in self._sizes]
        is_call = [each.kind.number in CALL_FIELDS for each in self._askeds]
        is_same = np.equal.outer([each.number for each in self._sizes], [each.number for each in self._askeds])
        twice: Pairs = is_same & np.outer(is_once, is_call) & (not self._fixed.keys() & {"cards", *CALL_FIELDS})
        return twice

    def without_digits(self, posterior: Floats) -> Floats:
        """What the words and the other figures say, for a figure that may be simply wrong."""
        is_worth_asking = (self.likelihoods > _IMPOSSIBLE) & ~np.isin(self.values, (0, 1))
        by_words: Floats = posterior / self.likelihoods * is_worth_asking
        return by_words / (float(by_words.sum()) or 1)

    def state(self, cell: Cell) -> State:
        return State(self._setups[cell[0]], self._sizes[cell[1]], self._askeds[cell[2]])

    def fields(self, cell: Cell) -> Fields:
        state, has_call = self.state(cell), self._fixed.keys() & set(CALL_FIELDS)
        fields = {name: value for name, value in state.fields().items() if not (has_call and name in CALL_FIELDS)}
        is_calls_idle = state.asked.kind.is_keno and "game" not in self._fixed  # a flag's call was meant for bingo
        return fields | {
            name: value for name, value in self._fixed.items() if not (is_calls_idle and name in CALL_FIELDS)
        }

    def _likeliest_way(self, cell: Cell, value: float, is_rough: bool = False) -> tuple[float, Interpretation]:
        def of(way: Interpretation) -> float:
            return float(likelihood(way, way.place(value), np.array([is_rough]))[0])

        return max(((of(way), way) for way in self._ways_for(self._askeds[cell[2]])), key=lambda each: each[0])

    def correct(self, cell: Cell, value: float) -> None:
        """Takes the engine's answer in place of an estimate, which was the shortcut's. NaN says that it has none."""
        estimate = self.values[cell]
        by_shortcut = 0 if estimate == UNKNOWN else weights()["shortcut"] * self._likeliest_way(cell, estimate)[0]
        self.likelihoods[cell] = _IMPOSSIBLE if np.isnan(value) else self._likeliest_way(cell, value)[0] + by_shortcut
        self.values[cell], self.is_rough[cell] = value, False

    def reading(self, cell: Cell, probability: float, probability_by_words: float) -> Reading:
        value, games = float(self.values[cell]), self._around.simulated_games
        _, way = self._likeliest_way(cell, value, bool(self.is_rough[cell]))
        features = [name for part, index in zip(self.parts, cell) for name in part.features[index]]
        contradicted = {name.split()[0] for name in features if name.endswith(CONTRADICTED)}
        return Reading(
            fields=({"samples": games} if games else {}) | self.fields(cell),
            form=self.claim.wording.form if way.form in ("count", self._figure.form) else way.form,
            mark=way.mark,
            probability=probability,
            probability_by_words=probability_by_words,
            is_stated=all(index == np.argmax(part.scores) for part, index in zip(self.parts, cell)),
            is_contradicted=bool(
                contradicted - self._fixed.keys() - _IDLE.get(self.state(cell).asked.kind.name, set())
            ),
            fits=fits(way, value),
            is_close=is_close(way, value),
        )
