"""Which line names the columns. Titles and settings may stand above it, or there may be none.

>>> rows = [(1, ["Gain", "5"]), (2, ["time", "volts"]), (3, ["0", "1.5"]), (4, ["1", "2.5"])]
>>> find_header(rows, rows, "scope.csv")
(2, ['time', 'volts'])
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from ...errors import DataError
from ...inputs.dates import is_date
from .cells import DASH, MISSING, TEXT, form_of, has_value, is_value
from .options import passing
from .records import Comment, Record, filled_width

ROWS_BELOW = 5  # with which a row is compared
YEAR = re.compile(r"(19|20)\d\d")


def find_header(sample: list[Record], rows: list[Record], name: str) -> Record | None:
    """The row or the comment that names the columns. `rows` is the sample without comments."""
    top = _top_of_table(rows)
    line, cells = rows[top]
    below = [row for _, row in rows[top + 1 :][:ROWS_BELOW]]
    if not _is_data(cells, below):
        return rows[top]
    if top and _filled(rows[top - 1][1]) >= min(2, len(cells) - 1):
        return rows[top - 1]  # it is short of names, as the rows will show
    comments = [record for record in sample if record[0] < line and isinstance(record[1], Comment)]
    if comments:
        _, words = comments[-1]
        if len(words) == len(cells) and not has_value(words[1:]):
            return comments[-1]
    if _might_be_names(cells):
        raise DataError(
            f"{name}, line {line} holds numbers that may be the names of the columns.",
            [passing("if they are", header=line), passing("if they are data", header=0)],
        )
    return None


def commonest(widths: Iterable[int]) -> int:
    """The width that most rows have. The wider wins a tie."""
    counts = Counter(widths)
    return max(counts, key=lambda width: (counts[width], width), default=1)


def _top_of_table(rows: list[Record]) -> int:
    """The index of the first row as wide as most, unless names are set apart further down."""
    counts = [_filled(cells) for _, cells in rows]
    usual = commonest(count for count in counts if count > 1)
    wide = [filled_width(cells) >= usual and _filled(cells) >= usual - 1 for _, cells in rows]
    starts_with_value = [is_value(cells[0]) for _, cells in rows]  # as no title or setting does
    top = next((i for i in range(len(rows)) if wide[i] or starts_with_value[i]), 0)
    for i in range(top + 1, len(rows) - 1):
        if wide[i - 1] and starts_with_value[i - 1]:
            break
        repeats_top = rows[i][1] == rows[top][1]
        if wide[i] and not repeats_top and _starts_a_table(rows[i - 1], rows[i], rows[i + 1]):
            return i
    return top


def _starts_a_table(previous: Record, row: Record, following: Record) -> bool:
    """Is it a row of names, below something that is no part of their table?"""
    line_above, above = previous
    line, cells = row
    _, below = following
    end_of_above = line_above + "".join(above).count("\n")
    after_a_blank = line > end_of_above + 1
    unlike_above = len(above) != len(cells) or _filled(above) < _filled(cells)
    after_a_setting = has_value(above) and is_value(below[0])
    return (after_a_blank or unlike_above or after_a_setting) and _are_names(cells, below)


def _are_names(cells: list[str], below: list[str]) -> bool:
    """Is it all text, with a name over each number? The first column may have none."""
    if has_value(cells) or any(form_of(cell).kind != TEXT for cell in cells if cell):
        return False
    unnamed = [under for cell, under in zip_longest(cells[1:], below[1:]) if under and not cell]
    return has_value(below) and not unnamed


def _is_data(cells: list[str], below: list[list[str]]) -> bool:
    """Does a row hold a number or a date wherever the next ones do? It may have gaps."""
    pairs = []
    for row in below or [cells]:
        for cell, under in zip(cells, row):
            if is_value(under) and form_of(cell).kind not in (MISSING, DASH):
                pairs.append((cell, under))
    dates_over_numbers = all(is_date(cell) and not is_date(under) for cell, under in pairs)
    return all(is_value(cell) for cell, _ in pairs) and not dates_over_numbers


def _might_be_names(cells: list[str]) -> bool:
    """pandas calls its columns 0, 1, 2, and many tables have a column for each year."""
    numbers = list(filter(is_value, cells))
    counting = numbers == [str(j) for j in range(len(numbers))]
    rising_years = all(map(YEAR.fullmatch, numbers)) and numbers == sorted(set(numbers))
    return (counting or rising_years) and (len(numbers) > 1 or _filled(cells) == 1)


def _filled(cells: Sequence[str]) -> int:
    return len(cells) - cells.count("")
