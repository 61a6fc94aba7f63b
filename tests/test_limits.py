"""Each limit in docs/limits.md allows its own value, and refuses the next with the limit's size."""

from decimal import Decimal
from fractions import Fraction

import pytest

from tests.messages import integers_in, refusal
from tinyreg import (
    Matrix,
    Moments,
    cross_validate,
    explain_inverse,
    fit,
    normal_equation,
    one_hot,
    polynomial_features,
    softmax_regression,
)

LINE = {"x": [1, 2], "y": [3, 5]}


def wide(columns):
    return {"y": [1, 2], **{f"x{j}": [1, 2] for j in range(columns)}}


def levels(count):
    """Each level has two rows, so that the column is no identifier."""
    return {"g": [f"g{k}" for k in range(count)] * 2, "y": [1, 2] * count}


def names(count, joint):
    return joint.join(f"x{j}" for j in range(count))


LIMITS = {
    "degree of features": (50, lambda n: polynomial_features([1, 2], n)),
    "degree of a fit": (50, lambda n: fit("y ~ x", LINE, degree=n)),
    "power in a formula": (50, lambda n: fit(f"y ~ x^{n}", LINE)),
    "length of a formula": (50_000, lambda n: fit("y ~ x".ljust(n), LINE)),
    "nested brackets": (50, lambda n: fit(f"y ~ {'(' * n}x{')' * n}", LINE)),
    "operands": (50, lambda n: fit(f"I(y + 1) ~ I({' + '.join('x' * n)})", LINE)),
    "factors in a term": (10, lambda n: fit(f"y ~ {names(n, ':')}", wide(n))),
    "levels in one_hot": (5000, lambda n: one_hot([0], levels=range(n))),
    "levels that . brings in": (100, lambda n: fit("y ~ .", levels(n), steps=0)),
    "rows to explain": (12, lambda n: explain_inverse(Matrix.identity(n))),
}


@pytest.mark.parametrize("what", LIMITS)
def test_a_limit_allows_its_own_value_and_refuses_the_next(what):
    limit, call = LIMITS[what]
    call(limit)
    assert limit in integers_in(refusal(call, limit + 1))


def test_a_column_that_is_named_may_have_more_levels_than_one_that_the_dot_brings_in():
    assert len(fit("y ~ g", levels(101), steps=0).names) == 100


def test_a_number_in_a_formula_has_at_most_a_hundred_characters():
    assert fit(f"y ~ I(x * {'1':0>100})", LINE).coefficients == (2,)
    assert "number" in refusal(fit, f"y ~ I(x * {'1':0>101})", LINE)


def test_the_limit_on_operands_is_for_each_term_by_itself():
    term = f"I({' + '.join('x' * 50)})"
    assert fit(f"y ~ 0 + {term} + {term}", LINE).coefficients == (0.052,)  # 13/5, over 50


def test_terms_that_are_multiplied_out_are_counted_over_the_whole_formula():
    # 100 columns have 4,950 pairs, and (…)^2 has the columns themselves too.
    assert 5000 in integers_in(refusal(fit, f"y ~ ({names(100, '+')})^2", wide(100)))
    twice = " + ".join([f"({names(50, '+')}):({names(51, '+')})"] * 2)
    assert 5000 in integers_in(refusal(fit, f"y ~ {twice}", wide(51)))


def test_the_columns_of_interactions_are_counted_over_the_whole_formula():
    data = {name: range(51) for name in "abcdy"}  # Each interaction has about 51² columns.
    assert 5000 in integers_in(refusal(fit, "y ~ C(a):C(b) + C(c):C(d)", data))


def test_the_limits_on_columns_and_classes_state_both_numbers():
    assert {2000, 2001} <= integers_in(refusal(Moments.of, [[1] * 2001], [1]))
    assert {1000, 1001} <= integers_in(refusal(softmax_regression, range(1001), range(1001)))


def test_the_limit_on_cases_states_both_numbers():
    data = {"y": ["a", "b"], "n": [5_000_000, 1]}
    message = refusal(cross_validate, "y ~ 1", data, weights="n")
    assert {5_000_000, 5_000_001} <= integers_in(message)


def test_cross_validation_needs_two_rows():
    assert cross_validate("y ~ 1", {"y": [1, 3]}, folds=2) == 4
    assert "rows" in refusal(cross_validate, "y ~ 1", {"y": [1]}, folds=2)


@pytest.mark.parametrize("sign", [1, -1])
def test_a_decimal_has_an_exponent_of_at_most_999(sign):
    assert Matrix([[Decimal(f"1e{sign * 999}")]])[0, 0] == Fraction(10) ** (sign * 999)
    assert "Decimal" in refusal(Matrix, [[Decimal(f"1e{sign * 1000}")]])


@pytest.mark.parametrize("power", [2, 3, 50])
def test_every_whole_power_up_to_fifty_is_exact(power):
    model = fit(f"y ~ 0 + x^{power}", {"x": [0.1], "y": [Fraction(0.1) ** power]})
    assert model.theta == (1,)


@pytest.mark.parametrize("power", ["51", "1", "0", "2.5"])
def test_any_other_power_is_that_of_floats(power):
    model = fit(f"y ~ 0 + I(x^{power})", {"x": [1.1], "y": [1.1 ** float(power)]})
    assert model.theta == (1,)


def test_as_many_rows_as_coefficients_are_enough():
    X = [[1, 0, 0], [0, 1, 0], [0, 0, 1]]
    assert normal_equation(X, [4, 5, 6], intercept=False).coefficients == (4, 5, 6)
    assert {3, 4} <= integers_in(refusal(normal_equation, X, [4, 5, 6]))
