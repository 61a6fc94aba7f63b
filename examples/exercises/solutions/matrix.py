"""Level 2, matrix. Definitions, checked entry by entry, leave a bug nowhere to hide."""

from itertools import product

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from tinyreg import Matrix, ShapeError
from tinyreg.testing import chains, matrices, small_integers

# With so few values, entries often cancel and columns often repeat.
COINCIDENCES = matrices(3, 3, st.integers(-1, 1))


@given(matrices() | COINCIDENCES)
def test_transposing_exchanges_rows_and_columns(A: Matrix) -> None:
    rows, columns = A.shape
    assert A.T.shape == (columns, rows)
    for i, j in product(range(rows), range(columns)):
        assert A.T[j, i] == A[i, j]


@given(chains(2) | st.tuples(COINCIDENCES, COINCIDENCES))
def test_each_entry_of_a_product_is_a_row_times_a_column(pair: tuple[Matrix, ...]) -> None:
    A, B = pair
    C = A @ B
    (rows, inner), (_, columns) = A.shape, B.shape
    assert C.shape == (rows, columns)
    for i, j in product(range(rows), range(columns)):
        assert C[i, j] == sum(A[i, k] * B[k, j] for k in range(inner))


@given(matrices(2, 3), matrices(2, 3))
def test_subtracting_undoes_adding(A: Matrix, B: Matrix) -> None:
    assert (A + B) - B == A


@given(matrices(), small_integers())
def test_scaling_is_repeated_adding(A: Matrix, k: int) -> None:
    assert (k + 1) * A == k * A + A


@given(matrices(), matrices())
def test_shapes_that_do_not_fit_are_refused(A: Matrix, B: Matrix) -> None:
    assume(A.shape[1] != B.shape[0])  # most pairs pass, so this filter is cheap
    with pytest.raises(ShapeError):
        A @ B
