"""Comparing nested models: whether the larger one's extra columns explain more than chance.

    linear    F = ((RSS of the smaller − RSS of the larger) / extra columns) / σ² of the larger
    logistic  χ² = 2·(log-likelihood of the larger − log-likelihood of the smaller)

>>> from tinyreg import normal_equation
>>> a, b, y = [0, 0, 0, 1, 1, 1], [0, 1, 2, 0, 1, 2], [1, 2, 4, 2, 5, 5]
>>> print(compare(normal_equation({"a": a}, y), normal_equation({"a": a, "b": b}, y)))
F: 16.2 on 1 and 3 degrees of freedom, p: 0.0276

Both tests need fits to the same rows. The models must be nested: the larger must be able to give
any predictions that the smaller can give.
"""

from __future__ import annotations

import math
import random
from fractions import Fraction
from typing import NamedTuple, Union, overload

from ..errors import DataError
from ..inputs.features import indicator
from ..inputs.samples import Data, Samples, as_one
from ..numerics import divide
from ..numerics.exact import as_integers, logarithm, with_intercept
from ..numerics.moments import Moments, moments_of
from ..stats.diagnostics import fitted_rows
from ..stats.estimates import required
from ..stats.report import FTest, p_text
from ..stats.summary import Summary
from ..stats.tails import chi_squared_tail
from ..textbook.vectors import Vector, dot
from .base import Model, samples_of
from .linear import LinearModel
from .logistic import LogisticModel

Compared = Union[LinearModel, LogisticModel]

ONES_AND_Y = {0: 0, -1: -1}  # in the sums of any model, the column of ones is first and y is last
ROUNDING_ERROR = 1e-18  # in a sum of squares near 1: far above 1e-16², far below real data
OTHER_ROWS = "the models were not fitted to the same rows, y and weights."
SAME_ROWS = "fit both to the same data: if some values are missing, drop those rows first"


class LikelihoodRatioTest(NamedTuple):
    """The comparison of two logistic models."""

    chi_squared: float
    p_value: float
    df_extra: int

    def __str__(self) -> str:
        df = f"{self.df_extra} degrees of freedom"
        return f"Chi-squared: {self.chi_squared:.6g} on {df}, p: {p_text(self.p_value)}"


@overload
def compare(smaller: LinearModel, larger: LinearModel, data: Data = None) -> FTest: ...
@overload
def compare(
    smaller: LogisticModel, larger: LogisticModel, data: Data = None
) -> LikelihoodRatioTest: ...
def compare(smaller: Compared, larger: Compared, data: Data = None) -> FTest | LikelihoodRatioTest:
    """The test of whether the larger model's extra columns matter.

    If you pass `data`, a column of the smaller model may be a combination of the larger's columns.
    """
    if type(smaller) is not type(larger) or not isinstance(smaller, (LinearModel, LogisticModel)):
        raise DataError("compare takes two linear or two logistic models. Try cross_validate.")
    are_formulas = smaller.design and larger.design
    if data is not None and (not are_formulas or isinstance(data, (Model, str, int, float))):
        problem = "compare takes two models. The third argument is the data, if both have formulas."
        raise DataError(problem, ["leave it out", "pass the data that were given to fit"])
    a, b = smaller.summary(), larger.summary()
    a_sums, b_sums = required(a.moments), required(b.moments)
    if a.rows != b.rows or not all(_agree(a_sums, b_sums, ONES_AND_Y, i) for i in ONES_AND_Y):
        raise DataError(OTHER_ROWS, [SAME_ROWS])
    extra = len(b.names) - len(a.names)
    has_columns = (b.centred or not a.centred) and _has_columns_of(a_sums, b_sums)
    if extra < 1 or not (has_columns if data is None else _spans(smaller, larger, data)):
        pass_data = "pass the data too (to compare x with C(x))" if data is None else ""
        with_data = pass_data if are_formulas else "give the same columns the same names"
        problem = "the models are not nested: the second needs all the first's columns, and more."
        raise DataError(problem, ["give the smaller first", with_data, "compare summary().aic"])
    if isinstance(a, Summary) and isinstance(b, Summary):
        return b.f_test(max(0, a.residual_squares - b.residual_squares), extra)
    chi_squared = max(0.0, 2 * (b.log_likelihood - a.log_likelihood))
    return LikelihoodRatioTest(chi_squared, chi_squared_tail(chi_squared, extra), extra)


def _has_columns_of(smaller: Moments, larger: Moments) -> bool:
    """Columns must have the same sums of products. If both have names, those must match too."""
    partners, by_name = dict(ONES_AND_Y), smaller.header.named and larger.header.named
    for j, name in enumerate(smaller.header.names, 1):
        candidates = sorted(enumerate(larger.header.names, 1), key=lambda pair: pair[1] != name)
        if by_name:
            factors = set(name.split(":"))  # a:b is b:a
            candidates = [(k, other) for k, other in candidates if set(other.split(":")) == factors]
        matches = (k for k, _ in candidates if _agree(smaller, larger, {**partners, j: k}, j))
        partners[j] = next(matches, 0)
        if not partners[j]:
            return False
    return True


def _agree(a: Moments, b: Moments, partners: dict[int, int], i: int) -> bool:
    """True if column i of a has the same sums of products as its partner in b.

    `partners` maps the columns of a that are matched so far to their columns in b.
    """
    a_sums, b_sums = a.sums[i], b.sums[partners[i]]
    return all(a_sums[j] * b.denominator == b_sums[k] * a.denominator for j, k in partners.items())


def _spans(smaller: Compared, larger: Compared, data: Data) -> bool:
    """True if each column of the smaller model is a combination of the larger model's columns.

    One fit is enough to tell: we fit a random mixture of the smaller model's columns, and look for
    residuals (Freivalds' check). The mixture is made in integers, since rounding could hide them.
    """
    a, b = _rows_of(smaller, data), _rows_of(larger, data)
    if a.rows != b.rows:
        raise DataError(OTHER_ROWS, [SAME_ROWS])
    columns, denominators = zip(*map(as_integers, [[1] * len(a.rows), *a.columns]))
    shares, common = as_integers(divide(_random_theta(smaller), denominators))
    mixture = moments_of([b._replace(y=[dot(shares, row) for row in zip(*columns)])])
    XtX, Xty = mixture.normal_system(larger.has_intercept)
    return mixture.residual_squares(XtX.solve(Xty)) / common**2 < ROUNDING_ERROR


def _random_theta(model: Compared) -> Vector:
    """Random coefficients near √(XᵀX)⁻¹ⱼⱼ.

    With those, the part of each column that the other columns do not explain has a length near 1.

    That matters in a polynomial of timestamps, where this part is tiny.
    """
    chance = random.Random(0)
    variances = required(model.moments).inverse_diagonal(model.has_intercept)
    roots = [Fraction(2) ** round(logarithm(variance) / math.log(4)) for variance in variances]
    theta = [root * Fraction(chance.uniform(1, 2)) for root in roots]
    return with_intercept(theta, len(model.names))


def _rows_of(model: Compared, data: Data) -> Samples:
    """The rows that a formula was fitted to."""
    samples = as_one(samples_of(model, data, None, always_drop=True))
    if isinstance(model, LogisticModel):
        samples = samples._replace(y=indicator(samples.y, model.classes[1]))
    return as_one(fitted_rows(required(model.moments), [samples]))
