"""Rows with missing values, which are dropped on request and are otherwise an error.

>>> cells = Cells({"x": [1, None, 3], "kind": ["a", "b", ""]}, where=None)
>>> [kept.columns for kept in complete([cells], drop_missing=True)]
[{'x': [1], 'kind': ['a']}]
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain

from ...errors import DataError
from ...textbook.vectors import Vector
from ..checks import is_missing
from .design import Cells

REMEDIES = ["fill it in", "pass drop_missing=True"]


def kept_rows(blocks: Iterable[Cells], drop_missing: bool) -> Iterator[Cells]:
    """The complete rows, of which there must be some."""
    kept = complete(blocks, drop_missing)
    first = next(kept, None)
    if first is None:
        raise DataError("every row has a missing value. Leave the emptiest columns out.")
    return chain([first], kept)


def complete(blocks: Iterable[Cells], drop_missing: bool) -> Iterator[Cells]:
    """The rows without a missing value. Unless they may be dropped, one is an error."""
    for cells in blocks:
        dropped: set[int] = set()
        for name, column in cells.columns.items():
            dropped.update(_gaps(column))
            if dropped and not drop_missing:
                place = cells.where(f"column {name!r}", min(dropped))
                raise DataError(f"{place}: the value is missing.", REMEDIES)
        if not dropped:
            yield cells
        elif kept := [i for i in range(len(column)) if i not in dropped]:
            yield _only(cells, kept)


def _only(cells: Cells, rows: list[int]) -> Cells:
    columns = {name: [column[i] for i in rows] for name, column in cells.columns.items()}
    return Cells(columns, lambda what, i: cells.where(what, rows[i]))


def _gaps(column: Vector) -> list[int]:
    with suppress(TypeError, OverflowError):  # a quick no for numbers: one NaN spoils their sum
        if not is_missing(sum(column)):
            return []
    return [i for i, value in enumerate(column) if is_missing(value)]
