"""A plan prices the work that it then does, and no answer depends on what was asked before."""

import functools
import random
import sys

import numpy as np
import pytest
import sympy

import bingo_exact as bingo
from bingo_exact.exact import cost
from bingo_exact.exact.hall import cases
from bingo_exact.exact.plan import Budget, WorkPlan
from bingo_exact.model.quantity import QUANTITIES, Subject
from bingo_exact.model.question import Question
from bingo_exact.reading.halls import read_hall
from bingo_exact.reading.questions import ask

OF_A_HALL = [name for name, each in QUANTITIES.items() if each.subject not in (Subject.CARD, Subject.PAY)]
TYPICAL = {"k": 2, "level": "90%", "from_call": 12}


def forget():
    """Empty every cache of the exact route."""
    modules = [module for name, module in sys.modules.items() if name.startswith("bingo_exact.exact")]
    for item in (item for module in modules for item in vars(module).values()):
        if isinstance(item, functools._lru_cache_wrapper):
            item.cache_clear()


def typical(quantity, **words):
    meaning = QUANTITIES[quantity]
    hall = read_hall({"cards": 40, "mine": 3} | words, race=meaning.subject is Subject.RACE)
    needed = {word: value for word, value in TYPICAL.items() if word in meaning.needs}
    return ask(hall, quantity, 16 if meaning.needs_call else None, **needed)


def price(questions, **detail):
    return WorkPlan(questions, **detail).seconds


@pytest.mark.parametrize("quantity", [name for name in OF_A_HALL if name not in ("distinct", "shapes", "finished")])
def test_the_price_counts_about_the_powers_that_are_then_taken(quantity, monkeypatch):
    """With these rates a price is a count of powers. The powers that are taken are counted as NumPy is called."""
    for name, rate in {"CALL": 0, "CHANCE": 0, "POWER": 1e-6}.items():
        monkeypatch.setattr(cost, name, rate)
    taken = []
    for name in ("exp", "expm1"):
        function = getattr(np, name)
        monkeypatch.setattr(np, name, lambda x, f=function, **more: taken.append(np.size(x)) or f(x, **more))
    forget()
    question = typical(quantity, game="square", numbers=20, pattern="row")
    plan = WorkPlan([question])
    float(plan.value(question))
    priced = plan.seconds / cost.POWER
    assert sum(taken) <= 2 * priced
    is_a_search = QUANTITIES[quantity].kind.name == "CALL"  # which visits only some of the calls that are priced
    assert priced <= 3 * sum(taken) or is_a_search


def test_the_order_of_questions_changes_no_answer():
    questions = [typical(quantity, game="bingo80") for quantity in OF_A_HALL]
    seen = []
    for seed in range(3):
        forget()
        plan = WorkPlan(shuffled := random.Random(seed).sample(questions, len(questions)))
        bounds = {question: plan.value(question).enclosure() for question in shuffled}
        seen.append({question: (bound.low, bound.high) for question, bound in bounds.items()})
        plan.value(shuffled[0]).digits(25)
    forget()
    alone = {question: WorkPlan([question]).value(question).enclosure() for question in questions}
    assert seen == [{question: (bound.low, bound.high) for question, bound in alone.items()}] * 3


@pytest.mark.parametrize("look", [hash, lambda v: v.digits(30), lambda v: v.exact, lambda v: v.enclosure(50), round])
@pytest.mark.parametrize("quantity", ["mean", "sd"])
def test_looking_at_a_value_does_not_change_it(look, quantity):
    def appearance(value):
        return float(value), value.error, repr(value), sympy.S(value), value.enclosure().low

    value = getattr(bingo.odds(game="bingo30", cards=3), quantity)
    before = appearance(value)
    look(value)
    assert appearance(value) == before


def test_sums_over_the_same_steps_share_one_pass(monkeypatch):
    monkeypatch.setattr(cases, "_KEPT_DOUBLES", 0)
    forget()
    listed, blocks = [], cases.Listing.blocks
    monkeypatch.setattr(
        cases.Listing, "blocks", lambda self, calls: listed.append((self, *calls)) or blocks(self, calls)
    )
    questions = [typical(quantity, game="bingo80") for quantity in ("win", "alone", "exactly")]
    plan = WorkPlan(questions)
    assert all(0 < float(plan.value(question)) < 1 for question in questions)
    assert len(listed) == len(set(listed)) > 20
    forget()


@pytest.mark.parametrize("known", [{"called": "1,11,21,2,12,22,3,13,23,4"}, {"none_by": 14}, {"none_by": 29}])
@pytest.mark.parametrize("cards", [500, 10**6])
def test_digits_have_a_price_however_late_in_the_game(known, cards):
    hall = read_hall({"game": "bingo30", "cards": cards} | known)
    for quantity in ("mean", "winners"):
        assert 0 < price([Question(hall, quantity)], digits=20) < 1


def test_a_price_does_not_follow_the_order_of_its_questions():
    questions = [typical(quantity) for quantity in ("mean", "winners", "exactly", "win")]
    assert price(questions, exact=True) == pytest.approx(price(questions[::-1], exact=True))


def test_digits_are_priced_by_the_cases_that_matter_and_by_the_tally():
    assert price([Question(read_hall({"cards": 10**6}), "mean")], digits=10_000) < 20
    large = read_hall({"game": "square", "size": 7, "pattern": "line", "cards": 50})
    with pytest.raises(bingo.LimitError, match="ask for fewer digits"):
        price([Question(large, "mean")], digits=40)
    for cards in (100, 10**6):
        hall = read_hall({"game": "square", "size": 7, "numbers": 10, "pattern": "line", "cards": cards})
        assert price([Question(hall, "exactly", 25, k) for k in range(1, 7)], digits=20) < 100


def test_the_price_follows_the_question():
    hall = read_hall({"game": "uk90", "cards": 50})
    one_call, mean, two_winners = (
        price([Question(hall, *words)]) for words in (("by", 20), ("mean",), ("exactly", None, 2))
    )
    assert 5 * one_call < mean < two_winners / 3


def test_work_that_halls_share_is_priced_once():
    budget = Budget()
    for prices in ({"tally": 2, "one hall": 1}, {"tally": 3, "another": 1}):
        budget.add(prices)
    assert budget.seconds == 5


def test_a_table_that_is_far_too_long_is_refused_from_a_sample_of_its_halls(monkeypatch):
    priced, prepare = [], WorkPlan._prepare
    monkeypatch.setattr(
        WorkPlan, "_prepare", lambda self, hall, *rest: priced.append(hall) or prepare(self, hall, *rest)
    )
    monkeypatch.setattr(cost, "MAX_COMMAND_SECONDS", 1000)
    with pytest.raises(bingo.LimitError, match="these halls"):
        bingo.table(game="uk90", quantity="exactly", k=2, cards="2..5000")
    assert len(priced) < 500
