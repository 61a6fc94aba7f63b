"""The thresholds of docs/accuracy.md and docs/limits.md hold from both sides, in any units."""

import math
from array import array
from fractions import Fraction

import pytest

from tests.messages import refusal
from tinyreg import Matrix, SeparationError, fit, normal_equation, softmax_regression

X, SIGNS, Y = [1.1, 1.3, 1.7, 1.9], [1, -1, -1, 1], [1, 4, 2, 8]


@pytest.mark.parametrize("unit", [2.0**-40, 1.0, 2.0**40])
@pytest.mark.parametrize(("code", "within", "beyond"), [("d", 1e-13, 4e-13), ("f", 1e-7, 6e-7)])
def test_two_columns_are_dependent_if_they_differ_by_no_more_than_both_are_rounded(
    unit, code, within, beyond
):
    def columns(error):
        copy = [unit * x * (1 + sign * error) for x, sign in zip(X, SIGNS)]
        return {"a": array(code, X), "b": array(code, copy)}

    assert "'b'" in refusal(normal_equation, columns(within), Y)
    assert normal_equation(columns(beyond), Y).names == ("a", "b")


@pytest.mark.parametrize("power", [2, 3, 7])
def test_the_exact_power_of_a_float_shares_its_rounding_even_without_the_float(power):
    def columns(x):
        return {"a": [Fraction(v) ** power for v in x], "b": [Fraction(3 * v) ** power for v in x]}

    assert "'b'" in refusal(normal_equation, columns(X), Y)
    exact = {"a": [Fraction(x) ** power / 3 for x in X]}
    exact["b"] = [a * (1 + Fraction(sign, 10**20)) for a, sign in zip(exact["a"], SIGNS)]
    assert normal_equation(exact, Y).names == ("a", "b")


@pytest.mark.parametrize("unit", [2.0**-300, 1.0, 2.0**300])
@pytest.mark.parametrize(("bits", "rank"), [(40, 2), (42, 1)])
def test_a_float_matrix_inverts_up_to_a_condition_number_of_1e13(unit, bits, rank):
    # The condition number is about 4·2^bits, which is 4e12 for 40 bits and 2e13 for 42.
    A = Matrix([[1.0, unit], [1.0, unit * (1 + 2.0**-bits)]])
    assert A.rank() == rank
    if rank == 2:
        assert A.inverse() == A.exact().inverse()
    else:
        assert "exact()" in refusal(A.inverse)


def test_matrices_are_close_up_to_the_tolerance_and_at_it():
    A = Matrix([[-8, 0]])
    assert A.is_close(Matrix([[-8, 2]]), 0.25) and not A.is_close(Matrix([[-8, 2.01]]), 0.25)
    assert A.is_close(Matrix([[-8, 7e-9]])) and not A.is_close(Matrix([[-8, 9e-9]]))


def test_classes_that_overlap_by_less_than_1e_minus_10_count_as_separable():
    with pytest.raises(SeparationError):
        softmax_regression([-1, 1e-12, -1e-12, 1], [*"aabb"], penalty=0)
    assert softmax_regression([-1, 1e-3, -1e-3, 1], [*"aabb"], penalty=0).predict([1]) == ["b"]


def test_rows_that_fit_perfectly_leave_the_robust_f_undefined_even_if_theta_never_ends():
    data = {
        "g": [*"aaaaabc"],
        "x": [0.1, 0.7, 1.3, 2.9, 3.1, 4.3, 5.9],
        "y": [1.1, 4.3, 2.7, 8.9, 5.3, 7.1, 3.7],
    }
    assert math.isnan(fit("y ~ x + g", data).robust_summary(data).f_statistic)


@pytest.mark.parametrize("power", [1, 2, -1, 0.5])
def test_a_power_in_a_formula_keeps_the_rounding_of_its_column(power):
    data = {"a": X, "b": [3 * x for x in X], "y": Y}
    assert f"b^{power}" in refusal(fit, f"y ~ a^{power} + b^{power}", data)


@pytest.mark.parametrize("sign", [1, -1])
def test_the_one_row_off_a_perfect_line_is_infinitely_far_out_on_its_own_side(sign):
    x, y = [1, 2, 3, 4, 5], [2, 4, 6 + sign, 8, 10]
    assert normal_equation(x, y).influence(x, y)["studentised"][2] == sign * math.inf
