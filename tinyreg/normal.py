"""Which line misses the points least? The one that solves the normal equation, XᵀX·θ = Xᵀy.

At the least loss the gradient (2/n)·Xᵀ(Xθ − y) is zero, and that is the same equation.
Textbooks warn that it loses digits. It does so because XᵀX is rounded, and ours is not.

moments.py adds up XᵀX and Xᵀy exactly. long_division.py then solves the equation with the
Gauss-Jordan steps of elimination.py; on a first reading, take it for `Matrix.solve`.

>>> print(normal_equation([1, 2, 3], [2, 4, 6]))
y = 2*x
"""

from __future__ import annotations

from fractions import Fraction

from .checks import checked_flag, checked_option
from .dependence import INTERCEPT, checked_for_dependence
from .errors import DataError, SingularMatrixError
from .long_division import LongDivision
from .matrix import Matrix
from .model import LinearModel
from .moments import Moments
from .samples import Data, require_rows
from .vectors import Number, Vector


def normal_equation(
    X: Data, y: Data, *, intercept: bool = True, weights: Data = None, ridge: Number = 0.0
) -> LinearModel:
    """The θ that minimises Σ cᵢ·(xᵢ·θ − yᵢ)² + ridge·‖w‖², for row weights c.

    θ is the intercept followed by the coefficients w. Each is right to its last bit.

    >>> model = normal_equation({"rooms": [1, 2, 3], "age": [5, 0, 5]}, [7, 21, 27])
    >>> print(model)
    y = 1 + 10*rooms - 0.8*age
    >>> model.predict({"rooms": [4], "age": [10]})
    [33.0]
    """
    return solve_moments(Moments.of(X, y, weights), intercept=intercept, ridge=ridge)


def solve_moments(moments: Moments, *, intercept: bool = True, ridge: Number = 0.0) -> LinearModel:
    """The normal equation, from the sums alone: θ = (XᵀX + ridge·I)⁻¹·Xᵀy.

    >>> print(solve_moments(Moments.of([1, 2], [3, 5]) + Moments.of([3], [7])))
    y = 1 + 2*x
    """
    if not isinstance(moments, Moments):
        raise DataError("solve_moments needs Moments. Make them with Moments.of(X, y).")
    intercept = checked_flag(intercept, "intercept")
    ridge = Fraction(checked_option(ridge, "ridge"))
    XtX, Xty = normal_system(moments, intercept, ridge)
    theta = XtX.solve(Xty)  # what Matrix.solve gives in Fractions, by a quicker road
    return LinearModel(theta, moments.header, moments=moments, ridge=ridge)


def normal_system(
    moments: Moments, intercept: bool, ridge: Number = 0
) -> tuple[LongDivision, Vector]:
    """XᵀX + ridge·I, ready to divide by, and Xᵀy. Both are multiplied up to whole numbers."""
    first = 0 if intercept else 1  # the sums' first row and column belong to the intercept
    labels = [INTERCEPT, *map(repr, moments.header.names)][first:]
    require_rows(moments.count)
    if moments.count < len(labels) and not ridge:
        raise SingularMatrixError(
            f"too few rows: {moments.count} cannot settle {len(labels)} unknowns. "
            "Add rows, drop columns, pass ridge=..., or use gradient_descent."
        )
    penalty, factor = (ridge * moments.denominator).as_integer_ratio()
    sums = [[factor * total for total in row] for row in moments.sums]
    for j in range(1, len(sums) - 1):  # the intercept is spared
        sums[j][j] += penalty
    XtX = Matrix.unchecked(row[first:-1] for row in sums[first:-1])
    Xty = sums[-1][first:-1]
    # With a ridge one fit is always best, so rounding needs no allowance.
    rounded = [flag and not ridge for flag in (False, *moments.rounded)][first:]
    return checked_for_dependence(XtX, labels, rounded, sums[0][first:-1]), Xty
