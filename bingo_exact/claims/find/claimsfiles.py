"""Claims from rows of cells under a header that has `claimed` or `formula`, and a column for each field."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from difflib import get_close_matches
from functools import cached_property
from itertools import islice
from typing import Any

from ...errors import BingoError, ImpossibleError, LimitError, ignored, quoted
from ...output.numbers import capitalised
from ...reading.files import key_of
from ...reading.games import DRAW_GAMES, preset_name
from ...reading.halls import GAME_FIELDS, hall_of
from ...reading.questions import CALL_FIELDS
from ...reading.rows import Row, Sheet, Stored, as_input
from ...typed import truth
from ..claim import Claim, Findings, Spot, check_count, with_count
from ..figures import BLANKS, looks_like_figure
from ..request import Request
from ..wording.fields import contradicted, merged
from ..wording.labels import Label, Role, Wording
from ..wording.question import ask_hall
from ..wording.vocabulary import Vocabulary, means_flag
from .layout.cells import cell_at, keys_named, line_of
from .layout.tables import CREDIT
from .lists import CLAIM_FIELDS, as_formulas

_SEARCHED = 50  # rows, for the header
_TOTAL = re.compile(r"(grand )?totals?:?|# .*", re.I)  # the whole cell, as a source may be called Total Bingo
# Our own records have these beside the question, and so do many lists.
_BYSTANDERS = (
    "value", "error", "exact", "method", "verdict", "cause", "true", "off_by", "z", "surprise", "assumes", "low",
    "high", "basis", "question", "suggestions", "line", "id", "no", "#", "index", "url", "link", "date", "author",
    "page", "line_number", "fails_at", "tested", "exhaustive", "holds",
)  # fmt: skip
_MISSPELT = [name for name in CLAIM_FIELDS if name not in ("note", "formula", "unordered")]  # for a header near one
_SWITCHES = ("complement", "unordered")
# Fields whose names may as well head remarks, such as the town in `place`. Stored files of format 1 have both kinds.
_EVERYDAY_WORDS = ("place", "wild", "strips", *_SWITCHES)


def _is_value_of(word: str, cell: str, game: Mapping[str, Any]) -> bool:
    """One that is out of range counts, so that it is refused by name."""
    try:
        truth(cell, word) if word in _SWITCHES else hall_of({**game, word: cell})
    except (ImpossibleError, LimitError):
        return True
    except BingoError:
        return word not in _SWITCHES and (any(map(str.isdigit, cell)) or cell.lower() in ("true", "yes"))
    return True


def _is_header(row: Row) -> bool:
    """Any table may have a column `Formula`, so that makes a claims file only among the fields of a question."""
    keys = set(map(key_of, filter(None, row.cells)))
    asks_a_question = keys <= {*CLAIM_FIELDS, *_BYSTANDERS} and bool(keys & {*CALL_FIELDS, "quantity"})
    return "claimed" in keys or ("formula" in keys and asks_a_question)


def header_row(sheet: Sheet) -> int | None:
    return next((index for index, row in enumerate(sheet.rows[:_SEARCHED]) if _is_header(row)), None)


def _count(cell: str, vocabulary: Vocabulary) -> str:
    """A number of cards or games as plain digits. Anything else is left to be refused with the rest of its question."""
    if isinstance(cell, Stored):  # its point is a decimal point, so 1.000 is 1
        return re.sub(r"\.0+$", "", cell) if re.fullmatch(r"\d+(\.0+)?", cell) else f"{cell} (not whole)"
    said = vocabulary.read(cell)
    is_count = not said.unknown and [term.field for term in said.terms] in (["number"], ["cards"], ["samples"])
    return str(said.terms[0].value) if is_count else cell


class _ClaimsFile:
    def __init__(self, sheet: Sheet, top: int, context: Sequence[Label], request: Request, findings: Findings) -> None:
        self._sheet, self._header, self._request, self._findings = sheet, sheet.rows[top], request, findings
        self._body = sheet.rows[top + 1 :]
        self._columns: dict[str, int] = {}
        self._remarks: dict[int, Role] = {}  # the columns whose words may still bear on a claim
        self._labels = [*context, *(self._line(row, Role.TITLE) for row in sheet.rows[:top] if not _is_credit(row))]
        self._asked: dict[tuple[str, ...], Wording | BingoError] = {}
        for index, title in enumerate(self._header.cells):
            self._add_column(index, title)
        findings.notes.insert(0, f"A claims file with the columns {', '.join(self._columns)}.")
        for row in sheet.rows[:top]:
            self._pass_over(row, "a title")
        self._formulas = self._columns.pop("formula", None)
        self._figures = self._columns.pop("claimed", self._formulas or 0)
        self._read_from = [*self._columns.values(), *self._remarks]

    def _place(self, row: Row) -> str:
        return f"{self._sheet.name}, line {row.line}"

    def _line(self, row: Row, role: Role) -> Label:
        return Label(line_of(row), role, self._place(row))

    def _pass_over(self, row: Row, what: str) -> None:
        self._findings.notes.append(f"Line {row.line} is {what}: {quoted(line_of(row))}.")

    def _add_column(self, index: int, title: str) -> None:
        vocabulary, place, name = self._request.vocabulary, self._place(self._header), key_of(title)
        said = vocabulary.read(title) if name not in (*CLAIM_FIELDS, *_BYSTANDERS) else None
        if said and not said.unknown and (keys := keys_named(title, vocabulary)) and len(said.terms) <= 1:
            name = keys[0] if keys[0] in (*CLAIM_FIELDS, "free") else "pattern" if "pattern" in name else name
        if name == "draws" and not any(preset_name(each.get("game")) in DRAW_GAMES for each in self._rows_games):
            name = "call"  # outside keno, a draw is a call
        if name in self._columns:
            raise BingoError(f"{place}: the column {quoted(title)} is there twice")
        if name in _EVERYDAY_WORDS and self._holds_remarks(index, name):
            reason = f"the column {quoted(title)} holds no value that the field `{name}` can take"
            self._findings.notes.append(f"{capitalised(reason)}, and is read as remarks.")
            self._labels.append(Label("", Role.BESIDE, place, caveat=reason))
        elif name == "note":
            self._remarks[index] = Role.ELSEWHERE
        elif name in (*CLAIM_FIELDS, "free"):
            self._columns[name] = index
        elif said and said.unknown and (near := get_close_matches(name[:60], _MISSPELT, n=1, cutoff=0.78)):
            raise BingoError(f"{place}: unknown column {quoted(title)}; did you mean {near[0]!r}?")
        else:
            self._ignore(index, title, said is not None and not vocabulary.is_explained(title))

    @cached_property
    def _rows_games(self) -> list[dict[str, Any]]:
        """For each row beneath the header, the words that say which game it is about."""
        columns = {key_of(title): index for index, title in enumerate(self._header.cells)}
        flags = {word: self._request.flags.get(word) for word in GAME_FIELDS}
        named = [(word, columns[word]) for word in GAME_FIELDS if word in columns and word != "draws"]
        return [flags | {word: cell for word, at in named if (cell := cell_at(row, at))} for row in self._body]

    def _holds_remarks(self, index: int, word: str) -> bool:
        """Whether a column has some text, and none of it is a value of the field that its header names."""
        cells = (as_input(cell_at(row, index)) for row in self._body)
        filled = [(cell, game) for cell, game in zip(cells, self._rows_games) if cell.lower() not in (*BLANKS, word)]
        return bool(filled) and not any(_is_value_of(word, cell, game) for cell, game in filled[:_SEARCHED])

    def _ignore(self, index: int, title: str, may_matter: bool) -> None:
        if title:
            self._findings.notes.append(f"The column {quoted(title)} is not a field of a claim, and is ignored.")
        said = self._request.vocabulary.read(title)
        is_remarks = bool(said.values("remark")) or not title
        if may_matter and (is_remarks or said.values("noun") == ["name"]):
            self._remarks[index] = Role.BESIDE
        elif may_matter:
            advice = f"rename it, or add {means_flag(title, '')}"
            reason = f"the column {quoted(title)} may change the question; {advice}"
            is_about_the_question = any(term.field != "aside" for term in said.terms)
            label = Label("", Role.BESIDE, self._place(self._header), caveat=reason * bool(said.unknown))
            self._labels.append(label._replace(fault=reason) if is_about_the_question else label)
            self._remarks[index] = Role.ELSEWHERE

    def _ask(self, row: Row) -> Wording:
        request = self._request
        cells = {name: as_input(cell_at(row, index)) for name, index in self._columns.items()}
        own: dict[str, Any] = {name: cell for name, cell in cells.items() if cell.lower() not in BLANKS}
        for name in own.keys() & {"cards", "samples"}:
            own[name] = _count(own[name], request.vocabulary)
        if "free" in own:
            own["no_free"] = not truth(own.pop("free"), "the free cell")
        with suppress(BingoError):
            self._findings.overrule(contradicted(request.flags, own), self._place(row))
        fields = merged(request.flags, own)
        remarks = [Label(cell, role) for index, role in self._remarks.items() if (cell := cell_at(row, index))]
        if labels := sorted([*remarks, *self._labels], key=lambda label: label.role):
            return ask_hall(labels, request.vocabulary, fields)
        return Wording(fields)

    def read(self, rows: Sequence[Row], part: int) -> None:
        check_count(len(self._findings.claims) + len(rows), self._sheet.name)
        name, width, stopped = self._sheet.name, len(self._header.cells), Counter[str]()
        lines = {row.line for row in rows if self._is_line(row)}
        between = (self._line(row, Role.ELSEWHERE) for row in rows if row.line in lines and not _is_credit(row))
        self._labels += islice(between, _SEARCHED)
        for row in rows:
            claimed, place = cell_at(row, self._figures), f"{name}, line {row.line}"
            formula = "" if self._formulas is None else cell_at(row, self._formulas)
            is_formula = bool(formula) and claimed in ("", formula)  # beside another figure, it is only a remark
            claimed = formula if is_formula else claimed
            if row.cells == self._header.cells or row.line in lines or _TOTAL.fullmatch(row.cells[0]):
                self._pass_over(row, "a header, a note or a total")
            elif any(row.cells[width:]):
                stopped[f"{place}: more cells than the header; put quotes around a figure that has a comma"] += 1
            elif claimed.lower() in BLANKS:
                self._pass_over(row, "without a claimed figure")
            elif isinstance(wording := self._question(row), BingoError):
                stopped[f"{place}: {wording}"] += 1
            else:
                spot = Spot(part, (row.order, self._figures))
                claim = Claim(place, claimed, wording, name, name, row.line, spot)
                self._findings.claims += as_formulas(claim) if is_formula else [claim]
        self._findings.faults += [with_count(message, count) for message, count in stopped.items()]

    def _is_line(self, row: Row) -> bool:
        """Whether a row is only some words, and no claim."""
        first, claimed = row.cells[0], cell_at(row, self._figures)
        if any(row.cells[1:]) or looks_like_figure(first):
            return False
        return claimed != first or (" " in claimed and claimed[-1].isalpha())

    def _question(self, row: Row) -> Wording | BingoError:
        if (cells := tuple([as_input(cell_at(row, index)) for index in self._read_from])) not in self._asked:
            try:
                self._asked[cells] = self._ask(row)
            except BingoError as error:
                self._asked[cells] = error
        return self._asked[cells]


def _is_credit(row: Row) -> bool:
    return bool(CREDIT.match(line_of(row)))


def from_claims_file(
    sheet: Sheet, part: int, top: int, context: Sequence[Label], request: Request, findings: Findings
) -> None:
    request.refuse_repeats(f"can be repeated only for a plain table, and {sheet.name} has `claimed`")
    if request.key:
        ignored("key", f"as {sheet.name} has a `claimed` column")
    _ClaimsFile(sheet, top, context, request, findings).read(sheet.rows[top + 1 :], part)
