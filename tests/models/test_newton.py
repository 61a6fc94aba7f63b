"""Newton's method takes weights as counts, and gives the covariance of its estimate."""

import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.tolerances import digits, near
from tinyreg.inputs.samples import read_all
from tinyreg.models.newton import maximum_likelihood
from tinyreg.testing import independent_rows, vectors


def covariance_of(estimate):
    V = estimate.covariance()
    return [float(entry * V.unit) for row in V.rows for entry in row]


@given(independent_rows(), st.data(), st.sampled_from([0, 2]), st.sampled_from([int, float]))
def test_a_row_of_weight_c_is_that_row_written_c_times(sample, data, ridge, kind):
    X, y = 2 * sample.X, [0] * len(sample.X) + [1] * len(sample.X)  # so nothing separates them
    counts = data.draw(vectors(len(y), st.integers(1, 5)))
    weighted = read_all(X, y, list(map(kind, counts)))
    written = read_all(X, y).take([i for i, c in enumerate(counts) for _ in range(c)])
    a, b = (maximum_likelihood(samples, Fraction(ridge)) for samples in (weighted, written))
    assert list(map(float, a.theta)) == near(b.theta, 1e-12)
    assert covariance_of(a) == near(covariance_of(b), 1e-9)
    assert a.log_likelihood == digits(13, b.log_likelihood)


@pytest.mark.parametrize("counts", [(30, 10, 15, 25), (0.5, 0.25, 1.5, 2), (10**12, 1, 3, 2)])
def test_two_by_two_counts_give_woolfs_covariance(counts):
    a, b, c, d = counts
    estimate = maximum_likelihood(read_all([0, 0, 0.5, 0.5], [0, 1, 0, 1], counts), Fraction(0))
    slope = 2 * math.log(a * d / (b * c))
    assert list(map(float, estimate.theta)) == digits(12, [math.log(b / a), slope])
    first, second = 1 / a + 1 / b, 1 / c + 1 / d
    expected = [first, -2 * first, -2 * first, 4 * (first + second)]
    assert covariance_of(estimate) == digits(8, expected)
