"""`derive` with letters in its question."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from ...errors import BingoError
from ...model.question import Question
from ...output.blocks import Block, Code, Equation, Record, assumptions_of
from ...output.charts import Chart
from ...output.numbers import Detail
from ...reading.letters import Letters
from ...symbolic.language.argument import name_of
from ...symbolic.writing.typesetting import as_latex, as_text, typeset
from .. import math_blocks
from ..answers.catches import catch_table
from ..tables.closed_form import in_letters
from ..tables.formula_sheet import setting_in_words
from . import handout
from .derivation import Derivation, Step


class LetteredDerivation(Derivation):
    """Its `value` is a sympy expression in the letters."""

    def __init__(self, question: Question, letters: Letters, words: Mapping[str, Any]) -> None:
        form = in_letters(question, letters)
        self._question, self._letters, self._words, self._detail = question, letters, words, Detail()
        self._form, self._argument = form, form.argument
        self.symbols = form.argument.values
        self._title = f"{setting_in_words(question, letters)}. {form.question.sentence}"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._question, self._letters, self._words)

    @cached_property
    def value(self) -> Any:  # type: ignore[override]
        return self._form.expression

    @cached_property
    def steps(self) -> list[Step]:
        return self._working()

    def _blocks(self) -> list[Block]:
        hall, short = self._question.hall, self._form.short.formula
        pictures = [] if self._letters.keys() & {"numbers", "deck", "size", "spots"} else list(handout.pictures(hall))
        own_names = [each for each in self._form.short.where if name_of(each.lhs) not in self._argument.folded]
        result, valid = self._argument.result, f", for {self._form.valid}" * bool(self._form.valid)
        closing: list[Block] = [
            f"({len(self._argument.lines) + 1}) With the numbers put in{valid}:",
            Equation(f"{as_text(result)} = {as_text(short)}", f"{as_latex(result)} = {as_latex(short)}"),
        ]
        if as_text(short) == as_text(self._argument.lines[-1].equation.rhs) and valid:  # there are none to put in
            closing = [f"This holds for {self._form.valid}."]
        return [
            *pictures,
            *handout.legend(self._argument, primer=True),
            *handout.steps(self._argument),
            *closing,
            *(Equation(*typeset(equation)) for equation in own_names),
            *assumptions_of([self._question]),
        ]

    def _cells(self) -> list[Block]:
        words = ", ".join(f"{word}={str(value)!r}" for word, value in (self._words or {}).items())
        return [
            *self._published(),
            "The formula in sympy. `evaluate` puts numbers in for its letters.",
            Code(f"import bingo_exact as bingo\n\nformula = bingo.derive({words}).value\nformula.free_symbols"),
        ]

    def _charts(self) -> list[Chart]:
        raise BingoError("a formula with letters has no plot; give numbers")

    def records(self) -> list[Record]:
        """A record for each step. The last holds the formula."""
        last = self._form.record_in(self._letters)
        blank = last | dict.fromkeys(("formula", "valid"))
        records = []
        for step, line in enumerate(self._argument.lines, 1):
            text, latex = typeset(line.equation)
            words, equation = math_blocks.prose(line.sentence).text, " ".join(text.split())
            records.append(blank | {"step": step, "sentence": words, "equation": equation, "latex": latex})
        closing = {
            "step": len(records) + 1,
            "sentence": "With the numbers put in:",
            "equation": as_text(self._form.short.formula),
        }
        return [*records, last | closing]


class Catches(LetteredDerivation):
    """The chance of k catches in keno, and then its value for each k."""

    def __init__(self, question: Question, words: Mapping[str, Any], detail: Detail) -> None:
        super().__init__(question, {"k": "k"}, words)
        self._detail = detail

    def __reduce__(self) -> tuple[Any, ...]:
        return Catches, (self._question, self._words, self._detail)

    def _blocks(self) -> list[Block]:
        return [*super()._blocks(), catch_table(self._question.hall, self._detail)]
