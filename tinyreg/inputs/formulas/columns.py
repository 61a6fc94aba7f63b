"""From the named columns that a caller passes to a Design, and to blocks of Cells.

>>> data = {"id": [1, 2, 3], "size": ["S", "L", "S"], "y": [5, 9, None]}
>>> design, cells = read_formula("y ~ .", data, drop_missing=True)
>>> str(design.formula), design.names, cells.columns["y"]
('y ~ size', ('size=S',), [5, 9])
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import count

from ...errors import DataError, ShapeError
from ...textbook.vectors import Vector
from ..checks import as_number, checked_labels, is_missing, rows_from
from ..dates import checked_dates, is_date
from ..foreign import named_columns, plain, type_name
from ..identifiers import SAMPLE_ROWS, is_identifier
from ..names import find_name
from ..tables import BLOCK_ROWS, Data, Header, read_cells, read_whole
from .design import Cells, Design
from .expressions import Formula, columns_in, is_category
from .levels import as_code, ordered_levels
from .parsing import parse


def read_formula(
    text: str, data: Data, weights: str | None = None, drop_missing: bool = False
) -> tuple[Design, Cells]:
    """The design that a formula has on these data, and the rows to fit."""
    header, whole = read_whole(data)
    if not header.named:
        raise ShapeError("a formula needs named columns. Pass a dict of them, or a data frame.")
    if not isinstance(weights, (str, type(None))):
        raise DataError("weights must be the name of a column. Add them to the data.")
    columns = dict(zip(header.names, whole))
    find = partial(find_name, names=columns, file="the data")
    weights = weights and find(weights)

    def others(used: list[str]) -> list[str]:
        free = [name for name in columns if name not in (*used, weights)]
        return [name for name in free if not _identifies(name, columns)]

    formula = parse(text, find, others).with_categories(_declared_categories(data))
    used = Design(formula, weights=weights).sample_columns
    cells = complete(Cells({name: columns[name] for name in used}, rows_from(0)), drop_missing)
    return _learnt(formula, weights, cells), cells


def blocks_of(X: Data, names: list[str]) -> Iterator[Cells]:
    """These columns of X, a block of rows at a time."""
    _, blocks = read_cells(X, Header(tuple(names), named=True))
    for start, columns in zip(count(0, BLOCK_ROWS), blocks):
        yield Cells(dict(zip(names, columns)), rows_from(start))


def complete(cells: Cells, drop_missing: bool) -> Cells:
    """The rows without a missing value. Unless they may be dropped, one is an error."""
    gaps = {name: _gaps(column) for name, column in cells.columns.items()}
    dropped = set().union(*gaps.values())
    if not dropped:
        return cells
    if not drop_missing:
        name = next(name for name in gaps if gaps[name])
        place = cells.where(f"column {name!r}", gaps[name][0])
        raise DataError(f"{place}: the value is missing.", ["fill it in", "pass drop_missing=True"])
    kept = [i for i in range(len(next(iter(cells.columns.values())))) if i not in dropped]
    columns = {name: [column[i] for i in kept] for name, column in cells.columns.items()}
    return Cells(columns, lambda what, i: cells.where(what, kept[i]))


def _gaps(column: Vector) -> list[int]:
    with suppress(TypeError, OverflowError):  # a quick no for numbers: one NaN spoils their sum
        if not is_missing(sum(column)):
            return []
    return [i for i, value in enumerate(column) if is_missing(value)]


def _identifies(name: str, columns: Mapping[str, Vector]) -> bool:
    values = [plain(value) for value in columns[name][:SAMPLE_ROWS] if not is_missing(value)]
    if any(is_date(value) or not isinstance(value, Hashable) for value in values):
        return False
    return not _numbers_as_text(values) and is_identifier(name, values, columns)


def _numbers_as_text(values: Vector) -> bool:
    return 2 * sum(isinstance(v, str) and as_code(v) is not None for v in values) > len(values)


def _declared_categories(data: Data) -> list[str]:
    """The columns that a data frame says are categories, whatever their values are."""
    frame = named_columns(data) or {}
    return [name for name in frame if type_name(frame[name]) == "category"]


def _learnt(formula: Formula, weights: str | None, cells: Cells) -> Design:
    """The formula with the levels and the earliest dates of these rows."""
    if not next(iter(cells.columns.values())):
        raise DataError("every row has a missing value. Leave the emptiest columns out.")
    factors = formula.factors()
    categories = columns_in(*filter(is_category, factors))
    origins = {}
    for name in columns_in(*(factor for factor in factors if not is_category(factor))):
        column, what = cells.columns[name], f"column {name!r}"
        if is_date(plain(column[0])):
            origins[name] = min(checked_dates(column, what, cells.where))
        elif name in factors and holds_labels(name, column):
            categories.append(name)
    levels = {
        name: ordered_levels(
            name, checked_labels(cells.columns[name], f"column {name!r}", cells.where)
        )
        for name in categories
    }
    return Design(formula, tuple(sorted(levels.items())), tuple(sorted(origins.items())), weights)


def holds_labels(name: str, column: Vector) -> bool:
    """Is there no number or date in the column? Numbers that are still text are an error."""
    if is_date(plain(column[0])) or any(as_number(value) is not None for value in column):
        return False
    if _numbers_as_text(column[:SAMPLE_ROWS]):
        raise DataError(
            f"column {name!r} holds numbers as text, such as {column[0]!r}. Convert them with "
            f"float(), or read the file with read_csv. If they are categories, write C({name})."
        )
    return True
