"""Pictures of a fitted model with its data: a curve, its residuals, or a classifier.

>>> from tinyreg import normal_equation, softmax_regression
>>> x, y, labels = [1, 2, 3], [2, 4, 6], ["a", "a", "b"]
>>> "<title>y = 2*x</title>" in plot_fit(normal_equation(x, y), x, y)
True
>>> "probability of b" in plot_fit(softmax_regression(x, labels), x, labels)
True
"""

from __future__ import annotations

import operator
from array import array
from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from ...errors import DataError, list_some, within_floats
from ...inputs.features import exact_power
from ...inputs.samples import Data, Samples, require_rows
from ...models.base import Model, samples_of
from ...models.classifier import Classifier
from ...models.linear import LinearModel
from ...numerics.exact import evaluate, predictions
from ...numerics.rounding import is_power
from ...stats.metrics import count_confusions
from ...textbook.vectors import Rows, Vector
from .svg import BLUE, COLOURS, Axes, Plot
from .ticks import Axis, linear_axis

CURVE_POINTS = 200
CELLS = 160  # a classifier's regions are drawn as this many cells across, and this many down
MOST_COUNTS = 15  # past this many classes, a confusion matrix has no room for its numbers


class Points(NamedTuple):
    """The rows, as a picture needs them. A class is stored as its index in the model's classes."""

    features: Rows  # only those that get an axis
    actual: Vector
    predicted: Vector
    weights: Vector
    polynomial: bool  # True if the features are x, x², x³ and so on


@within_floats("a value to plot")
def plot_fit(model: LinearModel | Classifier, X: Data, y: Data = None) -> Plot:
    """The data with the fitted curve or regions, or for many features predicted against actual."""
    if isinstance(model, LinearModel):
        points = _points(model, X, y)
        return _curve(model, points) if points.polynomial else _against_actual(model, points)
    if not isinstance(model, Classifier):
        raise DataError("plot_fit takes a fitted model, then the data. Put the model first.")
    points, has_colours = _points(model, X, y), len(model.classes) <= len(COLOURS)
    if has_colours and points.polynomial:
        return _probabilities(model, points)
    if has_colours and len(model.names) == 2:
        return _regions(model, points)
    return _confusion(model, points)


@within_floats("a value to plot")
def plot_residuals(model: Model, X: Data, y: Data = None) -> Plot:
    """Actual minus predicted, against predicted. A pattern here is one that the model misses."""
    if not isinstance(model, LinearModel):
        remedy = "use plot_fit for a classifier"
        raise DataError("only a linear model has residuals to plot.", [remedy])
    _, actual, predicted, _, _ = _points(model, X, y)
    residuals = array("d", map(operator.sub, actual, predicted))
    axes = Axes(linear_axis(predicted), linear_axis([0, min(residuals), max(residuals)]))
    marks = [axes.dots(predicted, residuals), axes.line([axes.x.low, axes.x.high], [0, 0])]
    return axes.plot("Residuals", f"predicted {model.target}", "actual - predicted", marks)


def _points(model: LinearModel | Classifier, X: Data, y: Data) -> Points:
    """The rows, read a block at a time and packed as floats."""
    features = [array("d") for _ in model.names[:2]]
    actual, predicted, weights = array("d"), array("d"), array("d")
    polynomial = bool(model.names)
    has_regions = isinstance(model, Classifier) and len(model.names) == 2
    for block in samples_of(model, X, y):
        polynomial = polynomial and _are_powers(block.columns)
        shown = 2 if has_regions else 1 if polynomial else 0
        for kept, column in zip(features, block.columns[:shown]):
            kept.extend(map(float, column))
        if isinstance(model, Classifier):
            actual.extend(_class_indices(model, block.y))
            if len(model.classes) > len(COLOURS) or not has_regions:
                predicted.extend(_class_indices(model, model.classes_for(block)))
            weights.extend(map(float, block.weights or ()))
        else:
            actual.extend(map(float, block.y))
            predicted.extend(predictions(model.theta, block))
    require_rows(len(actual))
    return Points(features, actual, predicted, weights, polynomial)


def _class_indices(model: Classifier, labels: Vector) -> list[int]:
    indices = {label: k for k, label in enumerate(model.classes)}
    if unknown := [label for label in labels if label not in indices]:
        problem = f"{unknown[0]!r} is not among the classes {list_some(model.classes)}."
        raise DataError(problem, ["leave out its rows"])
    return [indices[label] for label in labels]


def _curve(model: LinearModel, points: Points) -> Plot:
    x, y = points.features[0], points.actual
    along = _evenly_spaced(min(x), max(x), CURVE_POINTS)
    curve = evaluate(model.theta, _powers(along, len(model.names)))
    axes = Axes(linear_axis(x), linear_axis([min(y), max(y), *curve]))
    marks = [axes.dots(x, y), axes.line(along, curve)]
    return axes.plot(str(model), _axis_name(model, 0), model.target, marks)


