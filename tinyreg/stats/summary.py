"""A linear model's summary: standard errors, p-values and intervals, from the fit's exact sums.

If the errors in y are independent with variance σ², then θ has the covariance σ²·(XᵀX)⁻¹. The
textbook's `covariance` inverts XᵀX in floats, which loses digits where x is far from 0. This
slope's variance is ½:

>>> from tinyreg import normal_equation, textbook
>>> x, y = [1e6, 1e6, 1e6 + 2, 1e6 + 2], [1, 3, 5, 7]
>>> textbook.covariance(textbook.Matrix([1, value] for value in x), y).rows[1][1] == 0.5
False
>>> normal_equation(x, y).summary().covariance[1, 1]
0.5
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from ..errors import DataError, Wording, within_floats
from ..inputs.samples import Data, Samples
from ..matrix import Matrix
from ..numerics import add
from ..numerics.exact import as_integers, logarithm, predictions, square_root, to_float
from ..numerics.inversion import FixedPoint, inverse_of
from ..numerics.least_norm import spans_constant
from ..numerics.moments import Moments, mirrored
from ..numerics.refinement import System
from ..textbook.vectors import Number, Vector, dot, scale, subtract
from .estimates import BaseSummary, ByName, Interval, parameter_names, rounded
from .metrics import r_squared
from .report import FTest, Report, Texts
from .tails import f_tail, t_cutoff

Reader = Callable[..., Iterator[Samples]]  # `features_of` in models/base.py, for one model


@dataclass(frozen=True, repr=False)
class Summary(BaseSummary):
    """The statistics of a least-squares fit, intercept first. What is undefined is NaN."""

    names: tuple[str, ...]
    theta: Vector
    moments: Moments
    intercept: bool
    centred: bool  # True if the model can fit a constant. If not, R² measures y from 0.
    residual_squares: Number
    explained: Number  # the sum of squares that the features explain, for the F statistic
    unscaled: FixedPoint = field(compare=False)  # θ's covariance divided by σ², such as (XᵀX)⁻¹
    read: Reader = field(compare=False)
    notes: Texts = field(compare=False)
    robust: bool = False

    _internal = """theta moments intercept centred residual_squares explained unscaled read notes
        df_model variance leverages f_test"""

    @property
    def rows(self) -> int:  # type: ignore[override]
        """How many rows were fitted."""
        return self.moments.count

    @property
    def df_residual(self) -> int:
        """The degrees of freedom that are left for estimating σ."""
        return self.rows - len(self.theta)

    @property
    def df_model(self) -> int:
        """How many coefficients the F test compares with 0."""
        return len(self.theta) - self.centred

    @property
    def variance(self) -> Number:
        """The estimate of σ²."""
        return ratio(self.residual_squares, self.df_residual)

    @cached_property
    def residual_std(self) -> float:
        """The estimate of σ."""
        return _root(self.variance)

    @cached_property
    @within_floats("a covariance")
    def covariance(self) -> Matrix:
        """Entry (j, k) says how θⱼ and θₖ would move together if the data were collected again."""
        if not self.df_residual:
            return Matrix.unchecked([[math.nan] * len(self.theta)] * len(self.theta))
        top, bottom = (self.unscaled.unit * self.variance).as_integer_ratio()
        left = [[v * top / bottom for v in row[:j]] for j, row in enumerate(self.unscaled.rows)]
        lower = [[*row, to_float(variance)] for row, variance in zip(left, self._variances)]
        return Matrix.unchecked(mirrored(lower))

    @cached_property
    def standard_errors(self) -> ByName:  # type: ignore[override]
        """The square roots of the diagonal of θ's covariance."""
        return ByName.of(self.names, map(_root, self._variances))

    @cached_property
    def t_values(self) -> ByName:
        """Each estimate divided by its standard error."""
        return ByName.of(self.names, map(_signed_root, self._t_squares, self.theta))

    @cached_property
    def p_values(self) -> ByName:
        """The probability of a t so far from 0, if the true coefficient were 0."""
        return ByName.of(self.names, [f_tail(t2, 1, self.df_residual) for t2 in self._t_squares])

    @property
    def r2(self) -> float:
        """The share of y's variance that the model explains."""
        return r_squared(self.residual_squares, self.moments.total_squares(self.centred))

    @property
    def adjusted_r2(self) -> float:
        """R², with each sum of squares divided by its degrees of freedom."""
        total = ratio(self.moments.total_squares(self.centred), self.rows - self.centred)
        return r_squared(self.variance, total) if self.df_residual else math.nan

    @property
    def f_statistic(self) -> float:
        """The variance that the features explain, over the variance that is left."""
        return self.f_test(self.explained, self.df_model).f_statistic

    @property
    def f_p_value(self) -> float:
        """The probability of so large an F, if no feature had an effect."""
        return self.f_test(self.explained, self.df_model).p_value

    @cached_property
    def log_likelihood(self) -> float:  # type: ignore[override]
        """The log-likelihood for normal errors, with the σ that makes it largest."""
        if not self.residual_squares:
            return math.inf
        n = self.rows
        deviance = n * (math.log(math.tau) + logarithm(self.residual_squares / n) + 1)
        return (float(self.moments.log_weights) - deviance) / 2

    def mean_intervals(self, X: Data, level: float = 0.95) -> list[Interval]:
        """Where the mean of y should lie, for each row x: ŷ ± t·σ·√(xᵀ(XᵀX)⁻¹x)."""
        blocks = self.read(X)
        return [pair for b in blocks for pair in self._intervals(b, [0] * len(b.rows), level)]

    def prediction_intervals(
        self, X: Data, level: float = 0.95, weights: Data = None
    ) -> list[Interval]:
        """Where a new y of weight c should fall, for each row x: ŷ ± t·σ·√(1/c + xᵀ(XᵀX)⁻¹x)."""
        blocks = self.read(X, weights, find_weights=True)
        return [pair for b in blocks for pair in self._intervals(b, self._noise(b), level)]

    def f_test(self, explained: Number, df: int) -> FTest:
        """F = (explained/df) / σ², where `df` columns explain this sum of squares."""
        f = ratio(ratio(explained, df), self.variance)
        return FTest(rounded(f), f_tail(f, df, self.df_residual), df, self.df_residual)

    def leverages(self, samples: Samples) -> list[float]:
        """xᵀ(XᵀX)⁻¹x for each row x."""
        ones = [[1] * len(samples.rows)] if self.intercept else []
        return self.unscaled.quadratic_forms([*ones, *samples.columns])

    def _noise(self, samples: Samples) -> Vector:
        """The variance of each row's y around its true mean, divided by σ²."""
        if samples.weights is not None:
            return [1 / weight for weight in samples.weights]
        if self.moments.weight != self.rows or self.moments.log_weights:
            problem = "the fit had weights, so the interval for a new y depends on its own weight."
            advice = Wording("pass the new rows' weights=...", "name their column with --weights")
            raise DataError(problem, [advice])
        return [1] * len(samples.rows)

    @within_floats("an interval")
    def _intervals(self, samples: Samples, noise: Vector, level: float) -> list[Interval]:
        errors = [self.residual_std * math.sqrt(v) for v in add(noise, self.leverages(samples))]
        return self._around(predictions(self.theta, samples), errors, level)

    def _cutoff(self, tail: float) -> float:
        return t_cutoff(tail, self.df_residual) if self.df_residual else math.nan

    def _parameters(self) -> int:
        return len(self.theta) + 1  # σ is a parameter too

    @cached_property
    def _variances(self) -> list[Number]:
        squares, df = self.residual_squares, self.df_residual
        return [ratio(squares * entry, df) for entry in self.unscaled.diagonal()]

    @cached_property
    def _t_squares(self) -> list[Number]:
        return [ratio(value**2, variance) for value, variance in zip(self.theta, self._variances)]

    def _report(self) -> Report:
        columns = self._columns("t", self.t_values, self.p_values)
        return Report(columns, [*_footer(self), *self.notes])


