"""The tables that the tests share: the two in data/, and seeded random ones."""

import csv
from pathlib import Path
from random import Random

ROOT = Path(__file__).resolve().parent.parent


def _rows(name):
    return list(csv.reader((ROOT / "data" / name).read_text(encoding="utf-8").splitlines()))[1:]


def iris():
    """The four measurements of each flower, and its species."""
    rows = _rows("iris.csv")
    return [list(map(float, row[:4])) for row in rows], [row[4] for row in rows]


def sepal_lengths():
    """Three of iris's measurements, and the one to predict from them."""
    rows, _ = iris()
    return [row[1:] for row in rows], [row[0] for row in rows]


def longley():
    """Six series that rise almost in step, and employment."""
    rows = [list(map(float, row)) for row in _rows("longley.csv")]
    return [row[1:] for row in rows], [row[0] for row in rows]


def noise(rows, columns, seed=0):
    """X and y of floats between −1 and 1 that use all their bits."""
    draw = Random(seed).uniform
    X = [[draw(-1, 1) for _ in range(columns)] for _ in range(rows)]
    return X, [draw(-1, 1) for _ in range(rows)]
