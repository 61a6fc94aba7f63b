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
from typing import Any

from ..errors import DataError, Wording, listing
from ..inputs.checks import (
    bad_option,
    checked_flag,
)
from ..inputs.formulas.columns import read_formula
from ..inputs.formulas.design import Design
from ..inputs.formulas.expressions import name_of
from ..inputs.samples import Samples, as_one
from ..inputs.tables import Data
from ..numerics.moments import require_narrow
from ..textbook.vectors import Number
from .methods import METHODS, Fitted, Method
from .validation import held_out_error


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
) -> tuple[Design, Method, Iterable[Samples]]:
    """What `fit` makes of its arguments."""
    drop_missing = checked_flag(drop_missing, "drop_missing")
    design, classes, blocks = read_formula(formula, data, weights, drop_missing)
    if method is None:
        method = "logistic" if classes == 2 else "softmax" if classes else "normal"
    if method not in METHODS:
        raise bad_option("method", method, listing(METHODS, " or "))
    chosen = Method(method, ridge=ridge)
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


def fit_design(design: Design, method: Method, blocks: Iterable[Samples]) -> Fitted:
    """The model of a design's samples. The normal equation keeps none of them in memory."""
    model = method._replace(intercept=design.formula.intercept).fit(blocks)
    return dataclasses.replace(model, target=name_of(design.formula.target), design=design)


def cross_validate(
    formula: str, data: Data, *, folds: int = 10, seed: int = 0, **options: Any
) -> float:
    """Over all held-out rows, the mean squared error, or for classes the share that is wrong."""
    design, method, blocks = prepared(formula, data, **options)
    method = method._replace(intercept=design.formula.intercept)
    return held_out_error(method, as_one(blocks), folds, seed)
