"""`odds`: when the first win comes."""

import math
import numbers
from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, partial
from typing import Any, Unpack, overload

import numpy as np

from ...arithmetic.arrays import Array
from ...arithmetic.law import Law
from ...arithmetic.value import Value
from ...errors import BingoError, ignored, option, quoted
from ...exact.plan import all_calls
from ...exact.quantities import first_call_reaching
from ...model.hall import Hall
from ...model.quantity import as_percentage
from ...model.question import Question, ordinal
from ...output.blocks import Block, Hint, whole_cell
from ...output.charts import Chart, Series
from ...output.numbers import Detail
from ...reading.halls import read_call, read_hall
from ...reading.keywords import takes_keywords
from ...reading.questions import ask, check_given_none, quantity_of, question_words, read_question
from ...reading.words import Count, HallAndDigits, Level, MyCards
from ...typed import read_level, whole
from ..as_printed import UNSORTED, warn_if_unsorted
from .base import Answer, Result
from .catches import catch_chart, catch_table, draw_questions

_SUMMARY = ("mean", "sd", "median")
_HIGHEST_MOMENT = 100
_LANDMARKS = [Fraction(percentage, 100) for percentage in (1, 10, 25, 50, 75, 90, 99)]


def _each(function: Callable[[Any], Any], given: Any, kind: type = float) -> Any:
    """The function's value for one argument, a list for a sequence, and an array of this kind for an array."""
    if hasattr(given, "__array__") and np.ndim(given):  # NumPy's, or a column of pandas
        return np.array(_each(function, np.asarray(given).tolist()), kind)
    given = given.item() if hasattr(given, "item") else given
    several = isinstance(given, Iterable) and not isinstance(given, str)
    return [_each(function, item) for item in given] if several else function(given)


