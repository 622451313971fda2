"""The steps to the chance that a strip of tickets is still waiting."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import factorial, prod
from operator import add, sub

import sympy
from sympy import Function, Sum, Symbol, binomial

from ...model.dealing import strip_size
from ...model.game import Game
from ...model.pattern import Pattern
from ..forms.symbols import Expr, i, t, z
from ..language.notation import A, AllBands, Coefficient, Times, e_c, j, j_c, marked, p, sentence, x, x_c
from .card import CardArgument, inclusion_exclusion

G, E, g = Function("G"), Function("E"), Symbol("g", integer=True)
_MOST_SPREADS = 2000  # ways for a strip's spare numbers to lie, that are worth listing


def _tickets(steps: CardArgument) -> Expr:
    return steps.let(g, strip_size(steps.game), "tickets in a strip")


def one_strip(steps: CardArgument, pattern: Pattern) -> None:
    """Defines p(t), the chance that some ticket of one strip has won."""
    cells, tickets = (
        steps.let(Symbol("m", integer=True), steps.game.numbered.bit_count(), "numbers on a ticket"),
        _tickets(steps),
    )
    winning, table = steps.over_sizes(pattern, Times(z**j, (1 + z) ** (cells - j)))
    words = sentence(
        "Let the coefficient of {power} in {G} count the sets of {i} numbers of one ticket that do not make {name}. "
        "All its sets are counted by {every}, and those that hold {j} given numbers by {some}. ",
        power=z**i,
        G=G(z),
        name=pattern.quoted,
        every=(1 + z) ** cells,
        some=Times(z**j, (1 + z) ** (cells - j)),
    )
    steps.say(words + inclusion_exclusion(pattern), G(z), (1 + z) ** cells - winning, table)
    words = sentence(
        "A strip holds every number once, so a set of {t} balls is one set of numbers from each of its {g} tickets. "
        "Multiplying their polynomials counts the sets with which no ticket has won. Let {p} be the chance that the "
        "strip has won by call {t}.",
        g=tickets,
        p=p(t),
    )
    steps.say(words, p(t), 1 - Coefficient(G(z) ** tickets, t) / binomial(steps.balls, t))


def _spare_chances(game: Game) -> list[dict[tuple[int, ...], Fraction]]:
    """For 0, 1, 2, ... tickets: the chance of each list of spare numbers that they hold between them, by column."""
    count = strip_size(game)
    spares, each = tuple(size - count for size in game.bands), game.rows * game.width - game.columns
    spreads = [spread for spread in product(range(game.rows), repeat=game.columns) if sum(spread) == each]
    weights: list[dict[tuple[int, ...], Fraction]] = [{(0,) * game.columns: Fraction(1)}]
    for _ in range(count):
        more: dict[tuple[int, ...], Fraction] = Counter()  # type: ignore[assignment]
        for (held, weight), spread in product(weights[-1].items(), spreads):
            more[tuple(map(add, held, spread))] += weight / prod(map(factorial, spread))
        weights.append(more)
    return [
        {e: own * others.get(tuple(map(sub, spares, e)), 0) / weights[-1][spares] for e, own in some.items()}
        for some, others in zip(weights, reversed(weights))
    ]


def waiting_for_a_full_house(steps: CardArgument, size: Expr) -> None:
    """Defines A(x) for a strip. `size` is a band's number of balls."""
    game, tickets = steps.game, _tickets(steps)
    words = sentence(
        "A strip of {g} tickets holds every number once, so a ball completes at most one of them, and a strip acts as "
        "one card. Let {A} be the chance that none of its tickets is full, given the counts. Include and exclude over "
        "the {i} tickets that are. Each ticket has one number of every column, and some spare ones. If the {i} tickets "
        "have {e} spare numbers in column {c}, all are full with chance {full}. Let {E} be the mean of that over the "
        "ways to share out the spare numbers, in which every order that overfills no column is as likely.",
        g=tickets,
        A=A(x),
        e=e_c,
        full=AllBands(marked(x_c, size, i + e_c)),
        E=E(i, x),
    )
    steps.say(words, A(x), Sum(Times((-1) ** i, binomial(tickets, i), E(i, x)), (i, 0, tickets)))
    steps.is_too_long = prod(size - strip_size(game) + 1 for size in game.bands) > _MOST_SPREADS or game.columns > 6
    if steps.is_too_long:
        return
    cases = []
    for count, chances in enumerate(_spare_chances(game)):
        rows = [(chance, {j_c: tuple(count + spare for spare in e)}) for e, chance in chances.items() if chance]
        cases.append((steps.unfold(steps.gathered(j, j, AllBands(marked(x_c, size, j_c)), rows)), sympy.Eq(i, count)))
    steps.definitions[E] = (steps.unfold(E(i, x)).args, sympy.Piecewise(*cases))
