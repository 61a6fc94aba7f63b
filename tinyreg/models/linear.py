"""The fitted line, which predicts, scores, explains and prints itself.

>>> model = LinearModel((1, 2), Header(("x",), named=False))
>>> print(model)
y = 1 + 2*x
>>> model.predict([10, 20])
[21.0, 41.0]
"""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from ..errors import USE_NORMAL, DataError, TinyregError, Wording, within_floats
from ..inputs.formulas.design import Design
from ..inputs.samples import Samples
from ..inputs.tables import Data, Header
from ..numerics.evaluation import evaluate, with_intercept
from ..numerics.exact import to_float
from ..numerics.moments import Moments
from ..stats.diagnostics import influence, robust
from ..stats.metrics import AS_PREDICTED, prediction_moments, r_squared
from ..stats.nesting import Comparison, f_test
from ..stats.summary import Summary, summarise
from ..textbook.vectors import Number
from .base import Model, Training, features_of, samples_of
from .equation import equation, reach_of_sums


@dataclass(frozen=True, repr=False)
class LinearModel(Model):
    """ŷ = intercept + Σ coefficientⱼ·xⱼ."""

    theta: tuple[Number, ...]  # before rounding to floats; the intercept first, if there is one
    header: Header
    losses: tuple[float, ...] = ()
    moments: Moments | None = None  # from the normal equation: what the summary is made of
    ridge: Number = 0
    reach: tuple[float, ...] = ()  # without moments: how large each column is, for equation.py
    target: str = "y"
    design: Design | None = None
    training: Training | None = field(default=None, compare=False)
    intercept: float = field(init=False)
    coefficients: tuple[float, ...] = field(init=False)

    @within_floats("a coefficient")
    def __post_init__(self) -> None:
        intercept, *coefficients = map(to_float, with_intercept(self.theta, len(self.names)))
        object.__setattr__(self, "intercept", intercept)
        object.__setattr__(self, "coefficients", tuple(coefficients))

    @property
    def has_intercept(self) -> bool:
        """False for a fit through the origin."""
        return len(self.theta) > len(self.names)

    def predict(self, X: Data) -> list[float]:
        """ŷ for each row of X. Named columns are matched by name."""
        blocks = (block.columns for block in features_of(self, X))
        return [value for columns in blocks for value in evaluate(self.theta, columns)]

    def score(self, X: Data, y: Data = None, weights: Data = None) -> float:
        """R²: the share of y's variance that the predictions explain."""
        return self.r2_on(samples_of(self, X, y, weights))

    def r2_on(self, blocks: Iterable[Samples], centred: bool = True) -> float:
        """R² on rows that have been checked."""
        moments = prediction_moments(self.theta, blocks)
        return r_squared(moments.residual_squares(AS_PREDICTED), moments.total_squares(centred))

    def summary(self) -> Summary:
        """Standard errors, p-values and intervals, for a fit by the normal equation."""
        if self.ridge:
            raise TinyregError(
                "a ridge fit has no summary: the penalty biases its coefficients, so the usual "
                "standard errors and p-values would be wrong.",
                [Wording("fit without ridge=...", "fit without --ridge")],
            )
        if self.moments is None:
            raise TinyregError("this model keeps no sums to make a summary of.", [USE_NORMAL])
        return summarise(self.moments, self.theta, partial(features_of, self))

    def robust_summary(self, X: Data, y: Data = None, weights: Data = None) -> Summary:
        """The summary with HC1 standard errors, given the rows that were fitted."""
        blocks = samples_of(self, X, y, weights)
        return robust(self.summary(), blocks)

    def influence(self, X: Data, y: Data = None, weights: Data = None) -> dict[str, list[float]]:
        """Each fitted row's prediction, residual, leverage and Cook's distance."""
        blocks = samples_of(self, X, y, weights)
        return influence(self.summary(), blocks)

    def replace(self, **fields: Any) -> LinearModel:
        """A copy with another `target`, or with `moments=None`. It prints the same digits."""
        copy = super().replace(**fields)
        return copy if copy.moments else dataclasses.replace(copy, reach=self._reach())

    def _reach(self) -> tuple[float, ...]:
        return reach_of_sums(self.moments) if self.moments else self.reach

    def __str__(self) -> str:
        theta = with_intercept(self.theta, len(self.names))
        return f"{self.target} = {equation(theta, self.names, self._reach())}"

    def __repr__(self) -> str:
        return f"<LinearModel {self}>"


def compare(smaller: LinearModel, larger: LinearModel) -> Comparison:
    """The F test of whether the larger model's extra columns matter."""
    if not (isinstance(smaller, LinearModel) and isinstance(larger, LinearModel)):
        raise DataError("compare takes two fitted lines. For other models, compare summary().aic.")
    return f_test(smaller.summary(), larger.summary())
