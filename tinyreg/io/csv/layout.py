"""Where the table is in a file: what separates its cells, and which line names its columns.

Titles, or settings such as "Temperature: 20", may come above the names, or there
may be no names.

>>> find_layout(["Trial 7\\n", "dose;effect\\n", "0,5;3\\n"], "trial.csv", Options())
Layout(separator=';', line=2, header=['dose', 'effect'], start=2, has_hash=False)
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from ...errors import DataError, ShapeError, Wording, passing
from ...inputs.cells import MISSING, TEXT, form_of, has_numeric, is_numeric
from ...inputs.dates import is_date
from ...inputs.kinds import LABELS, kind_of
from .options import Options
from .records import (
    Comment,
    Record,
    Records,
    filled_width,
    first_records,
    records,
    without_comments,
)

ROWS_BELOW = 5  # a row that may be the header is compared with this many rows below it
YEAR = re.compile(r"(19|20)\d\d")
SEPARATED_BY = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars", " ": "spaces"}
OTHER_LAYOUT = Wording(
    "pass header=... (0 for none) or separator=... if that is wrong",
    "pass --header LINE (0 for none) or --separator if that is wrong",
)


class Layout(NamedTuple):
    """The separator, the header, and where the table begins."""

    separator: str
    line: int  # of the header, or 0 if there is none
    header: list[str]  # "" for a column without a name
    start: int  # the table's first line
    has_hash: bool  # True if every row starts with #

    def names(self) -> list[str]:
        """The header's names. An empty or duplicate name is replaced by one like "column 2"."""
        numbered = [f"column {j}" for j, _ in enumerate(self.header, 1)]
        times = Counter([*self.header, *numbered])
        pairs = zip(self.header, numbered)
        return [name if name and times[name] == 1 else number for name, number in pairs]

    def described(self, width: int) -> str:
        """The layout in words, for a table of this many columns."""
        separated = f"{width:,} columns, separated by {SEPARATED_BY[self.separator]}"
        no_names = f"no header, from line {self.start}"
        names = f"the names on line {self.line}" if self.line else no_names
        return f"{separated if width > 1 else 'one column'}, with {names}"


def find_layout(lines: Sequence[str], name: str, options: Options) -> Layout:
    """The layout of these lines. They start at line 1, or at the header if one is given."""
    top = options.header or 1
    separator = options.separator or find_separator(lines)
    # If even the first row is malformed, read it again so that its error is raised.
    sample = first_records(lines, separator, top) or list(records(lines, separator, name, top))
    if options.header and options.header not in dict(sample):
        raise ShapeError(f"{name}, line {top} is empty. Give the line that holds the names.")
    if not sample:
        raise ShapeError(f"{name} is empty. Give it a line of column names, and then the rows.")
    rows = without_comments(sample)
    has_hash = isinstance(rows[-1][1], Comment)
    if options.header is None:
        header = _find_header(sample, rows, name)
    else:
        header = sample[0] if options.header else None
    if header is None:
        width = _commonest(len(cells) for _, cells in rows)
        start = next(line for line, cells in rows if len(cells) == width or has_numeric(cells))
        return Layout(separator, 0, [""] * width, start, has_hash)
    line, cells = header
    names = _names(cells)
    below = [row for row in rows if row[0] > line]
    if _have_row_names(below, len(names), dict(enumerate(lines, top))):
        names.insert(0, "")
    return Layout(separator, line, names, line, has_hash)


def _names(cells: list[str]) -> list[str]:
    """The names, each on one line. A comment loses its #, but "# of rooms" is a name."""
    names = [" ".join(cell.split()) for cell in cells]
    if isinstance(cells, Comment):
        names[0] = re.sub(r"^#+ ?(?!of )(?=\w)", "", names[0])
    return names


def _have_row_names(rows: Records, named: int, text_at: dict[int, str]) -> bool:
    """True if each row begins with a quoted name that has no heading, as R's write.table does."""
    quoted = all(text_at[line].lstrip().startswith('"') for line, _ in rows)
    one_wider = all(len(cells) == named + 1 for _, cells in rows)
    return quoted and one_wider and any(cells[-1] for _, cells in rows)


