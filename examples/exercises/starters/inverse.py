"""Level 3, inverse: Gauss-Jordan elimination. Read tinyreg/elimination.py beside it.

Edit this file, then grade it:

    python -m examples.exercises.grade inverse
"""

from hypothesis import given
from hypothesis import strategies as st

from tinyreg import Matrix


@given(st.integers(1, 4), st.sampled_from([-2, -1, 1, 2]))
def test_a_multiple_of_the_identity_has_full_rank(n: int, k: int) -> None:
    assert (k * Matrix.identity(n)).rank() == n


# Elimination has almost nothing to do there. Give it work, with invertible_matrices() and
# singular_matrices() from tinyreg.testing.
#
# A.inverse() works in floats, so compare with is_close. A.exact().inverse() works in Fractions,
# so compare with ==. They take different paths through the library, and both can hide bugs.
#
# 1. Postcondition: what is A @ A.inverse()?
# 2. What should inverse() do with a singular matrix? The error is tinyreg.SingularMatrixError.
# 3. Metamorphic: what happens to the inverse when A is multiplied by a number, however small?
#    nonzero_powers_of_two() draws factors that round nothing.
# 4. Model-based: floats should agree with Fractions, even when some entries are nearly zero.
#    Put 1e-20 in place of the zeros of an invertible matrix, and it stays invertible.
# 5. What does A.solve(b) promise about its result, and about b?
# 6. What happens to the determinant when two rows change places?
