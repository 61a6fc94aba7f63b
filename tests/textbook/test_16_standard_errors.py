"""Standard errors: test a claim about averages with no simulation.

Choose noise that has so few outcomes that you can go through them all.
"""

import pytest
from hypothesis import given

from tests.textbook.strategies import entries, problems, varied_vectors
from tinyreg.textbook import Matrix, covariance, normal_equation, standard_errors


def flat(A):
    return [entry for row in A.rows for entry in row]


@given(varied_vectors())
def test_the_variance_of_a_mean_is_the_variance_of_y_over_n(y):
    """Return a Matrix. σ² is Σ rᵢ² over the rows less the columns, which here is n − 1."""
    n = len(y)
    variance = sum((y_i - sum(y) / n) ** 2 for y_i in y) / (n - 1)
    assert flat(covariance(Matrix([[1]] * n), y)) == pytest.approx([variance / n])


@given(problems())
def test_the_covariance_depends_on_the_noise_and_not_on_the_line(problem):
    """σ² comes from the residuals of the best line, and not from the spread of y."""
    X, y, theta = problem
    tilted = [y_i + rise for y_i, rise in zip(y, X.times(theta))]
    assert flat(covariance(X, tilted)) == pytest.approx(flat(covariance(X, y)), abs=1e-9)


@given(problems())
def test_on_average_the_covariance_is_how_theta_really_varies(problem):
    """Multiply every entry of (XᵀX)⁻¹ by σ², and take one degree of freedom for each column."""
    # The true θ is 0, and the noise is 1 in any one row. A noise of −1 would give the same squares.
    X = problem.X
    outcomes = entries(Matrix.identity(X.shape[0]))
    thetas = Matrix([normal_equation(X, y) for y in outcomes])
    estimates = [flat(covariance(X, y)) for y in outcomes]
    totals = [sum(entry) for entry in zip(*estimates)]
    assert totals == pytest.approx(flat(thetas.T @ thetas), abs=1e-9)


@given(problems())
def test_standard_errors_are_the_roots_of_the_diagonal(problem):
    """Return a vector, with the square root of entry (j, j) of the covariance for each column j."""
    X, y, _ = problem
    roots = [row[j] ** 0.5 for j, row in enumerate(covariance(X, y).rows)]
    assert list(standard_errors(X, y)) == pytest.approx(roots)
