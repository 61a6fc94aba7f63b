"""The laws of formulas: each is no more than its columns, made by hand."""

import math
import tracemalloc
from array import array
from datetime import date, datetime, timedelta, timezone
from functools import partial
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.strategies import frames
from tests.tables import iris
from tests.tolerances import digits, near
from tinyreg import (
    Classifier,
    DataError,
    LogisticModel,
    ShapeError,
    SingularMatrixError,
    fit,
    normal_equation,
    one_hot,
    polynomial_features,
    r2_score,
    softmax_regression,
)
from tinyreg.io import plot_fit, plot_residuals
from tinyreg.models.base import features_of


@given(frames())
def test_a_formula_equals_its_columns_made_by_hand(data):
    a, b = data["a"], data["b"]
    X = {
        **polynomial_features({"a": a}, 2),
        "sqrt(b)": list(map(math.sqrt, b)),
        **one_hot(data["g"], name="g"),
        "a:b": [u * v for u, v in zip(a, b)],
        "I(a / b - 1)": [u / v - 1 for u, v in zip(a, b)],
    }
    by_hand = normal_equation(X, list(map(math.log, data["y"])))
    model = fit("log(y) ~ a + a^2 + sqrt(b) + g + a:b + I(a / b - 1)", data)
    assert (model.names, model.theta, model.target) == (by_hand.names, by_hand.theta, "log(y)")
    assert model.predict(data) == by_hand.predict(X)


@given(
    frames(), st.sampled_from("uvw"), st.sampled_from(["{} + a", "{} * a", "{} * h", "{}:h - 1"])
)
def test_the_baseline_changes_no_prediction(data, baseline, terms):
    chosen = fit("y ~ " + terms.format(f'C(g, "{baseline}")'), data)
    usual = fit("y ~ " + terms.format("g"), data)
    # A cell's mean can lie exactly halfway between two floats, and then either is right.
    assert all(abs(a - b) <= math.ulp(a) for a, b in zip(chosen.predict(data), usual.predict(data)))


@given(frames(), st.sampled_from(["g*h", "g:h", "g + g:h", "h:g + h", "g:h - 1", "0 + g*h"]))
def test_crossed_categories_predict_the_mean_of_each_cell_however_they_are_written(data, terms):
    cells = list(zip(data["g"], data["h"]))
    groups = [[y for y, other in zip(data["y"], cells) if other == cell] for cell in cells]
    assert fit(f"y ~ {terms}", data).predict(data) == near([sum(g) / len(g) for g in groups], 1e-15)


@pytest.mark.parametrize(
    ("terms", "names"),
    [
        ("g", "g=v g=w"),
        ('C(g, "v")', "g=u g=w"),
        ("0 + g + h", "g=u g=v g=w h=q"),
        ("a:g", "a:g=u a:g=v a:g=w"),
        ("g:a + a", "g=v:a g=w:a a"),
        ("g*h", "g=v g=w h=q g=v:h=q g=w:h=q"),
    ],
)
@given(data=frames())
def test_a_category_keeps_its_first_level_only_where_nothing_else_covers_it(terms, names, data):
    assert fit(f"y ~ {terms}", data).names == tuple(names.split())


@given(frames())
def test_weights_and_a_ridge_are_those_of_the_normal_equation(data):
    by_hand = normal_equation({"a": data["a"]}, data["y"], weights=data["b"], ridge=2)
    model = fit("y ~ . - g - h", data, weights="b", ridge=2)
    assert model.theta == by_hand.theta
    assert fit("y ~ a", data, method="descent", weights="b", ridge=2).theta == near(
        model.theta, 1e-7
    )


@pytest.mark.parametrize("power", ["t^3", "t**3", "I(t^3)"])
def test_a_power_is_not_rounded(power):
    data = {"t": [1.8e9 + 0.5 * i for i in range(8)], "y": [(0.5 * i) ** 3 for i in range(8)]}
    assert fit(f"y ~ t + t^2 + {power}", data).predict(data) == data["y"]


def test_arithmetic_has_its_usual_precedence():
    data = {"a": [1, 2, 4], "y": [1, 2, 3]}
    model = fit("y ~ I(-a^2 + 12/a/2 - 1 - 2^-1)", data)
    assert [block.columns for block in features_of(model, data)] == [[[3.5, -2.5, -16]]]


@pytest.mark.parametrize(
    "form",
    [
        lambda day: day,
        date.isoformat,
        lambda day: datetime(*day.timetuple()[:3], 2, tzinfo=timezone(timedelta(hours=2))),
    ],
)
def test_dates_are_days_since_the_earliest_one_in_the_fit(form):
    days = [date(2024, 3, 1), date(2024, 2, 27), date(2024, 2, 28), date(2020, 1, 1)]
    model = fit("y ~ .", {"day": list(map(form, days)), "y": [16, 10, 12, None]}, drop_missing=True)
    assert str(model) == "y = 10 + 2*day"
    assert model.predict({"day": ["2024-02-26", datetime(2024, 2, 27, 12)]}) == [8, 11]


