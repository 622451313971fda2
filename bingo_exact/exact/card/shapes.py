"""The mean number of complete shapes on one card. A mean adds up over the shapes, however they overlap.

>>> from bingo_exact.reading.halls import read_hall
>>> mean_shapes(read_hall({"game": "bingo30", "pattern": "row"}), call=3) == 3 * Fraction(1, comb(30, 3))
True
"""

from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from math import comb

from ...model.hall import Hall
from ...model.pattern import Pattern
from .unions import Unions
from .wild import card_of


def mean_shapes(hall: Hall, call: int) -> Fraction:
    pattern, game = hall.ending, hall.game
    if not (hall.wild or hall.called):
        sizes = [(1, shape.bit_count()) for shape in pattern.shapes] + [(q.choices, q.fewest) for q in pattern.quotas]
        return sum((count * Fraction(comb(call, size), comb(game.balls, size)) for count, size in sizes), Fraction(0))
    alike = defaultdict(list)  # shapes that take as many numbers from each band have one chance
    for shape in Unions(most_work=0).shapes(pattern):
        alike[shape if game.per_row else tuple((shape & mask).bit_count() for mask in game.band_masks)].append(shape)
    halls = ((len(same), replace(hall, pattern=Pattern.of("", same[:1]), against=None)) for same in alike.values())
    return sum((count * card_of(each).won(call) for count, each in halls), Fraction(0))
