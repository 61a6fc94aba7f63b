"""Pictures of a fitted line: over its data, and by its residuals.

>>> from tinyreg import normal_equation
>>> x, y = [1, 2, 3], [2, 4, 6]
>>> "<title>y = 2*x</title>" in plot_fit(normal_equation(x, y), x, y)
True
"""

from __future__ import annotations

import operator
from array import array
from fractions import Fraction

from ...errors import DataError, within_floats
from ...inputs.features import exact_power
from ...inputs.samples import Samples
from ...inputs.tables import Data
from ...models.base import Model, samples_of
from ...models.linear import LinearModel
from ...numerics.evaluation import evaluate
from ...numerics.rounding import is_power
from ...textbook.vectors import Rows, Vector
from .svg import Axes, Plot
from .ticks import linear_axis

CURVE_POINTS = 200


class Points:
    """A line's rows, packed as floats. `x` is empty unless the features are x, x², x³ and so on."""

    def __init__(self, model: LinearModel) -> None:
        if not isinstance(model, LinearModel):
            raise DataError(
                "this plot needs a LinearModel first. For a classifier, use plot_losses."
            )
        self.model = model
        self.x, self.actual, self.predicted = array("d"), array("d"), array("d")

    @within_floats("a value to plot")
    def add(self, block: Samples) -> Samples:
        """Take in some more rows, and hand them on."""
        if len(self.x) == len(self.actual) and are_powers(block.columns):
            self.x.extend(map(float, block.columns[0]))
        else:
            del self.x[:]
        self.actual.extend(map(float, block.y))
        self.predicted.extend(evaluate(self.model.theta, block.columns))
        return block


def plot_fit(model: LinearModel, X: Data, y: Data = None) -> Plot:
    """The data with the fitted line or curve. For several features, predicted against actual."""
    return draw_fit(_points(model, X, y))


def plot_residuals(model: LinearModel, X: Data, y: Data = None) -> Plot:
    """Actual minus predicted, against predicted. A pattern here is one that the model lacks."""
    return draw_residuals(_points(model, X, y))


def _points(model: LinearModel, X: Data, y: Data) -> Points:
    points = Points(model)
    for block in samples_of(model, X, y):
        points.add(block)
    return points


@within_floats("a value to plot")
def draw_fit(points: Points) -> Plot:
    """`plot_fit`, for points that have been gathered already."""
    model, x, actual, predicted = points.model, points.x, points.actual, points.predicted
    if not x:
        axis = linear_axis([f(values) for f in (min, max) for values in (actual, predicted)])
        axes, ends = Axes(axis, axis), [axis.low, axis.high]
        marks = [axes.dots(actual, predicted), axes.line(ends, ends)]
        names = f"actual {model.target}", f"predicted {model.target}"
        return axes.plot("Predicted against actual", *names, marks)
    along = evenly_spaced(min(x), max(x), CURVE_POINTS)
    curve = evaluate(model.theta, powers(along, len(model.names)))
    axes = Axes(linear_axis(x), linear_axis([min(actual), max(actual), *curve]))
    marks = [axes.dots(x, actual), axes.line(along, curve)]
    return axes.plot(str(model), axis_name(model, 0), model.target, marks)


@within_floats("a value to plot")
def draw_residuals(points: Points) -> Plot:
    """`plot_residuals`, for points that have been gathered already."""
    predicted = points.predicted
    residuals = array("d", map(operator.sub, points.actual, predicted))
    axes = Axes(linear_axis(predicted), linear_axis([0, min(residuals), max(residuals)]))
    marks = [axes.dots(predicted, residuals), axes.line([axes.x.low, axes.x.high], [0, 0])]
    return axes.plot("Residuals", f"predicted {points.model.target}", "actual - predicted", marks)


def axis_name(model: Model, j: int) -> str:
    """A feature's name. For dates, that says from when the days are counted."""
    name = model.names[j]
    origin = dict(model.design.origins).get(name) if model.design else None
    return f"{name}, in days since {origin:%Y-%m-%d}" if origin else name


def evenly_spaced(low: float, high: float, steps: int) -> Vector:
    """Exact values from low to high, so that their powers are exact too."""
    return [Fraction(low) + (Fraction(high) - Fraction(low)) * i / steps for i in range(steps + 1)]


def powers(x: Vector, degree: int) -> Rows:
    """The columns x, x², … up to the degree."""
    return [exact_power(x, k) for k in range(1, degree + 1)]


def are_powers(columns: Rows) -> bool:
    """Are the columns x, x², x³ and so on, whether exactly or rounded?"""
    return all(is_power(columns[0], k, column, 1e-9) for k, column in enumerate(columns[1:], 2))
