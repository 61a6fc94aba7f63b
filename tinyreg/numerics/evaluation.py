"""Exact evaluation: predictions that are summed in integers, and rounded once.

Large terms can cancel, and floats lose the result among them. A timestamp in nanoseconds has
more digits than a float holds, so the textbook cannot tell it from the one before:

>>> from tinyreg import textbook
>>> theta, time = [-1e18, 1.0], 10**18 + 1
>>> textbook.Matrix([[1, time]]).times(theta)
[0.0]
>>> evaluate(theta, columns=[[time]])
[1.0]
"""

from fractions import Fraction

from ..errors import within_floats
from ..inputs.samples import Samples
from ..textbook.vectors import Rows, Vector, dot
from .exact import as_integers


def with_intercept(theta: Vector, features: int) -> Vector:
    """θ with an intercept in front, which is 0 if it had none."""
    return theta if len(theta) > features else [0, *theta]


@within_floats("a prediction")
def evaluate(theta: Vector, columns: Rows) -> list[float]:
    """Xθ, for the columns of X. θ may have an intercept in front."""
    integers, denominators = zip(*map(as_integers, columns))
    terms = zip(with_intercept(theta, len(columns)), (1, *denominators))
    (constant, *factors), common = as_integers([Fraction(value) / d for value, d in terms])
    return [(constant + dot(factors, row)) / common for row in zip(*integers)]


def predictions(theta: Vector, samples: Samples) -> list[float]:
    """Xθ for checked rows. With no features, that is the intercept for each."""
    if not samples.columns:
        return [float(theta[0])] * len(samples.rows)
    return evaluate(theta, samples.columns)
