"""Level 2, matrix: transpose, multiply, add and scale.

Read tinyreg/textbook/matrix.py beside it. Edit this file, then grade it:

    python -m examples.exercises.grade matrix
"""

from hypothesis import given

from tinyreg import Matrix
from tinyreg.testing import matrices


@given(matrices())
def test_transposing_twice_changes_nothing(A: Matrix) -> None:
    assert A.T.T == A


# That law is true, and weak: a transpose that does nothing obeys it too. The entries here are
# small integers, so every law below holds with ==.
#
# 1. Postcondition: where does A[i, j] end up in A.T? Check A.T.shape, (rows, columns), first.
# 2. Model-based: compute each entry of A @ B yourself. chains(2), from tinyreg.testing, draws
#    a pair (A, B) whose shapes fit.
# 3. Metamorphic: how do + and - relate? matrices(2, 3) draws matrices of one shape.
# 4. Inductive: how does (k + 1) * A follow from k * A? @given takes a strategy for each argument.
# 5. What should be refused? Import pytest, and ShapeError from tinyreg, then write
#    `with pytest.raises(ShapeError):` above a product that does not exist.
# 6. Some bugs need a coincidence, such as entries that cancel or repeat. Make those common: try
#    1 and 2 again on matrices(3, 3, st.integers(-1, 1)), after
#    `from hypothesis import strategies as st`.