# Which line names the columns


def _find_header(sample: Records, rows: Records, name: str) -> Record | None:
    """The row or the comment that names the columns. `rows` is the sample without comments."""
    top = _first_row_of_table(rows)
    line, cells = rows[top]
    below = [row for _, row in rows[top + 1 :][:ROWS_BELOW]]
    if not _is_data(cells, below):
        return rows[top]
    if top and _filled(rows[top - 1][1]) >= min(2, len(cells) - 1):
        return rows[top - 1]  # a header with too few names, which is reported later
    comments = [record for record in sample if record[0] < line and isinstance(record[1], Comment)]
    if comments:
        _, words = comments[-1]
        if len(words) == len(cells) and not has_numeric(words[1:]):
            return comments[-1]
    if _might_be_names(cells) or _has_new_word(cells, [row for _, row in rows[top + 1 :]]):
        remedies = passing("if they are", header=line), passing("if they are data", header=0)
        problem = f"{name}, line {line} holds numbers that may be the names of the columns."
        raise DataError(problem, remedies)
    return None


def _commonest(widths: Iterable[int]) -> int:
    """The width that most rows have. The wider wins a tie."""
    counts = Counter(widths)
    return max(counts, key=lambda width: (counts[width], width), default=1)


def _first_row_of_table(rows: Records) -> int:
    """The index of the first row that is as wide as most, unless a header follows further down."""
    counts = [_filled(cells) for _, cells in rows]
    usual = _commonest(count for count in counts if count > 1)
    wide = [filled_width(cells) >= usual and _filled(cells) >= usual - 1 for _, cells in rows]
    starts_with_value = [is_numeric(cells[0]) for _, cells in rows]  # a title or a setting does not
    top = next((i for i in range(len(rows)) if wide[i] or starts_with_value[i]), 0)
    for i in range(top + 1, len(rows) - 1):
        if wide[i - 1] and starts_with_value[i - 1]:
            break
        repeats_top = rows[i][1] == rows[top][1]
        if wide[i] and not repeats_top and _starts_a_table(rows[i - 1], rows[i], rows[i + 1]):
            return i
    return top


def _starts_a_table(previous: Record, row: Record, following: Record) -> bool:
    """True for a row of names that comes after something that is not part of its table."""
    line_above, above = previous
    line, cells = row
    _, below = following
    end_of_above = line_above + "".join(above).count("\n")
    after_a_blank = line > end_of_above + 1
    unlike_above = len(above) != len(cells) or _filled(above) < _filled(cells)
    after_a_setting = has_numeric(above) and is_numeric(below[0])
    return (after_a_blank or unlike_above or after_a_setting) and _are_names(cells, below)


def _are_names(cells: list[str], below: list[str]) -> bool:
    """True if the row is all text, with a name above each number except perhaps the first."""
    if has_numeric(cells) or any(form_of(cell).content != TEXT for cell in cells if cell):
        return False
    unnamed = [under for cell, under in zip_longest(cells[1:], below[1:]) if under and not cell]
    return has_numeric(below) and not unnamed


def _is_data(cells: list[str], below: list[list[str]]) -> bool:
    """True if the row has a number, a date or a missing value wherever the next rows have values.

    A row of dates above numbers is a header.
    """
    pairs = []
    for cell, *column in zip_longest(cells, *(below or [cells]), fillvalue=""):
        if is_numeric(cell):
            pairs += [(cell, under) for under in column if is_numeric(under)]
        elif _is_word(cell) and _holds_values(column):
            return False
    return not all(is_date(cell) and not is_date(under) for cell, under in pairs)


def _holds_values(column: list[str]) -> bool:
    """True for a column of numbers or dates. Among words, a cell such as 4wd is not a number."""
    return has_numeric(column) and kind_of(list(filter(None, column))) != LABELS


def _has_new_word(cells: list[str], below: list[list[str]]) -> bool:
    """True if the row has a word that is not repeated below it, above a value such as 4wd."""
    columns = zip_longest(cells, *below, fillvalue="")
    new = [(cell, rest[:ROWS_BELOW]) for cell, *rest in columns if cell not in rest]
    return any(_is_word(cell) and has_numeric(rest) for cell, rest in new)


