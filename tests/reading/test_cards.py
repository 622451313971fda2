"""Anyone's card files give the same cards, or a message that names the cause."""

import json
import warnings

import pytest

import bingo_exact as bingo
from bingo_exact.reading.cards.files import CardFile
from bingo_exact.reading.halls import read_hall

GRIDS = [
    [[2, 17, 44, 58, 61], [14, 30, 33, 47, 70], [8, 21, 0, 52, 75], [5, 26, 39, 60, 64], [11, 19, 31, 49, 68]],
    [[9, 28, 35, 46, 73], [1, 16, 42, 55, 62], [15, 23, 0, 51, 66], [6, 20, 37, 59, 71], [12, 25, 45, 48, 69]],
]
ROWS = [[n for row in grid for n in row] for grid in GRIDS]
COLUMNS = [[n for column in zip(*grid) for n in column] for grid in GRIDS]
TICKET = [3, 0, 22, 0, 41, 0, 60, 0, 85, 0, 11, 25, 30, 0, 52, 0, 77, 0, 7, 0, 0, 36, 49, 58, 66, 0, 0]
LETTERED = [f"{letter}{row}" for letter in "BINGO" for row in range(1, 6)]
SERIALS = ("11", "12")


def line(cells, mark=",", free="FREE"):
    return mark.join(str(cell or free) for cell in cells) + "\n"


def table(cards, before=("", ""), after="", **style):
    return "".join(start + line(card, **style)[:-1] + after + "\n" for start, card in zip(before, cards))


def grid(rows, **style):
    return "".join(line(row, **style) for row in rows)


def read(path, **words):
    hall = read_hall(words)
    return CardFile(path).read(hall.game, hall.patterns)


UNNUMBERED = {
    "lettered": line(LETTERED) + table(COLUMNS),
    "lettered without N3": line(LETTERED[:12] + LETTERED[13:]) + table([[n for n in c if n] for c in COLUMNS]),
    "by column": table(COLUMNS, free="0"),
    "no free cell": table([[n for n in card if n] for card in ROWS], mark=" "),
    "numbered from 0": line(map(str, range(25))) + table(ROWS, free=""),
    "extra columns after": table(ROWS, after=",green,2.50"),
    "grids": "\n".join(grid(rows, mark=" ") for rows in GRIDS),
    "uneven spaces": "\n".join(grid(rows, mark="  ").replace("  ", " ", 1) for rows in GRIDS),
    "grids by column": "\n".join("".join(f"{a}: {line(c, ' ')}" for a, c in zip("BINGO", zip(*g))) for g in GRIDS),
    "boxed": "\n".join(
        "| B | I | N | G | O |\n+---+---+\n" + "".join(f"|{line(r, '|')[:-1]}|\n" for r in g) for g in GRIDS
    ),
    "json": json.dumps(GRIDS),
    "json columns": json.dumps([list(zip(*rows)) for rows in GRIDS], indent=1),
    "json lines": "\n".join(map(json.dumps, COLUMNS)),
    "json letters": json.dumps({"cards": [{a: [n for n in c if n] for a, c in zip("BINGO", zip(*g))} for g in GRIDS]}),
    "json cells": json.dumps([[[{"number": n or None, "marked": False} for n in r] for r in g] for g in GRIDS]),
}
NUMBERED = {
    "extra columns before": table(ROWS, before=("green,11,", "green,12,")),
    "decimal serials": table([[f"{n}.0" for n in card] for card in ROWS], before=("11.0,", "12.0,")),
    "named serial": "Owner,Card ID," + line(f"n{n}" for n in range(1, 26)) + table(COLUMNS, ("Al,11,", "Bo,12,")),
    "one cell": "id,numbers\n" + "".join(f'{serial},"{card}"\n' for serial, card in zip(SERIALS, ROWS)),
    "labelled": "".join(f"Card #{s}\nB I N G O\n{grid(g, mark=' ')}Page 1 of 2\n" for s, g in zip(SERIALS, GRIDS)),
    "side by side": "No. 11    No. 12\n" + grid([a + b for a, b in zip(*GRIDS)], mark="  "),
    "five lines each": "card,B,I,N,G,O\n" + "".join(f"{s},{line(r)}" for s, g in zip(SERIALS, GRIDS) for r in g),
    "json objects": json.dumps([{"id": int(s), "grid": g, "tags": ["a"]} for s, g in zip(SERIALS, GRIDS)]),
    "labelled below": "".join(f"{grid(g, mark=' ')}Game 1 - CARD {s}\n\n" for s, g in zip(SERIALS, GRIDS)),
    "two headers across": "Card,B,I,N,G,O,,Card,B,I,N,G,O\n"
    + "".join(f"11,{line(a)[:-1]},,12,{line(b)}" for a, b in zip(*GRIDS)),
    "data frame": ",Buyer,Ref," + line(LETTERED) + table(COLUMNS, ("0,Al,11,", "1,Bo,12,")),
    "two numbers": "buyer,id,card_number," + line(LETTERED) + table(COLUMNS, ("Total Gym,7,11,", "Bo,8,12,")),
    "serial last": table([[*card, serial] for card, serial in zip(ROWS, SERIALS)]),
    "json with text": json.dumps([{"code": "11", "numbers": ROWS[0]}, {"code": "12", "numbers": line(ROWS[1])}]),
    "json by serial": json.dumps(dict(zip(SERIALS, GRIDS))),
}


