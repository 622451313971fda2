"""Measures each pair, checks that its two sides agree, and prints the ratio beside its target.

Name some benchmarks to run only those: python -m benchmarks hall_law
"""

import itertools
import json
import math
import operator
import statistics
import sys
import tempfile
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from tabulate import tabulate

import bingo_exact as bingo

from . import baselines, growth, pages, waiting
from .strategies import strategies
from .timing import IMPORT_NUMPY, Run, best, command, forget, processes

Row = list[str]
MEAN, SD = 16.1519024241, 3.7564  # calls, among 100 cards


def agree(same: object, what: str) -> None:
    if not same:
        raise SystemExit(f"the two sides disagree: {what}")


def _time(seconds: float) -> str:
    return f"{seconds:,.3g} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"


def _row(work: str, against: str, ours: float, theirs: float, ratio: float, target: str, met: bool) -> Row:
    shown = f"{ratio:,.0f}" if ratio >= 20 else f"{ratio:.1f}"
    sense = "as long" if target.startswith("≤") else "faster"
    return [work, against, _time(ours), _time(theirs), f"{shown}× {sense}", target, "met" if met else "MISSED"]


def faster(work: str, against: str, ours: float, theirs: float, target: float) -> Row:
    return _row(work, against, ours, theirs, theirs / ours, f"{target:,}×", theirs / ours >= target)


def at_most(work: str, against: str, ours: float, theirs: float, target: float) -> Row:
    return _row(work, against, ours, theirs, ours / theirs, f"≤ {target}×", ours / theirs <= target)


def memory(work: str, run: Run, megabytes: int) -> Row:
    verdict = "met" if run.megabytes <= megabytes else "MISSED"
    return [work, "", _time(run.seconds), "", f"{run.megabytes:.0f} MB", f"≤ {megabytes:,} MB", verdict]


def law(cards: int = 100, pattern: str = "line") -> list[float]:
    odds = bingo.odds(cards=cards, pattern=pattern)
    return [float(odds.by(call)) for call in range(76)]


def _near(mean: float, games: int) -> bool:
    return abs(mean - MEAN) < 4.5 * SD / math.sqrt(games)


def _sampler_seconds() -> float:
    """For one game of 100 cards, on all cores."""
    games = 2**19
    bingo.simulate(cards=100, games=1000, seed=1)
    run = best(lambda: bingo.simulate(cards=100, games=games, seed=1), before=lambda: None)
    agree(_near(run.result.estimate("mean").value, games), "sampler")
    return run.seconds / games


def _compiled_seconds() -> float:
    """The same for the compiled simulator, once it is compiled."""
    from .compiled import compiled_hall

    games = 2**19
    compiled_hall(100, 4096)
    run = best(lambda: compiled_hall(100, games), before=lambda: None)
    agree(_near(run.result.mean(), games), "compiled simulator")
    return run.seconds / games


def hall_law() -> Iterator[Row]:
    work, ours = "Hall law, `line`, 100 cards, nothing cached", best(law, 40)
    agree(abs(sum(1 - by for by in ours.result) - MEAN) < 1e-9, "hall law")
    games = (1.96 * SD / 0.001) ** 2
    yield faster(work, "a compiled simulator, mean to ±0.001 (scaled)", ours.seconds, _compiled_seconds() * games, 7900)
    for name, tally, target in (
        ("plain", baselines.tally_plainly, 34),
        ("cache-blocked", baselines.tally_in_blocks, 20),
    ):
        theirs = best(lambda tally=tally: baselines.dense_law(tally(), 100))  # type: ignore[misc]
        agree(np.allclose(ours.result, theirs.result, atol=1e-10, rtol=0), name)
        yield faster("The same", f"NumPy over 2^24 markings, {name}", ours.seconds, theirs.seconds, target)
    for pattern, most in {"3 of line": 2, "2 of block": 3.6, "XXXXX/.XXXX/...XX/..XXX/....X": 11}.items():
        awkward = best(partial(law, 100, pattern), 7)
        played = bingo.simulate(cards=100, pattern=pattern, games=20_000, seed=1).estimate("mean")
        agree(abs(sum(1 - by for by in awkward.result) - played.value) < 2.5 * played.error, pattern)
        yield at_most(f"Hall law, `{pattern}`", "`line`", awkward.seconds, ours.seconds, most)


