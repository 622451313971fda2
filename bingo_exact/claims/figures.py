"""A figure as it is printed: its form, its digits and its precision. The text is matched, never evaluated."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from ..arithmetic.interval import SMALLEST, context
from ..errors import BingoError, LimitError, quoted
from ..reading.formats.formulas import BRACKETED_FORMULA
from ..reading.rows import Stored, Unread, tidy, without_footnote_marks
from .wording.numerals import SPELT, spelt_value

MAX_LENGTH = 2000
_ALL_DIGITS = context(MAX_LENGTH)
BLANKS = frozenset(("", "-", "--", "---", "–", "—", "−", "n/a", "na", "n.a.", ".", "...", "…", "null", "none"))

_RELATIONS = {
    **dict.fromkeys(("about", "approximately", "approx.", "approx", "around", "roughly", "nearly", "almost"), "~"),
    **dict.fromkeys(("ca.", "c.", "circa", "~", "≈", "∼", "≃"), "~"),
    **dict.fromkeys((">=", "≥", "at least", "no less than", "not less than", "no fewer than"), ">="),
    **dict.fromkeys(("<=", "≤", "at most", "no more than", "not more than"), "<="),
    **dict.fromkeys((">", "over", "above", "more than", "greater than"), ">"),
    **dict.fromkeys(("<", "under", "below", "less than", "fewer than"), "<"),
}
_SCALES = {
    "thousand": 3, "million": 6, "billion": 9, "trillion": 12, "quadrillion": 15, "quintillion": 18, "sextillion": 21,
    "septillion": 24,
}  # fmt: skip
_SHORT_SCALES = {"k": 3, "m": 6, "bn": 9}
HEDGES = "|".join(re.escape(word) for word in sorted(_RELATIONS, key=len, reverse=True) if _RELATIONS[word] == "~")
BOUNDS = [word for word in _RELATIONS if _RELATIONS[word] != "~"]
SCALES = "|".join(_SCALES)
PERCENT = r"per ?cent(?:o\b)?|pro[zcs]ent[^\W\d]*|por cien?to|por cento|pour cent"
# The parts of "one game in nine", "1 volta su 401" and "une chance sur 20".
ONE = "once|une|una|uma|eens"
TIMES = "(?:time|game|round|night|session|chance)s?|fois|volt[ae]|ve(?:z|zes|ces)|keer|mal"
FOREIGN_IN = "zu|sur|su|op|em|på|entre|de cada|a cada"  # in languages that write a decimal comma
SHARES = {
    **dict.fromkeys(("half the time", "half", "evens", "even odds"), "1 in 2"),
    "two thirds": "2 in 3",
    "three quarters": "3 in 4",
    **{f"{one} {part}": f"1 in {n}" for one in ("a", "one") for part, n in (("third", 3), ("quarter", 4))},
}
_PLAIN = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺−–’％⁄", "0123456789-+--'%/")
_DIGITS = r"(?a:\d{1,3}(?:[ ']\d{3})+(?:[.,]\d+)?|\d+(?:[.,]\d+)*|[.,]\d+)"
# Copying flattens 10⁻⁶ to 10-6, which is still plain. 106 for 10⁶ is not.
_POWER = r"(?:e| ?[×x*·⋅] ?10 ?(?:(?:\^|\*\*) ?[({]?|(?=-)))([+-]?\d{1,15})[)}]?"
_NUMBER = rf"({_DIGITS})(?:{_POWER})?(?: ?({SCALES}|{'|'.join(_SHORT_SCALES)}))?"
_STATED = (
    rf"({'|'.join(map(re.escape, _RELATIONS))})?(?: an?)?(?: ?call)? ?([+-]?){_NUMBER}"
    rf"(?:[ -]?(%|{PERCENT})| ?(?:(?:{TIMES}) )?-?(in|en|{FOREIGN_IN}|:|to|/|of|out of)-?(?: ?:)?"
    rf" ?(about |~|≈ ?)?{_NUMBER}(?: (?:against|(in favou?r)))?)?"
)
_FIGURE = re.compile(_STATED + r"(?: (?:calls|balls|draws|winners))?(?: ?(?:\*+|†|‡|\[\w{1,3}\]))*")
# `3 to 7` alone is odds, so a range with `to` needs its unit.
_END, _CALLS = r"\d{1,9}(?:[.,]\d\d?)?", " (?:calls|balls|draws|numbers)"
RANGE = (
    rf"(?P<between>between )?(?P<low>{_END})%?(?(between) and |(?:[-–]| to (?={_END}(?: ?%|{_CALLS}))))"
    rf"(?P<high>{_END}(?: ?%)?)(?:{_CALLS})?"
)
_MARK_OF_WORD = {**dict.fromkeys(("in", "to", "of", "out of"), "."), **dict.fromkeys(FOREIGN_IN.split("|"), ",")}
_VALID = {
    ".": re.compile(r"(\d*|[1-9]\d{0,2}(,\d{3})+|[1-9]\d?(,\d\d)+,\d{3}|\d{1,3}([ ']\d{3})+)(\.\d+)?"),
    ",": re.compile(r"(\d*|[1-9]\d{0,2}(\.\d{3})+|\d{1,3}([ ']\d{3})+)(,\d+)?"),
}
_BARE = {mark: str.maketrans(mark, ".", " '" + other) for mark, other in (".,", ",.")}
# Other ways to write a figure, each with the way that `_FIGURE` knows.
_RESPELT = {
    r"\\frac\{(\d+)\}\{(\d+)\}": r"\1/\2",
    r"\\(?:times|cdot)": "×",
    r"\\(?=%)|(?<=\d)\$|\$(?=[\d.]+\$)": "",
    rf"\b(?:{ONE})\b": "1",
    rf"(?<=\d) (?:(?:in )?every|(?:{TIMES}) out of(?= 1?\d?\d$)) ": " in ",
    r"^(\d+)(?: or so|-odd)$": r"about \1",
    r"(?<=\d), (?=\d{3}(?!\d))": ",",
    r"^(.*\S) (?:for (?:1|one))$": r"1 in \1",
    r"(?: to one|(?<=\d{3})-1|(?<=\.\d)-1|(?<=\.\d\d)-1)$": " to 1",
}
_JAPANESE = re.compile(r"(?:(\d+)万)?(?:(\d)千)?([\d,]*)分の(\d+)")  # 21万分の1 is 1 in 210,000
_UNUSUAL = re.compile(r"[\\$分]|, |[a-z]{3}|-1$")
_FLIPPED = str.maketrans("<>", "><")


class Figure(NamedTuple):
    """`number` in a `form`: plain, percent, `other` in number, number of `other`, or a fraction.

    Odds against are number to `other`, with the form `to`, or else `other` to number, with the form `for`.
    """

    form: str
    number: Decimal
    other: Decimal
    unit: Decimal  # of the last digit that counts
    relation: str  # "", or how the true number compares with `number`
    mark: str  # the decimal mark that it was read with
    is_hedged: bool = False  # it has a word such as "about"
    low: Decimal | None = None  # the lower end of a range, whose upper end is the bound `number`

    @property
    def digits(self) -> int:
        """How many significant digits it shows."""
        if self.form == "fraction":
            return self.number.adjusted() + self.other.adjusted() + 2
        return self.number.adjusted() - self.unit.adjusted() + 1 if self.number else 0

    @property
    def is_distinctive(self) -> bool:
        """Whether its being right says anything of its question. A 0.000 or a 1.000 suits too many questions."""
        digits = "".join(map(str, (self.other if self.form == "fraction" else self.number).as_tuple().digits))
        return len(digits) > 1 and digits.rstrip("0") not in ("", "1") and not self.relation

    def rounded(self) -> "Figure":
        """The figure as prose may mean it, where the zeros of `1 in 200,000` only hold places."""
        if self.unit < 1 or not self.number or self.form not in ("in", "to"):
            return self
        return self._replace(unit=Decimal((0, (1,), int(self.number.normalize(_ALL_DIGITS).as_tuple().exponent))))


class ClaimedFigure(NamedTuple):
    """A figure before its decimal mark is settled."""

    readings: tuple[Figure, ...]  # one, or one for each mark
    shows_mark: bool  # whether it could only be written with this decimal mark
    style: str  # the sign or word between its numbers
    usual_mark: str  # of the language that it is worded in, if any


def as_printed(value: object) -> str:
    """A figure that was given as a number or as text."""
    if isinstance(value, float | int | Decimal) and not isinstance(value, bool):
        return Stored(Decimal(value) if isinstance(value, int) else value)
    return tidy(str(value))


def read_figure(text: str, form: str = "plain") -> ClaimedFigure:
    """The possible readings of a figure. A bare number takes the `form` that its column's header gives.

    >>> [str(figure.number) for figure in read_figure("1:3.427").readings]
    ['3.427', '3427']
    """
    if isinstance(text, Unread):
        raise BingoError(text)
    return _as_range(text, form) or _read(text, isinstance(text, Stored), form)


def _in_digits(words: str) -> str:
    """
    >>> [_in_digits(words) for words in ("about a third", "one game in a million", "1 in 2 million", "21万分の1")]
    ['about 1 in 3', '1 game in 1 million', '1 in 2 million', '1 in 210000']
    """
    if japanese := _JAPANESE.fullmatch(words):
        myriads, thousands, units, times = (int(part.replace(",", "") or 0) for part in japanese.groups(""))
        return f"{times} in {10_000 * myriads + 1000 * thousands + units}"
    words = re.sub(rf"(?:{'|'.join(SHARES)})$", lambda share: SHARES[share[0]], words)
    words = re.sub(rf"\b(?:a|one)(?= (?:{SCALES})$)", "1", words)
    return re.sub(SPELT, lambda number: str(spelt_value(number[0])), words)


def _plain(text: str) -> str:
    words = without_footnote_marks(text).lower()
    if not words.isascii():
        words = re.sub("10(?=[⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺])", "10^", words).translate(_PLAIN)
    if _UNUSUAL.search(words):
        words = _in_digits(words)
        for written, usual in _RESPELT.items():
            words = re.sub(written, usual, words)
    return words


def looks_like_figure(cell: str) -> bool:
    """A lone word such as `First` or `Half` is likelier a label."""
    has_number = any(map(str.isdigit, cell)) or " in " in cell
    return len(cell) <= MAX_LENGTH and has_number and bool(_FIGURE.fullmatch(_plain(cell)))


def _as_range(text: str, bare: str) -> ClaimedFigure | None:
    """
    >>> [str(end) for figure in _as_range("2-3%", "plain").readings for end in (figure.low, figure.number)]
    ['2', '3']
    """
    if not (ends := re.fullmatch(RANGE, text, re.I)):
        return None
    low, claimed = Decimal(ends["low"].replace(",", ".")), _read(ends["high"], False, bare)
    high = claimed.readings[0]
    return claimed._replace(readings=(high._replace(relation="<=", low=low),)) if low < high.number else None


def is_range(text: str) -> bool:
    return _as_range(text, "plain") is not None


@lru_cache(maxsize=4096)
def _read(text: str, stored: bool, bare: str) -> ClaimedFigure:
    if not (match := len(text) <= MAX_LENGTH and _FIGURE.fullmatch(_plain(text))):
        if re.fullmatch(BRACKETED_FORMULA, text):
            raise BingoError(f"{quoted(text[1:-1])} is arithmetic, which is worked out once its question is confirmed")
        raise BingoError(f"cannot read the figure {quoted(text)}")
    prefix, sign, left, left_power, left_scale, percent, joint, hedge = match.groups()[:8]
    right, right_power, right_scale, in_favour = match.groups()[8:]
    if in_favour and joint not in ("to", ":"):
        raise BingoError(f"cannot read the figure {quoted(text)}: only odds such as 3 to 1 are in favour")
    if percent and bare in ("to", "for"):
        raise BingoError(f"{quoted(text)} is a percentage, but its label speaks of odds")
    bare = "for" if in_favour else bare
    relation, readings = _RELATIONS.get(prefix, "~" if hedge else ""), []
    for mark in "." if stored or (left.startswith("0.") and not right) else ".,":
        if _VALID[mark].fullmatch(left) and (not right or _VALID[mark].fullmatch(right)):
            first = _number(sign + left, left_power, left_scale, mark)
            second = _number(right, right_power, right_scale, mark) if right else None
            readings.append(_figure("percent" if percent else bare, joint, first, second, relation, mark))
    if not readings or (
        joint and (sign or not readings[0].other or (readings[0].form in ("in", "for") and not readings[0].number))
    ):
        raise BingoError(f"cannot read the figure {quoted(text)}: its separators or numbers make no sense")
    alike = len(readings) == 2 and readings[0][:4] == readings[1][:4]
    is_english = left_scale or right_scale or (prefix or "")[:3].isalpha()
    usual_mark = _MARK_OF_WORD.get(joint, "." if is_english else "")
    return ClaimedFigure(
        tuple(readings[: 2 - alike]), len(readings) == 1 and not stored, joint or percent or "", usual_mark
    )


def _number(digits: str, power: str | None, scale: str | None, mark: str) -> Decimal:
    if abs(int(power or 0)) > -SMALLEST.adjusted():
        raise LimitError(f"this Python cannot hold a figure with the exponent {power}")
    return Decimal(f"{digits.translate(_BARE[mark])}e{int(power or 0) + (_SCALES | _SHORT_SCALES).get(scale or '', 0)}")


def _figure(form: str, joint: str | None, first: Decimal, second: Decimal | None, relation: str, mark: str) -> Figure:
    number, other = first, Decimal(1)
    if second is not None:
        if joint == "to" or (joint == ":" and (second == 1 != first or form in ("to", "for"))):
            against, favour = (second, first) if form == "for" else (first, second)
            form, number, other = ("for", favour, against) if against == 1 != favour else ("to", against, favour)
        elif (first != 1 and joint in ("/", "of", "out of")) or (joint == "of" and form != "in"):
            form, other = "fraction" if joint == "/" else "of", second
        else:
            form, number, other = "in", second, first
    _, digits, power = number.as_tuple()
    assert isinstance(power, int)
    if relation == "~" and power >= 0 and number:  # the zeros of "about 5,000" only hold places
        power += len(digits) - len("".join(map(str, digits)).rstrip("0"))
        power = min(power, 1) if form == "percent" else power
    if form == "in":  # less than 1 in 100 is 1 in more than 100
        relation = relation.translate(_FLIPPED)
    return Figure(form, number, other, Decimal((0, (1,), power)), relation.strip("~"), mark, relation == "~")
