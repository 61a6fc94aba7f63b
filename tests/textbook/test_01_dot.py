"""The dot product, and the first idea: a property is a law that holds for every input.

@given calls a test with many inputs. If one breaks the law, Hypothesis shrinks it to the simplest
that still does. In each law the code's result is on the left, and the right answer on the right.
"""

import pytest
from hypothesis import given

from tests.textbook.strategies import small_fractions, small_integers, vector_pairs, vectors
from tinyreg import textbook


@given(small_fractions(), small_fractions())
def test_the_dot_product_of_single_numbers_is_their_product(a, b):
    """Multiply the entries. A sum that starts from 0.0, not 0, turns Fractions into floats."""
    assert textbook.vectors.dot([a], [b]) == a * b


@given(vector_pairs(), small_integers(), small_integers())
def test_one_more_pair_of_entries_adds_their_product(pair, x, y):
    """Every pair counts, the first and the last too. With the law above, this defines a·b."""
    a, b = pair
    assert textbook.vectors.dot([*a, x], [*b, y]) == textbook.vectors.dot(a, b) + x * y


@given(vectors(2), vectors(3))
def test_vectors_of_different_lengths_are_refused(a, b):
    """zip stops silently at the shorter vector. Compare the lengths, and raise ValueError."""
    with pytest.raises(ValueError):
        textbook.vectors.dot(a, b)
    with pytest.raises(ValueError):
        textbook.vectors.dot(b, a)
