"""Exact arithmetic: turn numbers into integers, and round once at the end.

Large terms can cancel, and floats lose the result among them. A timestamp in nanoseconds has
more digits than a float holds, so the textbook cannot tell it from the one before:

>>> from tinyreg import textbook
>>> theta, time = [-1e18, 1.0], 10**18 + 1
>>> textbook.Matrix([[1, time]]).times(theta)
[0.0]
>>> evaluate(theta, columns=[[time]])
[1.0]

A float is an integer over a power of two, and Python's integers never round:

>>> integers, denominator = as_integers([0.5, 0.75, 3])
>>> [Fraction(integer, denominator) for integer in integers]
[Fraction(1, 2), Fraction(3, 4), Fraction(3, 1)]
"""

from __future__ import annotations

import math
from contextlib import AbstractContextManager
from decimal import MAX_EMAX, MIN_EMIN, ROUND_HALF_EVEN, Context, localcontext
from fractions import Fraction

from ..errors import within_floats
from ..inputs.samples import Samples
from ..textbook.vectors import Number, Rows, Vector, dot


def as_integers(values: Vector, types: set[type] | None = None) -> tuple[Vector, int]:
    """The values as integers over one common denominator. `types` are their types, if known."""
    types = types or set(map(type, values))
    if types <= {int}:
        return values, 1
    if types.isdisjoint([int, Fraction]) and (shifted := _shift_floats(values)):
        return shifted
    return _over_common_denominator([value.as_integer_ratio() for value in values])


def _over_common_denominator(ratios: list[tuple[int, int]]) -> tuple[Vector, int]:
    common = math.lcm(*{denominator for _, denominator in ratios})
    return [numerator * (common // denominator) for numerator, denominator in ratios], common


def _shift_floats(values: Vector) -> tuple[Vector, int] | None:
    """`as_integers` for floats, three times faster; None if their sizes differ too much.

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


def with_intercept(theta: Vector, features: int) -> Vector:
    """θ with an intercept in front, which is 0 if it had none."""
    return theta if len(theta) > features else [0, *theta]


@within_floats("a prediction")
def evaluate(theta: Vector, columns: Rows) -> list[float]:
    """Xθ, for the columns of X. θ may have an intercept in front."""
    integers, denominators = zip(*map(as_integers, columns))
    ratios = [value.as_integer_ratio() for value in with_intercept(theta, len(columns))]
    ratios = [(top, bottom * d) for (top, bottom), d in zip(ratios, (1, *denominators))]
    (constant, *factors), common = _over_common_denominator(ratios)
    return [(constant + dot(factors, row)) / common for row in zip(*integers)]


def predictions(theta: Vector, samples: Samples) -> list[float]:
    """Xθ for checked rows. With no features, that is the intercept for each."""
    if not samples.columns:
        return [float(theta[0])] * len(samples.rows)
    return evaluate(theta, samples.columns)


def to_float(value: Number) -> float:
    """The nearest float. It is an OverflowError if that is not finite, or if it rounds to 0."""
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
    context = Context(digits, ROUND_HALF_EVEN, MIN_EMIN, MAX_EMAX, clamp=0, flags=[], traps=[])
    return localcontext(context)
