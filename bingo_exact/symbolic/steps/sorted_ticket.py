"""The step to one printed ticket's chance, once some numbers are marked. Its columns rise downwards.

The routes share no code, so that each checks the other. This one includes and excludes over the shapes.
"""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, product
from math import comb

from ...errors import LimitError, pointer
from ...model.game import Game
from ...model.hall import Hall
from ..forms.symbols import Expr, t
from ..forms.unions import check_work, unions
from ..language.notation import j, marked, sentence, u_j
from .card import CardArgument, coefficient_table

_WORK_OF_CHOICE, _WORK_OF_UNION = 10, 20_000  # in terms of a formula, which take about as long


@lru_cache(maxsize=256)
def _column(numbers: range, height: int, out: frozenset[int]) -> dict[tuple[bool, ...], Fraction]:
    """For a column of so many rising numbers, the chance of each list of which are still needed."""
    check_work(_WORK_OF_CHOICE * (choices := comb(len(numbers), height)))
    needed = Counter(tuple(ball not in out for ball in chosen) for chosen in combinations(numbers, height))
    return {which: Fraction(count, choices) for which, count in needed.items()}


@lru_cache(maxsize=256)
def _still_needed(game: Game, cells: int, out: tuple[int, ...]) -> dict[int, Fraction]:
    """The chance that these cells of the layout still need so many numbers. Columns are added from the left."""
    law: dict[tuple[tuple[int, ...], int], Fraction] = {((0,) * game.rows, 0): Fraction(1)}  # by each row's count too
    for start, size in zip(game.starts, game.bands):
        numbers, before, law = range(start + 1, start + size + 1), law, {}
        for ((filled, needed), weight), is_filled in product(before.items(), product((0, 1), repeat=game.rows)):
            rows = [row for row in range(game.rows) if is_filled[row]]
            if not rows or any(filled[row] == game.width for row in rows):
                continue
            after = tuple(count + more for count, more in zip(filled, is_filled))
            for which, chance in _column(numbers, len(rows), frozenset(out)).items():
                more = sum(
                    is_needed and cells >> row * game.width + filled[row] & 1 for row, is_needed in zip(rows, which)
                )
                law[after, needed + more] = law.get((after, needed + more), 0) + weight * chance
    whole = {needed: weight for (filled, needed), weight in law.items() if min(filled) == game.width}
    return {needed: weight / sum(whole.values()) for needed, weight in whole.items()}


def one_ticket(steps: CardArgument, hall: Hall, name: Expr) -> None:
    """Defines the chance that the ticket has won, as a function of the number of balls that are out."""
    sizes, signs = {len(each.marked) for each in hall.head_starts}, unions(hall.ending)
    if len(sizes) > 1:
        raise LimitError(
            "a ticket has no derivation here where the first ball decides how many numbers are wild"
            + pointer("; `odds` gives the number")
        )
    [out] = sizes
    check_work(_WORK_OF_UNION * len(signs) * len(hall.head_starts))
    coefficients: dict[int, Fraction] = {}
    for each, (union, sign) in product(hall.head_starts, signs.items()):
        for needed, chance in _still_needed(hall.game, union, each.marked).items():
            coefficients[needed] = coefficients.get(needed, 0) + each.chance * sign * chance
    coefficients = {needed: coefficients[needed] for needed in sorted(coefficients) if coefficients[needed]}
    term = marked(t - out, steps.balls - out, j)
    words = sentence(
        "Let {name} be the chance that a ticket has {pattern} when {t} balls are out, the first {out} of which are "
        "known. Its columns rise downwards, so those favour some of its cells over others. Include and exclude over "
        "the sets of its {count} shapes. Let {u_j} count the sets that still need {j} numbers, with +1 for a single "
        "shape, −1 for a pair, and so on, on average over all tickets. Any {j} numbers are among the further balls "
        "with chance {term}.",
        name=name(t),
        pattern=hall.ending.quoted,
        out=out,
        count=hall.ending.shape_count,
        term=term,
    )
    total = steps.gathered(j, u_j, term, [(weight, {j: needed}) for needed, weight in coefficients.items()])
    steps.say(words, name(t), total, coefficient_table(coefficients))
