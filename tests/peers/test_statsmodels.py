"""The summary agrees with statsmodels, on data sets that statsmodels ships."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

from tinyreg import normal_equation, one_hot

OURS_AND_THEIRS = {
    "standard_errors": "bse",
    "t_values": "tvalues",
    "p_values": "pvalues",
    "r2": "rsquared",
    "adjusted_r2": "rsquared_adj",
    "df_residual": "df_resid",
    "f_statistic": "fvalue",
    "f_p_value": "f_pvalue",
}


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("name", ["stackloss", "longley", "statecrime", "engel", "randhie"])
def test_the_whole_summary_agrees(name, intercept, weighted):
    data = getattr(sm.datasets, name).load_pandas()
    X, y = data.exog, data.endog
    weights = 0.5 + np.arange(len(y)) % 3 if weighted else np.ones(len(y))
    design = sm.add_constant(X) if intercept else X
    # Their method "qr" inverts RᵀR, which leaves only seven digits of the errors for Longley.
    theirs = sm.WLS(y, design, weights).fit(method="pinv")
    model = normal_equation(X, y, intercept=intercept, weights=weights)
    ours = model.summary()

    assert_allclose(list(map(float, model.theta)), theirs.params, rtol=1e-8)
    for our_name, their_name in OURS_AND_THEIRS.items():
        assert_allclose(
            getattr(ours, our_name), getattr(theirs, their_name), rtol=1e-7, atol=1e-300
        )
    assert_allclose(ours.residual_std**2, theirs.scale, rtol=1e-8)
    assert_allclose(ours.confidence_intervals(0.9), theirs.conf_int(0.1), rtol=1e-7)
    new = theirs.get_prediction(design[:15], weights=weights[:15])
    intervals = ours.prediction_intervals(X[:15], weights=weights[:15])
    assert_allclose(intervals, new.conf_int(obs=True), rtol=1e-8)


def test_one_hot_leaves_out_the_level_that_a_formula_does():
    firms = sm.datasets.grunfeld.load_pandas().data
    theirs = sm.OLS.from_formula("invest ~ C(firm) + value", firms).fit()
    ours = normal_equation({**one_hot(firms["firm"]), "value": firms["value"]}, firms["invest"])
    assert_allclose([ours.intercept, *ours.coefficients], theirs.params, rtol=1e-8)
