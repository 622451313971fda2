"""One question's closed form: short for people, whole for programs, and live for a spreadsheet."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

import sympy

from ...errors import LimitError, option
from ...exact.plan import length_of
from ...model.question import Question
from ...output.blocks import Record
from ...output.numbers import record
from ...output.records import formula_text
from ...reading.letters import Letters
from ...symbolic.language.argument import Argument, name_of
from ...symbolic.language.notation import A, Gathered, OverCounts, Sentence
from ...symbolic.letters import Range, argue_in_letters
from ...symbolic.quantities.route import argue
from ...symbolic.writing.compact import compact
from ...symbolic.writing.spreadsheet import NoForm, Workings
from ...symbolic.writing.typesetting import Choose, as_latex, as_sympy, gathered, typeset


class ClosedForm:
    def __init__(self, argument: Argument, question: Question, ranges: Sequence[Range] = ()) -> None:
        if argument.is_too_long:
            raise LimitError("the formula is too long to give")
        self.argument, self.question, self._ranges = argument, question, ranges
        self.short, self.valid = compact(argument), "; ".join(map(str, ranges))

    @cached_property
    def expression(self) -> Any:
        """All of it, in plain sympy."""
        return self.argument.formula()

    def shows(self, notation: Any) -> bool:
        return any(each.has(notation) for each in (self.short.formula, *self.short.where))

    @property
    def lists(self) -> list[tuple[Any, str, tuple[int, ...]]]:
        """Its symbols that have a number for each band, each with its meaning and those numbers."""
        meanings = self.argument.meanings.items()
        return [
            (symbol, *meaning) for symbol, meaning in meanings if isinstance(meaning[1], tuple) and self.shows(symbol)
        ]

    @property
    def own_sums(self) -> list[Sentence]:
        """The sentences that explain its sums over sets of shapes, but for the usual ones in one card's chance."""
        shown = {total.args[-1] for each in (self.short.formula, *self.short.where) for total in each.atoms(Gathered)}
        lines = (line for line in self.argument.lines if not line.listing and name_of(line.equation.lhs) != A)
        return [line.sentence for line in lines if any(map(line.equation.has, shown))]

    def _latex(self, whole: Any) -> str:
        """No table of coefficients goes with a record, so they are put in."""
        formula, where, tables = self.short
        if tables and not self.shows(OverCounts):
            latex = as_latex(whole)
        else:
            lists = (f"{as_latex(symbol)} = ({', '.join(map(str, values))})" for symbol, _, values in self.lists)
            latex = gathered([as_latex(formula), *(typeset(each)[1] for each in where), *lists])
        return "{}" * latex.startswith("-") + latex  # which CSV would mark as text

    def fields_in_numbers(self) -> Record:
        """The `formula` is text, in which binomial coefficients of numbers are not worked out."""
        whole = self.argument.formula(choose=Choose)
        return {"formula": formula_text(as_sympy(whole)), "latex": self._latex(whole)}

    def record_in(self, letters: Letters) -> Record:
        """Its `formula` is a sympy expression, which JSON and CSV give as text."""
        of_hall = {word: letter for word, letter in letters.items() if word in self.question.hall.fields()}
        fields = record(self.question, None) | of_hall
        fields = {word: str(value) if isinstance(value, sympy.Symbol) else value for word, value in fields.items()}
        assumes = {"assumes": assumption} if (assumption := self.question.hall.assumption_with_advice) else {}
        return (
            fields | assumes | {"formula": self.expression, "latex": self._latex(self.expression), "valid": self.valid}
        )

    def live(self, workings: Workings) -> str:
        """A spreadsheet's formula for it, or the reason that there is none."""
        if self.shows(OverCounts):
            return "a sum over band counts is too long for a spreadsheet"
        try:
            return workings.result(self.expression, [each for own in self._ranges for each in own.conditions])
        except NoForm as reason:
            return str(reason)


def in_letters(question: Question, letters: Letters) -> ClosedForm:
    """`question` has a number standing in for each letter."""
    hall = question.hall
    if hall.start and not letters.keys() & {"size", "numbers", "deck", "spots"}:
        with suppress(LimitError):  # but a condition that cannot hold is refused
            length_of(replace(hall, cards=max(hall.place, hall.mine, 2)) if "cards" in letters else hall)
    return ClosedForm(*argue_in_letters(question, letters))


def in_numbers(question: Question) -> ClosedForm:
    try:
        return ClosedForm(argue(question), question)
    except LimitError as error:
        raise LimitError(f"{option('cells', 'formula')} cannot be given, as {error}") from None
