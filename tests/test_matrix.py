"""The laws of matrix arithmetic. On small integers, all of them hold with ==."""

import pickle
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.oracle import whole_idea
from tests.strategies import any_float
from tinyreg import DataError, Matrix, ShapeError, explain_inverse, textbook
from tinyreg.testing import chains, matrices, small_integers, vectors
from tinyreg.textbook.vectors import dot

A = Matrix([[1, 2, 3], [4, 5, 6]])


@given(matrices())
def test_transposing_moves_entry_ij_to_ji(A):
    rows, columns = A.shape
    assert A.T.shape == (columns, rows)
    assert all(A.T[j, i] == A[i, j] for i in range(rows) for j in range(columns))
    assert A.T.transpose() == A


@given(chains())
def test_the_product_agrees_with_the_oracle(pair):
    A, B = pair
    assert list(map(list, A @ B)) == whole_idea.multiply(A.rows, B.rows)


@given(chains())
def test_transposing_a_product_reverses_it(pair):
    A, B = pair
    assert (A @ B).T == B.T @ A.T


@given(chains(3))
def test_multiplication_is_associative(triple):
    A, B, C = triple
    assert (A @ B) @ C == A @ (B @ C)


@given(matrices(2, 3), matrices(3, 2), matrices(3, 2), small_integers())
def test_multiplication_is_linear(A, B, C, k):
    assert A @ (B + k * C) == A @ B + (A @ C) * k


@given(matrices())
def test_the_identity_changes_nothing_from_either_side(A):
    rows, columns = A.shape
    assert Matrix.identity(rows) @ A == A == A @ Matrix.identity(columns)


@given(matrices(2, 3), matrices(2, 3))
def test_subtraction_undoes_addition(A, B):
    assert (A + B) - B == A == (A + B) + -B


def test_a_vector_is_any_flat_sequence_and_comes_back_as_a_tuple():
    assert A @ [0, 1, 2] == A @ range(3) == A @ iter((0, 1, 2)) == (8, 17)
    assert A @ Matrix.column([0, 1, 2]) == Matrix([[8], [17]])


@given(vectors(4, st.integers()), vectors(4, st.integers() | st.fractions()))
def test_the_dot_product_agrees_with_the_oracle(a, b):
    assert dot(a, b) == whole_idea.dot(a, b)


@given(matrices(entries=any_float))
def test_exact_keeps_every_value_as_a_fraction(A):
    assert A.exact() == A
    assert {type(entry) for row in A.exact() for entry in row} == {Fraction}


def test_decimals_are_read_exactly():
    assert Matrix([[Decimal("0.1")]])[0, 0] == Fraction(1, 10)


@pytest.mark.parametrize("unit", [1e-200, 1.0, 1e200])
def test_closeness_is_measured_against_the_largest_entry(unit):
    B = unit * Matrix([[1, 0]])
    assert B.is_close(unit * Matrix([[1, 1e-10]]))
    assert not B.is_close(unit * Matrix([[1, 1e-8]]))
    assert B.is_close(unit * Matrix([[1, 1e-8]]), tolerance=1e-7)
    assert not B.is_close(B.T)


def test_a_matrix_cannot_be_changed_even_through_the_rows_it_was_given():
    rows = [[1, 2]]
    B = Matrix(rows)
    rows[0][0] = 9
    with pytest.raises(AttributeError, match="cannot (assign|delete)"):
        B.rows = ()
    with pytest.raises(AttributeError, match="cannot (assign|delete)"):
        del B.rows
    assert B.rows == ((1, 2),)


@pytest.mark.parametrize("kind", [int, float, Fraction])
def test_no_operation_changes_a_matrix_or_a_vector(kind):
    rows, b = [[kind(0), kind(2)], [kind(4), kind(1)]], [2, 9]
    B = Matrix(rows)
    assert B @ B.solve(b) == B.inverse() @ (B @ b) == (2, 9)
    assert (B.determinant(), B.rank()) == (-8, 2)
    assert (B.rows, rows, b) == (((0, 2), (4, 1)), [[0, 2], [4, 1]], [2, 9])


def test_a_matrix_is_a_value():
    assert len({A, 1.0 * A, pickle.loads(pickle.dumps(A)), eval(repr(A))}) == 1
    assert A not in (2 * A, A.T, A.rows)


@pytest.mark.parametrize(
    ("mistake", "error", "words"),
    [
        (lambda: Matrix([]), ShapeError, "empty"),
        (lambda: Matrix([[]]), ShapeError, "empty"),
        (lambda: Matrix([1, 2]), ShapeError, "each row of a matrix must be a sequence"),
        (lambda: Matrix([[4, 1], [2, 5, 9]]), ShapeError, "row 2 .* length is 3.* is 2"),
        (lambda: Matrix([[4, 1], [2]]), ShapeError, "row 2 .* length is 1"),
        (lambda: Matrix([[1, 2], [float("nan"), 4]]), DataError, "column 1, row 2 .* nan"),
        (lambda: Matrix([[1, "2"]]), DataError, "column 2, row 1 .* text"),
        (lambda: Matrix.identity(0), DataError, "n=0"),
        (lambda: A @ A, ShapeError, r"\(2, 3\) and B's is \(2, 3\)"),
        (lambda: A @ [1, 2], ShapeError, "a row of B for each column of A"),
        (lambda: A @ [1, 2, 3, 4], ShapeError, "a row of B for each column of A"),
        (lambda: A + A.T, ShapeError, "same shape"),
        (lambda: A - Matrix([[1, 2, 3]]), ShapeError, "same shape"),
        (lambda: A + 1, ShapeError, "a Matrix on both sides"),
        (lambda: A * A, DataError, "use @"),
        (lambda: A.inverse(), ShapeError, "square"),
        (lambda: A.determinant(), ShapeError, "square"),
        (lambda: A.solve([1, 2]), ShapeError, "square.* use normal_equation"),
        (lambda: Matrix.identity(2).solve([1]), ShapeError, "a row of B for each row of A"),
    ],
)
def test_a_mistake_is_named(mistake, error, words):
    with pytest.raises(error, match=words):
        mistake()


@pytest.mark.parametrize(
    "overflow",
    [
        lambda B: B @ B,
        lambda B: B + B,
        lambda B: B - -B,
        lambda B: 2 * B,
        lambda B: -2 * B,
        lambda B: B.determinant(),
        lambda B: B.inverse().determinant(),
        lambda B: B.inverse().solve([10, 10]),
        lambda B: (0.01 * B.inverse()).inverse(),
    ],
)
def test_a_result_beyond_the_range_of_floats_is_an_error(overflow):
    with pytest.raises(DataError, match="beyond the range of floats"):
        overflow(1e308 * Matrix.identity(2))


def test_a_matrix_prints_as_a_grid_rounded_for_reading_and_a_notebook_shows_the_same():
    inverse = Matrix([[1, 2], [3, 4]]).inverse()
    assert str(inverse) == "[  -2     1 ]\n[ 1.5  -0.5 ]"
    assert inverse._repr_html_() == f"<pre>{inverse}</pre>"
    assert explain_inverse(inverse)._repr_html_() == f"<pre>{explain_inverse(inverse)}</pre>"


def test_it_is_the_textbooks_matrix_and_a_subclass_still_tells_matrices_apart():
    class Mine(Matrix):
        pass

    plain = textbook.Matrix(A.rows)
    assert isinstance(A, textbook.Matrix) and A == plain == Matrix(plain)
    assert plain @ plain.T == A @ plain.T
    assert Mine([[1]]) == Mine([[1]]) != Mine([[2]])
