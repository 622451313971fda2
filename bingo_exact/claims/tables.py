"""Claims from rows of cells: a claims file with a `claimed` column, or a plain table with a key column."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from difflib import get_close_matches
from itertools import zip_longest
from typing import Any, NamedTuple

from ..errors import BingoError, ignored, option, quoted
from ..model.quantity import QUANTITIES
from ..reading.files import key_of
from ..reading.names import canonical
from ..reading.questions import HALL_FIELDS, PAY_FIELDS, quantity_of
from ..reading.rows import Row, Sheet
from .figures import BLANKS, is_figure, read_figure
from .headers import KEYS, bare_form, header_fields, is_key, key_field, key_value
from .sources import CLAIM_FIELDS, Claim, Reading, check_count, merged

_TOTAL = re.compile(r"(grand )?(totals?|sum|summe|gesamt|average|mean|overall)\b|#\s", re.I)
_ASIDE = re.compile(r"(grand )?totals?:?|# .*", re.I)  # the whole cell, as a source may be called Total Bingo
_INDEX = ("", "#", "no", "no.", "nr", "index", "id", "unnamed: 0")
_SAMPLE = 50
# In a plain table, a column headed "Called" counts the calls.
_KEY_FIELDS = {*HALL_FIELDS, "quantity", "source", "samples", "level", "from_call"} - {"called", "names", *PAY_FIELDS}

Named = Mapping[str, Sequence[Any]]


class Column(NamedTuple):
    index_: int
    name: str
    fields: dict[str, Any]
    form: str


def _filled(row: Row) -> list[str]:
    return [cell for cell in row.cells if cell]


def _cell(row: Row, index: int) -> str:
    return row.cells[index] if index < len(row.cells) else ""


def _skip(sheet: Sheet, row: Row, why: str, reading: Reading) -> None:
    reading.notes.append(f"Line {row.line} is {why}: {quoted(' '.join(_filled(row)))}.")


def from_sheet(sheet: Sheet, defaults: Mapping[str, Any], named: Named, key: str | None, reading: Reading) -> None:
    """`named` holds the repeated flags that name the columns of figures in order."""
    for index, row in enumerate(sheet.rows[:_SAMPLE]):
        if "claimed" in map(key_of, row.cells):
            if named:
                raise BingoError(
                    f"{option(next(iter(named)))} can be repeated only for a plain table, and {sheet.name} has "
                    f"`claimed`"
                )
            if key:
                ignored("key", f"as {sheet.name} has a `claimed` column")
            return _claims_file(sheet, index, defaults, reading)
    parts = list(_tables(sheet, reading))
    for header, rows in parts:
        _plain_table(sheet, header, rows, defaults, named, key, reading)
    if not parts:
        reading.notes.append(f"{sheet.name} holds no table.")


def _claims_file(sheet: Sheet, start: int, defaults: Mapping[str, Any], reading: Reading) -> None:
    header, rows = sheet.rows[start], sheet.rows[start + 1 :]
    check_count(len(rows), sheet.name)
    columns: dict[str, int] = {}
    for index, title in enumerate(header.cells):
        name = {"calls": "call"}.get(key_of(title), key_of(title))
        if name in columns:
            raise BingoError(f"{sheet.name}, line {header.line}: the column {quoted(title)} is there twice")
        if name in CLAIM_FIELDS:
            columns[name] = index
        elif near := get_close_matches(name[:60], CLAIM_FIELDS[:-1], n=1, cutoff=0.78):
            raise BingoError(
                f"{sheet.name}, line {header.line}: unknown column {quoted(title)}; did you mean {near[0]!r}?"
            )
        elif title:
            reading.notes.append(f"The column {quoted(title)} is not a field of a claim, and is ignored.")
    reading.notes.insert(0, f"A claims file with the columns {', '.join(columns)}.")
    for row in sheet.rows[:start]:
        _skip(sheet, row, "a title", reading)
    figures, known = columns.pop("claimed"), dict[tuple[str, ...], dict[str, Any]]()
    for row in rows:
        claimed, place = _cell(row, figures), f"{sheet.name}, line {row.line}"
        remark = claimed[-1:].isalpha() and len(_filled(row)) == 1 and not is_figure(claimed) and " " in claimed
        if row.cells == header.cells or remark or _ASIDE.fullmatch(row.cells[0]):
            _skip(sheet, row, "a header, a note or a total", reading)
        elif any(row.cells[len(header.cells) :]):
            reading.faults.append(f"{place}: more cells than the header; put quotes around a figure that has a comma")
        elif claimed.lower() in BLANKS:
            _skip(sheet, row, "without a claimed figure", reading)
        else:
            cells = tuple(_cell(row, index) for index in columns.values())
            if (fields := known.get(cells)) is None:
                own = {name: cell for name, cell in zip(columns, cells) if cell.lower() not in BLANKS}
                for name in own.keys() & {"cards", "samples"}:
                    with suppress(BingoError):  # left as typed, it is refused with the rest of its question
                        own[name] = key_value(own[name])
                fields = known[cells] = merged(defaults, own)
            reading.claims.append(Claim(place, claimed, fields, sheet.name))


def _is_data(row: Row) -> bool:
    """Whether a row holds a key and a figure, in either order, and not a header's words."""
    first, *others = _filled(row)
    if not others or (key_field(first) and not is_key(first)):
        return False
    keyed = is_key(first) or (canonical(first) and any(map(is_figure, others)))
    return bool(keyed) or (is_figure(first) and any(map(is_key, others)))


