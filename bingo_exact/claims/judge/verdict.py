"""The verdict on one figure, or the questions that it may be answering."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ...arithmetic.value import Value
from ...model.game import Game
from ...model.pattern import spoken, with_article
from ...model.quantity import Subject, as_percentage
from ...model.question import Question
from ...output.numbers import count_of
from ...reading.games import MOST_LOTTO_DRAWS, load_game
from ...reading.names import canonical
from ..claim import Claim
from .counts import Surprise

VERDICTS = ("right", "truncated", "sampled", "independent", "wrong", "doubtful")
FAILING = ("independent", "wrong")
_WORDED = {
    "by": "{pattern} within {call} calls",
    "on": "{pattern} on call {call}, and not before",
    "hazard": "{pattern} on call {call}, given no win before",
    "mean": "the mean number of calls to {pattern}",
    "sd": "the standard deviation of the calls to {pattern}",
    "quantile": "the call by which {share} of games have {pattern}",
    "median": "the median number of calls to {pattern}",
}


@dataclass
class Suggestion:
    """A question that a figure may be answering."""

    question: str  # in plain words
    words: dict[str, Any]  # its flags
    value: Value
    true: str  # the value written as the claim is
    _figure_words: dict[str, Any] = field(repr=False)  # how the figure is then read, as keys of a claim


@dataclass
class OpenFigure:
    """A figure whose question is not sure, with up to three `suggestions`, the likeliest first."""

    claimed: str
    line: int | None
    suggestions: list[Suggestion]
    why: str  # what stands in the way, if it is more than the lack of plain words
    _claim: Claim = field(repr=False, compare=False)
    verdict: str = "open"


class FormulaFacts(NamedTuple):
    question: str  # in plain words, with its letters
    letters: dict[str, str]  # by the word that each stands for
    fails_at: dict[str, int] | None
    tested: int
    exhaustive: bool
    holds: str  # where it is right, in words
    coverage: str  # which values were tried, in a sentence
    widest_gap: str  # a second counterexample, if it is far worse than the first


@dataclass
class Verdict:
    """One claim, judged. It is true unless the claim fails.

    For a formula, `off_by` is its first counterexample, `value` the true value there, and `true` our own closed form.
    """

    claimed: str
    source: str | None
    verdict: str
    cause: str | None
    value: Value
    true: str  # the value written as the claim is
    off_by: str | None
    z: float | None
    basis: str  # "stated" if words or flags fix the question, or "identified" if the digits do
    line: int | None
    complement: bool  # the value is the chance that the thing does not happen
    _question: Question = field(repr=False)
    _claim: Claim = field(repr=False, compare=False)
    suggestions: list[Suggestion] = field(default_factory=list)  # if it is doubtful
    _formula: FormulaFacts | None = field(default=None, repr=False)
    _surprise: Surprise | None = field(default=None, repr=False)  # of a count of games
    _shared: bool = field(default=False, repr=False)  # its cause is reported once, for its column
    _doubt: str = field(default="", repr=False)  # why it is doubtful, and not wrong

    def __bool__(self) -> bool:
        return self.verdict not in FAILING

    @property
    def question(self) -> str:
        """The question that it was judged against, in plain words."""
        return self._formula.question if self._formula else in_words(self._question, self.complement)

    @property
    def fails_at(self) -> dict[str, int] | None:
        """For a formula: the first values of its letters at which it differs or has no value."""
        return self._formula.fails_at if self._formula else None

    @property
    def tested(self) -> int | None:
        """For a formula: at how many points it was compared."""
        return self._formula.tested if self._formula else None

    @property
    def exhaustive(self) -> bool | None:
        """For a formula: whether those were all that its letters can take."""
        return self._formula.exhaustive if self._formula else None

    @property
    def surprise(self) -> float | None:
        """For a count of games: the chance of one as far out, on its own side of the mean."""
        return self._surprise.chance if self._surprise else None

    @property
    def _why(self) -> str:
        """How far off the figure is, its cause, and any doubt."""
        cause = self.cause if self.verdict in ("wrong", "doubtful") and not self._shared else None
        z, doubt = None if self.z is None else f"z = {self.z:+.1f}", self._doubt and f"but {self._doubt}"
        return "; ".join(filter(None, [self.off_by, str(self._surprise or "") or z, cause, doubt]))


def _game(game: Game) -> str:
    return game.title.replace("-ball bingo", "-ball")


def _pattern(question: Question) -> str:
    pattern = question.hall.pattern
    if pattern.is_one_shape and "/" in pattern.text:
        return f"a given shape of {count_of(pattern.fewest, 'number')}"
    if " or " in pattern.text and pattern.text == question.hall.game.pattern:
        return "the usual win"
    return with_article(spoken(canonical(pattern.text) or pattern.text, pattern.game))


def _keno(question: Question) -> str | None:
    game, quotas = question.hall.game, question.hall.pattern.quotas
    if question.call != game.draws or question.hall.cards != 1 or question.at_win or question.hall.wild:
        return None
    if game.draws == game.columns <= MOST_LOTTO_DRAWS:
        game = load_game("lotto", spots=game.columns, deck=game.balls)
    if question.quantity == "marks":
        marks = game.marks_word.removesuffix("es" * (question.k == 1))
        return f"{game.title}: exactly {question.k} {marks}"
    if question.quantity == "by" and (quotas or question.hall.pattern.text.endswith(("marks", "full", "jackpot"))):
        fewest = question.hall.pattern.fewest
        return f"{game.title}: {f'all {fewest}' if fewest == game.columns else f'{fewest} or more'} {game.marks_word}"
    return None


def in_words(question: Question, is_complement: bool = False) -> str:
    """
    >>> from bingo_exact.reading.questions import read_question
    >>> in_words(read_question({"game": "uk90", "pattern": "full", "by": 45}))
    '90-ball, one ticket: a full house within 45 calls'
    """
    subject, _, event = _in_words(question).rpartition(": ")
    if not is_complement:
        return f"{subject}: {event}"
    if question.quantity == "by" and not question.hall.game.draws:
        return f"{subject}: still waiting for {_pattern(question)} after {question.call} calls"
    is_shared = (question.quantity, question.k, question.call) == ("exactly", 1, None)
    return f"{subject}: a shared prize" if is_shared else f"{subject}: anything but {event}"


def _in_words(question: Question) -> str:
    hall, game, sentence = question.hall, question.hall.game, question.sentence
    sentence = sentence[0].lower() + sentence[1:] if not sentence.startswith("I ") else sentence
    if hall.pays:
        return f"{_game(game)}, a pay table{hall.conditions}: {sentence}"
    if question.meaning.subject is Subject.GAME:
        return f"{_game(game)}: the number of {sentence}"
    if game.draws and (words := _keno(question)):
        return words
    count = "one" if hall.cards == 1 else f"{hall.cards:,}" if isinstance(hall.cards, int) else "infinitely many"
    shortcut = ", by the shortcut" * (hall.model != "dealt")
    cards = f"{count} {game.card_word}{'s' * (hall.cards != 1)}{' in strips' * hall.strips}"
    subject = f"{_game(game)}, {cards}{shortcut}{hall.conditions}"
    if hall.against:
        return f"{subject}, {hall.pattern.spoken} against {hall.against.spoken}: {sentence}"
    if question.quantity in _WORDED:
        return f"{subject}: " + _WORDED[question.quantity].format(
            pattern=_pattern(question), call=question.call, share=as_percentage(question.share)
        )
    if question.quantity == "marks" and not question.at_win:
        return f"{subject}: {sentence}"
    return f"{subject}, playing for {_pattern(question)}: {sentence}"
