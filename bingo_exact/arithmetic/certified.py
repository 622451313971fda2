"""A number that is worked out to rising precision, until what is asked of it is certain."""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from decimal import ROUND_CEILING, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any, cast

from ..errors import LimitError
from ..typed import whole
from .interval import BASE_DIGITS, SMALLEST, Interval, context
from .numerals import as_fraction, decimal_text, formatted, is_small
from .precision import DOUBLES, EXACT, LONG_DOUBLES, Number, Precision

MAX_DIGITS = 10_000
READABLE = 6

Compute = Callable[[Precision], Number | None]  # None: the number is not rational


@lru_cache(maxsize=256)
def _ladder(digits: int) -> tuple[Precision, ...]:
    """The precisions to try in turn for so many digits: doubles, long doubles, a few digits to spare, more for a
    number that lies near a half or is a difference, and last the fraction."""
    ample = (digits + 24) // 20 * 20  # in steps of 20, so that neighbouring values share their work
    wide = [LONG_DOUBLES] * (digits <= LONG_DOUBLES.digits)
    return (DOUBLES, *wide, Precision(ample), Precision(ample + 60), Precision(2 * ample + 300), EXACT)


def _sure_digits(known: Interval, counts: Iterable[int]) -> Decimal | None:
    """The rounding on which both ends agree, for the first number of digits that has one."""
    ends = ((context(count).plus(known.low), context(count).plus(known.high)) for count in counts)
    return next((low for low, high in ends if low == high), None)


