"""Logistic regression: a linear model for the log-odds of the second class, with its summary.

At x = 0 the odds here are 1 to 2, and at x = 100 they are 2 to 1, so the slope is log(4)/100. The
textbook's `logistic_regression` needs a rate that suits x's units, or its answer is just wrong:

>>> from tinyreg import textbook
>>> x, y = [0, 0, 0, 100, 100, 100], [0, 0, 1, 0, 1, 1]
>>> X = textbook.Matrix([1, value] for value in x)
>>> abs(textbook.logistic_regression(X, y, learning_rate=0.1, steps=1000)[1]) > 0.5
True
>>> print(logistic_regression(x, y))
log-odds(y = 1) = -0.693147 + 0.0138629*x

Newton's method, in newton.py, needs no rate, and its last step gives θ's covariance too.
"""

from __future__ import annotations

import math
import sys
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from statistics import NormalDist

from ..errors import USE_SOFTMAX, DataError, TinyregError, printable, within_floats
from ..inputs.checks import checked_labels, checked_option
from ..inputs.features import indicator
from ..inputs.foreign import declared_levels
from ..inputs.levels import levels_of
from ..inputs.samples import Data, Samples, read_all
from ..matrix import Matrix
from ..numerics import divide, multiply
from ..numerics.exact import square_root, to_float
from ..numerics.moments import Moments, mirrored, moments_of
from ..stats.estimates import BaseSummary, ByName, parameter_names
from ..stats.report import Report, column
from ..textbook.vectors import Number, Rows, Vector, scale
from .classifier import Classifier, checked_classes
from .equation import equation, scales_of_rows
from .newton import maximum_likelihood

LARGEST_EXPONENT = math.log(sys.float_info.max)
COUNT_ROUNDING = 1e-9  # a count that was computed in floats may be this far from a whole number


@dataclass(frozen=True, repr=False)
class LogisticSummary(BaseSummary):
    """The statistics of a logistic regression, intercept first."""

    names: tuple[str, ...]
    theta: tuple[float, ...]
    standard_errors: ByName
    log_likelihood: float
    rows: float  # the number of rows, or the sum of the weights
    correlations: Rows  # of the estimates, as a lower triangle. An old file has none.
    moments: Moments | None = None
    notes: tuple[str, ...] = field(default=(), compare=False)

    centred = True  # there is always an intercept
    _internal = "theta correlations moments notes centred"

    @cached_property
    @within_floats("a covariance")
    def covariance(self) -> Matrix:
        """(XᵀWX)⁻¹. The model stores correlations, which cannot overflow in any units."""
        if not self.correlations:
            raise TinyregError("this model was saved without its covariance. Fit it again.")
        errors = self.standard_errors
        lower = [scale(e, multiply(row, errors)) for e, row in zip(errors, self.correlations)]
        if not all(0 < row[-1] < math.inf for row in lower):
            raise OverflowError
        return Matrix.unchecked(mirrored(lower))

    @property
    def z_values(self) -> ByName:
        """Each estimate divided by its standard error."""
        return ByName.of(self.names, divide(self.theta, self.standard_errors))

    @property
    def p_values(self) -> ByName:
        """The chance that a standard normal value lies farther from 0 than z."""
        return ByName.of(self.names, [math.erfc(abs(z) / math.sqrt(2)) for z in self.z_values])

    @property
    def odds_ratios(self) -> ByName:
        """By how much one more unit multiplies the odds. For the intercept, the odds at x = 0."""
        ratios = [math.exp(w) if w < LARGEST_EXPONENT else math.inf for w in self.theta]
        return ByName.of(self.names, ratios)

    def _cutoff(self, tail: float) -> float:
        return -NormalDist().inv_cdf(tail / 2)

    def _report(self) -> Report:
        columns = self._columns("z", self.z_values, self.p_values)
        counts = f"Rows: {self.rows:.12g}"
        if self.moments and self.moments.count != self.rows:
            counts = f"Rows: {self.moments.count}, cases: {self.rows:.12g}"
        criteria = f"AIC: {self.aic:.6g}, BIC: {self.bic:.6g}"
        footer = [counts, f"Log-likelihood: {self.log_likelihood:.6g}, {criteria}"]
        return Report([*columns, column("odds ratio", self.odds_ratios)], [*footer, *self.notes])


