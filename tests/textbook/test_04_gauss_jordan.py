"""Gauss-Jordan elimination: plant the answer, and see that it is found.

We need no second solver to test a solver. Draw x, work out b = Ax, and ask for x back.
"""

from hypothesis import example, given
from hypothesis import strategies as st

from tests.textbook.strategies import in_fractions, invertible_matrices, vectors
from tinyreg import textbook
from tinyreg.textbook import Matrix


# With so few values, entries often tie.
@given(vectors(4, st.sampled_from([0, 1, -1, 2, -2, 0.5])), st.integers(0, 3))
@example([0, 0.25, -0.5, 0], 0)
def test_the_pivot_is_the_unfinished_entry_farthest_from_zero(column, top):
    """largest returns the number of a row, from `top` down. −5 is farther from 0 than 2 is."""
    row = textbook.gauss_jordan.largest(column, top)
    assert row >= top
    assert abs(column[row]) == max(abs(entry) for entry in column[top:])


@st.composite
def planted_equations(draw):
    A = draw(invertible_matrices())
    return A, draw(vectors(len(A.rows)))


@given(planted_equations())
@example((in_fractions([[1, 0], [1, 1]]), [1, 0]))  # the pivot has an equal below it
@example((in_fractions([[-1]]), [1]))  # the pivot is −1
def test_elimination_turns_the_equations_into_their_solution(A_and_x):
    """[A | Ax] becomes [I | x]. In clear, swap, then divide, then subtract from the other rows."""
    A, x = A_and_x
    rows = [[*row, b] for row, b in zip(A.rows, A.times(x))]
    list(textbook.gauss_jordan.eliminate(rows))
    solved = [[*row, value] for row, value in zip(Matrix.identity(len(x)).rows, x)]
    assert [list(row) for row in rows] == solved