def one_card() -> Iterator[Row]:
    def table(pattern: str) -> list[Fraction | None]:
        odds = bingo.odds(pattern=pattern)
        return [odds.by(call).exact for call in range(76)]

    ours = best(lambda: table("line"), 200)
    for tuned, name in enumerate(("icepool, dealing 75 balls", "icepool, dealing the card's 24 cells")):
        theirs = best(partial(baselines.icepool_line, bool(tuned)))
        agree(ours.result == theirs.result, name)
        yield faster(
            "One card, `line`, fractions, nothing cached", name, ours.seconds, theirs.seconds, 6.4 if tuned else 16
        )
    ours = best(lambda: table("letter-o"), 200, lambda: forget("bingo_exact.exact"))  # the game file stays read
    theirs = best(lambda: baselines.sympy_shape(16))
    agree(ours.result[1:] == theirs.result, "sympy.stats")
    yield faster("One card, `letter-o`, fractions", "`sympy.stats`", ours.seconds, theirs.seconds, 32)
    theirs = best(lambda: baselines.scipy_shape(16), 200)
    agree(np.allclose(np.array(ours.result[1:], float), theirs.result), "scipy")
    yield at_most("The same", "`scipy.stats.nhypergeom`, floats", ours.seconds, theirs.seconds, 1)


def further_cards() -> Iterator[Row]:
    sizes, doubles, out = itertools.count(101), -np.random.default_rng(1).random(16**5), np.empty(16**5)
    law()
    ours, theirs = (
        best(lambda: law(next(sizes)), 30, lambda: None),
        best(lambda: np.exp(doubles, out=out), 30, lambda: None),
    )
    agree(np.allclose(law(999), baselines.dense_law(baselines.tally_in_blocks(), 999), atol=1e-10, rtol=0), "999 cards")
    yield at_most("Each further number of cards", "`exp` of 16^5 doubles", ours.seconds, theirs.seconds, 2.5)


def many_digits() -> Iterator[Row]:
    ours = best(lambda: bingo.odds(cards=1000).mean.digits(50), 5)
    states = baselines.dense_states(baselines.tally_in_blocks(), object)
    theirs = best(lambda: baselines.mpmath_terms(*states, 1000), 1)
    agree(abs(Fraction(ours.result) - theirs.result.man * Fraction(2) ** theirs.result.exp) < 6e-49, "50 digits")
    yield faster("Mean to 50 digits, 1,000 cards", "mpmath over all states", ours.seconds, theirs.seconds, 90)


def sampler() -> Iterator[Row]:
    ours = _sampler_seconds()
    rivals: list[tuple[str, int, Callable[[int], object], float]] = [
        ("plain Python", 400, lambda games: baselines.python_hall(100, games), 230),
        ("NumPy, shuffling whole columns", 4000, lambda games: baselines.numpy_hall(100, games, False), 21),
        ("NumPy, tuned", 20_000, lambda games: baselines.numpy_hall(100, games, True), 2),
    ]
    work = "Sampler, 1,000 games of 100 cards"
    yield at_most(work, "a compiled simulator", 1000 * ours, 1000 * _compiled_seconds(), 3.5)
    for name, games, play, target in rivals:
        theirs = best(partial(play, games))
        agree(_near(statistics.fmean(theirs.result), games), name)
        yield faster("The same", name, 1000 * ours, 1000 * theirs.seconds / games, target)


def paradox() -> Iterator[Row]:
    race, odds = processes(*(command(f"{name} --game square --cards 1000") for name in ("race", "odds")), repeats=5)
    agree("0.644472" in race.result, "race")
    yield at_most("`race`, 5×5, 1,000 cards, whole process", "`odds`", race.seconds, odds.seconds, 1.4)
    hall: dict[str, Any] = {"game": "square", "cards": 1000}
    race, odds = (best(lambda ask=ask: ask(**hall).records(), 9) for ask in (bingo.race, bingo.odds))  # type: ignore[misc]
    yield at_most("The same inside Python, nothing cached", "`odds`", race.seconds, odds.seconds, 1.9)
    for size, numbers, megabytes in ((5, 50, 480), (6, 20, 110), (7, 15, 120)):
        [run] = processes(command(f"race --game square --size {size} --numbers {numbers} --cards 1000"), repeats=1)
        yield memory(f"`race`, d = {size}, s = {numbers}, 1,000 cards", run, megabytes)


