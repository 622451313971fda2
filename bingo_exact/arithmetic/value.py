"""An answer: a number that can be had to any number of right digits, or as a fraction."""

import math
import numbers
import operator
from collections.abc import Callable, Iterator
from decimal import ROUND_CEILING, Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from ..errors import BingoError, LimitError
from ..typed import whole
from .interval import BASE_DIGITS, Interval, context

MAX_DIGITS = 10_000
READABLE = 6

# How hard to work: FAST is doubles with a bound, a positive number is so many digits, EXACT is rationals.
Precision = int | None
FAST, EXACT = 0, None
Number = Any  # an Interval, or a rational: int, Fraction or FLINT's fmpq


class _Reduced(NamedTuple):
    """Hands `Fraction` a pair in lowest terms, sparing it a slow gcd of huge integers."""

    numerator: int
    denominator: int


numbers.Rational.register(_Reduced)


def decimal_text(number: Decimal, pad: int = 0) -> str:
    """A decimal in the style of `%g`, with zeros added up to `pad` significant digits.

    >>> decimal_text(Decimal("0.0000032909")), decimal_text(Decimal("72.96"), 6)
    ('3.2909e-06', '72.9600')
    """
    if not number.is_finite() or not number:
        return "inf" if number else "0"
    figures = "".join(map(str, number.as_tuple().digits)).ljust(pad, "0")
    sign, power = "-" * number.is_signed(), number.adjusted()
    if power < -4 or power >= len(figures):
        return f"{sign}{figures[0]}{'.' * (len(figures) > 1)}{figures[1:]}e{power:+03d}"
    if power < 0:
        return f"{sign}0.{'0' * (-power - 1)}{figures}"
    return f"{sign}{figures[: power + 1]}.{figures[power + 1 :]}".removesuffix(".")


def fraction_text(number: Fraction) -> str:
    """`str(number)`, without Python's limit on the length of an integer."""
    if max(number.numerator.bit_length(), number.denominator.bit_length()) < 2000:
        return str(number)
    from flint import fmpq

    return str(fmpq(number.numerator, number.denominator))


def _lifted(operation: Callable[[Any, Any], Any], swap: bool = False) -> Callable[["Value", Any], "Value"]:
    def method(self: "Value", other: Any) -> "Value":
        if not isinstance(other, Value | int | float | Fraction | Decimal):
            return NotImplemented
        left, right = (Value.of(other), self) if swap else (self, Value.of(other))

        def compute(precision: Precision) -> Number:
            if precision is EXACT:
                a, b = left.exact, right.exact
                return None if a is None or b is None else operation(a, b)
            return operation(left.enclosure(precision), right.enclosure(precision))

        return Value(compute)

    return method


def _compared(operation: Callable[[int, int], bool]) -> Callable[["Value", Any], bool]:
    def method(self: "Value", other: Any) -> bool:
        if not isinstance(other, Value | int | float | Fraction | Decimal):
            return NotImplemented
        if (sign := 0 if other is self else self.compare(other)) is None:
            raise LimitError(
                "the two numbers agree to hundreds of digits, and their fractions are too large to compare"
            )
        return operation(sign, 0)

    return method


