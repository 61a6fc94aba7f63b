"""The laws of standard errors, p-values and intervals."""

import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import oracle
from tests.strategies import fits, float_rows
from tests.tolerances import digits
from tinyreg import (
    DataError,
    Matrix,
    TinyregError,
    gradient_descent,
    normal_equation,
)
from tinyreg import fit as fit_formula
from tinyreg.stats.tails import f_tail, t_cutoff, t_tail
from tinyreg.testing import nonzero_powers_of_two, planted_lines

plain_fits = fits(float_rows(), ridges=[0])


def summary_of(X, y, **options):
    return normal_equation(X, y, **options).summary()


def leverage(row, X, intercept, weights):
    """xᵀ(XᵀCX)⁻¹x, by the oracle, for a row that includes the intercept's 1."""
    idea, X = oracle.whole_idea, oracle.design(X, intercept)
    CX = [[Fraction(c) * x for x in each] for c, each in zip(weights or [1] * len(X), X)]
    return idea.dot(row, idea.times(idea.inverse(idea.multiply(idea.transpose(X), CX)), row))


@given(plain_fits)
def test_every_statistic_is_its_textbook_formula(fit):
    X, y, options = fit
    intercept, weights = options["intercept"], options["weights"] or [1] * len(y)
    theta, c = oracle.best_theta(X, y, **options), list(map(Fraction, weights))
    level = oracle.whole_idea.dot(c, map(Fraction, y)) / sum(c) if intercept else 0
    missed = sum(c) * oracle.loss(X, y, theta, weights)
    total = sum(c) * oracle.loss(X, y, [level, *[0] * len(X[0])], weights)
    df = len(y) - len(theta)
    variance = missed / df
    units = [[int(i == j) for i in range(len(theta))] for j in range(len(theta))]
    errors = [math.sqrt(variance * leverage(unit, X, intercept, weights)) for unit in units]
    t_values = [value / error for value, error in zip(theta, errors)]
    f = (total - missed) / len(X[0]) / variance

    summary = summary_of(X, y, **options)
    assert summary.df_residual == df
    assert summary.residual_std == digits(14, math.sqrt(variance))
    assert summary.standard_errors == digits(14, errors)
    assert summary.t_values == digits(14, t_values)
    assert summary.p_values == digits(12, [t_tail(t, df) for t in t_values])
    assert summary.r2 == digits(14, float(1 - missed / total))
    assert summary.adjusted_r2 == digits(14, float(1 - variance / total * (len(y) - intercept)))
    assert summary.f_statistic == digits(14, float(f))
    assert summary.f_p_value == digits(12, f_tail(f, len(X[0]), df))


@given(plain_fits, st.sampled_from([0.5, 0.99]))
def test_a_prediction_interval_allows_for_the_noise_and_for_the_line(fit, level):
    X, y, options = fit
    summary, new = summary_of(X, y, **options), [[value / 3 for value in X[0]]]
    (row,) = oracle.design(new, options["intercept"])
    spread = math.sqrt(1 / 4 + leverage(row, X, options["intercept"], options["weights"]))
    margin = t_cutoff(1 - level, summary.df_residual) * summary.residual_std * spread
    (centre,) = oracle.predictions(new, oracle.best_theta(X, y, **options))
    expected = pytest.approx((centre - margin, centre + margin), abs=1e-14 * (abs(centre) + margin))
    assert summary.prediction_intervals(new, level, weights=[4]) == [expected]


def test_intervals_by_hand():
    # The line is 2 + 2x, σ² is 2, and the standard errors are 1 and √½. At x = 1 the leverage is ¼.
    summary, t = summary_of([0, 0, 2, 2], [1, 3, 5, 7]), 0.95 * math.sqrt(2 / (1 - 0.95**2))
    found = [*summary.confidence_intervals(), *summary.prediction_intervals([1])]
    expected = [(2, t), (2, t * math.sqrt(1 / 2)), (4, t * math.sqrt(2 * 5 / 4))]
    assert found == [digits(12, (centre - margin, centre + margin)) for centre, margin in expected]


def test_a_confidence_interval_touches_zero_at_the_level_one_minus_p():
    summary = summary_of([1, 2, 3, 5, 8], [2, 1, 4, 3, 6])
    low, high = summary.confidence_intervals(1 - summary.p_values[1])[1]
    assert abs(low) < 1e-12 * high


@given(float_rows(), nonzero_powers_of_two())
def test_changing_a_features_units_changes_no_p_value(sample, unit):
    X, y = sample
    before, after = summary_of(X, y), summary_of([[*row[:-1], unit * row[-1]] for row in X], y)
    assert (after.p_values, after.r2) == (before.p_values, before.r2)
    assert after.standard_errors[-1] == before.standard_errors[-1] / abs(unit)


