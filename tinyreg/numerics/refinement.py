"""Iterative refinement: solve in floats, compute the residual exactly, and solve for that.

Exact sums are not enough, because elimination in floats rounds too. The answer here is (1, 2):

>>> from tinyreg import textbook
>>> A = textbook.Matrix([[10**12 + 1, 10**12], [10**12, 10**12 + 1]])
>>> b = A @ [1, 2]
>>> [round(value, 6) for value in A.inverse() @ b] == [1, 2]
False
>>> System(A.rows).solve(b)
(Fraction(1, 1), Fraction(2, 1))

The residual b − A·x is exact, since it is found in integers. So x need not be accurate at first:
each round adds about 40 correct bits, and needs only floats, which are faster than Fractions.
If floats are too imprecise to add any bits, Decimals are used.
"""

from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import compress

from ..textbook.gauss_jordan import Row, Step, clear
from ..textbook.matrix import Matrix
from ..textbook.vectors import Rows, Vector
from .exact import decimal_digits

FLOAT_BITS = 53
GOOD_BITS = 128  # of every solution: a float keeps 53, and the rest is for sums that cancel
ZERO_BITS = 1100  # a number that is 0 to this many binary places is below the smallest float
LEAST_GAIN = 20  # the bits that a round must add, or the precision is raised

IsDependent = Callable[["System", Step, float], bool]


class System:
    """The equations A·x = b for any b, where A is a matrix of integers of the form XᵀX.

    The columns are eliminated in the given `order`. Before each step, `is_dependent` is given the
    share of the column that the earlier columns do not explain, or 0 if rounding hides that share.
    It must return True for a combination of earlier columns. The system then cannot be solved.
    """

    def __init__(
        self, A: Rows, order: Sequence[int] = (), is_dependent: IsDependent = lambda *_: False
    ) -> None:
        # Equilibrate: multiply rows and columns by powers of two, until each diagonal entry is
        # just below `one`, which is the integer that stands for 1.0.
        lengths = [(row[i].bit_length() + 1) // 2 for i, row in enumerate(A)]
        longest = max(lengths)
        self.one = 1 << (2 * longest)
        self.shifts = [longest - length for length in lengths]
        self.A = Matrix(self.shifted(row, shift) for row, shift in zip(A, self.shifts))
        self.bits = FLOAT_BITS  # the precision. Rounding spoils `lost_bits` of these bits.
        while not self._eliminate(order or range(len(A)), is_dependent):
            self.bits = max(200, 2 * self.bits)

    def _eliminate(self, order: Sequence[int], is_dependent: IsDependent) -> bool:
        """Eliminate with `self.bits` bits. Return False if the condition number needs more bits."""
        self.steps: list[Step] = []
        condition = 0
        with decimal_digits(self.bits // 3):
            rows = [self._rounded(row, self.one) for row in self.A.rows]
            for j in order:
                # XᵀX needs no swaps. Without them, a step's factors are its column's coefficients
                # on the earlier columns, and its pivot is the squared length of its residual.
                step = Step(j, j, pivot=rows[j][j], factors=[row[j] for row in rows])
                # Large coefficients magnify rounding, so divide by their total size squared.
                size = 1 + sum([abs(step.factors[earlier.top]) for earlier in self.steps])
                unexplained = step.pivot / (size * size)
                # Each column adds this to the estimate of the condition number.
                added = len(rows) / unexplained if unexplained > 0 else 1 << self.bits
                too_rough = condition + added > 1 << (self.bits - LEAST_GAIN)
                if is_dependent(self, step, 0.0 if too_rough else float(unexplained)):
                    continue
                if too_rough:
                    return False
                _clear(rows, step)
                self.steps.append(step)
                condition += added
        self.lost_bits = int(condition).bit_length()
        return True

    def solve(self, b: Vector) -> tuple[Fraction, ...]:
        """A⁻¹·b: each entry to GOOD_BITS bits, and each zero exactly."""
        b = self.shifted(b)
        size = 1 << max(map(abs, b)).bit_length()  # b/size is near 1, so floats can hold it
        largest = (max(map(abs, b)) << max(self.shifts)) // self.one  # roughly the largest of x
        most_places = ZERO_BITS + largest.bit_length() + self.lost_bits
        for x, places in self._rounds(b, size):
            if min(map(abs, x)).bit_length() > GOOD_BITS + 2 * self.lost_bits:
                break  # every entry has enough bits
            if places > most_places:  # an entry that is still tiny is really 0
                x = [value if abs(value) >> self.lost_bits else 0 for value in x]
                break
        solution = tuple(Fraction(value * size, self.one << places) for value in self.shifted(x))
        return _simplest(solution, GOOD_BITS + self.lost_bits)

    def _rounds(self, b: Vector, size: int) -> Iterator[tuple[Vector, int]]:
        """Better and better x for (A/one)·x = b/size: integers, and their binary places.

        Each round adds more places, solves for the residual, and corrects x. If the residual
        becomes 0, x is exact and the rounds end.
        """
        gain = self.bits - self.lost_bits - 4
        x, places = [0] * len(b), 0
        residual = [value * self.one for value in b]
        yield x, places
        while any(residual):
            x, places = [value << gain for value in x], places + gain
            residual = [value << gain for value in residual]
            rough = self.estimate([[value] for value in residual], self.one * size)
            correction = [value for (value,) in rough]
            x = [value + more for value, more in zip(x, correction)]
            residual = [r - size * a for r, a in zip(residual, self.A.times(correction))]
            yield x, places

    def estimate(self, B: Rows, divisor: int = 1) -> Rows:
        """Roughly the X with (A/one)·X = B/divisor, by the recorded steps, in whole numbers."""
        with decimal_digits(self.bits // 3):
            rows = [self._rounded(row, divisor) for row in B]
            for step in self.steps:
                _clear(rows, step)
        return [list(map(round, row)) for row in rows]

    def shifted(self, integers: Vector, more: int = 0) -> Vector:
        """Each integer scaled as its column of A was, and by `more` bits."""
        return [integer << (shift + more) for integer, shift in zip(integers, self.shifts)]

    def _rounded(self, integers: Vector, divisor: int) -> Row:
        """The quotients, in the precision that elimination uses."""
        if self.bits == FLOAT_BITS:
            return [integer / divisor for integer in integers]
        return [Decimal(integer) / divisor for integer in integers]


def _clear(rows: list[Row], step: Step) -> None:
    """The textbook's `clear`, for a step with no swap, on only the rows whose factor is not 0."""
    if all(step.factors):
        return clear(rows, step)
    top = step.top - step.factors[: step.top].count(0)
    touched, factors = list(compress(rows, step.factors)), list(filter(None, step.factors))
    clear(touched, Step(top, top, step.pivot, factors))
    rows[step.top] = touched[top]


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
