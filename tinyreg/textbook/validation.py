"""Validation: how well a line fits the rows that it has seen, and how well it predicts others.

The mean of 0, 0 and 3 is 1, which has a loss of 2. But each y helped to make that mean. When each
is predicted from the other two alone, the loss is 4.5:

>>> X, y = Matrix([[1], [1], [1]]), [0, 0, 3]
>>> def mean(X, y):
...     return [sum(y) / len(y)]
>>> loss([1, 1, -2]), cross_validate(mean, X, y, folds=3)
(2.0, 4.5)
"""

from collections.abc import Callable

from .features import deviations
from .least_squares import loss
from .matrix import Matrix
from .vectors import Number, Vector, dot

Fit = Callable[[Matrix, Vector], Vector]  # any function from X and y to θ, such as normal_equation


def r_squared(y: Vector, r: Vector) -> Number:
    """R² = 1 − Σ rᵢ² / Σ (yᵢ − mean)²: the share of y's variation that the line accounts for.

    With no features, the best guess at every y is the mean. R² holds the line's loss against that
    guess's: it is 1 for a perfect fit, and 0 for one that is no better. One more column never
    lowers the R² of least squares, even if it is noise, so R² cannot choose between models.

    >>> r_squared(y=[0, 4], r=[1, -1])  # 1 − 2/8
    0.75
    """
    # Each loss is its sum over n, and the n's cancel.
    return 1 - loss(r) / loss(deviations(y))


def cross_validate(fit: Fit, X: Matrix, y: Vector, folds: int) -> Number:
    """The mean squared error when each row is predicted by a line that was fitted without it.

    The rows are dealt out like cards: fold k holds rows k, k + folds, k + 2·folds and so on. Each
    fold in turn is held out, and is predicted from the others. A line that has fitted their noise
    predicts it worse. With a fold for each row, this is called leave-one-out.

    >>> def mean(X, y):
    ...     return [sum(y) / len(y)]
    >>> cross_validate(mean, Matrix([[1]] * 4), [0, 3, 0, 3], folds=2)  # 0s from 3s, 3s from 0s
    9.0
    """
    n = len(y)
    r: list[Number] = []
    for k in range(folds):
        kept = [i for i in range(n) if i % folds != k]
        held_out = [i for i in range(n) if i % folds == k]
        theta = fit(Matrix([X.rows[i] for i in kept]), [y[i] for i in kept])
        for i in held_out:
            r.append(dot(X.rows[i], theta) - y[i])
    return loss(r)
