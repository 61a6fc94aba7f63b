"""The library's Matrix: the textbook's, made to check its input and to be safe in floats.

>>> X, y = Matrix([[1], [2], [3]]).exact(), [2, 4, 6]
>>> (X.T @ X).inverse() @ X.T @ y
(Fraction(2, 1),)

Fractions stay exact. If any entry is a float, results are floats. Dividing ints gives floats too.
The textbook's elimination does all the solving. Floats are scaled first (equilibration.py).
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import chain
from typing import Any

from . import textbook
from .errors import DataError, ShapeError, SingularMatrixError, within_floats
from .inputs.blocks import read_matrix
from .inputs.checks import as_number, checked_count, checked_option, iterate
from .numerics import add
from .numerics.equilibration import float_determinant, float_inverse, float_rank, float_solve
from .numerics.exact import to_float
from .numerics.solving import count_pivots, pivot_product, replay, steps_of
from .textbook.vectors import Number, Rows, Vector, scale, subtract


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Matrix(textbook.Matrix):
    """A rectangle of ints, floats or Fractions, made from its rows."""

    rows: tuple[tuple[Number, ...], ...]

    def __init__(self, rows: Iterable[Iterable[Number]] | textbook.Matrix) -> None:
        object.__setattr__(self, "rows", tuple(zip(*read_matrix(rows))))

    @staticmethod
    def unchecked(rows: Iterable[Iterable[Number]]) -> Matrix:
        """A matrix from rows that are known to be finite numbers, in a rectangle."""
        matrix = object.__new__(Matrix)
        object.__setattr__(matrix, "rows", tuple(map(tuple, rows)))
        return matrix

    @staticmethod
    def identity(n: int) -> Matrix:
        """The n×n matrix I, with ones on its diagonal."""
        return Matrix(textbook.Matrix.identity(checked_count(n, "n", least=1)))

    @staticmethod
    def column(values: Iterable[Number]) -> Matrix:
        """A matrix of one column."""
        return Matrix([value] for value in iterate(values, "a column"))

    def __getitem__(self, index: tuple[int, int]) -> Number:
        if not isinstance(index, tuple):
            raise TypeError("write A[i, j] for an entry, or A.rows[i] for a row.")
        i, j = index
        return self.rows[i][j]

    def __iter__(self) -> Iterator[tuple[Number, ...]]:
        return iter(self.rows)

    def _repr_html_(self) -> str:
        """A notebook shows the grid. It holds only numbers, so nothing needs escaping."""
        return f"<pre>{self}</pre>"

    def exact(self) -> Matrix:
        """The same matrix in Fractions."""
        return Matrix.unchecked(map(Fraction, row) for row in self.rows)

    def transpose(self) -> Matrix:
        """Aᵀ. `A.T` remembers the result, since descent needs it at every step."""
        return Matrix.unchecked(super().T.rows)

    T = cached_property(transpose)

    @within_floats("the product")
    def __matmul__(self, B: textbook.Matrix | Vector) -> Any:
        """A @ B. B may be a vector, which comes back as a tuple."""
        if not isinstance(B, textbook.Matrix):
            return (self @ Matrix.column(B)).T.rows[0]
        self._require(self.shape[1] == B.shape[0], "a row of B for each column of A", B)
        return _finite(super().__matmul__(B).rows)

    @within_floats("the sum")
    def __add__(self, B: Matrix) -> Matrix:
        self._require_same_shape(B)
        return _finite(map(add, self.rows, B.rows))

    @within_floats("the difference")
    def __sub__(self, B: Matrix) -> Matrix:
        self._require_same_shape(B)
        return _finite(map(subtract, self.rows, B.rows))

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
        """True if the shapes match, and entries differ by at most `tolerance` times the largest."""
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
        if self._type() is Fraction:
            return self._solve_exactly(Matrix.identity(len(self.rows)))
        return _finite(float_inverse(self.rows))

    @within_floats("the solution")
    def solve(self, b: textbook.Matrix | Vector) -> Any:
        """The x with A·x = b, where b is a vector or a matrix.

        >>> Matrix([[2, 1], [4, 3]]).solve([4, 10])
        (1.0, 2.0)
        """
        if not isinstance(b, textbook.Matrix):
            return self.solve(Matrix.column(b)).T.rows[0]
        self._require_square()
        self._require(self.shape[0] == b.shape[0], "a row of B for each row of A", b)
        if self._type() is Fraction:
            return self._solve_exactly(Matrix(b))
        return _finite(float_solve(self.rows, b.rows))

    @within_floats("the determinant")
    def determinant(self) -> Number:
        """The factor by which A scales volumes. Exact for ints and Fractions.

        >>> Matrix([[2, 1], [5, 3]]).determinant()
        1
        """
        self._require_square()
        if self._type() is float:
            return to_float(float_determinant(self.rows))
        return self._type()(pivot_product(steps_of(self.exact().rows)))

    @within_floats("an entry")
    def rank(self) -> int:
        """How many columns are independent. Exact for ints and Fractions.

        >>> Matrix([[1, 2], [2, 4]]).rank()
        1
        """
        if self._type() is float:
            return float_rank(self.rows)
        return count_pivots(steps_of(self.exact().rows))

    def _type(self) -> type:
        types = set(map(type, chain(*self.rows)))
        if not types <= {int, Fraction}:
            return float
        return int if types == {int} else Fraction

    def _solve_exactly(self, B: Matrix) -> Matrix:
        steps = steps_of(self.exact().rows)
        for j, step in enumerate(steps, 1):
            if step.pivot == 0:
                problem = f"this matrix is singular: column {j} is zero or a combination of the "
                problem += "columns before it, so no inverse exists."
                raise SingularMatrixError(problem, ["remove or correct that column"])
        X = Matrix.unchecked(replay(steps, B.exact().rows))
        return 1.0 * X if B._type() is float else X  # 1.0 * turns Fractions into floats

    def _require_square(self) -> None:
        if self.shape[0] != self.shape[1]:
            problem = f"this needs a square matrix, but the shape is {self.shape}."
            raise ShapeError(problem, ["to fit more rows than coefficients, use normal_equation"])

    def _require_same_shape(self, B: object) -> None:
        if not isinstance(B, textbook.Matrix):
            raise ShapeError("+ and - need a Matrix on both sides. Wrap the rows in Matrix().")
        self._require(self.shape == B.shape, "A and B in the same shape", B)

    def _require(self, holds: bool, need: str, B: textbook.Matrix) -> None:
        if not holds:
            problem = f"this needs {need}, but A's shape is {self.shape} and B's is {B.shape}."
            raise ShapeError(problem, ["check whether one of them should be transposed"])


def _finite(rows: Iterable[Vector]) -> Matrix:
    """The rows as a Matrix. Floats overflow without an error, so this raises one."""
    result: Rows = list(rows)
    if not all(abs(entry) < math.inf for row in result for entry in row):
        raise OverflowError
    return Matrix.unchecked(result)
