"""The predict command: a file's rows again, each with a saved model's prediction."""

from __future__ import annotations

import csv
import io
import sys
from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from ..errors import DataError
from ..inputs.formulas.design import Design
from ..inputs.formulas.expressions import Formula
from ..io.saving import load
from ..models.classifier import Classifier
from ..models.linear import LinearModel
from ..models.methods import Fitted
from ..numerics.evaluation import evaluate
from ..textbook.vectors import Rows
from .new_rows import NewBlock, NewRows
from .terminal import opened
from .writing import as_cells, as_text, header_of, separator_and_mark


class Results(NamedTuple):
    """The names of the new columns, and the way to make them from the features."""

    names: list[str]
    columns: Callable[[Rows], Rows]


def predict(options: Namespace) -> None:
    """Print a CSV file's rows, each followed by a saved model's prediction."""
    model = load(options.model)
    design = _design_of(model)
    if isinstance(model, LinearModel):
        results = _of_line(model, options)
    else:
        results = _of_classes(model, options)
    if options.missing is None:
        options.missing = design.conventions.missing
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")  # what a file holds must not hang on the locale
    with opened(options) as (table, progress):
        table.survey()
        rows = NewRows(table, design)
        progress.show("")
        progress.visible &= not sys.stdout.isatty()
        _tell(rows.notes)
        _print_rows(rows, results)
    _tell(rows.reader.losses())


def _tell(notes: list[str]) -> None:
    for note in notes:
        print(f"tinyreg: {note}", file=sys.stderr)


def _print_rows(rows: NewRows, results: Results) -> None:
    separator, mark = separator_and_mark(rows.reader)
    separator = separator.replace(" ", "\t")  # spaces could not show an empty cell
    output = csv.writer(sys.stdout, delimiter=separator, lineterminator="\n")
    for i, block in enumerate(rows.blocks()):
        given = [as_text(block.written.columns[name]) for name in rows.table.columns]
        new = [as_cells(column, mark) for column in _located(results, block)]
        if i == 0:  # only now, so that an error in the first block leaves no output
            output.writerow(header_of(rows.table, results.names))
        output.writerows(zip(*given, *new))


def _of_line(model: LinearModel, options: Namespace) -> Results:
    name = f"predicted_{model.target}"
    if options.probabilities:
        raise DataError("--probabilities is for a model of classes. For a line, use --intervals.")
    if not options.intervals:
        return Results([name], lambda X: [evaluate(model.theta, X)])
    summary = replace(model, design=None).summary()
    if not summary.df_residual:
        raise DataError("the fit had no rows to spare, so it has no intervals. Fit more rows.")
    names = [name, "lower_95", "upper_95"]
    return Results(
        names, lambda X: [evaluate(model.theta, X), *zip(*summary.prediction_intervals(zip(*X)))]
    )


def _of_classes(model: Classifier, options: Namespace) -> Results:
    name = f"predicted_{model.target}"
    if options.intervals:
        raise DataError("--intervals is for a line. For a model of classes, use --probabilities.")
    plain = replace(model, design=None)
    if not options.probabilities:
        return Results([name], lambda X: [plain.predict(zip(*X))])
    names = [name, *(f"probability_{each}" for each in model.classes)]
    return Results(names, lambda X: [plain.predict(zip(*X)), *zip(*plain.probabilities(zip(*X)))])


def _design_of(model: Fitted) -> Design:
    """A model without a formula takes its features as they are."""
    return model.design or Design(Formula(model.target, tuple((name,) for name in model.names)))


def _located(results: Results, block: NewBlock) -> Rows:
    """The results. If one overflows, we go through the rows singly to say on which line."""
    try:
        return results.columns(block.features)
    except DataError:
        for i, row in enumerate(zip(*block.features)):
            try:
                results.columns([[value] for value in row])
            except DataError as error:
                raise DataError(f"{block.where(results.names[0], i)}: {error}") from None
        raise
