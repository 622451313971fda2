"""The likeliest questions of a figure that has no firm verdict, with their true answers."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from ...errors import BingoError
from ...model.question import Question
from ...reading.paytables import Written
from ..claim import FORM_NAMES, Claim, Reading
from ..figures import Figure, read_figure
from ..wording.fields import Fields
from .answers import Answers, Settings
from .comparison import claimed_figure
from .fit import suited
from .verdict import Suggestion, in_words

MOST_SUGGESTED = 3
_MARKS = {".": "point", ",": "comma"}


def question_words(reading: Reading, settings: Settings) -> Fields:
    return words_of(settings.answer.question, reading.fields, settings.answer.is_complement)


def words_of(question: Question, given: Fields, is_complement: bool) -> Fields:
    """The flags that ask a question, which was read from the `given` fields."""
    idle = [] if question.has_pattern else ["pattern", "cards"]
    if question.hall.game.draws:
        idle += ["by"] * (question.call == question.hall.game.draws) + ["cards"] * (question.hall.cards == 1)
    words = {name: value for name, value in question.words.items() if name not in idle}
    words |= {name: given[name] for name in ("game", "names") if isinstance(given.get(name), Mapping | list)}
    if isinstance(table := given.get("pay"), Written):
        words["pay"] = [prize for _, prize in table.prizes]
    return words | ({"complement": True} if is_complement else {})


def figure_words(claim: Claim, reading: Reading, figure: Figure) -> Fields:
    """The further keys with which a claims file takes the claim to be this figure."""
    words = {name: reading.fields.get(name) for name in ("samples", "tolerance", "source")}
    claimed = read_figure(claim.claimed)
    if len(claimed.readings) > 1 and figure.mark != claimed.usual_mark:
        words["decimal"] = _MARKS[figure.mark]
    if figure.form == reading.form and figure.form not in ("plain", claimed.readings[0].form):
        words["form"] = FORM_NAMES[figure.form]
    return {name: value for name, value in words.items() if value is not None}


def _suggestion(claim: Claim, reading: Reading, answers: Answers) -> Suggestion:
    settings = answers.settings(reading.fields)
    wanted, figures = settings.answer, claimed_figure(claim, reading, settings).readings
    figure = suited(next((each for each in figures if each.mark == reading.mark), figures[0]), wanted.question)
    return Suggestion(
        in_words(wanted.question, wanted.is_complement),
        question_words(reading, settings),
        wanted.true.value,
        wanted.true.shown(figure.form, figure.other, figure.unit.adjusted(), figure.mark),
        figure_words(claim, reading, figure),
    )


def suggest(claim: Claim, readings: Iterable[Reading], answers: Answers) -> list[Suggestion]:
    """Up to three, no two of which are one question."""
    found: dict[str, Suggestion] = {}
    for reading in readings:
        with suppress(BingoError):
            if len(found) < MOST_SUGGESTED and answers.can_afford(reading.fields, reading.probability if found else 1):
                suggestion = _suggestion(claim, reading, answers)
                found.setdefault(suggestion.question, suggestion)
    return list(found.values())
