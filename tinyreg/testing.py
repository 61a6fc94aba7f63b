"""Hypothesis strategies for matrices and regression, shared by the tests and the exercises.

They build valid inputs rather than filter for them: more than half of naively drawn matrices
are singular. Their numbers are small integers, which floats do not round, so many laws of
algebra can be tested with `==`.
This is the only module that needs hypothesis.
"""

from fractions import Fraction
from typing import NamedTuple, Union

from hypothesis import strategies as st

from .matrix import Matrix
from .textbook.vectors import Number, dot

Size = Union[int, None]  # None lets Hypothesis choose
Entries = Union[st.SearchStrategy[Number], None]  # None stands for small integers
RowList = list[list[Number]]


class Sample(NamedTuple):
    """Rows and their targets."""

    X: RowList
    y: list[Number]


class Planted(NamedTuple):
    """A sample in which y = intercept + Σ coefficientⱼ·xⱼ, exactly."""

    X: RowList
    y: list[Number]
    intercept: int
    coefficients: tuple[int, ...]


def small_integers() -> st.SearchStrategy[int]:
    """Integers from −9 to 9."""
    return st.integers(-9, 9)


def small_fractions() -> st.SearchStrategy[Fraction]:
    """Fractions such as −7/3."""
    return st.builds(Fraction, small_integers(), st.integers(1, 6))


def nonzero_powers_of_two() -> st.SearchStrategy[float]:
    """±2ᵏ, from about 1e-24 to 1e24. Multiplying a float by one rounds nothing."""
    return st.builds(lambda s, k: s * 2.0**k, st.sampled_from([1, -1]), st.integers(-80, 80))


def vectors(size: int, entries: Entries = None) -> st.SearchStrategy[list[Number]]:
    """Lists of this many entries, which are small integers unless others are given."""
    return st.lists(small_integers() if entries is None else entries, min_size=size, max_size=size)


@st.composite
def matrices(
    draw: st.DrawFn, rows: Size = None, columns: Size = None, entries: Entries = None
) -> Matrix:
    """Any matrix, of up to 4×4 unless a size is given."""
    rows, columns = (size or draw(st.integers(1, 4)) for size in (rows, columns))
    return Matrix(draw(vectors(rows, vectors(columns, entries))))


@st.composite
def chains(draw: st.DrawFn, length: int = 2) -> tuple[Matrix, ...]:
    """Matrices whose shapes let them be multiplied in order."""
    sizes = draw(vectors(length + 1, st.integers(1, 4)))
    return tuple(draw(matrices(rows, columns)) for rows, columns in zip(sizes, sizes[1:]))


@st.composite
def invertible_matrices(draw: st.DrawFn, size: Size = None) -> Matrix:
    """Square integer matrices that have an inverse.

    Each diagonal entry is larger in size than the rest of its row added together.
    The rows are then shuffled, so that elimination has to swap them.
    """
    n = size or draw(st.integers(1, 4))
    rows = [list(row) for row in draw(matrices(n, n))]
    for i, row in enumerate(rows):
        row[i] = (sum(map(abs, row)) + 1) * (-1 if row[i] < 0 else 1)
    return Matrix(draw(st.permutations(rows)))


@st.composite
def singular_matrices(draw: st.DrawFn, size: Size = None) -> Matrix:
    """Square integer matrices without an inverse: an n×(n−1) matrix times an (n−1)×n one."""
    n = size or draw(st.integers(2, 5))
    if n == 1:
        return Matrix([[0]])
    return Matrix(draw(matrices(n, n - 1)) @ draw(matrices(n - 1, n)))


@st.composite
def independent_rows(draw: st.DrawFn, features: Size = None) -> Sample:
    """X and y with one best fit, and at least one more row than it has unknowns."""
    p = features or draw(st.integers(1, 3))
    corner = draw(vectors(p))
    edges = draw(invertible_matrices(p))
    others = draw(st.lists(vectors(p), min_size=1, max_size=5))
    rows = [corner, *([a + b for a, b in zip(corner, edge)] for edge in edges), *others]
    return Sample(list(draw(st.permutations(rows))), draw(vectors(len(rows))))


@st.composite
def planted_lines(draw: st.DrawFn, features: Size = None) -> Planted:
    """X, y and the linear relationship that made y, which a fit should recover."""
    X, _ = draw(independent_rows(features))
    intercept, *coefficients = draw(vectors(len(X[0]) + 1))
    y = [intercept + dot(row, coefficients) for row in X]
    return Planted(X, y, intercept, tuple(coefficients))


@st.composite
def labelled_rows(draw: st.DrawFn) -> Sample:
    """X, and labels among 0, 1 and 2 of which at least two occur."""
    X, _ = draw(independent_rows())
    labels = [0, 1, *draw(vectors(len(X) - 2, st.integers(0, 2)))]
    return Sample(X, list(draw(st.permutations(labels))))
