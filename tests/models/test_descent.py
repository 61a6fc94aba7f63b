"""Left to itself, descent needs no tuning: it reaches the least loss in any units."""

from array import array

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tinyreg.loss
from tests import oracle
from tests.strategies import fits, float_rows
from tests.tables import longley, noise, sepal_lengths
from tests.tolerances import digits, near
from tinyreg import ConvergenceError, DataError, gradient_descent, polynomial_features, textbook
from tinyreg.models.descent import require_room
from tinyreg.testing import independent_rows, nonzero_powers_of_two, planted_lines, vectors


@given(st.lists(st.integers(-1000, 1000), min_size=2, unique=True))
def test_y_equals_2x_is_recovered(x):
    assert gradient_descent(x, [2 * value for value in x]).theta == near([0, 2], 1e-8)


@given(planted_lines())
def test_a_planted_line_is_recovered(planted):
    model = gradient_descent(planted.X, planted.y)
    assert model.theta == near([planted.intercept, *planted.coefficients], 1e-7)


@given(fits())
def test_descent_ends_where_the_normal_equation_does(fit):
    X, y, options = fit
    model, best = gradient_descent(X, y, **options), oracle.best_theta(X, y, **options)
    assert model.theta == near(best, 1e-7)
    least = oracle.loss(X, y, best, options["weights"], options["ridge"])
    assert model.losses[-1:] == near([least], 1e-9)


@given(float_rows())
def test_units_and_offsets_do_not_keep_it_from_the_least_loss(sample):
    least = oracle.loss(*sample, oracle.best_theta(*sample))
    assert oracle.loss(*sample, gradient_descent(*sample).theta) <= least * (1 + 1e-9)


@given(independent_rows(), nonzero_powers_of_two().map(abs))
def test_scaling_y_scales_every_coefficient_and_loss(sample, factor):
    X, y = sample
    before, after = gradient_descent(X, y), gradient_descent(X, [factor * value for value in y])
    assert [value / factor for value in after.theta] == near(before.theta, 1e-7)
    assert after.losses[0] == digits(14, factor**2 * before.losses[0])


@given(independent_rows(2), vectors(3), st.booleans())
def test_start_on_step_and_losses_all_speak_in_the_callers_units(sample, start, intercept):
    start, seen = start[: 2 + intercept], []
    options = {"intercept": intercept, "start": start, "on_step": lambda *step: seen.append(step)}
    model = gradient_descent(*sample, steps=4, **options)
    numbers, thetas, losses = zip(*seen)
    assert (numbers, thetas[-1], losses) == ((1, 2, 3, 4), model.theta, model.losses[1:])
    assert model.losses == near([oracle.loss(*sample, theta) for theta in [start, *thetas]], 1e-11)


@given(planted_lines(), st.integers(0, 200))
def test_given_steps_it_takes_exactly_that_many_and_no_loss_is_negative(planted, steps):
    losses = gradient_descent(planted.X, planted.y, steps=steps).losses
    assert len(losses) == steps + 1
    assert min(losses) >= 0


UNSCALED = {
    "iris": sepal_lengths(),
    "longley": longley(),
    "house prices": (
        [[640], [910], [1280], [1750], [2300], [3050]],
        [118000, 161000, 209000, 288000, 366000, 492000],
    ),
    "a slow intercept": (
        [[110], [240], [390], [520], [700], [860]],
        [58.7, 84.1, 114.9, 140.2, 176.8, 208.3],
    ),
    "millisecond timestamps": ([[1811e9 + 4000 * t] for t in (0, 1, 3, 7)], [40.2, 40.9, 42, 45]),
    "nanosecond timestamps": ([[1811 * 10**15 + t] for t in (0, 1, 3, 7)], [1.5, 2.5, 2.0, 4.5]),
    "huge beside tiny": ([[1e150 * a, 1e-150 * b] for a, b in noise(9, 2)[0]], noise(9, 2)[1]),
}


