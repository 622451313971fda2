"""Looks at verdicts a column at a time: for a cause that they share, and for signs that the column was misread."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from ..errors import quoted
from .causes.halls import beats_union_bound
from .causes.rereading import Failure, other_reading
from .causes.slips import causes, other_rule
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
    patterns = [_grouped(judged, column, lambda each: each.case.question.hall.pattern.text) for column in columns]
    mixed = [column for column, runs in zip(columns, patterns) if len(runs) > 1]
    runs = (run for run in chain(mixed, *patterns) if _is_unexplained([judged[index] for index in run]))
    for run in islice(runs, _MOST_REREAD):
        findings += _reread(judged, run)
    for each in judged:
        if each.verdict.verdict == "wrong" and not each.verdict.cause:
            question = each.case.question
            each.verdict.cause = other_rule(each.figure, question) or beats_union_bound(each.figure, question)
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
    return doubts | _mislabelled_chances(judged)


def _mislabelled_chances(judged: Sequence[Judged]) -> dict[tuple[str, Doubt], list[int]]:
    """A bare chance above 1 suggests that its whole column is in percent, or is the N of "1 in N"."""
    doubts = {}
    for column in _grouped(judged, range(len(judged)), lambda each: each.claim.column):
        if too_great := next((judged[index].claim for index in column if _is_above_one(judged[index])), None):
            advice = f"head its column % or '1 in', or add {means_flag('HEADER', '%')}"
            doubts[too_great.column, Doubt(too_great.place, f"{quoted(too_great.claimed)} is no chance; {advice}")] = (
                column
            )
    return doubts


def _is_above_one(each: Judged) -> bool:
    is_bare_chance = each.figure.form == "plain" and each.case.question.meaning.is_chance
    return is_bare_chance and each.figure.number > 1 and bool(each.claim.table)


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
