"""The normal equation: test a fit without knowing the answer.

A postcondition says what must be true of the best line. A metamorphic law says how that line
changes when the data do.
"""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.textbook.strategies import problems, small_integers
from tinyreg.textbook import Matrix, normal_equation


@given(st.lists(st.integers(1, 100), min_size=1, max_size=5))
def test_points_on_y_equals_2x_give_the_slope_2(xs):
    """θ = (XᵀX)⁻¹Xᵀy is a vector, with a number for each column of X. Add no column of ones."""
    X, y = Matrix([[x] for x in xs]), [2 * x for x in xs]
    assert list(normal_equation(X, y)) == pytest.approx([2])


@given(problems())
def test_a_planted_line_is_recovered(problem):
    """X has more rows than columns, so it has no inverse. XᵀX is square, and has one."""
    X, _, theta = problem
    assert list(normal_equation(X, X.times(theta))) == theta


@given(problems())
def test_the_residuals_are_orthogonal_to_every_column(problem):
    """At the best line, Xᵀ(Xθ − y) = 0. That holds only if every row has had its say."""
    X, y, _ = problem
    r = [guess - truth for guess, truth in zip(X.times(normal_equation(X, y)), y)]
    assert list(X.T.times(r)) == [0] * X.shape[1]


@given(problems(), small_integers().map(Fraction))
def test_raising_every_y_raises_only_the_intercept(problem, rise):
    """The first column of X is all ones, so the first number in θ is the intercept."""
    X, y, _ = problem
    intercept, *slopes = normal_equation(X, y)
    assert list(normal_equation(X, [value + rise for value in y])) == [intercept + rise, *slopes]
