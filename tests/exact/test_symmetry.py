from math import comb

import pytest

from bingo_exact.exact.card.tickets import layouts
from bingo_exact.exact.hall.cache import cache_of
from bingo_exact.exact.terms import Over
from bingo_exact.reading.halls import read_hall


@pytest.mark.parametrize(
    ("fields", "states"),
    [
        ({"pattern": "line"}, 16 * comb(comb(17, 2) + 1, 2)),
        ({"pattern": "block"}, 16 * comb(16**2 + 1, 2)),
        ({"pattern": "corners"}, 46 * comb(17, 2)),
        ({"game": "square"}, comb(20, 5)),
        ({"game": "uk90"}, 10 * comb(17, 7) * 12),
    ],
)
def test_symmetry_is_found_from_the_pattern(fields, states):
    hall = read_hall(fields)
    assert cache_of(hall).listing(Over.STATES).size == states


def test_a_90_ball_ticket_has_735210_layouts():
    assert layouts(read_hall({"game": "uk90"}).game) == 735_210
