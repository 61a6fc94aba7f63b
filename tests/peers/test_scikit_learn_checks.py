"""The estimators pass the checks of `check_estimator`, but for those that the docs list."""

import re
import warnings

import pytest
from sklearn.utils.estimator_checks import parametrize_with_checks

from tests.tables import ROOT
from tinyreg.estimators import GradientDescentRegressor, LinearRegression, SoftmaxClassifier

PAGE = (ROOT / "docs/estimators.md").read_text(encoding="utf-8")
ON_PURPOSE = set(re.findall(r"`(check_\w+)`", PAGE))
ESTIMATORS = [LinearRegression(), GradientDescentRegressor(), SoftmaxClassifier()]

with warnings.catch_warnings():
    warnings.filterwarnings("ignore", ".*does not inherit from")
    marker = parametrize_with_checks(ESTIMATORS)
    CHECKS = list(marker.args[1])  # in 1.5 they come as a generator, which pytest deprecates


@pytest.mark.filterwarnings("ignore")  # the checks use deprecated parts of their own dependencies
@pytest.mark.parametrize(("estimator", "check"), CHECKS, **marker.kwargs)
def test_a_check_passes_unless_we_differ_on_purpose(estimator, check):
    try:
        check(estimator)
    except Exception:
        if getattr(check, "func", check).__name__ in ON_PURPOSE:
            pytest.xfail("docs/estimators.md says why")
        raise
