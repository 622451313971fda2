"""An argument: steps that each define a name or say something more about it."""

from typing import Any, NamedTuple

import sympy
from sympy.core.function import AppliedUndef

from .closed import Expr
from .evaluation import Evaluator, settled
from .printing import Choose


class Step(NamedTuple):
    sentence: str
    equation: Expr


class Argument:
    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.values: dict[Expr, int] = {}  # the numbers that the symbols stand for
        self.definitions: dict[Any, tuple[Any, Expr]] = {}  # the latest form of each name
        self.result: Expr = None

    def let(self, symbol: Expr, value: int) -> Expr:
        self.values[symbol] = value
        self.definitions[symbol] = ((), value)
        return symbol

    def note(self, sentence: str, left: Expr, right: Expr, relation: Any = sympy.Eq) -> None:
        """A step that later ones do not build on."""
        self.steps.append(Step(sentence, relation(left, right, evaluate=False)))

    def say(self, sentence: str, name: Expr, right: Expr) -> Expr:
        """A step that gives a symbol or a function its (next) form."""
        self.note(sentence, name, right)
        self.definitions[name.func if isinstance(name, AppliedUndef) else name] = (name.args, right)
        self.result = name
        return name

    def number(self, digits: int = 15) -> Any:
        """The result, worked out from the formulas alone: a fraction, or an mpmath number."""
        return settled(lambda: Evaluator(self.definitions)(self.result, {}), digits)

    def formula(self, keep: tuple[str, ...] = (), choose: Any = Choose) -> Expr:
        """The result as one expression, with every name but those in `keep` written out."""

        def written(expr: Expr) -> Expr:
            name = expr.func if isinstance(expr, AppliedUndef) else expr
            if name in self.definitions and str(name) not in keep:
                parameters, body = self.definitions[name]
                body = sympy.S(body).replace(sympy.binomial, choose)
                return written(body.subs(dict(zip(parameters, map(written, expr.args))), simultaneous=True))
            return expr.func(*map(written, expr.args)) if expr.args else expr

        return written(self.result)
