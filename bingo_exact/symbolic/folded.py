"""A hall's chance of a win by a call as a sympy expression that stays folded, since written out it runs to pages."""

from functools import lru_cache
from typing import Any

import sympy

from ..model.hall import Hall
from ..model.question import Question
from .forms.symbols import Expr, n, t
from .language.argument import Argument
from .language.notation import S
from .quantities.route import argue
from .writing.typesetting import as_latex, as_text


class OfHall(sympy.Atom):
    """Carries a game and its pattern inside an expression."""

    hall: Hall

    def __new__(cls, hall: Hall) -> "OfHall":
        atom: OfHall = super().__new__(cls)
        atom.hall = hall
        return atom

    def __getnewargs__(self) -> tuple[Hall]:
        return (self.hall,)

    def _hashable_content(self) -> tuple[str]:
        return (repr(self.hall),)


@lru_cache(maxsize=4)
def _argument(hall: Hall) -> Argument:
    steps = argue(Question(hall, "mean"))
    steps.leave_open(n)
    steps.result = 1 - S(t)
    return steps


class HallBy(sympy.Expr):
    """(call, cards, hall). `doit` writes it out, and adds it up if it has only numbers."""

    is_commutative = True

    @property
    def _folded(self) -> Expr:
        _, nobody = _argument(self.args[2].hall).folded[S]
        return 1 - nobody.xreplace({t: self.args[0], n: self.args[1]})

    def written_out(self) -> Expr:
        whole = _argument(self.args[2].hall).formula()
        return whole.subs({t: self.args[0], n: self.args[1]}, simultaneous=True)

    def doit(self, **hints: Any) -> Expr:
        return self.written_out() if self.free_symbols else self.written_out().doit(**hints)

    def _eval_evalf(self, precision: int) -> Expr:
        return None if self.free_symbols else self.doit()._eval_evalf(precision)

    def _pythoncode(self, printer: Any) -> str:
        return f"({printer._print(self.written_out())})"

    _mpmathcode = _numpycode = _pythoncode  # for `lambdify`

    def _sympystr(self, printer: Any) -> str:
        return f"({as_text(self._folded)})"

    def _latex(self, printer: Any) -> str:
        return rf"\left({as_latex(self._folded)}\right)"
