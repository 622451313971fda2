"""An argument: steps that each define a name or say something more about it."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

import sympy
from sympy.core.function import AppliedUndef, UndefinedFunction

from ...errors import BingoError, LimitError
from ...model.game import Game
from ...model.pattern import Pattern
from ..forms.symbols import Expr
from .evaluation import Evaluator, settled
from .notation import AllBands, Coefficient, Gathered, J, L, OverCounts, Power, Sentence, sentence
from .unfolding import Rows, Unfolder, with_plain_sums

_SPARE_LETTERS = "mMKhqgbaGYZXvfl"
# Folded notation is printed and explained in these letters, wherever it is used.
_FIXED_LETTERS = {AllBands: "xycwA", Gathered: "ju", J: "J", L: "L", Coefficient: "z"}


class StepTable(NamedTuple):
    """A table. Its cells are text, expressions, numbers, or tuples of counts."""

    headers: Sequence[Any]
    rows: Sequence[Sequence[Any]]


class Line(NamedTuple):
    """A step as it is shown, in folded notation."""

    sentence: Sentence
    equation: Expr
    listing: StepTable | None = None


class UnionStep(NamedTuple):
    """A step that includes and excludes over a pattern's shapes."""

    number: int  # from 1
    game: Game
    pattern: Pattern
    by_bands: bool  # its sets of shapes are told apart by what they need from each band


def name_of(call: Expr) -> Any:
    return call.func if isinstance(call, AppliedUndef) else call