class Value:
    """A certified number. Convert it with `float`, `Fraction` or `sympy.S`, or ask for `digits`.

    Arithmetic and comparisons on values stay certified.

    >>> chance = Value.of(Fraction(2, 607725))
    >>> chance.digits(3), (1 / chance).digits(7), chance < 0.001
    ('3.29e-06', '303862.5', True)
    """

    __slots__ = ("_best", "_compute", "_fraction", "_square", "_worked")

    def __init__(self, compute: Callable[[Precision], Number], square: "Value | None" = None) -> None:
        self._compute, self._square = compute, square
        self._fraction: Fraction | None = None
        self._best: Interval | None = None
        self._worked = -1

    @classmethod
    def of(cls, number: Any) -> "Value":
        if type(number) is Value:
            return number
        if isinstance(number, (float, Decimal)):
            if (point := Interval.of(number)).low.is_infinite():
                return cls(lambda precision: None if precision is EXACT else point)
            number = Fraction(number)
        value = cls(lambda precision: number)
        value._keep(number)
        return value

    def sqrt(self) -> "Value":
        def compute(precision: Precision) -> Number:
            if precision is not EXACT:
                return self.enclosure(precision).sqrt()
            if (square := self.exact) is None:
                return None
            root = Fraction(math.isqrt(square.numerator), math.isqrt(square.denominator))
            return root if root * root == square else None

        return Value(compute, square=self)

    def _keep(self, rational: Number) -> None:
        if type(rational) is not Fraction:
            pair: Any = _Reduced(int(rational.numerator), int(rational.denominator))
            rational = Fraction(pair)
        self._fraction, self._best, self._worked = rational, None, -1

    @property
    def exact(self) -> Fraction | None:
        """The fraction in lowest terms, or None if the number is not rational.

        For a hall it is computed on demand, and `LimitError` says if it is too large.
        """
        if self._fraction is None and (rational := self._compute(EXACT)) is not None:
            self._keep(rational)
        return self._fraction

    def enclosure(self, precision: int = FAST) -> Interval:
        """An interval that holds the number, worked to at least this precision."""
        if self._best is None or precision > self._worked:
            number = self._compute(precision) if self._fraction is None else self._fraction
            if self._fraction is None and not isinstance(number, Interval):
                self._keep(number)
            self._best, self._worked = Interval.of(number, max(precision, BASE_DIGITS)), precision
        return self._best

    def _narrowing(self, digits: int) -> Iterator[Interval]:
        """Ever tighter enclosures, for a caller that stops when one settles its question.

        They end early at a precision that would cost too much.
        """
        start = (digits + 24) // 20 * 20  # rounded, so that neighbouring values share their work
        for precision in (FAST, start, start + 60, 2 * start + 300, EXACT):
            try:
                if precision is not EXACT or self.exact is not None:
                    yield self.enclosure(precision if precision is not EXACT else 2 * start + 300)
            except ZeroDivisionError:
                continue
            except LimitError:
                if precision == FAST:
                    raise
                return

    def _rounded(self, count: int, strict: bool = True) -> Decimal:
        """The number to so many significant digits, halves away from zero.

        One too close to a half for its bound to tell gets a digit more, which is then sure. Unless
        `strict`, that happens before any slow work, and fewer digits serve if no more can be had.
        """

        def sure(*counts: int) -> Decimal | None:
            ends = ((context(n).plus(self._best.low), context(n).plus(self._best.high)) for n in counts if self._best)
            return next((low for low, high in ends if low == high), None)

        for _ in self._narrowing(count):
            if (number := sure(count) if strict else sure(count, count + 1)) is not None:
                return number
        if (number := sure(count + 1) if strict else sure(*range(count - 1, 0, -1))) is not None:
            return number
        raise LimitError(f"certifying {count} digits of this answer would take too long; ask for fewer --digits")

    def digits(self, count: int | None = None) -> str:
        """The number as text, with `count` significant digits that are all right; by default about six."""
        return self._text(READABLE, False) if count is None else self._text(whole(count, "digits", 1, MAX_DIGITS), True)

    def _text(self, count: int, strict: bool) -> str:
        number, known = self._rounded(count, strict), self.enclosure()
        if known.low == known.high == number and (not strict or number == number.to_integral_value()):
            plain = context(count + 1).normalize(number)
            return decimal_text(plain, plain.adjusted() + 1 if 0 <= plain.adjusted() < 15 else 0)
        shown = len(number.as_tuple().digits)
        padded = context(count).plus(known.low) == context(count).plus(known.high)  # zeros only where they are sure
        return decimal_text(number, count if padded else shown)

    def compare(self, other: Any) -> int | None:
        """The sign of self - other; None if they agree to hundreds of digits and no fraction is in reach."""
        other = Value.of(other)
        mine, theirs = self.enclosure(), other.enclosure()
        if mine.low > theirs.high or mine.high < theirs.low:
            return 1 if mine.low > theirs.high else -1
        if mine.low == mine.high == theirs.low == theirs.high:
            return 0
        if self._fraction is not None and other._fraction is not None:
            return (self._fraction > other._fraction) - (self._fraction < other._fraction)
        for gap in (self - other)._narrowing(10):
            if not gap.holds(0) or gap.low == gap.high:
                return (gap.low > 0) - (gap.high < 0)
        return None

    def __float__(self) -> float:
        for interval in self._narrowing(10):
            if interval.sharp(READABLE + 1) or float(interval.low) == float(interval.high):
                break
        return float(self.enclosure().middle) + 0.0

    @property
    def error(self) -> float:
        """A bound on the distance from `float(self)`, or its shortest printed form, to the truth."""
        near, known = float(self), self.enclosure()
        if known.low == known.high == Decimal(near) == Decimal(repr(near)):
            return 0.0
        gaps = [known - Decimal(near), known - Decimal(repr(near))]
        worst = max(Decimal(math.ulp(near) / 2), *(end.copy_abs() for gap in gaps for end in (gap.low, gap.high)))
        bound = float(context(1, ROUND_CEILING).plus(worst))
        return bound if bound >= worst else math.nextafter(bound, math.inf)

    def _rational(self) -> Fraction:
        if (fraction := self.exact) is None:
            raise BingoError(f"{self} is not a fraction")
        return fraction

    @property
    def numerator(self) -> int:
        return self._rational().numerator

    @property
    def denominator(self) -> int:
        return self._rational().denominator

    def _sympy_(self) -> Any:
        """The exact number; for a hall whose fraction is not yet known, a 15-digit Float."""
        import sympy

        if self._square is not None:
            return sympy.sqrt(self._square._sympy_())
        if self.enclosure().high.is_infinite():
            return sympy.oo
        if self._fraction is not None:
            return sympy.Rational(self._fraction)
        return self._floating(15)

    def _floating(self, digits: int | None) -> Any:
        import sympy

        count = digits or READABLE
        power = (number := self._rounded(count, digits is not None)).adjusted()
        figures = sympy.Rational(Fraction(context(count + 1).scaleb(number, -power)))
        return (figures * sympy.Float(10, count + 30) ** power).evalf(count)  # 10^power may have 10^12 digits

    def __str__(self) -> str:
        return self.digits()

    def __repr__(self) -> str:
        text, fraction = self.digits(), self._fraction
        short = fraction is not None and 1 < fraction.denominator < 10**30
        return f"{fraction} ≈ {text}" if short else text

    def __format__(self, spec: str) -> str:
        """Formats as a float does, but with right digits however many are asked for."""
        if "." not in spec:
            return format(Decimal(self.digits()), spec) if spec else self.digits()
        places = int("0" + "".join(filter(str.isdigit, spec.rpartition(".")[2])))
        for interval in self._narrowing(places):
            if (text := format(interval.low, spec)) == format(interval.high, spec):
                return text
        finer = spec.replace(f".{places}", f".{places + 1}")  # too close to a half: one more digit is sure
        if (text := format(self.enclosure().low, finer)) == format(self.enclosure().high, finer):
            return text
        raise LimitError(f"certifying {places} places of this answer would take too long; ask for fewer")

    def __round__(self, places: int | None = None) -> float:
        number = Decimal(format(self, f".{max(places or 0, 0)}f"))
        return round(number) if places is None else round(float(number), places)

    def _repr_html_(self) -> str:
        return f"<code>{self!r}</code>"

    def __neg__(self) -> "Value":
        return self * -1

    def __abs__(self) -> "Value":
        return -self if self.compare(0) == -1 else self

    def __bool__(self) -> bool:
        return self.compare(0) != 0

    __add__, __radd__ = _lifted(operator.add), _lifted(operator.add, swap=True)
    __sub__, __rsub__ = _lifted(operator.sub), _lifted(operator.sub, swap=True)
    __mul__, __rmul__ = _lifted(operator.mul), _lifted(operator.mul, swap=True)
    __truediv__, __rtruediv__ = _lifted(operator.truediv), _lifted(operator.truediv, swap=True)
    __lt__, __le__ = _compared(operator.lt), _compared(operator.le)
    __gt__, __ge__ = _compared(operator.gt), _compared(operator.ge)
    __eq__ = _compared(operator.eq)


# `Fraction(value)` accepts only a Rational. It reads `numerator` and `denominator`.
numbers.Rational.register(Value)
