"""Lays a grid of answers out: wide for people, long for programs, and as a plot."""

from collections import defaultdict
from collections.abc import Sequence
from math import prod
from typing import Any

from ..errors import LimitError, option
from ..reading.axes import Axes, Point
from .blocks import Block, Cell, Record, Table, whole_cell
from .charts import Chart
from .columns import in_one_style
from .curves import charts_of
from .entries import Entry
from .labels import NUMERIC_AXES, Labels
from .report import Report

_FEW_COLUMNS = 6  # which fit across a page
_USUAL_COLUMNS = 12  # at most, unless the axes that go across are chosen
_MOST_COLUMNS = 1000

Figures = dict[str, str | Cell]  # one point's cells, by the headings that tell them apart


class Grid(Report):
    """A table of answers."""

    def __init__(
        self,
        axes: Axes,
        points: Sequence[Point],
        entries: Sequence[Entry],
        notes: Sequence[str],
        across: Sequence[str] | None = None,
    ) -> None:
        """`across` has the axes that go across the page, the outermost first."""
        self._axes, self._points, self._entries, self._notes = axes, points, entries, notes
        self._labels = Labels(axes, [point.question for point in points if point.question])
        self._title = ": ".join(filter(None, [self._labels.measure, self._labels.subject]))
        self._varying = [name for name in axes if len(axes[name]) > 1]
        # The main axis runs down the innermost rows, and along a plot.
        candidates = [name for name in self._varying if name not in (across or ())] or self._varying
        self._main = max(candidates, key=lambda name: (name in NUMERIC_AXES, len(axes[name])), default=None)
        self._across = self._usual_across() if across is None else list(across)
        if self._size(self._across) > _MOST_COLUMNS:
            raise LimitError(f"a table can have {_MOST_COLUMNS:,} columns; leave a long axis out of {option('across')}")
        down = (name for name in self._varying if name not in self._across)
        self._down = sorted(down, key=lambda name: name == self._main)

    def _size(self, names: Sequence[str]) -> int:
        return prod(len(self._axes[name]) for name in names)

    def _usual_across(self) -> list[str]:
        """All but the main axis, or a longer one if that saves many columns. The longest go down until they are few."""
        others = [name for name in self._varying if name != self._main]
        if self._size(others) > _FEW_COLUMNS:
            longest = max(self._varying, key=lambda name: (len(self._axes[name]), name == self._main))
            others = [name for name in self._varying if name != longest]
        across = sorted(others, key=lambda name: len(self._axes[name]))
        while self._size(across) > _USUAL_COLUMNS:
            across.pop()
        return [name for name in others if name in across]

    def _distinct_entries(self) -> dict[Any, Entry]:
        """By their questions. Several points may ask the same one."""
        return {point.question or at: entry for at, (point, entry) in enumerate(zip(self._points, self._entries))}

    def records(self) -> list[Record]:
        return [dict(record) for entry in self._distinct_entries().values() for record in (*entry.beside, entry.record)]

    def _caveats(self) -> list[str]:
        return list(self._notes)

    def _figures(self) -> list[Figures]:
        """For each point: its exact figure, under the tickets that it holds for, and any sampled one."""
        has_samples = any(entry.sampled for entry in self._entries)
        has_printed = any(entry.printed for entry in self._entries)
        every_point = []
        for point, entry in zip(self._points, self._entries):
            hall, exact = point.question and point.question.hall, entry.cell or ""
            figures: Figures = {"exact" if has_samples else "": exact}
            if has_printed:
                figures = {
                    "printed tickets": entry.printed if hall and hall.is_unsorted else exact,
                    "unsorted columns": "" if hall and hall.has_sorted_columns else exact,
                }
            every_point.append(figures | ({"sampled": entry.sampled or ""} if has_samples else {}))
        return every_point

    def _stub_headers(self) -> list[str]:
        return list(map(self._labels.of_axis, self._down))

    def _stub(self, point: Point) -> tuple[str | Cell, ...]:
        """The cells that name a point's row."""
        values = ((name, point.place[name]) for name in self._down)
        return tuple(whole_cell(v) if type(v) is int else self._labels.of_value(name, v) for name, v in values)

    def _headings(self, point: Point) -> tuple[str, ...]:
        """Those over a point's figures, the outermost first."""
        if self._across:
            return tuple(self._labels.heading(name, point.place[name]) for name in self._across)
        return ("Value" if "quantity" in self._down else self._labels.of_value("quantity", point.place["quantity"]),)

    def _table(self) -> Table:
        ranks = {name: {value: rank for rank, value in enumerate(values)} for name, values in self._axes.items()}
        order = [*self._across, *self._down]
        placed = sorted(zip(self._points, self._figures()), key=lambda p: [ranks[n][p[0].place[n]] for n in order])
        columns: dict[tuple[str, ...], None] = {}
        rows: dict[tuple[str | Cell, ...], dict[tuple[str, ...], str | Cell]] = defaultdict(dict)
        for point, figures in placed:
            row, headings = rows[self._stub(point)], self._headings(point)
            for kind, cell in figures.items():
                column = (*headings, kind) if kind else headings
                columns[column] = None
                row[column] = cell or row.get(column, "")
        stub_headers = self._stub_headers()
        return Table(
            [*stub_headers, *(column[-1] for column in columns)],
            [[*stub, *(row.get(column, "") for column in columns)] for stub, row in rows.items()],
            groups=[*[()] * len(stub_headers), *(column[:-1] for column in columns)],
            stub=len(stub_headers),
        )

    def _blocks(self) -> list[Block]:
        return [in_one_style(self._table(), pad="quantity" not in self._down), *self._notes]

    def _charts(self) -> list[Chart]:
        return charts_of(self._axes, self._main or "quantity", self._labels, zip(self._points, self._entries))
