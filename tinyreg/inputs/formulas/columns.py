"""From the named columns that a caller passes to a Design, and to blocks of Cells.

>>> data = {"id": [1, 2, 3], "size": ["S", "L", "S"], "y": [5, 9, None]}
>>> design, _, blocks = read_formula("y ~ .", data, drop_missing=True)
>>> str(design.formula), design.names, [cells.columns["y"] for cells in blocks]
('y ~ size', ('size=S',), [[5, 9]])
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain, count, islice
from typing import Any

from ...errors import DataError, ShapeError
from ...textbook.vectors import Rows, Vector
from ..checks import as_number, checked_labels, is_missing, rows_from
from ..dates import checked_dates, is_date
from ..foreign import named_columns, plain, type_name
from ..identifiers import SAMPLE_ROWS, is_identifier
from ..names import find_name
from ..samples import Check
from ..tables import BLOCK_ROWS, Data, Header, joined, read_cells
from .design import Cells, Design
from .expressions import Expression, columns_in, is_category, name_of
from .levels import as_code, ordered_levels
from .parsing import parse

MISSING_REMEDIES = ["fill it in", "pass drop_missing=True"]


def read_formula(
    text: str, data: Data, weights: str | None = None, drop_missing: bool = False
) -> tuple[Design, int, Iterable[Cells]]:
    """The formula's design on these data, how many classes its target has if any, and the rows.

    Levels and earliest dates take all the rows to learn. Without those, the rows are not kept.
    """
    header, blocks = read_cells(data)
    if not header.named:
        raise ShapeError("a formula needs named columns. Pass a dict of them, or a data frame.")
    if not isinstance(weights, (str, type(None))):
        raise DataError("weights must be the name of a column. Add them to the data.")
    first = list(islice(blocks, SAMPLE_ROWS // BLOCK_ROWS))
    sample = dict(zip(header.names, joined(first)))
    find = partial(find_name, names=sample, file="the data")
    weights = weights and find(weights)

    def others(used: list[str]) -> list[str]:
        free = [name for name in sample if name not in (*used, weights)]
        return [name for name in free if not _identifies(name, sample)]

    formula = parse(text, find, others).with_categories(_declared_categories(data))
    design = Design(formula, weights=weights)
    cells = _as_cells(header.names, chain(first, blocks), design.sample_columns)
    rows = _kept_rows(cells, drop_missing)
    only_numbers = all(_has_numbers(sample[name]) for name in design.sample_columns)
    if only_numbers and not any(map(is_category, [formula.target, *formula.factors()])):
        return design, 0, rows
    kept = list(rows)
    return _learnt(design, kept), _count_classes(formula.target, kept), kept


def blocks_of(X: Data, names: list[str]) -> Iterator[Cells]:
    """These columns of X, a block of rows at a time."""
    return _as_cells(names, read_cells(X, Header(tuple(names), named=True))[1], names)


def _as_cells(names: Sequence[str], blocks: Iterable[Rows], wanted: list[str]) -> Iterator[Cells]:
    for start, block in zip(count(0, BLOCK_ROWS), blocks):
        columns = dict(zip(names, block))
        yield Cells({name: columns[name] for name in wanted}, rows_from(start))


def _kept_rows(blocks: Iterable[Cells], drop_missing: bool) -> Iterator[Cells]:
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
                raise DataError(f"{place}: the value is missing.", MISSING_REMEDIES)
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


def _learnt(design: Design, blocks: list[Cells]) -> Design:
    """The design with the levels and the earliest dates of these rows."""
    factors = design.formula.factors()
    categories = columns_in(*filter(is_category, factors))
    origins = {}
    for name in columns_in(*(factor for factor in factors if not is_category(factor))):
        if is_date(plain(blocks[0].columns[name][0])):
            origins[name] = min(_checked(name, blocks, checked_dates))
        elif name in factors and _holds_labels(name, blocks):
            categories.append(name)
    levels = {n: ordered_levels(n, _checked(n, blocks, checked_labels)) for n in categories}
    return replace(
        design, levels=tuple(sorted(levels.items())), origins=tuple(sorted(origins.items()))
    )


def _count_classes(target: Expression, blocks: list[Cells]) -> int:
    name = name_of(target)
    if is_category(target) or (target == name and _holds_labels(name, blocks)):
        return len(set(_checked(name, blocks, checked_labels)))
    return 0


def _checked(name: str, blocks: list[Cells], check: Check) -> Iterator[Any]:
    for cells in blocks:
        yield from check(cells.columns[name], f"column {name!r}", cells.where)


def _has_numbers(values: Iterable[Any]) -> bool:
    """True and False do not count: they are two classes."""
    return any(type(plain(value)) is not bool and as_number(value) is not None for value in values)


def _holds_labels(name: str, blocks: list[Cells]) -> bool:
    """Is there no number or date in the column? Numbers that are still text are an error."""
    first = blocks[0].columns[name]
    values = chain.from_iterable(cells.columns[name] for cells in blocks)
    if is_date(plain(first[0])) or _has_numbers(values):
        return False
    if _numbers_as_text(first):
        raise DataError(
            f"column {name!r} holds numbers as text, such as {first[0]!r}. Convert them with "
            f"float(), or read the file with read_csv. If they are categories, write C({name})."
        )
    return True
