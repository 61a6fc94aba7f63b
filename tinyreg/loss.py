"""The objective of least squares: the textbook's loss and gradient, with a ridge and a Hessian.

The textbook goes over every row at every step, and cannot say which learning rates are stable:

>>> from tinyreg import textbook
>>> X, y = Matrix([[2]]), [2]
>>> [round(textbook.gradient_descent(X, y, rate, steps=100)[0]) for rate in (0.24, 0.26)]
[1, -2199]

The loss is quadratic, so its Hessian H = (2/n)·XᵀX, which holds its second derivatives, is the
same at every θ. That gives a cheaper step. H's largest eigenvalue sets the largest stable rate.
Its smallest says whether a small gradient means that θ is near the answer.

>>> largest_stable_rate(X, penalties=[0])
0.25
"""

import math
from itertools import islice
from operator import sub

from .matrix import Matrix
from .numerics import add, multiply
from .numerics.lbfgs import Objective, Theta, lbfgs_steps
from .textbook.least_squares import gradient, loss, residuals
from .textbook.vectors import Vector, dot, scale

__all__ = ["gradient", "loss", "residuals"]

# If the root mean square of Xθ is below this for a θ of length 1, descent finds under six digits.
NEARLY_ZERO = 1e-3
# A θ whose length is below this counts as 0. The starting θ almost always has a larger component
# than this along each eigenvector.
ARRIVED = 1e-3
MAX_STEPS = 2000


def squared_error(X: Matrix, y: Vector, penalties: Vector) -> Objective:
    """The objective L + Σ penaltyⱼ·θⱼ².

    >>> squared_error(Matrix([[1], [2]]), [2, 4], penalties=[0])((1,))
    (2.5, [-5.0])
    """

    def objective(theta: Theta) -> tuple[float, Vector]:
        r = residuals(X, y, theta)
        shrinkage = multiply(penalties, theta)
        return loss(r) + dot(shrinkage, theta), add(gradient(X, r), scale(2, shrinkage))

    return objective


def quick_squared_error(X: Matrix, y: Vector, penalties: Vector) -> Objective:
    """`squared_error`, at a cost that does not grow with the number of rows.

    The loss is quadratic, so its Taylor series about any anchor a is exact:

        ∇L(θ) = ∇L(a) + H·(θ − a),   with H = (2/n)·XᵀX + 2·diag(penalties)
        L(θ) = L(a) + (θ − a)·(∇L(a) + ∇L(θ))/2
    """
    from_rows = squared_error(X, y, penalties)
    n, p = X.shape
    # Making H costs as much as p/2 plain steps, so wait that long to see if it is needed.
    plain_steps_left = max(1, p // 2)
    H: Matrix | None = None
    anchor: tuple[Theta, float, Vector]

    def objective(theta: Theta) -> tuple[float, Vector]:
        nonlocal anchor, plain_steps_left, H
        if not plain_steps_left:
            H = H or _hessian(X, penalties)
            a, loss_at_a, slopes_at_a = anchor
            move = list(map(sub, theta, a))
            slopes = [slope + dot(row, move) for slope, row in zip(slopes_at_a, H.rows)]
            value = loss_at_a + (dot(move, slopes_at_a) + dot(move, slopes)) / 2
            if value >= 1e-4 * loss_at_a:  # below that, too many digits have cancelled
                return value, slopes
        plain_steps_left = max(0, plain_steps_left - 1)
        anchor = (theta, *from_rows(theta))
        return anchor[1:]

    return objective if p < 2 * n else from_rows


def _hessian(X: Matrix, penalties: Vector) -> Matrix:
    rows = [list(gradient(X, column)) for column in X.T]
    for j, penalty in enumerate(penalties):
        rows[j][j] += 2 * penalty
    return Matrix.unchecked(rows)


def largest_stable_rate(X: Matrix, penalties: Vector) -> float:
    """2/λ, where λ is the Hessian's largest eigenvalue. At a higher rate, the loss rises.

    Power iteration finds λ: multiplying any vector by H again and again turns it towards the
    eigenvector, which H stretches λ times.
    """
    n, p = X.shape
    times_H = quick_squared_error(X, [0] * n, penalties)  # with y = 0, the gradient is H·θ
    v: Vector = _arbitrary_direction(p)
    eigenvalue = 0.0
    affordable = 10**7 // (p * min(n, p))  # rounds in about a second
    for _ in range(max(20, min(2000, affordable))):
        length = math.hypot(*v)
        if not 0 < length < math.inf:
            return 0.0 if length else math.inf
        _, v = times_H(tuple(value / length for value in v))
        previous, eigenvalue = eigenvalue, math.hypot(*v)
        if math.isclose(previous, eigenvalue, rel_tol=1e-12):
            break
    return 2 / eigenvalue if eigenvalue else math.inf


def nearly_dependent(X: Matrix, penalties: Vector, rounding: float) -> bool:
    """True if a combination of the standardised columns is nearly 0, and no penalty acts on it.

    The loss is then so flat in one direction that descent stops too early. The answer here is
    (0, 2), but the textbook's gradient is nearly 0 at (1, 1):

    >>> from tinyreg import textbook
    >>> X, y = Matrix([[1, 1], [1, 1 + 1e-9]]), [2, 2 + 2e-9]
    >>> theta = textbook.gradient_descent(X, y, 0.25, steps=1000)
    >>> [round(value, 6) for value in theta]
    [1.0, 1.0]
    >>> max(map(abs, textbook.gradient(X, textbook.residuals(X, y, theta)))) < 1e-15
    True
    >>> nearly_dependent(X, penalties=[0, 0], rounding=0)
    True
    """
    n, p = X.shape
    threshold = max(NEARLY_ZERO, 10 * rounding)
    if n > 20 * p:  # columns that are independent in a sample of the rows are so in all
        sample = Matrix.unchecked(X.rows[:: n // (10 * p)])
        if not _has_flat_direction(sample, penalties, threshold):
            return False
    return _has_flat_direction(X, penalties, threshold)


def _has_flat_direction(X: Matrix, penalties: Vector, threshold: float) -> bool:
    """Descend on a problem whose answer is known: for y = 0 it is θ = 0.

    Either θ reaches 0, or the loss ‖Xθ‖²/n becomes nearly 0 although θ does not.
    """
    n, p = X.shape
    objective = quick_squared_error(X, [0.0] * n, penalties)
    for theta, value, _ in islice(lbfgs_steps(objective, _arbitrary_direction(p)), MAX_STEPS):
        length = math.hypot(*theta)
        if length < ARRIVED:
            return False
        if value < (threshold * length) ** 2:
            break
    return True


def _arbitrary_direction(p: int) -> Theta:
    """A vector with no pattern, so that it has a part along every eigenvector."""
    return tuple(2 + math.sin(j * j) for j in range(1, p + 1))
