"""Gradient descent: test the steps, and not only where they end.

Many wrong algorithms reach the right answer. An inductive pair of laws leaves none: one for no
steps, and one for each step more.
"""

from fractions import Fraction

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.textbook.strategies import Problem, problems, small_fractions, vector_pairs
from tinyreg import textbook
from tinyreg.textbook import Matrix, gradient, gradient_descent, residuals

RATE = Fraction(1, 10_000)  # stable on all that problems() can draw


@given(vector_pairs(), small_fractions().map(abs))
def test_step_downhill_moves_each_coefficient_against_its_slope(pair, rate):
    """Return θ − learning_rate·slopes. The slopes point uphill, so subtract them."""
    theta, slopes = pair
    moved = [value - rate * slope for value, slope in zip(theta, slopes)]
    assert list(textbook.descent.step_downhill(theta, slopes, rate)) == pytest.approx(moved)


@given(problems())
def test_descent_begins_at_the_start_or_else_at_zeros(problem):
    """After no steps, θ is `start`. If that is None, θ is a 0 for each column of X."""
    X, y, start = problem
    assert list(gradient_descent(X, y, RATE, 0, start)) == start
    assert list(gradient_descent(X, y, RATE, 0)) == [0] * len(start)


@given(problems(), st.integers(0, 3))
@example(Problem(Matrix([[1, 0], [1, 1]]), [-1, 1], [0, 0]), 0)  # one slope is 0, and one is not
def test_each_step_goes_against_the_gradient(problem, k):
    """θ ← θ − learning_rate·∇L. Work out ∇L afresh each step, and then move all of θ at once."""
    X, y, start = problem
    theta = gradient_descent(X, y, RATE, k, list(start))
    slopes = gradient(X, residuals(X, y, theta))
    moved = [value - RATE * slope for value, slope in zip(theta, slopes)]
    assert list(gradient_descent(X, y, RATE, k + 1, list(start))) == pytest.approx(moved, abs=1e-9)


@given(problems())
def test_descent_leaves_the_start_as_it_was(problem):
    """`theta = start` makes no copy, so to change theta in place changes the caller's list."""
    X, y, start = problem
    before = list(start)
    gradient_descent(X, y, RATE, 1, start)
    assert start == before


@given(st.integers(0, 500), st.sampled_from([0.001, 0.0025]))
@example(500, 0.001)
def test_every_step_takes_the_same_share_off_the_error(steps, rate):
    """Take as many steps as you are asked to, at the rate that you are given."""
    error = (1 - 2 * rate) ** steps  # here the loss is θ², so its gradient is 2θ
    assert list(gradient_descent(Matrix([[1]]), [0], rate, steps, [1])) == pytest.approx([error])


@given(st.floats(-100, 100))
def test_descent_finds_y_equals_2x_from_any_start(slope):
    """Take as many steps as you are asked to."""
    X, y = Matrix([[1], [2], [3]]), [2, 4, 6]
    assert list(gradient_descent(X, y, 0.05, 100, [slope])) == pytest.approx([2])
