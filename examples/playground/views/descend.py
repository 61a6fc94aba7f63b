"""Descend: every step of gradient descent for a line, until it arrives at the normal equation's.

With m and v for the mean and the variance of x, and d = θ − best, the loss exceeds its least by

    (d₀ + m·d₁)² + v·d₁²

So its contours are ellipses. For a standardised x they are circles, and any rate below 1 is stable:

>>> _stable_rate([-1, 1])
1.0
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator

from tinyreg import textbook
from tinyreg.textbook.vectors import Rows, Vector, scale, subtract

from ..checks import Json, Parts, Problem, requested_choice, requested_numbers, result_of
from ..data import axis, height, log_axis, mean_and_variance, unstandardised
from ..points import requested_points
from ..textbooks import Textbook

MAX_STEPS = 2000
LEAST_RATE = 0.0001
RUNAWAY = 1000  # descent is stopped once its loss has grown so many times
RINGS = [0.25, 0.5, *range(1, 13)]  # the contours' radii; the last passes the plot's far corner


def descend(request: Json, book: Textbook) -> Parts:
    """Where descent should end, and then θ, the line and the loss after each step."""
    standardised = requested_choice(request, "standardised", [False, True])
    intercept, slope = requested_numbers(request, "start", [2])  # a line, in the points' own x
    rate = requested_numbers(request, "rate")
    if rate < LEAST_RATE:
        raise Problem(f"The learning rate must be {LEAST_RATE} or more.")
    x, y = requested_points(request)
    _require_one_best_line(x)
    column = textbook.standardise(x) if standardised else x
    mean, variance = mean_and_variance(x) if standardised else (0, 1)
    start = [intercept + slope * mean, slope * math.sqrt(variance)]

    def line_of(theta: Vector) -> Vector:
        return _as_shown(unstandardised(theta, [x]) if standardised else theta)

    # The goal comes from our textbook, so it is there however little of a learner's is written.
    X = textbook.powers(column, degree=1)
    best = textbook.normal_equation(X, y)
    goal, least = line_of(best), textbook.loss(textbook.residuals(X, y, best))
    limit = _stable_rate(column)
    yield {"best": {"theta": best, "line": goal, "loss": least}}
    yield {"stableRate": limit, "limitDigits": _digits_apart(limit, rate)}
    yield {"units": [mean, math.sqrt(variance)], **_valley(column, best, start, standardised)}

    frames: list[Json] = []
    for theta, loss in _steps(book, X, y, rate, start):
        line = line_of(theta)
        frames += [{"theta": theta, "line": line, "loss": loss, "distance": math.dist(line, goal)}]
        if line == goal or loss > RUNAWAY * max(1, frames[0]["loss"]):
            break
    yield {"frames": frames, **_loss_curve(frames, least)}
    if line == goal:
        return
    if rate > limit or math.isclose(rate, limit):
        yield {"note": _divergence(rate, limit)}
    else:
        steps = _steps_needed(X, rate, subtract(best, start), lambda d: line_of(subtract(best, d)))
        advice = "" if standardised else " Standardise x, and compare."
        yield {"note": f"At this rate, descent needs about {steps:,} steps to arrive.{advice}"}


def _as_shown(line: Vector) -> Vector:
    """A line to three decimals. Descent has arrived when its line is the best one, as shown.

    We round twice, so that a goal that is halfway between two results is reached from either side:

    >>> _as_shown([0.0625 - 1e-7, 0.0625, 0.0625 + 1e-7])
    [0.062, 0.062, 0.062]
    """
    return [round(round(value, 6), 3) for value in line]


def _require_one_best_line(x: Vector) -> None:
    _, variance = mean_and_variance(x)
    if variance > 1e-9:  # points on the page's grid have far more, or else none
        return
    cause = "There is only one point" if len(x) == 1 else "All the points have the same x"
    raise Problem(
        f"{cause}, so many lines share the least loss. XᵀX has no inverse, and where descent ends "
        "depends on where it starts. Add a point at another x."
    )


def _steps(
    book: Textbook, our_X: textbook.Matrix, y: Vector, rate: float, theta: Vector
) -> Iterator[tuple[Vector, float]]:
    """θ and its loss, at the start and after each step."""
    X = book.get("matrix", "Matrix")(our_X.rows)
    residuals, loss = book.get("least_squares", "residuals"), book.get("least_squares", "loss")
    gradient_descent = book.get("descent", "gradient_descent")
    for _ in range(MAX_STEPS + 1):
        yield theta, result_of("loss", loss(residuals(X, [*y], [*theta])))
        theta = result_of("gradient_descent", gradient_descent(X, [*y], rate, 1, [*theta]), [2])


def _stable_rate(x: Vector) -> float:
    """1/λ, where λ is the larger eigenvalue of XᵀX/n = [[1, m], [m, m² + v]]."""
    mean, variance = mean_and_variance(x)
    mean_square = mean**2 + variance
    return 1 / ((1 + mean_square) / 2 + math.hypot((1 - mean_square) / 2, mean))


def _valley(x: Vector, best: Vector, start: Vector, standardised: bool) -> Json:
    """The contours, on a square around the best θ that holds the zeros and the start too."""
    half = max(2, *(1.3 * abs(value) for value in best))
    half = max(half, *(abs(d) / 1.08 for d in subtract(start, best)))  # an axis has 8% to spare
    step = 10 ** math.floor(math.log10(half / 10))
    labels = ["intercept θ₀", "slope θ₁" + (", for standardised x" if standardised else "")]
    axes = [axis(label, [b - half, b + half], step) for label, b in zip(labels, best)]

    mean, variance = mean_and_variance(x)
    corner = half * math.sqrt((1 + abs(mean)) ** 2 + variance)
    rings = [_contour(best, mean, variance, corner * k / RINGS[-1]) for k in RINGS]
    return {"thetaAxes": axes, "contours": rings}


def _contour(best: Vector, mean: float, variance: float, radius: float) -> Rows:
    """Where the loss exceeds its least by radius²."""
    ring = []
    for angle in (math.tau * i / 120 for i in range(120)):
        d1 = radius * math.sin(angle) / math.sqrt(variance)
        d0 = radius * math.cos(angle) - mean * d1
        ring.append((best[0] + d0, best[1] + d1))
    return ring


def _loss_curve(frames: list[Json], least: float) -> Json:
    """The loss above the least. The loss itself looks flat long before θ has arrived."""
    heights = [height(frame["loss"] - least) for frame in frames]
    axes = [axis("step", [0, max(5, len(frames) - 1)]), log_axis("excess loss", heights)]
    return {"lossCurve": list(enumerate(heights)), "lossAxes": axes}


def _steps_needed(
    X: textbook.Matrix, rate: float, d: Vector, line_at: Callable[[Vector], Vector]
) -> int:
    """After how many steps the line is the same as at d = 0, where d is θ's offset from the best.

    There may be millions, so we do not take them. One step multiplies d by the matrix
    M = I − (2·rate/n)·XᵀX, and 2ᵏ steps multiply it by M squared k times.
    """
    pairs = zip(textbook.Matrix.identity(2).rows, (X.T @ X).rows)
    jumps = [textbook.Matrix(subtract(a, scale(2 * rate / len(X.rows), b)) for a, b in pairs)]
    while line_at(jumps[-1] @ d) != line_at([0, 0]) and len(jumps) < 64:
        jumps.append(jumps[-1] @ jumps[-1])
    steps = 0
    for k in reversed(range(len(jumps))):  # take each jump that stops short, the longest first
        if line_at(jumps[k] @ d) != line_at([0, 0]):
            d, steps = jumps[k] @ d, steps + 2**k
    return steps + 1


def _divergence(rate: float, limit: float) -> str:
    """Why descent can never arrive."""
    if math.isclose(rate, limit):
        return "At exactly the largest stable rate, θ jumps across the valley and back for ever."
    # A step multiplies the distance across the valley by 1 − 2·rate·λ, and the limit is 1/λ.
    growth = 2 * rate / limit - 1
    return (
        f"Descent diverges: {rate:g} is past the largest stable rate, about "
        f"{limit:.{_digits_apart(limit, rate)}g}. Each step overshoots the valley, and lands about "
        f"{growth:.{_digits_apart(growth, 1)}g} times as far up the other side. Lower the rate."
    )


def _digits_apart(a: float, b: float) -> int:
    """How many digits show that two numbers differ: three at least.

    >>> _digits_apart(0.5, 0.12), _digits_apart(0.11978, 0.12)
    (3, 4)
    """
    return next((n for n in range(3, 12) if f"{a:.{n}g}" != f"{b:.{n}g}"), 3)
