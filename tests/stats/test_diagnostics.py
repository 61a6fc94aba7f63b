"""Robust errors, influence and the F test, each against its definition in exact arithmetic."""

import math
from fractions import Fraction

import pytest
from hypothesis import given

from tests import oracle
from tests.strategies import fits, float_rows, frames
from tests.tolerances import digits, near
from tinyreg import DataError, compare, fit, logistic_regression, normal_equation

idea = oracle.whole_idea
plain_fits = fits(float_rows(), ridges=[0])


def weighted_products(X, weights):
    return idea.multiply(idea.transpose(X), [[c * x for x in row] for c, row in zip(weights, X)])


@given(plain_fits)
def test_robust_errors_are_the_sandwich_and_f_is_walds_test(case):
    X, y, options = case
    first, c = options["intercept"], list(map(Fraction, options["weights"] or [1] * len(y)))
    theta, rows = oracle.best_theta(X, y, **options), oracle.design(X, first)
    bread = idea.inverse(weighted_products(rows, c))
    factor = Fraction(len(y), len(y) - len(theta))
    squares = [factor * (w * r) ** 2 for w, r in zip(c, oracle.residuals(X, y, theta))]
    covariance = idea.multiply(bread, idea.multiply(weighted_products(rows, squares), bread))
    tested = idea.inverse([row[first:] for row in covariance[first:]])
    wald = idea.dot(theta[first:], idea.times(tested, theta[first:]))

    summary = normal_equation(X, y, **options).robust_summary(X, y, options["weights"])
    errors = [math.sqrt(row[j]) for j, row in enumerate(covariance)]
    assert summary.standard_errors == digits(13, errors)
    assert summary.f_statistic == digits(12, float(wald / len(X[0])))
    assert "robust (HC1)" in str(summary)


@given(frames())
def test_cooks_distance_is_how_far_the_predictions_move_without_the_row(data):
    model = fit("y ~ a + g", data, weights="b")
    without = fit("y ~ a + g", {name: column[1:] for name, column in data.items()}, weights="b")
    moves = zip(data["b"], model.predict(data), without.predict(data))
    distance = sum(c * (u - v) ** 2 for c, u, v in moves) / (4 * model.summary().residual_std ** 2)
    assert model.influence(data)["cooks_distance"][:1] == near([distance], 1e-12)


@given(plain_fits)
def test_leverages_add_up_to_the_number_of_parameters(case):
    X, y, options = case
    model = normal_equation(X, y, **options)
    rows = model.influence(X, y, options["weights"])
    assert sum(rows["leverage"]) == digits(14, len(model.theta))
    assert rows["fitted"] == model.predict(X)
    assert rows["residual"] == [-float(r) for r in oracle.residuals(X, y, model.theta)]


def test_a_row_with_a_coefficient_to_itself_has_no_cooks_distance():
    rows = fit("y ~ g", data := {"g": [*"aab"], "y": [1, 3, 9]}).influence(data)
    assert rows["leverage"] == [0.5, 0.5, 1]
    assert rows["cooks_distance"] == digits(14, [0.5, 0.5, math.nan])


def test_a_perfect_fit_has_robust_errors_of_zero():
    x = [1, 2, 3]
    assert normal_equation(x, x).robust_summary(x, x).standard_errors == (0, 0)


def test_the_rows_that_the_fit_dropped_are_passed_over():
    data = {"x": [1, 2, None, 4, 5], "y": [1, 3, 9, 4, 7]}
    model, x, y = fit("y ~ x", data, drop_missing=True), [1, 2, 4, 5], [1, 3, 4, 7]
    assert model.influence(data) == normal_equation(x, y).influence(x, y)


@pytest.mark.parametrize("ask", ["robust_summary", "influence"])
@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (([1, 2, 4], [1, 3, 4]), "not the rows .* weights="),
        (([1, 2, 4], [1, 3, 5], [1, 2, 1]), "not the rows"),
        (([1, 2, 4],), "y is missing"),
    ],
)
def test_other_rows_than_those_of_the_fit_are_refused(ask, rows, words):
    with pytest.raises(DataError, match=words):
        getattr(normal_equation([1, 2, 4], [1, 3, 4], weights=[1, 2, 1]), ask)(*rows)


@given(frames())
def test_for_one_more_column_f_is_the_square_of_its_t(data):
    larger = fit("y ~ b + g + a", data)
    test, summary = compare(fit("y ~ a + g", data), larger), larger.summary()
    assert test[:2] == digits(12, (summary.t_values[1] ** 2, summary.p_values[1]))


@given(frames())
def test_columns_are_known_by_their_values_and_not_by_their_names(data):
    smaller = normal_equation(data["b"], data["y"])
    larger = normal_equation(list(zip(data["a"], data["b"])), data["y"])
    assert compare(smaller, larger) == compare(fit("y ~ b", data), fit("y ~ a + b", data))


@pytest.mark.parametrize(
    ("smaller", "larger", "words"),
    [
        ("y ~ a + b", "y ~ a", "not nested"),
        ("y ~ a", "y ~ a", "not nested"),
        ("y ~ a", "y ~ b + g", "not nested"),
        ("y ~ a", "y ~ a + b + a:b - 1", "not nested"),
        ("y ~ a", "log(y) ~ a + b", "same rows"),
    ],
)
@given(data=frames())
def test_models_that_are_not_nested_are_refused(smaller, larger, words, data):
    with pytest.raises(DataError, match=words):
        compare(fit(smaller, data), fit(larger, data))


def test_only_lines_are_compared():
    model = logistic_regression([1, 2, 3], [0, 1, 0])
    with pytest.raises(DataError, match="two fitted lines"):
        compare(model, model)


def test_a_flat_line_has_a_robust_f_of_zero():
    x, y = [0, 0, 1, 1], [1, 3, 0, 4]
    assert normal_equation(x, y).robust_summary(x, y).f_statistic == 0
