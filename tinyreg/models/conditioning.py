"""Conditioning: can a small gradient be trusted to mean that descent has arrived?

Where columns are nearly dependent, the loss has a valley so flat that descent stops anywhere on
its floor. The answer here is (0, 2), but the textbook's gradient has all but vanished at (1, 1):

>>> from tinyreg import textbook
>>> X, y = Matrix([[1, 1], [1, 1 + 1e-9]]), [2, 2 + 2e-9]
>>> theta = textbook.gradient_descent(X, y, 0.25, steps=1000)
>>> [round(value, 6) for value in theta]
[1.0, 1.0]
>>> max(map(abs, textbook.gradient(X, textbook.residuals(X, y, theta)))) < 1e-15
True
>>> nearly_dependent(X, penalties=[0, 0], rounding=0)
True
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import islice

from ..loss import arbitrary_direction, quick_squared_error
from ..matrix import Matrix
from ..numerics.lbfgs import lbfgs_steps
from ..numerics.rounding import rounding_of
from ..numerics.standardising import Units
from ..textbook.vectors import Rows, Vector

FLAT = 1e-12  # a slope this small is little more than the rounding error of its own sum
NEARLY = 1e-3  # with ‖Xθ‖ below this for some θ of length 1, FLAT leaves θ under six digits
ARRIVED = 1e-3  # an arbitrary vector very rarely has a smaller part along a given direction
MAX_STEPS = 2000


def rounding_error(columns: Rows, units: Sequence[Units]) -> float:
    """How far the values of a standardised column may be off, because the data were rounded.

    Standardising 1000000.1, 1000000.2, … magnifies the error in their last bits ten million times.
    """
    errors = [
        size * float(min(1 + abs(centre) / spread, Fraction(10**20)))
        for (size, _, _), column, (centre, spread) in zip(rounding_of(columns), columns, units)
        if size and min(column) < max(column)
    ]
    return min(0.01, max(errors, default=0.0))


def nearly_dependent(X: Matrix, penalties: Vector, rounding: float) -> bool:
    """Is some combination of the standardised columns nearly 0, with no penalty to pin it down?

    Columns that are independent in a sample of the rows are so in all, and a sample is quicker.
    """
    n, p = X.shape
    threshold = max(NEARLY, 10 * rounding)
    if n > 20 * p:
        sample = Matrix.unchecked(X.rows[:: n // (10 * p)])
        if not _has_flat_direction(sample, penalties, threshold):
            return False
    return _has_flat_direction(X, penalties, threshold)


def _has_flat_direction(X: Matrix, penalties: Vector, threshold: float) -> bool:
    """Descend on a problem whose answer is known: for y = 0 it is θ = 0.

    Either θ arrives there, or the loss ‖Xθ‖²/n vanishes although θ does not.
    """
    n, p = X.shape
    objective = quick_squared_error(X, [0.0] * n, penalties)
    for theta, loss, _ in islice(lbfgs_steps(objective, arbitrary_direction(p)), MAX_STEPS):
        length = math.hypot(*theta)
        if length < ARRIVED:
            return False
        if loss < (threshold * length) ** 2:
            break
    return True
