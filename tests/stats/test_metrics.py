"""The metrics are their definitions, computed without rounding."""

import io
import math
from fractions import Fraction
from statistics import mean, pvariance

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tinyreg import (
    DataError,
    ShapeError,
    accuracy,
    confusion_matrix,
    fit,
    mean_squared_error,
    r2_score,
)
from tinyreg.io import scan_csv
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


@pytest.mark.parametrize("predicted", [["0", "1", "1", "1"], ["False", "True", "True", "True"]])
def test_a_label_that_is_text_equals_the_number_that_it_spells(predicted):
    labels = [0, 1, 0, 1]
    assert accuracy(labels, predicted) == accuracy(predicted, labels) == 0.75
    assert confusion_matrix(labels, predicted)[1] == {0: 0, 1: 2}


def test_accuracy_agrees_with_the_score_of_a_model_from_a_file():
    y = [0, 1, 0, 1, 0, 1, 1, 1]
    text = "x,y\n" + "".join(f"{x},{label}\n" for x, label in enumerate(y, 1))
    model, data = fit("C(y) ~ x", scan_csv(io.BytesIO(text.encode()))), {"x": range(1, 9), "y": y}
    assert accuracy(y, model.predict(data)) == model.score(data) == 0.75


@pytest.mark.parametrize("metric", [accuracy, confusion_matrix])
@pytest.mark.parametrize("labels", [["Up", "Down"], ["1", "1.0"]])
def test_labels_that_cannot_be_matched_with_the_predictions_are_refused(metric, labels):
    with pytest.raises(DataError, match="in the same way"):
        metric(labels, [True, False])
    assert accuracy(labels, [labels[0] if guess else labels[1] for guess in [True, False]]) == 1


def test_two_texts_of_one_value_stay_two_labels():
    assert accuracy(["3.1", "3.1"], ["3.1", "3.10"]) == 0.5
