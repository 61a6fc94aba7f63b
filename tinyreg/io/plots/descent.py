"""Pictures of descent: the loss at each step, and the path over the loss's contours.

>>> "The loss at each step" in plot_losses([100, 10, 1])
True
"""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial
from itertools import chain
from typing import Union

from ...errors import DataError, ShapeError, within_floats
from ...inputs.samples import Data, read_all, read_column
from ...loop import OnStep
from ...models.base import Model
from ...models.descent import gradient_descent
from ...models.linear import LinearModel
from ...models.normal import solve_moments
from ...numerics.exact import square_root
from ...numerics.moments import Moments
from ...textbook.vectors import Vector, subtract
from .svg import BLUE, COLOURS, GREY, RED, Axes, Plot
from .ticks import linear_axis, log_axis

Run = Union[Model, Vector]  # a fitted model, or its losses
Curve = tuple[Vector, Vector]


@within_floats("a loss")
def plot_losses(model: Run | Mapping[str, Run]) -> Plot:
    """The loss at each step, on a log scale: of a model, of a list, or of a dict of either."""
    runs = model if isinstance(model, Mapping) else {"": model}
    if not 0 < len(runs) <= len(COLOURS):
        raise DataError(f"there are {len(runs)} runs to plot. Give from 1 to {len(COLOURS)}.")
    curves = list(map(_losses_of, runs.values()))
    scale = log_axis([math.log10(loss) for loss in chain(*curves) if loss] or [0])
    # A log scale has no place for 0, so a loss of 0 is drawn at the bottom edge.
    curves = [[math.log10(loss) if loss else scale.low for loss in curve] for curve in curves]
    steps = linear_axis([0, max(5, *(len(curve) - 1 for curve in curves))])
    axes = Axes(steps, scale)
    marks = [axes.line(range(len(c)), c, colour) for c, colour in zip(curves, COLOURS)]
    marks.append(axes.legend(runs))
    return axes.plot("The loss at each step", "step", "loss (log scale)", marks)


def _losses_of(run: Run) -> Vector:
    if getattr(run, "losses", None) == ():
        raise DataError("the normal equation takes no steps to plot. Use gradient_descent.")
    losses = read_column(getattr(run, "losses", run), "losses")
    if min(losses) < 0:
        raise DataError(f"a log scale cannot show the loss {min(losses)}. Give losses from 0 up.")
    return losses


@within_floats("a value to plot")
def plot_descent(
    X: Data, y: Data, *, weights: Data = None, on_step: OnStep | None = None, **options: object
) -> Plot:
    """The path that `gradient_descent` takes with these options, over the loss's contours."""
    header, columns, _, y, weights = read_all(X, y, weights)
    X = dict(zip(header.names, columns))
    descend: Callable[..., LinearModel] = partial(gradient_descent, X, y, weights=weights)
    start = descend(**{**options, "steps": 0})
    if len(start.theta) != 2:
        problem = f"the fit has {len(start.theta)} parameter(s), and a picture has room for two."
        raise ShapeError(problem, ["give one feature, or two with intercept=False"])
    path = [start.theta]

    def follow(step: int, theta: Vector, loss: float) -> None:
        path.append(tuple(theta))
        if on_step:
            on_step(step, theta, loss)

    descend(on_step=follow, **options)
    a, b = ([float(value) for value in values] for values in zip(*path))
    best, rings = contours(start, X, y, weights)
    axes = Axes(*(linear_axis(_widened([*values, c])) for values, c in zip((a, b), best)))
    marks = [axes.line(*ring, GREY, width=1) for ring in rings]
    marks += [axes.line(a, b, BLUE), axes.dots(a, b), axes.dots(best[:1], best[1:], RED)]
    names = ["intercept", *(f"coefficient of {name}" for name in header.names)][-2:]
    return axes.plot("Descent's path to the least loss", names[0], names[1], marks)


def contours(start: LinearModel, X: Data, y: Data, weights: Data) -> tuple[Vector, list[Curve]]:
    """The best θ, and evenly spaced contours around it, of which one passes through the start.

    With d = θ − best and XᵀX = [[a, b], [b, c]], the loss exceeds its least in proportion to

        dᵀ·XᵀX·d = a·(d₀ + d₁·b/a)² + (c − b²/a)·d₁² = u² + v²

    so each contour is a circle in u and v.
    """
    moments = Moments.of(X, y, weights)
    best = solve_moments(moments, intercept=start.has_intercept, ridge=start.ridge).theta
    XtX, _ = moments.products(start.has_intercept)
    (a, b), (_, c) = XtX
    penalty = Fraction(start.ridge) * moments.denominator
    a += 0 if start.has_intercept else penalty
    c += penalty
    d = subtract(list(map(Fraction, start.theta)), best)
    # If the start is already the best θ, the excess is 0, and any other size will do.
    excess = a * d[0] ** 2 + 2 * b * d[0] * d[1] + c * d[1] ** 2 or a
    across, along = (float(square_root(excess / size)) for size in (a, c - b * b / a))
    best, shear = tuple(map(float, best)), float(b / a)

    def ring(radius: float) -> Curve:
        angles = [math.tau * i / 240 for i in range(241)]
        d1 = [radius * along * math.sin(angle) for angle in angles]
        d0 = [radius * across * math.cos(angle) - shear * v for angle, v in zip(angles, d1)]
        return [best[0] + value for value in d0], [best[1] + value for value in d1]

    return best, [ring(k / 6) for k in (0.25, 0.5, *range(1, 11))]


def _widened(values: Vector) -> Vector:
    room = (max(values) - min(values)) / 3
    return [min(values) - room, max(values) + room]
