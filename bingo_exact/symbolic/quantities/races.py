"""The derivations of which of two patterns comes first."""

from sympy import Function, Symbol

from ...model.question import Question
from ..forms.symbols import Expr, t
from ..language.argument import Argument
from ..language.notation import P, Times, W, sentence
from ..steps import paradox, race
from ..steps.hall import HallArgument
from .opening import F, let_p_be, opening_steps

B, E = Function("B"), Function("E")


def _comes_first(steps: HallArgument, number: int) -> Expr:
    """The chance that the first or the second pattern of a race wins outright."""
    own, other = steps.hall.patterns[:: 1 if number == 1 else -1]
    spared, on_call, chance = (
        race.spared(steps, (B, E)[number - 1], own, other),
        Function(f"F_{number}"),
        Symbol(f"P_{number}"),
    )
    story = sentence(
        "Let {F} be the chance that {own} wins outright on call {t}. For that, no {card} may have {own} before the "
        "call, or {other} after it, which has the chance {neither}. Those games include the ones in which nobody has "
        "won even after the call, so take away their chance {nobody}.",
        F=on_call(t),
        neither=(neither := steps.every_card(spared)),
        nobody=(nobody := steps.every_card(steps.waiting(steps.next))),
        own=own.quoted,
        other=other.quoted,
        card=steps.card,
    )
    steps.on_call(on_call, story + steps.why_independent(), neither - nobody)
    words = sentence("Add over the calls, for the chance {P} that {own} comes first.", P=chance, own=own.quoted)
    return steps.say(words, chance, steps.over_calls(on_call))


def _race(question: Question, first: bool = True, second: bool = True) -> tuple[Argument, Expr, Expr]:
    """The steps to the chance that each pattern comes first, as far as they are wanted, and those chances."""
    if question.hall.is_endless_paradox:
        row = paradox.row_first(argument := Argument(), question.hall.game)
        if second:
            words = sentence(
                "There are no ties, so a column comes first with the remaining chance {P}.", P=Symbol("P_2")
            )
            return argument, row, argument.say(words, Symbol("P_2"), 1 - row)
        return argument, row, None
    steps = opening_steps(question, nobody=False)
    return steps, first and _comes_first(steps, 1), second and _comes_first(steps, 2)


def first(question: Question) -> Argument:
    return _race(question, second=False)[0]


def second(question: Question) -> Argument:
    return _race(question, first=False)[0]


def tie(question: Question) -> Argument:
    steps, one, other = _race(question)
    steps.say(sentence("Any other game is a tie, which has the chance {P}.", P=P), P, 1 - one - other)
    return steps


def advantage(question: Question) -> Argument:
    steps, one, other = _race(question)
    steps.say(sentence("The advantage {a} is their difference.", a=Symbol("a")), Symbol("a"), one - other)
    return steps


def ratio(question: Question) -> Argument:
    steps, one, other = _race(question)
    steps.say(sentence("Let {rho} be their ratio.", rho=Symbol("rho")), Symbol("rho"), one / other)
    return steps


def among(question: Question) -> Argument:
    steps, _, other = _race(question, first=False)
    words = let_p_be(
        "{own} is among the winners. It is, unless the other comes first.", own=question.hall.pattern.quoted
    )
    steps.say(words, P, 1 - other)
    return steps


def holders(question: Question) -> Argument:
    steps, (own, other) = opening_steps(question, nobody=False), question.hall.patterns
    spared, before = race.spared(steps, E, other, own), steps.waiting(steps.now)
    story = sentence(
        "Let {F} be the mean number of {card}s that win with {own} on call {t}. One {card} does if it is waiting "
        "before that call but has {own} after it, and the others were all waiting too.",
        F=F(t),
        card=steps.card,
        own=own.quoted,
    )
    steps.on_call(F, story + steps.why_independent(), Times(steps.cards, before - spared, before ** (steps.cards - 1)))
    steps.say(sentence("Add over the calls, for the mean {W} in a game.", W=W), W, steps.over_calls(F))
    return steps
