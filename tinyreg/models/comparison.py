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

from typing import NamedTuple, Union, overload

from ..errors import DataError
from ..inputs.checks import checked_labels
from ..inputs.features import indicator
from ..inputs.samples import Samples, as_one
from ..inputs.tables import Data, Header
from ..numerics.inversion import inverse_of
from ..numerics.moments import Moments, moments_of
from ..numerics.refinement import System
from ..stats.diagnostics import fitted_rows
from ..stats.report import f_text, p_text
from ..stats.summary import Summary, ratio, rounded
from ..stats.tails import chi_squared_tail, f_tail
from ..textbook.vectors import Number
from .base import samples_of
from .linear import LinearModel
from .logistic import LogisticModel, kept

Compared = Union[LinearModel, LogisticModel]

Y = -1  # in the sums, the column of ones is first and y is last
ROUNDING_ERROR = 1e-18  # as a share of a sum of squares: far above 1e-16², far below real data


class FTest(NamedTuple):
    """The comparison of two lines."""

    f_statistic: float
    p_value: float
    df_extra: int
    df_residual: int

    def __str__(self) -> str:
        return f_text(self.f_statistic, self.df_extra, self.df_residual, self.p_value)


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
        raise DataError(
            "compare takes two fitted lines, or two logistic models. "
            "For others, use cross_validate."
        )
    a, b = smaller.summary(), larger.summary()
    if not _same_rows(kept(a.moments), kept(b.moments)):
        raise DataError(
            "the models were not fitted to the same rows, y and weights. Fit both to the same "
            "data: if some values are missing, drop those rows first."
        )
    extra = len(b.names) - len(a.names)
    as_written = a.centred <= b.centred and _has_columns_of(kept(a.moments), kept(b.moments))
    if extra < 1 or not (as_written or (data is not None and _spans(smaller, larger, data))):
        with_data = "pass the data too (as x against C(x) needs)" if data is None else ""
        raise DataError(
            "the models are not nested: the second must have all the first's columns, and more.",
            ["give the smaller first", with_data, "compare summary().aic"],
        )
    if isinstance(a, Summary) and isinstance(b, Summary):
        f = ratio(ratio(max(0, a.residual_squares - b.residual_squares), extra), b.variance)
        return FTest(rounded(f), f_tail(f, extra, b.df_residual), extra, b.df_residual)
    chi_squared = max(0.0, 2 * (b.log_likelihood - a.log_likelihood))
    return LikelihoodRatioTest(chi_squared, chi_squared_tail(chi_squared, extra), extra)


def _same_rows(a: Moments, b: Moments) -> bool:
    return a.count == b.count and _agree(a, b, {0: 0, Y: Y})


def _has_columns_of(smaller: Moments, larger: Moments) -> bool:
    """Columns are known by their sums and not by their names, which may be just x1 and x2."""
    places = {0: 0, Y: Y}
    for j, name in enumerate(smaller.header.names, 1):
        candidates = sorted(enumerate(larger.header.names, 1), key=lambda pair: pair[1] != name)
        matches = (k for k, _ in candidates if _agree(smaller, larger, places, {j: k}))
        places[j] = next(matches, 0)
        if not places[j]:
            return False
    return True


def _agree(
    a: Moments, b: Moments, known: dict[int, int], new: dict[int, int] | None = None
) -> bool:
    """Do the new columns of a have the sums of products that their partners have in b?"""
    new = new or known

    def same(total: Number, other: Number) -> bool:
        return bool(total * b.denominator == other * a.denominator)

    pairs = [*new.items(), *known.items()]
    return all(same(a.sums[i][j], b.sums[k][m]) for i, k in new.items() for j, m in pairs)


def _spans(smaller: Compared, larger: Compared, data: Data) -> bool:
    """Do the larger's columns fit each of the smaller's with nothing left over?

    What is left counts against the part of that column which is its own: 1/(XᵀX)⁻¹ⱼⱼ. In a
    polynomial of timestamps, that is a tiny share of the whole column.
    """
    a, b = _with_ones(smaller, data), _with_ones(larger, data)
    own, _ = kept(smaller.moments).normal_system(intercept=len(a.columns) > len(smaller.names))
    diagonal = inverse_of(own).times(kept(smaller.moments).denominator).diagonal()
    new = [j for j, column in enumerate(a.columns) if column not in b.columns]
    columns, end = [*b.columns, *(a.columns[j] for j in new)], 1 + len(b.columns)
    header = Header(("",) * len(columns), named=False)
    both = moments_of([b._replace(header=header, columns=columns, y=[0] * len(b.y))])
    XtX = System([row[1:end] for row in both.sums[1:end]])
    for j, products in zip(new, both.sums[end:]):
        fit_less_column = [*XtX.solve(products[1:end]), *(-1 if k == j else 0 for k in new)]
        if both.residual_squares(fit_less_column) * diagonal[j] > ROUNDING_ERROR:
            return False
    return a.rows == b.rows


def _with_ones(model: Compared, data: Data) -> Samples:
    """The rows that a formula was fitted to, with a column for its intercept if it has one."""
    if model.design is None:
        raise DataError("only a formula can find its columns in the data. Make both with fit.")
    if isinstance(model, LinearModel):
        samples = as_one(samples_of(model, data, None))
    else:
        samples = as_one(samples_of(model, data, None, None, checked_labels))
        samples = samples._replace(y=indicator(samples.y, model.classes[1]))
    [samples] = fitted_rows(kept(model.moments), [samples])
    ones = [[1] * len(samples.y)] if model.design.formula.intercept else []
    return samples._replace(columns=[*ones, *samples.columns])
