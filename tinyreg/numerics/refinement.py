"""Iterative refinement: solve in floats, find exactly what is left over, and solve for that.

Exact sums are not enough, because elimination in floats rounds too. The answer here is (1, 2):

>>> from tinyreg import textbook
>>> A = textbook.Matrix([[10**12 + 1, 10**12], [10**12, 10**12 + 1]])
>>> b = A @ [1, 2]
>>> [round(value, 6) for value in A.inverse() @ b] == [1, 2]
False
>>> System(A.rows).solve(b)
(Fraction(1, 1), Fraction(2, 1))

The residual b − A·x is exact, since it is found in integers. So a rough x does no harm: each
round adds some 40 correct bits, at the price of floats rather than of Fractions.
Where floats are too rough to add any, Decimals take their place.
"""

from __future__ import annotations

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction

from ..textbook.gauss_jordan import Row, Step, eliminate
from ..textbook.matrix import Matrix
from ..textbook.vectors import Rows, Vector
from .exact import decimal_digits
from .solving import replay

FLOAT_BITS = 53
GOOD_BITS = 128  # of every solution: a float keeps 53, and the rest is for sums that cancel
ZERO_BITS = 1100  # what is still 0 this far behind the point is below the smallest float
LEAST_GAIN = 20  # the bits that a round must add, or the precision is raised

Inspect = Callable[["System", float], None]


class System:
    """The equations A·x = b for any b, where A is a matrix of integers of the form XᵀX.

    After each step of elimination, `inspect` is told how much of that step's column the earlier
    columns leave unexplained: a share near 0, or 0 if rounding hides it. If A is singular, it
    must raise.
    """

    def __init__(self, A: Rows, inspect: Inspect | None = None) -> None:
        # Equilibrate: shift rows and columns alike, until the diagonal is just below `one`.
        lengths = [(row[i].bit_length() + 1) // 2 for i, row in enumerate(A)]
        longest = max(lengths)
        self.one = 1 << 2 * longest
        self.shifts = [longest - length for length in lengths]
        self.A = Matrix(self.shifted(row, shift) for row, shift in zip(A, self.shifts))
        self.bits = FLOAT_BITS
        while not self._eliminate(inspect):
            self.bits = max(200, 2 * self.bits)

    def solve(self, b: Vector) -> tuple[Fraction, ...]:
        """A⁻¹·b: each entry to GOOD_BITS bits, and each zero exactly."""
        largest = max(map(abs, self.shifted(b, max(self.shifts)))) // self.one
        x = self._refined(b, places=ZERO_BITS + largest.bit_length())
        return _simplest(x, GOOD_BITS + self.lost_bits)

    def _eliminate(self, inspect: Inspect | None) -> bool:
        """Eliminate with `self.bits` bits, and estimate the condition number. Are they enough?"""
        self.steps: list[Step] = []
        condition = 0
        with decimal_digits(self.bits // 3):
            rows = [self.rounded(row, self.one) for row in self.A.rows]
            # XᵀX needs no swaps. Without them, a step's factors are its column's coefficients on
            # the earlier columns, and its pivot is the squared length of what those leave over.
            for step in eliminate(rows, choose=lambda column, top: top):
                self.steps.append(step)
                size = 1 + sum(map(abs, step.factors[: step.top]))
                unexplained = step.pivot / (size * size)
                condition += len(rows) / unexplained if unexplained > 0 else 1 << self.bits
                too_rough = condition > 1 << self.bits - LEAST_GAIN
                if inspect:
                    inspect(self, 0.0 if too_rough else float(unexplained))
                if too_rough:
                    return False
        self.lost_bits = int(condition).bit_length()
        return True

    def _refined(self, b: Vector, places: int) -> tuple[Fraction, ...]:
        """A⁻¹·b, until every entry has enough bits, or to this many places behind the point.

        x and the residual are integers, in units that each round makes finer by `gain` bits.
        """
        b = self.shifted(b)
        b_size = 1 << max(map(abs, b)).bit_length()
        gain = self.bits - self.lost_bits - 4
        enough = 1 << GOOD_BITS + 2 * self.lost_bits
        x = [0] * len(b)
        residual = [value * self.one for value in b]
        done = 0
        with decimal_digits(self.bits // 3):
            while any(residual) and min(map(abs, x)) < enough:
                if done > places + self.lost_bits:  # what is left in a zero is rounding error
                    x = [value if abs(value) >> self.lost_bits else 0 for value in x]
                    break
                residual = [value << gain for value in residual]
                correction = self._estimate(residual, self.one * b_size)
                residual = [r - b_size * a for r, a in zip(residual, self.A.times(correction))]
                x = [(value << gain) + more for value, more in zip(x, correction)]
                done += gain
        return tuple(Fraction(value * b_size, self.one << done) for value in self.shifted(x))

    def _estimate(self, b: Vector, divisor: int) -> list[int]:
        """Roughly the x with (A/one)·x = b/divisor, by the recorded steps, in whole numbers."""
        column = [[value] for value in self.rounded(b, divisor)]
        return [round(value) for (value,) in replay(self.steps, column)]

    def shifted(self, integers: Vector, more: int = 0) -> Vector:
        """Each integer scaled as its column of A was, and by `more` bits."""
        return [integer << shift + more for integer, shift in zip(integers, self.shifts)]

    def rounded(self, integers: Vector, divisor: int) -> Row:
        """The quotients, in the precision that elimination uses."""
        if self.bits == FLOAT_BITS:
            return [integer / divisor for integer in integers]
        return [Decimal(integer) / divisor for integer in integers]


def _simplest(values: tuple[Fraction, ...], bits: int) -> tuple[Fraction, ...]:
    """0.333…3 as 1/3, if every value agrees with a short fraction to this many bits."""
    simple = []
    for value in values:
        short = value.limit_denominator(1 << 30)
        ours, theirs = value.numerator * short.denominator, short.numerator * value.denominator
        if abs(ours - theirs) << bits > abs(ours):
            return values
        simple.append(short)
    return tuple(simple)
