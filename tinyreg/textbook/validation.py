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

    With no features, the best guess at every y is the mean. R² compares the line's loss with the
    loss of that guess. It is 1 for a perfect fit, and 0 for a line that is no better than the mean.
    One more column never lowers the R² of least squares, even if the column is noise.
    So R² cannot choose between models.

    >>> r_squared(y=[0, 4], r=[1, -1])  # 1 − 2/8
    0.75
    """
    if len(y) != len(r):
        raise ValueError(f"y has {len(y)} values, but r has {len(r)}")
    # Each loss is its sum over n, and the n's cancel.
    return 1 - loss(r) / loss(deviations(y))


def cross_validate(fit: Fit, X: Matrix, y: Vector, folds: int) -> Number:
    """The mean squared error when each row is predicted by a line that was fitted without it.

    The rows are split into groups, called folds. Fold k has rows k, k + folds, k + 2·folds, …
    Each fold in turn is held out: a line is fitted to the other folds, and predicts this one.
    A line that has fitted the noise of the other folds predicts this one badly.
    With a fold for each row, this is called leave-one-out.

    >>> def mean(X, y):
    ...     return [sum(y) / len(y)]
    >>> cross_validate(mean, Matrix([[1]] * 4), [0, 3, 0, 3], folds=2)  # 0s from 3s, 3s from 0s
    9.0
    """
    if len(X.rows) != len(y):
        raise ValueError(f"X has {len(X.rows)} rows, but y has {len(y)} values")
    n = len(y)
    r: list[Number] = []
    for k in range(folds):
        kept = [i for i in range(n) if i % folds != k]
        held_out = [i for i in range(n) if i % folds == k]
        theta = fit(Matrix([X.rows[i] for i in kept]), [y[i] for i in kept])
        r += [dot(X.rows[i], theta) - y[i] for i in held_out]
    return loss(r)
