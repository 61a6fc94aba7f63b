"""NIST's certified answers. The files are not ours to ship, so they are read from outside."""

import os
from pathlib import Path

import pytest

from tests import nist_files
from tests.tables import ROOT
from tinyreg import normal_equation

FOLDER = Path(os.environ.get("NIST_FOLDER", ROOT.parent / "shared" / "data" / "nist"))

pytestmark = pytest.mark.skipif(
    not FOLDER.is_dir(), reason="NIST_FOLDER does not name a folder of NIST's files"
)


@pytest.fixture(params=nist_files.NAMES)
def data(request):
    return nist_files.read(FOLDER / f"{request.param}.dat")


def test_the_coefficients_have_13_correct_digits(data):
    model = normal_equation(data.X, data.y, intercept=data.intercept)
    found = [model.intercept] * data.intercept + list(model.coefficients)
    assert nist_files.digits(found, data.theta) >= 13


def test_the_summary_has_13_correct_digits(data):
    summary = normal_equation(data.X, data.y, intercept=data.intercept).summary()
    assert nist_files.digits(summary.standard_errors, data.standard_errors) >= 13
    assert nist_files.digits([summary.residual_std], [data.residual_std]) >= 13
    assert nist_files.digits([summary.r2], [data.r2]) >= 13
