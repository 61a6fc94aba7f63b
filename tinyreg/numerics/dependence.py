"""Collinearity: which columns are combinations of others, and of which others?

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
from itertools import dropwhile

from ..errors import PASS_RIDGE, USE_DESCENT, SingularMatrixError, Wording, Words, some
from ..textbook.gauss_jordan import Step
from ..textbook.vectors import Rows, Vector, dot
from .exact import as_integers, square_root
from .refinement import System
from .rounding import DOUBLE, EXACT, Rounding

INTERCEPT = "the intercept"
NO_INTERCEPT = Wording("pass intercept=False", "pass --no-intercept")
MOST_NAMES = 20  # in one line of the error
MOST_CAUSES = 4  # each of which takes a line

Dependent = dict[int, list[int]]  # from a column to the earlier ones that it is a combination of


def independent_system(
    XtX: Rows,
    names: Sequence[str],
    rounding: Sequence[Rounding],
    ridges: Vector,
    hasty: bool = False,
) -> tuple[System, int]:
    """XᵀX plus the ridges, ready to solve with; and the factor that has made that all integers.

    Each feature has a name, a rounding and a ridge. If XᵀX has one column more, its first is the
    intercept's. Columns that are combinations of others are an error. It names them all, or for
    a `hasty` caller who will not read it, just one.
    """
    intercept = len(XtX) > len(names)
    ridges, factor = as_integers([0] * intercept + list(ridges))  # the intercept is not penalised
    rows = [[factor * total for total in row] for row in XtX]
    for j, ridge in enumerate(ridges):
        rows[j][j] += ridge
    # With a ridge, one fit is always best, however the columns were rounded.
    rounding = [EXACT] * len(XtX) if any(ridges) else [EXACT] * intercept + list(rounding)
    order = _sparse_first(rows)
    system, dependent = _eliminated(rows, order, rounding, hasty)
    if not dependent:
        return system, factor
    involved = sorted(set(dependent).union(*dependent.values()))
    if not hasty and involved != sorted(involved, key=order.index):  # blame the caller's later ones
        dependent = _eliminated(rows, involved, rounding)[1] or dependent
    raise _error(dependent, [INTERCEPT] * intercept + list(names))


def _sparse_first(XtX: Rows) -> list[int]:
    """An order of elimination that keeps zeros, which cost nothing: mostly empty columns go first.

    No row has two levels of a category, so their part of XᵀX is all zeros but for the diagonal.
    To eliminate the intercept before them would fill it in.

    >>> _sparse_first([[6, 1, 2, 2], [1, 1, 0, 0], [2, 0, 2, 0], [2, 0, 0, 2]])
    [1, 2, 3, 0]
    """
    return sorted(range(len(XtX)), key=lambda j: 2 * XtX[j].count(0) < len(XtX))


def _eliminated(
    XtX: Rows, order: Sequence[int], rounding: Sequence[Rounding], hasty: bool = False
) -> tuple[System, Dependent]:
    """The system, and the dependent columns that its elimination had to pass over."""
    suspicious = (10 * max(DOUBLE, *(each.size for each in rounding))) ** 2
    dependent: Dependent = {}

    def pass_over(system: System, step: Step, unexplained: float) -> bool:
        if step.top in dependent or (hasty and dependent):
            return True
        if unexplained < suspicious and (others := _made_of(system, step, rounding)) is not None:
            dependent[step.top] = others
        return step.top in dependent

    return System(XtX, order, pass_over), dependent


def _made_of(XtX: System, step: Step, rounding: Sequence[Rounding]) -> list[int] | None:
    """The earlier columns of which this step's is a combination, or None if it is not one."""
    finest = 1 << XtX.bits // 3
    factors = {earlier.top: step.factors[earlier.top] for earlier in XtX.steps}
    factors = {k: a for k, a in factors.items() if 2 * finest * abs(a) > 1}  # the others round to 0
    suggested = {k: Fraction(a).limit_denominator(finest) for k, a in factors.items()}
    combination = {**suggested, step.top: Fraction(-1)}
    allowed = _allowance(XtX, combination, rounding)
    if _squared_length(XtX, combination) > allowed**2:
        return None
    # A column is involved if doing without it would leave more over than rounding explains.
    costs = {k: a * a / _inverse_diagonal(XtX, k) for k, a in suggested.items()}
    return sorted(k for k, cost in costs.items() if cost > (allowed / 10) ** 2)


def _allowance(XtX: System, a: dict[int, Fraction], rounding: Sequence[Rounding]) -> Fraction:
    """How far rounding can move the combination Σ aₖ·xₖ, by the propagation of errors.

    A float x and its powers are rounded together. They bring in a polynomial p(x), which a
    relative error ε moves by ε·x·p′(x). That slope can be huge at an outlier, but there the
    polynomial is free to follow the row, so we allow no more than ε·p(x) either.
    """
    families: dict[tuple[float, int], dict[int, Fraction]] = defaultdict(dict)
    for k in a:
        families[rounding[k].size, rounding[k].source][k] = a[k]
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
    """Entry (k, k) of the inverse of the earlier columns' XᵀX, read off their steps."""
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
        problem += f"exists: {some(list(dependent), MOST_NAMES)}.\n"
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
    words = some(others, MOST_NAMES).replace(repr(INTERCEPT), INTERCEPT)
    return f"{name!r} is a combination of {words}", ["drop one of them"]
