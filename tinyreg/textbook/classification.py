"""Softmax regression: predict a class, such as a species, rather than a number.

The classes are called 0, 1, 2 and so on. Each has a line of its own, which gives a row a score,
and softmax turns the scores into probabilities. The matrix Θ (Theta) has a row for each line.
With two classes, of which the first always scores 0, softmax is the sigmoid of logistic.py.

Here a small x is in class 0, and a large x in class 1:

>>> X = Matrix([[1, -2], [1, -1], [1, 1], [1, 2]])
>>> Theta = softmax_regression(X, [0, 0, 1, 1], learning_rate=1, steps=100)
>>> [round(p, 2) for p in probabilities(Matrix([[1, 3]]), Theta).rows[0]]
[0.0, 1.0]
"""

import math

from .descent import step_downhill
from .matrix import Matrix
from .vectors import Rows, Vector, subtract


def softmax(scores: Vector) -> Vector:
    """pₖ = exp(sₖ) / Σⱼ exp(sⱼ): probabilities that sum to 1, and rise with their scores s.

    >>> softmax([1000, 1000])
    [0.5, 0.5]
    """
    # exp(1000) overflows. Subtracting the same amount from every score changes no probability.
    highest = max(scores)
    powers = [math.exp(score - highest) for score in scores]
    total = sum(powers)
    return [power / total for power in powers]


def probabilities(X: Matrix, Theta: Rows) -> Matrix:
    """P = softmax(XΘᵀ), row by row: Pᵢₖ is the probability that row i is in class k.

    >>> probabilities(Matrix([[1, 5]]), Theta=[[0, 1], [5, 0]])
    Matrix([[0.5, 0.5]])
    """
    scores = X @ Matrix(Theta).T
    return Matrix(softmax(row) for row in scores.rows)


def cross_entropy(P: Matrix, labels: Vector) -> float:
    """L = −(1/n)·Σᵢ log(the probability given to row i's true class). This is the loss.

    >>> cross_entropy(Matrix([[0.5, 0.5]]), labels=[1]) == math.log(2)
    True
    """
    if len(P.rows) != len(labels):
        raise ValueError(f"P has {len(P.rows)} rows, but there are {len(labels)} labels")
    return -sum(math.log(row[label]) for row, label in zip(P.rows, labels)) / len(labels)


def cross_entropy_gradient(X: Matrix, P: Matrix, labels: Vector) -> Rows:
    """∇ₖL = (1/n)·Xᵀ(Pₖ − Yₖ) for each class k.

    Pₖ is column k of P, and Yₖ is 1 for the rows in class k and 0 for the others. A row's loss is
    log Σⱼ exp(sⱼ) − s(its class), which rises with the score sₖ at the rate Pₖ − Yₖ. So that
    difference takes the place of the residuals in the gradient of least squares.

    >>> cross_entropy_gradient(Matrix([[1, 4]]), Matrix([[0.5, 0.5]]), labels=[1])
    [[0.5, 2.0], [-0.5, -2.0]]
    """
    gradients = []
    for k, P_k in enumerate(P.T.rows):
        Y_k = [1 if label == k else 0 for label in labels]
        gradients.append([total / len(labels) for total in X.T.times(subtract(P_k, Y_k))])
    return gradients


def softmax_regression(X: Matrix, labels: Vector, learning_rate: float, steps: int) -> Rows:
    """Θ after so many steps of gradient descent on the cross-entropy, from zeros.

    >>> softmax_regression(Matrix([[1, -1], [1, 1]]), [0, 1], learning_rate=1, steps=1)
    [[0.0, -0.5], [0.0, 0.5]]
    """
    classes = max(labels) + 1
    Theta: Rows = [[0] * X.shape[1] for _ in range(classes)]
    for _ in range(steps):
        P = probabilities(X, Theta)
        gradients = cross_entropy_gradient(X, P, labels)
        Theta = [step_downhill(Theta[k], gradients[k], learning_rate) for k in range(classes)]
    return Theta
