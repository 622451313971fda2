"""A derivation: an argument with its numbers put in, set beside the engine's own answer."""

import os
import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from numbers import Integral
from typing import Any, NamedTuple

import sympy

from ...arithmetic.numerals import fraction_text
from ...errors import BingoError, ignored
from ...exact.plan import WorkPlan, answer
from ...model.quantity import Kind
from ...model.question import Question
from ...output.blocks import Block, Cell, Code, Equation, Heading, Prose, Record, assumptions_of, plain
from ...output.charts import Chart
from ...output.numbers import Detail, capitalised, record
from ...output.report import Report
from ...reading.dataframes import is_frame
from ...reading.files import is_users_file, read_toml
from ...reading.paytables import read_written
from ...symbolic.forms.symbols import n, p
from ...symbolic.language.evaluation import real, working_digits
from ...symbolic.language.notation import A, sentence
from ...symbolic.language.unfolding import with_plain_sums
from ...symbolic.quantities.opening import InCases
from ...symbolic.quantities.route import argue
from ...symbolic.worked.numbers import Numbers
from ...symbolic.worked.workings import WorkedCases, Workings
from ...symbolic.writing.code import PRELUDE, as_python
from ...symbolic.writing.typesetting import Put, gathered, typeset
from .. import math_blocks
from ..answers.base import off_by
from ..as_printed import as_printed
from . import handout
from .explanations import by_counting_cards, can_be_counted, one_cards_chance
from .smallest import smallest
from .summaries import summary_of

_MOST_CASES = 60
_BY_HAND = 10**15  # the largest term of a fraction in a worked table
_LONGEST_SHOWN = 10**60  # and of an answer's fraction that was not asked for
_AT_A_GLANCE = 10**4  # and in a table of a few terms
_ROUGH_DIGITS = 7  # that are shown of a sum in doubles
_PUT_IN = "With the numbers put in:"


class Step(NamedTuple):
    sentence: str
    equation: Any


