"""The derivations of one player's chances against the rest of the hall."""

import sympy
from sympy import Function, Sum, Symbol, binomial

from ...model.hall import Hall
from ...model.question import Question
from ..forms.symbols import Expr, i, n, t
from ..language.argument import Argument
from ..language.notation import P, Times, h, i_c, j, j_c, marked, sentence, x_c, y_c
from ..steps import my_cards
from ..steps.hall import HallArgument, M
from .opening import F, before_and_after, let_p_be, opening_steps


def _held(steps: Argument, hall: Hall) -> Expr:
    return steps.let(h, hall.players_cards, f"{hall.game.card_word}s that are mine")


def win(question: Question, alone: bool = False) -> Argument:
    steps = opening_steps(question, nobody=False)
    before, after = before_and_after(steps)
    held = _held(steps, question.hall) if question.hall.mine else 0
    completed = before**held - after**held if held else M(steps.now) - M(steps.next)
    story = sentence(
        "Let {F} be the chance that I win{alone} on call {t}. All my {card}s are waiting before that call, and not "
        "all are after it, and all the others are waiting {when} it.",
        F=F(t),
        alone=" alone" * alone,
        card=steps.card,
        when="after" if alone else "before",
    )
    steps.on_call(
        F, story + steps.why_independent(), Times(completed, (after if alone else before) ** (steps.cards - held))
    )
    steps.say(let_p_be("this happens on some call."), P, steps.over_calls(F))
    return steps


def _completing(steps: HallArgument) -> dict[int, Expr]:
    """For each number of my printed cards: the chance that a ball is the first to complete any, and completes so
    many.
    """
    masks, left = my_cards.band_masks(steps.hall, steps.banded), steps.size - steps.out
    term = Times(marked(x_c - steps.out, left - i_c, j_c), marked(y_c - x_c, left, i_c))
    chances = {}
    for count, weights in sorted(my_cards.completed_together(steps.hall, masks).items()):
        name = Function(f"D_{count}")
        words = sentence(
            "Let {D} be the chance that the one ball from {now} to {later} is the first to complete any of my {card}s, "
            "and completes {count}. Include and exclude over sets of their shapes, each with one needed number singled "
            "out. The set needs {early} earlier numbers{where}; {last} is 1 for the ball itself; and {u} is the signed "
            "count of such sets.",
            D=name(steps.now, steps.later),
            now=steps.now,
            later=steps.later,
            card=steps.card,
            count=count,
            early=j_c if steps.banded else j,
            last=i_c if steps.banded else i,
            where=sentence(" from band {c}") if steps.banded else "",
            u=Symbol("u"),
        )
        steps.say(words, name(steps.now, steps.later), steps.over_sets(j, Symbol("u"), term, weights))
        chances[count] = name(steps.now, steps.next)
    return chances


def share(question: Question) -> Argument:
    hall = question.hall
    opening = sentence("Let {P} be my mean share of the prize. ", P=P)
    if not (hall.known and hall.unknown):
        alike = Argument()
        held, cards = _held(alike, hall), alike.let(n, int(hall.cards), f"{hall.game.card_word}s in play")
        why = "All cards are dealt alike, so each has the same mean share" if hall.unknown else "Every card is mine"
        alike.say(opening + sentence(why + ". The {n} shares add up to 1, and {h} of them are mine."), P, held / cards)
        return alike
    steps = opening_steps(question, nobody=False)
    (before, after), cards, rivals = before_and_after(steps), steps.cards, Symbol("b", integer=True)
    others = binomial(cards, rivals), (before - after) ** rivals, after ** (cards - rivals)
    mine = sympy.Add(*(chance * count / (count + rivals) for count, chance in _completing(steps).items()))
    story = sentence(
        "Let {F} be my mean share on call {t}. If {r} other {card}s win with mine, the prize is split among them all.",
        F=F(t),
        r=rivals,
        card=steps.card,
    )
    steps.on_call(F, story + steps.why_independent(), Sum(Times(*others, mine), (rivals, 0, cards)))
    steps.say(opening + sentence("Add over the calls."), P, steps.over_calls(F))
    return steps
