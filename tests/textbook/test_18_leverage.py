"""Leverage: a theorem is a test that ties several functions together.

None of these laws repeats the formula for h, and the last finds it in two fits that never use it.
"""

import pytest
from hypothesis import given

from tests.textbook.strategies import problems, repeated_problems
from tinyreg.textbook import Matrix, leverages, normal_equation, residuals


@given(problems())
def test_leverages_sum_to_the_number_of_columns(problem):
    """Each row xᵢ has the leverage xᵢ·(XᵀX)⁻¹xᵢ. Invert XᵀX once, for them all."""
    X = problem.X
    assert sum(leverages(X)) == pytest.approx(X.shape[1])


@given(problems())
def test_a_leverage_is_how_far_a_prediction_follows_its_own_y(problem):
    """Return a vector, with a number for each row of X, in the same order."""
    X = problem.X
    raised = Matrix.identity(X.shape[0]).rows  # every y is 0, but for one that has risen to 1
    rises = [X.times(normal_equation(X, y))[i] for i, y in enumerate(raised)]
    assert list(leverages(X)) == pytest.approx(rises)


@given(repeated_problems())
def test_leaving_a_row_out_divides_its_residual_by_one_minus_its_leverage(problem):
    """r / (1 − h) is the residual from a line fitted without the row. h depends on X alone."""
    X, y, _ = problem
    r = residuals(X, y, normal_equation(X, y))
    without_first = normal_equation(Matrix(X.rows[1:]), y[1:])
    assert r[0] / (1 - leverages(X)[0]) == pytest.approx(residuals(X, y, without_first)[0])
