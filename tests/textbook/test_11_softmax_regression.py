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
def test_each_step_goes_down_the_slope_of_the_cross_entropy(sample, k):
    """∇ₖL = (1/n)·Xᵀ(pₖ − yₖ), with no 2. Work out P once a step, before any line moves."""
    X, labels = sample
    theta = flat(softmax_regression(X, labels, RATE, k))

    def loss_after(j, nudge):
        return cross_entropy(X, labels, [*theta[:j], theta[j] + nudge, *theta[j + 1 :]])

    slopes = [(loss_after(j, NUDGE) - loss_after(j, -NUDGE)) / 2 / NUDGE for j in range(len(theta))]
    moved = [value - RATE * slope for value, slope in zip(theta, slopes)]
    assert flat(softmax_regression(X, labels, RATE, k + 1)) == pytest.approx(moved, abs=1e-7)


@given(st.integers(1, 10**6))
@example(1000)
def test_two_rows_are_told_apart_however_large_they_are(x):
    """Large rows have large scores, and exp(1000) overflows. Take the highest off them all."""
    first, second = softmax_regression(Matrix([[-x], [x]]), [0, 1], 1, 2)
    assert first[0] < 0 < second[0]
