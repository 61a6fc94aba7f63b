"""Where the table is in a file: what separates its cells, and which line names its columns.

>>> find_layout(["Trial 7\\n", "dose;effect\\n", "0,5;3\\n"], "trial.csv", Options())
Layout(separator=';', line=2, header=['dose', 'effect'], start=2, hashed=False)
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import zip_longest
from typing import NamedTuple

from ...errors import DataError, ShapeError
from ...inputs.dates import is_date
from .cells import DASH, MISSING, NUMBER, TEXT, form_of
from .options import SEPARATORS, Options, passing
from .records import Comment, Record, filled_width, records

SAMPLE_ROWS = 100
SAMPLE_CELLS = 50  # of a row: more would only slow down a wide file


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
    separator = options.separator or _separator(lines)
    # If even the first row is malformed, we read it again to let the error out.
    sample = _sample(lines, separator, top) or list(records(lines, separator, name, top))
    if options.header and not (sample and sample[0][0] == top):
        raise ShapeError(f"{name}, line {top} is empty. Give the line that holds the names.")
    if not sample:
        raise ShapeError(f"{name} is empty. Give it a line of column names, and then the rows.")
    rows = _without_comments(sample)
    hashed = isinstance(rows[-1][1], Comment)
    header = sample[0] if options.header else None
    if options.header is None:
        header = _header(sample, rows, name)
    if header is None:
        width = _commonest(len(cells) for _, cells in rows)
        start = next(line for line, cells in rows if len(cells) == width or _has_value(cells))
        return Layout(separator, 0, [""] * width, start, hashed)
    line, cells = header
    names = [" ".join(cell.split()) for cell in cells]
    if isinstance(cells, Comment):
        names[0] = re.sub(r"^#+ ?(?!of )(?=\w)", "", names[0])
    # R's write.table puts no name over the row names, which it quotes.
    below = [(lines[n - top].lstrip()[0], len(row)) for n, row in rows if n > line]
    if set(below) == {('"', len(names) + 1)} and any(row[-1] for n, row in rows if n > line):
        names.insert(0, "")
    return Layout(separator, line, names, line, hashed)


def _sample(lines: Sequence[str], separator: str, top: int = 1) -> list[Record]:
    """The first rows, with however many comments stand among them."""
    sample, rows = [], 0
    with suppress(DataError):  # under the wrong separator, quotes can look malformed
        for record in records(lines, separator, "", top):
            sample.append(record)
            rows += not isinstance(record[1], Comment)
            if rows == SAMPLE_ROWS:
                break
    return sample


def _without_comments(sample: list[Record]) -> list[Record]:
    """If nothing but comments follows the names, then those are the rows."""
    rows = [record for record in sample if not isinstance(record[1], Comment)]
    if not rows:
        return sample
    after = [record for record in sample if record[0] > rows[-1][0]]
    return rows + after if len(after) >= len(rows) and not _has_value(rows[-1][1]) else rows


def _separator(lines: Sequence[str]) -> str:
    """The mark that splits the most rows alike. Text has spaces too, so they are a last resort."""
    rows = {
        mark: [cells for _, cells in _without_comments(_sample(lines, mark))]
        for mark in SEPARATORS.values()
    }
    whole = [";".join(cells) for cells in rows[";"]]
    quoted = len(whole) < max(map(len, rows.values()))  # a quote ends at another separator
    if whole and not quoted and _is_one_column(whole):
        return ";" if "," in "".join(whole) else ","  # commas stay in their numbers
    best = max("\t;,|", key=lambda mark: _regularity(rows[mark]))
    split = [cells for cells in rows[best] if len(cells) > 1]
    failed = 2 * len(split) <= len(rows[best]) or any(map(_is_several_numbers, split[-1]))
    alike, numbers = spaced = _regularity(rows[" "])
    if failed and alike > 0.5 and (numbers or quoted) and spaced > _regularity(rows[best]):
        return " "
    return best if split else ","


def _is_one_column(lines: Sequence[str]) -> bool:
    """Is there one name, and then one value to a line?"""
    if set(lines[0]) & set("\t;,|") or (" " in lines[0] and " " in lines[-1]):
        return False
    return all(_is_value(line) or form_of(line).kind == MISSING for line in lines[1:])


def _regularity(rows: Sequence[list[str]]) -> tuple[float, float]:
    """The share of rows that split into as many cells; to break a tie, the share of numbers."""
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    trimmed = Counter(width for width in map(filled_width, rows) if width > 1)
    numbers = [_is_value(cell) for cells in rows[-5:] for cell in cells[:SAMPLE_CELLS]]
    alike = max([0, *widths.values(), *trimmed.values()])
    return alike / (len(rows) or 1), sum(numbers) / (len(numbers) or 1)


def _is_several_numbers(cell: str) -> bool:
    return sum(map(_is_value, cell.split()[:SAMPLE_CELLS])) > 1 and not _is_value(cell)


def _header(sample: list[Record], rows: list[Record], name: str) -> Record | None:
    """The row or the comment that names the columns, if there is one."""
    i = _top_of_table(rows)
    line, cells = rows[i]
    if not _is_data(cells, [below for _, below in rows[i + 1 : i + 6]]):
        return rows[i]
    if i and _filled(rows[i - 1][1]) >= min(2, len(cells) - 1):
        return rows[i - 1]  # it is short of names, as the rows will show
    comments = [(n, words) for n, words in sample if n < line and isinstance(words, Comment)]
    if comments and len(comments[-1][1]) == len(cells) and not _has_value(comments[-1][1][1:]):
        return comments[-1]
    if _might_be_names(cells):
        raise DataError(
            f"{name}, line {line} holds numbers that may be the names of the columns.",
            [passing("if they are", header=line), passing("if they are data", header=0)],
        )
    return None


def _top_of_table(rows: list[Record]) -> int:
    """The first row as wide as most, unless a row of names is set apart further down."""
    usual = _commonest(count for _, cells in rows if (count := _filled(cells)) > 1)
    wide = [filled_width(cells) >= usual and _filled(cells) >= usual - 1 for _, cells in rows]
    top = next((i for i, (_, cells) in enumerate(rows) if wide[i] or _is_value(cells[0])), 0)
    for i in range(top + 1, len(rows) - 1):
        (line_above, above), (line, cells), (_, below) = rows[i - 1 : i + 2]
        if wide[i - 1] and _is_value(above[0]):  # no title or setting starts with a number
            break
        if wide[i] and cells != rows[top][1] and _are_names(cells, below):
            gap = line > line_above + 1 + "".join(above).count("\n")
            unlike = len(above) != len(cells) or _filled(above) < _filled(cells)
            if gap or unlike or (_has_value(above) and _is_value(below[0])):
                return i
    return top


def _is_data(cells: list[str], below: list[list[str]]) -> bool:
    """Does a row hold a number or a date wherever the next ones do? It may have gaps."""
    pairs = [pair for row in below or [cells] for pair in zip(cells, row) if _is_value(pair[1])]
    pairs = [(cell, under) for cell, under in pairs if form_of(cell).kind not in (MISSING, DASH)]
    dates_over_numbers = all(is_date(cell) and not is_date(under) for cell, under in pairs)
    return all(_is_value(cell) for cell, _ in pairs) and not dates_over_numbers


def _might_be_names(cells: list[str]) -> bool:
    """pandas calls its columns 0, 1, 2, and many tables have a column for each year."""
    numbers = list(filter(_is_value, cells))
    counting = numbers == [str(j) for j in range(len(numbers))]
    years = all(re.fullmatch(r"(19|20)\d\d", n) for n in numbers) and numbers == sorted({*numbers})
    return (counting or years) and (len(numbers) > 1 or _filled(cells) == 1)


def _is_value(cell: str) -> bool:
    return form_of(cell).kind == NUMBER or is_date(cell)


def _has_value(cells: Sequence[str]) -> bool:
    return any(map(_is_value, cells))


def _are_names(cells: list[str], below: list[str]) -> bool:
    """Is it all text, with a name over each number? The first column may have none."""
    if _has_value(cells) or any(form_of(cell).kind != TEXT for cell in cells if cell):
        return False
    unnamed = [under for cell, under in zip_longest(cells[1:], below[1:]) if under and not cell]
    return _has_value(below) and not unnamed


def _filled(cells: Sequence[str]) -> int:
    return len(cells) - cells.count("")


def _commonest(widths: Iterable[int]) -> int:
    counts = Counter(widths)
    return max(counts, key=lambda width: (counts[width], width), default=1)
