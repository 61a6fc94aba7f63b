"""The laws of least squares. The sums are exact, so the laws hold with ==."""

import decimal
import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import oracle
from tests.strategies import fits, float_rows
from tests.tables import longley, noise, sepal_lengths
from tests.tolerances import digits
from tinyreg import DataError, normal_equation, polynomial_features
from tinyreg.testing import (
    independent_rows,
    nonzero_powers_of_two,
    planted_lines,
    small_integers,
    vectors,
)


def theta_of(X, y, **options):
    return tuple(map(float, normal_equation(X, y, **options).theta))


def best_floats(X, y, **options):
    return tuple(map(float, oracle.best_theta(X, y, **options)))


@given(st.lists(st.integers(-(10**9), 10**9), min_size=2, unique=True), st.floats(1e-200, 1e200))
def test_y_equals_2x_gives_exactly_two_and_exactly_zero(counts, unit):
    x = [count * unit for count in counts]
    model = normal_equation(x, [2 * value for value in x])
    assert repr((model.intercept, model.coefficients)) == "(0.0, (2.0,))"


@given(planted_lines())
def test_a_planted_line_is_recovered_exactly(planted):
    model = normal_equation(planted.X, planted.y)
    assert (model.intercept, model.coefficients) == (planted.intercept, planted.coefficients)


@given(float_rows())
def test_columns_that_y_does_not_use_get_exactly_zero(sample):
    X, _ = sample
    assert theta_of(X, [2 * row[0] for row in X]) == (0, 2, *[0] * (len(X[0]) - 1))


@given(fits() | fits(float_rows()))
def test_each_coefficient_is_the_exact_answer_to_its_last_place(fit):
    X, y, options = fit
    model = normal_equation(X, y, **options)
    found = [model.intercept] * options["intercept"] + list(model.coefficients)
    for value, exact in zip(found, oracle.best_theta(X, y, **options)):
        assert abs(Fraction(value) - exact) <= math.ulp(value)


@given(float_rows(), st.data())
def test_the_order_of_the_rows_changes_no_bit(sample, data):
    shuffled = data.draw(st.permutations(list(zip(*sample))))
    assert normal_equation(*zip(*shuffled)) == normal_equation(*sample)


@given(float_rows())
def test_rotating_the_features_rotates_the_coefficients(sample):
    X, y = sample
    intercept, first, *rest = theta_of(X, y)
    assert theta_of([[*row[1:], row[0]] for row in X], y) == (intercept, *rest, first)


@given(float_rows(), nonzero_powers_of_two())
def test_scaling_y_scales_every_coefficient(sample, factor):
    X, y = sample
    scaled = theta_of(X, [factor * value for value in y])
    assert scaled == tuple(factor * value for value in theta_of(X, y))


@given(float_rows(), nonzero_powers_of_two())
def test_scaling_a_feature_divides_its_coefficient(sample, factor):
    X, y = sample
    *rest, last = theta_of(X, y)
    assert theta_of([[*row[:-1], factor * row[-1]] for row in X], y) == (*rest, last / factor)


@given(independent_rows(1), small_integers(), st.integers(-(10**4), 10**4))
def test_shifting_y_or_a_feature_moves_only_the_intercept(sample, up, right):
    X, y = sample
    intercept, slope = normal_equation(X, y).theta
    moved = normal_equation([x + right for (x,) in X], [value + up for value in y])
    assert moved.theta == (intercept + up - slope * right, slope)


@given(independent_rows(2), vectors(2))
def test_a_new_point_on_the_fitted_plane_changes_nothing(sample, row):
    X, y = sample
    on_the_plane = oracle.predictions([row], oracle.best_theta(X, y))
    assert theta_of([*X, row], [*y, *on_the_plane]) == theta_of(X, y)


@given(independent_rows())
def test_adding_the_centroid_changes_nothing(sample):
    X, y = sample
    *centre, mean = (Fraction(sum(column), len(y)) for column in [*zip(*X), y])
    assert theta_of([*X, centre], [*y, mean]) == theta_of(X, y)


@given(independent_rows(1))
def test_the_residuals_are_orthogonal_to_every_column(sample):
    X, y = sample
    residuals = oracle.residuals(X, y, normal_equation(X, y).theta)
    assert [oracle.whole_idea.dot(column, residuals) for column in zip(*oracle.design(X))] == [0, 0]


@given(independent_rows(2), vectors(3))
def test_no_nudge_to_the_coefficients_lowers_the_loss(sample, nudge):
    theta = normal_equation(*sample).theta
    nudged = [value + Fraction(by, 10**12) for value, by in zip(theta, nudge)]
    assert oracle.loss(*sample, nudged) >= oracle.loss(*sample, theta)


