"""Cross-validation: predict each fold of the rows from all the other folds.

The textbook's `cross_validate` makes a new fit for each fold, and fails if one fold holds all
the rows of a rare level. Here only the last row has g = 1:

>>> from tinyreg import cross_validate, textbook
>>> X, y = textbook.Matrix([[1, 0], [1, 0], [1, 1]]), [1, 3, 3]
>>> textbook.cross_validate(textbook.normal_equation, X, y, folds=3)
Traceback (most recent call last):
ValueError: the matrix is singular...

The minimum-norm fit gives such a column a coefficient of 0. The residuals have sizes 2, 2 and 1:

>>> cross_validate("y ~ g", {"g": [0, 0, 1], "y": y}, folds=3)
3.0

For a category, a coefficient of 0 would mean the baseline, so folds.py has another rule.
"""

import operator
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from typing import Any

from ..errors import PASS_RIDGE, DataError, SingularMatrixError, TinyregError, within_floats
from ..inputs.checks import checked_count
from ..inputs.features import indicator
from ..inputs.formulas.learning import Learned
from ..inputs.samples import Samples
from ..inputs.splits import shuffled
from ..numerics.exact import predictions
from ..numerics.moments import moments_of
from ..textbook.vectors import Number, dot, subtract
from .classifier import Classifier
from .descent import MAX_NEWTON
from .folds import Folds
from .logistic import are_counts
from .methods import Method
from .newton import SETTLED, maximum_likelihood

MAX_CASES = 5_000_000  # shuffling this many takes seconds
ROUGHLY = 0.01  # after a Newton step this small, the scores are wrong by about its square


@within_floats("the mean squared error")
def held_out_error(method: Method, learned: Learned, samples: Samples, k: int, seed: int) -> float:
    """`cross_validate` with k folds, for rows that have been checked."""
    cases = _cases(samples, counted=method.classifies)
    if len(cases) < 2:
        raise DataError("cross-validation needs at least two rows. Add some.")
    k = checked_count(k, "folds", least=2, most=len(cases))
    order = [cases[i] for i in shuffled(len(cases), seed)]
    folds = Folds(learned, samples, [order[start::k] for start in range(k)])
    if method.name == "descent" and folds.design.categories and len(samples.columns) <= MAX_NEWTON:
        with suppress(SingularMatrixError):  # descent accepts linearly dependent columns
            list(_from_sums(method, folds))  # this only checks the rare levels
    errors = (_from_sums if method.name == "normal" else _by_fitting_again)(method, folds)
    return float(sum(errors) / (sum(samples.weights or ()) or len(cases)))


def _cases(samples: Samples, counted: bool) -> list[int]:
    """The row of each case. A row with a count of 3 is three cases, as if it were written out.

    Holding all three out together could hide every case of some levels from the fit.
    A row whose weight is not a count is one case.
    """
    if not (counted and samples.weights and are_counts(samples.weights)):
        return list(range(len(samples.y)))
    counts = list(map(round, samples.weights))
    if sum(counts) > MAX_CASES:
        problem = f"cross-validation takes at most {MAX_CASES:,} cases, and the weights count"
        raise DataError(f"{problem} {sum(counts):,}.", ["compare models by their AIC"])
    return [i for i, count in enumerate(counts) for _ in range(count)]


def _from_sums(method: Method, folds: Folds) -> Iterator[Number]:
    """Each fold's error. The sums of the other folds are those of all rows minus its own."""
    sums = [moments_of([folds.samples.take(sorted(rows))]) for rows in folds.rows]
    whole, ridge = reduce(operator.add, sums), Fraction(method.penalty)
    whole.normal_system(method.intercept, ridge)  # this refuses linearly dependent columns
    for k, held_out in enumerate(sums):
        theta = folds.fit_without(k, whole.without(held_out), ridge)
        if folds.unneeded[k]:  # the fold has an unseen level
            held_out = moments_of([folds.to_predict.take(folds.rows[k])])
        yield held_out.residual_squares(theta)


def _by_fitting_again(method: Method, folds: Folds) -> Iterator[Number]:
    """Each fold's error, from a new fit to the other folds."""
    whole = method.fit([folds.samples]) if method.name == "logistic" else None
    cases = Counter(i for rows in folds.rows for i in rows)
    for k, fold in enumerate(map(Counter, folds.rows), 1):
        training = _part(folds.samples, cases - fold, cases)
        held_out = _part(folds.to_predict, fold, cases)
        try:
            errors = _errors(method, training, held_out, whole)
        except TinyregError as error:
            remedies = [PASS_RIDGE] if whole else error.remedies
            context = f"without the rows of fold {k}, "  # the whole fit may have no such error
            raise error.restated(error.problem, remedies, context) from None
        yield dot(held_out.weights, errors) if held_out.weights else sum(errors)


def _part(samples: Samples, some: Counter[int], cases: Counter[int]) -> Samples:
    """The rows of some of the cases. A row with 1 of its 3 cases gets a third of its weight."""
    rows = sorted(some)
    weights = samples.weights and [samples.weights[i] * some[i] / cases[i] for i in rows]
    return samples.take(rows)._replace(weights=weights)


def _errors(method: Method, training: Samples, held_out: Samples, whole: Any) -> list[Number]:
    """Each held-out row's squared error, or for classes, whether it is wrong."""
    if method.classifies and len(set(training.y)) == 1:  # predict the only class that is left
        return [label != training.y[0] for label in held_out.y]
    if whole and (predicted := _newton_classes(whole, training, held_out, method.penalty)):
        return list(map(operator.ne, held_out.y, predicted))
    model = method.fit([training])
    if isinstance(model, Classifier):
        return list(map(operator.ne, held_out.y, model.classes_for(held_out)))
    return [r**2 for r in subtract(predictions(model.theta, held_out), held_out.y)]


def _newton_classes(whole: Any, training: Samples, held_out: Samples, ridge: Number) -> list[Any]:
    """Logistic regression's predictions, from a few Newton steps that start at the whole fit.

    The list is empty if a score is so near 0 that its class is in doubt.
    """
    training = training._replace(y=indicator(training.y, whole.classes[1]))
    theta = whole.theta[1]
    with suppress(TinyregError):
        for settled in ROUGHLY, SETTLED:
            theta = maximum_likelihood(training, Fraction(ridge), theta, settled).theta
            scores = predictions(theta, held_out)
            if min(map(abs, scores)) > settled:  # no more steps could change a sign
                return [whole.classes[score > 0] for score in scores]
    return []
