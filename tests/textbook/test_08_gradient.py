"""The gradient: hold the calculus to a model that needs none.

The loss is a parabola in each coefficient, so its slope at θⱼ is (L(θⱼ + 1) − L(θⱼ − 1)) / 2.
"""

import pytest
from hypothesis import example, given

from tests.textbook.strategies import Problem, problems
from tinyreg.textbook import Matrix, gradient, loss, normal_equation, residuals


@given(problems())
@example(Problem(Matrix([[1], [1]]), [0, 1], [0]))  # one residual is 0, and one is not
def test_the_gradient_is_the_slope_of_the_loss(problem):
    """∇L = (2/n)·Xᵀr. If you are off by a factor, look for the 2, and for n, the number of rows."""
    X, y, theta = problem

    def loss_after(j, nudge):
        return loss(residuals(X, y, [*theta[:j], theta[j] + nudge, *theta[j + 1 :]]))

    slopes = [(loss_after(j, 1) - loss_after(j, -1)) / 2 for j in range(len(theta))]
    assert list(gradient(X, residuals(X, y, theta))) == pytest.approx(slopes, abs=1e-6)


@given(problems())
def test_the_gradient_is_zero_at_the_best_line(problem):
    """There is a slope for each column of X: that column, dotted with the residuals, times 2/n."""
    X, y, _ = problem
    r = residuals(X, y, normal_equation(X, y))
    assert list(gradient(X, r)) == pytest.approx([0] * X.shape[1], abs=1e-6)
