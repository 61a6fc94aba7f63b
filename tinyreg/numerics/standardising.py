"""Standardising, or feature scaling: every column is given mean 0 and spread 1.

One learning rate then suits them all. The textbook's `standardise` subtracts the mean in floats,
in which two timestamps in nanoseconds can be the same number:

>>> from tinyreg import textbook
>>> textbook.standardise([10**18, 10**18 + 2])
Traceback (most recent call last):
ZeroDivisionError: ...
>>> standardise([10**18, 10**18 + 2])[0]
[-1.0, 1.0]

Here the units are kept too, so that θ can be turned back into the caller's. This is y = 50 + 2x:

>>> areas, y = [100, 300], [250, 650]
>>> values, units = standardise(areas)
>>> values, units
([-1.0, 1.0], Units(centre=Fraction(200, 1), spread=Fraction(100, 1)))
>>> theta = textbook.gradient_descent(textbook.Matrix([1, z] for z in values), y, 0.5, steps=1)
>>> to_callers_units(theta, [units])
(Fraction(50, 1), 2.0)
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from ..errors import within_floats
from ..textbook.vectors import Number, Vector, dot, scale
from . import multiply
from .exact import as_integers, square_root, to_float


class Units(NamedTuple):
    """value = centre + spread·standardised value."""

    centre: Fraction = Fraction(0)
    spread: Fraction = Fraction(1)


UNCHANGED = Units()


def standardise(
    column: Vector, weights: Vector = (), centred: bool = True, extra_variance: Number = 0
) -> tuple[Vector, Units]:
    """(x − mean)/spread, for weights that are integers. A constant column becomes zeros.

    `extra_variance` is a ridge. It is added to the variance, whose square root is the spread.
    """
    integers, denominator = as_integers(column)
    total = sum(weights) or len(column)
    weighted_sum = 0
    if centred:
        weighted_sum = dot(weights, integers) if weights else sum(integers)
    deviations = [total * integer - weighted_sum for integer in integers]
    largest = max(map(abs, deviations)) or 1
    shrunk = [deviation / largest for deviation in deviations]  # their squares cannot overflow
    size = Fraction(largest, total * denominator)
    shares = [weight / total for weight in weights] or [1 / total] * total
    variance = size**2 * Fraction(dot(shares, multiply(shrunk, shrunk)))
    spread = square_root(variance + extra_variance) or Fraction(1)
    units = Units(Fraction(weighted_sum, total * denominator), spread)
    return scale(float(size / spread), shrunk), units


@within_floats("a coefficient")
def to_callers_units(theta: Vector, xs: Sequence[Units], y: Units = UNCHANGED) -> Vector:
    """θ for the caller's columns. The intercept stays exact, since it cancels the large means."""
    first = len(theta) - len(xs)  # 1 if there is an intercept
    slopes = [to_float(Fraction(w) * y.spread / x.spread) for w, x in zip(theta[first:], xs)]
    offset = y.centre - sum(Fraction(w) * x.centre for w, x in zip(slopes, xs))
    return (*(Fraction(b) * y.spread + offset for b in theta[:first]), *slopes)


@within_floats("start")
def to_standard_units(theta: Vector, xs: Sequence[Units], y: Units) -> Vector:
    """The reverse of `to_callers_units`."""
    first = len(theta) - len(xs)
    slopes = [float(Fraction(w) * x.spread / y.spread) for w, x in zip(theta[first:], xs)]
    offset = y.centre - sum(Fraction(w) * x.centre for w, x in zip(theta[first:], xs))
    return (*(float((Fraction(b) - offset) / y.spread) for b in theta[:first]), *slopes)
