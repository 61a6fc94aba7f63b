"""Writing predictions as CSV, in the style of the file that was read.

>>> as_cells([2.5, 10.0], mark=","), as_text(["=1+1", "-2.5", "plain"])
(['2,5', '10,0'], ["'=1+1", '-2.5', 'plain'])
"""

from __future__ import annotations

from collections.abc import Sequence

from ..io.csv.cells import NUMBER, form_of, shapes
from ..io.csv.reading import Reader
from ..io.csv.table import Table
from ..textbook.vectors import Vector

FORMULA_SIGNS = ("=", "+", "-", "@")


def separator_and_mark(reader: Reader) -> tuple[str, str]:
    """The input's. A single column has no separator, so it gets the one that suits its mark."""
    separator = reader.table.layout.separator
    if len(reader.table.names) == 1:
        mark = reader.mark or reader.fitted.decimal or "."
        return reader.table.options.separator or (";" if mark == "," else ","), mark
    mark = reader.mark or ("," if separator == ";" else ".")
    return separator, mark


def header_of(table: Table, new_names: list[str]) -> Sequence[str]:
    """The file's names, and then the new ones, each made different from those."""
    names = [table.header[name] if table.layout.line else name for name in table.columns]
    for name in new_names:
        while name in table.names:
            name += "_"
        names.append(name)
    return as_text(names)


def as_cells(values: Vector, mark: str) -> Sequence[str]:
    """Predicted numbers or classes."""
    if type(values[0]) is float:
        return [str(value).replace(".", mark) for value in values]
    # csv would leave a carriage return in a class's name unquoted.
    return as_text([str(value).replace("\r", "\n") for value in values])


def as_text(cells: Sequence[str]) -> Sequence[str]:
    """A spreadsheet would run text that begins like a formula. An apostrophe keeps it text."""
    cell_shapes = shapes([cell.replace("\0", " ") for cell in cells])
    risky = set(filter(_would_run, set(cell_shapes)))
    if not risky:
        return cells
    return [f"'{cell}" if shape in risky else cell for cell, shape in zip(cells, cell_shapes)]


def _would_run(cell: str) -> bool:
    if not cell.lstrip().startswith(FORMULA_SIGNS):
        return False
    form = form_of(cell)
    return form.kind != NUMBER or form.unit not in ("", "%")
