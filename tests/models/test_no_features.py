"""A model of the intercept alone does all that any other model does."""

import math

import pytest

from tests.tolerances import digits
from tinyreg import compare, fit
from tinyreg.io import load, plot_fit, plot_residuals, save

DATA = {"x": [1, 2, 3], "y": [2, 4, 9], "won": [*"yny"], "colour": [*"rgb"]}


def test_a_flat_line_is_the_mean_with_the_means_standard_error():
    # By hand: the residuals are −3, −1 and 4, so σ² = 13.
    model = fit("y ~ 1", DATA)
    summary, error = model.summary(), math.sqrt(13 / 3)
    assert (str(model), model.predict({"x": [7, 8]}), model.score(DATA)) == ("y = 5", [5, 5], 0)
    assert summary.standard_errors == digits(15, [error])
    assert model.robust_summary(DATA).standard_errors == digits(15, [error])
    assert summary.mean_intervals({"x": [7]}) == summary.confidence_intervals()
    assert model.influence(DATA)["leverage"] == [1 / 3] * 3
    assert summary.vif == {} and "nan" not in str(summary)
    assert ">Residuals<" in plot_residuals(model, DATA)


def test_a_line_against_the_flat_one_is_its_summarys_f_test():
    line = fit("y ~ x", DATA)
    expected = line.summary().f_statistic, line.summary().f_p_value
    assert compare(fit("y ~ 1", DATA), line)[:2] == expected


@pytest.mark.parametrize(
    ("target", "method"),
    [("y", "normal"), ("y", "descent"), ("won", "logistic"), ("colour", "softmax")],
)
def test_it_is_saved_printed_and_drawn(target, method, tmp_path):
    model = fit(f"{target} ~ 1", DATA, method=method)
    save(model, tmp_path / "model.json")
    loaded = load(tmp_path / "model.json")
    assert (loaded, str(loaded), loaded.predict(DATA)) == (model, str(model), model.predict(DATA))
    assert str(loaded.table()).splitlines()[1].startswith("(intercept)")
    assert f">predicted {target}<" in plot_fit(loaded, DATA)
