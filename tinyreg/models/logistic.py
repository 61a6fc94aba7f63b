"""Logistic regression by Newton's method: the normal equation, weighted anew at every step.

The line Xθ gives the log of the odds of the second class, so its probability is
p = 1/(1 + exp(−Xθ)). With weights W = p·(1 − p), each step solves

    XᵀWX·step = Xᵀ(y − p)

At x = 0 the odds here are 1 to 2, and at x = 1 they are 2 to 1, which is 4 times as high:

>>> model = logistic_regression([0, 0, 0, 1, 1, 1], ["no", "no", "yes", "no", "yes", "yes"])
>>> [round(ratio, 9) for ratio in model.summary().odds_ratios]
[0.5, 4.0]
"""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, replace
from fractions import Fraction

from ..errors import USE_SOFTMAX, DataError, TinyregError, printable, within_floats
from ..inputs.checks import checked_labels, checked_option
from ..inputs.features import indicator, levels_of
from ..inputs.foreign import declared_levels
from ..inputs.samples import Samples, read_all
from ..inputs.tables import Data
from ..numerics.exact import square_root, to_float
from ..stats.named import ByName, parameter_names
from ..stats.odds import LogisticSummary
from ..stats.report import Report, estimate_columns
from ..textbook.vectors import Number
from .classifier import Classifier, checked_classes
from .equation import equation, reach_of_rows
from .newton import maximum_likelihood


@dataclass(frozen=True, repr=False)
class LogisticModel(Classifier):
    """A classifier of two classes. The first scores 0, so the second's line is its log-odds."""

    statistics: LogisticSummary | None = None  # a ridge leaves none
    reach: tuple[float, ...] = ()  # how large each column is, which equation.py needs to know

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
            raise TinyregError(
                "a ridge fit has no summary: the penalty biases its coefficients. "
                "Fit without ridge=... to get one."
            )
        return replace(self.statistics, notes=self.notes)

    def equation(self, short: bool = False) -> str:
        """The log-odds as text. If `short`, one of many terms shows only its first few."""
        line = equation(self.theta[1], self.names, self.reach, short)
        return printable(f"log-odds({self.target} = {self.classes[1]}) = {line}")

    def table(self) -> Report:
        """Each parameter's estimate."""
        return Report(estimate_columns(parameter_names(self.names, self.theta[1]), self.theta[1]))

    def __str__(self) -> str:
        return self.equation()

    def __repr__(self) -> str:
        return f"<LogisticModel {self.equation(short=True)}>"


def logistic_regression(X: Data, labels: Data, *, ridge: Number = 0.0) -> LogisticModel:
    """The θ that maximises the log-likelihood, less ridge/2·‖w‖² on standardised columns."""
    samples = read_all(X, labels, check_y=checked_labels)
    return fit_logistic(samples, levels_of(samples.y, declared_levels(labels)), ridge)


@within_floats("a coefficient")
def fit_logistic(samples: Samples, classes: tuple[Hashable, ...], ridge: Number) -> LogisticModel:
    """`logistic_regression`, for rows that have been checked, and their classes in order."""
    ridge = Fraction(checked_option(ridge, "ridge"))
    header, classes = samples.header, checked_classes(classes)
    if len(classes) > 2:
        raise DataError(
            f"logistic regression takes two classes, and the labels hold {len(classes)}.",
            [USE_SOFTMAX],
        )
    samples = samples._replace(y=indicator(samples.y, classes[1]))
    theta, losses, log_likelihood, covariance = maximum_likelihood(samples, ridge)
    estimates, n = tuple(map(to_float, theta)), len(samples.y)
    names = parameter_names(header.names, theta)
    errors = ByName.of(names, [to_float(square_root(v)) for v in covariance().diagonal()])
    summary = None if ridge else LogisticSummary(names, estimates, errors, log_likelihood, n)
    lines = (0,) * len(theta), theta
    reach = reach_of_rows(samples)
    return LogisticModel(classes, lines, header, losses, statistics=summary, reach=reach)
