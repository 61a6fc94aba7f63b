"""Read NIST's Statistical Reference Datasets for linear least squares, and count correct digits."""

import math
import re
from fractions import Fraction
from typing import NamedTuple

from tinyreg import polynomial_features

NAMES = ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley"]
NAMES += [f"Wampler{number}" for number in range(1, 6)]


class Reference(NamedTuple):
    X: list
    y: list
    intercept: bool
    theta: list
    standard_errors: list
    residual_std: str
    r2: str


def read(path):
    text = path.read_text(encoding="ascii")
    labels, theta, errors = zip(*re.findall(r"^\s*(B\d+)\s+(\S+)\s+(\S+)\s*$", text, re.MULTILINE))
    first, last = map(int, re.search(r"Data\s+\(lines (\d+) to (\d+)\)", text).groups())
    rows = [list(map(float, line.split())) for line in text.splitlines()[first - 1 : last]]
    X, intercept = [row[1:] for row in rows], "B0" in labels
    if len(X[0]) == 1:
        X = polynomial_features(X, len(theta) - intercept)
    residual_std = re.search(r"Residual\s+Standard Deviation\s+(\S+)", text)[1]
    r2 = re.search(r"R-Squared\s+(\S+)", text)[1]
    return Reference(X, [row[0] for row in rows], intercept, theta, errors, residual_std, r2)


def digits(found, certified):
    """The worst −log₁₀ relative error, from 0 to 15. Against a certified 0 it is absolute."""
    assert len(found) == len(certified)
    pairs = zip(map(Fraction, found), map(Fraction, certified))
    worst = max(abs(a - b) / (abs(b) or 1) for a, b in pairs)
    return max(0.0, -math.log10(max(worst, 1e-15)))
