"""Solving A·x = b by the textbook's elimination, with no need for A⁻¹.

The steps that turn A into I turn b into x. Once they are recorded, they can be used for any b.

>>> steps = steps_of([[2, 1], [4, 3]])
>>> replay(steps, [[4], [10]])
[[1.0], [2.0]]
"""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction

from ..textbook.gauss_jordan import Row, Step, clear, eliminate, largest
from ..textbook.vectors import Rows


def steps_of(A: Rows, choose: Callable[[Row, int], int] = largest) -> list[Step]:
    """The steps that eliminate a copy of A."""
    return list(eliminate([list(row) for row in A], choose))


def replay(steps: Iterable[Step], B: Rows) -> Rows:
    """The result of applying the steps to a copy of B. If A is invertible, that is A⁻¹B."""
    rows = [list(row) for row in B]
    for step in steps:
        clear(rows, step)
    return rows


def count_pivots(steps: Iterable[Step]) -> int:
    """The rank: how many columns could be cleared."""
    return sum(step.pivot != 0 for step in steps)


def pivot_product(steps: Sequence[Step]) -> Fraction:
    """The determinant: the product of the pivots, with a change of sign for each swap.

    >>> pivot_product(steps_of([[2, 1], [4, 3]]))
    Fraction(2, 1)
    """
    product = Fraction(1)
    for step in steps:
        product *= Fraction(step.pivot)
        if step.swap != step.top:
            product = -product
    return product
