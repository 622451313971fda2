"""The usual slips, and whether one of them explains a wrong figure better than chance does."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from functools import cached_property

from ....arithmetic.value import Value
from ....errors import BingoError
from ....exact.plan import all_calls, answer
from ....model.quantity import Kind
from ....model.question import Question
from ....reading.halls import with_other_centre
from ....reading.questions import ask
from ...figures import Figure
from ..fit import Target

# A slip is named for one figure, or for a column, when a random error would fit it at most this often.
ALONE, TOGETHER = 0.06, 0.01
_AGAINST, _ONE_IN = 'odds against are given as "1 in"', '"1 in" is given as odds against'
_BARE = 'the N of "1 in N" is given alone'
_FAVOUR = "odds in favour are given as odds against"
_ONLY_IN = {_AGAINST: ("in",), _ONE_IN: ("to",), _BARE: ("plain",), _FAVOUR: ("to", "for")}
_BY_RULE = {  # the slip of following each rule in place of a table's own
    "highest": "only the highest prize is counted",
    "all": "a lower prize is counted where a higher one was paid",
    "each": "every complete shape is paid, as under the rule `each`",
    "uncovered": "every shape that no greater one covers is paid, as under the rule `uncovered`",
}
_ONCE = "a prize is counted once, however many of its shapes are complete"
_FAR = "the figure belongs to call "


def _under_other_rules(question: Question) -> Iterator[tuple[str, Question]]:
    table = question.hall.pays
    assert table is not None
    for rule in (each for each in _BY_RULE if each != table.rule):
        with suppress(BingoError):
            (other := replace(table, rule=rule)).check_rule()
            name = _ONCE if rule == "all" and table.is_by_shape else _BY_RULE[rule]
            yield name, question._replace(hall=replace(question.hall, pays=other))


def other_rule(figure: Figure, question: Question) -> str | None:
    """The slip, if a pay table's figure is right under another rule. There are so few that luck is not weighed."""
    for name, other in _under_other_rules(question) if question.hall.pays else ():
        with suppress(BingoError):
            if Target(answer(other)).fit(figure) == "right":
                return name
    return None


def mistaken_questions(question: Question) -> Iterator[tuple[str, Question]]:
    """Other questions that the author may have answered by mistake."""
    hall, quantity, call = question.hall, question.quantity, question.call
    if call is not None:
        for name, other in (("before", call - 1), ("after", call + 1)):
            with suppress(BingoError):
                yield (
                    f"off by one call: the figure belongs to the call {name}",
                    ask(
                        hall,
                        quantity,
                        other,
                        question.k,
                        question.given_none,
                        question.from_call,
                        timing="on" if question.at_win else None,
                    ),
                )
    said = {"by": "by this call", "on": "on this call", "hazard": "on this call given none before"}
    for other_quantity in said if quantity in said and call else ():
        if other_quantity != quantity:
            yield (
                f"the chance {said[other_quantity]} is given for the chance {said[quantity]}",
                question._replace(quantity=other_quantity),
            )
    if quantity == "distinct":
        counted = "cards are counted, and not sets" if question.unordered else "sets of numbers are counted, not cards"
        yield counted, question._replace(unordered=not question.unordered)
    if hall.pays:
        yield from _under_other_rules(question)
    elif twin := with_other_centre(hall):
        name = "the free cell is forgotten" if hall.game.free else "the free cell is counted as marked"
        yield name, question._replace(hall=twin)


def _other_calls(question: Question) -> Iterator[tuple[str, Question]]:
    hall, call = question.hall, question.call
    if call is not None and question.quantity in ("by", "on", "hazard") and len(all_calls(hall)) <= 200:
        for other in all_calls(hall):
            if abs(other - call) > 1:
                yield f"{_FAR}{other}", question._replace(call=other)


