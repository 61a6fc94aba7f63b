"""Level 3, inverse. The definition catches the bugs of algebra; those of floats need more."""

from fractions import Fraction

import pytest
from hypothesis import example, given

from tinyreg import Matrix, SingularMatrixError
from tinyreg.testing import invertible_matrices, nonzero_powers_of_two, singular_matrices, vectors


# Small entries keep the later pivots below what the finished rows hold.
@given(invertible_matrices())
def test_a_matrix_times_its_inverse_is_the_identity(A: Matrix) -> None:
    n, _ = A.shape
    small = Fraction(1, 1000) * A
    assert small.rank() == n
    assert small @ small.inverse() == Matrix.identity(n)


# Zeros on the diagonal are rare, so one @example makes sure of them, whatever the seed.
@given(invertible_matrices(3))
@example(Matrix([[0, 3, 1], [-2, 1, 0], [0, 0, 1]]))
def test_floats_agree_with_fractions_when_entries_are_nearly_zero(A: Matrix) -> None:
    B = Matrix([[entry or 1e-20 for entry in row] for row in A])
    assert B.inverse().is_close(A.exact().inverse())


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


@given(singular_matrices(3))
def test_a_singular_matrix_is_refused(A: Matrix) -> None:
    with pytest.raises(SingularMatrixError):
        A.inverse()
