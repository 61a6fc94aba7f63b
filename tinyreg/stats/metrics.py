"""How close are the predictions? Each metric takes the true values first.

>>> mean_squared_error([2, 4, 6], [2, 4, 9]), accuracy(["a", "b"], ["a", "a"])
(3.0, 0.5)
"""

from __future__ import annotations

import math
import operator
from collections import Counter
from typing import Any

from ..checks import checked_labels, checked_numbers
from ..errors import ShapeError
from ..exact import as_integers, within_floats
from ..features import levels_of
from ..samples import Check, Data, read_column
from ..vectors import Vector, dot, subtract


@within_floats("the mean squared error")
def mean_squared_error(y: Data, predicted: Data) -> float:
    """The average squared miss: (1/n)·Σ (yᵢ − ŷᵢ)²."""
    _, misses, denominator = _exact_misses(y, predicted)
    return float(dot(misses, misses) / (len(misses) * denominator**2))


@within_floats("R-squared")
def r2_score(y: Data, predicted: Data) -> float:
    """R² = 1 − Σ (yᵢ − ŷᵢ)² / Σ (yᵢ − ȳ)². For a constant y that is undefined: NaN.

    >>> r2_score([1, 2, 3], [1, 2, 4])
    0.5
    """
    y, misses, _ = _exact_misses(y, predicted)
    total = len(y) * dot(y, y) - sum(y) ** 2  # n·Σ (yᵢ − ȳ)²
    return float((total - len(y) * dot(misses, misses)) / total) if total else math.nan


def accuracy(labels: Data, predicted: Data) -> float:
    """The share of the labels that were predicted rightly."""
    labels, predicted = _paired(labels, predicted, checked_labels)
    return float(sum(map(operator.eq, labels, predicted)) / len(labels))


def confusion_matrix(labels: Data, predicted: Data) -> dict[Any, dict[Any, int]]:
    """counts[label][prediction]: how often each label was taken for each other.

    >>> confusion_matrix(["cat", "cat", "dog"], ["cat", "dog", "dog"])
    {'cat': {'cat': 1, 'dog': 1}, 'dog': {'cat': 0, 'dog': 1}}
    """
    labels, predicted = _paired(labels, predicted, checked_labels)
    classes = levels_of([*labels, *predicted])
    counts = Counter(zip(labels, predicted))
    return {label: {guess: counts[label, guess] for guess in classes} for label in classes}


def _paired(y: Data, predicted: Data, check: Check) -> tuple[Vector, Vector]:
    y, predicted = read_column(y, "y", check), read_column(predicted, "predicted", check)
    if len(y) != len(predicted):
        raise ShapeError(
            f"y has {len(y)} values, but there are {len(predicted)} predictions. Give one for each."
        )
    return y, predicted


def _exact_misses(y: Data, predicted: Data) -> tuple[Vector, Vector, int]:
    """y and y − ŷ as integers, and their denominator."""
    y, predicted = _paired(y, predicted, checked_numbers)
    both, denominator = as_integers([*y, *predicted])
    return both[: len(y)], subtract(both[: len(y)], both[len(y) :]), denominator
