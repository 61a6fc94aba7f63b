"""Pictures of descent: the loss at each step, and the path over the loss's contours.

>>> "The loss at each step" in plot_losses([100, 10, 1])
True
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from itertools import chain
from typing import Any

from ...errors import DataError, ShapeError, within_floats
from ...inputs.samples import read_all, read_column
from ...inputs.tables import Data
from ...models.descent import gradient_descent
from ...textbook.vectors import Vector
from .contours import contours
from .svg import BLUE, COLOURS, GREY, RED, Axes, Plot
from .ticks import linear_axis, log_axis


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
    return axes.plot(
        "The loss at each step", "step", "loss (log scale)", [*marks, axes.legend(runs)]
    )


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
    header, columns, _, y, weights = read_all(X, y, options.pop("weights", None))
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