def _is_word(cell: str) -> bool:
    return not (is_numeric(cell) or form_of(cell).may_be_missing)


def _might_be_names(cells: list[str]) -> bool:
    """True for 0, 1, 2 and for rising years, which some files use as the names of columns."""
    numbers = list(filter(is_numeric, cells))
    counting = numbers == [str(j) for j in range(len(numbers))]
    rising_years = all(map(YEAR.fullmatch, numbers)) and numbers == sorted(set(numbers))
    return (counting or rising_years) and (len(numbers) > 1 or _filled(cells) == 1)


def _filled(cells: Sequence[str]) -> int:
    return len(cells) - cells.count("")


# What separates the cells: the character that splits the most rows into equally many cells

SEPARATORS = "\t;,|"  # the earlier wins a tie
END_ROWS = 5  # the last rows of the sample are judged, since they are not titles
SAMPLE_CELLS = 50  # of each row. To judge more would only make a wide file slow.

Split = list[list[str]]  # the first rows, as some separator splits them


class Score(NamedTuple):
    """How well a separator does. The second field only breaks a tie."""

    alike: float  # the share of rows that have the commonest number of cells
    values: float  # the share of cells that are numbers or dates


def find_separator(lines: Sequence[str]) -> str:
    """The separator of a file that starts with these lines. Spaces are tried last.

    >>> find_separator(["dose, mg;effect\\n", "0,5;3\\n", "1;4\\n"])
    ';'
    """
    splits = {each: _split(lines, each) for each in SEPARATORS + " "}
    unsplit = [";".join(cells) for cells in splits[";"]]
    # A quote that ends at another separator looks malformed, and cuts the rows short.
    quoted = any(len(rows) > len(unsplit) for rows in splits.values())
    if unsplit and not quoted and _is_one_column(unsplit):
        return ";" if "," in "".join(unsplit) else ","  # a comma must not split a number
    best = max(SEPARATORS, key=lambda each: _score(splits[each]))
    spaces = _score(splits[" "])
    spaces_suit = spaces.alike > 0.5 and (spaces.values > 0 or quoted)
    if spaces_suit and spaces > _score(splits[best]) and _splits_badly(splits[best]):
        return " "
    return best if _with_several_cells(splits[best]) else ","


def _split(lines: Sequence[str], separator: str) -> Split:
    return [cells for _, cells in without_comments(first_records(lines, separator))]


def _with_several_cells(rows: Split) -> Split:
    return [cells for cells in rows if len(cells) > 1]


def _last_cells(rows: Split) -> list[str]:
    return [cell for row in rows[-END_ROWS:] for cell in row[:SAMPLE_CELLS]]


def _is_one_column(lines: Sequence[str]) -> bool:
    """True if there is one name, and then one value on each line."""
    name, *cells = lines
    if any(each in name for each in SEPARATORS):
        return False
    if " " in name and " " in lines[-1]:  # under "x y", 26 108 is two numbers
        return False
    return all(is_numeric(cell) or form_of(cell).content == MISSING for cell in cells)


def _score(rows: Split) -> Score:
    widths = Counter(map(len, _with_several_cells(rows)))
    filled_widths = Counter(width for width in map(filled_width, rows) if width > 1)
    alike = max([0, *widths.values(), *filled_widths.values()])
    cells = _last_cells(rows)
    values = sum(map(is_numeric, cells))
    return Score(alike / (len(rows) or 1), values / (len(cells) or 1))


def _splits_badly(rows: Split) -> bool:
    """True if half of the rows are not split, or a cell holds several numbers, like "5 2"."""
    split = _with_several_cells(rows)
    if 2 * len(split) <= len(rows):
        return True
    return any(map(_is_several_values, _last_cells(split)))


def _is_several_values(cell: str) -> bool:
    words = cell.split()[:SAMPLE_CELLS]
    return sum(map(is_numeric, words)) > 1 and not is_numeric(cell)
