"""A formula as a spreadsheet would work it out, so that its letters can be cells that a person changes.

A spreadsheet has only doubles. So each part of the formula gets a row of its own, with a bound on its rounding error
beside it, and the answer is shown only if that bound leaves its digits sure. A chance such as 1 - (1 - p)^n, which
would cancel to nothing for a tiny p, is worked out from series instead.
"""

from collections.abc import Mapping, Sequence
from functools import reduce
from typing import Any, NamedTuple

import sympy

from ..forms.symbols import Expr
from ..language.evaluation import Evaluator, Scope, real, settled
from ..language.notation import Power

SHEET = "workings"
_MOST_ROWS = 5000  # for one formula
_ROUNDING = "4E-15"  # the relative error of one operation, in a spreadsheet that rounds a small difference to 0
_OF_FUNCTION = "1E-12"  # and of LN near 1, or EXP of that
_TOLERANCE = "1E-8"  # the relative error up to which six digits are shown
_SMALLEST, _LARGEST = 1e-299, 1e299
_LEAST_LOG = -688  # that of the smallest number
_LOG_OF_ZERO = "-1E9"  # any power of which is 0
_LEAST_LOG_OF_SLOPE = -600  # a gentler slope counts as this one, so that its product with an error does not underflow
_LARGEST_WHOLE, _MOST_WHOLE_TERMS = 10**13, 3  # in a count that is written into its formula, with no row of its own
_SERIES_BELOW = "0.0001"
TOO_FEW_DIGITS = "a spreadsheet has too few digits for this value"
PAST_RANGE = "past the range of a spreadsheet"
NOT_VALID = "outside the range of the formula"
_RELATIONS = {"==": "=", "!=": "<>"}


class NoForm(Exception):
    """A spreadsheet cannot hold this formula, for the reason given."""


class _Part(NamedTuple):
    """A number or a cell, and the same for a bound on its error."""

    value: str
    error: str = "0"


def _is_whole(expr: Expr) -> bool:
    """Whether it is a count such as t - 24, which a spreadsheet has exactly."""
    if expr.is_Add or expr.is_Mul or isinstance(expr, sympy.Max | sympy.Min):
        return all(map(_is_whole, expr.args)) and len(expr.args) <= _MOST_WHOLE_TERMS
    if expr.is_Pow:
        return bool(expr.base.is_Symbol and expr.exp == 2)
    return bool(expr.is_Symbol or (expr.is_Integer and abs(expr) < _LARGEST_WHOLE))


def _as_power(term: Expr) -> tuple[Expr, Expr] | None:
    """The base and the exponent of a power of a chance."""
    is_power = isinstance(term, sympy.Pow | Power) and not term.args[1].could_extract_minus_sign()
    return term.args if is_power and not term.args[0].is_Symbol and _is_whole(term.args[1]) else None


def _may_be_near_one(base: Expr, scope: Scope) -> bool:
    """Whether it is 1 - p for a p that may be small, so that its power is best worked out from p."""
    if base.free_symbols <= scope.keys():
        return bool(0.5 < real(Evaluator({})(base, scope)) <= 1)
    return bool(base.as_coeff_Add()[0] == 1)


