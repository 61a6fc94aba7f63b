"""What is in a CSV file? A table, which is surveyed once and then read in blocks of rows.

>>> with open_table(io.BytesIO(b"x,kind\\n1,a\\n2,b\\n"), "small.csv", "utf-8") as table:
...     table.count, [column.holds_numbers() for column in table.columns.values()]
(2, [True, False])
"""

from __future__ import annotations

import io
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import dropwhile, islice
from typing import BinaryIO, NamedTuple, TextIO

from ...errors import DataError, ShapeError
from ...inputs.identifiers import is_identifier
from ...inputs.names import find_name
from ...inputs.tables import BLOCK_ROWS
from ...textbook.vectors import Vector
from .layout import NOT_TEXT, Record, filled_width, find_layout, records
from .survey import Column

OnLine = Callable[[int], object]  # given the line that has been reached


class Chunk(NamedTuple):
    """Some rows of a file: the line of each, and their cells or values by column."""

    lines: Sequence[int]
    columns: dict[str, Vector]


@contextmanager
def open_table(
    source: BinaryIO, name: str, encoding: str, on_line: OnLine | None = None
) -> Iterator[Table]:
    """The table in an open file. A pipe cannot be read twice, so it is kept in memory."""
    if not source.seekable() or source.tell():
        source = io.BytesIO(source.read())
    try:
        file = io.TextIOWrapper(source, encoding)
    except LookupError:
        raise DataError(f"{encoding!r} is not an encoding. Try utf-8, cp1252 or utf-16.") from None
    try:
        yield Table(file, name, on_line)
    except UnicodeError:
        raise DataError(f"{name} is not {encoding.removesuffix('-sig')} text.", NOT_TEXT) from None
    finally:
        file.detach()  # whoever opened the source closes it


class Table:
    """A CSV file that has been surveyed, and can be read again a block of rows at a time."""

    def __init__(self, file: TextIO, name: str, on_line: OnLine | None = None) -> None:
        self.file, self.name, self.on_line = file, name, on_line
        self.layout = find_layout(file, name)
        self.names = [cell or f"column {j}" for j, cell in enumerate(self.layout.header, 1)]
        where = f"{name}, line {self.layout.line}"
        if twice := [cell for cell, count in Counter(self.names).items() if count > 1]:
            raise DataError(f"{where}: the name {twice[0]!r} is a duplicate. Rename one column.")
        surveyed = [Column(cell, name) for cell in self.names]
        self.count = self.last_line = 0
        for lines, cells in self.cells():
            self.count += len(lines)
            self.last_line = lines[-1]
            for column in surveyed:
                column.observe(lines, cells[column.name])
        if not self.count:
            raise ShapeError(f"{where}: the header has no rows below it. Add some.")
        # A column with neither a name nor values is only spacing.
        self.columns = {c.name: c for c, n in zip(surveyed, self.layout.header) if n or c.values}
        self.marks = {mark for c in surveyed if c.holds_numbers() for mark in c.marks()}

    def find(self, typed: str) -> str:
        """The name of the column that is meant."""
        return find_name(typed, list(self.columns), self.name)

    def identifies_rows(self, name: str) -> bool:
        """Does the column only tell one row from another?"""
        column, cells = self.columns[name], next(self.cells()).columns[name]
        if column.holds_numbers():
            whole = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 30]
            return len(whole) == len(cells) and is_identifier(name, whole, self.names)
        return is_identifier(name, cells, self.names)

    def decimal_mark(self, column: Column) -> str:
        """The decimal mark of one of its columns of numbers."""
        return column.decimal_mark(self.marks, self.layout.separator)

    def cells(self) -> Iterator[Chunk]:
        """The rows below the header, as text."""
        rows = records(self.file, self.layout.separator, self.name)
        rows = dropwhile(lambda record: record[0] <= self.layout.line, rows)
        while block := list(islice(rows, BLOCK_ROWS)):
            lines, cells = zip(*block)
            if set(map(len, cells)) != {len(self.names)}:
                cells = tuple(map(self._fitted, block))
            if self.on_line:
                self.on_line(lines[-1])
            yield Chunk(lines, dict(zip(self.names, zip(*cells))))

    def _fitted(self, row: Record) -> list[str]:
        """A row of another length than the header, if only trailing separators differ."""
        (line, cells), named, width = row, filled_width(self.layout.header), len(self.names)
        if len(cells) == width or (len(cells) >= named and not any(cells[named:])):
            return [*cells, *[""] * width][:width]
        advice = (
            "Fill the row up, or delete it if it is a note."
            if len(cells) < width
            else "Name every column, and put quotes round a cell that holds the separator."
        )
        raise ShapeError(
            f"{self.name}, line {line} has {len(cells)} cell(s), but the header on line "
            f"{self.layout.line} has {width}. {advice}"
        )
