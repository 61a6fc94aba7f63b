"""How do a file's cells become values? Each column is checked as a whole, and then converted.

>>> iris = read_csv("data/iris.csv")
>>> iris["petal_width"][:3], iris["species"][:1]
([0.2, 0.2, 0.2], ['setosa'])
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import compress
from typing import Any

from ...errors import DataError, Wording, Words
from ...textbook.vectors import Vector
from ..files import FilePath, name_of
from .cells import Kind, as_numbers, gap_kinds, kind_of, shapes
from .survey import Column
from .table import Chunk, Table, open_table
from .totals import refuse_labelled_totals, refusing_sums

REMEDIES: list[Words] = [
    "fill it in",
    Wording("leave that column out", "--drop that column"),
    Wording("pass drop_missing=True", "pass --drop-missing"),
]


def read_csv(
    path: FilePath,
    *,
    columns: Iterable[str] | None = None,
    drop_missing: bool = False,
    encoding: str = "utf-8-sig",
) -> dict[str, list[Any]]:
    """Every column, or those named: ints if all are whole numbers, or else floats, or else text."""
    with open(name_of(path), "rb") as source, open_table(source, name_of(path), encoding) as table:
        typed = [columns] if isinstance(columns, str) else columns
        names = table.columns if typed is None else map(table.find, typed)
        result: dict[str, list[Any]] = {name: [] for name in names}
        for chunk in read_data(table, list(result), drop_missing):
            for name, values in chunk.columns.items():
                result[name] += values
    return result


def read_data(table: Table, names: Sequence[str], drop_missing: bool) -> Iterator[Chunk]:
    """These columns as data to be fitted, each read as what it holds."""
    refuse_labelled_totals(table)
    columns = {name: table.columns[name] for name in names}
    numeric = {name: column.holds_numbers() for name, column in columns.items()}
    readers = {name: reader_of(table, column, numeric[name]) for name, column in columns.items()}
    gaps = {}
    for name, column in columns.items():
        if not drop_missing:
            column.refuse_gaps(numeric[name], REMEDIES)
        elif column.earliest(gap_kinds(numeric[name])):
            gaps[name] = gap_kinds(numeric[name])
    chunks = (
        Chunk(chunk.lines, {name: read(chunk) for name, read in readers.items()})
        for chunk in (_without_gaps(table, gaps) if gaps else table.cells())
    )
    return refusing_sums(table, chunks, [name for name in columns if numeric[name]])


def reader_of(table: Table, column: Column, numeric: bool) -> Callable[[Chunk], Vector]:
    """The way to take one column's values from a chunk of cells in which none is missing."""
    if not numeric:
        return lambda chunk: chunk.columns[column.name]
    column.require_numbers()
    mark = table.decimal_mark(column)
    kind = float if mark in column.forms or "e" in column.forms else int

    def read(chunk: Chunk) -> Vector:
        lines, cells = chunk.lines, chunk.columns[column.name]
        values = as_numbers(cells, mark, kind)
        if kind is float and not all(map(math.isfinite, values)):
            i = list(map(math.isfinite, values)).index(False)
            raise column.error((lines[i], cells[i]), "is too large for a float. Use larger units.")
        return values

    return read


def _without_gaps(table: Table, gaps: dict[str, set[Kind]]) -> Iterator[Chunk]:
    nothing_left = True
    for lines, cells in table.cells():
        filled = [[kind_of(shape) not in gaps[n] for shape in shapes(cells[n])] for n in gaps]
        keep = list(map(all, zip(*filled)))
        if any(keep):
            nothing_left = False
            columns: dict[str, Vector] = {n: list(compress(c, keep)) for n, c in cells.items()}
            yield Chunk(list(compress(lines, keep)), columns)
    if nothing_left:
        worst = max(gaps, key=lambda name: table.columns[name].counts[Kind.MISSING])
        raise DataError(
            f"{table.name}: every row has a missing value, most of them in column {worst!r}. "
            "Fill them in, or leave that column out."
        )
