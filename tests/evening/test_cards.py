import csv
import io
from collections import Counter

import pytest
from scipy.stats import chisquare


def dealt(cli, words):
    header, *rows = csv.reader(io.StringIO(cli(f"cards --format csv {words}").out))
    assert header[:3] == ["serial", "game", "r1c1"]
    assert [row[0] for row in rows] == [str(serial) for serial in range(1, len(rows) + 1)]
    return [[int(cell) if cell.isdigit() else cell for cell in row[2:]] for row in rows]


@pytest.mark.parametrize(
    ("game", "side", "band"), [("us75", 5, 15), ("bingo80", 4, 20), ("bingo30", 3, 10), ("square", 5, 15)]
)
def test_cards_are_valid_and_distinct(cli, game, side, band):
    cards = dealt(cli, f"--game {game} --cards 300 --seed 1")
    assert len(set(map(tuple, cards))) == 300
    for card in cards:
        assert len(set(card)) == side * side and (card[12] == "FREE" if game == "us75" else "FREE" not in card)
        assert all((n - 1) // band == cell % side for cell, n in enumerate(card) if n != "FREE")


def test_every_number_is_equally_likely_in_a_cell(cli):
    counts = Counter(board[5] for board in dealt(cli, "--game loteria --cards 3000 --seed 1"))
    assert chisquare([counts[picture] for picture in range(1, 55)]).pvalue > 0.001


def test_90_ball_comes_in_sorted_strips_of_six(cli):
    tickets = dealt(cli, "--game uk90 --cards 57 --seed 1")
    assert len(tickets) == 60
    for start in range(0, 60, 6):
        assert sorted(n for ticket in tickets[start : start + 6] for n in ticket if n) == list(range(1, 91))
    for ticket in tickets:
        assert [sum(map(bool, ticket[row : row + 9])) for row in (0, 9, 18)] == [5, 5, 5]
        for column in range(9):
            numbers = [n for n in ticket[column::9] if n]
            assert numbers == sorted(numbers) and {min(n // 10, 8) for n in numbers} == {column}


@pytest.mark.parametrize(
    ("game", "last"),
    [
        ("us75", "3,19,32,51,70,15,20,33,47,64,10,16,FREE,48,68,11,17,39,57,72,1,24,38,56,73"),
        ("uk90", ",13,20,32,41,55,,,,8,,21,35,46,,,,84,,14,,38,,,63,73,90"),
        ("loteria", "20,49,35,28,9,3,42,34,5,10,40,25,17,26,45,48"),
    ],
)
def test_a_seed_gives_the_cards_that_users_have_already_printed(cli, game, last):
    # A promise to users, not a derived value: if this fails, mend the dealing and leave the test.
    assert ",".join(map(str, dealt(cli, f"--game {game} --cards 18 --seed 7")[11])) == last


def test_a_tiny_game_gives_all_its_cards_and_no_more(cli):
    assert len(set(map(tuple, dealt(cli, "--game square --size 2 --numbers 3 --cards 36")))) == 36
    cli("cards --game square --size 2 --numbers 3 --cards 37").refused("only 36")
