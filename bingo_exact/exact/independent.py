"""One card, and halls of independent cards: the shortcut, and the real game when there is one band."""

import math
from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import accumulate, islice, repeat
from math import perm
from operator import sub

from ..arithmetic.interval import BASE_DIGITS, Interval
from ..arithmetic.value import EXACT, Number, Precision
from ..errors import LimitError
from ..model.game import Game
from ..model.pattern import Pattern
from ..model.question import LENGTH, Question
from . import tickets
from .course import OUTCOMES, Course
from .precise import binomial, check_cost
from .tally import card_wins, race_pivots, sweep_order

MAX_BALLS = 10_000


class Card:
    """One card's chances. Bands do not matter: the called balls are a uniform subset of its numbers."""

    def __init__(self, game: Game, pattern: Pattern, against: Pattern | None) -> None:
        self.game = game
        self.patterns = [pattern] if against is None else [pattern, against]
        if game.per_row:
            self.patterns = [tickets.packed(game, each) for each in self.patterns]
        self._cells = self.patterns[0].cells | self.patterns[-1].cells
        self.cells = self._cells.bit_count()
        ending = self.patterns[0] if against is None else self.patterns[0] | self.patterns[1]
        self.wins = card_wins(game, ending, self._cells)
        self._by: dict[int, Fraction] = {}

    @cached_property
    def pivots(self) -> list[list[int]]:
        """For each outcome of a race: live markings and a cell that ends it so, by number of marks."""
        order = sweep_order(self.game, self._cells)
        counts = race_pivots(self.patterns[0], self.patterns[1], [order], 0)
        return [[int(ways) for ways in tally] for tally in counts]

    @cached_property
    def ways(self) -> int:
        return perm(self.game.balls, self.cells)

    @cached_property
    def _made(self) -> list[int]:
        """By call, in how many `ways` the card has won: Σ wins[k] · (t)_k · (N - t)_(m - k).

        That is a polynomial of degree m in t, so m running sums of its differences at 0 tabulate it.
        """
        balls, cells = self.game.balls, self.cells
        if not any(self.wins[:-1]):
            return [perm(call, cells) for call in range(balls + 1)]
        signed = self.wins[:1]
        for ways in self.wins[1:]:  # the coefficients of Σ wins[k] · p^k · (1 - p)^(m - k)
            signed = list(map(sub, [*signed, ways], [0, *signed]))
        column: Iterable[int] = repeat(0)
        for marks in range(cells, -1, -1):
            column = accumulate(
                column, initial=signed[marks] * math.factorial(marks) * perm(balls - marks, cells - marks)
            )
        return list(islice(column, balls + 1))

    def by(self, call: int) -> Fraction:
        if (chance := self._by.get(call)) is None:
            chance = self._by[call] = Fraction(self._made[call], self.ways)
        return chance

    def gains(self, call: int) -> list[Fraction]:
        left = self.game.balls - call
        ways = [perm(call - 1, k) * perm(left, self.cells - 1 - k) for k in range(self.cells)]
        return [Fraction(sum(map(math.prod, zip(counts, ways))), self.ways) for counts in self.pivots]


one_card = lru_cache(maxsize=256)(Card)


class Independent(Course):
    def __init__(self, card: Card, cards: int | float) -> None:
        self.card, self.cards, self.last = card, cards, card.game.balls
        if self.last > MAX_BALLS:
            raise LimitError(f"a game can have at most {MAX_BALLS:,} balls here, not {self.last:,}")
        self._guard = BASE_DIGITS + 2 * card.ways.bit_length() // 3  # differences of powers lose no more
        self._power = lru_cache(maxsize=4096)(self._raised)

    def _raised(self, base: Fraction, power: int | float, precision: Precision) -> Number:
        if self.cards == 1:
            return base if power else 1
        if power == 0 or base == 1:
            return 1
        if base == 0 or power == math.inf:
            return 0
        if precision is EXACT:
            from flint import fmpq

            check_cost(1, int(self.cards), self.card.ways, precision)
            return fmpq(base.numerator, base.denominator) ** int(power)
        return Interval.of(base, precision + self._guard) ** int(power)

    def none(self, call: int, precision: Precision) -> Number:
        return self._power(1 - self.card.by(call), self.cards, precision)

    def by(self, call: int, precision: Precision) -> Number:
        return self.card.by(call) if self.cards == 1 else super().by(call, precision)

    def _step(self, call: int) -> tuple[Fraction, Fraction]:
        return 1 - self.card.by(call), self.card.by(call) - self.card.by(call - 1)

    def winners(self, call: int, precision: Precision) -> Number:
        live, gain = self._step(call)
        return self.cards * self._power(gain, 1, precision) * self._power(live + gain, self.cards - 1, precision)

    def exactly(self, call: int, k: int, precision: Precision) -> Number:
        live, gain = self._step(call)
        chance = self._power(gain, k, precision) * self._power(live, self.cards - k, precision)
        return chance * binomial(int(self.cards), k, precision)

    def finish(self, call: int, outcome: str, precision: Precision) -> Number:
        live, (first, second, both) = 1 - self.card.by(call), self.card.gains(call)

        def rise(base: Fraction, gain: Fraction) -> Number:
            ends = (self._power(end, self.cards, precision) for end in (base + gain, base))
            return next(ends) - next(ends) if gain else 0

        if outcome != "tie":
            return rise(live, (first, second)[OUTCOMES.index(outcome)])
        rarer, commoner = sorted((first, second))
        return rise(live + first + second, both) + rise(live + commoner, rarer) - rise(live, rarer)

    @property
    def even(self) -> bool:  # type: ignore[override]
        return self.card.pivots[0] == self.card.pivots[1]

    def afford(self, questions: Iterable[Question], precision: Precision) -> None:
        if len(self.card.patterns) > 1:
            self.card.pivots  # noqa: B018 - counting them is what finds a race too tangled
        if 1 < self.cards < math.inf:
            sums = {(q.quantity not in LENGTH and q.quantity, q.call, q.k) for q in questions}
            terms = sum(self.last if call is None else 2 for _, call, _ in sums)
            check_cost(terms * (20 if precision is EXACT else 4), int(self.cards), self.card.ways, precision)


class Unlimited(Course):
    """A race as the numbers in each band grow without limit: cells are marked at independent, uniform times."""

    MAX_DEGREE = 25_000

    def __init__(self, card: Card, cards: int) -> None:
        if cards * card.cells > self.MAX_DEGREE:
            raise LimitError(
                f"with --numbers inf a race can have at most {self.MAX_DEGREE // card.cells:,} cards, or inf"
            )
        self.card, self.cards = card, cards

    @property
    def last(self) -> int:  # type: ignore[override]
        return self.card.game.balls

    def none(self, call: int, precision: Precision) -> Number:
        return self.last  # raises: such a game has no calls to count

    @cached_property
    def _outcomes(self) -> dict[str, Number]:
        """∫ n · gain(p) · live(p)^(n-1) dp, with p the chance that a cell is marked."""
        from flint import fmpq_poly, fmpz_poly

        p = fmpz_poly([0, 1])

        def polynomial(counts: list[int]) -> Number:
            return sum(ways * p**k * (1 - p) ** (len(counts) - 1 - k) for k, ways in enumerate(counts))

        others = self.cards * (1 - polynomial(self.card.wins)) ** (int(self.cards) - 1)
        gains = map(polynomial, self.card.pivots)
        return {name: fmpq_poly(gain * others).integral()(1) for name, gain in zip(OUTCOMES, gains)}

    def race(self, outcome: str, precision: Precision) -> Number:
        return self._outcomes[outcome]
