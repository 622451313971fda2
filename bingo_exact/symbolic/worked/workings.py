"""An argument with its numbers put in: a line for each name, and a table for the cases of each sum."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, pairwise
from typing import Any, NamedTuple

import sympy
from sympy import Sum
from sympy.core.function import AppliedUndef

from ..forms.symbols import Expr, t, z
from ..language.argument import Argument, StepTable, name_of
from ..language.evaluation import Scope
from ..language.notation import A, Coefficient, EachBand, Gathered, OverCounts, Sentence, Times, c, sentence, w, x, x_c
from ..writing.typesetting import as_text, put
from .numbers import Numbers

_MOST_TERMS = 24  # of a sum that is written out
_LONGEST = 85  # characters of one of them
_SAMPLES = 5  # rows that are shown of a long sum


class Working(NamedTuple):
    equation: Expr
    value: Any  # None if it is not known


class NextBand(int):
    """The band of the next ball, in a row of cases."""


class WorkedCases(NamedTuple):
    sentence: Sentence
    listing: StepTable


def _outside_sums(expr: Expr) -> Iterator[Expr]:
    """The parts of an expression, down to its sums and its named values."""
    yield expr
    if not isinstance(expr, Sum | OverCounts | Coefficient | AppliedUndef):
        for part in expr.args:
            yield from _outside_sums(part)


def _factors(term: Expr) -> tuple[Expr, ...]:
    return tuple(term.args) if isinstance(term, Times) else (term,)


def _columns(term: Expr) -> list[Expr]:
    """The named values that a term is made of, in order, and the chance of the next ball's band."""
    found = []
    for factor in _factors(term):
        if isinstance(factor, EachBand):
            chance, *rest = _factors(factor.args[0])
            found += [chance, *_columns(Times(*rest))]
        else:
            found += sorted(factor.atoms(AppliedUndef), key=lambda call: (len(str(call)), str(call)))
    return list(dict.fromkeys(found))


def _weighed(weight: Any, term: Expr, values: Scope) -> Expr:
    """A term of a gathered sum, with nothing multiplied out."""
    shown = term.xreplace({symbol: put(str(value), sympy.S(value)) for symbol, value in values.items()})
    return shown * weight if abs(weight) == 1 else sympy.sign(weight) * Times(abs(weight), shown)


