"""The code of docs/recipes.md, run as it is written, gives what statsmodels gives."""

import doctest

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from statsmodels.stats.diagnostic import het_breuschpagan

from tests.tables import ROOT

OPENING, *SECTIONS = (ROOT / "docs" / "recipes.md").read_text(encoding="utf-8").split("\n## ")
RECIPES = dict(section.split("\n", 1) for section in SECTIONS)
PENGUINS = pd.read_csv(ROOT / "data" / "penguins.csv")
TREES = pd.read_csv(ROOT / "data" / "trees.csv")
VOLUME = "volume ~ diameter + height"


@pytest.fixture(autouse=True)
def at_the_top_of_the_checkout(monkeypatch):
    monkeypatch.chdir(ROOT)


def follow(heading):
    """The variables that a recipe leaves, when it runs after the page's opening alone."""
    names = {}
    for example in doctest.DocTestParser().get_examples(OPENING + RECIPES[heading]):
        exec(example.source, names)
    return names


def test_residuals_are_beside_their_rows():
    fitted = follow("Residuals beside their rows")["fitted"]
    theirs = smf.ols("body_mass_g ~ flipper_length_mm + sex", PENGUINS).fit().resid
    assert len(theirs) < len(PENGUINS)
    assert_allclose(fitted["residual"], theirs, rtol=1e-8)
    assert fitted["bill_length_mm"] == list(PENGUINS["bill_length_mm"][theirs.index])


def test_a_random_split_parts_the_rows_and_scores_the_held_out_ones():
    ours = follow("Split a Table at random")
    train, test = (pd.DataFrame(dict(ours[part])) for part in ("train", "test"))
    assert sorted(pd.concat([train, test]).values.tolist()) == sorted(TREES.values.tolist())
    errors = test["volume"] - smf.ols(VOLUME, train).fit().predict(test)
    r2 = 1 - np.mean(errors**2) / np.var(test["volume"])
    assert_allclose(ours["model"].score(ours["test"]), r2, rtol=1e-10)


def test_a_split_by_date_forecasts_the_later_rows():
    ours = follow("Split a Table by date")
    sales = pd.DataFrame({"day": [0, 31, 60, 91, 121, 152], "sold": ours["sales"]["sold"]})
    theirs = smf.ols("sold ~ day", sales[:4]).fit().predict(sales[4:])
    assert_allclose(ours["forecast"], theirs, rtol=1e-10)


def test_a_column_from_a_condition_keeps_its_gaps():
    ours = follow("A column from a condition")
    weighed = PENGUINS.dropna(subset="body_mass_g")
    theirs = smf.logit("I(1 * (body_mass_g > 4500)) ~ flipper_length_mm", weighed).fit(disp=False)
    assert ours["marked"]["heavy"].count(None) == len(PENGUINS) - len(weighed) > 0
    model = ours["model"]
    assert_allclose([model.intercept, *model.coefficients], theirs.params, rtol=1e-8)


def test_a_threshold_gives_their_table_of_predictions():
    counts = follow("A threshold for probabilities")["counts"]
    known = PENGUINS.dropna(subset="sex")
    theirs = smf.logit("I(1 * (sex == 'male')) ~ body_mass_g + bill_depth_mm", known)
    table = theirs.fit(disp=False).pred_table(threshold=0.9)
    sexes = ["female", "male"]
    assert [[counts[sex][guess] for guess in sexes] for sex in sexes] == table.tolist()


def test_a_written_table_is_the_same_data_to_them(tmp_path):
    ours = follow("Write a Table")
    ours["write_csv"](ours["penguins"], tmp_path / "copy.csv")
    copy = pd.read_csv(tmp_path / "copy.csv")
    pd.testing.assert_frame_equal(copy, PENGUINS)
    assert smf.ols("body_mass_g ~ sex", copy).fit().nobs == 333


def test_the_plots_have_their_points():
    ours = follow("Q-Q and leverage plots")
    influence = smf.ols(VOLUME, TREES).fit().get_influence()
    studentised = influence.resid_studentized_external
    theirs = sm.ProbPlot(studentised, a=0.5)
    assert_allclose(ours["expected"], theirs.theoretical_quantiles, atol=1e-12)
    assert_allclose(ours["found"], theirs.sample_quantiles, rtol=1e-8)
    assert_allclose(ours["h"], influence.hat_matrix_diag, rtol=1e-8)
    assert_allclose(ours["residuals"], studentised, rtol=1e-8)


def test_breusch_pagan():
    ours = follow("The Breusch-Pagan test")
    theirs = smf.ols(VOLUME, TREES).fit()
    statistic, p, _, _ = het_breuschpagan(theirs.resid, theirs.model.exog)
    assert_allclose([ours["statistic"], ours["p"]], [statistic, p], rtol=1e-8)


def test_the_robust_test_of_several_coefficients():
    ours = follow("A robust test of several coefficients")
    theirs = smf.ols("body_mass_g ~ flipper_length_mm + species*sex", PENGUINS).fit(cov_type="HC1")
    is_tested = [":" in name for name in theirs.params.index]
    test = theirs.f_test(np.identity(len(is_tested))[is_tested])
    assert_allclose([ours["F"], ours["p"]], [test.fvalue, test.pvalue], rtol=1e-8)


def test_the_bootstrap_on_the_same_draws():
    ours = follow("The bootstrap")
    X = sm.add_constant(TREES[["diameter", "height"]]).to_numpy()
    y = TREES["volume"].to_numpy()
    slopes = [sm.OLS(y[rows], X[rows]).fit().params[1] for rows in ours["draws"]]
    theirs = [np.std(slopes, ddof=1), *np.percentile(slopes, [2.5, 97.5])]
    assert_allclose([ours["error"], ours["low"], ours["high"]], theirs, rtol=1e-8)


def test_a_ridge_on_standardised_columns():
    ours = follow("Standardise before a ridge")
    model = smf.ols("volume ~ standardize(diameter) + standardize(height)", TREES)
    penalties = np.array([0, 5, 5]) / len(TREES)  # theirs is added to the mean, not to the sum
    theirs = model.fit_regularized(alpha=penalties, L1_wt=0)
    new = pd.DataFrame({"diameter": [10, 16], "height": [70, 80]})
    assert_allclose(ours["predicted"], theirs.predict(new), rtol=1e-8)
