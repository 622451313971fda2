"""The pieces of a report, before a format is chosen."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from ..errors import option
from ..model.hall import Hall
from ..model.question import Question

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
Record = dict[str, Any]


class Cell(NamedTuple):
    """A figure: as text, as a number for spreadsheets with its display format, and as maths if it is a formula."""

    text: str
    number: float | None = None
    display: str = "General"
    latex: str | None = None
    # Gives what a spreadsheet works out, from its "=", or else why it cannot. That never holds a user's text.
    formula: Callable[[], str] | None = None


class Hint(str):
    """Advice on what else to ask. Only plain text has it, as the other formats are for publishing."""

    __slots__ = ()


DRAWN_ON = "The game stops at the end of its draw. Figures for a later call suppose that drawing goes on."


def assumptions(halls: Iterable[Hall]) -> list[str]:
    """A sentence for what the exact model assumes about these halls. One that covers the others is enough."""
    halls = list(halls)
    opening = "The exact figures assume" if any(hall.is_sampled_as_printed for hall in halls) else "Assumes"
    texts = [f"{opening} that {text}." for text in sorted({hall.assumption or "" for hall in halls} - {""})[:1]]
    if any(hall.assumption and hall.game.strip_size and hall.cards > 1 for hall in halls):
        texts.append(Hint(f"Halls sell tickets in strips; {option('strips', True)} asks about those."))
    return texts


def assumptions_of(questions: Iterable[Question]) -> list[str]:
    """Those of their halls, and that a draw of fixed length goes on if one of them names a later call."""
    questions = list(questions)
    return assumptions({each.hall for each in questions}) + [DRAWN_ON] * any(each.is_drawn_on for each in questions)


def whole_cell(number: int) -> Cell:
    return Cell(f"{number:,}", number, "#,##0")


Rows = list[list[str | Cell]]


class Span(NamedTuple):
    """A heading over the columns from `start` up to `stop`."""

    text: str
    start: int
    stop: int


class Table(NamedTuple):
    headers: Sequence[str | Cell]
    rows: Sequence[Sequence[str | Cell]]
    groups: Sequence[tuple[str, ...]] = ()  # for each column, the headings over its own, the outermost first
    stub: int = 1  # how many columns name the rows, and so begin each block of a table that is continued
    ends_in_remark: bool = False  # the last column may go under its row, if the page is narrow

    @property
    def columns(self) -> list[list[str | Cell]]:
        return [[row[at] for row in self.rows] for at in range(len(self.headers))]

    def with_columns(self, chosen: Sequence[int]) -> "Table":
        def part(row: Sequence[Any]) -> list[Any]:
            return [row[index] for index in chosen]

        groups, stub = part(self.groups) if self.groups else (), sum(index < self.stub for index in chosen)
        return Table(part(self.headers), list(map(part, self.rows)), groups, stub)

    def without_empty_columns(self) -> "Table":
        return self.with_columns([at for at, cells in enumerate(self.columns) if any(cells)])

    @property
    def tiers(self) -> list[list[Span]]:
        """The rows of headings above `headers`. A column that is in no group has a span with no text."""
        tiers = []
        for depth in range(max(map(len, self.groups), default=0)):
            spans: list[Span] = []
            for at, group in enumerate(self.groups):
                text = group[depth] if depth < len(group) else ""
                if at and text and group[: depth + 1] == self.groups[at - 1][: depth + 1]:
                    spans[-1] = spans[-1]._replace(stop=at + 1)
                else:
                    spans.append(Span(text, at, at + 1))
            tiers.append(spans)
        return tiers

    @property
    def full_headers(self) -> list[str | Cell]:
        """For formats with one row of headings."""
        pairs = zip(self.headers, self.groups or [()] * len(self.headers))
        return [", ".join([*group, plain(header)]) if group else header for header, group in pairs]


class Heading(NamedTuple):
    text: str
    keeps_together: bool = False  # in print, no page breaks between it and the next heading


class Inputs(NamedTuple):
    """The letters of a spreadsheet's formulas, with their first values. They stand one to a row, under its title."""

    values: dict[str, int]
    workings: Sequence[tuple[str, str]] = ()  # the rows of a further sheet, which grow as cells' formulas are made

    @staticmethod
    def address(index: int) -> str:
        return f"table!$B${3 + index}"


class Drawing(NamedTuple):
    """Lines to be shown in a fixed-width font."""

    text: str


class Equation(NamedTuple):
    text: str
    latex: str

    @property
    def lines(self) -> list[str]:
        """Those of its LaTeX."""
        return self.latex.removeprefix("\\begin{gathered}\n").removesuffix("\n\\end{gathered}").split(" \\\\\n")


class Prose(NamedTuple):
    """A paragraph with mathematics in it."""

    parts: Sequence[str | Equation]

    @property
    def text(self) -> str:
        return "".join(part if isinstance(part, str) else part.text for part in self.parts)


class Picture(NamedTuple):
    """Small cards side by side. In their rows X is a needed cell, o one that may help, and * a free one."""

    tiles: Sequence[Sequence[str]]

    @property
    def text(self) -> str:
        return side_by_side([[" ".join(row) for row in tile] for tile in self.tiles])


class Code(NamedTuple):
    """Python for a notebook to run. Other formats leave it out."""

    text: str
    result: str | None = None  # what it shows, if it has been run


class Mark(NamedTuple):
    """A figure in someone's text, with the verdict on it."""

    text: str
    verdict: str
    true: str  # empty if it need not be shown
    question: str
    why: str
    key: int = 0  # by which the site knows its figure


Pieces = list[str | Mark]


class MarkedText(NamedTuple):
    pieces: Pieces
    is_heading: bool


class MarkedTable(NamedTuple):
    caption: str
    rows: list[list[Pieces]]
    unshown: int  # further rows


class MarkedPage(NamedTuple):
    """Someone's page with its figures marked. Only HTML can show it."""

    parts: Sequence[MarkedText | MarkedTable]


Block = str | Table | Heading | Drawing | Equation | Prose | Picture | Code


def side_by_side(tiles: Sequence[Sequence[str]], page: int = 100) -> str:
    width = max(len(line) for tile in tiles for line in tile) + 3
    across = max(1, page // width)
    strips = (zip_longest(*tiles[start : start + across], fillvalue="") for start in range(0, len(tiles), across))
    return "\n\n".join("\n".join("".join(p.ljust(width) for p in line).rstrip() for line in s) for s in strips)


def plain(cell: str | Cell) -> str:
    """A cell's text, without characters that could steer a terminal or break a line."""
    return _CONTROLS.sub(" ", cell if isinstance(cell, str) else cell.text)


def figure_columns(table: Table) -> list[bool]:
    """Which columns hold figures, and so align to the right."""
    return [any(isinstance(row[i], Cell) for row in table.rows) for i in range(len(table.headers))]
