"""The laws of logistic regression."""

import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import oracle
from tests.tables import noise
from tests.tolerances import digits, near
from tinyreg import (
    DataError,
    SeparationError,
    SingularMatrixError,
    TinyregError,
    logistic_regression,
    polynomial_features,
    textbook,
)
from tinyreg.testing import independent_rows, nonzero_powers_of_two, vectors


@st.composite
def overlapping(draw):
    """Each row is in both classes, and some in one of them again, so nothing separates them."""
    X, _ = draw(independent_rows())
    more = draw(vectors(len(X), st.integers(0, 1)))
    return 3 * X, [0] * len(X) + [1] * len(X) + more


def errors_of(model, X, y):
    return [label - p for label, (_, p) in zip(y, model.probabilities(X))]


@given(vectors(4, st.integers(1, 30)))
def test_two_by_two_counts_give_the_cross_ratio_and_woolfs_standard_error(counts):
    a, b, c, d = counts
    model = logistic_regression(
        [0] * (a + b) + [1] * (c + d), [0] * a + [1] * b + [0] * c + [1] * d
    )
    summary = model.summary()
    assert summary.odds_ratios == digits(13, (b / a, a * d / (b * c)))
    errors = math.sqrt(1 / a + 1 / b), math.sqrt(1 / a + 1 / b + 1 / c + 1 / d)
    assert summary.standard_errors == digits(9, errors)
    likelihood = sum(n * math.log(n / total) for n, total in zip(counts, [a + b] * 2 + [c + d] * 2))
    assert (summary.log_likelihood, summary.aic) == digits(13, (likelihood, 4 - 2 * likelihood))


@given(overlapping())
def test_at_the_fit_the_errors_are_orthogonal_to_every_column(sample):
    X, y = sample
    r = errors_of(logistic_regression(X, y), X, y)
    slopes = [oracle.whole_idea.dot(column, r) for column in zip(*oracle.design(X))]
    assert slopes == near([0] * len(slopes), 1e-12)


@given(independent_rows(1), st.sampled_from([0.01, 1, 50]))
def test_a_ridge_pulls_on_the_standardised_coefficient_and_not_on_the_intercept(sample, ridge):
    x = [row[0] for row in sample.X]
    y = [int(value > min(x)) for value in x]  # separable, which a ridge does not mind
    model = logistic_regression(x, y, ridge=ridge)
    r, variance = errors_of(model, x, y), sum((v - sum(x) / len(x)) ** 2 for v in x) / len(x)
    pull = ridge * variance * model.coefficients[0]
    assert [sum(r), oracle.whole_idea.dot(x, r)] == near([0, pull], 1e-11)


def test_it_is_where_the_textbooks_softmax_of_two_classes_ends():
    x, y = [-2, -1, 0, 1, 2, 1], [0, 1, 0, 1, 1, 0]
    first, second = textbook.softmax_regression(textbook.Matrix([1, v] for v in x), y, 0.5, 400)
    model = logistic_regression(x, y)
    assert [model.intercept, *model.coefficients] == near(
        [b - a for a, b in zip(first, second)], 1e-12
    )


@given(overlapping(), nonzero_powers_of_two(), st.sampled_from([0, 10**18]))
def test_a_features_units_change_no_p_value_but_the_intercepts(sample, unit, offset):
    X, y = sample
    moved = [[Fraction(unit) * (first + offset), *rest] for first, *rest in X]
    before, after = (logistic_regression(rows, y).summary() for rows in (X, moved))
    assert after.p_values[1:] == near(before.p_values[1:], 1e-9)


def test_a_cubic_in_timestamps_gives_the_probabilities_of_one_in_small_numbers():
    y = [int(value > 0) for value in noise(40, 1)[1]]
    small, large = (polynomial_features([first + i for i in range(40)], 3) for first in (0, 1.8e9))
    assert errors_of(logistic_regression(large, y), large, y) == near(
        errors_of(logistic_regression(small, y), small, y), 1e-12
    )


def test_the_table_by_hand():
    # The odds are 1/2 and 2, so θ = (−log 2, log 4), with the errors √1.5 and √3.
    model = logistic_regression([0, 0, 0, 1, 1, 1], [*"nnynyy"])
    assert str(model) == "log-odds(y = y) = -0.693147 + 1.38629*x"
    row = " ".join(str(model.summary()).splitlines()[2].split())
    assert row == "x 1.38629 1.73205 0.8004 0.423 -2.00846 4.78105 4"
    assert model.predict([0, 1]) == ["n", "y"] and model.score([0, 1, 1], [*"nyn"]) == 2 / 3