def _against_actual(model: LinearModel, points: Points) -> Plot:
    actual, predicted = points.actual, points.predicted
    axis = linear_axis([min(actual), max(actual), min(predicted), max(predicted)])
    axes, ends = Axes(axis, axis), [axis.low, axis.high]
    marks = [axes.dots(actual, predicted), axes.line(ends, ends)]
    names = f"actual {model.target}", f"predicted {model.target}"
    return axes.plot("Predicted against actual", *names, marks)


def _probabilities(model: Classifier, points: Points) -> Plot:
    x = points.features[0]
    along = _evenly_spaced(min(x), max(x), CURVE_POINTS)
    grid = Samples(model.header, _powers(along, len(model.names)), range(len(along)))
    curves = list(zip(*model.probabilities_of(grid)))
    title, x_name = f"The probability of each {model.target}", _axis_name(model, 0)
    if len(model.classes) == 2:
        axes = Axes(linear_axis(x), linear_axis([0, 1]))
        marks = [axes.dots(x, points.actual), axes.line(along, curves[1])]
        return axes.plot(title, x_name, f"probability of {model.classes[1]}", marks)
    # Each class's rows lie on a line of their own, below the curves.
    heights = [-0.04 * k for k in range(1, len(curves) + 1)]
    axes = Axes(_with_room_for_legend(linear_axis(x)), linear_axis([heights[-1], 1]))
    marks = []
    for k, (curve, height, colour) in enumerate(zip(curves, heights, COLOURS)):
        own = _of_class(x, points, k)
        marks += [axes.dots(own, [height] * len(own), colour), axes.line(along, curve, colour)]
    return axes.plot(title, x_name, "probability", [*marks, axes.legend(model.classes)])


def _regions(model: Classifier, points: Points) -> Plot:
    a, b = points.features
    axes = Axes(_with_room_for_legend(linear_axis(a)), linear_axis(b))
    marks = list(_shading(model, axes))
    for k, colour in enumerate(COLOURS[: len(model.classes)]):
        marks.append(axes.dots(_of_class(a, points, k), _of_class(b, points, k), colour))
    names = _axis_name(model, 0), _axis_name(model, 1)
    return axes.plot(f"The predicted {model.target}", *names, [*marks, axes.legend(model.classes)])


def _shading(model: Classifier, axes: Axes) -> Iterator[str]:
    """A grid of cells in the colours of their classes. Neighbours in a row share one box."""
    across = list(map(float, _evenly_spaced(axes.x.low, axes.x.high, CELLS)))
    up = list(map(float, _evenly_spaced(axes.y.low, axes.y.high, CELLS)))
    centres = [(left + right) / 2 for left, right in zip(across, across[1:])]
    colours = dict(zip(model.classes, COLOURS))
    for bottom, top in zip(up, up[1:]):
        cells = Samples(model.header, [centres, [(bottom + top) / 2] * CELLS], range(CELLS))
        start = 0
        for each, run in groupby(model.classes_for(cells)):
            end = start + len(list(run))
            yield axes.box([across[start], across[end]], [bottom, top], colours[each], 0.16)
            start = end


def _confusion(model: Classifier, points: Points) -> Plot:
    k = len(model.classes)
    ticks = [(j + 0.5, str(each)[:16]) for j, each in enumerate(model.classes)]
    few = ticks[:: 1 + k // MOST_COUNTS]
    axes, marks = Axes(Axis(0, k, ticks), Axis(k, 0, few)), []
    counts = count_confusions(points.actual, points.predicted, range(k), points.weights)
    for i, row in counts.items():
        total = sum(row.values())
        for j, count in row.items():
            if count:
                marks.append(axes.box([j, j + 1], [i, i + 1], BLUE, 0.1 + 0.5 * count / total))
            if k <= MOST_COUNTS:
                marks.append(axes.label(j + 0.5, i + 0.5, f"{count:,.7g}"))
    names = f"predicted {model.target}", f"actual {model.target}"
    return axes.plot("The confusion matrix", *names, marks, grid=False)


def _of_class(values: Vector, points: Points, k: int) -> Vector:
    return array("d", (value for value, index in zip(values, points.actual) if index == k))


def _with_room_for_legend(axis: Axis) -> Axis:
    return linear_axis([axis.low, axis.high + (axis.high - axis.low) / 5])


def _axis_name(model: Model, j: int) -> str:
    """A feature's name. For dates, it also gives the day from which they are counted."""
    name = model.names[j]
    origin = dict(model.design.origins).get(name) if model.design else None
    return f"{name}, in days since {origin:%Y-%m-%d}" if origin else name


def _evenly_spaced(low: float, high: float, steps: int) -> Vector:
    """Exact values from low to high, so that their powers are exact too."""
    return [Fraction(low) + (Fraction(high) - Fraction(low)) * i / steps for i in range(steps + 1)]


def _powers(x: Vector, degree: int) -> Rows:
    """The columns x, x², … up to the degree."""
    return [exact_power(x, k) for k in range(1, degree + 1)]


def _are_powers(columns: Rows) -> bool:
    """True if the columns are x, x², x³ and so on, whether exactly or rounded."""
    return all(is_power(columns[0], k, column, 1e-9) for k, column in enumerate(columns[1:], 2))
