"""The points that Fit, Descend and Overfit share: the presets, and the checks on a request's.

>>> requested_points({"points": [[1, 5], [2, 7]]})
((1.0, 2.0), (5.0, 7.0))
"""

from __future__ import annotations

from tinyreg.textbook.vectors import Vector

from .checks import Json, Problem, requested_numbers
from .data import axis, iris, iris_axis

DEGREES = range(9)
MAX_POINTS = 300
CURVE_PIECES = 160


def setup() -> Json:
    """The presets, of which the page opens with the first, and the limits that it keeps to."""
    presets = [
        _preset(
            "Noisy",  # 1.2 + 1.75x − 0.17x², plus noise: degree 2 is right, and 8 is far too many
            [0.5, 0.75, 1.5, 2, 2.25, 3, 3.5, 3.75, 4.25, 5, 5.25, 6.25, 6.5],
            [1.4, 3.0, 3.4, 4.6, 4.8, 5.1, 5.4, 5.9, 4.4, 4.9, 6.8, 6.4, 5.1],
            [axis("x", [0, 7], step=0.25), axis("y", [0, 9])],
        ),
        _preset(
            "y = 2x", [1, 2, 3, 4], [2, 4, 6, 8], [axis("x", [0, 5], step=0.25), axis("y", [0, 10])]
        ),
        _preset(
            "An outlier",
            [1, 2, 3, 4, 5, 6, 7, 8, 9],
            [1.6, 1.9, 2.9, 3.0, 3.9, 4.1, 5.1, 5.3, 0.8],
            [axis("x", [0, 10], step=0.25), axis("y", [0, 7])],
        ),
        _preset(
            "A curve",
            [i / 2 for i in range(-6, 7)],
            [2.0, 4.7, 6.3, 6.1, 6.4, 5.1, 4.5, 3.1, 3.2, 2.7, 4.2, 5.3, 8.6],
            [axis("x", [-3.5, 3.5], step=0.25), axis("y", [0, 10])],
            degree=3,
        ),
        _preset(
            "Iris",
            iris()["petal_length"],
            iris()["petal_width"],
            [iris_axis("petal_length"), iris_axis("petal_width")],
        ),
    ]
    return {"presets": presets, "maxDegree": max(DEGREES), "maxPoints": MAX_POINTS}


def _preset(name: str, x: Vector, y: Vector, axes: list[Json], degree: int = 1) -> Json:
    return {"name": name, "points": list(zip(x, y)), "axes": axes, "degree": degree}


def requested_points(request: Json) -> tuple[Vector, Vector]:
    """x and y, for one point at least."""
    points = request.get("points")
    if not isinstance(points, list) or len(points) > MAX_POINTS:
        raise Problem(f"The request's points must be a list of at most {MAX_POINTS}.")
    if not points:
        raise Problem("There are no points yet. Click or tap the plot to add some.")
    x, y = zip(*requested_numbers(request, "points", [len(points), 2]))
    return x, y


def requested_span(request: Json) -> Vector:
    """The values of x at which to draw a curve across the plot."""
    low, high = requested_numbers(request, "span", [2])
    return [low + (high - low) * i / CURVE_PIECES for i in range(CURVE_PIECES + 1)]


def too_few(x: Vector, degree: int) -> str:
    """Each coefficient needs a different x, or else the columns of X are dependent."""
    different = len(set(x))
    return (
        f"Degree {degree} needs {degree + 1} different values of x, and there "
        f"{'is' if different == 1 else 'are'} only {different}: XᵀX has no inverse. "
        f"Add {degree + 1 - different} more, or lower the degree to {different - 1}."
    )
