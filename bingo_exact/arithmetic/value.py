"""An answer: a number that can be had to any number of right digits, or as a fraction."""

import math
import numbers
import operator
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from ..errors import BingoError, LimitError
from .certified import READABLE, Certified
from .interval import BASE_DIGITS, Interval, context
from .numerals import SMALL_BITS, as_fraction, is_small, latex_number
from .precision import DOUBLES, Number, Precision

_MOST_NESTED = 20
_MOST_POWER_BITS = 10**6
# The NumPy functions that stay certified on single values. All others work on floats.
_UFUNCS: dict[str, Callable[..., Any]] = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "divide": operator.truediv,
    "power": operator.pow,
    "negative": operator.neg,
    "absolute": abs,
    "square": lambda value: value**2,
    "sqrt": lambda value: value.sqrt(),
    "less": operator.lt,
    "less_equal": operator.le,
    "greater": operator.gt,
    "greater_equal": operator.ge,
    "equal": operator.eq,
    "not_equal": operator.ne,
}


def _is_real(number: object) -> bool:
    return isinstance(number, Value | int | float | Decimal | numbers.Real)


def _is_nan(number: Any) -> bool:
    return not isinstance(number, Value) and bool(number != number)


def _constant(number: Number, precision: Precision) -> Number | None:
    return None if precision.exact and isinstance(number, Interval) else number


class _Calculation(NamedTuple):
    """A value, then some operations on it in turn, each with its other operand and whether that stands on the left."""

    start: "Value"
    steps: tuple[tuple[Callable[[Any, Any], Any], "Value", bool], ...]

    def __call__(self, precision: Precision) -> Any:
        result = self.start._at(precision)
        for operation, other, swapped in self.steps:
            if result is None or (operand := other._at(precision)) is None:
                return None
            if not precision.exact and not isinstance(result, Interval) and not is_small(result):
                result = Interval.of(result, max(precision.digits, BASE_DIGITS))
            result = operation(operand, result) if swapped else operation(result, operand)
        return result


def _combined(operation: Callable[[Any, Any], Any], left: "Value", right: "Value") -> "Value":
    """A long sum or product goes on as one calculation, as nesting it would pass Python's limit on recursion."""
    deeper, other = (right, left) if right._depth > left._depth else (left, right)
    step = (operation, other, deeper is not left)
    if deeper._depth >= _MOST_NESTED and isinstance(so_far := deeper._compute, _Calculation):
        value = Value(_Calculation(so_far.start, (*so_far.steps, step)))
        value._depth = max(deeper._depth, other._depth + 1)
    else:
        value = Value(_Calculation(deeper, (step,)))
        value._depth = deeper._depth + 1
    return value


def _whole_root(number: int, degree: int) -> int:
    """Rounded down. A short square root, as in one card's standard deviation, is not worth importing FLINT."""
    if degree == 2 and is_small(number):
        return math.isqrt(number)
    from flint import fmpz

    return int(fmpz(number).root(degree))


def _root(number: Fraction, degree: int) -> Fraction | None:
    """The root of a fraction that is not negative, if it is a fraction too."""
    if number in (0, 1):
        return number
    if degree > max(number.numerator, number.denominator).bit_length():
        return None
    root = Fraction(_whole_root(number.numerator, degree), _whole_root(number.denominator, degree))
    return root if root**degree == number else None


def _square_root(square: "Value", precision: Precision) -> Number | None:
    if not precision.exact:
        return square.enclosure(precision.digits).sqrt()
    return None if square.exact is None else _root(square.exact, 2)


def _whole_power(base: "Value", power: int, precision: Precision) -> Any:
    number = base._at(precision)
    if isinstance(number, Fraction):
        bits = power * (max(abs(number.numerator), number.denominator).bit_length() - 1)
        if precision.exact and bits > _MOST_POWER_BITS:
            raise LimitError("the fraction of this power is too large to write out")
        if not precision.exact and bits > SMALL_BITS:
            number = base.enclosure(precision.digits + len(str(power)))
    return None if number is None else number**power


def _real_power(base: "Value", power: "Value", precision: Precision) -> Any:
    if not precision.exact:
        return base.enclosure(precision.digits).real_power(power.enclosure(precision.digits))
    if base.exact is None or power.exact is None or (root := _root(base.exact, power.denominator)) is None:
        return None
    return (Value.of(root) ** power.numerator).exact


