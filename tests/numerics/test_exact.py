"""Turning numbers into integers loses nothing."""

import math
from fractions import Fraction

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.strategies import any_float, any_number
from tinyreg.numerics.exact import _shift_floats, as_integers, square_root, to_float


@given(st.lists(any_number, min_size=1) | st.lists(any_float, min_size=1))
@example([1e-300, 1e300])
@example([5e-324, 1.0])
@example([0.0, -0.0])
def test_the_integers_over_their_denominator_are_the_values(values):
    integers, denominator = as_integers(values)
    assert [Fraction(integer, denominator) for integer in integers] == values


@given(st.lists(st.floats(1e-100, 1e100) | st.floats(-1e100, -1e-100) | st.just(0.0), min_size=1))
@example([1 + 2**-52, -3.0])  # the very last bit of the smallest value is set
def test_shifting_floats_equals_taking_their_ratios(values):
    integers, denominator = _shift_floats(values)
    assert [Fraction(integer, denominator) for integer in integers] == list(map(Fraction, values))


@given(any_number.map(abs))
@example(Fraction(2, 10**1000))
def test_a_square_root_squares_back_to_a_hundred_bits(value):
    value = Fraction(value)
    assert abs(square_root(value) ** 2 - value) <= value / 2**99


@pytest.mark.parametrize("value", [10**400, Fraction(1, 10**400), math.inf, math.nan])
def test_rounding_never_gives_infinity_nan_or_a_false_zero(value):
    with pytest.raises(OverflowError):
        to_float(value)
