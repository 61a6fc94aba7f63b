"""Multiplication: first the definition, and then the algebra that follows from it.

The entries are small integers or Fractions, which never round, so every law holds with ==.
"""

import pytest
from hypothesis import assume, example, given

from tests.textbook.strategies import chains, entries, matrices, small_fractions
from tinyreg.textbook import Matrix


# @example adds an input that is too rare to leave to chance: here, a row that sums to zero.
@given(chains(2))
@example([Matrix([[1, -1]]), Matrix([[1], [0]])])
def test_each_entry_of_a_product_is_a_row_times_a_column(pair):
    """Entry (i, j) is Σₖ Aᵢₖ·Bₖⱼ. The columns of B are the rows of B.T."""
    A, B = pair
    inner, width = B.shape
    sums = [[sum(a[k] * B.rows[k][j] for k in range(inner)) for j in range(width)] for a in A.rows]
    assert entries(A @ B) == sums


@given(chains(2))
def test_a_vector_multiplies_as_a_column_does(pair):
    """If B is not a Matrix it is a vector, and A @ B is A.times(B)."""
    A, B = pair
    v = [row[0] for row in B.rows]
    assert list(A @ v) == list(A.times(v)) == [row[0] for row in (A @ B).rows]


@given(small_fractions(), small_fractions())
def test_a_product_of_fractions_is_exact(a, b):
    """A sum that starts from 0.0, not 0, turns Fractions into floats."""
    assert entries(Matrix([[a]]) @ Matrix([[b]])) == [[a * b]]
    assert list(Matrix([[a]]) @ [b]) == [a * b]


@given(chains(3))
def test_products_can_be_grouped_either_way(chain):
    """Return a new Matrix, and leave A and B as they are."""
    A, B, C = chain
    assert entries((A @ B) @ C) == entries(A @ (B @ C))


@given(chains(2))
def test_transposing_a_product_reverses_it(pair):
    """(AB)ᵀ = BᵀAᵀ. A product has as many rows as A, and as many columns as B."""
    A, B = pair
    assert entries((A @ B).T) == entries(B.T @ A.T)


@given(matrices(), matrices())
def test_shapes_that_do_not_fit_are_refused(A, B):
    """A row of A must be as long as a column of B. If it is not, raise ValueError, as dot does."""
    assume(A.shape[1] != B.shape[0])  # most pairs pass, so this filter is cheap
    with pytest.raises(ValueError):
        A @ B
