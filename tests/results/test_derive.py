import json
import re
from fractions import Fraction
from itertools import product
from math import inf

import mpmath
import nbformat
import pytest
import sympy
from sympy.core.function import AppliedUndef

import bingo_exact as bingo
from bingo_exact.model.quantity import QUANTITIES, Subject, is_about
from bingo_exact.reading.questions import read_question
from bingo_exact.symbolic.forms import closed
from bingo_exact.symbolic.language.evaluation import Evaluator, real
from bingo_exact.symbolic.quantities.route import argue

SMALL = {"game": "square", "size": 2, "numbers": 3}
ASKED = {"by": {"by": 3}, "on": {"on": 3}, "hazard": {"on": 3}, "exactly": {"k": 1}}
ASKED |= {"quantile": {"level": 0.7}, "between": {"from_call": 2, "by": 3}, "marks": {"on": 3, "k": 3, "cards": 1}}
ASKED |= {name: {"mine": 1} for name in ("win", "alone", "share")}
ASKED |= {"finished": {"by": 3, "k": 1}, "shapes": {"by": 3}}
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
    *({**SMALL, "cards": 3, "quantity": "mean", **more} for more in ({"wild": "parity"}, {"place": 2}, {"wild": "1"})),
    {"game": "uk90", "strips": True, "by": 40},
    {**SMALL, "cards": inf, "pattern": "row", "quantity": "sd"},
    {**SMALL, "cards": inf, "pattern": "diagonal", "against": "column", "quantity": "tie"},
]


def check_every_step(derivation):
    """The public steps, in plain sympy, lead to the last one."""
    meanings = {symbol: ((), value) for symbol, value in derivation.symbols.items()}
    checked = 0
    for _, equation in derivation.steps:
        left, right = equation.args
        name = left.func if isinstance(left, AppliedUndef) else left
        if (left.is_Symbol or isinstance(left, AppliedUndef)) and name not in meanings:
            meanings[name] = (left.args, right)
            continue
        checked += 1
        value = Evaluator(meanings)
        with mpmath.workdps(120):
            a, b = value(left, {}), value(right, {})
            if isinstance(a, int | Fraction) and isinstance(b, int | Fraction):
                assert a == b
            else:
                assert mpmath.almosteq(real(a), real(b), 1e-29, 0)
    assert checked


@pytest.mark.parametrize("question", QUESTIONS, ids=str)
def test_every_equality_holds_and_the_last_is_the_engines(question):
    derivation = bingo.derive(**question, digits=30)
    check_every_step(derivation)
    assert "too many terms" not in derivation.render()


@pytest.mark.parametrize("question", QUESTIONS[::2], ids=str)
def test_each_symbol_is_introduced_before_it_is_used(question):
    argument = argue(read_question({"quantity": "first" if "against" in question else None} | question))
    known = set(argument.meanings)
    for words, equation, _ in argument.lines:
        parts = [part for part in words if not isinstance(part, str)]
        known = known.union(
            *(part.atoms(sympy.Symbol) | {call.func for call in part.atoms(AppliedUndef)} for part in parts)
        )
        used = equation.atoms(sympy.Symbol) | {call.func for call in equation.atoms(AppliedUndef)}
        assert {str(each) for each in used - known if not isinstance(each, sympy.Dummy)} <= {"|J|", "|K|"}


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
    ("format", "mark"), [("text", "24·(75 + 1)/(24 + 1)"), ("markdown", "$$"), ("html", "<math"), ("json", "72.96")]
)
def test_formats(format, mark):
    assert mark in bingo.derive(pattern="full").render(format)


def test_a_wrong_formula_is_caught_and_not_covered_by_the_engines_number(monkeypatch):
    monkeypatch.setattr(closed, "shape_mean", lambda cells, balls: cells * balls / (cells + 1))
    with pytest.raises(bingo.BingoError, match="the derivation gives 72 but the engine"):
        bingo.derive(pattern="full")