@pytest.mark.parametrize("kind", UNNUMBERED | NUMBERED)
def test_every_layout_gives_the_same_cards(write, kind):
    printed = read(write("cards.txt", (UNNUMBERED | NUMBERED)[kind]))
    assert printed.cards == tuple(map(tuple, ROWS))
    assert printed.serials == (SERIALS if kind in NUMBERED else ("1", "2"))


@pytest.mark.parametrize("ending", ["csv", "xlsx", "json", "txt", "md"])
@pytest.mark.parametrize("game", ["us75", "uk90", "loteria"])
def test_our_own_files_come_back(cli, tmp_path, game, ending):
    dealt = cli(f"cards --game {game} --seed 3 --output", path := tmp_path / f"cards.{ending}")
    assert f"set {read(path, game=game).mark}." in dealt.err


@pytest.mark.parametrize(
    "command", ["simulate --games 9 --set", "caller --output - --set", "player --pattern x --my-cards"]
)
def test_each_command_says_what_was_read(cli, write, command):
    outcome = cli(command, write("cards.csv", UNNUMBERED["lettered"]))
    assert outcome.status == 0 and outcome.err.count("2 cards, by column") == 1


def test_where_the_bands_cannot_tell_the_order_is_asked_for_if_it_matters(write):
    board = [54, *range(2, 17)]
    text = "who," + line(f"n{n}" for n in range(1, 17)) + "me," + line(board)
    assert read(write("a.csv", text), game="loteria").cards == (tuple(board),)
    for content in (text, json.dumps([board])):
        with pytest.raises(bingo.BingoError, match="by row or by column"):
            read(write("a.csv", content), game="loteria", pattern="row")
    for content in ("by column\n" + text, json.dumps({"order": "column", "cards": [board]})):
        assert read(write("a.csv", content), game="loteria", pattern="row").cards[0][:4] == (54, 5, 9, 13)
    with pytest.warns(bingo.BingoWarning, match="read by row"):  # cells alone are format 1
        assert read(write("a.csv", line(board)), game="loteria", pattern="row").cards == (tuple(board),)


def test_a_ticket_has_0_for_a_blank_or_only_its_numbers(write):
    numbers = [n for n in TICKET if n]
    for content in (
        json.dumps([[TICKET[:9], TICKET[9:18], TICKET[18:]]]),
        "A;" + line(numbers, ";"),
        line(TICKET[:-2], free=""),
    ):
        assert read(write("t", content), game="uk90").cards == (tuple(TICKET),)
    bare = write("t.csv", "A;" + line(sorted(numbers), ";"))
    for pattern in ("full", "early five"):
        assert sorted(read(bare, game="uk90", pattern=pattern).layouts[0]) == sorted(numbers)
    for pattern in ("line", "corners"):
        with pytest.raises(bingo.BingoError, match="rows are unknown"):
            bingo.odds(game="uk90", my_cards=bare, pattern=pattern)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (table([COLUMNS[0], [*COLUMNS[1][:-1], 99]]), "line 2: row 5, column 5 holds '99'"),
        (table([ROWS[0], ROWS[0], COLUMNS[1]], before=("a,", "b,", "c,")), "line 3: row 1, column 2"),
        (table([ROWS[0], [*ROWS[1][:5], 9, *ROWS[1][6:]]]), "line 2: the card holds 9 twice"),
        (table([ROWS[0], ROWS[1][:-1]]), "line 2"),
        (table(ROWS, before=("7,", "7,")), "line 2: the serial '7' is used twice"),
        (line(LETTERED) + table(ROWS), "line 2: row 1, column 2"),
        (grid(GRIDS[0][:4], mark=" ") + "\n" + grid(GRIDS[1], mark=" "), "line 1: a card has 5 rows, and this has 4"),
        (json.dumps([GRIDS[0], GRIDS[1][:4]]), "card 2: a card of us75 has 25 or 24 cells, not 20"),
        (json.dumps(GRIDS)[:-1], "not valid JSON"),
        (json.dumps([{"grid": GRIDS[0]}, {"id": 2}]), "item 2"),
        ('{"title": "none"}', "holds no cards"),
    ],
)
def test_an_invalid_card_is_refused_by_its_line(cli, write, content, message):
    cli("caller --output - --set", write("cards.csv", content)).refused(message)


