"""`verify`: the exact, the symbolic and the sampled routes, side by side."""

import math
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple

import mpmath

from .. import formulas
from ..arithmetic.value import Value
from ..errors import ImpossibleError, LimitError
from ..exact.quantities import afford, answer, course_of
from ..model.question import CHANCES, RACE, Hall, Question
from ..output.blocks import Block, Cell, Heading, Record, Table
from ..output.numbers import count_of, decimal, record
from ..output.report import Report
from ..reading.questions import ASKING, keywords, read_question
from ..sampler.play import Setup
from ..sampler.quantities import Endings, Estimate, estimate
from ..symbolic.evaluation import real
from ..symbolic.quantities import argue
from ..tasks import Crew, all_cores, progress_bar
from ..typed import read_seed, whole
from .simulate import asked, play, read_race, sampled_cells, sampled_fields, usual_games

FALSE_ALARMS = 0.001  # the chance that a whole run of a correct program fails
_SUITE_WORK = 5 * 10**8
_SUITE_GAMES = 500_000
_FORMULA_STATES = 400  # a hall's closed form is a sum with a term for each

Exact = Callable[[Question], Value]


class Case(NamedTuple):
    hall: Hall
    questions: Sequence[Question] | None = None  # None: every quantity
    formula: Any = None  # in place of the derivation's


class Comparison(NamedTuple):
    question: Question
    law: str  # names the distribution that this row stands for, as its worst point
    exact: Value | None
    closed: Any
    sampled: Estimate
    games: int

    @property
    def ok(self) -> bool:
        known = [float(number) for number in (self.exact, self.closed) if number is not None]
        if not all(self.sampled.low <= number <= self.sampled.high for number in known):
            return False
        if self.exact is None or self.closed is None:
            return True
        with mpmath.workdps(40):
            bounds, closed = self.exact.enclosure(), real(self.closed)
            slack = abs(closed) / 10**14
            return bool(mpmath.mpf(str(bounds.low)) - slack <= closed <= mpmath.mpf(str(bounds.high)) + slack)


def _suite() -> list[Case]:
    paradox = {"game": "square", "against": "column"}
    endless = {"game": "square", "numbers": "inf", "cards": "inf"}
    halls: list[dict[str, Any]] = [
        *({"pattern": pattern} for pattern in ("line", "full", "letter-n")),
        *({"cards": 100, "model": model} for model in ("dealt", "independent")),
        {"cards": "inf"},
        {"game": "uk90", "pattern": "two-lines"},
        {"game": "uk90", "cards": 10},
        {"game": "loteria", "cards": 20},
        {"game": "bingo80", "pattern": "block", "cards": 30},
        {"game": "bingo30", "cards": 10},
        {"game": "square", "size": 3, "numbers": 5, "cards": 4},
        {"pattern": "corners", "against": "diagonal", "cards": 20},
        {**paradox, "size": 3, "numbers": 5, "cards": 10},
        *({**paradox, "cards": cards} for cards in (100, "inf")),
        {**paradox, **endless},
    ]
    fifth = {"game": "loteria", "on": 5, "given_none": True}
    singles: list[tuple[dict[str, Any], Any]] = [
        (fifth, formulas.loteria_fifth_draw(54)),
        ({**fifth, "size": 5, "deck": 30}, formulas.loteria_fifth_draw(30, 5)),
        ({**fifth, "cards": 1000, "k": 1}, formulas.exactly(1, 1000, formulas.loteria_fifth_draw(54))),
        ({"pattern": "letter-o", "by": 70}, formulas.shape_by_marks(70, 16, 75, 24)),
        ({**paradox, "size": 4, "numbers": 6, "cards": "inf"}, formulas.row_first(4).subs(formulas.s, 6)),
        ({**endless, "pattern": "column", "by": 10}, formulas.column_by(5, 10)),
        ({**endless, "pattern": "row", "quantity": "mean"}, formulas.coupon_collector(5)),
    ]
    questions = [(read_question(fields), formula) for fields, formula in singles]
    return [Case(read_race(fields)) for fields in halls] + [Case(q.hall, [q], formula) for q, formula in questions]


def _every_quantity(hall: Hall) -> list[Question]:
    if hall.against:
        return [Question(hall, quantity) for quantity in RACE]
    middle = answer(Question(hall, "median")).numerator
    questions = [Question(hall, quantity) for quantity in ("mean", "sd", "median")]
    questions += [Question(hall, quantity, middle) for quantity in ("by", "on", "hazard")]
    if 1 < hall.cards < math.inf:
        questions += [
            Question(hall, "winners"),
            Question(hall, "exactly", k=1),
            Question(hall, "exactly", middle, 2, True),
        ]
    return questions


def _laws(hall: Hall, endings: Endings) -> Iterator[tuple[str, list[Question]]]:
    """Whole distributions, each as the chances that make it up."""
    calls = range(1, course_of(hall).last + 1)
    yield "length", [Question(hall, quantity, call) for quantity in ("by", "on") for call in calls]
    if 1 < hall.cards < math.inf and not hall.against:
        most = min(max(ending.winners for ending in endings) + 1, 16)
        yield "winners", [Question(hall, "exactly", k=k) for k in range(1, most + 1)]


