"""The rules for arrays and frames, on small stand-ins. tests/peers has the real libraries."""

import sys
from array import array
from types import SimpleNamespace

import pytest

from tests.messages import refusal
from tinyreg import fit, normal_equation, one_hot, polynomial_features, r2_score
from tinyreg.estimators import LinearRegression, SoftmaxClassifier


class Index(list):
    def equals(self, other):
        return self == other


class Series:
    """Values with row labels, and perhaps a type."""

    def __init__(self, values, labels=None, dtype="object"):
        self.values, self.dtype = list(values), dtype
        self.index = Index(range(len(self.values)) if labels is None else labels)

    def __eq__(self, other):
        raise AssertionError("an array answers == with an array, which is neither true nor false")

    def __iter__(self):
        return iter(self.values)

    def tolist(self):
        return self.values


class ArrowTable:
    column_names = ["a", "y"]

    def __getitem__(self, name):
        return {"a": [1, 2, 3], "y": [3, 5, 7]}[name]


class PolarsFrame:
    columns, __getitem__ = ArrowTable.column_names, ArrowTable.__getitem__


class LazyFrame:
    def collect(self):
        raise AssertionError("only the caller may start the work")


class NotAvailable:
    """Like pandas' NA, it is neither equal nor unequal to anything."""

    def __ne__(self, other):
        raise TypeError


@pytest.mark.parametrize(
    ("ours", "theirs", "are_paired"),
    [
        ("abc", "abc", True),
        ("abc", [0, 1, 2], True),
        ([0, 1, 2], [5, 6, 7], True),
        ("abc", "acb", False),
        ("abc", "abd", False),
        ([0, 1, 2], [2, 1, 0], False),
    ],
)
def test_rows_are_paired_by_place_unless_their_labels_disagree(ours, theirs, are_paired):
    x, y = Series([1, 2, 3], ours), Series([3, 5, 7], theirs)
    calls = [
        lambda: normal_equation(x, y),
        lambda: normal_equation(polynomial_features(x, 1), y),
        lambda: fit("y ~ x", {"x": x, "y": y}),
    ]
    if are_paired:
        assert [str(call()) for call in calls] == ["y = 1 + 2*x"] * 3
    else:
        assert all("labels" in refusal(call) for call in calls)
        assert "labels" in refusal(normal_equation, one_hot(x), y)
        assert ("order" in refusal(r2_score, x, y)) == (set(ours) == set(theirs))


def test_an_array_may_stand_wherever_a_list_does():
    def results(kind):
        x, y, weights = kind([1, 2, 3, 4]), kind([3, 5, 8, 8]), kind([1, 2, 1, 2])
        model = normal_equation(x, y, weights=weights)
        intervals = model.summary().prediction_intervals(x, weights=weights)
        return model, intervals, model.score(x, y, weights), model.influence(x, y, weights)

    assert results(Series) == results(list)


@pytest.mark.parametrize("frame", [ArrowTable, PolarsFrame])
def test_a_frame_is_named_columns(frame):
    assert str(fit("y ~ .", frame())) == "y = 1 + 2*a"


def test_a_lazy_frame_is_refused():
    assert "collect" in refusal(fit, "y ~ .", LazyFrame())


def test_a_value_that_cannot_be_compared_is_missing():
    model = fit("y ~ 1", {"y": [1.5, NotAvailable(), 2.5]}, drop_missing=True)
    assert (model.intercept, model.training.dropped_rows) == (2, 1)


@pytest.mark.parametrize("name", ["category", "Enum"])
def test_declared_categories_keep_their_order_less_the_levels_with_no_rows(name):
    g = Series([1, 2, 3], dtype=SimpleNamespace(name=name, categories=[3, 9, 1, 2]))
    g.type = "a value"  # pandas offers the value in a row labelled "type" as an attribute
    assert str(fit("y ~ g", {"g": g, "y": [10, 20, 5]})) == "y = 5 + 5*g=1 + 15*g=2"


@pytest.mark.parametrize(("ordered", "names"), [(True, ["1", "2"]), (False, ["2", "3"])])
def test_an_arrow_dictionary_gives_its_order_only_if_it_is_ordered(ordered, names):
    g = Series([1, 2, 3], dtype=SimpleNamespace(name="dictionary", ordered=ordered))
    g.dictionary = [3, 1, 2]
    assert list(one_hot(g)) == names


def test_a_formula_passes_the_rounding_of_narrow_floats_on_to_what_it_computes():
    x = [0.1, 0.7, 1.3, 2.9]
    data = {"x": array("f", x), "z": array("f", [3 * value for value in x]), "y": [1, 4, 2, 8]}
    assert "I(2 * z)" in refusal(fit, "y ~ I(x + 1) + I(2 * z)", data)


class Array(list):
    def __array__(self):
        return self


@pytest.fixture
def numpy(monkeypatch):
    stand_in = SimpleNamespace(
        array=lambda values, dtype: Array(values),
        fromiter=lambda values, dtype: ("objects", *values),
    )
    monkeypatch.setitem(sys.modules, "numpy", stand_in)
    monkeypatch.delitem(sys.modules, "sklearn", raising=False)


@pytest.mark.parametrize("kind", [list, Array])
def test_an_estimator_answers_in_the_kind_of_its_input(numpy, kind):
    estimator = LinearRegression().fit(kind([[1], [2]]), [3, 5])
    assert type(estimator.coef_) is type(estimator.predict(kind([[4]]))) is kind


@pytest.mark.parametrize("is_loaded", [False, True])
def test_scorers_get_arrays_once_scikit_learn_is_loaded(numpy, monkeypatch, is_loaded):
    if is_loaded:
        monkeypatch.setitem(sys.modules, "sklearn", SimpleNamespace())
    estimator = SoftmaxClassifier(steps=1).fit([[1], [2]], ["a", "b"])
    results = estimator.classes_, estimator.predict_proba([[1]]), estimator.predict([[1]])
    assert [type(result) is Array for result in results] == [is_loaded, is_loaded, False]


@pytest.mark.parametrize("labels", [[1, "a"], [(1, 2), (3, 4)]])
def test_labels_that_numpy_would_change_come_back_as_objects(numpy, labels):
    estimator = SoftmaxClassifier(steps=1).fit(Array([[1], [2]]), labels)
    assert estimator.classes_ == ("objects", *labels)


@pytest.mark.parametrize("method", ["toarray", "__array__"])
def test_an_estimator_takes_what_only_turns_into_an_array(method):
    X = type("Sparse", (), {method: lambda self: [[1], [2]]})()
    assert list(LinearRegression().fit(X, [3, 5]).coef_) == [2]
