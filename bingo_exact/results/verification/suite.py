"""What `verify` checks when it is given no words: every preset, every quantity, and every entry of `formulas`."""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import sympy

from ... import formulas
from ...model.hall import Hall
from ...model.paytable import RULES
from ...reading.halls import read_hall
from ...reading.questions import read_question
from ...symbolic.forms.symbols import n, s, t, z
from ..played import pay_questions, read_played_hall
from .comparison import Check, ClosedForm
from .questions import every_quantity

_PARADOX = {"game": "square", "against": "column"}
_INFINITE_NUMBERS = {"game": "square", "numbers": "inf", "cards": "inf"}
_HALLS: list[dict[str, Any]] = [
    *({"pattern": pattern} for pattern in ("line", "full", "letter-n")),
    *({"cards": 100, "model": model} for model in ("dealt", "independent")),
    {"cards": "inf"},
    {"game": "uk90", "pattern": "two-lines"},
    {"game": "uk90", "cards": 10},
    {"game": "loteria", "cards": 20},
    {"game": "bingo80", "pattern": "block", "cards": 30},
    {"game": "bingo30", "cards": 10, "mine": 3},
    {"game": "bingo30", "cards": 6, "called": "2,5,13,27", "my_cards": [[2, 13, 21, 5, 14, 22, 6, 15, 23]]},
    {"game": "bingo80", "pattern": "1 away from line", "cards": 5, "none_by": 12},
    {"game": "bingo30", "pattern": "row", "cards": 8, "mine": 2, "wild": "last-digit"},
    {"game": "bingo30", "cards": 20, "place": 3, "wild": "7,17"},
    {"game": "uk90", "cards": 6, "strips": True},
    {"game": "keno", "pattern": "5 marks"},
    {"game": "lotto", "spots": 3, "deck": 12},
    {"game": "words", "size": 3, "deck": 20, "cards": 8},
    {"game": "square", "size": 3, "numbers": 5, "cards": 4},
    {"pattern": "corners", "against": "diagonal", "cards": 20},
    {**_PARADOX, "size": 3, "numbers": 5, "cards": 10},
    *({**_PARADOX, "cards": cards} for cards in (100, "inf")),
    {**_PARADOX, **_INFINITE_NUMBERS},
]


def suite() -> list[list[Check]]:
    """The checks, hall by hall."""
    questions = [question for words in _HALLS for question in every_quantity(read_played_hall(words))]
    questions += [question for hall in _pay_tables() for question in pay_questions(hall)]
    by_hall = defaultdict(list)
    for check in (*map(Check, questions), *_closed_forms()):
        by_hall[check.question.hall].append(check)
    return list(by_hall.values())


def _pay_tables() -> list[Hall]:
    """One for each rule."""
    prizes = [
        {"pattern": "full", "pays": 40, "within": 22},
        {"pattern": "corners", "pays": 3},
        {"pattern": "row", "pays": 1},
    ]
    at_one_deadline = [{"pattern": "2 of row", "pays": 9}, *prizes[1:]]
    return [
        read_hall(
            {"game": "bingo30", "pay": at_one_deadline if rule.is_by_shape else prizes, "within": 14, "rule": name}
        )
        for name, rule in RULES.items()
    ]


def _check(name: str, formula: Any, words: dict[str, Any], **claim: Any) -> Check:
    """`name` has the entries of `formulas` that the formula is made from, and `words` ask the same question."""
    return Check(read_question(words), ClosedForm(formulas.evaluate(formula, 20), name, **claim))


def _closed_forms() -> Iterator[Check]:
    f = formulas
    full, letter_n = {"pattern": "full"}, {"pattern": "letter-n"}
    yield _check("full_by", f.full_by(72, 24, 75), full | {"by": 72})
    yield _check("full_on", f.full_on(72, 24, 75), full | {"on": 72})
    yield _check("marks", f.marks(12, 40, 24, 75), {"quantity": "marks", "by": 40, "k": 12})
    yield _check("shape_by", f.shape_by(70, 12, 75), letter_n | {"by": 70})
    yield _check("shape_by_marks", f.shape_by_marks(70, 12, 75, 24), letter_n | {"by": 70})
    yield _check("shape_on", f.shape_on(70, 12, 75), letter_n | {"on": 70})
    yield _check("shape_mean", f.shape_mean(12, 75), letter_n | {"quantity": "mean"})
    yield _check("shape_variance", f.shape_variance(12, 75), letter_n | {"quantity": "variance"})

    line = f.coefficients(pattern="line")
    yield _check("union_by, coefficients", f.union_by(line, 40, 75), {"by": 40})
    shortcut = f.shortcut(f.union_by(line, 15, 75), 100)
    yield _check("shortcut", shortcut, {"cards": 100, "model": "independent", "by": 15})
    hall_by = f.hall_by(game="bingo30").subs({t: 7, n: 10})
    yield _check("hall_by", hall_by, {"game": "bingo30", "cards": 10, "mine": 3, "by": 7})

    fifth = {"game": "loteria", "on": 5, "given_none": True}
    yield _check("loteria_fifth_draw", f.loteria_fifth_draw(54), fifth)
    yield _check("loteria_fifth_draw", f.loteria_fifth_draw(30, 5), fifth | {"size": 5, "deck": 30})
    yield _check("exactly", f.exactly(1, 1000, f.loteria_fifth_draw(54)), fifth | {"cards": 1000, "k": 1})

    every_card = {"game": "square", "size": 4, "numbers": 6, "cards": "inf"}
    yield _check("row_first", f.row_first(4).subs(s, 6), every_card | _PARADOX)
    # Four calls make a row on some card as often as they do on one card, times the cards that hold every row once.
    some_row = f.cards_for_every_row(4, 6) * 4 * f.shape_by(4, 4, 24)
    yield _check("cards_for_every_row", some_row, every_card | {"pattern": "row", "by": 4})
    no_column = sympy.Poly((1 + f.column_series(4, 6)) ** 4, z).nth(8) / math.comb(24, 8)
    yield _check("column_series", 1 - no_column, every_card | {"pattern": "column", "by": 8})
    yield _check("coupon_collector", f.coupon_collector(5), _INFINITE_NUMBERS | {"pattern": "row", "quantity": "mean"})
    column = _INFINITE_NUMBERS | {"pattern": "column"}
    yield _check("column_by", f.column_by(5, 10), column | {"by": 10})
    yield _check("chebyshev", f.chebyshev(sympy.Rational(8, 5**2)), column | {"by": 8}, is_upper_bound=True)

    advantage = _PARADOX | {"quantity": "advantage"}
    # The constant is right only as s grows, to about 1 part in s. The course tabulates the estimate's error.
    sparse = advantage | {"size": 3, "numbers": 100, "cards": 3}
    yield _check("advantage_constant", f.advantage_constant(3, 3) / 100**2, sparse, tolerance=0.02)
    yield _check("advantage_estimate", f.advantage_estimate(5, 15, 100), advantage | {"cards": 100}, tolerance=0.1)
