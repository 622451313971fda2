"""`table`: any quantity over a grid of questions, with the work shared and spread over workers."""

import time
from collections import defaultdict, deque
from collections.abc import Sequence
from concurrent.futures import Executor
from contextlib import suppress
from typing import Any, NamedTuple, Unpack

from ...arithmetic.numerals import fraction_text
from ...arithmetic.value import Value
from ...errors import BingoError, ImpossibleError, ignored, option
from ...exact.cost import check_command
from ...exact.plan import Budget, WorkPlan, answer
from ...model.hall import Hall
from ...model.quantity import Kind, Subject
from ...model.question import Question
from ...output.blocks import Cell, assumptions_of
from ...output.entries import Entry
from ...output.grid import Grid
from ...output.numbers import Detail, decimal, in_full, one_in, percent, record
from ...progress import progress_bar
from ...reading.axes import Axes, Point, read_across, read_grid
from ...reading.keywords import takes_keywords
from ...reading.letters import Letters, with_stand_ins
from ...reading.questions import note_idle_words, question_words
from ...reading.words import AnyQuestionWords, Many
from ...tasks import Crew, in_order
from ...typed import choice, read_seed, whole
from ..as_printed import WORK, AsPrinted, printed_caveat

CELLS = ("decimal", "percent", "one-in", "fraction", "formula")
_HALLS_A_TASK, _HALLS_TOGETHER = 16, 1024  # the second where their sums are made together
_HALLS_PRICED_FIRST = 400
_HALLS_IN_FULL = 5  # of printed tickets; more halls than these share the same time


Task = list[list[Question]]  # the questions about each of some halls


class _Style(NamedTuple):
    detail: Detail
    cells: str
    games: int | None
    seed: int
    printed_work: int  # for each hall whose printed tickets are sampled


def _cell(question: Question, value: Value, style: _Style) -> Cell:
    digits = style.detail.digits
    if style.cells in ("percent", "one-in") and question.meaning.is_chance:
        return (percent if style.cells == "percent" else one_in)(value, digits)
    if style.cells == "fraction" and (fraction := value.exact) is not None:
        top, _, bottom = (text := fraction_text(fraction)).partition("/")
        return Cell(text, latex=rf"\frac{{{top}}}{{{bottom}}}" if bottom else None)
    return in_full(value) if question.meaning.kind is Kind.COUNT and not digits else decimal(value, digits)


def _plan(halls: Sequence[Sequence[Question]], style: _Style, budget: Budget) -> WorkPlan:
    return WorkPlan((question for questions in halls for question in questions), *style.detail, budget=budget)


def _work(halls: Sequence[Sequence[Question]], style: _Style) -> list[Entry]:
    """One task, in another process: some halls of one game and pattern, which share their tallies."""
    return _entries(halls, style, _plan(halls, style, Budget()))


def _entries(halls: Sequence[Sequence[Question]], style: _Style, plan: WorkPlan) -> list[Entry]:
    entries = []
    for questions in halls:
        played = printed = None
        if questions[0].hall.is_sampled_as_printed:
            printed = AsPrinted(questions[0].hall, style.games, style.seed, style.printed_work)
        elif style.games:
            from ...sampler.setup import Setup
            from ..played import Played, sampled_cells, sampled_fields

            played = Played(Setup(questions[0].hall), style.games, style.seed, Crew(1))
        for question in questions:
            try:
                value = plan.value(question)
                entry = Entry(record(question, value, style.detail), _cell(question, value, style))
            except ImpossibleError:
                entry = Entry(record(question, None))
            if played and entry.cell:
                with suppress(ImpossibleError):
                    sample = played.estimate(question)
                    entry.record.update({f"sampled_{key}": n for key, n in sampled_fields(sample).items()})
                    entry = entry._replace(sampled=sampled_cells(sample, question.meaning.is_chance)[0])
            if printed and entry.cell:
                entry = entry._replace(printed=printed.cell_with_interval(question), beside=printed.records([question]))
            entries.append(entry)
    return entries


def _tasks(points: Sequence[Point], style: _Style) -> list[Task]:
    """The questions grouped by hall, and the halls by what they share."""
    families: dict[Any, dict[Hall, dict[Question, None]]] = defaultdict(lambda: defaultdict(dict))
    for point in points:
        if question := point.question:
            hall = question.hall
            families[hall.game, hall.pattern, hall.against][hall][question] = None
    tasks = []
    for family in families.values():
        halls = [list(questions) for questions in family.values()]
        asked = [question for questions in halls for question in questions]
        is_shared = all(
            question.meaning.subject is Subject.LENGTH or question.quantity == "winners" for question in asked
        )
        size = _HALLS_TOGETHER if is_shared and not style.games and style.cells != "fraction" else _HALLS_A_TASK
        tasks += [halls[start : start + size] for start in range(0, len(halls), size)]
    return tasks


def _worth_processes(spent: float, done: int, left: int) -> bool:
    """Processes take about a second to start, so they pay once several seconds of work are left."""
    return done > 0 and left > 1 and spent > 1 and spent / done * left > 3


