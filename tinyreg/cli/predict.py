"""The predict command: a file's rows again, each with a saved model's prediction."""

from __future__ import annotations

import csv
import io
import sys
from argparse import Namespace
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ..errors import DataError
from ..inputs.formulas.design import Cells, Conventions, Design
from ..inputs.formulas.expressions import Formula, columns_in, name_of, text_of
from ..inputs.formulas.levels import spelled_like
from ..io.csv.cells import NUMBER, form_of, shapes
from ..io.csv.plan import Use
from ..io.csv.reading import Reader
from ..io.csv.survey import DATES, LABELS, MAX_LEVELS, NUMBERS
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
    design = _design_of(model)
    results = (
        _of_line(model, options) if isinstance(model, LinearModel) else _of_classes(model, options)
    )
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
        # Spaces could not show an empty cell.
        separator = table.layout.separator.replace(" ", "\t")
        output = csv.writer(sys.stdout, delimiter=separator, lineterminator="\n")
        for columns in _with_results(rows, results):
            output.writerows(zip(*columns))
    _tell(rows.reader.losses())


def _tell(notes: list[str]) -> None:
    for note in notes:
        print(f"tinyreg: {note}", file=sys.stderr)


class NewRows:
    """A file to predict from, which is read as the fitted file was, or else refused."""

    def __init__(self, table: Table, design: Design) -> None:
        self.table, self.design = table, design
        self.own = {name: table.find(name) for name in design.columns}  # the file's names for them
        self.quantities = [f for f in design.formula.factors() if f not in design.categories]
        holds = dict.fromkeys(columns_in(*self.quantities), NUMBERS)
        holds.update((name, DATES) for name, _ in design.origins)
        uses = {own: Use(holds.get(name, LABELS)) for name, own in self.own.items()}
        decimal, missing, *by_column = design.conventions
        renamed = (tuple((self.own.get(n, n), value) for n, value in each) for each in by_column)
        self.reader = Reader(table, uses, Conventions(decimal, missing, *renamed))
        self.reader.require_clear()
        self.notes = self.reader.notes
        if table.layout.line != 1 and table.options.header is None:
            self.notes.insert(0, f"Read {table.count:,} rows of {table}.")
        if self._may_fail():
            deque(self.blocks(), maxlen=0)  # a trial run, so that an error comes before any row

    def blocks(self) -> Iterator[tuple[Chunk, Cells, Rows]]:
        """One pass through the rows: as they are written, as values, and as features."""
        for chunk in self.reader.kept():
            values = self.reader.values(chunk).columns
            columns = {name: values[own] for name, own in self.own.items()}
            cells = cells_of(Chunk(chunk.lines, columns), self.table.name)
            yield chunk, cells, self.design.features(cells)

    def _may_fail(self) -> bool:
        """The survey vouches for numbers and for levels that it knows, but not for log(x)."""
        for factor, levels in self.design.categories.items():
            values = list(self.table.columns[self.own[name_of(factor)]].values)
            if len(values) > MAX_LEVELS or set(spelled_like(values, levels)) - set(levels):
                return True
        return bool(self.design.origins) or any("(" in text_of(f) for f in self.quantities)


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


def _with_results(rows: NewRows, results: Results) -> Iterator[list[Sequence[str]]]:
    """The header and then the chunks, as columns of text with the file's decimal mark."""
    table = rows.table
    mark = rows.reader.mark or ("," if table.layout.separator == ";" else ".")
    names = [table.header[name] if table.layout.line else name for name in table.columns]
    names += [_unused(name, table) for name in results.names]
    header: list[Sequence[str]] = [[name] for name in _as_text(names)]
    for chunk, cells, features in rows.blocks():
        new = [_written(column, mark) for column in _located(results, features, cells)]
        yield header
        header = []
        yield [*(_as_text(chunk.columns[name]) for name in table.columns), *new]


def _written(values: Vector, mark: str) -> Sequence[str]:
    if type(values[0]) is float:
        return [str(value).replace(".", mark) for value in values]
    # csv would leave a carriage return in a class's name unquoted.
    return _as_text([str(value).replace("\r", "\n") for value in values])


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


def _as_text(cells: Sequence[str]) -> Sequence[str]:
    """A spreadsheet would run text that begins like a formula. An apostrophe keeps it text.

    >>> _as_text(["=1+1", "-2.5", "plain"])
    ["'=1+1", '-2.5', 'plain']
    """
    cell_shapes = shapes([cell.replace("\0", " ") for cell in cells])
    risky = {shape for shape in set(cell_shapes) if shape.lstrip().startswith(FORMULA)}
    risky = {s for s in risky if form_of(s).kind != NUMBER or form_of(s).unit not in ("", "%")}
    return [f"'{c}" if s in risky else c for c, s in zip(cells, cell_shapes)] if risky else cells