class Slips:
    """What each slip would give for one question."""

    def __init__(self, question: Question, true: Target, answers: dict[Question, Target], is_complement: bool) -> None:
        self._question, self._true, self._answers = question, true, answers
        self._is_complement = is_complement
        self._sorted: dict[tuple[str, Decimal], list[tuple[float, int, str]]] = {}

    @cached_property
    def _targets(self) -> dict[str, Target]:
        value, quantity, targets = self._true.value, self._question.quantity, {}
        for name, variant in (*mistaken_questions(self._question), *_other_calls(self._question)):
            with suppress(BingoError):
                targets[name] = self._answers.get(variant) or self._answers.setdefault(variant, Target(answer(variant)))
        if self._is_complement:
            targets = {name: Target(1 - each.value) for name, each in targets.items()}
        if value.enclosure().high.is_infinite():
            return targets
        derived: dict[str, Value] = {}
        if quantity == "mean" or self._question.meaning.kind is Kind.CALL:
            derived = {"off by one call: one too many": value + 1, "off by one call: one too few": value - 1}
        for factor in (10, 100):
            derived |= {
                f"a factor of {factor}: too small": value / factor,
                f"a factor of {factor}: too large": value * factor,
            }
        if self._question.meaning.is_chance and value.enclosure().low > 0 and value.enclosure().high < 1:
            happens = "happens" if self._is_complement else "does not happen"
            derived[_FAVOUR] = derived[f"the complement: the chance that it {happens}"] = 1 - value
            derived |= {_AGAINST: value / (1 - value), _ONE_IN: value / (1 + value), _BARE: 1 / value}
        return {name: Target(each) for name, each in derived.items()} | targets

    def fitting(self, figure: Figure) -> dict[str, float]:
        """The slips that give this figure, each with the chance that a random error of this size would fit it."""
        if figure.relation:
            return {}
        if (listed := self._sorted.get(form := (figure.form, figure.other))) is None:
            listed = self._sorted[form] = sorted(
                (float(target.near(*form)), order, name)
                for order, (name, target) in enumerate(self._targets.items())
                if figure.form in _ONLY_IN.get(name, (figure.form,))
            )
        number = float(figure.number)
        reach = float(figure.unit) + abs(number) * 1e-6
        near = listed[bisect_left(listed, (number - reach,)) : bisect_left(listed, (number + reach, math.inf))]
        if not near:
            return {}
        fits = {
            name: fit for _, _, name in sorted(near, key=lambda n: n[1]) if (fit := self._targets[name].fit(figure))
        }
        return {name: self._luck(figure, name) * (1 if fit == "right" else 10) for name, fit in fits.items()}

    def _luck(self, figure: Figure, name: str) -> float:
        any_call = 10 * len(self._targets) if name.startswith(_FAR) else 1  # any of the calls might have fitted
        return min(1, luck(figure, self._true) * any_call)


def luck(figure: Figure, true: Target) -> float:
    """The chance that a random error of this figure's size fits a given value.

    It is the figure's rounding interval as a share of its distance from the truth, both in logarithms.
    """
    near = true.near(figure.form, figure.other)
    if not figure.number or not near.is_finite() or not near:
        return 1
    width = 1e-6 if figure.form == "fraction" else 10.0 ** max(figure.unit.adjusted() - figure.number.adjusted(), -300)
    claimed, truth = (math.log(_leading(each)) + each.adjusted() * math.log(10) for each in (figure.number, near))
    share = width / _leading(figure.number) / (2 * abs(claimed - truth) or 1e-16)
    return min(1, share if width < 1 else max(share, 0.25))  # one digit alone fits too many things


def _leading(number: Decimal) -> float:
    """A number without its sign and its power of ten."""
    return abs(float(f"{number:.15e}".partition("e")[0]))


def causes(failing: Sequence[dict[str, float]], others: int) -> tuple[list[str | None], str | None]:
    """The cause for each failing figure of a column, and the one slip behind them all if there is one."""
    if len(failing) > max(1, others):
        for name in failing[0]:
            if all(name in fits for fits in failing) and math.prod(min(1, fits[name]) for fits in failing) <= TOGETHER:
                return [name] * len(failing), name
    return [next((name for name, chance in fits.items() if chance <= ALONE), None) for fits in failing], None
