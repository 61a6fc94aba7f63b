"""What every model can do: read new rows in the same way as the rows that it was fitted to.

>>> from tinyreg import fit
>>> model = fit("y ~ x + x^2", {"x": [1, 2, 3], "y": [1, 4, 9]})
>>> model.names, [block.columns for block in features_of(model, {"x": [10]})]
(('x', 'x^2'), [[[10], [100]]])
"""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator
from typing import Any, NamedTuple, TypeVar

from ..errors import DataError, Wording, list_some
from ..inputs.blocks import Block, Header
from ..inputs.checks import checked_labels, checked_numbers
from ..inputs.foreign import require_aligned
from ..inputs.formulas.design import Design
from ..inputs.formulas.expressions import Formula, columns_in, is_date_part, may_be_labels, text_of
from ..inputs.kinds import DATES, LABELS, NUMBERS
from ..inputs.levels import spelled_like
from ..inputs.reading import MissingRule, Reading
from ..inputs.samples import Data, Samples, read_features, read_samples
from ..inputs.sources import Kinds, has_own_source, may_have, source_of

Self = TypeVar("Self")

DROP_THE_ROW = Wording("drop the row", "pass --drop-missing")
GIVEN_Y, GIVEN_WEIGHTS = "(y)", "(weights)"  # column names for a separate y and weights


class Training(NamedTuple):
    """The facts about a formula's fit. They are not saved, and do not count in ==."""

    method: str
    rows: int
    dropped_rows: int
    notes: tuple[str, ...]  # what was assumed, left out and dropped, and each baseline
    score: float  # on the fitted rows: R², or the accuracy
    centred: bool = True  # True if R² measures y from its mean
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
        """A copy with another `target`, or with `moments=None`. Other fields need a new fit."""
        for name, value in fields.items():
            renames = name == "target" and isinstance(value, str)
            forgets = name == "moments" and value is None and hasattr(self, name)
            if not (renames or forgets):
                remedies = "pass target= with a name", "pass moments=None", "fit again"
                raise DataError(f"{name} cannot be replaced with that.", remedies)
        return dataclasses.replace(self, **fields)  # type: ignore[type-var]


def design_of(model: Model) -> Design:
    """The model's design. For a model without a formula, each feature is a term."""
    return model.design or Design(Formula(model.target, tuple((name,) for name in model.names)))


def features_of(
    model: Model, X: Data, weights: Data = None, find_weights: bool = False
) -> Iterator[Samples]:
    """Rows to predict, a block at a time: their checked features, and their weights.

    `weights` is a sequence, or the name of a column. With `find_weights`, the default is the
    column that the formula was fitted with.
    """
    weights = weights_for(model, X, weights, find_weights)
    if _holds_features(model, X) and weights is None:
        return read_features(X, model.header)
    design, column = design_of(model), _name_of_weights(weights)
    blocks = [X] if isinstance(X, Block) else read_for(model, X, {}, None, weights, drop=False)
    return (design.samples(block, None, column, checked_numbers) for block in blocks)


def samples_of(
    model: Model, X: Data, y: Data, weights: Data = None, always_drop: bool = False
) -> Iterator[Samples]:
    """Rows with their y and their weights. If either is None, a formula finds its column in X.

    Rows with missing values are dropped if the fit dropped them, or with `always_drop`.
    """
    classes = getattr(model, "classes", ())
    check_y = checked_labels if classes else checked_numbers
    if y is None and model.design is None:
        raise DataError("y is missing. Pass it after X: only a formula can find it in X.")
    if _holds_features(model, X):
        return read_samples(X, y, weights, check_y, model.header)
    design, weights = design_of(model), weights_for(model, X, weights)
    target = _target(design, y)
    kind = LABELS if classes and may_be_labels(target) else NUMBERS
    kind = DATES if is_date_part(target) else kind
    kinds = dict.fromkeys(columns_in(target), kind) if y is None else {}
    blocks = read_for(model, X, kinds, y, weights, drop=design.drop_missing or always_drop)
    samples = (design.samples(b, target, _name_of_weights(weights), check_y) for b in blocks)
    return (each._replace(y=spelled_like(each.y, classes)) if classes else each for each in samples)


def _target(design: Design, y: Data) -> Any:
    """The formula's target, or the column for a separate y, which a target like log(y) refuses."""
    target = design.formula.target
    if y is not None and (is_date_part(target) or not may_be_labels(target)):
        problem = f"the model's target is {text_of(target)}, which it computes from X."
        raise DataError(problem, [f"leave out y, and let X hold {list_some(columns_in(target))}"])
    return target if y is None else GIVEN_Y


def read_for(model: Model, X: Data, more: Kinds, y: Data, weights: Data, drop: bool) -> Reading:
    """The model's columns, and the extra columns in `more`, read as they were for its fit.

    A y or weights that are passed beside X become columns too.
    """
    require_aligned(X=X, y=y, weights=weights)
    design = design_of(model)
    kinds = {**more, **design.kinds, **({weights: NUMBERS} if isinstance(weights, str) else {})}
    source = source_of(X, design.conventions, list(kinds))
    source.require_exact(kinds, others=columns_in(design.formula.target))
    reading = source.read(kinds, MissingRule(drop, how_to_drop=DROP_THE_ROW))
    if y is not None:
        reading.add_column(GIVEN_Y, y)
    if _name_of_weights(weights) == GIVEN_WEIGHTS:
        reading.add_column(GIVEN_WEIGHTS, weights)
    return reading


def weights_for(model: Model, X: Data, weights: Data, find_weights: bool = True) -> Data:
    """The weights that were given, or else the name of the formula's column, if X has that."""
    design = model.design
    if weights is None and find_weights and design and design.weights:
        return design.weights if may_have(X, design.weights, design.conventions) else None
    return weights


def _name_of_weights(weights: Data) -> str | None:
    return weights if isinstance(weights, (str, type(None))) else GIVEN_WEIGHTS


def _holds_features(model: Model, X: Data) -> bool:
    """True if the model has no formula and X is not a file. X then holds the features."""
    is_scan = has_own_source(X) and not isinstance(X, dict)
    return not (model.design or is_scan or isinstance(X, Block))
