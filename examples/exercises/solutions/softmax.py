"""Level 6, softmax. With no formula for the answer, we relate one fit to another, or to itself."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tinyreg import softmax_regression
from tinyreg.testing import Sample, labelled_rows

FEW = settings(max_examples=40)  # fits are slow, and these bugs show on most samples


@FEW
@given(labelled_rows())
def test_the_loss_is_the_mean_of_minus_log_p_for_the_right_class(sample: Sample) -> None:
    X, labels = sample
    classifier = softmax_regression(X, labels, penalty=0, learning_rate=0.5, steps=3)
    rows = classifier.probabilities(X)
    right = [row[classifier.classes.index(label)] for row, label in zip(rows, labels)]
    assert math.exp(-classifier.losses[-1]) == pytest.approx(math.prod(right) ** (1 / len(X)))


@FEW
@given(labelled_rows())
def test_even_a_distant_row_gets_the_name_of_its_likeliest_class(sample: Sample) -> None:
    X, labels = sample
    names = [["ant", "bee", "cat"][label] for label in labels]
    classifier = softmax_regression(X, names, learning_rate=0.5, steps=3)
    distant = [[1e6 * x for x in row] for row in X]
    for name, row in zip(classifier.predict(distant), classifier.probabilities(distant)):
        assert name in names
        assert row[classifier.classes.index(name)] == max(row)
        assert sum(row) == pytest.approx(1)


@FEW
@given(labelled_rows())
def test_twice_the_rows_balance_twice_the_penalty(sample: Sample) -> None:
    X, labels = sample
    once = softmax_regression(X, labels, penalty=1, learning_rate=0.5, steps=3)
    twice = softmax_regression(X + X, labels + labels, penalty=2, learning_rate=0.5, steps=3)
    assert twice.losses == pytest.approx(once.losses)


# After no steps, all the scores tie. A distant row makes some probabilities tiny.
@FEW
@given(labelled_rows(), st.sampled_from([0, 3]))
def test_the_probabilities_are_the_softmax_of_the_scores(sample: Sample, steps: int) -> None:
    X, labels = sample
    classifier = softmax_regression(X, labels, learning_rate=0.5, steps=steps)
    distant = [[100 * x for x in row] for row in X]
    for row, got in zip(distant, classifier.probabilities(distant)):
        scores = [sum(w * x for w, x in zip(line, [1, *row])) for line in classifier.theta]
        powers = [math.exp(score - max(scores)) for score in scores]
        expected = [power / sum(powers) for power in powers]
        assert got == pytest.approx(expected, rel=1e-6, abs=1e-100)


# This says that each intercept's slope is zero. Descent stops when it is within 1e-5 of that.
@FEW
@given(labelled_rows())
def test_the_probabilities_of_a_class_sum_to_its_count(sample: Sample) -> None:
    X, labels = sample
    classifier = softmax_regression(X, labels)
    for label, column in zip(classifier.classes, zip(*classifier.probabilities(X))):
        assert sum(column) == pytest.approx(labels.count(label), abs=2e-5)