@given(float_rows())
def test_a_weight_of_two_repeats_a_row_and_a_weight_of_zero_drops_it(sample):
    X, y = sample
    ones = [1] * (len(y) - 1)
    assert theta_of(X, y, weights=[2, *ones]) == theta_of([X[0], *X], [y[0], *y])
    assert theta_of(X, y, weights=[0, *ones]) == theta_of(X[1:], y[1:])


@given(independent_rows())
def test_a_huge_ridge_flattens_the_line_but_not_the_intercept(sample):
    X, y = sample
    flat = (sum(y) / len(y), *[0] * len(X[0]))
    assert theta_of(X, y, ridge=1e30) == pytest.approx(flat, rel=0, abs=1e-20)


@pytest.mark.parametrize("ridge", [1e-40, 1e-3, 5])
def test_any_ridge_determines_dependent_columns_and_too_few_rows(ridge):
    X, y = [[0.1, 0.2, 0.7], [0.3, 0.6, 0.2]], [1.5, 4.0]
    assert theta_of(X, y, ridge=ridge) == best_floats(X, y, ridge=ridge)


def test_y_equals_2x_through_the_origin():
    model = normal_equation([1, 2, 3], [2, 4, 6], intercept=False)
    assert (model.theta, model.intercept, model.coefficients) == ((2,), 0.0, (2.0,))


def test_sepal_length_from_the_other_three_measurements():
    X, y = sepal_lengths()
    theta = theta_of(X, y)
    expected = [1.845060803217, 0.654864242785, 0.711062914553, -0.562567860552]
    assert [round(value, 12) for value in theta] == expected
    assert round(float(oracle.loss(X, y, theta)), 12) == 0.095890658048


HARD = {
    "millisecond timestamps": (
        [[1811000000000 + 1000 * t] for t in (0, 4, 9, 13, 21, 26)],
        [40.2, 40.9, 42.1, 42.6, 44.3, 45.0],
    ),
    "nanosecond timestamps": ([[1811 * 10**15 + t] for t in (0, 1, 3, 7)], [1.5, 2.5, 2.0, 4.5]),
    "huge x": (
        [[2.1e16], [3.4e16], [4.2e16], [5.9e16], [7.3e16], [8.8e16]],
        [19.5, 17.1, 16.2, 13.0, 11.4, 8.3],
    ),
    "squares that overflow": ([[1e200], [2e200], [4e200]], [1e250, 3e250, 4e250]),
    "squares that underflow": ([[1e-200], [2e-200], [4e-200]], [1e-250, 3e-250, 4e-250]),
    "1e-300 beside 1e300": ([[1e-300], [1.0], [1e300]], [1.0, 2.0, 4.0]),
    "a cubic far from zero": (
        [[x, x**2, x**3] for x in range(400, 500, 12)],
        [12.1, 15.8, 17.2, 16.9, 15.1, 13.4, 12.9, 14.6, 19.7],
    ),
    "a small slope": ([[1200], [8500], [19000], [33000], [61000]], [0.71, 0.93, 1.31, 1.72, 2.66]),
    "as many rows as coefficients": ([[1.3], [4.7]], [2.9, 10.1]),
    "longley": longley(),
    "a dozen columns": noise(15, 12),
}


@pytest.mark.parametrize("name", HARD)
def test_hard_data_gets_the_nearest_floats_to_the_exact_answer(name):
    assert theta_of(*HARD[name]) == best_floats(*HARD[name])


def test_a_ridge_does_not_drag_down_a_y_that_is_far_from_zero():
    # By hand: the slope is Sxy / (Sxx + ridge) = 93 / (30 + 12), through the means (4, 712.6).
    theta = theta_of([1, 2, 4, 5, 8], [703, 707, 712, 716, 725], ridge=12)
    assert theta == digits(15, (712.6 - 4 * 93 / 42, 93 / 42))


@pytest.mark.parametrize("degree", [2, 3])
@pytest.mark.parametrize(
    ("first", "gap"), [(1811000000, 1), (1811000000.25, 60.1), (1811 * 10**15, 10**6)]
)
def test_a_polynomial_in_timestamps_predicts_as_the_exact_fit_does(first, gap, degree):
    X = polynomial_features([first + gap * i for i in range(14)], degree)
    _, y = noise(12, 1)
    exact = oracle.predictions(X, oracle.best_theta(X[:12], y))
    assert normal_equation(X[:12], y).predict(X) == digits(14, list(map(float, exact)))


def test_the_callers_decimal_context_plays_no_part():
    X, y = HARD["nanosecond timestamps"]
    with decimal.localcontext(decimal.Context(prec=2, traps=[decimal.Inexact])):
        assert theta_of(X, y) == best_floats(X, y)


@pytest.mark.parametrize(("x", "y"), [(1e-200, 1e200), (1e200, 1e-200)])
def test_a_slope_beyond_the_range_of_floats_is_an_error(x, y):
    with pytest.raises(DataError, match="a coefficient is beyond the range of floats"):
        normal_equation([0, x], [0, y])
