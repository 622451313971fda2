"""The derivations of how many cards or shapes are complete by a call, if play goes on."""

from collections import Counter
from dataclasses import replace

from sympy import Add, Function, S, Symbol, Tuple, binomial

from ...errors import LimitError, pointer
from ...model.pattern import Pattern
from ...model.question import Question
from ..forms.symbols import n, t
from ..forms.unions import by_profile, check_work
from ..language.argument import Argument
from ..language.notation import AllBands, H, L, P, Times, W, j, j_c, marked, sentence, u, x, x_c
from ..steps.places import just_finished, waiting_at_start
from ..steps.wild import hall_argument
from .length import by_call

_NO_DERIVATION = "this mean has no derivation here for tickets with marked numbers"


def _one_card(question: Question) -> Question:
    if question.hall.is_unsorted:
        raise LimitError(_NO_DERIVATION + pointer("; `table` gives the number"))
    return Question(replace(question.hall, cards=1, model="dealt", strips=False, mine=0), "by", question.call)


def _times_the_cards(steps: Argument, question: Question, what: str) -> Argument:
    hall, each = question.hall, steps.result
    cards = steps.let(n, int(hall.cards), f"{hall.game.card_word}s in play")
    words = "Let {W} be the mean number of {what}. A mean adds up over the cards, whether or not they are independent."
    steps.say(sentence(words, W=W, what=what), W, cards * each)
    return steps


def finished(question: Question) -> Argument:
    hall, call, count = question.hall, question.call or 0, question.k
    if count is None:
        return _times_the_cards(by_call(_one_card(question)), question, "cards that have finished")
    if hall.cards == 1 and isinstance(count, int):
        steps = by_call(_one_card(question))
        chance = {0: 1 - steps.result, 1: steps.result}.get(count, 0)
        steps.say(
            sentence("That gives the chance {it} of {count} finished.", it=Symbol("P_k"), count=count),
            Symbol("P_k"),
            chance,
        )
        return steps
    steps = hall_argument(hall)
    steps.open()
    words = sentence(
        "Let {P} be the chance that just {count} have finished by call {call}. Choose which they are; each of those "
        "has stopped waiting, and all the others have not.{why}{given}",
        P=P,
        count=count,
        call=call,
        why=steps.why_independent(),
        given=" Divide by the chance that all were waiting at the start." * bool(hall.start),
    )
    chance = (
        steps.over_counts(just_finished(steps, count), call) if not isinstance(count, int) or count <= hall.cards else 0
    )
    if isinstance(call, int) and call < hall.next_call:
        steps.say(sentence("No card can have finished by call {call}.", call=call), P, int(count == 0))
    else:
        steps.say(words, P, chance / waiting_at_start(steps) ** steps.cards)
    return steps


def shapes(question: Question) -> Argument:
    hall, call, each = _one_card(question).hall, question.call or 0, Symbol("V")
    steps, pattern, total = hall_argument(hall), hall.ending, hall.ending.shape_count
    opening = sentence("Let {V} be the mean number of complete shapes on one {card}. ", V=each, card=steps.card)
    if isinstance(call, int) and call < hall.next_call:
        steps.say(opening + sentence("None is complete by call {call}.", call=call), each, 0)
    elif hall.has_sorted_columns:
        raise LimitError(_NO_DERIVATION + pointer("; `table` gives the number"))
    elif not steps.needs_counts:
        sizes = Counter(shape.bit_count() for shape in pattern.shapes)
        for quota in pattern.quotas:
            sizes[quota.fewest] += quota.choices
        words = sentence(
            "It is the sum of the shapes' chances, however they overlap. When {t} balls are out, a shape of {j} "
            "numbers is complete with chance {share}. Add that over the shapes of each size.",
            share=marked(t, steps.balls, j),
        )
        terms = (
            Times(count, binomial(t, size, evaluate=False) / binomial(steps.balls, size, evaluate=False))
            for size, count in sorted(sizes.items())
        )
        steps.say(opening + words + steps.weighing(call), each, steps.over_counts(Add(*terms), call))
    else:
        steps.open()
        check_work(100 * total)
        listed = [*pattern.shapes, *(shape for quota in pattern.quotas for shape in quota.listed())]
        profiles = (item for shape in listed for item in by_profile(hall.game, Pattern.of("", [shape])).items())
        by_bands = [(share, {j_c: cells}) for cells, share in profiles]
        words = sentence(
            "Let {D} be the mean number of complete shapes, given the counts. Add the chance of each shape {H}, "
            "which takes {j_c} numbers from band {c}.{layouts}",
            D=(D := Function("D"))(x),
            H=H,
            layouts=sentence(" Average over the ticket's layouts {L}, with their chances {u}.", L=L, u=u)
            * bool(hall.game.per_row),
        )
        index, weight = (Tuple(H, L), u) if hall.game.per_row else (H, S.One)
        steps.say(words, D(x), steps.gathered(index, weight, AllBands(marked(x_c, steps.size, j_c)), by_bands))
        steps.say(opening + sentence("Weigh each list of counts by its chance."), each, steps.over_counts(D(x), call))
    return _times_the_cards(steps, question, "complete shapes")
