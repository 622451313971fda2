"""A passage's sentences, with their formulas and the numbers that may be figures."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from ..figures import BOUNDS, RANGE, is_range, looks_like_figure
from .formulas import FoundFormula, formulas_in, masked
from .numbers import Kind, Number, numbers_in

_REACH = 250  # characters before some odds, within which a word may make them a payout
_LEAST_WHOLE_FIGURE = 3  # no game ends sooner
# A question runs on into its answer, and a long line that breaks off in mid-sentence into the next line.
_SENTENCE_END = re.compile(
    r"""(?<!\bapprox\.)(?<!\bca\.)(?<!\be\.g\.)(?<!\bi\.e\.)(?<=[.!])["'”’)]*\s+(?=[^a-z\s]) | (?<=[。！])
    | \s*\n\s*\n\s* | (?:(?<![^\n]{50})|(?<![^\W\d]|,))\n(?![a-z]) | (?<![^\n]{50})(?<![^\W\d]|,)\n
    | \n(?=[^a-zA-Z\n]+(?:\n|$))""",
    re.X,
)
CLAUSE_END = re.compile(r"[;,] (?:and |but )?|、| (?:and|while|whereas|but|und|et|y|e|och|ja) ")
_PAYS = re.compile(r"\b(?:pays?|paid|paying|pay ?outs?|pay ?offs?|prizes?|returns?)\b", re.I)
_IS_CHANCE = re.compile(r"\b(?:chances?|probabilit|odds (?!of ?$)|true\b|fair\b)", re.I)
_SECTION_NUMBER = re.compile(r"[1-9]\d?(?:\.\d\d?)+ [^\W\da-z]")
_BOUND = re.compile(
    rf"(?:\b(?<!game is )(?<!games are )(?:{'|'.join(each for each in BOUNDS if each[0].isalpha())})(?: an?)? "
    r"|(?:(?<=[^\d\s] )|(?<=\())(?:[<>]=?|[≤≥]) ?)$",
    re.I,
)
_LONGEST_BOUND = 20  # characters
_NARROWEST_BAND = 9  # balls
_RANGE = re.compile(rf"(?<![\w.,-])(?<!from ){RANGE}(?![\w%]|[.,-]\d)", re.I)
# A whole number in a formula is no figure.
_BEFORE_OPERAND = re.compile(
    r"(?:[A-Za-z][(\[{]|[\d)}A-Za-z][,–/*^_+×{]|[\d)]-|\b[A-Za-z]-|[*/+×] |\b[A-Za-z] ?[≥≤<>] ?)$"
)
_AFTER_OPERAND = re.compile(r"[–^/*×+!}][\w(\[{]|-\d|,[A-Za-z]|[,;] [A-Za-z][-)]| [*/×+] |[A-Z]\(")
_ITEM = re.compile(r"\s*\d\d?\.")  # of a numbered list
_SURELY_CODE = re.compile(
    r"""^[ \t]*(?:(?:import|def|const|let|var|elif)\ \w|from\ \S+\ import|(?:for|while|if)\ ?\(|(?:for|if|while)\ .*:$
    | [\w.$\[\]]+\ ?(?:<-|[+*/-]=|=\ ?[\w.]{2,}\() | [a-z_.]{3,}\(.*\);?$ | (?:.*\{ | (?:.*[;\ ])?\})[ \t]*$)""",
    re.M | re.X,
)
_COMMAND = re.compile(r"^[ \t]*(?:\$ [a-z.]|>>> )", re.M)
_CODE_BESIDE_CODE = re.compile(r"^[ \t]*(?:[\w.\[\],]+(?: = |[(\[])|return\b)", re.M)
_UP_TO_COMMENT = re.compile(r"(?:(?!#|//).)*")


Span = tuple[int, int]


class Sentence(NamedTuple):
    start: int
    end: int
    numbers: list[Number]  # placed in the passage
    figures: list[Number]  # those of them that may be figures
    claimed: dict[Number, Span]  # each number with its bound or its range; a range's lower end has none
    formulas: list[FoundFormula]


def _code(text: str) -> set[int]:
    """The places in a passage that hold a program's code. Its comments and its output are text."""
    starts = [line.start() for line in _SURELY_CODE.finditer(text)]
    starts += [line.start() for line in _CODE_BESIDE_CODE.finditer(text)] if starts else []
    starts += [line.start() for line in _COMMAND.finditer(text)]
    return {at for start in starts if (code := _UP_TO_COMMENT.match(text, start)) for at in range(*code.span())}


def _is_payout(text: str, number: Number) -> bool:
    """Whether odds are what a bet pays, as in `pays 120 to 1` or `a 120 to 1 payout`, and so are no chance."""
    if not re.search(r"(?:to|for|:|-) ?-?(?:1|one)$", text[number.start : number.end], re.I):
        return False
    before = CLAUSE_END.split(text[max(number.start - _REACH, 0) : number.start])[-1]
    *ahead, since = _PAYS.split(before)
    return (bool(ahead) and not _IS_CHANCE.search(since)) or bool(_PAYS.match(text, number.end + 1))


def _is_band(ends: re.Match[str]) -> bool:
    """Whether a range is all the balls or a column's, such as 1-75 or 16-30."""
    if not (ends["low"] + ends["high"]).isdecimal():
        return False
    before, width = int(ends["low"]) - 1, int(ends["high"]) - int(ends["low"]) + 1
    return width >= _NARROWEST_BAND and before % width == 0


def _as_printed(sentence: str, numbers: list[Number]) -> Iterator[tuple[Number, Span]]:
    """`over 1%` and `35-45` are other claims than `1%` and `45`."""
    ranges = [each for each in _RANGE.finditer(sentence) if is_range(each[0]) and not _is_band(each)]
    lows, highs = {each.start("low") for each in ranges}, {each.end("high"): each.span() for each in ranges}
    for number in (each for each in numbers if each.start not in lows):
        bound = _BOUND.search(sentence, max(number.start - _LONGEST_BOUND, 0), number.start)
        start = bound.start() if bound and looks_like_figure(sentence[bound.start() : number.end]) else number.start
        yield number, highs.get(number.end, (start, number.end))


def _may_be_figure(sentence: str, number: Number, claimed: Span) -> bool:
    if number.kind is Kind.WHOLE:
        start = claimed[0] if is_range(sentence[slice(*claimed)]) else number.start
        is_operand = _BEFORE_OPERAND.search(sentence[max(start - 6, 0) : start]) or _AFTER_OPERAND.match(
            sentence, number.end
        )
        return (number.whole or 0) >= _LEAST_WHOLE_FIGURE and not is_operand and not _ITEM.fullmatch(sentence)
    is_section_number = number.start == 0 and _SECTION_NUMBER.match(sentence)
    return number.kind in (Kind.CHANCE, Kind.DECIMAL) and not is_section_number and not _is_payout(sentence, number)


def _sentence(text: str, start: int, end: int, code: set[int], formulas: list[FoundFormula]) -> Sentence:
    words = text[start:end].replace("\n", " ")
    placed = {each: each._replace(start=start + each.start, end=start + each.end) for each in numbers_in(words)}
    spans = dict(_as_printed(words, list(placed)))
    figures = [placed[each] for each, span in spans.items() if _may_be_figure(words, each, span)]
    claimed = {placed[each]: (start + first, start + last) for each, (first, last) in spans.items()}
    own_formulas = formulas[bisect_left(formulas, (start,)) : bisect_left(formulas, (end,))]
    figures = [each for each in figures if each.start not in code]
    return Sentence(start, end, list(placed.values()), figures, claimed, own_formulas)


def sentences(text: str) -> list[Sentence]:
    """
    >>> text = "It takes approx. 41.4 calls. Why? 75 balls.\\np <- 0.5"
    >>> [[text[each.start : each.end] for each in sentence.figures] for sentence in sentences(text)]
    [['approx. 41.4'], ['75'], []]
    """
    code = _code(text)
    formulas = [each for each in formulas_in(text) if each.start not in code]
    text = masked(text, formulas)
    edges = [0, *(edge for gap in _SENTENCE_END.finditer(text) for edge in gap.span()), len(text)]
    return [_sentence(text, start, end, code, formulas) for start, end in zip(edges[::2], edges[1::2])]