class Odds(Result):
    """When the first win comes: the law of T, the number of calls that the game takes.

    `cdf`, `pmf`, `sf`, `quantile` and `moment` take one argument, a sequence or an array, as in `scipy.stats`.

    >>> length = odds(pattern="corners")
    >>> length.quantile([0.5, 0.9]), length.var.exact, length.sf(75)
    ([64, 74], Fraction(10792, 75), 0)
    """

    _headline: Sequence[str] = _SUMMARY

    @cached_property
    def _length(self) -> Law:
        return self._plan.length(self._hall)

    @property
    def mean(self) -> Value:
        """The mean number of calls."""
        return self._shown(Question(self._hall, "mean"))

    @property
    def sd(self) -> Value:
        """The standard deviation of the number of calls."""
        return self._shown(Question(self._hall, "sd"))

    @property
    def var(self) -> Value:
        """The variance of the number of calls."""
        return self._shown(Question(self._hall, "variance"))

    @property
    def median(self) -> int:
        """The first call by which a win has come in at least half of all games."""
        return int(self._shown(Question(self._hall, "median")))

    def by(self, call: int) -> Value:
        """The chance of a win within this many calls."""
        return self._for_python(self._length.cdf(read_call(call, self._hall.game, least=0)))

    def on(self, call: int) -> Value:
        """The chance that the first win comes on this call."""
        return self._for_python(self._length.pmf(read_call(call, self._hall.game, self._hall.earliest_call)))

    def hazard(self, call: int) -> Value:
        """The chance of a win on this call, given that nobody won before it."""
        return self._shown(ask(self._hall, "hazard", call))

    def between(self, from_call: int, by: int) -> Value:
        """The chance that the game ends on a call from the one to the other, both included."""
        return self._shown(ask(self._hall, "between", by, from_call=from_call))

    def _chance(self, statistic: Callable[[Law, int], Value], x: Any) -> Value:
        """A statistic at the last whole call up to any real number."""
        if not isinstance(x, numbers.Real | Decimal) or x != x:
            raise BingoError(f"a call must be a number, not {quoted(x)}")
        law = self._length
        point: Any = x
        return self._for_python(statistic(law, math.floor(min(max(point, -1), law.last + 1))))

    @overload
    def cdf(self, x: float) -> Value: ...
    @overload
    def cdf(self, x: Array) -> Array: ...
    @overload
    def cdf(self, x: Iterable[float]) -> list[Value]: ...
    def cdf(self, x: Any) -> Any:
        """P(T ≤ x), for any real x."""
        return _each(partial(self._chance, Law.cdf), x)

    @overload
    def sf(self, x: float) -> Value: ...
    @overload
    def sf(self, x: Array) -> Array: ...
    @overload
    def sf(self, x: Iterable[float]) -> list[Value]: ...
    def sf(self, x: Any) -> Any:
        """P(T > x), with all its digits however small it is."""
        return _each(partial(self._chance, Law.sf), x)

    @overload
    def pmf(self, x: float) -> Value: ...
    @overload
    def pmf(self, x: Array) -> Array: ...
    @overload
    def pmf(self, x: Iterable[float]) -> list[Value]: ...
    def pmf(self, x: Any) -> Any:
        """P(T = x)."""
        return _each(lambda at: self._chance(lambda law, t: law.pmf(t if t == at else -1), at), x)

    @overload
    def quantile(self, level: float | Fraction) -> int: ...
    @overload
    def quantile(self, level: Array) -> Array: ...
    @overload
    def quantile(self, level: Iterable[float | Fraction]) -> list[int]: ...
    def quantile(self, level: Any) -> Any:
        """The first call with `cdf` ≥ the level."""
        return _each(
            lambda each: int(self._shown(Question(self._hall, "quantile", level=read_level(each)))), level, int
        )

    @overload
    def moment(self, order: int) -> Value: ...
    @overload
    def moment(self, order: Array) -> Array: ...
    @overload
    def moment(self, order: Iterable[int]) -> list[Value]: ...
    def moment(self, order: Any) -> Any:
        """The mean of T^order."""
        Question(self._hall, "mean").check_within_draw()
        return _each(
            lambda each: self._for_python(self._length.moment(whole(each, "order", 0, _HIGHEST_MOMENT))),
            order,
        )

    def to_scipy(self) -> Any:
        """The law as a frozen distribution of `scipy.stats`, in floats."""
        Question(self._hall, "mean").check_within_draw()
        try:
            from .as_scipy import frozen
        except ImportError:
            raise BingoError("to_scipy needs scipy; install it with: pip install scipy") from None
        warn_if_unsorted(self._hall)
        return frozen(self._length)

    def _first_call_reaching(self, hall: Hall, level: Fraction) -> int:
        """Among printed tickets, if those lead."""
        if self._printed and (sample := self._printed.estimate(Question(hall, "quantile", level=level))):
            return int(sample.value)
        return first_call_reaching(hall, self._plan.length(hall), level)

    @property
    def _calls(self) -> range:
        return all_calls(self._hall)

    def _questions(self) -> Sequence[Question]:
        summary = [Question(self._hall, quantity) for quantity in _SUMMARY]
        return summary + self._every_call("by") + self._every_call("on")

    def _every_call(self, quantity: str) -> list[Question]:
        return [Question(self._hall, quantity, call) for call in self._calls]

    @property
    def _win(self) -> str:
        return "First win" if self._hall.place == 1 else f"{ordinal(self._hall.place)} win"

    def _tables_of_every_call(self) -> list[Block]:
        rows = {word: [(whole_cell(each.call or 0), each) for each in self._every_call(word)] for word in ("by", "on")}
        return [self._table(f"{self._win} {word} call", own) for word, own in rows.items()]

    def _closing(self) -> list[Block]:
        return self._notes() + [Hint(f"{option('all')} lists every call.")] * (self._everything is False)

    def _blocks(self) -> list[Block]:
        hall = self._hall
        summary = self._table("", [(q.sentence, q) for q in (Question(hall, quantity) for quantity in _SUMMARY)])
        if self._everything:
            return [summary, *self._tables_of_every_call(), *self._closing()]
        # Where several landmarks fall on one call, the greatest names it.
        landmarks = {self._first_call_reaching(hall, level): level for level in _LANDMARKS}
        labelled = [
            (f"{as_percentage(level)} of games end by call {call}", Question(hall, "by", call))
            for call, level in landmarks.items()
        ]
        corner = "Chance of a win by then" if hall.place == 1 else f"{self._win} by then"
        return [summary, self._table(corner, labelled), *self._closing()]

    def _charts(self) -> list[Chart]:
        end = max(self._first_call_reaching(hall, Fraction(9999, 10000)) for hall in self._halls)
        calls = range(self._hall.next_call, min(end + 1, self._calls.stop))
        return [self._chart(self._title, "by", calls), self._chart("", "on", calls)]

    @property
    def _halls(self) -> list[Hall]:
        return [self._hall, *filter(None, [self._rival])]

    def _chart(self, title: str, quantity: str, calls: range) -> Chart:
        series = []
        if self._printed:
            from ..played import sampled_series

            samples = [self._printed.played.estimate(Question(self._hall, quantity, call)) for call in calls]
            series.append(sampled_series("printed tickets, sampled, 95%", calls, samples)._replace(group=1))
        for hall in self._halls:
            chances = [float(self._value(Question(hall, quantity, call))) for call in calls]
            if hall.model == "dealt":
                series.append(Series(UNSORTED.lower() if self._printed else hall.dealing, calls, chances))
            else:
                series.append(Series("shortcut 1-(1-p)^n", calls, chances, "dashed", 1))
        return Chart(title, "Call", f"Chance of the {self._win.lower()} {quantity} this call", series)


