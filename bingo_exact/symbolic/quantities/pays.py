"""The steps from a pay table to its chances and its return."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from itertools import combinations, product
from operator import or_

import sympy
from sympy import Add, Mul, Rational, Symbol, ff

from ...model.pattern import Pattern
from ...model.paytable import PayTable
from ...model.question import Question
from ..forms import closed
from ..forms.symbols import Expr, t
from ..forms.unions import check_work, unions
from ..language.argument import Argument, StepTable
from ..language.notation import P, Q, R, Sentence, Times, j, marked, sentence, sigma
from ..steps.card import CardArgument
from .pays_by_shape import ShapeArgument


class PayArgument(CardArgument):
    has_several_patterns = True

    def __init__(self, table: PayTable) -> None:
        super().__init__(table.game)
        self.table = table
        self._unions: dict[frozenset[int], Expr] = {frozenset(): sympy.S.Zero}
        self._explained: set[Sentence] = set()

    def _once(self, explanation: Sentence) -> Sentence:
        fresh = explanation not in self._explained
        self._explained.add(explanation)
        return (" ", *explanation) if fresh else ()

    def _described(self, indices: Sequence[int]) -> str:
        prizes = map(self.table.prizes.__getitem__, indices)
        names = [f"{prize.pattern.quoted if prize.pattern else prize.name} by call {prize.within}" for prize in prizes]
        return (
            " or ".join(names) if len(names) <= 3 else f"{names[-1]} or any of the {len(names) - 1} other prizes so far"
        )

    def any_of(self, indices: Sequence[int]) -> Expr:
        """A name for the chance to make at least one of these prizes in time."""
        if (key := frozenset(indices)) not in self._unions:
            name = Symbol(f"U_{len(self._unions)}")
            formula, listing, reason = self._formula(indices)
            opening = sentence("Let {U} be the chance to make {what}.", U=name, what=self._described(indices))
            self._unions[key] = self.say(opening + self._once(reason), name, formula, listing)
        return self._unions[key]

    def _formula(self, indices: Sequence[int]) -> tuple[Expr, StepTable | None, Sentence]:
        prizes = [self.table.prizes[index] for index in indices]
        if self.table.is_by_marks:
            chances = (closed.marks(prize.marks, prize.within, self.numbers(), self.balls) for prize in prizes)
            reason = "Count the sets of balls with just so many of the card's {m} numbers (the hypergeometric law)."
            return Add(*chances), None, sentence(reason)
        # Of one pattern's deadlines, only the latest matters.
        goals = {
            prize.pattern: prize.within for prize in sorted(prizes, key=lambda prize: prize.within) if prize.pattern
        }
        if len(calls := set(goals.values())) == 1:
            call = calls.pop()
            total, listing = self.over_sizes(reduce(or_, goals), marked(self._deadline(call), self.balls, j), call)
            reason = (
                "Any {j} given numbers are all among {t} calls with chance {share}. Add the chance of each winning "
                "shape, subtract that of each pair, and so on (inclusion and exclusion). Let {u_j} be the signed "
                "count of the sets of shapes that cover {j} cells."
            )
            return total, listing, sentence(reason, share=marked(t, self.balls, j))
        reason = (
            "Place the needed numbers in the order of calls, the most urgent first. Each can take any place up to its "
            "deadline that is not yet taken. Write {falling} for {j} factors that fall by 1 from {t}, and include and "
            "exclude over the shapes."
        )
        none = Add(*(sign * self._in_time(due) for due, sign in _none_in_time(goals).items() if sign))
        return 1 - none, None, sentence(reason, falling=ff(t, j, evaluate=False))

    def _deadline(self, call: int) -> Expr:
        deadlines = self.table.deadlines
        name = t if len(deadlines) == 1 else Symbol(f"t_{deadlines.index(call) + 1}", integer=True)
        return self.let(name, call, "calls within which a prize is won")

    def _in_time(self, due: Sequence[tuple[int, int]]) -> Expr:
        counts = [0, *(count for _, count in due)]
        factors = (
            ff(max(call - before, 0), count - before, evaluate=False) for (call, count), before in zip(due, counts)
        )
        return Mul(*factors) / ff(self.balls, counts[-1], evaluate=False) if due else sympy.S.One

    def times_paid(self, index: int) -> Expr:
        """The chance that a prize is paid, as it is once at most, in terms of named chances."""
        if self.table.rule == "all" or self.table.is_by_marks:
            return self.any_of([index])
        rank = self.table.ranked.index(index)
        greater = self.any_of(self.table.ranked[:rank])
        return self.any_of(self.table.ranked[: rank + 1]) - greater

    def chance_paid(self, index: int) -> Expr:
        chance = self.times_paid(index)
        words = (
            "Only the highest prize is paid, so take away the games with a greater one."
            if chance.is_Add
            else "It is paid whenever it is made."
        )
        return self.say(sentence("Let {P} be the chance that the prize is paid. " + words, P=P), P, chance)

    def mean_square(self) -> Expr:
        table = self.table
        square = _weighed(self, 2, table.ranked)
        words = "For the mean square {Q}, do the same with the squares of the amounts."
        if table.rule == "all" and not table.is_by_marks:
            check_work(10_000 * len(table.prizes) ** 2)
            words += " Two prizes are both made with the sum of their chances, less the chance of either."
            for a, b in combinations(table.ranked, 2):
                both = self.any_of([a]) + self.any_of([b]) - self.any_of([a, b])
                square += 2 * _in_bets(table, a) * _in_bets(table, b) * both
        return self.say(sentence(words, Q=Q), Q, square)


def _in_bets(table: PayTable, index: int) -> Expr:
    return Rational(table.amounts[index] / table.bet)


def _weighed(steps: PayArgument | ShapeArgument, power: int, indices: Iterable[int]) -> Expr:
    """Σ amount^power · times paid, left as it is written."""
    terms = [Times(_in_bets(steps.table, index) ** power, steps.times_paid(index)) for index in indices]
    return Add(*terms, evaluate=False)


def _none_in_time(goals: Mapping[Pattern, int]) -> Counter[tuple[tuple[int, int], ...]]:
    """The chance that no goal is met: a coefficient for each list of deadlines, with the numbers due by each."""
    terms: Counter[tuple[int, tuple[tuple[int, int], ...]]] = Counter({(0, ()): 1})
    for pattern, call in sorted(goals.items(), key=lambda goal: goal[1]):
        check_work(30 * len(terms) * len(unions(pattern)))
        for ((cells, due), sign), (union, own) in product(list(terms.items()), unions(pattern).items()):
            count, earlier = (cells | union).bit_count(), tuple(each for each in due if each[0] < call)
            more = count > (earlier[-1][1] if earlier else 0)
            terms[cells | union, (*earlier, (call, count)) if more else earlier] -= sign * own
    totals: Counter[tuple[tuple[int, int], ...]] = Counter()
    for (_, due), sign in terms.items():
        totals[due] += sign
    return totals


def _table(question: Question) -> PayTable:
    assert question.hall.pays is not None
    return question.hall.pays


def _opened(question: Question) -> PayArgument | ShapeArgument:
    table = _table(question)
    return ShapeArgument(table) if table.is_by_shape else PayArgument(table)


def prize(question: Question) -> Argument:
    steps = _opened(question)
    steps.chance_paid((question.row or 0) - 1)
    return steps


def mean_return(question: Question) -> PayArgument | ShapeArgument:
    steps = _opened(question)
    total = _weighed(steps, 1, [question.row - 1] if question.row else steps.table.ranked)
    weight = "the mean number of times that it is paid" if steps.table.is_by_shape else "its chance of being paid"
    words = "For the return {R}, weigh what a prize pays, in bets, by {weight}."
    if steps.table.rule == "highest":
        words += " With only the highest paid, that is the chance of it or a greater one, less that of a greater one."
    steps.say(sentence(words, R=R, weight=weight), R, total)
    return steps


def hit(question: Question) -> Argument:
    """Under any rule, something is paid just if some prize is made."""
    steps = PayArgument(_table(question))
    chance = steps.any_of([index for index in steps.table.ranked if steps.table.amounts[index]])
    steps.say(sentence("That is the chance {P} of any prize.", P=P), P, chance)
    return steps


def deviation(question: Question) -> Argument:
    steps = mean_return(question)
    mean = steps.result
    square = steps.mean_square()
    words = "The standard deviation {sigma} is the root of the mean square less the square of the mean."
    steps.say(sentence(words, sigma=sigma), sigma, sympy.sqrt(square - mean**2))
    return steps
