"""Numbers as the page shows them: in plain forms first, with their digits behind."""

import math
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from bingo_exact.arithmetic.value import Value
from bingo_exact.model.question import Question
from bingo_exact.output.numbers import one_in, percent
from bingo_exact.results.answers.base import Result
from bingo_exact.results.played import sampled_cells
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


def supported(sample: Estimate, most: float = math.inf) -> str:
    """A sample's figure, down to the last digit that its interval leaves in doubt by at most one.

    One that would round to an end of its range, 0 or `most`, is given as a bound.

    >>> [supported(Estimate(*each), 100) for each in [(45.48, 45.3, 45.66), (41.703, 41.66, 41.74), (0.005, 0, 0.028)]]
    ['45', '41.7', '<0.1']
    """
    if not 0 < sample.error < math.inf:
        return f"{sample.value:g}"
    places = max(0, -math.ceil(math.log10(sample.error)))
    scale = 10**places
    if (rounded := round(sample.value, places)) == 0:
        return f"<{(math.floor(sample.high * scale) + 1) / scale:.{places}f}"
    if rounded == most:
        return f">{(math.ceil(sample.low * scale) - 1) / scale:.{places}f}"
    return f"{rounded:.{places}f}"


def _sampled(question: Question, sample: Estimate) -> Figure:
    """A sample's figure always goes with its interval."""
    if question.meaning.is_chance:
        in_percent = Estimate(*(100 * min(end, 1) for end in (sample.value, sample.low, sample.high)))
        digits, plain = supported(sample, 1), supported(in_percent, 100) + "%"
        interval = sampled_cells(in_percent, False)[1].text + "%"
    else:
        digits = plain = supported(sample)
        interval = sampled_cells(sample, False)[1].text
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
