"""Standardising gives every column mean 0 and spread 1, and can be undone."""

from fractions import Fraction

from hypothesis import example, given
from hypothesis import strategies as st

from tests.strategies import any_number
from tests.tolerances import near
from tinyreg import textbook
from tinyreg.numerics.standardising import standardise, to_callers_units, to_standard_units
from tinyreg.testing import independent_rows, vectors


@given(st.lists(any_number, min_size=4, max_size=4, unique=True), vectors(4, st.integers(1, 9)))
@example([-1e300, 0.0, 1e300, 0.0], [1, 1, 1, 1])
def test_the_weighted_mean_becomes_0_and_the_weighted_variance_1(column, weights):
    values, _ = standardise(column, weights)
    moments = [
        sum(c * z**power for c, z in zip(weights, values)) / sum(weights) for power in (1, 2)
    ]
    assert moments == near([0, 1], 1e-14)


@given(any_number)
def test_a_constant_column_becomes_zeros(value):
    assert standardise([value] * 3) == ([0, 0, 0], (value, 1))


@given(independent_rows(2), st.integers(2, 3).flatmap(vectors))
def test_changing_units_and_changing_back_restores_theta(sample, theta):
    *xs, y = (standardise(column)[1] for column in [*zip(*sample.X), sample.y])
    assert to_standard_units(to_callers_units(theta, xs, y), xs, y) == near(theta, 1e-13)


@given(independent_rows())
def test_standardising_changes_no_line_that_the_textbook_finds(sample):
    def line(columns, y):
        X = textbook.Matrix(map(Fraction, [1, *row]) for row in zip(*columns))
        return textbook.normal_equation(X, list(map(Fraction, y)))

    columns, units = zip(*map(standardise, zip(*sample.X)))
    y, y_units = standardise(sample.y)
    found = to_callers_units(line(columns, y), units, y_units)
    assert found == near(line(zip(*sample.X), sample.y), 1e-10)
