"""How the estimates of the row advantage compare with its exact values."""

import math
from typing import NamedTuple

import numpy as np

from bingo_exact.formulas import advantage_estimate
from bingo_exact.output.charts import Chart, Series
from bingo_exact.symbolic.forms.advantage import rough_constant

from . import monotone, sweep

_HALLS = {3: (15, 50, 150), 5: (10, 15, 40)}  # numbers a column, for each side
_DENSITIES = {3: np.geomspace(1e-3, 3, 22), 5: np.geomspace(1e-4, 3, 16)}


class Errors(NamedTuple):
    halls: int
    typical: float
    worst: float
    at: tuple[int, int]


def closed_form(d: int, n: int) -> float:
    return d * (d - 1) * (d - 2) / 16 * math.gamma(3 - 2 / d) * (2 * d * n) ** (2 / d)


def share_of_closed_form(d: int, n: int) -> float:
    return rough_constant(d, n) / closed_form(d, n)


def error(d: int, s: int, n: int) -> float:
    return advantage_estimate(d, s, n) / float(sweep.advantage(d, s, n)) - 1


def errors(d: int) -> Errors:
    found = {(s, n): error(d, s, n) for size, s, n in sweep.POINTS if size == d and 1 < n < math.inf}
    worst = max(found, key=lambda point: abs(found[point]))
    return Errors(len(found), math.hypot(*found.values()) / math.sqrt(len(found)), found[worst], worst)


def collapse() -> list[Chart]:
    charts = []
    for d, sizes in _HALLS.items():
        series, densities = [], _DENSITIES[d].tolist()
        for group, s in enumerate(sizes):
            halls = sorted({round(density * s**d) for density in densities})
            exact = [float(sweep.advantage(d, s, n)) for n in halls]
            series.append(Series(f"{s} numbers a column", [n / s**d for n in halls], exact, group=group))
        curve = [monotone.limit_advantage(d, density) for density in densities]
        series.append(Series("the limiting curve", densities, curve, "dashed", 6))
        charts.append(
            Chart(f"{d}×{d} cards", f"Density λ = cards / numbers{'⁰¹²³⁴⁵'[d]}", "Row advantage", series, log_x=True)
        )
    return charts
