"""A gradient must be the slope of its loss."""

from hypothesis import given

from tests import oracle
from tests.strategies import penalties
from tests.tolerances import digits, near
from tinyreg import Matrix
from tinyreg.loss import gradient, loss, residuals, squared_error
from tinyreg.testing import independent_rows, vectors


@given(independent_rows(3), vectors(3))
def test_the_loss_is_the_mean_of_the_squared_misses(sample, theta):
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
