"""What if y is a class, such as a species? Fit one line for each class, and let them compete.

Each line gives a row a score, and softmax turns the scores into probabilities. Descent then
makes the probability of the right class as large as it can.

>>> classifier = softmax_regression([1, 2, 8, 9], ["small", "small", "large", "large"])
>>> classifier.predict([0, 10])
['small', 'large']
"""

from __future__ import annotations

from collections.abc import Hashable
from itertools import chain

from .checks import checked_labels, checked_option
from .classifier import Classifier, softmax
from .curvature import largest_stable_rate
from .errors import ConvergenceError, DataError
from .exact import within_floats
from .features import levels_of
from .loop import Objective, OnStep, Theta, descend, step_limit
from .matrix import Matrix
from .samples import Data, read_all
from .standardise import standardise, to_callers_units
from .vectors import Number, Rows, Vector, add, dot, multiply, scale, subtract

MAX_CLASSES = 1000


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
    classes = _classes(samples.y)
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
        raise type(error)(f"{error} {_advice(X, penalty, learning_rate)}", error.losses) from None
    lines = tuple(tuple(to_callers_units(line, units)) for line in _lines(theta, p))
    return Classifier(
        classes=classes, theta=lines, header=header, losses=losses, target="y", sources=()
    )


def _classes(labels: Vector) -> tuple[Hashable, ...]:
    classes = levels_of(labels)
    if len(classes) == 1:
        raise DataError(f"every label is {classes[0]!r}. Give rows of at least two classes.")
    if len(classes) > MAX_CLASSES:
        raise DataError(
            f"the labels hold {len(classes):,} classes, and the most is {MAX_CLASSES:,}. "
            "If they are quantities, use normal_equation."
        )
    return classes


def _advice(X: Matrix, penalty: float, learning_rate: float | None) -> str:
    if learning_rate is None:
        return "The classes barely overlap. Pass a larger penalty=..., or pass steps=..."
    n, p = X.shape
    # Cross-entropy curves at most a quarter as sharply as the mean squared error does.
    rate = 4 * largest_stable_rate(X, [2 * penalty / n] * p)
    return f"Any rate up to {rate:.6g} is stable. Leave out learning_rate=... to have one found."
