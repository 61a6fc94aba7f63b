"""Robust errors and influence, each against its definition in exact arithmetic."""

import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import oracle
from tests.strategies import fits, float_rows, frames
from tests.tolerances import digits, near
from tinyreg import DataError, fit, normal_equation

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
    assert model.influence(data) == {**normal_equation(x, y).influence(x, y), "row": [0, 1, 3, 4]}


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


def test_a_flat_line_has_a_robust_f_of_zero():
    x, y = [0, 0, 1, 1], [1, 3, 0, 4]
    assert normal_equation(x, y).robust_summary(x, y).f_statistic == 0


def test_a_level_with_one_row_leaves_the_robust_f_defined():
    # By hand, the groups' means have the variances 7/4·(2/9, 26/27, 0), and c's mean is exact.
    data = {"g": [*"aaabbbc"], "y": [1, 3, 2, 4, 8, 5, 7]}
    f = (5**2 / (2 / 9) + (4 / 3) ** 2 / (26 / 27)) / (7 / 4) / 2
    for formula in "y ~ g", 'y ~ C(g, "c")', "y ~ g - 1":
        assert fit(formula, data).robust_summary(data).f_statistic == digits(13, f)
    assert round(f, 4) == 32.6703


@given(frames())
def test_two_levels_with_one_row_each_leave_it_undefined(data):
    data = {**data, "g": ["c", "d", *["e"] * (len(data["y"]) - 2)]}
    summary = fit("y ~ g", data, weights="b").robust_summary(data)
    assert math.isnan(summary.f_statistic) and "F is undefined" in str(summary)


@given(frames(), st.sampled_from([0, 1e3, 1e12]))
def test_a_studentised_residual_is_the_t_of_a_column_for_that_row_alone(data, slip):
    data = {**data, "y": [data["y"][0] + slip, *data["y"][1:]]}
    data["first"] = [1] + [0] * (len(data["y"]) - 1)
    t = fit("y ~ a + first", data, weights="b").summary().t_values["first"]
    assert fit("y ~ a", data, weights="b").influence(data)["studentised"][0] == digits(10, t)


def test_the_one_row_off_a_perfect_line_is_infinitely_far_out():
    x, y = [1, 2, 3, 4], [2, 4, 5, 8]
    assert normal_equation(x, y).influence(x, y)["studentised"][2] == -math.inf
    x, y = x[:3], y[:3]  # without any one of these rows, nothing is left to estimate σ from
    assert all(map(math.isnan, normal_equation(x, y).influence(x, y)["studentised"]))


def test_a_row_keeps_its_index_though_rows_before_it_have_no_weight():
    x, weights = range(2500), [i % 2 for i in range(2500)]
    y = [i % 7 for i in x]
    rows = normal_equation(x, y, weights=weights).influence(x, y, weights)
    assert rows["row"] == list(range(1, 2500, 2))
    assert len(repr(rows).splitlines()) == 14
