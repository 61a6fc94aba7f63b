"""Collinearity: is one column a combination of others, and of which?

If total = rent + food, then weight can move from `total` to the other two without changing any
prediction, and no single fit is best. The textbook cannot say where the trouble is:

>>> from tinyreg import normal_equation, textbook
>>> X, y = {"rent": [5, 6, 9, 7], "food": [2, 4, 3, 1], "total": [7, 10, 12, 8]}, [1, 2, 3, 4]
>>> textbook.normal_equation(textbook.Matrix(X.values()).T, y)
Traceback (most recent call last):
ValueError: the matrix is singular...
>>> normal_equation(X, y)
Traceback (most recent call last):
tinyreg.errors.SingularMatrixError: column 'total' is a combination of 'rent' and 'food', ...

Elimination suggests the combination, and the exact sums prove it. Floats were rounded when they
were stored, so a combination counts if it is off by no more than that rounding can explain.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction

from ..errors import PASS_RIDGE, USE_DESCENT, SingularMatrixError, Wording, Words, listing
from ..textbook.vectors import Rows, Vector
from .exact import as_integers, square_root
from .refinement import System
from .rounding import DOUBLE, Rounding

INTERCEPT = "the intercept"


def independent_system(XtX: Rows, labels: Sequence[str], rounding: Sequence[Rounding]) -> System:
    """XᵀX, ready to solve with, unless one of X's columns is a combination of others."""
    coarsest = max(DOUBLE, *(each.size for each in rounding))
    suspicious = (10 * coarsest) ** 2

    def inspect(system: System, unexplained: float) -> None:
        if unexplained < suspicious:
            _refuse_dependent(system, labels, rounding)

    return System(XtX, inspect)


def _refuse_dependent(XtX: System, labels: Sequence[str], rounding: Sequence[Rounding]) -> None:
    """Raise if the column of the latest step is a combination of those before it."""
    j = len(XtX.steps) - 1
    finest = 1 << XtX.bits // 3
    suggested = [Fraction(a).limit_denominator(finest) for a in XtX.steps[j].factors[:j]]
    combination = dict(enumerate([*suggested, Fraction(-1)]))
    allowed = _allowance(XtX, combination, rounding)
    if _squared_length(XtX, combination) <= allowed**2:
        # A column is involved if doing without it would leave more over than rounding explains.
        costs = [a * a / _inverse_diagonal(XtX, k) for k, a in enumerate(suggested)]
        involved = [label for label, cost in zip(labels, costs) if cost > (allowed / 10) ** 2]
        raise _error(labels[j], involved)


def _allowance(XtX: System, a: dict[int, Fraction], rounding: Sequence[Rounding]) -> Fraction:
    """How far rounding can move the combination Σ aₖ·xₖ, by the propagation of errors.

    A float x and its powers are rounded together. They bring in a polynomial p(x), which a
    relative error ε moves by ε·x·p′(x). That slope can be huge at an outlier, but there the
    polynomial is free to follow the row, so we allow no more than ε·p(x) either.
    """
    families: dict[tuple[float, int], dict[int, Fraction]] = defaultdict(dict)
    for k, (size, source, _) in zip(a, rounding):
        families[size, source][k] = a[k]
    allowed = Fraction(0)
    for (size, _), p in families.items():
        if size:
            slope = {k: rounding[k].power * p[k] for k in p}
            squares = min(_squared_length(XtX, slope), _squared_length(XtX, p))
            allowed += Fraction(size) * square_root(squares)
    return allowed


def _squared_length(XtX: System, a: dict[int, Fraction]) -> Fraction:
    """‖Σ aₖ·xₖ‖², which is aᵀ(XᵀX)a."""
    integers, denominator = as_integers(list(a.values()))
    terms = [(k, factor) for k, factor in zip(a, integers) if factor]
    total = sum(u * v * XtX.A.rows[i][k] for i, u in terms for k, v in terms)
    return Fraction(total, denominator**2 * XtX.one)


def _inverse_diagonal(XtX: System, k: int) -> Fraction:
    """Entry (k, k) of the inverse of the earlier columns' XᵀX, read off their steps."""
    own, *later = XtX.steps[k:-1]
    return Fraction(1 / own.pivot + sum(step.factors[k] ** 2 / step.pivot for step in later))


def _error(label: str, involved: Vector) -> SingularMatrixError:
    remedies: list[Words] = ["drop it", PASS_RIDGE, USE_DESCENT]
    if not involved:
        cause = "is all zeros"
    elif involved == [INTERCEPT]:
        cause = "is constant, like the intercept"
        remedies.insert(1, Wording("pass intercept=False", "pass --no-intercept"))
    else:
        cause = f"is a combination of {listing(involved)}"
        remedies[0] = "drop one of them"
    return SingularMatrixError(f"column {label} {cause}, so no single best fit exists.\n", remedies)