class DrawOdds(Odds):
    """Keno stops after its draw. So it has catches and a chance of a win within the draw, but no length."""

    _headline = ()

    def _questions(self) -> Sequence[Question]:
        every_call = self._every_call("by") + self._every_call("on") if self._everything else []
        return list(dict.fromkeys([*draw_questions(self._hall), *every_call]))

    def _blocks(self) -> list[Block]:
        hall, (*catches, within) = self._hall, draw_questions(self._hall)
        tickets = f" on {hall.place:,} or more tickets" if hall.place > 1 else " on some ticket" * (hall.cards > 1)
        return [
            *([catch_table(hall, self._detail)] if catches else []),
            self._table("", [(f"{hall.pattern.spoken.capitalize()}{tickets} within the draw", within)]),
            *(self._tables_of_every_call() if self._everything else []),
            *self._closing(),
        ]

    def _charts(self) -> list[Chart]:
        *catches, _ = draw_questions(self._hall)
        return [catch_chart(self._hall) if catches else self._chart(self._title, "by", self._calls)]


def odds_of(hall: Hall, detail: Detail, everything: bool | None = None) -> Odds:
    return (DrawOdds if hall.stops_early else Odds)(hall, detail, everything)


def odds_report(fields: Mapping[str, Any], detail: Detail, everything: bool | None = None) -> Odds | Answer:
    if quantity_of(fields):
        if everything:
            ignored("all", "for a single figure")
        return Answer(question := read_question(fields), detail, partial(odds_of, question.hall, detail))
    check_given_none(fields)
    return odds_of(read_hall(fields), detail, everything)


@overload
def odds(*, my_cards: MyCards = ..., **words: Unpack[HallAndDigits]) -> Odds: ...
@overload
def odds(*, by: int, from_call: Count = ..., my_cards: MyCards = ..., **words: Unpack[HallAndDigits]) -> Value: ...
@overload
def odds(*, on: int, given_none: bool = ..., my_cards: MyCards = ..., **words: Unpack[HallAndDigits]) -> Value: ...
@overload
def odds(*, level: float | Fraction | str, my_cards: MyCards = ..., **words: Unpack[HallAndDigits]) -> Value: ...
@takes_keywords
def odds(
    *,
    my_cards: MyCards = None,
    by: int | None = None,
    on: int | None = None,
    given_none: bool = False,
    from_call: Count = None,
    level: Level = None,
    **words: Unpack[HallAndDigits],
) -> Odds | Value:
    """When the first win comes: P(nobody by t) = Σ over band counts x of weight(x) · A(x)^cards.

    game      "us75" (the default), another preset, a TOML file, or a dictionary of such a file's keys.
              `size`, `numbers`, `deck`, `spots`, `draws`, `names` and `no_free` reshape a preset.
    pattern   what wins: a name, a picture, a combination, or a list of (row, column) cells counted from 1.
    cards     how many are in play, 1 by default; `math.inf` for the limit.
    model     "dealt" is the real game, and "independent" the 1-(1-p)^n shortcut.
    called    these balls are out, and nobody has won; `none_by`: nobody has won by this call.
    wild      numbers that are marked without being drawn: a list, "odd", "even", "last-digit" or "parity".
    strips    90-ball tickets come in sixes that hold every number once.
    place     play goes on until so many cards have won.
    my_cards  printed cards, as a file or as lists of rows. They count among `cards`, and by default are all of them.
    by, on    return just the chance of a win by this call, or of the first one on it;
              with `given_none`, given that nobody won before; with `from_call`, on a call from that one.
    level     return just the call by which this share of games has ended.
    digits    print so many digits.
    exact     work out the fractions too.

    >>> hall = odds(pattern="line", cards=100)
    >>> hall.mean, hall.median, odds(by=4).exact
    (16.1519, 16, Fraction(2, 607725))
    """
    report = odds_report(question_words(locals(), words), Detail.read(words.get("digits"), words.get("exact")))
    return report.value if isinstance(report, Answer) else report
