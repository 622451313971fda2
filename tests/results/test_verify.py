"""The verifier passes on the product, and fails on a fault in any route."""

import inspect
import re
from fractions import Fraction
from math import inf

import pytest

import bingo_exact as bingo
from bingo_exact.exact.infinite import markov
from bingo_exact.exact.quantities import RECIPES
from bingo_exact.model.quantity import QUANTITIES
from bingo_exact.model.question import Question
from bingo_exact.reading.games import PRESETS
from bingo_exact.reading.halls import read_hall
from bingo_exact.results.played import Played
from bingo_exact.results.verification import comparison
from bingo_exact.results.verification.comparison import Check, ClosedForm, compare
from bingo_exact.results.verification.questions import every_quantity
from bingo_exact.sampler.setup import Setup
from bingo_exact.tasks import Crew


def test_the_whole_verification_passes_and_covers_everything(cli):
    outcome = cli("verify --games 20000 --format json")
    assert outcome.status == 0
    assert {r["game"] for r in outcome.records} == set(PRESETS)
    assert len({r["quantity"] for r in outcome.records if r["closed_form"] is not None}) == len(QUANTITIES)
    real_halls = [r for r in outcome.records if r["game"] in ("us75", "uk90") and r["cards"] != 1]
    assert all(r["closed_form"] is not None for r in real_halls if not r["distribution"])
    assert {r["distribution"] for r in outcome.records} == {None, "length", "winners"}
    named = {word for r in outcome.records for word in re.findall(r"\w+", r["closed_form_name"] or "")}
    entries = {name for name in bingo.formulas.__all__ if inspect.isfunction(getattr(bingo.formulas, name))}
    assert entries - named == {"evaluate"}  # which gives the number of each of the others
    assert {r["numbers"] for r in outcome.records if r["chain"] is not None} >= {6, "inf"}


def answers_of(**fields):
    from bingo_exact.exact.plan import answer

    hall = read_hall({"cards": 100} | fields)
    return lambda question: answer(question._replace(hall=hall))


def shifted(question):
    return answers_of()(question._replace(call=max(question.call - 1, 1)) if question.call else question)


@pytest.mark.parametrize(
    ("exact", "passes"),
    [
        (answers_of(), True),
        (answers_of(model="independent"), False),
        (shifted, False),
        (answers_of(pattern="row or column"), False),
    ],
    ids=["truth", "shortcut", "shifted", "wrong pattern"],
)
def test_the_test_of_the_whole_law_rejects_a_wrong_one(exact, passes):
    hall = read_hall({"cards": 100})
    rows = compare(list(map(Check, every_quantity(hall))), Played(Setup(hall), 50_000, 1, Crew(1)), 0.001, exact)
    assert next(row for row in rows if row.law == "length").ok == passes


def test_a_closed_form_that_is_slightly_wrong_fails():
    hall = read_hall({"pattern": "full"})
    check = Check(Question(hall, "mean"), ClosedForm(Fraction(24 * 76, 25) * (1 + Fraction(1, 10**9))))
    assert not compare([check], Played(Setup(hall), 1000, 1, Crew(1)), 0.001)[0].ok


def test_a_failed_comparison_gives_status_1(cli, monkeypatch):
    monkeypatch.setattr(comparison, "_by_derivation", lambda *asked: ClosedForm(3))
    outcome = cli("verify --game bingo30 --games 1000")
    assert (outcome.status, "FAILED" in outcome.out) == (1, True)


def test_infinitely_many_tickets_match_the_exact_route():
    assert bingo.verify(game="uk90", pattern="two-lines", cards=inf, games=5000)


def test_a_fault_in_the_exact_routes_needs_fails_verification(monkeypatch):
    monkeypatch.setattr(
        "bingo_exact.exact.infinite.every_card.ways_to_win", lambda game, pattern: frozenset([(1, 1, 2)])
    )
    assert not bingo.verify(game={"bands": [4, 5, 6], "rows": 2}, pattern="row", cards=inf, games=5000)


@pytest.mark.parametrize("error", [0, 1e-7])
def test_a_real_halls_closed_form_is_evaluated_and_can_fail(error, monkeypatch):
    monkeypatch.setitem(RECIPES, "mean", RECIPES["mean"]._replace(value=lambda _, length: length.mean() + error))
    [record, *_] = bingo.verify(cards=100, quantity="mean", games=2000).records()
    assert record["closed_form"] == pytest.approx(16.1519024241, abs=1e-9)
    assert record["verdict"] == ("failed" if error else "ok")


def test_a_closed_form_that_doubles_cannot_give_is_left_blank():
    assert bingo.verify(cards=2, pattern="full", on=24, games=200).records()[0]["closed_form"] is None


PARADOX = {"game": "square", "size": 3, "numbers": "inf", "against": "column", "cards": inf, "games": 2000}


def test_the_chain_stands_beside_the_generating_function_and_the_sampler():
    verification = bingo.verify(**PARADOX)
    first, *_, law = verification.records()
    # By hand: a row on call 3 with chance 2/9, on call 4 with 2/9, and on call 5 with 2/27.
    assert first["chain"] == first["closed_form"] == first["value"] == pytest.approx(14 / 27)
    assert first["sampled_low"] < 14 / 27 < first["sampled_high"] and law["chain"] == pytest.approx(law["value"])
    assert verification and re.search(r"Exact +Closed form +Chain +Sampled", verification.render("text"))


def test_a_chain_that_is_slightly_wrong_fails(monkeypatch):
    comparison._chains_answers.cache_clear()
    monkeypatch.setattr(markov.Chain, "row", Fraction(14, 27) + Fraction(1, 10**30))
    assert not bingo.verify(**PARADOX, quantity="first")
    comparison._chains_answers.cache_clear()


@pytest.mark.parametrize(
    ("closed", "fits"),
    [
        (ClosedForm(73, is_upper_bound=True), True),
        (ClosedForm(72, is_upper_bound=True), False),
        (ClosedForm(73, tolerance=0.001), True),
        (ClosedForm(74, tolerance=0.001), False),
        (ClosedForm(72, tolerance=0.001), False),
    ],
)
def test_a_bound_or_an_estimate_is_held_to_its_own_claim(closed, fits):
    assert closed.fits(bingo.odds(pattern="full").mean) == fits  # 24 · 76 / 25 = 72.96


def test_the_chain_serves_a_race_that_is_named_the_other_way_round():
    verification = bingo.verify(**PARADOX | {"pattern": "column", "against": "row"})
    assert verification and verification.records()[0]["chain"] == pytest.approx(13 / 27)
