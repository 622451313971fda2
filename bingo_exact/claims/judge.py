"""`check`: from claims to verdicts."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from decimal import Decimal
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple

from ..errors import BingoError, ignored, option, quoted
from ..exact.methods import afford
from ..exact.quantities import answer
from ..model.hall import Hall
from ..model.quantity import Kind, Subject, is_about
from ..model.question import Question
from ..reading.files import Path, decode, read_bytes
from ..reading.games import beside
from ..reading.patterns import is_cell_list
from ..reading.paysheets import pay_sheet
from ..reading.questions import HALL_FIELDS, quantity_of, question_words, read_hall, read_question
from ..reading.sheets import read_sheets
from ..reading.words import Called, Count, GameWord, Level, Money, MyCards, Names, OneOrMore, PatternWord, PayWord
from ..typed import choice, suggests_keywords, whole
from .figures import Figure, Printed, read_figure
from .fit import Target, suited
from .headers import KEYS
from .marks import Evidence, possible, read_mark
from .paytables import from_pay_table
from .slips import Slips, causes
from .sources import MAX_MEGABYTES, Claim, Reading, as_printed, from_mappings, from_toml
from .tables import from_sheet
from .verdicts import Verdict, Verdicts

CATALOGUE = os.path.join(os.path.dirname(__file__), "catalogue.toml")
_SHORTCUT = "the independence shortcut 1-(1-p)^n"


class _Subject:
    """One question, and everything that its claims are compared with."""

    def __init__(self, question: Question, answers: dict[Question, Target]) -> None:
        afford([question])
        self.question, self.true = question, Target(answer(question))
        self.slips = Slips(question, self.true, answers)

    @cached_property
    def shortcut(self) -> Target | None:
        if self.question.hall.banded:
            with suppress(BingoError):
                return Target(answer(self.question.shortcut()))
        return None


class _Terms(NamedTuple):
    """What a claim's fields say."""

    subject: _Subject
    source: str | None
    samples: int | None
    tolerance: Figure | None
    mark: str | None


