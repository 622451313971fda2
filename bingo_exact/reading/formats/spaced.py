"""Text with single spaces both between its columns and inside them, as it is copied from a PDF."""

import re
from collections.abc import Iterator

from ..rows import Row

_DASHES = ("-", "--", "–", "—", "n/a")
_NUMERIC = re.compile(r"(?:(?:about|over|under) |[~≈<>≤≥] ?)?[-−]?[.,]?\d(?!\d*-[^\W\d])", re.I)


def _cell_pattern(number: str, grouped: str) -> re.Pattern[str]:
    """The words and marks that stay with a number, which is spelt `grouped` after a word such as `in`."""
    joined = rf"(?:in|to|of|zu|[:/×x]) {grouped}\S*"
    unit = r"%|[mbt]r?illion|thousand|\([^)]*\)|or (?:fewer|less)"
    return re.compile(
        rf"(?:(?:about|over|under|[~≈<>≤≥]) (?=[\d.]))?(?:{number}\S*|\S+)(?: (?:{joined}|{unit}))*", re.I
    )


_GROUPED = r"\d{1,3}(?: \d{3}(?!\d))*"
_APART, _TOGETHER = _cell_pattern(r"\d", _GROUPED), _cell_pattern(_GROUPED, _GROUPED)


def _is_numeric(cell: str) -> bool:
    return bool(_NUMERIC.match(cell)) or cell.lower() in _DASHES


def _cells(line: str, pattern: re.Pattern[str]) -> list[str]:
    """Each figure is a cell, and so is each run of words, with a count that leads it. Other lines are one cell.

    >>> _cells("2 lines 50 1 in 212 085", _APART), _cells("Calls 1 card 100 cards", _APART)
    (['2 lines', '50', '1 in 212 085'], ['Calls 1 card 100 cards'])
    """
    pieces = pattern.findall(" ".join(line.split()))
    numeric = list(map(_is_numeric, pieces))
    if not pieces or not (numeric[-1] or numeric[:2] == [True, True]):
        return [line]
    cells = [pieces[0]]
    for piece, is_number, follows_number in zip(pieces[1:], numeric[1:], numeric):
        if not is_number and (not follows_number or cells[-1].isdigit()):
            cells[-1] += f" {piece}"
        else:
            cells.append(piece)
    return cells


def spaced_rows(lines: list[str]) -> Iterator[Row]:
    """A space may part thousands too. It does if a cell would begin as `085`, or if only then the rows are even."""
    apart, together = ([_cells(line, pattern) for line in lines] for pattern in (_APART, _TOGETHER))

    def unevenness(rows: list[list[str]]) -> int:
        return len({len(cells) for cells in rows if len(cells) > 1})

    has_stray_group = any(re.fullmatch(r"0\d\d", cell) for cells in apart for cell in cells)
    is_grouped = has_stray_group or 0 < unevenness(together) < unevenness(apart)
    return (Row(number, cells) for number, cells in enumerate(together if is_grouped else apart, 1))
