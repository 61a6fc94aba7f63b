"""Matrices: rows of numbers that can be transposed, multiplied and inverted.

>>> A = Matrix([[1, 2], [3, 4]])
>>> print(A.inverse())
[  -2     1 ]
[ 1.5  -0.5 ]

The mathematics ends with `inverse`. What follows it compares and prints matrices, and notices when
rounding has spoilt an inverse. You can skip that at a first reading.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from .gauss_jordan import eliminate
from .vectors import Number, Vector, dot

# A float holds 16 digits. If rounding errors grow more than so many times, under 3 are left.
MAX_MAGNIFICATION = 1e13


class Matrix:
    """A rectangle of numbers. Aᵢⱼ, the entry in row i and column j, is A.rows[i][j]."""

    def __init__(self, rows: Iterable[Iterable[Number]]) -> None:
        self.rows = tuple(tuple(row) for row in rows)
        if len({len(row) for row in self.rows}) != 1:
            raise ValueError("a matrix needs rows that all have the same length")

    @staticmethod  # so that we write Matrix.identity(n), with no matrix to start from
    def identity(n: int) -> Matrix:
        """The n×n matrix I, with ones on its diagonal and zeros elsewhere.

        >>> Matrix.identity(2)
        Matrix([[1, 0], [0, 1]])
        """
        return Matrix([1 if i == j else 0 for j in range(n)] for i in range(n))

    @property  # so that we write A.shape, with no brackets
    def shape(self) -> tuple[int, int]:
        """How many rows, and how many columns."""
        return len(self.rows), len(self.rows[0])

    @property
    def T(self) -> Matrix:
        """The transpose Aᵀ, whose rows are the columns of A.

        >>> Matrix([[1, 2, 3], [4, 5, 6]]).T
        Matrix([[1, 4], [2, 5], [3, 6]])
        """
        # The star hands zip all the rows. It takes the first entry of each, then the second, …
        return Matrix(zip(*self.rows))

    def times(self, v: Vector) -> Vector:
        """Av: the dot product of each row of A with the vector v.

        >>> Matrix([[1, 2], [3, 4]]).times([10, 1])
        [12, 34]
        """
        return [dot(row, v) for row in self.rows]

    def __matmul__(self, B: Matrix | Vector) -> Any:
        """A @ B: entry (i, j) is row i of A, dotted with column j of B. B may be a vector.

        Python calls a method of this name when it meets the operator @.

        >>> Matrix([[1, 2], [3, 4]]) @ Matrix([[0, 1], [1, 0]])
        Matrix([[2, 1], [4, 3]])
        """
        if not isinstance(B, Matrix):
            return self.times(B)
        columns = B.T.rows
        return Matrix([dot(row, column) for column in columns] for row in self.rows)

    def inverse(self) -> Matrix:
        """A⁻¹, the matrix with A⁻¹A = I. The row operations that turn A into I turn I into A⁻¹.

        Row operations multiply from the left by some matrix E. If EA = I, then E is A⁻¹, and so is
        EI. So we write I beside A, and `eliminate`, from gauss_jordan.py, works on both at once.

        >>> Matrix([[1, 2], [2, 2]]).inverse()
        Matrix([[-1.0, 1.0], [1.0, -0.5]])
        """
        n, width = self.shape
        if n != width:
            raise ValueError(f"only a square matrix has an inverse, and this one is {n}×{width}")
        # Each row of A, followed by that row of I.
        rows = [[*left, *right] for left, right in zip(self.rows, Matrix.identity(n).rows)]
        for step in eliminate(rows):  # from [A | I] to [I | A⁻¹]
            if step.pivot == 0:
                raise ValueError("the matrix is singular: it has no inverse")
        inverse = Matrix(row[n:] for row in rows)
        if is_nearly_singular(inverse, self):
            raise ValueError("the matrix is singular, or too nearly so to invert in floats")
        return inverse

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Matrix) and self.rows == other.rows

    def __hash__(self) -> int:
        return hash(self.rows)  # so that equal matrices are the same key in a dict

    def __repr__(self) -> str:
        return f"Matrix({[list(row) for row in self.rows]})"

    def __str__(self) -> str:
        cells = [[as_text(entry) for entry in row] for row in self.rows]
        widths = [max(len(cell) for cell in column) for column in zip(*cells)]
        lines = ["  ".join(cell.rjust(w) for cell, w in zip(row, widths)) for row in cells]
        return "\n".join(f"[ {line} ]" for line in lines)


def is_nearly_singular(inverse: Matrix, A: Matrix) -> bool:
    """Did elimination divide by a pivot that would have been 0, but for rounding?

    Such a pivot is tiny, so the entries of the "inverse" are huge. Each 1 on the diagonal of
    A⁻¹A is then a sum of huge terms that cancel, and their size tells how far errors have grown.

    >>> is_nearly_singular(Matrix([[1e15, -1e15], [-1e15, 1e15]]), Matrix([[1, 1], [1, 1]]))
    True
    """
    for row, column in zip(inverse.rows, A.T.rows):
        size = sum(abs(a * b) for a, b in zip(row, column))
        if isinstance(size, float) and size > MAX_MAGNIFICATION:  # Fractions do not round
            return True
    return False


def as_text(entry: Number) -> str:
    """An entry for people to read: a float to six digits, and any other number in full."""
    if isinstance(entry, float):
        return f"{entry + 0.0:.6g}"  # adding 0.0 turns -0.0 into 0.0
    return str(entry)
