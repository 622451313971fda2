"""`verify`: the exact, the symbolic and the sampled routes, side by side."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple, Unpack, overload

import mpmath

from ... import formulas
from ...arithmetic.value import Value
from ...errors import ImpossibleError, LimitError, ignored, option
from ...exact.plan import Budget, WorkPlan, all_calls, answer
from ...model.hall import Hall
from ...model.paytable import RULES
from ...model.quantity import QUANTITIES, Subject
from ...model.question import Question
from ...output.blocks import DRAWN_ON, Block, Cell, Heading, Record, Table
from ...output.charts import Chart, Series
from ...output.numbers import count_of, decimal, record
from ...output.report import Report
from ...progress import progress_bar
from ...reading.files import Path
from ...reading.keywords import takes_keywords
from ...reading.questions import ask, note_idle_words, question_words, read_hall, read_question
from ...reading.words import AnyQuestionWords, One
from ...sampler.estimates import Endings, Estimate
from ...sampler.setup import Setup
from ...symbolic.language.evaluation import real, working_digits
from ...symbolic.quantities.route import argue
from ...symbolic.steps.hall import HallArgument
from ...symbolic.worked.doubles import InDoubles
from ...symbolic.worked.numbers import Numbers
from ...tasks import Crew, all_cores
from ...typed import read_seed, whole
from ..observed.report import ObservedGames, observed_games
from ..played import Played, asked, pay_questions, read_played_hall, sampled_cells, sampled_fields, usual_games

FALSE_ALARMS = 0.001  # the chance that a whole run of a correct program fails
_SUITE_WORK = 5 * 10**8
_SUITE_GAMES = 500_000
_PRECISE = 1e-14  # the relative error allowed for a closed form that is worked to 15 digits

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
    slack: float = _PRECISE

    @property
    def ok(self) -> bool:
        if not self.sampled.low <= _true(self) <= self.sampled.high:
            return False
        if self.exact is None or self.closed is None:
            return True
        with working_digits(40):
            bounds, closed = self.exact.enclosure(), real(self.closed)
            slack = abs(closed) * self.slack
            return bool(mpmath.mpf(str(bounds.low)) - slack <= closed <= mpmath.mpf(str(bounds.high)) + slack)


def _true(row: Comparison) -> float:
    return float(row.closed if row.exact is None else row.exact)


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
        {"game": "bingo30", "cards": 10, "mine": 3},
        {"game": "bingo30", "cards": 6, "called": "2,5,13,27", "my_cards": [[2, 13, 21, 5, 14, 22, 6, 15, 23]]},
        {"game": "bingo80", "pattern": "1 away from line", "cards": 5, "none_by": 12},
        {"game": "bingo30", "pattern": "row", "cards": 8, "mine": 2, "wild": "last-digit"},
        {"game": "bingo30", "cards": 20, "place": 3, "wild": "7,17"},
        {"game": "uk90", "cards": 6, "strips": True},
        {"game": "keno", "pattern": "5 marks"},
        {"game": "lotto", "spots": 3, "deck": 12},
        {"game": "words", "size": 3, "deck": 20, "cards": 8},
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
    prizes = [
        {"pattern": "full", "pays": 40, "within": 22},
        {"pattern": "corners", "pays": 3},
        {"pattern": "row", "pays": 1},
    ]
    at_one_deadline = [{"pattern": "2 of row", "pays": 9}, *prizes[1:]]
    tables = [
        read_hall(
            {"game": "bingo30", "pay": at_one_deadline if rule.is_by_shape else prizes, "within": 14, "rule": name}
        )
        for name, rule in RULES.items()
    ]
    questions = [(read_question(fields), formula) for fields, formula in singles]
    return [
        *(Case(read_played_hall(fields)) for fields in halls),
        *(Case(hall, pay_questions(hall)) for hall in tables),
    ] + [Case(q.hall, [q], formula) for q, formula in questions]


def _every_quantity(hall: Hall) -> list[Question]:
    """Each quantity that says something of this hall, asked at the median call, or at the end of keno's draw."""
    if hall.against:
        finite = hall.cards < math.inf
        return [
            Question(hall, name)
            for name, each in QUANTITIES.items()
            if each.subject is Subject.RACE and (finite or not each.counts_cards)
        ]
    middle = hall.final_call if hall.stops_early else int(answer(Question(hall, "median")))
    typical: dict[str, Any] = {"k": 1, "level": "90%", "from_call": max(1, middle - 2)}
    wanted = {
        Subject.LENGTH: True,
        Subject.WINNERS: 1 < hall.cards < math.inf and not hall.known and hall.place == 1,
        Subject.PLAYER: 0 < hall.players_cards < hall.cards < math.inf and hall.place == 1,
        Subject.GAME: hall == Hall(hall.game, hall.pattern),
        Subject.CARD: hall.cards == 1 and hall.is_plain,
        Subject.PLAYING_ON: 1 < hall.cards < math.inf
        and not (hall.start or hall.known or hall.strips)
        and hall.place == 1
        and not hall.ending.quotas,
    }
    questions = [
        ask(
            hall,
            name,
            middle if each.needs_call else None,
            **{word: typical[word] for word in each.needs if word in typical},
        )
        for name, each in QUANTITIES.items()
        if wanted.get(each.subject) and (each.needs_call or not hall.stops_early)
    ]
    if wanted[Subject.CARD]:
        likely = max(hall.pattern.fewest, round(hall.game.numbered.bit_count() * middle / hall.game.balls))
        questions += [Question(hall, "marks", middle, likely, at_win=at_win) for at_win in (False, True)]
    questions += [Question(hall, "finished", middle, 1)] * wanted[Subject.PLAYING_ON]
    return questions + [Question(hall, "exactly", middle, 2, given_none=True)] * wanted[Subject.WINNERS]


