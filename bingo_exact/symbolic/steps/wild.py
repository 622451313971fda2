"""Wild numbers, as a wrapper around the plain argument.

They mark a card just as called balls do. So a game is a mean, over the ways in which it can begin, of plain games in
which those balls came first and the calls are numbered differently. Only the call that marks them is new, as it can
complete many cards at once. In a game in progress, where `start` is the number of calls made, that call has passed.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import sympy
from sympy import Function, Rational, Sum, Symbol

from ...errors import LimitError, option, pointer
from ...model.hall import Hall
from ..forms.symbols import Expr, t
from ..language.notation import A, Bracket, Sentence, Times, either, o_c, p, sentence, w, x
from . import sorted_ticket
from .hall import HallArgument


class Beginning(NamedTuple):
    """The wild numbers of a game, by their counts in each band, with their names in the derivation.

    It gathers those of `Hall.head_starts` that have the same counts.
    """

    chance: Expr
    counts: tuple[int, ...]
    saved: int  # the balls that are out with no call of their own
    weight: Expr  # the function that gives a later state's chance
    in_band: Expr  # stands for the count of band c
    vector: Expr  # stands for all the counts


def _beginnings(hall: Hall) -> list[Beginning]:
    chances: dict[tuple[tuple[int, ...], int], Fraction] = {}
    for each in hall.head_starts:
        key = hall.game.band_counts(each.marked), each.saved
        chances[key] = chances.get(key, 0) + each.chance
    if len(chances) == 1:
        [(counts, saved)] = chances
        return [Beginning(Rational(1), counts, saved, w, o_c, Symbol("o"))]
    return [
        Beginning(Rational(chance), *key, Function(f"w_{n}"), Symbol(f"o{n}_c", integer=True), Symbol(f"o{n}"))
        for n, (key, chance) in enumerate(chances.items(), 1)
    ]


class _WithWilds(HallArgument, ABC):
    """What is the same whether the wild numbers are the whole hall's, or in the shortcut each card's own."""

    def __init__(self, hall: Hall, in_cases: bool = False) -> None:
        self._beginnings = _beginnings(hall)
        self._least_saved = min(each.saved for each in self._beginnings)
        self._marking_call = hall.earliest_call
        self._at_once: dict[Expr, Expr] = {}  # for each function of the call, the name of its value on that call
        super().__init__(hall, in_cases)
        self.final_call = self.balls - self._least_saved

    def _fewest_out(self) -> Sequence[int]:
        return [min(in_band) for in_band in zip(*(each.counts for each in self._beginnings))]

    def open(self, last_call: int | None = None) -> None:
        self.introduce(sentence("Wild numbers count as balls that are out, though they take no calls."))
        for each in self._beginnings:
            which = "they give the counts {counts}, and " * self.needs_counts
            when = "After call {t}" if each.chance == 1 else "With chance {chance}, " + which + "after call {t}"
            words = when + " the number of balls that are out is {out}."
            self.introduce(sentence(words, chance=each.chance, counts=str(list(each.counts)), out=t + each.saved))
        most_saved = max(each.saved for each in self._beginnings)
        super().open(last_call + most_saved if isinstance(last_call, int) and not self.start else None)

    def _weigh_states(self) -> None:
        for each in self._beginnings:
            self.weigh(each.weight, each.in_band, each.counts)

    def _mean(self, given: Callable[[Beginning], Expr]) -> Expr:
        return sympy.Add(*(Times(each.chance, given(each)) for each in self._beginnings))

    def _balls_out(self, beginning: Beginning, call: Any) -> Expr:
        """After a call. A game that began with more wild numbers than another runs out of balls sooner."""
        if isinstance(call, int):
            return sympy.S(min(call + beginning.saved, self.game.balls))
        is_short = beginning.saved > self._least_saved
        return sympy.Min(call + beginning.saved, self.balls) if is_short else call + beginning.saved

    def _once_marked(self, call: Any, before: Expr, after: Expr) -> Expr:
        """One value before the wild numbers are marked, and another from then on."""
        if isinstance(call, int):
            return before if call < self._marking_call else after
        return either(call < self._marking_call, before, after) if self._marking_call and not self.start else after

    def outlasts(self, call: Expr) -> Expr:
        if not isinstance(call, int):
            return super().outlasts(call)
        return sympy.S.One if call < self._marking_call else super().outlasts(min(call, self.hall.last_call))

    @abstractmethod
    def _over_first_step(self, term: Expr) -> Expr:
        """The mean of a term over the step from no marks to the wild numbers."""

    def _counts_before_the_call(self) -> Sentence:
        words = " Before that call the counts add up to {before}, plus the wild numbers that took no call."
        return sentence(words, before=t - 1)

    def on_call(self, name: Expr, story: Sentence, term: Expr) -> None:
        super().on_call(name, story, term)
        if not self.start:
            first = Symbol(f"{name}w" if "_" in str(name) else f"{name}_w")
            words = sentence(
                "That is for the calls after call {call}. Let {first} be the same for that call itself, on which all "
                "the wild numbers are marked in one step.",
                call=self._marking_call,
                first=first,
            )
            self._at_once[name] = self.say(words, first, self._over_first_step(term))

    def on(self, name: Expr, call: Any) -> Expr:
        if isinstance(call, int) and call > self.hall.last_call:
            return sympy.S.Zero
        is_surely_later = self._marking_call == 0 and not isinstance(call, int)  # a letter stands for the calls from 1
        if self.start or is_surely_later:
            return name(call)
        return either(call <= self._marking_call, self._at_once[name], name(call))

    def over_calls(self, name: Expr) -> Expr:
        if self.start:
            return super().over_calls(name)
        return self._at_once[name] + Sum(name(t), (t, self._marking_call + 1, self.final_call))


class WildHall(_WithWilds):
    """All cards have the same wild numbers, so the mean over the beginnings is taken of the whole hall's sums."""

    def _bands_matter(self) -> bool:
        return len(self.game.bands) > 1

    def _plain(self, beginning: Beginning, term: Expr, balls_out: Expr) -> Expr:
        return self._over_states(term, balls_out, beginning.weight) if self.banded else term.subs(t, balls_out)

    def _unmarked(self, term: Expr) -> Expr:
        """A term, where the present state is that of no marks."""
        term = term.xreplace({A(x): 1, p(t): 0})
        if not self.banded:
            return sympy.S(term).subs(t, 0)
        nothing = self.name_counts(Symbol("0"), "counts before any number is marked", [0] * len(self.game.bands))
        return sympy.S(term).xreplace({x: nothing})

    def over_counts(self, term: Expr, call: Any) -> Expr:
        after = self._mean(lambda each: self._plain(each, term, self._balls_out(each, call)))
        return self._once_marked(call, self._unmarked(term), after)

    def weighing(self, call: Any) -> Sentence:
        return sentence(" Take the mean over the balls that may be out after call {call}.", call=call)

    def _over_steps(self, term: Expr) -> Expr:
        def given(beginning: Beginning) -> Expr:
            has_ball = True if beginning.saved == self._least_saved else t + beginning.saved <= self.balls
            return Times(Bracket(has_ball), self._plain(beginning, term, t - 1 + beginning.saved))

        return self._mean(given)

    def _marked_by(self, beginning: Beginning) -> Expr:
        """The state once the wild numbers are marked."""
        if not self.banded:
            return sympy.S(sum(beginning.counts))
        return self.name_counts(beginning.vector, "counts once the wild numbers are marked", beginning.counts)

    def _over_first_step(self, term: Expr) -> Expr:
        return self._mean(lambda each: self._unmarked(term.xreplace({self.next: self._marked_by(each)})))

    def state_at_start(self) -> Expr:
        if len(self._beginnings) > 1:
            raise LimitError(f"play past the first winner has no derivation with {option('none_by')}")
        return super().state_at_start() + (0 if self.banded else self._least_saved)


