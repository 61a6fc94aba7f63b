"""Ridge: hold new code to old code that you trust.

At one end of its range a ridge is least squares. Everywhere else it is least squares on more rows.
"""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.textbook.strategies import entries, problems
from tinyreg.textbook import Matrix, normal_equation, ridge_regression

PENALTIES = st.integers(1, 100).map(Fraction)
ROOTS = st.sampled_from([1, 2, 3, 40, Fraction(3, 2), Fraction(1, 2), Fraction(1, 8)])


@given(problems())
def test_a_ridge_of_0_is_least_squares(problem):
    """θ = (XᵀX + penalty·D)⁻¹Xᵀy is a vector. X has its column of ones already."""
    X, y, _ = problem
    assert list(ridge_regression(X, y, 0)) == pytest.approx(list(normal_equation(X, y)))


@given(problems(), PENALTIES)
def test_the_intercept_is_not_penalised(problem, penalty):
    """Add the penalty to the diagonal of XᵀX, but leave entry (0, 0), the intercept's, alone."""
    X, y, _ = problem
    flat_line = [7] + [0] * (X.shape[1] - 1)  # if every y is 7, so is the line, at any penalty
    assert list(ridge_regression(X, [7] * len(y), penalty)) == pytest.approx(flat_line, abs=1e-9)


@given(problems(), PENALTIES, PENALTIES)
def test_a_larger_ridge_shrinks_the_slopes(problem, penalty, more):
    """Add the penalty, and do not subtract it. One slope may grow, but not the sum of squares."""
    X, y, _ = problem

    def size(penalty):
        return sum(slope**2 for slope in ridge_regression(X, y, penalty)[1:])

    assert size(penalty + more) <= size(penalty)


@given(problems(), ROOTS)
def test_a_ridge_is_extra_rows_that_say_each_slope_is_0(problem, root):
    """Add the penalty itself to the rest of the diagonal: no square, no half, and no n."""
    X, y, _ = problem
    extra = [[root * entry for entry in row] for row in entries(Matrix.identity(X.shape[1]))[1:]]
    expected = normal_equation(Matrix(entries(X) + extra), y + [0] * len(extra))
    assert list(ridge_regression(X, y, root**2)) == pytest.approx(list(expected), abs=1e-9)
