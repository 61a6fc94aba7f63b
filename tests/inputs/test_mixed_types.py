"""A quick check by a column's types gives the answer of the slow one, for every mix of types."""

import math
from datetime import date, datetime
from decimal import Decimal
from fractions import Fraction
from itertools import combinations

import pytest

from tests.messages import integers_in, refusal
from tinyreg import Matrix, fit, mean_squared_error, normal_equation, one_hot


def mixes(values):
    sizes = range(1, len(values) + 1)
    return [list(mix) for size in sizes for mix in combinations(values, size)]


NUMBERS = mixes([3, 0.1, Fraction(1, 3), Decimal("0.7"), True])
LABELS = mixes(["a", 3, True, 0.5, (1, 2)])
DATES = mixes(["2024-01-05", date(2024, 1, 2), datetime(2024, 1, 3, 12)])


def test_any_mix_of_numbers_is_read_exactly():
    for mix in NUMBERS:
        squares = sum(Fraction(value) ** 2 for value in mix)
        assert mean_squared_error(mix, [0] * len(mix)) == float(squares / len(mix))


@pytest.mark.parametrize("bad", [None, "1", math.nan, math.inf, -math.inf, Decimal("NaN")])
def test_a_value_that_is_no_number_is_found_among_any_mix_of_numbers(bad):
    for mix in NUMBERS:
        message = refusal(normal_equation, range(len(mix) + 1), [*mix, bad])
        assert {len(mix), len(mix) + 1} <= integers_in(message)


@pytest.mark.parametrize("bad", [None, math.nan, [1, 2]])
def test_a_value_that_is_no_label_is_found_among_any_mix_of_labels(bad):
    for mix in LABELS:
        assert {len(mix), len(mix) + 1} <= integers_in(refusal(one_hot, [*mix, bad]))


@pytest.mark.parametrize("gap", [None, math.nan, "", Decimal("NaN")])
def test_a_gap_is_dropped_from_any_mix_of_numbers_or_dates(gap):
    for mix in [*NUMBERS[::3], *DATES]:
        data = {"x": [*mix, gap], "y": range(len(mix) + 1)}
        training = fit("y ~ I(x)", data, ridge=1, drop_missing=True).training
        assert (training.rows, training.dropped_rows) == (len(mix), 1)


@pytest.mark.parametrize(
    ("a", "d", "kind"),
    [
        (2, 3, int),
        (2, Fraction(3), Fraction),
        (Fraction(2), Fraction(3), Fraction),
        (2, 3.0, float),
        (Fraction(2), 3.0, float),
    ],
)
def test_a_determinant_has_the_widest_type_among_the_entries(a, d, kind):
    determinant = Matrix([[a, 1], [1, d]]).determinant()
    assert (determinant, type(determinant)) == (5, kind)
