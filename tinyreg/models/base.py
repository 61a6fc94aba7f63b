"""What every model can do: read new rows as it read those that it was fitted to.

>>> from tinyreg import fit
>>> model = fit("y ~ x + x^2", {"x": [1, 2, 3], "y": [1, 4, 9]})
>>> model.names, [block.columns for block in features_of(model, {"x": [10]})]
(('x', 'x^2'), [[[10], [100]]])
"""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator
from typing import Any, NamedTuple, TypeVar

from ..errors import DataError
from ..inputs.alignment import require_aligned
from ..inputs.checks import checked_numbers
from ..inputs.formulas.columns import blocks_of
from ..inputs.formulas.design import Design
from ..inputs.formulas.missing import complete
from ..inputs.samples import Check, Samples, as_one, paired, read_features
from ..inputs.tables import Data, Header

Self = TypeVar("Self")


class Training(NamedTuple):
    """How a formula's fit went. It is not saved, and does not count in ==."""

    method: str
    rows: int
    dropped_rows: int
    notes: tuple[str, ...]  # what was assumed, left out and dropped, and each baseline
    score: float  # on the fitted rows: R², or the share that is classified rightly
    confusion_matrix: Any = None  # for classes


class Model:
    """The base of LinearModel and Classifier."""

    header: Header
    target: str  # the name of y
    design: Design | None  # from a formula: how raw columns become features
    losses: tuple[float, ...]  # losses[k] is the loss after k steps
    training: Training | None  # from a formula

    @property
    def notes(self) -> tuple[str, ...]:
        """What a formula's fit assumed, left out and dropped, and each baseline."""
        return self.training.notes if self.training else ()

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


def features_of(model: Model, X: Data, weights: Data = None) -> Iterator[Samples]:
    """Rows to predict, a block at a time: their checked features, and any weights."""
    if design := model.design:
        features = map(design.features, blocks_of(X, design.columns))
        return (Samples(model.header, each, range(len(each[0]))) for each in features)
    return read_features(X, model.header)


def samples_of(
    model: Model, X: Data, y: Data, weights: Data = None, check_y: Check = checked_numbers
) -> Iterator[Samples]:
    """Rows with their y and their weights. Given no y, a formula finds it in X."""
    require_aligned(X=X, y=y, weights=weights)
    if y is not None:
        return paired(features_of(model, X), y, weights, check_y)
    if model.design is None:
        raise DataError("y is missing. Pass it after X: only a formula can find it in X.")
    design = model.design if weights is None else dataclasses.replace(model.design, weights=None)
    rows = complete(blocks_of(X, design.sample_columns), drop_missing=True)
    blocks = (design.samples(cells, check_y) for cells in rows)
    if weights is None:
        return blocks
    whole = as_one(blocks)
    return paired([whole], whole.y, weights, check_y)
