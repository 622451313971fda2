"""The symbolic route: the derivation of each quantity."""

import math
import operator
from collections.abc import Callable
from functools import partial

import sympy
from sympy import Add, Function, Piecewise, Rational, Sum, Symbol, binomial, symbols

from ..errors import ImpossibleError, option
from ..model.hall import Hall
from ..model.pattern import Pattern
from ..model.quantity import as_percentage
from ..model.question import Question
from . import closed, paradox, pays, printed
from .argument import Argument
from .chances import HallArgument, S, p, r
from .closed import Expr, k, n, t

P, Q, mu, sigma, V = symbols("P Q mu sigma V")


def argue(question: Question) -> Argument:
    """The steps that lead to a question's answer, which is the argument's `result`."""
    return ROUTE[question.quantity](question)


def _opening(question: Question, nobody: bool = True) -> HallArgument:
    """The steps up to one card's chance to have won, and then to the chance S(t) that nobody has."""
    if question.hall.game.unlimited:
        raise ImpossibleError(
            f"with {option('numbers', 'inf')} the one derivation is the race of row against column, "
            f"{option('cards', 'inf')}"
        )
    steps = HallArgument(question.hall)
    if question.hall.unknown:
        steps.one_card()
    if steps.needs_counts:
        steps.given_counts()
    if question.hall.known:
        steps.printed_cards()
    if nobody or steps.start:
        steps.nobody()
    return steps


def _by(question: Question) -> Argument:
    steps, call = _opening(question), question.call
    steps.say(f"Somebody has won by call {call} unless nobody has.", P, 1 - S(call))
    return steps


def _on(question: Question) -> Argument:
    steps, call = _opening(question), question.call or 0
    steps.say(f"The game reaches call {call} and does not outlast it.", P, S(call - 1) - S(call))
    if steps.alone and steps.single:
        sentence = "The last of the k numbers comes on this call, and the others before it. This holds from t = k."
        steps.note(sentence, p(t) - p(t - 1), closed.shape_on(t, k, steps.balls))
        steps.say(f"At t = {call}:", P, closed.shape_on(call, k, steps.balls))
    return steps


def _hazard(question: Question) -> Argument:
    steps, call, game = _opening(question), question.call or 0, question.hall.game
    steps.say(f"Of the games that reach call {call}, those that do not outlast it.", P, 1 - S(call) / S(call - 1))
    usual = game.name == "loteria" and question.hall.pattern == closed.loteria_win(game.rows)
    if usual and steps.alone and call == 5 and game.balls > 5:
        sentence = "Only unions of at most five cells can be complete, which leaves a rational function of the deck."
        steps.say(sentence, P, closed.loteria_fifth_draw(steps.balls, game.rows))
    return steps


def _quantile(question: Question) -> Argument:
    steps = _opening(question)
    unfinished = Piecewise((1, sympy.Gt(S(t), 1 - Rational(question.share))), (0, True))
    sentence = "The median counts the calls t, from 0, that most games outlast."
    if question.level is not None:
        sentence = (
            f"Count the calls t, from 0, by which fewer than {as_percentage(question.level)} of games have ended."
        )
    steps.say(sentence, Symbol("M"), Sum(unfinished, (t, 0, steps.balls - 1)))
    return steps


def _between(question: Question) -> Argument:
    steps, low, high = _opening(question), question.from_call or 0, question.call
    steps.say(f"The game reaches call {low} and does not outlast call {high}.", P, S(low - 1) - S(high))
    return steps


def _marks(question: Question) -> Argument:
    game, call, count = question.hall.game, question.call or 0, question.k or 0
    steps = _opening(question, nobody=False) if question.at_win else HallArgument(question.hall)
    numbers, balls = steps.let(Symbol("M"), game.numbered.bit_count()), steps.balls
    if not question.at_win:
        sentence = f"The hypergeometric law: count the sets of {call} balls that hold {count} of the card's M numbers."
        steps.say(sentence, P, closed.marks(count, call, numbers, balls))
        return steps
    W, i = Function("W"), closed.i
    sentence = "W(i) counts the winning ways to mark i of the M numbers. A union of j lies in C(M - j, i - j) of them."
    steps.say(sentence, W(i), Add(*(c * binomial(numbers - j, i - j) for j, c in steps.sizes.items())))
    sentence = f"Any of a winning {count} marks may be the last, unless the others had won already."
    ways = steps.say(sentence, Symbol("B"), count * W(count) - (numbers - count + 1) * W(count - 1))
    sentence = f"Each such way has the same chance: the other marks come before call {call}, and the last one on it."
    before = binomial(balls - numbers, call - count) / binomial(balls, call - 1)
    steps.say(sentence, P, ways * before / (balls - call + 1))
    return steps


def _mean(question: Question) -> HallArgument:
    steps = _opening(question)
    balls = steps.balls
    sentence = "A game's length counts the calls t, from 0, that it outlasts. So its mean is a sum."
    steps.say(sentence, mu, Sum(S(t), (t, 0, balls - 1)))
    if steps.alone and steps.single:
        sentence = "The k numbers cut the order of balls into k + 1 stretches of equal mean, and the game takes k."
        steps.say(sentence, mu, closed.shape_mean(k, balls))
    elif steps.alone:
        sentence = f"Any j given numbers take j({balls} + 1)/(j + 1) calls on average, and the coefficients carry over."
        steps.say(sentence, mu, (balls + 1) * Add(*(Rational(c * j, j + 1) for j, c in steps.sizes.items())))
    return steps


