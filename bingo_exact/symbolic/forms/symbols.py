"""The symbols of the problem.

N balls, call t, a shape of k cells on a card of m numbers, n cards, a deck of T pictures, and a d×d card with s numbers
a column.
"""

from typing import Any

from sympy import Symbol, symbols

Expr = Any  # a sympy expression, or a number

N, T, d, k, m, n, s = symbols("N T d k m n s", integer=True, positive=True)
t, i = symbols("t i", integer=True, nonnegative=True)
p, z, alpha = Symbol("p"), Symbol("z"), Symbol("alpha", positive=True)
