"""Is one column a combination of others, and of which?

If total = rent + food, then weight can move from `total` to the other two without changing any
prediction, and no single fit is best. Elimination suggests the combination; exact sums prove it.

Floats need an allowance: 0.1·a + b was rounded when it was stored, so in exact arithmetic it is
not quite a combination of a and b. Ints and Fractions were never rounded, and get none.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from .errors import SingularMatrixError, listing
from .exact import as_integers, square_root
from .long_division import LongDivision
from .matrix import Matrix
from .vectors import Vector, dot

ALLOWANCE = Fraction(1, 10**13)  # a spreadsheet saves only 15 digits
INTERCEPT = "the intercept"


def checked_for_dependence(
    XtX: Matrix, labels: Sequence[str], rounded: Sequence[bool], totals: Vector
) -> LongDivision:
    """XᵀX, ready to divide by. `totals` holds the sum of each column.

    The powers of a float share its rounding, and are nearly combinations of each other even
    so. They are judged exactly, once the other columns have passed with their allowance.
    """
    others = _not_powers(XtX, rounded, totals)
    if len(others) < len(labels):
        part = Matrix.unchecked([XtX[i, j] for j in others] for i in others)
        _checked(part, [labels[j] for j in others], [rounded[j] for j in others])
        rounded = [False] * len(labels)
    return _checked(XtX, labels, rounded)


def _not_powers(XtX: Matrix, rounded: Sequence[bool], totals: Vector) -> list[int]:
    """The columns other than the x², x³, … after a float column x. Those have Σxᵏ = Σx·xᵏ⁻¹."""
    kept: list[int] = []
    for j, total in enumerate(totals):
        follows_floats = kept and rounded[kept[-1]] and not rounded[j]
        if not (follows_floats and total == XtX[kept[-1], j - 1]):
            kept.append(j)
    return kept


def _checked(XtX: Matrix, labels: Sequence[str], rounded: Sequence[bool]) -> LongDivision:
    return LongDivision(XtX, inspect=lambda so_far: refuse_dependent(so_far, labels, rounded))


def refuse_dependent(XtX: LongDivision, labels: Sequence[str], rounded: Sequence[bool]) -> None:
    """Raise if the column of the latest step is a combination of those before it."""
    j = len(XtX.steps) - 1
    suggested = [Fraction(a).limit_denominator(1 << XtX.bits // 3) for a in XtX.steps[j].factors]
    coefficients = [*suggested[:j], Fraction(-1)]
    v, denominator = as_integers(coefficients)
    products = [dot(row[: j + 1], v) for row in XtX.A.rows[: j + 1]]
    left_over = Fraction(dot(v, products), denominator**2 * XtX.one)  # ‖Σ aₖ·xₖ − xⱼ‖²
    allowed = ALLOWANCE * sum(
        abs(a) * square_root(Fraction(XtX.A[k, k], XtX.one))
        for k, a in enumerate(coefficients)
        if rounded[k]
    )
    if left_over <= allowed**2:
        # A column is involved if doing without it would leave more over than rounding explains.
        losses = [a * a / _inverse_diagonal(XtX, k) for k, a in enumerate(suggested[:j])]
        involved = [label for label, loss in zip(labels, losses) if loss > (allowed / 10) ** 2]
        raise SingularMatrixError(_message(labels[j], involved))


def _inverse_diagonal(XtX: LongDivision, k: int) -> Fraction:
    """Entry (k, k) of the inverse of the earlier columns' XᵀX, read off their steps."""
    own, *later = XtX.steps[k:-1]
    return Fraction(1 / own.pivot + sum(step.factors[k] ** 2 / step.pivot for step in later))


def _message(label: str, involved: Sequence[str]) -> str:
    if not involved:
        cause, drop = "is all zeros", "it"
    elif involved == [INTERCEPT]:
        cause, drop = "is constant, like the intercept", "it, pass intercept=False"
    else:
        cause, drop = f"is a combination of {listing(involved)}", "one of them"
    return (
        f"column {label} {cause}, so no single best fit exists.\n"
        f"Drop {drop}, pass ridge=..., or use gradient_descent."
    )