@pytest.mark.parametrize(
    ("question", "digits"),
    [
        ({"cards": 100, "quantity": "mean"}, "16.1519"),
        ({"cards": 200, "mine": 6, "quantity": "win"}, "0.0376436"),
        ({"game": "square", "cards": 1000, "quantity": "first"}, "0.644472"),
    ],
)
def test_a_real_halls_formula_is_short_and_is_added_up(question, digits):
    derivation = bingo.derive(**question)
    text = derivation.render()
    assert "floating point" in text and derivation.records()[-1]["equation"].endswith(digits)
    assert len(derivation.steps) <= 6 and "terms)" not in text


def test_one_card_takes_the_shortest_path():
    text = bingo.derive(by=4).render()
    assert "p(4) = 4 · C(4, 4)/C(75, 4) = 2/607725" in text and "S(" not in text and "C(t, 5)" not in text


def test_mathematics_in_a_sentence_is_typeset():
    derivation = bingo.derive(pattern="corners", by=20)
    assert "Let $p(t)$ be" in derivation.render("latex") and "Let $p(t)$ be" in derivation.render("markdown")
    assert "Let <math" in derivation.render("html") and "<svg" in derivation.render("html")


def test_a_worked_table_has_every_case_as_a_count_by_hand_gives_it():
    # Two balls from two bands of three: both from one band in 3 ways each, which make a column on 1 card in 3.
    text = bingo.derive(**SMALL, cards=2, by=2, worked=True).render()
    rows = [line.rsplit(None, 3) for line in text.splitlines() if re.match(r"\(\d, \d\) ", line)]
    assert rows == [
        ["(0, 2)", "1/5", "2/3", "1/9"],
        ["(1, 1)", "3/5", "7/9", "32/135"],
        ["(2, 0)", "1/5", "2/3", "1/9"],
    ]
    assert "62/135" in text and "smallest game" not in text


@pytest.mark.parametrize(
    "question",
    [
        {"cards": 100},
        {"quantity": "median"},
        {"game": "uk90", "pattern": "full", "quantity": "sd"},
        {"game": "loteria", "cards": 50, "k": 1},
        {"game": "bingo30", "cards": 20, "mine": 2, "none_by": 4, "quantity": "alone"},
        {"game": "square", "size": 3, "cards": 50, "quantity": "tie"},
    ],
    ids=str,
)
def test_a_large_question_is_worked_in_the_smallest_game_first(question):
    first, _ = bingo.derive(**question, worked=True).render().split("The question itself")
    assert "Here is every case" in first and "gives the same" in first


@pytest.mark.parametrize(
    "question",
    [
        {"by": 20},
        {**SMALL, "cards": 3, "quantity": "winners"},
        {**SMALL, "cards": 2, "quantity": "advantage"},
        {**SMALL, "cards": 2, "none_by": 2, "quantity": "median"},
        {"pay": [{"pattern": "corners", "pays": 9, "within": 30}, {"pattern": "x", "pays": 90, "within": 40}]},
    ],
    ids=str,
)
def test_a_notebook_runs_and_its_own_python_gives_the_answer(question):
    derivation = bingo.derive(**question)
    nbformat.validate(notebook := json.loads(derivation.render("ipynb")))
    names, cells = {}, ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "code"]
    for cell in cells:
        exec(cell, names)
    assert eval(cells[-4].splitlines()[-1], names) == derivation.value.exact == names["derivation"].value
    assert len(cells) == 1 + len(derivation.steps[:-1]) + 3  # the constants, each step, and the library's own


def test_the_smallest_hall_is_counted_card_by_card():
    """One ball from each column makes either row on 4 of the 36 cards."""
    text = bingo.derive(game="square", size=2, numbers=3, cards=2, by=2, worked=True).render()
    assert "4 + 4 cards" in text and "A(1, 1) = 28/36 = 7/9" in text


def test_a_folder_with_a_games_name_is_no_game_file(cli, tmp_path, monkeypatch):
    (tmp_path / "uk90").mkdir()
    monkeypatch.chdir(tmp_path)
    outcome = cli("derive --game uk90 --pattern full --by 50 --format ipynb")
    assert (outcome.status, outcome.err) == (0, "") and "game='uk90'" in outcome.out


def test_a_difference_too_small_for_doubles_is_not_taken_for_zero():
    """Term by term, in mpmath, the formula then gives the engine's number."""
    derivation = bingo.derive(game="bingo30", cards=10**6, on=20)
    assert derivation.value > 0 and float(derivation.value) == 0 and not derivation._numbers.is_rough
