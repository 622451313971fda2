"""The steps with which most derivations begin."""

import math

from sympy import Function

from ...errors import ImpossibleError, option
from ...model.question import Question
from ..forms.symbols import Expr
from ..language.notation import P, Sentence, sentence
from ..steps import places
from ..steps.hall import HallArgument
from ..steps.wild import hall_argument

F = Function("F")  # of a call: what that call adds to the quantity


class InCases(Question):
    """A question whose argument is to take no shortcut, so that its cases can be listed."""

    __slots__ = ()


def begin(question: Question) -> HallArgument:
    """An argument about the question's hall, with no steps yet."""
    if question.hall.game.unlimited:
        raise ImpossibleError(
            f"with {option('numbers', 'inf')} the one derivation is the race of row against column, "
            f"{option('cards', 'inf')}"
        )
    return hall_argument(question.hall, isinstance(question, InCases))


def is_later_place(question: Question) -> bool:
    """Infinitely many cards take every place at once."""
    return question.hall.place > 1 and question.hall.cards < math.inf


def opening_steps(question: Question, nobody: bool = True) -> HallArgument:
    """The steps up to one card's chance to be waiting, and then to the chance S(t) that nobody has won."""
    steps = begin(question)
    steps.open(question.call)
    if is_later_place(question):
        places.too_few(steps)
    elif steps.start or (nobody and not steps.alone):
        steps.nobody()
    return steps


def let_p_be(event: str, **parts: object) -> Sentence:
    return sentence("Let {P} be the chance that " + event, P=P, **parts)


def before_and_after(steps: HallArgument) -> tuple[Expr, Expr]:
    """One card's chance to be waiting before a call, and after it."""
    return steps.waiting(steps.now), steps.waiting(steps.next)
