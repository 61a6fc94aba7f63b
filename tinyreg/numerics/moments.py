"""Exact sums, or sufficient statistics: all that a fit must remember of its rows.

The textbook adds up XᵀX in floats. For x far from 0, the differences between rows are rounded away:

>>> from tinyreg import solve_moments, textbook
>>> x, y = [1e9, 1e9 + 1, 1e9 + 2], [0, 2, 4]
>>> textbook.normal_equation(textbook.Matrix([1, value] for value in x), y)
Traceback (most recent call last):
ValueError: the matrix is singular...
>>> print(solve_moments(Moments.of(x, y)))
y = -2e+09 + 2*x

Put the columns side by side as Z = [1 | X | y]. Then ZᵀZ holds n, Σx, Σy, XᵀX, Xᵀy and Σy².
Kept as integers over one denominator, these sums never round, so the order of the rows
cannot matter, and the sums of two halves add up to those of the whole.

>>> (Moments.of([1, 2], [2, 4]) + Moments.of([3], [6])).sums
((3, 6, 12), (6, 14, 28), (12, 28, 56))
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import reduce
from itertools import chain

from ..errors import PASS_RIDGE, USE_DESCENT, USE_SOFTMAX, ShapeError, SingularMatrixError
from ..inputs.blocks import Header
from ..inputs.samples import Data, Samples, read_samples, require_rows
from ..textbook.vectors import Number, Rows, Vector, dot, scale
from . import add, multiply
from .dependence import independent_system
from .exact import as_integers, logarithm, with_intercept
from .inversion import inverse_of
from .products import lower_triangle
from .refinement import System
from .rounding import Rounding, rounding_of

MAX_COLUMNS = 2000


@dataclass(frozen=True, repr=False)
class Moments:
    """The exact sums Σ c·zᵢ·zⱼ over rows z = (1, x₁, …, xₚ, y) of weight c."""

    sums: Rows  # integers, each to be divided by the denominator
    denominator: int
    count: int  # the rows whose weight is not zero
    header: Header
    rounding: tuple[Rounding, ...]  # of each column of X
    log_weights: Number = field(default=0, compare=False)  # Σ log c, for the AIC; NaN if unknown

    @staticmethod
    def of(X: Data, y: Data, weights: Data = None) -> Moments:
        """The moments of some rows, read in one pass and in constant memory."""
        return moments_of(read_samples(X, y, weights))

    def __add__(self, other: Moments) -> Moments:
        return self._merged(other, 1) if isinstance(other, Moments) else NotImplemented

    def without(self, part: Moments) -> Moments:
        """The moments of the rows that are left when some are taken out."""
        return self._merged(part, -1)

    def holding_at_zero(self, columns: list[int]) -> Moments:
        """These moments, changed so that a fit gives these columns of X a coefficient of 0.

        Each of them is penalised. A redundant column then gets 0, and no prediction changes.
        """
        sums = list(map(list, self.sums))
        for j in columns:
            sums[j + 1][j + 1] += sums[0][0]
        # Each penalty counts as a row. But a fit that has no real row must still be refused.
        return replace(self, sums=sums, count=self.count + len(columns) if self.count else 0)

    def _merged(self, other: Moments, sign: int) -> Moments:
        if self.header.names != other.header.names:
            advice = "give every chunk the same columns in the same order"
            columns = f"{self.header.names} and {other.header.names}"
            raise ShapeError(f"these moments have different columns: {columns}.", [advice])
        common = math.lcm(self.denominator, other.denominator)
        ours, theirs = common // self.denominator, sign * common // other.denominator
        sums = [add(scale(ours, a), scale(theirs, b)) for a, b in zip(self.sums, other.sums)]
        rounding = tuple(map(max, self.rounding, other.rounding))
        header = self.header if self.header.named else other.header
        count = self.count + sign * other.count
        log_weights = self.log_weights + sign * other.log_weights
        return Moments(*_in_lowest_terms(sums, common), count, header, rounding, log_weights)

    def __radd__(self, zero: int) -> Moments:
        """The built-in sum() starts from 0."""
        return self if zero == 0 else NotImplemented

    def __repr__(self) -> str:
        return f"<Moments of {self.count} rows: {', '.join(self.header.names)}>"

    @property
    def weight(self) -> Fraction:
        """Σ c, which is the number of rows if they have no weights."""
        return Fraction(self.sums[0][0], self.denominator)

    def total_squares(self, centred: bool = True, column: int = -1) -> Fraction:
        """Σ c·(y − ȳ)², or Σ c·y² if not centred. Another `column` of Z can take y's place.

        >>> Moments.of([0, 1], [1, 5]).total_squares()
        Fraction(8, 1)
        """
        weight, y, squares = self.sums[0][0], self.sums[0][column], self.sums[column][column]
        return Fraction(weight * squares - (y * y if centred else 0), weight * self.denominator)

    def residual_squares(self, theta: Vector) -> Fraction:
        """Σ c·(x·θ − y)², which is vᵀ(ZᵀZ)v for v = (θ, −1).

        >>> Moments.of([0, 1], [1, 5]).residual_squares([0, 2])
        Fraction(10, 1)
        """
        v, denominator = as_integers([*with_intercept(theta, len(self.header.names)), -1])
        total = dot(v, [dot(row, v) for row in self.sums])
        return Fraction(total, denominator**2 * self.denominator)

    def products(self, intercept: bool) -> tuple[Rows, Vector]:
        """XᵀX and Xᵀy, times the denominator. For an intercept, X begins with the column of ones.

        >>> Moments.of([0, 1], [1, 5]).products(intercept=True)
        ([(2, 1), (1, 1)], (6, 5))
        """
        X = slice(0 if intercept else 1, -1)
        return [row[X] for row in self.sums[X]], self.sums[-1][X]

    def inverse_diagonal(self, intercept: bool) -> list[Fraction]:
        """The entries (XᵀX)⁻¹ⱼⱼ."""
        XtX, _ = self.normal_system(intercept)
        return inverse_of(XtX).times(self.denominator).diagonal()

    def normal_system(
        self, intercept: bool, ridge: Number = 0, name_one: bool = False
    ) -> tuple[System, Vector]:
        """XᵀX with its ridge as a System, and Xᵀy. Both are multiplied so as to be integers."""
        unknowns = len(self.header.names) + intercept
        require_rows(self.count)
        if self.count < unknowns and not ridge:
            problem = f"too few rows: {self.count} cannot determine {unknowns} coefficients."
            remedies = "add rows", "drop columns"
            raise SingularMatrixError(problem, [*remedies, PASS_RIDGE, USE_DESCENT])
        XtX, Xty = self.products(intercept)
        ridges = [Fraction(ridge) * self.denominator] * len(self.rounding)
        system, factor = independent_system(XtX, self.header.names, self.rounding, ridges, name_one)
        return system, scale(factor, Xty)


def require_narrow(columns: int, logistic: bool = False) -> None:
    """Refuse too many columns for the normal equation, which Newton's method also solves."""
    if columns > MAX_COLUMNS:
        problem = f"there are {columns:,} columns, and the normal equation takes at most "
        problem += f"{MAX_COLUMNS:,}: its work grows as their cube."
        raise ShapeError(problem, [USE_SOFTMAX if logistic else USE_DESCENT])