def _tables(sheet: Sheet, reading: Reading) -> Iterator[tuple[Row | None, list[Row]]]:
    """Each header with its rows. A later row whose first cell names a key starts another table."""
    rows = sheet.rows
    start = next((index for index, row in enumerate(rows) if _is_data(row)), None)
    if start is None:
        return
    if (
        start + 1 < len(rows)
        and not rows[start].cells[0]
        and rows[start + 1].cells[0]
        and all(map(is_key, _filled(rows[start])))
    ):
        start += 1  # numbers of cards across the top, under an empty corner
    wide = [
        index for index in range(start) if sum(map(bool, rows[index].cells[1:])) > 0 and not _is_key_row(rows[index])
    ]
    keyed = [index for index in wide if any(key_field(cell) for cell in rows[index].cells)]
    top = keyed[-1] if keyed else wide[-1] if wide else None
    header = None if top is None else rows[top]
    start = (
        next(index for index, row in enumerate(rows) if index == start or _is_key_row(row)) if top is None else top + 1
    )
    for row in rows[: start if top is None else top]:
        _skip(sheet, row, "a title", reading)
    if (
        header
        and len(rows[start].cells) > 1
        and not re.search(r"[02-9]", " ".join(rows[start].cells))
        and not _is_data(rows[start])
    ):
        pairs = zip_longest(header.cells, rows[start].cells, fillvalue="")  # a second line of headers, such as units
        header, start = Row(header.line, [f"{a} {b}".strip(" -") for a, b in pairs]), start + 1
    body: list[Row] = []
    for row in rows[start:]:
        first = _filled(row)[0]
        if (
            not first[0].isdigit()
            and len(_filled(row)) > 1
            and key_field(first)
            and not is_key(first)
            and len(first) < 40
        ):
            yield header, body
            header, body = row, []
        else:
            body.append(row)
    yield header, body


def _is_key_row(row: Row) -> bool:
    return len(row.cells) > 1 and is_key(row.cells[0])


def _key_columns(
    titles: list[str], used: list[int], sample: Row, defaults: Mapping[str, Any], key: str | None
) -> dict[int, str]:
    """The columns that give a field of the question, and which."""
    keys: dict[int, str] = {}
    for index in used:
        name = key_of(titles[index])
        field = name if name in _KEY_FIELDS else key_field(titles[index])
        figures = field in KEYS.values() and keys and (not is_key(_cell(sample, index)) or len(keys) == len(used) - 1)
        if field and field not in keys.values() and not figures:  # "Calls" may also head a column of means
            keys[index] = field
    if key or not keys:
        quantity, timed = quantity_of(defaults), "by" in defaults or "on" in defaults
        quantity = quantity or next(
            filter(None, (header_fields(titles[i], None).get("quantity") for i in used[1:])), "by"
        )
        guess = (
            "k"
            if "k" in QUANTITIES[quantity].needs and "k" not in defaults
            else "call"
            if QUANTITIES[quantity].needs_call and not timed
            else "cards"
        )
        keys[used[0]] = KEYS[key] if key else guess
    return keys


def _figure_columns(
    sheet: Sheet,
    titles: list[str],
    indices: list[int],
    rows: list[Row],
    keys: dict[int, str],
    defaults: Mapping[str, Any],
    named: Named,
) -> list[Column]:
    for flag, values in named.items():
        if len(values) != len(indices):
            raise BingoError(
                f"{option(flag)} is given {len(values)} times, but {sheet.name} has {len(indices)} columns of figures"
            )
    said = header_fields(titles[next(iter(keys))], None).get("quantity")
    base = {"quantity": said, **defaults} if said in ("by", "on") else defaults
    columns, seen = [], dict[Any, str]()
    for order, index in enumerate(indices):
        own = header_fields(titles[index], next(iter(keys.values()))) | {
            flag: values[order] for flag, values in named.items()
        }
        if "k" in keys.values():
            own["quantity"] = "exactly"
        fields = {name: value for name, value in merged(base, own).items() if name not in keys.values()}
        if "call" in keys.values():
            fields = {name: value for name, value in fields.items() if name not in ("by", "on")}
        name = quoted(titles[index]) if titles[index] else f"column {index + 1}"
        if not quantity_of(fields) and "quantity" not in keys.values():
            raise BingoError(
                f"{sheet.name}: say what {name} holds, with {option('quantity', 'by')}, on, mean or another"
            )
        column = Column(index, name, fields, bare_form(titles[index]))
        sample = next(cell for row in rows if is_figure(cell := _cell(row, index)))
        if (
            twin := seen.setdefault(
                (str(sorted(fields.items())), read_figure(sample, column.form).readings[0].form), name
            )
        ) != name:
            raise BingoError(
                f"{sheet.name}: {twin} and {name} would answer one question; name them by repeating "
                f"{option('pattern')}, {option('cards')} or {option('k')}"
            )
        columns.append(column)
    return columns


