"""Fit: the normal equation for a polynomial through the page's points.

>>> value_at([1, 0, 2], x=3)  # 1 + 2x²
19.0
"""

from __future__ import annotations

import tinyreg
from tinyreg.textbook.vectors import Rows, Vector

from ..checks import Json, Parts, Problem, requested_choice, requested_numbers, result_of
from ..data import axis, iris, iris_axis
from ..textbooks import Textbook

MAX_DEGREE = 8
MAX_POINTS = 300
CURVE_PIECES = 160
VISIBLE = 0.005  # two curves that differ by this share of the largest y are about a pixel apart


def setup() -> Json:
    """The presets, and the limits that the page keeps to."""
    line = [1, 2, 3, 4]
    outlier = [1.6, 1.9, 2.9, 3.0, 3.9, 4.1, 5.1, 5.3, 0.8]
    curve = [2.0, 4.7, 6.3, 6.1, 6.4, 5.1, 4.5, 3.1, 3.2, 2.7, 4.2, 5.3, 8.6]
    presets = [
        _preset("y = 2x", line, [2 * x for x in line], axis("x", [0, 5]), axis("y", [0, 10])),
        _preset("An outlier", range(1, 10), outlier, axis("x", [0, 10]), axis("y", [0, 7])),
        _preset(
            "A curve",
            [i / 2 for i in range(-6, 7)],
            curve,
            axis("x", [-3.5, 3.5]),
            axis("y", [0, 10]),
            degree=3,
        ),
        _preset(
            "Iris",
            iris()["petal_length"],
            iris()["petal_width"],
            iris_axis("petal_length"),
            iris_axis("petal_width"),
        ),
    ]
    return {"presets": presets, "maxDegree": MAX_DEGREE, "maxPoints": MAX_POINTS}


def _preset(name: str, x: Vector, y: Vector, across: Json, up: Json, degree: int = 1) -> Json:
    return {"name": name, "points": list(zip(x, y)), "axes": [across, up], "degree": degree}


def fit(request: Json, book: Textbook) -> Parts:
    """XᵀX, its inverse, θ, the curve and the residuals, in the order that a learner writes them."""
    x, y = _requested_points(request)
    degree = requested_choice(request, "degree", range(MAX_DEGREE + 1))
    low, high = requested_numbers(request, "span", [2])
    along = [low + (high - low) * i / CURVE_PIECES for i in range(CURVE_PIECES + 1)]
    n, p = len(x), degree + 1

    X = book.module("matrix").Matrix([[value**k for k in range(p)] for value in x])
    XtX = X.T @ X
    yield {"XtX": result_of("X.T @ X", XtX, [p, p])}

    _require_enough(x, degree)
    exact = _exact_theta(x, y, degree)
    yield {"exactCurve": _curve(exact, along)}  # shown until the textbook has drawn the same
    _require_digits(x, degree)
    yield {"inverse": result_of("inverse", XtX.inverse(), [p, p])}

    least_squares = book.module("least_squares")
    theta = result_of("normal_equation", least_squares.normal_equation(X, list(y)), [p])
    yield {"theta": theta, "curve": _curve(theta, along)}
    yield _comparison(theta, exact, x, y)

    r = result_of("residuals", least_squares.residuals(X, list(y), list(theta)), [n])
    yield {"residuals": list(zip(x, y, r))}
    yield {"loss": result_of("loss", least_squares.loss(r))}


def value_at(theta: Vector, x: float) -> float:
    """θ₀ + θ₁x + θ₂x² + …, by Horner's rule."""
    total = 0.0
    for coefficient in reversed(theta):
        total = total * x + coefficient
    return total


def _curve(theta: Vector, along: Vector) -> Rows:
    return [(x, value_at(theta, x)) for x in along]


def _requested_points(request: Json) -> tuple[Vector, Vector]:
    points = request.get("points")
    if not isinstance(points, list) or len(points) > MAX_POINTS:
        raise Problem(f"The request's points must be a list of at most {MAX_POINTS}.")
    if not points:
        raise Problem("There are no points yet. Click or tap the plot to add some.")
    x, y = zip(*requested_numbers(request, "points", [len(points), 2]))
    return x, y


def _require_enough(x: Vector, degree: int) -> None:
    """Each coefficient needs a different x, or else the columns of X are dependent."""
    different = len(set(x))
    if different > degree:
        return
    if len(x) == 1:
        cause, remedy = "Many lines pass through one point", "Add another point"
    elif different == 1:
        cause, remedy = "All the points have the same x, so no slope is best", "Move one sideways"
    else:
        cause = (
            f"Degree {degree} has {degree + 1} coefficients, "
            f"which {different} different values of x cannot determine"
        )
        remedy = f"Add points, or lower the degree to {different - 1}"
    raise Problem(f"{cause}: XᵀX has no inverse. {remedy}.")


def _require_digits(x: Vector, degree: int) -> None:
    """If our own textbook cannot invert XᵀX, a learner's is not to blame."""
    sums = [sum(value**k for value in x) for k in range(2 * degree + 1)]
    try:
        tinyreg.textbook.Matrix(sums[j : j + degree + 1] for j in range(degree + 1)).inverse()
    except ValueError:
        raise Problem(
            "These powers of x are so alike that floats cannot invert XᵀX. Lower the degree, or "
            "spread the points out. The dashed curve is the library's, which sums exactly."
        ) from None


def _exact_theta(x: Vector, y: Vector, degree: int) -> Vector:
    if degree == 0:
        return [sum(y) / len(y)]
    try:
        model = tinyreg.normal_equation(tinyreg.polynomial_features(x, degree), y)
    except tinyreg.TinyregError:
        raise Problem("The values of x are too close to tell apart. Spread them out.") from None
    return [model.intercept, *model.coefficients]


def _comparison(theta: Vector, exact: Vector, x: Vector, y: Vector) -> Json:
    """Take the library's curve away if it is the same, and otherwise say what it is."""
    gap = max(abs(value_at(theta, value) - value_at(exact, value)) for value in x)
    if gap <= VISIBLE * max(1, *map(abs, y)):
        return {"exactCurve": None}
    return {
        "note": "This θ does not give the least loss: the library's dashed curve does. "
        "At a high degree, rounding in floats can do that. At a low one, look for a bug."
    }
