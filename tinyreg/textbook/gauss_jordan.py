"""Gauss-Jordan elimination: row operations that turn columns into those of the identity.

There are three operations: swap two rows, divide a row, and subtract a multiple of one row from
another. If each row is an equation, none of them changes the solution. We clear one column at a
time, and the entry that is to become its 1 is called the pivot. For 2x + y = 4 and 4x + 3y = 10:

    start       swap        divide by 4     subtract 2 × the top row
    2  1   4    4  3  10    1  0.75  2.5    1   0.75  2.5
    4  3  10    2  1   4    2  1     4      0  −0.5   −1

The next pivot is −0.5. Clearing its column leaves the rows 1 0 1 and 0 1 2: x is 1, and y is 2.

>>> rows = [[2, 1, 4], [4, 3, 10]]
>>> [step.pivot for step in eliminate(rows)]
[4, -0.5]
>>> [row[-1] for row in rows]
[1.0, 2.0]
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from .vectors import Number, Vector

Row = list[Number]


class Step(NamedTuple):  # a tuple whose entries have names
    """A record of the row operations that clear one column. Rows are numbered from 0."""

    top: int  # the highest row that is not finished: it is to hold this column's 1
    swap: int  # first, exchange rows `top` and `swap`
    pivot: Number  # then divide row `top` by the pivot; if that is 0, nothing can be cleared
    factors: Vector  # then subtract factors[i] times row `top` from each other row i
    # To make an entry 0, subtract that entry times the 1. So the factors are the column itself.


def largest(column: Row, top: int) -> int:
    """Which row has the pivot: the entry farthest from 0, from row `top` down.

    This is called partial pivoting. We cannot divide by 0, and to divide by a tiny entry would
    magnify every rounding error.

    >>> largest([9, 2, -5], top=1)
    2
    """
    # Of the row numbers i, this takes the one for which abs(column[i]) is greatest.
    return max(range(top, len(column)), key=lambda i: abs(column[i]))


def clear(rows: list[Row], step: Step) -> None:
    """Do a step's row operations, in place. They leave its column with one 1, among zeros.

    >>> rows = [[2, 4], [3, 7]]
    >>> clear(rows, Step(top=0, swap=0, pivot=2, factors=[2, 3]))
    >>> rows
    [[1.0, 2.0], [0.0, 1.0]]
    """
    top, swap, pivot, factors = step
    rows[top], rows[swap] = rows[swap], rows[top]
    rows[top] = [entry / pivot for entry in rows[top]]
    # The zeros in the pivot's row would change nothing in the other rows, so we skip them.
    nonzero = [(k, entry) for k, entry in enumerate(rows[top]) if entry != 0]
    for row, factor in zip(rows, factors):
        if row is not rows[top]:
            for k, entry in nonzero:
                row[k] -= factor * entry


def eliminate(rows: list[Row], choose: Callable[[Row, int], int] = largest) -> Iterator[Step]:
    """Clear the columns from left to right, in place, until every row has had a pivot.

    This is a generator: nothing happens until you loop over it, and each turn clears one column.
    `yield` hands that column's Step to your loop, and waits there until the next turn.
    `choose` is the function that says which row has the pivot.

    A pivot of 0 means that the column is a combination of earlier ones. It is skipped, and
    `top` stays where it is. That is why the row `top` is not always the same as the column j.

    >>> rows = [[1, 2], [2, 4]]  # the second row is twice the first
    >>> [step.pivot for step in eliminate(rows)]
    [2, 0.0]
    """
    top = 0
    for j in range(len(rows[0])):
        column = [row[j] for row in rows]
        swap = choose(column, top)
        column[top], column[swap] = column[swap], column[top]  # as it will be after the swap
        step = Step(top, swap, pivot=column[top], factors=column)
        if step.pivot != 0:
            clear(rows, step)
            top += 1
        yield step
        if top == len(rows):
            return