class _Court:
    """Reads each distinct hall, question and set of fields once."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._halls: dict[str, Hall] = {}
        self._subjects: dict[Question, _Subject] = {}
        self._answers: dict[Question, Target] = {}
        self._terms: dict[str, _Terms | BingoError] = {}

    def terms(self, fields: dict[str, Any]) -> _Terms:
        if (terms := self._terms.get(key := repr(fields))) is None:
            try:
                terms = self._read(fields)
            except BingoError as error:
                terms = error
            self._terms[key] = terms
        if isinstance(terms, BingoError):
            raise BingoError(terms)
        return terms

    def _read(self, fields: dict[str, Any]) -> _Terms:
        get, race = fields.get, is_about(Subject.RACE, quantity_of(fields))
        if (hall := self._halls.get(key := repr([race, *map(get, HALL_FIELDS)]))) is None:
            hall = self._halls[key] = read_hall(
                fields | {name: beside(self._folder, get(name)) for name in ("game", "my_cards")}, race
            )
        if (question := read_question(fields, hall)) not in self._subjects:
            self._subjects[question] = _Subject(question, self._answers)
        tolerance = None if get("tolerance") is None else read_figure(as_printed(get("tolerance"))).readings[0]
        if tolerance and (tolerance.number < 0 or tolerance.form not in ("plain", "percent") or tolerance.relation):
            raise BingoError(f"tolerance must be a number that is not negative, not {quoted(get('tolerance'))}")
        samples = None if get("samples") is None else whole(get("samples"), "samples", 1)
        source = None if get("source") is None else str(get("source"))
        return _Terms(self._subjects[question], source, samples, tolerance, read_mark(get("decimal")))


def _judge(claimed: str, figure: Figure, terms: _Terms) -> Verdict:
    subject, z = terms.subject, None
    true, question = subject.true, subject.question
    verdict = true.fit(figure)
    if (tolerance := terms.tolerance) and not figure.relation:
        scale = Decimal("0.01") if (tolerance.form, figure.form) == ("percent", "plain") else 1
        scale = figure.other if figure.form == "fraction" else scale
        verdict = "right" if true.within(figure, tolerance.number * scale) else verdict
    counted = figure.form == "of" and question.meaning.kind is not Kind.RATIO and figure.other < 10**18
    samples = None if figure.relation else terms.samples or (max(1, int(figure.other)) if counted else None)
    if not verdict and samples:
        from .noise import sampling_fit

        plausible, z = sampling_fit(figure, question, samples)
        verdict = "sampled" if plausible else None
    if not verdict and subject.shortcut and not figure.relation and subject.shortcut.fit(figure):
        verdict = "independent"
    return Verdict(
        claimed,
        terms.source,
        verdict or "wrong",
        _SHORTCUT if verdict == "independent" else None,
        true.value,
        true.shown(figure.form, figure.other, figure.unit.adjusted(), figure.mark),
        true.gap(figure) if verdict in (None, "independent") else None,
        round(z, 2) if z is not None and abs(z) < 1e300 else None,
        question,
    )


def _judge_all(reading: Reading, title: str) -> Verdicts:
    court, faults = _Court(reading.folder), list(reading.faults)
    read: list[tuple[Claim, Printed, _Terms]] = []
    columns: dict[str, list[Printed]] = defaultdict(list)
    for claim in reading.claims:
        try:
            printed, terms = read_figure(claim.claimed, claim.form), court.terms(claim.fields)
        except BingoError as error:
            faults.append(f"{claim.place}: {error}".removeprefix(": "))
            continue
        read.append((claim, printed := possible(printed, terms.subject.question), terms))
        columns[claim.column].append(printed)
    evidence = {name: Evidence(column) for name, column in columns.items()}
    verdicts: list[Verdict] = []
    groups: dict[tuple[str, str | None], list[tuple[Verdict, Figure, _Subject]]] = defaultdict(list)
    for claim, printed, terms in read:
        try:
            figure = suited(evidence[claim.column].settle(printed, claim.claimed, terms.mark), terms.subject.question)
            verdicts.append(_judge(claim.claimed, figure, terms))
        except BingoError as error:
            faults.append(f"{claim.place}: {error}".removeprefix(": "))
            continue
        groups[claim.column, terms.source].append((verdicts[-1], figure, terms.subject))
    if not verdicts:
        more = f" (and {len(faults) - 1:,} more rows could not be read)" * (len(faults) > 1)
        raise BingoError(
            faults[0] + more
            if faults
            else f"no claims found in {title}: it needs a `claimed` column, or a key column and figures"
        )
    slips = [sentence for group in groups.values() if (sentence := _diagnose(group))]
    return Verdicts(f"Claims in {title}" if title else "One claim", verdicts, reading.notes, slips, faults)


def _diagnose(group: list[tuple[Verdict, Figure, _Subject]]) -> str | None:
    """Give each wrong figure of a column its cause. Returns a sentence if one slip explains them all."""
    wrong = [each for each in group if each[0].verdict == "wrong"]
    named, shared = causes([subject.slips.fitting(figure) for _, figure, subject in wrong], len(group) - len(wrong))
    for (verdict, _, _), cause in zip(wrong, named):
        verdict.cause, verdict._shared = cause, bool(shared)
    if not shared:
        return None
    first = wrong[0][0]
    where = f"from {first.source}" if first.source else f"of the column that starts {quoted(group[0][0].claimed)}"
    return f"One slip explains the {len(wrong):,} wrong figures {where}: {shared}."


def _is_several(given: Any) -> bool:
    return isinstance(given, list | tuple) and not is_cell_list(given)


@suggests_keywords
def check(
    claims: Path | Mapping[str, Any] | Iterable[Mapping[str, Any]] | None = None,
    *,
    claimed: str | float | None = None,
    game: GameWord = None,
    size: Count = None,
    numbers: Count = None,
    deck: Count = None,
    spots: Count = None,
    names: Names = None,
    no_free: bool = False,
    pattern: OneOrMore[PatternWord] = None,
    cards: OneOrMore[Count] = None,
    model: str | None = None,
    called: Called = None,
    none_by: Count = None,
    my_cards: MyCards = None,
    mine: Count = None,
    from_call: Count = None,
    level: Level = None,
    pay: PayWord = None,
    within: Count = None,
    rule: str | None = None,
    bet: Money = None,
    row: Count = None,
    against: PatternWord = None,
    quantity: str | None = None,
    by: int | None = None,
    on: int | None = None,
    given_none: bool = False,
    k: OneOrMore[int | None] = None,
    source: str | None = None,
    samples: int | None = None,
    tolerance: float | str | None = None,
    decimal: str | None = None,
    key: str | None = None,
) -> Verdicts:
    """Judge one `claimed` figure, a file, or dictionaries of claims; with none of them, the bundled catalogue.

    Other keywords are defaults for what the claims leave out. A list of `pattern`, `cards` or `k`
    names a table's columns in order. The result is true when no claim fails.

    >>> assert check(claimed="1 in 212,085", pattern="full", by=50)
    >>> check([{"claimed": "15.88", "cards": 100}], quantity="mean")[0].verdict
    'independent'
    """
    given = question_words(locals())
    given |= {
        "source": source,
        "samples": samples,
        "tolerance": tolerance,
        "decimal": decimal,
    }
    given = {
        name: v[0] if name not in ("called", "my_cards", "pay") and _is_several(v) and len(v) == 1 else v
        for name, v in given.items()
        if v is not None
    }
    named = {name: given.pop(name) for name in ("pattern", "cards", "k") if _is_several(given.get(name))}
    if key is not None and not isinstance(claims, str | os.PathLike):
        ignored("key", "without a table")
    reading = Reading()
    if claims is not None and claimed is not None:
        raise BingoError(f"give a file of claims or {option('claimed')}, not both")
    if claims is None and claimed is None:
        if flag := next(iter(given | named), None):
            raise BingoError(f"{option(flag)} needs a claim: add {option('claimed', 'FIGURE')} or a file")
        from_toml(decode(read_bytes(CATALOGUE, MAX_MEGABYTES), CATALOGUE), "the catalogue", {}, reading)
        return _judge_all(reading, "the catalogue of published figures")
    if isinstance(claims, str | os.PathLike):
        return _judge_all(reading, _read_file(claims, given, named, key and choice(key, "key", tuple(KEYS)), reading))
    if named:
        raise BingoError(f"{option(next(iter(named)))} can be repeated only to name the columns of a table")
    if claims is None:
        from_mappings([{"claimed": claimed}], [""], given, reading)
        return _judge_all(reading, "")
    entries = [claims] if isinstance(claims, Mapping) else claims
    from_mappings(entries, (f"claim {number}" for number in count(1)), given, reading)
    return _judge_all(reading, "the list")


def _read_file(path: Path, defaults: dict[str, Any], named: dict[str, Any], key: str | None, reading: Reading) -> str:
    data, name = read_bytes(path, MAX_MEGABYTES), "standard input" if path == "-" else os.fspath(path)
    reading.folder = os.path.dirname(path)
    if name.lower().endswith(".toml") or re.search(rb"^\s*\[\[claims?\]\]", data[:10_000], re.M):
        if named:
            raise BingoError(f"{option(next(iter(named)))} can be repeated only to name the columns of a table")
        if key:
            ignored("key", "without a table")
        from_toml(decode(data, name), name, defaults, reading)
    else:
        for sheet in read_sheets(data, path):
            if pay_table := pay_sheet(sheet):
                if named:
                    raise BingoError(f"{option(next(iter(named)))} cannot be repeated for a pay table")
                from_pay_table(pay_table, defaults, reading)
            else:
                from_sheet(sheet, defaults, named, key, reading)
    return name
