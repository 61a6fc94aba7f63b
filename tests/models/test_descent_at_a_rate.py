"""Given a learning rate, descent is the textbook's, step for step."""

import re
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import oracle
from tests.strategies import fits
from tests.tables import iris, sepal_lengths
from tests.tolerances import digits, near
from tinyreg import ConvergenceError, DivergenceError, gradient_descent, textbook
from tinyreg.testing import independent_rows, vectors

SAFE_RATE = 2.0**-13  # stable for all the rows that independent_rows() can draw


@given(independent_rows(), st.integers(0, 5))
def test_each_step_agrees_with_the_oracle(sample, steps):
    X, y = sample
    model = gradient_descent(X, y, learning_rate=SAFE_RATE, steps=steps)
    exact = oracle.whole_idea.gradient_descent(oracle.design(X), y, Fraction(SAFE_RATE), steps)
    assert model.theta == near(exact, 1e-15)


@given(independent_rows(), st.integers(0, 20))
def test_each_step_is_the_textbooks(sample, steps):
    X, y = sample
    model = gradient_descent(X, y, intercept=False, learning_rate=SAFE_RATE, steps=steps)
    plain = textbook.gradient_descent(textbook.Matrix(X), y, Fraction(SAFE_RATE), steps)
    assert model.theta == near(plain, 1e-14)


@given(fits(independent_rows(2)), vectors(3))
def test_a_step_goes_down_the_slope_of_the_weighted_and_penalised_loss(fit, start):
    X, y, options = fit
    start = start[: 2 + options["intercept"]]

    def loss(theta):
        return oracle.loss(X, y, theta, options["weights"], options["ridge"])

    model = gradient_descent(X, y, **options, learning_rate=SAFE_RATE, start=start, steps=1)
    after = [w - SAFE_RATE * slope for w, slope in zip(start, oracle.slopes(loss, start, h=1))]
    assert model.theta == near(after, 1e-14)
    assert model.losses == near([loss(start), loss(after)], 1e-13)


@given(independent_rows())
def test_below_the_stable_rate_the_loss_never_rises(sample):
    losses = gradient_descent(*sample, learning_rate=SAFE_RATE, steps=20).losses
    assert losses == near(sorted(losses, reverse=True), 1e-14)


@pytest.mark.parametrize("y", [[3, 5, 7], [-3e-9, -5e-9, -7e-9], [1e9, 2e9, 4e9]])
def test_without_steps_it_runs_until_it_has_arrived(y):
    X = [[1], [2], [3]]
    model = gradient_descent(X, y, learning_rate=0.1)
    assert model.theta == digits(7, tuple(map(float, oracle.best_theta(X, y))))


@pytest.mark.parametrize("level", [0, 5])
def test_a_constant_y_is_reached_although_it_has_no_spread(level):
    model = gradient_descent([1, 2, 3], [level] * 3, learning_rate=0.1, start=[1, 1])
    assert model.theta == near([level, 0], 1e-8)


@pytest.mark.parametrize("level", [5e-20, -5e-20])
def test_a_tiny_constant_y_is_not_taken_for_zero(level):
    model = gradient_descent([1, 2, 3], [level] * 3, learning_rate=0.1)
    assert model.intercept == digits(8, level)


@pytest.mark.parametrize("level", [1e9, -1e9])
def test_a_y_far_from_zero_settles_as_closely_as_floats_allow(level):
    model = gradient_descent([1, 2, 3], [level + 2, level + 4, level + 6], learning_rate=0.1)
    assert model.theta == near([level, 2], 1e-12)


def test_rounding_at_the_bottom_is_not_taken_for_divergence():
    model = gradient_descent([0.1, 0.7, 1.3], [0.4, 2.2, 4.0], learning_rate=0.3, steps=2000)
    assert model.theta == near([0.1, 3], 1e-14)
    assert min(model.losses) >= 0


def test_y_equals_2x_stands_at_22_fifteenths_after_one_step_and_at_2_after_100():
    def slope_after(steps):
        options = {"intercept": False, "learning_rate": 0.05, "start": [1.0]}
        return gradient_descent([1, 2, 3], [2, 4, 6], steps=steps, **options).coefficients[0]

    assert slope_after(1) == digits(15, 22 / 15)
    assert slope_after(100) == digits(15, 2.0)  # a step across the last bit rounds to nothing


@pytest.mark.parametrize("steps", [10_000, None])
def test_sepal_length_diverges_at_005_and_the_error_names_the_stable_rate(steps):
    with pytest.raises(DivergenceError, match=r"largest stable rate is 0\.0358045\.") as caught:
        gradient_descent(*sepal_lengths(), learning_rate=0.05, start=[1] * 4, steps=steps)
    assert caught.value.losses[0] == digits(13, float(oracle.loss(*sepal_lengths(), [1] * 4)))
    assert caught.value.losses[-1] > caught.value.losses[0]


def test_sepal_length_comes_near_the_answer_at_0035():
    X, y = sepal_lengths()
    model = gradient_descent(X, y, learning_rate=0.035, start=[1] * 4, steps=10_000)
    gap = max(abs(a - b) for a, b in zip(model.theta, oracle.best_theta(X, y)))
    assert f"{gap:.1e}" == "7.7e-04"


def test_species_as_a_number_has_not_converged_after_1000_small_steps():
    X, species = iris()
    y = [sorted(set(species)).index(name) for name in species]
    model = gradient_descent(X, y, learning_rate=0.001, start=[2, 0, 0, 0, 0], steps=1000)
    losses = [round(model.losses[k], 12) for k in (0, 1, 1000)]
    theta = [1.882595805966, -0.275324060627, -0.336652183056, 0.392140005503, 0.247441139852]
    assert losses == [1.666666666667, 1.495116037353, 0.082153300054]
    assert [round(value, 12) for value in model.theta] == theta
    assert round(gradient_descent(X, y).losses[-1], 12) == 0.046385088311


@pytest.mark.parametrize("ridge", [0, 40])
def test_the_rate_that_the_error_names_is_the_edge_between_converging_and_diverging(ridge):
    X, y = [[1, 0], [2, 1], [0, 3], [4, 4]], [1, 5, 2, 7]
    with pytest.raises(DivergenceError) as caught:
        gradient_descent(X, y, ridge=ridge, learning_rate=10)
    edge = float(re.search(r"stable rate is (\S+)\. Lower yours", str(caught.value))[1])
    below = gradient_descent(X, y, ridge=ridge, learning_rate=0.99 * edge)
    assert below.theta == near(oracle.best_theta(X, y, ridge=ridge), 1e-8)
    with pytest.raises(DivergenceError):
        gradient_descent(X, y, ridge=ridge, learning_rate=1.01 * edge)


def test_a_rate_too_small_to_arrive_is_an_error():
    with pytest.raises(ConvergenceError, match="not settled.* Leave out learning_rate") as caught:
        gradient_descent([1, 2, 3], [2, 4, 6], learning_rate=1e-12)
    assert type(caught.value) is ConvergenceError
