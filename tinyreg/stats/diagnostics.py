"""Diagnostics, which need the rows again: robust standard errors, and each row's influence.

A row's leverage is xᵀ(XᵀX)⁻¹x, whose terms cancel where x is far from 0. These four rows are
equally far from the mean, so each has a leverage of ½. The textbook keeps only five digits:

>>> from tinyreg import normal_equation, textbook
>>> x, y = [1e6, 1e6, 1e6 + 2, 1e6 + 2], [1, 3, 5, 7]
>>> 0.5 in textbook.leverages(textbook.Matrix([1, value] for value in x))
False
>>> normal_equation(x, y).influence(x, y)["leverage"]
[0.5, 0.5, 0.5, 0.5]
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction

from ..errors import DataError, SingularMatrixError
from ..inputs.samples import Samples
from ..numerics import multiply
from ..numerics.exact import evaluate, predictions, with_intercept
from ..numerics.moments import Moments, moments_of
from ..textbook.vectors import Number, Vector, dot, scale
from .report import ColumnDict
from .summary import Summary, least_rss

FULL_LEVERAGE = 1 - 1e-12  # such a row alone determines one of the coefficients
NO_RESIDUAL = 1e-40  # a squared residual below this share of σ² is only the rounding of θ
CANCELLED = 1e-4  # a difference that is so small a share of its terms has lost four digits


def robust(summary: Summary, blocks: Iterable[Samples]) -> Summary:
    """The summary with the sandwich covariance HC1: n/(n − p)·(XᵀX)⁻¹·(Σ rᵢ²·xᵢxᵢᵀ)·(XᵀX)⁻¹.

    The middle factor is XᵀX again, with each row weighted by its squared residual.
    """
    sigma = summary.residual_std if summary.residual_squares else 1.0

    def reweighted(block: Samples) -> Samples:
        r = [value / sigma for value in _residuals(summary, block)]
        weights = block.weights or [1] * len(r)
        cr = [c * value if c * value * value > NO_RESIDUAL else 0.0 for c, value in zip(weights, r)]
        return block._replace(weights=multiply(cr, cr))

    middle = moments_of(map(reweighted, fitted_rows(summary.moments, blocks)))
    if not summary.residual_squares:  # no row has any variance
        return replace(summary, robust=True)
    correction = Fraction(summary.moments.count, summary.df_residual)
    M, _ = middle.products(summary.intercept)
    unscaled = summary.unscaled.sandwich(M).times(correction / middle.denominator)
    explained = _wald(summary, middle) / correction if summary.df_model else 0
    return replace(summary, unscaled=unscaled, explained=explained, robust=True)


def _wald(summary: Summary, middle: Moments) -> Number:
    """Wald's statistic, which tests whether all the slopes are 0, using the robust covariance.

    With M = Σ rᵢ²·xᵢxᵢᵀ, it is the minimum over a of (Xᵀy − a·Xᵀ1)ᵀ·M⁻¹·(Xᵀy − a·Xᵀ1).
    Here a is the constant that y would equal if all the slopes were 0.
    A level with only one row has no residual, and leaves M singular. So M is given one more row,
    at the mean of X. That changes no answer, since any effect of that row is cancelled by `a`.
    """
    if summary.centred:
        middle += _mean_row(summary.moments)
    try:
        M, _ = middle.normal_system(summary.intercept)
    except SingularMatrixError:
        return math.nan
    X = slice(0 if summary.intercept else 1, -1)
    Xt1, Xty = summary.moments.sums[0][X], summary.moments.sums[-1][X]
    solution = M.solve(Xty)
    distance = dot(Xty, solution)
    if summary.centred:
        distance -= dot(Xt1, solution) ** 2 / dot(Xt1, M.solve(Xt1))
    return Fraction(max(0, distance) * middle.denominator, summary.moments.denominator**2)


def _mean_row(moments: Moments) -> Moments:
    weight, *totals, _ = moments.sums[0]
    means = [[Fraction(total, weight)] for total in totals]
    return moments_of([Samples(moments.header, means, [0], [0], [moments.weight / moments.count])])


def influence(summary: Summary, blocks: Iterable[Samples]) -> ColumnDict:
    """For each row: its index, ŷ, y − ŷ, the leverage h = xᵀ(XᵀX)⁻¹x, and its effect on the fit."""
    names = "row", "fitted", "residual", "leverage", "cooks_distance", "studentised"
    table = ColumnDict({name: [] for name in names})
    for block in fitted_rows(summary.moments, blocks):
        weights = block.weights or [1] * len(block.y)
        r = _residuals(summary, block)
        h = multiply(weights, summary.leverages(block))
        t = [_standardised(summary, *row) for row in zip(r, h, weights)]
        table["row"] += block.rows
        table["fitted"] += predictions(summary.theta, block)
        table["residual"] += r
        table["leverage"] += h
        table["cooks_distance"] += [_cooks_distance(summary, *row) for row in zip(t, h)]
        table["studentised"] += [_studentised(summary, block, *row) for row in enumerate(t)]
    return table


def _standardised(summary: Summary, r: float, h: float, weight: Number) -> float:
    """t = r / (σ·√(1 − h)): a residual over its own standard deviation."""
    if h > FULL_LEVERAGE or not summary.residual_squares:
        return math.nan
    return r / summary.residual_std * math.sqrt(weight / (1 - h))


def _cooks_distance(summary: Summary, t: float, h: float) -> float:
    """D = t²·h / (p·(1 − h)): how far the predictions would move without this row."""
    return t if math.isnan(t) else t * t * h / (len(summary.theta) * (1 - h))


def _studentised(summary: Summary, block: Samples, i: int, t: float) -> float:
    """Row i's t, with σ estimated from the other rows alone, since an outlier inflates it."""
    df = summary.df_residual
    if df < 2:
        return math.nan
    left = 1 - t * t / df  # the share of the squared residuals that a fit without the row leaves
    if left < CANCELLED:
        others = summary.moments.without(moments_of([block.take([i])]))
        XtX, Xty = others.normal_system(summary.intercept)
        squares = least_rss(others, summary.intercept, XtX, XtX.solve(Xty))
        left = float(squares / summary.residual_squares)
    return t * math.sqrt((df - 1) / (df * left)) if left else t * math.inf


def _residuals(summary: Summary, block: Samples) -> Vector:
    """y − Xθ, rounded once. The textbook's residuals have the opposite sign."""
    theta = with_intercept(summary.theta, len(block.columns))
    return evaluate([*scale(-1, theta), 1], [*block.columns, block.y])


def fitted_rows(moments: Moments, blocks: Iterable[Samples]) -> Iterator[Samples]:
    """The same blocks. After the last, it is an error if their sums are not the model's."""
    left = moments
    for block in blocks:
        if block.y:
            left = left.without(moments_of([block]))
            yield block
    if left.count or any(map(any, left.sums)):
        problem = "these are not the rows that the model was fitted to."
        raise DataError(problem, ["pass the same X and y, and the same weights=... if it had any"])