def _plan_all(tasks: list[Task], style: _Style) -> deque[WorkPlan]:
    """A plan for each task. A sample is priced first and scaled up, so that a hopeless table is refused at once."""
    budget, halls = Budget(), sum(map(len, tasks))
    stride = 1 + halls // _HALLS_PRICED_FIRST  # one task in so many has one hall in so many
    sample = {index: _plan(tasks[index], style, budget) for index in range(0, len(tasks), stride)}
    if len(sample) > 1:
        each_further = (budget.seconds - sample[0].seconds) / (len(sample) - 1)  # the first pays for what they share
        check_command(each_further * len(tasks))
    return deque(sample.get(index) or _plan(task, style, budget) for index, task in enumerate(tasks))


def _run(tasks: list[Task], style: _Style, crew: Crew, progress: bool) -> dict[Question, Entry]:
    """Plan every task, and then work here until the pace shows that other processes would pay."""
    plans = _plan_all(tasks, style)
    order = [question for task in tasks for questions in task for question in questions]
    entries: list[Entry] = []
    with progress_bar(len(order), "points", progress) as advance:
        done, start = 0, time.monotonic()
        while done < len(tasks) and crew.scheduler is None:
            if crew.workers > 1 and _worth_processes(time.monotonic() - start, done, len(tasks) - done):
                break
            plan = plans.popleft()
            for questions in tasks[done]:
                entries += _entries([questions], style, plan)
                advance(len(questions))
            done += 1
        if done < len(tasks):
            with crew.executor(processes=True) as executor:
                for part in in_order(executor, _work, ((task, style) for task in tasks[done:])):
                    entries += part
                    advance(len(part))
    return dict(zip(order, entries))


def _fault_of(point: Point) -> str:
    """Why a point has no answer."""
    try:
        if point.question:
            answer(point.question).enclosure()
    except ImpossibleError as error:
        return str(error)
    return point.fault


def _in_letters(axes: Axes, points: Sequence[Point], letters: Letters, style: _Style, across: list[str] | None) -> Grid:
    from .formula_sheet import FormulaSheet, lettered_notes

    if style.cells != "formula" or style.games:
        misplaced = option("games") if style.games else option("cells", style.cells)
        raise BingoError(
            f"a letter gives formulas, so leave out {misplaced}, or give {option(next(iter(letters)))} a number"
        )
    if not any(point.question for point in points):
        raise BingoError(points[0].fault)
    return FormulaSheet(axes, points, {}, letters, lettered_notes(points, letters), across)


@takes_keywords
def table(
    *,
    cells: str | None = None,
    across: str | Sequence[str] | None = None,
    digits: int | None = None,
    exact: bool = False,
    games: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    scheduler: str | Executor | None = None,
    progress: bool = False,
    **words: Unpack[AnyQuestionWords[Many]],
) -> Grid:
    """Answers over a grid. Any word of a question may be a list, a `range`, or text such as "40..75".

    `cells` is "decimal", "percent", "one-in", "fraction" or "formula". `games` adds sampled figures.
    `across` names the axes that go across the page, the outermost first; the rest go down.
    For formulas, the call, `cards`, `k`, `numbers`, `deck`, `size`, `spots` and `draws` may each be a letter or a
    sympy symbol.

    With `workers` above 1, a long table starts processes, so a script needs the usual `__main__` guard.

    >>> [row["exact"] for row in table(pattern="full", on=range(74, 76)).records()]
    ['204/925', '8/25']
    """
    fields, letters = with_stand_ins(question_words(words))
    if letters and cells is None:
        cells = "formula"
    form = choice(cells or ("fraction" if exact else "decimal"), "form of cell", CELLS)
    detail = Detail.read(digits, exact or form == "fraction")
    count = None if games is None else whole(games, "games", 1)
    axes, points = read_grid(fields)
    layout = None if across is None else read_across(across, axes)
    printed = {point.question.hall for point in points if point.question and point.question.hall.is_sampled_as_printed}
    style = _Style(
        detail, form, count, read_seed(seed or 0), WORK * _HALLS_IN_FULL // max(len(printed), _HALLS_IN_FULL)
    )
    if seed is not None and games is None and not printed:
        ignored("seed", f"without {option('games')}")
    note_idle_words(fields, (point.question for point in points if point.question))
    if letters:
        for word in (word for word, value in {"digits": digits, "exact": exact}.items() if value):
            ignored(word, "with letters")
        return _in_letters(axes, points, letters, style, layout)
    found = _run(_tasks(points, style), style, Crew.read(workers, scheduler, 1), progress)
    entries = [found[point.question] if point.question else Entry(point.blank) for point in points]
    if not any(entry.cell for entry in entries):
        raise ImpossibleError(_fault_of(points[0]))
    if form in ("percent", "one-in") and not any(question.meaning.is_chance for question in found):
        ignored("cells", "as no quantity here is a chance")
    notes = assumptions_of(found)
    if printed:
        notes.insert(0, printed_caveat(f"seed {style.seed}, and have 95% intervals in brackets"))
    if count:
        notes.append(f"Sampled figures come from {count:,} games each, with seed {style.seed}.")
    if form == "formula":
        from .formula_sheet import FormulaSheet

        return FormulaSheet(axes, points, found, {}, notes, layout)
    return Grid(axes, points, entries, notes, layout)
