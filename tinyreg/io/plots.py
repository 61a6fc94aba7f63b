"""What does a fit look like? Four pictures: the fit, its residuals, its losses and its path.

>>> from tinyreg import normal_equation
>>> x, y = [1, 2, 3], [2, 4, 6]
>>> "<title>y = 2*x</title>" in plot_fit(normal_equation(x, y), x, y)
True
"""

from __future__ import annotations

import math
from array import array
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import chain
from typing import Any, NamedTuple

from ..descent import gradient_descent
from ..errors import DataError, ShapeError
from ..exact import within_floats
from ..features import feature_blocks, polynomial_features
from ..model import LinearModel, evaluate
from ..samples import Data, read_all, read_column
from ..vectors import Rows, Vector, subtract
from .contours import contours
from .svg import BLUE, COLOURS, GREY, RED, Axes, Plot
from .ticks import linear_axis, log_axis


class Points(NamedTuple):
    """A model's rows, packed as floats. `x` is None unless every feature is a power of it."""

    x: Vector | None
    actual: Vector
    predicted: Vector


def plot_fit(model: LinearModel, X: Data, y: Data) -> Plot:
    """The data with the fitted line or curve. For several features, predicted against actual."""
    return draw_fit(model, points_of(model, [(X, y)]))


@within_floats("a value to plot")
def draw_fit(model: LinearModel, points: Points) -> Plot:
    """`plot_fit`, for points that have been gathered already."""
    x, actual, predicted = points
    if x is None:
        axis = linear_axis([f(values) for f in (min, max) for values in (actual, predicted)])
        axes, ends = Axes(axis, axis), [axis.low, axis.high]
        marks = [axes.dots(actual, predicted), axes.line(ends, ends)]
        names = f"actual {model.target}", f"predicted {model.target}"
        return axes.plot("Predicted against actual", *names, marks)
    low, high = Fraction(min(x)), Fraction(max(x))
    along = [low + (high - low) * i / 200 for i in range(201)]
    curve = evaluate(model.theta, list(zip(*polynomial_features(along, len(model.names)))))
    axes = Axes(linear_axis(x), linear_axis([min(actual), max(actual), *curve]))
    marks = [axes.dots(x, actual), axes.line(along, curve)]
    return axes.plot(str(model), model.names[0], model.target, marks)


@within_floats("a value to plot")
def plot_residuals(model: LinearModel, X: Data, y: Data) -> Plot:
    """Actual minus predicted, against predicted. A pattern here is one that the model misses."""
    _, actual, predicted = points_of(model, [(X, y)])
    misses = subtract(actual, predicted)
    axes = Axes(linear_axis(predicted), linear_axis([0, min(misses), max(misses)]))
    marks = [axes.dots(predicted, misses), axes.line([axes.x.low, axes.x.high], [0, 0])]
    return axes.plot("Residuals", f"predicted {model.target}", "actual - predicted", marks)


@within_floats("a value to plot")
def points_of(model: LinearModel, chunks: Iterable[tuple[Data, Data]]) -> Points:
    """The points of every (X, y) in the chunks."""
    if not isinstance(model, LinearModel):
        raise DataError("this plot needs a LinearModel first. For a classifier, use plot_losses.")
    x, actual, predicted, one_curve = array("d"), array("d"), array("d"), True
    for X, y in chunks:
        actual.extend(map(float, read_column(y, "y")))
        for columns in feature_blocks(X, model.header, model.sources):
            predicted.extend(evaluate(model.theta, columns))
            one_curve = one_curve and _are_powers(columns)
            x.extend(map(float, columns[0]) if one_curve else ())
    if len(actual) != len(predicted):
        raise ShapeError(
            f"X has {len(predicted)} rows, but y has {len(actual)}. Give one for each."
        )
    return Points(x if one_curve else None, actual, predicted)


def _are_powers(columns: Rows) -> bool:
    pairs = zip(columns, columns[1:])
    return all(math.isclose(a * x, b) for A, B in pairs for x, a, b in zip(columns[0], A, B))


@within_floats("a loss")
def plot_losses(model: Any) -> Plot:
    """The loss at each step, on a log scale: of a model, of a list, or of a dict of either."""
    runs = model if isinstance(model, Mapping) else {"": model}
    if not 0 < len(runs) <= len(COLOURS):
        raise DataError(f"there are {len(runs)} runs to plot. Give from 1 to {len(COLOURS)}.")
    curves = list(map(_losses_of, runs.values()))
    scale = log_axis([math.log10(loss) for loss in chain(*curves) if loss] or [0])
    # A log scale has no place for 0, so there the line leaves through the bottom edge.
    curves = [[math.log10(loss) if loss else scale.low for loss in curve] for curve in curves]
    steps = linear_axis([0, max(5, *(len(curve) - 1 for curve in curves))])
    axes = Axes(steps, scale)
    marks = [axes.line(range(len(c)), c, colour) for c, colour in zip(curves, COLOURS)]
    legend = axes.legend(list(map(str, runs)))
    return axes.plot("The loss at each step", "step", "loss (log scale)", [*marks, legend])


def _losses_of(run: Any) -> Vector:
    if getattr(run, "losses", None) == ():
        raise DataError("the normal equation takes no steps to plot. Use gradient_descent.")
    losses = read_column(getattr(run, "losses", run), "losses")
    if min(losses) < 0:
        raise DataError(f"a log scale cannot show the loss {min(losses)}. Give losses from 0 up.")
    return losses


@within_floats("a value to plot")
def plot_descent(X: Data, y: Data, **options: Any) -> Plot:
    """The path that `gradient_descent` takes with these options, over the loss's contours."""
    header, (columns, y, weights) = read_all(X, y, options.pop("weights", None))
    X, options = dict(zip(header.names, columns)), {**options, "weights": weights}
    start = gradient_descent(X, y, **{**options, "steps": 0})
    if len(start.theta) != 2:
        raise ShapeError(
            f"the fit has {len(start.theta)} parameter(s), and a picture has room for two. "
            "Give one feature, or two with intercept=False."
        )
    path, follow = [start.theta], options.pop("on_step", None) or (lambda *_: None)

    def on_step(step: int, theta: Vector, loss: float) -> None:
        path.append(tuple(theta))
        follow(step, theta, loss)

    gradient_descent(X, y, on_step=on_step, **options)
    a, b = ([float(value) for value in values] for values in zip(*path))
    best, rings = contours(start, X, y, weights)
    axes = Axes(*(linear_axis(_widened([*values, c])) for values, c in zip((a, b), best)))
    marks = [axes.line(*ring, GREY, width=1) for ring in rings]
    marks += [axes.line(a, b, BLUE), axes.dots(a, b), axes.dots(best[:1], best[1:], RED)]
    names = ["intercept", *(f"coefficient of {name}" for name in header.names)][-2:]
    return axes.plot("Descent's path to the least loss", names[0], names[1], marks)


def _widened(values: Vector) -> Vector:
    room = (max(values) - min(values)) / 3
    return [min(values) - room, max(values) + room]
