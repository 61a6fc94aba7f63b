"""Fit: the normal equation for a polynomial through the page's points.

>>> _curve([1, 0, 2], along=[0, 3])  # 1 + 2x²
[(0, 1), (3, 19)]
"""

from __future__ import annotations

import tinyreg
from tinyreg import textbook
from tinyreg.textbook.vectors import Rows, Vector, subtract

from ..checks import Json, Parts, Problem, requested_choice, result_of
from ..points import DEGREES, requested_points, requested_span, too_few
from ..textbooks import Textbook

VISIBLE = 0.005  # two curves that differ by this share of the largest y are about a pixel apart
EQUATION_ERROR = 0.005  # the equation, as it is printed, gives the curve to within this


def fit(request: Json, book: Textbook) -> Parts:
    """XᵀX, its inverse, θ, the curve and the residuals, in the order that a learner writes them."""
    x, y = requested_points(request)
    degree = requested_choice(request, "degree", DEGREES)
    along = requested_span(request)
    n, p = len(x), degree + 1

    our_X = textbook.powers(x, degree)
    X = book.get("matrix", "Matrix")(our_X.rows)
    XtX = X.T @ X
    yield {"XtX": result_of("__matmul__", XtX, [p, p])}

    if len(set(x)) <= degree:
        raise Problem(too_few(x, degree))
    exact = _exact_theta(x, y, degree)
    yield {"exactCurve": _curve(exact, along)}  # shown until the textbook has drawn the same
    ours = _our_theta(our_X, y)
    yield {"inverse": result_of("inverse", XtX.inverse(), [p, p])}

    normal_equation = book.get("least_squares", "normal_equation")
    theta = result_of("normal_equation", normal_equation(X, list(y)), [p])
    yield {"theta": theta, "thetaDigits": _digits(theta, along), "curve": _curve(theta, along)}
    if _look_alike(theta, exact, our_X, y):
        yield {"exactCurve": None}
    else:
        cause = "" if _look_alike(ours, exact, our_X, y) else " The cause is that floats round."
        yield {"note": f"This θ misses the least loss, which the dashed curve has.{cause}"}

    residuals = book.get("least_squares", "residuals")
    r = result_of("residuals", residuals(X, list(y), list(theta)), [n])
    yield {"residuals": list(zip(x, y, r))}
    yield {"loss": result_of("loss", book.get("least_squares", "loss")(list(r)))}


def _curve(theta: Vector, along: Vector) -> Rows:
    return list(zip(along, textbook.powers(along, len(theta) - 1).times(theta)))


def _digits(theta: Vector, along: Vector) -> int:
    """How many digits of θ give the curve. Large terms that nearly cancel need many.

    >>> _digits([1 / 3, 1 / 3], along=[0, 1]), _digits([1 / 3, 1 / 3], along=[0, 9000])
    (4, 6)
    """
    farthest = max(map(abs, along))
    for digits in range(4, 17):
        errors = [abs(float(f"{value:.{digits}g}") - value) for value in theta]
        if sum(error * farthest**k for k, error in enumerate(errors)) < EQUATION_ERROR:
            return digits
    return 17  # which give any float exactly


def _exact_theta(x: Vector, y: Vector, degree: int) -> Vector:
    if degree == 0:
        return [sum(y) / len(y)]
    try:
        model = tinyreg.normal_equation(tinyreg.polynomial_features(x, degree), y)
    except tinyreg.TinyregError:
        raise Problem("The values of x are too close to tell apart. Spread them out.") from None
    return [model.intercept, *model.coefficients]


def _our_theta(X: textbook.Matrix, y: Vector) -> Vector:
    """Where our own textbook fails, a learner's is not to blame."""
    try:
        return textbook.normal_equation(X, y)
    except ValueError:
        raise Problem(
            "These powers of x are so alike that floats cannot invert XᵀX. Lower the degree, or "
            "spread the points out. The dashed curve is the library's, which sums exactly."
        ) from None


def _look_alike(theta: Vector, other: Vector, X: textbook.Matrix, y: Vector) -> bool:
    differences = X.times(subtract(theta, other))
    return bool(max(map(abs, differences)) <= VISIBLE * max(1, *map(abs, y)))
