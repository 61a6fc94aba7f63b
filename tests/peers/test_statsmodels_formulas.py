"""Formulas, logistic regression and diagnostics agree with statsmodels, on data that it ships."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from statsmodels.stats.outliers_influence import OLSInfluence

from tinyreg import compare, cross_validate, fit


def data_of(name):
    return getattr(sm.datasets, name).load_pandas().data


def agree(ours, theirs):
    assert_allclose(
        np.array(ours, dtype=float), np.array(theirs, dtype=float), rtol=1e-8, atol=1e-11
    )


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
    agree(summary.aic, result.aic + 2)
    predicted = result.get_prediction(data)
    agree(summary.mean_intervals(data, 0.9), predicted.conf_int(alpha=0.1))
    agree(summary.prediction_intervals(data), predicted.conf_int(obs=True))


def test_robust_errors(line):
    data, ours, theirs = line
    summary, result = ours.robust_summary(data), theirs.fit(cov_type="HC1", use_t=True)
    agree(summary.standard_errors, result.bse)
    agree(summary.p_values, result.pvalues)
    agree([summary.f_statistic, summary.f_p_value], [result.fvalue, result.f_pvalue])
    agree(summary.mean_intervals(data), result.get_prediction(data).conf_int())


def test_influence_and_leaving_one_out(line):
    data, ours, theirs = line
    rows, result = ours.influence(data), OLSInfluence(theirs.fit())
    agree(rows["residual"], result.resid)
    agree(rows["leverage"], result.hat_matrix_diag)
    agree(rows["cooks_distance"], result.cooks_distance[0])
    agree(cross_validate(ours.formula, data, folds=len(data)), result.ess_press / len(data))


def test_weights():
    data, formula = data_of("ccard"), "AVGEXP ~ INCOME + OWNRENT"
    ours, theirs = fit(formula, data, weights="AGE"), smf.wls(formula, data, weights=data["AGE"])
    agree(ours.summary().aic, theirs.fit().aic + 2)
    agree(ours.robust_summary(data).standard_errors, theirs.fit().HC1_se)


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
    agree([summary.log_likelihood, summary.aic], [theirs.llf, theirs.aic])
    agree(np.array(ours.probabilities(data))[:, 1], theirs.predict(data))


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
@given(st.lists(terms, min_size=1, max_size=3), st.sampled_from(["", " - 1", " + 0", " + a - a:g"]))
def test_any_formula_gives_their_fitted_values_with_as_many_columns(chosen, ending):
    formula = "y ~ " + " + ".join(chosen) + ending
    ours, theirs = fit(formula, FRAME), smf.ols(formula.replace("log", "np.log"), FRAME).fit()
    agree(ours.predict(FRAME), theirs.fittedvalues)
    assert len(ours.theta) == len(theirs.params)
    agree(ours.summary().r2, theirs.rsquared)
