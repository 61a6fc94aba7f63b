"""What is printed has its stated digits, and is cut short only past its stated size."""

import math

import pytest

from tests.messages import integers_in
from tinyreg import (
    confusion_matrix,
    gradient_descent,
    logistic_regression,
    normal_equation,
    softmax_regression,
)
from tinyreg.io import Table

METHODS = [normal_equation, gradient_descent]


def grid(result):
    return [line.split() for line in str(result).split("\n\n")[0].splitlines()]


@pytest.mark.parametrize(
    ("rows", "shown"), [(11, [*range(11)]), (12, [0, 1, 2, 3, 4, "...", 7, 8, 9, 10, 11])]
)
def test_a_table_of_over_eleven_rows_shows_five_from_each_end(rows, shown):
    assert grid(Table(x=list(range(rows))))[1:] == [[str(i)] * 2 for i in shown]


@pytest.mark.parametrize(
    ("names", "shown"), [("abcdefg", "a b c d e f g"), ("abcdefgh", "a b c ... f g h")]
)
def test_a_table_of_over_seven_columns_shows_three_from_each_end(names, shown):
    assert grid(Table({name: [1] for name in names}))[0] == shown.split()


def test_a_cell_shows_twenty_letters_and_a_float_six_digits():
    cells = [row[1] for row in grid(Table(x=["a" * 20, "b" * 21, 2 / 3]))[1:]]
    assert cells == ["a" * 20, "b" * 17 + "...", "0.666667"]


def test_an_empty_table_has_no_rows_and_no_columns():
    assert integers_in(Table()) == {0}


def test_counts_are_printed_whole():
    assert grid(confusion_matrix(["a"] * 1234, ["a"] * 1234))[1] == ["a", "1234"]
    model = logistic_regression([0, 0, 1, 1], [0, 1, 0, 1], weights=[123_456_789, 1, 1, 1])
    assert 123_456_792 in integers_in(model.summary())


@pytest.mark.parametrize(("features", "left_out"), [(11, 0), (12, 7), (20, 15)])
def test_a_short_equation_of_over_twelve_terms_keeps_six_and_counts_the_others(features, left_out):
    X = [[int(i == j) for j in range(features)] for i in range(-1, features)]
    model = normal_equation(X, [2] + [5] * features)
    short = model.equation(short=True)
    assert short.count("3*x") == features - left_out
    assert integers_in(short) - {2, 3} == ({left_out} if left_out else set())
    assert model.equation().count("3*x") == features


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("unit", [1e-9, 1, 1e9])
@pytest.mark.parametrize(("effect", "is_shown"), [(2e-7, True), (0.5e-7, False)])
def test_a_term_is_shown_if_it_moves_a_prediction_by_1e_minus_7_of_the_spread(
    method, unit, effect, is_shown
):
    y = [unit * value for value in (-1 + effect, 1 + effect)]
    assert (" + " in str(method([-1, 1], y))) == is_shown
    X = {"a": [-1, 1, 0, 0], "b": [0, 0, -1000, 1000]}
    y = [unit * math.sqrt(2) * value for value in (-1, 1, -effect / 1.5, effect / 1.5)]
    assert ("*b" in str(method(X, y))) == is_shown


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("centre", "threes"), [(10**2, 6), (10**4, 7), (10**7, 10)])
def test_an_equation_has_the_fewest_digits_that_predict_to_a_thousandth(method, centre, threes):
    # y's spread is 1. With d digits, each of the two terms is off by centre/3·10⁻ᵈ.
    model = method([centre - 3, centre + 3], [-1, 1])
    assert str(model).endswith(f" + 0.{'3' * threes}*x")


def test_a_negative_first_term_has_its_sign_and_no_terms_make_zero():
    assert str(normal_equation([1, 2], [-0.5, -1])) == "y = -0.5*x"
    assert str(normal_equation([1, 2], [0.25, 0])) == "y = 0.5 - 0.25*x"
    assert str(normal_equation([1, 2], [0, 0])) == "y = 0"


@pytest.mark.parametrize(("count", "shown"), [(7, range(7)), (8, [0, 1, 2, 5, 6, 7])])
def test_a_classifier_of_over_seven_classes_or_features_names_three_from_each_end(count, shown):
    X = {f"f{j}": range(count) for j in range(count)}
    text = repr(softmax_regression(X, [f"c{k}" for k in range(count)], steps=0))
    for letter in "cf":
        assert [k for k in range(count) if f"{letter}{k}" in text] == list(shown)


def test_two_classes_are_named_with_the_second_first():
    title = str(softmax_regression([1, 2], ["p", "q"], steps=0)).splitlines()[0]
    assert [word for word in title.replace(",", " ").split() if word in ("p", "q")] == ["q", "p"]


def test_an_odds_ratio_beyond_floats_is_infinite():
    model = logistic_regression([0, 0, 1e-3, 1e-3], [0, 1, 0, 1], weights=[3, 1, 1, 3])
    assert model.summary().odds_ratios == (pytest.approx(1 / 3), math.inf)
