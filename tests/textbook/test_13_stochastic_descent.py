"""Stochastic descent: where chance decides, list all that it may decide.

The laws do not say how to shuffle. The result must be one of those allowed, and with enough seeds
each of them must turn up.
"""

from fractions import Fraction
from itertools import permutations, product

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.textbook.strategies import Problem, problems
from tinyreg.textbook import Matrix, gradient_descent, stochastic_descent

RATE = Fraction(1, 1000)
SEEDS = st.integers(0, 1000)


def after_rows(X, y, rate, order):
    """The model: one step of gradient descent on each of these rows in turn."""
    theta = [0] * X.shape[1]
    for i in order:
        theta = gradient_descent(Matrix([X.rows[i]]), [y[i]], rate, 1, theta)
    return list(theta)


@given(problems(), st.integers(0, 3))
@example(Problem(Matrix([[1, 0.5]]), [2.5], [0, 0]), 200)
def test_on_one_row_it_is_gradient_descent(problem, epochs):
    """Begin at zeros. One row's gradient is 2·rᵢ times the row: n is 1."""
    X, y = Matrix(problem.X.rows[:1]), problem.y[:1]
    expected = list(gradient_descent(X, y, RATE, epochs))
    assert list(stochastic_descent(X, y, RATE, epochs)) == pytest.approx(expected, abs=1e-9)


@given(problems(), SEEDS)
def test_an_epoch_takes_one_step_for_each_row(problem, seed):
    """Shuffle the rows' numbers, so that each row keeps its y. Move θ after every row."""
    X, y = Matrix(problem.X.rows[:3]), problem.y[:3]
    orders = permutations(range(3))
    allowed = [pytest.approx(after_rows(X, y, RATE, order), abs=1e-9) for order in orders]
    assert list(stochastic_descent(X, y, RATE, 1, seed)) in allowed


@given(SEEDS)
def test_each_epoch_can_take_the_rows_in_any_order(first_seed):
    """Make random.Random(seed) once, and shuffle with it at the start of every epoch."""
    X, y, seeds = Matrix([[1], [1]]), [0, 16], range(first_seed, first_seed + 100)
    two_epochs = product([[0, 1], [1, 0]], repeat=2)
    allowed = {after_rows(X, y, 0.25, first + second)[0] for first, second in two_epochs}
    assert {stochastic_descent(X, y, 0.25, 2, seed)[0] for seed in seeds} == allowed


@given(problems(), SEEDS)
def test_the_same_seed_gives_the_same_line(problem, seed):
    """Shuffle with your own random.Random(seed), and leave y as it is."""
    X, y, _ = problem
    first = list(stochastic_descent(X, y, RATE, 2, seed))
    assert list(stochastic_descent(X, y, RATE, 2, seed)) == first
