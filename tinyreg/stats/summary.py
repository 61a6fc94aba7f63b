"""How sure is the fit? Standard errors, p-values and intervals, from the same exact sums.

If the misses are independent with variance σ², then θ varies with covariance σ²·(XᵀX)⁻¹.

>>> from tinyreg import normal_equation
>>> summary = normal_equation([0, 0, 2, 2], [1, 3, 5, 7]).summary()
>>> summary.standard_errors[0], summary.t_values[0], summary.r2
(1.0, 2.0, 0.8)
"""

from __future__ import annotations

import math
import sys
from fractions import Fraction

from ..checks import checked_option
from ..errors import DataError, TinyregError
from ..exact import as_integers, square_root, to_float, within_floats
from ..features import feature_blocks
from ..immutable import Immutable
from ..long_division import LongDivision
from ..model import LinearModel, evaluate
from ..moments import Moments
from ..normal import normal_system
from ..samples import Data
from ..vectors import Number, Vector, add, dot, unit_vectors
from .report import as_html, as_text
from .tails import f_tail, t_cutoff

Interval = tuple[float, float]


class Summary(Immutable):
    """The statistics of a least-squares fit, intercept first. What is undefined is NaN."""

    model: LinearModel
    moments: Moments
    standard_errors: tuple[float, ...]
    t_values: tuple[float, ...]
    p_values: tuple[float, ...]
    r2: float
    adjusted_r2: float
    residual_std: float
    df_residual: int
    f_statistic: float
    f_p_value: float

    def confidence_intervals(self, level: float = 0.95) -> list[Interval]:
        """For each parameter, θⱼ ± t·(its standard error)."""
        return self._intervals(self.model.theta, self.standard_errors, level)

    def prediction_intervals(self, X: Data, level: float = 0.95) -> list[Interval]:
        """Where a new y of weight 1 should fall, for each row x: ŷ ± t·σ·√(1 + xᵀ(XᵀX)⁻¹x)."""
        model = self.model
        XtX, _ = normal_system(self.moments, model.has_intercept)
        predictions, errors = [], []
        for columns in feature_blocks(X, model.header, model.sources):
            predictions += evaluate(model.theta, columns)
            for row in zip(*columns):
                x, denominator = as_integers([1, *row] if model.has_intercept else row)
                leverage = XtX.quadratic_form(x) * self.moments.denominator / denominator**2
                errors.append(self.residual_std * _rounded(square_root(1 + leverage)))
        return self._intervals(predictions, errors, level)

    def _intervals(self, centres: Vector, errors: Vector, level: float) -> list[Interval]:
        chance = checked_option(level, "level", positive=True)
        if chance >= 1:
            raise DataError(f"level={level} cannot be used. Give a chance below 1, such as 0.95.")
        t = t_cutoff(float(1 - chance), self.df_residual) if self.df_residual else math.nan
        return [(centre - t * error, centre + t * error) for centre, error in zip(centres, errors)]

    def __repr__(self) -> str:
        return as_text(self)

    def _repr_html_(self) -> str:
        return as_html(self)


@within_floats("a standard error")
def summarise(model: LinearModel) -> Summary:
    """The summary of a fit by the normal equation."""
    moments, intercept = _moments_of(model), model.has_intercept
    XtX, _ = normal_system(moments, intercept)
    df, features = moments.count - len(model.theta), len(model.names)
    # These sums of squares, like XᵀX, are still multiplied by the moments' denominator.
    total = moments.total_squares(centred=intercept)
    missed = min(total, _least_squares(moments, XtX, model.theta)) if df else 0
    variance = _ratio(missed, df)  # σ²
    variances = [_ratio(missed * XtX.quadratic_form(e), df) for e in unit_vectors(len(model.theta))]
    t_squares = [_ratio(value**2, v) for value, v in zip(model.theta, variances)]
    f = _ratio(Fraction(total - missed, features), variance)
    return Summary(
        model=model,
        moments=moments,
        standard_errors=tuple(to_float(square_root(v)) if df else math.nan for v in variances),
        t_values=tuple(map(_signed_root, t_squares, model.theta)),
        p_values=tuple(f_tail(square, 1, df) for square in t_squares),
        r2=float(1 - _ratio(missed, total)),
        adjusted_r2=float(1 - _ratio(variance * (moments.count - intercept), total)),
        residual_std=to_float(square_root(variance / moments.denominator)) if df else math.nan,
        df_residual=df,
        f_statistic=_rounded(f),
        f_p_value=f_tail(f, features, df),
    )


def _moments_of(model: LinearModel) -> Moments:
    if model.ridge:
        raise TinyregError(
            "a ridge fit has no summary: the penalty biases its coefficients, so the usual "
            "standard errors and p-values would be wrong. Fit without ridge=... to get them."
        )
    if model.moments is None:
        raise TinyregError("descent keeps no sums to make a summary of. Use normal_equation.")
    return model.moments


def _least_squares(moments: Moments, XtX: LongDivision, theta: Vector) -> Number:
    """Σ c·(x·θ − y)², which is vᵀ(ZᵀZ)v for v = (θ, −1).

    θ has only so many bits, and in a nearly perfect fit the missing ones are most of this sum.
    So θ is refined until they no longer matter. If that never happens, the fit is perfect.
    """
    first = len(moments.sums.rows) - 1 - len(theta)
    for _ in range(20):
        v, denominator = as_integers([*[0] * first, *theta, -1])
        products = moments.sums.times(v)
        slopes = products[first:-1]
        if XtX.quadratic_form(slopes) * 10**20 <= dot(v, products):
            return Fraction(dot(v, products), denominator**2)
        theta = add(theta, [-step / denominator for step in XtX.solve(slopes)])
    return 0


def _ratio(top: Number, bottom: Number) -> Number:
    """top/bottom, exactly, for numbers from 0 up. 0/0 is NaN, and NaN stays NaN."""
    if top != top or bottom != bottom or top == bottom == 0:
        return math.nan
    return Fraction(top, bottom) if bottom else math.inf


def _rounded(value: Number) -> float:
    return math.inf if value > sys.float_info.max else float(value)


def _signed_root(square: Number, sign: Number) -> float:
    root = _rounded(square_root(square)) if square < math.inf else float(square)
    return -root if sign < 0 else root
