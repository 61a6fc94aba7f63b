"""The metrics are their definitions, computed without rounding."""

import math
from fractions import Fraction
from statistics import mean, pvariance

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tinyreg import DataError, ShapeError, accuracy, confusion_matrix, mean_squared_error, r2_score
from tinyreg.testing import vectors

values = st.lists(st.floats(1, 1e6), min_size=3, max_size=3, unique=True)
labels = vectors(6, st.sampled_from(["cat", "dog", 7]))


@given(values, values)
def test_the_mean_squared_error_and_r_squared_are_rounded_only_once(y, predicted):
    error = mean((Fraction(a) - Fraction(b)) ** 2 for a, b in zip(y, predicted))
    assert mean_squared_error(y, predicted) == float(error)
    assert r2_score(y, predicted) == float(1 - error / pvariance(map(Fraction, y)))


@given(values)
def test_r_squared_is_one_for_the_truth_and_zero_for_its_mean(y):
    assert (r2_score(y, y), r2_score(y, [mean(map(Fraction, y))] * 3)) == (1, 0)


def test_r_squared_of_a_constant_y_is_undefined():
    assert math.isnan(r2_score([0.7] * 3, [0.7, 0.7, 0.8]))


@given(labels, labels)
def test_a_confusion_matrix_has_the_truth_in_rows_and_the_hits_on_its_diagonal(truth, guesses):
    counts = confusion_matrix(truth, guesses)
    assert set(counts) == {*truth, *guesses}
    for label, row in counts.items():
        assert sum(row.values()) == truth.count(label)
        assert sum(other[label] for other in counts.values()) == guesses.count(label)
    assert accuracy(truth, guesses) == sum(counts[label][label] for label in counts) / 6


@pytest.mark.parametrize("metric", [mean_squared_error, r2_score, accuracy, confusion_matrix])
@pytest.mark.parametrize(
    ("y", "predicted", "error", "words"),
    [
        ([1, 2], [1], ShapeError, "y has 2 rows, but predicted has 1"),
        ([], [], ShapeError, "y is empty"),
        ([1, 2], [1, math.nan], DataError, r"predicted, row 2 \(index 1\): nan"),
    ],
)
def test_a_mistake_is_named(metric, y, predicted, error, words):
    with pytest.raises(error, match=words):
        metric(y, predicted)


@pytest.mark.parametrize("metric", [mean_squared_error, r2_score])
def test_a_result_beyond_the_range_of_floats_is_an_error(metric):
    with pytest.raises(DataError, match="beyond the range of floats"):
        metric([0, 1], [0, 1e200])
