import io
import sys
import time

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
        while "50%" not in screen.getvalue():
            time.sleep(0.01)
    assert "s left" in screen.getvalue() and screen.getvalue().endswith(" \r")


def test_a_command_reports_about_the_work_that_it_planned(cli, monkeypatch):
    monkeypatch.setattr(waiting, "Meter", lambda: meter)
    meter = progress.Meter()
    assert cli("odds --game uk90 --pattern two-lines --cards 77").status == 0
    assert 0.4 < meter.done / meter.planned < 2.5


def test_many_halls_that_are_too_much_together_are_refused(cli, monkeypatch, write):
    monkeypatch.setattr("bingo_exact.exact.methods.MAX_COMMAND_SECONDS", 2)
    claims = "cards,k,claimed\n" + "".join(f"{cards},2,0.1\n" for cards in range(100, 400))
    cli("check", write("many.csv", claims)).refused("300 halls", "past the limit")