class Workings:
    """`rows` has the formulas of a sheet's two columns: each part's value, and the bound on its error."""

    def __init__(self, letters: Mapping[str, str]) -> None:
        """`letters` has the address of each."""
        self._letters, self.rows = letters, list[tuple[str, str]]()
        self._known: dict[Any, _Part] = {}
        self._first_row = 0  # of the formula in hand

    def result(self, expr: Expr, conditions: Sequence[Expr]) -> str:
        """The formula for the cell of an answer, which holds under these conditions. It raises `NoForm`."""
        self._first_row, known = len(self.rows), dict(self._known)
        try:
            value, error = self._part(expr, {})
        except NoForm:
            self.rows[self._first_row :], self._known = [], known
            raise
        checked = f'IFERROR(IF({error}+0<={_TOLERANCE}*ABS({value}),{value},"{TOO_FEW_DIGITS}"),"{PAST_RANGE}")'
        in_range = ",".join(self._condition(each, {}) for each in conditions) or "TRUE"
        return f'=IF(AND({in_range}),{checked},"{NOT_VALID}")'

    def _row(self, value: str, error: str) -> _Part:
        """In `error`, @ stands for the value. A part that fails is text, and so is any that uses it."""
        if len(self.rows) - self._first_row >= _MOST_ROWS:
            raise NoForm("too long for a spreadsheet")
        part = _Part(*(f"{SHEET}!${column}${len(self.rows) + 2}" for column in "AB"))
        self.rows.append((f'=IFERROR({value},"none")', f'=IFERROR({error.replace("@", part.value)},"none")'))
        return part

    def _whole(self, expr: Expr, scope: Scope) -> str:
        if not _is_whole(expr):
            raise NoForm("a spreadsheet has no such function")
        if expr.is_Symbol and expr not in scope:
            return self._letters[expr.name]
        if expr.is_Atom:
            return f"({scope.get(expr, expr)})"
        parts = [self._whole(each, scope) for each in expr.args]
        if isinstance(expr, sympy.Max | sympy.Min):
            return f"{type(expr).__name__.upper()}({','.join(parts)})"
        return "(" + ("+" if expr.is_Add else "*" if expr.is_Mul else "^").join(parts) + ")"

    def _condition(self, condition: Expr, scope: Scope) -> str:
        if condition in (True, False):
            return str(bool(condition)).upper()
        if not condition.is_Relational:
            raise NoForm("a spreadsheet has no such function")
        left, right = (self._whole(side, scope) for side in condition.args)
        return left + _RELATIONS.get(condition.rel_op, condition.rel_op) + right

    def _part(self, expr: Expr, scope: Scope) -> _Part:
        free = expr.free_symbols
        key = expr, *((index, value) for index, value in scope.items() if index in free)
        if key not in self._known:
            self._known[key] = self._constant(expr, scope) if free <= scope.keys() else self._varying(expr, scope)
        return self._known[key]

    def _constant(self, expr: Expr, scope: Scope) -> _Part:
        """It is worked out here, to all the digits of a double."""
        number = real(settled(lambda: Evaluator({})(expr, scope), digits=17))
        if abs(number) > _LARGEST:
            raise NoForm("its numbers are past the range of a spreadsheet")
        if 0 < abs(number) < _SMALLEST:
            return _Part("0", f"{_SMALLEST:G}")
        error = max(float(_ROUNDING) * float(abs(number)), _SMALLEST) if number else 0
        return _Part(f"({float(number):.17G})", f"{error:.0E}")

    def _varying(self, expr: Expr, scope: Scope) -> _Part:
        if _is_whole(expr):
            return _Part(self._whole(expr, scope))
        if expr.is_Add:
            return self._added(list(expr.args), scope)
        if expr.is_Mul:
            constant, varying = expr.as_independent(*(expr.free_symbols - scope.keys()), as_Add=False)
            factors = [*[constant] * (constant != 1), *sympy.Mul.make_args(varying)]
            return reduce(self._times, (self._part(factor, scope) for factor in factors))
        if isinstance(expr, sympy.Pow | Power):
            return self._raised(expr.args[0], expr.args[1], scope)
        if isinstance(expr, sympy.binomial):  # COMBIN is an error where this is 0
            top, bottom = (self._whole(each, scope) for each in expr.args)
            value = f"IF(AND({bottom}>=0,{bottom}<={top}),COMBIN({top},{bottom}),0)"
            return self._row(value, f"3*{_ROUNDING}*@")  # it is a product, with roundings of its own
        if isinstance(expr, sympy.Sum):
            return self._summed(expr, scope)
        if isinstance(expr, sympy.Piecewise):
            *cases, (otherwise, _) = expr.args
            part = self._part(otherwise, scope)
            for value, condition in reversed(cases):
                test, chosen = self._condition(condition, scope), self._part(value, scope)
                part = self._row(*(f"IF({test},{if_so},{if_not})" for if_so, if_not in zip(chosen, part)))
            return part
        raise NoForm("a spreadsheet has no such function")

    def _plus(self, one: _Part, other: _Part) -> _Part:
        rounding = f"{_ROUNDING}*MAX(ABS({one.value}),ABS({other.value}))"
        return self._row(f"{one.value}+{other.value}", f"{one.error}+{other.error}+{rounding}")

    def _times(self, one: _Part, other: _Part) -> _Part:
        carried = f"{one.error}*(ABS({other.value})+{other.error})+{other.error}*ABS({one.value})"
        is_zero = f"OR(ABS({one.value})+{one.error}=0,ABS({other.value})+{other.error}=0)"
        return self._row(f"{one.value}*{other.value}", f"IF({is_zero},0,{carried}+{_ROUNDING}*ABS(@)+{_SMALLEST:G})")

    def _inverse(self, part: _Part) -> _Part:
        share = f"{part.error}/ABS({part.value})"
        return self._row(f"1/{part.value}", f"IF({share}<0.5,(2*{share}+{_ROUNDING})*ABS(@),{_LARGEST:G})")

    def _summed(self, total: Expr, scope: Scope) -> _Part:
        *inner, (index, low, high) = total.limits
        first, last = (end.xreplace(scope) for end in (low, high))
        if not (sympy.S(first).is_Integer and sympy.S(last).is_Integer):
            raise NoForm("the length of its sum is a letter")
        term = sympy.Sum(total.function, *inner) if inner else total.function
        terms = (self._part(term, {**scope, index: value}) for value in range(first, last + 1))
        return reduce(self._plus, terms, _Part("0"))

    def _added(self, terms: list[Expr], scope: Scope) -> _Part:
        """A difference a^n - b^n, in which a may be 1, is a^n · (1 - (1 - r)^n) with r = (a - b)/a."""
        for less in terms:
            if not (power := _as_power(-less)):
                continue
            smaller, exponent = power
            for more in terms:
                greater, own = (more, exponent) if more == 1 else _as_power(more) or (None, None)
                if own == exponent:
                    _, gain = self._survival(
                        self._part((greater - smaller) / greater, scope), self._whole(exponent, scope)
                    )
                    rest = (self._part(term, scope) for term in terms if term not in (more, less))
                    return reduce(self._plus, rest, self._times(self._part(more, scope), gain))
        return reduce(self._plus, (self._part(term, scope) for term in terms))

    def _raised(self, base: Expr, exponent: Expr, scope: Scope) -> _Part:
        if exponent.could_extract_minus_sign():
            return self._inverse(self._part(Power(base, -exponent), scope))
        if exponent == sympy.S.Half:
            value, error = self._part(base, scope)
            return self._row(f"SQRT({value})", f"IF(@>0,{error}/@,SQRT({error}))+{_ROUNDING}*@")
        if base.is_Symbol and exponent.is_Integer:
            return self._row(f"{self._whole(base, scope)}^{exponent}", f"{_ROUNDING}*ABS(@)")
        if exponent == 2:
            return self._times(self._part(base, scope), self._part(base, scope))
        count = self._whole(exponent, scope)
        if _may_be_near_one(base, scope):
            return self._survival(self._part(1 - base, scope), count)[0]
        part = self._part(base, scope)
        return self._power(part, count, self._row(f"IF({part.value}+0>0,LN({part.value}),{_LOG_OF_ZERO})", "0").value)

    def _power(self, base: _Part, count: str, log: str) -> _Part:
        """For a base that is not negative, given its logarithm. The error is the base's, times the steepest slope."""
        value = f"IF({count}=0,1,IF({count}*{log}<{_LEAST_LOG},0,EXP({count}*{log})))"
        flushed = f"IF(AND(@=0,ABS({base.value})+{base.error}>0),{_SMALLEST:G},0)"
        return self._row(
            value, f"{self._carried(base, count)}+{_OF_FUNCTION}*(1+MIN(ABS({count}*{log}),{-_LEAST_LOG}))*@+{flushed}"
        )

    @staticmethod
    def _carried(base: _Part, count: str) -> str:
        greatest = f"ABS({base.value})+{base.error}+{_SMALLEST:G}"
        return f"IF({count}=0,0,{count}*{base.error}*EXP(MAX(({count}-1)*LN({greatest}),{_LEAST_LOG_OF_SLOPE})))"

    def _survival(self, chance: _Part, count: str) -> tuple[_Part, _Part]:
        """(1 - p)^n and 1 - (1 - p)^n, each with all its digits however small p is."""
        p = chance.value
        series = f"-{p}*(1+{p}*(1/2+{p}*(1/3+{p}/4)))"
        log = self._row(f"IF(ABS({p})<{_SERIES_BELOW},{series},IF({p}<1,LN(1-{p}),{_LOG_OF_ZERO}))", "0").value
        base, y = _Part(f"(1-{p})", chance.error), f"({count}*{log})"
        none = self._power(base, count, log)
        some = f"IF(ABS({y})<{_SERIES_BELOW},-{y}*(1+{y}*(1/2+{y}*(1/6+{y}/24))),1-{none.value})"
        return none, self._row(some, f"{self._carried(base, count)}+10*{_OF_FUNCTION}*ABS(@)")
