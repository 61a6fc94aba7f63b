"""What separates the cells: the mark that splits the most rows into as many cells.

>>> find_separator(["dose, mg;effect\\n", "0,5;3\\n", "1;4\\n"])
';'
>>> find_separator(["x y\\n", "1 2\\n"])
' '
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ...inputs.cells import MISSING, form_of, is_value
from .records import filled_width, first_records, without_comments

MARKS = "\t;,|"  # the earlier wins a tie
LAST_ROWS = 5  # of the sample: these are the least likely to be titles
SAMPLE_CELLS = 50  # of a row: more would only slow down a wide file

Split = list[list[str]]  # the first rows, as some separator splits them


class Score(NamedTuple):
    """How well a separator does. The second field only breaks a tie."""

    alike: float  # the share of rows that split into as many cells
    values: float  # the share of cells that are numbers or dates


def find_separator(lines: Sequence[str]) -> str:
    """The separator of a file that starts so. Text has spaces too, so they are a last resort."""
    splits = {mark: _split(lines, mark) for mark in MARKS + " "}
    unsplit = [";".join(cells) for cells in splits[";"]]
    # A quote that ends at another separator looks malformed, and cuts the rows short.
    quoted = any(len(rows) > len(unsplit) for rows in splits.values())
    if unsplit and not quoted and _is_one_column(unsplit):
        return ";" if "," in "".join(unsplit) else ","  # commas stay in their numbers
    best = max(MARKS, key=lambda mark: _score(splits[mark]))
    spaces = _score(splits[" "])
    spaces_suit = spaces.alike > 0.5 and (spaces.values > 0 or quoted)
    if spaces_suit and spaces > _score(splits[best]) and _is_poor(splits[best]):
        return " "
    return best if _with_several_cells(splits[best]) else ","


def _split(lines: Sequence[str], separator: str) -> Split:
    return [cells for _, cells in without_comments(first_records(lines, separator))]


def _with_several_cells(rows: Split) -> Split:
    return [cells for cells in rows if len(cells) > 1]


def _last_cells(rows: Split) -> list[str]:
    return [cell for row in rows[-LAST_ROWS:] for cell in row[:SAMPLE_CELLS]]


def _is_one_column(lines: Sequence[str]) -> bool:
    """Is there one name, and then one value to a line?"""
    name, *cells = lines
    if any(mark in name for mark in MARKS):
        return False
    if " " in name and " " in lines[-1]:  # under "x y", 26 108 is two numbers
        return False
    return all(is_value(cell) or form_of(cell).kind == MISSING for cell in cells)


def _score(rows: Split) -> Score:
    widths = Counter(map(len, _with_several_cells(rows)))
    filled_widths = Counter(width for width in map(filled_width, rows) if width > 1)
    alike = max([0, *widths.values(), *filled_widths.values()])
    cells = _last_cells(rows)
    values = sum(map(is_value, cells))
    return Score(alike / (len(rows) or 1), values / (len(cells) or 1))


def _is_poor(rows: Split) -> bool:
    """Does it leave half of the rows whole, or numbers together, as commas do in 0,5 2,5?"""
    split = _with_several_cells(rows)
    if 2 * len(split) <= len(rows):
        return True
    return any(map(_is_several_values, _last_cells(split)))


def _is_several_values(cell: str) -> bool:
    words = cell.split()[:SAMPLE_CELLS]
    return sum(map(is_value, words)) > 1 and not is_value(cell)
