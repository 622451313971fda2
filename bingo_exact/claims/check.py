"""`check`: finds the claims in what it is given, and has them judged."""

import os
import re
import warnings
from collections.abc import Collection, Iterable, Mapping
from itertools import count
from typing import Any, Unpack

from ..errors import BingoError, IgnoredWarning, ignored, option
from ..reading.dataframes import FRAME_NAME, as_csv, is_frame
from ..reading.documents import file_name, read_document
from ..reading.files import Path, decode, read_bytes
from ..reading.games import note_no_free
from ..reading.halls import hall_of
from ..reading.keywords import takes_keywords
from ..reading.patterns import is_cell_list
from ..reading.questions import note_idle_words, question_words
from ..reading.words import (
    AnyQuestionWords,
    Many,
    OneOrMore,
)
from .claim import MAX_MEGABYTES, Claim, Findings
from .find.lists import from_mappings, from_toml
from .judge.decision import decide
from .request import Request, read_request
from .verdicts import Verdicts

_NAMED = 3  # faults, when nothing can be judged
_NO_TABLE = "can be repeated only to name the columns of a table"


def _is_several(given: Any) -> bool:
    return isinstance(given, list | tuple) and not is_cell_list(given)


@takes_keywords
def check(
    claims: Path | Mapping[str, Any] | Iterable[Mapping[str, Any]] | None = None,
    *,
    claimed: str | float | None = None,
    formula: Any = None,
    source: str | None = None,
    samples: int | None = None,
    tolerance: float | str | None = None,
    decimal: str | None = None,
    complement: bool = False,
    key: str | None = None,
    means: Mapping[str, str] | OneOrMore[str] | None = None,
    column: Mapping[Any, OneOrMore[str]] | OneOrMore[str] | None = None,
    figure: Mapping[str, OneOrMore[str]] | OneOrMore[str] | None = None,
    all: bool = False,
    **words: Unpack[AnyQuestionWords[Many]],
) -> Verdicts:
    """Judge one `claimed` figure or `formula`, a file, a data frame or dictionaries of claims.

    With none of those, it judges the catalogue. A formula is plain text, LaTeX or a sympy expression, and its
    question has its letters, as in `on="D"`.

    Other keywords are defaults for what the claims leave out. A list of `pattern`, `cards` or `k`
    names a table's columns in order. `means` explains a file's own words, as in `{"Jackpot game": "full"}`, where
    an empty meaning says that they change nothing. `column` corrects single columns, as in `{3: "corners"}`,
    and `figure` single figures, as in `{"2.29%": "100 cards"}`. With `all`, doubtful verdicts are among the others,
    and the records have the open figures too. The result is true when no claim fails.

    >>> assert check(claimed="1 in 212,085", pattern="full", by=50)
    >>> check([{"claimed": "15.88", "cards": 100}], quantity="mean")[0].verdict
    'independent'
    >>> check(formula="24*C(51,D-25)/((D-24)*C(75,D-1))", pattern="full", on="D")[0].fails_at
    {'D': 24}
    """
    given = question_words(words)
    given |= {
        "source": source,
        "samples": samples,
        "tolerance": tolerance,
        "decimal": decimal,
        "complement": complement or None,
    }
    given = {
        name: v[0] if name not in ("called", "my_cards", "pay", "wild") and _is_several(v) and len(v) == 1 else v
        for name, v in given.items()
        if v is not None
    }
    named = {name: given.pop(name) for name in ("pattern", "cards", "k") if _is_several(given.get(name))}
    request, findings = read_request(given, named, key, means, column, figure), Findings()
    single = {key: value for key, value in {"claimed": claimed, "formula": formula}.items() if value is not None}
    if len(ways := ["a file of claims"] * (claims is not None) + list(map(option, single))) > 1:
        raise BingoError(f"give {ways[0]} or {ways[1]}, not both")
    if isinstance(claims, str | os.PathLike) or is_frame(claims):
        verdicts = _check_document(claims, request, all)
        for message in verdicts._findings.overruled.values():
            warnings.warn(message, IgnoredWarning, stacklevel=3)
        return verdicts
    _without_page(request)
    if claims is None and not single:
        if flag := next(iter(given), None):
            raise BingoError(f"{option(flag)} needs a claim: add {option('claimed', 'FIGURE')} or a file")
        from .catalogue import from_catalogue

        from_catalogue(findings)
        verdicts = _judged(findings, {}, "the catalogue of published figures", all)
        verdicts._summary = True
        return verdicts
    if claims is None:
        from_mappings([single], [""], given, findings)
        return _judged(findings, given, "", all)
    entries = [claims] if isinstance(claims, Mapping) else claims
    from_mappings(entries, (f"claim {number}" for number in count(1)), given, findings)
    return _judged(findings, given, "the list", all)


