"""From a file's cells to values. Each column is checked as a whole, and then converted.

>>> iris = read_csv("data/iris.csv")
>>> iris["petal_width"][:3], iris["species"][:1]
([0.2, 0.2, 0.2], ['setosa'])
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, time
from itertools import compress
from typing import Any

from ...errors import DataError, listing
from ...inputs.dates import as_datetime
from ...inputs.formulas.design import Cells
from ...textbook.vectors import Vector
from ..files import FilePath, name_of
from .cells import as_numbers
from .conventions import Obstacle
from .options import Options, as_texts, passing
from .plan import Plan, Use
from .survey import DATES, LABELS, Place
from .table import Chunk, Table, open_table


def read_csv(
    path: FilePath,
    *,
    columns: Iterable[str] | None = None,
    drop_missing: bool = False,
    encoding: str = "utf-8-sig",
    separator: str | None = None,
    decimal: str | None = None,
    header: int | None = None,
    missing: Sequence[Any] | None = None,
    categories: Sequence[str] | None = None,
    dates: str | None = None,
    totals: str | None = None,
) -> dict[str, list[Any]]:
    """Every column, or those named, as ints, floats or text. Given `dates`, as dates too."""
    options = Options(
        separator, decimal, header, missing, categories, dates, totals, drop_missing, encoding
    )
    with open(name_of(path), "rb") as source, open_table(source, name_of(path), options) as table:
        table.survey()
        reader = Reader(table, _uses(table, as_texts(columns, "columns")))
        reader.require_clear()
        result: dict[str, list[Any]] = {name: [] for name in reader.uses}
        for cells in map(reader.values, reader.kept()):
            for name, values in cells.columns.items():
                result[name] += values
    for name in reader.date_forms:
        if all(moment.time() == time() and not moment.tzinfo for moment in result[name]):
            result[name] = list(map(datetime.date, result[name]))
    return result


def _uses(table: Table, typed: Sequence[str] | None) -> dict[str, Use]:
    if typed is None:
        typed = [table.header[name] or name for name in table.columns]
    as_text = table.find_all(table.options.categories)
    uses = {}
    for name in map(table.find, typed):
        holds = table.columns[name].holds
        if name in as_text or (holds == DATES and not table.options.dates):
            holds = LABELS
        uses[name] = Use(holds, passing(categories=[name]), "leave it out with columns=[...]")
    return uses


class Reader(Plan):
    """A plan, and the passes through the file that carry it out."""

    count = 0  # the rows that the latest pass has kept

    def kept(self) -> Iterator[Chunk]:
        """One pass through the rows that have no missing value, as text."""
        self.count = 0
        for chunk in map(self.table.as_chunk, self.table.blocks()):
            if self.gaps:
                chunk = self._without_gaps(chunk)
            self.count += len(chunk.lines)
            if chunk.lines:
                yield chunk
        if not self.count:
            problem = f"{self.table.name}: every row has a missing value. {self._blame()}"
            emptiest = max(self.gaps, key=self.gaps.__getitem__)
            raise DataError(problem, ["fill some in", self.uses[emptiest].leave_out])

    def values(self, chunk: Chunk) -> Cells:
        """The columns that are used, each as what it holds. Errors in them name file and line."""
        columns = {}
        for name in self.uses:
            with self.checking(name):
                columns[name] = self._converted(name, chunk.lines, chunk.columns[name])
        self.require_clear()
        return Cells(columns, lambda what, i: f"{self.table.name}, line {chunk.lines[i]}, {what}")

    def losses(self) -> list[str]:
        """A note on the rows that the latest pass has dropped for missing values."""
        lost, rows = self.table.count - self.count, self.table.count
        if not (lost and self.count):
            return []
        note = f"Dropped {lost} of {rows} rows for missing values."
        return [f"{note} {self._blame()}" if 2 * lost > rows else note]

    def _without_gaps(self, chunk: Chunk) -> Chunk:
        filled = [
            self.table.columns[name].filled(chunk.columns[name], self.uses[name].holds)
            for name in self.gaps
        ]
        complete = list(map(all, zip(*filled)))
        return Chunk(
            lines=list(compress(chunk.lines, complete)),
            columns={name: list(compress(chunk.columns[name], complete)) for name in chunk.columns},
        )

    def _blame(self) -> str:
        most = max(self.gaps.values())
        counts = [f"{name!r} ({n:,})" for name, n in self.gaps.items() if 3 * n >= most]
        return f"The most are missing in {listing(counts)}."

    def _converted(self, name: str, lines: Sequence[int], cells: Vector) -> Vector:
        values = cells
        if mark := self.marks.get(name):
            forms = self.table.columns[name].first
            whole = not any(mark in form.signs or "e" in form.signs for form in forms)
            values = as_numbers(cells, mark, int if whole else float)
            if not whole and not math.isfinite(sum(values)):
                _refuse_first(lines, cells, map(math.isinf, values), "is too large for a float.")
        elif form := self.date_forms.get(name):
            values = [as_datetime(cell, form) for cell in cells]
            failed = (moment is None for moment in values)
            _refuse_first(lines, cells, failed, f"is not a date of the form {form}.")
        return values


def _refuse_first(lines: Sequence[int], cells: Vector, bad: Iterable[bool], complaint: str) -> None:
    for line, cell in compress(zip(lines, cells), bad):
        raise Obstacle(Place(line, cell), complaint, "correct it")
