"""The F test and the likelihood-ratio test, which are only ever given for nested models."""

import math

import pytest
from hypothesis import given

from tests.strategies import frames
from tests.tolerances import digits
from tinyreg import (
    DataError,
    TinyregError,
    compare,
    fit,
    logistic_regression,
    normal_equation,
    softmax_regression,
)


@given(frames())
def test_for_one_more_column_f_is_the_square_of_its_t(data):
    larger = fit("y ~ b + g + a", data)
    test, summary = compare(fit("y ~ a + g", data), larger), larger.summary()
    assert test[:2] == digits(12, (summary.t_values[1] ** 2, summary.p_values[1]))


@given(frames())
def test_columns_are_known_by_their_values_and_not_by_their_names(data):
    smaller = normal_equation(data["b"], data["y"])
    larger = normal_equation(list(zip(data["a"], data["b"])), data["y"])
    assert compare(smaller, larger) == compare(fit("y ~ b", data), fit("y ~ a + b", data))


@pytest.mark.parametrize(
    ("smaller", "larger", "words"),
    [
        ("y ~ a + b", "y ~ a", "not nested"),
        ("y ~ a", "y ~ a", "not nested"),
        ("y ~ a", "y ~ b + g", "not nested"),
        ("y ~ a", "y ~ a + b + a:b - 1", "not nested"),
        ("y ~ a", "log(y) ~ a + b", "same rows"),
    ],
)
@given(data=frames())
def test_models_that_are_not_nested_are_refused(smaller, larger, words, data):
    with pytest.raises(DataError, match=words):
        compare(fit(smaller, data), fit(larger, data))


def test_a_cubic_in_timestamps_is_nested_in_a_mean_for_each_time():
    data = {"t": [0, 1, 2, 3, 4] * 2, "y": [3, 1, 4, 1, 5, 9, 2, 6, 5, 3]}
    later = {**data, "t": [1.8e9 + t for t in data["t"]]}
    formulas = "y ~ t + t^2 + t^3", "y ~ C(t)"
    small, large = (compare(*(fit(f, each) for f in formulas), each) for each in (data, later))
    assert large == digits(12, small)


STEPS = {"x": [1, 1, 2, 2, 3, 3], "y": [1, 2, 6, 7, 7, 9]}


def test_given_the_data_a_line_is_nested_in_a_mean_for_each_x():
    # By hand: the line leaves 85/12 and the means leave 3, on 3 degrees of freedom.
    line, means = fit("y ~ x", STEPS), fit("y ~ C(x)", STEPS)
    test = compare(line, means, STEPS)
    assert (test.f_statistic, test.df_extra, test.df_residual) == (digits(14, 49 / 12), 1, 3)
    assert round(test.p_value, 5) == 0.13656
    with pytest.raises(DataError, match="pass the data too"):
        compare(line, means)
    with pytest.raises(DataError, match="not the rows that the model was fitted to"):
        compare(line, means, {**STEPS, "x": [1, 2, 1, 2, 3, 3]})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("smaller", "larger", "as_written"),
    [
        ("y ~ I(a / 3 + b)", "y ~ a + b", "y ~ I(a / 3 + b) + b"),
        ("y ~ g - 1", "y ~ g + a", "y ~ g + a - 1"),
        ("y ~ g", "y ~ a + g - 1", "y ~ g + a"),
    ],
)
@given(data=frames())
def test_how_the_larger_is_written_changes_no_test(smaller, larger, as_written, data):
    models = [fit(formula, data, weights="b") for formula in (smaller, larger, as_written)]
    assert compare(*models[:2], data) == digits(9, compare(models[0], models[2]))


@pytest.mark.parametrize(
    ("smaller", "larger"),
    [("y ~ a", "y ~ b + g"), ("y ~ a", "y ~ a + b + a:b - 1"), ("y ~ t + t^2", "y ~ t + a + b")],
)
@given(data=frames())
def test_the_data_do_not_make_other_models_nested(smaller, larger, data):
    data = {**data, "t": [10**18 + i for i in range(len(data["y"]))]}
    with pytest.raises(DataError, match="not nested"):
        compare(fit(smaller, data), fit(larger, data), data)


# At x = 0, 1 and 2, yes comes 1, 3 and 2 times out of 4.
VOTES = {
    "x": [0] * 4 + [1] * 4 + [2] * 4,
    "z": [3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8],
    "y": [*"ynnn", *"yyny", *"nyyn"],
}


