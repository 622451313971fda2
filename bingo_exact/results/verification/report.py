"""The comparisons of a run of `verify`, as tables, records and a chart."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby
from typing import Any

import mpmath

from ...arithmetic.value import Value
from ...output.blocks import DRAWN_ON, Block, Cell, Heading, Record, Table
from ...output.charts import Chart, Series
from ...output.numbers import count_of, decimal, record
from ...output.report import Report
from ..played import sampled_cells, sampled_fields
from .comparison import ClosedForm, Comparison

FALSE_ALARMS = 0.001  # the chance that a whole run of a correct program fails
_ROUGH = 1e-6  # a closed form with a wider tolerance is only an estimate


class Verification(Report):
    """True if every comparison agrees."""

    _title = "Exact, closed form and sampled"

    def __init__(self, rows: Sequence[Comparison], seed: int) -> None:
        self._rows, self._seed = rows, seed

    def __bool__(self) -> bool:
        return all(row.ok for row in self._rows)

    def records(self) -> list[Record]:
        return [
            record(row.question, row.exact)
            | {"distribution": row.law or None, "closed_form": row.closed and float(row.closed.number)}
            | {"closed_form_name": _name(row.closed) or None, "chain": None if row.chain is None else float(row.chain)}
            | {"sampled" if key == "value" else f"sampled_{key}": n for key, n in sampled_fields(row.sampled).items()}
            | {"games": row.games, "seed": self._seed, "verdict": "ok" if row.ok else "failed"}
            for row in self._rows
        ]

    def _blocks(self) -> list[Block]:
        blocks: list[Block] = []
        for (hall, games), rows in groupby(self._rows, lambda row: (row.question.hall, row.games)):
            blocks += [Heading(f"{hall.title} ({games:,} games)"), _table(list(rows))]
        failed = sum(not row.ok for row in self._rows)
        return [
            *blocks,
            *[DRAWN_ON] * any(row.question.is_drawn_on and not row.law for row in self._rows),
            f"{count_of(len(self._rows), 'comparison')}, {failed or 'none'} failed (seed {self._seed}). "
            "The exact value must lie in the allowed range, which is so wide that "
            f"a correct program fails a whole run for at most about one seed in {1 / FALSE_ALARMS:,.0f}.",
        ]

    def _charts(self) -> list[Chart]:
        """A point outside ±1 has failed."""
        shares = [row.deviation for row in self._rows]
        bars = Series("", range(1, len(shares) + 1), shares, "bars")
        return [Chart(self._title, "Comparison", "Sampled less true, as a share of what is allowed", [bars])]


def _name(closed: ClosedForm | None) -> str:
    """Its entries in `formulas`, and its claim if that is less than equality."""
    if closed is None or not closed.name:
        return ""
    if closed.is_upper_bound:
        return f"{closed.name}, an upper bound"
    return closed.name + f", to within {closed.tolerance:.0%}" * (closed.tolerance > _ROUGH)


def _cell(number: Any) -> str | Cell:
    if number is None:
        return ""
    if isinstance(number, int | Fraction):
        return decimal(Value.of(number))
    return Cell(mpmath.nstr(number, 6, strip_zeros=False, min_fixed=-5), float(number))


def _table(rows: Sequence[Comparison]) -> Table:
    has_chain = any(row.chain is not None for row in rows)

    def line(row: Comparison) -> list[str | Cell]:
        label = f"Law of the {row.law}, at its worst point ({row.question.label})" if row.law else row.question.sentence
        label += f" ({name})" if (name := _name(row.closed)) else ""
        routes = [row.exact, row.closed and row.closed.number, *[row.chain] * has_chain]
        sampled = sampled_cells(row.sampled, row.question.meaning.is_chance)
        return [label, *map(_cell, routes), *sampled, "ok" if row.ok else "FAILED"]

    return Table(
        ["", "Exact", "Closed form", *["Chain"] * has_chain, "Sampled", "Allowed", "Verdict"], list(map(line, rows))
    )
