"""Where the table is in a file: what separates its cells, and which line names its columns.

>>> find_layout(["Trial 7\\n", "dose;effect\\n", "0,5;3\\n"], "trial.csv", Options())
Layout(separator=';', line=2, header=['dose', 'effect'], start=2, hashed=False)
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from ...errors import ShapeError
from .cells import has_value
from .header import commonest, find_header
from .options import Options
from .records import Comment, Record, first_records, records, without_comments
from .separator import find_separator


class Layout(NamedTuple):
    """The separator, the header, and where the table begins."""

    separator: str
    line: int  # of the header, or 0 if there is none
    header: list[str]  # "" for a column without a name
    start: int  # the table's first line
    hashed: bool  # does every row start with #?


def find_layout(lines: Sequence[str], name: str, options: Options) -> Layout:
    """The layout that suits these lines: the file's first, or those from a given header on."""
    top = options.header or 1
    separator = options.separator or find_separator(lines)
    # If even the first row is malformed, we read it again to let the error out.
    sample = first_records(lines, separator, top) or list(records(lines, separator, name, top))
    if options.header and options.header not in dict(sample):
        raise ShapeError(f"{name}, line {top} is empty. Give the line that holds the names.")
    if not sample:
        raise ShapeError(f"{name} is empty. Give it a line of column names, and then the rows.")
    rows = without_comments(sample)
    hashed = isinstance(rows[-1][1], Comment)
    if options.header is None:
        header = find_header(sample, rows, name)
    else:
        header = sample[0] if options.header else None
    if header is None:
        width = commonest(len(cells) for _, cells in rows)
        start = next(line for line, cells in rows if len(cells) == width or has_value(cells))
        return Layout(separator, 0, [""] * width, start, hashed)
    line, cells = header
    names = _names(cells)
    below = [row for row in rows if row[0] > line]
    if _have_row_names(below, len(names), dict(enumerate(lines, top))):
        names.insert(0, "")
    return Layout(separator, line, names, line, hashed)


def _names(cells: list[str]) -> list[str]:
    """Each on one line, and without the # of a comment. But "# of rooms" is a name."""
    names = [" ".join(cell.split()) for cell in cells]
    if isinstance(cells, Comment):
        names[0] = re.sub(r"^#+ ?(?!of )(?=\w)", "", names[0])
    return names


def _have_row_names(rows: list[Record], named: int, text_at: dict[int, str]) -> bool:
    """R's write.table puts no name over the row names, which it quotes."""
    quoted = all(text_at[line].lstrip().startswith('"') for line, _ in rows)
    one_wider = all(len(cells) == named + 1 for _, cells in rows)
    return quoted and one_wider and any(cells[-1] for _, cells in rows)
