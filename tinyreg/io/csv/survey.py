"""The first pass through a file, which finds out how each column is written.

>>> import io
>>> survey = survey_of(TextFile(io.BytesIO(b"x,size\\n1,S\\n2,L\\n"), "f.csv", "utf-8"), Options())
>>> [column.kind for column in survey.columns.values()]
['numbers', 'labels']
>>> survey.notes
['Read 2 rows of 2 columns, separated by commas, with the names on line 1.']
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from ...errors import DataError, ShapeError, list_some, listing, passing
from ...inputs.blocks import BLOCK_ROWS
from ...inputs.cells import has_numeric
from ...inputs.kinds import DATES
from ...inputs.names import find_name, simplified
from ...inputs.sources import FIRST_ROWS
from ...textbook.vectors import Rows
from .column import ColumnSurvey
from .layout import OTHER_LAYOUT, Layout, find_layout
from .options import Options
from .records import Comment, Record, Records, TextFile, filled_width, records, without
from .totals import LAST_ROWS, labelled_rows, summary_lines

MAX_SUSPECTS = 5000  # the most rows with a label such as Total that are kept in memory
COMMENTS = "Skipped {:,} comment(s) among the rows."
SHORT_ROWS = "Filled up {:,} short row(s) with empty cells."

Blocks = Iterator[Records]


class Survey(NamedTuple):
    """All that is known of a file after one pass."""

    name: str
    options: Options
    layout: Layout
    columns: dict[str, ColumnSurvey]
    sample: Records  # the first rows
    totals: set[int]  # the lines of summary rows, which no later pass includes
    rows: int  # how many rows there are, without those
    notes: list[str]

    def find(self, typed: str) -> str:
        """The name of the column that the user means. An error shows an unusual layout too."""
        layout = self.layout
        if typed and typed not in self.columns and layout.header.count(typed) > 1:
            numbered = [name for name, own in zip(layout.names(), layout.header) if own == typed]
            problem = f"{self.name}: the name {typed!r} is a duplicate."
            raise DataError(problem, [f"call them {list_some(numbered)}"])
        try:
            return find_name(typed, self.columns, self.name)
        except DataError as error:
            usual = layout.line == 1 and len(layout.header) > 1 and layout.separator != " "
            further_down = any(typed in cells for _, cells in self.sample[:LAST_ROWS])
            if usual and not further_down:
                raise
            add_names = "" if layout.line else "add a first line of names"
            problem = f"{error} It was read as {layout.described(len(self.columns))}."
            raise DataError(problem, [OTHER_LAYOUT, add_names]) from None

    def find_all(self, words: Sequence[str] | None) -> list[str]:
        """The columns that words name. A word may be several names with commas between them."""
        known = set(map(simplified, self.columns)) if words else ()
        parts = [[word] if simplified(word) in known else word.split(",") for word in words or ()]
        return [self.find(name.strip()) for name in chain(*parts) if name.strip()]


def survey_of(file: TextFile, options: Options) -> Survey:
    """Find the layout, and observe every cell but those in summary rows."""
    layout = find_layout(file.head(options.header or 1), file.name, options)
    of_cells = options._replace(separator=layout.separator)
    columns = [ColumnSurvey(file.name, name, of_cells) for name in layout.names()]
    repairs: Counter[str] = Counter()
    blocks = _of_one_table(blocks_of(file, layout, repairs), file.name, layout.header)
    sample, suspects = _observe_most(columns, blocks)
    if not suspects:
        raise ShapeError(f"{file.name}: the header has no rows below it. Add some.")
    sums = [column.sums for column in columns]
    totals = set() if options.totals == "keep" else set(summary_lines(suspects, sample, sums))
    _observe(columns, without(totals, suspects))
    # A column with neither a name nor a value is left out.
    kept = {each.name: each for each, name in zip(columns, layout.header) if name or each.values}
    count = sum(columns[0].counts.values())
    rows = "one row" if count == 1 else f"{count:,} rows"
    notes = [f"Read {rows} of {layout.described(len(kept))}."]
    notes += [f"Dropped the totals on {_lines(totals)}."] if totals else []
    notes += [note.format(times) for note, times in repairs.items()]
    survey = Survey(file.name, options, layout, kept, without(totals, sample), totals, count, notes)
    _require_usable(survey)
    return survey


def _of_one_table(blocks: Blocks, name: str, header: list[str]) -> Blocks:
    """The same blocks, with an error if the header occurs again among the numbers."""
    for block in blocks:
        rows = [cells for _, cells in block]
        if header in rows and not has_numeric(header) and any(map(has_numeric, rows)):
            line, _ = block[rows.index(header)]
            problem = f"{name}, line {line}: the names come again, so a second table begins."
            raise DataError(problem, ["save each table by itself", "delete that line to join them"])
        yield block


def _observe_most(columns: list[ColumnSurvey], blocks: Blocks) -> tuple[Records, Records]:
    """Observe all rows except the first, the last few, and those with a label such as Total.

    The result is the file's first rows, and the rows that might be totals, called suspects.
    """
    sample: Records = []
    suspects: dict[int, list[str]] = {}
    last_rows: Records = []
    for block in blocks:
        sample += block[: FIRST_ROWS - len(sample)]
        if len(suspects) < MAX_SUSPECTS:
            suspects.update([sample[0], *labelled_rows(block)])
        rows = last_rows + block
        last_rows = rows[-LAST_ROWS:]
        _observe(columns, [row for row in rows[:-LAST_ROWS] if row[0] not in suspects])
    suspects.update(last_rows)
    return sample, sorted(suspects.items())


def _observe(columns: list[ColumnSurvey], rows: Records) -> None:
    if rows:
        lines, cells = by_column(rows)
        for column, its_cells in zip(columns, cells):
            column.observe(lines, its_cells)


def _require_usable(survey: Survey) -> None:
    """Refuse a problem of the whole file, whichever columns are wanted."""
    name, options, columns = survey.name, survey.options, survey.columns.values()
    if not survey.rows or len(survey.totals) >= MAX_SUSPECTS - 1:
        raise DataError(f"{name} has too many totals rows.", [passing(totals="keep")])
    if survey.totals and options.totals != "drop":
        problem = f"{name}, {_lines(survey.totals)}: this looks like a totals row."
        raise DataError(problem, [passing(totals="drop"), passing("if it is data", totals="keep")])
    if options.dates and all(column.kind != DATES for column in columns):
        problem = f"{name} has no dates in the format {options.dates}."
        raise DataError(problem, ["correct the format, or leave that option out"])


def _lines(lines: set[int]) -> str:
    return listing([f"line {line}" for line in sorted(lines)])


def by_column(rows: Sequence[Record]) -> tuple[list[int], Rows]:
    """The line of each row, and the cells of each column."""
    width = len(rows[0][1])
    cells = list(chain.from_iterable([row for _, row in rows]))
    return [line for line, _ in rows], [cells[j::width] for j in range(width)]


def blocks_of(file: TextFile, layout: Layout, repairs: Counter[str]) -> Blocks:
    """One pass through the rows, each made as wide as the header. `repairs` counts the repairs."""
    rows = records(file.lines(layout.start), layout.separator, file.name, layout.start)
    if layout.line:
        next(rows)  # the header
    while block := list(islice(rows, BLOCK_ROWS)):
        cells = [row for _, row in block]
        # Most blocks have no comment and no row of another width, which is quick to see.
        has_comments = layout.has_hash or Comment in set(map(type, cells))
        if has_comments or set(map(len, cells)) != {len(layout.header)}:
            block = list(_repaired(block, file.name, layout, repairs))
        if block:
            yield block


def _repaired(rows: Records, name: str, layout: Layout, repairs: Counter[str]) -> Iterator[Record]:
    """Skip comments, and fill up short rows.

    If spaces separate the cells, a short row is an error, since any of its cells may be missing.
    """
    width = len(layout.header)
    named = filled_width(layout.header) or width
    for line, cells in rows:
        has_hash = isinstance(cells, Comment)
        as_wide = named <= len(cells) and filled_width(cells) <= width
        if has_hash and not (as_wide and (len(cells) == 1 or any(cells[1:]))):
            repairs[COMMENTS] += 1
            continue
        if has_hash != layout.has_hash:  # it may be a row or a comment, and we do not guess
            problem = f"{name}, line {line}: some rows start with # like comments, and some do not."
            advice = "delete the comments, and put the first cell of the others in quotes"
            raise DataError(problem, [advice])
        too_long = len(cells) > width and any(cells[named:])
        if too_long or (len(cells) < width and layout.separator == " "):
            problem = f"{name}, line {line} has {len(cells)} cell(s). The table has"
            remedy = "correct that row, with quotes around a cell that holds the separator"
            raise ShapeError(f"{problem} {layout.described(width)}.", [remedy, OTHER_LAYOUT])
        if len(cells) < named:
            repairs[SHORT_ROWS] += 1
        yield line, cells[:width] + [""] * (width - len(cells))
