"""Gradient descent: reach the least loss in small steps downhill, and invert nothing.

From the guess y = 1x, towards y = 2x:

>>> X, y = Matrix([[1], [2], [3]]), [2, 4, 6]
>>> [round(gradient_descent(X, y, 0.05, steps, start=[1])[0], 3) for steps in (0, 1, 2, 100)]
[1, 1.467, 1.716, 2.0]
"""

from __future__ import annotations

from .least_squares import gradient, residuals
from .matrix import Matrix
from .vectors import Number, Vector, scale, subtract


def step_downhill(theta: Vector, slopes: Vector, learning_rate: Number) -> Vector:
    """θ − learning_rate·∇L. The gradient ∇L, here `slopes`, points uphill, so we go against it.

    >>> step_downhill([1, 1], slopes=[4, -2], learning_rate=0.5)
    [-1.0, 2.0]
    """
    return subtract(theta, scale(learning_rate, slopes))


def gradient_descent(
    X: Matrix, y: Vector, learning_rate: Number, steps: int, start: Vector | None = None
) -> Vector:
    """θ after so many steps downhill from `start`, or from zeros.

    If the rate is too small, descent needs very many steps.
    If the rate is too large, each step lands farther from the answer, and θ ends as nan.
    Descent never calls `loss`: the gradient alone decides what it minimises.
    If the loss has a corner, as the absolute error has, θ keeps jumping across the corner.
    At a smaller rate the jumps are smaller.

    >>> gradient_descent(Matrix([[1], [2]]), [2, 4], learning_rate=0.1, steps=2)
    [1.5]
    """
    theta = [0] * X.shape[1] if start is None else start
    for _ in range(steps):
        r = residuals(X, y, theta)
        theta = step_downhill(theta, gradient(X, r), learning_rate)
    return theta
