"""Formulas, logistic regression and diagnostics agree with statsmodels, on data that it ships."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.stats import chi2
from statsmodels.stats.outliers_influence import OLSInfluence, variance_inflation_factor

from tinyreg import compare, cross_validate, fit, logistic_regression


def data_of(name):
    return getattr(sm.datasets, name).load_pandas().data


def agree(ours, theirs):
    assert_allclose(
        np.array(ours, dtype=float), np.array(theirs, dtype=float), rtol=1e-8, atol=1e-11
    )


def closely(ours, theirs):
    """Covariances, each to 1e-8 of the product of its two standard errors."""
    errors = np.sqrt(np.diag(theirs))
    scales = np.outer(errors, errors)
    assert_allclose(np.array(ours) / scales, np.array(theirs) / scales, rtol=0, atol=1e-8)


def their_vif(theirs):
    X = sm.add_constant(theirs.exog)
    return [variance_inflation_factor(X, j) for j in range(1, X.shape[1])]


# Our formula, theirs with its terms in our order, and the data.
LINES = {
    "stackloss": ("STACKLOSS ~ .", "STACKLOSS ~ AIRFLOW + WATERTEMP + ACIDCONC"),
    "engel": ("log(foodexp) ~ log(income)", "np.log(foodexp) ~ np.log(income)"),
    "grunfeld": (
        "invest ~ firm + value + sqrt(capital)",
        "invest ~ firm + value + np.sqrt(capital)",
    ),
    "ccard": (
        "AVGEXP ~ C(OWNRENT) + INCOME + INCOME^2",
        "AVGEXP ~ C(OWNRENT) + INCOME + I(INCOME**2)",
    ),
    "statecrime": ("murder ~ poverty * urban - 1", "murder ~ poverty * urban - 1"),
}


@pytest.fixture(params=LINES)
def line(request):
    data, (ours, theirs) = data_of(request.param), LINES[request.param]
    return data, fit(ours, data), smf.ols(theirs, data)


def test_coefficients_aic_and_intervals(line):
    data, ours, theirs = line
    summary, result = ours.summary(), theirs.fit()
    agree(ours.theta, result.params)
    agree([summary.log_likelihood, summary.aic], [result.llf, result.aic + 2])
    agree(summary.bic, result.bic + np.log(len(data)))
    closely(summary.covariance.rows, result.cov_params())
    predicted = result.get_prediction(data)
    agree(summary.mean_intervals(data, 0.9), predicted.conf_int(alpha=0.1))
    agree(summary.prediction_intervals(data), predicted.conf_int(obs=True))


def test_robust_errors(line):
    data, ours, theirs = line
    summary, result = ours.robust_summary(data), theirs.fit(cov_type="HC1", use_t=True)
    agree(summary.standard_errors, result.bse)
    agree(summary.p_values, result.pvalues)
    closely(summary.covariance.rows, result.cov_params())
    agree([summary.f_statistic, summary.f_p_value], [result.fvalue, result.f_pvalue])
    agree(summary.mean_intervals(data), result.get_prediction(data).conf_int())


def test_influence_and_leaving_one_out(line):
    data, ours, theirs = line
    rows, result = ours.influence(data), OLSInfluence(theirs.fit())
    agree(rows["residual"], result.resid)
    agree(rows["leverage"], result.hat_matrix_diag)
    agree(rows["studentised"], result.resid_studentized_external)
    agree(rows["cooks_distance"], result.cooks_distance[0])
    agree(cross_validate(ours.formula, data, folds=len(data)), result.ess_press / len(data))


def test_variance_inflation(line):
    _, ours, theirs = line
    agree(list(ours.summary().vif.values()), their_vif(theirs))


def test_a_robust_f_with_a_level_of_one_row():
    data = data_of("grunfeld").iloc[:201]
    ours = fit("invest ~ firm + value", data).robust_summary(data)
    theirs = smf.ols("invest ~ firm + value", data).fit(cov_type="HC1", use_t=True)
    agree(ours.f_statistic, theirs.fvalue)


def test_weights():
    data, formula = data_of("ccard"), "AVGEXP ~ INCOME + OWNRENT"
    ours, theirs = fit(formula, data, weights="AGE"), smf.wls(formula, data, weights=data["AGE"])
    agree(ours.summary().aic, theirs.fit().aic + 2)
    agree(ours.robust_summary(data).standard_errors, theirs.fit().HC1_se)
    agree(ours.summary().bic, theirs.fit().bic + np.log(len(data)))
    closely(ours.summary().covariance.rows, theirs.fit().cov_params())
    whitened = OLSInfluence(sm.OLS(theirs.wendog, theirs.wexog).fit())
    agree(ours.influence(data)["studentised"], whitened.resid_studentized_external)


def test_the_nested_f_test():
    data, formulas = data_of("grunfeld"), ["invest ~ value", "invest ~ value * firm"]
    smaller, larger = (smf.ols(formula, data).fit() for formula in formulas)
    f, p, _ = larger.compare_f_test(smaller)
    assert_allclose(compare(*(fit(formula, data) for formula in formulas))[:2], [f, p], rtol=1e-8)


@pytest.mark.parametrize(
    ("name", "formula"),
    [("spector", "GRADE ~ GPA + TUCE + PSI"), ("anes96", "vote ~ C(educ) + age + selfLR * income")],
)
def test_logistic_regression(name, formula):
    data = data_of(name)
    ours, theirs = (
        fit(formula, data, method="logistic"),
        smf.logit(formula, data).fit(disp=0, tol=1e-13),
    )
    summary = ours.summary()
    agree([ours.intercept, *ours.coefficients], theirs.params)
    agree(summary.odds_ratios, np.exp(theirs.params))
    agree(summary.standard_errors, theirs.bse)
    agree([summary.z_values, summary.p_values], [theirs.tvalues, theirs.pvalues])
    agree(summary.confidence_intervals(0.9), theirs.conf_int(0.1))
    agree([summary.log_likelihood, summary.aic, summary.bic], [theirs.llf, theirs.aic, theirs.bic])
    closely(summary.covariance.rows, theirs.cov_params())
    agree(list(summary.vif.values()), their_vif(theirs.model))
    agree(np.array(ours.probabilities(data))[:, 1], theirs.predict(data))


def test_the_f_test_of_columns_that_span_others():
    data, formulas = data_of("grunfeld"), ["invest ~ value + year", "invest ~ value + C(year)"]
    smaller, larger = (smf.ols(formula, data).fit() for formula in formulas)
    ours = compare(*(fit(formula, data) for formula in formulas), data)
    agree(ours[:3], larger.compare_f_test(smaller))


@pytest.mark.parametrize("terms", ["educ + age + selfLR", "C(educ) + age"])
def test_the_likelihood_ratio(terms):
    data, formulas = data_of("anes96"), ["vote ~ educ + age", f"vote ~ {terms}"]
    smaller, larger = (smf.logit(formula, data).fit(disp=0, tol=1e-13) for formula in formulas)
    chi_squared, df = 2 * (larger.llf - smaller.llf), larger.df_model - smaller.df_model
    ours = compare(*(fit(formula, data, method="logistic") for formula in formulas), data)
    assert_allclose(ours, [chi_squared, chi2.sf(chi_squared, df), df], rtol=1e-8)


def test_counts_in_logistic_regression():
    data = data_of("anes96").groupby(["educ", "selfLR", "vote"]).size().reset_index(name="n")
    X, y, counts = data[["educ", "selfLR"]], data["vote"], data["n"]
    family = sm.families.Binomial()
    theirs = sm.GLM(y, sm.add_constant(X), family, freq_weights=counts).fit(tol=1e-14)
    model = logistic_regression(X, y, weights=counts)
    ours = model.summary()
    agree([model.intercept, *model.coefficients], theirs.params)
    closely(ours.covariance.rows, theirs.cov_params())
    agree([ours.log_likelihood, ours.aic, ours.bic], [theirs.llf, theirs.aic, theirs.bic_llf])


draw = np.random.default_rng(0)
FRAME = pd.DataFrame(
    {
        **{name: draw.uniform(1, 3, 400) for name in "aby"},
        **{"g": draw.choice([*"uvw"], 400), "h": draw.choice([*"pq"], 400)},
        "k": draw.integers(1, 4, 400),
    }
)
factors = st.sampled_from(["a", "log(b)", "I(a / b)", "g", "h", "C(k)"])
terms = st.builds(
    str.join, st.sampled_from(":*"), st.lists(factors, min_size=1, max_size=3, unique=True)
)


@settings(max_examples=150)
@given(
    st.lists(terms, min_size=1, max_size=3), st.sampled_from(["", " - 1", " + 0", " + a * g - a:g"])
)
def test_any_formula_gives_their_fitted_values_with_as_many_columns(chosen, ending):
    formula = "y ~ " + " + ".join(chosen) + ending
    ours, theirs = fit(formula, FRAME), smf.ols(formula.replace("log", "np.log"), FRAME).fit()
    agree(ours.predict(FRAME), theirs.fittedvalues)
    assert len(ours.theta) == len(theirs.params)
    agree(ours.summary().r2, theirs.rsquared)


def test_an_intercept_alone():
    data = data_of("spector")
    line, result = fit("GPA ~ 1", data), smf.ols("GPA ~ 1", data).fit()
    agree([line.intercept, *line.summary().standard_errors], [*result.params, *result.bse])
    agree(line.summary().prediction_intervals(data), result.get_prediction().conf_int(obs=True))
    agree(line.influence(data)["studentised"], OLSInfluence(result).resid_studentized_external)
    flat, larger = (fit(f"C(GRADE) ~ {terms}", data) for terms in ("1", "GPA + PSI"))
    result = smf.logit("GRADE ~ 1", data).fit(disp=0, tol=1e-13)
    agree([flat.intercept, *flat.summary().standard_errors], [*result.params, *result.bse])
    whole = smf.logit("GRADE ~ GPA + PSI", data).fit(disp=0, tol=1e-13)
    agree(compare(flat, larger).chi_squared, 2 * (whole.llf - result.llf))
