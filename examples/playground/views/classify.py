"""Classify: softmax regression on two iris measurements, after so many steps of training.

Scores are lines, so the region where one class outscores the rest is a polygon. This is the part
of a square where x > 1:

>>> cut([(0, 0), (2, 0), (2, 2), (0, 2)], line=[-1, 1, 0])
[(1.0, 0.0), (2, 0), (2, 2), (1.0, 2.0)]
"""

from __future__ import annotations

import math
from contextlib import suppress

from tinyreg import textbook
from tinyreg.textbook.classification import cross_entropy, probabilities
from tinyreg.textbook.vectors import Rows, Vector, dot, subtract

from ..checks import Json, Parts, requested_choice, result_of
from ..data import iris, iris_axis, unstandardised
from ..textbooks import Textbook

MEASUREMENTS = ["sepal_length", "sepal_width", "petal_length", "petal_width"]
SPECIES = ["setosa", "versicolor", "virginica"]
# softmax_regression always starts from zeros, so the page asks for ever longer runs.
STAGES = [0, 1, 2, 3, 4, 5, 7, 10, 14, 20, 28, 40, 55, 75, 100, 140, 200]
RATE = 1
# A region is shaded again where its class is so many times as likely as any other.
ODDS = [1, 3, 10]

Polygon = list[tuple[float, float]]


def setup() -> Json:
    """The flowers, and what the page's controls offer."""
    columns = {name: {"values": iris()[name], "axis": iris_axis(name)} for name in MEASUREMENTS}
    return {"columns": columns, "labels": _labels(), "species": SPECIES, "stages": STAGES}


def _labels() -> list[int]:
    return [SPECIES.index(species) for species in iris()["species"]]


def classify(request: Json, book: Textbook) -> Parts:
    """Θ and its regions, and then how well it does."""
    names = [requested_choice(request, side, MEASUREMENTS) for side in ("across", "up")]
    steps = requested_choice(request, "steps", STAGES)
    labels = _labels()

    a, b = (textbook.standardise(iris()[name]) for name in names)
    X = textbook.Matrix([1, a_i, b_i] for a_i, b_i in zip(a, b))
    their_X = book.get("matrix", "Matrix")(X.rows)
    softmax_regression = book.get("classification", "softmax_regression")
    trained = softmax_regression(their_X, list(labels), RATE, steps)
    Theta = result_of("softmax_regression", trained, [len(SPECIES), 3])
    yield {"steps": steps, "Theta": Theta, "regions": _regions(Theta, names)}

    # Our textbook does the marking, since a learner's may train without these two helpers.
    P = probabilities(X, Theta)
    yield {"right": [_is_highest(row, label) for row, label in zip(P.rows, labels)]}
    with suppress(ValueError):  # a wrong Θ can give a flower's own species no chance at all
        yield {"loss": cross_entropy(P, labels)}


def _is_highest(row: Vector, label: int) -> bool:
    return all(row[label] > p for k, p in enumerate(row) if k != label)


def _regions(Theta: Rows, names: list[str]) -> list[list[Polygon]]:
    """For each class, a polygon in centimetres for each of ODDS."""
    lines = [unstandardised(line, [iris()[name] for name in names]) for line in Theta]
    (left, right), (bottom, top) = ((axis["low"], axis["high"]) for axis in map(iris_axis, names))
    plot = [(left, bottom), (right, bottom), (right, top), (left, top)]
    return [[_region(plot, lines, k, odds) for odds in ODDS] for k in range(len(lines))]


def _region(polygon: Polygon, lines: Rows, k: int, odds: float) -> Polygon:
    """pₖ > odds·pⱼ wherever scoreₖ − scoreⱼ − log(odds) > 0."""
    for j, rival in enumerate(lines):
        if j != k:
            lead = subtract(lines[k], rival)
            polygon = cut(polygon, subtract(lead, [math.log(odds), 0, 0]))
    return polygon


def cut(polygon: Polygon, line: Vector) -> Polygon:
    """The part of a convex polygon where line·(1, x, y) > 0: Sutherland-Hodgman clipping."""
    kept = []
    for (x0, y0), (x1, y1) in zip(polygon, polygon[1:] + polygon[:1]):
        here, there = dot(line, [1, x0, y0]), dot(line, [1, x1, y1])
        if here > 0:
            kept.append((x0, y0))
        if (here > 0) != (there > 0):
            share = here / (here - there)
            kept.append((x0 + share * (x1 - x0), y0 + share * (y1 - y0)))
    return kept
