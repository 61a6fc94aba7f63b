"""Level 3, inverse. The definition catches the bugs of algebra; those of floats need more."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tinyreg import Matrix, SingularMatrixError
from tinyreg.testing import (
    invertible_matrices,
    matrices,
    nonzero_powers_of_two,
    singular_matrices,
    vectors,
)


@given(invertible_matrices())
def test_a_matrix_times_its_inverse_is_close_to_the_identity(A: Matrix) -> None:
    n, _ = A.shape
    assert (A @ A.inverse()).is_close(Matrix.identity(n))


# With so few values, pivots are often zero, negative or tied.
@given(matrices(3, 3, st.integers(-2, 2)))
def test_in_fractions_a_matrix_times_its_inverse_is_the_identity(A: Matrix) -> None:
    if A.determinant() != 0:
        assert A @ A.exact().inverse() == Matrix.identity(3)


@given(vectors(3, st.integers(1, 9)))
def test_floats_agree_with_fractions_when_an_entry_is_nearly_zero(entries: list[int]) -> None:
    a, b, c = entries
    A = Matrix([[1e-20, a], [b, c]])
    assert A.inverse().is_close(A.exact().inverse())


@given(invertible_matrices(2), nonzero_powers_of_two())
def test_scaling_a_matrix_scales_its_inverse_the_other_way(A: Matrix, k: float) -> None:
    assert (k * A).inverse() == (1 / k) * A.inverse()


@given(invertible_matrices(2))
def test_exchanging_two_rows_negates_the_determinant(A: Matrix) -> None:
    assert Matrix(reversed(A.rows)).determinant() == -A.determinant()


@given(invertible_matrices(2), vectors(2))
def test_solving_gives_a_solution_and_leaves_b_alone(A: Matrix, b: list[int]) -> None:
    before = list(b)
    x = A.exact().solve(b)
    assert list(A @ x) == b == before


@given(singular_matrices(4))
def test_a_singular_matrix_is_refused(A: Matrix) -> None:
    with pytest.raises(SingularMatrixError):
        A.inverse()
