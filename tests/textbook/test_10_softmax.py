"""Softmax: ask first whether a result is valid, and then try the inputs that floats find hard."""

import math

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.textbook.strategies import chains, ordinary_numbers
from tinyreg import textbook
from tinyreg.textbook import Matrix

SCORES = st.lists(ordinary_numbers(), min_size=2, max_size=5)


@given(SCORES)
def test_probabilities_sum_to_one(scores):
    """Divide each exp(sₖ) by the sum of them all."""
    assert sum(textbook.classification.softmax(scores)) == pytest.approx(1)


@given(SCORES)
@example([50, 0])  # a tiny probability must be right too
def test_one_more_point_makes_a_class_e_times_as_likely(scores):
    """pₖ is in proportion to exp(sₖ), so the higher score has the higher probability."""
    p = textbook.classification.softmax(scores)
    assert p[0] / p[-1] == pytest.approx(math.exp(scores[0] - scores[-1]))


@given(SCORES, st.sampled_from([1, 1000, -1000]))
def test_adding_to_every_score_changes_nothing(scores, shift):
    """exp(1000) overflows, and exp(−1000) is 0. Take the highest score off them all, first."""
    softmax = textbook.classification.softmax
    shifted = [score + shift for score in scores]
    assert list(softmax(shifted)) == pytest.approx(list(softmax(scores)))


@given(chains(2))
@example([Matrix([[1, 0.5]]), Matrix([[0.25, 0], [1.5, -1]])])
def test_each_row_gets_the_softmax_of_its_own_scores(pair):
    """The scores are XΘᵀ. Theta comes as plain rows, one for each class. Return a Matrix."""
    X, lines_as_columns = pair
    P = textbook.classification.probabilities(X, lines_as_columns.T.rows)
    assert P.shape == (X @ lines_as_columns).shape
    for row, scores in zip(P.rows, (X @ lines_as_columns).rows):
        assert list(row) == pytest.approx(list(textbook.classification.softmax(scores)))
