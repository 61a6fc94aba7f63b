"""The printed equation predicts as the model does, and shows no rounding error as a term."""

import re
import statistics
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.strategies import float_rows
from tinyreg import gradient_descent, normal_equation, polynomial_features


def worst_error(model, X, y):
    """How far the equation, read back exactly, is from the model: in spreads of y."""
    text = str(model).removeprefix("y = ").replace(" - ", " + -")
    terms = [re.fullmatch(r"(\S+?)(?:\*x(\d*))?", term) for term in text.split(" + ")]

    def value(row):
        return sum(
            Fraction(t[1]) * Fraction(1 if t[2] is None else row[int(t[2] or 1) - 1]) for t in terms
        )

    return max(
        abs(value(row) - guess) for row, guess in zip(X, model.predict(X))
    ) / statistics.pstdev(y)


@given(float_rows(), st.sampled_from([normal_equation, gradient_descent]))
def test_the_equation_predicts_to_a_thousandth_of_the_spread_of_y(sample, fit):
    assert worst_error(fit(*sample), *sample) < 1.1e-3


@pytest.mark.parametrize(("fit", "degree"), [(gradient_descent, 1), (normal_equation, 3)])
def test_it_does_so_on_timestamps_even_with_more_digits_than_a_float_has(fit, degree):
    X = polynomial_features([1811000000 + 7 * i for i in range(6)], degree)
    y = [20.04, 20.9, 21.3, 22.8, 23.1, 24.7]
    assert worst_error(fit(X, y), X, y) < 1.1e-3
    assert worst_error(fit(X, y).replace(moments=None), X, y) < 1.1e-3


@pytest.mark.parametrize(
    ("model", "text"),
    [
        (gradient_descent([1, 2, 3], [2, 4, 6], learning_rate=0.1), "y = 2*x"),
        (normal_equation([0.1, 0.2, 0.3], [0.3, 0.6, 0.9]), "y = 3*x"),
        (normal_equation([0, 3], [1, 2]), "y = 1 + 0.333333*x"),
        (normal_equation([0, 1e20], [1, 2]), "y = 1 + 1e-20*x"),
        (normal_equation([0, 1], [1e-5, 1]), "y = 1e-05 + 0.99999*x"),
        (normal_equation([0, 1], [1e-30, 3e-30]), "y = 1e-30 + 2e-30*x"),
        (normal_equation([10**9, 10**9 + 1], [0, 2]), "y = -2e+09 + 2*x"),
        (normal_equation([0, 1], [0.7, 0.7]), "y = 0.7"),
        (gradient_descent([0, 1], [0, 0]), "y = 0"),
    ],
)
def test_six_digits_are_the_least_and_only_a_term_that_moves_nothing_is_left_out(model, text):
    assert str(model) == text


def test_an_equation_of_many_terms_is_cut_short_in_repr_and_whole_in_str():
    model = normal_equation([[int(i == j) for j in range(30)] for i in range(31)], [*[3] * 30, 1])
    short = "y = 1 + 2*x1 + 2*x2 + 2*x3 + 2*x4 + 2*x5 + ... (25 more terms)"
    assert (model.equation(short=True), repr(model)) == (short, f"<LinearModel {short}>")
    assert str(model) == model.equation() == "y = 1" + "".join(f" + 2*x{j + 1}" for j in range(30))
