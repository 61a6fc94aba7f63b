"""NIST's certified answers, for the three sets that need none of NIST's files."""

from fractions import Fraction

import pytest

from tests.nist_files import digits
from tests.tables import longley
from tinyreg import normal_equation, polynomial_features

LONGLEY = (
    "-3482258.63459582 15.0618722713733 -0.358191792925910E-01 -2.02022980381683 "
    "-1.03322686717359 -0.511041056535807E-01 1829.15146461355"
)


def test_longley_has_14_correct_digits():
    assert digits(normal_equation(*longley()).theta, LONGLEY.split()) >= 14


@pytest.mark.parametrize(("ratio", "correct"), [(1, 15), (10, 13)], ids=["Wampler1", "Wampler2"])
def test_wamplers_quintics_are_recovered_as_far_as_floats_hold_them(ratio, correct):
    # y = 1 + x/ratio + … + (x/ratio)⁵, for x from 0 to 20
    theta, x = [Fraction(1, ratio**k) for k in range(6)], range(21)
    y = [float(sum(w * value**k for k, w in enumerate(theta))) for value in x]
    assert digits(normal_equation(polynomial_features(x, 5), y).theta, theta) >= correct
