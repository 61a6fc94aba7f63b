"""Exact arithmetic: turn numbers into integers, and round once at the end.

A float is an integer over a power of two, and Python's integers never round:

>>> integers, denominator = as_integers([0.5, 0.75, 3])
>>> [Fraction(integer, denominator) for integer in integers]
[Fraction(1, 2), Fraction(3, 4), Fraction(3, 1)]
"""

from __future__ import annotations

import math
from contextlib import AbstractContextManager
from decimal import ROUND_HALF_EVEN, Context, localcontext
from fractions import Fraction

from ..textbook.vectors import Number, Vector


def as_integers(values: Vector) -> tuple[Vector, int]:
    """The values as integers over one common denominator."""
    return integers_of(values, set(map(type, values)))


def integers_of(values: Vector, kinds: set[type]) -> tuple[Vector, int]:
    """`as_integers`, for a caller who knows the values' types already."""
    if kinds <= {int}:
        return values, 1
    if kinds.isdisjoint([int, Fraction]) and (shifted := _shift_floats(values)):
        return shifted
    ratios = [value.as_integer_ratio() for value in values]
    common = math.lcm(*{denominator for _, denominator in ratios})
    return [numerator * (common // denominator) for numerator, denominator in ratios], common


def _shift_floats(values: Vector) -> tuple[Vector, int] | None:
    """`as_integers` for floats, three times faster; None if they lie too far apart for it.

    A float has 53 bits. One power of two moves the last bit of the smallest value
    in front of the point, and with it every bit of the others.
    """
    smallest = min(filter(None, map(abs, values)), default=1.0)
    places = max(0, 53 - math.frexp(smallest)[1])
    try:
        factor = math.ldexp(1.0, places)
        return [math.trunc(value * factor) for value in values], 1 << places
    except OverflowError:
        return None


def to_float(value: Number) -> float:
    """The nearest float. Raises OverflowError where that would be infinity, NaN or a false zero."""
    nearest = float(value)
    if not math.isfinite(nearest) or (value and not nearest):
        raise OverflowError
    return nearest


def square_root(value: Number) -> Fraction:
    """√value to 100 bits, however large or small the value is.

    >>> square_root(Fraction(9, 4))
    Fraction(3, 2)
    """
    top, bottom = value.as_integer_ratio()
    return Fraction(math.isqrt(top * bottom << 200), bottom << 100)


def logarithm(value: Number) -> float:
    """log |value|, however large or small the value is."""
    top, bottom = value.as_integer_ratio()
    return math.log(abs(top)) - math.log(bottom)


def decimal_digits(digits: int) -> AbstractContextManager[Context]:
    """Decimal arithmetic of this precision, whatever the caller's decimal context says."""
    return localcontext(
        Context(digits, ROUND_HALF_EVEN, Emin=-(10**8), Emax=10**8, clamp=0, flags=[], traps=[])
    )
