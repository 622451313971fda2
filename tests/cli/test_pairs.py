"""Every pair of words, in every command and format, on tiny games: each gives the right answer or a refusal.

A seed picks one value of each word for each pair. Set PAIRS_SEED to try others.
"""

import contextlib
import io
import json
import os
import random
import re
import shlex
import warnings
from functools import cache, partial
from itertools import combinations, product
from pathlib import Path
from typing import NamedTuple

import pytest

from bingo_exact.cli.delivery import Delivery
from bingo_exact.cli.program import program, run
from bingo_exact.errors import BingoError, LimitError
from bingo_exact.model.quantity import QUANTITIES
from bingo_exact.output.report import FORMATS, Report
from bingo_exact.output.workbook import workbook
from bingo_exact.reading.questions import FIELDS, read_question
from bingo_exact.results.played import Played
from bingo_exact.sampler.setup import Setup
from bingo_exact.tasks import Crew
from tests.cli.settings import (
    ARGUMENTS,
    DEALT,
    FILES,
    IDLE_HERE,
    IN_PLACE_OF,
    NOT_WORDS,
    OFTEN_IDLE,
    SETTINGS,
    SHAPING,
    TINY,
    USUAL,
)

SEED = os.environ.get("PAIRS_SEED", "0")
SUGGESTED = re.compile(r"estimate it with: bingo-exact (.*)")


class Outcome(NamedTuple):
    status: int
    text: str
    err: str
    report: Report | None  # unless it is refused, or is a page


@pytest.fixture(autouse=True)
def among_the_files(tmp_path_factory, monkeypatch):
    (folder := tmp_path_factory.getbasetemp() / "pairs").mkdir(exist_ok=True)
    for name, text in FILES.items():
        (folder / name).write_text(text, encoding="utf-8")
    monkeypatch.chdir(folder)
    monkeypatch.setattr("bingo_exact.results.as_printed.WORK", 1)  # the fewest games
    monkeypatch.setattr("bingo_exact.results.tables.table.WORK", 1)
    monkeypatch.setattr("bingo_exact.results.played.usual_games", lambda *_: 500)


def words_of(command):
    return [each.name for each in program.commands[command].params if each.opts[0].startswith("--")]


def flags(words):
    spelt = {word: "--" + word.strip("_").replace("_", "-") for word in words}
    return tuple(part for word, value in words.items() for part in (spelt[word], *[str(value)] * (value is not True)))


@cache
def outcome_of(*arguments):
    """The command's result is kept, so that it can be put in every format without being worked out again."""
    reports = []

    def keep(delivery, report, *_, **__):
        report._blocks, report.records = cache(report._blocks), cache(report.records)
        reports.append(report)
        print(report.render())

    with pytest.MonkeyPatch.context() as patch, contextlib.redirect_stderr(io.StringIO()) as err:
        patch.setattr(Delivery, "send", keep)
        with contextlib.redirect_stdout(io.StringIO()) as out:
            status = run(arguments)
    return Outcome(status, out.getvalue(), err.getvalue(), next(iter(reports), None))


def in_every_format(report):
    """Not every result has a plot or a notebook, and a formula may be too long for a record."""
    makers = {name: partial(report.render, name) for name in FORMATS if name != "text"}
    shown = {}
    for name, make in (makers | {"plot": report._figure, "xlsx": partial(workbook, report)}).items():
        allowed = BingoError if name in ("plot", "ipynb") else LimitError
        with contextlib.suppress(allowed), warnings.catch_warnings(action="ignore"):
            shown[name] = make()
    return shown


def dealt_for(words, count):
    """A file of cards for the game of these words."""
    game = flags({word: words[word] for word in SHAPING if word in words})
    name = "_".join([*(part.strip("-") for part in game), str(count), DEALT])
    dealt = outcome_of("cards", *game, "--cards", str(count), "--seed", "1").report
    lines = dealt.render("csv").splitlines() if dealt else []
    Path(name).write_text("\n".join(lines[: 1 + count]), encoding="utf-8")
    return name


