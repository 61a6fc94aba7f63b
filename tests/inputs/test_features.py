"""New columns let a straight line follow a curve or a category."""

from fractions import Fraction

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.strategies import any_number
from tinyreg import DataError, normal_equation, one_hot, polynomial_features
from tinyreg.testing import vectors


@given(vectors(3, any_number), st.integers(1, 5))
def test_powers_are_not_rounded(x, degree):
    powers = [[Fraction(value) ** k for k in range(1, degree + 1)] for value in x]
    assert polynomial_features(x, degree) == powers


@given(st.lists(st.integers(-(10**9), 10**9), min_size=4, max_size=6, unique=True), vectors(4))
@example([0, 1, 2, 10**9], [1, 2, 3, 4])  # one row outweighs the others 10²⁷ times
def test_a_planted_cubic_is_recovered_exactly(tenths, theta):
    x = [value / 10 for value in tenths]
    y = [sum(w * Fraction(value) ** k for k, w in enumerate(theta)) for value in x]
    assert normal_equation(polynomial_features(x, 3), y).theta == tuple(theta)


def test_each_column_gets_its_own_powers():
    assert polynomial_features([[2, 3]], 2) == [[2, 4, 3, 9]]
    assert polynomial_features({"a": [2], "b": [3]}, 2) == {
        "a": [2],
        "a^2": [4],
        "b": [3],
        "b^2": [9],
    }


@given(st.lists(st.sampled_from("abcd")), st.data())
def test_one_hot_columns_and_an_intercept_fit_the_mean_of_each_level(more, data):
    labels = ["b", "a", *more]
    y = data.draw(vectors(len(labels)))
    groups = [[value for value, other in zip(y, labels) if other == label] for label in labels]
    X = one_hot(labels)
    assert list(X) == sorted(set(labels))[1:]
    assert normal_equation(X, y).predict(X) == [sum(group) / len(group) for group in groups]


def test_given_levels_choose_the_columns_and_the_one_left_out():
    assert one_hot([1, 3], name="n", levels=[3, 2, 1]) == {"n=2": [0, 0], "n=1": [1, 0]}


def test_levels_that_cannot_be_sorted_keep_the_order_they_came_in():
    assert list(one_hot(["z", 2, "a", 2])) == ["2", "a"]


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: polynomial_features([1], 0), "degree=0.* from 1 to 50"),
        (lambda: polynomial_features([1], 51), "degree=51"),
        (lambda: polynomial_features([1], 2.0), "degree=2.0"),
        (lambda: polynomial_features([1, "2"], 2), "column 'x', row 2 .* is text"),
        (lambda: polynomial_features({"t": [1], "t^2": [1]}, 2), r"two features .* 't\^2'"),
        (lambda: one_hot(["a", None]), "^values, row 2 .* None cannot be a label"),
        (lambda: one_hot(["a", "z"], levels=["a", "b"]), "row 2 .* 'z' is not among the levels"),
    ],
)
def test_a_mistake_is_named(mistake, words):
    with pytest.raises(DataError, match=words):
        mistake()


def test_too_many_levels_are_refused_before_any_column_is_made():
    with pytest.raises(DataError, match="over 5,000 levels"):
        one_hot(range(20_000))
