"""The normal equation, XᵀX·θ = Xᵀy, solved to the last bit.

The textbook's `normal_equation` and `ridge_regression` lose digits where x is far from 0. Here
Σ(x − x̄)·y is 6 and Σ(x − x̄)² is 2, so with a ridge of 1 the slope is 6/(2 + 1):

>>> from tinyreg import textbook
>>> x, y = [1e6 + 0.5, 1e6 + 1.5, 1e6 + 2.5], [0, 3, 6]
>>> round(textbook.ridge_regression(textbook.Matrix([1, v] for v in x), y, 1)[1], 6) == 2
False
>>> normal_equation(x, y, ridge=1).coefficients
(2.0,)

The equation and the elimination are the same here. But moments.py adds up XᵀX exactly, and
refinement.py corrects the solution until its error is too small to show in a float.
"""

from fractions import Fraction

from ..errors import DataError
from ..inputs.checks import checked_flag, checked_option
from ..inputs.samples import Data
from ..numerics.moments import Moments
from ..textbook.vectors import Number
from .linear import LinearModel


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
    """The normal equation, from the sums alone: θ = (XᵀX + ridge·D)⁻¹·Xᵀy.

    D is the identity matrix, but with a 0 for the intercept, which is not penalised.

    >>> print(solve_moments(Moments.of([1, 2], [3, 5]) + Moments.of([3], [7])))
    y = 1 + 2*x
    """
    if not isinstance(moments, Moments):
        raise DataError("solve_moments needs Moments. Make them with Moments.of(X, y).")
    intercept = checked_flag(intercept, "intercept")
    ridge = Fraction(checked_option(ridge, "ridge"))
    XtX, Xty = moments.normal_system(intercept, ridge)
    return LinearModel(XtX.solve(Xty), moments.header, moments=moments, ridge=ridge)
