"""The loss: a few small laws can pin a function down, and one law can say what "best" means."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.textbook.strategies import ordinary_numbers, problems
from tinyreg.textbook import loss, normal_equation, residuals


@given(problems())
def test_a_residual_is_the_prediction_minus_the_true_value(problem):
    """r = Xθ − y, in that order: a prediction that is too high has a positive residual."""
    X, y, theta = problem
    differences = [guess - truth for guess, truth in zip(X.times(theta), y)]
    assert list(residuals(X, y, theta)) == differences


@given(ordinary_numbers())
def test_the_loss_of_one_residual_is_its_square(residual):
    """Square it, and take no root. Some books halve the loss, and this one does not."""
    assert loss([residual]) == pytest.approx(residual**2)


@given(st.lists(ordinary_numbers(), min_size=1, max_size=8))
def test_the_loss_of_many_residuals_is_the_mean_of_their_losses(r):
    """Divide by n, the number of residuals."""
    assert loss(r) == pytest.approx(sum(loss([residual]) for residual in r) / len(r))


@given(problems())
def test_no_line_has_less_loss_than_the_normal_equations(problem):
    """Least squares takes its name from this law. Square each residual before you add them."""
    X, y, guess = problem
    best = normal_equation(X, y)
    assert loss(residuals(X, y, best)) <= loss(residuals(X, y, guess))