def whole_process() -> Iterator[Row]:
    halls = [command(f"odds --cards {cards}") for cards in (1000, 10, 10**6)]
    numpy, thousand, ten, million = processes(IMPORT_NUMPY, *halls, repeats=15)
    agree("10.8201" in thousand.result and "8.44052" in million.result, "odds")
    yield at_most("`odds --cards 1000`, whole process", "`import numpy`", thousand.seconds, numpy.seconds, 2.5)
    yield memory("The same", thousand, 50)
    yield at_most("`odds --cards 1e6`", "`--cards 10`", million.seconds, ten.seconds, 1.25)
    for name, most, megabytes in (("odds", 8.6, 200), ("winners", 15, 350)):
        runs = processes(
            *(command(f"{name} --game uk90 --cards 50 --pattern {p}") for p in ("line", "two-lines", "full")), repeats=3
        )
        slowest = max(runs, key=lambda run: run.seconds)
        yield at_most(
            f"`{name}`, 90-ball, 50 tickets, slowest pattern", "`import numpy`", slowest.seconds, numpy.seconds, most
        )
        yield memory("The same", max(runs, key=lambda run: run.megabytes), megabytes)


def players() -> Iterator[Row]:
    called = "--called 3,7,18,22,29,34,41,47,52,60,63,70"
    with tempfile.TemporaryDirectory() as folder:
        Path(card := f"{folder}/mine.txt").write_text(
            "13 29 40 56 72\n11 22 37 46 63\n5 25 0 50 75\n7 18 34 52 66\n9 24 36 60 69\n", encoding="utf-8"
        )
        questions = {  # the command, a figure that it must print, the most times as long as importing NumPy, and MB
            "`player --cards 200 --mine 6`": (command("player --cards 200 --mine 6"), "0.0376436", 3.4, 80),
            "`player`, 200 cards, 12 balls called, one known card": (
                [*command(f"player --cards 200 {called} --my-cards"), card],
                "O66",
                4.8,
                125,
            ),
            "`solve` for cards, 75-ball": (command("solve --target 16.152"), "16.1519", 2.6, 50),
            "`solve` for cards, 90-ball": (
                command("solve --game uk90 --pattern full --target 70"),
                "69.9980",
                8.3,
                180,
            ),
        }
        numpy, *runs = processes(IMPORT_NUMPY, *(words for words, *_ in questions.values()))
    for (work, (_, figure, most, megabytes)), run in zip(questions.items(), runs):
        agree(figure in run.result, work)
        yield at_most(work, "`import numpy`", run.seconds, numpy.seconds, most)
        yield memory("The same", run, megabytes)


def pay_tables() -> Iterator[Row]:
    seven = "full,10000\nframe,5000\nrow and column,20\nletter-x,20\nrow or column,2\ndiagonal,2\ncorners,1\n"
    many = "".join(f"{call},{300 - call}\n" for call in range(50, 250))
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "7.csv").write_text("pattern,pays\n" + seven, encoding="utf-8")
        Path(folder, "200.csv").write_text("within,pays\n" + many, encoding="utf-8")
        numpy, few, long = processes(
            IMPORT_NUMPY,
            [*command("pay --within 35"), f"{folder}/7.csv"],
            [*command("pay --game words --deck 300 --pattern line"), f"{folder}/200.csv"],
        )
    agree("93.7783%" in few.result and "200 prizes" in long.result, "pay")
    yield at_most("`pay`, seven prizes", "`import numpy`", few.seconds, numpy.seconds, 2.4)
    yield at_most("`pay`, 200 prizes on one pattern", "`import numpy`", long.seconds, numpy.seconds, 3.9)


def claims() -> Iterator[Row]:
    layouts = {
        "csv": ("cards,by,claimed\n", "{},{},{}\n"),
        "toml": ("", "[[claim]]\ncards={}\nby={}\nclaimed={}\n"),
        "tsv": ("Cards\tCalls\tCumulative\n", "{}\t{}\t{}\n"),
    }
    for ending, (header, layout) in layouts.items():
        with tempfile.TemporaryDirectory() as folder:
            commands = []
            for count in (10_000, 100):
                rows = (layout.format(10 ** (1 + n % 3), 15 + n % 2, f"0.{n * 7919 % 10**6:06}") for n in range(count))
                Path(path := f"{folder}/{count}.{ending}").write_text(header + "".join(rows), encoding="utf-8")
                commands.append([*command("check --format json"), path])
            many, few = processes(*commands)
        agree(json.loads(many.result)[:100] == json.loads(few.result), "claims")
        work = f"`check`, 10,000 distinct wrong claims, {'a plain table' if ending == 'tsv' else ending.upper()}"
        yield at_most(work, "100 of them", many.seconds, few.seconds, 5)


