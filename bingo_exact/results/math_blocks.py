"""Numbers, sentences and tables of a derivation, as blocks."""

from fractions import Fraction
from typing import Any

import mpmath
import sympy

from ..arithmetic.numerals import latex_number
from ..arithmetic.value import Value
from ..output.blocks import Cell, Equation, Prose, Table
from ..symbolic.language.argument import StepTable
from ..symbolic.language.notation import Sentence, j
from ..symbolic.writing.typesetting import as_latex, as_text

SHORT_FRACTION = 10**9  # its terms are below this
_ACROSS, _GAP = 56, 3  # characters: in a line of coefficients, and between two of them


def as_value(number: Any) -> Value:
    if isinstance(number, mpmath.mpf):
        sign, mantissa, power, _ = number._mpf_
        return Value.of((-1) ** sign * int(mantissa)) * Value.of(2) ** int(power)
    return Value.of(number)


def is_short(number: Any, limit: int = SHORT_FRACTION) -> bool:
    return isinstance(number, int | Fraction) and max(abs(number.numerator), number.denominator) < limit


def number_text(number: Any, limit: int = SHORT_FRACTION) -> str:
    """A short fraction, or else six digits."""
    is_whole = is_short(number, 10**15) and number.denominator == 1
    return str(number) if is_whole or is_short(number, limit) else as_value(number).digits(6)


def maths(expr: Any) -> Equation:
    return Equation(as_text(expr), as_latex(expr))


def prose(words: Sentence) -> Prose:
    return Prose([part if isinstance(part, str) else maths(part) for part in words])


def cell_of(item: Any, limit: int) -> str | Cell:
    if isinstance(item, sympy.Basic):
        return Cell(as_text(item), latex=as_latex(item))
    if isinstance(item, str | tuple):
        return str(item)
    text = number_text(item, limit)
    return Cell(text, latex=latex_number(text) if text.startswith("-") and "/" not in text else None)


def table_of(listing: StepTable, limit: int = SHORT_FRACTION) -> Table:
    """Fractions with terms past the limit become decimals."""
    return Table(
        [cell_of(each, limit) for each in listing.headers],
        [[cell_of(each, limit) for each in row] for row in listing.rows],
    )


def _printed_length(coefficient: Any) -> int:
    """A long fraction is printed as a decimal of six digits."""
    length = len(str(coefficient))
    return length if coefficient.denominator == 1 else min(length, len("-1.23456e-05"))


def tables_of(listing: StepTable) -> list[Table]:
    """A table of coefficients, which has two long rows, goes on in further tables where it would run off the page."""
    table = table_of(listing)
    if listing.headers[0] != j:
        return [table]
    [(_, *coefficients)] = listing.rows
    across = max(1, _ACROSS // (max(map(_printed_length, coefficients)) + _GAP))
    columns = range(1, len(listing.headers))
    return [table.with_columns([0, *columns[start : start + across]]) for start in range(0, len(columns), across)]
