"""What the views share: the iris data, and labelled axes.

>>> axis("x", [0, 1])["ticks"][:2]
[(0.0, '0'), (0.2, '0.2')]
"""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import Any

from tinyreg.io import read_csv
from tinyreg.io.plots.ticks import linear_axis
from tinyreg.textbook.vectors import Vector

from .checks import Json

ROOT = Path(__file__).resolve().parents[2]
IRIS = ROOT / "data" / "iris.csv"


def axis(label: str, values: Vector) -> Json:
    """A labelled axis that holds the values: its low and high ends, and its ticks."""
    return {"label": label, **linear_axis(values)._asdict()}


@cache
def iris() -> dict[str, list[Any]]:
    """Fisher's four measurements of 150 flowers, and their species."""
    return read_csv(IRIS)


def iris_axis(measurement: str) -> Json:
    """The axis for one of those measurements."""
    return axis(f"{measurement.replace('_', ' ')} (cm)", iris()[measurement])
