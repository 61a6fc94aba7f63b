"""What the views share: the iris data, labelled axes, and the way back from standardised columns.

>>> axis("x", [0, 10])
{'label': 'x', 'low': -0.4, 'high': 10.4, 'step': 0.1}
"""

from __future__ import annotations

import math
from functools import cache
from pathlib import Path
from typing import Any

from tinyreg.io import read_csv
from tinyreg.textbook import loss
from tinyreg.textbook.vectors import Rows, Vector, dot

from .checks import Json

ROOT = Path(__file__).resolve().parents[2]
IRIS = ROOT / "data" / "iris.csv"
TINY = 1e-12  # a log scale has no place for 0, so less than this is drawn as this


def axis(label: str, values: Vector, step: float = 0.1) -> Json:
    """An axis that holds the values, with room at each end. Points snap to multiples of `step`."""
    low, high = min(values), max(values)
    room = (high - low) / 25
    return {"label": label, "low": low - room, "high": high + room, "step": step}


def log_axis(label: str, heights: Vector) -> Json:
    """An axis for values of `height`. It spans a power of ten at least."""
    middle = (min(heights) + max(heights)) / 2
    return {**axis(label, [*heights, middle - 0.5, middle + 0.5]), "log": True}


def height(value: float) -> float:
    """A value's place on a log scale."""
    return math.log10(max(value, TINY))


def mean_and_variance(x: Vector) -> tuple[float, float]:
    """The mean, and the mean squared distance from it."""
    mean = sum(x) / len(x)
    return mean, loss([x_i - mean for x_i in x])


def unstandardised(theta: Vector, columns: Rows) -> Vector:
    """The θ that makes the same line from the columns as they were before standardising.

    >>> unstandardised([5, 2], [[10, 30]])  # 5 + 2·(x − 20)/10
    [1.0, 0.2]
    """
    means, variances = zip(*map(mean_and_variance, columns))
    slopes = [slope / math.sqrt(variance) for slope, variance in zip(theta[1:], variances)]
    return [theta[0] - dot(slopes, means), *slopes]


@cache
def iris() -> dict[str, list[Any]]:
    """Fisher's four measurements of 150 flowers, and their species."""
    return read_csv(IRIS)


def iris_axis(measurement: str) -> Json:
    """The axis for one of those measurements."""
    return axis(f"{measurement.replace('_', ' ')} (cm)", iris()[measurement])
