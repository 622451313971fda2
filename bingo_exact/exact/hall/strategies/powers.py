"""Σ weight · A^n for many n at once, in doubles with a bound.

The plain form is `weights @ np.exp(n * logs)` for each n. But A^(a+b) = A^a · A^b. So with each n split into a coarse
part a and a fine part b, all the sums are one matrix product:

    sums[a, b] = Σ over the cases of  A^a · (weight · A^b)

A thousand evenly spaced n then take 64 powers of each case.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ....arithmetic.arrays import Array
from ... import bounds

_LOG_FLOOR = -300.0  # for each of two factors, so that products do not underflow
_DOT, _DOTS = 128, 32  # cases in one dot product, and dot products at a time
_SQUARINGS = 4  # in a row, each of which doubles a power's error


class LogSums(NamedTuple):
    """For each exponent, the logarithm of a sum, and the absolute error in that."""

    logs: Array
    errors: Array

    def pairs(self) -> list[tuple[float, float]]:
        return list(zip(self.logs.tolist(), self.errors.tolist()))

    def upper_bounds(self) -> Array:
        """Of the sums themselves, which are chances."""
        return np.exp(np.minimum(self.logs + self.errors + bounds.LIBM, 0))

    def plus(self, other: "LogSums") -> "LogSums":
        logs = np.logaddexp(self.logs, other.logs)
        rounding = bounds.of_joined_sums(np.nan_to_num(logs, neginf=0))
        return LogSums(logs, np.maximum(self.errors, other.errors) + rounding)


class Exponents:
    """Each is a coarse one plus a fine one. If they are far from evenly spaced, the one fine one is 0."""

    def __init__(self, values: Sequence[int]) -> None:
        self.values = np.array(values, np.int64)
        least = min(values)
        step = math.gcd(*(value - least for value in values)) or 1
        span = (max(values) - least) // step + 1
        across = math.isqrt(span)
        if 2 * across + 1 < len(values) and span <= 16 * len(values):
            self.fine = [step * each for each in range(across)]
            self.coarse = [least + step * across * each for each in range(-(-span // across))]
            self.places = (self.values - least) // step
        else:
            self.fine, self.coarse, self.places = [0], list(values), np.arange(len(values))

    @property
    def powers(self) -> int:
        """How many are taken of each case."""
        return len(self.coarse) + len(self.fine)


def _powers(logs: Array, exponents: Sequence[int]) -> Array:
    """[exponent, case]. A power whose half is there already is its square."""
    powers = np.empty((len(exponents), len(logs)))
    squarable: dict[int, tuple[Array, int]] = {}  # by twice its exponent: a power, and the squarings behind it
    for row, exponent in zip(powers, exponents):
        if exponent in squarable:
            half, squarings = squarable[exponent]
            np.maximum(half * half, math.exp(_LOG_FLOOR), out=row)
            squarings += 1
        else:
            np.exp(np.maximum(exponent * logs, _LOG_FLOOR), out=row)
            squarings = 0
        if squarings < _SQUARINGS:
            squarable[2 * exponent] = row, squarings
    return powers


def _in_short_dot_products(coarse: Array, fine: Array) -> Array:
    """coarse @ fine.T, taken `_DOT` cases at a time so that few roundings pile up."""
    left = coarse.reshape(len(coarse), -1, _DOT).transpose(1, 0, 2)  # [batch, coarse exponent, case]
    right = fine.reshape(len(fine), -1, _DOT).transpose(1, 2, 0)  # [batch, case, fine exponent]
    return (left @ right).sum(axis=0)


@np.errstate(divide="ignore")
def sums_of_powers(weights: Array, logs: Array, error: float, exponents: Exponents) -> LogSums:
    """The weights add up to at most 1, and `error` is the relative error of the chances behind both arrays."""
    kept = np.flatnonzero((weights > 0) & (logs > -np.inf))
    if not len(kept):
        return LogSums(np.full(len(exponents.values), -np.inf), np.zeros(len(exponents.values)))
    padding = -len(kept) % _DOT
    weights, logs = np.append(weights[kept], np.zeros(padding)), np.append(logs[kept], np.full(padding, logs[kept[0]]))
    top, parts = logs.max(), []
    for start in range(0, len(logs), _DOT * _DOTS):
        cases = slice(start, start + _DOT * _DOTS)
        coarse, fine = (_powers(logs[cases] - top, each) for each in (exponents.coarse, exponents.fine))
        fine *= weights[cases]
        parts.append(_in_short_dot_products(coarse, fine))
    sums = np.sum(parts, axis=0).ravel()[exponents.places]
    log_sums = exponents.values * top + np.log(sums)
    errors = bounds.of_powers(log_sums, error, _SQUARINGS, additions=_DOT + _DOTS + len(parts))
    return LogSums(log_sums, errors - np.log1p(-np.minimum(2 * math.exp(_LOG_FLOOR) / sums, 1)))