def _power(base: "Value", power: "Value") -> "Value":
    known = power._at(DOUBLES)
    if isinstance(known, Fraction) and known.denominator == 1:
        if known < 0:
            return 1 / base**-known
        if base._square is not None and known % 2 == 0:
            return base._square ** (known / 2)
        return Value(partial(_whole_power, base, int(known)))
    if base < 0 or (not base and power < 0):
        raise BingoError(f"{base} has no real power {power}")
    return Value(partial(_real_power, base, power)) if base else base


def _arithmetic(operation: Callable[["Value", "Value"], Any]) -> tuple[Any, Any]:
    """The methods for a value on the left of an operator, and on the right."""

    def forward(self: "Value", other: Any) -> Any:
        return operation(self, Value.of(other)) if _is_real(other) else NotImplemented

    def reflected(self: "Value", other: Any) -> Any:
        return operation(Value.of(other), self) if _is_real(other) else NotImplemented

    return forward, reflected


def _lazily(operation: Callable[[Any, Any], Any]) -> tuple[Any, Any]:
    return _arithmetic(partial(_combined, operation))


def _compared(operation: Callable[[int, int], bool]) -> Any:
    def method(self: "Value", other: Any) -> bool:
        if not _is_real(other):
            return NotImplemented
        if _is_nan(other):
            return False
        if (sign := 0 if other is self else self.compare(other)) is None:
            raise LimitError(
                "the two numbers agree to hundreds of digits, and their fractions are too large to compare"
            )
        return operation(sign, 0)

    return method


