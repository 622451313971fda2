"""Claims from plain tables: each labelled figure, with the question that its labels ask."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from ..errors import BingoError, option
from ..output.numbers import count_of
from ..reading.rows import Sheet
from .figures import looks_like_figure, read_figure
from .layout.columns import Column
from .layout.labelling import Labelled, LaidOut, lay_out
from .request import Request
from .sources import Claim, Reading, TableRead, check_count, with_count
from .wording.labels import Label
from .wording.meaning import Aside, Asked, ask
from .wording.statements import Unclear

_FORMS = {"percent": ", in percent", "in": ", as 1 in N", "to": ", as odds against", "for": ", as odds in favour"}
_USUAL = {"game": "us75", "pattern": "the usual win", "cards": 1}


class _Questions:
    """Asks once for each column and set of labels."""

    def __init__(self, table: LaidOut, number: int, request: Request) -> None:
        for flag, values in request.named.items():
            if len(values) != len(table.columns):
                raise BingoError(
                    f"{option(flag)} is given {len(values)} times, but the table at {table.place} has "
                    f"{count_of(len(table.columns), 'column')} of figures"
                )
        self._request = request
        self.named = {
            column.at: {flag: values[order] for flag, values in request.named.items()}
            for order, column in enumerate(table.columns)
        }
        self._passed_over: set[int] = set()
        for correction in request.corrections:
            if correction.table in (None, number) and (at := correction.column - table.left - 1) in self.named:
                if correction.meaning:
                    self.named[at] |= correction.fields(request.vocabulary)
                else:
                    self._passed_over.add(at)
        self._asked: dict[tuple[int, tuple[Label, ...], int], Asked | BingoError | Aside] = {}

    def of(self, found: Labelled) -> Asked | BingoError | Aside:
        column, request = found.column, self._request
        if column.at in self._passed_over:
            return Aside()
        if (key := (column.at, found.own, id(found.around))) not in self._asked:
            labels = sorted((*found.own, *column.labels, *found.around), key=lambda label: label.role)
            try:
                self._asked[key] = ask(labels, request.vocabulary, request.flags, self.named[column.at])
            except (BingoError, Aside) as obstacle:
                self._asked[key] = obstacle
        return self._asked[key]


def _described(questions: Sequence[Asked]) -> str:
    """What all of a column's questions have in common."""
    each = [_USUAL | asked.fields for asked in {id(asked): asked for asked in questions}.values()]
    shared = {name: value for name, value in each[0].items() if all(other.get(name) == value for other in each)}
    given = {name.replace("_", " "): value for name, value in shared.items() if value is not None}
    words = [f"{name} {value}".removesuffix(" True") for name, value in given.items()]
    return f"holds figures for {', '.join(words) or 'several games'}{_FORMS.get(questions[0].form, '')}"


def _twins(table: LaidOut, columns: dict[Column, list[tuple[Labelled, Asked]]]) -> dict[Column, str]:
    """The columns that nothing tells apart, and so cannot both be what they seem."""
    alike: dict[tuple[str, str], list[Column]] = defaultdict(list)
    for column, figures in columns.items():
        found, asked = figures[0]
        written = asked.form
        if looks_like_figure(found.figure):
            try:
                written = read_figure(found.figure, asked.form).readings[0].form
            except BingoError:
                continue
        alike[repr(sorted(asked.fields.items())), written].append(column)
    flags = f"{option('pattern')}, {option('cards')} or {option('k')}"
    return {
        column: f"{table.place}: {table.name(twins[0])} and {table.name(twins[1])} would answer one question; "
        f"name them by repeating {flags}"
        for twins in alike.values()
        for column in twins
        if len(twins) > 1
    }


def _from_table(table: LaidOut, request: Request, reading: Reading) -> None:
    check_count(len(reading.claims) + len(table.figures), table.place)
    reading.tables.append(read := TableRead(table, {}, {}))
    questions, stopped, aside = _Questions(table, len(reading.tables), request), Counter[str](), set[int]()
    asked_in: dict[int, list[tuple[Labelled, Asked]]] = defaultdict(list)
    for found in table.figures:
        if isinstance(asked := questions.of(found), Asked):
            asked_in[found.column.at].append((found, asked))
        elif isinstance(asked, Aside):
            aside.add(found.column.at)
        else:
            stopped[f"{asked.place if isinstance(asked, Unclear) and asked.place else found.place}: {asked}"] += 1
            read.figures[found.row, found.column.at] = str(asked)
    twins = _twins(table, {column: asked_in[column.at] for column in table.columns if column.at in asked_in})
    for column in table.columns:
        meanings = []
        if column in twins:
            stopped[twins[column]] += len(figures := asked_in.pop(column.at))
            read.figures.update({(found.row, column.at): twins[column] for found, _ in figures})
        elif column.at in asked_in:
            meanings.append(_described([asked for _, asked in asked_in[column.at]]))
        if column.at in aside:
            meanings.append("has figures that are not ours to judge")
        reading.notes += [f"{table.name(column)} {meaning}." for meaning in meanings]
        read.meanings[column.at] = ", and ".join(meanings)
    for found in table.figures:
        if found.column.at in asked_in and isinstance(asked := questions.of(found), Asked):
            claim = Claim(found.place, found.figure, asked.fields, found.series, asked.form, table.place, asked.doubts)
            reading.claims.append(claim)
            read.figures[found.row, found.column.at] = claim
            for flag, words in asked.overruled.items():
                reading.overrule({flag: words}, found.place, by_flag=flag in questions.named[found.column.at])
    reading.faults += [with_count(message, count) for message, count in stopped.items()]


def check_corrections(request: Request, reading: Reading) -> None:
    """Each must name a column of figures."""
    tables = list(enumerate((read.laid_out for read in reading.tables), 1))
    places = {(number, table.left + column.at + 1) for number, table in tables for column in table.columns}
    for table, column, _ in request.corrections:
        if not any(place[1] == column and table in (None, place[0]) for place in places):
            where = "any plain table" if table is None else f"table {table}"
            raise BingoError(f"{option('column')} names column {column}, which holds no figures in {where}")


def from_sheet(sheet: Sheet, context: Sequence[Label], request: Request, reading: Reading) -> None:
    found = False
    for table in lay_out(sheet, request.vocabulary, request.key, context, is_first=not reading.claims):
        found = True
        reading.notes += table.notes
        _from_table(table, request, reading)
        reading.faults += table.faults
    if not found:
        reading.notes.append(f"{sheet.name} holds no table of figures at line {sheet.line}.")
