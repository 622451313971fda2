"""The derivation of each quantity."""

import math

import sympy
from sympy import Add, Function, Piecewise, Rational, Sum, Symbol, binomial, factorial

from ..errors import ImpossibleError
from ..model.question import LENGTH, RACE, Question
from ..reading.patterns import read_pattern
from . import closed
from .argument import Argument
from .chances import HallArgument, S, p
from .closed import Expr, k, n, s, t, z

P, mu, sigma, V = Symbol("P"), Symbol("mu"), Symbol("sigma"), Symbol("V")
_RATIONAL_SIZE = 4  # past this the rational function of s no longer fits a line


def argue(question: Question) -> Argument:
    """The steps that lead to a question's answer, which is the argument's `result`."""
    hall, quantity = question.hall, question.quantity
    if quantity in RACE and hall.is_paradox and hall.cards == math.inf and hall.model == "dealt":
        return _paradox(question)
    if hall.game.unlimited:
        raise ImpossibleError("with --numbers inf the one derivation is the race of row against column, --cards inf")
    steps = HallArgument(hall)
    steps.one_card()
    if steps.banded:
        steps.given_counts()
    if quantity in LENGTH or question.call is not None:
        steps.nobody()
    (_length if quantity in LENGTH else _race if quantity in RACE else _winners)(steps, question)
    return steps


def _length(steps: HallArgument, question: Question) -> None:
    call, balls, alone = question.call or 0, steps.balls, question.hall.cards == 1
    calls = (t, 0, balls - 1)
    match question.quantity:
        case "by":
            steps.say(f"Somebody has won by call {call} unless nobody has.", P, 1 - S(call))
        case "on":
            steps.say(f"The game reaches call {call} and does not outlast it.", P, S(call - 1) - S(call))
            if alone and steps.single:
                sentence = (
                    "The last of the k numbers comes on this call, and the others before it. This holds from t = k."
                )
                steps.note(sentence, p(t) - p(t - 1), closed.shape_on(t, k, balls))
                steps.say(f"At t = {call}:", P, closed.shape_on(call, k, balls))
        case "hazard":
            steps.say(
                f"Of the games that reach call {call}, those that do not outlast it.", P, 1 - S(call) / S(call - 1)
            )
            game = question.hall.game
            usual = game.name == "loteria" and question.hall.pattern == read_pattern(game.pattern, game)
            if usual and alone and call == 5 and game.balls > 5:
                sentence = (
                    "Only unions of at most five cells can be complete, which leaves a rational function of the deck."
                )
                steps.say(sentence, P, closed.loteria_fifth_draw(balls, game.rows))
        case "median":
            unfinished = Piecewise((1, sympy.Gt(S(t), Rational(1, 2))), (0, True))
            steps.say(
                "The median counts the calls t, from 0, that most games outlast.", Symbol("M"), Sum(unfinished, calls)
            )
        case _:
            steps.say(
                "A game's length counts the calls t, from 0, that it outlasts. So its mean is a sum.",
                mu,
                Sum(S(t), calls),
            )
            if alone and steps.single:
                sentence = (
                    "The k numbers cut the order of balls into k + 1 stretches of equal mean, and the game takes k."
                )
                steps.say(sentence, mu, closed.shape_mean(k, balls))
            elif alone:
                sentence = (
                    f"Any j given numbers take j({balls} + 1)/(j + 1) calls on average, and the coefficients "
                    "carry over."
                )
                steps.say(sentence, mu, (balls + 1) * Add(*(Rational(c * j, j + 1) for j, c in steps.sizes.items())))
            if question.quantity == "sd":
                sentence = "Its square adds up 2t + 1 over the same calls, which gives the variance."
                steps.say(sentence, V, Sum((2 * t + 1) * S(t), calls) - mu**2)
                if alone and steps.single:
                    steps.say("For one shape that sum closes too.", V, closed.shape_variance(k, balls))
                steps.say("The standard deviation is its root.", sigma, sympy.sqrt(V))


