"""What a command has to say, before a format is chosen."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ..model.question import Hall
from .charts import Chart

Record = dict[str, Any]


class Cell(NamedTuple):
    """A figure: as text, as a number for spreadsheets with its display format, and as maths if it is a formula."""

    text: str
    number: float | None = None
    display: str = "General"
    latex: str | None = None


def assumptions(halls: Iterable[Hall]) -> list[str]:
    """A sentence for what the exact model assumes about these halls. One that covers the others is enough."""
    return [f"Assumes that {text}." for text in sorted({hall.assumption or "" for hall in halls} - {""})[:1]]


def whole_cell(number: int) -> Cell:
    return Cell(f"{number:,}", number, "#,##0")


Rows = list[list[str | Cell]]


class Table(NamedTuple):
    headers: Sequence[str]
    rows: Sequence[Sequence[str | Cell]]


class Heading(NamedTuple):
    text: str


class Drawing(NamedTuple):
    """Lines to be shown in a fixed-width font."""

    text: str


class Equation(NamedTuple):
    text: str
    latex: str


Block = str | Table | Heading | Drawing | Equation


class Report(ABC):
    """A result: blocks for people, flat records for programs."""

    _title: str
    _document = False  # in LaTeX, a whole document rather than a fragment to paste

    @abstractmethod
    def _blocks(self) -> list[Block]: ...

    @abstractmethod
    def records(self) -> list[Record]:
        """The rows that `--format json` prints."""

    def _charts(self) -> list[Chart]:
        raise NotImplementedError

    def _caveats(self) -> list[str]:
        """What must be said wherever the figures are shown, a plot included."""
        return []

    def render(self, format: str = "text") -> str:
        """The result as `text`, `json`, `csv`, `markdown`, `latex` or `html`."""
        from .formats import render

        return render(self, format)

    def __repr__(self) -> str:
        return self.render().rstrip("\n")

    def _repr_html_(self) -> str:
        from .markup import html_fragment

        return html_fragment(self._title, self._blocks())