def _closed_form(question: Question) -> Any:
    hall = question.hall
    if hall.banded and not (hall.is_paradox and hall.cards == math.inf and question.quantity in RACE):
        states = math.prod(size + 1 for size in hall.game.bands)
        if states > _FORMULA_STATES or (question.k or 0) > 100:
            return None
    with suppress(ImpossibleError, LimitError, ZeroDivisionError):
        return argue(question).number()
    return None


def compare(case: Case, endings: Endings, alpha: float, exact: Exact = answer) -> list[Comparison]:
    """Test a case's answers against played games, with at most `alpha` for the chance of any false alarm.

    A distribution is tested at every call, cumulative and not, by exact binomial intervals.
    """
    questions, games = case.questions or _every_quantity(case.hall), endings.total()
    laws = [] if case.formula is not None else list(_laws(case.hall, endings))
    share, rows = alpha / (len(questions) + len(laws)), []
    for question in questions:
        value = None
        with suppress(ImpossibleError):
            value = exact(question)
        closed = _closed_form(question) if case.formula is None else formulas.evaluate(case.formula, 20)
        try:
            sample = estimate(endings, question, share)
        except ImpossibleError:
            if len(questions) == 1:
                raise
            continue
        if value is not None or closed is not None:
            rows.append(Comparison(question, "", value, closed, sample, games))
    for law, points in laws:
        level = share / len(points)
        tested = (Comparison(q, law, exact(q), None, estimate(endings, q, level), games) for q in points)
        rows.append(max(tested, key=_strain))
    return rows


def _strain(row: Comparison) -> tuple[bool, float]:
    """Whether the exact value lies outside the interval, and how much of the interval's arm it uses."""
    value, low, high = row.sampled
    gap = float(row.exact or 0) - value
    arm = high - value if gap > 0 else value - low
    return not row.ok, abs(gap) / arm if arm else 0


class Verification(Report):
    """True if every comparison agrees."""

    _title = "Exact, closed form and sampled"

    def __init__(self, rows: Sequence[Comparison], seed: int) -> None:
        self._rows, self._seed = rows, seed

    def __bool__(self) -> bool:
        return all(row.ok for row in self._rows)

    def records(self) -> list[Record]:
        return [
            record(row.question, row.exact)
            | {"distribution": row.law or None, "closed_form": None if row.closed is None else float(row.closed)}
            | {"sampled" if key == "value" else f"sampled_{key}": n for key, n in sampled_fields(row.sampled).items()}
            | {"games": row.games, "seed": self._seed, "verdict": "ok" if row.ok else "failed"}
            for row in self._rows
        ]

    def _blocks(self) -> list[Block]:
        blocks: list[Block] = []
        for hall, games in dict.fromkeys((row.question.hall, row.games) for row in self._rows):
            rows = [self._line(row) for row in self._rows if (row.question.hall, row.games) == (hall, games)]
            blocks += [
                Heading(f"{hall.title} ({games:,} games)"),
                Table(["", "Exact", "Closed form", "Sampled", "Allowed", "Verdict"], rows),
            ]
        failed = sum(not row.ok for row in self._rows)
        return [
            *blocks,
            f"{count_of(len(self._rows), 'comparison')}, {failed or 'none'} failed (seed {self._seed}). "
            "The intervals are "
            f"set so that a correct program fails a whole run about once in {1 / FALSE_ALARMS:,.0f} seeds at most.",
        ]

    @staticmethod
    def _line(row: Comparison) -> list[str | Cell]:
        label = f"Law of the {row.law}, worst at {row.question.label}" if row.law else row.question.sentence
        closed: str | Cell = ""
        if isinstance(row.closed, int | Fraction):
            closed = decimal(Value.of(row.closed))
        elif row.closed is not None:
            closed = Cell(mpmath.nstr(row.closed, 6, strip_zeros=False, min_fixed=-5), float(row.closed))
        sampled = sampled_cells(row.sampled, row.question.quantity in CHANCES)
        return [label, "" if row.exact is None else decimal(row.exact), closed, *sampled, "ok" if row.ok else "FAILED"]


def verify(
    *,
    games: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    scheduler: str | Executor | None = None,
    progress: bool = False,
    **question: Any,
) -> Verification:
    """Check one question, or with none every preset, quantity and closed form, against played games.

    >>> bool(verify(game="bingo30", cards=5, by=8, games=10_000))
    True
    """
    fields = keywords(question, *ASKING)
    if any(value is not None and value is not False for value in fields.values()):
        hall = read_race(fields)
        afford([Question(hall, "first" if hall.against else "mean")])
        cases = [Case(hall, asked(fields, hall, range(1, course_of(hall).last + 1), range(1, 6)))]
        if cases[0].questions and len(cases[0].questions) == 1:
            answer(cases[0].questions[0])
    else:
        cases = _suite()
    start, crew = read_seed(seed or 0), Crew.read(workers, scheduler, all_cores())
    rows = []
    with progress_bar(len(cases), "halls", progress and len(cases) > 1) as advance:
        for index, case in enumerate(cases):
            setup = Setup(case.hall)
            count = min(usual_games(setup, _SUITE_WORK), _SUITE_GAMES) if games is None else whole(games, "games", 100)
            endings = play(setup, count, start + index, crew, progress and len(cases) == 1)
            rows += compare(case, endings, FALSE_ALARMS / len(cases))
            advance(1)
    return Verification(rows, start)
