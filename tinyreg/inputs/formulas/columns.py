"""From the named columns that a caller passes to a Design, and to blocks of Cells.

>>> data = {"id": [1, 2, 3], "size": ["S", "L", "S"], "y": [5, 9, None]}
>>> design, _, blocks = read_formula("y ~ .", data, drop_missing=True)
>>> str(design.formula), design.names, [cells.columns["y"] for cells in blocks]
('y ~ size', ('size=S',), [[5, 9]])
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, count, islice

from ...errors import DataError, ShapeError
from ...textbook.vectors import Rows
from ..checks import rows_from
from ..foreign import named_columns, type_name
from ..identifiers import SAMPLE_ROWS
from ..names import find_name
from ..tables import BLOCK_ROWS, Data, Header, joined, read_cells
from .design import Cells, Design
from .expressions import categories_in
from .learning import count_classes, has_numbers, identifies_rows, learnt
from .missing import kept_rows
from .parsing import parse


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
        return [name for name in free if not identifies_rows(name, sample)]

    formula = parse(text, find, others).with_categories(_declared_categories(data))
    design = Design(formula, weights=weights)
    cells = _as_cells(header.names, chain(first, blocks), design.sample_columns)
    rows = kept_rows(cells, drop_missing)
    only_numbers = all(has_numbers(sample[name]) for name in design.sample_columns)
    if only_numbers and not categories_in(formula.target, *formula.factors()):
        return design, 0, rows
    kept = list(rows)
    return learnt(design, kept), count_classes(formula.target, kept), kept


def blocks_of(X: Data, names: list[str]) -> Iterator[Cells]:
    """These columns of X, a block of rows at a time."""
    return _as_cells(names, read_cells(X, Header(tuple(names), named=True))[1], names)


def _as_cells(names: Sequence[str], blocks: Iterable[Rows], wanted: list[str]) -> Iterator[Cells]:
    for start, block in zip(count(0, BLOCK_ROWS), blocks):
        columns = dict(zip(names, block))
        yield Cells({name: columns[name] for name in wanted}, rows_from(start))


def _declared_categories(data: Data) -> list[str]:
    """The columns that a data frame says are categories, whatever their values are."""
    frame = named_columns(data) or {}
    return [name for name in frame if type_name(frame[name]) == "category"]
