"""The derivations of how many cards share the first win."""

from sympy import Symbol, binomial

from ...model.question import Question
from ..forms import closed
from ..forms.symbols import Expr, t
from ..language.argument import Argument
from ..language.notation import P, Sentence, Times, W, p, sentence
from ..steps.hall import HallArgument
from .opening import F, before_and_after, begin, let_p_be, opening_steps


def _binomial_winners(steps: HallArgument, call: int) -> tuple[Expr, Sentence]:
    """With independent cards: each one's chance on a call that the game reaches."""
    each = Symbol("r")
    words = sentence(
        "Let {r} be the chance that a {card} that has not won before call {call} wins on it.",
        r=each,
        card=steps.card,
        call=call,
    )
    steps.say(words, each, (p(call) - p(call - 1)) / (1 - p(call - 1)))
    return each, steps.why_independent()


def is_binomial(question: Question) -> bool:
    """Whether the winners on a call that the game reaches are so many independent cards."""
    return question.given_none and not (question.hall.wild or begin(question).banded)


def _from_each_call(steps: HallArgument, opening: Sentence, name: Expr, call: int | None) -> None:
    """The last step, from F(t): its total over all calls, or its value on one call given that the game reaches it."""
    if call is None:
        steps.say(opening + sentence(" Add over the calls."), name, steps.over_calls(F))
    else:
        words = sentence(" Divide by the chance of reaching call {call}.", call=call)
        steps.say(opening + words, name, steps.on(F, call) / steps.outlasts(call - 1))


def mean_winners(question: Question) -> Argument:
    call, has_binomial = question.call, is_binomial(question)
    steps = opening_steps(question, nobody=call is not None and not has_binomial)
    opening, cards = sentence("Let {W} be the mean number of winners.", W=W), steps.cards
    if call is not None and has_binomial:
        each, why = _binomial_winners(steps, call)
        steps.say(opening + why + sentence(" Each has that chance."), W, cards * each)
        return steps
    before, after = before_and_after(steps)
    story = sentence(
        "Let {F} be the mean number of {card}s that win on call {t}, counting 0 if the game is over. One {card} is "
        "among them if it stops waiting on that call, and the others were all waiting before it. Every {card} has that "
        "same chance, so multiply it by their number.",
        F=F(t),
        card=steps.card,
    )
    steps.on_call(F, story + steps.why_independent(), Times(cards, before - after, before ** (cards - 1)))
    if call is None or question.given_none:
        _from_each_call(steps, opening, W, call)
    else:
        words = sentence(" Divide by the chance that the game ends on call {call}.", call=call)
        steps.say(opening + words, W, steps.on(F, call) / (steps.outlasts(call - 1) - steps.outlasts(call)))
    return steps


def exactly(question: Question) -> Argument:
    call, count = question.call, question.k or 0
    has_binomial = is_binomial(question)
    steps = opening_steps(question, nobody=question.given_none and not has_binomial)
    opening, cards = let_p_be("the number of winners is {count}.", count=count), steps.cards
    if isinstance(count, int) and count > question.hall.cards:
        steps.say(opening + sentence(" There cannot be more winners than cards."), P, 0)
    elif call is not None and has_binomial:
        each, why = _binomial_winners(steps, call)
        words = sentence(" Choose the winners; each of them must win, and each of the others must not.")
        steps.say(opening + why + words, P, closed.exactly(count, cards, each))
    elif call is not None and not count:
        words = sentence(" Nobody wins on call {call} if the game outlasts it.", call=call)
        steps.say(opening + words, P, steps.outlasts(call) / steps.outlasts(call - 1))
    else:
        before, after = before_and_after(steps)
        story = sentence(
            "Let {F} be the chance that the game ends on call {t} with the number of winners at {count}. Choose which "
            "{card}s they are; each of those stops waiting on that call, and all the others are still waiting after "
            "it.",
            F=F(t),
            count=count,
            card=steps.card,
        )
        term = Times(binomial(cards, count), (before - after) ** count, after ** (cards - count))
        steps.on_call(F, story + steps.why_independent(), term)
        if call is None or question.given_none:
            _from_each_call(steps, opening, P, call)
        else:
            steps.say(let_p_be("this happens on call {call}.", call=call), P, steps.on(F, call))
    return steps
