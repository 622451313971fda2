"""The steps from a pattern to the chance that a hall is still waiting, and to what the next ball does."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import sympy
from sympy import Function, Sum, Symbol, binomial

from ...errors import LimitError, option
from ...model.hall import Hall
from ..forms.symbols import Expr, n, s, t
from ..forms.unions import by_profile
from ..language.notation import (  # fmt: skip
    A,
    AllBands,
    EachBand,
    J,
    L,
    OverCounts,
    S,
    Sentence,
    Times,
    e_c,
    i,
    i_c,
    j,
    j_c,
    marked,
    o_c,
    p,
    s_c,
    sentence,
    sign,
    u,
    v,
    w,
    x,
    x_c,
    x_total,
    y,
    y_c,
)
from . import my_cards, paradox, sorted_ticket, strips
from .card import CardArgument

M = Function("M")
S_0 = Function("S_0")  # the chance S, before it is given that nobody has won so far


class HallArgument(CardArgument):
    """The state of a game is its band counts x. Where the cards are independent anyway, it is just the call t.

    This is the plain argument, in which each call marks one ball. `wild` wraps it, and `places` builds on it.
    """

    def __init__(self, hall: Hall, in_cases: bool = False) -> None:
        super().__init__(game := hall.game)
        self.hall, self.start, self._in_cases = hall, hall.start, in_cases
        self.alone = hall.cards == 1 and hall.is_plain  # one fresh card
        self.closes = self.alone and not (in_cases or game.card_is_strip)  # so that its sums have closed forms
        self.needs_counts = self._bands_matter() and not hall.has_sorted_columns
        # Whether the hall's sums are over counts. The shortcut needs them only for one card's chance.
        self.banded = self.needs_counts and (hall.model == "dealt" or hall.cards == 1)
        self.last_call: int | None = None  # the latest that the question is about
        self.final_call = self.balls  # by which every number is marked
        self.weights: dict[Expr, Sequence[int]] = {}  # the names of the states' chances, with the counts they begin at
        self.cards = sympy.S(hall.unknown)  # those that are dealt at random
        if 1 < hall.unknown < math.inf:
            self.cards = self.let(
                n, int(hall.unknown), f"{self.card}s in play{', not counting mine' * bool(hall.known)}"
            )
        self.now, self.next, self.later = (x, x + e_c, y) if self.banded else (t, t + 1, v)
        self.size = s if len(set(game.bands)) == 1 else s_c
        self.out = o_c if hall.called else sympy.S.Zero
        if self.needs_counts:
            self._name_bands(self._fewest_out())

    def _bands_matter(self) -> bool:
        hall = self.hall
        return hall.banded or bool(hall.called and hall.unknown and len(self.game.bands) > 1)

    def _fewest_out(self) -> Sequence[int]:
        """The least that each band's count can be."""
        return self.hall.called_counts

    def _name_bands(self, out: Sequence[int]) -> None:
        bands = self.game.bands
        if self.size == s:
            sizes = [self.let(s, bands[0], f"balls in each of the {len(bands)} bands")] * len(bands)
        else:
            sizes = [self.let(Symbol(f"s_{band}", integer=True), size) for band, size in enumerate(bands, 1)]
            self.meanings[s_c] = ("balls in each band", bands)
        self.unfold.set_bands(sizes, out)

    def name_counts(self, name: Expr, meaning: str, counts: Sequence[int]) -> Expr:
        """A list of band counts, to stand where x does."""
        self.meanings[name], self.unfold.vectors[name] = (meaning, tuple(counts)), counts
        return name

    def every_card(self, chance: Expr) -> Expr:
        """The chance for all cards at once. With infinitely many it is 1 if the chance is 1, and else 0."""
        return sympy.floor(chance) if self.hall.cards == math.inf else chance**self.cards

    def waiting(self, state: Expr) -> Expr:
        """One card's chance not to have won."""
        return A(state) if self.banded else 1 - p(state)

    def in_all_bands(self, term: Expr) -> Expr:
        """The product of a term over the bands; or the term for one pool."""
        if self.banded:
            return AllBands(term)
        called = len(self.hall.called)
        return term.xreplace({x_c: t, y_c: v, self.size: self.balls, o_c: called, j_c: j, i_c: i})

    def over_sets(self, index: Expr, weight: Expr, term: Expr, weights: Mapping[Any, Any]) -> Expr:
        """A sum over sets of shapes. `weights` has their total for each value of (j_c,) or (j_c, i_c)."""
        names = (j_c, i_c) if self.banded else (j, i)
        rows = [
            (total, {name: counts if self.banded else counts[0] for name, counts in zip(names, profiles)})
            for profiles, total in weights.items()
            if total
        ]
        return self.gathered(index, weight, self.in_all_bands(term), rows)

    def open(self, last_call: int | None = None) -> None:
        """The steps up to one card's chance to be waiting, and that of my printed cards."""
        self.last_call = last_call = last_call if isinstance(last_call, int) else None  # a letter may be any call
        if self.hall.has_sorted_columns:
            self._one_sorted_ticket()
        elif self.needs_counts:
            self._given_counts()
        elif self.game.card_is_strip:
            strips.one_strip(self, self.hall.ending)
        elif self.hall.unknown and self._in_cases:
            self.one_card_by_marks(self.hall.ending)
        elif self.hall.unknown:
            self.one_card(self.hall.ending, last_call and max(last_call, self.start))
        if self.hall.known:
            self._printed_cards()

    def _one_sorted_ticket(self) -> None:
        sorted_ticket.one_ticket(self, self.hall, p)

    def _given_counts(self) -> None:
        words = sentence(
            "A band is the set of balls that one {part} draws from. {why}Let {x_c} be the number of balls called from "
            "band {c}, let {x} be the list of these counts, and let {total} be their total.",
            part="column" if self.game.columns_are_bands else f"part of the {self.card}",
            why=f"All {self.card}s hear the same balls, so a run from one band helps them all, and they are not "
            f"independent. But they have only the bands' counts in common. Once those are fixed, one {self.card}'s "
            "luck says nothing about another's. That is called conditional independence. " * self.hall.banded,
            total=x_total,
        )
        self.introduce(words)
        self._weigh_states()
        self._waiting_given_counts()
        if not self.banded:
            words = sentence(
                "The shortcut needs only the chance {p} that one {card} has won by call {t}.", p=p(t), card=self.card
            )
            self.say(words, p(t), self._won_over_states())

    def _won_over_states(self) -> Expr:
        return self._over_states(1 - A(x), t)

    def _weigh_states(self) -> None:
        self.weigh(w, o_c, self.hall.called_counts)

    def weigh(self, name: Expr, out: Expr, counts: Sequence[int]) -> None:
        """Defines the chance of the counts x, given their total, once so many balls of each band are `out`."""
        self.weights[name] = counts
        if total := sum(counts):
            self.meanings[out], self.unfold.by_band[out] = ("balls already out, from each band", tuple(counts)), counts
        words = sentence(
            "Of all sets of that many balls, count those with {x_c} from each band{rest}. That gives the chance {w} of "
            "these counts.",
            rest=sentence(", leaving aside what is out already ({count})", count=total) if total else "",
            w=name(x),
        )
        out = out if total else 0
        self.say(
            words,
            name(x),
            AllBands(binomial(self.size - out, x_c - out)) / binomial(self.balls - total, x_total - total),
        )

    def _over_states(self, term: Expr, balls_out: Any, weight: Expr = w) -> Expr:
        """The mean of a term over the counts with this total."""
        return OverCounts(Times(weight(x), term), sympy.S(balls_out))

    def _waiting_given_counts(self) -> None:
        game, pattern = self.game, self.hall.ending
        if game.card_is_strip:
            return strips.waiting_for_a_full_house(self, self.size)
        opening = sentence(
            "Let {A} be the chance that one {card} is still waiting for {name}, given the counts. Its numbers in band "
            "{c} are a random choice, so any {j} of them are all marked with chance {share}. ",
            A=A(x),
            card=self.card,
            name=pattern.quoted,
            share=marked(x_c, self.size, j),
        )
        if self.banded and paradox.is_rows_or_columns(game, pattern):
            return paradox.waiting(self, opening)
        term = marked(x_c, self.size, j_c)
        profiles = by_profile(game, pattern)
        if pattern.is_one_shape and not game.per_row:
            [cells] = profiles
            self.meanings[j_c], self.unfold.by_band[j_c] = ("numbers of the pattern in each band", cells), cells
            self.say(opening + sentence("The pattern needs {j_c} of them in every band."), A(x), 1 - AllBands(term))
            return
        words = sentence(
            "To have none of the {count} shapes, start from 1, subtract the chance of each shape, add back that of "
            "each pair, and so on (inclusion and exclusion). Here {J} runs over the sets of shapes, the empty one "
            "included; it has {size} shapes, which between them need {j_c} numbers from band {c}.{layouts}",
            count=f"{pattern.shape_count:,}",
            size=Symbol("|J|"),
            layouts=sentence(
                " That depends on where the ticket's blanks are, so average over its layouts {L}. The chance {u} "
                "of a layout is its share of all the ways to place the blanks.",
                L=L,
                u=u,
            )
            if game.per_row
            else "",
        )
        if pattern.is_one_shape:
            words = sentence(
                "The pattern takes {j_c} numbers from band {c}, which depends on where the ticket's blanks are. So "
                "average over its layouts {L}. The chance {u} of a layout is its share of all the ways to place the "
                "blanks.",
                L=L,
                u=u,
            )
            shares = [(weight, {j_c: cells}) for cells, weight in profiles.items()]
            self.say(opening + words, A(x), 1 - self.gathered(L, u, AllBands(term), shares))
            return
        rows = [(1, {j_c: (0,) * len(game.bands)}), *((-weight, {j_c: cells}) for cells, weight in profiles.items())]
        index, weight = (sympy.Tuple(J, L), Times(sign(J), u)) if game.per_row else (J, sign(J))
        self.includes_and_excludes(game, pattern, by_bands=True)
        self.say(opening + words, A(x), self.gathered(index, weight, AllBands(term), rows))

    def _printed_cards(self) -> None:
        masks = my_cards.band_masks(self.hall, self.banded)
        weights = {(cells,): -weight for cells, weight in my_cards.any_has_won(self.hall, masks).items()}
        words = sentence(
            "Let {M} be the chance that all my {card}s are still waiting. Their numbers are known, so list what each "
            "of their shapes still needs, and include and exclude over the sets {J} of those shapes. A set needs "
            "{cells} more numbers{where}, which must all be among the balls drawn from here on.",
            M=M(self.now),
            card=self.card,
            cells=j_c if self.banded else j,
            where=sentence(" from band {c}") if self.banded else "",
        )
        term = marked(x_c - self.out, self.size - self.out, j_c)
        self.say(words, M(self.now), self.over_sets(J, sign(J), term, {((0,) * len(masks),): 1} | weights))

    def why_independent(self) -> Sentence:
        if self.hall.unknown < 2:
            return ()
        why = "All cells draw from one pool, so whichever balls are out, the {card}s are independent."
        if self.banded:
            why = "Given the counts, the {card}s are independent (conditional independence), so their chances multiply."
        elif self.hall.model != "dealt":
            why = "The shortcut assumes that the {card}s are independent."
        if self.hall.cards == math.inf:
            why += " Among infinitely many, someone has won unless nobody can have: the power is a floor, 1 or 0."
        return sentence(f" {why}", card=self.card)

    def over_counts(self, term: Expr, call: Any) -> Expr:
        """The mean of a term over the states after a call."""
        return self._over_states(term, call) if self.banded else term.subs(t, call)

    def _over_steps(self, term: Expr) -> Expr:
        """The mean of a term over the states before call t."""
        return self.over_counts(term, t - 1)

    def all_waiting(self) -> Expr:
        """Given the state, the chance that nobody has won."""
        return self.every_card(self.waiting(self.now)) * (M(self.now) if self.hall.known else 1)

    def weighing(self, call: Any) -> Sentence:
        """The words for `over_counts`."""
        return sentence(" Weigh each list of counts with total {call} by its chance.", call=call) * self.banded

    def goes_on(self, because: str, why: Sentence, term: Expr) -> None:
        """Defines S(t), the chance that the game goes on after call t, from its chance `term` in a given state."""
        name = S_0 if self.start else S
        words = sentence(
            "Let {name} be the chance that {because} by call {t}{proviso}.",
            name=name(t),
            because=because,
            proviso=", before allowing for the news that nobody has so far" * bool(self.start),
        )
        self.say(words + why + self.weighing(t), name(t), self.over_counts(term, t))
        if self.start:
            words = sentence(
                "Nobody has won by call {start}, so divide by the chance of that. Call the result {S}; until then it "
                "is 1.",
                start=self.start,
                S=S(t),
            )
            self.say(words, S(t), name(sympy.Max(t, self.start)) / name(self.start))

    def nobody(self) -> None:
        self.goes_on("nobody has won", self.why_independent(), self.all_waiting())

    def state_at_start(self) -> Expr:
        """The state on the call by which nobody is known to have won."""
        if not self.banded:
            return sympy.S(self.start)
        if self.start > len(self.hall.called):
            raise LimitError(f"play past the first winner has no derivation with {option('none_by')}")
        [counts] = self.weights.values()
        return self.name_counts(Symbol("x_0"), f"counts at call {self.start}", counts)

    def outlasts(self, call: Expr) -> Expr:
        """The chance that the game goes on after a call."""
        return 1 - p(call) if self.alone else S(call)

    def _counts_before_the_call(self) -> Sentence:
        return sentence(" Before that call the counts add up to {before}.", before=t - 1)

    def on_call(self, name: Expr, story: Sentence, term: Expr) -> None:
        """Defines a function of t: the mean of a term over the states before call t, and the band of its ball."""
        if self.banded:
            story += self._counts_before_the_call()
            story += sentence(
                " The ball that is then called comes from band {c} in proportion to the balls left there. It adds 1 to "
                "that band's count, and the new list is written {after}.",
                after=self.next,
            )
            term = EachBand(Times((self.size - x_c) / (self.balls - x_total), term))
        mean = self._over_steps(term)
        if self.start:
            story += sentence(" Divide by the chance of no win by call {start}.", start=self.start)
        self.say(story, name(t), Times(1 / S_0(self.start), mean) if self.start else mean)

    def on(self, name: Expr, call: Any) -> Expr:
        """What `on_call` defined, on one call."""
        return name(call)

    def over_calls(self, name: Expr) -> Expr:
        """And its sum over all the calls to come."""
        return Sum(name(t), (t, self.start + 1, self.final_call))