def _variance(question: Question) -> Argument:
    steps = _mean(question)
    sentence = "Its square adds up 2t + 1 over the same calls, which gives the variance."
    steps.say(sentence, V, Sum((2 * t + 1) * S(t), (t, 0, steps.balls - 1)) - mu**2)
    if steps.alone and steps.single:
        steps.say("For one shape that sum closes too.", V, closed.shape_variance(k, steps.balls))
    return steps


def _sd(question: Question) -> Argument:
    steps = _variance(question)
    steps.say("The standard deviation is its root.", sigma, sympy.sqrt(V))
    return steps


def _one_cards_hazard(steps: HallArgument, call: int) -> Expr:
    sentence = f"A card that has not won before call {call} wins on it with chance h."
    return steps.say(sentence, Symbol("h"), (p(call) - p(call - 1)) / (1 - p(call - 1)))


def _joint(steps: HallArgument, story: str, term: Callable[[Expr, Expr], Expr]) -> Expr:
    """J(t): the mean over the steps to call t of a term in a card's chance to have won, before and after the ball."""
    before, joint = steps.won(*steps.counts), Function("J")
    terms = [term(before, steps.won(*steps.after(band))) for band in range(len(steps.bands))]
    steps.say(f"Let J(t) be the chance that {story}.", joint(t), steps.over_steps("H", terms))
    return joint


def _all_calls(steps: HallArgument, name: Expr, joint: Expr) -> None:
    steps.say("Add over the calls.", name, Sum(joint(t), steps.calls_to_come))


_BINOMIAL = "The cards are still independent, so the number of winners is binomial."


def _winners(question: Question) -> Argument:
    call, W = question.call, Symbol("W")
    steps = _opening(question, nobody=call is not None)
    cards = steps.cards
    if question.given_none and call and not steps.banded:
        steps.say(_BINOMIAL, W, cards * _one_cards_hazard(steps, call))
        return steps
    story = "a card wins on call t while no other has won before, counted for every card"
    joint = _joint(steps, story, lambda before, after: cards * (after - before) * (1 - before) ** (cards - 1))
    if call is None:
        _all_calls(steps, W, joint)
    elif question.given_none:
        steps.say(f"Divide by the chance of reaching call {call}.", W, joint(call) / S(call - 1))
    else:
        steps.say(f"Divide by the chance that the game ends on call {call}.", W, joint(call) / (S(call - 1) - S(call)))
    return steps


def _exactly(question: Question) -> Argument:
    call, count = question.call, question.k or 0
    steps = _opening(question, nobody=call is not None)
    cards = steps.cards
    if count > question.hall.cards:
        steps.say("There cannot be more winners than cards.", P, sympy.S.Zero)
    elif question.given_none and call and not steps.banded:
        steps.say(_BINOMIAL, P, closed.exactly(count, cards, _one_cards_hazard(steps, call)))
    elif call and not count:
        steps.say(f"Nobody wins on call {call} if the game outlasts it.", P, S(call) / S(call - 1))
    else:
        joint = _joint(
            steps,
            f"call t makes winners of exactly {count} of the cards, and the others still wait",
            lambda before, after: binomial(cards, count) * (after - before) ** count * (1 - after) ** (cards - count),
        )
        if call is None:
            _all_calls(steps, P, joint)
        elif question.given_none:
            steps.say(f"Divide by the chance of reaching call {call}.", P, joint(call) / S(call - 1))
        else:
            steps.say(f"At t = {call}:", P, joint(call))
    return steps


def _is_paradox(hall: Hall) -> bool:
    return hall.is_paradox and hall.cards == math.inf and hall.model == "dealt"


def _comes_first(steps: HallArgument, letter: str, own: Pattern, other: Pattern) -> Expr:
    terms, number = [], len(steps.outcomes) + 1
    for band in range(len(steps.bands)):
        spared = Function(f"{letter}_{band + 1}")(*steps.counts)
        source = f", which is from band {band + 1}," * steps.banded
        sentence = f"A card lacks {own.text!r} before the next ball{source} and lacks {other.text!r} after it."
        steps.say(sentence, spared, steps.spared(own, other, band))
        terms.append(steps.every_card(spared) - steps.every_card(1 - steps.won(*steps.after(band))))
    ending = steps.over_steps(f"H_{number}", terms)
    sentence = f"So {own.text!r} comes first on call t when that holds for every card, yet not all of them still wait."
    steps.outcomes.append(steps.say(sentence, Symbol(f"P_{number}"), Sum(ending, steps.calls_to_come)))
    return steps.outcomes[-1]