class Derivation(Report):
    """`steps`, each a `sentence` and a sympy `equation`; the numbers that its `symbols` stand for; the `value`.

    The equations are written out in full, where the printed page has Σ and Π.
    """

    _document = True

    def __init__(
        self, question: Question, detail: Detail, worked: bool = False, words: Mapping[str, Any] | None = None
    ) -> None:
        self._question, self._detail, self._worked, self._words = question, detail, worked, words
        self.value = detail.shown(WorkPlan([question], *detail).value(question))
        self._title = f"{question.setting}. {capitalised(question.sentence)}"
        self._digits = max(detail.digits or 0, 15)
        self._cases = self._every_case() if worked else None
        if self._cases is None:
            self._argument = argue(question)
            self._numbers = Numbers(self._argument, self._digits)
        self.symbols = self._argument.values
        self._compare()

    def __reduce__(self) -> tuple[Any, ...]:  # sympy would simplify the steps as it loads them
        return Derivation, (self._question, self._detail, self._worked, self._words)

    @property
    def _workings(self) -> Workings:
        return Workings(self._argument, self._numbers, math_blocks.number_text)

    def _every_case(self) -> list[WorkedCases] | None:
        """The tables of cases, if they could be worked by hand."""
        self._argument = argue(InCases(*self._question))
        self._numbers = Numbers(self._argument, self._digits, quickly=True)
        tables = None if self._numbers.result is None else self._workings.every_case(_MOST_CASES)
        terms = (row[-1] for cases in tables or () for row in cases.listing.rows)
        return tables if all(math_blocks.is_short(term, _BY_HAND) for term in terms) else None

    def _compare(self) -> None:
        """The formula and the engine share no code, and must agree."""
        if (number := self._numbers.result) is None:
            return
        bounds = self.value._behind_float  # as narrow as the digits that were asked for
        if isinstance(number, int | Fraction):
            agrees = self.value.exact == number if self._has_fraction else bounds.low <= number <= bounds.high
        else:
            with working_digits(self._digits + 20):
                slack = abs(number) * self._numbers.slack
                agrees = real(str(bounds.low)) - slack <= number <= real(str(bounds.high)) + slack
        if not agrees:
            raise BingoError(
                f"the derivation gives {math_blocks.as_value(number).digits(12)} but the engine {self.value.digits()}; "
                "this is a fault in bingo-exact, so please report the question"
            )

    @property
    def _has_fraction(self) -> bool:
        return self._detail.fraction(self._question, self.value) is not None

    def _working(self) -> list[Step]:
        unfold = self._argument.unfold
        return [
            Step(
                math_blocks.prose(line.sentence).text,
                sympy.Eq(*(with_plain_sums(unfold(side)) for side in line.equation.args), evaluate=False),
            )
            for line in self._argument.lines
        ]

    @cached_property
    def steps(self) -> list[Step]:
        question, value = self._question, self.value
        is_exact = self._has_fraction or question.hall.cards == 1 or question.meaning.kind is Kind.CALL
        if is_exact or value.digits() in ("0", "inf"):
            number = sympy.S(value._with_fraction() if self._has_fraction else value)
        else:
            number = value._floating(self._detail.digits)
        return [*self._working(), Step(_PUT_IN, sympy.Eq(self._argument.result, number, evaluate=False))]

    def _outcomes(self) -> list[tuple[str, str]]:
        """The formula's own result: its fraction if that is short or asked for, and its digits."""
        if (number := self._numbers.result) is None:
            return []
        outcomes, digits = [], self._detail.digits
        if isinstance(number, int | Fraction) and (self._detail.exact or math_blocks.is_short(number, _LONGEST_SHOWN)):
            outcomes.append(("=", fraction_text(Fraction(number))))
            if number.denominator == 1:
                return outcomes
        if self._numbers.is_rough and digits:
            digits = min(digits, _ROUGH_DIGITS)
        text, certified = math_blocks.as_value(number).digits(digits), self.value.digits(digits)
        if not outcomes and Decimal(text) != Decimal(certified):  # it lies on the edge between two roundings
            text = certified
        return [*outcomes, ("=" if outcomes and Fraction(Decimal(text)) == number else "≈", text)]

    def _put_in(self) -> list[Equation]:
        workings = self._workings
        *earlier, last = map(workings.line, workings.needed(self._argument.result))
        return [*map(handout.working, earlier), Equation(*typeset(last.equation, *self._outcomes()))]

    def _comparison(self) -> list[Block]:
        digits, fraction = (
            self.value.digits(self._detail.digits),
            self._detail.short_fraction(self._question, self.value),
        )
        if self._numbers.result is None:
            words = "That has too many terms to add up here, so it is not checked. The program's own count gives"
        elif self._numbers.is_rough:
            words = "That sum was added up in floating point. The program's own count, with its error bounded, agrees:"
        elif self._outcomes()[0] == ("=", fraction) or not (fraction and self._detail.exact):
            return ["The program's own count, which uses none of these formulas, gives the same."]
        else:
            words = "The program's own count, which uses none of these formulas, agrees:"
        result = sympy.Eq(self._argument.result, Put(), evaluate=False)
        outcomes = [("=", fraction), ("≈", digits)] if fraction else [("≈", digits)]
        return [words, Equation(*typeset(result, *outcomes))]

    def _beside_the_shortcut(self) -> list[Block]:
        """What conditional independence corrects, and by how much."""
        question, hall = self._question, self._question.hall
        if not hall.banded or hall.known or hall.game.unlimited or hall.sorting_matters:
            return []
        try:
            theirs = answer(question.shortcut())
        except BingoError:
            return []
        gap = off_by(self.value, theirs, question)
        words = sentence(
            "The usual shortcut leaves out the condition. It takes one card's chance {p} to have won by a call, "
            "averaged over all lists of counts, and supposes that all cards are waiting with chance {power}. Answering "
            "this same question in that way gives {theirs} in place of {ours}{gap}.",
            power=(1 - p) ** n,
            p=p,
            theirs=theirs.digits(),
            ours=self.value.digits(),
            gap=f", which is off by {gap.text}" if isinstance(gap, Cell) else "",
        )
        return [math_blocks.prose(words)]

    def _case_blocks(self) -> list[Block]:
        workings = self._workings
        if self._argument.is_too_long:
            return []
        if self._cases is None:
            sums = map(workings.some_cases, reversed(workings.needed(self._argument.result)))
            tables, limit = next(filter(None, sums), list[WorkedCases]()), _AT_A_GLANCE
        else:
            tables, limit = self._cases, _BY_HAND
        states = [row[0] for cases in tables for row in cases.listing.rows if isinstance(row[0], tuple)]
        undecided = sorted((x for x in states if 0 < self._numbers.case(A(*x), {}) < 1), key=lambda x: not all(x))[:1]
        return [*(self._one_case(undecided[0]) if undecided else ()), *handout.case_blocks(tables, limit)]

    def _one_case(self, counts: tuple[int, ...]) -> list[Block]:
        """How the weight and one card's chance come out for a list of counts, in the plainest way that is short."""
        hall, union = self._question.hall, self._argument.union
        lines = {line.equation.lhs.func: handout.working(line) for line in self._workings.state_lines(counts)}
        further: Iterable[Block] = ()
        if can_be_counted(hall.game) and not hall.strips:
            lines.pop(A, None)
            further = by_counting_cards(hall.game, hall.ending, counts)
        elif union and union.by_bands and A not in lines:
            further = one_cards_chance(union.game, union.pattern, counts)
        return [*["For one list of counts, for example:"] * bool(lines), *lines.values(), *further]

    def _reasoning(self, primer: bool = True) -> list[Block]:
        argument = self._argument
        closing: list[Block] = [f"({len(argument.lines) + 1}) {_PUT_IN}", *self._put_in()]
        cases = self._case_blocks()
        body = [*cases, *closing] if self._cases else [*closing, *cases]
        return [*handout.legend(argument, primer), *handout.steps(argument), *body]

    @cached_property
    def _for_printed_tickets(self) -> list[Block]:
        if (printed := as_printed(self._question.hall)) is None:
            return []
        figure = plain(printed.cell_with_interval(self._question)) or "no figure"
        return [
            f"Printed tickets have sorted columns, and {printed.played.games:,} sampled games of them give {figure}. "
            "They have no formula, so what follows is for unsorted columns."
        ]

    def _own_blocks(self, primer: bool = True) -> list[Block]:
        question = self._question
        pictures = handout.pictures(question.hall, patterns=question.has_pattern)
        return [
            *self._for_printed_tickets,
            *pictures,
            *self._reasoning(primer),
            *self._comparison(),
            *self._beside_the_shortcut(),
            *assumptions_of([question]),
        ]

    def _blocks(self) -> list[Block]:
        if self._cases == []:
            ignored("worked", "as this question has no cases to list")
        if not self._worked or self._cases is not None:
            return self._own_blocks()
        if (tiny := smallest(self._question)) is None:
            ignored("worked", "as this question has no smaller game")
            return self._own_blocks()
        first = Derivation(tiny, Detail(), worked=True)
        return [
            "This question has too many cases to list, so here first is the smallest game of its kind.",
            Heading(first._title),
            *first._own_blocks(),
            Heading("The question itself"),
            *self._own_blocks(primer=False),
        ]

    def _with_code(self, blocks: Iterable[Block]) -> list[Block]:
        """Each step is followed by its formula in Python."""
        blocks, is_run = list(blocks), self._numbers.is_quick
        if code := as_python(self._argument, self._question.call, self._numbers.evaluator.known if is_run else None):
            starts = [
                at for at, block in enumerate(blocks) if isinstance(block, Prose) and re.match(r"\(\d+\) ", block.text)
            ]
            starts = starts[-len(code.steps) :]  # those of a smaller game may come first
            closing = next(at for at in range(starts[-1], len(blocks)) if str(blocks[at]).endswith(_PUT_IN))
            after_last = next((at for at in range(starts[-1] + 2, closing) if isinstance(blocks[at], str)), closing)
            for at, cell in reversed(list(zip([*starts[1:], after_last], code.steps))):
                blocks.insert(at, Code(cell))
            blocks.insert(starts[0], Code(f"{PRELUDE}\n\n\n{code.constants}"))
        return blocks

    def _cells(self) -> list[Block]:
        blocks = self._with_code(self._published())
        words = ", ".join(f"{word}={_literal(word, value)!r}" for word, value in (self._words or {}).items())
        return [
            *blocks,
            "The library gives the certified value, its steps in sympy, and a check by playing.",
            Code(f"import bingo_exact as bingo\n\nquestion = dict({words})"),
            Code("derivation = bingo.derive(**question)\nderivation.value"),
            Code("bingo.simulate(**question, games=20_000, seed=1)"),
        ]

    def _charts(self) -> list[Chart]:
        return summary_of(self._question)._charts()

    def records(self) -> list[Record]:
        """A record for each step. The last holds the answer."""
        lines = [(math_blocks.prose(line.sentence).text, *typeset(line.equation)) for line in self._argument.lines]
        texts, latex = zip(*self._put_in())
        lines.append((_PUT_IN, "; ".join(texts), gathered(latex)))
        records = [
            record(self._question, None)
            | {"step": step, "sentence": words, "equation": " ".join(text.split()), "latex": tex}
            for step, (words, text, tex) in enumerate(lines, 1)
        ]
        return [*records[:-1], records[-1] | record(self._question, self.value, self._detail)]


def _literal(word: str, value: Any) -> Any:
    """A word's value as plain data that Python can read back. A game file is carried along."""
    if word == "game" and isinstance(value, str | os.PathLike) and is_users_file(value):
        return _literal("", read_toml(value))
    if word == "pay" and is_frame(value):
        return _literal("", [prize for _, prize in read_written(value).prizes])
    if isinstance(value, Mapping):
        return {key: _literal("", each) for key, each in value.items()}
    if isinstance(value, Iterable) and not isinstance(value, str):
        return [_literal("", each) for each in value]
    return value if type(value) in (bool, int) else int(value) if isinstance(value, Integral) else str(value)