def case_of(command, chosen):
    """The flags of some settings, with whatever they and the command need. A value of None leaves a flag as usual."""
    words = {"game": "square"} | USUAL.get(command, {})
    for setting in chosen.values():
        words |= setting.needs
    words |= {word: setting.value for word, setting in chosen.items() if setting.value is not None}
    words = TINY.get(words["game"], {}) | words
    if command == "check" and not words.keys() & {"quantity", "by", "on", "k", "level", "pay", "against"}:
        words["by"] = 3
    left_out = {"deck"} if "names" in words and "deck" not in chosen else set()
    left_out |= {usual for word, usual in IN_PLACE_OF.items() if word in words} - chosen.keys()
    left_out |= {words.get("for_", "cards")} - chosen.keys() if command == "solve" else set()
    words = {word: value for word, value in words.items() if word in words_of(command) and word not in left_out}
    return words | {word: dealt_for(words, count) for word, count in (("my_cards", 1), ("set", 4)) if word in words}


def outcome_for(command, words):
    return outcome_of(command, *ARGUMENTS.get(command, ()), *flags(words))


@cache
def played(hall):
    return Played(Setup(hall), 4000, 1, Crew(1))


def wrong_records(records):
    """The exact records whose own words, put to the sampler, give another number."""
    for record in records:
        if record.get("quantity") not in QUANTITIES or "round" in record or record.get("digits") in (None, "inf"):
            continue
        words = {word: record[word] for word in FIELDS if record.get(word) is not None}
        with contextlib.suppress(BingoError):  # for what the sampler cannot play, and the prizes of a pay table
            question = read_question(words)
            sample = played(question.hall).estimate(question, alpha=1e-9)
            value = 1 - float(record["value"]) if record.get("complement") else float(record["value"])
            if not sample.low <= value <= sample.high:
                yield record


def is_heeded(command, chosen, word):
    """Whether a flag is spoken of, or else leaving it out or giving it another value changes what is shown."""
    outcome = outcome_for(command, case_of(command, chosen))
    if any(word in setting.needs for setting in chosen.values()):
        return True  # the other flag cannot do without it
    values = [None, *(setting.value for setting in SETTINGS[word])]
    others = (outcome_for(command, case_of(command, chosen | {word: chosen[word]._replace(value=v)})) for v in values)
    return flags({word: True})[0] in outcome.err or any(not is_same(outcome, other) for other in others)


def is_same(one, other):
    if (one.text, one.err) != (other.text, other.err):
        return False
    return not one.report or one.report.render("json") == other.report.render("json")


def faults_of(command, words):
    outcome = outcome_for(command, words)
    if outcome.status == 2:
        if (outcome.text and command != "check") or "fault in bingo-exact" in outcome.err or not outcome.err:
            yield f"a bad refusal: {outcome.err}"
        for suggested in SUGGESTED.findall(outcome.err):
            if (refusal := outcome_of(*shlex.split(suggested), "--games", "2000", "--seed", "1")).status:
                yield f"its suggestion is refused: {refusal.err}"
        return
    if outcome.status and command != "identify" and "observed" not in words:  # which may find nothing, or a misfit
        yield f"status {outcome.status}"
    if outcome.report:
        records = in_every_format(outcome.report).get("json", "[]")
        if re.search(r"\b(nan|zoo|None(?! of))\b", outcome.text + records):
            yield "a figure or a formula has no value"
        yield from (f"a wrong record: {record}" for record in wrong_records(json.loads(records)))


def cases_of(command):
    for one, other in combinations((word for word in words_of(command) if word not in NOT_WORDS), 2):
        every = [{one: mine, other: theirs} for mine, theirs in product(SETTINGS[one], SETTINGS[other])]
        yield random.Random(f"{SEED} {command} {one} {other}").choice(every)


def test_every_flag_has_its_settings():
    assert {word for command in program.commands for word in words_of(command)} - NOT_WORDS == set(SETTINGS)


@pytest.mark.parametrize("command", [name for name in program.commands if words_of(name)])
def test_every_pair_of_words(command):
    faults, unheeded, heeded = [], {}, set()
    for chosen in cases_of(command):
        typed = shlex.join([command, *flags(words := case_of(command, chosen))])
        try:
            faults += [f"{typed}: {fault}" for fault in faults_of(command, words)]
            for word in chosen if outcome_for(command, words).status != 2 else ():
                if is_heeded(command, chosen, word):
                    heeded.add(word)
                else:
                    unheeded[f"{typed}: {word} is ignored in silence"] = word
        except Exception as error:
            error.add_note(typed)
            raise
    if command != "identify":  # whose flags narrow a search, which need not change its finds
        excused = heeded & OFTEN_IDLE | IDLE_HERE.get(command, set())
        faults += [fault for fault, word in unheeded.items() if word not in excused]
    assert not faults, "\n".join(faults)
