"""How is XᵀX·θ = Xᵀy solved to the last bit, without the cost of Fractions? By long division.

To divide by hand, you estimate the next digit, multiply back exactly, and go on with the
remainder. A rough estimate does no harm, because the remainder is exact. Matrices divide in
the same way. Elimination in floats estimates the next 40 or so bits of θ, and integers keep the
remainder. Where floats are too rough even for an estimate, Decimals take their place.

>>> A = Matrix([[2, 1], [1, 2]])
>>> LongDivision(A).solve([1, 0]) == A.exact().solve([1, 0])
True
"""

from __future__ import annotations

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction

from .elimination import Step, eliminate, replay
from .exact import decimal_digits
from .matrix import Matrix
from .vectors import Vector, dot

FLOAT_BITS = 53
GOOD_BITS = 128  # of every result: a float keeps 53, and the rest is for sums that cancel
ZERO_BITS = 1100  # what is still 0 this far behind the point is below the smallest float


class LongDivision:
    """Division by a matrix of integers of the form XᵀX.

    `inspect` is called whenever the last of `steps` belongs to a column that the columns before
    it nearly explain. If the matrix may be singular, it must be given, and raise in that case.
    """

    def __init__(self, A: Matrix, inspect: Callable[[LongDivision], None] | None = None) -> None:
        # Scale rows and columns alike, until every entry on the diagonal is just below `one`.
        lengths = [(row[i].bit_length() + 1) // 2 for i, row in enumerate(A)]
        longest = max(lengths)
        self.one = 1 << 2 * longest
        self.shifts = [longest - length for length in lengths]
        self.A = Matrix.unchecked(self._shifted(row, s) for row, s in zip(A, self.shifts))
        self.bits = FLOAT_BITS
        while not self._eliminate(inspect):
            self.bits = max(200, 2 * self.bits)

    def solve(self, b: Vector) -> tuple[Fraction, ...]:
        """A⁻¹·b: each entry to GOOD_BITS bits, and each zero exactly."""
        largest = max(map(abs, self._shifted(b, max(self.shifts)))) // self.one
        x = self._divide(b, places=ZERO_BITS + largest.bit_length())
        return _simplest(x, GOOD_BITS + self.lost_bits)

    def quadratic_form(self, v: Vector) -> Fraction:
        """vᵀ·A⁻¹·v, to more bits than a float holds."""
        return Fraction(dot(v, self._divide(v, places=FLOAT_BITS + 20)))

    def _eliminate(self, inspect: Callable[[LongDivision], None] | None) -> bool:
        """Eliminate with `self.bits` bits. Are they enough to estimate with?"""
        self.steps: list[Step] = []
        condition = 0
        with decimal_digits(self.bits // 3):
            # XᵀX needs no swaps. Without them, a step's factors are its column's coefficients on
            # the earlier columns, and its pivot is the squared length of what those leave over.
            for step in eliminate([self._rounded(row, self.one) for row in self.A], swaps=False):
                self.steps.append(step)
                size = 1 + sum(map(abs, step.factors[: step.row]))
                left_over = step.pivot / (size * size)
                condition += len(self.shifts) / left_over if left_over > 0 else 1 << self.bits
                too_rough = condition > 1 << self.bits - 20
                if inspect and (too_rough or left_over * 10**24 < 1):
                    inspect(self)
                if too_rough:
                    return False
        self.lost_bits = int(condition).bit_length()
        return True

    def _divide(self, b: Vector, places: int) -> tuple[Fraction, ...]:
        """A⁻¹·b, until every entry has enough bits, or to this many places behind the point."""
        b = self._shifted(b)
        b_size = 1 << max(map(abs, b)).bit_length()
        gain = self.bits - self.lost_bits - 4  # how many bits one estimate gets right
        enough = 1 << GOOD_BITS + 2 * self.lost_bits
        quotient, remainder, done = [0] * len(b), [value * self.one for value in b], 0
        with decimal_digits(self.bits // 3):
            while any(remainder) and min(map(abs, quotient)) < enough:
                if done > places + self.lost_bits:
                    quotient = [q if abs(q) >> self.lost_bits else 0 for q in quotient]
                    break
                remainder = [value << gain for value in remainder]
                estimate = replay(self.steps, self._rounded(remainder, self.one * b_size))
                digits = list(map(round, estimate))
                remainder = [r - b_size * d for r, d in zip(remainder, self.A.times(digits))]
                quotient = [(q << gain) + digit for q, digit in zip(quotient, digits)]
                done += gain
        return tuple(Fraction(q * b_size, self.one << done) for q in self._shifted(quotient))

    def _shifted(self, integers: Vector, more: int = 0) -> Vector:
        return [integer << shift + more for integer, shift in zip(integers, self.shifts)]

    def _rounded(self, integers: Vector, divisor: int) -> Vector:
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
