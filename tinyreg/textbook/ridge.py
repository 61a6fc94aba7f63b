"""Ridge regression: least squares, with a penalty on large coefficients.

Noise is the part of y that is chance. With many columns and few rows, least squares fits the noise
too, by large coefficients that nearly cancel. That is overfitting. A ridge accepts a slightly
worse fit in return for smaller coefficients.

As the penalty grows, the slope of y = 3x shrinks towards 0:

>>> X, y = Matrix([[1, -1], [1, 1]]), [-3, 3]
>>> [ridge_regression(X, y, penalty)[1] for penalty in (0, 2, 6)]
[3.0, 1.5, 0.75]

To choose the penalty, use `cross_validate` from validation.py. It needs a function of X and y
alone, which `lambda` makes: `lambda X, y: ridge_regression(X, y, penalty)`. Lesson 14 does that.
"""

from .matrix import Matrix
from .vectors import Number, Vector


def ridge_regression(X: Matrix, y: Vector, penalty: Number) -> Vector:
    """θ = (XᵀX + penalty·D)⁻¹Xᵀy, the line with the least Σ rᵢ² + penalty·(θ₁² + θ₂² + …).

    The first column of X must be the ones. Its coefficient θ₀, the intercept, only says where y is
    measured from, so it is not penalised: D is the identity, but with a 0 in its top left corner.
    The gradient is 2·Xᵀ(Xθ − y) + 2·penalty·Dθ, and that is zero where (XᵀX + penalty·D)θ = Xᵀy.

    A coefficient's size depends on its column's units, so standardise the other columns first.
    New rows must then be standardised with the same means and standard deviations.

    >>> ridge_regression(Matrix([[1, -1], [1, 1]]), [2, 8], penalty=2)  # 10/2 and 6/(2 + 2)
    [5.0, 1.5]
    """
    rows = [list(row) for row in (X.T @ X).rows]  # as lists, which can be changed
    for j in range(1, len(rows)):
        rows[j][j] += penalty
    return Matrix(rows).inverse().times(X.T.times(y))