class Workings:
    def __init__(self, argument: Argument, numbers: Numbers, text: Callable[[Any], str]) -> None:
        """`text` writes a number."""
        self._argument, self._numbers, self._text, self._unfold = argument, numbers, text, argument.unfold

    def _is_defined(self, part: Expr) -> bool:
        return name_of(part) in self._argument.folded and not part.has(z)

    def _scope(self, call: Expr) -> dict[Expr, int]:
        return dict(zip(self._argument.definitions[name_of(call)][0], map(int, call.args)))

    def _calls_in(self, call: Expr) -> dict[Expr, Expr]:
        """The named values that a definition uses outside its sums, each with its arguments worked out."""
        body, scope = self._argument.folded[name_of(call)][1], self._scope(call)
        numbers = {**self._argument.values, **scope}
        return {part: part.xreplace(numbers) for part in _outside_sums(body) if self._is_defined(part)}

    def needed(self, call: Expr) -> list[Expr]:
        """A named value, after those that it is worked out from. One for a list of counts has no line of its own."""
        uses = sorted((used for used in self._calls_in(call).values() if not used.has(*self._unfold.vectors)), key=str)
        inner = (each for used in uses for each in self.needed(used))
        return list(dict.fromkeys([*inner, call]))

    def _written_out(self, body: Expr, scope: Scope) -> Expr:
        """With short gathered sums unfolded, less their terms that are 0."""

        def terms(total: Expr) -> Expr:
            *_, term, table = total.args
            rows = [
                (weight, values)
                for weight, values in self._unfold.tables[table]
                if self._numbers.case(self._unfold(term, values), scope)
            ]
            if len(rows) > _MOST_TERMS or term.has(Times):
                return total
            return sympy.Add(*(_weighed(weight, term, values) for weight, values in rows))

        return body.xreplace({part: terms(part) for part in _outside_sums(body) if isinstance(part, Gathered)})

    def _with_numbers(self, body: Expr, scope: Scope, named: dict[Expr, Any]) -> Expr:
        worked_out = {part: part.xreplace(scope) for part in body.atoms(AppliedUndef) if part not in named}
        symbols = {**self._argument.values, **scope}
        numbers = {part: put(self._text(value), part) for part, value in (symbols | named).items() if value is not None}
        written = {
            part: sympy.ff(*(arg.xreplace(numbers) for arg in part.args), evaluate=False)
            for part in body.atoms(sympy.ff)
        }
        return body.xreplace(worked_out | numbers | written)  # sympy would multiply a falling product out

    def line(self, call: Expr) -> Working:
        scope, calls = self._scope(call), self._calls_in(call)
        body = self._written_out(self._argument.folded[name_of(call)][1], scope)
        values = {
            part: self._numbers(self._unfold(used)) if self._numbers.result is not None else None
            for part, used in calls.items()
        }
        value = self._numbers(call) if self._numbers.result is not None else None
        return Working(sympy.Eq(call, self._with_numbers(body, scope, values), evaluate=False), value)

    def state_lines(self, counts: Sequence[int]) -> Iterator[Working]:
        """How the weight and a card's chance come out for one list of counts, if that is short."""
        for name in filter(self._argument.definitions.__contains__, (w, A)):
            parameters, body = self._argument.definitions[name]
            scope = dict(zip(parameters, counts))
            kept = [term for term in sympy.Add.make_args(body) if self._numbers.case(term, scope)]
            shown = self._with_numbers(sympy.Add(*kept).xreplace({sympy.Add(*parameters): sum(counts)}), scope, {})
            if len(kept) <= _MOST_TERMS // 3 and all(
                len(as_text(term)) < _LONGEST for term in sympy.Add.make_args(shown)
            ):
                yield Working(sympy.Eq(name(*counts), shown, evaluate=False), self._numbers.case(body, scope))

    def _sum_in(self, name: Any) -> Expr | None:
        parameters, body = self._argument.folded[name]
        if x in parameters or z in parameters:
            return None
        return next((part for part in _outside_sums(body) if isinstance(part, Sum | OverCounts)), None)

    def _state_rows(self, over: Expr, scope: Scope, states: Sequence[Scope]) -> Iterator[list[Any]]:
        term = over.args[0]
        step = next((factor for factor in _factors(term) if isinstance(factor, EachBand)), None)
        cells = [*_columns(term), term.xreplace({step: step.args[0]}) if step else term]
        for counts in states:
            for band in self._unfold.bands if step else [None]:
                here = {**scope, **counts}
                if band is None or self._numbers.case(self._unfold(cells[1], band=band), here):  # it has balls left
                    values = [self._numbers.case(self._unfold(cell, band=band), here) for cell in cells]
                    yield [tuple(counts.values()), *([] if band is None else [NextBand(band + 1)]), *values]

    def _rows(self, total: Expr, scope: Scope) -> Iterator[list[Any]]:
        if isinstance(total, OverCounts):
            yield from self._state_rows(total, scope, list(self._numbers.evaluator.states(self._unfold(total), scope)))
            return
        [(index, low, high)] = total.limits
        cells = [*self._parts(total), total.function]
        for value in range(self._numbers.case(low, scope), self._numbers.case(high, scope) + 1):
            yield [value, *(self._numbers(self._unfold(cell).xreplace({**scope, index: value})) for cell in cells)]

    @staticmethod
    def _parts(total: Expr) -> list[Expr]:
        term = total.args[0]
        return [] if isinstance(term, AppliedUndef) else _columns(term)

    def _headers(self, total: Expr) -> list[Any]:
        indices = [total.limits[0][0]] if isinstance(total, Sum) else [x, *[c] * total.has(EachBand)]
        return [*indices, *self._parts(total), total.args[0] if isinstance(total.args[0], AppliedUndef) else "Term"]

    def every_case(self, most: int) -> list[WorkedCases] | None:
        """A table for each sum, with its totals; None if they would have more than so many rows."""
        tables = []
        for name in self._argument.folded:
            if (total := self._sum_in(name)) is None:
                continue
            used = sorted(tuple(key[1:]) for key in self._numbers.evaluator.known if key[0] == name)
            calls, rows = [name(*each) if each else name for each in used], list[list[Any]]()
            for call in calls:
                own = list(islice(filter(_can_happen, self._rows(total, self._scope(call))), most + 1))
                if len(calls) == 1 or any(row[-1] for row in own):
                    label = call if self._argument.folded[name][1] == total else "Sum"
                    rows += [*own, [*[""] * (len(self._headers(total)) - 2), label, sum(row[-1] for row in own)]]
                if len(rows) > most:
                    return None
            general = name(*self._argument.folded[name][0]) if used != [()] else name
            words = sentence("Here is every case that adds something to {name}:", name=general)
            tables += [WorkedCases(words, StepTable(self._headers(total), rows))] * bool(rows)
        return tables

    def some_cases(self, call: Expr) -> list[WorkedCases]:
        """A few terms of a long sum, and of the sum that one of those is in turn."""
        if (total := self._sum_in(name_of(call))) is None:
            return []
        scope = self._scope(call)
        if isinstance(total, OverCounts):
            rows = list(self._state_rows(total, scope, self._some_states(total, scope)))
            rows = [row for row in rows if not total.has(EachBand) or row[1] == 1]
            return [
                WorkedCases(sentence("Some of the terms of {name}:", name=call), StepTable(self._headers(total), rows))
            ]
        if self._numbers.result is None:
            return []
        every_row = list(self._rows(total, scope))
        rows = _where_the_term_changes([row for row in every_row if None not in row])
        if not rows:
            return []
        lively = [row for row in rows if row[-1]] or rows
        middle_call = lively[len(lively) // 2][0]
        inner = [part.xreplace({t: middle_call}) for part in total.atoms(AppliedUndef) if part.args == (t,)]
        words = "The terms of {name}:" if len(rows) == len(every_row) else "Some of the terms of {name}:"
        own = [WorkedCases(sentence(words, name=call), StepTable(self._headers(total), rows))]
        return own + [cases for part in inner[:1] for used in self.needed(part)[-1:] for cases in self.some_cases(used)]

    def _some_states(self, over: Expr, scope: Scope) -> list[Scope]:
        """The most even counts, and then less even ones."""
        _, total, ranges = self._unfold(over).args
        counts, sizes = ([self._numbers.case(each[end], scope) for each in ranges] for end in (1, 2))
        least = counts.copy()
        for _ in range(self._numbers.case(total, scope) - sum(counts)):
            counts[min(self._unfold.bands, key=lambda band: (counts[band] + 1) / sizes[band])] += 1
        states = [dict(zip(self._unfold.by_band[x_c], counts))]
        while len(states) < 3 and counts[0] < sizes[0] and counts[-1] > least[-1]:
            counts[0], counts[-1] = counts[0] + 1, counts[-1] - 1
            states.append(dict(zip(self._unfold.by_band[x_c], counts)))
        return list(states)


def _can_happen(row: Sequence[Any]) -> bool:
    """Whether a case has any weight, and a step starts from a game that is not surely over."""
    is_step = isinstance(row[0], tuple) and type(row[1]) is NextBand
    return bool(row[-1] if is_step else row[1] or row[-1])


def _where_the_term_changes(rows: list[list[Any]]) -> list[list[Any]]:
    """A few evenly spaced rows, from the stretch in which the term changes."""
    changes = [abs(float(after[-1]) - float(before[-1])) for before, after in pairwise(rows)]
    lively = [index for index, change in enumerate(changes) if change > max(changes) / 50]
    stretch = rows if len(rows) <= 2 * _SAMPLES or not lively else rows[lively[0] : lively[-1] + 2]
    return stretch if len(stretch) <= 2 * _SAMPLES else stretch[:: len(stretch) // _SAMPLES]
