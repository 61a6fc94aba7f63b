"""With no penalty, softmax refuses classes that are separable, and fits those that overlap."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.tables import iris, noise
from tests.tolerances import near
from tinyreg import SeparationError, softmax_regression
from tinyreg.testing import labelled_rows

some_x = st.lists(st.integers(-9, 9), min_size=1, max_size=6)


@given(some_x, some_x)
def test_on_a_line_two_classes_are_separable_unless_each_reaches_past_the_other(a, b):
    x, labels = a + b, ["a"] * len(a) + ["b"] * len(b)
    if (max(a) <= min(b) or max(b) <= min(a)) and len(set(x)) > 1:
        with pytest.raises(SeparationError, match="separable by 'x'"):
            softmax_regression(x, labels, penalty=0)
    else:
        chances = softmax_regression(x, labels, penalty=0).probabilities(x)
        assert list(map(sum, zip(*chances))) == near([len(a), len(b)], 1e-9)


@given(labelled_rows())
def test_rows_that_occur_in_every_class_are_never_separable(sample):
    X, y = sample
    classes = sorted(set(y))
    rows = [*X, *(row for row in X for _ in classes)]
    assert softmax_regression(rows, [*y, *classes * len(X)], penalty=0).losses[-1] > 0


@pytest.mark.parametrize("rate", [None, 0.5])
def test_setosa_is_separable_although_the_other_species_overlap(rate):
    X, species = iris()
    with pytest.raises(SeparationError, match="'x3' and 'x4'.* larger penalty.* steps"):
        softmax_regression(X, species, penalty=0, learning_rate=rate)
    assert softmax_regression(X[50:], species[50:], penalty=0).score(X[50:], species[50:]) == 0.98


def test_only_the_column_that_separates_is_named():
    rows, y = noise(60, 2)
    labels = [round(1.4 * value) for value in y]
    rare = [int(i < 20 and label == 1) for i, label in enumerate(labels)]
    X = {"a": [a for a, _ in rows], "rare": rare, "b": [b for _, b in rows]}
    with pytest.raises(SeparationError, match="separable by 'rare', so"):
        softmax_regression(X, labels, penalty=0)


def test_classes_that_barely_overlap_are_fitted():
    x = [0, 1, 2, 3 + 1e-6, 3, 4, 5, 6]
    assert softmax_regression(x, ["a", "a", "a", "a", "b", "b", "b", "b"], penalty=0).predict(
        [2, 4]
    ) == ["a", "b"]
