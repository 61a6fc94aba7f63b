"""Softmax regression with an L2 penalty, on standardised columns.

The textbook's `cross_entropy` takes the logarithm of a probability, which can round to 0:

>>> from tinyreg.textbook import classification
>>> X = Matrix([[1.0]])
>>> classification.cross_entropy(classification.probabilities(X, [[0], [1000]]), labels=[0])
Traceback (most recent call last):
ValueError: ...
>>> softmax_objective(X, [[1], [0]], penalty=0)((0, 1000))
(1000.0, [-1.0, 1.0])

Here the logarithm is computed from the scores (log-sum-exp). The penalty keeps the coefficients
finite where the classes are separable (see separation.py), as they are here:

>>> classifier = softmax_regression([1, 2, 8, 9], ["small", "small", "large", "large"])
>>> classifier.predict([0, 10])
['small', 'large']
"""

from __future__ import annotations

import math
from functools import partial
from itertools import chain
from operator import sub
from typing import Any

from ..errors import ConvergenceError, Words, within_floats
from ..inputs.checks import checked_labels, checked_option
from ..inputs.foreign import declared_levels
from ..inputs.levels import levels_of
from ..inputs.samples import Data, Samples, read_all
from ..loop import LARGER_RIDGE, LEAVE_OUT_RATE, PASS_STEPS, OnStep, descend, step_limit
from ..loss import largest_stable_rate, nearly_dependent
from ..matrix import Matrix
from ..numerics import add, divide, multiply
from ..numerics.lbfgs import Objective, Theta
from ..numerics.standardising import to_callers_units
from ..textbook.vectors import Number, Rows, Vector, dot, scale, subtract
from .classifier import Classifier, checked_classes, separation
from .descent import FLAT, Problem, require_room
from .separation import by_class, separating_columns

TOLERANCE = 1e-5  # the largest allowed entry of n times the gradient
LARGER_PENALTY = LARGER_RIDGE._replace(python="pass a larger penalty=... (in fit, ridge=...)")


def softmax_by_class(scores: Rows) -> tuple[Rows, Vector]:
    """P and log Σₖ exp(sₖ), for all rows at once. scores[k][i] is class k's score for row i.

    >>> softmax_by_class([[1000.0], [1000.0]])[0]
    [[0.5], [0.5]]
    """
    # exp(1000) overflows. Subtracting the largest score from all does not change P.
    largest = list(map(max, *scores))
    powers = [list(map(math.exp, map(sub, score, largest))) for score in scores]
    totals = list(map(sum, zip(*powers)))
    return [divide(power, totals) for power in powers], add(largest, list(map(math.log, totals)))


def softmax_objective(X: Matrix, Y: Rows, penalty: float) -> Objective:
    """The objective for indicators Y: Y[k][i] is 1 if row i is in class k, and otherwise 0.

        L = (Σᵢ −log P(row i's class) + penalty/2·‖W‖²) / n
        ∇ₖL = (Xᵀ(Pₖ − Yₖ) + penalty·Wₖ) / n

    θ holds the parameters of one class after another, each with its intercept first. W is θ
    without the intercepts.

    The first class needs no product with X. Only differences of scores matter, so its scores
    can be 0; and Σₖ(Pₖ − Yₖ) is 0, so its gradient is minus the sum of the others.
    """
    n, p = X.shape
    penalties = [0.0, *[penalty] * (p - 1)] * len(Y)

    def objective(theta: Theta) -> tuple[float, Vector]:
        first, *others = by_class(theta, p)
        scores = [[0.0] * n, *(X.times(subtract(row, first)) for row in others)]
        P, log_totals = softmax_by_class(scores)
        total = sum(dot(y, subtract(log_totals, score)) for y, score in zip(Y, scores))
        slopes = [X.T.times(subtract(P[k], Y[k])) for k in range(1, len(Y))]
        slopes.insert(0, [-sum(column) for column in zip(*slopes)])
        shrinkage = multiply(penalties, theta)
        loss = (total + dot(shrinkage, theta) / 2) / n
        return loss, scale(1 / n, add(list(chain(*slopes)), shrinkage))

    return objective


def softmax_regression(
    X: Data,
    labels: Data,
    *,
    penalty: Number = 1.0,
    learning_rate: float | None = None,
    steps: int | None = None,
    on_step: OnStep | None = None,
) -> Classifier:
    """The classifier with the least penalised cross-entropy, on standardised columns.

    The options are those of `gradient_descent`, but `on_step` is given θ in standardised units.
    """
    samples = read_all(X, labels, check_y=checked_labels)
    classes = levels_of(samples.y, declared_levels(labels))
    return fit_softmax(samples, classes, penalty, learning_rate, steps=steps, on_step=on_step)


def fit_softmax(
    samples: Samples, classes: Vector, penalty: Number, learning_rate: float | None, **options: Any
) -> Classifier:
    """`softmax_regression`, for rows that have been checked, and their classes in order.

    The last options are `steps` and `on_step`.
    """
    with within_floats("penalty"):
        penalty = float(checked_option(penalty, "penalty"))
    classes = checked_classes(tuple(classes))
    require_room(len(samples.y), len(samples.columns) + len(classes))  # each class has its scores
    labels = list(map(classes.index, samples.y))
    problem = Problem(samples._replace(y=labels), intercept=True, ridge=0, rate=None)
    X, Y = problem.X, [[float(label == k) for label in labels] for k in range(len(classes))]
    n, p = X.shape
    if not penalty and options["steps"] is None and (columns := separating_columns(X, labels)):
        names = [samples.header.names[j - 1] for j in columns]
        raise separation(names, (), ["leave out a column", LARGER_PENALTY, PASS_STEPS])
    tolerance = TOLERANCE / n  # a penalty of 1 adds only 1/n to the Hessian
    if penalty < 1 and learning_rate is None:
        tolerance = _finer_tolerance(X, penalty, problem.rounding)
    objective, size = softmax_objective(X, Y, penalty), p * len(classes)
    run = partial(descend, objective, [0.0] * size, learning_rate, **options)
    limit = step_limit(4 * n * size)
    try:
        theta, losses = run(tolerances=[tolerance] * size, max_steps=limit, allowed_rise=1e-12)
    except ConvergenceError as error:
        cause, remedies = _advice(X, penalty, learning_rate)
        raise type(error)(f"{error.problem} {cause}", error.losses, remedies) from None
    rows = [to_callers_units(row, problem.x_units) for row in by_class(theta, p)]
    return Classifier(classes, tuple(map(tuple, rows)), samples.header, losses)


def _finer_tolerance(X: Matrix, penalty: float, rounding: float) -> float:
    """With a small penalty the loss is nearly flat, so descent must reach a smaller gradient."""
    n, p = X.shape
    dependent = nearly_dependent(X, [0, *[penalty / n] * (p - 1)], rounding)
    return max(penalty * TOLERANCE / n, FLAT, rounding if dependent else 0)


def _advice(X: Matrix, penalty: float, learning_rate: float | None) -> tuple[str, list[Words]]:
    if learning_rate is None:
        cause = "The classes barely overlap, or some columns are nearly combinations of others."
        return cause, [LARGER_PENALTY, PASS_STEPS]
    n, p = X.shape
    # Cross-entropy's Hessian is at most a quarter of the mean squared error's.
    rate = 4 * largest_stable_rate(X, [2 * penalty / n] * p)
    return f"Any rate up to {rate:.6g} is stable.", [LEAVE_OUT_RATE]
