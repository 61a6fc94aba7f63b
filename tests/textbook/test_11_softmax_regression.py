"""Softmax regression: no formula gives the answer, so all the ideas are needed at once.

The model here is the loss alone, written from its definition. Its slopes come from nudging Θ.
"""

import math

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.textbook.strategies import labelled_rows
from tinyreg.textbook import Matrix, softmax_regression

RATE = 0.01
NUDGE = 1e-6


def flat(Theta):
    return [value for line in Theta for value in line]


def cross_entropy(X, labels, theta):
    """The mean of −log(the probability of the true class). theta holds one line after another."""
    _, p = X.shape
    scores = X @ Matrix([theta[start : start + p] for start in range(0, len(theta), p)]).T
    total = 0
    for row, label in zip(scores.rows, labels):
        total += math.log(sum(math.exp(score - row[label]) for score in row))
    return total / len(labels)


@given(labelled_rows())
def test_each_class_begins_with_a_line_of_zeros(sample):
    """Θ is plain rows: one for each class from 0 to the highest label, as wide as X is."""
    X, labels = sample
    Theta = softmax_regression(X, labels, RATE, 0)
    assert [list(line) for line in Theta] == [[0] * X.shape[1]] * (max(labels) + 1)


@given(labelled_rows(), st.integers(0, 2))
@example((Matrix([[1, 0.5], [1, -2]]), [4, 0]), 200)
def test_each_step_goes_down_the_slope_of_the_cross_entropy(sample, k):
    """∇ₖL = (1/n)·Xᵀ(Pₖ − Yₖ), with no 2. Work out P once a step, before any line moves."""
    X, labels = sample
    theta = flat(softmax_regression(X, labels, RATE, k))

    def loss_after(j, nudge):
        return cross_entropy(X, labels, [*theta[:j], theta[j] + nudge, *theta[j + 1 :]])

    slopes = [(loss_after(j, NUDGE) - loss_after(j, -NUDGE)) / 2 / NUDGE for j in range(len(theta))]
    moved = [value - RATE * slope for value, slope in zip(theta, slopes)]
    assert flat(softmax_regression(X, labels, RATE, k + 1)) == pytest.approx(moved, abs=1e-7)


@given(st.integers(100, 10**6))
def test_descent_rests_once_every_row_is_certain(x):
    """After one step the scores are huge. exp must not overflow, and the probabilities reach 0."""
    Theta = softmax_regression(Matrix([[-x], [x]]), [0, 1], 1, 2)
    assert flat(Theta) == pytest.approx([-x / 2, x / 2], rel=1e-12)
