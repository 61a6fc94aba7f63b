"""What every model can do: read new rows as it read those that it was fitted to.

>>> from tinyreg import fit
>>> model = fit("y ~ x + x^2", {"x": [1, 2, 3], "y": [1, 4, 9]})
>>> model.names, [block.columns for block in features_of(model, {"x": [10]})]
(('x', 'x^2'), [[[10], [100]]])
"""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypeVar

from ..errors import DataError, Wording, some
from ..inputs.checks import checked_labels, checked_numbers
from ..inputs.foreign import require_aligned
from ..inputs.formulas.design import Design
from ..inputs.formulas.expressions import Formula, columns_in, is_label, is_season, text_of
from ..inputs.kinds import DATES, LABELS, NUMBERS
from ..inputs.levels import spelled_like
from ..inputs.missing import CompleteRows
from ..inputs.samples import Samples, beside, read_features, read_samples
from ..inputs.sources import may_have, require_exact, source_of
from ..inputs.tables import Block, Data, Header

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
                    "moments=None. To change anything else, fit again."
                )
        return dataclasses.replace(self, **fields)  # type: ignore[type-var]


def design_of(model: Model) -> Design:
    """A model without a formula takes its features as they are."""
    return model.design or Design(Formula(model.target, tuple((name,) for name in model.names)))


def features_of(model: Model, X: Data, weights: Data = None) -> Iterator[Samples]:
    """Rows to predict, a block at a time: their checked features, and any weights.

    `weights` is a sequence, the name of a column, or True for the formula's column if X has it.
    """
    if _is_plain(model, X) and (weights is None or weights is True):
        return read_features(X, model.header)
    design, column = design_of(model), _weights_column(model, X, weights)
    blocks = [X] if isinstance(X, Block) else raw_rows(model, X, weights)
    return (design.samples(block, None, column) for block in blocks)


def samples_of(
    model: Model, X: Data, y: Data, weights: Data = None, always_drop: bool = False
) -> Iterator[Samples]:
    """Rows with their y and their weights. A formula finds in X whichever of those is left out.

    Rows are dropped as in the fit. A caller who verifies what is left may `always_drop` them.
    """
    classes = getattr(model, "classes", ())
    check_y = checked_labels if classes else checked_numbers
    if y is None and model.design is None:
        raise DataError("y is missing. Pass it after X: only a formula can find it in X.")
    if _is_plain(model, X):
        return read_samples(X, y, weights, check_y, model.header)
    design, weights = design_of(model), True if weights is None else weights
    target = design.formula.target
    if y is not None and (is_season(target) or not is_label(target)):
        problem = f"the model's target is {text_of(target)}, which it computes from X."
        raise DataError(problem, [f"leave out y, and let X hold {some(columns_in(target))}"])
    target = target if y is None else GIVEN_Y
    kind = LABELS if classes and is_label(target) else NUMBERS
    wanted = dict.fromkeys(columns_in(target), DATES if is_season(target) else kind)
    blocks = raw_rows(model, X, weights, design.drop_missing or always_drop, wanted, y)
    column = _weights_column(model, X, weights)
    samples = (design.samples(block, target, column, check_y) for block in blocks)
    return (each._replace(y=spelled_like(each.y, classes)) if classes else each for each in samples)


def raw_rows(
    model: Model,
    X: Data,
    weights: Data,
    drop_missing: bool = False,
    more: Mapping[str, str] = {},
    y: Data = None,
) -> CompleteRows:
    """The raw columns that a model needs, and any `more`, read as those of its fit were."""
    require_aligned(X=X, y=y, weights=weights)
    design, column = design_of(model), _weights_column(model, X, weights)
    needed = {**more, **design.kinds, **({column: NUMBERS} if column else {})}
    given = {GIVEN_Y: y, GIVEN_WEIGHTS: weights}
    kinds = {name: needed[name] for name in needed if name not in given}
    source = source_of(X, design.conventions, list(kinds))
    require_exact(kinds, source, others=columns_in(design.formula.target))
    reading = source.read(kinds)
    blocks = reading.blocks()
    for name in filter(needed.get, given):
        blocks = _with_column(blocks, name, given[name])
    return CompleteRows(reading._replace(blocks=lambda: blocks), drop_missing, DROP_THE_ROW)


def _is_plain(model: Model, X: Data) -> bool:
    """Has the model no formula, and is X no file? Then X holds the features themselves."""
    is_scan = hasattr(type(X), "as_source") and not isinstance(X, dict)
    return not (model.design or is_scan or isinstance(X, Block))


def _weights_column(model: Model, X: Data, weights: Data) -> str | None:
    if weights is not True:
        return weights if isinstance(weights, (str, type(None))) else GIVEN_WEIGHTS
    design = design_of(model)
    is_there = design.weights and may_have(X, design.weights, design.conventions)
    return design.weights if is_there else None


def _with_column(blocks: Iterable[Block], name: str, values: Data) -> Iterator[Block]:
    for block, part in beside(blocks, values, name):
        yield block._replace(columns={**block.columns, name: part})