def test_the_dot_leaves_out_what_only_identifies_a_row():
    data = {
        "rownames": [1, 2, 3],
        "who": [*"abc"],
        "userId": [7, 4, 9],
        "acid": [1, 2, 4],
        "y": [1, 2, 4],
    }
    assert fit("y ~ .", data).formula == "y ~ acid"
    assert fit("y ~ rownames", data).names == ("rownames",)


def test_codes_are_the_same_levels_as_numbers_and_as_text():
    model = fit("y ~ C(cyl, 6)", {"cyl": [4, 6, 12, 4], "y": [1, 5, 9, 3]})
    assert str(model) == "y = 5 - 3*cyl=4 + 4*cyl=12"
    assert model.predict({"cyl": ["12", 4.0]}) == [9, 2]


def test_rows_may_be_dicts_that_lack_some_values():
    rows = [{"x": 1, "y": 2}, {"x": 5}, {"x": math.nan, "y": 1}, {"y": 6, "x": 3}]
    assert str(fit("y ~ x", iter(rows), drop_missing=True)) == "y = 2*x"


def test_the_target_chooses_the_method():
    X, species = iris()
    data = {"length": [row[0] for row in X], "species": species, "code": [0, 1] * 75}
    assert type(fit("species ~ length", data)) is Classifier
    assert fit("species ~ length", data).theta == softmax_regression(data["length"], species).theta
    two = {name: column[50:] for name, column in data.items()}
    for model in [fit("species ~ length", two), fit("C(code) ~ length", two)]:
        assert type(model) is LogisticModel
    assert fit("code ~ length", two, method="logistic").classes == (0, 1)
    assert fit("code ~ length", two).target == "code"


@given(frames())
def test_a_formulas_model_finds_y_in_the_data(data):
    model = fit("log(y) ~ a + g", data)
    assert model.score(data) == digits(14, r2_score(map(math.log, data["y"]), model.predict(data)))
    assert [model.score(data)] == near([model.summary().r2], 1e-14)


SMALL = {"x": [1, None, 3, -4], "g": [*"abab"], "t": ["1.5", "2", "7", "3"], "y": [1, 2, 3, 5]}


@pytest.mark.parametrize(
    ("formula", "options", "words"),
    [
        ("y ~ x", {}, r"column 'x', row 2 \(index 1\): the value is missing.* drop_missing=True"),
        ("y ~ log(x)", {"drop_missing": True}, r"log\(x\), row 4 \(index 3\): .* for -4"),
        ("y ~ I(1/(y-2))", {}, r"row 2 \(index 1\): .* for 1 and 0"),
        ("y ~ exp(y*1000)", {}, "row 1 .* no finite value"),
        ("y ~ xx", {}, "no column 'xx'. Did you mean 'x'"),
        ("y ~ t", {}, r"'t' holds numbers as text.* write C\(t\)"),
        ("y ~ . - x", {}, "'t' holds numbers as text"),
        ("y ~ log(g)", {}, "column 'g', row 1 .* is text"),
        ('y ~ C(g, "c")', {}, "no level 'c'.* 'a' and 'b'"),
        ("y ~ g + C(g)", {}, "two features would be named 'g=b'"),
        ("y ~ g", {"method": "ols"}, "normal, descent, logistic or softmax"),
        ("y ~ g", {"weights": [1, 1, 1, 1]}, "name of a column"),
        ("y ~ g", {"weights": "x", "drop_missing": True}, "column 'x', row 4 .* negative"),
        ("g ~ y - 1", {}, "always has an intercept"),
        ("g ~ y", {"method": "normal"}, "the target 'g' holds categories"),
        (SMALL, {}, "the formula must be text"),
    ],
)
def test_a_mistake_is_named(formula, options, words):
    with pytest.raises(DataError, match=words):
        fit(formula, SMALL, **options)


def test_a_formula_needs_names_and_a_prediction_needs_known_levels():
    with pytest.raises(ShapeError, match="needs named columns"):
        fit("y ~ x", [[1, 2], [3, 4]])
    with pytest.raises(DataError, match="row 2 .* 'c' is not among the levels 'a' and 'b'"):
        fit("y ~ g", SMALL).predict({"g": ["a", "c"]})


def test_categories_that_would_make_too_many_columns_are_refused():
    a, b = zip(*product(range(80), repeat=2))
    with pytest.raises(DataError, match="over 5,000 columns"):
        fit("y ~ C(a):C(b)", {"a": a, "b": b, "y": a})
    with pytest.raises(DataError, match="over 5,000 levels"):
        fit("y ~ C(a)", {"a": range(6400), "y": a})