def test_the_likelihood_ratio_is_the_g_test_of_a_table():
    # By hand: G = 2·Σ seen·log(seen / expected), with 2 expected in each cell. On 2 degrees of
    # freedom, the tail of χ² is exp(−χ²/2).
    g = 2 * sum(seen * math.log(seen / 2) for seen in (1, 3, 3, 1, 2, 2))
    flat, line, table = (fit(f"y ~ {terms}", VOTES) for terms in ("1", "x", "C(x)"))
    test = compare(flat, table)
    assert test == digits(12, (g, math.exp(-g / 2), 2))
    assert str(test) == "Chi-squared: 2.09299 on 2 degrees of freedom, p: 0.351"
    parts = compare(flat, line).chi_squared + compare(line, table, VOTES).chi_squared
    assert parts == digits(12, g)


@pytest.mark.parametrize(
    ("larger", "changed", "words"),
    [
        ("y ~ x", {}, "not nested"),
        ("y ~ z + z^2", {}, "not nested"),
        ("y ~ x + z", {"y": [*"nnny", *"yyny", *"nnyn"]}, "same rows"),
        ("y ~ x + z", {"y": [*"ynny", *"ynny", *"nyyn"]}, "not nested"),
        ("y ~ x + z", {name: column[1:] for name, column in VOTES.items()}, "same rows"),
    ],
)
def test_logistic_models_must_be_nested_and_of_the_same_rows(larger, changed, words):
    with pytest.raises(DataError, match=words):
        compare(fit("y ~ x", VOTES), fit(larger, {**VOTES, **changed}))


def test_what_has_no_test_is_refused():
    x, y = [1, 2, 3, 4], [0, 1, 0, 1]
    line, logistic, softmax = (
        normal_equation(x, y),
        logistic_regression(x, y),
        softmax_regression(x, y),
    )
    for pair in (line, logistic), (softmax, softmax), (x, y):
        with pytest.raises(DataError, match="two linear or two logistic models"):
            compare(*pair)
    with pytest.raises(TinyregError, match="keeps no sums"):
        compare(logistic.replace(moments=None), logistic)
    with pytest.raises(DataError, match="if both have formulas"):
        compare(line, normal_equation([[1, 0], [0, 1], [0, 0], [2, 2]], y), {"x": x, "y": y})


def test_models_that_dropped_different_rows_are_refused_though_their_totals_agree():
    data = {"a": [None, 1, 2, 3, 4, 5], "b": [1, None, 2, 3, 4, 5], "y": [2, 2, 1, 5, 3, 9]}
    models = [fit(formula, data, drop_missing=True) for formula in ("y ~ a", "y ~ I(2 * b) + b^2")]
    with pytest.raises(DataError, match="same rows"):
        compare(*models, data)


CUBE = {"a": [0, 0, 1, 1] * 2, "b": [0, 1] * 4, "c": [0] * 4 + [1] * 4}
CUBE["y"] = [1, 3, 4, 6, 5, 7, 6, 9]


@pytest.mark.parametrize("third", [fit("y ~ a + b + c", CUBE), 42, "robust"])
def test_the_third_argument_is_the_data(third):
    smaller, larger = fit("y ~ a", CUBE), fit("y ~ a + b", CUBE)
    with pytest.raises(DataError, match="third argument is the data"):
        compare(smaller, larger, third)
    assert compare(smaller, larger, CUBE) == compare(smaller, larger)


@pytest.mark.parametrize("data", [None, CUBE])
def test_columns_whose_sums_coincide_are_not_nested(data):
    with pytest.raises(DataError, match="not nested"):
        compare(fit("y ~ a", CUBE), fit("y ~ b + c", CUBE), data)


def test_a_product_is_the_same_column_in_either_order_and_the_data_overrule_names():
    expected = compare(fit("y ~ a:b", CUBE), fit("y ~ a:b + c", CUBE))
    assert compare(fit("y ~ a:b", CUBE), fit("y ~ c + b:a", CUBE)) == expected
    renamed = fit("y ~ I(a * b)", CUBE), fit("y ~ a:b + c", CUBE)
    with pytest.raises(DataError, match="pass the data too"):
        compare(*renamed)
    assert compare(*renamed, CUBE) == expected


def test_without_formulas_the_advice_is_to_use_the_same_names():
    larger = normal_equation({"a": CUBE["a"], "c": CUBE["c"]}, CUBE["y"])
    with pytest.raises(DataError, match="the same names"):
        compare(normal_equation({"A": CUBE["a"]}, CUBE["y"]), larger)
    test = compare(normal_equation({"a": CUBE["a"]}, CUBE["y"]), larger)
    assert test.f_statistic == digits(14, 21.125 / (11.625 / 5))  # sums of squares by hand
