"""The laws of the inverse, the determinant and the rank, where nothing is rounded."""

import copy
from fractions import Fraction
from itertools import combinations, permutations
from math import prod

import pytest
from hypothesis import given

from tests import oracle
from tinyreg import Matrix, SingularMatrixError, textbook
from tinyreg.numerics.solving import replay, steps_of
from tinyreg.testing import (
    invertible_matrices,
    matrices,
    singular_matrices,
    small_fractions,
    vectors,
)


@given(invertible_matrices())
def test_a_matrix_times_its_inverse_is_the_identity(A):
    inverse = A.exact().inverse()
    assert A @ inverse == Matrix.identity(A.shape[0]) == inverse @ A


@given(invertible_matrices())
def test_the_inverse_agrees_with_the_oracle(A):
    assert A.exact().inverse() == Matrix(oracle.whole_idea.inverse(oracle.fractions(A)))


@given(invertible_matrices(3), invertible_matrices(3))
def test_inverting_a_product_reverses_it(A, B):
    A, B = A.exact(), B.exact()
    assert (A @ B).inverse() == B.inverse() @ A.inverse()


@given(invertible_matrices(3), vectors(3, small_fractions()))
def test_solving_undoes_multiplying(A, x):
    assert A.exact().solve(A @ x) == tuple(x)


@given(singular_matrices())
def test_a_singular_matrix_has_no_inverse_no_volume_and_less_than_full_rank(A):
    with pytest.raises(SingularMatrixError):
        A.exact().inverse()
    assert A.determinant() == 0
    assert A.rank() < A.shape[0]


def test_the_first_dependent_column_is_named():
    with pytest.raises(SingularMatrixError, match="column 2 is zero or a combination"):
        Matrix([[1, 2, 0], [2, 4, 1], [3, 6, 5]]).exact().inverse()


@given(matrices(4, 4))
def test_the_determinant_is_the_signed_sum_over_permutations(A):
    def sign(order):
        return (-1) ** sum(a > b for a, b in combinations(order, 2))

    terms = [sign(p) * prod(A[i, p[i]] for i in range(4)) for p in permutations(range(4))]
    assert A.determinant() == sum(terms)


@given(matrices(3, 3, small_fractions()), matrices(3, 3))
def test_determinants_multiply(A, B):
    assert (A @ B).determinant() == A.determinant() * B.determinant()


def test_ints_give_an_exact_determinant_and_rank_where_floats_could_not():
    A = Matrix([[10**30 + 1, 10**30], [10**30, 10**30 - 1]])
    assert (A.determinant(), A.rank()) == (-1, 2)


@given(matrices())
def test_rows_and_columns_have_the_same_rank(A):
    assert A.rank() == A.T.rank() == (A.T @ A).rank()


def test_fractions_stay_exact_and_ints_divide_into_floats():
    A = Matrix([[3]])
    assert repr(A.solve([1])) == repr(A.exact().solve([1.0])) == repr((1 / 3,))
    assert A.exact().solve([1]) == (Fraction(1, 3),)
    assert [type(B.determinant()) for B in (A, A.exact(), 1.0 * A)] == [int, Fraction, float]


@given(invertible_matrices())
def test_each_pivot_is_the_largest_entry_left_in_its_column(A):
    for step in steps_of(A.exact().rows):
        assert abs(step.pivot) == max(map(abs, step.factors[step.top :]))


def test_recording_and_replaying_steps_leaves_the_input_as_it_was():
    A, B = [[0, 2], [4, 1]], [[2], [9]]
    before = copy.deepcopy((A, B))
    assert replay(steps_of(A), B) == [[2], [1]]
    assert before == (A, B)


@given(invertible_matrices())
def test_in_fractions_the_librarys_inverse_is_the_textbooks(A):
    assert A.exact().inverse() == textbook.Matrix(A.exact().rows).inverse()
