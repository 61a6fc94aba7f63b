"""How close the predictions are. Each metric takes the true values first.

>>> mean_squared_error([2, 4, 6], [2, 4, 9]), accuracy(["a", "b"], ["a", "a"])
(3.0, 0.5)

The textbook's `r_squared` rounds the mean of y. If y is constant, R² is undefined, but that
rounding error looks like variance. Here the sums are exact:

>>> from tinyreg import textbook
>>> textbook.r_squared([0.1, 0.1, 0.1], r=[0, 0, 0.1]) < -1e30
True
>>> r2_score([0.1, 0.1, 0.1], predicted=[0.1, 0.1, 0.2])
nan
"""

from __future__ import annotations

import math
import operator
from collections.abc import Iterable
from itertools import compress, repeat
from typing import Any

from ..errors import within_floats
from ..inputs.blocks import Header
from ..inputs.checks import Check, checked_labels, checked_numbers
from ..inputs.foreign import require_aligned
from ..inputs.levels import comparable, levels_of
from ..inputs.samples import Data, Samples, read_column, require_rows, require_same_length
from ..numerics.exact import predictions
from ..numerics.moments import Moments, moments_of
from ..textbook.vectors import Number, Vector
from .report import Report, Reported, column

PREDICTED = Header(("predicted",), named=True)
AS_PREDICTED = (0, 1)  # θ for the model y = 0 + 1·ŷ, whose residuals are y − ŷ

Squares = tuple[Number, Number]  # Σ (y − ŷ)² and Σ (y − ȳ)²


@within_floats("the mean squared error")
def mean_squared_error(y: Data, predicted: Data) -> float:
    """The mean of the squared residuals: (1/n)·Σ (yᵢ − ŷᵢ)²."""
    moments = _moments(y, predicted)
    return float(moments.residual_squares(AS_PREDICTED) / moments.weight)


def r2_score(y: Data, predicted: Data) -> float:
    """R², the share of y's variance that the predictions explain.

    >>> r2_score([1, 2, 3], [1, 2, 4])
    0.5
    """
    moments = _moments(y, predicted)
    return r_squared(moments.residual_squares(AS_PREDICTED), moments.total_squares())


@within_floats("R-squared")
def r_squared(residual_squares: Number, total_squares: Number) -> float:
    """R² = 1 − Σ (yᵢ − ŷᵢ)² / Σ (yᵢ − ȳ)². For a constant y that is undefined: NaN."""
    return float(1 - residual_squares / total_squares) if total_squares else math.nan


def prediction_squares(theta: Vector, blocks: Iterable[Samples], centred: bool = True) -> Squares:
    """The two sums in a linear model's R². They need only the moments of ŷ and y."""
    predicted = (b._replace(header=PREDICTED, columns=[predictions(theta, b)]) for b in blocks)
    moments = moments_of(predicted)
    require_rows(moments.count)
    return moments.residual_squares(AS_PREDICTED), moments.total_squares(centred)


def accuracy(labels: Data, predicted: Data) -> float:
    """The share of the labels that were predicted correctly."""
    labels, predicted = _paired(labels, predicted, checked_labels)
    return share_right(labels, comparable(labels, predicted))


def share_right(labels: Vector, predicted: Vector, weights: Vector | None = None) -> float:
    """`accuracy`, for checked labels. A row counts as much as its weight."""
    weights = weights or [1] * len(labels)
    return float(sum(compress(weights, map(operator.eq, labels, predicted))) / sum(weights))


class ConfusionMatrix(Reported, dict[Any, dict[Any, Number]]):
    """counts[label][prediction]: how many rows with each label got each prediction."""

    def _report(self) -> Report:
        by_prediction = zip(*(row.values() for row in self.values()))
        columns = [column(*pair, digits=12) for pair in zip(self, by_prediction)]
        return Report([["actual \\ predicted", *map(str, self)], *columns])


def confusion_matrix(labels: Data, predicted: Data) -> ConfusionMatrix:
    r"""How many rows with each label got each prediction.

    >>> confusion_matrix(["cat", "cat", "dog"], ["cat", "dog", "dog"])
    actual \ predicted  cat  dog
    cat                   1    1
    dog                   0    1
    """
    labels, predicted = _paired(labels, predicted, checked_labels)
    predicted = comparable(labels, predicted)
    return count_confusions(labels, predicted, levels_of([*labels, *predicted]))


def count_confusions(
    labels: Vector, predicted: Vector, classes: Vector, weights: Vector | None = None
) -> ConfusionMatrix:
    """`confusion_matrix`, for checked labels that are all among the classes."""
    counts = ConfusionMatrix({label: dict.fromkeys(classes, 0) for label in classes})
    for label, guess, weight in zip(labels, predicted, weights or repeat(1)):
        counts[label][guess] += weight
    return counts


def _paired(y: Data, predicted: Data, check: Check) -> tuple[Vector, Vector]:
    require_aligned(y=y, predicted=predicted)
    y, predicted = read_column(y, "y", check), read_column(predicted, "predicted", check)
    require_same_length("y", y, "predicted", predicted)
    return y, predicted


def _moments(y: Data, predicted: Data) -> Moments:
    y, predicted = _paired(y, predicted, checked_numbers)
    return moments_of([Samples(PREDICTED, [predicted], range(len(y)), y)])