class WildCard(_WithWilds):
    """For the shortcut, and for one sorted ticket, the mean over the beginnings is taken of one card's chance."""

    def _bands_matter(self) -> bool:
        return True

    def _won_over_states(self) -> Expr:
        won = self._mean(lambda each: self._over_states(1 - A(x), self._balls_out(each, t), each.weight))
        return self._once_marked(t, sympy.S.Zero, won)

    def _one_sorted_ticket(self) -> None:
        sorted_ticket.one_ticket(self, self.hall, by_balls_out := Function("p_0"))
        words = sentence("That gives the chance {p} that it has won by call {t}.", p=p(t))
        self.say(words, p(t), self._once_marked(t, sympy.S.Zero, by_balls_out(t + self._least_saved)))

    def over_counts(self, term: Expr, call: Any) -> Expr:
        return super().over_counts(term, min(call, self.hall.last_call) if isinstance(call, int) else call)

    def _over_first_step(self, term: Expr) -> Expr:
        return term.xreplace({p(self.now): 0, p(self.next): p(self._marking_call)})


def hall_argument(hall: Hall, in_cases: bool = False) -> HallArgument:
    """The plain argument, wrapped if some numbers are wild."""
    if not hall.wild:
        return HallArgument(hall, in_cases)
    if hall.known:
        raise LimitError(
            "printed cards with wild numbers have no derivation here" + pointer("; `player` gives the number")
        )
    cards_are_linked = len(hall.game.bands) > 1 or hall.has_uneven_head_starts  # else the shortcut is the real game
    is_shortcut = hall.model != "dealt" and hall.cards > 1 and cards_are_linked
    is_in_the_card = hall.has_sorted_columns or is_shortcut
    return (WildCard if is_in_the_card else WildHall)(hall, in_cases)
