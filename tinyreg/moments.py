"""What must a fit remember of its rows? Only the sums of their products, and those exactly.

Put the columns side by side as Z = [1 | X | y]. Then ZᵀZ holds n, Σx, Σy, XᵀX, Xᵀy and Σy².
Kept as integers over one denominator, these sums never round, so the order of the rows
cannot matter, and the sums of two halves add up to those of the whole.

>>> both = Moments.of([1, 2], [2, 4]) + Moments.of([3], [6])
>>> both.sums, both.denominator
(Matrix([[3, 6, 12], [6, 14, 28], [12, 28, 56]]), 1)
"""

from __future__ import annotations

import math
from fractions import Fraction
from functools import reduce
from itertools import chain

from .errors import ShapeError
from .exact import as_integers
from .immutable import Immutable
from .matrix import Matrix
from .products import lower_triangle
from .samples import Block, Data, Header, read_samples
from .vectors import Rows, add, multiply, scale

MAX_COLUMNS = 2000


class Moments(Immutable):
    """The exact sums Σ c·zᵢ·zⱼ over rows z = (1, x₁, …, xₚ, y) of weight c."""

    sums: Matrix  # integers, each to be divided by the denominator
    denominator: int
    count: int  # the rows whose weight is not zero
    header: Header
    rounded: tuple[bool, ...]  # for each column of X: did it hold floats?

    @staticmethod
    def of(X: Data, y: Data, weights: Data = None) -> Moments:
        """The moments of some rows, read in one pass and in constant memory."""
        header, blocks = read_samples(X, y, weights)
        if len(header.names) > MAX_COLUMNS:
            raise ShapeError(
                f"X has {len(header.names):,} columns, and the normal equation takes at most "
                f"{MAX_COLUMNS:,}: its work grows as their cube. Use gradient_descent."
            )
        return reduce(Moments.__add__, (_of_block(header, block) for block in blocks))

    def total_squares(self, centred: bool = True) -> Fraction:
        """Σ c·(y − ȳ)², or Σ c·y² if not centred. Like `sums`, it is times the denominator.

        >>> Moments.of([0, 1], [1, 5]).total_squares()
        Fraction(8, 1)
        """
        weight, y, squares = self.sums[0, 0], self.sums[0, -1], self.sums[-1, -1]
        return squares - Fraction(y * y, weight) if centred else Fraction(squares)

    def __add__(self, other: Moments) -> Moments:
        if not isinstance(other, Moments):
            return NotImplemented
        if self.header.names != other.header.names:
            raise ShapeError(
                f"these moments have different columns: {self.header.names} and "
                f"{other.header.names}. Give every chunk the same columns in the same order."
            )
        common = math.lcm(self.denominator, other.denominator)
        ours, theirs = common // self.denominator, common // other.denominator
        sums = [add(scale(ours, a), scale(theirs, b)) for a, b in zip(self.sums, other.sums)]
        rounded = tuple(map(max, self.rounded, other.rounded))
        header = self.header if self.header.named else other.header
        return _in_lowest_terms(sums, common, self.count + other.count, header, rounded)

    def __radd__(self, zero: int) -> Moments:
        """The built-in sum() starts from 0."""
        return self if zero == 0 else NotImplemented

    def __repr__(self) -> str:
        return f"<Moments of {self.count} rows: {', '.join(self.header.names)}>"


def _of_block(header: Header, block: Block) -> Moments:
    count = len(block.y)
    weights, weight_denominator = as_integers(block.weights or [])
    columns, denominators = zip(*map(as_integers, [*block.columns, block.y]))
    lower = list(lower_triangle(columns, weights))
    # Each column has its own denominator. Bring them all to a common one.
    common = math.lcm(*denominators)
    factors = [common // denominator for denominator in (1, *denominators)]
    lower = [scale(factor, multiply(row, factors)) for factor, row in zip(factors, lower)]
    rounded = tuple(float in map(type, column) for column in block.columns)
    return _in_lowest_terms(mirrored(lower), common**2 * weight_denominator, count, header, rounded)


def mirrored(lower: Rows) -> Rows:
    """A symmetric matrix from its lower half.

    >>> mirrored([[1], [2, 3]])
    [[1, 2], [2, 3]]
    """
    return [[*row, *(below[i] for below in lower[i + 1 :])] for i, row in enumerate(lower)]


def _in_lowest_terms(
    sums: Rows, denominator: int, count: int, header: Header, rounded: tuple[bool, ...]
) -> Moments:
    """One form for the same sums, however the rows were split."""
    shared = math.gcd(denominator, *chain(*sums))
    return Moments(
        sums=Matrix.unchecked([total // shared for total in row] for row in sums),
        denominator=denominator // shared,
        count=count,
        header=header,
        rounded=rounded,
    )
