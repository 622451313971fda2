"""`identify`: the questions that give a figure, or a series of them. It is `check`'s model, with no page."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Unpack

from ..errors import BingoError, LimitError, quoted
from ..output.blocks import Block, Cell, Record, Table, assumptions
from ..output.numbers import record
from ..output.report import Report
from ..reading.halls import read_hall
from ..reading.keywords import takes_keywords
from ..reading.questions import quantity_of, question_words
from ..reading.words import CardWords, Count, One, PatternWord
from ..typed import whole
from .claim import Claim, Distance, Reading, Surroundings
from .figures import as_printed, read_figure
from .infer.posterior import rank
from .judge.answers import Answers
from .judge.comparison import Judged, compare
from .wording.fields import Fields
from .wording.labels import Wording

MAX_FIGURES = 200
_MOST_LISTED = 10
_SURE, _LIKELY, _MOST_LUCK = 0.003, 0.05, 20
_LEAST_LUCK = 1e-9  # the model is not to be trusted further
_FAR_BEHIND = 100  # times the luck of the likeliest fit
_USUAL_WORDS = (
    *(("game", name) for name in ("keno", "us75", "uk90")),
    *(("pattern", name) for name in ("line", "full")),
    ("hint", "lottery"),
)
_OF_ONE_FIGURE = ("by", "on", "k", "level", "mine")  # the words that may differ along a series


class _Fit(NamedTuple):
    judged: list[Judged]  # one for each figure
    luck: float  # the odds against it


class Identified(Report):
    """The questions that give some figures, the likeliest first. It is true if there are any."""

    def __init__(self, figures: Sequence[str], fits: Sequence[_Fit]) -> None:
        self._title, self._fits = f"Questions that give {', '.join(map(quoted, figures[:5]))}", fits
        self._title += f" and {len(figures) - 5} more" * (len(figures) > 5)

    def __bool__(self) -> bool:
        return bool(self._fits)

    def records(self) -> list[Record]:
        return [
            record(each.verdict._question, each.verdict.value)
            | ({"complement": True} if each.verdict.complement else {})
            | {"claimed": each.claim.claimed, "question": each.verdict.question, "true": each.verdict.true}
            | {"luck": float(f"{fit.luck:.2g}")}
            for fit in self._fits
            for each in fit.judged
        ]

    def _blocks(self) -> list[Block]:
        if not self._fits:
            return ["None of the usual questions does. Naming its game, pattern or cards may find one that does."]
        rows = []
        for fit in self._fits:
            how = "sure" if fit.luck <= _SURE else "likely" if fit.luck <= _LIKELY else "could be luck"
            for order, each in enumerate(fit.judged):
                luck: list[str | Cell] = (
                    ["", ""] if order else [Cell(f"{fit.luck:.{1 if fit.luck < 9 else 2}g}", fit.luck), how]
                )
                rows.append([each.verdict.question, each.claim.claimed, each.verdict.true, *luck])
        return [
            Table(["Question", "Figure", "True", "Luck", "How sure"], rows),
            "Luck is the odds that a fit is only a coincidence, given all the questions that were tried.",
            *assumptions(each.verdict._question.hall for fit in self._fits for each in fit.judged),
        ]


def _series(figures: Sequence[str], fixed: Fields) -> list[Claim]:
    """The figures as a list with no words, on a page that mentions the usual games and patterns."""
    cues = dict.fromkeys(_USUAL_WORDS, Distance.EARLIER_IN_PARAGRAPH)
    wording, claims = Wording(fixed, fixed=frozenset(fixed), is_labelled=False), list[Claim]()
    for claimed in figures:
        around = Surroundings(cues, follows=claims[-1] if claims else None, link="list")
        claims.append(Claim("", claimed, wording, "the figures", surroundings=around))
    return claims


def _certified(readings: dict[Claim, Reading], answers: Answers) -> list[Judged] | None:
    """The verdicts, if every figure is the real game's answer, or every one is the shortcut's."""
    for model in ("dealt", "independent"):
        asked = {claim: each._replace(fields={"model": model} | each.fields) for claim, each in readings.items()}
        judged = [each for _, each in compare(asked, answers) if isinstance(each, Judged) and each.verdict]
        if len(judged) == len(readings):
            return judged
    return None


def _fits(figures: Sequence[str], flags: Fields) -> list[_Fit]:
    """The last figure's ranking rests on all of them. Each of its questions is then tried along the series."""
    answers, fits, claims = Answers(), list[_Fit](), _series(figures, flags)
    ranking = rank(claims, answers.guess, count=_MOST_LISTED).get(claims[-1])
    for last in ranking.readings if ranking else ():
        luck = max((1 - last.probability) / (last.probability + _LEAST_LUCK), _LEAST_LUCK)
        if luck > _MOST_LUCK or any(luck > _FAR_BEHIND * fit.luck for fit in fits):
            continue
        shared = {name: value for name, value in last.fields.items() if name not in _OF_ONE_FIGURE} | flags
        others = rank(_series(figures[:-1], shared), answers.guess, count=1)
        readings = {claim: each for claim, other in others.items() for each in other.readings} | {claims[-1]: last}
        if len(readings) == len(figures) and (judged := _certified(readings, answers)):
            fits.append(_Fit(judged, luck))
    return fits


@takes_keywords
def identify(
    *figures: str | float,
    pattern: PatternWord = None,
    cards: Count = None,
    model: str | None = None,
    quantity: str | None = None,
    by: int | None = None,
    on: int | None = None,
    k: int | None = None,
    **words: Unpack[CardWords[One]],
) -> Identified:
    """The questions that give a figure as it is printed, or several figures of one game. Keywords narrow the search.

    >>> identify("1 in 212,085").records()[0]["question"]
    '75-ball, one card: a full house within 50 calls'
    """
    flags: dict[str, Any] = question_words(locals(), words)
    listed = [as_printed(each) for given in figures for each in (given if isinstance(given, list | tuple) else [given])]
    if not listed:
        raise BingoError("give a figure to identify, such as '1 in 212,085'")
    if len(listed) > MAX_FIGURES:
        raise LimitError(f"at most {MAX_FIGURES} figures can be identified together; `check` takes a whole page")
    if "game" not in flags and flags.keys() & {"spots", "draws"}:
        flags["game"] = "keno"
    # A bad word is refused, and not just left unmatched. Without a game, the pattern may be any game's.
    read_hall(flags if "game" in flags else flags | {"pattern": None})
    quantity_of(flags)
    for word in flags.keys() & {"by", "on", "k"}:
        whole(flags[word], word, 0)
    for claimed in listed:
        if not read_figure(claimed).readings[0].is_distinctive:
            raise BingoError(f"{quoted(claimed)} has too few digits to identify anything")
    return Identified(listed, _fits(listed, flags))
