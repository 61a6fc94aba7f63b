"""Logistic regression: predict the probability of a yes (y = 1) rather than a no (y = 0).

A line can give any number, and a probability p lies between 0 and 1. So the line gives each row a
score, which we read as the log of the odds p / (1 − p). The sigmoid turns that back into p.

At x = 0 one row in two is a yes, and at x = 1 three in four are. The fit says the same:

>>> X = Matrix([[1, 0], [1, 0], [1, 1], [1, 1], [1, 1], [1, 1]])
>>> theta = logistic_newton(X, [0, 1, 0, 1, 1, 1], steps=5)
>>> [round(sigmoid(score), 6) for score in Matrix([[1, 0], [1, 1]]).times(theta)]
[0.5, 0.75]
"""

import math

from .descent import step_downhill
from .matrix import Matrix
from .vectors import Number, Vector, scale, subtract


def sigmoid(score: Number) -> float:
    """p = odds / (1 + odds), where odds = exp(score). It rises from 0 to 1.

    By the quotient rule, it rises at the rate odds / (1 + odds)². That is p·(1 − p).

    >>> sigmoid(-1000), sigmoid(0), sigmoid(1000)
    (0.0, 0.5, 1.0)
    """
    if score > 0:  # exp(1000) overflows, so divide the top and the bottom by the odds
        return 1 / (1 + math.exp(-score))
    odds = math.exp(score)
    return odds / (1 + odds)


def log_loss(p: Vector, y: Vector) -> float:
    """L = −(1/n)·Σᵢ log(the probability given to row i's true answer). This is the loss.

    The product of those probabilities is the likelihood: the chance of seeing just this y. The log
    turns the product into a sum, and the minus sign makes the likeliest θ the one of least loss.

    >>> log_loss(p=[0.5, 0.5], y=[0, 1]) == math.log(2)
    True
    """
    if len(p) != len(y):
        raise ValueError(f"p has {len(p)} values, but y has {len(y)}")
    given = [p_i if y_i == 1 else 1 - p_i for p_i, y_i in zip(p, y)]
    return -sum([math.log(probability) for probability in given]) / len(y)


def log_loss_gradient(X: Matrix, p: Vector, y: Vector) -> Vector:
    """∇L = (1/n)·Xᵀ(p − y): as in least squares, with p − y for the residuals, and with no 2.

    Take one row. Its p rises with its score at the rate p·(1 − p): see `sigmoid`.
    The slope of log(u) is 1/u. So by the chain rule, the row's loss changes with its score thus:

        for a yes, the loss is −log(p),      and its rate is −p·(1 − p) / p       = p − 1
        for a no,  the loss is −log(1 − p),  and its rate is  p·(1 − p) / (1 − p) = p − 0

    In both cases the rate is p − y.
    Row i's score rises with θⱼ at the rate Xᵢⱼ, so its loss rises with θⱼ at Xᵢⱼ·(pᵢ − yᵢ).
    L is the mean of the rows' losses, so ∂L/∂θⱼ = (1/n)·Σᵢ Xᵢⱼ·(pᵢ − yᵢ).

    >>> log_loss_gradient(Matrix([[1, 4]]), p=[0.5], y=[1])
    [-0.5, -2.0]
    """
    return [total / len(y) for total in X.T.times(subtract(p, y))]


def logistic_regression(X: Matrix, y: Vector, learning_rate: float, steps: int) -> Vector:
    """θ after so many steps of gradient descent on the log loss, from zeros.

    No formula gives the best θ, since the equations ∇L = 0 are not linear. If a line separates
    the yeses from the noes, there is no best θ at all: a steeper line is always better.

    >>> logistic_regression(Matrix([[1, -1], [1, 1]]), [0, 1], learning_rate=1, steps=1)
    [0.0, 0.5]
    """
    theta: Vector = [0] * X.shape[1]
    for _ in range(steps):
        p = [sigmoid(score) for score in X.times(theta)]
        theta = step_downhill(theta, log_loss_gradient(X, p, y), learning_rate)
    return theta


def log_loss_hessian(X: Matrix, p: Vector) -> Matrix:
    """H = (1/n)·XᵀWX, the Hessian: entry (j, k) is how fast entry j of ∇L rises with θₖ.

    In ∇L only p depends on θ, and pᵢ rises with θₖ at the rate pᵢ·(1 − pᵢ)·Xᵢₖ. So W is diagonal,
    and WX is X with each row multiplied by its weight, pᵢ·(1 − pᵢ).

    >>> log_loss_hessian(Matrix([[1, 4]]), p=[0.5])
    Matrix([[0.25, 1.0], [1.0, 4.0]])
    """
    WX = Matrix([scale(p_i * (1 - p_i), row) for p_i, row in zip(p, X.rows)])
    return Matrix([[total / len(p) for total in row] for row in (X.T @ WX).rows])


def logistic_newton(X: Matrix, y: Vector, steps: int) -> Vector:
    """θ after so many steps of Newton's method, from zeros: θ ← θ − H⁻¹∇L.

    A small move changes the gradient by about H·move, so the move −H⁻¹∇L takes it to about zero.
    There is no learning rate to choose. Near the answer, each step doubles the correct digits.
    Far from it, a step can overshoot and raise the loss. The cure is to halve the move until it
    does not. If θ grows without limit, the weights in H fall to 0, and H is reported as singular.

    >>> logistic_newton(Matrix([[1], [1], [1], [1]]), [0, 1, 1, 1], steps=1)  # ∇L = −1/4, H = 1/4
    [1.0]
    """
    theta: Vector = [0] * X.shape[1]
    for _ in range(steps):
        p = [sigmoid(score) for score in X.times(theta)]
        H = log_loss_hessian(X, p)
        theta = subtract(theta, H.inverse().times(log_loss_gradient(X, p, y)))
    return theta
