"""numpy arrays and pandas frames mean what the same numbers in lists do."""

import sys

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import tinyreg
from tests.tables import ROOT, iris, sepal_lengths
from tinyreg import (
    DataError,
    Matrix,
    SingularMatrixError,
    fit,
    gradient_descent,
    normal_equation,
    one_hot,
    softmax_regression,
)
from tinyreg.estimators import SoftmaxClassifier
from tinyreg.io import Table, plot_fit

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


TABLES = [pd.DataFrame, pl.DataFrame, pa.table, lambda d: pd.DataFrame(d).to_records(index=False)]


@pytest.mark.parametrize("table", [*TABLES, pa.RecordBatch.from_pydict])
def test_every_table_is_named_columns(table):
    data = table({"a": [0, 1, 0, 2], "b": [0, 0, 1, 5], "y": [1, 3, 4, 20]})
    new = table({"a": [10, 20], "b": [1, 2]})
    assert tinyreg.fit("y ~ .", data).predict(new) == [24, 47]
    assert normal_equation(new, [5, 7], intercept=False, ridge=1).names == ("a", "b")
    assert (
        normal_equation(data["a"], data["y"]).theta
        == normal_equation([0, 1, 0, 2], [1, 3, 4, 20]).theta
    )
    assert Matrix(new) == Matrix([[10, 1], [20, 2]])
    assert tinyreg.polynomial_features(new, 2)["b^2"] == [1, 4]


@pytest.mark.parametrize("dtype", ["float16", "float32"])
@pytest.mark.parametrize(
    "form",
    [
        *TABLES,
        lambda d: np.column_stack(list(d.values())),
        lambda d: list(np.column_stack(list(d.values()))),
        lambda d: {name: list(column) for name, column in d.items()},
        lambda d: tinyreg.polynomial_features(d, 2),
    ],
)
def test_a_sum_of_narrow_floats_is_dependent_in_every_form(form, dtype):
    a, b, c = np.random.default_rng(0).normal(size=(3, 50)).astype(dtype)
    with pytest.raises(SingularMatrixError, match="is a combination of"):
        normal_equation(form({"a": a, "b": b, "sum": a + b}), c)
    assert (
        normal_equation(form({"a": a, "b": b, "c": c}), c).score(form({"a": a, "b": b, "c": c}), c)
        == 1
    )


ROWS = pd.DataFrame({"x": [3, 1, 2], "y": [7, 3, 5]})
SORTED = ROWS.sort_values("x")
LINE = normal_equation(ROWS[["x"]], ROWS["y"])


@pytest.mark.parametrize(
    "pair",
    [
        normal_equation,
        gradient_descent,
        softmax_regression,
        tinyreg.logistic_regression,
        tinyreg.Moments.of,
        tinyreg.train_test_split,
        tinyreg.r2_score,
        tinyreg.accuracy,
        LINE.score,
        LINE.influence,
        lambda X, y: normal_equation(tinyreg.polynomial_features(X, 1), y),
        lambda X, y: normal_equation(tinyreg.polynomial_features(X["x"], 1), y),
        lambda X, y: normal_equation({"z": [1, 2, 4], **tinyreg.one_hot(X["x"] > 2)}, y),
        lambda X, y: plot_fit(LINE, X, y),
        lambda X, y: normal_equation(X, [1, 2, 3], weights=y),
        lambda X, y: normal_equation({"x": X["x"]}, y),
        lambda X, y: tinyreg.fit("y ~ x", {"x": X["x"], "y": y}),
    ],
)
def test_the_same_row_labels_in_another_order_are_refused_wherever_rows_are_paired(pair):
    with pytest.raises(DataError, match=r"different orders.* y\.loc\[X\.index\]"):
        pair(SORTED[["x"]], ROWS["y"])


def test_the_advice_aligns_them():
    assert str(normal_equation(SORTED[["x"]], ROWS["y"].loc[SORTED.index])) == "y = 1 + 2*x"


@pytest.mark.parametrize("unit", ["D", "s", "ns"])
@pytest.mark.parametrize("form", [np.array, list, lambda days: days[:, None], pd.Series])
def test_dates_and_durations_are_never_taken_for_integers(form, unit):
    days = np.array(["2024-01-01", "2024-01-02", "2024-01-04"], dtype=f"datetime64[{unit}]")
    for column in (days, days - days[0]):
        with pytest.raises(DataError, match="is a date or a time|is not a number"):
            normal_equation(form(column), [1, 2, 4])
    assert str(tinyreg.fit("y ~ day", {"day": days, "y": [1, 2, 4]})) == "y = 1 + 1*day"


