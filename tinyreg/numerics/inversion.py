"""Newton-Schulz iteration: refine a whole inverse, doubling its correct digits at each round.

The textbook's `leverages` and `standard_errors` need xᵀ(XᵀX)⁻¹x, in which the large entries of the
inverse cancel. These three rows have the leverages 5/6, 1/3 and 5/6, but few digits come out right:

>>> from tinyreg import textbook
>>> X = textbook.Matrix([1, 10**6 + i] for i in range(3))
>>> [round(6 * h, 6) for h in textbook.leverages(X)] == [5, 2, 5]
False
>>> [6 * h for h in inverse_of(System((X.T @ X).rows)).quadratic_forms(X.T.rows)]
[5.0, 2.0, 5.0]

If V is nearly A⁻¹, with the residual R = I − A·V, then V + V·R has the residual R².
"""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from ..textbook.matrix import Matrix
from ..textbook.vectors import Number, Rows, Vector, dot, scale, subtract
from . import multiply
from .exact import as_integers
from .products import integer_product
from .refinement import System

GOOD_BITS = 60  # the correct bits wanted in xᵀVx: a few more than a float's 53
FEW = 8  # up to this many columns, V·Xᵀ is quicker than X·V


class FixedPoint(NamedTuple):
    """The matrix V = rows·unit, where the rows hold integers."""

    rows: Rows
    unit: Fraction

    def diagonal(self) -> list[Fraction]:
        """The entries (j, j)."""
        return [row[j] * self.unit for j, row in enumerate(self.rows)]

    def quadratic_forms(self, columns: Rows) -> list[float]:
        """xᵀVx for each row x of a matrix that has these columns."""
        integers, denominators = zip(*map(as_integers, columns))
        factors, common = as_integers([Fraction(1, denominator) for denominator in denominators])
        V = self.rescaled(factors).rows
        top, bottom = (self.unit / common**2).as_integer_ratio()
        X = list(zip(*integers))
        # X·V skips the zeros in X. For a few columns, its transpose V·Xᵀ is quicker.
        products = integer_product(X, V) if len(V) > FEW else zip(*integer_product(V, integers))
        return [dot(x, Vx) * top / bottom for x, Vx in zip(X, products)]

    def sandwich(self, B: Rows) -> FixedPoint:
        """Vᵀ·B·V, for a matrix B of integers."""
        rows = integer_product(list(zip(*self.rows)), integer_product(B, self.rows))
        return FixedPoint(rows, self.unit**2)

    def rescaled(self, factors: Vector) -> FixedPoint:
        """V with its row j and its column j each multiplied by the integer factors[j]."""
        rows = [scale(factor, multiply(row, factors)) for factor, row in zip(factors, self.rows)]
        return FixedPoint(rows, self.unit)

    def times(self, factor: Number) -> FixedPoint:
        """factor·V."""
        return FixedPoint(self.rows, self.unit * factor)


def inverse_of(system: System) -> FixedPoint:
    """The inverse of the system's matrix."""
    identity = Matrix.identity(len(system.shifts)).rows
    # V is the inverse of A/one, where `one` is the integer that stands for 1.0 in the system.
    places = system.bits  # how many bits of V are after the point
    V = system.estimate([scale(1 << places, row) for row in identity])
    # A quadratic form can magnify the residual by the square root of the condition number.
    wanted = GOOD_BITS + system.lost_bits // 2
    reached = 0
    while reached < wanted:
        # R = I − A·V, stored with twice as many binary places as V.
        AV = integer_product(system.A.rows, V)
        R = [subtract(scale(system.one << places, e), row) for e, row in zip(identity, AV)]
        R = [[(value << places) // system.one for value in row] for row in R]
        # V ← V + V·R, also with twice as many places.
        VR = integer_product(V, R)
        V = [[(v << places) + (c >> places) for v, c in zip(*rows)] for rows in zip(V, VR)]
        places *= 2
        good_before = places - max(sum(map(abs, row)) for row in R).bit_length()
        # The good bits have doubled, unless the rounding of V's last place limits them.
        reached = min(2 * good_before, places - 2 * len(V).bit_length())
    rows = [system.shifted(row, shift) for row, shift in zip(V, system.shifts)]
    return FixedPoint(rows, Fraction(1, system.one << places))
