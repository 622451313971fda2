"""The steps to one card's chance, when nothing is known of the balls but how many have been called."""

from collections.abc import Mapping
from typing import Any

from sympy import Function, Sum, binomial

from ...model.game import Game
from ...model.pattern import Pattern
from ..forms import closed
from ..forms.symbols import Expr, N, T, i, k, m, t
from ..forms.unions import by_size
from ..language.argument import Argument, StepTable
from ..language.notation import Bracket, Sentence, Times, j, marked, p, sentence, u_j, w


def is_plain_quota(pattern: Pattern) -> bool:
    """Whether it is any so many of some cells."""
    return not pattern.shapes and len(pattern.quotas) == 1 and not pattern.quotas[0].shape


def inclusion_exclusion(pattern: Pattern) -> Sentence:
    return sentence(
        "Any of {count} shapes wins, but adding their chances counts a card with two of them twice. So subtract the "
        "chance of each pair, add that of each triple, and so on: this is inclusion and exclusion. A set of shapes "
        "matters only by how many numbers it needs, {j}. Let {u_j} count the sets that need {j} numbers, with +1 for a "
        "single shape, −1 for a pair, +1 for a triple, and so on.",
        count=f"{pattern.shape_count:,}",
    )


def coefficient_table(sizes: Mapping[int, Any]) -> StepTable:
    return StepTable([j, *sizes], [[u_j, *sizes.values()]])


class CardArgument(Argument):
    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game, self.card = game, game.card_word
        is_deck = game.name == "loteria"
        self.balls = self.let(T if is_deck else N, game.balls, "pictures in the deck" if is_deck else "balls")

    def numbers(self) -> Expr:
        return self.let(m, self.game.numbered.bit_count(), f"numbers on a {self.card}")

    def shape(self, pattern: Pattern) -> Expr:
        return self.let(k, pattern.cells.bit_count(), "numbers in the pattern")

    def over_sizes(self, pattern: Pattern, term: Expr, most: int | None = None) -> tuple[Expr, StepTable | None]:
        """Σ u_j · term, up to `most` cells, with its table."""
        sizes = {size: count for size, count in by_size(pattern).items() if most is None or size <= most}
        self.includes_and_excludes(self.game, pattern)
        return self.sum_by_size(sizes, term)

    def sum_by_size(self, sizes: Mapping[int, Any], term: Expr) -> tuple[Expr, StepTable | None]:
        """Σ u_j · term for these coefficients u_j, with their table."""
        total = self.gathered(j, u_j, term, [(count, {j: size}) for size, count in sizes.items()])
        return total, coefficient_table(sizes) if sizes else None

    def _opening(self, pattern: Pattern) -> Sentence:
        return sentence(
            "Let {p} be the chance that a {card} has {name} after {t} calls. ",
            p=p(t),
            card=self.card,
            name=pattern.quoted,
        )

    def one_card(self, pattern: Pattern, last_call: int | None = None) -> None:
        """Defines p(t), for calls up to `last_call` if no later one is wanted."""
        balls, opening = self.balls, self._opening(pattern)
        if is_plain_quota(pattern):
            need, cells = pattern.quotas[0].need, self.shape(pattern)
            words = sentence(
                "That takes at least {need} of {k} numbers. Of all sets of {t} balls, count those with just {i} of "
                "them and {rest} others (the hypergeometric law).",
                need=need,
                rest=t - i,
            )
            self.say(opening + words, p(t), Sum(closed.marks(i, t, cells, balls), (i, need, cells)))
        elif pattern.is_one_shape:
            words = sentence(
                "Every set of {t} balls is as likely as another. Count those that hold the pattern's {k} numbers, with "
                "any {more} of the other {others} balls.",
                more=t - k,
                others=balls - k,
            )
            self.say(opening + words, p(t), closed.shape_by(t, self.shape(pattern), balls))
        else:
            total, listing = self.over_sizes(pattern, marked(t, balls, j), last_call)
            words = sentence(
                " Any {j} given numbers are all out if they take {j} of the first {t} of the {N} places in the order "
                "of calls, which has the chance {share}.",
                N=balls,
                share=marked(t, balls, j),
            )
            if last_call is not None and last_call < pattern.cells.bit_count():
                words += sentence(" By call {last}, no {j} above {last} counts.", last=last_call)
            self.say(opening + inclusion_exclusion(pattern) + words, p(t), total, listing)

    def one_card_by_marks(self, pattern: Pattern) -> None:
        """Defines p(t) as a sum over the number of marks, which is longer but shows every case."""
        cells, q = self.numbers(), Function("q")
        words = sentence(
            "Let {w} be the chance that {t} calls make just {i} marks: choose {i} of the {card}'s {m} numbers, and the "
            "other calls from the other balls (the hypergeometric law).",
            w=w(i, t),
            card=self.card,
        )
        self.say(words, w(i, t), closed.marks(i, t, cells, self.balls))
        words = sentence(
            "Let {q} be the chance that {i} marks include {name}. They are as likely to fall on any {i} cells as on "
            "any others.",
            q=q(i),
            name=pattern.quoted,
        )
        if pattern.is_one_shape:
            self.say(words, q(i), marked(i, cells, self.shape(pattern)))
        elif is_plain_quota(pattern) and pattern.cells == self.game.numbered:
            need = pattern.quotas[0].need
            words = sentence("Let {q} be 1 if {i} marks are at least {need}, and else 0.", q=q(i), need=need)
            self.say(words, q(i), Bracket(i >= need))
        else:
            self.say((*words, " ", *inclusion_exclusion(pattern)), q(i), *self.over_sizes(pattern, marked(i, cells, j)))
        total = Sum(Times(w(i, t), q(i)), (i, 0, cells))
        self.say(self._opening(pattern) + sentence("Add over the number of marks."), p(t), total)

    def ways_to_win(self, pattern: Pattern) -> Expr:
        """Defines U(i), the number of ways to make i marks that include the pattern."""
        ways, cells = Function("U"), self.numbers()
        words = sentence(
            "Let {U} count the ways to put {i} marks on the {card} that include {name}. Any {j} given cells are in "
            "{within} of them. ",
            U=ways(i),
            card=self.card,
            name=pattern.quoted,
            within=binomial(cells - j, i - j),
        )
        self.say(words + inclusion_exclusion(pattern), ways(i), *self.over_sizes(pattern, binomial(cells - j, i - j)))
        return ways
