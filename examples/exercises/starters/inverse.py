"""Level 3, inverse: Gauss-Jordan elimination.

Read tinyreg/textbook/gauss_jordan.py beside it. Edit this file, then grade it:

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
# 1. Postcondition: what is A @ A.inverse()? Ask in floats, and again in Fractions.
# 2. What should inverse() do with a singular matrix? The error is tinyreg.SingularMatrixError.
#    Draw singular_matrices(4): there is more to round in a larger one.
# 3. Metamorphic: what happens to the inverse when A is multiplied by a number, however small?
#    nonzero_powers_of_two() draws factors that round nothing.
# 4. Model-based: floats should agree with Fractions, even when an entry is nearly zero.
#    [[1e-20, a], [b, c]] has an inverse for any a, b and c from 1 to 9.
# 5. What does A.solve(b) promise about its result, and about b?
# 6. What happens to the determinant when two rows change places?
# 7. invertible_matrices() makes one entry of each row stand out, so pivots seldom tie, and are
#    seldom small. Try 1 in Fractions on matrices(3, 3, st.integers(-2, 2)), whenever the
#    determinant is not 0.
