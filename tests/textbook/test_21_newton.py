"""Newton's method: an answer that is hard to find can be easy to check.

Whatever found θ, it is the best if its gradient is zero. The other laws say that Newton found it.
"""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.textbook.strategies import entries, yes_or_no_rows
from tinyreg import textbook
from tinyreg.textbook import logistic_newton, sigmoid

NUDGE = 1e-6


def probabilities(X, theta):
    return [sigmoid(score) for score in X.times(theta)]


def gradient_at(X, y, theta):
    return list(textbook.logistic.log_loss_gradient(X, probabilities(X, theta), y))


@given(yes_or_no_rows(), st.sampled_from([0, 0.1, -0.1]))
def test_the_hessian_is_the_slope_of_the_gradient(sample, coefficient):
    """Return the Matrix (1/n)·XᵀWX, where WX is X with each row multiplied by its p·(1 − p)."""
    X, y = sample
    theta = [coefficient] * X.shape[1]

    def gradient_after(j, nudge):
        return gradient_at(X, y, [*theta[:j], theta[j] + nudge, *theta[j + 1 :]])

    H = textbook.logistic.log_loss_hessian(X, probabilities(X, theta))
    assert H.shape == (len(theta), len(theta))
    for j, row in enumerate(entries(H)):
        ends = zip(gradient_after(j, NUDGE), gradient_after(j, -NUDGE))
        assert row == pytest.approx(
            [(above - below) / 2 / NUDGE for above, below in ends], abs=1e-5
        )


@given(yes_or_no_rows())
def test_newton_begins_at_zeros(sample):
    """After no steps, θ is a 0 for each column of X."""
    X, y = sample
    assert list(logistic_newton(X, y, 0)) == [0] * X.shape[1]


@given(yes_or_no_rows(), st.integers(0, 2))
def test_each_step_is_the_move_that_would_cancel_the_gradient(sample, k):
    """θ ← θ − H⁻¹∇L, with no learning rate. Find p, H and ∇L afresh each step."""
    X, y = sample
    theta = logistic_newton(X, y, k)
    H = textbook.logistic.log_loss_hessian(X, probabilities(X, theta))
    move = H.inverse().times(gradient_at(X, y, theta))
    moved = [value - change for value, change in zip(theta, move)]
    assert list(logistic_newton(X, y, k + 1)) == pytest.approx(moved, abs=1e-9)


@given(yes_or_no_rows())
def test_newtons_answer_has_no_gradient(sample):
    """Take as many steps as you are asked to. Eight are plenty here."""
    X, y = sample
    assert gradient_at(X, y, logistic_newton(X, y, 8)) == pytest.approx([0] * X.shape[1], abs=1e-9)
