"""Gauss-Jordan elimination as it looks on paper: every row operation on [A | I], in fractions.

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

from collections.abc import Iterable, Iterator
from decimal import Decimal
from fractions import Fraction

from .errors import ShapeError
from .matrix import Matrix
from .numerics.solving import steps_of
from .textbook.gauss_jordan import Step, clear
from .textbook.vectors import Number, Rows

MAX_SIZE = 12  # the text grows as the fifth power of the size


class Explanation(str):
    """Text that a notebook shows as it is printed, and not as a quoted string."""

    def _repr_html_(self) -> str:
        return f"<pre>{self}</pre>"  # our own words and numbers, so nothing needs escaping


def explain_inverse(A: Iterable[Iterable[Number]]) -> Explanation:
    """The inversion of A as text. For a singular A, the text stops where elimination does."""
    A = Matrix(A)
    n = len(A.rows)
    if A.shape != (n, n) or n > MAX_SIZE:
        problem = f"the shape is {A.shape}."
        raise ShapeError(problem, [f"give a square matrix of at most {MAX_SIZE} rows to explain"])
    # A float is read as it was typed: 0.1 is 1/10 here, not 3602879701896397/36028797018963968.
    typed = [[Fraction(str(x) if isinstance(x, float) else x) for x in row] for row in A]
    return Explanation("\n".join(_lines(typed)))


def _lines(A: Rows) -> Iterator[str]:
    rows = [[*left, *right] for left, right in zip(A, Matrix.identity(len(A)).exact())]
    yield "Start with [A | I]:"
    yield from _picture(rows)
    for step in steps_of(A):
        if step.pivot == 0:
            yield f"Column {step.top + 1} has no pivot left: A is singular, and has no inverse."
            return
        for words, operation in one_by_one(step):
            clear(rows, operation)
            yield words + ":"
            yield from _picture(rows)
    yield "The left half is now I, so the right half is the inverse."


def one_by_one(step: Step) -> Iterator[tuple[str, Step]]:
    """A step, split into single row operations, each with its description."""
    top, swap, pivot, factors = step
    nothing = Step(top, top, 1, [0] * len(factors))
    if swap != top:
        yield f"Swap rows {top + 1} and {swap + 1}", nothing._replace(swap=swap)
    if pivot != 1:
        yield f"Divide row {top + 1} by {_text(pivot)}", nothing._replace(pivot=pivot)
    for i, factor in enumerate(factors):
        if factor and i != top:
            verb, link = ("Subtract", "from") if factor > 0 else ("Add", "to")
            words = f"{verb} {_text(abs(factor))} times row {top + 1} {link} row {i + 1}"
            only_row_i = [factor if k == i else 0 for k in range(len(factors))]
            yield words, nothing._replace(factors=only_row_i)


def _picture(rows: Rows) -> Iterator[str]:
    n = len(rows)
    cells = [[_text(entry) for entry in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells)]
    for row in cells:
        padded = list(map(str.rjust, row, widths))
        yield f"  [ {'  '.join(padded[:n])} | {'  '.join(padded[n:])} ]"


def _text(value: Fraction) -> str:
    # Unlike str(int), Decimal writes any number of digits.
    return f"{Decimal(value.numerator)}/{Decimal(value.denominator)}".removesuffix("/1")
