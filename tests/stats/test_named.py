"""Results are plain tuples and lists, whose values are also found by name."""

import copy
import json
import pickle

import pytest

from tinyreg import DataError, logistic_regression, normal_equation

X, y = {"a": [0, 0, 0, 1, 1, 1, 2], "b": [1, 5, 2, 2, 4, 3, 3]}, [0, 0, 1, 0, 1, 1, 0]
LINE, LOGISTIC = normal_equation(X, y), logistic_regression(X, y)
RESULTS = [
    *(model.coefficients for model in (LINE, LOGISTIC)),
    *(getattr(LINE.summary(), name) for name in ("standard_errors", "t_values", "p_values")),
    *(getattr(LOGISTIC.summary(), name) for name in ("standard_errors", "z_values", "p_values")),
    LOGISTIC.summary().odds_ratios,
    *(model.summary().confidence_intervals() for model in (LINE, LOGISTIC)),
]


@pytest.mark.parametrize("values", RESULTS)
def test_a_value_is_found_by_its_name_even_in_a_copy(values):
    for each in values, pickle.loads(pickle.dumps(values)), copy.deepcopy(values):
        assert [each["a"], each["b"]] == list(values[-2:])
    with pytest.raises(DataError, match="no value is named 'c'.*'a' and 'b'"):
        values["c"]


@pytest.mark.parametrize("values", RESULTS)
def test_the_values_are_still_a_tuple_or_a_list(values):
    plain = list(values) if isinstance(values[0], tuple) else tuple(values)
    assert (values, repr(values), json.dumps(values)) == (plain, repr(plain), json.dumps(plain))


@pytest.mark.parametrize("summary", [LINE.summary(), LOGISTIC.summary()])
def test_a_summarys_names_start_with_the_intercept(summary):
    assert summary.names == ("(intercept)", "a", "b")
    assert summary.p_values["(intercept)"] == summary.p_values[0]


@pytest.mark.parametrize("intercept", [True, False])
def test_a_summarys_estimates_are_in_step_with_its_names(intercept):
    summary = normal_equation({"dose": [0, 1, 2]}, [1, 3, 5], intercept=intercept).summary()
    expected = {"(intercept)": 1, "dose": 2} if intercept else {"dose": 2.6}
    assert dict(zip(summary.names, summary.estimates)) == expected
    assert summary.estimates["dose"] == expected["dose"]
