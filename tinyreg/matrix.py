"""What is a matrix? Rows of numbers that can be transposed, multiplied and inverted.

That is enough to fit a line. Here is y = 2x, by θ = (XᵀX)⁻¹Xᵀy:

>>> X, y = Matrix([[1], [2], [3]]).exact(), [2, 4, 6]
>>> (X.T @ X).inverse() @ X.T @ y
(Fraction(2, 1),)

Fractions stay exact. One float makes the arithmetic float, and so does dividing ints.
elimination.py does the inverting. Floats reach it through balance.py, which only makes them safe.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cached_property
from itertools import chain
from typing import Any, overload

from .balance import float_determinant, float_inverse, float_rank, float_solve
from .checks import as_number, checked_count, checked_numbers, checked_option, columns_of, iterate
from .elimination import Step, count_pivots, eliminate, pivot_product, replay
from .errors import DataError, ShapeError, SingularMatrixError
from .exact import to_float, within_floats
from .immutable import Immutable
from .vectors import Number, Rows, Vector, add, dot, scale, subtract, unit_vectors


class Matrix(Immutable):
    """A rectangle of ints, floats or Fractions, made from its rows."""

    rows: tuple[tuple[Number, ...], ...]

    def __init__(self, rows: Iterable[Iterable[Number]]) -> None:
        given = list(iterate(rows, "a matrix"))
        first = list(iterate(given[0], "each row of a matrix")) if given else []
        if not first:
            raise ShapeError("the matrix is empty. Give it at least one row and one column.")
        columns = columns_of([first, *given[1:]], len(first), "the matrix")
        checked = [checked_numbers(column, f"column {j}") for j, column in enumerate(columns, 1)]
        super().__init__(rows=tuple(zip(*checked)))

    @staticmethod
    def unchecked(rows: Iterable[Iterable[Number]]) -> Matrix:
        """A matrix from rows that are known to be finite numbers, in a rectangle."""
        matrix = object.__new__(Matrix)
        Immutable.__init__(matrix, rows=tuple(map(tuple, rows)))
        return matrix

    @staticmethod
    def identity(n: int) -> Matrix:
        """The n×n matrix I, with ones on its diagonal."""
        return Matrix(unit_vectors(checked_count(n, "n", least=1)))

    @staticmethod
    def column(values: Iterable[Number]) -> Matrix:
        """A matrix of one column."""
        return Matrix([value] for value in iterate(values, "a column"))

    @property
    def shape(self) -> tuple[int, int]:
        """How many rows, and how many columns."""
        return len(self.rows), len(self.rows[0])

    def __getitem__(self, place: tuple[int, int]) -> Number:
        if not isinstance(place, tuple):
            raise TypeError("write A[i, j] for an entry, or A.rows[i] for a row.")
        i, j = place
        return self.rows[i][j]

    def __iter__(self) -> Iterator[tuple[Number, ...]]:
        return iter(self.rows)

    def __repr__(self) -> str:
        return f"Matrix({[list(row) for row in self.rows]})"

    def exact(self) -> Matrix:
        """The same matrix in Fractions."""
        return Matrix.unchecked(map(Fraction, row) for row in self.rows)

    def transpose(self) -> Matrix:
        """Rows become columns: Aᵀ[j, i] = A[i, j].

        >>> Matrix([[1, 2, 3], [4, 5, 6]]).T
        Matrix([[1, 4], [2, 5], [3, 6]])
        """
        return Matrix.unchecked(zip(*self.rows))

    T = cached_property(transpose)

    def times(self, vector: Vector) -> Vector:
        """A·v: the dot product of each row with v. This is `A @ v` without the checks."""
        return [dot(row, vector) for row in self.rows]

    @overload
    def __matmul__(self, other: Matrix) -> Matrix: ...
    @overload
    def __matmul__(self, other: Vector) -> Vector: ...
    @within_floats("the product")
    def __matmul__(self, other: Any) -> Any:
        """Each column of A·B is A times that column of B. A vector comes back as a tuple.

        >>> Matrix([[1, 2], [3, 4]]) @ Matrix([[0, 1], [1, 0]])
        Matrix([[2, 1], [4, 3]])
        """
        if not isinstance(other, Matrix):
            return (self @ Matrix.column(other)).T.rows[0]
        self._require(self.shape[1] == other.shape[0], "a row of B for each column of A", other)
        columns = [self.times(column) for column in other.T]
        return _finite(zip(*columns))

    @within_floats("the sum")
    def __add__(self, other: Matrix) -> Matrix:
        self._require_same_shape(other)
        return _finite(map(add, self, other))

    @within_floats("the difference")
    def __sub__(self, other: Matrix) -> Matrix:
        self._require_same_shape(other)
        return _finite(map(subtract, self, other))

    @within_floats("the product")
    def __mul__(self, factor: Number) -> Matrix:
        number = as_number(factor)
        if number is None:
            raise DataError("* takes a finite number. To multiply by a matrix or a vector, use @.")
        return _finite(scale(number, row) for row in self)

    __rmul__ = __mul__

    def __neg__(self) -> Matrix:
        return -1 * self

    def is_close(self, other: Matrix, tolerance: float = 1e-9) -> bool:
        """Do the shapes match, and the entries too, to within `tolerance` times the largest?"""
        allowed = Fraction(checked_option(tolerance, "tolerance"))
        A, B = self.exact(), Matrix(other).exact()
        largest = max(map(abs, chain(*A, *B)))
        return A.shape == B.shape and max(map(abs, chain(*(A - B)))) <= allowed * largest

    @within_floats("the inverse")
    def inverse(self) -> Matrix:
        """A⁻¹, the matrix with A·A⁻¹ = I.

        >>> Matrix([[1, 2], [2, 2]]).inverse()
        Matrix([[-1.0, 1.0], [1.0, -0.5]])
        """
        self._require_square()
        if self._kind() is Fraction:
            return self.solve(Matrix.identity(len(self.rows)))
        return _finite(zip(*float_inverse(self.T.rows)))

    @overload
    def solve(self, b: Matrix) -> Matrix: ...
    @overload
    def solve(self, b: Vector) -> Vector: ...
    @within_floats("the solution")
    def solve(self, b: Any) -> Any:
        """The x with A·x = b, where b is a vector or a matrix.

        >>> Matrix([[2, 1], [4, 3]]).solve([4, 10])
        (1.0, 2.0)
        """
        if not isinstance(b, Matrix):
            return self.solve(Matrix.column(b)).T.rows[0]
        self._require_square()
        self._require(self.shape[0] == b.shape[0], "a row of B for each row of A", b)
        if self._kind() is not Fraction:
            return _finite(zip(*float_solve(self.T.rows, b.T.rows)))
        steps = self._exact_steps()
        if count_pivots(steps) < len(self.rows):
            raise singular(steps)
        x = Matrix.unchecked(zip(*(replay(steps, column) for column in b.exact().T))).exact()
        return 1.0 * x if b._kind() is float else x  # 1.0 * turns Fractions into floats

    @within_floats("the determinant")
    def determinant(self) -> Number:
        """The factor by which A scales volumes. Exact for ints and Fractions.

        >>> Matrix([[2, 1], [5, 3]]).determinant()
        1
        """
        self._require_square()
        if self._kind() is float:
            return to_float(float_determinant(self.T.rows))
        return self._kind()(pivot_product(self._exact_steps()))

    @within_floats("an entry")
    def rank(self) -> int:
        """How many columns are independent. Exact for ints and Fractions.

        >>> Matrix([[1, 2], [2, 4]]).rank()
        1
        """
        if self._kind() is float:
            return float_rank(self.T.rows)
        return count_pivots(self._exact_steps())

    def _kind(self) -> type:
        kinds = set(map(type, chain(*self.rows)))
        return float if float in kinds else int if kinds == {int} else Fraction

    def _exact_steps(self) -> list[Step]:
        return list(eliminate(self.exact().T.rows))

    def _require_square(self) -> None:
        if self.shape[0] != self.shape[1]:
            raise ShapeError(
                f"this needs a square matrix, but the shape is {self.shape}. "
                "To fit more rows than unknowns, use normal_equation."
            )

    def _require_same_shape(self, other: object) -> None:
        if not isinstance(other, Matrix):
            raise ShapeError("+ and - need a Matrix on both sides. Wrap the rows in Matrix().")
        self._require(self.shape == other.shape, "A and B in the same shape", other)

    def _require(self, holds: bool, need: str, other: Matrix) -> None:
        if not holds:
            raise ShapeError(
                f"this needs {need}, but A's shape is {self.shape} and B's is {other.shape}. "
                "Check whether one of them should be transposed."
            )


def singular(steps: list[Step]) -> SingularMatrixError:
    """The error for an exact elimination that met a column without a pivot."""
    column = [step.pivot for step in steps].index(0) + 1
    return SingularMatrixError(
        f"this matrix is singular: column {column} is zero or a combination of the columns "
        "before it, so no inverse exists. Remove or correct that column."
    )


def _finite(rows: Iterable[Vector]) -> Matrix:
    """A result, unless its floats have overflowed: they do so silently."""
    result: Rows = list(rows)
    if not all(abs(entry) < math.inf for row in result for entry in row):
        raise OverflowError
    return Matrix.unchecked(result)
