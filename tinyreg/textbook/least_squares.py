"""Least squares: how wrong a line is, and which line is least wrong.

X has a row for each of n observations, and a column for each feature. y holds the n values to
predict. A line is a vector θ (theta) with a coefficient for each column, and it predicts Xθ.
For an intercept, give X a column of ones.

The line y = 1x is too low for points on y = 2x, and the gradient says to raise it:

>>> X, y = Matrix([[1], [2]]), [2, 4]
>>> r = residuals(X, y, theta=[1])
>>> r, loss(r), gradient(X, r)
([-1, -2], 2.5, [-5.0])
"""

from .matrix import Matrix
from .vectors import Number, Vector, dot, subtract


def residuals(X: Matrix, y: Vector, theta: Vector) -> Vector:
    """r = Xθ − y: how far each prediction is above its true value.

    Statisticians subtract the other way round, y − Xθ. The squares are the same.

    >>> residuals(Matrix([[1], [2]]), [2, 4], theta=[3])
    [1, 2]
    """
    return subtract(X.times(theta), y)


def loss(r: Vector) -> Number:
    """L = (1/n)·Σ rᵢ², the mean squared error. To minimise another loss, change `gradient` too.

    >>> loss([1, -3])
    5.0
    """
    return dot(r, r) / len(r)


def gradient(X: Matrix, r: Vector) -> Vector:
    """∇L = (2/n)·Xᵀr: for each coefficient, how fast the loss rises with it.

    By the chain rule: rᵢ rises with θⱼ at the rate Xᵢⱼ, and rᵢ² rises with rᵢ at the rate 2·rᵢ.
    So ∂L/∂θⱼ = (1/n)·Σᵢ Xᵢⱼ·2·rᵢ.

    >>> gradient(Matrix([[1], [2]]), [-1, -2])
    [-5.0]
    """
    return [2 * total / len(r) for total in X.T.times(r)]


def normal_equation(X: Matrix, y: Vector) -> Vector:
    """θ = (XᵀX)⁻¹Xᵀy, the line with the least mean squared error.

    At the least loss the gradient is zero: Xᵀ(Xθ − y) = 0. So XᵀXθ = Xᵀy.

    >>> normal_equation(Matrix([[1], [2], [3]]), [2, 4, 6])
    [2.0]
    """
    theta: Vector = (X.T @ X).inverse() @ (X.T @ y)
    return theta
