"""Reads the fields of claims into questions, and works out each true answer once."""

import math
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from ...errors import BingoError, as_given, chosen, ignored, quoted
from ...exact.plan import WorkPlan, answer
from ...model.hall import Hall
from ...model.quantity import QUANTITIES, Subject, is_about
from ...model.question import Question
from ...reading.games import DRAW_GAMES, beside, preset_name
from ...reading.halls import HALL_FIELDS, hall_of
from ...reading.keno import drawn_to_the_end
from ...reading.questions import CALL_FIELDS, quantity_of, quantity_or_usual, read_question
from ...typed import truth, whole
from ..figures import Figure, as_printed, read_figure
from ..wording.fields import Fields
from .causes.slips import Slips
from .fit import Target
from .marks import read_mark

MAX_SECONDS = 20  # of the engine's priced work on questions that are only guessed, for one file
_SECONDS_IF_CERTAIN, _SECONDS_FOR_ANY = 8, 0.3  # on one of them


def check_complement(question: Question, is_complement: bool) -> None:
    if is_complement and not question.meaning.is_chance:
        quantity = chosen("quantity", question.quantity)
        raise BingoError(f"{as_given('complement')} needs a chance, and the quantity {quantity} is none")


class Answer:
    """One question, and everything that its claims are compared with."""

    def __init__(self, question: Question, is_complement: bool, known: dict[Question, Target]) -> None:
        """With `is_complement` it is the chance that the thing does not happen. `known` is shared by all slips."""
        check_complement(question, is_complement)
        self.plan = WorkPlan([question])  # which refuses a question that is past a limit
        self.seconds = self.plan.seconds
        self.question, self.is_complement, self._known = question, is_complement, known

    @cached_property
    def true(self) -> Target:
        value = self.plan.value(self.question)
        return Target(1 - value if self.is_complement else value)

    @cached_property
    def slips(self) -> Slips:
        return Slips(self.question, self.true, self._known, self.is_complement)

    @cached_property
    def shortcut(self) -> Target | None:
        if self.question.hall.banded:
            with suppress(BingoError):
                value = answer(self.question.shortcut())
                return Target(1 - value if self.is_complement else value)
        return None


class Settings(NamedTuple):
    """What a claim's fields say: its question, and how to compare its figure."""

    answer: Answer
    source: str | None
    samples: int | None
    tolerance: Figure | None
    mark: str | None


def _with_the_draws_quantity(fields: Fields) -> Fields:
    """In keno and lotto a bare `k` counts a lone ticket's catches, and with no quantity the ticket is to win."""
    game = preset_name(fields.get("game"))
    if game not in DRAW_GAMES or fields.get("quantity") is not None:
        return fields
    implied, usual = quantity_of(fields), quantity_or_usual(fields, usual="by")
    is_for_a_win = implied is None and (game == "lotto" or fields.get("pattern") is not None)
    return fields | {"quantity": usual} if is_for_a_win or usual == "marks" else fields


def _in_the_engines_words(fields: Fields) -> Fields:
    """Keno's `at least k catches` is a pattern of k marks, made within the draw."""
    if fields.get("quantity") != "marks" or ("by" in fields and "call" in fields):
        return fields
    fields = {"by" if name == "call" and "on" not in fields else name: value for name, value in fields.items()}
    if not fields.pop("at_least", False):
        return fields
    calls = fields.get("by") or hall_of(fields).game.draws
    return fields | {"pattern": f"{fields.get('k')} marks", "k": None, "quantity": "by", "by": calls}


class Answers:
    """A cache of the halls, questions and answers of one file."""

    def __init__(self, folder: str = "") -> None:
        self._folder = folder
        self._halls: dict[str, Hall] = {}
        self._answers: dict[tuple[Question, bool], Answer] = {}
        self._known: dict[Question, Target] = {}
        self._settings: dict[str, Settings | BingoError] = {}
        self._guessed: dict[tuple[Hall, Subject], float] = {}  # seconds; a hall's questions share most of their work
        self.has_run_out = False

    def settings(self, fields: Fields) -> Settings:
        """Raises a `BingoError` if the fields ask no question."""
        if (settings := self._settings.get(key := repr(fields))) is None:
            try:
                settings = self._read(fields)
            except BingoError as error:
                settings = error
            self._settings[key] = settings
        if isinstance(settings, BingoError):
            raise BingoError(settings)
        return settings

    def can_afford(self, fields: Fields, probability: float) -> bool:
        """Whether a question that is only a guess is worth its time, and some is left. Raises as `settings` does."""
        wanted = self.settings(fields).answer
        work = wanted.question.hall, wanted.question.meaning.subject
        more = wanted.seconds - self._guessed.get(work, 0)
        if more > max(_SECONDS_IF_CERTAIN * probability, _SECONDS_FOR_ANY):
            return False
        if more > 0 and sum(self._guessed.values()) + more > MAX_SECONDS:
            self.has_run_out = True
            return False
        self._guessed[work] = max(wanted.seconds, self._guessed.get(work, 0))
        return True

    def guess(self, fields: Fields, probability: float) -> float | None:
        """The answer as a float: NaN if there is none, and None if there is no time for it."""
        try:
            return float(self.settings(fields).answer.true.value) if self.can_afford(fields, probability) else None
        except BingoError:
            return math.nan

    def hall(self, fields: Fields) -> Hall:
        get, race = fields.get, is_about(Subject.RACE, quantity_of(fields))
        if (hall := self._halls.get(key := repr([race, *map(get, HALL_FIELDS)]))) is None:
            hall = self._halls[key] = hall_of(
                fields | {name: beside(self._folder, get(name)) for name in ("game", "my_cards")}, race
            )
        return hall

    def question(self, fields: Fields) -> Question:
        fields = _in_the_engines_words(_with_the_draws_quantity(fields))
        hall, meaning = self.hall(fields), QUANTITIES.get(quantity_of(fields) or "")
        is_played_out = meaning and not meaning.needs_call and meaning.subject is not Subject.GAME
        if is_played_out and all(fields.get(word) is None for word in CALL_FIELDS):
            as_stated, hall = hall, drawn_to_the_end(hall)
            if hall is not as_stated and fields.get("draws") is not None:
                ignored("draws", "for a claim that needs drawing to go on until somebody wins")
        return read_question(fields, hall)

    def _read(self, fields: Fields) -> Settings:
        get = fields.get
        if (asked := (self.question(fields), truth(get("complement"), "complement"))) not in self._answers:
            self._answers[asked] = Answer(*asked, self._known)
        tolerance = None if get("tolerance") is None else read_figure(as_printed(get("tolerance"))).readings[0]
        if tolerance and (tolerance.number < 0 or tolerance.form not in ("plain", "percent") or tolerance.relation):
            raise BingoError(f"tolerance must be a number that is not negative, not {quoted(get('tolerance'))}")
        samples = None if get("samples") is None else whole(get("samples"), "samples", 1)
        source = None if get("source") is None else str(get("source"))
        return Settings(self._answers[asked], source, samples, tolerance, read_mark(get("decimal")))
