"""How is a matrix inverted? By Gauss-Jordan elimination, one column at a time.

Row operations turn each column of A into a column of the identity. We keep them as steps.
Replayed on a vector b, they solve A·x = b; replayed on the columns of I, they give A⁻¹.

    2x + y = 4
    4x + 3y = 10

Here a matrix is a list of its columns: the factors of x, and then those of y.

>>> steps = list(eliminate(columns=[[2, 4], [1, 3]]))
>>> replay(steps, [4, 10])
[1.0, 2.0]

Nothing here asks what kind of number it is given: floats round, Fractions stay exact.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from .vectors import Number, Rows, Vector


class Step(NamedTuple):
    """The row operations that clear one column."""

    row: int  # the row that is to hold this column's 1
    swap: int  # first, swap it with this row
    pivot: Number  # then divide it by this; 0 means that the column cannot be cleared
    factors: Vector  # then subtract factors[i] times it from each other row i


def replay(steps: Iterable[Step], column: Vector) -> Vector:
    """What the row operations make of one column."""
    column = list(column)
    for row, swap, pivot, factors in steps:
        column[row], column[swap] = column[swap], column[row]
        if column[row]:  # if it is 0, dividing it and subtracting it both change nothing
            value = column[row] / pivot
            column = [entry - factor * value for entry, factor in zip(column, factors)]
            column[row] = value
    return column


def eliminate(columns: Rows, *, swaps: bool = True, negligible: float = 0) -> Iterator[Step]:
    """One step for each column, until the rows run out.

    The pivot is the column's largest entry among the rows not yet used ("partial pivoting").
    A zero could not be divided by, and a tiny entry would magnify every rounding error.
    """
    done: list[Step] = []
    for original in columns:
        row = len(done)
        if row == len(original):
            return
        column = list(replay(done, original))
        candidates = range(row, len(column)) if swaps else [row]
        swap = max(candidates, key=lambda i: abs(column[i]))
        column[row], column[swap] = column[swap], column[row]
        pivot = column[row] if abs(column[row]) > negligible else 0
        step = Step(row, swap, pivot, column)
        if pivot:
            done.append(step)
        yield step


def count_pivots(steps: Iterable[Step]) -> int:
    """The rank: how many columns could be cleared."""
    return sum(step.pivot != 0 for step in steps)


def pivot_product(steps: Sequence[Step]) -> Fraction:
    """The determinant: the product of the pivots, with a change of sign for each swap.

    >>> pivot_product(list(eliminate([[2, 4], [1, 3]])))
    Fraction(2, 1)
    """
    swaps = sum(step.swap != step.row for step in steps)
    sign = Fraction(-1 if swaps % 2 else 1)
    return math.prod((Fraction(step.pivot) for step in steps), start=sign)
