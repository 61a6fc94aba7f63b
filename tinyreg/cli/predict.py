"""The predict command: a file's rows again, each with a saved model's prediction."""

from __future__ import annotations

import csv
import io
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ..errors import DataError
from ..inputs.formulas.design import Cells, Design
from ..inputs.formulas.expressions import Formula, name_of
from ..inputs.formulas.levels import matched
from ..io.csv.cells import NUMBERS, kind_of, shapes
from ..io.csv.reading import reader_of
from ..io.csv.table import Chunk, Table
from ..io.saving import load
from ..models.classifier import Classifier
from ..models.formula import Fitted
from ..models.linear import LinearModel
from ..numerics.evaluation import evaluate
from ..textbook.vectors import Rows, Vector
from .source import cells_of
from .terminal import opened

FORMULA = ("=", "+", "-", "@")


class Results(NamedTuple):
    """The names of the new columns, and the way to make them from the features."""

    names: list[str]
    columns: Callable[[Rows], Rows]


def predict(options: Namespace) -> None:
    """Print a CSV file's rows, each followed by a saved model's prediction."""
    model = load(options.model)
    results = (
        _of_line(model, options) if isinstance(model, LinearModel) else _of_classes(model, options)
    )
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")  # what a file holds must not hang on the locale
    with opened(options) as (table, progress):
        progress.show("")
        progress.visible &= not sys.stdout.isatty()
        output = csv.writer(sys.stdout, delimiter=table.layout.separator, lineterminator="\n")
        for columns in _with_results(_design_of(model), results, table):
            output.writerows(zip(*map(_as_text, columns)))


def _of_line(model: LinearModel, options: Namespace) -> Results:
    name = f"predicted_{model.target}"
    if options.probabilities:
        raise DataError("--probabilities is for a model of classes. For a line, use --intervals.")
    if not options.intervals:
        return Results([name], lambda X: [evaluate(model.theta, X)])
    summary = model.summary()
    if not summary.df_residual:
        raise DataError("the fit had no rows to spare, so it has no intervals. Fit more rows.")
    names = [name, "lower_95", "upper_95"]
    return Results(names, lambda X: [evaluate(model.theta, X), *zip(*summary.intervals_of(X))])


def _of_classes(model: Classifier, options: Namespace) -> Results:
    name = f"predicted_{model.target}"
    if options.intervals:
        raise DataError("--intervals is for a line. For a model of classes, use --probabilities.")
    if not options.probabilities:
        return Results([name], lambda X: [model.classes_for(X)])
    names = [name, *(f"probability_{each}" for each in model.classes)]
    return Results(names, lambda X: [model.classes_for(X), *zip(*model.probabilities_of(X))])


def _design_of(model: Fitted) -> Design:
    """A model without a formula takes its features as they are."""
    return model.design or Design(Formula(model.target, tuple((name,) for name in model.names)))


def _with_results(design: Design, results: Results, table: Table) -> Iterator[list[Sequence[str]]]:
    """The header and then the chunks, as columns of text with the file's decimal mark."""
    readers = {name: _reader(table, design, name) for name in design.columns}
    mark = min(table.marks, default="," if table.layout.separator == ";" else ".")
    header = dict(zip(table.names, table.layout.header))
    names = [*(header[name] for name in table.columns), *(_unused(n, table) for n in results.names)]
    yield [[name] for name in names]
    for chunk in table.cells():
        values = Chunk(chunk.lines, {name: read(chunk) for name, read in readers.items()})
        cells = cells_of(values, table.name)
        new = _located(results, design.features(cells), cells)
        texts = [
            [str(v).replace(".", mark) if type(v) is float else str(v) for v in c] for c in new
        ]
        yield [*(chunk.columns[name] for name in table.columns), *texts]


def _unused(name: str, table: Table) -> str:
    while name in table.names:
        name += "_"
    return name


def _located(results: Results, features: Rows, cells: Cells) -> Rows:
    """The results. If one overflows, we go through the rows singly to say on which line."""
    try:
        return results.columns(features)
    except DataError:
        for i, row in enumerate(zip(*features)):
            try:
                results.columns(list(zip(row)))
            except DataError as error:
                raise DataError(f"{cells.where(results.names[0], i)}: {error}") from None
        raise


def _reader(table: Table, design: Design, name: str) -> Callable[[Chunk], Vector]:
    """The way to read a column that the model needs, once all of its cells are known to fit."""
    column = table.columns[table.find(name)]
    levels = next((v for factor, v in design.categories.items() if name_of(factor) == name), ())
    read = reader_of(table, column, numeric=not levels)
    column.refuse_gaps(not levels, ["fill it in", "delete that line"])
    if levels:
        where = cells_of(Chunk(list(column.values.values()), {}), table.name).where
        matched(list(column.values), levels, f"column {column.name!r}", where)
    return read


def _as_text(cells: Sequence[str]) -> list[str]:
    """A spreadsheet would run text that begins like a formula. An apostrophe keeps it text.

    >>> _as_text(["=1+1", "-2.5", "plain"])
    ["'=1+1", '-2.5', 'plain']
    """
    cells = [cell.replace("\r", "\n") for cell in cells]  # csv would leave that line end unquoted
    return [
        f"'{cell}" if cell.lstrip().startswith(FORMULA) and kind_of(shape) not in NUMBERS else cell
        for cell, shape in zip(cells, shapes(cells))
    ]
