"""What if y is a class, such as a species? Fit one line for each class, and let them compete.

Each line gives a row a score, and softmax turns the scores into probabilities. Descent then
makes the probability of the right class as large as it can.

>>> classifier = softmax_regression([1, 2, 8, 9], ["small", "small", "large", "large"])
>>> classifier.predict([0, 10])
['small', 'large']
"""

from __future__ import annotations

import math
from itertools import chain

from ..errors import (
    LEAVE_OUT_RATE,
    PASS_STEPS,
    ConvergenceError,
    Wording,
    Words,
    within_floats,
)
from ..inputs.checks import checked_labels, checked_option
from ..inputs.samples import read_all
from ..inputs.tables import Data
from ..loop import Objective, OnStep, Theta, descend, step_limit
from ..loss import largest_stable_rate
from ..matrix import Matrix
from ..numerics.elementwise import add, divide, multiply
from ..numerics.standardising import standardise, to_callers_units
from ..textbook.vectors import Number, Rows, Vector, dot, scale, subtract
from .classifier import Classifier, classes_of


def softmax(scores: Rows) -> tuple[Rows, Vector]:
    """Pₖ = exp(sₖ) / Σⱼ exp(sⱼ), and the log of that sum. scores[k][i] is class k's for row i.

    >>> softmax([[1000.0], [1000.0]])[0]
    [[0.5], [0.5]]
    """
    # exp(1000) overflows. Taking the largest score off them all leaves P as it is.
    largest = list(map(max, *scores))
    powers = [list(map(math.exp, subtract(score, largest))) for score in scores]
    totals = list(map(sum, zip(*powers)))
    return [divide(power, totals) for power in powers], add(largest, list(map(math.log, totals)))


def cross_entropy(X: Matrix, Y: Rows, penalty: float) -> Objective:
    """The objective for indicators Y: Y[k][i] is 1 if row i is in class k, and otherwise 0.

        L = (Σᵢ −log P(row i's class) + penalty/2·‖W‖²) / n
        ∇ₖL = (Xᵀ(Pₖ − Yₖ) + penalty·Wₖ) / n

    θ holds one line after another. W is θ without the intercepts, which come first in each line.
    """
    n, p = X.shape
    penalties = [0.0, *[penalty] * (p - 1)] * len(Y)

    def objective(theta: Theta) -> tuple[float, Vector]:
        scores = [X.times(line) for line in _lines(theta, p)]
        P, log_totals = softmax(scores)
        surprise = sum(dot(y, subtract(log_totals, score)) for y, score in zip(Y, scores))
        slopes = list(chain(*(X.T.times(subtract(chances, y)) for chances, y in zip(P, Y))))
        pull = multiply(penalties, theta)
        return (surprise + dot(pull, theta) / 2) / n, scale(1 / n, add(slopes, pull))

    return objective


def _lines(theta: Vector, p: int) -> Rows:
    return [theta[start : start + p] for start in range(0, len(theta), p)]


def softmax_regression(
    X: Data,
    labels: Data,
    *,
    penalty: Number = 1.0,
    learning_rate: float | None = None,
    steps: int | None = None,
    on_step: OnStep | None = None,
) -> Classifier:
    """The classifier with the least `cross_entropy` on standardised columns.

    The options are those of `gradient_descent`, but `on_step` is given θ in standardised units.
    """
    with within_floats("penalty"):
        penalty = float(checked_option(penalty, "penalty"))
    header, samples = read_all(X, labels, check_y=checked_labels)
    classes = classes_of(samples.y)
    columns, units = zip(*map(standardise, samples.columns))
    X = Matrix.unchecked(zip([1.0] * len(samples.y), *columns))
    Y = [[float(label == each) for label in samples.y] for each in classes]
    n, p = X.shape
    size = p * len(classes)
    try:
        theta, losses = descend(
            cross_entropy(X, Y, penalty),
            [0.0] * size,
            learning_rate,
            steps=steps,
            tolerances=[1e-5 / n] * size,  # the penalty curves the loss by only 1/n
            max_steps=step_limit(4 * n * size),
            allowed_rise=1e-12,
            on_step=on_step,
        )
    except ConvergenceError as error:
        cause, remedies = _advice(X, penalty, learning_rate)
        raise type(error)(f"{error.problem} {cause}", error.losses, remedies) from None
    lines = tuple(tuple(to_callers_units(line, units)) for line in _lines(theta, p))
    return Classifier(classes, lines, header, losses)


def _advice(X: Matrix, penalty: float, learning_rate: float | None) -> tuple[str, list[Words]]:
    if learning_rate is None:
        larger = Wording("pass a larger penalty=...", "pass a larger --ridge")
        return "The classes barely overlap.", [larger, PASS_STEPS]
    n, p = X.shape
    # Cross-entropy's Hessian is at most a quarter of the mean squared error's.
    rate = 4 * largest_stable_rate(X, [2 * penalty / n] * p)
    return f"Any rate up to {rate:.6g} is stable.", [LEAVE_OUT_RATE]