class Certified:
    """The digits of a `Value`.

    The result at each precision is memoised on its own, and none replaces another. So whatever is asked of a number
    has one answer, whatever was asked before, and threads may share it.
    """

    _compute: Compute
    _shown: int | None = None  # the digits that were asked for: `str` gives them, and `float` is as precise

    def __init__(self, compute: Compute) -> None:
        self._compute = compute
        self._results: dict[Precision, Fraction | Interval | None] = {}

    def _result(self, precision: Precision) -> Fraction | Interval | None:
        if precision not in self._results:
            number = self._compute(precision)
            self._results[precision] = number if number is None or type(number) is Interval else as_fraction(number)
        return self._results[precision]

    @property
    def _fraction(self) -> Fraction | None:
        """The fraction if it comes free, as one card's does."""
        try:
            quick = self._result(DOUBLES)
        except ZeroDivisionError:  # a divisor's quick interval holds 0
            return None
        return None if type(quick) is Interval else cast(Fraction, quick)

    @property
    def exact(self) -> Fraction | None:
        """The fraction in lowest terms, or None if the number is not rational.

        For a hall it is computed on demand, and `LimitError` says if it is too large.
        """
        quick = self._results.get(DOUBLES)
        return quick if type(quick) is Fraction else cast(Fraction | None, self._result(EXACT))

    def enclosure(self, precision: int = 0) -> Interval:
        """An interval that holds the number, worked to at least so many digits; by default, the quick bound."""
        try:
            return self._enclosure(Precision(whole(precision, "precision", 0)) if precision else DOUBLES)
        except ZeroDivisionError:
            if precision or (first := next(self._narrowing(READABLE), None)) is None:
                raise
            return first

    def _enclosure(self, precision: Precision) -> Interval:
        if type(known := self._results.get(precision)) is Interval:
            return known
        fraction = self._fraction
        return Interval.of(
            self._result(precision) if fraction is None else fraction, max(precision.digits, BASE_DIGITS)
        )

    @property
    def _is_below_range(self) -> bool:
        known = next(self._narrowing(READABLE), None)
        return known is not None and known.is_below_range

    def _at(self, precision: Precision) -> Any:
        """The number for further arithmetic: its fraction if that is asked for or comes free, else an interval."""
        if precision.exact:
            return self.exact
        fraction = self._fraction
        return fraction if fraction is not None and is_small(fraction) else self._enclosure(precision)

    def _narrowing(self, digits: int) -> Iterator[Interval]:
        """Ever tighter enclosures, for a caller that stops when one settles its question.

        They end early at a precision that would cost too much.
        """
        ladder = _ladder(digits)
        for precision in ladder:
            try:
                if not precision.exact:
                    yield self._enclosure(precision)
                elif self.exact is not None:
                    yield Interval.of(self.exact, ladder[-2].digits)
            except ZeroDivisionError:  # a divisor's interval still holds 0
                continue
            except LimitError:
                if precision == DOUBLES:
                    raise
                return

    def _narrowed(self, digits: int, is_enough: Callable[[Interval], bool]) -> Interval:
        """The first enclosure that is tight enough, or else the tightest in reach."""
        known = None
        for known in self._narrowing(digits):
            if is_enough(known):
                break
        return self._enclosure(DOUBLES) if known is None else known

    def _settling(self, count: int, strict: bool) -> Interval:
        """The enclosure that settles so many digits; or unless `strict`, one digit more."""
        counts = [count] if strict else [count, count + 1]
        return self._narrowed(count, lambda each: each.is_below_range or _sure_digits(each, counts) is not None)

    def _rounded(self, count: int, strict: bool = True) -> tuple[Decimal, Interval]:
        """The number to so many significant digits, halves away from zero, and the enclosure that proves them.

        One too close to a half for its bound to tell gets a digit more, which is then sure. Unless
        `strict`, that happens before any slow work, and fewer digits serve if no more can be had.
        """
        known, fewer = self._settling(count, strict), () if strict else range(count - 1, 0, -1)
        if (number := _sure_digits(known, [count, count + 1, *fewer])) is None:
            raise LimitError(f"certifying {count} digits of this answer would take too long; ask for fewer")
        return number, known

    def digits(self, count: int | None = None) -> str:
        """The number as text, with `count` significant digits that are all right; by default about six."""
        return self._text(READABLE, False) if count is None else self._text(whole(count, "digits", 1, MAX_DIGITS), True)

    def _text(self, count: int, strict: bool) -> str:
        if self._is_below_range:
            return "<" + decimal_text(SMALLEST)
        number, known = self._rounded(count, strict)
        if known.low == known.high == number and (not strict or number == number.to_integral_value()):
            plain = context(count + 1).normalize(number)
            return decimal_text(plain, plain.adjusted() + 1 if 0 <= plain.adjusted() < 15 else 0)
        shown = len(number.as_tuple().digits)
        padded = context(count).plus(known.low) == context(count).plus(known.high)  # zeros only where they are sure
        return decimal_text(number, count if padded else shown)

    @property
    def _behind_float(self) -> Interval:
        """The enclosure whose middle is the float. It settles seven digits, and all those that were asked for."""

        def is_enough(known: Interval) -> bool:
            is_sharp = known.sharp(READABLE + 1) or float(known.low) == float(known.high)
            return is_sharp and (not self._shown or _sure_digits(known, [self._shown]) is not None)

        return self._narrowed(max(10, self._shown or 0), is_enough)

    def __float__(self) -> float:
        return float(self._behind_float.middle) + 0.0

    @property
    def error(self) -> float:
        """A bound on the distance from `float(self)`, or its shortest printed form, to the truth."""
        known = self._behind_float
        near = float(known.middle)
        if known.low == known.high == Decimal(near) == Decimal(repr(near)):
            return 0.0
        gaps = [known - Decimal(near), known - Decimal(repr(near))]
        worst = max(Decimal(math.ulp(near) / 2), *(end.copy_abs() for gap in gaps for end in (gap.low, gap.high)))
        bound = float(context(1, ROUND_CEILING).plus(worst))
        return bound if bound >= worst else math.nextafter(bound, math.inf)

    def __format__(self, spec: str) -> str:
        """Formats as a `Decimal` does, but with right digits however many are asked for."""
        if not spec:
            return str(self)
        if self.enclosure().high.is_infinite():
            return format(float(self), spec)
        precision = re.search(r"\.(\d+)\D?$", spec)
        if not precision and self._is_below_range:
            return self.digits()
        if not precision:
            return formatted(Decimal(self.digits()), spec)
        places = int(precision[1])
        known = self._narrowed(places, lambda each: formatted(each.low, spec) == formatted(each.high, spec))
        finer = spec.replace(f".{places}", f".{places + 1}")  # too close to a half: one more digit is sure
        for form in (spec, finer):
            if (text := formatted(known.low, form)) == formatted(known.high, form):
                return text
        raise LimitError(f"certifying {places} places of this answer would take too long; ask for fewer")
