"""Collinearity: which columns are combinations of others, and of which others?

If total = rent + food, then lowering the coefficient of `total` and raising the other two changes
no prediction, so no single fit is best. The textbook cannot name the columns:

>>> from tinyreg import normal_equation, textbook
>>> X, y = {"rent": [5, 6, 9, 7], "food": [2, 4, 3, 1], "total": [7, 10, 12, 8]}, [1, 2, 3, 4]
>>> textbook.normal_equation(textbook.Matrix(X.values()).T, y)
Traceback (most recent call last):
ValueError: the matrix is singular...
>>> normal_equation(X, y)
Traceback (most recent call last):
tinyreg.errors.SingularMatrixError: column 'total' is a combination of 'rent' and 'food', ...

Elimination suggests the combination, and the exact sums prove it. Floats were rounded when they
were stored, so a combination counts if it is wrong by no more than that rounding can explain.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import dropwhile

from ..errors import PASS_RIDGE, USE_DESCENT, SingularMatrixError, Wording, Words, list_some
from ..textbook.gauss_jordan import Step
from ..textbook.vectors import Rows, Vector, dot
from .exact import as_integers, square_root
from .refinement import System
from .rounding import EXACT, FLOAT64, Rounding

INTERCEPT = "the intercept"
NO_INTERCEPT = Wording("pass intercept=False (in a formula, write - 1)", "pass --no-intercept")
MOST_NAMES = 20  # in one line of the error
MOST_CAUSES = 4  # each of which takes a line

Roundings = Sequence[Rounding]  # one for each column
Dependent = dict[int, list[int]]  # from a column to the earlier ones that it is a combination of


def independent_system(
    XtX: Rows, names: Sequence[str], rounding: Roundings, ridges: Vector, name_one: bool = False
) -> tuple[System, int]:
    """XᵀX + diag(ridges) as a System, and the factor that made its entries integers.

    Each feature has a name, a rounding and a ridge. If XᵀX has one column more, its first is the
    intercept's. Columns that are combinations of others are an error. The error names them all,
    or with `name_one` only one, which is quicker.
    """
    intercept = len(XtX) > len(names)
    ridges, factor = as_integers([0] * intercept + list(ridges))  # the intercept is not penalised
    rows = [[factor * total for total in row] for row in XtX]
    for j, ridge in enumerate(ridges):
        rows[j][j] += ridge
    # With a ridge, one fit is always best, however the columns were rounded.
    rounding = [EXACT] * len(XtX) if any(ridges) else [EXACT] * intercept + list(rounding)
    order = _sparse_first(rows)
    system, dependent = _eliminated(rows, order, rounding, name_one)
    if not dependent:
        return system, factor
    involved = sorted(set(dependent).union(*dependent.values()))
    # Of the columns that depend on each other, name those that come last in the caller's order.
    if not name_one and involved != sorted(involved, key=order.index):
        dependent = _eliminated(rows, involved, rounding)[1] or dependent
    raise _error(dependent, [INTERCEPT] * intercept + list(names))


def _sparse_first(XtX: Rows) -> list[int]:
    """An order of elimination in which zeros stay zeros, which is quicker: sparse columns first.

    No row has two levels of a category, so their part of XᵀX is all zeros but for the diagonal.
    Eliminating the intercept before them would make those entries nonzero.

    >>> _sparse_first([[6, 1, 2, 2], [1, 1, 0, 0], [2, 0, 2, 0], [2, 0, 0, 2]])
    [1, 2, 3, 0]
    """
    return sorted(range(len(XtX)), key=lambda j: 2 * XtX[j].count(0) < len(XtX))


def _eliminated(
    XtX: Rows, order: Sequence[int], rounding: Roundings, name_one: bool = False
) -> tuple[System, Dependent]:
    """The system, and the dependent columns that its elimination had to skip."""
    suspicious = (10 * max(FLOAT64, *(each.size for each in rounding))) ** 2
    dependent: Dependent = {}

    def is_dependent(system: System, step: Step, unexplained: float) -> bool:
        if step.top in dependent or (name_one and dependent):
            return True
        if unexplained < suspicious and (others := _depends_on(system, step, rounding)) is not None:
            dependent[step.top] = others
        return step.top in dependent

    return System(XtX, order, is_dependent), dependent


def _depends_on(XtX: System, step: Step, rounding: Roundings) -> list[int] | None:
    """The earlier columns that this step's column is a combination of, or None if it is not one."""
    limit = 1 << (XtX.bits // 3)  # the largest denominator that a coefficient may have
    factors = {earlier.top: step.factors[earlier.top] for earlier in XtX.steps}
    factors = {k: a for k, a in factors.items() if 2 * limit * abs(a) > 1}  # the others round to 0
    suggested = {k: Fraction(a).limit_denominator(limit) for k, a in factors.items()}
    combination = {**suggested, step.top: Fraction(-1)}
    allowed = _allowance(XtX, combination, rounding)
    if _squared_length(XtX, combination) > allowed**2:
        return None
    # A column is involved if the combination without it is wrong by more than rounding explains.
    costs = {k: a * a / _inverse_diagonal(XtX, k) for k, a in suggested.items()}
    return sorted(k for k, cost in costs.items() if cost > (allowed / 10) ** 2)


def _allowance(XtX: System, a: dict[int, Fraction], rounding: Roundings) -> Fraction:
    """How far rounding can move the combination Σ aₖ·xₖ, by the propagation of errors.

    A float x and its powers share one rounding error. Their part of the combination is a
    polynomial p(x), and a relative error ε in x changes it by ε·x·p′(x). One outlier can make that
    huge, and a real difference in the other rows would then be taken for rounding. So we allow
    the smaller of ε·x·p′(x) and ε·p(x).
    """
    families: dict[tuple[float, int], dict[int, Fraction]] = defaultdict(dict)
    for k in a:
        families[rounding[k].size, rounding[k].base][k] = a[k]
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
    total = dot(integers, [dot(integers, [XtX.A.rows[i][k] for k in a]) for i in a])
    return Fraction(total, denominator**2 * XtX.one)


def _inverse_diagonal(XtX: System, k: int) -> Fraction:
    """Entry (k, k) of the inverse of the earlier columns' XᵀX, computed from their steps."""
    own, *later = dropwhile(lambda step: step.top != k, XtX.steps)
    return Fraction(1 / own.pivot + sum(step.factors[k] ** 2 / step.pivot for step in later))


def _error(found: Dependent, names: Sequence[str]) -> SingularMatrixError:
    """One error for all the dependent columns, which it also holds by name."""
    dependent = {names[j]: tuple(names[k] for k in found[j]) for j in sorted(found)}
    causes = [_cause(name, others) for name, others in dependent.items()]
    cause, remedies = causes[0]
    problem = f"column {cause}, so no single best fit exists.\n"
    if len(causes) > 1:
        problem = f"{len(causes):,} columns add nothing to the others, so no single best fit "
        problem += f"exists: {list_some(list(dependent), MOST_NAMES)}.\n"
        problem += "".join(f"  {cause}.\n" for cause, _ in causes[:MOST_CAUSES])
        remedies = [f"drop those {len(causes):,}"]
    error = SingularMatrixError(problem, [*remedies, PASS_RIDGE, USE_DESCENT])
    error.dependent = dependent
    return error


def _cause(name: str, others: tuple[str, ...]) -> tuple[str, list[Words]]:
    """What is wrong with a column, and what to do about it."""
    if not others:
        return f"{name!r} is all zeros", ["drop it"]
    if others == (INTERCEPT,):
        return f"{name!r} is constant, like the intercept", ["drop it", NO_INTERCEPT]
    words = list_some(others, MOST_NAMES).replace(repr(INTERCEPT), INTERCEPT)
    return f"{name!r} is a combination of {words}", ["drop one of them"]
