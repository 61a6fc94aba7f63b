"""The fitted linear model: its predictions, its score, its summary and its equation.

>>> model = LinearModel((1, 2), Header(("x",), named=False))
>>> print(model)
y = 1 + 2*x
>>> model.predict([10, 20])
[21.0, 41.0]
"""

from __future__ import annotations

import dataclasses
from dataclasses import dataclass, field
from functools import partial

from ..errors import USE_NORMAL, TinyregError, Wording, printable, within_floats
from ..inputs.blocks import Header
from ..inputs.formulas.design import Design
from ..inputs.samples import Data, Samples
from ..numerics.exact import predictions, to_float, with_intercept
from ..numerics.least_norm import spans_constant
from ..numerics.moments import Moments, moments_of
from ..stats.diagnostics import influence, robust
from ..stats.estimates import ByName, parameter_names
from ..stats.metrics import prediction_squares, r_squared
from ..stats.report import ColumnDict, HidesInternals, Report, column
from ..stats.summary import Summary, summarise
from ..textbook.vectors import Number
from .base import Model, Training, features_of, samples_of
from .equation import equation, scales_of_sums

MAX_SUMMED = 300  # columns. For more, the moments would take longer than the descent itself.


@dataclass(frozen=True, repr=False)
class LinearModel(Model, HidesInternals):
    """ŷ = intercept + Σ coefficientⱼ·xⱼ."""

    theta: tuple[Number, ...]  # before rounding to floats; the intercept first, if there is one
    header: Header
    losses: tuple[float, ...] = ()
    moments: Moments | None = None  # from the normal equation: what the summary is made of
    ridge: Number = 0
    scales: tuple[float, ...] = ()  # without moments: how large each column is, for equation.py
    target: str = "y"
    design: Design | None = None
    training: Training | None = field(default=None, compare=False)
    intercept: float = field(init=False)
    coefficients: ByName = field(init=False)

    _internal = "header moments ridge scales design"

    @within_floats("a coefficient")
    def __post_init__(self) -> None:
        intercept, *coefficients = map(to_float, with_intercept(self.theta, len(self.names)))
        object.__setattr__(self, "intercept", intercept)
        object.__setattr__(self, "coefficients", ByName.of(self.names, coefficients))

    @property
    def has_intercept(self) -> bool:
        """False for a fit through the origin."""
        return len(self.theta) > len(self.names)

    def predict(self, X: Data) -> list[float]:
        """ŷ for each row of X. Named columns are matched by name."""
        return [y for block in features_of(self, X) for y in predictions(self.theta, block)]

    def score(self, X: Data, y: Data = None, weights: Data = None) -> float:
        """R²: the share of y's variance that the predictions explain."""
        return r_squared(*prediction_squares(self.theta, samples_of(self, X, y, weights)))

    def summary(self) -> Summary:
        """Standard errors, p-values and intervals, for a fit by the normal equation."""
        if self.ridge:
            problem = "a ridge fit has no summary: the penalty biases its coefficients."
            raise TinyregError(problem, [Wording("fit without ridge=...", "fit without --ridge")])
        if self.moments is None:
            raise TinyregError("this model keeps no sums to make a summary of.", [USE_NORMAL])
        read = partial(features_of, self)
        return summarise(self.moments, self.theta, self.has_intercept, read, self.notes)

    def robust_summary(self, X: Data, y: Data = None, weights: Data = None) -> Summary:
        """The summary with HC1 standard errors, given the rows that were fitted."""
        blocks = samples_of(self, X, y, weights, always_drop=True)
        return robust(self.summary(), blocks)

    def influence(self, X: Data, y: Data = None, weights: Data = None) -> ColumnDict:
        """For each fitted row: its prediction, residual and leverage, and its effect on the fit."""
        blocks = samples_of(self, X, y, weights, always_drop=True)
        return influence(self.summary(), blocks)

    def replace(self, **fields: object) -> LinearModel:
        """A copy with another `target`, or with `moments=None`. It prints the same digits."""
        copy = super().replace(**fields)
        return copy if copy.moments else dataclasses.replace(copy, scales=self._scales())

    def _scales(self) -> tuple[float, ...]:
        return scales_of_sums(self.moments) if self.moments else self.scales

    def equation(self, short: bool = False) -> str:
        """The model as text. If `short`, a long equation shows only its first few terms."""
        theta = with_intercept(self.theta, len(self.names))
        return printable(f"{self.target} = {equation(theta, self.names, self._scales(), short)}")

    def table(self) -> Report:
        """Each parameter's estimate."""
        names = parameter_names(self.names, self.has_intercept)
        return Report([["", *names], column("estimate", self.theta)])

    def __str__(self) -> str:
        return self.equation()

    def __repr__(self) -> str:
        return f"<LinearModel {self.equation(short=True)}>"


def fitted_r2(model: LinearModel, samples: Samples | None) -> tuple[float, bool]:
    """R² on the fitted rows, and True if it is centred. It is if the model can fit a constant.

    Only a model that keeps no moments needs the samples.
    """
    if samples and not model.moments and (model.has_intercept or len(model.names) > MAX_SUMMED):
        squares = prediction_squares(model.theta, [samples], centred=model.has_intercept)
        return r_squared(*squares), model.has_intercept
    moments = model.moments or moments_of([samples] if samples else [])
    centred = model.has_intercept or spans_constant(moments)
    return r_squared(moments.residual_squares(model.theta), moments.total_squares(centred)), centred
