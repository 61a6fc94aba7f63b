"""When can elimination in floats be trusted?

Rounding leaves dust where a singular matrix should leave a zero pivot, and no threshold tells
dust from an entry that is just small. So we first balance A: we scale its rows and columns by
powers of two, which rounds nothing, until their sizes are near 1. Then we judge it by its
condition number ‖A‖·‖A⁻¹‖, the most by which it can magnify a rounding error.

>>> float_inverse([[1e-20, 0.0], [0.0, 1e20]])
[[1e+20, 0.0], [0.0, 1e-20]]
>>> float_rank([[0.1, 0.2, 0.3], [0.4, 0.5, 0.6], [0.7, 0.8, 0.9]])
2
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import chain
from math import frexp, hypot, ldexp
from typing import NamedTuple, Optional

from .elimination import Step, count_pivots, eliminate, pivot_product, replay
from .errors import SingularMatrixError
from .vectors import Rows, Vector, dot, unit_vectors

# Floats hold 16 digits. Past this condition number, fewer than three would be left.
MAX_CONDITION = 1e13


class Balanced(NamedTuple):
    """A matrix whose entry (i, j) is A's times 2 ** (row_powers[i] + column_powers[j])."""

    columns: Rows
    row_powers: Sequence[int]
    column_powers: Sequence[int]


def balance(columns: Rows, guess: Sequence[int] = ()) -> Balanced:
    """Bring the largest entry of each row near 1, and then that of each column.

    `guess` holds powers for the columns, by which to weigh them while the rows are judged.
    """
    row_powers = [_power_to_one(row, guess or [0] * len(row)) for row in zip(*columns)]
    column_powers = [_power_to_one(column, row_powers) for column in columns]
    scaled = [_scaled(column, row_powers, power) for column, power in zip(columns, column_powers)]
    return Balanced(scaled, row_powers, column_powers)


def _power_to_one(values: Vector, powers: Sequence[int]) -> int:
    return -max([frexp(v)[1] + power for v, power in zip(values, powers) if v], default=0)


def _scaled(values: Vector, powers: Sequence[int], more: int = 0) -> Vector:
    # Adding 0.0 turns -0.0 into 0.0.
    return [ldexp(value, power + more) + 0.0 for value, power in zip(values, powers)]


def _trusted(columns: Rows) -> Optional[tuple[Balanced, list[Step], Rows]]:
    """A balanced A, its steps and its inverse; None if no balance makes it fit for floats."""
    guess: Sequence[int] = ()
    for _ in range(4):
        A = balance(columns, guess)
        steps = list(eliminate(A.columns))
        if count_pivots(steps) < len(columns):
            break
        inverse = [replay(steps, unit) for unit in unit_vectors(len(columns))]
        if hypot(*chain(*A.columns)) * hypot(*chain(*inverse)) <= MAX_CONDITION:
            return A, steps, inverse
        # Zeros can hide a column's true size. |A⁻¹|·|A|·1 shows it (Bauer's optimal scaling).
        row_sums = [sum(map(abs, row)) for row in zip(*A.columns)]
        sizes = [dot(list(map(abs, row)), row_sums) for row in zip(*inverse)]
        guess = [power + frexp(size)[1] for power, size in zip(A.column_powers, sizes)]
    return None


def _trusted_or_refused(columns: Rows) -> tuple[Balanced, list[Step], Rows]:
    if trusted := _trusted(columns):
        return trusted
    raise SingularMatrixError(
        "this matrix is singular, or too nearly so to invert in floats. Remove the rows or "
        "columns that depend on others, or use A.exact() to work without rounding."
    )


def float_inverse(columns: Rows) -> Rows:
    """The columns of A⁻¹."""
    A, _, inverse = _trusted_or_refused(columns)
    return [_scaled(x, A.column_powers, power) for x, power in zip(inverse, A.row_powers)]


def float_solve(columns: Rows, targets: Rows) -> Rows:
    """For each b in `targets`, the x with A·x = b."""
    A, steps, _ = _trusted_or_refused(columns)
    return [_scaled(replay(steps, _scaled(b, A.row_powers)), A.column_powers) for b in targets]


def float_determinant(columns: Rows) -> Fraction:
    """The product of the pivots, with the balance undone."""
    trusted = _trusted(columns)
    A = trusted[0] if trusted else balance(columns)
    power = sum(A.row_powers) + sum(A.column_powers)
    return pivot_product(list(eliminate(A.columns))) / Fraction(2) ** power


def float_rank(columns: Rows) -> int:
    """The size of the largest square part of A that elimination finds and floats can invert."""
    balanced = balance(columns).columns
    negligible = 0.0
    while True:
        steps = eliminate(balanced, negligible=negligible)
        pivots = {j: step for j, step in enumerate(steps) if step.pivot}
        order = list(range(len(columns[0])))
        for row, swap, _, _ in pivots.values():
            order[row], order[swap] = order[swap], order[row]
        rows = sorted(order[: len(pivots)])
        if _trusted([[columns[j][i] for i in rows] for j in pivots]):
            return len(pivots)
        # Some pivot was dust. Pass over the smallest, and try again.
        negligible = max(1e-15, 4 * negligible, min(abs(step.pivot) for step in pivots.values()))
