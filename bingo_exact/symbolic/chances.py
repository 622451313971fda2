"""The steps from a pattern to the chance that a card, and then a hall, has won."""

import math
import operator
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import sympy
from sympy import Add, Function, Mul, Sum, Symbol, binomial

from ..errors import LimitError
from ..model.game import Game
from ..model.hall import Hall
from ..model.pattern import Pattern
from . import closed, printed
from .argument import Argument
from .closed import Expr, k, m, n, t
from .unions import by_profile, by_size, check_work, unions

p, q, w, S, U, r = map(Function, "pqwSUr")


class HallArgument(Argument):
    """Holds the hall's symbols. With independent cards there is one band, whose count is the call."""

    def __init__(self, hall: Hall) -> None:
        super().__init__()
        self.hall, game = hall, hall.game
        self.balls = self.let(closed.T if game.name == "loteria" else closed.N, game.balls)
        self.sizes = by_size(hall.ending) if hall.unknown else {}
        self.single = hall.ending.is_one_shape
        self.start = hall.start
        self.alone = hall.cards == 1 and not (hall.start or hall.known)  # one fresh card, for which sums close
        self.needs_counts = hall.banded or bool(hall.called and hall.unknown and len(game.bands) > 1)
        self.banded = hall.banded or (self.needs_counts and hall.cards == 1)  # whether the hall's sums are over counts
        self.cards = n if 1 < hall.unknown < math.inf else sympy.S(hall.unknown)  # those that are dealt at random
        self.outcomes: list[Expr] = []  # the names given so far to a race's chances
        if 1 < hall.unknown < math.inf:
            self.let(n, int(hall.unknown))
        self.counts: Sequence[Expr] = [t]
        self.bands, self.won = [self.balls], p
        self.summands: set[Expr] = set()  # the functions that are summed over all band counts with one total
        self.out: Sequence[int] = [len(hall.called)]  # the balls called already, for each of the counts
        self.band_counts = [Symbol(f"x_{c}", integer=True) for c in range(1, len(game.bands) + 1)]
        if self.needs_counts:
            equal = len(set(game.bands)) == 1
            names = [closed.s if equal else Symbol(f"s_{c}", integer=True) for c in range(1, len(game.bands) + 1)]
            self.band_sizes = [self.let(name, size) for name, size in zip(names, game.bands)]
        if self.banded:
            self.counts, self.bands, self.out, self.won = self.band_counts, self.band_sizes, hall.called_counts, q

    def every_card(self, chance: Expr) -> Expr:
        """The chance for all cards at once. With infinitely many it is 1 if the chance is 1, and else 0."""
        return sympy.floor(chance) if self.hall.cards == math.inf else chance**self.cards

    def one_card(self) -> None:
        balls, word, name = self.balls, self.hall.game.card_word, self.hall.ending.text
        opening = f"Let p(t) be the chance that one {word} has made {name!r} by call t."
        if self.needs_counts and self.hall.called:
            return
        ending = self.hall.ending
        if not ending.shapes and len(ending.quotas) == 1 and not ending.quotas[0].shape:
            need, cells = ending.quotas[0].need, self.let(m, ending.cells.bit_count())
            sentence = f"{opening} That takes {need} of m numbers; the hypergeometric law gives the chance of just i."
            self.say(sentence, p(t), Sum(closed.marks(closed.i, t, cells, balls), (closed.i, need, cells)))
            return
        if not self.single:
            self.say(
                f"{opening} Any j given numbers are all called with chance C(t, j) / C({balls}, j). Inclusion and "
                f"exclusion over the {len(ending.shapes) + sum(quota.choices for quota in ending.quotas):,} "
                f"shapes gives each union of them a whole "
                "coefficient, and unions of equal size are gathered.",
                p(t),
                closed.union_by(self.sizes, t, balls),
            )
            return
        game, [cells] = self.hall.game, self.sizes
        numbers = game.numbered.bit_count()
        self.let(k, cells)
        if cells < numbers:
            marks = closed.shape_by_marks(t, k, balls, self.let(m, numbers))
            self.say(
                f"{opening} If i of its m numbers are marked, the shape's k must be among them, and the other "
                f"t - i calls miss the {word}.",
                p(t),
                marks,
            )
            [ways] = marks.atoms(Sum)
            self.note("Vandermonde's identity collapses the sum.", ways, binomial(balls - k, t - k))
            opening = "So the other cells never mattered."
        self.say(
            f"{opening} Of all sets of t balls, count those that hold the k numbers and any t - k others.",
            p(t),
            closed.shape_by(t, k, balls),
        )
        if not self.alone:
            return
        self.note(
            "Equally, the k numbers must take k of the first t places.", p(t), binomial(t, k) / binomial(balls, k)
        )

    def given_counts(self) -> None:
        counts, sizes, hall = self.band_counts, self.band_sizes, self.hall
        out, called = hall.called_counts, len(hall.called)
        so_far = (
            f" The {called} balls that are out are {', '.join(map(str, out))} of them, so only the rest are drawn."
            * bool(called)
        )
        self.say(
            "Every card hears the same balls, and a run from one band helps them all. Let x = (x1, x2, ...) count "
            f"the balls called from each band.{so_far} Given their total, the counts have this chance.",
            w(*counts),
            Mul(*(binomial(size - a, x - a) for size, x, a in zip(sizes, counts, out)))
            / binomial(self.balls - called, Add(*counts) - called),
        )
        layouts = " The coefficients are averaged over all layouts, with unsorted columns." * bool(hall.game.per_row)
        self.say(
            "Given x, any j cells of a band are all marked with chance C(x, j) / C(s, j), band by band. So one "
            f"card has won with chance q.{layouts}",
            q(*counts),
            _won_given_counts(hall.game, hall.ending, tuple(counts), tuple(sizes)),
        )
        if not self.banded:
            mean = self._summed("F", "The shortcut needs only the mean of q. Weigh it by w.", [q(*counts)], t)
            self.say("Let p(t) be that mean, over all counts with total t.", p(t), mean)

    def printed_cards(self) -> None:
        coefficients = printed.any_has_won(self.hall, printed.band_masks(self.hall, self.banded))
        terms = (count * self.all_to_come(profile) for profile, count in coefficients.items())
        self.say(
            "My cards' numbers are known. Any j of them that are not yet out are all called with chance C(y, j) "
            "/ C(R, j), "
            f"where y of R balls left{' in their band' * self.banded} have come. Inclusion and exclusion over what "
            "my shapes still need gives the chance r that one of my cards has won.",
            r(*self.counts),
            Add(*terms),
        )

    def all_to_come(self, profile: Sequence[int], next_band: int | None = None) -> Expr:
        """The chance that so many given numbers of each band, none of them out yet, are marked.

        With `next_band`, the next ball is from that band, and is one given number of those.
        """
        pivot = [int(band == next_band) for band in range(len(profile))]
        lefts = [size - out for size, out in zip(self.bands, self.out)]
        counts = [x - out for x, out in zip(self.counts, self.out)]
        chance = _all_marked(counts, list(map(operator.sub, lefts, pivot)), list(map(operator.sub, profile, pivot)))
        return chance if next_band is None else chance / lefts[next_band]

    def _summed(self, name: str, sentence: str, terms: Sequence[Expr], total: Expr) -> Expr:
        *free, _ = counts = self.band_counts
        weighed = Function(name)
        self.summands.add(weighed)
        self.say(sentence, weighed(*counts), Add(*(w(*counts) * term for term in terms)))
        limits = [(x, out, size) for x, out, size in zip(free, self.hall.called_counts, self.band_sizes)]
        return Sum(weighed(*free, total - Add(*free)), *reversed(limits))

    def over_counts(self, name: str, sentence: str, terms: Sequence[Expr], total: Expr) -> Expr:
        """The mean of some terms over the band counts with a given total."""
        return self._summed(name, sentence, terms, total) if self.banded else terms[0].subs(t, total)

    def nobody(self) -> None:
        """Up to S(t), the chance that nobody has won by call t, given what is known."""
        hall, name = self.hall, U if self.start else S
        proviso = ", before allowing for what is known" * bool(self.start)
        opening = f"Let {name}(t) be the chance that nobody has won by call t{proviso}."
        endless = " With infinitely many cards the power is 1 or 0, which the floor expresses." * (
            hall.cards == math.inf
        )
        waiting = self.every_card(1 - self.won(*self.counts)) * (1 - r(*self.counts) if hall.known else 1)
        if self.banded:
            sentence = (
                f"Given x the cards are independent, so none has won with chance (1 - q)^n. Weigh that by w.{endless}"
            )
            total = self.over_counts("G", sentence + " Mine add a factor." * bool(hall.known), [waiting], t)
            self.say(f"{opening} Add over all counts with total t.", name(t), total)
        else:
            why = "The shortcut assumes that cards are independent."
            if hall.model == "dealt":
                why = "All cells draw from one pool, so whichever t balls are called, the cards are independent."
            self.say(opening if hall.cards == 1 or not hall.unknown else f"{opening} {why}{endless}", name(t), waiting)
        if self.start:
            sentence = f"Nobody has won by call {self.start}, so divide by the chance of that. Until then S is 1."
            self.say(sentence, S(t), U(sympy.Max(t, self.start)) / U(self.start))
        elif self.banded and not hall.known:
            self.note(
                "The mean of q over the counts is p(t), and the shortcut raises that mean to the power. The power is "
                "convex, so by Jensen's inequality the shortcut ends the game too early.",
                S(t),
                self.every_card(1 - p(t)),
                sympy.Ge,
            )

    @property
    def calls_to_come(self) -> tuple[Expr, int, Expr]:
        return t, self.start + 1, self.balls

    def after(self, band: int) -> list[Expr]:
        return [x + (index == band) * 1 for index, x in enumerate(self.counts)]

    def over_steps(self, name: str, terms: Sequence[Expr]) -> Expr:
        """The mean of each band's term over the counts before call t and the band of that call."""
        left = self.balls - Add(*self.counts)
        if self.banded:
            terms = [(size - x) * term / left for size, x, term in zip(self.bands, self.counts, terms)]
        sentence = (
            "The next ball comes from band c in proportion to the balls left in it, and takes x to x + ec. "
            "Weigh each case by w."
        )
        mean = self.over_counts(name, sentence, terms, t - 1)
        return mean / U(self.start) if self.start else mean

    def spared(self, before: Pattern, later: Pattern, band: int) -> Expr:
        """A card's chance to lack one pattern before the next ball, from this band, and another after it."""
        game = self.hall.game
        if self.needs_counts and not self.banded:
            raise LimitError(
                "the shortcut's race in a game in progress has no derivation here; `race` gives the number"
            )
        if game.per_row and self.banded:
            raise LimitError("a race in a hall of tickets has no derivation here; `race` gives the number")
        lacking = [{0: 1} | {union: -sign for union, sign in unions(each).items()} for each in (before, later)]
        check_work(10 * len(lacking[0]) * len(lacking[1]))
        masks = game.band_masks if self.banded else [game.numbered]
        signs: Counter[tuple[int, tuple[int, ...]]] = Counter()
        for one, a in lacking[0].items():
            for other, b in lacking[1].items():
                early = (one & masks[band]).bit_count()
                signs[early, tuple(((one | other) & mask).bit_count() for mask in masks)] += a * b
        x, size, terms = self.counts[band], self.bands[band], []
        for (early, profile), sign in signs.items():
            others = _all_marked(
                self.counts, self.bands, [0 if index == band else j for index, j in enumerate(profile)]
            )
            late = _share(x + 1 - early, size - early, profile[band] - early)
            terms.append(sign * others * _share(x, size, early) * late)
        return Add(*terms)


def _share(called: Expr, size: Expr, cells: int) -> Expr:
    return binomial(called, cells, evaluate=False) / binomial(size, cells, evaluate=False) if cells else sympy.S.One


def _all_marked(counts: Sequence[Expr], bands: Sequence[Expr], profile: Sequence[int]) -> Expr:
    """The chance that so many given cells of each band are all marked."""
    return Mul(*(_share(x, size, j) for x, size, j in zip(counts, bands, profile) if j))


@lru_cache(maxsize=4)
def _won_given_counts(game: Game, pattern: Pattern, counts: tuple[Expr, ...], bands: tuple[Expr, ...]) -> Expr:
    return Add(
        *(sympy.S(sign) * _all_marked(counts, bands, profile) for profile, sign in by_profile(game, pattern).items())
    )
