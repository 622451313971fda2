"""Other people's formulas: every notation, what has no value, and what would take too long."""

from contextlib import suppress
from fractions import Fraction
from math import comb, factorial, perm

import pytest
import sympy
from hypothesis import given, settings, strategies as st

from bingo_exact.errors import BingoError, LimitError
from bingo_exact.reading.expressions.evaluation import Evaluation, UndefinedError
from bingo_exact.reading.expressions.parser import parse

AT = {"t": 30, "n": 3, "k": 2}
CORNERS = Fraction(comb(30, 4), comb(75, 4))


def values(text):
    return [Evaluation(reading).at(AT) for reading in parse(text)]


@pytest.mark.parametrize(
    "text",
    [
        "C(t,4)/C(75,4)",
        "binomial(t, 4) / binomial(75, 4)",
        "math.comb(t, 4) / math.comb(75, 4)",
        "COMBIN(t;4)/COMBIN(75;4)",
        "Binomial[t, 4]/Binomial[75, 4]",
        "(t choose 4) ÷ (75 choose 4)",
        "(t über 4) / (75 über 4)",
        "((t - 0) choose (2 + 2)) / (75 über (4))",
        "(tC4)/(75C4)",
        "t(t−1)(t−2)(t−3)/(75·74·73·72)",
        "t!/(4!(t-4)!)/1,215,450",
        "P(t,4)/P(75,4)",
        "Product((t-i)/(75-i), (i, 0, 3))",
        "prod((t-i)/(75-i) for i in range(4))",
        r"\frac{\binom{t}{4}}{\dbinom{75}{4}}",
        r"{{t \choose 4} \over {75 \choose 4}}",
        r"\frac{{}_{t}C_{4}}{{}_{75}C_{4}}",
        r"\frac{C_t^4}{1{,}215{,}450}",
        r"\prod_{i=0}^{3} \left(\frac{t-i}{75-i}\right)",
        r"\sum_{i=4}^t \binom{i-1}3 \cdot \binom{75}{4}^{-1}",
        r"\begin{cases} 0 & t < 4 \\ \binom{t}{4}/\binom{75}{4} & \text{otherwise} \end{cases}",
    ],
)
def test_every_notation_gives_the_same_number(text):
    assert values(text) == [CORNERS]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("-n^k", [-9]),
        ("k^n^k", [512]),
        ("k^-n", [Fraction(1, 8)]),
        ("n² + k³", [17]),
        ("2n!", [2 * factorial(3)]),
        ("t - n - k", [25]),
        ("t/n/k", [5]),
        ("t/nk", [5, 20]),  # people mean either
        (r"\frac12 + 25% + .25 + 1e2", [101]),
        ("C(k, n) + C(n, -1) + P(t, k)", [perm(30, 2)]),
        ("sum(i, i = n..k)", [0]),
        ("⌊t/4⌋ + ceil(t/4) + min(n, k) + max(n, k) + abs(k - n) + sqrt(9/4)", [Fraction(45, 2)]),
        ("[t < 30]/0 + [k <= n <= t]", [1]),
    ],
)
def test_signs_bind_as_in_print(text, expected):
    assert values(text) == expected


@pytest.mark.parametrize(
    ("text", "words"),
    [("0/(t-30)", "0/0"), ("1/(t-30)", "division by 0"), ("(k-n)!", "negative"), ("C(n/k, 1)", "not whole")],
)
def test_what_has_no_value_says_why(text, words):
    [fault] = values(text)
    assert isinstance(fault, UndefinedError) and words in str(fault)


@pytest.mark.parametrize(
    "text",
    [
        "9^9^9^9",
        "(10^9)!",
        "C(10^9, 10^8)",
        "1e999^999",
        "(1 - 1/(1/2)^(10^12))^2",
        "Sum(i, (i, 1, 10^12))",
        "Product(10^999, (i, 1, 999))",
        "(" * 100 + "1" + ")" * 100,
        "-" * 100 + "1",
        "1+" * 3000 + "1",
    ],
    ids=lambda text: text[:20],
)
def test_what_would_take_too_long_is_refused(text):
    with pytest.raises(LimitError):
        values(text)


def test_the_work_is_counted_over_all_of_a_formulas_points():
    evaluation = Evaluation(parse("Sum(Sum(i j, (i, 1, 10)), (j, 1, t))")[0], work=5000)
    assert evaluation.at({"t": 30}) == 55 * 465
    with pytest.raises(LimitError, match="too long"):
        [evaluation.at({"t": t}) for t in range(31, 40)]


@pytest.mark.parametrize(
    "text", ["__import__('os').getcwd()", "t.real", "lambda: 1", r"\input{x}", "exp(t)", "1 2", ""]
)
def test_code_and_nonsense_are_not_read(text):
    with pytest.raises(BingoError, match="cannot read the formula"):
        parse(text)


T, N = sympy.symbols("t n")
SMALL = st.sampled_from([T, N, *map(sympy.Integer, (1, 2, 7))])
EXPRESSIONS = st.recursive(
    SMALL | st.builds(sympy.binomial, st.just(T), SMALL) | st.just(sympy.factorial(N)),
    lambda inner: (
        st.builds(lambda a, b: a + b, inner, inner)
        | st.builds(lambda a, b: a - b, inner, inner)
        | st.builds(lambda a, b: a * b, inner, inner)
        | st.builds(lambda a, b: a / (b**2 + 1), inner, inner)
        | st.builds(lambda a: a**N, inner)
    ),
    max_leaves=7,
)


@given(EXPRESSIONS)
def test_what_sympy_prints_has_the_value_that_sympy_gives_it(expression):
    expected = Fraction(*map(int, sympy.fraction(expression.subs({T: AT["t"], N: AT["n"]}))))
    for text in (str(expression), sympy.latex(expression), str(parse(str(expression))[0])):
        assert values(text) == [expected], text


PIECES = [
    *"0 1 9 75 1e99 .5 t n C P ( ) [ ] { } , + - * / ^ ! % _ = < & ² √ Σ ⌊ ⌋ .. @".split(),  # noqa: SIM905
    *r"C( sum( Piecewise( min( range( for in choose \frac \binom \sum \over \\ \begin{cases} \end{cases}".split(),  # noqa: SIM905
]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join) | st.text(max_size=20))
def test_any_text_has_a_value_or_a_plain_refusal(text):
    with suppress(BingoError):
        for reading in parse(text):
            value = Evaluation(reading, work=20_000).at(dict.fromkeys(reading.letters, 3))
            assert isinstance(value, int | Fraction | UndefinedError)
