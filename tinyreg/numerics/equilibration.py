"""Equilibration: scale a matrix's rows and columns to similar sizes, and then eliminate.

The textbook takes the largest entry as its pivot. But the 2 here is small for its own row, so
eliminating with it rounds away the second row, and the inverse's first entry comes out as 0:

>>> from tinyreg import textbook
>>> A = [[2.0, 1e20], [1.0, 1.0]]
>>> textbook.Matrix(A).inverse().rows[0]
(0.0, 1.0)
>>> float_inverse(A)[0]
[-1e-20, 1.0]

We scale by powers of two, which round nothing, until each row and column has a size near 1.
Then the condition number ‖A‖·‖A⁻¹‖, the most by which A can magnify a rounding error, tells
whether floats can be trusted with it.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import chain
from math import frexp, hypot, ldexp
from typing import NamedTuple, Optional

from ..errors import SingularMatrixError
from ..textbook.gauss_jordan import Row, Step, largest
from ..textbook.matrix import MAX_MAGNIFICATION, Matrix
from ..textbook.vectors import Rows, Vector, dot
from .solving import count_pivots, pivot_product, replay, steps_of

Powers = Sequence[int]


class Scaled(NamedTuple):
    """A matrix whose entry (i, j) is A's times 2 ** (row_powers[i] + column_powers[j])."""

    rows: Rows
    row_powers: Powers
    column_powers: Powers


def equilibrate(A: Rows, guess: Powers = ()) -> Scaled:
    """Bring the largest entry of each row near 1, and then that of each column.

    `guess` holds a first estimate of the columns' powers, which is used to find the rows' powers.
    """
    row_powers = [_scaling_power(row, guess or [0] * len(row)) for row in A]
    column_powers = [_scaling_power(column, row_powers) for column in zip(*A)]
    return Scaled(_scaled(A, row_powers, column_powers), row_powers, column_powers)


def _scaling_power(values: Vector, powers: Powers) -> int:
    return -max([frexp(v)[1] + power for v, power in zip(values, powers) if v], default=0)


def _scaled(A: Rows, row_powers: Powers, column_powers: Powers) -> Rows:
    # Adding 0.0 turns -0.0 into 0.0.
    return [
        [ldexp(entry, row_power + power) + 0.0 for entry, power in zip(row, column_powers)]
        for row, row_power in zip(A, row_powers)
    ]


def _trusted(A: Rows) -> Optional[tuple[Scaled, list[Step], Rows]]:
    """The scaled A, its steps and its inverse. None if no scaling that we try is enough."""
    guess: Powers = ()
    for _ in range(4):
        scaled = equilibrate(A, guess)
        steps = steps_of(scaled.rows)
        if count_pivots(steps) < len(A):
            break
        inverse = replay(steps, Matrix.identity(len(A)).rows)
        if hypot(*chain(*scaled.rows)) * hypot(*chain(*inverse)) <= MAX_MAGNIFICATION:
            return scaled, steps, inverse
        # Zeros can hide a column's true size. |A⁻¹|·|A|·1 shows it (Bauer's optimal scaling).
        # Here |A| has the absolute value of each entry, and 1 is a vector of ones.
        row_sums = [sum(map(abs, row)) for row in scaled.rows]
        sizes = [dot(list(map(abs, row)), row_sums) for row in inverse]
        guess = [power + frexp(size)[1] for power, size in zip(scaled.column_powers, sizes)]
    return None


def _trusted_or_refused(A: Rows) -> tuple[Scaled, list[Step], Rows]:
    if trusted := _trusted(A):
        return trusted
    problem = "this matrix is singular, or too nearly so to invert in floats."
    remove = "remove the rows or columns that depend on others"
    raise SingularMatrixError(problem, [remove, "use A.exact() to work without rounding"])


def float_inverse(A: Rows) -> Rows:
    """A⁻¹. Scaling A's rows has scaled the inverse's columns, and the other way round."""
    scaled, _, inverse = _trusted_or_refused(A)
    return _scaled(inverse, scaled.column_powers, scaled.row_powers)


def float_solve(A: Rows, B: Rows) -> Rows:
    """The X with A·X = B."""
    scaled, steps, _ = _trusted_or_refused(A)
    unchanged = [0] * len(B[0])
    X = replay(steps, _scaled(B, scaled.row_powers, unchanged))
    return _scaled(X, scaled.column_powers, unchanged)


def float_determinant(A: Rows) -> Fraction:
    """The product of the pivots, with the scaling undone."""
    trusted = _trusted(A)
    scaled = trusted[0] if trusted else equilibrate(A)
    power = sum(scaled.row_powers) + sum(scaled.column_powers)
    return pivot_product(steps_of(scaled.rows)) / Fraction(2) ** power


def float_rank(A: Rows) -> int:
    """The size of the largest square part of A that elimination finds and floats can invert.

    >>> float_rank([[0.1, 0.2, 0.3], [0.4, 0.5, 0.6], [0.7, 0.8, 0.9]])
    2
    """
    scaled = equilibrate(A).rows
    negligible = 0.0
    while True:
        steps = steps_of(scaled, choose=partial(_largest_beyond, negligible))
        pivots = {j: step for j, step in enumerate(steps) if step.pivot}
        order = list(range(len(A)))
        for top, swap, _, _ in pivots.values():
            order[top], order[swap] = order[swap], order[top]
        part = [[A[i][j] for j in pivots] for i in sorted(order[: len(pivots)])]
        if not part or _trusted(part):
            return len(pivots)
        # Some pivot was only rounding error. Skip the smallest, and try again.
        negligible = max(1e-15, 4 * negligible, min(abs(step.pivot) for step in pivots.values()))


def _largest_beyond(negligible: float, column: Row, top: int) -> int:
    """The usual pivot. A negligible pivot is made 0, so that its column is skipped."""
    best = largest(column, top)
    if abs(column[best]) <= negligible:
        column[best] = 0
    return best
