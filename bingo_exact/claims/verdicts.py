"""The verdicts on a file's figures, and their report."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from ..errors import option, quoted
from ..output.blocks import Block, Drawing, Heading, Hint, MarkedPage, Record, Table, assumptions_of, plain
from ..output.charts import Chart, Series
from ..output.numbers import count_of, record
from ..output.report import Report
from .claim import Findings, with_count
from .formula_report import formula_blocks, formula_record
from .judge.decision import Outcome
from .judge.verdict import VERDICTS, OpenFigure, Suggestion, Verdict

_LISTED = 200  # past this many claims, the text lists only those that are not right
_WIDEST = 44  # characters of an open formula
_NOT_SURE = "its question is not sure"
_MEANINGS = {
    "independent": "independent: what the shortcut 1-(1-p)^n gives, and not the real game.",
    "doubtful": "doubtful: it disagrees with its likeliest question, but may be answering another. It does not fail.",
}


def _is_starred(verdict: Verdict) -> bool:
    return verdict.basis == "identified" and verdict.verdict != "doubtful"


def _shortened(claimed: str) -> str:
    claimed = claimed.strip("⟦⟧")
    return claimed if len(claimed) <= _WIDEST else claimed[: _WIDEST - 3] + "..."


def _tally(verdicts: Sequence[Verdict]) -> str:
    counts = Counter(verdict.verdict for verdict in verdicts)
    return ", ".join(f"{counts[name]:,} {name}" for name in VERDICTS if counts[name])


def count_causes(verdicts: Sequence[Verdict], among: Sequence[str] = ("wrong",)) -> dict[str, int]:
    """How many of the failures have each kind of cause, the commonest first."""
    kinds = ((verdict.cause or "cause unknown").partition(" (")[0] for verdict in verdicts if verdict.verdict in among)
    return dict(Counter(kinds).most_common())


def _is_bad_input(figure: OpenFigure, findings: Findings) -> bool:
    """In a file that is only tables or claims, every figure was meant to be judged."""
    claim = figure._claim
    is_in_prose = claim.surroundings is not None and not claim.table
    return not (findings.is_article or is_in_prose or claim.may_be_no_figure or claim.is_confirmed is False)


def _as_faults(figures: Sequence[OpenFigure]) -> list[str]:
    """Those of one table that have one reason are reported together."""
    groups = defaultdict(list)
    for each in figures:
        groups[each._claim.table or each._claim, each.why or _NOT_SURE].append(each._claim)
    return [
        with_count(f"{claims[0].place}: {why}".removeprefix(": "), len(claims)) for (_, why), claims in groups.items()
    ]


def _suggested(suggestions: Sequence[Suggestion]) -> Record:
    listed = [
        {"question": each.question, "words": each.words, "value": _as_number(each), "true": each.true}
        for each in suggestions
    ]
    return {"suggestions": listed}


def _as_number(suggestion: Suggestion) -> float | str:
    value = float(suggestion.value)
    return value if math.isfinite(value) else "inf"


class Verdicts(Report):
    """A sequence of `Verdict`. True if some claim is judged, none fails and none is `unreadable`.

    `doubtful` has the verdicts of that name, which the sequence leaves out unless `all` was asked for. `open` has the
    figures with no verdict. Each of both has its `suggestions`. `unchecked` describes an article's open figures; in a
    file that is only claims or tables, such figures are `unreadable`.
    """

    def __init__(self, title: str, outcome: Outcome, findings: Findings, with_unsure: bool = False) -> None:
        self._title, self._outcome, self._findings, self._with_unsure = title, outcome, findings, with_unsure
        self._all, self.open = outcome.verdicts, outcome.open
        self.doubtful = [each for each in self._all if each.verdict == "doubtful"]
        self._verdicts = [each for each in self._all if with_unsure or each.verdict != "doubtful"]
        self.unreadable = findings.faults + _as_faults([each for each in self.open if _is_bad_input(each, findings)])
        self.unchecked = [
            f"{each._claim.place}: {each._claim.quote} ({quoted(each.claimed)}: {each.why or _NOT_SURE})"
            for each in self.open
            if not _is_bad_input(each, findings)
        ]
        self._summary = False

    def __bool__(self) -> bool:
        return bool(self._all) and all(self._verdicts) and not self.unreadable

    def __len__(self) -> int:
        return len(self._verdicts)

    def __getitem__(self, index: int) -> Verdict:
        return self._verdicts[index]

    def __iter__(self) -> Iterator[Verdict]:
        return iter(self._verdicts)

    def records(self) -> list[Record]:
        answers: dict[int, tuple[Record, str]] = {}
        records = []
        for v in self._verdicts:
            if not v._formula and id(v.value) not in answers:
                answers[id(v.value)] = record(v._question, v.value), v.question
            answer, question = (formula_record(v), v.question) if v._formula else answers[id(v.value)]
            records.append(
                answer
                | ({"complement": True} if v.complement else {})
                | {"claimed": v.claimed, "source": v.source, "verdict": v.verdict, "cause": v.cause}
                | {"true": v.true, "off_by": v.off_by, "z": v.z, "basis": v.basis, "question": question, "line": v.line}
                | ({} if v.surprise is None else {"surprise": v.surprise})
                | (_suggested(v.suggestions) if v.verdict == "doubtful" else {})
            )
        for figure in self.open if self._with_unsure else ():
            fields = {
                "claimed": figure.claimed,
                **figure._claim.as_claimed,
                "verdict": figure.verdict,
                "line": figure.line,
            }
            records.append(fields | _suggested(figure.suggestions))
        return records

    def _charts(self) -> list[Chart]:
        counts = Counter(verdict.verdict for verdict in self._all)
        bars = Series("", range(len(VERDICTS)), [counts[name] for name in VERDICTS], "bars")
        return [Chart(self._title, "Verdict", "Claims", [bars], ticks=VERDICTS)]

    def _sources(self) -> list[tuple[str | None, list[Verdict]]]:
        """The claims by source, those with the most failures first."""
        sources = defaultdict(list)
        for verdict in self._all:
            sources[verdict.source].append(verdict)
        return sorted(sources.items(), key=lambda item: -sum(not verdict for verdict in item[1]))

    def _table(self, verdicts: Sequence[Verdict]) -> Table:
        """Those that fail come first, and then the doubtful."""
        is_short, names = len(self._all) <= _LISTED, dict[int, str]()
        columns: dict[str, list[str]] = defaultdict(list)
        for v in sorted(verdicts, key=lambda each: (bool(each), each.verdict != "doubtful")):
            if is_short or not v or v.verdict == "doubtful":
                question = names.get(id(v.value)) or names.setdefault(id(v.value), v.question)
                cells = [
                    str(v.line or ""),
                    question + " *" * _is_starred(v),
                    v.claimed,
                    v.true,
                    v.verdict,
                    v._why,
                ]
                for header, cell in zip(("Line", "Question", "Claimed", "True", "Verdict", "Why"), cells):
                    columns[header].append(cell)
        shown = {header: cells for header, cells in columns.items() if any(cells)}
        return Table(list(shown), list(zip(*shown.values())), stub=1 + ("Line" in shown), ends_in_remark="Why" in shown)

    def _summed_up(self) -> list[Block]:
        lines = []
        for source, verdicts in self._sources():
            lines += [plain(source or "No source"), f"  {_tally(verdicts)}"]
            lines += [f"  {count:,} × {cause}" for cause, count in count_causes(verdicts).items()]
        return [Drawing("\n".join(lines)), Hint(f"{option('format', 'csv')} gives every verdict.")]

    def _listed(self) -> list[Block]:
        blocks: list[Block] = []
        for source, verdicts in self._sources():
            table = self._table([each for each in verdicts if not each._formula])
            own: list[Block] = [table] * bool(table.rows)
            for formula in (each for each in verdicts if each._formula):
                own += formula_blocks(formula, " *" * _is_starred(formula))
            blocks += [Heading(source), *own] if source and own else own
        if any(map(_is_starred, self._all)):
            blocks.append("* The figures' own digits identify this question.")
        blocks += self._outcome.remarks
        if len(self._all) > _LISTED:
            blocks += ["Figures that pass are not listed.", Hint(f"{option('format', 'csv')} gives every verdict.")]
        return blocks

    def _unsure(self) -> list[Block]:
        """Each figure that is open or doubtful, with its likeliest questions."""
        figures: list[Verdict | OpenFigure] = [*self.doubtful, *self.open]
        rows, explained = [], set()
        for figure in sorted(figures, key=lambda each: each.line or 0)[:_LISTED]:
            lines = [[each.question, each.true] for each in figure.suggestions]
            if isinstance(figure, OpenFigure) and figure.why and (figure.why not in explained or not lines):
                lines.append([f"({figure.why})", ""])
                explained.add(figure.why)
            first, *others = lines or [["(none that we can ask)", ""]]
            rows += [
                [str(figure.line or figure._claim.place), _shortened(figure.claimed), *first],
                *(["", "", *each] for each in others),
            ]
        more = [f"There are {len(figures) - _LISTED:,} more."] * (len(figures) > _LISTED)
        table = Table(["Line", "Figure", "It may be", "True"], rows, stub=2)
        return [Heading("Still open"), table, *more, Hint(self._advice())] * bool(rows)

    def _advice(self) -> str:
        if any(each._claim.is_confirmed is False for each in self.open):
            return "To settle a figure, give its entry the right question, and set `confirmed = true`."
        return f"To settle them, add {option('draft', 'FILE.toml')}, fill that file in, and check it."

    def _total(self) -> str:
        """What is still open comes first, so that a few right figures do not read as a clean page."""
        firm = [each for each in self._all if each.verdict != "doubtful"]
        unsure, faults = len(self.doubtful) + len(self.open), len(self._findings.faults)
        doubtful = f" ({len(self.doubtful):,} doubtful)" * bool(self.doubtful)
        parts = [f"{count_of(unsure, 'figure')} still open{doubtful}"] * bool(unsure)
        if firm:
            parts.append(f"{count_of(len(firm), 'claim')}: {_tally(firm)}")
        else:
            parts.append("none judged" if unsure else "No figure judged")
        parts += [f"{faults:,} could not be read"] * bool(faults)
        return "; ".join(parts) + "."

    def _notes(self) -> list[Block]:
        notes = [
            *(f"{message}." for message in self._findings.overruled.values()),
            *dict.fromkeys(self._findings.notes),
        ]
        more = [f"There are {len(notes) - _LISTED:,} more such lines."] * (len(notes) > _LISTED)
        return [Drawing("\n".join(map(plain, notes[:_LISTED] + more)))] if notes else []

    def _footnotes(self) -> list[Block]:
        given = {verdict.verdict for verdict in self._all}
        meanings = [meaning for name, meaning in _MEANINGS.items() if name in given]
        if any((verdict.off_by or "").startswith("its N") for verdict in self._all):
            meanings.append("N is the number in '1 in N' or 'N to 1'.")
        return [*meanings, *assumptions_of(verdict._question for verdict in self._all)]

    def _blocks(self) -> list[Block]:
        body = self._summed_up() if self._summary else [*self._listed(), *self._unsure()]
        return [*self._notes(), *body, *self._footnotes(), self._total()]

    def _html_blocks(self) -> Sequence[Block | MarkedPage]:
        """For a page's author: the page itself, with each figure marked where it stands."""
        from .marked import marked_page, marks_of, on_drafted_page

        page, marks = self._findings.page, dict(marks_of(self._outcome))
        if self._findings.drafted_from:
            page, marks = on_drafted_page(self._findings, marks)
        if self._summary or not page:
            return self._published()
        return [self._total(), marked_page(page, marks), Heading("Every verdict"), *self._published()[:-1]]

    def draft(self, page: str | None = None) -> str:
        """A claims file, as text, with an entry for every figure. `page` is the path by which it names its page."""
        from .draft import draft_text, entries_of

        return draft_text(entries_of(self._outcome, self._findings), page, bool(self._findings.confirmed))