@given(float_rows(), nonzero_powers_of_two().map(abs))
def test_only_the_ratios_of_the_weights_matter_and_a_weight_of_zero_is_no_row(sample, weight):
    X, y = sample
    before, after = summary_of(X[1:], y[1:]), summary_of(X, y, weights=[0] + [weight] * len(y[1:]))
    assert after.df_residual == before.df_residual
    assert after.standard_errors == digits(15, before.standard_errors)


@given(planted_lines())
def test_a_perfect_fit_has_errors_of_exactly_zero(planted):
    summary = summary_of(planted.X, planted.y)
    assert {summary.residual_std, *summary.standard_errors} == {0}
    signs = [value * math.inf for value in (planted.intercept, *planted.coefficients)]
    assert summary.t_values == digits(15, signs)


def test_a_fit_is_perfect_even_if_its_coefficients_never_end():
    x = [3**40 * k for k in (1, 2, 4)]
    assert summary_of(x, [1, 2, 4]).standard_errors == (0, 0)


@pytest.mark.parametrize("size", [10**20, 10**60, 10**200])
def test_a_residual_of_one_is_measured_beside_values_of_any_size(size):
    # By hand: the residuals of y = (0, 1, 0) about its mean have a sum of squares of ⅔.
    summary = summary_of([-(3**40), 0, 3**40], [-size, 1, size])
    assert summary.residual_std == digits(15, math.sqrt(2 / 3))
    assert summary.t_values[1] == digits(15, size * math.sqrt(3))


# Each has its R², then its standard errors, then its p-values, as exact arithmetic gives them.
HARD = {
    "through the origin, R² is uncentred": (
        {"X": [1, 2, 4, 5, 7], "y": [20.5, 21.9, 22.4, 24.1, 25.3], "intercept": False},
        [0.8182256600120255, 1.1200409321764506, 0.013228991044482243],
    ),
    "rows of weight zero": (
        {
            "X": [1, 2, 3, 5, 6, 8, 9],
            "y": [2.9, 5.4, 60, 10.6, 13.5, -40, 18.7],
            "weights": [1, 2, 0, 1, 3, 0, 1],
        },
        [0.9949813063613593, 0.42822976609389235, 0.08110906847582651]
        + [0.057217674892945984, 0.00015112281637336703],
    ),
    "p far below 1e-16": (
        {
            "X": range(1, 17),
            "y": [7.0, 10.06, 12.97, 16.03, 18.94, 22.0, 25.06, 27.97]
            + [31.03, 33.94, 37.0, 40.06, 42.97, 46.03, 48.94, 52.0],
        },
        [0.9999913635630848, 0.022774066133110928, 0.0023552378497128258]
        + [7.961402042528952e-25, 7.507082978858415e-37],
    ),
    "tiny units": (
        {
            "X": [1.2e-10, 3.5e-10, 4.1e-10, 6.8e-10, 7.7e-10, 9.3e-10],
            "y": [5.2, 3.9, 6.1, 4.4, 5.8, 5.0],
        },
        [0.004175227818121933, 0.8356651961470885, 1372218956.442763]
        + [0.004009558251654445, 0.9032108890630367],
    ),
    "no degrees of freedom": ({"X": [1.3, 4.7], "y": [2.9, 10.1]}, [1.0, *[math.nan] * 4]),
    "a constant y": (
        {"X": [1, 4, 6], "y": [0.7, 0.7, 0.7]},
        [math.nan, 0.0, 0.0, 0.0, math.nan],
    ),
}


@pytest.mark.parametrize("name", HARD)
def test_hard_data_gets_its_r_squared_standard_errors_and_p_values(name):
    given, expected = HARD[name]
    summary = summary_of(**given)
    assert [summary.r2, *summary.standard_errors, *summary.p_values] == digits(9, expected)


def test_with_no_degrees_of_freedom_every_interval_and_test_is_undefined():
    summary = summary_of([1.3, 4.7], [2.9, 10.1])
    values = [summary.residual_std, summary.adjusted_r2, summary.f_statistic, summary.f_p_value]
    values += [*summary.confidence_intervals()[0], *summary.prediction_intervals([2])[0]]
    assert all(map(math.isnan, [*values, *summary.t_values, summary.covariance[0, 1]]))


def test_a_ridge_fit_and_a_descent_say_why_they_have_no_summary():
    with pytest.raises(TinyregError, match="ridge fit has no summary: the penalty biases"):
        summary_of([1, 2, 4], [1, 3, 4], ridge=1)
    with pytest.raises(TinyregError, match="Use normal_equation"):
        gradient_descent([1, 2, 4], [1, 3, 4]).summary()


@pytest.mark.parametrize("level", [0, 1, 95, -0.5, math.nan, "high"])
def test_a_level_must_lie_between_zero_and_one(level):
    with pytest.raises(DataError, match="level="):
        summary_of([1, 2, 4], [1, 3, 4]).confidence_intervals(level)


