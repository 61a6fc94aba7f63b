"""The nested F test: do a larger model's extra columns explain more than chance would?

    F = ((RSS of the smaller − RSS of the larger) / extra columns) / σ² of the larger

>>> from tinyreg import compare, normal_equation
>>> a, b, y = [0, 0, 0, 1, 1, 1], [0, 1, 2, 0, 1, 2], [1, 2, 4, 2, 5, 5]
>>> print(compare(normal_equation({"a": a}, y), normal_equation({"a": a, "b": b}, y)))
F: 16.2 on 1 and 3 degrees of freedom, p: 0.0276
"""

from __future__ import annotations

from typing import NamedTuple

from ..errors import DataError
from ..numerics.moments import Moments
from ..textbook.vectors import Number
from .report import f_text
from .summary import Summary, ratio, rounded
from .tails import f_tail

Y = -1  # in the sums, the column of ones is first and y is last


class Comparison(NamedTuple):
    """The result of an F test."""

    f_statistic: float
    p_value: float
    df_extra: int
    df_residual: int

    def __str__(self) -> str:
        return f_text(self.f_statistic, self.df_extra, self.df_residual, self.p_value)


def f_test(smaller: Summary, larger: Summary) -> Comparison:
    """The test of two fits to the same rows, of which the larger has every column of the other."""
    a, b = smaller.moments, larger.moments
    if a.count != b.count or not _agree(a, b, {0: 0, Y: Y}):
        raise DataError(
            "the models were not fitted to the same rows, y and weights. Fit both to the same "
            "data: if some values are missing, drop those rows first."
        )
    extra = smaller.df_residual - larger.df_residual
    if extra < 1 or smaller.centred > larger.centred or not _has_columns_of(a, b):
        raise DataError(
            "the models are not nested as they are written. Give the smaller first, and then one "
            "that has all of its columns and some more. For other pairs, compare summary().aic."
        )
    gain = max(0, smaller.residual_squares - larger.residual_squares)
    f = ratio(ratio(gain, extra), larger.variance)
    return Comparison(rounded(f), f_tail(f, extra, larger.df_residual), extra, larger.df_residual)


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