def _without_page(request: Request) -> None:
    request.refuse_repeats(_NO_TABLE)
    corrections = {"key": request.key, "means": request.means, "column": request.columns, "figure": request.figures}
    for word, value in corrections.items():
        if value:
            ignored(word, "without a table")


def _judged(
    findings: Findings, flags: Mapping[str, Any], name: str, with_unsure: bool, held_open: Collection[Claim] = ()
) -> Verdicts:
    """A page with nothing to judge gets the list of its figures. Stated claims that are all faulty are bad input."""
    outcome = decide(findings, flags, held_open)
    title = f"Claims in {os.path.basename(findings.drafted_from) or name}" if name else "One claim"
    verdicts = Verdicts(title, outcome, findings, with_unsure)
    if outcome.verdicts:
        questions = [verdict._question for verdict in outcome.verdicts]
        note_idle_words(flags, questions)
        for each in outcome.judged:
            if "mine" not in flags and "mine" in each.claim.wording.fields:
                note_idle_words({"mine": each.claim.wording.fields["mine"]}, [each.verdict._question])
        note_no_free(flags, max((each.hall.game for each in questions), key=lambda game: game.is_without_free))
    if findings.refusal and not outcome.verdicts:
        raise BingoError(findings.refusal)
    if outcome.verdicts or findings.confirmed or findings.drafted_from:
        return verdicts
    if findings.is_article and not any(each.suggestions for each in outcome.open):
        hall_of(flags)  # which refuses a bad flag, if that is why no question could be asked
    if any(each._claim.surroundings or each._claim.is_confirmed is False for each in outcome.open):
        return verdicts
    if faults := verdicts.unreadable:
        more = f" (and {len(faults) - _NAMED:,} more)" * (len(faults) > _NAMED)
        raise BingoError(". Also ".join(faults[:_NAMED]).replace("?. ", "? ") + more)
    raise BingoError(f"no claims found in {name}: it has no figures")


def _check_document(given: Any, request: Request, with_unsure: bool) -> Verdicts:
    if is_frame(given):
        return check_page(as_csv(given), FRAME_NAME, request, with_unsure)
    return check_file(given, request, with_unsure)


def check_file(path: Path, request: Request, with_unsure: bool = False) -> Verdicts:
    data, name = read_bytes(path, MAX_MEGABYTES), file_name(path)
    if name.lower().endswith(".toml") or re.search(rb"^\s*\[\[claims?\]\]", data[:20_000], re.M):
        _without_page(request)
        from_toml(decode(data, name), name, request.flags, findings := Findings(folder=os.path.dirname(path)))
        return _judged(findings, request.flags, name, with_unsure)
    return check_page(data, path, request, with_unsure)


def check_page(data: bytes, path: Path, request: Request, with_unsure: bool = False) -> Verdicts:
    """`path` only names the page, and says where any game file that it names may be."""
    from .find.corrections import confirm_figures
    from .find.page import from_document

    name, findings, held_open = file_name(path), Findings(folder=os.path.dirname(path)), set[Claim]()
    from_document(read_document(data, path), name, request, findings)
    if request.confirmed:  # they move their neighbours' suggestions, but what a reader has not confirmed stays open
        firm = {each._claim for each in decide(findings, request.flags).verdicts if each.verdict != "doubtful"}
        findings.confirmed = confirm_figures(request.confirmed, findings)
        held_open = {claim for claim in findings.claims if claim not in firm and not claim.is_confirmed}
    return _judged(findings, request.flags, name, with_unsure, held_open)
