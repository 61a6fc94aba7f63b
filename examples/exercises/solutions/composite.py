"""Level 7, composite. The laws are old friends: all that is new is the data."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tinyreg import SingularMatrixError, normal_equation
from tinyreg.testing import Planted, Sample, independent_rows, small_integers, vectors


@st.composite
def rows_of_any_shape(draw: st.DrawFn) -> Sample:
    """Tall and narrow, or short and wide."""
    n = draw(st.integers(2, 3) | st.integers(21, 30))
    p = draw(st.integers(n + 1, n + 3)) if n <= 3 else 1
    return Sample(draw(vectors(n, vectors(p))), draw(vectors(n)))


@st.composite
def dependent_columns(draw: st.DrawFn) -> Sample:
    """The last column is a combination of the others."""
    X, y = draw(independent_rows())
    factors = draw(vectors(len(X[0])))
    return Sample([[*row, sum(k * x for k, x in zip(factors, row))] for row in X], y)


@st.composite
def timestamps(draw: st.DrawFn) -> Planted:
    """A line on values of x that are large, and close together."""
    start = draw(st.integers(10**8, 10**9))
    offsets = draw(st.lists(small_integers(), min_size=2, unique=True))
    intercept, slope = draw(vectors(2))
    xs = [start + offset for offset in offsets]
    return Planted([[x] for x in xs], [intercept + slope * x for x in xs], intercept, (slope,))


@given(rows_of_any_shape())
def test_the_gradient_is_zero_at_the_fit(sample: Sample) -> None:
    X, y = sample
    model = normal_equation(X, y, ridge=1)
    residuals = [truth - guess for truth, guess in zip(y, model.predict(X))]
    for column, coefficient in zip(zip(*X), model.coefficients):
        pull = sum(x * r for x, r in zip(column, residuals))
        assert pull == pytest.approx(coefficient, abs=1e-9)


@given(dependent_columns())
def test_dependent_columns_are_refused(sample: Sample) -> None:
    with pytest.raises(SingularMatrixError):
        normal_equation(sample.X, sample.y)


@given(timestamps())
def test_a_line_far_from_the_origin_is_recovered(line: Planted) -> None:
    model = normal_equation(line.X, line.y)
    assert (model.intercept, model.coefficients) == (line.intercept, line.coefficients)
