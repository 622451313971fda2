"""Ordinary questions that are large: whole processes beside `import numpy`, and beside their own price."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from tabulate import tabulate

from .timing import IMPORT_NUMPY, Run, command, processes

_FILES = {
    "pool.toml": "bands = [10000]\nrows = 20\ncolumns = 20\n",
    "halls.csv": "game,cards,k,claimed\n" + "".join(f"us75,{cards},2,0.1\n" for cards in range(100, 200)),
    **{f"five-{size}.toml": f"bands = {[size] * 5}\nrows = 5\nfree = [[3, 3]]\n" for size in (51, 62, 75, 90)},
}
_STAGES = "--pattern line --pattern two-lines --pattern full"
_PRICE = """import contextlib, io, sys
from bingo_exact.cli import program, waiting
meter = waiting.Meter()
waiting.Meter = lambda: meter
with contextlib.redirect_stdout(io.StringIO()):
    program.run(sys.argv[1:])
print(meter.planned)"""


class Large(NamedTuple):
    words: str
    prints: str
    most: int  # times as long as importing NumPy
    megabytes: int | None = None


QUESTIONS = (
    Large("odds --game uk90 --cards 100 --digits 12", "Mean calls", 12),
    Large("winners --cards 100 --digits 12", "0.838492", 9),
    Large("winners --cards 100 --exact", "0.838492", 95),
    Large(f"plan --game uk90 --cards 120 {_STAGES}", "two-lines", 10, 300),
    Large("table --cards 1..1000 --pattern line,full", "58.8533", 12),
    Large("table --quantity winners --cards 1..200", "1.20118", 4),
    Large("table --game uk90 --cards 6..600:6 --pattern line,two-lines,full", "69.45", 20),
    Large("race --game uk90 --pattern top-row --against two-lines --cards 100 --plot @r.png", "ratio", 92),
    Large("odds --cards 100 --pattern full --game @pool.toml", "Mean calls", 20),
    Large("odds --cards 100 --game @five-51.toml", "49.5179", 15, 300),
    Large("race --game square --size 9 --cards 1000", "0.790112", 16, 350),
    Large("odds --cards 1000 --wild last-digit", "Mean calls", 3),
    Large("odds --cards 1000 --place 3", "Mean calls", 3),
    Large("odds --game uk90 --strips --cards 600 --pattern full", "59.9437", 10, 400),
    Large("simulate --cards 100 --each --pattern line --pattern full --games 1e6 --output @games.csv", "", 340, 300),
)
PRICED = (
    "winners --game uk90 --cards 50",
    "winners --cards 100 --exact",
    "odds --cards 100 --exact",
    "odds --cards 1000 --digits 500",
    "odds --game square --size 6 --pattern line --cards 500 --digits 40",
    QUESTIONS[3].words,
    QUESTIONS[7].words,
    "odds --cards 100 --game @five-75.toml",
    QUESTIONS[10].words,
    "table --game uk90 --quantity exactly --k 1 --cards 10..100:10 --workers 1",
    "check @halls.csv",
)
REFUSED = (
    "odds --game square --size 12 --cards 2",
    "race --game square --size 9 --numbers 30 --cards 1000",
    "winners --game uk90 --cards 50 --digits 500",
    "table --game uk90 --quantity exactly --k 2 --cards 2..30000",
)


@contextmanager
def _commands(questions: list[str]) -> Iterator[list[list[str]]]:
    with tempfile.TemporaryDirectory() as folder:
        for name, text in _FILES.items():
            Path(folder, name).write_text(text, encoding="utf-8")
        yield [[word.replace("@", f"{folder}/") for word in command(words)] for words in questions]


def beside_numpy(questions: list[str], repeats: int) -> tuple[Run, list[Run]]:
    with _commands(questions) as commands:
        runs = processes(*[IMPORT_NUMPY] * 3, *commands, repeats=repeats)
    return min(runs[:3], key=lambda run: run.seconds), runs[3:]


def prices() -> list[float]:
    with _commands(list(PRICED)) as commands:
        return [float(subprocess.check_output([sys.executable, "-c", _PRICE, *each[3:]])) for each in commands]


def many_states() -> str:
    """Five equal bands with a free centre, `line`, 100 cards."""
    sizes = (51, 62, 75, 90)
    _, runs = beside_numpy([f"odds --cards 100 --game @five-{size}.toml" for size in sizes], 1)
    pairs = [(size + 1) * (size + 2) // 2 for size in sizes]
    states = [each * (each + 1) // 2 * (size + 1) for each, size in zip(pairs, sizes)]
    rows = [[size, count, run.seconds, run.megabytes] for size, count, run in zip(sizes, states, runs)]
    return tabulate(rows, ["Balls in a band", "Folded states", "Seconds", "MB"], "github", ",.1f", ",")