def _laws(hall: Hall, endings: Endings) -> Iterator[tuple[str, list[Question]]]:
    """Whole distributions, each as the chances that make it up."""
    calls = all_calls(hall)
    yield "length", [Question(hall, quantity, call) for quantity in ("by", "on") for call in calls]
    if 1 < hall.cards < math.inf and not (hall.against or hall.known or hall.stops_early) and hall.place == 1:
        most = min(max(ending.winners for ending in endings) + 1, 16)
        yield "winners", [Question(hall, "exactly", k=k) for k in range(1, most + 1)]


def _closed_form(question: Question, in_doubles: InDoubles) -> tuple[Any, float]:
    """The derivation's number, if it is in reach, and the relative error that is allowed it."""
    with suppress(ImpossibleError, LimitError, ZeroDivisionError):
        argument = argue(question)
        numbers = Numbers(
            argument, 15, quickly=isinstance(argument, HallArgument) and argument.needs_counts, doubles=in_doubles
        )
        return numbers.result, max(numbers.slack, _PRECISE)
    return None, 0


def compare(case: Case, played: Played, alpha: float, exact: Exact | None = None) -> list[Comparison]:
    """Test a case's answers against played games, with at most `alpha` for the chance of any false alarm.

    A distribution is tested at every call, cumulative and not, by exact binomial intervals.
    """
    questions, games = case.questions or _every_quantity(case.hall), played.games
    has_length = any(question.meaning.subject not in (Subject.PAY, Subject.GAME) for question in questions)
    laws = [] if case.formula is not None or not has_length else list(_laws(case.hall, played.endings()))
    exact = exact or WorkPlan([*questions, *(point for _, points in laws for point in points)], budget=Budget()).value
    share, rows, in_doubles = alpha / (len(questions) + len(laws)), [], InDoubles()
    for question in questions:
        value = None
        with suppress(ImpossibleError):
            value = exact(question)
        if case.formula is None:
            closed, slack = _closed_form(question, in_doubles)
        else:
            closed, slack = formulas.evaluate(case.formula, 20), _PRECISE
        try:
            sample = played.estimate(question, share)
        except ImpossibleError:
            if len(questions) == 1:
                raise
            continue
        if value is not None or closed is not None:
            rows.append(Comparison(question, "", value, closed, sample, games, slack))
    for law, points in laws:
        level = share / len(points)
        tested = (Comparison(q, law, exact(q), None, played.estimate(q, level), games) for q in points)
        rows.append(max(tested, key=_strain))
    return rows


