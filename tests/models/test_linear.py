"""A fitted line predicts, scores and prints itself, and never changes."""

import pickle
from collections import namedtuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import oracle
from tinyreg import (
    DataError,
    LinearModel,
    ShapeError,
    gradient_descent,
    normal_equation,
    polynomial_features,
)
from tinyreg.inputs.blocks import Header
from tinyreg.inputs.samples import read_all
from tinyreg.models.linear import fitted_r2
from tinyreg.testing import matrices, small_fractions, vectors

NAMED, UNNAMED = Header(("a", "b"), named=True), Header(("x1", "x2"), named=False)
numbers = st.floats(-1e100, 1e100) | small_fractions()


@given(matrices(columns=2, entries=numbers), vectors(2, numbers) | vectors(3, numbers))
def test_a_prediction_is_the_exact_sum_rounded_once(X, theta):
    exact = oracle.predictions(X.rows, theta)
    assert LinearModel(theta, UNNAMED).predict(X) == list(map(float, exact))


def test_every_row_of_a_long_stream_is_predicted():
    model = LinearModel([1, 2, 0], UNNAMED)
    assert model.predict([x, 0] for x in range(2500)) == list(range(1, 5000, 2))


def test_named_columns_are_matched_by_name_and_rows_by_position():
    model = LinearModel([0, 1, 10], NAMED)
    assert (
        model.predict({"note": ["ignored"], "b": [2], "a": [3]}) == [23] == model.predict([[3, 2]])
    )


def test_a_missing_column_is_named():
    with pytest.raises(ShapeError, match="X has no column 'b'"):
        LinearModel([0, 1, 10], NAMED).predict({"a": [1], "c": [2]})


@pytest.mark.parametrize("X", [[3, 2], [[3, 2, 1]]])
def test_the_wrong_width_is_refused_with_the_way_to_pass_one_row(X):
    with pytest.raises(ShapeError, match=r"has 2 feature.* single row as \[\[a, b"):
        LinearModel([0, 1, 10], UNNAMED).predict(X)


@pytest.mark.parametrize(
    ("row", "words"),
    [([1, None], "column 'b', row 1"), ([1e308, 1e308], "a prediction is beyond the range")],
)
def test_a_row_that_cannot_be_predicted_is_an_error(row, words):
    with pytest.raises(DataError, match=words):
        LinearModel([0, 1, 10], NAMED).predict([row])


def test_the_score_is_r_squared():
    # By hand: the line is 2 + 2x, the squared residuals add up to 4, and y's squares about 4 to 20.
    x, y = [0, 0, 2, 2], [1, 3, 5, 7]
    assert normal_equation(x, y).score(x, y) == 0.8


@pytest.mark.parametrize(
    ("theta", "text"),
    [
        ([0, 2, 0], "y = 2*a"),
        ([-2, -0.5], "y = -2*a - 0.5*b"),
        ([-1, 1 / 3, -3.25e-9], "y = -1 + 0.333333*a - 3.25e-09*b"),
    ],
)
def test_a_model_prints_as_its_equation(theta, text):
    model = LinearModel(theta, NAMED)
    assert (str(model), repr(model)) == (text, f"<LinearModel {text}>")


def test_a_model_cannot_be_changed_and_survives_pickling():
    model = normal_equation([1, 2, 4], [1, 3, 4])
    with pytest.raises(AttributeError, match="cannot assign"):
        model.intercept = 0.0
    assert model.replace(target="price") != model == pickle.loads(pickle.dumps(model))


def test_the_names_that_a_model_prints_are_matched_even_if_it_chose_them():
    assert LinearModel([0, 1, 10], UNNAMED).predict({"x2": [2], "x1": [1]}) == [21]


def test_the_printed_equation_predicts_even_where_its_terms_cancel():
    years = range(1990, 2021)
    y = [100 + (year - 2000) ** 3 / 97 for year in years]  # from 90 to 182
    equation = str(normal_equation(polynomial_features({"t": years}, 3), y))
    assert abs(eval(equation.removeprefix("y = ").replace("^", "**"), {"t": 2000}) - 100) < 1


def test_the_line_cannot_be_replaced_behind_the_back_of_theta():
    with pytest.raises(DataError, match="cannot be replaced"):
        LinearModel([0, 1, 10], NAMED).replace(intercept=5)


@pytest.mark.parametrize(
    "fields", [{"taget": "price"}, {"ridge": 0}, {"target": 5}, {"moments": 1}]
)
def test_nothing_is_replaced_that_would_make_the_model_untrue(fields):
    with pytest.raises(DataError, match="cannot be replaced"):
        normal_equation([1, 2, 4], [1, 3, 4], ridge=1).replace(**fields)


def test_named_tuples_are_matched_by_name():
    row = namedtuple("Row", "b a")(b=2, a=3)
    assert LinearModel([0, 1, 10], NAMED).predict([row, row]) == [23, 23]


@pytest.mark.parametrize("method", [normal_equation, gradient_descent])
@pytest.mark.parametrize(
    ("X", "intercept", "r2", "centred"),
    [
        ([0, 0, 2, 2], True, 1 - 4 / 20, True),
        ([0, 0, 2, 2], False, 1 - 12 / 84, False),
        ([[1, 0], [1, 0], [0, 1], [0, 1]], False, 1 - 4 / 20, True),
    ],
)
def test_the_fitted_r_squared_is_centred_if_the_line_can_fit_a_constant(
    method, X, intercept, r2, centred
):
    model = method(X, [1, 3, 5, 7], intercept=intercept)
    samples = None if model.moments else read_all(X, [1, 3, 5, 7])
    assert fitted_r2(model, samples) == (pytest.approx(r2, rel=1e-12), centred)
