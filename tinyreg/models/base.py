"""What every model can do: read new rows as it read those that it was fitted to.

>>> from tinyreg import fit
>>> model = fit("y ~ x + x^2", {"x": [1, 2, 3], "y": [1, 4, 9]})
>>> model.names, list(model.feature_blocks({"x": [10]}))
(('x', 'x^2'), [[[10], [100]]])
"""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator
from typing import Any, TypeVar

from ..errors import DataError
from ..inputs.alignment import require_aligned
from ..inputs.formulas.columns import blocks_of
from ..inputs.formulas.design import Design
from ..inputs.formulas.missing import complete
from ..inputs.samples import Block, Check, as_one, checked_columns, paired
from ..inputs.tables import Data, Header, read_cells
from ..textbook.vectors import Rows

Self = TypeVar("Self")


class Model:
    """The base of LinearModel and Classifier."""

    header: Header
    target: str  # the name of y
    design: Design | None  # from a formula: how raw columns become features
    losses: tuple[float, ...]  # losses[k] is the loss after k steps

    @property
    def names(self) -> tuple[str, ...]:
        """The name of each feature."""
        return self.header.names

    @property
    def formula(self) -> str | None:
        """The formula, written out term by term, if the model has one."""
        return str(self.design.formula) if self.design else None

    def replace(self: Self, **fields: Any) -> Self:
        """A copy with another `target`, or with `moments=None`. All else comes only from a fit."""
        for name, value in fields.items():
            renames = name == "target" and isinstance(value, str)
            forgets = name == "moments" and value is None and hasattr(self, name)
            if not (renames or forgets):
                raise DataError(
                    f"{name} cannot be replaced with that. Pass target= with a name, or "
                    "moments=None for a line. To change anything else, fit again."
                )
        return dataclasses.replace(self, **fields)  # type: ignore[type-var]

    def feature_blocks(self, X: Data) -> Iterator[Rows]:
        """The checked features of X, as columns, a block of rows at a time."""
        if self.design:
            return map(self.design.features, blocks_of(X, self.design.columns))
        return checked_columns(self.names, read_cells(X, self.header)[1])

    def sample_blocks(
        self, X: Data, y: Data, check_y: Check, weights: Data = None, as_fitted: bool = False
    ) -> Iterator[Block]:
        """The features with their y. Given no y, a formula finds it in X.

        `as_fitted` takes the weights from X too, and passes over the rows that the fit dropped.
        """
        require_aligned(X=X, y=y, weights=weights)
        if y is not None:
            return paired(self.feature_blocks(X), y, weights, check_y)
        if self.design is None:
            raise DataError("y is missing. Pass it after X: only a formula can find it in X.")
        own_weights = as_fitted and weights is None
        design = self.design if own_weights else dataclasses.replace(self.design, weights=None)
        rows = blocks_of(X, design.sample_columns)
        if as_fitted:
            rows = complete(rows, drop_missing=True)
        blocks = (design.samples(cells, check_y) for cells in rows)
        if weights is None:
            return blocks
        columns, y, _ = as_one(blocks)
        return paired([columns], y, weights, check_y)
