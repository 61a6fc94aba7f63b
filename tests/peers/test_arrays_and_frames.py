"""numpy arrays and pandas frames mean what the same numbers in lists do."""

import sys

import numpy as np
import pandas as pd
import pytest

import tinyreg
from tests.tables import ROOT, iris, sepal_lengths
from tinyreg import DataError, Matrix, gradient_descent, normal_equation, softmax_regression
from tinyreg.estimators import SoftmaxClassifier

FRAME = pd.read_csv(ROOT / "data" / "iris.csv")
X, y = sepal_lengths()

both_fits = pytest.mark.parametrize("fit", [normal_equation, gradient_descent])


@both_fits
def test_arrays_and_frames_give_the_bits_of_lists(fit):
    frame = FRAME.iloc[:, 1:4]
    forms = [
        (np.array(X), np.array(y)),
        (np.asfortranarray(X), np.array(y)[:, None]),
        (list(np.array(X)), list(np.array(y))),
        (frame, FRAME["sepal_length"]),
        (frame.convert_dtypes(), FRAME[["sepal_length"]]),
        (frame.set_axis(range(150, 0, -1)), FRAME["sepal_length"]),
    ]
    assert {fit(*form).theta for form in forms} == {fit(X, y).theta}


@pytest.mark.parametrize("dtype", ["int8", "uint64", "float16", "float32", "longdouble", "object"])
def test_narrow_and_wide_numbers_neither_overflow_nor_round(dtype):
    x = np.array([10, 40, 60], dtype=dtype)
    assert normal_equation(x, 2 * x).theta == (0, 2)
    assert tinyreg.polynomial_features(x, 12)[2][-1] == 60**12
    assert Matrix([x]) @ x == (5300,)


def test_options_may_be_numpy_scalars():
    options = {"intercept": np.True_, "ridge": np.float32(0.5), "steps": np.int64(3)}
    assert gradient_descent(X, y, **options) == gradient_descent(X, y, ridge=0.5, steps=3)


def test_a_frames_columns_are_matched_by_name():
    model = normal_equation(FRAME.iloc[:, 1:4], y)
    assert model.names == ("sepal_width", "petal_length", "petal_width")
    assert model.predict(FRAME[FRAME.columns[::-1]]) == model.predict(X)


@pytest.mark.parametrize("dtype", ["str", "category", "object"])
def test_labels_come_back_as_pythons_own(dtype):
    classifier = softmax_regression(FRAME.iloc[:, :4], FRAME["species"].astype(dtype))
    assert classifier.theta == softmax_regression(*iris()).theta
    assert repr(classifier.classes) == "('setosa', 'versicolor', 'virginica')"


def test_a_split_keeps_a_frames_names_and_rows():
    ours = tinyreg.train_test_split(FRAME, FRAME["species"])
    assert ours == tinyreg.train_test_split(FRAME.to_dict("list"), list(FRAME["species"]))


@pytest.mark.parametrize(
    "column",
    [
        np.array([1, np.nan, 3]),
        pd.array([1, None, 3], dtype="Int64"),
        np.ma.array([1, 2, 3], mask=[False, True, False]),
    ],
)
def test_a_missing_value_is_named_with_its_column_and_row(column):
    with pytest.raises(DataError, match=r"column 'age', row 2 \(index 1\)"):
        normal_equation({"age": column}, [1, 2, 4])
    with pytest.raises(DataError, match=r"y, row 2 \(index 1\).* cannot be a label"):
        softmax_regression([1, 2, 4], column)


def test_without_scikit_learn_lists_give_lists_and_arrays_give_arrays(monkeypatch):
    monkeypatch.delitem(sys.modules, "sklearn", raising=False)
    estimator = SoftmaxClassifier().fit([[0], [1]], ["a", "b"])
    assert type(estimator.predict_proba([[0]])) is type(estimator.classes_) is list
    assert estimator.predict_proba(np.zeros((3, 1))).shape == (3, 2)


@pytest.mark.parametrize("labels", [["cat", 7], [(0, 1), (1, 0)]])
def test_labels_of_any_kind_come_back_unchanged_in_an_array(labels):
    rows = np.array([[0], [1]])
    assert SoftmaxClassifier().fit(rows, labels).predict(rows).tolist() == labels
