"""What every model can do: read new rows as it read those that it was fitted to.

>>> from tinyreg import fit
>>> model = fit("y ~ x + x^2", {"x": [1, 2, 3], "y": [1, 4, 9]})
>>> model.names, [block.columns for block in features_of(model, {"x": [10]})]
(('x', 'x^2'), [[[10], [100]]])
"""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

from ..errors import DataError, Wording
from ..inputs.checks import Where, checked_labels, checked_numbers, rows_from
from ..inputs.foreign import named_columns, require_aligned
from ..inputs.formulas.design import Design
from ..inputs.formulas.expressions import Formula, columns_in, is_category, is_season
from ..inputs.kinds import DATES, LABELS, NUMBERS
from ..inputs.levels import spelled_like
from ..inputs.missing import CompleteRows
from ..inputs.names import folded
from ..inputs.samples import Check, Samples, beside, paired, read_features
from ..inputs.sources import Block, Kinds, source_of
from ..inputs.tables import Data, Header
from ..textbook.vectors import Vector

Self = TypeVar("Self")

DROP_THE_ROW = Wording("drop the row", "pass --drop-missing")
GIVEN_Y, GIVEN_WEIGHTS = "(y)", "(weights)"  # the columns for what is passed beside X


class Training(NamedTuple):
    """How a formula's fit went. It is not saved, and does not count in ==."""

    method: str
    rows: int
    dropped_rows: int
    notes: tuple[str, ...]  # what was assumed, left out and dropped, and each baseline
    score: float  # on the fitted rows: R², or the share that is classified rightly
    centred: bool = True  # does R² measure y from its mean?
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


def design_of(model: Model) -> Design:
    """A model without a formula takes its features as they are."""
    return model.design or Design(Formula(model.target, tuple((name,) for name in model.names)))


def features_of(model: Model, X: Data, weights: Data = None) -> Iterator[Samples]:
    """Rows to predict, a block at a time: their checked features, and any weights.

    `weights` is a sequence, the name of a column, or True for the formula's column if X has it.
    """
    is_column = weights is None or isinstance(weights, (str, bool))
    if model.design or isinstance(weights, str) or _needs_a_design(X):
        rows, column = new_rows(model, X, weights if is_column else None)
        features = (_with_weights(design_of(model), block, column) for block in rows)
    else:
        features = (block for block in read_features(X, model.header))
    if is_column:
        return features
    require_aligned(X=X, weights=weights)
    return (
        block._replace(weights=_above_zero(part, "weights", rows_from(block.rows[0])))
        for block, part in beside(features, weights, "weights")
    )


def new_rows(
    model: Model, X: Data, weights: str | bool | None, drop_missing: bool = False
) -> tuple[Any, str | None]:
    """The raw columns that a prediction needs, and the name of the one that holds weights."""
    design = design_of(model)
    column = _own_weights(design, X) if weights is True else weights or None
    if isinstance(X, Block):  # its columns have been read already
        return [X], column
    kinds = design.kinds if column is None else {**design.kinds, column: NUMBERS}
    reading = source_of(X, design.conventions, list(kinds)).read(kinds)
    return CompleteRows(reading, drop_missing, drop_it=DROP_THE_ROW), column


def samples_of(
    model: Model,
    X: Data,
    y: Data,
    weights: Data = None,
    check_y: Check = checked_numbers,
    fitted: bool = False,
) -> Iterator[Samples]:
    """Rows with their y and their weights. A formula finds in X whichever of those is left out.

    Rows are dropped as in the fit. A caller who verifies that they are the `fitted` rows may drop
    them in any case.
    """
    require_aligned(X=X, y=y, weights=weights)
    if y is None and model.design is None:
        raise DataError("y is missing. Pass it after X: only a formula can find it in X.")
    if not (model.design or _needs_a_design(X)):
        return paired(read_features(X, model.header), y, weights, check_y)
    design = design_of(model)
    target = design.formula.target if y is None else GIVEN_Y
    column = (
        _own_weights(design, X)
        if weights is None
        else weights
        if isinstance(weights, str)
        else GIVEN_WEIGHTS
    )
    kinds = {
        **_target_kinds(target, check_y),
        **design.kinds,
        **({column: NUMBERS} if column else {}),
    }
    given = {
        name: values for name, values in [(GIVEN_Y, y), (GIVEN_WEIGHTS, weights)] if name in kinds
    }
    kinds = {name: kind for name, kind in kinds.items() if name not in given}
    reading = source_of(X, design.conventions, list(kinds)).read(kinds)
    blocks = reading.blocks()
    for name, values in given.items():
        blocks = _with_column(blocks, name, values)
    rows = CompleteRows(
        reading._replace(blocks=lambda: blocks), design.drop_missing or fitted, DROP_THE_ROW
    )
    samples = (design.samples(block, target, column, check_y) for block in rows)
    classes = getattr(model, "classes", None)
    return (
        (each._replace(y=spelled_like(each.y, classes)) for each in samples) if classes else samples
    )


def _needs_a_design(X: Data) -> bool:
    """A file's columns can be read only once their kinds are known."""
    return isinstance(X, Block) or (hasattr(type(X), "as_source") and not isinstance(X, dict))


def _own_weights(design: Design, X: Data) -> str | None:
    """The formula's column of weights, unless X is known to lack it."""
    if design.weights is None:
        return None
    if hasattr(type(X), "as_source"):
        names: Iterable[str] = source_of(X, design.conventions).names
    else:
        names = X.columns if isinstance(X, Block) else named_columns(X) or [design.weights]
    return design.weights if folded(design.weights) in map(folded, names) else None


def _target_kinds(target: Any, check_y: Check) -> Kinds:
    kind = DATES if is_season(target) else LABELS if check_y is checked_labels else NUMBERS
    return dict.fromkeys(
        columns_in(target), kind if isinstance(target, str) or is_category(target) else NUMBERS
    )


def _with_column(blocks: Iterable[Block], name: str, values: Data) -> Iterator[Block]:
    for block, part in beside(blocks, values, name):
        yield block._replace(columns={**block.columns, name: part})


def _with_weights(design: Design, block: Block, column: str | None) -> Samples:
    features = design.features(block)
    return features._replace(weights=block.checked(column, _above_zero)) if column else features


def _above_zero(values: Vector, what: str, where: Where) -> Vector:
    """A new row's weight cannot be 0, which would make its variance infinite."""
    weights = checked_numbers(values, what, where)
    if (least := min(weights)) <= 0:
        raise DataError(
            f"{where(what, weights.index(least))}: {least} cannot be used. Give weights above 0."
        )
    return weights
