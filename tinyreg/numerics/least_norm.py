"""The minimum-norm solution: of all the best fits, the one with the smallest coefficients.

If two columns are equal, any two coefficients with the right sum are best. The textbook fails:

>>> from tinyreg import textbook
>>> X, y = [[1, 1], [2, 2], [3, 3]], [2, 4, 6]
>>> textbook.normal_equation(textbook.Matrix(X), y)
Traceback (most recent call last):
ValueError: the matrix is singular...
>>> [float(value) for value in least_norm(Moments.of(X, y), intercept=False)]
[1.0, 1.0]

It is the answer that the pseudoinverse gives, and that a ridge approaches as it shrinks to 0.
"""

from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from ..errors import SingularMatrixError
from ..textbook.gauss_jordan import Row, Step, clear
from ..textbook.matrix import Matrix
from ..textbook.vectors import Number, Rows, Vector, dot, subtract
from .exact import decimal_digits
from .moments import Moments
from .solving import replay, steps_of

ROUNDING_ERROR = 1e-20  # in a mean square of numbers near 1: far above 1e-16², far below real data
SAME_R2 = Fraction(1, 10**6)  # the most that R² may fall in return for smaller coefficients


def least_norm(moments: Moments, intercept: bool, ridge: Number = 0) -> tuple[Number, ...]:
    """The best θ. If there are many, the one with the least ‖w‖; the intercept does not count."""
    # Often the only dependent columns are all zeros. Their coefficients are simply 0.
    zeros = [j for j, row in enumerate(moments.sums[1:-1]) if not row[j + 1]]
    with suppress(SingularMatrixError):
        XtX, Xty = moments.holding_at_zero(zeros).normal_system(intercept, ridge, name_one=True)
        return XtX.solve(Xty)
    (weight, *totals), *rows = moments.sums
    means = totals if intercept else [0] * len(totals)  # times the weight
    centred = [
        [weight * total - a * b for total, b in zip(row[1:], means)] for row, a in zip(rows, means)
    ]
    squares = [weight * row[j] for j, row in enumerate(rows, 1)]
    digits = 60 + max(squares).bit_length() // 2  # over 1.5 times the digits of the largest sum
    with decimal_digits(digits):
        least_error = Decimal(10) ** (10 - digits // 2)  # our own rounding stays far below it
        relative = [*_relative_errors(moments), 0]
        errors = [Decimal(s).sqrt() * (Decimal(e) + least_error) for s, e in zip(squares, relative)]
        equations = _independent_equations(centred, errors)
        w = [equations[k][-1] if k in equations else 0 for k in range(len(moments.rounding))]
        solutions = [list(map(Fraction, each)) for each in (w, _shortest(w, equations))]
    if intercept:
        solutions = [[Fraction(totals[-1] - dot(w, totals[:-1]), weight), *w] for w in solutions]
    # If columns are dependent only to within rounding, the shortest θ may have a higher loss.
    first, shortest = solutions
    excess = moments.residual_squares(shortest) - moments.residual_squares(first)
    return tuple(shortest if excess <= SAME_R2 * moments.total_squares(intercept) else first)


def spans_constant(moments: Moments) -> bool:
    """True if a combination of X's columns is constant, as with a full set of 0/1 columns.

    >>> spans_constant(Moments.of([[1, 0], [0, 1], [0, 1]], [5, 7, 8]))
    True
    """
    with suppress(SingularMatrixError):
        moments.normal_system(intercept=True, name_one=True)
        return False
    # Some columns are dependent, but perhaps not on the constant. So fit y = 1, and see if it fits.
    sums = [[*row[:-1], row[0]] for row in moments.sums[:-1]]
    of_ones = replace(moments, sums=[*sums, sums[0]])
    theta = least_norm(of_ones, intercept=False)
    return of_ones.residual_squares(theta) / of_ones.weight < ROUNDING_ERROR


def _relative_errors(moments: Moments) -> list[float]:
    """Each column's relative error. It counts as 0 for x and its exact powers, which agree."""
    raised = {base for _, base, power in moments.rounding if power > 1}
    return [0.0 if base in raised else size for size, base, _ in moments.rounding]


def _independent_equations(sums: Rows, errors: Vector) -> dict[int, Row]:
    """The reduced row echelon form of [XᵀX | Xᵀy], as a dict from each pivot's column to its row.

    Once the earlier columns are cleared, column j holds its coefficients on them, and its pivot
    is the squared length of its residual on them. `errors` says how far each column may be wrong.
    A row is computed only if it has a pivot, which saves most of the work if few rows have one.
    """
    lengths = [Decimal(row[j]).sqrt() for j, row in enumerate(sums)]
    equations: dict[int, Row] = {}
    for j, given in enumerate(sums[:-1]):
        rows = list(equations.values())
        column = [row[j] for row in rows]
        factors = [Decimal(given[k]) for k in equations]
        pivot = Decimal(given[j]) - dot(factors, column)
        allowed = errors[j] + sum(abs(a) * errors[k] for k, a in zip(equations, column))
        if pivot > allowed**2:
            later = zip(given[j:], *(row[j:] for row in rows))
            rows.append([0] * j + [Decimal(own) - dot(factors, above) for own, *above in later])
            clear(rows, Step(len(column), len(column), pivot, column))
            equations[j] = rows[-1]
        else:
            for k, row in equations.items():  # a coefficient within rounding of 0 is made 0
                if abs(row[j]) * lengths[k] <= allowed:
                    row[j] = Decimal(0)
    return equations


def _shortest(w: Vector, rows: dict[int, Row]) -> Vector:
    """w minus its part in the null space. What remains is w's part in the row space.

    The work grows as the cube of the space's dimension, so we use the smaller of the two.
    """
    columns = range(len(w))
    if 2 * len(rows) <= len(w):
        return _projection(w, [row[:-1] for row in rows.values()])
    # Each column j without a pivot gives one vector of the null space: −1 for j itself, and j's
    # coefficients on the columns that have pivots.
    free = [j for j in columns if j not in rows]
    null_space = [[rows[k][j] if k in rows else -Decimal(k == j) for k in columns] for j in free]
    return subtract(w, _projection(w, null_space))


def _projection(w: Vector, basis: Rows) -> Vector:
    """Bᵀ(BBᵀ)⁻¹B·w, the combination of B's rows that is nearest to w."""
    if not basis:
        return [0] * len(w)
    B = Matrix(basis)
    shares = replay(steps_of((B @ B.T).rows), [[value] for value in B.times(w)])
    return B.T.times([share for (share,) in shares])
