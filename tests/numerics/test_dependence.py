"""Dependent columns are refused, by an error that names those involved and no others."""

import math
import pickle
import re
from array import array
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.tables import noise
from tests.tolerances import digits
from tinyreg import (
    Matrix,
    Moments,
    SingularMatrixError,
    logistic_regression,
    normal_equation,
    polynomial_features,
    solve_moments,
    train_test_split,
)
from tinyreg.numerics.dependence import INTERCEPT
from tinyreg.testing import independent_rows, matrices, vectors


def refusal(fit, X, y, **options):
    with pytest.raises(SingularMatrixError) as caught:
        fit(X, y, **options)
    return caught.value


def complaint(X, y, **options):
    return str(refusal(normal_equation, X, y, **options))


def blamed(X, y):
    return set(re.findall(r"x\d+|intercept", complaint(X, y)))


def with_combination(X, factors, rounding=lambda value: value):
    constant, *rest = factors
    return [[*row, rounding(constant + sum(a * x for a, x in zip(rest, row)))] for row in X]


def involved(factors):
    return {"x4", *(name for name, a in zip(["intercept", "x1", "x2", "x3"], factors) if a)}


@given(independent_rows(3), vectors(4, st.sampled_from([0, 1, -3, 10**12])))
def test_an_exact_combination_names_the_columns_in_it(sample, factors):
    X, y = sample
    assert blamed(with_combination(X, factors), y) == involved(factors)


@given(
    st.integers(0, 10**6),
    vectors(4, st.sampled_from([0, 0.1, -2.7, 1000 / 3])),
    st.sampled_from([float, lambda value: float(f"{value:.15g}")]),  # as a spreadsheet saves it
)
def test_a_rounded_combination_names_the_columns_in_it(seed, factors, rounding):
    X, y = noise(12, 3, seed)
    assert blamed(with_combination(X, factors, rounding), y) == involved(factors)


def test_a_column_with_a_tiny_share_in_the_combination_is_named_too():
    X, y = noise(12, 3)
    assert blamed(with_combination(X, [0, 1, 1e-12, 0]), y) == {"x1", "x2", "x4"}


def test_columns_that_are_nearly_alike_are_not_blamed_for_the_rounding_in_others():
    rows, y = noise(12, 3)
    X = [[a, a + 1e-7 * b, c, 0.1 * c] for a, b, c in rows]
    assert blamed(X, y) == {"x3", "x4"}


def test_a_rounded_combination_is_found_beside_nanosecond_timestamps():
    rows, y = noise(12, 1)
    X = [[1811 * 10**15 + i, a, 0.1 * a] for i, (a,) in enumerate(rows)]
    assert blamed(X, y) == {"x2", "x3"}


def test_the_message_says_what_is_wrong_and_what_to_do():
    rent, food = [700, 820, 650, 900, 760], [210.5, 190.1, 305.7, 250.3, 280.9]
    total = [a + b for a, b in zip(rent, food)]
    X = {"rent": rent, "age": [31, 45, 28, 52, 60], "food": food, "total": total}
    assert complaint(X, [1, 2, 3, 4, 5]) == (
        "column 'total' is a combination of 'rent' and 'food', so no single best fit exists.\n"
        "Drop one of them, pass ridge=..., or use gradient_descent."
    )


def test_a_full_set_of_one_hot_columns_repeats_the_intercept():
    X = [[int(i % 3 == j) for j in range(3)] for i in range(7)]
    y = [5.1, 7.4, 3.3, 4.8, 7.9, 2.9, 5.5]
    assert blamed(X, y) == {"intercept", "x1", "x2", "x3"}
    means = [(5.1 + 4.8 + 5.5) / 3, (7.4 + 7.9) / 2, (3.3 + 2.9) / 2]
    assert normal_equation(X, y, intercept=False).coefficients == digits(15, means)


@pytest.mark.parametrize("value", [0.1, 7, -1e300, 1e-300])
def test_a_constant_column_repeats_the_intercept(value):
    assert "'x' is constant, like the intercept" in complaint([value] * 3, [2.3, 4.1, 3.4])


@pytest.mark.parametrize("intercept", [True, False])
def test_a_column_of_zeros_is_called_so(intercept):
    assert "'x' is all zeros" in complaint([0, 0, 0], [1, 2, 3], intercept=intercept)


def test_a_column_is_constant_if_it_varies_only_in_rows_of_weight_zero():
    assert "'x' is constant" in complaint([2, 2, 2, 9], [1, 2, 3, 4], weights=[1, 1, 1, 0])


def test_too_few_rows_are_counted_without_those_of_weight_zero():
    X, y = [[1.3, 4.1], [2.9, 0.7], [5.2, 3.3], [6.1, 8.8], [7.4, 2.2]], [3.1, 5.6, 900, -700, 450]
    words = "too few rows: 2 cannot determine 3 coefficients"
    assert words in complaint(X[:2], y[:2])
    assert words in complaint(X, y, weights=[0.6, 1.7, 0, 0, 0])


def test_only_floats_get_an_allowance_for_rounding():
    x, y = [10**15, 10**15 + 1, 10**15 + 2], [0, 1, 2]
    assert normal_equation(x, y).coefficients == (1.0,)
    assert "is constant" in complaint(list(map(float, x)), y)


def test_floats_that_differ_in_their_twelfth_digit_are_independent():
    assert normal_equation([1e12, 1e12 + 1, 1e12 + 2], [0, 1, 2]).coefficients == (1.0,)