def whole_pages() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        Path(one := f"{folder}/one.md").write_text(pages.article(0), encoding="utf-8")
        Path(ten := f"{folder}/ten.md").write_text("".join(map(pages.article, range(10))), encoding="utf-8")
        checks = ([*command("check --all --format json"), path] for path in (one, ten))
        numpy, small, large = processes(IMPORT_NUMPY, *checks, repeats=5)
    for run, articles in ((small, 1), (large, 10)):  # a few whole numbers are listed beside the figures
        agree(0.99 <= len(json.loads(run.result)) / (articles * pages.FIGURES) <= 1.2, "pages")
    work = "`check`, a 20 kB article with 100 figures"
    yield at_most(work, "`import numpy`", small.seconds, numpy.seconds, 12)
    yield memory("The same", small, 300)
    yield at_most("Ten such articles as one page", "one", large.seconds, small.seconds, 6)


def formulas_and_logs() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        Path(page := f"{folder}/page.md").write_text(pages.TEN_FORMULAS, encoding="utf-8")
        log = f"{folder}/log.csv"
        processes([*command("simulate --cards 100 --each --games 1e6 --seed 1 --output"), log], repeats=1)
        commands = [*command("check --format json"), page], [*command("verify --format json --observed"), log]
        numpy, formulas, games = processes(IMPORT_NUMPY, *commands, repeats=5)
    agree([each["verdict"] for each in json.loads(formulas.result)] == ["right", "wrong", *["right"] * 8], "formulas")
    agree([json.loads(games.result)[-1][key] for key in ("games", "verdict")] == [10**6, "ok"], "observed games")
    yield at_most("`check`, a page with ten formulas", "`import numpy`", formulas.seconds, numpy.seconds, 30)
    yield at_most("`verify --observed`, a million rows", "`import numpy`", games.seconds, numpy.seconds, 30)
    yield memory("The same", games, 300)


def _named(words: str) -> str:
    return f"`{words.replace('@', '')}`"


def large_questions() -> Iterator[Row]:
    numpy, runs = waiting.beside_numpy([each.words for each in waiting.QUESTIONS], repeats=3)
    for question, run in zip(waiting.QUESTIONS, runs):
        agree(question.prints in run.result, question.words)
        yield at_most(_named(question.words), "`import numpy`", run.seconds, numpy.seconds, question.most)
        if question.megabytes:
            yield memory("The same", run, question.megabytes)


def cost_model() -> Iterator[Row]:
    _, (start, *runs) = waiting.beside_numpy(["odds --cards 2", *waiting.PRICED], repeats=2)
    times, prices = [run.seconds - start.seconds for run in runs], waiting.prices()
    pace = statistics.median(map(operator.truediv, times, prices))  # of this machine, beside the fixed rates
    for words, seconds, price in zip(waiting.PRICED, times, prices):
        ratio = seconds / (pace * price)
        against = f"its price, at this machine's pace of {pace:.2f}"
        yield _row(_named(words), against, seconds, pace * price, ratio, "≤ 2× either way", 0.5 <= ratio <= 2)
    for words, run in zip(waiting.REFUSED, waiting.beside_numpy(list(waiting.REFUSED), repeats=3)[1]):
        agree(not run.result, words)
        yield [
            f"Refusing {_named(words)}",
            "",
            _time(run.seconds),
            "",
            "",
            "≤ 1 s",
            "met" if run.seconds <= 1 else "MISSED",
        ]


def main() -> None:
    chosen = sys.argv[1:]
    for benchmark in (
        hall_law,
        one_card,
        further_cards,
        many_digits,
        sampler,
        paradox,
        whole_process,
        players,
        pay_tables,
        claims,
        whole_pages,
        formulas_and_logs,
        large_questions,
        cost_model,
    ):
        if not chosen or benchmark.__name__ in chosen:
            headers = [benchmark.__name__, "Against", "Ours", "Theirs", "Measured", "Target", ""]
            print("\n" + tabulate(benchmark(), headers, "github"), flush=True)
    for report in (strategies, growth.scaling, waiting.many_states, growth.printed_tickets):
        if not chosen or report.__name__ in chosen:
            print("\n" + report())


if __name__ == "__main__":
    main()