def test_a_longer_list_is_never_cut_to_a_card(cli, write):
    cli("caller --output - --game loteria --set", write("a.csv", line(range(50, 25, -1)))).refused("cannot tell which")
    cli("caller --output - --game words --set", write("a.csv", table([range(50, 25, -1), range(9, 34)]))).refused(
        "free"
    )


def test_a_smaller_deck_gets_a_warning_and_a_full_one_does_not(cli, tmp_path):
    cli("cards --game loteria --deck 30 --seed 1 --output", path := tmp_path / "set.csv")
    with pytest.warns(bingo.BingoWarning, match="no board holds 31 to 54"):
        read(path, game="loteria")
    with warnings.catch_warnings(action="error"):
        read(path, game="loteria", deck=30)


def test_sorted_columns_are_noted(cli, write):
    rising = [[n for low in range(0, 75, 15) for n in sorted(m for m in card if low < m <= low + 15)] for card in ROWS]
    assert "are sorted" in cli("simulate --games 9 --set", write("a.csv", table(rising))).err
    assert "are sorted" not in cli("simulate --games 9 --set", write("a.csv", table(ROWS))).err


def test_sorted_columns_lengthen_a_hall_of_1000_by_about_six_tenths_of_a_call():
    played = bingo.simulate(cards=1000, sorted=True, games=6000, seed=1, workers=1).mean
    assert played.value - float(bingo.odds(cards=1000).mean) == pytest.approx(0.6, abs=0.12)


def test_one_pool_is_not_shifted_by_a_last_serial_or_turned_by_columns(write):
    boards = [[*range(54, 38, -1)], [*range(30, 46)]]
    shifted = read(write("a.csv", table([[*boards[0], 17], [*boards[1], 18]])), game="loteria")
    assert (shifted.serials, shifted.cards) == (("17", "18"), tuple(map(tuple, boards)))
    columns = json.dumps({"cols": [boards[0][start::4] for start in range(4)]})
    assert read(write("a.json", columns), game="loteria", pattern="row").cards == (tuple(boards[0]),)


def test_format_1_keeps_its_other_cells_whole_and_may_name_a_word_free(cli, write):
    header = "serial,note," + line(f"r{row}c{column}" for row in range(1, 6) for column in range(1, 6))
    assert read(write("a.csv", header + 'B 12 34,"3, 4, 5",' + line(ROWS[0]))).serials == ("B 12 34",)
    names = write("words.txt", "\n".join(["Free", *(f"word {letter}" for letter in "abcdefghijklmnopqrstuvwx")]))
    dealt = cli("cards --seed 1 --format csv --names", names)
    assert read(write("b.csv", dealt.out), names=names).mark in dealt.err


GRID = [[1, 16, 31, 46, 61], [2, 17, 32, 47, 62], [3, 18, 33, 48, 63], [4, 19, 34, 49, 64], [5, 20, 35, 50, 65]]


def typed(grid):
    return "\n".join(" ".join(map(str, row)) for row in grid)


def test_a_number_in_the_centre_suggests_no_free(cli, write):
    cli("odds --my-cards", path := write("a.txt", typed(GRID))).refused("line 3", "--no-free")
    assert cli("odds --no-free --by 5 --my-cards", path).status == 0


def test_an_error_names_the_line_of_the_bad_cell(cli, write):
    cli("odds --no-free --my-cards", write("a.txt", typed([*GRID[:4], [5, 20, 35, 99, 65]]))).refused("line 5", "'99'")


def test_json_rows_may_be_keyed_by_their_numbers(write):
    path = write("a.json", json.dumps(dict(enumerate(GRID))))
    assert bingo.player(my_cards=path, no_free=True, called="1,16,31,46").waiting_for == {"1": [61]}


@pytest.mark.parametrize(
    "text",
    [
        "n1,n2,n{}\n1,2,3\n",
        "r1c1,r1c{}\n1,2\n",
        "{0}," + line(ROWS[0]) + "{0}," + line(ROWS[1]) + "x\n",
    ],
)
def test_a_number_of_thousands_of_digits_is_no_fault(cli, write, text):
    cli("odds --my-cards", write("a.csv", text.format("9" * 5000))).refused()
