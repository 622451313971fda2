"""The steps for a pay table that pays for each complete shape.

Write 1 or 0 for whether a set of cells is all marked. The product of two such numbers is that of the sets' union. So
any polynomial in them is a signed sum over unions, and its mean depends only on how many cells each union has.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction

from sympy import Symbol

from ...model.paytable import RULES, PaidShape, PayTable
from ..forms.symbols import Expr, t
from ..forms.unions import check_work
from ..language.notation import P, Q, Sentence, j, marked, sentence
from ..steps.card import CardArgument

Signed = Mapping[int, Fraction | int]  # the coefficient of each union
_ONE: Signed = {0: 1}


def _combined(terms: Iterable[tuple[Fraction | int, Signed]]) -> Signed:
    """Σ factor · sum."""
    total: dict[int, Fraction | int] = defaultdict(int)
    for factor, signed in terms:
        for union, sign in signed.items():
            total[union] += factor * sign
    return {union: sign for union, sign in total.items() if sign}


def _unless(signed: Signed) -> Signed:
    return _combined([(1, _ONE), (-1, signed)])


class ShapeArgument(CardArgument):
    has_several_patterns = True

    def __init__(self, table: PayTable) -> None:
        super().__init__(table.game)
        self.table, self._work = table, 0
        self._call = self.let(t, table.deadlines[0], "calls within which a prize is won")
        self._times: dict[int, Expr] = {}
        covered = (
            " Whether a shape is paid is then its own number, times (1 − the number) of each shape that covers it."
        )
        self.introduce(
            sentence(
                RULES[table.rule].sentence
                + " Give each shape the number 1 if it is complete, and else 0."
                + covered * (table.rule == "uncovered")
                + " A product of such numbers is 1 just if all the {j} cells of its shapes are marked, which after {t} "
                "calls has the chance {share}. In each step, {u_j} adds up the coefficients of the products that have "
                "{j} cells.",
                share=marked(t, self.balls, j),
            )
        )

    def _product(self, some: Signed, others: Signed) -> Signed:
        self._work += len(some) * len(others)
        check_work(self._work)
        product: dict[int, Fraction | int] = defaultdict(int)
        for union, sign in some.items():
            for other, other_sign in others.items():
                product[union | other] += sign * other_sign
        return {union: sign for union, sign in product.items() if sign}

    def _is_paid(self, shape: PaidShape) -> Signed:
        signed: Signed = {shape.cells: 1}
        for outer in self.table.shapes:
            if self.table.covers(outer, shape):
                signed = self._product(signed, _unless({outer.cells: 1}))
        return signed

    def _each_paid(self, index: int) -> list[Signed]:
        return [self._is_paid(shape) for shape in self.table.shapes if shape.prize == index]

    def _mean(self, words: Sentence, name: Expr, signed: Signed) -> Expr:
        sizes: dict[int, Fraction | int] = defaultdict(int)
        for union, sign in signed.items():
            sizes[union.bit_count()] += sign
        in_time = {size: count for size, count in sorted(sizes.items()) if count and size <= self.table.deadlines[0]}
        return self.say(words, name, *self.sum_by_size(in_time, marked(self._call, self.balls, j)))

    def times_paid(self, index: int) -> Expr:
        """A name for the mean number of times that a prize is paid."""
        if index not in self._times:
            name, pattern = Symbol(f"U_{index + 1}"), self.table.prizes[index].pattern
            assert pattern is not None
            each_paid = self._each_paid(index)
            words = sentence(
                "Let {U} be the mean number of times that {what} is paid{how}.",
                U=name,
                what=pattern.quoted,
                how=f". Add over its {len(each_paid):,} shapes" * (len(each_paid) > 1),
            )
            self._times[index] = self._mean(words, name, _combined((1, signed) for signed in each_paid))
        return self._times[index]

    def chance_paid(self, index: int) -> Expr:
        none_paid = _ONE
        for signed in self._each_paid(index):
            none_paid = self._product(none_paid, _unless(signed))
        words = sentence(
            "Let {P} be the chance that the prize is paid at least once. Multiply together, for each of its shapes, "
            "1 less whether that is paid. The product is 1 just if none is paid, so take it from 1.",
            P=P,
        )
        return self._mean(words, P, _unless(none_paid))

    def mean_square(self) -> Expr:
        table = self.table
        payout = _combined((table.amounts[shape.prize] / table.bet, self._is_paid(shape)) for shape in table.shapes)
        words = sentence(
            "The payout adds up, over all the shapes, what each pays in bets times whether it is paid. Multiply out "
            "its square, for the mean square {Q}.",
            Q=Q,
        )
        return self._mean(words, Q, self._product(payout, payout))
