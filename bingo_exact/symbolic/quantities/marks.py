"""The derivation of the number of marks on one card."""

from sympy import Symbol, binomial

from ...model.question import Question
from ..forms import closed
from ..language.argument import Argument
from ..language.notation import P, Times, sentence
from .opening import begin, let_p_be


def marks(question: Question) -> Argument:
    steps, call, count = begin(question), question.call or 0, question.k or 0
    numbers, balls = steps.numbers(), steps.balls
    if not question.at_win:
        words = let_p_be(
            "{call} calls mark exactly {count} of the numbers. Of all sets of {call} balls, count those with {count} "
            "of the {card}'s {m} numbers, and the rest from the other balls. This is the hypergeometric law.",
            call=call,
            count=count,
            card=steps.card,
        )
        steps.say(words, P, closed.marks(count, call, numbers, balls))
        return steps
    ways, last = steps.ways_to_win(question.hall.ending), Symbol("D")
    words = sentence(
        "Let {D} count the winning ways to make {count} marks, with one of them singled out as the last. Take away "
        "those in which the others had won already.",
        D=last,
        count=count,
    )
    steps.say(words, last, count * ways(count) - (numbers - count + 1) * ways(count - 1))
    words = let_p_be(
        "it first wins on call {call}, with {count} marks. Each of those ways is as likely: of the {card}'s numbers, "
        "just the others come before that call, and then the last one comes.",
        call=call,
        count=count,
        card=steps.card,
    )
    before = binomial(balls - numbers, call - count, evaluate=False) / binomial(balls, call - 1, evaluate=False)
    steps.say(words, P, Times(last, before, 1 / (balls - call + 1)))
    return steps