def _winners(steps: HallArgument, question: Question) -> None:
    call, count, mean = question.call, question.k or 0, question.quantity == "winners"
    cards, result = sympy.S.One if question.hall.cards == 1 else n, Symbol("W") if mean else P
    if count > question.hall.cards:
        steps.say("There cannot be more winners than cards.", P, sympy.S.Zero)
        return
    if question.given_none and call and not steps.banded:
        sentence = f"A card that has not won before call {call} wins on it with chance h."
        h = steps.say(sentence, Symbol("h"), (p(call) - p(call - 1)) / (1 - p(call - 1)))
        law = cards * h if mean else closed.exactly(count, cards, h)
        steps.say("The cards are still independent, so the number of winners is binomial.", result, law)
        return
    if not mean and not count and call:
        steps.say(f"Nobody wins on call {call} if the game outlasts it.", P, S(call) / S(call - 1))
        return
    before, terms = steps.won(*steps.counts), []
    for band in range(len(steps.bands)):
        after = steps.won(*steps.after(band))
        if mean:
            terms.append(cards * (after - before) * (1 - before) ** (cards - 1))
        else:
            terms.append(binomial(cards, count) * (after - before) ** count * (1 - after) ** (cards - count))
    story = "a card wins on call t while no other has won before, counted for every card"
    story = story if mean else f"call t makes winners of exactly {count} of the cards, and the others still wait"
    joint = Function("J")
    steps.say(f"Let J(t) be the chance that {story}.", joint(t), steps.over_steps("H", terms))
    if call is None:
        steps.say("Add over the calls.", result, Sum(joint(t), (t, 1, steps.balls)))
    elif question.given_none:
        steps.say(f"Divide by the chance of reaching call {call}.", result, joint(call) / S(call - 1))
    elif mean:
        steps.say(
            f"Divide by the chance that the game ends on call {call}.", result, joint(call) / (S(call - 1) - S(call))
        )
    else:
        steps.say(f"At t = {call}:", result, joint(call))


def _race(steps: HallArgument, question: Question) -> None:
    first, second = question.hall.pattern, question.hall.against
    assert second is not None
    sides = {"first": ("B", first, second), "second": ("C", second, first)}
    chances: list[Expr] = []
    for outcome, (letter, own, other) in sides.items():
        if question.quantity in sides and question.quantity != outcome:
            continue
        terms = []
        for band in range(len(steps.bands)):
            spared = Function(f"{letter}_{band + 1}")(*steps.counts)
            source = f", which is from band {band + 1}," * steps.banded
            sentence = f"A card lacks {own.text!r} before the next ball{source} and lacks {other.text!r} after it."
            steps.say(sentence, spared, steps.spared(own, other, band))
            terms.append(steps.every_card(spared) - steps.every_card(1 - steps.won(*steps.after(band))))
        ending = steps.over_steps(f"H_{len(chances) + 1}", terms)
        sentence = (
            f"So {own.text!r} comes first on call t when that holds for every card, yet not all of them still wait."
        )
        chances.append(steps.say(sentence, Symbol(f"P_{len(chances) + 1}"), Sum(ending, (t, 1, steps.balls))))
    if len(chances) == 2:
        _compare(steps, question.quantity, *chances)


def _compare(steps: Argument, quantity: str, first: Expr, second: Expr) -> None:
    sentence, right = {
        "second": ("A column wins every other game.", second),
        "tie": ("Any other game is a tie.", 1 - first - second),
        "advantage": ("The advantage is their difference.", first - second),
        "ratio": ("Their ratio:", first / second),
    }[quantity]
    steps.say(sentence, Symbol("Q"), right)


def _paradox(question: Question) -> Argument:
    game, steps, G = question.hall.game, Argument(), Function("G")
    size, numbers = game.rows, sympy.oo if game.unlimited else sympy.Integer(game.bands[0])
    series = closed.column_series(size, numbers)
    counted = (
        "z^j / j! weighs j calls from an endless column" if game.unlimited else "C(s, j) z^j counts its sets of j balls"
    )
    steps.say(
        f"With every card in play, a row wins once each column has been called, and a column once it has {size} calls. "
        f"Just before a row wins, one column is empty and each other has j calls, 0 < j < {size}; {counted}.",
        G(z),
        series,
    )
    power = sympy.Poly(series, z) ** (size - 1)
    sentence = f"The coefficient of z^t in this power covers the other {size - 1} columns with t calls in all."
    if size > 2:
        steps.note(sentence, G(z) ** (size - 1), power.as_expr())
    terms = []
    for (calls,), ways in power.terms():
        if game.unlimited:
            terms.append(ways * factorial(calls, evaluate=False) / size**calls)
        else:
            steps.let(s, game.bands[0])
            terms.append(ways * game.balls / binomial(game.balls, calls, evaluate=False) / (game.balls - calls))
    weigh = (
        f"t! / {size}^t"
        if game.unlimited
        else f"1 / C({size}s, t) for the set of balls, and by s / ({size}s - t) for the next"
    )
    sentence = (
        f"Any of the {size} columns may be the empty one, and the next ball must come from it. Weigh each by {weigh}."
    )
    row = steps.say(sentence, Symbol("R"), Add(*terms))
    if size <= _RATIONAL_SIZE:
        rational = closed.row_first(size)
        if game.unlimited:
            steps.note(
                "It is the limit of the chance with s numbers a column.", row, sympy.Limit(rational, s, sympy.oo)
            )
        else:
            steps.note("For any s this is a rational function.", row, rational)
    if question.quantity != "first":
        _compare(steps, question.quantity, row, 1 - row)
    return steps
