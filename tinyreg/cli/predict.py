"""The predict command: a file's rows again, each with a saved model's prediction."""

from __future__ import annotations

import csv
import io
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence

from ..errors import DataError
from ..features import Source
from ..io.cells import NUMBERS, kind_of, shapes
from ..io.names import some
from ..io.reading import reader_of
from ..io.saving import Model, load
from ..io.table import Chunk, Table
from ..vectors import Vector
from .terminal import opened

FORMULA = ("=", "+", "-", "@")


def predict(options: Namespace) -> None:
    """Print a CSV file's rows, with a saved model's prediction as the last column."""
    model = load(options.model)
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")  # what a file holds must not hang on the locale
    with opened(options) as (table, progress):
        progress.show("")
        progress.visible &= not sys.stdout.isatty()
        output = csv.writer(sys.stdout, delimiter=table.layout.separator, lineterminator="\n")
        for columns in _with_predictions(model, table):
            output.writerows(zip(*map(_as_text, columns)))


def _with_predictions(model: Model, table: Table) -> Iterator[list[Sequence[str]]]:
    """The header and then the chunks, as columns of text with the file's decimal mark."""
    sources = model.sources or map(Source, model.names)
    readers = {source.name: _reader(table, source) for source in sources}
    mark = min(table.marks, default="," if table.layout.separator == ";" else ".")
    name = f"predicted_{model.target}"
    while name in table.names:
        name += "_"
    header = dict(zip(table.names, table.layout.header))
    yield [*([header[column]] for column in table.columns), [name]]
    for chunk in table.cells():
        X = {name: read(chunk) for name, read in readers.items()}
        predictions = _predicted(model, Chunk(chunk.lines, X), table.name)
        last = [str(p).replace(".", mark) if type(p) is float else str(p) for p in predictions]
        yield [*(chunk.columns[column] for column in table.columns), last]


def _predicted(model: Model, values: Chunk, file: str) -> Vector:
    """The predictions. If one overflows, we go through them singly to say on which line."""
    try:
        return model.predict(values.columns)
    except DataError as error:
        if len(values.lines) == 1:
            raise DataError(f"{file}, line {values.lines[0]}: {error}") from None
        for i, line in enumerate(values.lines):
            _predicted(model, Chunk([line], {n: [c[i]] for n, c in values.columns.items()}), file)
        raise


def _reader(table: Table, source: Source) -> Callable[[Chunk], Vector]:
    """The way to read a column that the model needs, once all of its cells are known to fit."""
    column = table.columns[table.find(source.name)]
    read = reader_of(table, column, numeric=not source.levels)
    column.refuse_gaps(not source.levels, "Fill it in, or delete that line.")
    for value, line in column.values.items():
        if source.levels and value not in source.levels:
            raise column.error(
                (line, value),
                f"is not among the model's categories, {some(source.levels)}. "
                "Correct it, or fit again with rows that have it.",
            )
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
