"""Separation: where planes separate the classes, the cross-entropy has no minimum.

Larger coefficients then lower the loss of every row, so the coefficients of the textbook's
`softmax_regression` grow for as long as it runs:

>>> from tinyreg import textbook
>>> X, labels = Matrix([[1, -1], [1, 1]]), [0, 1]
>>> [round(textbook.softmax_regression(X, labels, 1, n)[1][1]) for n in (10, 100, 1000)]
[2, 3, 4]
>>> separating_columns(X, labels)
[1]

A margin is how far a row's own class scores above another class. The classes are separable,
wholly or in part, if some Θ makes no margin negative and some positive. Scaled so that the mean
margin is 1, that Θ brings this squared hinge loss to 0. If the classes are not separable,
no Θ does:

    L = (mean margin − 1)² + the mean of min(margin, 0)²
"""

import math
from collections.abc import Sequence
from itertools import chain, islice

from ..matrix import Matrix
from ..numerics.lbfgs import Objective, Theta, lbfgs_steps
from ..textbook.vectors import Rows, Vector, subtract

TOUCHING = 1e-10  # in standardised units. Classes that overlap by less count as separable.
SETTLED = 1e-6  # if the gradient is below this share of √L, the minimum is above 0
INVOLVED = 1e-4  # a column whose coefficients are a smaller share of the largest is not named
MAX_STEPS = 5000


def separating_columns(X: Matrix, labels: Sequence[int]) -> list[int]:
    """The columns that separate the classes, if any do. Column 0 of X is the intercept's."""
    p = X.shape[1]
    start = (0.0,) * p * (max(labels) + 1)
    for theta, loss, gradient in islice(lbfgs_steps(_hinge(X, labels), start), MAX_STEPS):
        if math.sqrt(loss) < TOUCHING:
            sizes = [math.hypot(*column) for column in zip(*by_class(theta, p))]
            return [j for j in range(1, p) if sizes[j] > INVOLVED * max(sizes[1:])]
        if math.hypot(*gradient) < SETTLED * math.sqrt(loss):
            break
    return []


def by_class(theta: Vector, p: int) -> Rows:
    """The matrix Θ, with a row for each class, from the flat θ."""
    return [theta[start : start + p] for start in range(0, len(theta), p)]


def _hinge(X: Matrix, labels: Sequence[int]) -> Objective:
    n, p = X.shape
    count = n * max(labels)  # each row has a margin over each other class

    def objective(theta: Theta) -> tuple[float, Vector]:
        scores = [X.times(row) for row in by_class(theta, p)]
        own = [scores[label][i] for i, label in enumerate(labels)]
        margins = [subtract(own, score) for score in scores]
        excess = math.fsum(chain(*margins)) / count - 1
        loss = excess**2 + sum(m * m for m in chain(*margins) if m < 0) / count
        # A margin falls with the other class's score, and rises with that of the row's own.
        slopes = [[-2 * (excess + min(m, 0)) / count for m in column] for column in margins]
        for i, (label, total) in enumerate(zip(labels, list(map(sum, zip(*slopes))))):
            slopes[label][i] -= total
        return loss, list(chain(*map(X.T.times, slopes)))

    return objective
