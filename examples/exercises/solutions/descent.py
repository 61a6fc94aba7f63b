"""Level 5, descent. The first step, the rule for the next, and both ways in which it can end."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tinyreg import DivergenceError, gradient_descent, normal_equation
from tinyreg.testing import Sample, independent_rows

RATE = 1e-4  # stable on all that independent_rows() can draw


@given(independent_rows(1), st.booleans())
def test_the_first_step_follows_the_formula(sample: Sample, with_zeros: bool) -> None:
    X, y = sample
    if with_zeros:  # a residual of 0, and a slope of 0 for the intercept
        y = [0, -sum(y[2:]), *y[2:]]
    columns = [[1] * len(y), *zip(*X)]
    # At the start every prediction is 0, so the residuals are -y.
    gradient = [2 / len(y) * sum(x * -value for x, value in zip(c, y)) for c in columns]
    model = gradient_descent(X, y, learning_rate=RATE, steps=1)
    assert model.theta == pytest.approx([-RATE * slope for slope in gradient], abs=1e-12)


@given(independent_rows(1), st.integers(1, 5))
def test_one_more_step_goes_on_from_where_the_others_ended(sample: Sample, k: int) -> None:
    X, y = sample
    before = gradient_descent(X, y, learning_rate=RATE, steps=k)
    resumed = gradient_descent(X, y, learning_rate=RATE, steps=1, start=before.theta)
    at_once = gradient_descent(X, y, learning_rate=RATE, steps=k + 1)
    assert resumed.theta == pytest.approx(at_once.theta, abs=1e-12)


@given(independent_rows(1))
def test_a_rate_that_is_far_too_large_is_refused(sample: Sample) -> None:
    X, y = sample
    # With y from -9 to 9, an intercept of 100 is never the bottom of the valley.
    with pytest.raises(DivergenceError):
        gradient_descent(X, y, learning_rate=10, steps=3, start=[100, 0])


@given(independent_rows())
def test_descent_ends_at_the_normal_equation(sample: Sample) -> None:
    X, y = sample
    best = normal_equation(X, y).predict(X)
    assert gradient_descent(X, y).predict(X) == pytest.approx(best, abs=1e-6)
