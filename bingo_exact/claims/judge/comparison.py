"""One figure against one question."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import NamedTuple

from ...errors import BingoError, option, quoted
from ...exact.plan import WorkPlan, answer
from ...model.quantity import Kind
from ..claim import Claim, Reading
from ..figures import ClaimedFigure, Figure, read_figure
from .answers import Answers, Settings
from .causes.halls import confusion, rounded_intermediate
from .counts import surprise_of
from .fit import Target, suited
from .marks import Evidence, possible
from .verdict import Verdict

SHORTCUT = "the independence shortcut 1-(1-p)^n"


class Judged(NamedTuple):
    claim: Claim
    reading: Reading
    settings: Settings
    figure: Figure
    verdict: Verdict

    @property
    def fits(self) -> bool:
        """Whether the figure is this question's answer, by the real game or by the shortcut."""
        return self.verdict.verdict != "wrong"


def _may_be_loose(claim: Claim) -> bool:
    """Whether it may be written as in prose, with zeros that only hold places and `1:43` for either kind of odds."""
    return claim.is_prose or (claim.surroundings is not None and not claim.wording.is_complete)


def claimed_figure(claim: Claim, reading: Reading, settings: Settings) -> ClaimedFigure:
    """The figure in the form that a reading gives it. Raises a `BingoError` if it cannot be read."""
    claimed = read_figure(claim.claimed, reading.form)
    if reading.form == "of" and not claimed.style:
        if not settings.samples:
            raise BingoError(f"{quoted(claim.claimed)} is a count of games; say of how many, with {option('samples')}")
        claimed = read_figure(f"{claim.claimed} of {settings.samples}")
    # 1:43 is written for odds, and for one chance in 43. So is 7/2, by bookmakers, for odds against.
    is_loosely_written = claimed.style in (":", "/") or claimed.readings[0].form == "for"
    if is_loosely_written and reading.form in ("in", "to") and _may_be_loose(claim):
        claimed = claimed._replace(readings=tuple(each._replace(form=reading.form) for each in claimed.readings))
    return possible(claimed, settings.answer.question)


def _reach(tolerance: Figure, figure: Figure, is_chance: bool) -> Decimal:
    """A percentage counts points of a chance, and is a share of any other number, such as a mean or the N of 1 in N."""
    if tolerance.form == figure.form:
        return tolerance.number
    amount = tolerance.number / 100 if tolerance.form == "percent" else tolerance.number
    if tolerance.form == "percent" and not (is_chance and figure.form in ("plain", "fraction")):
        return amount * figure.number.copy_abs()
    return amount * figure.other if figure.form == "fraction" else amount


def _fit(figure: Figure, settings: Settings) -> str | None:
    true, kind = settings.answer.true, settings.answer.question.meaning.kind
    if settings.tolerance and not figure.relation:
        is_chance = kind in (Kind.CHANCE, Kind.DIFFERENCE, Kind.BETS)
        if true.within(figure, _reach(settings.tolerance, figure, is_chance)):
            return "right"
    return true.fit(figure)


def _samples(figure: Figure, settings: Settings) -> int | None:
    """The games that were simulated, which a figure such as `5556 of 10000` gives by itself."""
    is_counted = (
        figure.form == "of" and settings.answer.question.meaning.kind is not Kind.RATIO and figure.other < 10**18
    )
    return None if figure.relation else settings.samples or (max(1, int(figure.other)) if is_counted else None)


def _confused(figure: Figure, settings: Settings) -> str | None:
    """The slip, if the figure is just what a neighbouring quantity gives."""
    if figure.relation or not (confused := confusion(settings.answer.question)):
        return None
    other, name = confused
    if samples := _samples(figure, settings):
        from .noise import sampling_fit

        return name if sampling_fit(figure, other, samples)[0] else None
    return name if Target(answer(other)).fit(figure) == "right" else None


def _verdict(claim: Claim, reading: Reading, settings: Settings, figure: Figure) -> Verdict:
    wanted, cause, z = settings.answer, None, None
    true, question = wanted.true, wanted.question
    verdict, surprise = _fit(figure, settings), surprise_of(figure, question, true)
    if surprise and (verdict == "truncated" or (not surprise.hits and true.value)):  # a count is never rounded down
        verdict = None
    if not verdict and (samples := _samples(figure, settings)):
        from .noise import sampling_fit

        is_plausible, z = sampling_fit(figure, question, surprise.games if surprise else samples, wanted.is_complement)
        is_plausible = surprise.is_plausible if surprise else is_plausible
        verdict = "sampled" if is_plausible else None
    if not verdict and wanted.shortcut and not figure.relation and wanted.shortcut.fit(figure):
        verdict, cause = "independent", SHORTCUT
    if not verdict and not wanted.is_complement and (p := rounded_intermediate(figure, question, true)):
        verdict = "independent" if wanted.shortcut else None
        cause = f"{SHORTCUT}, with p rounded to {p:f} on the way"
    if (
        verdict in (None, "truncated")
        and not (cause or wanted.is_complement)
        and (cause := _confused(figure, settings))
    ):
        verdict = None
    return Verdict(
        claim.claimed,
        settings.source,
        verdict or "wrong",
        cause,
        true.value,
        true.shown(figure.form, figure.other, figure.unit.adjusted(), figure.mark),
        true.gap(figure) if verdict in (None, "independent") else None,
        round(z, 2) if z is not None and abs(z) < 1e300 else None,
        "stated" if reading.is_stated else "identified",
        claim.line,
        wanted.is_complement,
        question,
        claim,
        _surprise=surprise,
    )


def _compared(claim: Claim, reading: Reading, settings: Settings, claimed: ClaimedFigure, column: Evidence) -> Judged:
    question = settings.answer.question
    figure = column.settle(claimed, claim.claimed, settings.mark or reading.mark)
    figure = suited(column.sharpened(figure, question, is_alone=claim.column in ("", "claimed")), question)
    verdict = _verdict(claim, reading, settings, figure)
    may_be_rounded = _may_be_loose(claim) and figure.rounded() != figure
    if verdict.verdict == "wrong" and may_be_rounded:
        rounded = _verdict(claim, reading, settings, figure.rounded())
        if rounded.verdict != "wrong":
            return Judged(claim, reading, settings, figure.rounded(), rounded)
    return Judged(claim, reading, settings, figure, verdict)


def compare(readings: Mapping[Claim, Reading], answers: Answers) -> Iterator[tuple[Claim, Judged | BingoError]]:
    """Each claim with its verdict, or with why its figure cannot be read or its question cannot be asked."""
    ready: dict[Claim, tuple[Settings, ClaimedFigure]] = {}
    columns: dict[str, list[ClaimedFigure]] = defaultdict(list)
    for claim, reading in readings.items():
        try:
            read_figure(claim.claimed, reading.form)  # a fault of the figure is named before any of its question
            settings = answers.settings(reading.fields)
            ready[claim] = settings, claimed_figure(claim, reading, settings)
            columns[claim.column].append(ready[claim][1])
        except BingoError as error:
            yield claim, error
    unanswered = {settings.answer: None for settings, _ in ready.values() if "true" not in vars(settings.answer)}
    plan = WorkPlan(each.question for each in unanswered)  # each is within the limit for one hall already
    for each in unanswered:
        each.plan = plan
    evidence = {name: Evidence(column) for name, column in columns.items()}
    for claim, (settings, claimed) in ready.items():
        try:
            yield claim, _compared(claim, readings[claim], settings, claimed, evidence[claim.column])
        except BingoError as error:
            yield claim, error
