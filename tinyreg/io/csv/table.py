"""The table in a file. One pass surveys it, and it can then be read again in blocks of rows.

>>> with open_table(io.BytesIO(b"x,kind\\n1,a\\n2,b\\n"), "small.csv", Options()) as table:
...     table.survey()
>>> table.count, [column.holds for column in table.columns.values()]
(2, ['numbers', 'labels'])
"""

from __future__ import annotations

import io
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import chain, islice
from typing import BinaryIO, NamedTuple

from ...errors import DataError, ShapeError, Wording
from ...inputs.identifiers import SAMPLE_ROWS
from ...inputs.names import find_name, folded, some
from ...inputs.tables import BLOCK_ROWS
from ...textbook.vectors import Vector
from .layout import find_layout
from .options import Options, passing
from .records import Comment, Lines, Record, filled_width, records
from .survey import Column
from .totals import FOOT, labelled_rows, summary_lines

MAX_SUSPECTS = 5000  # rows with a label such as Total that are kept in memory
SEPARATED_BY = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars", " ": "spaces"}
OTHER_LAYOUT = Wording(
    "pass header=... (0 for none) or separator=... if that is wrong",
    "pass --header LINE (0 for none) or --separator if that is wrong",
)


class Chunk(NamedTuple):
    """Some rows of a file: the line of each, and their cells or values by column."""

    lines: Sequence[int]
    columns: dict[str, Vector]


@contextmanager
def open_table(source: BinaryIO, name: str, options: Options) -> Iterator[Table]:
    """The table in an open file. A pipe cannot be read twice, so it is kept in memory."""
    options, encoding = options.checked(), options.encoding
    if not source.seekable() or source.tell():
        source = io.BytesIO(source.read())
    try:
        file = io.TextIOWrapper(source, encoding)
    except LookupError:
        raise DataError(f"{encoding!r} is not an encoding. Try utf-8, cp1252 or utf-16.") from None
    try:
        yield Table(Lines(file), name, options)
    except UnicodeError:
        problem = f"{name} is not {encoding.removesuffix('-sig')} text, or holds a NUL character."
        other = passing("or whichever it is in, such as utf-16", encoding="cp1252")
        raise DataError(problem, ["save it as CSV in UTF-8", other]) from None
    finally:
        file.detach()  # whoever opened the source closes it


