"""How do intercepts, weights and units fit into plain descent? They are folded into X and y.

The intercept is the coefficient of a column of ones. A row of weight c is that row times √c.

>>> problem = pose(Block([[1, 3]], [2, 6], None), True, ridge=Fraction(0), standardised=True)
>>> problem.X, problem.y
(Matrix([[1.0, -1.0], [1.0, 1.0]]), [-1.0, 1.0])
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from ..errors import ShapeError, within_floats
from ..inputs.samples import Block, read_column
from ..inputs.tables import Data
from ..matrix import Matrix
from ..numerics.elementwise import multiply
from ..numerics.exact import as_integers
from ..numerics.standardising import (
    UNCHANGED,
    Units,
    standardise,
    to_callers_units,
    to_standard_units,
)
from ..textbook.vectors import Rows, Vector, scale


class Problem(NamedTuple):
    """A fit as the loop sees it: all in floats."""

    X: Matrix
    y: Vector
    penalties: Vector  # the ridge, for each parameter
    tolerances: Vector  # for each parameter, the slope that counts as flat
    noise: float  # how far rounding alone can raise the loss
    x_units: Sequence[Units]
    y_units: Units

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
def pose(samples: Block, intercept: bool, ridge: Fraction, standardised: bool) -> Problem:
    """The problem, on standardised columns or on raw ones."""
    n = len(samples.y)
    weights, denominator = as_integers(samples.weights or [1] * n)
    total = sum(weights)
    ridge = ridge * denominator / total
    y, y_units = standardise(samples.y, weights, intercept)
    if standardised:
        xs, x_units = zip(*(standardise(x, weights, intercept, ridge) for x in samples.columns))
        flat = 1e-12 + _rounding_noise(samples.columns, x_units)
    else:
        spread = y_units.spread if any(y) else abs(y_units.centre) or 1
        flat = float(spread / 10**10 + abs(y_units.centre) / 10**13)
        xs, x_units = tuple(samples.columns), (UNCHANGED,) * len(samples.columns)
        y, y_units = samples.y, UNCHANGED
    roots = [math.sqrt(n * weight / total) for weight in weights]
    columns = [roots] * intercept + [multiply(roots, x) for x in xs]
    penalties = [0.0] * intercept + [float(ridge / units.spread**2) for units in x_units]
    # A slope is in the units of y times those of its column.
    sizes = [math.hypot(_size(x), math.sqrt(penalty)) for x, penalty in zip(columns, penalties)]
    y = multiply(roots, y)
    noise = (1e-9 * _size(y)) ** 2
    X = Matrix.unchecked(zip(*columns))
    return Problem(X, y, penalties, scale(flat, sizes), noise, x_units, y_units)


def _size(column: Vector) -> float:
    return math.hypot(*column) / math.sqrt(len(column))


def _rounding_noise(columns: Rows, units: Sequence[Units]) -> float:
    """The slope that rounding in the data can leave along a combination of dependent columns.

    Standardising 1000000.1, 1000000.2, … magnifies the error in their last bits ten million times.
    """
    offsets = [
        abs(centre) / spread
        for column, (centre, spread) in zip(columns, units)
        if float in map(type, column) and min(column) < max(column)
    ]
    return 1e-16 * float(min(10**7, max(offsets, default=0)))
