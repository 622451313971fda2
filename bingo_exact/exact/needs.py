"""What a quantity can ask the engine for, as plain data. A `WorkPlan` prices each need, and later supplies its result.

A result is given what has happened in the hall: the balls called, and that nobody has won.
For example, the mean number of winners among 100 cards needs one sum over the steps that end the game:

>>> from bingo_exact.exact import hall_sums
>>> EndingMean(Over.STEPS, hall_sums.winners(100), most=100).call is None
True
"""

from dataclasses import dataclass

from .terms import Formula, Over


@dataclass(frozen=True)
class LengthLaw:
    """The distribution of the game's length. Its result is a `Law`."""

    calls: range | None = None  # where it will be looked at; None for every call
    after: int = -1  # given also that the game outlasts this call
    both_tails: bool = True  # False if only P(length > t) matters, and no tiny chance of an early win


@dataclass(frozen=True)
class EndingMean:
    """The mean of a formula over the step that ends the game. Its result is a `Value`."""

    over: Over
    formula: Formula
    call: int | None = None  # count only the games that end on this call; None for every call
    given_none: bool = False  # given also that the game reaches that call
    most: int | float = (
        1  # the most that the formula can give in one game; it bounds the late calls, which are left out
    )


@dataclass(frozen=True)
class StateMean:
    """The mean of a formula over the states after a call, with nothing given. Its result is a `Value`."""

    formula: Formula
    call: int


@dataclass(frozen=True)
class Evenness:
    """Whether symmetry proves a race even, which no sum in doubles could. Its result is a `bool`."""


@dataclass(frozen=True)
class Prizes:
    """The chances of a pay table's prizes. Its result is the table, for the functions of `pay/pays.py`."""

    jointly: bool = False  # the chance of each total payout too


Need = LengthLaw | EndingMean | StateMean | Evenness | Prizes