def _strain(row: Comparison) -> tuple[bool, float]:
    """Whether the exact value lies outside the interval, and how much of the interval's arm it uses."""
    value, low, high = row.sampled
    gap = _true(row) - value
    arm = high - value if gap > 0 else value - low
    return not row.ok, abs(gap) / arm if 0 < arm < math.inf else 0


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
            *[DRAWN_ON] * any(row.question.is_drawn_on and not row.law for row in self._rows),
            f"{count_of(len(self._rows), 'comparison')}, {failed or 'none'} failed (seed {self._seed}). "
            "The intervals are "
            f"set so that a correct program fails a whole run about once in {1 / FALSE_ALARMS:,.0f} seeds at most.",
        ]

    def _charts(self) -> list[Chart]:
        """A point outside ±1 has failed."""
        shares = [math.copysign(_strain(row)[1], row.sampled.value - _true(row)) for row in self._rows]
        bars = Series("", range(1, len(shares) + 1), shares, "bars")
        return [Chart(self._title, "Comparison", "Sampled less true, as a share of what is allowed", [bars])]

    @staticmethod
    def _line(row: Comparison) -> list[str | Cell]:
        label = f"Law of the {row.law}, worst at {row.question.label}" if row.law else row.question.sentence
        closed: str | Cell = ""
        if isinstance(row.closed, int | Fraction):
            closed = decimal(Value.of(row.closed))
        elif row.closed is not None:
            closed = Cell(mpmath.nstr(row.closed, 6, strip_zeros=False, min_fixed=-5), float(row.closed))
        sampled = sampled_cells(row.sampled, row.question.meaning.is_chance)
        return [label, "" if row.exact is None else decimal(row.exact), closed, *sampled, "ok" if row.ok else "FAILED"]


class _Playing(AnyQuestionWords[One], total=False):
    games: int | None
    seed: int | None
    workers: int | None
    scheduler: str | Executor | None
    progress: bool


@overload
def verify(*, observed: None = ..., **words: Unpack[_Playing]) -> Verification: ...
@overload
def verify(*, observed: Path | Iterable[Any], **words: Unpack[_Playing]) -> ObservedGames: ...
@takes_keywords
def verify(
    *,
    observed: Path | Iterable[Any] | None = None,
    games: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    scheduler: str | Executor | None = None,
    progress: bool = False,
    **words: Unpack[AnyQuestionWords[One]],
) -> Verification | ObservedGames:
    """Check one question, or with none every preset, quantity and closed form, against played games.

    The words are as in `simulate`. The result is true if every comparison agrees.

    With `observed`, the games are yours, and none is played: a file, a list of calls or of records, a histogram
    such as `{41: 230}`, or a data frame. The result is true if they fit the exact law.

    >>> bool(verify(game="bingo30", cards=5, by=8, games=10_000))
    True
    >>> bool(verify(observed=[15, 19, 12], cards=100)), bool(verify(observed=[35, 39, 32], cards=100))
    (True, False)
    """
    if observed is not None:
        for word, value in {"games": games, "seed": seed, "workers": workers, "scheduler": scheduler}.items():
            if value is not None:
                ignored(word, f"with {option('observed')}, as no game is played")
        return observed_games(observed, question_words(words))
    if fields := question_words(words):
        hall = read_played_hall(fields)
        usual = ("return", "hit") if hall.pays else ("first", "tie") if hall.against else ("mean", "sd")
        WorkPlan(asked(fields, hall, [hall.next_call], [1]) or [])  # a refusal comes before any game is played
        WorkPlan(ask(hall, name) if hall.against else Question(hall, name) for name in usual)
        cases = [Case(hall, asked(fields, hall, all_calls(hall), range(1, 6)))]
        note_idle_words(fields, cases[0].questions or [])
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
            played = Played(setup, count, start + index, crew, progress and len(cases) == 1)
            rows += compare(case, played, FALSE_ALARMS / len(cases))
            advance(1)
    return Verification(rows, start)