class Argument:
    has_several_patterns = False  # each with its own coefficients u_j, so that one table cannot serve them all

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.values: dict[Expr, int] = {}  # the numbers that the symbols stand for
        self.meanings: dict[Expr, tuple[str, Any]] = {}  # what each of them is, and its value or values
        self.folded: dict[Any, tuple[Any, Expr]] = {}  # the latest form of each name, with its parameters
        self.definitions: dict[Any, tuple[Any, Expr]] = {}  # the same, unfolded
        self.unfold = Unfolder(self.values)
        self.result: Expr = None
        self._preface: Sentence = ()
        self.union: UnionStep | None = None  # the first such step
        self.is_too_long = False  # some sum has too many terms even to list, so nothing can be worked out

    def let(self, symbol: Expr, value: int, meaning: str = "") -> Expr:
        self.values[symbol] = value
        self.definitions[symbol] = ((), value)
        if meaning:
            self.meanings[symbol] = (meaning, value)
        return symbol

    def includes_and_excludes(self, game: Game, pattern: Pattern, by_bands: bool = False) -> None:
        """Say that the next step does, so that a handout can show how its sum begins."""
        if not self.union:
            self.union = UnionStep(len(self.lines) + 1, game, pattern, by_bands)

    def leave_open(self, symbol: Expr, meaning: Expr = None) -> None:
        """Take back the number that a symbol stood for. It is a free letter, or has the `meaning` of other letters."""
        self.values.pop(symbol, None)
        self.definitions.pop(symbol, None)
        if meaning is not None:
            self.meanings.pop(symbol, None)
            self._replace({symbol: meaning})
        elif symbol in self.meanings:
            self.meanings[symbol] = (self.meanings[symbol][0], None)

    def rename(self, names: Mapping[Expr, Expr], may_share: set[Expr]) -> None:
        """Give symbols other names. Whatever else has such a name moves aside, to a letter that is spare."""
        equations = [line.equation for line in self.lines]
        symbols = set[Expr]().union(self.values, *(each.atoms(sympy.Symbol) for each in equations))
        others = (symbols | self.folded.keys()) - names.keys() - may_share
        wanted = set(map(str, names.values()))
        fixed = {
            letter
            for kind, own in _FIXED_LETTERS.items()
            if any(each.has(kind) for each in equations)
            for letter in own
        }
        if clash := wanted & fixed:
            raise BingoError(f"the formula's sums have their own use for the letter {min(clash)}; choose another")
        taken = wanted | set(map(str, others))
        spare = (letter for letter in _SPARE_LETTERS if letter not in taken)
        moved = {
            each: sympy.Symbol(next(spare), **each.assumptions0) if each in symbols else sympy.Function(next(spare))
            for each in sorted(others, key=str)
            if str(each) in wanted
        }
        self._replace({**names, **moved})

    def _replace(self, changes: Mapping[Expr, Expr]) -> None:
        """The changes are to symbols, or to the names of functions."""
        functions = {old: new for old, new in changes.items() if isinstance(old, UndefinedFunction)}

        def changed(item: Any) -> Any:
            if isinstance(item, sympy.Eq):
                return sympy.Eq(*map(changed, item.args), evaluate=False)
            if isinstance(item, UndefinedFunction):
                return functions.get(item, item)
            if not isinstance(item, sympy.Basic):
                return item
            for old, new in functions.items():
                item = item.replace(old, new)
            return item.xreplace(changes)

        self.result = changed(self.result)
        self.lines = [
            Line(tuple(map(changed, words)), changed(equation), table) for words, equation, table in self.lines
        ]
        tables: list[dict[Any, Any]] = [self.values, self.meanings, self.folded, self.definitions]
        for held in tables:
            items = [(changed(key), value) for key, value in held.items()]
            held.clear()
            held.update(
                (key, tuple(map(changed, value)) if isinstance(value, tuple) else value) for key, value in items
            )
        self.unfold.by_band = {key: list(map(changed, each)) for key, each in self.unfold.by_band.items()}

    def gathered(self, index: Expr, weight: Expr, term: Expr, rows: Rows) -> Expr:
        self.unfold.tables[table := sympy.Dummy()] = rows
        return Gathered(index, weight, term, table)

    def introduce(self, words: Sentence) -> None:
        """Words that go before those of the next step."""
        self._preface += (*words, " ")

    def say(self, words: str | Sentence, name: Expr, right: Expr, listing: StepTable | None = None) -> Expr:
        """A step that gives a symbol or a function its (next) form."""
        words, right = sentence(words) if isinstance(words, str) else words, sympy.S(right)
        self.lines.append(Line(self._preface + words, sympy.Eq(name, right, evaluate=False), listing))
        self._preface = ()
        self.folded[name_of(name)] = (name.args, right)
        self.definitions[name_of(name)] = (self.unfold(name).args, self.unfold(right))
        self.result = name
        return name

    def number(self, digits: int = 15) -> Any:
        """The result, worked out from the formulas alone: a fraction, or an mpmath number."""
        if self.is_too_long:
            raise LimitError("the formula has too many terms to evaluate")
        return settled(lambda: Evaluator(self.definitions)(self.result, {}), digits)

    def formula(self, choose: Any = sympy.binomial) -> Expr:
        """The result as one expression in sympy's own terms, with every name written out.

        `choose` makes its binomial coefficients. A large power of a number is not multiplied out.
        """

        @cache
        def written(expr: Expr) -> Expr:
            if (name := name_of(expr)) in self.definitions:
                parameters, body = self.definitions[name]
                body = sympy.S(body).replace(sympy.binomial, choose)
                given = dict(zip(parameters, map(written, expr.args)))
                has_indices = body.has(sympy.Sum, sympy.Product, OverCounts)  # which only the slower `subs` spares
                return written(body.subs(given, simultaneous=True) if has_indices else body.xreplace(given))
            if isinstance(expr, Coefficient):
                return coefficient(Evaluator(self.definitions), expr.args[0], written(expr.args[1]))
            return (Power if expr.is_Pow else expr.func)(*map(written, expr.args)) if expr.args else expr

        return with_plain_sums(written(self.result))


def coefficient(evaluator: Evaluator, polynomial: Expr, power: Expr) -> Expr:
    """That of a power of z, which may be a letter."""
    terms = evaluator.polynomial(polynomial).terms()
    return sympy.Piecewise(*((count, sympy.Eq(power, own)) for (own,), count in reversed(terms)), (0, True))
