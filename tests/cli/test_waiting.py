import io
import re
import sys
import time
from contextvars import ContextVar

import pytest

from benchmarks.timing import forget
from bingo_exact import progress
from bingo_exact.cli import waiting


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_a_long_command_shows_the_time_left_and_then_clears_its_line(monkeypatch):
    monkeypatch.setattr(sys, "stderr", screen := Terminal())
    monkeypatch.setattr(waiting, "PATIENCE", 0.05)
    with waiting.waiting():
        progress.plan("hall", 10)
        progress.advance(5)
        deadline = time.monotonic() + 10
        while "50%" not in screen.getvalue() and time.monotonic() < deadline:
            time.sleep(0.01)
    assert re.search("50%.* s left", screen.getvalue()) and screen.getvalue().endswith(" \r")


def test_counted_work_takes_over_the_line_once_it_proves_long(monkeypatch):
    monkeypatch.setattr(sys, "stderr", screen := Terminal())
    meter = progress.Meter()
    monkeypatch.setattr(progress, "METER", ContextVar("meter", default=meter))
    monkeypatch.setattr(progress, "PATIENCE", 1000)
    with progress.progress_bar(10, "points", shown=True) as count:
        count(3)
        assert not screen.getvalue() and not meter.is_quiet
        monkeypatch.setattr(progress, "PATIENCE", 0.2)
        time.sleep(0.25)
        count(2)
        assert re.search(r"5/10 \[\d\d:\d\d<\d\d:\d\d", screen.getvalue()) and meter.is_quiet
    assert not meter.is_quiet


@pytest.mark.parametrize(("pattern", "unit"), [("letter-t", "cells/s"), ("11 marks", "states/s")])
def test_counting_that_has_no_price_shows_its_progress(pattern, unit, cli, monkeypatch):
    monkeypatch.setattr(progress, "PATIENCE", 0)
    assert unit in cli("race --against letter-l --pattern", pattern).err


def test_a_refusal_for_digits_comes_before_any_sum(cli, monkeypatch):
    monkeypatch.setattr(waiting, "Meter", lambda: meter)
    meter = progress.Meter()
    cli("winners --game uk90 --cards 51 --digits 500").refused("ask for fewer digits")
    assert not meter.done


@pytest.mark.parametrize(
    "words",
    [
        "odds --game uk90 --pattern two-lines --cards 77",
        "odds --game bingo80 --cards 77 --digits 30",
        "table --cards 2..40",
    ],
)
def test_a_command_reports_its_work_in_small_steps(words, cli, monkeypatch):
    steps = []
    monkeypatch.setattr(progress.Meter, "advance", lambda meter, seconds: steps.append(seconds))
    forget("bingo_exact.exact")  # what an earlier test has cached would not be done again
    assert cli(words).status == 0
    assert 0 < max(steps) < sum(steps) / 10


def test_many_halls_that_are_too_much_together_are_refused(cli, monkeypatch, write):
    monkeypatch.setattr("bingo_exact.exact.cost.MAX_COMMAND_SECONDS", 2)
    claims = "cards,k,claimed\n" + "".join(f"{cards},2,0.1\n" for cards in range(100, 400))
    cli("check", write("many.csv", claims)).refused("these halls", "past the limit")
