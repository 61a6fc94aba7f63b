"""A gradient must be the slope of its loss, and the Hessian must change no value."""

import math

from hypothesis import given
from hypothesis import strategies as st

from tests import oracle
from tests.strategies import penalties
from tests.tables import noise
from tests.tolerances import digits, near
from tinyreg import Matrix
from tinyreg.loss import (
    gradient,
    largest_stable_rate,
    loss,
    quick_squared_error,
    residuals,
    squared_error,
)
from tinyreg.testing import independent_rows, matrices, vectors


@given(independent_rows(3), vectors(3))
def test_the_loss_is_the_mean_of_the_squared_residuals(sample, theta):
    X, y = sample
    assert loss(residuals(Matrix(X), y, theta)) == float(oracle.loss(X, y, theta))


@given(independent_rows(3), vectors(3))
def test_the_gradient_is_the_slope_of_the_loss(sample, theta):
    X, y = Matrix(sample.X), sample.y
    # The loss is a parabola, on which finite differences are exact at any distance.
    slopes = oracle.slopes(lambda theta: oracle.loss(*sample, theta), theta, h=1)
    assert gradient(X, residuals(X, y, theta)) == near(slopes, 1e-15)


@given(independent_rows(3), vectors(3), penalties)
def test_the_penalty_adds_to_the_loss_and_to_its_slope(sample, theta, penalties):
    objective = squared_error(Matrix(sample.X), sample.y, penalties)
    value, slopes = objective(theta)
    penalty = sum(p * w * w for p, w in zip(penalties, theta))
    assert value == digits(14, oracle.loss(*sample, theta) + penalty)
    assert slopes == near(oracle.slopes(lambda theta: objective(theta)[0], theta, h=1), 1e-12)


@given(matrices(columns=3), penalties, st.lists(vectors(3), min_size=3), st.data())
def test_the_quick_objective_equals_the_plain_one_along_any_path(X, penalties, path, data):
    y = data.draw(vectors(X.shape[0]))
    quick, plain = quick_squared_error(X, y, penalties), squared_error(X, y, penalties)
    for theta in path:
        (value, slopes), (plain_value, plain_slopes) = quick(theta), plain(theta)
        assert value == digits(9, plain_value)
        assert slopes == near(plain_slopes, 1e-11)


def test_the_quick_objective_keeps_its_digits_as_the_loss_nears_zero():
    X = Matrix(noise(20, 2)[0])
    y = X @ [1, 2]
    quick, plain = quick_squared_error(X, y, [0, 0]), squared_error(X, y, [0, 0])
    for theta in [(1 + 2.0**-k, 2) for k in range(24)] + [(1, 2)]:
        assert quick(theta)[0] == digits(7, plain(theta)[0])


def test_the_quick_objective_soon_stops_going_over_the_rows():
    X, y = noise(20, 2)
    quick = quick_squared_error(Matrix(X), y, [0, 0])
    before = [quick((1, 2)) for _ in range(5)][-1]
    y.clear()
    assert quick((1, 2)) == before


def test_the_largest_stable_rate_is_two_over_the_hessians_largest_eigenvalue():
    # By hand: (2/n)·XᵀX is [[5, 4], [4, 5]], with eigenvalues 9 and 1. A penalty of ½ adds 1.
    X = Matrix([[2, 1], [1, 2]])
    assert largest_stable_rate(X, [0, 0]) == digits(10, 2 / 9)
    assert largest_stable_rate(X, [0.5, 0.5]) == digits(10, 2 / 10)


def test_the_largest_eigenvalue_is_told_from_one_almost_as_large():
    assert largest_stable_rate(Matrix([[10, 0], [0, 9.9]]), [0, 0]) == digits(9, 2 / 100)


def test_flat_ground_allows_any_rate_and_a_cliff_none():
    assert largest_stable_rate(Matrix([[0.0]]), [0]) == math.inf
    assert largest_stable_rate(Matrix([[1e200]]), [0]) == 0
