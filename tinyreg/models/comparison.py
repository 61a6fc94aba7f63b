"""Comparing nested models: do the larger's extra columns explain more than chance would?

    for lines     F = ((RSS of the smaller − RSS of the larger) / extra columns) / σ² of the larger
    for logistic  χ² = 2·(log-likelihood of the larger − log-likelihood of the smaller)

>>> from tinyreg import normal_equation
>>> a, b, y = [0, 0, 0, 1, 1, 1], [0, 1, 2, 0, 1, 2], [1, 2, 4, 2, 5, 5]
>>> print(compare(normal_equation({"a": a}, y), normal_equation({"a": a, "b": b}, y)))
F: 16.2 on 1 and 3 degrees of freedom, p: 0.0276

Both tests hold only for fits to the same rows, of which the larger can do all that the smaller can.
"""

from __future__ import annotations

import math
import random
from fractions import Fraction
from typing import NamedTuple, Union, overload

from ..errors import DataError
from ..inputs.features import indicator
from ..inputs.samples import Samples, as_one
from ..inputs.sources import is_data
from ..inputs.tables import Data
from ..numerics import divide
from ..numerics.exact import as_integers, logarithm, with_intercept
from ..numerics.moments import Moments, moments_of
from ..stats.diagnostics import fitted_rows
from ..stats.estimates import kept
from ..stats.report import FTest, p_text
from ..stats.summary import Summary
from ..stats.tails import chi_squared_tail
from ..textbook.vectors import Vector, dot
from .base import samples_of
from .linear import LinearModel
from .logistic import LogisticModel

Compared = Union[LinearModel, LogisticModel]

SHARED = {0: 0, -1: -1}  # in the sums of any model, the column of ones is first and y is last
ROUNDING_ERROR = 1e-18  # in a sum of squares near 1: far above 1e-16², far below real data
OTHER_ROWS = (
    "the models were not fitted to the same rows, y and weights. Fit both to the same data: if "
    "some values are missing, drop those rows first."
)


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

    Given the data of two formulas, the larger's columns need only span those of the smaller.
    """
    if type(smaller) is not type(larger) or not isinstance(smaller, (LinearModel, LogisticModel)):
        raise DataError("compare takes two lines or two logistic models. Cross-validate others.")
    are_formulas = smaller.design and larger.design
    if data is not None and not (are_formulas and is_data(data)):
        problem = "compare takes two models. The third argument is the data, if both have formulas."
        raise DataError(problem, ["leave it out", "pass the data that were given to fit"])
    a, b = smaller.summary(), larger.summary()
    ours, theirs = kept(a.moments), kept(b.moments)
    if a.rows != b.rows or not all(_agree(ours, theirs, SHARED, i) for i in SHARED):
        raise DataError(OTHER_ROWS)
    extra = len(b.names) - len(a.names)
    as_written = a.centred <= b.centred and _has_columns_of(ours, theirs)
    if extra < 1 or not (as_written if data is None else _spans(smaller, larger, data)):
        pass_data = "pass the data too (as x against C(x) needs)" if data is None else ""
        with_data = pass_data if are_formulas else "give the same columns the same names"
        raise DataError(
            "the models are not nested: the second must have all the first's columns, and more.",
            ["give the smaller first", with_data, "compare summary().aic"],
        )
    if isinstance(a, Summary) and isinstance(b, Summary):
        return b.f_test(max(0, a.residual_squares - b.residual_squares), extra)
    chi_squared = max(0.0, 2 * (b.log_likelihood - a.log_likelihood))
    return LikelihoodRatioTest(chi_squared, chi_squared_tail(chi_squared, extra), extra)


def _has_columns_of(smaller: Moments, larger: Moments) -> bool:
    """Columns must have the same sums of products. If both have names, those must match too."""
    places, by_name = dict(SHARED), smaller.header.named and larger.header.named
    for j, name in enumerate(smaller.header.names, 1):
        candidates = sorted(enumerate(larger.header.names, 1), key=lambda pair: pair[1] != name)
        if by_name:
            factors = set(name.split(":"))  # a:b is b:a
            candidates = [(k, other) for k, other in candidates if set(other.split(":")) == factors]
        matches = (k for k, _ in candidates if _agree(smaller, larger, {**places, j: k}, j))
        places[j] = next(matches, 0)
        if not places[j]:
            return False
    return True


def _agree(a: Moments, b: Moments, places: dict[int, int], i: int) -> bool:
    """With each placed column, has a's column i the sum of products that its partner has in b?"""
    ours, theirs = a.sums[i], b.sums[places[i]]
    return all(ours[j] * b.denominator == theirs[k] * a.denominator for j, k in places.items())


def _spans(smaller: Compared, larger: Compared, data: Data) -> bool:
    """Can the larger's columns make each of the smaller's?

    If they cannot, neither can they make a random mixture of those (Freivalds' check), so one fit
    tells. The mixture is made in integers, since rounding could lose the very part that is new.
    """
    a, b = _rows_of(smaller, data), _rows_of(larger, data)
    if a.rows != b.rows:
        raise DataError(OTHER_ROWS)
    columns, units = zip(*map(as_integers, [[1] * len(a.rows), *a.columns]))
    shares, unit = as_integers(divide(_random_theta(smaller), units))
    mixture = moments_of([b._replace(y=[dot(shares, row) for row in zip(*columns)])])
    XtX, Xty = mixture.normal_system(larger.has_intercept)
    return mixture.residual_squares(XtX.solve(Xty)) / unit**2 < ROUNDING_ERROR


def _random_theta(model: Compared) -> Vector:
    """Coefficients near √(XᵀX)⁻¹ⱼⱼ, with which the part that is each column's own has length 1.

    In a polynomial of timestamps, that part is a tiny share of the whole column.
    """
    chance = random.Random(0)
    variances = kept(model.moments).inverse_diagonal(model.has_intercept)
    roots = [Fraction(2) ** round(logarithm(variance) / math.log(4)) for variance in variances]
    theta = [root * Fraction(chance.uniform(1, 2)) for root in roots]
    return with_intercept(theta, len(model.names))


def _rows_of(model: Compared, data: Data) -> Samples:
    """The rows that a formula was fitted to."""
    samples = as_one(samples_of(model, data, None, always_drop=True))
    if isinstance(model, LogisticModel):
        samples = samples._replace(y=indicator(samples.y, model.classes[1]))
    return as_one(fitted_rows(kept(model.moments), [samples]))
