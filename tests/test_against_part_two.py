"""Wherever the library has a number of the textbook's second part, it is the textbook's number.

The textbook works in Fractions wherever it can. Only the library's public names are used.
"""

import math
from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import tinyreg
from tests.textbook.strategies import problems, repeated_problems, yes_or_no_rows
from tests.tolerances import digits, near
from tinyreg import textbook
from tinyreg.textbook import Matrix
from tinyreg.textbook.logistic import log_loss, log_loss_hessian
from tinyreg.textbook.vectors import dot, scale


def features(X):
    """X as the library takes it: named columns of floats, without the ones."""
    return {f"x{j}": list(map(float, column)) for j, column in enumerate(X.T.rows) if j > 0}


def fitted(X, y, **options):
    return tinyreg.normal_equation(features(X), list(map(float, y)), **options)


def best_residuals(X, y):
    return textbook.residuals(X, y, textbook.normal_equation(X, y))


def noisy_problems():
    """In a perfect fit every standard error is 0, and t has no value."""
    return problems().filter(lambda problem: any(best_residuals(problem.X, problem.y)))


@given(st.lists(st.floats(-100, 100), min_size=1, max_size=5), st.integers(1, 6))
def test_polynomial_features_are_the_textbooks_powers_unrounded(x, degree):
    exact = textbook.powers(list(map(Fraction, x)), degree)
    assert Matrix([1, *row] for row in tinyreg.polynomial_features(x, degree)) == exact


@given(problems(), st.sampled_from([1e-20, 0.1, 10.0, 1e20]))
def test_a_ridge_fit_is_the_textbooks_rounded_once(problem, penalty):
    X, y, _ = problem
    model = fitted(X, y, ridge=penalty)
    exact = textbook.ridge_regression(X, y, Fraction(penalty))
    assert [model.intercept, *model.coefficients] == list(map(float, exact))


@given(problems())
def test_every_r_squared_is_the_textbooks(problem):
    X, y, theta = problem
    assume(len(set(y)) > 1)
    model = fitted(X, y)
    best = textbook.r_squared(y, best_residuals(X, y))
    assert [model.summary().r2, model.score(features(X), y)] == near([best, best], 1e-14)
    guessed = textbook.r_squared(y, textbook.residuals(X, y, theta))
    assert tinyreg.r2_score(y, X.times(theta)) == digits(14, float(guessed))


@given(repeated_problems(), st.sampled_from([0, 3]))
def test_leaving_one_out_by_subtraction_is_the_textbooks_refitting(problem, penalty):
    X, y, _ = problem
    data = {**features(X), "y": list(map(float, y))}
    error = tinyreg.cross_validate("y ~ .", data, folds=len(y), ridge=penalty)
    exact = textbook.cross_validate(
        lambda X, y: textbook.ridge_regression(X, y, penalty), X, y, len(y)
    )
    assert [error] == near([exact], 1e-13)


@given(noisy_problems())
def test_standard_errors_are_the_textbooks(problem):
    X, y, _ = problem
    errors = fitted(X, y).summary().standard_errors
    assert list(errors) == digits(15, textbook.standard_errors(X, y))


@given(noisy_problems())
def test_p_values_are_the_textbooks_areas(problem):
    X, y, _ = problem
    df = X.shape[0] - X.shape[1]
    pairs = zip(textbook.normal_equation(X, y), textbook.standard_errors(X, y))
    areas = [textbook.p_value(value / error, df) for value, error in pairs]
    assert list(fitted(X, y).summary().p_values) == digits(7, areas)


@given(noisy_problems())
def test_an_interval_for_a_mean_comes_from_the_textbooks_covariance(problem):
    X, y, _ = problem
    C, df = textbook.covariance(X, y), X.shape[0] - X.shape[1]
    low, high = fitted(X, y).summary().mean_intervals(features(X), 0.95)[0]
    t = (high - low) / 2 / math.sqrt(dot(X.rows[0], C.times(X.rows[0])))
    assert textbook.p_value(t, df) == digits(7, 0.05)


@given(problems())
def test_leverages_are_the_textbooks_and_residuals_have_the_other_sign(problem):
    X, y, _ = problem
    influence = fitted(X, y).influence(features(X), list(map(float, y)))
    assert list(influence["leverage"]) == digits(15, list(map(float, textbook.leverages(X))))
    assert list(influence["residual"]) == near(scale(-1, best_residuals(X, y)), 1e-14)


@given(yes_or_no_rows())
def test_logistic_regression_ends_where_the_textbooks_newton_does(sample):
    X, y = sample
    theta = textbook.logistic_newton(X, y, 10)
    model = tinyreg.logistic_regression(features(X), y)
    assert [model.intercept, *model.coefficients] == near(theta, 1e-10)

    p = list(map(textbook.sigmoid, X.times(theta)))
    inverse = log_loss_hessian(X, p).inverse()
    errors = [math.sqrt(row[j] / len(y)) for j, row in enumerate(inverse.rows)]
    assert list(model.summary().standard_errors) == digits(8, errors)
    assert model.summary().log_likelihood == digits(12, -len(y) * log_loss(p, y))


@given(yes_or_no_rows(), st.integers(1, 5))
def test_two_classes_at_a_rate_take_the_textbooks_steps_on_standardised_columns(sample, steps):
    X, y = sample
    ones, *columns = X.T.rows
    Z = Matrix([ones, *map(textbook.standardise, columns)]).T
    theta = textbook.logistic_regression(Z, y, 2 * 0.1, steps)
    model = tinyreg.softmax_regression(features(X), y, penalty=0, learning_rate=0.1, steps=steps)
    yeses = [yes for _, yes in model.probabilities(features(X))]
    assert yeses == pytest.approx(list(map(textbook.sigmoid, Z.times(theta))), abs=1e-12)