def test_true_and_false_are_two_classes():
    data = {"x": [0, 0, 0, 1, 1, 1], "won": [False, False, True, False, True, True]}
    assert fit("won ~ x", data).classes == (False, True)
    assert fit("won ~ x", data, method="normal").theta == near([1 / 3, 1 / 3], 1e-16)
    model = fit("x ~ won", data)
    assert (model.names, model.predict({"won": [True, 0]})) == (("won=True",), [2 / 3, 1 / 3])


def test_a_stream_of_numbers_is_fitted_in_constant_memory():
    def peak(rows):
        tracemalloc.start()
        model = fit("y ~ x + x^2", ({"x": i % 9, "y": 2 * (i % 9)} for i in range(rows)))
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert (model.moments.count, model.theta) == (rows, (0, 2, 0))
        return most

    assert peak(6000) * 1.2 > peak(30_000)


def test_levels_dates_and_gaps_are_found_in_any_block():
    rows = [{"g": "a", "day": date(2024, 1, 2 + i % 2), "y": None} for i in range(2500)]
    rows += [
        {"g": g, "day": date(2024, 1, d), "y": y} for g, d, y in [("b", 1, 5), ("c", 2, 9)] * 2
    ]
    rows += [{"g": "b", "day": date(2024, 1, 3), "y": 7}]
    assert str(fit("y ~ g + day", rows, drop_missing=True)) == "y = 5 + 3*g=c + 1*day"


def test_dates_subtract_to_the_days_between_them():
    start = [date(2024, 1, day) for day in (1, 5, 9)]
    end = [day + timedelta(days) for day, days in zip(start, (10, 20, 30))]
    data = {"start": start, "end": end, "y": [10, 20, 30]}
    assert str(fit("y ~ I(end - start)", data)) == "y = 1*I(end - start)"
    assert fit("y ~ end", data).intercept == 10


def test_only_text_and_booleans_are_categories_unasked():
    with pytest.raises(DataError, match="is a date or a time. Convert"):
        fit("y ~ t", {"t": [timedelta(1), timedelta(2), timedelta(2)], "y": [1, 2, 3]})


def test_rows_need_not_all_have_the_same_keys():
    rows = [{"y": 9}, {"y": 2, "a": 1}, {"y": 4, "a": 2, "note": "late"}]
    assert str(fit("y ~ a", rows, drop_missing=True)) == "y = 2*a"


@given(frames())
def test_weights_may_be_given_beside_data_that_hold_y(data):
    model = fit("y ~ a", data, weights="b")
    assert [model.score(data, weights=data["b"])] == near([model.summary().r2], 1e-14)
    assert model.influence(data, weights=data["b"]) == model.influence(data)


@pytest.mark.parametrize(
    ("kind", "terms"),
    [
        ("d", "a^2 + c^2"),
        ("d", "a^7 + c^7"),
        ("f", "log(a) + log(c)"),
        ("f", "I(a/10) + I(c/10)"),
        ("f", "g:a + g:c"),
    ],
)
@given(data=frames())
def test_a_formula_does_not_hide_that_inches_are_centimetres(kind, terms, data):
    inches = array(kind, data["a"])
    data = {**data, "a": inches, "c": array(kind, (2.54 * value for value in inches))}
    with pytest.raises(SingularMatrixError, match="is a combination of"):
        fit(f"y ~ {terms}", data)


@pytest.mark.parametrize("row", [0, 2])
def test_a_stray_word_never_turns_dates_into_categories(row):
    days = ["2024-01-01", "2024-01-02"] * 2
    days[row] = "unknown"
    with pytest.raises(DataError, match=f"row {row + 1} .* 'unknown' is not a date"):
        fit("y ~ day", {"day": days, "y": [1, 2, 3, 5]})


def test_too_many_cells_are_refused_before_the_columns_of_the_levels_are_made():
    data = {"g": [i % 2500 for i in range(50_000)], "y": range(50_000)}
    tracemalloc.start()
    with pytest.raises(ShapeError, match="50,000,000"):
        fit("y ~ C(g)", data, method="descent")
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert most < 50_000_000  # those columns would take a gigabyte


@pytest.mark.parametrize("use", ["score", "influence", "robust_summary", plot_fit, plot_residuals])
def test_a_target_that_is_computed_takes_no_separate_y(use):
    data = {"x": [1, 2, 3, 4], "y": [3, 7, 20, 55]}
    model = fit("log(y) ~ x", data)
    call = getattr(model, use) if isinstance(use, str) else partial(use, model)
    with pytest.raises(DataError, match=r"target is log\(y\).* Leave out y"):
        call(data, data["y"])
    assert call(data) and model.score(data) == digits(3, 0.998)
