"""Overfit: a polynomial with a ridge, its error on the points, and its error on points left out.

The powers are those of x scaled to run from −1 to 1, so that one penalty suits them all:

>>> _scaled([2, 3, 6, 8], like=[2, 6])
[-1.0, -0.5, 1.0, 2.0]
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from tinyreg import textbook
from tinyreg.textbook.vectors import Rows, Vector

from ..checks import BadResult, Json, Parts, Problem, requested_choice, requested_numbers, result_of
from ..data import axis, height, log_axis
from ..points import DEGREES, requested_points, requested_span, too_few
from ..textbooks import Missing, Textbook

Fit = Callable[[Any, Vector], Vector]

FEW = 20  # up to so many points are left out one at a time
FOLDS = 5  # and more are left out in so many groups, which is quicker
RESAMPLES = 30
NEEDS = "This view needs the textbook's second part: powers, ridge, validation and the bootstrap."


class Undetermined(Exception):
    """These rows cannot settle so many coefficients."""


def overfit(request: Json, book: Textbook) -> Parts:
    """The curve, then both errors at every degree, and then the bootstrap's curves."""
    try:
        yield from _parts(request, book)
    except Missing:
        yield {"note": NEEDS}
        raise


def _parts(request: Json, book: Textbook) -> Parts:
    degree = requested_choice(request, "degree", [*DEGREES, "highest"])
    penalty = requested_numbers(request, "ridge")
    if penalty < 0:
        raise Problem("The ridge must be 0 or more.")
    along = requested_span(request)
    x, y = requested_points(request)
    u = _scaled(x, like=x)
    if degree == "highest":
        degree = _highest_degree(u, y)
        yield {"degree": degree}
    _require_a_fit(u, y, degree, penalty)

    powers = book.get("features", "powers")
    ridge_regression = book.get("ridge", "ridge_regression")
    X = powers(list(u), degree)
    result_of("powers", X, [len(x), degree + 1])
    theta = result_of("ridge_regression", ridge_regression(X, list(y), penalty), [degree + 1])
    grid = textbook.powers(_scaled(along, like=x), degree)
    yield {"curve": list(zip(along, grid.times(theta))), "error": _error(u, y, theta)}

    fit = partial(_fit, ridge_regression, penalty)
    folds = len(x) if len(x) <= FEW else FOLDS
    cross_validate = book.get("validation", "cross_validate")
    seen, unseen = {}, {}
    for d in DEGREES:
        with suppress(Undetermined):
            X_d = powers(list(u), d)
            seen[d] = _error(u, y, fit(X_d, y))
            if folds > 1:
                unseen[d] = result_of("cross_validate", cross_validate(fit, X_d, list(y), folds))
    yield {"validated": unseen.get(degree), "folds": folds, **_error_curves(seen, unseen)}
    if degree not in unseen:
        yield {"note": _why_not_validated(len(x), degree)}

    thetas = _bootstrap(book, fit, X, y)
    yield {"resamples": RESAMPLES, "resampled": [_rounded(along, grid.times(t)) for t in thetas]}


def _scaled(x: Vector, like: Vector) -> Vector:
    middle, half = (max(like) + min(like)) / 2, (max(like) - min(like)) / 2
    return [(x_i - middle) / (half or 1) for x_i in x]


def _highest_degree(u: Vector, y: Vector) -> int:
    """The highest degree that needs no ridge, and leaves a value of x over to cross-validate."""
    for degree in reversed(DEGREES[: len(set(u)) - 1]):
        with suppress(Problem):
            _require_a_fit(u, y, degree, penalty=0)
            return degree
    return 0


def _require_a_fit(u: Vector, y: Vector, degree: int, penalty: float) -> None:
    """Where our own textbook fails, a learner's is not to blame."""
    if penalty == 0 and len(set(u)) <= degree:
        raise Problem(f"{too_few(u, degree)} A ridge would settle it too.")
    try:
        textbook.ridge_regression(textbook.powers(u, degree), y, penalty)
    except ValueError:
        raise Problem(
            "These powers of x are so alike that floats cannot invert XᵀX. Lower the degree, "
            "raise the ridge, or spread the points out."
        ) from None


def _fit(ridge_regression: Any, penalty: float, X: Any, y: Vector) -> Vector:
    """θ for some of the points, which may be too few, or too close together."""
    _, columns = X.shape
    if penalty == 0 and len(set(map(tuple, X.rows))) < columns:
        raise Undetermined
    try:
        theta = ridge_regression(X, list(y), penalty)
    except ValueError:
        raise Undetermined from None
    return list(result_of("ridge_regression", theta, [columns]))


def _error(u: Vector, y: Vector, theta: Vector) -> float:
    X = textbook.powers(u, degree=len(theta) - 1)
    return float(textbook.loss(textbook.residuals(X, y, theta)))


def _error_curves(seen: dict[int, float], unseen: dict[int, float]) -> Json:
    """Each error against the degree. An error of nearly 0 is let fall off the chart."""
    curves = [[(d, height(error)) for d, error in errors.items()] for errors in (seen, unseen)]
    heights = [max(value, -3) for curve in curves for _, value in curve] or [0]
    axes = [axis("degree", DEGREES), log_axis("error (log scale)", heights)]
    lowest = min(unseen, key=lambda d: (round(unseen[d], 9), d), default=None)
    return {"errorCurves": curves, "errorAxes": axes, "bestDegree": lowest}


def _why_not_validated(points: int, degree: int) -> str:
    if points == 1:
        return "To cross-validate, we must leave a point out and still have one. Add another."
    return (
        f"Once points are left out, the rest cannot settle degree {degree}, so there is no "
        "cross-validated error. Add points at other x, lower the degree or raise the ridge."
    )


def _bootstrap(book: Textbook, fit: Fit, X: Any, y: Vector) -> Rows:
    """A θ for each resample that can settle one."""

    def fit_if_possible(X: Any, y: Vector) -> Vector:
        with suppress(Undetermined):
            return fit(X, y)
        return []

    thetas = book.get("inference", "bootstrap")(fit_if_possible, X, list(y), RESAMPLES)
    if not isinstance(thetas, (list, tuple)) or len(thetas) != RESAMPLES:
        raise BadResult("bootstrap", thetas, "a θ for each repeat")
    return [result_of("bootstrap", theta, [X.shape[1]]) for theta in thetas if theta]


def _rounded(along: Vector, values: Vector) -> Rows:
    """A curve to within a pixel, which is a third as long to send."""
    return [(round(x, 3), round(value, 3)) for x, value in zip(along, values)]
