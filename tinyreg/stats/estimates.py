"""What the summary of any model has: each parameter's estimate, standard error and interval.

A parameter's value is found by its index, or by its name:

>>> errors = ByName.of(("(intercept)", "age"), [0.5, 2.0])
>>> errors, errors[1], errors["age"]
((0.5, 2.0), 2.0, 2.0)
"""

from __future__ import annotations

import math
import sys
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, SupportsIndex, TypeVar

from ..errors import DataError, SingularMatrixError, list_some
from ..inputs.checks import checked_level
from ..numerics.moments import Moments
from ..textbook.vectors import Number, Vector
from .report import HidesInternals, Reported, Texts, column, p_text

Self = TypeVar("Self", bound="_Named")
Interval = tuple[float, float]


class _Named:
    """A sequence whose items can also be found by name."""

    names: Sequence[str]

    @classmethod
    def of(cls: type[Self], names: Sequence[str], values: Iterable[Any]) -> Self:
        named = cls(values)  # type: ignore[call-arg]
        named.names = names
        return named

    def __getitem__(self, key: SupportsIndex | slice | str) -> Any:
        if isinstance(key, str) and key not in self.names:
            raise DataError(f"no value is named {key!r}. The names are: {list_some(self.names)}.")
        index = self.names.index(key) if isinstance(key, str) else key
        return super().__getitem__(index)  # type: ignore[misc]


class ByName(_Named, tuple[float, ...]):
    """A tuple of numbers."""


class Intervals(_Named, list[Interval]):
    """A list of (low, high)."""


class BaseSummary(Reported, HidesInternals):
    """The base of a linear model's summary, and of a logistic model's."""

    theta: Vector
    names: Sequence[str]
    standard_errors: ByName
    log_likelihood: float
    rows: float
    moments: Moments | None

    @property
    def estimates(self) -> ByName:
        """The value of each parameter, in the order of `names`."""
        return ByName.of(self.names, map(float, self.theta))

    @property
    def aic(self) -> float:
        """Akaike's criterion: −2·log-likelihood + 2·parameters."""
        return -2 * self.log_likelihood + 2 * self._parameters()

    @property
    def bic(self) -> float:
        """The Bayesian criterion, in which a parameter costs log n instead of 2."""
        return -2 * self.log_likelihood + math.log(self.rows) * self._parameters()

    @cached_property
    def vif(self) -> dict[str, float]:
        """Variance inflation factors: 1/(1 − R²), where a feature is predicted from the others.

        That equals (XᵀX)⁻¹ⱼⱼ·Σ (xⱼ − x̄ⱼ)².
        """
        moments = required(self.moments)
        try:
            diagonal = moments.inverse_diagonal(intercept=True)
        except SingularMatrixError:
            problem = "a VIF needs an intercept, but a combination of these features is constant."
            raise DataError(problem, ["drop one of them and fit with an intercept"]) from None
        features = enumerate(moments.header.names, 1)
        return {x: rounded(diagonal[j] * moments.total_squares(column=j)) for j, x in features}

    def confidence_intervals(self, level: float = 0.95) -> Intervals:
        """For each parameter, θⱼ ± cutoff·(its standard error)."""
        return Intervals.of(self.names, self._around(self.theta, self.standard_errors, level))

    def _around(self, centres: Vector, errors: Vector, level: float) -> list[Interval]:
        cutoff = self._cutoff(tail=float(1 - checked_level(level)))
        return [(centre - cutoff * e, centre + cutoff * e) for centre, e in zip(centres, errors)]

    def _cutoff(self, tail: float) -> float:
        """The k for which P(|estimate − true value| > k standard errors) equals `tail`."""
        raise NotImplementedError

    def _parameters(self) -> int:
        return len(self.theta)

    def _columns(self, letter: str, ratios: Vector, p_values: Vector) -> list[Texts]:
        """The table of estimates. `letter` is t or z, the name of an estimate over its error."""
        low, high = zip(*self.confidence_intervals())
        return [
            ["", *self.names],
            column("estimate", self.theta),
            column("std error", self.standard_errors),
            column(letter, ratios, digits=4),
            ["p", *map(p_text, p_values)],
            column("95% from", low),
            column("to", high),
        ]


def required(moments: Moments | None) -> Moments:
    """A model's moments. A model from an old file or from `replace` may have none."""
    if moments is None:
        raise DataError("this model keeps no sums of its rows. Fit it again.")
    return moments


def rounded(value: Number) -> float:
    """The nearest float. For a test statistic, that may be infinity."""
    return math.inf if value > sys.float_info.max else float(value)


def parameter_names(features: Sequence[str], intercept: bool) -> tuple[str, ...]:
    """The name of each entry of θ."""
    return ("(intercept)", *features) if intercept else tuple(features)