def test_a_standard_error_beyond_the_range_of_floats_is_an_error():
    with pytest.raises(DataError, match="a standard error is beyond the range"):
        summary_of([-1e-200, 0, 1e-200], [0, 1e200, 0])


def test_the_interval_for_the_mean_and_the_aic_by_hand():
    # At the centre the mean's error is σ/√n = √½. The likelihood is (2π·1)^(−4/2)·exp(−4/2).
    summary, t = summary_of([0, 0, 2, 2], [1, 3, 5, 7]), 0.95 * math.sqrt(2 / (1 - 0.95**2))
    assert summary.mean_intervals([1]) == [digits(12, (4 - t / 2**0.5, 4 + t / 2**0.5))]
    assert summary.aic == digits(14, 4 * math.log(2 * math.pi) + 4 + 2 * 3)


@given(float_rows(), st.sampled_from([0.1, 7]))
def test_only_the_ratios_of_the_weights_matter_to_the_aic(sample, weight):
    weighted = summary_of(*sample, weights=[weight] * len(sample.y))
    assert weighted.aic == pytest.approx(summary_of(*sample).aic, abs=1e-11)


@given(float_rows(), st.sampled_from([1, 0.1, -3e9]))
def test_a_constant_column_in_place_of_the_intercept_gives_the_same_r_squared_and_f(sample, value):
    X, y = sample
    usual, other = summary_of(X, y), summary_of([[*row, value] for row in X], y, intercept=False)
    for name in ("r2", "adjusted_r2", "f_statistic", "f_p_value"):
        assert getattr(other, name) == pytest.approx(getattr(usual, name), rel=1e-14, abs=1e-18)
    assert "uncentred" not in str(other)


def test_so_does_a_full_set_of_dummies():
    dummies, y = [[1, 0], [1, 0], [0, 1], [0, 1]], [1, 3, 5, 7]
    summary = summary_of(dummies, y, intercept=False)
    assert (summary.r2, summary.f_statistic) == (0.8, 8)


def test_a_constant_column_alone_explains_nothing():
    summary = summary_of([2, 2, 2], [1, 2, 6], intercept=False)
    assert summary.r2 == 0 and math.isnan(summary.f_statistic)


@given(plain_fits)
def test_the_covariance_is_sigma_squared_times_the_inverse_of_the_products(fit):
    X, y, options = fit
    idea, rows = oracle.whole_idea, oracle.design(X, options["intercept"])
    CX = [
        [Fraction(c) * x for x in row] for c, row in zip(options["weights"] or [1] * len(y), rows)
    ]
    summary = summary_of(X, y, **options)
    exact = summary.residual_std**2 * Matrix(idea.inverse(idea.multiply(idea.transpose(rows), CX)))
    assert summary.covariance.is_close(exact, 1e-14)
    assert summary.covariance == summary.covariance.T


@given(float_rows())
def test_a_vif_comes_from_the_r_squared_of_one_feature_on_the_others(sample):
    X, y = sample
    last, others = [row[-1] for row in X], [row[:-1] for row in X]
    r2 = summary_of(others, last).r2 if others[0] else 0
    model = normal_equation(X, y)
    assert model.summary().vif[model.names[-1]] == digits(9, 1 / (1 - r2))
    assert model.robust_summary(X, y).vif == model.summary().vif


def test_features_that_make_a_constant_have_no_vif():
    with pytest.raises(DataError, match="fit with an intercept"):
        _ = summary_of([[1, 0], [1, 0], [0, 1]], [1, 3, 5], intercept=False).vif


def test_after_a_weighted_fit_an_interval_needs_the_new_rows_weight():
    w, y = [100, 100, 400, 400, 100, 100], [2.1, 3.9, 6.2, 7.8, 10.3, 11.7]
    summary = fit_formula("y ~ x", {"x": range(1, 7), "w": w, "y": y}, weights="w").summary()
    expected = [digits(5, (6.46581, 7.53419))]  # from statsmodels
    assert summary.prediction_intervals({"x": [3.5], "w": [400]}) == expected
    assert summary.prediction_intervals({"x": [3.5], "n": [400]}, weights="n") == expected
    assert summary.prediction_intervals({"x": [3.5], "w": [1]}, weights=[400]) == expected
    with pytest.raises(DataError, match="weights=") as refusal:
        summary.prediction_intervals({"x": [3.5]})
    assert "--weights" in refusal.value.in_flags()


def test_weights_that_average_one_are_still_weights():
    summary = summary_of([1, 2, 4], [1, 3, 4], weights=[0.5, 1, 1.5])
    with pytest.raises(DataError, match="the fit had weights"):
        summary.prediction_intervals([3])
