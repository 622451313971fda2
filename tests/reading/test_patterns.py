import pytest

import bingo_exact as bingo
from bingo_exact.reading import grammar, trees
from bingo_exact.reading.games import load_game
from bingo_exact.reading.names import NAMES, SYNONYMS
from bingo_exact.reading.patterns import read_pattern


def shapes(text, game="us75"):
    return read_pattern(text, load_game(game)).ways


@pytest.mark.parametrize(
    ("text", "count", "smallest"),
    [
        ("line", 12, 4),
        ("hard-way", 8, 5),
        ("block", 16, 3),
        ("stamp", 4, 4),
        ("six-pack", 24, 5),
        ("nine-pack", 9, 8),
        ("letter-n", 1, 12),
        ("letter-o", 1, 16),
        ("letter-b", 1, 18),
        ("full", 1, 24),
        ("two-lines", 66, 8),
        ("crazy kite", 4, 6),
        ("floating XX/X.", 16, 2),
        ("floating X", 24, 1),
    ],
)
def test_patterns_have_their_shapes(text, count, smallest):
    found = shapes(text, "square" if text == "floating X" else "us75")
    assert (len(found), found[0].bit_count()) == (count + (text == "floating X"), smallest)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("X...X/.X.X./..X../.X.X./X...X", "Letter-X"),
        ("ROW or Column or diagonal", "single"),
        ("2 of lines", "double"),
        ("Full House", "blackout"),
        ("row or column and corners", "row or (column and corners)"),
        ("crazy top-row", "top-row or bottom-row or crazy X..../X..../X..../X..../X...."),
        ("crazy floating XXX/XXX", "six-pack"),
        ("floating crazy XX/XX/XX", "six-pack"),
        ("2 of diagonal", "x"),
        ("line and full", "coverall"),
        ("crazy T", "crazy XXXXX/..X../..X../..X../..X.."),
        ("double hardway", "2 of hard-way"),
        ("outer frame", "XXXXX/X...X/X...X/X...X/XXXXX"),
        ("top line", "XXXXX/...../...../...../....."),
        ("6 pack anywhere", "floating XXX/XXX or floating XX/XX/XX"),
        ("2 of postage stamps", "double stamp"),
        ("early five", "5 marks"),
        ("one away from full", "23 marks"),
        ("1 away from 1 away from line", "2 away from line"),
        ("0 away from line", "line"),
        ("4 marks and corners", "corners"),
    ],
)
def test_equal_patterns(one, other):
    assert shapes(one) == shapes(other)


def test_every_name_and_synonym_plays_on_75_ball():
    assert all(shapes(word) for word in (*NAMES, *SYNONYMS))


def test_loteria_has_18_shapes_and_a_ticket_3_lines():
    assert len(shapes(load_game("loteria").pattern, "loteria")) == 18
    assert shapes("line", "uk90") == shapes("row", "uk90")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("cornres", "did you mean 'corners'"),
        ("row or colum", "did you mean 'column'"),
        ("XX/XX", "2×2 but the card is 5×5"),
        ("XX/X", "differ in length"),
        ("XO/OX", "only X"),
        ("13 of line", "only 12"),
        ("0 of line", "at least 1"),
        ("floating XXXXXX", "1×6"),
        ("...../...../..X../...../.....", "before the first call"),
        ("row or", "ends too soon"),
        ("(row", "ends too soon"),
        ("row)", "did not expect"),
        ("", "ends too soon"),
        ("(" * 500 + "row" + ")" * 500, "nested"),
        ("crazy " * 300 + "row", "nested"),
        ("postage stamps", "does not say how many"),
        ("outer diamond", "lists the names"),
        ("outer fram", "did you mean 'outer-frame'"),
        ("N", "unknown pattern"),
        ("25 marks", "has 24 numbers"),
        ("4 away from line", "before the first call"),
        ("crazy 5 marks", "move a shape"),
        ("10 of six-pack", "20,000 shapes"),
    ],
)
def test_a_bad_pattern_is_explained(text, message):
    with pytest.raises(bingo.BingoError, match=message):
        shapes(text)


def test_a_game_file_names_its_own_patterns(write):
    own = '[patterns]\n"Small L" = "X./XX"\nplus = "row and column"\nlucky = "crazy floating small l or plus"\n'
    game = write("own.toml", 'bands = [5, 5, 5]\nrows = 3\npattern = "lucky"\n' + own)
    assert shapes("lucky", game) == shapes("crazy floating X./XX or row and column", game)
    assert len(shapes("plus", game)) == 9 and shapes("cross", game) == shapes("plus", game)


@pytest.mark.parametrize(
    ("own", "message"),
    [
        ({"a": "b", "b": "a or row"}, "defined by itself"),
        ({"this or that": "row"}, "cannot name a pattern"),
        ({"mine": "rwo"}, "in the pattern 'mine'"),
        ({f"p{n}": f"p{n + 1} or p{n + 1}" for n in range(18)} | {"p18": "row"}, "too many others"),
    ],
)
def test_a_bad_pattern_of_ones_own_is_explained(own, message):
    with pytest.raises(bingo.BingoError, match=message):
        bingo.odds(game={"bands": [3, 3], "rows": 2, "patterns": own})


@pytest.mark.parametrize(
    "text", ["full house", "2 of line", "3 of stamps", "row or column or four corners", "top-row and left-column"]
)
def test_what_skips_the_parser_is_read_as_the_parser_reads_it(text):
    assert trees._parsed(text) == grammar.parse(text)


@pytest.mark.parametrize("form", ["{}", "({}) or line", "{} or line and corners", "10 of {}", "crazy {}"])
def test_a_name_with_of_in_it_is_one_name_everywhere(form):
    assert trees.read_tree(form.format("block of 4"), {}) == trees.read_tree(form.format("block"), {})


@pytest.mark.parametrize("joint", [" or ", " and ", " or line and "])
def test_a_pattern_that_is_too_long_is_refused_however_it_is_joined(joint):
    with pytest.raises(bingo.LimitError, match="at most 2,000 characters"):
        trees.read_tree(joint.join(["row"] * 400), {})