def test_a_formula_takes_a_frames_categories_and_gaps():
    frame = pd.DataFrame(
        {
            "g": pd.Categorical([1, 2, 10, 1, 2, 1]),
            "day": pd.to_datetime(["2024-01-01"] * 3 + ["2024-01-02", None, "2024-01-02"]),
            "y": pd.array([1, 5, 3, 2, 9, None], dtype="Int64"),
        }
    )
    assert str(tinyreg.fit("y ~ .", frame, drop_missing=True)) == "y = 1 + 4*g=2 + 2*g=10 + 1*day"


def test_a_frames_rows_are_matched_by_name_and_its_column_labels_are_never_a_vector():
    model = normal_equation({"a": [0, 1, 0], "b": [0, 0, 1]}, [1, 3, 4])
    frame = pd.DataFrame({"b": [1], "a": [10]})
    for X in ([frame.iloc[0]], frame.iloc[0], frame.itertuples()):
        assert model.predict(X) == [24]
    with pytest.raises(tinyreg.ShapeError, match="not a table"):
        Matrix.identity(2) @ pd.DataFrame([[5, 6], [7, 8]])


DOSES, ORDER = ["low", "low", "mid", "mid", "high", "high"], ["low", "mid", "unused", "high"]
IN_ARROW = pa.DictionaryArray.from_arrays([0, 0, 1, 1, 3, 3], ORDER, ordered=True)
DECLARED = {
    "pandas": pd.Series(pd.Categorical(DOSES, ORDER)),
    "a bare Categorical": pd.Categorical(DOSES, ORDER),
    "polars": pl.Series(DOSES, dtype=pl.Enum(ORDER)),
    "Arrow": IN_ARROW,
    "Arrow in chunks": pa.chunked_array([IN_ARROW[:3], IN_ARROW[3:]]),
    "Arrow in pandas": pd.Series(pd.arrays.ArrowExtensionArray(IN_ARROW)),
}


@pytest.mark.parametrize("library", DECLARED)
def test_a_declared_order_holds_for_features_targets_and_one_hot(library):
    data = {"dose": DECLARED[library], "y": [1, 3, 4, 6, 9, 11]}
    assert str(fit("y ~ dose", data)) == "y = 2 + 3*dose=mid + 8*dose=high"
    assert fit("dose ~ y", data).classes == ("low", "mid", "high")
    assert softmax_regression(data["y"], data["dose"]).classes == ("low", "mid", "high")
    assert list(one_hot(data["dose"])) == ["mid", "high"]


def test_a_dictionary_of_ints_holds_categories():
    table = pa.table({"k": pa.array([7, 7, 3, 5]).dictionary_encode(), "y": [1, 3, 4, 9]})
    assert str(fit("y ~ k", table)) == "y = 4 + 5*k=5 - 2*k=7"


def test_different_row_labels_are_refused_unless_one_side_only_counts():
    X, y = pd.Series([1, 2, 3, 5], [0, 2, 3, 4]), pd.Series([2, 4, 6, 10], [0, 1, 2, 4])
    with pytest.raises(DataError, match="different row labels"):
        normal_equation(X, y)
    assert str(normal_equation(X, y.reset_index(drop=True))) == "y = 2*x"


def test_a_list_of_numpy_records_is_matched_by_name():
    model = normal_equation({"a": [0, 1, 0], "b": [0, 0, 1]}, [1, 3, 11])
    assert model.predict(list(np.array([(5, 1)], [("b", int), ("a", int)]))) == [53]


def test_a_lazy_frame_is_told_to_collect():
    with pytest.raises(DataError, match="collect"):
        fit("y ~ x", pl.LazyFrame({"x": [1, 2], "y": [2, 4]}))


def test_a_series_in_a_table_is_shown_by_position_as_it_is_taken():
    table = Table(x=[1, 2])
    table["s"] = pd.Series([5, 6], index=[11, 10])
    assert repr(table) == repr(Table(x=[1, 2], s=[5, 6]))
    assert repr(table.take([1])) == repr(Table(x=[2], s=[6]))
