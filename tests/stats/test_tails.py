"""The t and F tails keep their digits, down to 1e-300 and with a million degrees of freedom."""

import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.tolerances import digits
from tinyreg.stats.tails import chi_squared_tail, f_tail, t_cutoff, t_tail

degrees = st.integers(1, 200) | st.sampled_from([10**4, 10**6])


@given(st.floats(1e-6, 100) | st.floats(100, 1e300))
def test_with_one_degree_of_freedom_t_is_cauchy(t):
    assert t_tail(t, 1) == t_tail(-t, 1) == digits(12, 2 / math.pi * math.atan(1 / t))


@given(st.floats(0, 600), degrees)
def test_with_two_degrees_on_top_the_f_tail_is_a_power(f, df):
    assert f_tail(f, 2, df) == digits(11, math.exp(-df / 2 * math.log1p(2 * f / df)))


@given(st.integers(1, 40), st.integers(1, 40), st.integers(1, 99))
def test_with_even_degrees_the_f_tail_is_a_binomial_sum(a, b, percent):
    x, n = Fraction(percent, 100), a + b - 1
    exact = sum(math.comb(n, k) * x**k * (1 - x) ** (n - k) for k in range(a, n + 1))
    assert f_tail(a * (1 - x) / (b * x), 2 * b, 2 * a) == digits(12, float(exact))


@given(st.fractions(Fraction(1, 10), 10), st.integers(1, 200), degrees)
def test_the_tails_of_f_and_of_its_reciprocal_add_up_to_one(f, top, bottom):
    assert f_tail(f, top, bottom) + f_tail(1 / f, bottom, top) == digits(12, 1)


# From mpmath 1.4 at 60 digits: by betainc, or for a million degrees by integrating the density.
@pytest.mark.parametrize(
    ("t", "df", "tail"),
    [
        (0.001, 3, 0.999264894969461),
        (2.5, 7, 0.0409922185857529),
        (0.3, 30, 0.766246105284353),
        (12, 99, 5.13062968789749e-21),
        (12, 100, 4.39508771560438e-21),
        (1e10, 31, 1.85722149231601e-288),
        (1e60, 5, 1.89803344911247e-299),
        (54, 1000, 1.10756441290655e-298),
        (0.01, 10**6, 0.992021289365548),
        (1.7, 10**6, 0.0891312364903488),
        (1.75, 10**6, 0.0801186204165479),
        (8, 10**6, 1.24550634332025e-15),
        (37, 10**6, 1.82997308618023e-299),
        (5, 10**9, 5.73303240395163e-7),
    ],
)
def test_the_t_tail_has_twelve_digits(t, df, tail):
    assert t_tail(t, df) == digits(12, tail)


# From mpmath, in the same way.
@pytest.mark.parametrize(
    ("f", "top", "bottom", "tail"),
    [
        (0.2, 3, 8, 0.893509895778453),
        (4.5, 3, 8, 0.0394988802008394),
        (330, 6, 9, 5.00333271483108e-10),
        (1.1, 200, 300, 0.227126328877081),
        (0.9, 200, 300, 0.789199256379429),
        (1e6, 7, 100, 3.22020534669496e-239),
        (1.01, 1000, 10**6, 0.406085316027098),
        (0.95, 50, 10**6, 0.574279769360233),
        (140, 10, 10**6, 1.60958171729271e-294),
    ],
)
def test_the_f_tail_has_twelve_digits(f, top, bottom, tail):
    assert f_tail(f, top, bottom) == digits(12, tail)


def test_the_tail_runs_from_one_to_zero_and_nan_stays_nan():
    assert [f_tail(f, 3, 5) for f in (0, 10**1000, math.inf)] == [1, 0, 0]
    assert math.isnan(f_tail(math.nan, 3, 5))


@pytest.mark.parametrize(
    ("tail", "df", "t"),
    [
        (0.05, 1, 12.706),
        (0.05, 10, 2.228),
        (0.01, 30, 2.750),
        (0.5, 5, 0.727),
        (0.05, 10**6, 1.960),
    ],
)
def test_cutoffs_are_those_in_the_printed_tables(tail, df, t):
    assert round(t_cutoff(tail, df), 3) == t


@given(st.floats(1e-15, 0.999))
def test_with_two_degrees_of_freedom_the_cutoff_has_a_closed_form(tail):
    assert t_cutoff(tail, 2) == digits(11, (1 - tail) * math.sqrt(2 / (tail * (2 - tail))))


@given(st.floats(0, 1300))
def test_the_tail_of_chi_squared_has_its_closed_forms(x):
    assert chi_squared_tail(x, 1) == digits(10, math.erfc(math.sqrt(x / 2)))
    assert chi_squared_tail(x, 4) == digits(10, (1 + x / 2) * math.exp(-x / 2))
