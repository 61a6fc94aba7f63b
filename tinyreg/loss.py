"""How wrong is a line, and which way should it move? The mean squared error and its gradient.

>>> X, y = Matrix([[1], [2]]), [2, 4]
>>> r = residuals(X, y, theta=[1])
>>> r, loss(r), gradient(X, r)
([-1, -2], 2.5, [-5.0])
"""

from __future__ import annotations

from .loop import Objective, Theta
from .matrix import Matrix
from .vectors import Number, Vector, add, dot, multiply, scale, subtract


def residuals(X: Matrix, y: Vector, theta: Vector) -> Vector:
    """r = Xθ − y: by how much each prediction misses."""
    return subtract(X.times(theta), y)


def loss(r: Vector) -> Number:
    """L = (1/n)·Σ rᵢ²."""
    return dot(r, r) / len(r)


def gradient(X: Matrix, r: Vector) -> Vector:
    """∇L = (2/n)·Xᵀr."""
    return scale(2 / len(r), X.T.times(r))


def squared_error(X: Matrix, y: Vector, penalties: Vector) -> Objective:
    """The objective L + Σ penaltyⱼ·θⱼ²."""

    def objective(theta: Theta) -> tuple[float, Vector]:
        r = residuals(X, y, theta)
        pull = multiply(penalties, theta)
        return loss(r) + dot(pull, theta), add(gradient(X, r), scale(2, pull))

    return objective
