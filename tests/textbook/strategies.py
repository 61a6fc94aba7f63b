"""The strategies of tinyreg.testing, made to draw the textbook's Matrix rather than the library's.

The laws never ask whether a result is a list or a tuple: they compare `entries(A)` and `list(v)`.
"""

from collections import namedtuple
from fractions import Fraction

from hypothesis import strategies as st

from tinyreg import testing
from tinyreg.textbook import Matrix

Problem = namedtuple("Problem", "X y theta")
Labelled = namedtuple("Labelled", "X labels")

# These draw plain numbers and lists, so they serve as they are.
nonzero_powers_of_two = testing.nonzero_powers_of_two
small_fractions = testing.small_fractions
small_integers = testing.small_integers
vectors = testing.vectors


def entries(A):
    return [list(row) for row in A.rows]


def in_fractions(rows):
    return Matrix([[Fraction(entry) for entry in row] for row in rows])


def ordinary_numbers():
    """Small integers, and numbers such as 2.75. Quarters are exact in floats, so == still holds."""
    return small_integers() | st.integers(-36, 36).map(lambda quarters: quarters / 4)


@st.composite
def with_ones(draw, rows):
    """The rows, each after a 1. They may be divided by 4, since data are seldom whole numbers."""
    unit = draw(st.sampled_from([1, 0.25]))
    return [[1, *(unit * x for x in row)] for row in rows]


def matrices():
    return testing.matrices(entries=ordinary_numbers()).map(lambda A: Matrix(A.rows))


def chains(length):
    return testing.chains(length).map(lambda chain: [Matrix(A.rows) for A in chain])


def invertible_matrices():
    return testing.invertible_matrices().map(in_fractions)


def singular_matrices():
    return testing.singular_matrices().map(in_fractions)


@st.composite
def vector_pairs(draw):
    """Two vectors of one length. A composite strategy can let one draw depend on another."""
    size = draw(st.integers(1, 5))
    return draw(testing.vectors(size)), draw(testing.vectors(size))


@st.composite
def problems(draw):
    """X with its column of ones, y, and a guess at θ, all in Fractions. One line fits best."""
    rows, _ = draw(testing.independent_rows())
    X = in_fractions(draw(with_ones(rows)))
    y, theta = (draw(vectors(size, ordinary_numbers())) for size in X.shape)
    return Problem(X, list(map(Fraction, y)), list(map(Fraction, theta)))


@st.composite
def labelled_rows(draw):
    """X with its column of ones, and a class for each row."""
    rows, labels = draw(testing.labelled_rows())
    highest = draw(st.integers(2, 4))  # there may be more than three classes
    labels = [highest if label == 2 else label for label in labels]
    return Labelled(Matrix(draw(with_ones(rows))), labels)


@st.composite
def varied_vectors(draw):
    """Numbers that are not all the same."""
    first, step = draw(ordinary_numbers()), draw(st.integers(1, 9))
    others = draw(st.lists(ordinary_numbers(), max_size=5))
    return list(draw(st.permutations([first, first + step, *others])))


@st.composite
def repeated_problems(draw):
    """A problem with each row of X twice. Whichever row is left out, one line still fits best."""
    X, y, theta = draw(problems())
    again = draw(vectors(len(y)))
    return Problem(Matrix([*X.rows, *X.rows]), [*y, *map(Fraction, again)], theta)


@st.composite
def yes_or_no_rows(draw):
    """X and labels of 0 and 1. Each row is a no, a yes and one more, so no line separates them."""
    rows, _ = draw(testing.independent_rows())
    n = len(rows)
    labels = [0] * n + [1] * n + draw(vectors(n, st.integers(0, 1)))
    return Labelled(Matrix(draw(with_ones(rows * 3))), labels)
