"""Validation: to test code that calls a function, hand it one of your own.

A stub gives an answer that you chose. A spy also notes what it was asked.
"""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.textbook.strategies import Problem, entries, problems, varied_vectors
from tinyreg.textbook import Matrix, cross_validate, loss, r_squared, residuals

TWELVE_ROWS = Problem(Matrix([[1, x] for x in range(12)]), [0] * 12, [0, 1])


@given(varied_vectors(), st.sampled_from([0, 1, 0.5, 2]))
def test_r_squared_is_the_share_of_the_means_loss_that_is_saved(y, share):
    """Divide by the loss of y's deviations. No error gives 1, the mean 0, and worse is negative."""
    r = [share * (sum(y) / len(y) - y_i) for y_i in y]
    assert r_squared(y, r) == pytest.approx(1 - share**2, abs=1e-9)


@given(varied_vectors())
def test_r_squared_counts_an_error_that_every_row_shares(y):
    """Take the mean from y, but not from r: to be too high by 1 everywhere is no perfect fit."""
    variance = sum(y_i**2 for y_i in y) / len(y) - (sum(y) / len(y)) ** 2
    assert r_squared(y, [1] * len(y)) == pytest.approx(1 - 1 / variance, abs=1e-9)


@given(problems(), st.integers(2, 3))
def test_a_fit_that_ignores_the_data_is_scored_by_its_loss(problem, folds):
    """Gather every row's residual, and take one loss at the end: folds may differ in size."""
    X, y, theta = problem
    expected = loss(residuals(X, y, theta))
    assert cross_validate(lambda X, y: theta, X, y, folds) == pytest.approx(expected)


@given(problems(), st.integers(2, 3))
@example(TWELVE_ROWS, 5)
@example(TWELVE_ROWS, 10)
def test_each_fit_sees_all_the_rows_but_those_of_one_fold(problem, folds):
    """Row i is in fold i % folds. Call fit once for each fold, with a Matrix and its y."""
    X, y, theta = problem
    seen = []

    def spy(X, y):
        seen.append(sorted(zip(entries(X), y)))
        return theta

    cross_validate(spy, X, y, folds)
    rows = list(enumerate(zip(entries(X), y)))
    others = [sorted(row for i, row in rows if i % folds != k) for k in range(folds)]
    assert sorted(seen) == sorted(others)


@given(varied_vectors())
def test_each_row_is_predicted_by_the_fit_that_did_not_see_it(y):
    """Predict a fold with its own θ. Without a row, the mean is n/(n − 1) times as far from it."""
    n = len(y)

    def mean(X, y):
        return [sum(y) / len(y)]

    expected = loss([(sum(y) / n - y_i) * n / (n - 1) for y_i in y])
    assert cross_validate(mean, Matrix([[1]] * n), y, n) == pytest.approx(expected)