class Value(Certified, Fraction):
    """A certified number. Convert it with `float`, `int`, `Fraction` or `sympy.S`, or ask for `digits`.

    Arithmetic and comparisons on values stay certified.

    >>> chance = Value.of(Fraction(2, 607725))
    >>> chance.digits(3), (1 / chance).digits(7), Fraction(1, 1000) > chance, int(chance**-2)
    ('3.29e-06', '303862.5', True, 92332418906)
    """

    # It derives from Fraction so that Python asks it first in `fraction < value`. Otherwise Fraction
    # would ask for its numerator, which may have a million digits or not exist.

    _square: "Value | None" = None  # set on a square root
    _depth = 0  # of the arithmetic behind it

    def __new__(cls, *_: Any) -> "Value":
        return object.__new__(cls)

    def __init__(self, source: Any, denominator: int = 1) -> None:
        """From a function of the precision; or like a `Fraction`, which is how `statistics` makes its results."""
        super().__init__(source if callable(source) else partial(_constant, Fraction(source) / denominator))

    @classmethod
    def of(cls, number: Any) -> "Value":
        if type(number) is Value:
            return number
        if not isinstance(number, int | Fraction) and not hasattr(number, "denominator"):
            point = Decimal(number if isinstance(number, Decimal) else float(number))
            if point.is_infinite():
                return cls(partial(_constant, Interval.of(point)))
            number = Fraction(point)
        return cls(partial(_constant, as_fraction(number)))

    def __reduce__(self) -> tuple[Any, ...]:
        return Value, (self._compute,), vars(self)

    def __copy__(self) -> "Value":
        return self

    def __deepcopy__(self, memo: Any) -> "Value":
        return self

    def _showing(self, digits: int | None) -> "Value":
        """The same number, printed to so many digits."""
        if digits is None:
            return self
        twin = Value(self._compute)
        vars(twin).update(vars(self), _shown=digits)  # the two share their memoised results
        return twin

    def _with_fraction(self) -> "Value":
        """The same number with its fraction worked out, so that `repr`, `float` and sympy use that."""
        if self._square is not None:
            return self._square._with_fraction().sqrt()._showing(self._shown)
        if self._fraction is not None or self.exact is None:
            return self
        return Value.of(self.exact)._showing(self._shown)

    def sqrt(self) -> "Value":
        root = Value(partial(_square_root, self))
        root._square = self
        return root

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

    _numerator, _denominator = numerator, denominator  # what Fraction's own methods read

    def __hash__(self) -> int:  # type: ignore[override]
        """That of its fraction, as equal numbers must hash alike. One with no fraction in reach equals no other."""
        with suppress(LimitError):
            if self.exact is not None:
                return hash(self.exact)
        return hash(self._rounded(READABLE)[0])

    def __floor__(self) -> int:
        size = max(0, self.enclosure().middle.adjusted())
        known = self._narrowed(size, lambda each: each.high - each.low < 1)
        nearest = math.floor(known.high)
        return nearest if self >= nearest else nearest - 1

    def __ceil__(self) -> int:
        return -math.floor(-self)

    def __trunc__(self) -> int:
        return math.ceil(self) if self < 0 else math.floor(self)

    def __int__(self) -> int:  # type: ignore[override]
        return math.trunc(self)

    def __round__(self, places: int | None = None) -> Any:
        if (places or 0) < 0:
            return float(round(self / 10 ** -(places or 0)) * 10 ** -(places or 0))
        number = Decimal(format(self, f".{places or 0}f"))
        return round(number) if places is None else round(float(number), places)

    def __str__(self) -> str:
        return self.digits(self._shown)

    def __repr__(self) -> str:
        text, fraction = str(self), self._fraction
        short = fraction is not None and 1 < fraction.denominator < 10**30
        return f"{fraction} ≈ {text}" if short else text

    def _repr_html_(self) -> str:
        return f"<code>{self!r}</code>"

    @property
    def __sympy__(self) -> None:
        """sympy looks at this first. It would go on to treat any Fraction as a Rational, so give it our own rule."""
        from sympy.core.sympify import converter

        converter[Value] = Value._sympy_

    def _sympy_(self) -> Any:
        """The exact number; for a hall whose fraction was not asked for, a Float of 15 digits or those asked for."""
        import sympy

        if self._square is not None:
            return sympy.sqrt(self._square._showing(self._shown)._sympy_())
        if self.enclosure().high.is_infinite():
            return sympy.oo if self > 0 else -sympy.oo
        if self._fraction is not None:
            return sympy.Rational(self._fraction)
        return self._floating(max(15, self._shown or 0))

    def _latex(self, printer: Any) -> str:
        """For `sympy.latex`: the exact number where it is known, unless digits were asked for; or else its digits."""
        is_known = self._fraction is not None or (self._square is not None and self._square._fraction is not None)
        if (is_known and self._shown is None) or self.enclosure().high.is_infinite():
            return str(printer._print(self._sympy_()))
        return latex_number(str(self))

    def _floating(self, digits: int | None) -> Any:
        import sympy

        count = digits or READABLE
        number, _ = self._rounded(count, digits is not None)
        power = number.adjusted()
        figures = sympy.Rational(Fraction(context(count + 1).scaleb(number, -power)))
        return (figures * sympy.Float(10, count + 30) ** power).evalf(count)  # 10^power may have 10^12 digits

    def _mpmath_(self, bits: int, rounding: str) -> Any:
        import mpmath

        return mpmath.mpf(self.digits(math.ceil(bits * math.log10(2)) + 2))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        import numpy

        return numpy.array(float(self), dtype)

    def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **options: Any) -> Any:
        single = method == "__call__" and not options and all(_is_real(x) and not _is_nan(x) for x in inputs)
        if single and ufunc.__name__ in _UFUNCS:
            return _UFUNCS[ufunc.__name__](*map(Value.of, inputs))
        return getattr(ufunc, method)(*(float(x) if isinstance(x, Value) else x for x in inputs), **options)

    def __pos__(self) -> "Value":
        return self

    def __neg__(self) -> "Value":
        return self * -1

    def __abs__(self) -> "Value":
        return -self if self.compare(0) == -1 else self

    def __bool__(self) -> bool:
        return self.compare(0) != 0

    __add__, __radd__ = _lazily(operator.add)
    __sub__, __rsub__ = _lazily(operator.sub)
    __mul__, __rmul__ = _lazily(operator.mul)
    __truediv__, __rtruediv__ = _lazily(operator.truediv)
    __pow__, __rpow__ = _arithmetic(_power)
    __floordiv__, __rfloordiv__ = _arithmetic(lambda left, right: math.floor(left / right))
    __mod__, __rmod__ = _arithmetic(lambda left, right: left - right * (left // right))
    __divmod__, __rdivmod__ = _arithmetic(lambda left, right: (left // right, left % right))
    __lt__, __le__ = _compared(operator.lt), _compared(operator.le)
    __gt__, __ge__ = _compared(operator.gt), _compared(operator.ge)
    __eq__ = _compared(operator.eq)
