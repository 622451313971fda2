"""Looks at verdicts a column at a time: for a cause that they share, and for signs that the column was misread."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import NamedTuple

from ..errors import quoted
from .causes.halls import beats_union_bound
from .causes.rereading import Failure, other_reading
from .causes.slips import causes
from .court import Case
from .figures import Figure
from .sources import Claim, Doubt
from .verdicts import Verdict
from .wording.vocabulary import means_flag

_MOST_REREAD = 30  # columns


class Judged(NamedTuple):
    claim: Claim
    figure: Figure
    case: Case
    verdict: Verdict


class Finding(NamedTuple):
    sentence: str
    about: int  # the first of the claims that it is about


def _grouped(judged: Sequence[Judged], indices: Sequence[int], key: Callable[[Judged], Hashable]) -> list[list[int]]:
    groups = defaultdict(list)
    for index in indices:
        groups[key(judged[index])].append(index)
    return list(groups.values())


def _which(first: Judged) -> str:
    source = first.verdict.source
    if source and not first.claim.table:
        return f"from {source}"
    return f"of the column that starts {quoted(first.claim.claimed)}" + f", from {source}" * bool(source)


def _name_slips(judged: Sequence[Judged], column: list[int]) -> Iterator[Finding]:
    wrong = [
        judged[index]
        for index in column
        if judged[index].verdict.verdict == "wrong" and not judged[index].verdict.cause
    ]
    named, shared = causes([each.case.slips.fitting(each.figure) for each in wrong], len(column) - len(wrong))
    for each, cause in zip(wrong, named):
        each.verdict.cause, each.verdict._shared = cause, bool(shared)
    if shared:
        yield Finding(
            f"One slip explains the {len(wrong):,} wrong figures {_which(judged[column[0]])}: {shared}.", column[0]
        )


def _is_unexplained(run: Sequence[Judged]) -> bool:
    """Whether every figure that tells anything is wrong, with no slip that they share."""
    wrong = [each.verdict for each in run if each.verdict.verdict == "wrong"]
    is_explained = any(verdict._shared for verdict in wrong) or (len(wrong) == 1 and wrong[0].cause)
    return bool(wrong) and not is_explained and not any(_confirms(each) for each in run)


def _reread(judged: Sequence[Judged], run: list[int]) -> Iterator[Finding]:
    claims = [judged[index] for index in run]
    if flag := other_reading(
        [Failure(each.figure, each.claim.fields, each.case.question, each.case.true) for each in claims]
    ):
        for each in claims:
            if not each.verdict:
                each.verdict.cause, each.verdict._shared = f"it would be right with {flag}", len(run) > 1
        if len(run) > 1:
            yield Finding(f"The {len(run):,} figures {_which(claims[0])} would all be right with {flag}.", run[0])


def diagnose(judged: Sequence[Judged]) -> list[Finding]:
    """Gives each wrong verdict its cause, and returns what is true of whole columns."""
    columns = _grouped(judged, range(len(judged)), lambda each: (each.claim.column, each.verdict.source))
    findings = [finding for column in columns for finding in _name_slips(judged, column)]
    runs = (
        run for column in columns for run in _grouped(judged, column, lambda each: each.case.question.hall.pattern.text)
    )
    for run in [run for run in runs if _is_unexplained([judged[index] for index in run])][:_MOST_REREAD]:
        findings += _reread(judged, run)
    for each in judged:
        if each.verdict.verdict == "wrong" and not each.verdict.cause:
            each.verdict.cause = beats_union_bound(each.figure, each.case.question)
    return findings


def _confirms(each: Judged) -> bool:
    """Whether a verdict shows that the question was read rightly. A 0.000 or a 1.000 suits too many questions."""
    digits = "".join(map(str, each.figure.number.as_tuple().digits))
    is_telling = len(digits) > 1 and digits.rstrip("0") not in ("", "1") and not each.figure.relation
    return is_telling and each.verdict.verdict != "wrong"


def _doubts(judged: Sequence[Judged]) -> dict[tuple[str, Doubt], list[int]]:
    """The claims that each doubt hangs over, a table at a time."""
    doubts = defaultdict(list)
    for index, each in enumerate(judged):
        for doubt in each.claim.doubts:
            doubts[each.claim.table or each.claim.column, doubt].append(index)
    too_great = (each.claim for each in judged if each.figure.number > 1 and _is_bare_chance(each))
    for claim in {claim.column: claim for claim in reversed(list(too_great)) if claim.table}.values():
        advice = f"head its column % or '1 in', or add {means_flag('HEADER', '%')}"
        column = [index for index, each in enumerate(judged) if each.claim.column == claim.column]
        doubts[claim.column, Doubt(claim.place, f"{quoted(claim.claimed)} is no chance; {advice}")] = column
    return doubts


def _is_bare_chance(each: Judged) -> bool:
    return each.figure.form == "plain" and each.case.question.meaning.is_chance


def withheld(judged: Sequence[Judged]) -> dict[int, str]:
    """The verdicts that are not safe to give, each with the doubt about its question.

    A doubt is dispelled if nothing under it is wrong, or if at least a third of those figures bear the reading out.
    """
    unsafe: dict[int, str] = {}
    for (_, doubt), indices in _doubts(judged).items():
        claims = [judged[index] for index in indices]
        borne_out = sum(map(_confirms, claims))
        failed = [each.verdict for each in claims if each.verdict.verdict == "wrong"]
        if len(failed) > 2 * borne_out:
            hint = next((f". As it stands it is wrong: {each.cause}" for each in failed if each._shared), "")
            place = doubt.place or claims[0].claim.place
            for index in indices:
                unsafe.setdefault(index, f"{place}: {doubt.reason}{hint}")
    return unsafe
