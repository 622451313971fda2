"""Numbers as the page shows them: in plain forms first, with their digits behind."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from bingo_exact.arithmetic.value import Value
from bingo_exact.model.question import Question
from bingo_exact.output.numbers import one_in, percent
from bingo_exact.results.answers.base import Result
from bingo_exact.results.simulation.simulate import Simulation
from bingo_exact.sampler.estimates import Estimate

Figure = dict[str, Any]
Figures = dict[str, list[Figure]]  # by quantity, in the order of their calls
_DIGITS = 3


def _plotted(number: float) -> float | None:
    return float(f"{number:.6g}") if math.isfinite(number) else None


def exact_chance(chance: Value) -> Figure:
    """
    >>> exact_chance(Value.of(1) / 40)
    {'value': 0.025, 'digits': '0.025', 'plain': '2.5%', 'oneIn': '1 in 40'}
    """
    percentage = percent(chance, _DIGITS).text
    is_rare = 0 < float(chance) < 1e-3
    return {
        "value": _plotted(float(chance)),
        "digits": chance.digits(),
        "plain": "<0.0001%" if "e" in percentage else percentage,
        "oneIn": one_in(chance, None if is_rare else _DIGITS).text if float(chance) <= 0.5 else "",
    }


def _exact(question: Question, value: Value) -> Figure:
    if question.meaning.is_chance:
        return exact_chance(value)
    is_mean = question.quantity == "mean" and math.isfinite(float(value))
    return {
        "value": _plotted(float(value)),
        "digits": value.digits(),
        "plain": f"{value:,.1f}" if is_mean else value.digits(),
    }


def _rounded(number: float, places: int, way: Callable[[float], int]) -> str:
    return f"{way(number * 10**places) / 10**places:.{places}f}"


def supported(sample: Estimate, most: float = math.inf) -> tuple[str, str]:
    """A sample's figure, down to the last digit that its interval leaves in doubt by at most one; and that interval.

    A figure that would round to an end of its range, 0 or `most`, is given as a bound.

    >>> supported(Estimate(45.48, 45.31, 45.66)), supported(Estimate(41.703, 41.664, 41.742))
    (('45', '45.3 to 45.7'), ('41.7', '41.66 to 41.75'))
    >>> supported(Estimate(0.005, 0, 0.028), 100), supported(Estimate(100, 99.98, 100), 100)
    (('<0.1', '0.00 to 0.03'), ('>99.9', '99.98 to 100.00'))
    """
    if not 0 < sample.error < math.inf:
        return f"{sample.value:g}", " to ".join(dict.fromkeys(f"{end:g}" for end in (sample.low, sample.high)))
    places = max(0, -math.ceil(math.log10(sample.error)))
    interval = f"{_rounded(sample.low, places + 1, math.floor)} to {_rounded(sample.high, places + 1, math.ceil)}"
    if float(figure := _rounded(sample.value, places, round)) == 0:
        figure = "<" + _rounded(sample.high, places, math.ceil)
    elif float(figure) == most:
        figure = ">" + _rounded(sample.low, places, math.floor)
    return figure, interval


def _sampled(question: Question, sample: Estimate) -> Figure:
    """A sample's figure always goes with its interval."""
    if question.meaning.is_chance:
        in_percent = Estimate(*(100 * min(end, 1) for end in (sample.value, sample.low, sample.high)))
        digits, _ = supported(sample, most=1)
        plain, interval = (text + "%" for text in supported(in_percent, most=100))
    else:
        digits, interval = supported(sample)
        plain = digits
    return {"value": _plotted(sample.value), "digits": digits, "plain": plain, "interval": interval}


def _grouped(figures: Iterable[tuple[Question, Figure]]) -> Figures:
    grouped: Figures = defaultdict(list)
    for question, figure in figures:
        grouped[question.quantity].append({"call": question.call, **figure})
    return grouped


def figures_of(report: Result | Simulation) -> Figures:
    if isinstance(report, Simulation):
        return _grouped((question, _sampled(question, sample)) for question, sample in report._estimates(True))
    report._plan.add(questions := report._questions())
    return _grouped((question, _exact(question, report._value(question))) for question in questions)


def printed_figures_of(report: Result) -> Figures:
    """The same questions, from played games of tickets with sorted columns."""
    assert report._printed is not None
    estimate = report._printed.played.estimate
    return _grouped((question, _sampled(question, estimate(question))) for question in report._questions())