class Table:
    """A file whose layout is known. `survey` learns the rest."""

    def __init__(self, lines: Lines, name: str, options: Options) -> None:
        self.lines, self.name, self.options = lines, name, options
        self.on_line: Callable[[int], object] = int  # is told how far a pass has come
        head = islice(lines.starting_at(options.header or 1), lines.head.count("\n") + 1)
        self.layout = find_layout(list(head), name, options)
        self.names = _distinct(self.layout.header)
        self.header = dict(zip(self.names, self.layout.header))
        options = options._replace(separator=self.layout.separator)
        self.columns = {each: Column(each, options) for each in self.names}
        self.sample: list[Record] = []  # the first rows
        self.totals: set[int] = set()  # the lines of summary rows, which no later pass includes
        self.count = self.padded = self.comments = 0

    def survey(self) -> None:
        """Observe every cell, but those in summary rows."""
        suspects = self._observe_all_but_suspects()
        if not suspects:
            raise ShapeError(f"{self.name}: the header has no rows below it. Add some.")
        if self.options.totals != "keep":
            sums = [column.sums for column in self.columns.values()]
            self.totals = set(summary_lines(suspects, self.sample, sums))
        self._observe(self._without_totals(suspects))
        if not self.count or len(self.totals) >= MAX_SUSPECTS - 1:
            raise DataError(f"{self.name} has too many totals rows.", [passing(totals="keep")])
        self.sample = self._without_totals(self.sample)
        for name in self.names:
            if not self.header[name] and not self.columns[name].values:  # it is only spacing
                del self.columns[name]

    def _observe_all_but_suspects(self) -> list[Record]:
        """The rows that might be totals wait: the first, the last few, and those with a label."""
        held: dict[int, list[str]] = {}
        foot: list[Record] = []
        for block in self.blocks():
            self.sample += block[: SAMPLE_ROWS - len(self.sample)]
            if len(held) < MAX_SUSPECTS:
                held.update([self.sample[0], *labelled_rows(block)])
            rows = foot + block
            foot = rows[-FOOT:]
            self._observe([row for row in rows[:-FOOT] if row[0] not in held])
        held.update(foot)
        return sorted(held.items())

    def _without_totals(self, rows: list[Record]) -> list[Record]:
        return [row for row in rows if row[0] not in self.totals] if self.totals else rows

    def _observe(self, rows: list[Record]) -> None:
        if rows:
            self.count += len(rows)
            lines, cells = self.as_chunk(rows)
            for name, column in self.columns.items():
                column.observe(lines, cells[name])

    def as_chunk(self, rows: list[Record]) -> Chunk:
        """The same rows, by column."""
        width = len(self.names)
        cells = list(chain.from_iterable([row for _, row in rows]))
        columns: dict[str, Vector] = {name: cells[j::width] for j, name in enumerate(self.names)}
        return Chunk([line for line, _ in rows], columns)

    def first_row(self) -> dict[str, str]:
        """Its cells by name, which takes no survey."""
        for block in self.blocks(size=1):
            _, cells = block[0]
            return dict(zip(self.names, cells))
        return {}

    def find(self, typed: str) -> str:
        """The name of the column that is meant."""
        if typed not in self.header and typed and typed in self.layout.header:
            twins = some([name for name in self.names if self.header[name] == typed])
            raise DataError(f"{self.name}: the name {typed!r} is a duplicate. Call them {twins}.")
        try:
            return find_name(typed, self.columns, self.name)
        except DataError as error:
            usual = self.layout.line == 1 and len(self.names) > 1 and self.layout.separator != " "
            further_down = any(typed in cells for _, cells in self.sample[:FOOT])
            if usual and not further_down:
                raise
            add_names = "" if self.layout.line else "add a first line of names"
            raise DataError(f"{error} It was read as {self}.", [OTHER_LAYOUT, add_names]) from None

    def find_all(self, words: Sequence[str] | None) -> list[str]:
        """The columns that words name. A word may be several names with commas between them."""
        if not words:
            return []
        known = set(map(folded, self.columns))
        names = []
        for word in words:
            names += [word] if folded(word) in known else word.split(",")
        return [self.find(name.strip()) for name in names if name.strip()]

    @property
    def note(self) -> str:
        """What the survey has read."""
        rows = "one row" if self.count == 1 else f"{self.count:,} rows"
        return f"Read {rows} of {self}."

    def __str__(self) -> str:
        width, line = len(self.columns), self.layout.line
        separated = f"{width:,} columns, separated by {SEPARATED_BY[self.layout.separator]}"
        names = f"the names on line {line}" if line else f"no header, from line {self.layout.start}"
        return f"{separated if width > 1 else 'one column'}, with {names}"

    def blocks(self, size: int = BLOCK_ROWS) -> Iterator[list[Record]]:
        """One pass through the rows, each made as wide as the header."""
        start = self.layout.start
        rows = records(self.lines.starting_at(start), self.layout.separator, self.name, start)
        if self.layout.line:
            next(rows)  # the header
        self.padded = self.comments = 0
        while block := list(islice(rows, size)):
            last_line, _ = block[-1]
            self.on_line(last_line)
            if not self._is_regular(block):
                block = [self._fitted(*row) for row in block if not self._is_comment(*row)]
            if block := self._without_totals(block):
                yield block

    def _is_regular(self, block: list[Record]) -> bool:
        """Most blocks have no comment and no row of another width, which is quick to see."""
        rows = [cells for _, cells in block]
        if self.layout.hashed or Comment in set(map(type, rows)):
            return False
        return set(map(len, rows)) == {len(self.names)}

    @cached_property
    def _named_width(self) -> int:
        return filled_width(self.layout.header) or len(self.names)

    def _is_comment(self, line: int, cells: list[str]) -> bool:
        """A line that starts with # and is as wide as a row may be one. We do not guess."""
        hashed = isinstance(cells, Comment)
        as_wide = self._named_width <= len(cells) and filled_width(cells) <= len(self.names)
        like_a_row = as_wide and (len(cells) == 1 or any(cells[1:]))
        if hashed and not like_a_row:
            self.comments += 1
            return True
        if hashed != self.layout.hashed:
            raise DataError(
                f"{self.name}, line {line}: some rows start with # like comments, and some do not. "
                "Delete those that are comments, and put the first cell of the others in quotes."
            )
        return False

    def _fitted(self, line: int, cells: list[str]) -> Record:
        """A short row is filled up with empty cells, but not between spaces, which hide a gap."""
        width, named = len(self.names), self._named_width
        too_long = len(cells) > width and any(cells[named:])
        too_short = len(cells) < width and self.layout.separator == " "
        if too_long or too_short:
            problem = f"{self.name}, line {line} has {len(cells)} cell(s). The table has {self}."
            remedy = "correct that row, with quotes round a cell that holds the separator"
            raise ShapeError(problem, [remedy, OTHER_LAYOUT])
        self.padded += len(cells) < named
        padding = [""] * (width - len(cells))
        return line, cells[:width] + padding


def _distinct(header: list[str]) -> list[str]:
    """The names. A column without one of its own is called by its place."""
    places = [f"column {j}" for j, _ in enumerate(header, 1)]
    times = Counter([*header, *places])
    return [name if name and times[name] == 1 else place for name, place in zip(header, places)]
