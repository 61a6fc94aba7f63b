"""What does elimination look like on paper? Every row operation on [A | I], in fractions.

>>> print(explain_inverse(Matrix([[1, 2], [0, 4]])))
Start with [A | I]:
  [ 1  2 | 1  0 ]
  [ 0  4 | 0  1 ]
Divide row 2 by 4:
  [ 1  2 | 1    0 ]
  [ 0  1 | 0  1/4 ]
Subtract 2 times row 2 from row 1:
  [ 1  0 | 1  -1/2 ]
  [ 0  1 | 0   1/4 ]
The left half is now I, so the right half is the inverse.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from decimal import Decimal
from fractions import Fraction

from .elimination import Step, eliminate, replay
from .errors import ShapeError
from .matrix import Matrix
from .vectors import Number, Rows, scale, unit_vectors

MAX_SIZE = 12  # the text grows as the fifth power of the size


def explain_inverse(A: Iterable[Iterable[Number]]) -> str:
    """The inversion of A as text. For a singular A, the text stops where elimination does."""
    A = Matrix(A)
    n = len(A.rows)
    if A.shape != (n, n) or n > MAX_SIZE:
        raise ShapeError(
            f"the shape is {A.shape}. Give a square matrix of at most {MAX_SIZE} rows to explain."
        )
    # A float is read as it was typed: 0.1 is 1/10 here, not 3602879701896397/36028797018963968.
    left = [[Fraction(str(x) if isinstance(x, float) else x) for x in column] for column in A.T]
    columns: Rows = [*left, *Matrix.identity(n).exact()]
    lines = ["Start with [A | I]:", *_picture(columns)]
    for step in eliminate(left):
        if not step.pivot:
            ending = f"Column {step.row + 1} has no pivot left: A is singular, and has no inverse."
            return "\n".join([*lines, ending])
        for words, operation in _one_by_one(step):
            columns = [replay([operation], column) for column in columns]
            lines += [words + ":", *_picture(columns)]
    return "\n".join([*lines, "The left half is now I, so the right half is the inverse."])


def _one_by_one(step: Step) -> Iterator[tuple[str, Step]]:
    """A step, split into single row operations, each with its description."""
    row, swap, pivot, factors = step
    nothing = Step(row, row, 1, [0] * len(factors))
    if swap != row:
        yield f"Swap rows {row + 1} and {swap + 1}", nothing._replace(swap=swap)
    if pivot != 1:
        yield f"Divide row {row + 1} by {_text(pivot)}", nothing._replace(pivot=pivot)
    for i, (factor, unit) in enumerate(zip(factors, unit_vectors(len(factors)))):
        if factor and i != row:
            verb, link = ("Subtract", "from") if factor > 0 else ("Add", "to")
            words = f"{verb} {_text(abs(factor))} times row {row + 1} {link} row {i + 1}"
            yield words, nothing._replace(factors=scale(factor, unit))


def _picture(columns: Rows) -> list[str]:
    texts = [[_text(entry) for entry in column] for column in columns]
    rows = list(zip(*([text.rjust(max(map(len, column))) for text in column] for column in texts)))
    n = len(rows)
    return [f"  [ {'  '.join(row[:n])} | {'  '.join(row[n:])} ]" for row in rows]


def _text(value: Fraction) -> str:
    # Unlike str(int), Decimal writes any number of digits.
    return f"{Decimal(value.numerator)}/{Decimal(value.denominator)}".removesuffix("/1")