def _plain_table(
    sheet: Sheet,
    header: Row | None,
    rows: list[Row],
    defaults: Mapping[str, Any],
    named: Named,
    key: str | None,
    reading: Reading,
) -> None:
    data = [row for row in rows[: 4 * _SAMPLE] if _is_data(row)]
    if not data:
        reading.faults += [f"{sheet.name}, line {row.line}: no key and figure found" for row in rows]
        return
    width = len(header.cells) if header else sorted(len(row.cells) for row in data)[(len(data) - 1) // 2]
    titles = [title for title, _ in zip_longest(header.cells if header else [], range(width), fillvalue="")]
    used = [index for index in range(width) if titles[index] or any(_cell(row, index) for row in rows)]
    if len(used) > 2 and titles[used[0]].lower() in _INDEX and key_field(titles[used[1]]):
        reading.notes.append(f"Column {used.pop(0) + 1} numbers the rows, and is ignored.")
    keys = _key_columns(titles, used, data[0], defaults, key)
    check_count(
        sum(cell.lower() not in BLANKS for row in rows for i, cell in enumerate(row.cells) if i not in keys), sheet.name
    )
    indices = [i for i in used if i not in keys and any(is_figure(_cell(row, i)) for row in rows)]
    columns = _figure_columns(sheet, titles, indices, rows, keys, defaults, named)
    for index in used:
        title = f"Column {index + 1}" + f" ({quoted(titles[index])})" * bool(titles[index])
        if index in keys:
            reading.notes.append(
                f"{title} gives the {next((word for word, f in KEYS.items() if f == keys[index]), keys[index])}."
            )
        elif column := next((column for column in columns if column.index_ == index), None):
            shown = {"game": "us75", "pattern": "the usual win", "cards": 1} | column.fields
            words = [f"{name.replace('_', ' ')} {value}" for name, value in shown.items() if name not in keys.values()]
            form = {"percent": ", in percent", "in": ", as 1 in N", "to": ", as odds against"}.get(column.form, "")
            reading.notes.append(f"{title} holds figures for {', '.join(words)}{form}.")
        else:
            reading.notes.append(f"{title} holds no figures, and is ignored.")
    _read_rows(sheet, rows, width, keys, columns, reading)


def _read_rows(
    sheet: Sheet, rows: list[Row], width: int, keys: dict[int, str], columns: list[Column], reading: Reading
) -> None:
    last = next(row.line for row in reversed(rows) if _is_data(row))
    known: dict[tuple[str, ...], list[dict[str, Any]]] = {}
    for row in rows:
        place, cells = f"{sheet.name}, line {row.line}", tuple(_cell(row, index) for index in keys)
        figures = [_cell(row, column.index_) for column in columns]
        try:
            if cells not in known:
                own = {
                    f: key_value(cell) if f in KEYS.values() else cell or None for f, cell in zip(keys.values(), cells)
                }
                known[cells] = [column.fields | own for column in columns]
            if any(row.cells[width:]):
                raise BingoError("more cells than the table has columns; put quotes around a figure that has a comma")
        except BingoError as error:
            first = _filled(row)[0]
            wordy = " " in first or not any(map(is_figure, figures))
            prose = not first[0].isdigit() and wordy and (row.line > last or len(_filled(row)) == 1)
            if prose or _TOTAL.match(first):
                _skip(sheet, row, "a note or a total", reading)
            else:
                reading.faults.append(f"{place}: {error}")
            continue
        stated = [each for each in zip(columns, known[cells], figures) if each[2].lower() not in BLANKS]
        for column, fields, figure in stated:
            where = f"{place}, {column.name}" if len(columns) > 1 else place
            reading.claims.append(
                Claim(where, figure, fields, f"{sheet.name} {rows[0].line} {column.index_}", column.form)
            )
        if not stated:
            _skip(sheet, row, "without figures", reading)