@dataclass(frozen=True, repr=False)
class LogisticModel(Classifier):
    """A classifier of two classes. The first has the score 0, and the second its log-odds."""

    statistics: LogisticSummary | None = None  # none after a ridge or fractional weights
    scales: tuple[float, ...] = ()  # how large each column is, which equation.py needs to know
    moments: Moments | None = None  # for compare and the VIF

    has_intercept = True
    _internal = f"{Classifier._internal} statistics scales moments has_intercept"

    @property
    def intercept(self) -> float:
        """The log-odds of `classes[1]` where every feature is 0."""
        return float(self.theta[1][0])

    @property
    def coefficients(self) -> ByName:
        """What one more unit of each feature adds to those log-odds."""
        return ByName.of(self.names, map(float, self.theta[1][1:]))

    def summary(self) -> LogisticSummary:
        """Standard errors, p-values and odds ratios."""
        if self.statistics is None:
            problem = "a ridge fit has no summary. There is also none if the weights are not whole "
            problem += "numbers, because such weights need other standard errors."
            advice = "use a package that supports sampling weights, or remove the ridge if any"
            raise TinyregError(problem, [advice])
        return replace(self.statistics, moments=self.moments, notes=self.notes)

    def equation(self, short: bool = False) -> str:
        """The log-odds as text. If `short`, a long equation shows only its first few terms."""
        line = equation(self.theta[1], self.names, self.scales, short)
        return printable(f"log-odds({self.target} = {self.classes[1]}) = {line}")

    def table(self) -> Report:
        """Each parameter's estimate."""
        return Report([["", *parameter_names(self.names, True)], column("estimate", self.theta[1])])

    def __str__(self) -> str:
        return self.equation()

    def __repr__(self) -> str:
        return f"<LogisticModel {self.equation(short=True)}>"


def logistic_regression(
    X: Data, labels: Data, *, weights: Data = None, ridge: Number = 0.0
) -> LogisticModel:
    """The θ that maximises the log-likelihood minus ridge/2·‖w‖² on standardised columns.

    Here w is θ without the intercept.

    Whole weights are counts: a row of weight 3 stands for three rows. With any other weights, the
    model has no summary.
    """
    samples = read_all(X, labels, weights, checked_labels)
    return fit_logistic(samples, levels_of(samples.y, declared_levels(labels)), ridge)


@within_floats("a coefficient")
def fit_logistic(samples: Samples, classes: tuple[Hashable, ...], ridge: Number) -> LogisticModel:
    """`logistic_regression`, for rows that have been checked, and their classes in order."""
    ridge = Fraction(checked_option(ridge, "ridge"))
    if len(checked_classes(classes)) > 2:
        problem = f"logistic regression takes two classes, and the labels hold {len(classes)}."
        raise DataError(problem, [USE_SOFTMAX])
    samples = samples._replace(y=indicator(samples.y, classes[1]))
    theta, losses, log_likelihood, covariance = maximum_likelihood(samples, ridge)
    estimates = tuple(map(to_float, theta))
    Theta = (0,) * len(theta), theta
    model = LogisticModel(classes, Theta, samples.header, losses, scales=scales_of_rows(samples))
    if ridge or not are_counts(samples.weights or ()):
        return model
    names = parameter_names(model.names, intercept=True)
    V = covariance()
    moments = moments_of([samples])
    errors = ByName.of(names, [to_float(square_root(variance)) for variance in V.diagonal()])
    rows = int(moments.weight) if moments.weight.denominator == 1 else float(moments.weight)
    summary = LogisticSummary(names, estimates, errors, log_likelihood, rows, _correlations(V.rows))
    return replace(model, statistics=summary, moments=moments)


def are_counts(weights: Vector) -> bool:
    """True if every weight is a whole number from 1 up."""
    return all(abs(weight - max(1, round(weight))) <= COUNT_ROUNDING for weight in weights)


def _correlations(V: Rows) -> Rows:
    """The lower half of Vⱼₖ / √(Vⱼⱼ·Vₖₖ). The integers are so long that `isqrt` loses nothing."""
    roots = [math.isqrt(row[j]) for j, row in enumerate(V)]
    return tuple(tuple(divide(row[: j + 1], scale(roots[j], roots))) for j, row in enumerate(V))
