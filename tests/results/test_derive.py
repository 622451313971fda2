from fractions import Fraction
from itertools import product
from math import inf

import mpmath
import pytest
import sympy
from sympy.core.function import AppliedUndef

import bingo_exact as bingo
from bingo_exact.model.quantity import QUANTITIES, Subject, is_about
from bingo_exact.symbolic.closed import t, z
from bingo_exact.symbolic.evaluation import Evaluator, real

SMALL = {"game": "square", "size": 2, "numbers": 3}
ASKED = {"by": {"by": 3}, "on": {"on": 3}, "hazard": {"on": 3}, "exactly": {"k": 1}}
ASKED |= {"quantile": {"level": 0.7}, "between": {"from_call": 2, "by": 3}, "marks": {"on": 3, "k": 3, "cards": 1}}
ASKED |= {name: {"mine": 1} for name in ("win", "alone", "share")}
QUESTIONS = [
    *(
        {"pattern": p, "quantity": q}
        for p in ("full", "letter-b", "letter-n", "line")
        for q in ("mean", "sd", "median")
    ),
    *({"pattern": p, "on": 24} for p in ("full", "letter-o", "X.X.X/...../.X.../...../....X", "crazy kite")),
    {"pattern": "full", "cards": 1000, "model": "independent", "quantity": "mean"},
    {"pattern": "5 marks", "quantity": "mean"},
    {"pattern": "1 away from line", "by": 20},
    {"pattern": "corners", "against": "diagonal"},
    {"game": "bingo80", "cards": 100, "by": 5},
    {"game": "uk90", "pattern": "top-row", "by": 70},
    {"game": "uk90", "pattern": "two-lines", "against": "top-row", "quantity": "ratio"},
    *({"game": "loteria", "size": size, "deck": 40, "on": 5, "given_none": True} for size in (2, 3, 4, 5)),
    *({"game": "loteria", "cards": 1000, "on": 5, "given_none": True, "k": k} for k in (0, 1, 3)),
    {"game": "loteria", "cards": 30, "on": 9, "quantity": "winners"},
    *(
        {"game": "square", "size": d, "numbers": s, "cards": inf, "quantity": "first"}
        for d in (2, 4, 6)
        for s in (7, inf)
    ),
    *(
        {**SMALL, "cards": n, "model": model, "quantity": q, **ASKED.get(q, {})}
        for n, model, q in product((1, 3), ("dealt", "independent"), QUANTITIES)
        if not is_about(Subject.PAY, q)
    ),
    *({**SMALL, "cards": 3, "on": 3, "given_none": given, "k": 2} for given in (False, True)),
    {**SMALL, "cards": 3, "on": 3, "given_none": True, "k": 0},
    {**SMALL, "cards": inf, "pattern": "row", "quantity": "sd"},
    {**SMALL, "cards": inf, "pattern": "diagonal", "against": "column", "quantity": "tie"},
]


def check_every_step(derivation):
    """A step either gives a new name its meaning, or states something that must hold for every call."""
    meanings = {symbol: ((), value) for symbol, value in derivation.symbols.items()}
    balls = next((value for symbol, value in derivation.symbols.items() if str(symbol) in "NT"), 0)
    checked = 0
    for _, equation in derivation.steps:
        left, right = equation.args
        name = left.func if isinstance(left, AppliedUndef) else left
        if (left.is_Symbol or isinstance(left, AppliedUndef)) and name not in meanings:
            meanings[name] = (left.args, right)
            continue
        checked += 1
        if z in left.free_symbols:
            assert sympy.expand(left.subs(left.base, meanings[left.base.func][1]) - right) == 0
            continue
        value = Evaluator(meanings)
        wide = len(meanings.get(sympy.Function("q"), ((),))[0]) > 3  # the 80-ball sum is slow past the first calls
        for call in range(1, (5 if wide else balls) + 1) if t in equation.free_symbols else [0]:
            with mpmath.workdps(120):
                a, b = value(left, {t: call}), value(right, {t: call})
                if equation.rel_op == ">=":
                    assert real(a) >= real(b) - mpmath.mpf(10) ** -100
                elif isinstance(a, int | Fraction) and isinstance(b, int | Fraction):
                    assert a == b
                else:
                    assert mpmath.almosteq(real(a), real(b), 1e-29, 0)
    assert checked


@pytest.mark.parametrize("question", QUESTIONS, ids=str)
def test_every_equality_holds_and_the_last_is_the_engines(question):
    check_every_step(bingo.derive(**question, digits=30))


@pytest.mark.parametrize(
    ("text", "question"),
    [
        (
            "bands = [2, 3, 4]\nrows = 2\nfree = [[1, 2]]",
            {"pattern": "row", "against": "XX./.X.", "quantity": "advantage"},
        ),
        ("bands = [2, 3, 4]\nrows = 2\nper_row = 2", {"pattern": "line", "quantity": "winners"}),
        ("bands = [2, 3, 4]\nrows = 2\nper_row = 2", {"pattern": "full", "quantity": "mean"}),
    ],
)
def test_a_users_own_game(text, question, write):
    check_every_step(bingo.derive(game=write("own.toml", text), cards=4, exact=True, **question))


def test_the_check_notices_a_false_step():
    derivation = bingo.derive(pattern="letter-n", by=70)
    step = derivation.steps[1]
    derivation.steps[1] = step._replace(equation=sympy.Eq(step.equation.lhs, step.equation.rhs + 1, evaluate=False))
    with pytest.raises(AssertionError):
        check_every_step(derivation)


@pytest.mark.parametrize(
    ("format", "mark"), [("text", "C(t, k)"), ("markdown", "$$"), ("html", "<math"), ("json", "72.96")]
)
def test_formats(format, mark):
    assert mark in bingo.derive(pattern="full").render(format)
