"""A fit as plain descent sees it: the intercept, the weights and the units are folded into X and y.

The intercept is the coefficient of a column of ones. A row of weight c is that row times √c.

>>> from tinyreg.inputs.samples import read_all
>>> problem = pose(read_all([1, 3], [2, 6]), True, ridge=Fraction(0), standardised=True)
>>> problem.X, problem.y
(Matrix([[1.0, -1.0], [1.0, 1.0]]), [-1.0, 1.0])
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from ..errors import ShapeError, within_floats
from ..inputs.samples import Samples, read_column
from ..inputs.tables import Data
from ..matrix import Matrix
from ..numerics.elementwise import multiply
from ..numerics.exact import as_integers
from ..numerics.standardising import (
    UNCHANGED,
    Units,
    standardise,
    standardise_all,
    to_callers_units,
    to_standard_units,
)
from ..textbook.vectors import Vector, scale
from .conditioning import FLAT


class Problem(NamedTuple):
    """A fit as the loop sees it: all in floats."""

    X: Matrix
    y: Vector
    penalties: Vector  # the ridge, for each parameter
    flat: float  # the slope that counts as flat, for a column of size 1
    x_units: Sequence[Units]
    y_units: Units

    def tolerances(self, at_least: float = 0.0) -> Vector:
        """The slope that counts as flat for each parameter. It has the units of its column."""
        pairs = zip(self.X.T, self.penalties)
        sizes = [math.hypot(_size(x), math.sqrt(penalty)) for x, penalty in pairs]
        return scale(max(self.flat, at_least), sizes)

    def allowed_rise(self) -> float:
        """How far rounding alone can raise the loss."""
        return (1e-9 * _size(self.y)) ** 2

    def starting_point(self, start: Data) -> Vector:
        """The caller's `start` in the loop's units, or zeros."""
        p = self.X.shape[1]
        if start is None:
            return [0.0] * p
        start = read_column(start, "start")
        if len(start) != p:
            raise ShapeError(
                f"start has {len(start)} value(s), but the fit has {p}. "
                "Give the intercept first, if there is one, and then one value for each column."
            )
        return to_standard_units(start, self.x_units, self.y_units)

    def callers_theta(self, theta: Vector) -> Vector:
        """The loop's θ in the caller's units."""
        if self.y_units is UNCHANGED:
            return theta
        return to_callers_units(theta, self.x_units, self.y_units)

    @within_floats("the loss")
    def callers_losses(self, losses: Vector) -> tuple[float, ...]:
        """The loop's losses in the caller's units."""
        factor = self.y_units.spread**2
        float(factor * Fraction(max(losses, default=0)))  # raises if even one would overflow
        return tuple(scale(float(factor), losses))


@within_floats("a value")
def pose(samples: Samples, intercept: bool, ridge: Fraction, standardised: bool) -> Problem:
    """The problem, on standardised columns or on raw ones."""
    n = len(samples.y)
    weights, denominator = as_integers(samples.weights or [])
    total = sum(weights) or n
    ridge = ridge * denominator / total
    y, y_units = standardise(samples.y, weights, intercept)
    if standardised:
        xs, x_units = standardise_all(samples.columns, weights, intercept, ridge)
        flat = FLAT
    else:
        spread = y_units.spread if any(y) else abs(y_units.centre) or 1
        flat = float(spread / 10**10 + abs(y_units.centre) / 10**13)
        xs = [list(map(float, x)) for x in samples.columns]
        x_units = (UNCHANGED,) * len(xs)
        y, y_units = list(map(float, samples.y)), UNCHANGED
    columns = [[1.0] * n] * intercept + list(xs)
    if weights:
        roots = [math.sqrt(n * weight / total) for weight in weights]
        y, *columns = (multiply(roots, column) for column in [y, *columns])
    penalties = [0.0] * intercept + [float(ridge / units.spread**2) for units in x_units]
    return Problem(Matrix.unchecked(zip(*columns)), y, penalties, flat, x_units, y_units)


def _size(column: Vector) -> float:
    """The root mean square."""
    return math.hypot(*column) / math.sqrt(len(column))
