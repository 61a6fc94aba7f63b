"""Descend: every step of gradient descent for a line, over the contours of its loss.

>>> round(landscape(standardised=True)["stableRate"], 9)  # the Hessian is 2I
1.0
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cache

import tinyreg
from tinyreg.io.plots.descent import contours
from tinyreg.io.plots.ticks import log_axis
from tinyreg.loss import largest_stable_rate
from tinyreg.numerics.standardising import standardise
from tinyreg.textbook.vectors import Vector

from ..checks import Json, Parts, Problem, requested_choice, requested_numbers, result_of
from ..data import axis
from ..textbooks import Textbook

X_VALUES = [0.4, 0.8, 1.1, 1.5, 1.9, 2.2, 2.6, 3.0, 3.3, 3.7]
Y_VALUES = [1.9, 1.6, 2.7, 2.3, 3.4, 2.9, 3.3, 4.3, 3.8, 4.7]
# The two ranges are equally long, so that a circle looks like one.
INTERCEPTS, SLOPES = [-2, 6], [-3, 5]
STEPS = 150
RUNAWAY = 1e6  # descent is stopped once its loss has grown so many times


def setup() -> Json:
    """The landscape for each place of the switch."""
    return {"plain": landscape(standardised=False), "standardised": landscape(standardised=True)}


def descend(request: Json, book: Textbook) -> Parts:
    """θ, the loss and the line after each step."""
    standardised = requested_choice(request, "standardised", [False, True])
    start = requested_numbers(request, "start", [2])
    rate = requested_numbers(request, "rate")
    if rate <= 0:
        raise Problem("The learning rate must be above 0.")

    frames = list(_frames(book, _feature(standardised), rate, start))
    losses = [frame["loss"] for frame in frames]
    yield {"frames": frames, **_loss_curve(losses)}
    yield {"note": _divergence(rate, landscape(standardised)["stableRate"], losses)}


@cache
def landscape(standardised: bool) -> Json:
    """All that depends only on the data. It comes from the library, not the textbook."""
    x = _feature(standardised)
    far_off = tinyreg.gradient_descent(x, Y_VALUES, start=[0, -2.5], learning_rate=0.01, steps=0)
    best, rings = contours(far_off, x, Y_VALUES, None)
    X = tinyreg.Matrix([1, value] for value in x)
    return {
        "points": list(zip(x, Y_VALUES)),
        "lineAxes": [axis("standardised x" if standardised else "x", x), axis("y", [0, 6])],
        "thetaAxes": [axis("intercept θ₀", INTERCEPTS), axis("slope θ₁", SLOPES)],
        "contours": [list(zip(*ring)) for ring in rings],
        "best": best,
        "stableRate": largest_stable_rate(X, penalties=[0, 0]),
    }


def _feature(standardised: bool) -> Vector:
    return standardise(X_VALUES)[0] if standardised else X_VALUES


def _frames(book: Textbook, x: Vector, rate: float, theta: Vector) -> Iterator[Json]:
    X = book.module("matrix").Matrix([[1, value] for value in x])
    least_squares, descent = book.module("least_squares"), book.module("descent")
    ends = min(x) - 1, max(x) + 1
    losses = []
    for _ in range(STEPS + 1):
        r = result_of("residuals", least_squares.residuals(X, [*Y_VALUES], [*theta]), [len(x)])
        losses.append(result_of("loss", least_squares.loss(r)))
        line = [(end, theta[0] + theta[1] * end) for end in ends]
        yield {"theta": theta, "loss": losses[-1], "line": line}
        if losses[-1] > RUNAWAY * losses[0]:
            return
        moved = descent.gradient_descent(X, [*Y_VALUES], rate, 1, [*theta])
        theta = result_of("gradient_descent", moved, [2])


def _loss_curve(losses: Vector) -> Json:
    if min(losses) <= 0:
        raise Problem(f"loss returned {min(losses):g}, but no line has a loss of 0 or less here.")
    powers = [math.log10(loss) for loss in losses]
    up = {"label": "loss (log scale)", **log_axis(powers)._asdict()}
    across = axis("step", [0, max(5, len(losses) - 1)])
    return {"lossCurve": list(enumerate(powers)), "lossAxes": [across, up]}


def _divergence(rate: float, stable_rate: float, losses: Vector) -> str | None:
    """Why the loss does not fall, if it does not."""
    # A step multiplies the distance across the valley by 1 − rate·λ, and stable_rate is 2/λ.
    growth = 2 * rate / stable_rate - 1
    if math.isclose(growth, 1):
        return "At exactly the largest stable rate, θ jumps across the valley and back for ever."
    if growth > 1:
        return (
            f"Descent diverges: {rate:g} is past the largest stable rate, {stable_rate:.4g}. "
            f"Each step overshoots the valley, and lands {growth:.4g} times as far up the "
            "other side. Lower the rate."
        )
    if losses[-1] > losses[0] and not math.isclose(losses[-1], losses[0]):
        return "The loss rises although the rate is stable. Check the gradient and the step."
    return None
