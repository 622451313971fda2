from dataclasses import replace
from math import comb

import pytest
import sympy

from bingo_exact.exact import quantities as exact
from bingo_exact.exact.needs import LengthLaw
from bingo_exact.model.quantity import QUANTITIES
from bingo_exact.sampler import quantities as sampler
from bingo_exact.symbolic.quantities import route as symbolic


@pytest.mark.parametrize("route", [exact.RECIPES, symbolic.ROUTE, sampler.ROUTE], ids=["exact", "symbolic", "sampled"])
def test_every_route_has_every_quantity(route):
    assert route.keys() == QUANTITIES.keys()


def test_a_record_and_a_function_in_each_route_are_all_that_a_quantity_needs(monkeypatch, cli):
    late = replace(QUANTITIES["by"], name="after", sentence=lambda q: f"No win by call {q.call}", called="after")

    def argued(question):
        steps = symbolic.ROUTE["by"](question)
        steps.say("Its complement.", sympy.Symbol("R"), 1 - steps.result)
        return steps

    monkeypatch.setitem(QUANTITIES, "after", late)
    recipe = exact.Recipe(
        needs=lambda q: [LengthLaw(range(q.call, q.call + 1))], value=lambda q, length: length.sf(q.call)
    )
    monkeypatch.setitem(exact.RECIPES, "after", recipe)
    monkeypatch.setitem(sampler.ROUTE, "after", lambda games, q: games.chance(lambda ending: ending.call > q.call))
    monkeypatch.setitem(symbolic.ROUTE, "after", argued)
    words, true = "--pattern corners --quantity after --by 50 --format json", 1 - comb(50, 4) / comb(75, 4)
    for name in ("table", "derive", "verify --games 2000", "check --samples 100 --claimed 0.8"):
        outcome = cli(f"{name} {words}")
        assert outcome.status == 0
        assert [r["value"] for r in outcome.records if r["quantity"] == "after"][-1] == pytest.approx(true)
    assert cli(f"simulate --games 20000 --seed 1 {words}").records[0]["value"] == pytest.approx(true, abs=0.02)
