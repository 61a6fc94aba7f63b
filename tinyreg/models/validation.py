"""Cross-validation: predict each fold of the rows from all the other folds.

Leave out any one of these points, and its residual from the line through the others is 1 or 2:

>>> from tinyreg import cross_validate
>>> cross_validate("y ~ x", {"x": [0, 1, 2], "y": [0, 1, 0]}, folds=3)
3.0
"""

from __future__ import annotations

import operator
from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce

from ..errors import DataError, TinyregError, Wording, in_both, within_floats
from ..inputs.checks import checked_count
from ..inputs.samples import Samples
from ..inputs.splits import shuffled
from ..numerics.moments import moments_of
from ..stats.metrics import AS_PREDICTED, prediction_moments
from ..textbook.vectors import Number
from .classifier import Classifier
from .methods import Method
from .normal import solve_moments


@within_floats("the mean squared error")
def held_out_error(method: Method, samples: Samples, folds: int, seed: int) -> float:
    """`cross_validate`, for rows that have been checked."""
    n = len(samples.y)
    if n < 2:
        raise DataError("cross-validation needs at least two rows. Add some.")
    folds = checked_count(folds, "folds", least=2, most=n)
    order = shuffled(n, seed)
    parts = [samples.take(sorted(order[k::folds])) for k in range(folds)]
    errors = _from_sums if method.name == "normal" else _by_fitting_again
    return float(sum(errors(method, parts)) / (sum(samples.weights or ()) or n))


def _from_sums(method: Method, parts: list[Samples]) -> Iterator[Number]:
    """A fold's training sums are the whole's less its own, so the rows are added up only once."""
    sums = [moments_of([part]) for part in parts]
    whole = reduce(operator.add, sums)
    for k, held_out in enumerate(sums):
        with _in_fold(k):
            training = whole.without(held_out)
            model = solve_moments(training, intercept=method.intercept, ridge=method.penalty)
        yield held_out.residual_squares(model.theta)


def _by_fitting_again(method: Method, parts: list[Samples]) -> Iterator[Number]:
    for k, held_out in enumerate(parts):
        with _in_fold(k):
            model = method.fit(parts[:k] + parts[k + 1 :])
        if isinstance(model, Classifier):
            yield sum(map(operator.ne, held_out.y, model.classes_for(held_out)))
        else:
            yield prediction_moments(model.theta, [held_out]).residual_squares(AS_PREDICTED)


@contextmanager
def _in_fold(k: int) -> Iterator[None]:
    """Say which fold an error comes from, since all the rows together may not have it."""
    try:
        yield
    except TinyregError as error:
        context = f"without the rows of fold {k + 1}, "
        problem = Wording(*(context + words for words in in_both(error.problem)))
        raise type(error)(problem, remedies=error.remedies) from None