@pytest.mark.parametrize("name", UNSCALED)
def test_unscaled_data_gets_six_digits_of_every_coefficient(name):
    best = tuple(map(float, oracle.best_theta(*UNSCALED[name])))
    assert tuple(map(float, gradient_descent(*UNSCALED[name]).theta)) == digits(6, best)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("weights", [None, [0.25, 3, 1, 0, 2.5, 1]])
@pytest.mark.parametrize("ridge", [0.5, 1e6])
def test_a_ridge_weighs_on_columns_in_the_callers_units(ridge, weights, intercept):
    rows, y = noise(6, 2)
    X = [[1e4 * a, 1e-2 * b] for a, b in rows]
    options = {"ridge": ridge, "weights": weights, "intercept": intercept}
    best = list(map(float, oracle.best_theta(X, y, **options)))
    assert list(map(float, gradient_descent(X, y, **options).theta)) == digits(6, best)


def test_longley_takes_under_100_steps():
    assert len(gradient_descent(*longley()).losses) < 100


def test_every_step_calls_the_textbooks_gradient(monkeypatch):
    calls, seen = [], []

    def gradient(X, r):
        calls.append(r)
        return textbook.gradient(X, r)

    assert tinyreg.loss.gradient is textbook.gradient
    monkeypatch.setattr("tinyreg.loss.gradient", gradient)
    gradient_descent(*longley(), on_step=lambda *_: seen.append(len(calls)))
    assert len(set(seen)) == len(seen) > 10


@given(independent_rows(2), vectors(3, st.sampled_from([0, 1, 0.1, -1e6])))
def test_a_dependent_column_does_not_keep_it_from_the_least_loss(sample, factors):
    X, y = sample
    wider = [[a, b, factors[0] + factors[1] * a + factors[2] * b] for a, b in X]
    reached = oracle.loss(wider, y, gradient_descent(wider, y).theta)
    assert [reached] == near([oracle.loss(X, y, oracle.best_theta(X, y))], 1e-6)


def test_rounding_in_a_dependent_column_far_from_zero_is_not_chased():
    X, y = noise(12, 2)
    wider = [[a, b, 1e7 + 0.1 * a] for a, b in X]
    reached = oracle.loss(wider, y, gradient_descent(wider, y).theta)
    assert float(reached) == digits(6, float(oracle.loss(X, y, oracle.best_theta(X, y))))


@pytest.mark.parametrize(("rows", "columns"), [(1, 3), (5, 7), (20, 2500)])
def test_with_more_columns_than_rows_it_passes_through_every_point(rows, columns):
    X, y = noise(rows, columns)
    assert gradient_descent(X, y).predict(X) == near(y, 1e-9)


def test_a_planted_line_in_120_features_is_recovered():
    X, values = noise(300, 120)
    planted = values[:120]
    y = [3 + oracle.whole_idea.dot(row, planted) for row in X]
    assert gradient_descent(X, y).theta == near([3, *planted], 1e-9)


POWERS = {
    "a cubic in years": (range(1990, 2020), 3),
    "degree 6 in years": ([float(year) for year in range(1990, 2020)], 6),
    "degree 7 from 0 to 10": ([i / 2.9 for i in range(30)], 7),
    "degree 10 from 3 to 9": ([3 + i / 5 for i in range(30)], 10),
    "a square that floats cannot tell from a line": ([10**18 + i for i in range(30)], 2),
}


@pytest.mark.parametrize("name", POWERS)
def test_however_ill_conditioned_a_polynomial_is_it_gets_the_right_coefficients(name):
    X, y = polynomial_features(*POWERS[name]), noise(30, 1)[1]
    model, best = gradient_descent(X, y), oracle.best_theta(X, y)
    assert list(map(float, model.theta)) == digits(8, list(map(float, best)))
    assert model.losses[-1] == digits(12, float(oracle.loss(X, y, best)))


def test_lbfgs_alone_fits_a_cubic_in_years():
    X, y = polynomial_features(range(1990, 2020), 3), noise(30, 1)[1]
    best = list(map(float, oracle.best_theta(X, y)))
    assert list(map(float, gradient_descent(X, y, steps=100).theta)) == digits(7, best)