@pytest.mark.parametrize("degree", [2, 3])
def test_powers_do_not_hide_that_fahrenheit_is_celsius(degree):
    celsius = [10.1, 12.7, 15.3, 18.9, 21.2, 25.6, 30.4, 31.3]
    X = {"c": celsius, "f": [round(1.8 * value + 32, 2) for value in celsius]}
    error = refusal(normal_equation, polynomial_features(X, degree), [3, 1, 4, 1, 5, 9, 2, 6])
    assert list(error.dependent) == ["f", "f^2", "f^3"][:degree]
    assert error.dependent["f"] == (INTERCEPT, "c")


def test_powers_of_float_timestamps_leave_another_column_independent():
    times, other = [1.8e9 + 0.5 * i for i in range(8)], [0.5, 2.5, 1.0, 7.0, 3.5, 0.0, 4.0, 1.5]
    y = [(t - 1.8e9) ** 3 + 2 * value for t, value in zip(times, other)]
    model = normal_equation({**polynomial_features({"t": times}, 3), "other": other}, y)
    assert model.coefficients[-2:] == (1, 2)


RADII = [0.7, 1.3, 2.9, 3.1, 4.45, 5.2, 6.85, 7.3]
AREAS = [math.pi * r * r for r in RADII]


@pytest.mark.parametrize("order", list(permutations(["r", "r^2", "area"])))
def test_a_rounded_multiple_of_a_power_is_found_in_any_order(order):
    columns = {**polynomial_features({"r": RADII}, 2), "area": AREAS}
    message = complaint({name: columns[name] for name in order}, range(8))
    assert set(re.findall("'(.+?)'", message)) == {"r^2", "area"}


def test_so_is_one_that_has_powers_of_its_own():
    X = polynomial_features({"r": RADII, "area": AREAS}, 2)
    assert complaint(X, range(8)).startswith("column 'area' is a combination of 'r^2',")


def test_columns_of_zeros_and_ones_take_nothing_from_the_allowance_of_others():
    a, smoker = noise(12, 1)[1], [1, 1, 0, 0] * 3
    c = [0.1 * value + 0.3 * smokes for value, smokes in zip(a, smoker)]
    X = {"male": [1.0, 0.0] * 6, "smoker": smoker, "a": a, "c": c}
    assert complaint(X, range(12)).startswith("column 'c' is a combination of 'smoker' and 'a',")


def test_powers_of_timestamps_fit_in_any_order_and_in_chunks():
    times = [1.8e9 + 0.5 * i for i in range(8)]
    rows, y = [row[::-1] for row in polynomial_features(times, 3)], [i**3 for i in range(8)]
    chunks = sum(Moments.of([row], [value]) for row, value in zip(rows, y))
    assert solve_moments(chunks).coefficients[0] == normal_equation(rows, y).coefficients[0] == 8


@given(st.integers(0, 10**6))
def test_the_allowance_follows_the_precision_that_the_data_came_in(seed):
    rows, y = noise(12, 3, seed)
    a, b, c = (array("f", column) for column in zip(*rows))
    X = {"x1": a, "x2": b, "x3": array("f", map(sum, zip(a, b)))}
    assert blamed(X, y) == {"x1", "x2", "x3"}
    train, _, y_train, _ = train_test_split(X, y)
    assert blamed(train, y_train) == {"x1", "x2", "x3"}
    as_doubles = normal_equation([list(row) for row in zip(a, b, c)], y)
    assert normal_equation({**X, "x3": c}, y).theta == as_doubles.theta


A, B = [1, 4, 2, 8, 5, 7, 3, 9], [0.3, 0.1, 0.4, 0.1, 0.5, 0.9, 0.2, 0.6]
SEVERAL = {
    "a": A,
    "none": [0] * 8,
    "b": B,
    "seven": [7] * 8,
    "mix": [0.1 * a + b / 3 + 1 for a, b in zip(A, B)],
    "fine": [a * a for a in A],
}


@pytest.mark.parametrize("fit", [normal_equation, logistic_regression])
def test_one_error_holds_every_dependent_column_and_can_be_pickled(fit):
    error = refusal(fit, SEVERAL, [0, 1] * 4)
    assert error.dependent == {"none": (), "seven": (INTERCEPT,), "mix": (INTERCEPT, "a", "b")}
    copy = pickle.loads(pickle.dumps(error))
    assert (copy.dependent, str(copy)) == (error.dependent, str(error))


def test_the_message_for_several_names_them_all():
    assert complaint(SEVERAL, range(8)) == (
        "3 columns add nothing to the others, so no single best fit exists: "
        "'none', 'seven' and 'mix'.\n"
        "  'none' is all zeros.\n"
        "  'seven' is constant, like the intercept.\n"
        "  'mix' is a combination of the intercept, 'a' and 'b'.\n"
        "Drop those 3, pass ridge=..., or use gradient_descent."
    )


def test_the_message_for_very_many_is_still_a_few_lines():
    X = [[int(i % 60 == j % 60) for j in range(120)] for i in range(130)]
    error = refusal(normal_equation, X, range(130))
    assert list(error.dependent) == [f"x{j}" for j in range(60, 121)]
    assert len(str(error).splitlines()) == 6 and len(str(error)) < 800


@given(matrices(8, 6, st.sampled_from([0, 0, 0, 0, 1, 2])))
def test_a_column_is_dependent_just_when_it_adds_nothing_to_the_rank_of_those_before_it(X):
    X = [[*row, row[0] - row[3]] for row in X]
    ranks = [Matrix([1, *row[:j]] for row in X).rank() for j in range(8)]
    dependent = refusal(normal_equation, X, range(8)).dependent
    assert list(dependent) == [f"x{j}" for j in range(1, 8) if ranks[j] == ranks[j - 1]]
    columns = {INTERCEPT: [1] * 8, **{f"x{j}": column for j, column in enumerate(zip(*X), 1)}}
    for name, others in dependent.items():
        assert Matrix([columns[each] for each in [name, *others]]).rank() == len(others)
