"""The transpose: a law can be true and still be weak.

A transpose that does nothing obeys the second law. The first, a postcondition, leaves no room.
"""

from hypothesis import given

from tests.textbook.strategies import entries, matrices


@given(matrices())
def test_the_rows_of_the_transpose_are_the_columns(A):
    """Return a Matrix whose row j holds entry j of each row of A. A need not be square."""
    _, width = A.shape
    assert entries(A.T) == [[row[j] for row in A.rows] for j in range(width)]


@given(matrices())
def test_transposing_twice_changes_nothing(A):
    """Return a new Matrix, and leave A as it is."""
    before = entries(A)
    assert entries(A.T.T) == before
