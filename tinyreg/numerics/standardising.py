"""Standardising, or feature scaling: every column is given mean 0 and spread 1.

With areas in the hundreds, a rate that is safe for their coefficient barely moves the intercept.
The line here is y = 50 + 2x:

>>> from tinyreg import textbook
>>> areas, y = [100, 300], [250, 650]
>>> X = textbook.Matrix([1, area] for area in areas)
>>> [round(value, 1) for value in textbook.gradient_descent(X, y, 1e-5, steps=1000)]
[0.2, 2.2]

Standardised, one rate suits every column. Afterwards θ is turned back into the caller's units:

>>> values, units = standardise(areas)
>>> values, units
([-1.0, 1.0], Units(centre=Fraction(200, 1), spread=Fraction(100, 1)))
>>> theta = textbook.gradient_descent(textbook.Matrix([1, z] for z in values), y, 0.5, steps=1)
>>> to_callers_units(theta, [units])
(Fraction(50, 1), 2.0)
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from ..errors import within_floats
from ..textbook.vectors import Number, Rows, Vector, dot, scale
from .elementwise import multiply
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

    The mean is taken off exactly: as floats, nanosecond timestamps have lost their last digits.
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


def standardise_all(columns: Rows, *options: Any) -> tuple[Rows, Sequence[Units]]:
    """`standardise` for each column: the new columns, and their units."""
    pairs = [standardise(column, *options) for column in columns]
    return [values for values, _ in pairs], [units for _, units in pairs]


@within_floats("a coefficient")
def to_callers_units(theta: Vector, xs: Sequence[Units], y: Units = UNCHANGED) -> Vector:
    """θ for the caller's columns. The intercept stays exact, since it cancels the large means."""
    given = theta[len(theta) - len(xs) :]
    slopes = [to_float(Fraction(w) * y.spread / x.spread) for w, x in zip(given, xs)]
    if len(theta) == len(xs):
        return tuple(slopes)
    return (y.centre + y.spread * Fraction(theta[0]) - _at_centre(slopes, xs), *slopes)


@within_floats("start")
def to_standard_units(theta: Vector, xs: Sequence[Units], y: Units) -> Vector:
    """The reverse of `to_callers_units`."""
    given = theta[len(theta) - len(xs) :]
    slopes = [float(Fraction(w) * x.spread / y.spread) for w, x in zip(given, xs)]
    if len(theta) == len(xs):
        return slopes
    return [float((Fraction(theta[0]) + _at_centre(given, xs) - y.centre) / y.spread), *slopes]


def _at_centre(slopes: Vector, xs: Sequence[Units]) -> Number:
    return sum(Fraction(w) * x.centre for w, x in zip(slopes, xs))
