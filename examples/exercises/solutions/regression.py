"""Level 4, regression. No property here knows how to fit a line, yet together they pin it down."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tinyreg import mean_squared_error, normal_equation
from tinyreg.testing import Planted, Sample, independent_rows, planted_lines, small_integers


# With a ridge a best fit always exists, so a bug shows as a wrong number and not as an error.
@given(independent_rows(), st.integers(1, 9))
def test_the_gradient_is_zero_at_the_fit(sample: Sample, ridge: int) -> None:
    X, y = sample
    model = normal_equation(X, y, ridge=ridge)
    residuals = [truth - guess for truth, guess in zip(y, model.predict(X))]
    assert sum(residuals) == pytest.approx(0, abs=1e-9)
    for column, coefficient in zip(zip(*X), model.coefficients):
        pull = sum(x * r for x, r in zip(column, residuals))
        assert pull == pytest.approx(ridge * coefficient, abs=1e-9)


@given(independent_rows())
def test_a_weight_of_two_is_a_row_written_twice(sample: Sample) -> None:
    X, y = sample
    weighted = normal_equation(X, y, weights=[2] + [1] * (len(y) - 1))
    repeated = normal_equation([X[0], *X], [y[0], *y])
    assert weighted.coefficients == repeated.coefficients


@given(independent_rows(), small_integers())
def test_a_weight_of_zero_is_a_row_left_out(sample: Sample, stray: int) -> None:
    X, y = sample
    weighted = normal_equation([X[0], *X], [stray, *y], weights=[0] + [1] * len(y))
    assert weighted.coefficients == normal_equation(X, y).coefficients


@given(st.lists(small_integers(), min_size=1), small_integers())
def test_a_constant_residual_has_its_square_as_the_error(y: list[int], r: int) -> None:
    assert mean_squared_error(y, [value + r for value in y]) == r * r


@given(planted_lines())
def test_a_planted_line_is_recovered(line: Planted) -> None:
    model = normal_equation(line.X, line.y)
    assert (model.intercept, model.coefficients) == (line.intercept, line.coefficients)
