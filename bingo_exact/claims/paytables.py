"""Claims from a pasted pay table: each prize's chance and return, and the totals."""

from collections.abc import Mapping
from typing import Any

from ..errors import BingoError, option, quoted
from ..model.paytable import as_number
from ..reading.paysheets import PayRow, PaySheet
from ..reading.paytables import Written, from_pay_sheet
from ..reading.questions import CALL_FIELDS, DETAIL_FIELDS, read_hall
from .figures import BLANKS
from .headers import bare_form
from .sources import Claim, Reading

_QUANTITIES = {"probability": "prize", "return": "return"}


class _Shared(Written):
    """One table for all its claims, which are told apart by the text of their fields."""

    def __repr__(self) -> str:
        return f"<{self.place}>"


def from_pay_table(sheet: PaySheet, defaults: Mapping[str, Any], reading: Reading) -> None:
    if stray := next((word for word in ("quantity", "pay", *CALL_FIELDS, *DETAIL_FIELDS) if word in defaults), None):
        hint = f"; its deadline is {option('within', 'T')}" if stray in CALL_FIELDS else ""
        raise BingoError(
            f"{sheet.name} is a pay table, which says what its figures are; leave out {option(stray)}{hint}"
        )
    fields = {**defaults, "pay": _Shared(*from_pay_sheet(sheet))}
    hall = read_hall(fields)
    assert hall.pays is not None
    reading.notes += [f"A pay table for {hall.title}; the bet is {as_number(hall.pays.bet)}.", *sheet.notes]
    if "combinations" in sheet.headers:
        reading.notes.append(
            f"The column {quoted(sheet.headers['combinations'])} is not judged: `pay` gives its own counts."
        )

    def add(row: PayRow, column: str, asked: dict[str, Any]) -> None:
        if (claimed := row.cells.get(column, "")).lower() not in BLANKS:
            header = sheet.headers[column]
            reading.claims.append(
                Claim(
                    f"{row.place}, {quoted(header)}",
                    claimed,
                    fields | asked,
                    f"{sheet.name} {column}",
                    bare_form(header),
                )
            )

    for number, row in enumerate(sheet.prizes, 1):
        for column, quantity in _QUANTITIES.items():
            add(row, column, {"quantity": quantity, "row": number})
    if sheet.total:
        add(sheet.total, "return", {"quantity": "return"})
        adds_up_to_hit = hall.pays.rule == "highest" and all(hall.pays.amounts) and not sheet.has_losing_row
        if adds_up_to_hit:
            add(sheet.total, "probability", {"quantity": "hit"})
        elif "probability" in sheet.total.cells:
            reading.notes.append("The total of the chances is not judged, as it is not the chance of a prize.")