def prices():
    rows, y = noise(20, 2)
    cents = [[round(5e5 + 4e5 * value, 2) for value in row] for row in rows]
    return [[a, b, a + b] for a, b in cents], y


@pytest.mark.parametrize("ridge", [1e-9, 1e-3, 1, 1e3, 1e6, 1e9])
@pytest.mark.parametrize("weights", [None, range(1, 21)])
def test_with_a_ridge_dependent_columns_get_the_one_answer(ridge, weights):
    options = {"ridge": ridge, "weights": weights}
    best = list(map(float, oracle.best_theta(*prices(), **options)))
    assert list(map(float, gradient_descent(*prices(), **options).theta)) == digits(6, best)


def test_newtons_step_is_reported_like_any_other():
    seen = []
    model = gradient_descent(*prices(), ridge=1, on_step=lambda *step: seen.append(step))
    numbers, thetas, losses = zip(*seen)
    assert numbers == tuple(range(1, len(model.losses)))
    assert (thetas[-1], losses) == (model.theta, model.losses[1:])
    assert losses[-1] == digits(14, float(oracle.loss(*prices(), model.theta, None, 1)))


@pytest.mark.parametrize("steps", [None, 500])
@pytest.mark.parametrize("offset", [0, 1000])
@pytest.mark.parametrize("precision", ["d", "f"])
def test_rounding_in_a_sum_of_columns_is_not_chased(precision, offset, steps):
    rows, y = noise(30, 2)
    a, b = (array(precision, [offset + value for value in column]) for column in zip(*rows))
    total = array(precision, map(sum, zip(a, b)))
    model = gradient_descent({"a": a, "b": b, "total": total}, y, steps=steps)
    on_a, on_b, on_total = model.coefficients
    assert abs(on_total) < 1
    assert [on_a + on_total, on_b + on_total] == near(oracle.best_theta(rows, y)[1:], 1e-4)


def test_with_too_many_columns_for_newton_what_descent_cannot_do_is_an_error(monkeypatch):
    monkeypatch.setattr("tinyreg.models.descent.MAX_NEWTON", 2)
    monkeypatch.setattr("tinyreg.models.descent.step_limit", lambda work: 2000)
    X, y = polynomial_features([3 + i / 5 for i in range(30)], degree=10), noise(30, 1)[1]
    with pytest.raises(ConvergenceError, match="not settled.* Use normal_equation") as caught:
        gradient_descent(X, y)
    assert caught.value.losses[0] == digits(12, float(oracle.loss(X, y, [sum(y) / 30, *[0] * 10])))
    with pytest.raises(ConvergenceError, match="ridge is too small.* larger ridge"):
        gradient_descent(*prices(), ridge=1e-3)


@pytest.mark.parametrize(
    ("x", "y", "what"),
    [(1e-300, 1e100, "a coefficient"), (1e300, 1e-100, "a coefficient"), (1, 1e200, "the loss")],
)
def test_a_result_beyond_the_range_of_floats_is_an_error(x, y, what):
    with pytest.raises(DataError, match=f"{what} is beyond the range of floats"):
        gradient_descent([0, x], [0, y])


def test_a_first_loss_beyond_the_range_of_floats_is_an_error_though_the_last_is_not():
    with pytest.raises(DataError, match="the loss is beyond the range of floats"):
        gradient_descent([0, 1], [0, 1e150], start=[1e160, 0])


def test_descent_and_softmax_refuse_more_cells_than_they_can_keep(monkeypatch):
    with pytest.raises(tinyreg.ShapeError, match="50,000 rows of 2,500 columns .* 50,000,000"):
        require_room(50_000, 2500)
    monkeypatch.setattr("tinyreg.models.descent.MAX_CELLS", 3)
    assert gradient_descent([1, 2, 3], [2, 4, 6]).coefficients == digits(9, [2])
    for fit in gradient_descent, tinyreg.softmax_regression:
        with pytest.raises(tinyreg.ShapeError, match="4 rows"):
            fit([1, 2, 3, 4], [0, 1, 0, 1])
