"""Stochastic gradient descent: take a step after each row, rather than after all of them.

An epoch is one pass over the rows. For the same arithmetic, it takes n steps where gradient
descent takes one. Towards y = 2x:

>>> X, y = Matrix([[1], [2], [3]]), [2, 4, 6]
>>> [round(stochastic_descent(X, y, 0.05, epochs)[0], 3) for epochs in (0, 1, 2, 3)]
[0, 1.892, 1.994, 2.0]
"""

import random

from .descent import step_downhill
from .least_squares import gradient, residuals
from .matrix import Matrix
from .vectors import Number, Vector


def stochastic_descent(
    X: Matrix, y: Vector, learning_rate: Number, epochs: int, seed: int = 0
) -> Vector:
    """θ after so many epochs, from zeros. Each step goes down the gradient of one row's loss.

    The loss is the mean of the rows' losses, so its gradient is the mean of their gradients: one
    row, taken at random, points the right way on average. But each row pulls the line towards
    itself, so θ keeps moving near the best line. At a smaller rate it moves less.

    Each epoch takes the rows in a new random order. The same seed gives the same orders.

    >>> stochastic_descent(Matrix([[1], [1]]), [4, 4], learning_rate=0.25, epochs=1)  # 0, 2, 3
    [3.0]
    """
    if len(X.rows) != len(y):
        raise ValueError(f"X has {len(X.rows)} rows, but y has {len(y)} values")
    chance = random.Random(seed)  # a source of random numbers that no other code uses
    order = list(range(len(y)))
    theta: Vector = [0] * X.shape[1]
    for _ in range(epochs):
        chance.shuffle(order)
        for i in order:
            X_i = Matrix([X.rows[i]])  # a data set of one row
            r = residuals(X_i, [y[i]], theta)
            theta = step_downhill(theta, gradient(X_i, r), learning_rate)
    return theta
