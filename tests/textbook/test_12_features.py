"""Features: say what must change, and what must not.

A law that something makes no difference is called an invariance. Here it is the units of x.
"""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.textbook.strategies import entries, small_integers, varied_vectors
from tinyreg import textbook
from tinyreg.textbook import powers, standardise


@given(varied_vectors(), st.integers(0, 8))
@example([0.5, 2], 12)
def test_each_row_starts_at_one_and_is_multiplied_by_its_x(x, degree):
    """Return a Matrix with a row for each x, and degree + 1 columns. A power is x**k."""
    rows = [[1] for _ in x]
    for _ in range(degree):
        rows = [[*row, row[-1] * x_i] for row, x_i in zip(rows, x)]
    assert entries(powers(x, degree)) == rows


@given(varied_vectors())
def test_deviations_sum_to_zero_and_keep_their_distances(x):
    """Take the mean from each number, and leave x as it is."""
    before = list(x)
    d = textbook.features.deviations(x)
    assert sum(d) == pytest.approx(0, abs=1e-9)
    assert [d_i - d[0] for d_i in d] == pytest.approx([x_i - before[0] for x_i in before])
    assert x == before


@given(varied_vectors())
def test_a_standardised_column_has_mean_0_and_mean_square_1(x):
    """Divide the deviations by the root of their mean square. That mean is over n, not n − 1."""
    z = standardise(x)
    assert sum(z) / len(x) == pytest.approx(0, abs=1e-9)
    assert sum(z_i**2 for z_i in z) / len(x) == pytest.approx(1)


@given(varied_vectors())
def test_standardising_is_a_rising_line(x):
    """Each z is (x − mean) / standard deviation, in that order, and stays in its own place."""
    z = standardise(x)
    slope = (max(z) - min(z)) / (max(x) - min(x))
    assert list(z) == pytest.approx([min(z) + slope * (x_i - min(x)) for x_i in x], abs=1e-9)


@given(varied_vectors(), st.sampled_from([1e-12, 1.8, 1e12]), small_integers())
def test_standardising_forgets_the_units(x, factor, shift):
    """Celsius and Fahrenheit give the same z. Add no small constant to the standard deviation."""
    converted = [factor * (x_i + shift) for x_i in x]
    assert list(standardise(converted)) == pytest.approx(list(standardise(x)), abs=1e-9)
