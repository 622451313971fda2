"""The steps from a pattern to the chance that a card, and then a hall, has won."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import sympy
from sympy import Add, Function, Mul, Sum, Symbol, binomial

from ..errors import LimitError
from ..model.game import Game
from ..model.hall import Hall
from ..model.pattern import Pattern
from . import closed
from .argument import Argument
from .closed import Expr, k, m, n, t
from .unions import by_profile, by_size, check_work, unions

p, q, w, S = map(Function, "pqwS")


class HallArgument(Argument):
    """Holds the hall's symbols. With independent cards there is one band, whose count is the call."""

    def __init__(self, hall: Hall) -> None:
        super().__init__()
        self.hall, game = hall, hall.game
        self.balls = self.let(closed.T if game.name == "loteria" else closed.N, game.balls)
        self.sizes = by_size(hall.ending)
        self.single = hall.ending.is_one_shape
        self.banded, self.alone = hall.banded, hall.cards == 1
        self.cards = sympy.S.One if self.alone else n
        self.outcomes: list[Expr] = []  # the names given so far to a race's chances
        if 1 < hall.cards < math.inf:
            self.let(n, int(hall.cards))
        self.counts: Sequence[Expr] = [t]
        self.bands, self.won = [self.balls], p
        self.summands: set[Expr] = set()  # the functions that are summed over all band counts with one total
        if self.banded:
            numbers = range(1, len(game.bands) + 1)
            self.counts, self.won = [Symbol(f"x_{c}", integer=True) for c in numbers], q
            names = [closed.s if len(set(game.bands)) == 1 else Symbol(f"s_{c}", integer=True) for c in numbers]
            self.bands = [self.let(name, size) for name, size in zip(names, game.bands)]

    def every_card(self, chance: Expr) -> Expr:
        """The chance for all cards at once. With infinitely many it is 1 if the chance is 1, and else 0."""
        cards = self.hall.cards
        return chance if cards == 1 else sympy.floor(chance) if cards == math.inf else chance**n

    def one_card(self) -> None:
        balls, word, name = self.balls, self.hall.game.card_word, self.hall.ending.text
        opening = f"Let p(t) be the chance that one {word} has made {name!r} by call t."
        if not self.single:
            self.say(
                f"{opening} Any j given numbers are all called with chance C(t, j) / C({balls}, j). Inclusion and "
                f"exclusion over the {len(self.hall.ending.shapes):,} shapes gives each union of them a whole "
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
        if self.hall.cards > 1:
            return
        self.note(
            "Equally, the k numbers must take k of the first t places.", p(t), binomial(t, k) / binomial(balls, k)
        )

    def given_counts(self) -> None:
        counts, game = self.counts, self.hall.game
        self.say(
            "Every card hears the same balls, and a run from one band helps them all. Let x = (x1, x2, ...) count "
            "the balls called from each band. Given their total, the counts have this chance.",
            w(*counts),
            Mul(*map(binomial, self.bands, counts)) / binomial(self.balls, Add(*counts)),
        )
        layouts = " The coefficients are averaged over all layouts, with unsorted columns." * bool(game.per_row)
        self.say(
            "Given x, any j cells of a band are all marked with chance C(x, j) / C(s, j), band by band. So one "
            f"card has won with chance q.{layouts}",
            q(*counts),
            _won_given_counts(game, self.hall.ending, tuple(counts), tuple(self.bands)),
        )

    def over_counts(self, name: str, sentence: str, terms: Sequence[Expr], total: Expr) -> Expr:
        """The mean of some terms over the band counts with a given total."""
        if not self.banded:
            return terms[0].subs(t, total)
        *free, _ = self.counts
        weighed = Function(name)
        self.summands.add(weighed)
        self.say(sentence, weighed(*self.counts), Add(*(w(*self.counts) * term for term in terms)))
        limits = [(x, 0, size) for x, size in zip(free, self.bands)]
        return Sum(weighed(*free, total - Add(*free)), *reversed(limits))

    def nobody(self) -> None:
        hall, opening = self.hall, "Let S(t) be the chance that nobody has won by call t."
        endless = " With infinitely many cards the power is 1 or 0, which the floor expresses." * (
            hall.cards == math.inf
        )
        waiting = self.every_card(1 - self.won(*self.counts))
        if not self.banded:
            why = "The shortcut assumes that cards are independent."
            if hall.model == "dealt":
                why = "All cells draw from one pool, so whichever t balls are called, the cards are independent."
            self.say(opening if hall.cards == 1 else f"{opening} {why}{endless}", S(t), waiting)
            return
        sentence = (
            f"Given x the cards are independent, so none has won with chance (1 - q)^n. Weigh that by w.{endless}"
        )
        total = self.over_counts("G", sentence, [waiting], t)
        self.say(f"{opening} Add over all counts with total t.", S(t), total)
        self.note(
            "The mean of q over the counts is p(t), and the shortcut raises that mean to the power. The power is "
            "convex, so by Jensen's inequality the shortcut ends the game too early.",
            S(t),
            self.every_card(1 - p(t)),
            sympy.Ge,
        )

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
        return self.over_counts(name, sentence, terms, t - 1)

    def spared(self, before: Pattern, later: Pattern, band: int) -> Expr:
        """A card's chance to lack one pattern before the next ball, from this band, and another after it."""
        game = self.hall.game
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
