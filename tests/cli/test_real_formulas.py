"""Real files as people download them, against statsmodels' answers. They are not ours to ship."""

import json

import pytest

from tests.tables import ROOT
from tests.tolerances import digits

FOLDER = ROOT.parent / "shared" / "data" / "as-saved"

pytestmark = pytest.mark.skipif(not FOLDER.is_dir(), reason="the downloaded files are not here")


def fitted(cli, file, *words):
    result = json.loads(cli.output(["fit", str(FOLDER / file), *words, "--json"]))
    return result, [result["intercept"], *result["coefficients"].values()]


def test_admissions_by_logistic_regression(cli):
    result, theta = fitted(cli, "ex2data1.txt", "--target", "3", "--method", "logistic")
    assert theta == digits(7, [-25.1613336, 0.206231713, 0.2014716])
    assert result["standard_errors"] == digits(5, [5.79855, 0.0480007, 0.0486250])


def test_leaving_out_one_car_at_a_time(cli):
    flags = "--drop-missing", "--folds", "392"
    line, theta = fitted(cli, "Auto.data", "mpg ~ horsepower", *flags)
    curve, _ = fitted(cli, "Auto.data", "mpg ~ horsepower + horsepower^2", *flags)
    assert theta == digits(7, [39.935861, -0.157844733])
    errors = [result["cross_validated_error"] for result in (line, curve)]
    assert errors == digits(8, [24.2315135, 19.2482131])


def test_a_slope_for_each_species_of_penguin(cli):
    formula = "body_mass_g ~ flipper_length_mm * species"
    result, theta = fitted(cli, "penguins.csv", formula, "--drop-missing")
    assert [*theta[:2], theta[-1]] == digits(7, [-2535.8368, 32.8316898, 21.7908121])
    assert result["rows"] == 342


def test_advertising_with_robust_errors(cli):
    result, theta = fitted(cli, "Advertising.csv", "Sales ~ TV * Radio", "--robust")
    assert theta == digits(7, [6.7502202, 0.0191010738, 0.0288603399, 0.0010864947])
    assert result["standard_errors"] == digits(5, [0.330346, 0.00177482, 0.0137534, 7.14170e-05])
