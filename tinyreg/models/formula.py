"""Fitting a formula, by any of the four methods.

>>> data = {"x": [1, 2, 3, 4], "size": ["S", "L", "L", "S"], "y": [11, 4, 9, 26]}
>>> model = fit("y ~ x^2 + size", data)
>>> print(model)
y = 1*x^2 + 10*size=S
>>> model.predict({"x": [5], "size": ["L"]})
[25.0]
"""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable
from typing import Any, NamedTuple, Union

from ..errors import DataError, Wording, listing
from ..inputs.checks import (
    bad_option,
    checked_flag,
    checked_labels,
    checked_numbers,
    checked_option,
)
from ..inputs.formulas.columns import read_formula
from ..inputs.formulas.design import Design
from ..inputs.formulas.expressions import name_of
from ..inputs.samples import Block, Check, as_one
from ..inputs.tables import Data, Header
from ..loop import OnStep
from ..numerics.moments import moments_of, require_narrow
from ..textbook.vectors import Number
from .classifier import Classifier
from .descent import gradient_descent
from .linear import LinearModel
from .logistic import logistic_regression
from .normal import solve_moments
from .softmax import softmax_regression

Fitted = Union[LinearModel, Classifier]

METHODS = ("normal", "descent", "logistic", "softmax")
SOFTMAX_PENALTY = 1.0


class Method(NamedTuple):
    """One of METHODS, with its options."""

    name: str
    ridge: Number | None = None
    learning_rate: float | None = None
    steps: int | None = None
    on_step: OnStep | None = None

    @property
    def classifies(self) -> bool:
        """Is y a class, rather than a quantity?"""
        return self.name in ("logistic", "softmax")

    @property
    def check_y(self) -> Check:
        """What y must pass."""
        return checked_labels if self.classifies else checked_numbers

    @property
    def penalty(self) -> Number:
        """The ridge, or if none was given, the method's own."""
        if self.ridge is None:
            return SOFTMAX_PENALTY if self.name == "softmax" else 0
        return checked_option(self.ridge, "ridge")


def fit(
    formula: str,
    data: Data,
    *,
    method: str | None = None,
    weights: str | None = None,
    ridge: Number | None = None,
    drop_missing: bool = False,
) -> Any:
    """The model that a formula describes. It predicts from raw columns, as `data` has them."""
    return fit_design(*prepared(formula, data, method, weights, ridge, drop_missing))


def prepared(
    formula: str,
    data: Data,
    method: str | None = None,
    weights: str | None = None,
    ridge: Number | None = None,
    drop_missing: bool = False,
) -> tuple[Design, Method, Iterable[Block]]:
    """What `fit` makes of its arguments."""
    drop_missing = checked_flag(drop_missing, "drop_missing")
    design, classes, blocks = read_formula(formula, data, weights, drop_missing)
    if method is None:
        method = "logistic" if classes == 2 else "softmax" if classes else "normal"
    if method not in METHODS:
        raise bad_option("method", method, listing(METHODS, " or "))
    chosen = Method(method, ridge)
    require_fittable(design, chosen)
    return design, chosen, (design.samples(cells, chosen.check_y) for cells in blocks)


def require_fittable(design: Design, method: Method) -> None:
    """Refuse what the method cannot fit, before any work is done."""
    if not design.names:
        raise DataError("no feature is left, since each category has only one level. Add a column.")
    if method.classifies and (design.weights or not design.formula.intercept):
        remedy = Wording("drop weights=... and - 1", "drop --weights, --no-intercept and - 1")
        problem = f"{method.name} regression takes no weights, and always has an intercept."
        raise DataError(problem, [remedy])
    if method.name in ("normal", "logistic"):
        require_narrow(len(design.names), logistic=method.classifies)


def fit_design(design: Design, method: Method, blocks: Iterable[Block]) -> Fitted:
    """The model of a design's samples. The normal equation keeps none of them in memory."""
    model = _fitted(design, method, blocks)
    return dataclasses.replace(model, target=name_of(design.formula.target), design=design)


def _fitted(design: Design, method: Method, blocks: Iterable[Block]) -> Fitted:
    intercept, ridge = design.formula.intercept, method.penalty
    if method.name == "normal":
        moments = moments_of(Header(design.names, named=True), blocks)
        return solve_moments(moments, intercept=intercept, ridge=ridge)
    columns, y, weights = as_one(blocks)
    X = dict(zip(design.names, columns))
    if method.name == "logistic":
        return logistic_regression(X, y, ridge=ridge)
    steps = {name: getattr(method, name) for name in ("learning_rate", "steps", "on_step")}
    if method.name == "softmax":
        return softmax_regression(X, y, penalty=ridge, **steps)
    return gradient_descent(X, y, intercept=intercept, weights=weights, ridge=ridge, **steps)