def moments_of(blocks: Iterable[Samples]) -> Moments:
    """The moments of rows that have been checked."""
    return reduce(Moments.__add__, map(_of_block, blocks))


def _of_block(block: Samples) -> Moments:
    require_narrow(len(block.header.names))
    weights, weight_denominator = as_integers(block.weights or [])
    given = [*block.columns, block.y]
    types = [set(map(type, column)) for column in given]
    columns, denominators = zip(*map(as_integers, given, types))
    lower = list(lower_triangle(columns, weights))
    # Each column has its own denominator. Bring them all to a common one.
    common = math.lcm(*denominators)
    factors = [common // denominator for denominator in (1, *denominators)]
    lower = [scale(factor, multiply(row, factors)) for factor, row in zip(factors, lower)]
    sums = _in_lowest_terms(mirrored(lower), common**2 * weight_denominator)
    rounding = rounding_of(block.columns, types[:-1])
    return Moments(*sums, len(block.y), block.header, rounding, _log_sum(block.weights))


def _log_sum(weights: Vector | None) -> Number:
    """Σ log c, added up in integers so that the order of the rows cannot matter."""
    total = sum(round(logarithm(weight) * 2**52) for weight in weights or () if weight)
    return Fraction(total, 2**52) if total else 0


def mirrored(lower: Rows) -> Rows:
    """A symmetric matrix from its lower half.

    >>> mirrored([[1], [2, 3]])
    [[1, 2], [2, 3]]
    """
    return [[*row, *(below[i] for below in lower[i + 1 :])] for i, row in enumerate(lower)]


def _in_lowest_terms(sums: Rows, denominator: int) -> tuple[Rows, int]:
    """The sums and their denominator without a common factor, so that equal sums compare equal."""
    shared = math.gcd(denominator, *chain(*sums))
    return tuple(tuple([total // shared for total in row]) for row in sums), denominator // shared