def _footer(summary: Summary) -> Iterator[str]:
    df = f"{summary.df_residual} degrees of freedom"
    yield f"Rows: {summary.rows}"
    yield f"Residual standard deviation: {summary.residual_std:.6g} on {df}"
    yield f"R-squared: {summary.r2:.6g}, adjusted: {summary.adjusted_r2:.6g}"
    if summary.df_model:
        yield str(summary.f_test(summary.explained, summary.df_model))
    if math.isfinite(summary.aic):
        yield f"AIC: {summary.aic:.6g}, BIC: {summary.bic:.6g}"
    if summary.robust:
        yield "The standard errors and F are robust (HC1): the variance may differ from row to row."
    if not summary.centred:
        yield "With no intercept, R-squared is uncentred: it measures y from 0."
    if math.isnan(summary.r2):
        yield "R-squared and F are undefined (nan), because y is constant."
    elif summary.df_model and summary.df_residual and math.isnan(summary.f_statistic):
        yield "F is undefined (nan): some coefficients come only from rows whose residual is 0."
    if not summary.df_residual:
        yield "The standard errors are undefined (nan): no degrees of freedom are left."
    elif not summary.residual_std:
        yield "The fit is perfect, so t is infinite, or undefined (nan) for an estimate of 0."


def summarise(sums: Moments, theta: Vector, intercept: bool, read: Reader, notes: Texts) -> Summary:
    """The summary of the θ that solves the normal equation."""
    XtX, _ = sums.normal_system(intercept)
    centred = intercept or spans_constant(sums)
    total = sums.total_squares(centred)
    rss = min(total, least_rss(sums, intercept, XtX, theta))
    unscaled = inverse_of(XtX).times(sums.denominator)
    explained = total - rss if len(theta) > centred else 0
    names = parameter_names(sums.header.names, intercept)
    summary = Summary(names, theta, sums, intercept, centred, rss, explained, unscaled, read, notes)
    _ = summary.standard_errors, summary.residual_std  # if these overflow, raise the error now
    return summary


def least_rss(moments: Moments, intercept: bool, XtX: System, theta: Vector) -> Fraction:
    """The least residual sum of squares (RSS).

    θ is rounded, and in a nearly perfect fit that rounding causes most of the sum. So θ is refined
    until its rounding does not matter. If that never happens, the fit is perfect.
    """
    rows, Xty = moments.products(intercept)
    for _ in range(20):
        integers, denominator = as_integers(theta)
        slopes = subtract([dot(row, integers) for row in rows], scale(denominator, Xty))
        correction = [step / denominator for step in XtX.solve(slopes)]
        excess = dot(correction, slopes) / (denominator * moments.denominator)
        squares = moments.residual_squares(theta)
        if excess * 10**20 <= squares:
            return squares
        theta = subtract(theta, correction)
    return Fraction(0)


def ratio(top: Number, bottom: Number) -> Number:
    """top/bottom, exactly, for numbers from 0 up. 0/0 is NaN, and NaN stays NaN."""
    if top != top or bottom != bottom or top == bottom == 0:
        return math.nan
    return Fraction(top, bottom) if bottom else math.inf


@within_floats("a standard error")
def _root(variance: Number) -> float:
    return to_float(square_root(variance)) if variance == variance else math.nan


def _signed_root(square: Number, sign: Number) -> float:
    root = rounded(square_root(square)) if square < math.inf else float(square)
    return -root if sign < 0 else root
