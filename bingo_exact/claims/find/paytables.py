"""Claims from a pasted pay table: each prize's chance and return, and the totals."""

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from ...errors import BingoError, option, pointer, quoted
from ...model.paytable import as_number
from ...reading.halls import hall_of
from ...reading.paysheets import PayRow, PaySheet
from ...reading.paytables import Written, from_pay_sheet
from ...reading.questions import CALL_FIELDS, DETAIL_FIELDS
from ..claim import Claim, Distance, Findings, Spot
from ..figures import BLANKS
from ..request import Request
from ..wording.labels import Label, Role, Wording
from ..wording.question import ask_hall
from ..wording.vocabulary import Vocabulary
from .layout.tables import CREDIT

_QUANTITIES = {"probability": "prize", "return": "return"}
_LONGEST_LABEL = 6  # words, such as "Return to player: 92%"


class _Shared(Written):
    """One table for all its claims. Answers are cached by a claim's fields as text, so this keeps that short."""

    def __repr__(self) -> str:
        return f"<{self.place}>"


def _form(header: str, vocabulary: Vocabulary) -> str:
    return str(next(iter(vocabulary.read(header).values("form")), "plain"))


def _hall(sheet: PaySheet, context: Sequence[Label], request: Request) -> Wording:
    """What the flags and the words around the table say of its game and its deadline."""
    lines = [(line, text, Role.TITLE) for line, text in sheet.titles]
    lines += [(line, text, Role.BESIDE) for line, text in sheet.remarks if re.search(r"[^\W\d]", text)]
    labels = [Label(text, role, f"{sheet.name}, line {line}") for line, text, role in lines if not CREDIT.match(text)]
    in_columns = {"pattern" if name == "marks" else name for name in sheet.headers}
    return ask_hall(
        sorted([*labels, *context], key=lambda label: label.role), request.vocabulary, request.flags, in_columns
    )


def _unclear(column: str, header: str, form: str, claimed: str, bet: Fraction) -> str | None:
    """Why a bare number under this header could mean two things."""
    if form != "plain" or not re.fullmatch(r"[\d,. ]+", claimed):
        return None
    if column == "probability" and re.match(r"[1-9]", claimed) and claimed.rstrip("0").rstrip(".,") != "1":
        return f"{quoted(claimed)} is above 1; head the column 'Odds (1 in)' or 'Chance (%)'"
    if column == "return" and bet != 1 and re.search("expected|contribution", header, re.I):
        advice = f"leave out {option('bet')}, or head the column 'Return'"
        return f"{quoted(claimed)} may be money or a share of the bet; {advice}"
    return None


def pay_table_wording(sheet: PaySheet, context: Sequence[Label], request: Request) -> Wording:
    """Raises a `BingoError` if the words and flags do not make a whole pay table of it."""
    request.refuse_repeats("cannot be repeated for a pay table")
    if misplaced := next(
        (word for word in ("quantity", "pay", *CALL_FIELDS, *DETAIL_FIELDS) if word in request.flags), None
    ):
        hint = f"; its deadline is {option('within', 'T')}" if misplaced in CALL_FIELDS else ""
        raise BingoError(
            f"{sheet.name} is a pay table, which says what its figures are; leave out {option(misplaced)}{hint}"
        )
    if fault := (said := _hall(sheet, context, request)).barred or said.missing:
        raise BingoError(f"{sheet.place}: {fault}")
    fields = {**said.fields, "pay": _Shared(*from_pay_sheet(sheet))}
    hall_of(fields)
    return said._replace(fields=fields, fixed=frozenset(fields))


def read_returns(claims: Sequence[Claim], pay_tables: Sequence[tuple[int, Wording]]) -> None:
    """A percentage that is called a return, in the paragraph next to a pay table, is that table's."""
    tables = {part + side: wording for side in (-1, 1) for part, wording in pay_tables}
    for claim in claims:
        is_return = claim.surroundings and claim.surroundings.cues.get(("hint", "return")) is Distance.BEFORE
        if is_return and claim.spot and claim.spot.part in tables and claim.claimed.endswith("%"):
            wording = tables[claim.spot.part]
            caveat = wording.caveat or "its sentence may be about another pay table" * (
                len(claim.quote.split()) > _LONGEST_LABEL
            )
            claim.wording = wording._replace(fields=wording.fields | {"quantity": "return"}, caveat=caveat)
            claim.surroundings = None


def from_pay_table(sheet: PaySheet, part: int, said: Wording, request: Request, findings: Findings) -> None:
    """Raises a `BingoError`, and finds nothing, if the table has nothing to judge as a pay table."""
    hall = hall_of(fields := said.fields)
    table = hall.pays
    assert table is not None
    if not sheet.totals and not _QUANTITIES.keys() & sheet.headers:
        raise BingoError(
            f"{sheet.name} is a pay table with no column 'Probability' or 'Return' to judge" + pointer("; try `pay`")
        )
    if hall.game.draws and findings.is_article and "return" not in sheet.headers:
        raise BingoError(f"{sheet.place}: this keno table's chances are checked, and its prizes are not")
    findings.notes += [f"A pay table for {hall.title}; the bet is {as_number(table.bet)}.", *sheet.notes]
    if "combinations" in sheet.headers:
        elsewhere = pointer(": `pay` gives its own counts")
        findings.notes.append(f"The column {quoted(sheet.headers['combinations'])} is not judged{elsewhere}.")

    most_times_paid = Counter(shape.prize for shape in (table.shapes if table.is_by_shape else ()))

    def add(row: PayRow, column: str, asked: dict[str, Any]) -> None:
        if (claimed := row.cells.get(column, "")).lower() in BLANKS:
            return
        header = sheet.headers.get(column, column)
        form = _form(header, request.vocabulary)
        unclear = _unclear(column, header, form, claimed, table.bet)
        wording = said._replace(fields=fields | asked, form=form, missing=unclear or "")
        if asked["quantity"] == "prize" and most_times_paid[asked["row"] - 1] > 1:
            wording = wording._replace(caveat="it may be the mean number of times that the prize is paid")
        place, spot = f"{row.place}, {quoted(header)}", Spot(part, (row.source.order, sheet.columns.get(column, 0)))
        series = f"{sheet.place} {column}"
        quote = " | ".join([row.source.cells[0], header, claimed])
        findings.claims.append(Claim(place, claimed, wording, series, sheet.place, row.source.line, spot, quote=quote))

    for number, row in enumerate(sheet.prizes, 1):
        for column, quantity in _QUANTITIES.items():
            add(row, column, {"quantity": quantity, "row": number})
    for total in sheet.totals:
        add(total, "return", {"quantity": "return"})
        if table.rule == "highest" and all(table.amounts) and not sheet.has_losing_row:
            add(total, "probability", {"quantity": "hit"})
        elif "probability" in total.cells:
            findings.notes.append("The total of the chances is not judged, as it is not the chance of a prize.")
