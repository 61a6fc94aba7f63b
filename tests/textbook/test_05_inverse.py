"""The inverse: test the algebra in Fractions, and the rounding in floats.

In Fractions the definition holds with ==. In floats it does not, so there we hold the result to a
model: the same code, run in Fractions.
"""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.textbook.strategies import (
    entries,
    in_fractions,
    invertible_matrices,
    matrices,
    nonzero_powers_of_two,
    singular_matrices,
)
from tinyreg.textbook import Matrix


def flat(A):
    return [float(entry) for row in A.rows for entry in row]


@given(invertible_matrices())
@example(in_fractions([[1, 0], [1, 1]]))  # the pivot has an equal below it
@example(in_fractions([[1, 2], [0, 1]]))  # a finished row holds a later column's largest entry
@example(in_fractions([[-1, 0], [0, 1]]))  # the pivot is −1, and 0 is greater
def test_a_matrix_times_its_inverse_is_the_identity(A):
    """Loop over eliminate([A | I]), and keep the right half. One float would spoil Fractions."""
    n, _ = A.shape
    assert entries(A @ A.inverse()) == entries(Matrix.identity(n))


@given(invertible_matrices())
def test_inverting_leaves_the_matrix_as_it_was(A):
    """Elimination works in place, so give it new lists."""
    before = entries(A)
    A.inverse()
    assert entries(A) == before


@given(singular_matrices())
def test_a_singular_matrix_is_refused(A):
    """If a step's pivot is 0, its column cannot be cleared. Raise ValueError."""
    with pytest.raises(ValueError):
        A.inverse()


@given(matrices().filter(lambda A: A.shape[0] != A.shape[1]))
def test_a_matrix_that_is_not_square_is_refused(A):
    """Look at the shape before you eliminate, and raise ValueError."""
    with pytest.raises(ValueError):
        A.inverse()


@given(invertible_matrices())
@example(in_fractions([[0, 1], [1, 1]]))
def test_floats_agree_with_fractions_when_entries_are_nearly_zero(A):
    """To divide by a tiny pivot magnifies every rounding error. Take the one farthest from 0."""
    nearly = Matrix([[float(entry) or 1e-20 for entry in row] for row in A.rows])
    assert flat(nearly.inverse()) == pytest.approx(flat(A.inverse()), abs=1e-9)


@given(invertible_matrices(), nonzero_powers_of_two())
@example(in_fractions([[0, 2], [1, 3]]), 0.25)  # the rows must be swapped for a pivot under 1
def test_scaling_a_matrix_scales_its_inverse_the_other_way(A, k):
    """A small pivot may only mean small units. No threshold on it tells what is singular."""
    scaled = Matrix([[k * entry for entry in row] for row in A.rows])
    unscaled = [k * entry for entry in flat(scaled.inverse())]
    assert unscaled == pytest.approx(flat(A.inverse()), abs=1e-9)


def one_to_nine_over(divisor):
    return Matrix([[entry / divisor for entry in row] for row in [[1, 2, 3], [4, 5, 6], [7, 8, 9]]])


@given(st.sampled_from([1, 10]).map(one_to_nine_over))
def test_a_matrix_that_is_singular_but_for_rounding_is_refused(A):
    """In floats, a pivot that should be 0 comes out near 1e-16. Ask is_nearly_singular."""
    with pytest.raises(ValueError):
        A.inverse()
