"""What a plot shows, as plain data."""

from collections.abc import Sequence
from typing import NamedTuple


class Series(NamedTuple):
    label: str
    x: Sequence[float]
    y: Sequence[float]
    style: str = "line"  # or dashed, bars, points
    group: int = 0  # picks the colour and the marker
    errors: Sequence[Sequence[float]] | None = None  # below and above each point


class Chart(NamedTuple):
    title: str
    x_label: str
    y_label: str
    series: Sequence[Series]
    log_x: bool = False
    log_y: bool = False
    ticks: Sequence[str] = ()  # names in place of numbers along x
