"""How sure a logistic regression is: z tests and odds ratios.

A coefficient adds to the log of the odds, so its exponential multiplies the odds:

>>> summary = LogisticSummary(("(intercept)", "x"), (0.0, math.log(3)), (1.0, 0.5), -5.0, rows=8)
>>> [round(value, 9) for value in summary.odds_ratios], summary.aic
([1.0, 3.0], 14.0)
"""

from __future__ import annotations

import math
import sys
from dataclasses import dataclass, field
from statistics import NormalDist

from ..inputs.checks import checked_level
from ..numerics.elementwise import divide
from .named import ByName, Intervals
from .report import Report, Reported, column, estimate_columns, inference_columns
from .summary import around

LARGEST_EXPONENT = math.log(sys.float_info.max)


@dataclass(frozen=True, repr=False)
class LogisticSummary(Reported):
    """The statistics of a logistic regression, intercept first."""

    names: tuple[str, ...]
    estimates: tuple[float, ...]
    standard_errors: ByName
    log_likelihood: float
    rows: int
    notes: tuple[str, ...] = field(default=(), compare=False)

    @property
    def z_values(self) -> ByName:
        """Each estimate divided by its standard error."""
        return ByName.of(self.names, divide(self.estimates, self.standard_errors))

    @property
    def p_values(self) -> ByName:
        """The chance that a standard normal value lies farther from 0 than z."""
        return ByName.of(self.names, [math.erfc(abs(z) / math.sqrt(2)) for z in self.z_values])

    @property
    def odds_ratios(self) -> ByName:
        """By how much one more unit multiplies the odds. For the intercept, the odds at x = 0."""
        ratios = [math.exp(w) if w < LARGEST_EXPONENT else math.inf for w in self.estimates]
        return ByName.of(self.names, ratios)

    @property
    def aic(self) -> float:
        """Akaike's criterion: −2·log-likelihood + 2·parameters."""
        return -2 * self.log_likelihood + 2 * len(self.estimates)

    @property
    def bic(self) -> float:
        """The Bayesian criterion, in which a parameter costs log n in place of 2."""
        return -2 * self.log_likelihood + math.log(self.rows) * len(self.estimates)

    def confidence_intervals(self, level: float = 0.95) -> Intervals:
        """Wald's intervals for the log-odds: θⱼ ± z·(its standard error)."""
        z = -NormalDist().inv_cdf(float(1 - checked_level(level)) / 2)
        return Intervals.of(self.names, around(self.estimates, self.standard_errors, z))

    def _report(self) -> Report:
        tests = self.standard_errors, "z", self.z_values, self.p_values, self.confidence_intervals()
        columns = [*estimate_columns(self.names, self.estimates), *inference_columns(*tests)]
        footer = [
            f"Rows: {self.rows}",
            f"Log-likelihood: {self.log_likelihood:.6g}, AIC: {self.aic:.6g}, BIC: {self.bic:.6g}",
        ]
        return Report([*columns, column("odds ratio", self.odds_ratios)], [*footer, *self.notes])