@pytest.mark.parametrize(
    ("X", "y", "named"),
    [
        ({"x": [1, 2, 8, 9]}, [0, 0, 1, 1], "'x'"),
        ({"noise": [3, 1, 4, 1, 5, 9], "x": [1, 2, 3, 4, 5, 6]}, [0, 0, 0, 1, 1, 1], "'x'"),
        ({"x": [1, 2, 2, 3]}, [0, 0, 1, 1], "'x'"),
        ({"x": [1, 2, 3, 4, 2, 3], "d": [0, 0, 0, 0, 1, 1]}, [0, 1, 0, 1, 1, 1], "'d'"),
        ({"a": [0, 2, 1, 3], "b": [2, 0, 3, 1]}, [0, 0, 1, 1], "'a' and 'b'"),
    ],
    ids=["wholly", "beside noise", "but for a tie", "in one group", "by a slanting line"],
)
def test_separable_classes_are_refused_with_the_columns_that_separate_them(X, y, named):
    with pytest.raises(SeparationError, match=f"separable by {named}, so .* pass ridge="):
        logistic_regression(X, y)


@pytest.mark.parametrize("far", [1e3, 1e15, 1e100])
def test_a_far_row_on_the_right_side_is_no_separation_and_changes_nothing(far):
    x, y = [1, 2, 3, 4, 5, 6], [0, 0, 1, 0, 1, 1]
    found = logistic_regression([*x, far], [*y, 1]).coefficients
    assert found == digits(12, logistic_regression(x, y).coefficients)


def test_what_cannot_be_fitted_is_refused():
    with pytest.raises(SingularMatrixError, match="'b' is a combination of 'a'"):
        logistic_regression({"a": [1, 2, 3, 4], "b": [0.1, 0.2, 0.3, 0.4]}, [0, 1, 0, 1])
    with pytest.raises(DataError, match="hold 3. Use softmax_regression"):
        logistic_regression([1, 2, 3], [0, 1, 2])
    with pytest.raises(TinyregError, match="ridge fit has no summary"):
        logistic_regression([1, 2], [0, 1], ridge=1).summary()


def test_starting_from_a_sample_of_the_rows_changes_no_answer(monkeypatch):
    X, chance = noise(300, 2)
    y = [int(a + b > 2 * c) for (a, b), c in zip(X, chance)]
    rare = [[*row, int(i in (1, 2, 3, 4))] for i, row in enumerate(X)]  # all zeros in the sample
    y[1:5] = [0, 1, 0, 1]
    from_zeros = [logistic_regression(rows, y) for rows in (X, rare)]
    monkeypatch.setattr("tinyreg.models.newton.MANY_ROWS", 100)
    from_sample = [logistic_regression(rows, y) for rows in (X, rare)]
    assert from_sample[0].losses[0] != from_zeros[0].losses[0]
    for a, b in zip(from_sample, from_zeros):
        assert a.coefficients == digits(12, b.coefficients)


@given(overlapping(), st.sampled_from([0, 1]), st.data())
def test_a_count_is_its_row_written_out_so_many_times(sample, ridge, data):
    X, y = sample
    counts = data.draw(vectors(len(y), st.integers(1, 4)))
    places = [i for i, count in enumerate(counts) for _ in range(count)]
    long = logistic_regression([X[i] for i in places], [y[i] for i in places], ridge=ridge)
    short = logistic_regression([*X, X[0]], [*y, "unused"], weights=[*counts, 0], ridge=ridge)
    assert list(short.theta[1]) == near(long.theta[1], 1e-9)
    if not ridge:
        a, b = short.summary(), long.summary()
        assert (a.rows, a.vif) == (b.rows, b.vif)
        assert [a.bic, *a.standard_errors] == digits(8, [b.bic, *b.standard_errors])


def test_the_covariance_and_the_bic_of_a_table_of_counts_by_hand():
    summary = logistic_regression([0, 0, 1, 1], [*"nyny"], weights=[30, 10, 15, 25]).summary()
    first, second = 1 / 30 + 1 / 10, 1 / 15 + 1 / 25  # the variance of each x's log-odds
    assert summary.covariance.is_close([[first, -first], [-first, first + second]])
    assert summary.bic == digits(14, summary.aic - 4 + 2 * math.log(80))
    assert "Rows: 4, cases: 80\n" in str(summary)


@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_a_covariance_beyond_the_range_of_floats_is_an_error_but_the_fit_is_not(unit):
    summary = logistic_regression([0, 0, 0, unit, unit, unit], [*"nnynyy"]).summary()
    assert summary.standard_errors["x"] == digits(9, math.sqrt(3) / unit)
    with pytest.raises(DataError, match="a covariance is beyond the range"):
        _ = summary.covariance