def _race(question: Question, first: bool = True, second: bool = True) -> tuple[Argument, Expr, Expr]:
    """The steps to the chance that each pattern comes first, as far as they are wanted, and those chances."""
    hall = question.hall
    if _is_paradox(hall):
        row = paradox.row_first(argument := Argument(), hall.game)
        return argument, row, 1 - row
    steps, (own, other) = _opening(question, nobody=False), hall.patterns
    return steps, first and _comes_first(steps, "B", own, other), second and _comes_first(steps, "C", other, own)


def _second(question: Question) -> Argument:
    steps, _, second = _race(question, first=False)
    if _is_paradox(question.hall):
        steps.say("A column wins every other game.", Q, second)
    return steps


def _compared(sentence: str, combine: Callable[[Expr, Expr], Expr], question: Question) -> Argument:
    steps, first, second = _race(question)
    steps.say(sentence, Q, combine(first, second))
    return steps


def _among(question: Question) -> Argument:
    steps, _, second = _race(question, first=False)
    steps.say("The first pattern is among the winners unless the second comes first.", Q, 1 - second)
    return steps


def _holders(question: Question) -> Argument:
    steps, (own, other) = _opening(question, nobody=False), question.hall.patterns
    live, terms = 1 - steps.won(*steps.counts), []
    for band in range(len(steps.bands)):
        source = f", which is from band {band + 1}," * steps.banded
        sentence = f"A card lacks {other.text!r} before the next ball{source} and lacks {own.text!r} after it."
        spared = steps.say(sentence, Function(f"C_{band + 1}")(*steps.counts), steps.spared(other, own, band))
        terms.append(steps.cards * (live - spared) * live ** (steps.cards - 1))
    sentence = f"Any other live card makes {own.text!r} on call t. Count it, for each card, if none has won before."
    steps.say(sentence, Symbol("W"), Sum(steps.over_steps("H", terms), steps.calls_to_come))
    return steps


def _player(question: Question, alone: bool) -> Argument:
    steps, mine = _opening(question, nobody=False), question.hall.mine
    waiting, terms = 1 - steps.won(*steps.counts), []
    held = steps.let(Symbol("h", integer=True), mine) if mine else 0
    for band in range(len(steps.bands)):
        still = 1 - steps.won(*steps.after(band))
        completed = waiting**held - still**held if mine else r(*steps.after(band)) - r(*steps.counts)
        terms.append(completed * (still if alone else waiting) ** (steps.cards - held))
    when = "by then" if alone else "before"
    story = f"call t is the first to complete one of my{' h' * bool(mine)} cards, and no other card has won {when}"
    joint = Function("J")
    steps.say(f"Let J(t) be the chance that {story}.", joint(t), steps.over_steps("H", terms))
    _all_calls(steps, P, joint)
    return steps


def _share(question: Question) -> Argument:
    hall = question.hall
    if not (hall.known and hall.unknown):
        alike = Argument()
        held, cards = alike.let(Symbol("h"), hall.players_cards), alike.let(n, int(hall.cards))
        why = "All cards are dealt alike, so each has the same mean share" if hall.unknown else "Every card is mine"
        alike.say(f"{why}. The n shares add up to 1, and h of them are mine.", P, held / cards)
        return alike
    steps, i = _opening(question, nobody=False), closed.i
    waiting, terms = 1 - steps.won(*steps.counts), [sympy.S.Zero] * len(steps.bands)
    for (band, j), counts in sorted(printed.completed_together(hall, printed.band_masks(hall, steps.banded)).items()):
        source = f", from band {band + 1}," * steps.banded
        sentence = f"The next ball{source} is the first to complete any of my cards, and completes {j}."
        chance = Add(*(count * steps.all_to_come(profile, band) for profile, count in counts.items()))
        together = steps.say(sentence, Function(f"R_{band + 1}_{j}")(*steps.counts), chance)
        still = 1 - steps.won(*steps.after(band))
        others = binomial(steps.cards, i) * (waiting - still) ** i * still ** (steps.cards - i)
        terms[band] += together * Sum(others * j / (j + i), (i, 0, steps.cards))
    joint = Function("J")
    steps.say(
        "If i other cards win with my j, my part is j / (j + i). Let J(t) be its mean on call t.",
        joint(t),
        steps.over_steps("H", terms),
    )
    _all_calls(steps, P, joint)
    return steps


ROUTE: dict[str, Callable[[Question], Argument]] = {
    "on": _on,
    "by": _by,
    "hazard": _hazard,
    "mean": _mean,
    "median": _quantile,
    "sd": _sd,
    "variance": _variance,
    "quantile": _quantile,
    "between": _between,
    "marks": _marks,
    "winners": _winners,
    "exactly": _exactly,
    "first": lambda question: _race(question, second=False)[0],
    "second": _second,
    "tie": partial(_compared, "Any other game is a tie.", lambda first, second: 1 - first - second),
    "advantage": partial(_compared, "The advantage is their difference.", operator.sub),
    "ratio": partial(_compared, "Their ratio:", operator.truediv),
    "among": _among,
    "holders": _holders,
    "win": partial(_player, alone=False),
    "alone": partial(_player, alone=True),
    "share": _share,
    "prize": pays.prize,
    "return": pays.mean_return,
    "hit": pays.hit,
    "pay_sd": pays.deviation,
}
