"""The p-value: hold an approximation to the cases that have a formula.

Then a recurrence carries those cases to all the others.
"""

import math

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tinyreg.textbook import p_value

T = st.integers(0, 50).map(lambda tenths: tenths / 10)
DF = st.integers(1, 30) | st.integers(31, 300)


@given(DF)
def test_every_t_is_at_least_as_far_from_zero_as_zero_is(df):
    """The p-value is a share: the area beyond t, over the area beyond 0."""
    assert p_value(0, df) == pytest.approx(1, rel=1e-4)


@given(T, DF)
def test_the_sign_of_t_does_not_matter(t, df):
    """A slope of −2 is as far from 0 as a slope of 2 is. Take abs(t)."""
    assert p_value(-t, df) == pytest.approx(p_value(t, df))


@given(T)
@example(10_000)  # so far out that 1 − (the area up to t) would have no correct digit
def test_one_and_two_degrees_of_freedom_have_formulas(t):
    """Slice the angles from atan(t / √df) to π/2, and take each slice's height at its middle."""
    assert p_value(t, 1) == pytest.approx(1 - math.atan(t) / (math.pi / 2), rel=1e-3)
    assert p_value(t, 2) == pytest.approx(1 - t / math.sqrt(2 + t**2), rel=1e-3)


@given(st.integers(0, 15).map(lambda tenths: tenths / 10), DF)
def test_two_more_degrees_of_freedom_take_off_a_known_area(angle, df):
    """The height is cos(angle) ** (df − 1). This law is that area, integrated by parts."""
    whole = math.sqrt(math.pi) * math.gamma(df / 2) / math.gamma((df + 1) / 2) / 2
    known = math.sin(angle) * math.cos(angle) ** df / df / whole
    before = p_value(math.sqrt(df) * math.tan(angle), df)
    after = p_value(math.sqrt(df + 2) * math.tan(angle), df + 2)
    assert after == pytest.approx(before - known, abs=1e-3)


@given(T, DF.map(lambda df: df + df % 2))
@example(2, 1000)
def test_every_even_number_of_degrees_of_freedom_has_a_formula(t, df):
    """Use the same slices for every df. Even at 1,000, Student's curve is not the normal curve."""
    angle = math.atan(t / math.sqrt(df))
    terms = [math.sin(angle)]  # the areas that the last law takes off, from df = 0 upwards
    for k in range(2, df, 2):
        terms.append(terms[-1] * math.cos(angle) ** 2 * (k - 1) / k)
    assert p_value(t, df) == pytest.approx(1 - sum(terms), rel=1e-3)
