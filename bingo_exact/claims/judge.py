"""From claims to verdicts."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from ..errors import BingoError
from ..exact.methods import afford
from ..exact.quantities import answer
from ..exact.sizes import together
from ..model.quantity import Kind
from .causes.halls import confusion, rounded_intermediate
from .court import Court, Terms
from .diagnosis import Judged, diagnose, withheld
from .figures import Figure, Printed, read_figure
from .fit import Target, suited
from .marks import Evidence, possible
from .sources import Claim, Reading, with_count
from .verdicts import Verdict, Verdicts

_NAMED = 3  # faults, when nothing can be judged
_SHORTCUT = "the independence shortcut 1-(1-p)^n"


class _Read(NamedTuple):
    claim: Claim
    printed: Printed
    terms: Terms


def _fit(figure: Figure, terms: Terms) -> str | None:
    true = terms.case.true
    if (tolerance := terms.tolerance) and not figure.relation:
        scale = Decimal("0.01") if (tolerance.form, figure.form) == ("percent", "plain") else Decimal(1)
        if true.within(figure, tolerance.number * (figure.other if figure.form == "fraction" else scale)):
            return "right"
    return true.fit(figure)


def _samples(figure: Figure, terms: Terms) -> int | None:
    """The games that were simulated, which a figure such as `5556 of 10000` gives by itself."""
    is_counted = figure.form == "of" and terms.case.question.meaning.kind is not Kind.RATIO and figure.other < 10**18
    return None if figure.relation else terms.samples or (max(1, int(figure.other)) if is_counted else None)


def _confused(figure: Figure, terms: Terms) -> str | None:
    """The slip, if the figure is just what a neighbouring quantity gives."""
    if figure.relation or not (confused := confusion(terms.case.question)):
        return None
    other, name = confused
    if samples := _samples(figure, terms):
        from .noise import sampling_fit

        return name if sampling_fit(figure, other, samples)[0] else None
    return name if Target(answer(other)).fit(figure) == "right" else None


def _judge(claim: Claim, figure: Figure, terms: Terms) -> Verdict:
    case, cause, z = terms.case, None, None
    true, question = case.true, case.question
    verdict = _fit(figure, terms)
    if not verdict and (samples := _samples(figure, terms)):
        from .noise import sampling_fit

        is_plausible, z = sampling_fit(figure, question, samples)
        verdict = "sampled" if is_plausible else None
    if not verdict and case.shortcut and not figure.relation and case.shortcut.fit(figure):
        verdict, cause = "independent", _SHORTCUT
    if not verdict and (p := rounded_intermediate(figure, question, true)):
        verdict, cause = "independent" if case.shortcut else None, f"{_SHORTCUT}, with p rounded to {p:f} on the way"
    if verdict in (None, "truncated") and not cause and (cause := _confused(figure, terms)):
        verdict = None
    return Verdict(
        claim.claimed,
        terms.source,
        verdict or "wrong",
        cause,
        true.value,
        true.shown(figure.form, figure.other, figure.unit.adjusted(), figure.mark),
        true.gap(figure) if verdict in (None, "independent") else None,
        round(z, 2) if z is not None and abs(z) < 1e300 else None,
        question,
        claim,
    )


def _set_aside(claim: Claim, reason: object, reading: Reading) -> None:
    if claim.sentence:
        reading.unchecked.append(f"{claim.place}: {claim.sentence} ({reason})")
    else:
        reading.faults.append(f"{claim.place}: {reason}".removeprefix(": "))


def _read(reading: Reading) -> Iterator[_Read]:
    court = Court(reading.folder)
    for claim in reading.claims:
        try:
            printed, terms = read_figure(claim.claimed, claim.form), court.terms(claim.fields)
        except BingoError as error:
            _set_aside(claim, error, reading)
        else:
            yield _Read(claim, possible(printed, terms.case.question), terms)


def _judge_each(read: Sequence[_Read], reading: Reading) -> Iterator[Judged]:
    columns: dict[str, list[Printed]] = defaultdict(list)
    for each in read:
        columns[each.claim.column].append(each.printed)
    evidence = {name: Evidence(column) for name, column in columns.items()}
    for claim, printed, terms in read:
        column, question = evidence[claim.column], terms.case.question
        try:
            figure = column.settle(printed, claim.claimed, terms.mark)
            figure = suited(column.sharpened(figure, question, is_alone=not claim.table), question)
            yield Judged(claim, figure, terms.case, _judge(claim, figure, terms))
        except BingoError as error:
            _set_aside(claim, error, reading)


def judge_all(reading: Reading, title: str) -> Verdicts:
    read = list(_read(reading))
    questions = {each.terms.case.question for each in read}
    with together(question.hall for question in questions):
        afford(questions)  # each is within the limit for one hall already
        judged = list(_judge_each(read, reading))
        findings = diagnose(judged)
    doubted, stopped = withheld(judged), Counter[str]()
    for index, doubt in doubted.items():
        if (claim := judged[index].claim).sentence:
            _set_aside(claim, doubt, reading)
        else:
            stopped[doubt] += 1
    faults = reading.faults + [with_count(doubt, count) for doubt, count in stopped.items()]
    verdicts = [each.verdict for index, each in enumerate(judged) if index not in doubted]
    if not verdicts:
        raise BingoError(_nothing_judged(faults, reading.unchecked, title))
    sentences = [finding.sentence for finding in findings if finding.about not in doubted]
    notes = [*(f"{message}." for message in reading.overruled.values()), *reading.notes]
    heading = f"Claims in {title}" if title else "One claim"
    return Verdicts(heading, verdicts, notes, sentences, faults, reading.unchecked)


def _nothing_judged(faults: Sequence[str], unchecked: Sequence[str], title: str) -> str:
    if faults:
        return ". Also ".join(faults[:_NAMED]) + f" (and {len(faults) - _NAMED:,} more)" * (len(faults) > _NAMED)
    if unchecked:
        return f"no claims found in {title}; this is the first of {len(unchecked):,} not checked: {unchecked[0][:400]}"
    return f"no claims found in {title}: it needs a `claimed` column, or a key column and figures"
