"""Logistic regression: two programs that should agree test each other.

The sigmoid is softmax for two classes, with the score of a no held at 0.
"""

import math

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.textbook.strategies import ordinary_numbers, yes_or_no_rows
from tinyreg import textbook
from tinyreg.textbook import Matrix, logistic_regression, sigmoid, softmax_regression

RATE = 0.01
NUDGE = 1e-6


@given(ordinary_numbers())
def test_the_score_is_the_log_of_the_odds(score):
    """p = odds / (1 + odds), where odds = exp(score). A higher score makes a yes more likely."""
    p = sigmoid(score)
    assert p / (1 - p) == pytest.approx(math.exp(score))


@given(st.sampled_from([-1000, -50, 50, 1000]))
def test_the_sigmoid_is_softmax_of_two_scores_however_large(score):
    """exp(1000) overflows. Take exp(score) if the score is negative, and else exp(−score)."""
    _, yes = textbook.classification.softmax([0, score])
    assert sigmoid(score) == pytest.approx(yes)


@given(st.lists(st.tuples(st.floats(0.01, 0.99), st.integers(0, 1)), min_size=1, max_size=5))
def test_the_log_loss_is_minus_the_log_of_the_likelihood_over_n(pairs):
    """A yes was given the probability p, and a no 1 − p. Average their −log, with base e."""
    p, y = zip(*pairs)
    likelihood = math.prod(p_i**y_i * (1 - p_i) ** (1 - y_i) for p_i, y_i in pairs)
    assert textbook.logistic.log_loss(p, y) == pytest.approx(-math.log(likelihood) / len(y))


@given(yes_or_no_rows(), st.sampled_from([0, 0.1, -0.1]))
def test_the_gradient_is_the_slope_of_the_log_loss(sample, coefficient):
    """∇L = (1/n)·Xᵀ(p − y), with no 2. There is a slope for each column of X."""
    X, y = sample
    scores = X.times([coefficient] * X.shape[1])

    def loss_after(column, nudge):  # nudging a coefficient moves the scores by its column
        p = [sigmoid(score + nudge * x) for score, x in zip(scores, column)]
        return textbook.logistic.log_loss(p, y)

    slopes = [(loss_after(x, NUDGE) - loss_after(x, -NUDGE)) / 2 / NUDGE for x in X.T.rows]
    p = [sigmoid(score) for score in scores]
    assert list(textbook.logistic.log_loss_gradient(X, p, y)) == pytest.approx(slopes, abs=1e-5)


@given(yes_or_no_rows(), st.integers(0, 3))
@example((Matrix([[1, 0.5], [1, -2]]), [1, 0]), 200)
def test_softmax_of_two_classes_takes_the_same_steps_at_twice_the_rate(sample, steps):
    """Begin at zeros, and find p afresh each step. Softmax moves two lines, in opposite ways."""
    X, y = sample
    no, yes = softmax_regression(X, y, RATE, steps)
    difference = [a - b for a, b in zip(yes, no)]
    assert list(logistic_regression(X, y, 2 * RATE, steps)) == pytest.approx(difference, abs=1e-9)
