"""The derivations of a game's length: its chances call by call, its quantiles and its moments."""

import sympy
from sympy import Rational, Sum, Symbol, binomial

from ...model.quantity import as_percentage
from ...model.question import Question
from ..forms import closed
from ..forms.symbols import Expr, k, t
from ..language.argument import Argument
from ..language.notation import Bracket, P, Q, Sentence, Times, V, j, mu, p, sentence, sigma
from ..steps.card import inclusion_exclusion, is_plain_quota
from ..steps.hall import HallArgument
from .opening import F, begin, is_later_place, let_p_be, opening_steps


def by_call(question: Question) -> Argument:
    steps, call = opening_steps(question, nobody=False), question.call
    if steps.alone:
        steps.say(let_p_be("it has won by call {call}.", call=call), P, p(call))
    elif is_later_place(question):
        steps.say(let_p_be("enough have won by call {call}.", call=call), P, 1 - steps.outlasts(call))
    elif steps.start:
        steps.say(let_p_be("somebody has won by call {call}.", call=call), P, 1 - steps.outlasts(call))
    else:
        words = let_p_be("somebody has won by call {call}, so that not all are waiting.", call=call)
        words += steps.why_independent() + steps.weighing(call)
        steps.say(words, P, steps.over_counts(1 - steps.all_waiting(), call))
    return steps


def on_call(question: Question) -> Argument:
    steps, call, pattern = begin(question), question.call or 0, question.hall.ending
    if steps.closes and pattern.is_one_shape:
        words = sentence(
            "Let {F} be the chance that the {card} is completed on call {t}. The pattern's {k} numbers are as likely "
            "to take any {k} places in the order of calls as any others. Count the choices in which one of them is at "
            "place {t}, and the other {rest} are before it.",
            F=F(t),
            card=steps.card,
            rest=k - 1,
        )
        steps.say(words, F(t), closed.shape_on(t, steps.shape(pattern), steps.balls))
        steps.say(let_p_be("this happens on call {call}.", call=call), P, F(call))
        return steps
    steps = opening_steps(question)
    words = let_p_be("the game ends on call {call}: it ends by then, but not by the call before.", call=call)
    steps.say(words, P, steps.outlasts(call - 1) - steps.outlasts(call))
    return steps


def hazard(question: Question) -> Argument:
    steps, call = opening_steps(question), question.call or 0
    words = let_p_be(
        "a game that reaches call {call} ends on it. Divide the chance of ending then by that of reaching it.",
        call=call,
    )
    reaching = steps.outlasts(call - 1)
    steps.say(words, P, (reaching - steps.outlasts(call)) / reaching)
    return steps


def between(question: Question) -> Argument:
    steps, low, high = opening_steps(question), question.from_call or 0, question.call
    words = let_p_be("the game reaches call {low} and does not outlast call {high}.", low=low, high=high)
    steps.say(words, P, steps.outlasts(low - 1) - steps.outlasts(high))
    return steps


def quantile(question: Question) -> Argument:
    steps, level = opening_steps(question), Rational(question.share)
    is_short = sympy.Lt(1 - steps.outlasts(t), level, evaluate=False)
    words = sentence(
        "Let {L} be the first call by which {level} of games have ended. It is the number of calls {t}, from 0, by "
        "which fewer have. The bracket is 1 if what it holds is true, and else 0.",
        L=Symbol("L"),
        level=as_percentage(question.share),
    )
    steps.say(words, Symbol("L"), Sum(Bracket(is_short), (t, 0, steps.final_call - 1)))
    return steps


def _stretches(cells: Expr, balls: Expr) -> Sentence:
    return sentence(
        "In the order of calls, any {cells} given numbers cut the other balls into {parts} stretches, which by "
        "symmetry have the same mean length. The wait for the last of the numbers skips only the last stretch, and so "
        "has the mean {mean}.",
        cells=cells,
        parts=cells + 1,
        mean=closed.shape_mean(cells, balls),
    )


def _has_closed_moments(steps: HallArgument) -> bool:
    return steps.closes and not is_plain_quota(steps.hall.ending)


def mean(question: Question) -> HallArgument:
    steps, pattern = begin(question), question.hall.ending
    opening, balls = sentence("Let {mu} be the mean number of calls. ", mu=mu), steps.balls
    if _has_closed_moments(steps) and pattern.is_one_shape:
        steps.say(opening + _stretches(steps.shape(pattern), balls), mu, closed.shape_mean(k, balls))
    elif _has_closed_moments(steps):
        words = (*opening, *inclusion_exclusion(pattern), " ", *_stretches(j, balls))
        words += sentence(" A mean is a sum of chances of outlasting each call, so it follows the same signs.")
        steps.say(words, mu, *steps.over_sizes(pattern, closed.shape_mean(j, balls)))
    else:
        steps = opening_steps(question)
        words = sentence(
            "A game of 3 calls outlasts calls 0, 1 and 2, and likewise for any length. So the mean length adds up the "
            "chances of outlasting each call."
        )
        steps.say(opening + words, mu, Sum(steps.outlasts(t), (t, 0, steps.final_call - 1)))
    return steps


def variance(question: Question) -> Argument:
    steps, pattern = mean(question), question.hall.ending
    balls = steps.balls
    opening = sentence(
        "Let {Q} be the mean of {product}, where {t} is the call that ends the game. ", Q=Q, product=t * (t + 1)
    )
    if _has_closed_moments(steps):
        cells = k if pattern.is_one_shape else j
        closed_sum = cells * (balls + 1) * (balls + 2) / (cells + 2)
        words = sentence(
            "The last of {cells} given numbers comes on call {t} with chance {on}. Multiplied by {product}, its top "
            "is {top}, and those binomial coefficients add up to {sum}: sort the sets that this counts by their "
            "greatest member.",
            cells=cells,
            on=closed.shape_on(t, cells, balls),
            product=t * (t + 1),
            top=Times(cells * (cells + 1), binomial(t + 1, cells + 1)),
            sum=binomial(balls + 2, cells + 2),
        )
        steps.say(opening + words, Q, closed_sum if pattern.is_one_shape else steps.over_sizes(pattern, closed_sum)[0])
    else:
        words = sentence("That is 2 + 4 + 6 + …, with one term for each call that the game outlasts.")
        steps.say(opening + words, Q, Sum(Times(2, t + 1, steps.outlasts(t)), (t, 0, steps.final_call - 1)))
    words = sentence("The variance {V} is the mean of {square}, less the square of the mean.", V=V, square=t**2)
    steps.say(words, V, Q - mu - mu**2)
    if _has_closed_moments(steps) and pattern.is_one_shape:
        steps.say("Over a common denominator, that factors.", V, closed.shape_variance(k, balls))
    return steps


def sd(question: Question) -> Argument:
    steps = variance(question)
    steps.say(sentence("The standard deviation {sigma} is its square root.", sigma=sigma), sigma, sympy.sqrt(V))
    return steps
