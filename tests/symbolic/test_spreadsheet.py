"""A workbook's formulas, worked out in doubles as a spreadsheet would: each is right, or is text that says why not."""

import math
import re
from functools import cache

import openpyxl
import pytest

import bingo_exact as bingo
from bingo_exact.symbolic.writing.spreadsheet import NOT_VALID, PAST_RANGE, TOO_FEW_DIGITS

FUNCTIONS = {
    "ABS": abs, "MAX": max, "MIN": min, "LN": math.log, "EXP": math.exp, "SQRT": math.sqrt, "TRUE": True,
    "AND": lambda *tests: all(tests), "OR": lambda *tests: any(tests),
    "COMBIN": lambda n, k: float(math.comb(int(n), int(k))),
    "IF": lambda test, if_so, if_not: if_so() if test() else if_not(),
}  # fmt: skip


def if_error(value, otherwise):
    try:
        result = value()
    except (ArithmeticError, TypeError, ValueError):
        return otherwise()
    return result if isinstance(result, str) or math.isfinite(result) else otherwise()


def as_python(formula):
    """The arguments of IF and IFERROR are worked out only when they are needed."""
    pieces, lazy = [], []
    for token in re.findall(r'"[^"]*"|\w+!\$\w\$\d+|[A-Z]+\(|<=|>=|<>|[\d.]+(?:E[-+]?\d+)?|.', formula[1:]):
        if token.endswith("("):
            lazy.append(token in ("IF(", "IFERROR("))
        elif token == ")":
            lazy.pop()
        later = "lambda: " * ((token.endswith("(") or token == ",") and lazy[-1])
        if "!" in token:
            token = f"cell({token.replace('$', '')!r})"
        pieces.append({"=": "==", "<>": "!=", "^": "**"}.get(token, token) + later)
    return "".join(pieces)


def worked_out(book, letters):
    """The last cell of the first formula's row, with these numbers in the letters' cells."""
    for name, number, *_ in book["table"].iter_rows(min_row=3, max_row=2 + len(letters)):
        number.value = letters[name.value]

    @cache
    def cell(address):
        sheet, place = address.split("!")
        if not str(value := book[sheet][place].value).startswith("="):
            return value if isinstance(value, str) else float(value)
        assert len(value) < 8192
        return eval(as_python(value), FUNCTIONS | {"cell": cell, "IFERROR": if_error})

    for row in range(2, book["workings"].max_row + 1 if "workings" in book else 0):  # in order, to spare the stack
        cell(f"workings!A{row}"), cell(f"workings!B{row}")
    [header] = (each for row in book["table"].iter_rows() for each in row if each.value == "Worked out")
    return cell(f"table!{header.offset(1, 0).coordinate}")


@pytest.fixture
def workbook(cli, tmp_path):
    def written(words):
        path = tmp_path / "sheet.xlsx"
        assert cli(f"table {words} --output", path).status == 0
        return openpyxl.load_workbook(path)

    return written


CASES = {
    "--pattern line --by t": [{"t": t} for t in (0, 4, 30, 75)],
    "--game words --pattern full --cards n --by t": [{"t": t, "n": n} for t in (23, 26, 75) for n in (1, 100, 10**12)],
    "--game words --pattern full --cards n --on t": [{"t": t, "n": n} for t in (24, 26, 60) for n in (1, 100)],
    "--game loteria --cards n --quantity mean": [{"n": n} for n in (1, 100, 10**6)],
    "--game loteria --cards n --quantity sd": [{"n": 100}],
    "--game loteria --cards n --quantity winners": [{"n": 1}, {"n": 500}],
    "--game loteria --cards 1e9 --by t": [{"t": 4}, {"t": 20}],
    "--game loteria --cards n --by t --none-by 6": [{"t": 7, "n": 10}, {"t": 30, "n": 10}],
    "--game loteria --cards n --on t --wild last-digit": [{"t": t, "n": 20} for t in (1, 2, 15)],
    "--game loteria --cards n --on 9 --given-none --k k": [{"n": 1000, "k": k} for k in (0, 3, 100)],
    "--game keno --quantity marks --k k": [{"k": 0}, {"k": 10}],
    "--game uk90 --strips --by t": [{"t": 10}, {"t": 60}],
    "--game square --size 5 --numbers s --cards inf --quantity first": [{"s": 5}, {"s": 1000}],
}


def asked(words, letters):
    flags = re.findall(r"--([a-z-]+)(?: ([^- ]\S*))?", words)
    return {flag.replace("-", "_"): letters.get(value, value or True) for flag, value in flags}


@pytest.mark.parametrize("words", CASES)
def test_a_live_formula_gives_the_engines_number(words, workbook):
    book = workbook(words)
    for letters in CASES[words]:
        [truth] = bingo.table(**asked(words, letters)).records()
        assert worked_out(book, letters) == pytest.approx(truth["value"], rel=1e-8, abs=0), letters


@pytest.mark.parametrize("words", ["--pattern line --on t", "--game loteria --cards 100 --place 3 --by t"])
def test_where_digits_cancel_the_cell_is_right_or_says_so(words, workbook):
    book, said = workbook(words), set()
    for t in range(1, 76 if "line" in words else 55):
        if isinstance(value := worked_out(book, {"t": t}), str):
            said.add(value)
        else:
            assert value == pytest.approx(bingo.table(**asked(words, {"t": t})).records()[0]["value"], rel=1e-8, abs=0)
    assert said == {TOO_FEW_DIGITS}


@pytest.mark.parametrize(
    ("words", "letters", "reason"),
    [
        ("--pattern full --by t", {"t": 76}, NOT_VALID),
        ("--game loteria --cards n --on 9 --given-none --k k", {"n": 10**9, "k": 500}, PAST_RANGE),
        ("--game loteria --pattern corners --cards n --on 50", {"n": 10**6}, TOO_FEW_DIGITS),
        ("--game bingo30 --cards n --by 9", {"n": 2}, "a sum over band counts is too long for a spreadsheet"),
        ("--game loteria --deck T --cards 5 --quantity mean", {"T": 20}, "the length of its sum is a letter"),
    ],
)
def test_a_cell_that_cannot_be_worked_out_says_why(words, letters, reason, workbook):
    assert worked_out(workbook(words), letters) == reason
