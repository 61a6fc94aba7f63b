"""Diagnostics, which need the rows again: robust standard errors, and each row's influence.

The last point here lies far out, so the line has to follow it:

>>> from tinyreg import normal_equation
>>> x, y = [0, 0, 1, 1, 8], [1, 2, 2, 4, 3]
>>> [round(h, 2) for h in normal_equation(x, y).influence(x, y)["leverage"]]
[0.29, 0.29, 0.22, 0.22, 0.98]
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction

from ..errors import DataError, SingularMatrixError
from ..inputs.samples import Samples
from ..numerics.elementwise import multiply
from ..numerics.evaluation import evaluate, predictions, with_intercept
from ..numerics.moments import Moments, moments_of
from ..textbook.vectors import Number, Vector, dot, scale
from .report import Columns
from .summary import Summary

FULL_LEVERAGE = 1 - 1e-12  # such a row has a coefficient to itself, so the fit cannot do without it


def robust(summary: Summary, blocks: Iterable[Samples]) -> Summary:
    """The summary with the sandwich covariance HC1: n/(n − p)·(XᵀX)⁻¹·(Σ rᵢ²·xᵢxᵢᵀ)·(XᵀX)⁻¹.

    The middle is XᵀX again, with each row weighted by its squared residual.
    """
    sigma = summary.residual_std if summary.residual_squares else 1.0

    def reweighted(block: Samples) -> Samples:
        r: Vector = [value / sigma for value in _residuals(summary, block)]
        r = multiply(block.weights, r) if block.weights else r
        return block._replace(weights=multiply(r, r))

    middle = moments_of(map(reweighted, _fitted_rows(summary, blocks)))
    if not summary.residual_squares:  # no row has any variance
        return replace(summary, robust=True)
    first = len(middle.sums) - 1 - len(summary.theta)
    correction = Fraction(summary.moments.count, summary.df_residual * middle.denominator)
    covariance = summary.covariance.sandwich([row[first:-1] for row in middle.sums[first:-1]])
    explained = _wald(summary, middle, first) / correction if summary.df_model else 0
    return replace(
        summary, covariance=covariance.times(correction), explained=explained, robust=True
    )


def _wald(summary: Summary, middle: Moments, first: int) -> Number:
    """Wald's statistic: how far θ is from a flat line, as its covariance measures distance.

    With M for the sandwich's middle, that is the least (Xᵀy − a·Xᵀ1)ᵀ·M⁻¹·(Xᵀy − a·Xᵀ1) for any a.
    """
    try:
        M, _ = middle.normal_system(intercept=not first)
    except SingularMatrixError:
        return math.nan
    Xty, Xt1 = (summary.moments.sums[i][first:-1] for i in (-1, 0))
    solution = M.solve(Xty)
    distance = dot(Xty, solution)
    if summary.centred:
        distance -= dot(Xt1, solution) ** 2 / dot(Xt1, M.solve(Xt1))
    return Fraction(max(0, distance), summary.moments.denominator**2)


def influence(summary: Summary, blocks: Iterable[Samples]) -> Columns:
    """For each row: ŷ, y − ŷ, the leverage h = xᵀ(XᵀX)⁻¹x, and Cook's distance."""
    names = "fitted", "residual", "leverage", "cooks_distance"
    table = Columns({name: [] for name in names})
    for block in _fitted_rows(summary, blocks):
        weights = block.weights or [1] * len(block.y)
        r = _residuals(summary, block)
        h = multiply(weights, summary.leverages(block))
        table["fitted"] += predictions(summary.theta, block)
        table["residual"] += r
        table["leverage"] += h
        table["cooks_distance"] += [_cooks_distance(summary, *row) for row in zip(r, h, weights)]
    return table


def _cooks_distance(summary: Summary, r: float, h: float, weight: Number) -> float:
    """D = (r/σ)²·h / (p·(1 − h)²): how far the predictions would move without this row."""
    if h > FULL_LEVERAGE or not summary.residual_squares:
        return math.nan
    return float(weight * (r / summary.residual_std) ** 2 * h / (len(summary.theta) * (1 - h) ** 2))


def _residuals(summary: Summary, block: Samples) -> Vector:
    """y − Xθ, rounded once."""
    theta = with_intercept(summary.theta, len(block.columns))
    return evaluate([*scale(-1, theta), 1], [*block.columns, block.y])


def _fitted_rows(summary: Summary, blocks: Iterable[Samples]) -> Iterator[Samples]:
    """The blocks, whose sums must turn out to be those that the line was fitted to."""
    left = summary.moments
    for block in blocks:
        if block.y:
            left = left.without(moments_of([block]))
            yield block
    if left.count or any(map(any, left.sums)):
        raise DataError(
            "these are not the rows that the model was fitted to. "
            "Pass the same X and y, and the same weights=... if it had any."
        )
