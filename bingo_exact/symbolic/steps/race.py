"""The step that a race adds to a hall's argument: one card's chance to lack each of two patterns."""

from collections import Counter
from collections.abc import Sequence

import sympy

from ...errors import LimitError, pointer
from ...model.pattern import Pattern
from ..forms.symbols import Expr
from ..forms.unions import check_work, unions
from ..language.notation import J, K, Times, i, i_c, j, j_c, marked, sentence, sign, x_c, y_c
from . import paradox
from .hall import HallArgument


def spared(steps: HallArgument, name: Expr, before: Pattern, later: Pattern) -> Expr:
    """Defines a card's chance to lack one pattern in one state, and another in a later one."""
    if steps.hall.has_sorted_columns:
        raise LimitError(
            "a race on a ticket with marked numbers has no derivation here" + pointer("; `race` gives the number")
        )
    if steps.needs_counts and not steps.banded:
        raise LimitError(
            "the shortcut's race in a game in progress has no derivation here" + pointer("; `race` gives the number")
        )
    if steps.game.per_row and (steps.banded or steps.game.card_is_strip):
        raise LimitError("a race in a hall of tickets has no derivation here" + pointer("; `race` gives the number"))
    opening = sentence(
        "Let {name} be the chance that one {card} lacks {before} at {state} {now}, and lacks {after} at the later "
        "{state} {later}. ",
        name=name(steps.now, steps.later),
        card=steps.card,
        before=before.quoted,
        after=later.quoted,
        state="counts" if steps.banded else "call",
        now=steps.now,
        later=steps.later,
    )
    if steps.banded and paradox.is_row_and_column(steps.game, before, later):
        paradox.spared(steps, opening, name, is_row_before=before.shapes == steps.game.row_masks)
        return name(steps.now, steps.next)
    words = sentence(
        "Include and exclude over sets {J} of shapes of the one, and {K} of the other. The first set covers "
        "{early} cells{where}, which must be marked in time, and the second {late} more, which have until later.",
        early=j_c if steps.banded else j,
        late=i_c if steps.banded else i,
        where=sentence(" in band {c}") if steps.banded else "",
    )
    term = Times(marked(x_c, steps.size, j_c), marked(y_c - j_c, steps.size - j_c, i_c))
    masks = steps.game.band_masks if steps.banded else [steps.game.numbered]
    total = steps.over_sets(sympy.Tuple(J, K), sign(J, K), term, _pairs_of_unions(before, later, masks))
    steps.say(opening + words, name(steps.now, steps.later), total)
    return name(steps.now, steps.next)


def _pairs_of_unions(before: Pattern, later: Pattern, masks: Sequence[int]) -> Counter[tuple[tuple[int, ...], ...]]:
    """The signs of pairs of sets of shapes, added up by the cells of the first in each mask, and the further ones."""
    lacking = [{0: 1} | {union: -weight for union, weight in unions(each).items()} for each in (before, later)]
    check_work(10 * len(lacking[0]) * len(lacking[1]))
    signs: Counter[tuple[tuple[int, ...], ...]] = Counter()
    for one, a in lacking[0].items():
        early = tuple((one & mask).bit_count() for mask in masks)
        for other, b in lacking[1].items():
            signs[early, tuple((other & ~one & mask).bit_count() for mask in masks)] += a * b
    return signs
