"""Elimination in floats: right at any scale, and refused when it cannot be trusted."""

from fractions import Fraction

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests import oracle
from tests.tables import noise
from tests.tolerances import digits, near
from tinyreg import Matrix, SingularMatrixError
from tinyreg.testing import (
    invertible_matrices,
    matrices,
    nonzero_powers_of_two,
    singular_matrices,
    vectors,
)

units = vectors(5, nonzero_powers_of_two())


def rescaled(A, row_units, column_units):
    return Matrix([[r * a * c for a, c in zip(row, column_units)] for row, r in zip(A, row_units)])


def hilbert(n):
    return Matrix([[1 / (i + j + 1) for j in range(n)] for i in range(n)])


@given(invertible_matrices())
def test_a_matrix_times_its_inverse_is_close_to_the_identity(A):
    assert (A @ A.inverse()).is_close(Matrix.identity(A.shape[0]), 1e-13)


def test_a_large_matrix_times_its_inverse_is_close_to_the_identity():
    A = Matrix(noise(40, 40)[0])
    assert (A @ A.inverse()).is_close(Matrix.identity(40), 1e-11)


@given(invertible_matrices(3), vectors(3))
def test_solving_undoes_multiplying(A, x):
    assert A.solve(A @ x) == near(x, 1e-13)


@given(invertible_matrices(), units, units)
def test_the_units_of_rows_and_columns_do_not_matter(A, row_units, column_units):
    B = rescaled(A, row_units, column_units)
    assert rescaled(B.inverse(), column_units, row_units).is_close(A.exact().inverse())
    assert B.determinant() == digits(9, float(B.exact().determinant()))
    assert B.rank() == A.shape[0]


@given(singular_matrices(), units, units)
@example(Matrix([[6, -5, 10], [-2, 12, 9], [22, -39, 12]]), [1.0] * 3, [1.0] * 3)
@example(Matrix([[1, 2, 3], [4, 5, 6], [7, 8, 9]]), [0.1] * 3, [1.0] * 3)
def test_a_singular_matrix_is_never_inverted(A, row_units, column_units):
    B = rescaled(A, row_units, column_units)
    for attempt in (A.inverse, B.inverse, lambda: B.solve([1] * B.shape[0])):
        with pytest.raises(SingularMatrixError):
            attempt()
    assert B.rank() < B.shape[0]


@given(singular_matrices() | matrices(), st.sampled_from([1.0, 0.1, 1e-200, 3e200]))
def test_rounding_error_does_not_add_to_the_rank(A, unit):
    assert (unit * A).rank() == A.rank()


@pytest.mark.parametrize(
    "rows",
    [
        pytest.param([[0, 3, 1], [4, 0, -2], [5, 7, 0]], id="zero pivot"),
        pytest.param([[3e-18, 2, 41], [-5, 1, 37], [1, 3, 2]], id="tiny pivot"),
        pytest.param([[1e-17, 1], [-1, 1]], id="the largest pivot is negative"),
        pytest.param([[4e-15, 1e-15], [-2e-15, 3e-15]], id="small entries"),
        pytest.param([[4, -1, 6], [2, 9, -3], [7, 5, 1]], id="not symmetric"),
        pytest.param([[1e-20, 0], [0, 1e20]], id="far apart"),
        pytest.param([[2e20, 1e40, 3e40], [1, 1, 2], [1, 3, 1]], id="one loud row"),
        pytest.param([[1, 1e20, 0], [0, 1, 1e20], [0, 0, 1]], id="zeros hide the scale"),
    ],
)
def test_every_entry_of_a_hard_inverse_is_right(rows):
    exact = oracle.whole_idea.inverse(oracle.fractions(rows))
    for found, row in zip(Matrix(rows).inverse(), exact):
        assert found == digits(12, list(map(float, row)))


def test_an_ill_conditioned_matrix_is_inverted_while_some_digits_are_left():
    assert hilbert(8).inverse().is_close(hilbert(8).exact().inverse(), 1e-5)


def test_one_too_ill_conditioned_for_floats_is_refused_and_inverts_exactly():
    A = hilbert(12)
    with pytest.raises(SingularMatrixError, match=r"exact\(\)"):
        A.inverse()
    assert A.rank() < 12
    assert A.exact() @ A.exact().inverse() == Matrix.identity(12)


def test_a_singular_matrix_of_floats_has_a_determinant_of_zero():
    assert Matrix([[1.0, 2.0], [2.0, 4.0]]).determinant() == 0


def test_the_textbook_line_works_as_written_in_floats_and_in_fractions():
    X, y = Matrix([[1, 1], [1, 2], [1, 3]]), [1, 2, 2]
    assert (X.T @ X).inverse() @ X.T @ y == digits(13, (2 / 3, 1 / 2))
    X = X.exact()
    assert (X.T @ X).inverse() @ X.T @ y == (Fraction(2, 3), Fraction(1, 2))
